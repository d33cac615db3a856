//! What part of the plane a picture shows, and how that moves when it follows a pattern.

use super::camera::Camera;
use crate::base::geometry::Rect;
use serde::{Deserialize, Serialize};

/// A following camera heads along the straight line that best fits this many frames before and after.
const STEADYING: usize = 20;
/// One pixel then shows half of the plane.
const SMALLEST_CELL: f64 = 1.0 / (1u64 << 62) as f64;

/// An upright box as it is seen, which under hexagons is no rectangle of cells. Lengths are in cells.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Span {
    /// Its middle is `offset` from the top-left of this cell.
    pub cell: (i64, i64),
    pub offset: (f64, f64),
    pub width: f64,
    pub height: f64,
}

fn distance(from: i64, to: i64) -> f64 {
    (to as i128 - from as i128) as f64
}

impl Span {
    pub fn of(rect: Rect, is_hexagonal: bool) -> Self {
        let (width, height) = (rect.width.max(1) as f64, rect.height.max(1) as f64);
        let (slant, tips) = if is_hexagonal { ((height - 1.0) / 2.0, 1.0 / 3.0) } else { (0.0, 0.0) };
        let offset = ((rect.width % 2) as f64 / 2.0, (rect.height % 2) as f64 / 2.0);
        Self { cell: rect.centre(), offset, width: width + slant, height: height + tips }
    }

    /// The largest cell at which it fits a size: a whole number of pixels, or else a power of two.
    pub fn cell_size(self, (width, height): (usize, usize)) -> f64 {
        let room =
            |spare: f64| f64::min((width as f64 - spare) / self.width, (height as f64 - spare) / self.height);
        match room(-1e-6).floor() {
            whole @ 1.0.. => whole,
            // Several cells share a pixel, and the first of them may be anywhere in it.
            _ => room(1.0).max(SMALLEST_CELL).log2().floor().exp2(),
        }
    }

    /// The pixels that it takes with cells of this size.
    pub fn size(self, cell: f64) -> (usize, usize) {
        let pixels = |cells: f64| (cells * cell - 1e-6).ceil() as usize + (cell < 1.0) as usize;
        (pixels(self.width), pixels(self.height))
    }

    /// A camera that has it in the middle of a picture, as large as fits.
    pub fn camera(self, size: (usize, usize), is_hexagonal: bool) -> Camera {
        let mut camera = Camera::of_picture(size, self.cell_size(size), self.cell, is_hexagonal);
        camera.shift(self.offset.0, self.offset.1);
        camera
    }

    /// From the top-left of another cell.
    fn middle_from(self, (x, y): (i64, i64)) -> (f64, f64) {
        (distance(x, self.cell.0) + self.offset.0, distance(y, self.cell.1) + self.offset.1)
    }

    /// The least span around this one whose middle is `offset` from `cell`.
    fn seen_from(self, cell: (i64, i64), offset: (f64, f64), is_hexagonal: bool) -> Self {
        let (x, y) = self.middle_from(cell);
        let (dx, dy) = (x - offset.0, y - offset.1);
        let across = if is_hexagonal { dx - dy / 2.0 } else { dx };
        Self { cell, offset, width: self.width + 2.0 * across.abs(), height: self.height + 2.0 * dy.abs() }
    }
}

/// The value at `at` of the least-squares line through the values near it.
fn steadied(values: &[f64], at: usize) -> f64 {
    let near = at.saturating_sub(STEADYING)..values.len().min(at + STEADYING + 1);
    let middle = (near.start + near.end - 1) as f64 / 2.0;
    let mean = values[near.clone()].iter().sum::<f64>() / near.len() as f64;
    let rise: f64 = near.clone().map(|index| (index as f64 - middle) * (values[index] - mean)).sum();
    let spread: f64 = near.map(|index| (index as f64 - middle).powi(2)).sum();
    mean + rise / spread.max(0.5) * (at as f64 - middle)
}

/// A span around each frame's pattern. They glide, and never zoom in again, so the picture does not pump.
///
/// A pattern that is known to keep a `velocity`, in cells a frame, is followed at just that.
pub fn following(patterns: &[Span], velocity: Option<(f64, f64)>, is_hexagonal: bool) -> Vec<Span> {
    let Some(&first) = patterns.first() else { return Vec::new() };
    let (xs, ys): (Vec<_>, Vec<_>) = patterns.iter().map(|span| span.middle_from(first.cell)).unzip();
    let middle = |frame: usize| match velocity {
        Some((dx, dy)) => (first.offset.0 + dx * frame as f64, first.offset.1 + dy * frame as f64),
        None => (steadied(&xs, frame), steadied(&ys, frame)),
    };
    let needed: Vec<_> = (patterns.iter().enumerate())
        .map(|(frame, span)| span.seen_from(first.cell, middle(frame), is_hexagonal))
        .collect();
    let ahead = if velocity.is_some() { needed.len() } else { STEADYING };
    let (mut width, mut height) = (0.0, 0.0);
    let grown = needed.iter().enumerate().map(|(frame, &span)| {
        for soon in needed[frame..].iter().take(ahead) {
            (width, height) = (soon.width.max(width), soon.height.max(height));
        }
        Span { width, height, ..span }
    });
    grown.collect()
}
