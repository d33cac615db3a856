//! The pointer and the cell cursor. Points are in device pixels.

use super::history::Moment;
use super::{Action, Editor};
use crate::error::{Result, refuse};
use crate::geometry::Rect;

/// Further out than 16 cells to a pixel, a stroke would be a guess.
const FARTHEST_DRAWING_LEVEL: u32 = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tool {
    Draw,
    Select,
}

pub enum Gesture {
    Stroke {
        before: Box<Moment>,
        state: u8,
        last: (i64, i64),
    },
    Selecting {
        anchor: (i64, i64),
        dragged: bool,
    },
    /// `grip` is the held cell, measured from the ghost's top-left.
    Carrying {
        grip: (i64, i64),
        place_on_release: bool,
    },
}

#[derive(Clone, Copy)]
pub struct Cursor {
    pub cell: (i64, i64),
    /// Where the selection that it is stretching began.
    anchor: Option<(i64, i64)>,
}

/// The cells from `from` to `to`, with no gaps.
fn line(from: (i64, i64), to: (i64, i64)) -> impl Iterator<Item = (i64, i64)> {
    let (dx, dy) = (to.0 - from.0, to.1 - from.1);
    let steps = dx.abs().max(dy.abs()).max(1);
    (0..=steps).map(move |step| {
        (
            from.0 + (2 * dx * step + steps).div_euclid(2 * steps),
            from.1 + (2 * dy * step + steps).div_euclid(2 * steps),
        )
    })
}

impl Editor {
    fn cell_at(&self, (x, y): (f64, f64)) -> (i64, i64) {
        self.camera.projection().cell_at(x, y)
    }

    fn nearest_on_board(&self, (x, y): (i64, i64)) -> (i64, i64) {
        let area = self.area();
        (x.clamp(area.x, area.right() - 1), y.clamp(area.y, area.bottom() - 1))
    }

    /// Whether time must stand still, so that what is being drawn or moved stays as it was seen.
    pub fn is_held(&self) -> bool {
        matches!(self.gesture, Some(Gesture::Stroke { .. }))
            || self.ghost.as_ref().is_some_and(|ghost| ghost.lifted_from.is_some())
    }

    pub(super) fn require_shown_board(&self) -> Result<()> {
        if self.is_replaying() {
            refuse!(Argument, "The board is still on its way back. Wait for it, or press Cancel.");
        }
        Ok(())
    }

    /// `hovers` says that the pointer can move without pressing, as a mouse can.
    pub fn press(&mut self, point: (f64, f64), hovers: bool) -> Result<()> {
        self.finish_stroke();
        let cell = self.cell_at(point);
        (self.pointed, self.cursor) = (Some(cell), None);
        let lifts = self.ghost.is_none()
            && self.tool == Tool::Select
            && self.selection.is_some_and(|area| area.contains(cell.0, cell.1));
        if lifts {
            self.act(Action::Move)?;
        }
        if let Some(rect) = self.ghost.as_ref().map(|ghost| ghost.rect) {
            let grip =
                if rect.contains(cell.0, cell.1) { (cell.0 - rect.x, cell.1 - rect.y) } else { middle(rect) };
            self.gesture = Some(Gesture::Carrying { grip, place_on_release: lifts || hovers });
            return self.drag(point);
        }
        match self.tool {
            Tool::Select => {
                self.gesture =
                    Some(Gesture::Selecting { anchor: self.nearest_on_board(cell), dragged: false })
            }
            // A finger cannot point without pressing, so its first tap on a cell only asks about it.
            Tool::Draw if self.explaining && !hovers && self.asked.replace(cell) != Some(cell) => {}
            Tool::Draw if self.camera.projection().frame.level > FARTHEST_DRAWING_LEVEL => {
                refuse!(Argument, "Zoom in to draw: from here a cell is too small to aim at.")
            }
            Tool::Draw => self.begin_stroke(cell)?,
        }
        Ok(())
    }

    fn begin_stroke(&mut self, cell: (i64, i64)) -> Result<()> {
        self.require_shown_board()?;
        let is_set =
            self.area().contains(cell.0, cell.1) && self.board.engine().get(cell.0, cell.1) == self.pen;
        self.halt();
        self.highlight = None;
        self.gesture = Some(Gesture::Stroke {
            before: Box::new(self.moment()),
            state: if is_set { 0 } else { self.pen },
            last: cell,
        });
        self.extend_stroke(cell)
    }

    fn extend_stroke(&mut self, cell: (i64, i64)) -> Result<()> {
        let area = self.area();
        let Some(Gesture::Stroke { state, last, .. }) = &mut self.gesture else { return Ok(()) };
        // The view may have leapt during the stroke; a line across that leap was never drawn.
        let from = std::mem::replace(last, cell);
        let from = if from.0.abs_diff(cell.0).max(from.1.abs_diff(cell.1)) > 1 << 17 { cell } else { from };
        line(from, cell)
            .filter(|&(x, y)| area.contains(x, y))
            .try_for_each(|(x, y)| self.board.set(x, y, *state))
    }

    pub(super) fn finish_stroke(&mut self) {
        if let Some(Gesture::Stroke { before, .. }) =
            self.gesture.take_if(|gesture| matches!(gesture, Gesture::Stroke { .. }))
        {
            let document = self.board.document();
            if document.pattern != before.document.pattern {
                self.history.record(*before);
                self.timeline.pin(document);
            }
        }
    }

    pub fn drag(&mut self, point: (f64, f64)) -> Result<()> {
        let cell = self.cell_at(point);
        let corner = self.nearest_on_board(cell);
        self.pointed = Some(cell);
        match &mut self.gesture {
            Some(Gesture::Stroke { .. }) => self.extend_stroke(cell)?,
            Some(Gesture::Selecting { anchor, dragged }) if *dragged || corner != *anchor => {
                (self.selection, *dragged) = (Some(Rect::spanning(*anchor, corner)), true);
            }
            &mut Some(Gesture::Carrying { grip, .. }) => self.carry_ghost(cell, grip),
            _ => {}
        }
        Ok(())
    }

    pub fn release(&mut self) -> Result<()> {
        self.finish_stroke();
        match self.gesture.take() {
            Some(Gesture::Selecting { dragged: false, .. }) => self.selection = None,
            Some(Gesture::Carrying { place_on_release: true, .. }) => self.act(Action::Place)?,
            _ => {}
        }
        Ok(())
    }

    /// Takes back a gesture that turned out to be the start of a pinch.
    pub fn abandon(&mut self) {
        match self.gesture.take() {
            Some(Gesture::Stroke { before, .. }) => self.show(before.document),
            Some(Gesture::Carrying { place_on_release: true, .. }) => self.drop_lifted_ghost(),
            _ => {}
        }
    }

    /// The pointer has moved without pressing, or has left the board.
    pub fn hover(&mut self, point: Option<(f64, f64)>) {
        self.pointed = point.map(|point| self.cell_at(point));
        if let (Some(cell), Some(ghost)) = (self.pointed, &self.ghost) {
            self.carry_ghost(cell, middle(ghost.rect));
        }
    }

    pub fn cursor(&self) -> Option<(i64, i64)> {
        self.cursor.map(|cursor| cursor.cell)
    }

    pub fn show_cursor(&mut self, shown: bool) {
        let cell = self.cursor().unwrap_or(self.nearest_on_board(self.camera.centre));
        self.cursor = shown.then_some(Cursor { cell, anchor: None });
    }

    /// An arrow key: it moves the ghost, or else the cursor, or else the view. `stretch` selects.
    pub fn arrow(&mut self, dx: i64, dy: i64, stretch: bool) {
        if let Some(rect) = self.ghost.as_ref().map(|ghost| ghost.rect) {
            let (stride, (x, y)) = (if stretch { 10 } else { 1 }, rect.centre());
            self.carry_ghost((x + dx * stride, y + dy * stride), middle(rect));
            return self.camera.reveal((x, y));
        }
        if stretch && self.cursor.is_none() {
            self.show_cursor(true);
        }
        let Some(Cursor { cell: from, anchor }) = self.cursor else {
            let stride = self.camera.screen().width.min(self.camera.screen().height) as f64 / 8.0;
            return self.pan(dx as f64 * stride, dy as f64 * stride);
        };
        let (cell, anchor) =
            (self.nearest_on_board((from.0 + dx, from.1 + dy)), stretch.then_some(anchor.unwrap_or(from)));
        self.selection = anchor.map(|anchor| Rect::spanning(anchor, cell)).or(self.selection);
        self.cursor = Some(Cursor { cell, anchor });
        self.camera.reveal(cell);
    }

    /// Toggles the cell under the cursor; the first press only shows the cursor.
    pub fn toggle_at_cursor(&mut self) -> Result<()> {
        self.finish_stroke();
        match self.cursor() {
            Some(cell) => self.begin_stroke(cell)?,
            None => self.show_cursor(true),
        }
        self.finish_stroke();
        Ok(())
    }
}

/// A rectangle's middle cell, measured from its top-left.
pub(super) fn middle(rect: Rect) -> (i64, i64) {
    ((rect.width / 2) as i64, (rect.height / 2) as i64)
}
