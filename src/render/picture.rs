//! Still pictures that leave the board: thumbnails and exports.

use super::drawing::Drawing;
use super::labels::Lettering;
use super::palette::{LAST_OWN_COLOUR, Palette};
use super::raster::{Frame, Raster, Shading};
use crate::base::error::{Result, refusal};
use crate::base::geometry::Rect;
use crate::pattern::Pattern;
use crate::rule::{Icons, Rule};
use serde_bytes::ByteBuf;

#[derive(serde::Serialize, tsify::Tsify)]
pub struct Picture {
    pub width: u32,
    pub rgba: ByteBuf,
}

impl Picture {
    /// A raster enlarged to no more than this many pixels a side.
    pub fn of(raster: &Raster, palette: &Palette, longest_side: usize, largest_cell: usize) -> Self {
        let Frame { width, height, .. } = raster.frame;
        let slant = if raster.is_hexagonal { height / 2 + 1 } else { 0 };
        let cells = (width + slant).max(height + raster.is_hexagonal as usize);
        Self::drawn(
            &Drawing::plain(raster, palette, (longest_side / cells).clamp(1, largest_cell) as u32),
            None,
        )
    }

    pub fn drawn(drawing: &Drawing, lettering: Option<&Lettering>) -> Self {
        let mut rgba = Vec::new();
        drawing.paint(true, lettering, &mut rgba);
        Self { width: drawing.size.0 as u32, rgba: rgba.into_flattened().into() }
    }

    pub fn to_png(&self) -> Result<Vec<u8>> {
        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, self.width, self.rgba.len() as u32 / 4 / self.width);
        encoder.set_color(png::ColorType::Rgba);
        let written =
            encoder.write_header().and_then(|mut to| to.write_image_data(&self.rgba).and(to.finish()));
        written.map_err(|error| refusal!(Limit, "The picture could not be written: {error}."))?;
        Ok(file)
    }

    pub fn thumbnail(pattern: &Pattern, rule: &Rule, palette: &Palette) -> Self {
        const SIDE: usize = 128;
        let mut raster = Raster::default();
        raster.is_hexagonal = rule.is_hexagonal();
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
