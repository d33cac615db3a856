//! Pictures that leave the board: thumbnails, stills and animated GIFs.

use super::palette::Rgba;
use super::{Frame, Painter, Palette, Raster};
use crate::engine::Engine;
use crate::error::{Result, refusal, refuse};
use crate::geometry::Rect;
use crate::pattern::{Document, Pattern};
use std::borrow::Cow;

const MOST_GIF_BYTES: usize = 100 << 20;

pub struct Picture {
    pub width: usize,
    pub rgba: Vec<Rgba>,
}

/// A raster's pixels as squares of side `scale`, with a gap between them where they are large.
fn enlarged(raster: &Raster, scale: usize) -> Vec<u8> {
    let gap = (scale >= 6) as usize;
    let mut pixels = Vec::with_capacity(raster.pixels.len() * scale * scale);
    for row in raster.pixels.chunks(raster.frame.width) {
        let start = pixels.len();
        for &pixel in row {
            pixels.resize(pixels.len() + scale - gap, pixel);
            pixels.resize(pixels.len() + gap, 0);
        }
        (1..scale - gap).for_each(|_| pixels.extend_from_within(start..start + row.len() * scale));
        pixels.resize(start + row.len() * scale * scale, 0);
    }
    pixels
}

/// How far a frame can be enlarged within this many pixels a side.
fn scale_within(frame: Frame, longest_side: usize, most: usize) -> usize {
    (longest_side / frame.width.max(frame.height)).clamp(1, most)
}

impl Picture {
    /// A raster enlarged to no more than this many pixels a side.
    pub fn of(raster: &Raster, palette: &Palette, longest_side: usize, largest_cell: usize) -> Self {
        let scale = scale_within(raster.frame, longest_side, largest_cell);
        let mut rgba = Vec::new();
        palette.apply(&enlarged(raster, scale), &mut rgba);
        Self { width: raster.frame.width * scale, rgba }
    }

    pub fn thumbnail(pattern: &Pattern, palette: &Palette) -> Self {
        const SIDE: usize = 128;
        let mut raster = Raster::default();
        raster.draw(
            pattern,
            Frame::around(pattern.bounds().unwrap_or(Rect::new(0, 0, 1, 1)), SIDE as u64),
            pattern.last_state(),
        );
        Self::of(&raster, palette, SIDE, 20)
    }
}

/// Records a run as a GIF that repeats for ever, a generation to a frame.
pub struct Animation {
    engine: Engine,
    painter: Painter,
    frame: Frame,
    encoder: gif::Encoder<Vec<u8>>,
    /// Generations to run unrecorded first, so that ages and trails also loop.
    lead_in: u64,
    pub frames: u64,
    pub recorded: u64,
    hundredths: u16,
}

impl Animation {
    const SIDE: usize = 640;
    const LARGEST_CELL: usize = 16;

    pub fn new(
        document: &Document,
        area: Rect,
        painter: Painter,
        palette: &Palette,
        frames: u64,
        loops: bool,
        hundredths: u16,
    ) -> Result<Self> {
        let frame = Frame::around(area, Self::SIDE as u64);
        let scale = scale_within(frame, Self::SIDE, Self::LARGEST_CELL);
        let colours: Vec<u8> =
            palette.opaque().colours.iter().flat_map(|colour| &colour[..3]).copied().collect();
        let mut encoder = gif::Encoder::new(
            Vec::new(),
            (frame.width * scale) as u16,
            (frame.height * scale) as u16,
            &colours,
        )
        .map_err(failed)?;
        encoder.set_repeat(gif::Repeat::Infinite).map_err(failed)?;
        let lead_in = if loops && painter.colouring.needs_every_generation() {
            256u64.next_multiple_of(frames)
        } else {
            0
        };
        Ok(Self {
            engine: Engine::new(document),
            painter,
            frame,
            encoder,
            lead_in,
            frames,
            recorded: 0,
            hundredths,
        })
    }

    /// Records one generation. Gives the file when it is whole.
    pub fn work(&mut self) -> Result<Option<Vec<u8>>> {
        self.painter.paint(
            &self.engine,
            self.frame,
            self.engine.rule().last_state(),
            self.engine.generation(),
        );
        self.engine.advance(1)?;
        if self.lead_in > 0 {
            self.lead_in -= 1;
            return Ok(None);
        }
        let scale = scale_within(self.frame, Self::SIDE, Self::LARGEST_CELL);
        let (width, height) = ((self.frame.width * scale) as u16, (self.frame.height * scale) as u16);
        let buffer = Cow::Owned(enlarged(&self.painter.raster, scale));
        self.encoder
            .write_frame(&gif::Frame {
                width,
                height,
                buffer,
                delay: self.hundredths,
                ..gif::Frame::default()
            })
            .map_err(failed)?;
        if self.encoder.get_ref().len() > MOST_GIF_BYTES {
            refuse!(
                Limit,
                "The GIF would pass the limit of {} MB. Record fewer generations or a smaller area.",
                MOST_GIF_BYTES >> 20
            );
        }
        self.recorded += 1;
        const TRAILER: &[u8] = b";";
        Ok((self.recorded == self.frames).then(|| [self.encoder.get_ref(), TRAILER].concat()))
    }
}

fn failed(_: gif::EncodingError) -> crate::Error {
    refusal!(Limit, "The GIF could not be written. Try a smaller area.")
}
