//! Writes frames as a GIF that repeats for ever.
//!
//! A frame holds only the rectangle that changed, with its own colours, and within that the pixels that stay are
//! clear. On a clear ground a cell that dies could not be rubbed out that way, so there each frame is whole.

use super::palette::{CLEAR, Rgba, over};
use crate::base::error::{Error, Result, refusal, refuse};
use crate::base::memory;
use rustc_hash::FxHashMap;

const MOST_BYTES: usize = 100 << 20;
/// A GIF's pixels are clear or solid. Fainter ones than this, such as trails, become clear.
const FAINTEST_SHOWN: u8 = 100;

/// A frame's colours, the first of which is clear. Once there are 256, the nearest stands in for a new one.
struct ColourTable {
    colours: Vec<Rgba>,
    numbers: FxHashMap<Rgba, u8>,
    backing: Rgba,
}

impl ColourTable {
    fn number(&mut self, colour: Rgba) -> u8 {
        if colour[3] < FAINTEST_SHOWN {
            return 0;
        }
        *self.numbers.entry(colour).or_insert_with(|| {
            let colour = over(colour, self.backing);
            if self.colours.len() < 256 {
                self.colours.push(colour);
                return (self.colours.len() - 1) as u8;
            }
            let distance =
                |other: Rgba| (0..3).map(|at| (colour[at].abs_diff(other[at]) as u32).pow(2)).sum::<u32>();
            (1..=255).min_by_key(|&number| distance(self.colours[number as usize])).unwrap_or(1)
        })
    }
}

pub struct Animation {
    encoder: gif::Encoder<Vec<u8>>,
    width: usize,
    fps: u32,
    /// What the colours that are partly clear are mixed with, if the ground is clear.
    backing: Option<Rgba>,
    frames: u32,
}

fn failed(_: impl std::error::Error) -> Error {
    refusal!(Limit, "The GIF could not be written. Try a smaller size.")
}

impl Animation {
    pub fn new((width, height): (usize, usize), fps: u32, backing: Option<Rgba>) -> Result<Self> {
        let mut encoder = gif::Encoder::new(Vec::new(), width as u16, height as u16, &[]).map_err(failed)?;
        encoder.set_repeat(gif::Repeat::Infinite).map_err(failed)?;
        Ok(Self { encoder, width, fps, backing, frames: 0 })
    }

    pub fn bytes(&self) -> usize {
        self.encoder.get_ref().len()
    }

    /// The left, top, right and bottom of what differs. A frame needs a pixel even if nothing does.
    fn changed(&self, pixels: &[Rgba], before: &[Rgba]) -> [usize; 4] {
        let rows = pixels.chunks(self.width).zip(before.chunks(self.width)).enumerate();
        let spans = rows.filter(|(_, (now, then))| now != then).filter_map(|(y, (now, then))| {
            let differs = |&x: &usize| now[x] != then[x];
            Some([(0..self.width).find(differs)?, y, (0..self.width).rfind(differs)? + 1, y + 1])
        });
        spans.reduce(|a, b| [a[0].min(b[0]), a[1], a[2].max(b[2]), b[3]]).unwrap_or([0, 0, 1, 1])
    }

    /// `before` is the frame before this one, and is empty for the first.
    pub fn add(&mut self, pixels: &[Rgba], before: &[Rgba]) -> Result<()> {
        let before = Some(before).filter(|before| !before.is_empty() && self.backing.is_none());
        let whole = [0, 0, self.width, pixels.len() / self.width];
        let [left, top, right, bottom] = before.map_or(whole, |before| self.changed(pixels, before));
        // The numbers, their compressed form, and the file as it doubles.
        memory::make_room(4 * (right - left) * (bottom - top) + 2 * self.bytes())?;
        let backing = self.backing.unwrap_or(CLEAR);
        let mut table = ColourTable { colours: vec![CLEAR], numbers: FxHashMap::default(), backing };
        let (mut numbers, mut last) = (Vec::with_capacity((right - left) * (bottom - top)), (CLEAR, 0));
        for at in (top..bottom).flat_map(|y| y * self.width + left..y * self.width + right) {
            let colour =
                if before.is_some_and(|before| before[at] == pixels[at]) { CLEAR } else { pixels[at] };
            if colour != last.0 {
                last = (colour, table.number(colour));
            }
            numbers.push(last.1);
        }
        // Delays are whole hundredths of a second. Rounding each frame's start keeps the pace exact.
        let start = |frame: u32| (frame * 100 + self.fps / 2) / self.fps;
        let frame = gif::Frame {
            left: left as u16,
            top: top as u16,
            width: (right - left) as u16,
            height: (bottom - top) as u16,
            buffer: numbers.into(),
            palette: Some(table.colours.iter().flat_map(|colour| &colour[..3]).copied().collect()),
            transparent: Some(0),
            dispose: if self.backing.is_some() {
                gif::DisposalMethod::Background
            } else {
                gif::DisposalMethod::Keep
            },
            delay: (start(self.frames + 1) - start(self.frames)) as u16,
            ..gif::Frame::default()
        };
        self.encoder.write_frame(&frame).map_err(failed)?;
        self.frames += 1;
        if self.bytes() > MOST_BYTES {
            refuse!(Limit, "The GIF would pass the limit of 100 MB. Make it shorter or smaller.");
        }
        Ok(())
    }

    pub fn finish(self) -> Result<Vec<u8>> {
        self.encoder.into_inner().map_err(failed)
    }
}
