//! A small board that plays by itself, for choosing a rule by its look.

use super::start::{Start, World};
use crate::base::error::Result;
use crate::base::geometry::Rect;
use crate::engine::Engine;
use crate::pattern::Document;
use crate::render::{Frame, Look, Painter, Picture};

/// In pixels.
const LONGEST_SIDE: usize = 200;
const LARGEST_CELL: usize = 4;
/// For a tile of given cells.
const USUAL_FRAMES: u64 = 150;
/// The frames for which a board stays on show once it has stopped changing.
const FRAMES_AT_REST: u64 = 12;

pub struct Tile {
    first: Document,
    /// It gives other cells each time, if they are random.
    start: Option<Start>,
    engine: Engine,
    painter: Painter,
    frames_left: u64,
    rounds: u64,
}

impl Tile {
    pub fn of_world(world: &World) -> Result<Self> {
        let (rule, start) = world.read()?;
        Self::new(start.document(&rule, (start.side, start.side), 0)?, Some(start))
    }

    /// The cells must be on a finite grid.
    pub fn of_cells(first: Document) -> Result<Self> {
        Self::new(first.checked()?, None)
    }

    fn new(first: Document, start: Option<Start>) -> Result<Self> {
        let (engine, frames_left) =
            (Engine::try_new(&first)?, start.map_or(USUAL_FRAMES, |start| start.frames));
        Ok(Self { first, start, engine, painter: Painter::default(), frames_left, rounds: 0 })
    }

    fn start_again(&mut self) -> Result<()> {
        self.rounds += 1;
        let first = match self.start {
            Some(start) => start.document(&self.first.rule, (start.side, start.side), self.rounds)?,
            None => self.first.clone(),
        };
        *self = Self { rounds: self.rounds, ..Self::new(first, self.start)? };
        Ok(())
    }

    /// Goes on by so many frames, and gives the last.
    pub fn play(&mut self, frames: u32, look: Look) -> Result<Picture> {
        let area = self.first.rule.finite_grid().map_or(Rect::centred(1, 1), |grid| grid.rect());
        let frame = Frame::around(area, LONGEST_SIDE as u64);
        for number in 0..=frames {
            if number > 0 && self.frames_left == 0 {
                self.start_again()?;
            } else if number > 0 {
                let before = self.engine.snapshot()?;
                self.engine.advance(self.start.map_or(1, |start| start.generations_in_a_frame))?;
                let is_at_rest = self.engine.snapshot()? == before;
                self.frames_left =
                    (self.frames_left - 1).min(if is_at_rest { FRAMES_AT_REST } else { u64::MAX });
            }
            self.painter.look = look;
            self.painter.paint(&self.engine, frame, &self.first.rule, Some(self.engine.generation()));
        }
        let palette = self.painter.palette(&self.first.rule, frame.level).opaque();
        Ok(Picture::of(&self.painter.raster, &palette, LONGEST_SIDE, LARGEST_CELL))
    }
}
