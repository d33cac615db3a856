//! The selected area, and the edits that the tools ask for.

use super::ghost::{Ghost, Origin};
use super::sketch::Sketch;
use crate::analysis::Cell;
use crate::base::error::Result;
use crate::base::geometry::Rect;
use crate::base::wording::counted;
use crate::editor::board::Board;
use crate::format;
use crate::pattern::{Document, PasteMode, Pattern};

/// A change that the tools ask for.
pub enum Edit {
    Drawing(Vec<Cell>),
    Sketch(Sketch),
    /// All of the board's cells, and what is selected afterwards.
    Pattern(Pattern, Option<Selection>),
    /// A board that begins a new timeline.
    Start(Document),
}

#[derive(Clone)]
pub struct Selection {
    pub area: Rect,
    /// What was just put down here. Turning or moving it again picks up those same cells, whole across
    /// a torus's edge, and leaves the neighbours that the area has come to cover.
    put_down: Option<Box<Ghost>>,
}

impl Selection {
    pub fn new(area: Rect) -> Self {
        Self { area, put_down: None }
    }

    pub fn lifted(&self, board: &Board) -> Ghost {
        let lift = || {
            let (cells, beneath) = (board.pattern().clipped(self.area), board.pattern().erased(self.area));
            Ghost::new(cells, self.area, Origin::Lifted { beneath })
        };
        self.put_down.as_deref().cloned().unwrap_or_else(lift)
    }
}

/// Lands a ghost. Cells that were lifted from the board stay selected.
pub fn place(ghost: &Ghost, board: &Board, mode: PasteMode) -> Result<Edit> {
    let cells = ghost.landed_on(ghost.beneath().unwrap_or(board.pattern()), board.rule(), mode)?;
    if let Origin::Earlier { generations, .. } = ghost.origin {
        return earlier_board(board, cells, generations).map(Edit::Start);
    }
    let area = ghost.beneath().and_then(|_| ghost.rect.intersection(board.area()));
    let put_down = || {
        let mut ghost = Box::new(ghost.clone());
        (ghost.home, ghost.is_parked) = (ghost.rect.centre(), false);
        Some(ghost)
    };
    Ok(Edit::Pattern(cells, area.map(|area| Selection { area, put_down: put_down() })))
}

/// A new start from these cells, with a script that plays slowly to their target and stops there.
fn earlier_board(board: &Board, pattern: Pattern, generations: u32) -> Result<Document> {
    let wait = counted(generations, "generation");
    let comments = format!("Press Play, and wait {wait}.\n[[ STOP {generations} GPS 2 ]]");
    let about = format::about::typed("Hidden picture", "", &comments, pattern.bounds(), None)?;
    Ok(Document { about: about.into(), ..Document::new(pattern, board.rule().clone()) })
}
