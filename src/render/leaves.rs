//! A leaf's pixels at full size, and at a half, a quarter and an eighth. Each is its share of live cells, in
//! sixty-fourths.

use super::palette::ALIVE;
use crate::pattern::leaf::{Block, spread};
use bytemuck::cast;
use std::array::from_fn;
use wide::{u8x16, u16x8};

pub fn whole(block: &Block) -> [[u8; 16]; 16] {
    let mut pixels = [0u64; 32];
    for (pixels, &cells) in pixels.iter_mut().zip(bytemuck::bytes_of(block)) {
        *pixels = spread(cells) * ALIVE as u64;
    }
    cast(pixels)
}

/// A lane holds a row of pixels. Pairs of cells are counted in two bits, and two rows of those in four, for the
/// even and the odd pixels apart. Interleaving then puts each count in its byte.
pub fn half(block: &Block) -> [[u8; 8]; 8] {
    let pairs = |first: usize| {
        let rows = u16x8::from_array(from_fn(|row| block[row * 2 + first]));
        rows - (rows >> 1u32 & u16x8::splat(0x5555))
    };
    let (upper, lower, two_bits) = (pairs(0), pairs(1), u16x8::splat(0x3333));
    let even: u8x16 = cast((upper & two_bits) + (lower & two_bits));
    let odd: u8x16 = cast((upper >> 2u32 & two_bits) + (lower >> 2u32 & two_bits));
    let four_rows = |counts: u8x16| {
        let (counts, high_bits): (u16x8, _) = (cast(counts), u16x8::splat(0xf0f0));
        let (first, second) = (counts << 4u32 & high_bits, counts & high_bits);
        [u16x8::interleave_low(first, second), u16x8::interleave_high(first, second)]
    };
    cast([four_rows(u8x16::interleave_low(even, odd)), four_rows(u8x16::interleave_high(even, odd))])
}

pub fn quarter(block: &Block) -> [[u8; 4]; 4] {
    let (fours_of_rows, mut pixels): ([u64; 4], _) = (cast(*block), [[0; 4]; 4]);
    for (pixels, rows) in pixels.iter_mut().zip(fours_of_rows) {
        *pixels = from_fn(|x| (rows >> (x * 4) & 0x000f_000f_000f_000f).count_ones() as u8 * 4);
    }
    pixels
}

pub fn eighth(block: &Block) -> [[u8; 2]; 2] {
    let ([top, bottom], left): ([[u64; 2]; 2], u64) = (cast(*block), 0x00ff_00ff_00ff_00ff);
    let row = |[upper, lower]: [u64; 2]| {
        let count = |cells: u64| ((upper & cells).count_ones() + (lower & cells).count_ones()) as u8;
        [count(left), count(!left)]
    };
    [row(top), row(bottom)]
}
