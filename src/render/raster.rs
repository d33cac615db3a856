//! Turns leaves and crowds into palette numbers.

use super::palette::{ALIVE, DEAD, DYING, LAST_OWN_COLOUR};
use crate::geometry::{EDGE, Rect};
use crate::pattern::leaf::{self, Block, LEAF_LEVEL, spread};
use crate::pattern::{Cells, Patch};
use std::array::from_fn;

/// An image's place on the plane, counted in its own pixels, each a square of side `2^level`.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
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
    /// Each pixel's sixty-fourths of live cells, where several patches make up one pixel.
    shares: Vec<f32>,
}

/// The palette numbers of one row of a leaf's pixels, a byte each. Above level 0 that is the count of
/// cells in each pixel, in sixty-fourths, added up for the whole row at once.
#[inline(always)]
fn row_of_pixels<const LEVEL: u32>(block: &Block, row: usize) -> u128 {
    let quarters: [u64; 4] = bytemuck::cast(*block);
    match LEVEL {
        0 => {
            (spread(block[row] as u8) * ALIVE as u64) as u128
                | ((spread((block[row] >> 8) as u8) * ALIVE as u64) as u128) << 64
        }
        1 => {
            // Each row's pairs are counted, and then moved apart to a byte each, the two rows side by side.
            let rows = block[row * 2] as u64 | (block[row * 2 + 1] as u64) << 32;
            let pairs = rows - (rows >> 1 & 0x5555_5555_5555_5555);
            let apart = (pairs | pairs << 8) & 0x00ff_00ff_00ff_00ff;
            let apart = (apart | apart << 4) & 0x0f0f_0f0f_0f0f_0f0f;
            let apart = (apart | apart << 2) & 0x3333_3333_3333_3333;
            let counts = (apart + (apart >> 32)) & 0xffff_ffff;
            let bytes = (counts | counts << 16) & 0x0000_ffff_0000_ffff;
            let bytes = (bytes | bytes << 8) & 0x00ff_00ff_00ff_00ff;
            (((bytes | bytes << 4) & 0x0f0f_0f0f_0f0f_0f0f) * 16) as u128
        }
        2 => u32::from_le_bytes(from_fn(|x| {
            (quarters[row] >> (x * 4) & 0x000f_000f_000f_000f).count_ones() as u8 * 4
        })) as u128,
        _ => {
            let (upper, lower, left) = (quarters[row * 2], quarters[row * 2 + 1], 0x00ff_00ff_00ff_00ff);
            ((upper & left | (lower & left) << 8).count_ones()
                | (upper & !left | (lower & !left) >> 8).count_ones() << 8) as u128
        }
    }
}

/// Rounded up, so that a lone cell shows.
#[inline(always)]
fn pixel_for(share: f32) -> u8 {
    (share as u32 + 1).min(ALIVE as u32) as u8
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
                    self.put::<0, 16>(x, y, &planes[0]);
                    if planes.len() > 1 {
                        self.put_each(x, y, planes, leaf::occupied(&planes[1..]), shading);
                    }
                }
                Shading::States => self.put_each(x, y, planes, leaf::occupied(planes), shading),
            },
            (Patch::Leaf(planes), 1) => self.put::<1, 8>(x, y, &leaf::occupied(planes)),
            (Patch::Leaf(planes), 2) => self.put::<2, 4>(x, y, &leaf::occupied(planes)),
            (Patch::Leaf(planes), 3) => self.put::<3, 2>(x, y, &leaf::occupied(planes)),
            (Patch::Leaf(planes), _) => {
                self.add_share(x, y, leaf::population(planes) as f32 * share_per_cell)
            }
            (Patch::Crowd(population), _) => self.add_share(x, y, population * share_per_cell),
            (Patch::Crowds(populations), _) => self.add_row(x, y, populations, share_per_cell),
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

    /// Draws a leaf, which is `SIDE` pixels wide at this level, as far as it is in the image.
    fn put<const LEVEL: u32, const SIDE: usize>(&mut self, x: i64, y: i64, block: &Block) {
        let Frame { left, top, width, height, .. } = self.frame;
        let (x, y) = (((x >> LEVEL) - left) as isize, ((y >> LEVEL) - top) as isize);
        if x < 0 || y < 0 || x as usize + SIDE > width || y as usize + SIDE > height {
            return self.put_at_edge(x, y, SIDE, &|row| row_of_pixels::<LEVEL>(block, row));
        }
        let (pixels, mut start) = (&mut self.pixels[..], y as usize * width + x as usize);
        for row in 0..SIDE {
            pixels[start..][..SIDE]
                .copy_from_slice(&row_of_pixels::<LEVEL>(block, row).to_le_bytes()[..SIDE]);
            start += width;
        }
    }

    fn put_at_edge(&mut self, x: isize, y: isize, side: usize, row_of_pixels: &dyn Fn(usize) -> u128) {
        let Frame { width, height, .. } = self.frame;
        let (first, end) = ((-x).max(0) as usize, side.min((width as isize - x) as usize));
        for row in (-y).max(0) as usize..side.min((height as isize - y) as usize) {
            let target = &mut self.pixels[((y + row as isize) * width as isize + x.max(0)) as usize..];
            target[..end - first].copy_from_slice(&row_of_pixels(row).to_le_bytes()[first..end]);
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
        let pixels = self.pixels[start..].iter_mut().zip(populations);
        if self.frame.level < LEAF_LEVEL {
            let share = share_per_cell as u8;
            return pixels.for_each(|(pixel, &population)| *pixel += population as u8 * share);
        }
        for ((pixel, &population), share) in pixels.zip(&mut self.shares[start..]) {
            *share += population as f32 * share_per_cell;
            *pixel = pixel_for(*share) * (*share > 0.0) as u8;
        }
    }
}
