//! Records a run as a GIF that repeats for ever, a generation to a frame.

use super::colouring::Painter;
use super::enlarge::Enlargement;
use super::raster::Frame;
use crate::base::error::{Error, Result, refusal, refuse};
use crate::base::geometry::Rect;
use crate::base::job::{Job, Progress};
use crate::engine::Engine;
use crate::pattern::Document;
use std::borrow::Cow;

const MOST_BYTES: usize = 100 << 20;
const LARGEST_CELL: usize = 16;
/// After this many generations, ages and trails no longer depend on where the run began.
const LONGEST_MEMORY: u64 = 48;

/// What is to be recorded.
#[derive(Clone, Copy)]
pub struct Shot {
    pub area: Rect,
    pub longest_side: usize,
    pub frames: u64,
    /// Whether the cells after the last frame are those of the first.
    pub loops: bool,
    /// How long each frame shows, in hundredths of a second.
    pub hundredths: u16,
}

pub struct Animation {
    engine: Engine,
    painter: Painter,
    shot: Shot,
    frame: Frame,
    enlargement: Enlargement,
    /// Until the file is whole.
    encoder: Option<gif::Encoder<Vec<u8>>>,
    /// Generations to run unrecorded first, so that ages and trails also loop.
    lead_in: u64,
    recorded: u64,
}

fn failed(_: impl std::error::Error) -> Error {
    refusal!(Limit, "The GIF could not be written. Try a smaller area.")
}

impl Animation {
    pub fn new(document: &Document, painter: Painter, shot: Shot) -> Result<Self> {
        let frame = Frame::around(shot.area, shot.longest_side as u64);
        let enlargement =
            Enlargement::within(frame, document.rule.is_hexagonal(), shot.longest_side, LARGEST_CELL);
        Self::laid_out(document, painter, shot, frame, enlargement)
    }

    /// With another frame and size than the shot would have.
    pub fn laid_out(
        document: &Document,
        painter: Painter,
        shot: Shot,
        frame: Frame,
        enlargement: Enlargement,
    ) -> Result<Self> {
        let palette = painter.palette(&document.rule, frame.level).opaque();
        let colours: Vec<u8> = palette.colours.iter().flat_map(|colour| &colour[..3]).copied().collect();
        let (width, height) = enlargement.size();
        let mut encoder =
            gif::Encoder::new(Vec::new(), width as u16, height as u16, &colours).map_err(failed)?;
        encoder.set_repeat(gif::Repeat::Infinite).map_err(failed)?;
        let lead_in = if shot.loops && painter.shows_the_past() {
            LONGEST_MEMORY.next_multiple_of(shot.frames)
        } else {
            0
        };
        let engine = Engine::new(document);
        Ok(Self { engine, painter, shot, frame, enlargement, encoder: Some(encoder), lead_in, recorded: 0 })
    }

    fn write_frame(&mut self, most_bytes: usize) -> Result<()> {
        let Some(encoder) = &mut self.encoder else { return Ok(()) };
        let (width, height) = self.enlargement.size();
        let frame = gif::Frame {
            width: width as u16,
            height: height as u16,
            buffer: Cow::Owned(self.enlargement.apply(&self.painter.raster.pixels)),
            delay: self.shot.hundredths,
            ..gif::Frame::default()
        };
        encoder.write_frame(&frame).map_err(failed)?;
        self.recorded += 1;
        if encoder.get_ref().len() > most_bytes {
            let megabytes = most_bytes >> 20;
            refuse!(
                Limit,
                "The GIF would pass the limit of {megabytes} MB. Record fewer generations or a smaller area."
            );
        }
        Ok(())
    }
}

impl Job for Animation {
    type Output = Vec<u8>;

    /// Records one generation.
    fn work(&mut self, memory_cap: usize) -> Result<Option<Vec<u8>>> {
        let engine = &self.engine;
        self.painter.paint(engine, self.frame, engine.rule(), Some(engine.generation()));
        match self.lead_in {
            0 => self.write_frame(MOST_BYTES.min(memory_cap))?,
            _ => self.lead_in -= 1,
        }
        if let Some(encoder) = self.encoder.take_if(|_| self.recorded == self.shot.frames) {
            return encoder.into_inner().map(Some).map_err(failed);
        }
        self.engine.memory_cap = memory_cap;
        self.engine.advance(1)?;
        Ok(None)
    }

    fn progress(&self) -> Progress {
        Progress::new("Recording the GIF", self.recorded, self.shot.frames)
    }
}
