//! Turns leaves and crowds into palette numbers.

use super::palette::{ALIVE, DYING};
use crate::geometry::{EDGE, Rect};
use crate::pattern::leaf::{self, Block};
use crate::pattern::{Cells, Patch};
use crate::unrolled::unrolled;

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

#[derive(Default)]
pub struct Raster {
    pub frame: Frame,
    pub pixels: Vec<u8>,
    /// Each pixel's sixty-fourths of live cells, where several patches make up one pixel.
    shares: Vec<f32>,
}

/// `length` zeros, in the memory that is there if it is enough.
fn clear<T: bytemuck::Zeroable>(values: &mut Vec<T>, length: usize) {
    if values.len() < length {
        *values = bytemuck::zeroed_vec(length);
    }
    values.truncate(length);
    bytemuck::fill_zeroes(values);
}

/// Eight cells as eight bytes, each 0 or 1: the byte is copied into all, and each keeps a different bit.
#[inline(always)]
fn spread(cells: u8) -> u64 {
    (((cells as u64 * 0x0101_0101_0101_0101) & 0x8040_2010_0804_0201) + 0x7f7f_7f7f_7f7f_7f7f) >> 7
        & 0x0101_0101_0101_0101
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
        2 => u32::from_le_bytes(
            unrolled!(4, x => (quarters[row] >> (x * 4) & 0x000f_000f_000f_000f).count_ones() as u8 * 4),
        ) as u128,
        _ => {
            let (upper, lower, left) = (quarters[row * 2], quarters[row * 2 + 1], 0x00ff_00ff_00ff_00ff);
            ((upper & left | (lower & left) << 8).count_ones()
                | (upper & !left | (lower & !left) >> 8).count_ones() << 8) as u128
        }
    }
}

impl Raster {
    pub fn draw(&mut self, cells: &dyn Cells, frame: Frame, last_state: u8) {
        self.frame = frame;
        clear(&mut self.pixels, frame.width * frame.height);
        match frame.level {
            0 => cells.each_leaf(frame.area(), &mut |x, y, planes| {
                self.put::<0, 16>(x, y, &planes[0]);
                if planes.len() > 1 {
                    self.put_dying(x, y, planes, last_state);
                }
            }),
            1 => cells
                .each_leaf(frame.area(), &mut |x, y, planes| self.put::<1, 8>(x, y, &leaf::occupied(planes))),
            2 => cells
                .each_leaf(frame.area(), &mut |x, y, planes| self.put::<2, 4>(x, y, &leaf::occupied(planes))),
            3 => cells
                .each_leaf(frame.area(), &mut |x, y, planes| self.put::<3, 2>(x, y, &leaf::occupied(planes))),
            _ => self.draw_crowds(cells),
        }
    }

    /// Draws a leaf, which is `SIDE` pixels wide at this level, as far as it is in the image.
    #[inline(always)]
    fn put<const LEVEL: u32, const SIDE: usize>(&mut self, x: i64, y: i64, block: &Block) {
        let Frame { left, top, width, height, .. } = self.frame;
        let (x, y) = (((x >> LEVEL) - left) as isize, ((y >> LEVEL) - top) as isize);
        let (first, end) = ((-x).max(0) as usize, SIDE.min((width as isize - x) as usize));
        for row in (-y).max(0) as usize..SIDE.min((height as isize - y) as usize) {
            let pixels = row_of_pixels::<LEVEL>(block, row).to_le_bytes();
            let target = &mut self.pixels[((y + row as isize) * width as isize + x.max(0)) as usize..];
            match (target.first_chunk_mut::<SIDE>(), pixels.first_chunk()) {
                (Some(target), Some(pixels)) if end - first == SIDE => *target = *pixels,
                _ => target[..end - first].copy_from_slice(&pixels[first..end]),
            }
        }
    }

    fn put_dying(&mut self, x: i64, y: i64, planes: &[Block], last_state: u8) {
        let Frame { left, top, width, height, .. } = self.frame;
        for (row, &dying) in leaf::occupied(&planes[1..]).iter().enumerate() {
            for column in leaf::ones(dying) {
                let (x, y) = ((x - left + column as i64) as usize, (y - top + row as i64) as usize);
                if x < width && y < height {
                    let age = leaf::state_at(planes, column, row) - 2;
                    self.pixels[y * width + x] = DYING.at(age as f32 / (last_state.max(3) - 2) as f32);
                }
            }
        }
    }

    fn draw_crowds(&mut self, cells: &dyn Cells) {
        let Frame { left, top, width, level, .. } = self.frame;
        clear(&mut self.shares, self.pixels.len());
        let per_cell = ALIVE as f32 / (1u64 << level) as f32 / (1u64 << level) as f32;
        let (area, shares, pixels) = (self.frame.area(), &mut self.shares[..], &mut self.pixels[..]);
        cells.visit(area, level, &mut |x, y, patch| {
            let population = match patch {
                Patch::Cells(planes) => leaf::population(planes) as f32,
                Patch::Crowd(population) => population,
            };
            let index = ((y >> level) - top) as usize * width + ((x >> level) - left) as usize;
            shares[index] += population * per_cell;
            // Rounded up, so that a lone cell shows.
            pixels[index] = (shares[index] as u32 + 1).min(ALIVE as u32) as u8;
        });
    }
}
