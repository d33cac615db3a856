//! A grid of cells over an image, and the shades that it finds there.

use super::shades::Shades;
use serde::{Deserialize, Serialize};
use std::ops::Range;
use tsify::Tsify;

pub const MOST_CELLS_ACROSS: u32 = 2048;
/// A cell's shade is taken from this share of its side, clear of lines, blur and rounded corners.
const CORE: f64 = 0.5;

/// Cells side by side, in pixels. Those at the ends may be partly outside the image.
#[derive(Clone, Copy, Debug, Serialize, Deserialize, Tsify)]
pub struct Span {
    pub start: f64,
    pub end: f64,
    pub cells: u32,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize, Tsify)]
pub struct PixelGrid {
    pub across: Span,
    pub down: Span,
}

impl Span {
    /// The cells whose middles are within some pixels, where `line` is any edge between two. Where those pixels
    /// end before the image's `side` does, a cell's whole core must be within them.
    pub fn within(pixels: &Range<usize>, side: usize, line: f64, pitch: f64) -> Self {
        let margin = |is_cut: bool| if is_cut { pitch * CORE / 2.0 } else { 0.0 };
        let ends =
            [pixels.start as f64 + margin(pixels.start > 0), pixels.end as f64 - margin(pixels.end < side)];
        let [first, end] = ends.map(|pixel| ((pixel - line) / pitch).round());
        Self { start: line + first * pitch, end: line + end * pitch, cells: (end - first) as u32 }
    }

    pub fn pitch(self) -> f64 {
        (self.end - self.start) / f64::from(self.cells)
    }

    pub fn middle(self, cell: usize) -> f64 {
        self.start + (cell as f64 + 0.5) * self.pitch()
    }

    /// Each has at least one pixel, within the image.
    fn cores(self, side: usize) -> Vec<Range<usize>> {
        let reach = self.pitch() * CORE / 2.0;
        let core = |cell: usize| {
            let middle = self.middle(cell);
            let start = ((middle - reach).round().min(middle) as usize).min(side - 1);
            start..((middle + reach).round() as usize).clamp(start + 1, side)
        };
        (0..self.cells as usize).map(core).collect()
    }
}

/// Columns and rows of pixels.
pub type Area = (Range<usize>, Range<usize>);

impl PixelGrid {
    pub fn is_sound(self) -> bool {
        [self.across, self.down].iter().all(|span| {
            (1..=MOST_CELLS_ACROSS).contains(&span.cells) && span.pitch().is_finite() && span.pitch() > 0.0
        })
    }

    /// The middle of each cell, row by row.
    pub fn cores(self, image: &Shades) -> impl Iterator<Item = Area> + use<> {
        let columns = self.across.cores(image.width);
        let row =
            move |down: Range<usize>| columns.clone().into_iter().map(move |across| (across, down.clone()));
        self.down.cores(image.height).into_iter().flat_map(row)
    }

    pub fn shades(self, image: &Shades) -> Vec<u8> {
        self.cores(image).map(|(across, down)| image.mean(across, down)).collect()
    }
}
