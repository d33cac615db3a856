//! Turns leaves and crowds into palette numbers.

use super::palette::{ALIVE, DEAD, DENSITY, DYING};
use crate::geometry::{EDGE, Rect};
use crate::pattern::leaf::{self, Block, LEAF_LEVEL, LEAF_SIDE};
use crate::pattern::{Cells, Patch};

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
        let level = rect.width.max(rect.height).div_ceil(longest_side).next_power_of_two().ilog2();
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

#[derive(Default)]
pub struct Raster {
    pub frame: Frame,
    pub pixels: Vec<u8>,
    /// Each pixel's share of live cells, where several patches make up one pixel.
    shares: Vec<f32>,
}

/// Life's ash is 3% alive and its chaos 30%, so the ramp gives most room to low densities.
fn shade(share: f32) -> u8 {
    if share == 0.0 { DEAD } else { DENSITY.at((share * 2.0).sqrt()) }
}

/// The live cells in the pixel at (x, y) of a leaf, for levels 1 to 3.
#[inline(always)]
fn count<const LEVEL: u32>(quarters: &[u64; 4], x: usize, y: usize) -> u32 {
    match LEVEL {
        1 => (quarters[y / 2] >> (y % 2 * 32 + x * 2) & 0x0003_0003).count_ones(),
        2 => (quarters[y] >> (x * 4) & 0x000f_000f_000f_000f).count_ones(),
        _ => {
            (0..2).map(|half| (quarters[y * 2 + half] >> (x * 8) & 0x00ff_00ff_00ff_00ff).count_ones()).sum()
        }
    }
}

impl Raster {
    pub fn draw(&mut self, cells: &dyn Cells, frame: Frame, last_state: u8) {
        self.frame = frame;
        self.pixels.clear();
        self.pixels.resize(frame.width * frame.height, DEAD);
        match frame.level {
            0 => self.draw_cells(cells, last_state),
            1 => self.draw_squares::<1, 8>(cells),
            2 => self.draw_squares::<2, 4>(cells),
            3 => self.draw_squares::<3, 2>(cells),
            _ => self.draw_crowds(cells),
        }
    }

    /// Copies a leaf's pixels into the image, as far as they are in it.
    #[inline(always)]
    fn put<const SIDE: usize>(&mut self, x: i64, y: i64, row: impl Fn(usize) -> [u8; SIDE]) {
        let Frame { left, top, width, height, level } = self.frame;
        let (x, y) = (((x >> level) - left) as isize, ((y >> level) - top) as isize);
        let within = |start: isize, length: usize| {
            (-start).max(0) as usize..SIDE.min((length as isize - start) as usize)
        };
        let columns = within(x, width);
        for index in within(y, height) {
            let target = &mut self.pixels[((y + index as isize) * width as isize + x.max(0)) as usize..];
            match target.first_chunk_mut() {
                Some(whole) if columns.len() == SIDE => *whole = row(index),
                _ => target[..columns.len()].copy_from_slice(&row(index)[columns.clone()]),
            }
        }
    }

    fn draw_cells(&mut self, cells: &dyn Cells, last_state: u8) {
        let dying = |state: u8| DYING.at((state - 2) as f32 / (last_state.max(3) - 2) as f32);
        // Copies a byte into all eight bytes, keeps a different bit in each, and turns it into a colour.
        let spread = |bits: u8| {
            let picked = (bits as u64 * 0x0101_0101_0101_0101) & 0x8040_2010_0804_0201;
            (((picked + 0x7f7f_7f7f_7f7f_7f7f) >> 7 & 0x0101_0101_0101_0101) * ALIVE as u64).to_le_bytes()
        };
        cells.each_leaf(self.frame.area(), &mut |x, y, planes| {
            let ageing = leaf::occupied(&planes[1..]);
            self.put(x, y, |row| {
                let mut pixels: [u8; LEAF_SIDE] =
                    bytemuck::cast([spread(planes[0][row] as u8), spread((planes[0][row] >> 8) as u8)]);
                leaf::ones(ageing[row])
                    .for_each(|column| pixels[column] = dying(leaf::state_at(planes, column, row)));
                pixels
            });
        });
    }

    fn draw_squares<const LEVEL: u32, const SIDE: usize>(&mut self, cells: &dyn Cells) {
        let shades: Vec<u8> = (0..=64)
            .map(|count| shade(count as f32 / (1 << (LEVEL * 2)) as f32 / 2.0 * LEVEL.min(2) as f32))
            .collect();
        cells.each_leaf(self.frame.area(), &mut |x, y, planes| {
            let quarters = bytemuck::cast::<Block, [u64; 4]>(leaf::occupied(planes));
            self.put::<SIDE>(x, y, |row| {
                std::array::from_fn(|column| shades[count::<LEVEL>(&quarters, column, row) as usize])
            });
        });
    }

    fn draw_crowds(&mut self, cells: &dyn Cells) {
        let Frame { left, top, width, level, .. } = self.frame;
        debug_assert!(level >= LEAF_LEVEL);
        self.shares.clear();
        self.shares.resize(self.pixels.len(), 0.0);
        let per_cell = 1.0 / (1u64 << level) as f32 / (1u64 << level) as f32;
        cells.visit(self.frame.area(), level, &mut |x, y, patch| {
            let population = match patch {
                Patch::Cells(planes) => leaf::population(planes) as f32,
                Patch::Crowd(population) => {
                    u64::try_from(population).map_or_else(|_| population as f32, |small| small as f32)
                }
            };
            let index = ((y >> level) - top) as usize * width + ((x >> level) - left) as usize;
            self.shares[index] += population * per_cell;
            self.pixels[index] = shade(self.shares[index]);
        });
    }
}
