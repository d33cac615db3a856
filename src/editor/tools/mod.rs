//! The pen, the selection, the ghost and the cell cursor. They read the board, and ask for an [`Edit`].

mod ghost;
mod pointer;
mod position;
mod selection;
mod sketch;
mod stroke;
mod text;

pub use ghost::{Ghost, Origin};
pub use position::parse as parse_position;
pub use selection::{Edit, Selection};
pub use sketch::{Brush, Sketch};
pub use stroke::{Mirror, Stroke, Symmetry};
pub use text::{DrawnText, upright_on_hexagons, write as write_text};

use super::board::Board;
use crate::base::error::{Result, refuse};
use crate::base::geometry::{Position, Rect};
use crate::pattern::{Document, PasteMode, Pattern};
use crate::render::Camera;
use serde::{Deserialize, Serialize};
use tsify::Tsify;

/// How far Shift and an arrow move a ghost.
const LONG_NUDGE: i64 = 10;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum Tool {
    #[default]
    Draw,
    Line,
    Select,
    /// The page moves the view; a press comes here only to carry a ghost.
    Pan,
}

/// What a pressed pointer is doing. None of it touches the board until the pointer is let go.
enum Gesture {
    Drawing(Stroke),
    /// It asked for a stroke from too far out.
    Guessing,
    Selecting {
        anchor: Position,
        has_dragged: bool,
        before: Option<Selection>,
    },
    /// `grip` leads from the held cell to the ghost's middle.
    Carrying {
        grip: Position,
        places_on_release: bool,
        has_lifted: bool,
    },
}

#[derive(Clone, Copy)]
struct Cursor {
    cell: Position,
    /// Where the selection that it is stretching began.
    anchor: Option<Position>,
}

#[derive(Default)]
pub struct Tools {
    pub tool: Tool,
    pub paste_mode: PasteMode,
    pub sketch: Sketch,
    /// While there is one, the sketch is shown, and drawing paints it.
    pub brush: Option<Brush>,
    /// The state that drawing gives.
    pen: u8,
    symmetry: Symmetry,
    gesture: Option<Gesture>,
    selection: Option<Selection>,
    ghost: Option<Ghost>,
    cursor: Option<Cursor>,
    /// The cell that was last pointed at.
    pointed: Option<Position>,
}

fn nearest_in(area: Rect, (x, y): Position) -> Position {
    (x.clamp(area.x, area.right() - 1), y.clamp(area.y, area.bottom() - 1))
}

fn is_in_view(camera: &Camera, (x, y): Position) -> bool {
    camera.shows(Rect::new(x, y, 1, 1))
}

impl Tools {
    pub fn pen(&self) -> u8 {
        self.pen.max(1)
    }

    pub fn set_pen(&mut self, state: u8, board: &Board) {
        self.pen = state.min(board.rule().last_state());
    }

    pub fn symmetry(&self) -> Symmetry {
        self.symmetry
    }

    /// The mirrors stand in the middle of a grid, or on the plane in the middle of the view.
    pub fn set_mirror(&mut self, mirror: Mirror, board: &Board, camera: &Camera) {
        let (x, y) = camera.centre;
        let about = board.rule().finite_grid().map_or(Rect::new(x, y, 1, 1), |grid| grid.rect());
        self.symmetry = Symmetry { mirror, about, is_hexagonal: board.rule().is_hexagonal() };
    }

    pub fn stroke(&self) -> Option<&Stroke> {
        if let Some(Gesture::Drawing(stroke)) = &self.gesture { Some(stroke) } else { None }
    }

    /// The sketch with any stroke that is being painted, while it is shown.
    pub fn shown_sketch(&self) -> Option<Sketch> {
        let stroke = self.brush.map(|_| self.stroke().map(Stroke::cells).unwrap_or_default())?;
        Some(self.sketch.painted(&stroke).unwrap_or_else(|_| self.sketch.clone()))
    }

    pub fn selection(&self) -> Option<&Selection> {
        self.selection.as_ref()
    }

    pub fn selected_area(&self) -> Option<Rect> {
        self.selection.as_ref().map(|selection| selection.area)
    }

    /// The selected area, without what a pointer that is still down has done to it.
    pub fn settled_area(&self) -> Option<Rect> {
        match &self.gesture {
            Some(Gesture::Selecting { before, .. }) => before.as_ref().map(|selection| selection.area),
            _ => self.selected_area(),
        }
    }

    pub fn select(&mut self, selection: Option<Selection>) {
        self.selection = selection;
    }

    pub fn ghost(&self) -> Option<&Ghost> {
        self.ghost.as_ref()
    }

    pub fn cursor(&self) -> Option<Position> {
        self.cursor.map(|cursor| cursor.cell)
    }

    /// The cell that Explain and the coordinates speak of.
    pub fn focus(&self) -> Option<Position> {
        self.cursor().or(self.pointed)
    }

    pub fn is_pressed(&self) -> bool {
        self.gesture.is_some()
    }

    /// Whether time must stand still, so that what is being drawn or moved stays as it was seen.
    pub fn holds_time(&self) -> bool {
        self.stroke().is_some() || self.ghost.as_ref().is_some_and(|ghost| ghost.beneath().is_some())
    }

    /// The selected cells, or else the whole board.
    pub fn subject(&self, board: &Board) -> Document {
        let document = board.document();
        match self.selected_area() {
            Some(area) => {
                Document { pattern: document.pattern.clipped(area), about: Default::default(), ..document }
            }
            None => document,
        }
    }

    /// Drops what was copied from the board's cells before they changed.
    pub fn forget_cells(&mut self) {
        self.ghost.take_if(|ghost| ghost.beneath().is_some());
        self.gesture.take_if(|gesture| matches!(gesture, Gesture::Drawing(_)));
        self.selection = self.selected_area().map(Selection::new);
        if let Some(Gesture::Selecting { before: Some(before), .. }) = &mut self.gesture {
            *before = Selection::new(before.area);
        }
    }

    /// Makes everything fit another rule or grid.
    pub fn adapt_to(&mut self, board: &Board, camera: &Camera) {
        self.set_pen(self.pen, board);
        self.set_mirror(self.symmetry.mirror, board, camera);
        self.gesture = None;
        self.cursor.take_if(|cursor| nearest_in(board.area(), cursor.cell) != cursor.cell);
        self.cursor.iter_mut().for_each(|cursor| cursor.anchor = None);
        self.selection =
            self.selected_area().and_then(|area| area.intersection(board.area())).map(Selection::new);
    }

    /// The state that a tap gives a cell.
    fn toggled(&self, (x, y): Position, board: &Board) -> u8 {
        if let Some(brush) = self.brush {
            return if self.sketch.get((x, y)) == brush as u8 { Brush::Unknown } else { brush } as u8;
        }
        let is_set = board.area().contains(x, y) && board.universe().get(x, y) == self.pen();
        if is_set { 0 } else { self.pen() }
    }

    /// Shows the cursor, in the middle of the view if it was not in view. Gives whether it already was.
    fn bring_cursor(&mut self, board: &Board, camera: &mut Camera) -> bool {
        let was_in_view = self.cursor().is_some_and(|cell| is_in_view(camera, cell));
        if !was_in_view {
            let cell = nearest_in(board.area(), camera.centre);
            self.cursor = Some(Cursor { cell, anchor: None });
            camera.reveal(cell);
        }
        was_in_view
    }

    pub fn toggle_cursor(&mut self, board: &Board, camera: &mut Camera) {
        if self.bring_cursor(board, camera) {
            self.cursor = None;
        }
    }

    /// Toggles the cell under the cursor. A cursor that cannot be seen is only shown.
    pub fn toggle_at_cursor(&mut self, board: &Board, camera: &mut Camera) -> Result<Option<Edit>> {
        let was_in_view = self.bring_cursor(board, camera);
        let Some(cell) = self.cursor().filter(|_| was_in_view) else { return Ok(None) };
        let mut stroke = Stroke::new(cell, self.toggled(cell, board), false);
        stroke.extend(cell, self.symmetry, board.rule());
        self.drawn(&stroke).map(Some)
    }

    /// A stroke paints the sketch while there is a brush, and otherwise the board.
    fn drawn(&self, stroke: &Stroke) -> Result<Edit> {
        match self.brush {
            Some(_) => self.sketch.painted(&stroke.cells()).map(Edit::Sketch),
            None => Ok(Edit::Drawing(stroke.cells())),
        }
    }

    /// An arrow key moves the ghost, or else the cursor; `stretch` selects. Gives whether either moved.
    pub fn nudge(&mut self, (dx, dy): Position, stretch: bool, board: &Board, camera: &mut Camera) -> bool {
        if let Some(ghost) = &mut self.ghost {
            let (stride, (x, y)) = (if stretch { LONG_NUDGE } else { 1 }, ghost.rect.centre());
            ghost.put_at((x + dx * stride, y + dy * stride));
            camera.reveal(ghost.home);
            return true;
        }
        if stretch || self.cursor.is_some() {
            self.bring_cursor(board, camera);
        }
        let Some(Cursor { cell: from, anchor }) = self.cursor else { return false };
        let cell = nearest_in(board.area(), (from.0 + dx, from.1 + dy));
        let anchor = stretch.then_some(anchor.unwrap_or(from));
        if let Some(anchor) = anchor {
            self.selection = Some(Selection::new(Rect::spanning(anchor, cell)));
        }
        self.cursor = Some(Cursor { cell, anchor });
        camera.reveal(cell);
        true
    }

    /// Floats cells at the cursor if that is in view, and else in the middle of the view.
    pub fn float(&mut self, cells: Pattern, origin: Origin, board: &Board, camera: &Camera) -> Result<Rect> {
        let Some(rect) = cells.bounds() else { refuse!(Argument, "There are no live cells to place.") };
        let mut ghost = Ghost::new(cells, rect, origin);
        let cursor = self.cursor().filter(|&cell| is_in_view(camera, cell));
        ghost.put_at(cursor.unwrap_or(nearest_in(board.area(), camera.centre)));
        (self.gesture, self.brush) = (None, None);
        Ok(self.ghost.insert(ghost).rect)
    }

    pub fn lift(&mut self, board: &Board) {
        if self.ghost.is_none() {
            self.ghost = self.selection.as_ref().map(|selection| selection.lifted(board));
        }
    }

    pub fn place(&mut self, board: &Board) -> Result<Option<Edit>> {
        let edit =
            self.ghost.as_ref().map(|ghost| selection::place(ghost, board, self.paste_mode)).transpose()?;
        self.ghost.take_if(|ghost| !matches!(ghost.origin, Origin::Stamp));
        Ok(edit)
    }

    pub fn take_ghost(&mut self) -> Option<Ghost> {
        self.ghost.take()
    }

    /// Turns or steps the ghost, or else the selection.
    pub fn reshape(
        &mut self,
        board: &Board,
        reshape: &dyn Fn(&Ghost) -> Result<Ghost>,
    ) -> Result<Option<Edit>> {
        if let Some(ghost) = &mut self.ghost {
            *ghost = reshape(ghost)?;
            return Ok(None);
        }
        let reshaped =
            self.selection.as_ref().map(|selection| reshape(&selection.lifted(board))).transpose()?;
        reshaped.map(|ghost| selection::place(&ghost, board, PasteMode::Or)).transpose()
    }

    pub fn ghost_mut(&mut self) -> Option<&mut Ghost> {
        self.ghost.as_mut()
    }

    /// Floats another ghost, parked where it is. Gives its box.
    pub fn park(&mut self, mut ghost: Ghost) -> Rect {
        ghost.park();
        self.brush = None;
        self.ghost.insert(ghost).rect
    }

    /// Selects the smallest box around the selected cells.
    pub fn shrink(&mut self, board: &Board) -> Result<()> {
        let Some(area) = self.selected_area() else { return Ok(()) };
        let Some(bounds) = board.pattern().clipped(area).bounds() else {
            refuse!(Argument, "There are no cells in the selection.");
        };
        self.selection = Some(Selection::new(bounds));
        Ok(())
    }

    /// Parks the ghost's top-left at a cell, or else shows the cursor there.
    pub fn go_to(&mut self, (x, y): Position, board: &Board, camera: &mut Camera) -> Result<()> {
        if !board.area().contains(x, y) {
            refuse!(Argument, "The cell ({x}, {y}) is outside the grid.");
        }
        if let Some(ghost) = &mut self.ghost {
            ghost.move_corner_to(x as i128, y as i128)?;
            ghost.park();
            camera.reveal(ghost.home);
        } else {
            self.cursor = Some(Cursor { cell: (x, y), anchor: None });
            camera.place((x, y), (0.5, 0.5), camera.zoom);
        }
        Ok(())
    }

    /// Rewrites the board by its selected area, unless a ghost has taken the selection's place.
    pub fn rewrite(
        &self,
        board: &Board,
        rewrite: impl FnOnce(&Pattern, Rect) -> Result<Pattern>,
    ) -> Result<Option<Edit>> {
        let Some(area) = self.selected_area().filter(|_| self.ghost.is_none()) else { return Ok(None) };
        Ok(Some(Edit::Pattern(rewrite(board.pattern(), area)?, Some(Selection::new(area)))))
    }

    /// Drops the ghost, or else the selection, or else the cursor.
    pub fn dismiss(&mut self) {
        if self.ghost.take().is_none() && self.selection.take().is_none() {
            self.cursor = None;
        }
    }
}
