//! Gives each pixel of a raster a square or a hexagon of pixels, with gaps between them where they are large.

use super::palette::DEAD;
use super::raster::Frame;
use crate::base::geometry::Rect;

const SMALLEST_CELL_WITH_GAP: usize = 6;

#[derive(Clone, Copy)]
pub struct Enlargement {
    columns: usize,
    rows: usize,
    /// The pixels from one cell to the next.
    scale: usize,
    is_hexagonal: bool,
    /// A width and a height that were asked for. The cells lie in the middle.
    canvas: Option<(usize, usize)>,
}

impl Enlargement {
    /// The largest within this many pixels a side, and a cell.
    pub fn within(frame: Frame, is_hexagonal: bool, longest_side: usize, largest_cell: usize) -> Self {
        let slant = if is_hexagonal { frame.height / 2 + 1 } else { 0 };
        let scale = (longest_side / (frame.width + slant).max(frame.height + is_hexagonal as usize))
            .clamp(1, largest_cell);
        Self { columns: frame.width, rows: frame.height, scale, is_hexagonal, canvas: None }
    }

    /// The most detailed frame around an area, with the largest cells that fit a picture of just this size.
    pub fn filling(area: Rect, is_hexagonal: bool, (width, height): (usize, usize)) -> (Frame, Self) {
        let mut frame = Frame::around(area, width.max(height) as u64);
        loop {
            let (columns, rows) = (frame.width, frame.height);
            let of_scale = |scale| Self { columns, rows, scale, is_hexagonal, canvas: Some((width, height)) };
            let fits = |it: &Self| it.size_of_cells().0 <= width && it.size_of_cells().1 <= height;
            match (1..=width.min(height)).rev().map(of_scale).find(fits) {
                Some(enlargement) => return (frame, enlargement),
                // An area that straddles an axis has two pixels at every level.
                None if columns.max(rows) <= 2 => return (frame, of_scale(1)),
                None => frame = Frame::covering(area, frame.level + 1),
            }
        }
    }

    /// The width and the height of the result.
    pub fn size(self) -> (usize, usize) {
        self.canvas.unwrap_or(self.size_of_cells())
    }

    fn size_of_cells(self) -> (usize, usize) {
        let Self { columns, rows, scale, is_hexagonal, .. } = self;
        let (slant, tips) = if is_hexagonal { (((rows - 1) * scale).div_ceil(2), scale / 3) } else { (0, 0) };
        (columns * scale + slant, rows * scale + tips)
    }

    pub fn apply(self, cells: &[u8]) -> Vec<u8> {
        let pixels = if self.is_hexagonal { self.hexagons(cells) } else { self.squares(cells) };
        let Some((width, height)) = self.canvas else { return pixels };
        let (across, down) = self.size_of_cells();
        let (left, top) = (width.saturating_sub(across) / 2, height.saturating_sub(down) / 2);
        let mut canvas = vec![DEAD; width * height];
        for (into, row) in canvas.chunks_mut(width).skip(top).zip(pixels.chunks(across)) {
            into[left..][..across.min(width)].copy_from_slice(&row[..across.min(width)]);
        }
        canvas
    }

    fn gap(self) -> usize {
        (self.scale >= SMALLEST_CELL_WITH_GAP) as usize
    }

    fn squares(self, cells: &[u8]) -> Vec<u8> {
        let (scale, gap) = (self.scale, self.gap());
        let mut pixels = Vec::with_capacity(cells.len() * scale * scale);
        for row in cells.chunks(self.columns) {
            let start = pixels.len();
            for &cell in row {
                pixels.resize(pixels.len() + scale - gap, cell);
                pixels.resize(pixels.len() + gap, DEAD);
            }
            for _ in 1..scale - gap {
                pixels.extend_from_within(start..start + row.len() * scale);
            }
            pixels.resize(start + row.len() * scale * scale, DEAD);
        }
        pixels
    }

    /// The column and row of the hexagon that a pixel is in, unless it is in a gap.
    fn hexagon_at(self, x: usize, y: usize) -> Option<(isize, isize)> {
        let scale = self.scale as f64;
        let (x, y) = ((x as f64 + 0.5) / scale, (y as f64 + 0.5 - (self.scale / 6) as f64) / scale);
        let in_row = |row: isize| {
            let along = x - (self.rows as isize - 1 - row) as f64 / 2.0;
            let (dx, dy) = ((along - along.floor() - 0.5).abs(), (y - row as f64 - 0.5).abs());
            // 0 at a hexagon's middle, and 1 all along its edge.
            (f64::max(2.0 * dx, 1.5 * dy + dx), (along.floor() as isize, row))
        };
        let (distance, cell) =
            (y as isize - 1..=y as isize + 1).map(in_row).min_by(|a, b| a.0.total_cmp(&b.0))?;
        (self.gap() == 0 || distance < 1.0 - 1.0 / scale).then_some(cell)
    }

    /// The layout repeats after one column and two rows, so it is worked out only for those.
    fn hexagons(self, cells: &[u8]) -> Vec<u8> {
        let ((width, height), scale) = (self.size_of_cells(), self.scale);
        let tile: Vec<_> = (0..2 * scale * scale).map(|at| self.hexagon_at(at % scale, at / scale)).collect();
        let pixel = |x: usize, y: usize| {
            let (column, row) = tile[y % (2 * scale) * scale + x % scale]?;
            let band = y / (2 * scale);
            let column =
                (x / scale + band).checked_add_signed(column).filter(|&column| column < self.columns)?;
            cells.get((2 * band).checked_add_signed(row)? * self.columns + column).copied()
        };
        (0..height).flat_map(|y| (0..width).map(move |x| pixel(x, y).unwrap_or(DEAD))).collect()
    }
}
