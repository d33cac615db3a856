//! Turns leaves and populations into palette numbers.

use super::leaves;
use super::palette::{ALIVE, DEAD, DYING, LAST_OWN_COLOUR};
use crate::base::geometry::{EDGE, Rect};
use crate::pattern::leaf::{self, Block, LEAF_LEVEL};
use crate::pattern::{Cells, Patch};

/// An image's place on the plane, counted in its own pixels, each a square of side `2^level`.
#[derive(Clone, Copy, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Frame {
    pub left: i64,
    pub top: i64,
    pub width: usize,
    pub height: usize,
    pub level: u32,
}

impl Frame {
    /// The most detailed frame around `rect` with no more than about this many pixels a side.
    pub fn around(rect: Rect, longest_side: u64) -> Self {
        Self::covering(rect, rect.width.max(rect.height).div_ceil(longest_side).next_power_of_two().ilog2())
    }

    pub fn covering(rect: Rect, level: u32) -> Self {
        let (left, top) = (rect.x >> level, rect.y >> level);
        let count = |first: i64, end: i64| (((end - 1) >> level) - first + 1).max(1) as usize;
        Self { left, top, width: count(left, rect.right()), height: count(top, rect.bottom()), level }
    }

    /// The cells of the plane that it shows.
    pub fn area(&self) -> Rect {
        let cell = |first: i64, count: usize| {
            ((first as i128 + count as i128) << self.level).clamp(-EDGE as i128, EDGE as i128) as i64
        };
        let (x, y) = (cell(self.left, 0), cell(self.top, 0));
        Rect::new(x, y, cell(self.left, self.width).abs_diff(x), cell(self.top, self.height).abs_diff(y))
    }
}

/// Which palette number a cell gets, when each has a pixel.
#[derive(Clone, Copy)]
pub enum Shading {
    /// Alive, or else along the ramp for dying cells.
    Ageing { last_state: u8 },
    /// Its state, for a palette of a rule's own colours.
    States,
}

impl Shading {
    pub fn of(self, state: u8) -> u8 {
        match (self, state) {
            (Self::States, _) => state.min(LAST_OWN_COLOUR),
            (_, 0) => DEAD,
            (_, 1) => ALIVE,
            (Self::Ageing { last_state }, _) => DYING.at((state - 2) as f32 / (last_state.max(3) - 2) as f32),
        }
    }
}

#[derive(Default)]
pub struct Raster {
    pub frame: Frame,
    pub pixels: Vec<u8>,
    /// Whether a picture of it shows hexagons.
    pub is_hexagonal: bool,
    /// Each pixel's sixty-fourths of live cells, where several patches make up one pixel.
    shares: Vec<f32>,
}

/// Rounded up, so that a lone cell shows.
fn pixel_for(share: f32) -> u8 {
    (share as u32 + 1).min(ALIVE as u32) as u8
}

/// Updates each item by the one beside it in `others`.
fn update<A: Copy, B: Copy>(items: &mut [A], others: &[B], new: impl Fn(A, B) -> A) {
    for (item, &other) in items.iter_mut().zip(others) {
        *item = new(*item, other);
    }
}

impl Raster {
    pub fn draw(&mut self, cells: &dyn Cells, frame: Frame, shading: Shading) {
        self.frame = frame;
        self.pixels.clear();
        self.pixels.resize(frame.width * frame.height, 0);
        if frame.level >= LEAF_LEVEL {
            self.shares.clear();
            self.shares.resize(self.pixels.len(), 0.0);
        }
        let share_per_cell = ALIVE as f32 / (1u64 << frame.level) as f32 / (1u64 << frame.level) as f32;
        cells.visit(frame.area(), frame.level, &mut |x, y, patch| match (patch, frame.level) {
            (Patch::Leaf(planes), 0) => match shading {
                Shading::Ageing { .. } => {
                    self.put(x, y, &leaves::whole(&planes[0]));
                    if planes.len() > 1 {
                        self.put_each(x, y, planes, leaf::occupied(&planes[1..]), shading);
                    }
                }
                Shading::States => self.put_each(x, y, planes, leaf::occupied(planes), shading),
            },
            (Patch::Leaf(planes), 1) => self.put(x, y, &leaves::half(&leaf::occupied(planes))),
            (Patch::Leaf(planes), 2) => self.put(x, y, &leaves::quarter(&leaf::occupied(planes))),
            (Patch::Leaf(planes), 3) => self.put(x, y, &leaves::eighth(&leaf::occupied(planes))),
            (Patch::Leaf(planes), _) => {
                self.add_share(x, y, leaf::population(planes) as f32 * share_per_cell)
            }
            (Patch::Population(population), _) => self.add_share(x, y, population * share_per_cell),
            (Patch::Populations(populations), _) => self.add_row(x, y, populations, share_per_cell),
            (Patch::Again(twin), _) => self.copy(twin, x, y),
        });
    }

    /// The pixel that shows a cell of the image.
    fn index(&self, x: i64, y: i64) -> usize {
        let Frame { left, top, width, level, .. } = self.frame;
        ((y >> level) - top) as usize * width + ((x >> level) - left) as usize
    }

    fn copy(&mut self, square: Rect, x: i64, y: i64) {
        let (from, to) = (self.index(square.x, square.y), self.index(x, y));
        let side = (square.width >> self.frame.level) as usize;
        for row in 0..side {
            let down = row * self.frame.width;
            self.pixels.copy_within(from + down..from + down + side, to + down);
        }
    }

    /// Draws a leaf's pixels, as far as they are in the image.
    fn put<const SIDE: usize>(&mut self, x: i64, y: i64, rows: &[[u8; SIDE]; SIDE]) {
        let Frame { left, top, width, height, level } = self.frame;
        let (x, y) = (((x >> level) - left) as isize, ((y >> level) - top) as isize);
        if x < 0 || y < 0 || x as usize + SIDE > width || y as usize + SIDE > height {
            return self.put_at_edge(x, y, SIDE, rows.as_flattened());
        }
        let (pixels, mut start) = (&mut self.pixels[..], y as usize * width + x as usize);
        for row in rows {
            pixels[start..][..SIDE].copy_from_slice(row);
            start += width;
        }
    }

    fn put_at_edge(&mut self, x: isize, y: isize, side: usize, rows: &[u8]) {
        let Frame { width, height, .. } = self.frame;
        let (first, end) = ((-x).max(0) as usize, side.min((width as isize - x) as usize));
        for row in (-y).max(0) as usize..side.min((height as isize - y) as usize) {
            let target = &mut self.pixels[((y + row as isize) * width as isize + x.max(0)) as usize..];
            target[..end - first].copy_from_slice(&rows[row * side..][first..end]);
        }
    }

    /// Draws the cells of a leaf that `chosen` marks, one by one.
    fn put_each(&mut self, x: i64, y: i64, planes: &[Block], chosen: Block, shading: Shading) {
        let Frame { left, top, width, height, .. } = self.frame;
        for (row, &columns) in chosen.iter().enumerate() {
            for column in leaf::ones(columns) {
                let (x, y) = ((x - left + column as i64) as usize, (y - top + row as i64) as usize);
                if x < width && y < height {
                    self.pixels[y * width + x] = shading.of(leaf::state_at(planes, column, row));
                }
            }
        }
    }

    fn add_share(&mut self, x: i64, y: i64, share: f32) {
        let index = self.index(x, y);
        self.shares[index] += share;
        self.pixels[index] = pixel_for(self.shares[index]);
    }

    fn add_row(&mut self, x: i64, y: i64, populations: &[u32], share_per_cell: f32) {
        let start = self.index(x, y);
        let pixels = &mut self.pixels[start..][..populations.len()];
        if self.frame.level < LEAF_LEVEL {
            let doublings = (share_per_cell as u32).ilog2();
            return update(pixels, populations, |pixel, population| pixel + (population << doublings) as u8);
        }
        let shares = &mut self.shares[start..][..populations.len()];
        update(shares, populations, |share, population| share + population as i32 as f32 * share_per_cell);
        update(pixels, shares, |_, share| pixel_for(share) * (share > 0.0) as u8);
    }
}
