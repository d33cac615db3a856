//! All that the page does, apart from the browser: it can be tested natively.
//!
//! [`Editor`] holds the state. Its methods are spread over the files here, by subject.

mod board;
mod changes;
mod history;
mod input;
mod inspect;
mod keeping;
mod plot;
mod running;
mod selection;
mod target;
#[cfg(all(test, not(target_arch = "wasm32")))]
mod tests;
mod timeline;
mod view;

pub use input::Tool;
pub use inspect::{Finding, Question};
pub use running::Purpose;
pub use selection::Action;
pub use view::Overlay;

use crate::geometry::Rect;
use crate::pattern::{Document, Pattern};
use crate::render::{Camera, Painter};
use board::Board;
use history::History;
use timeline::Timeline;

/// Gives the time in milliseconds.
pub type Clock = fn() -> f64;

pub struct Editor {
    clock: Clock,
    board: Board,
    timeline: Timeline,
    history: History,
    /// The generation that is being worked towards.
    goal: Option<running::Goal>,
    /// Whether the moves through time since the last halt already have their place in the history.
    travelling: bool,
    checkpoints: running::Checkpoints,
    task: Option<inspect::Task>,
    finding: Option<Finding>,
    /// The cells of each kind in the last census, and the kind that is lit up.
    kinds: Vec<Pattern>,
    highlight: Option<usize>,
    /// The board that was counted.
    counted_revision: u32,

    pub tool: Tool,
    /// The state that drawing gives.
    pub pen: u8,
    gesture: Option<input::Gesture>,
    selection: Option<Rect>,
    ghost: Option<selection::Ghost>,
    cursor: Option<input::Cursor>,
    /// The cell under the pointer.
    pointed: Option<(i64, i64)>,
    /// The cell that a finger last asked about.
    asked: Option<(i64, i64)>,

    pub camera: Camera,
    pub painter: Painter,
    pub auto_fit: bool,
    pub explaining: bool,
    /// Whether the view is still as Fit left it, and so should be fitted again on a resize.
    fitted: bool,
}

impl Editor {
    pub fn new(document: Document, clock: Clock) -> Self {
        let mut editor = Self {
            clock,
            timeline: Timeline::new(document.clone()),
            board: Board::new(document),
            history: History::default(),
            goal: None,
            travelling: false,
            checkpoints: Default::default(),
            task: None,
            finding: None,
            kinds: Vec::new(),
            highlight: None,
            counted_revision: 0,
            tool: Tool::Draw,
            pen: 1,
            gesture: None,
            selection: None,
            ghost: None,
            cursor: None,
            pointed: None,
            asked: None,
            camera: Camera::default(),
            painter: Painter::default(),
            auto_fit: false,
            explaining: false,
            fitted: false,
        };
        editor.fit();
        editor
    }

    pub fn board(&self) -> &Board {
        &self.board
    }

    pub fn timeline(&self) -> &Timeline {
        &self.timeline
    }

    pub fn history(&self) -> &History {
        &self.history
    }

    pub fn document(&mut self) -> Document {
        self.board.document()
    }

    pub fn set_memory_cap(&mut self, bytes: usize) {
        self.board.set_memory_cap(bytes);
    }
}
