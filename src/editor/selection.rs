//! The selection, and the ghost: cells that float over the board until they are placed.

use super::Editor;
use super::input::middle;
use crate::error::{Result, refuse};
use crate::format::{self, Format};
use crate::geometry::{EDGE, Rect};
use crate::pattern::{Document, Pattern, Turn};
use crate::rule::Topology;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Action {
    SelectAll,
    /// Drops the ghost, or else the selection, or else the cursor.
    Dismiss,
    /// Lifts the selection into a ghost.
    Move,
    Place,
    Delete,
    ClearOutside,
    Invert,
    Fill {
        density: f64,
        seed: u64,
    },
    /// Turns the ghost, or else the selection.
    Turn(Turn),
}

#[derive(Clone)]
pub struct Ghost {
    /// Where they would land.
    pub cells: Pattern,
    pub rect: Rect,
    /// The area that is emptied when they do. Until then the board is unchanged.
    pub lifted_from: Option<Rect>,
    /// What was pasted, in case it is opened as a new board instead.
    pub source: Option<Document>,
}

impl Ghost {
    fn move_to(&mut self, x: i128, y: i128) -> Result<()> {
        let within =
            |position: i128, length: u64| position.clamp(-EDGE as i128, EDGE as i128 - length as i128) as i64;
        let rect = Rect { x: within(x, self.rect.width), y: within(y, self.rect.height), ..self.rect };
        (self.cells, self.rect) = (self.cells.moved(rect.x - self.rect.x, rect.y - self.rect.y)?, rect);
        Ok(())
    }

    /// Turns about its middle, rounded so that turning back restores it.
    fn turn(&mut self, turn: Turn) -> Result<()> {
        let (before, after) = (self.rect, turn.of_rect(self.rect));
        (self.cells, self.rect) = (self.cells.turned(turn), after);
        let centred = |start: i64, was: u64, is: u64| start as i128 + (was as i128 - is as i128) / 2;
        self.move_to(
            centred(before.x, before.width, after.width),
            centred(before.y, before.height, after.height),
        )
    }
}

impl Editor {
    pub fn selection(&self) -> Option<Rect> {
        self.selection
    }

    pub fn ghost(&self) -> Option<&Ghost> {
        self.ghost.as_ref()
    }

    pub(super) fn carry_ghost(&mut self, cell: (i64, i64), grip: (i64, i64)) {
        // A ghost too intricate to move stays where it is, and can still be placed or opened.
        let _ = self
            .ghost
            .as_mut()
            .map(|ghost| ghost.move_to(cell.0 as i128 - grip.0 as i128, cell.1 as i128 - grip.1 as i128));
    }

    /// Lifted cells are a copy of the board's, and go stale when it changes.
    pub(super) fn drop_lifted_ghost(&mut self) {
        self.ghost.take_if(|ghost| ghost.lifted_from.is_some());
    }

    /// The selected cells, or else the whole board.
    pub fn subject(&mut self) -> Document {
        let document = self.board.document();
        match self.selection {
            Some(area) => {
                Document { pattern: document.pattern.clipped(area), about: Default::default(), ..document }
            }
            None => document,
        }
    }

    /// [`Self::subject`] as RLE for the clipboard. A part of the board has no grid or place of its own.
    pub fn copy(&mut self) -> Result<String> {
        let mut document = self.subject();
        if let (Some(_), Some(bounds)) = (self.selection, document.pattern.bounds()) {
            let generation = if document.rule.alternates() { document.generation % 2 } else { 0 };
            document = Document {
                generation,
                ..Document::new(document.pattern.moved(-bounds.x, -bounds.y)?, document.rule.on(None))
            };
        }
        format::write(&document, Format::Rle)
    }

    /// Floats a pattern over the board, or opens it if the board is empty. Gives a notice, if any.
    pub fn paste(&mut self, document: Document) -> Result<Option<String>> {
        if self.board.population() == 0 && self.selection.is_none() {
            self.open(document);
            return Ok(None);
        }
        self.stamp(document)
    }

    pub fn stamp(&mut self, document: Document) -> Result<Option<String>> {
        let rule = self.board.engine().rule().clone();
        let cells = document.under(rule.clone()).pattern;
        let Some(rect) = cells.bounds() else {
            refuse!(Argument, "That pattern has no live cells to place.")
        };
        let notice = if rect.width > self.area().width || rect.height > self.area().height {
            Some(
                "This pattern is larger than the grid. Open it as a new board, or choose a larger grid."
                    .to_owned(),
            )
        } else {
            let (theirs, ours) = (document.rule.spelling(), rule.spelling());
            (theirs != ours)
                .then(|| format!("This pattern is for the rule {theirs}, but the board runs {ours}."))
        };
        self.finish_stroke();
        self.ghost = Some(Ghost { cells, rect, lifted_from: None, source: Some(document) });
        self.carry_ghost(self.cursor().or(self.pointed).unwrap_or(self.camera.centre), middle(rect));
        Ok(notice)
    }

    /// Opens what was pasted as a new board, with its own rule.
    pub fn open_ghost(&mut self) {
        if let Some(document) =
            self.ghost.take_if(|ghost| ghost.source.is_some()).and_then(|ghost| ghost.source)
        {
            self.open(document);
        }
    }

    pub fn act(&mut self, action: Action) -> Result<()> {
        self.require_shown_board()?;
        self.finish_stroke();
        match (action, &mut self.ghost, self.selection) {
            (Action::SelectAll, ..) => self.selection = self.board.engine().bounds(),
            (Action::Dismiss | Action::Delete, Some(_), _) => self.ghost = None,
            (Action::Dismiss, None, Some(_)) => self.selection = None,
            (Action::Dismiss, None, None) => self.cursor = None,
            (Action::Turn(turn), Some(ghost), _) => {
                let mut turned = ghost.clone();
                turned.turn(turn)?;
                *ghost = turned;
            }
            (Action::Place, Some(ghost), _) => {
                let ghost = ghost.clone();
                self.place(ghost)?;
            }
            (_, None, Some(area)) => self.act_on(area, action)?,
            _ => {}
        }
        Ok(())
    }

    fn act_on(&mut self, area: Rect, action: Action) -> Result<()> {
        let document = self.board.document();
        let cells = &document.pattern;
        let lifted =
            || Ghost { cells: cells.clipped(area), rect: area, lifted_from: Some(area), source: None };
        let pattern = match action {
            Action::Delete => cells.erased(area),
            Action::ClearOutside => cells.clipped(area),
            Action::Invert => cells.inverted(area),
            Action::Fill { density, seed } => {
                cells.erased(area).overlaid(&Pattern::random(area, density, seed)?)
            }
            Action::Turn(turn) => {
                let mut ghost = lifted();
                ghost.turn(turn)?;
                return self.place(ghost);
            }
            Action::Move => {
                self.halt();
                self.ghost = Some(lifted());
                return Ok(());
            }
            Action::SelectAll | Action::Dismiss | Action::Place => return Ok(()),
        };
        self.edit_cells(pattern);
        Ok(())
    }

    fn edit_cells(&mut self, pattern: Pattern) {
        let document = self.board.document();
        if pattern != document.pattern {
            self.edit(Document { pattern, ..document });
        }
    }

    fn place(&mut self, ghost: Ghost) -> Result<()> {
        let (landed, board) = (self.onto_grid(&ghost.cells)?, self.board.document().pattern);
        self.edit_cells(ghost.lifted_from.map_or(board.clone(), |area| board.erased(area)).overlaid(&landed));
        self.ghost = None;
        self.selection = ghost.lifted_from.and_then(|_| ghost.rect.intersection(self.area()));
        Ok(())
    }

    /// Wraps cells around a plain torus. On other grids they must all be inside.
    fn onto_grid(&self, cells: &Pattern) -> Result<Pattern> {
        let (Some(topology), Some(bounds)) = (self.board.engine().rule().topology, cells.bounds()) else {
            return Ok(cells.clone());
        };
        let grid = topology.rect();
        if grid.encloses(bounds) {
            return Ok(cells.clone());
        }
        if bounds.width > grid.width || bounds.height > grid.height {
            refuse!(
                DoesNotFit,
                "The pattern, {}×{} cells, does not fit the {}×{} grid.",
                bounds.width,
                bounds.height,
                grid.width,
                grid.height
            );
        }
        let (Some((x, y)), Topology::PLAIN_TORUS, true) =
            (topology.locate(bounds.x, bounds.y), topology.join, grid.overlaps(bounds))
        else {
            refuse!(DoesNotFit, "The pattern would lie outside the grid. Move it further in.");
        };
        let (width, height) = (grid.width as i64, grid.height as i64);
        [(0, 0), (width, 0), (0, height), (width, height)].into_iter().try_fold(
            Pattern::default(),
            |wrapped, (left, up)| {
                Ok(wrapped.overlaid(&cells.moved(x - bounds.x - left, y - bounds.y - up)?.clipped(grid)))
            },
        )
    }
}
