//! Still pictures that leave the board: thumbnails and exports.

use super::palette::{LAST_OWN_COLOUR, Palette};
use super::raster::{Frame, Raster, Shading};
use crate::base::geometry::Rect;
use crate::pattern::Pattern;
use crate::rule::Icons;
use serde_bytes::ByteBuf;

#[derive(serde::Serialize, tsify::Tsify)]
pub struct Picture {
    pub width: u32,
    pub rgba: ByteBuf,
}

/// A raster's pixels as squares of side `scale`, with a gap between them where they are large.
pub fn enlarged(raster: &Raster, scale: usize) -> Vec<u8> {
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
pub fn scale_within(frame: Frame, longest_side: usize, most: usize) -> usize {
    (longest_side / frame.width.max(frame.height)).clamp(1, most)
}

impl Picture {
    /// A raster enlarged to no more than this many pixels a side.
    pub fn of(raster: &Raster, palette: &Palette, longest_side: usize, largest_cell: usize) -> Self {
        let scale = scale_within(raster.frame, longest_side, largest_cell);
        let mut rgba = Vec::new();
        palette.apply(&enlarged(raster, scale), &mut rgba);
        Self { width: (raster.frame.width * scale) as u32, rgba: rgba.into_flattened().into() }
    }

    pub fn thumbnail(pattern: &Pattern, palette: &Palette) -> Self {
        const SIDE: usize = 128;
        let mut raster = Raster::default();
        raster.draw(
            pattern,
            Frame::around(pattern.bounds().unwrap_or(Rect::new(0, 0, 1, 1)), SIDE as u64),
            Shading::Ageing { last_state: pattern.last_state() },
        );
        Self::of(&raster, palette, SIDE, 20)
    }
}

/// Hands over a raster as RGBA with an icon for each cell, a row of pixels at a time.
pub fn with_icons(raster: &Raster, palette: &Palette, icons: &Icons, take: &mut dyn FnMut(&[u8])) {
    let (side, mut line) = (icons.side, Vec::new());
    for cells in raster.pixels.chunks(raster.frame.width) {
        for row in 0..side {
            line.clear();
            for &state in cells {
                match icons.pixels.get((state as usize).wrapping_sub(1)).filter(|_| state <= LAST_OWN_COLOUR)
                {
                    Some(icon) => line.extend(&icon[row * side..][..side]),
                    None => line.resize(line.len() + side, palette.colours[state as usize]),
                }
            }
            take(line.as_flattened());
        }
    }
}
