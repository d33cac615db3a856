//! Puts the tallies of rows of blocks into plain order, and adds them up to a row of pixels.

use super::blocks::Blocks;
use super::tally::{Counts, Tally};
use crate::engine::kernel::Word;
use std::ops::Range;

/// Tallies are read this many at a time, as a short loop costs more than its work.
pub const AT_ONCE: usize = 16;

pub struct PixelRow {
    /// The population of each column of blocks, from the grid's west edge on.
    blocks: Vec<u32>,
    shown: Range<usize>,
    /// The bits of a lane that are in view, and how many blocks apart they lie.
    bits: Range<usize>,
    blocks_in_a_bit: usize,
    /// The first pixel may begin before the grid does.
    blocks_in_first: usize,
    blocks_in_pixel: usize,
    counts: Vec<[Counts; AT_ONCE / 4]>,
    pixels: Vec<u32>,
}

impl PixelRow {
    /// For the pixels of side `2^detail` that touch `shown`, on a grid that spans `grid`.
    pub fn new(across: Blocks, grid: Range<i64>, shown: Range<i64>, detail: u32) -> Self {
        let (left, right) = (shown.start >> detail << detail, (((shown.end - 1) >> detail) + 1) << detail);
        let column = |x: i64| (x.max(grid.start) - grid.start) as usize;
        let (first, last) = (column(left), column(right.min(grid.end) - 1));
        let blocks_in_a_bit = across.length / across.size;
        Self {
            blocks: vec![0; 32 * blocks_in_a_bit + AT_ONCE],
            shown: across.block_of(first)..across.block_of(last) + 1,
            bits: first / across.length..last / across.length + 1,
            blocks_in_a_bit,
            blocks_in_first: across.block_of(column(left + (1 << detail))) - across.block_of(first),
            blocks_in_pixel: (1 << detail) / across.size,
            counts: vec![Default::default(); across.count().div_ceil(AT_ONCE)],
            pixels: Vec::new(),
        }
    }

    /// Adds one lane of a row of blocks, which is filled up to a multiple of [`AT_ONCE`].
    pub fn add(&mut self, tallies: &[Tally], lane: usize) {
        for (counts, four) in self.counts.as_flattened_mut().iter_mut().zip(tallies.as_chunks().0) {
            *counts = Counts::new(four, lane);
        }
        for bit in self.bits.clone() {
            let pieces = self.blocks[bit * self.blocks_in_a_bit..].as_chunks_mut::<AT_ONCE>().0;
            for (blocks, counts) in pieces.iter_mut().zip(&self.counts) {
                for (four, counts) in blocks.as_chunks_mut().0.iter_mut().zip(counts) {
                    *four = (Word::from_array(*four) + counts.of(bit)).to_array();
                }
            }
        }
    }

    /// Hands over the population of each pixel, and starts the next row.
    pub fn finish(&mut self, take: impl FnOnce(&[u32])) {
        let blocks = &mut self.blocks[self.shown.clone()];
        if self.blocks_in_pixel == 1 {
            take(blocks);
        } else {
            let (first, rest) = blocks.split_at(self.blocks_in_first.min(blocks.len()));
            self.pixels.clear();
            self.pixels.push(first.iter().sum());
            for blocks in rest.chunks(self.blocks_in_pixel) {
                self.pixels.push(blocks.iter().sum());
            }
            take(&self.pixels);
        }
        blocks.fill(0);
    }
}
