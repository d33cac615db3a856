//! What a pointer does with the tools, from press to release.

use super::{Edit, Gesture, Ghost, Selection, Stroke, Tool, Tools, nearest_in};
use crate::base::error::{Result, refuse};
use crate::base::geometry::{Position, Rect};
use crate::editor::board::Board;
use crate::render::Camera;

/// Further out than 16 cells to a pixel, a stroke would be a guess.
const FARTHEST_DRAWING_LEVEL: u32 = 4;

impl Tools {
    /// `hovers` says that the pointer can move without pressing, as a mouse can. `has_answer` says that
    /// Explain or Identify has something to tell of the cell.
    pub fn press(&mut self, cell: Position, hovers: bool, has_answer: bool, board: &Board, camera: &Camera) {
        // A finger cannot point without pressing, so its first tap on a cell only asks about it.
        let only_asks = has_answer && !hovers && self.pointed != Some(cell);
        (self.pointed, self.cursor) = (Some(cell), None);
        let has_lifted = self.ghost.is_none()
            && self.tool == Tool::Select
            && self.selected_area().is_some_and(|area| area.contains(cell.0, cell.1));
        if has_lifted {
            self.lift(board);
        }
        self.gesture = match (&self.ghost, self.tool) {
            (Some(Ghost { rect, .. }), _) => {
                let (x, y) = if rect.contains(cell.0, cell.1) { rect.centre() } else { cell };
                let grip = (x - cell.0, y - cell.1);
                Some(Gesture::Carrying { grip, places_on_release: has_lifted || hovers, has_lifted })
            }
            (None, Tool::Select) => {
                let anchor = nearest_in(board.area(), cell);
                Some(Gesture::Selecting { anchor, has_dragged: false, before: self.selection.clone() })
            }
            (None, Tool::Pan) => None,
            _ if only_asks => None,
            _ if camera.projection().frame.level > FARTHEST_DRAWING_LEVEL => Some(Gesture::Guessing),
            (None, Tool::Draw) => Some(Gesture::Drawing(Stroke::new(cell, self.toggled(cell, board), false))),
            (None, Tool::Line) => Some(Gesture::Drawing(Stroke::new(cell, self.pen(), true))),
        };
        self.drag(cell, board);
    }

    pub fn drag(&mut self, cell: Position, board: &Board) {
        let corner = nearest_in(board.area(), cell);
        self.pointed = Some(cell);
        match (&mut self.gesture, &mut self.ghost) {
            (Some(Gesture::Drawing(stroke)), _) => stroke.extend(cell, self.symmetry, board.rule()),
            (Some(Gesture::Selecting { anchor, has_dragged, .. }), _)
                if *has_dragged || corner != *anchor =>
            {
                (self.selection, *has_dragged) =
                    (Some(Selection::new(Rect::spanning(*anchor, corner))), true);
            }
            (Some(Gesture::Carrying { grip, .. }), Some(ghost)) => {
                ghost.centre_on((cell.0.saturating_add(grip.0), cell.1.saturating_add(grip.1)));
            }
            _ => {}
        }
    }

    pub fn release(&mut self, board: &Board) -> Result<Option<Edit>> {
        match self.gesture.take() {
            Some(Gesture::Drawing(stroke)) => return self.drawn(&stroke).map(Some),
            Some(Gesture::Guessing) => {
                refuse!(Argument, "Zoom in to draw: from here a cell is too small to aim at.")
            }
            Some(Gesture::Selecting { has_dragged: false, .. }) => self.selection = None,
            Some(Gesture::Carrying { places_on_release, .. }) => {
                self.ghost.iter_mut().for_each(|ghost| ghost.home = ghost.rect.centre());
                if places_on_release && self.ghost.as_ref().is_some_and(|ghost| !ghost.is_parked) {
                    return self.place(board);
                }
            }
            Some(Gesture::Selecting { .. }) | None => {}
        }
        Ok(None)
    }

    /// Ends a stroke that something else interrupts, and keeps what it has drawn.
    pub fn finish_stroke(&mut self, board: &Board) -> Result<Option<Edit>> {
        if self.stroke().is_some() { self.release(board) } else { Ok(None) }
    }

    /// Takes back a gesture that turned out to be the start of a pinch.
    pub fn abandon(&mut self) {
        match self.gesture.take() {
            Some(Gesture::Selecting { before, .. }) => self.selection = before,
            Some(Gesture::Carrying { has_lifted: true, .. }) => self.ghost = None,
            Some(Gesture::Carrying { .. }) => self.hover(None),
            _ => {}
        }
    }

    /// A ghost trails the mouse, and goes back when the mouse leaves the board, as it does for a button.
    pub fn hover(&mut self, cell: Option<Position>) {
        self.pointed = cell;
        if let Some(ghost) = self.ghost.as_mut().filter(|ghost| !ghost.is_parked || cell.is_none()) {
            ghost.centre_on(cell.unwrap_or(ghost.home));
        }
    }
}
