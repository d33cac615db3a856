//! Records an area as a GIF: for the frames asked for, or for exactly one period if it repeats within those.
//!
//! The area's cells are first run alone, to find their period. If there is cause to doubt it, because the
//! board has other cells, the whole board is then run beside them, to see that nothing comes in.

use crate::analysis::{Identify, Kind, Shape, default_reach};
use crate::base::error::{Result, refuse};
use crate::base::geometry::Rect;
use crate::base::job::{Job, Progress};
use crate::engine::Engine;
use crate::pattern::{Cells, Document};
use crate::render::{Animation, Painter, Shot};
use serde_bytes::ByteBuf;

const MOST_FRAMES: u64 = 1000;
const LONGEST_SIDE: usize = 640;

#[derive(serde::Serialize, tsify::Tsify)]
pub struct Gif {
    pub bytes: ByteBuf,
    /// If it loops exactly.
    pub period: Option<u32>,
}

enum Stage {
    FindingPeriod(Box<Identify>),
    Checking { period: u64, alone: Box<Engine>, whole: Box<Engine> },
    Filming(Box<Animation>),
}

pub struct Recording {
    board: Document,
    pictured: Document,
    painter: Painter,
    shot: Shot,
    stage: Stage,
}

/// Where the cells in an area are, and the fingerprint of their shape.
fn cells_in(engine: &Engine, area: Rect) -> ((i64, i64), u64) {
    let mut cells = Vec::new();
    engine.each_cell(area, &mut |x, y, state| cells.push((x, y, state)));
    let shape = Shape::as_given(cells);
    (shape.origin, shape.fingerprint())
}

impl Recording {
    pub fn new(board: Document, area: Rect, painter: Painter, frames: u64, hundredths: u16) -> Result<Self> {
        if !(1..=MOST_FRAMES).contains(&frames) {
            refuse!(Limit, "A GIF can hold 1 to {MOST_FRAMES} generations.");
        }
        let pictured = Document { pattern: board.pattern.clipped(area), ..board.clone() };
        let identify = Identify::new(&pictured, default_reach(&pictured).min(MOST_FRAMES))?;
        let shot = Shot { area, longest_side: LONGEST_SIDE, frames, loops: false, hundredths };
        Ok(Self { board, pictured, painter, shot, stage: Stage::FindingPeriod(Box::new(identify)) })
    }

    fn film(&mut self, period: Option<u64>) -> Result<Stage> {
        self.shot = Shot { frames: period.unwrap_or(self.shot.frames), loops: period.is_some(), ..self.shot };
        let subject = if self.shot.loops { &self.pictured } else { &self.board };
        Ok(Stage::Filming(Box::new(Animation::new(subject, self.painter.alike(), self.shot)?)))
    }
}

impl Job for Recording {
    type Output = Gif;

    fn work(&mut self, memory_cap: usize) -> Result<Option<Gif>> {
        match &mut self.stage {
            Stage::FindingPeriod(identify) => {
                let Some(found) = identify.work(memory_cap)? else { return Ok(None) };
                let repeats = matches!(found.kind, Kind::Oscillator | Kind::StillLife)
                    && found.after == 0
                    && found.period <= self.shot.frames;
                self.stage = if repeats && self.pictured.pattern != self.board.pattern {
                    let [alone, whole] =
                        [&self.pictured, &self.board].map(|cells| Box::new(Engine::new(cells)));
                    Stage::Checking { period: found.period, alone, whole }
                } else {
                    self.film(repeats.then_some(found.period))?
                };
            }
            Stage::Checking { period, alone, whole } => {
                (alone.memory_cap, whole.memory_cap) = (memory_cap, memory_cap);
                alone.advance(1)?;
                whole.advance(1)?;
                let is_undisturbed = cells_in(alone, self.shot.area) == cells_in(whole, self.shot.area);
                if !is_undisturbed || whole.generation() - self.board.generation == MOST_FRAMES {
                    let period = is_undisturbed.then_some(*period);
                    self.stage = self.film(period)?;
                }
            }
            Stage::Filming(animation) => {
                let period = self.shot.loops.then_some(self.shot.frames as u32);
                return Ok(animation.work(memory_cap)?.map(|bytes| Gif { bytes: bytes.into(), period }));
            }
        }
        Ok(None)
    }

    fn progress(&self) -> Progress {
        match &self.stage {
            Stage::FindingPeriod(identify) => identify.progress(),
            Stage::Checking { whole, .. } => Progress::new(
                "Checking that it loops",
                whole.generation() - self.board.generation,
                MOST_FRAMES,
            ),
            Stage::Filming(animation) => animation.progress(),
        }
    }
}
