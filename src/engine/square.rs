//! 32x32 cells in eight words: a tile, and HashLife's base case.
//!
//! Lane `l` of word `i` is row `8l + i`, so the row below is simply the next word, and only the first
//! and last word need their lanes moved.

use super::kernel::{BATCH, Batch, Pass, Row, Strip, Sweep, Word, ZERO, lanes_after, lanes_before};
use crate::pattern::leaf::{self, Block};
use bytemuck::cast;
use wide::u16x8;

pub const SQUARE_LEVEL: u32 = 5;
pub type Square = Batch;
pub const EMPTY_SQUARE: Square = [ZERO; BATCH];

#[inline(always)]
fn shuffle([a, b, c, d, e, f, g, h]: [u16x8; 8]) -> [u16x8; 8] {
    let (low, high) = (u16x8::interleave_low, u16x8::interleave_high);
    [low(a, e), high(a, e), low(b, f), high(b, f), low(c, g), high(c, g), low(d, h), high(d, h)]
}

/// Three perfect shuffles transpose an 8x8 matrix.
fn transpose(rows: [u16x8; 8]) -> [u16x8; 8] {
    shuffle(shuffle(shuffle(rows)))
}

/// From the quarters NW, NE, SW, SE.
pub fn from_blocks(blocks: [Block; 4]) -> Square {
    let [nw, ne, sw, se]: [[u16x8; 2]; 4] = cast(blocks);
    cast(transpose([nw[0], ne[0], nw[1], ne[1], sw[0], se[0], sw[1], se[1]]))
}

pub fn to_blocks(square: Square) -> [Block; 4] {
    let [a, b, c, d, e, f, g, h] = transpose(cast(square));
    cast([[a, c], [b, d], [e, g], [f, h]])
}

/// The row that a y of the plane falls on.
pub fn row(square: &Square, y: i64) -> u32 {
    square[y as usize % 8].to_array()[y as usize % 32 / 8]
}

pub fn row_mut(square: &mut Square, y: i64) -> &mut u32 {
    &mut bytemuck::cast_mut::<_, [u32; 4]>(&mut square[y as usize % 8])[y as usize % 32 / 8]
}

pub fn toggle(square: &mut Square, x: i64, y: i64) {
    *row_mut(square, y) ^= 1 << (x & 31);
}

/// It is 0 for an empty square.
pub fn fingerprint(square: &Square) -> u64 {
    let halves: &[[u64; 2]; 8] = bytemuck::cast_ref(square);
    halves.iter().fold(0, |hash: u64, [upper, lower]| {
        (hash.rotate_left(32) ^ upper ^ lower.rotate_left(13)).wrapping_mul(0x9e37_79b9_7f4a_7c15)
    })
}

/// Its live cells, in reading order.
pub fn cells(square: &Square) -> impl Iterator<Item = (i64, i64)> {
    (0..32).flat_map(|y| leaf::ones(row(square, y)).map(move |x| (x as i64, y)))
}

/// The middle 16x16 cells.
pub fn centre(square: &Square) -> Block {
    let halves = transpose(cast(square.map(|word| word >> 8u32)));
    cast([halves[2], halves[4]])
}

/// Word `index` of the ten from the row above the square to the row below it.
#[inline(always)]
pub fn word_with_margin([above, square, below]: [&Square; 3], index: usize) -> Word {
    match index {
        0 => lanes_after(above[7], square[7]),
        9 => lanes_before(square[0], below[0]),
        _ => square[index - 1],
    }
}

/// A row of a square that has no neighbours. The cells on its rim see nonsense.
#[inline(always)]
pub fn row_alone(square: &Square, index: usize) -> Row {
    let word = word_with_margin([square; 3], index);
    [word + word, word, word >> 1]
}

/// Some generations of a square with no neighbours. Each spoils one more ring of cells on its rim.
///
/// The two references change places after each, so `now` ends up with the result.
pub struct LoneSquare<'a> {
    pub now: &'a mut Square,
    pub spare: &'a mut Square,
    pub generations: u64,
}

impl Pass for LoneSquare<'_> {
    #[inline(never)]
    fn run(&mut self, rule: &impl Sweep) {
        for _ in 0..self.generations {
            rule.sweep(Step { now: self.now, next: self.spare });
            std::mem::swap(&mut self.now, &mut self.spare);
        }
    }
}

struct Step<'a> {
    now: &'a Square,
    next: &'a mut Square,
}

impl Strip for Step<'_> {
    type Outcome = ();

    fn batches(&self) -> usize {
        1
    }

    #[inline(always)]
    fn row(&self, _: usize, index: usize) -> Row {
        row_alone(self.now, index)
    }

    #[inline(always)]
    fn put(&mut self, _: usize, index: usize, cells: Word) {
        self.next[index] = cells;
    }

    fn finish(self) {}
}
