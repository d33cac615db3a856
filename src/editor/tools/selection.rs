//! The selected area, and the edits that the tools ask for.

use super::ghost::{Ghost, Origin};
use crate::analysis::Cell;
use crate::base::error::Result;
use crate::base::geometry::Rect;
use crate::editor::board::Board;
use crate::pattern::{PasteMode, Pattern};

/// A change of cells that the tools ask for.
pub enum Edit {
    Drawing(Vec<Cell>),
    /// All of the board's cells, and what is selected afterwards.
    Pattern(Pattern, Option<Selection>),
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
    let area = ghost.beneath().and_then(|_| ghost.rect.intersection(board.area()));
    let put_down = || {
        let mut ghost = Box::new(ghost.clone());
        (ghost.home, ghost.is_parked) = (ghost.rect.centre(), false);
        Some(ghost)
    };
    Ok(Edit::Pattern(cells, area.map(|area| Selection { area, put_down: put_down() })))
}
