//! Counts the cells of each pixel of a distant view, in the order in which they lie in memory.
//!
//! A block of neighbouring words holds 128 small rectangles of the grid, one for each bit of each lane. So adding
//! up its words bit by bit counts all of them at once, and no row has to be put into plain order.

use super::layout::Layout;
use crate::engine::kernel::{Word, ZERO};
use crate::geometry::Rect;
use crate::pattern::Patch;
use std::ops::Range;

/// Smaller blocks would be no quicker than leaves.
const NARROWEST_BLOCK: usize = 4;
/// So that a count fits four bits after one column, and a byte after all.
const LARGEST_BLOCK: (usize, usize) = (16, 8);
/// A column is read for this many blocks at a time: long enough to be fetched ahead, while the counts stay cached.
const BLOCKS_IN_A_BAND: usize = 128;
/// Offsets within a row of larger pixels would not fit 32 bits. No grid is as large as one.
const MOST_DETAIL: u32 = 30;

/// Byte `b` of a lane of word `w` counts that lane's bit `8b + w`.
type Counts = [Word; 8];

pub struct Crowds<'a> {
    layout: Layout,
    rect: Rect,
    planes: &'a [&'a [Word]],
    detail: u32,
    /// The table's columns and rows, in blocks that no pixel's edge crosses.
    columns: Vec<Range<usize>>,
    rows: Vec<Range<usize>>,
}

/// Cuts `0..length` wherever `first` plus the place is a multiple of `size`.
fn blocks(length: usize, first: i64, size: usize) -> Vec<Range<usize>> {
    let lead = first.rem_euclid(size as i64) as usize;
    (0..length + lead)
        .step_by(size)
        .map(|start| start.saturating_sub(lead)..length.min(start + size - lead))
        .collect()
}

impl<'a> Crowds<'a> {
    /// Nothing if the pixels, of side `2^detail`, are too small, or their edges differ too much from bit to bit.
    pub fn new(layout: Layout, rect: Rect, planes: &'a [&'a [Word]], detail: u32) -> Option<Self> {
        let size = |length: usize, most: usize| most.min(1 << length.trailing_zeros().min(detail));
        let (width, height) = (size(layout.columns, LARGEST_BLOCK.0), size(layout.rows, LARGEST_BLOCK.1));
        (width >= NARROWEST_BLOCK && detail <= MOST_DETAIL).then(|| Self {
            layout,
            rect,
            planes,
            detail,
            columns: blocks(layout.columns, rect.x, width),
            rows: blocks(layout.rows, rect.y, height),
        })
    }

    /// Gives the rows of pixels in an area of the grid.
    pub fn visit(&self, area: Rect, found: &mut dyn FnMut(i64, i64, Patch)) {
        let left = area.x >> self.detail;
        let mut pixels = vec![0; (((area.right() - 1) >> self.detail) - left + 1) as usize];
        let blocks_in_band = self.rows.len().min(BLOCKS_IN_A_BAND);
        // With a power of two, all the counts of a column would compete for one place in the cache.
        let stride = self.columns.len() | 1;
        let (mut counts, mut buffer) = (vec![[ZERO; 8]; blocks_in_band * stride], Vec::new());
        for band in self.rows.chunks(blocks_in_band) {
            bytemuck::fill_zeroes(&mut counts);
            for (across, columns) in self.columns.iter().enumerate() {
                for column in columns.clone() {
                    let (words, cells) =
                        self.read(column, band[0].start..band[band.len() - 1].end, &mut buffer);
                    add(words, cells, band, &mut counts[across..], stride);
                }
            }
            for lane in 0..4 {
                let top = self.rect.y + (lane * self.layout.rows) as i64;
                for (index, (rows, counts)) in band.iter().zip(counts.chunks(stride)).enumerate() {
                    let (y, next) = (top + rows.start as i64, top + rows.end as i64);
                    if (area.y..area.bottom()).contains(&y) {
                        self.gather(counts, lane, area, &mut pixels);
                        if next >> self.detail != y >> self.detail
                            || next >= area.bottom()
                            || index + 1 == band.len()
                        {
                            found(left << self.detail, y, Patch::Crowds(&pixels));
                            pixels.fill(0);
                        }
                    }
                }
            }
        }
    }

    /// Which cells of a part of a column are in any state but 0, and which bits of those words are cells.
    fn read<'b>(
        &'b self,
        column: usize,
        rows: Range<usize>,
        buffer: &'b mut Vec<Word>,
    ) -> (&'b [Word], Word) {
        let (cells, words) =
            (self.layout.cells_in(column), |plane| &self.layout.column(plane, column)[rows.clone()]);
        if let [plane] = self.planes
            && cells(rows.start) == cells(rows.end - 1)
        {
            return (words(plane), cells(rows.start));
        }
        buffer.clear();
        buffer.resize(rows.len(), ZERO);
        for plane in self.planes {
            for (row, (occupied, &word)) in buffer.iter_mut().zip(words(plane)).enumerate() {
                *occupied |= word & cells(rows.start + row);
            }
        }
        (buffer, !ZERO)
    }

    /// Adds one lane of a row of blocks to the pixels of an area.
    #[inline(never)]
    fn gather(&self, counts: &[Counts], lane: usize, area: Rect, pixels: &mut [u32]) {
        let blocks: &[[u8; size_of::<Counts>()]] = bytemuck::cast_slice(counts);
        let (detail, left) = (self.detail, area.x >> self.detail << self.detail);
        for bit in 0..32 {
            let x = self.rect.x + (bit * self.layout.columns) as i64;
            if x < area.right() && x + self.layout.columns as i64 > area.x {
                let (at, first) = (bit % 8 * size_of::<Word>() + lane * 4 + bit / 8, (x - left) as i32);
                for (columns, block) in self.columns.iter().zip(blocks) {
                    if let Some(pixel) = pixels.get_mut(((first + columns.start as i32) >> detail) as usize) {
                        *pixel += block[at % size_of::<Counts>()] as u32;
                    }
                }
            }
        }
    }
}

/// Adds a column's words to the counts of their blocks: first in four bits each, which takes half the work.
#[inline(never)]
fn add(mut words: &[Word], cells: Word, blocks: &[Range<usize>], counts: &mut [Counts], stride: usize) {
    // V8 would build a constant anew in each round.
    let [low_bits, low_nibbles] = std::hint::black_box([0x1111_1111, 0x0f0f_0f0f].map(Word::splat));
    for (index, rows) in blocks.iter().enumerate() {
        let counts = &mut counts[index * stride];
        let [mut a, mut b, mut c, mut d] = [ZERO; 4];
        for &word in words.split_off(..rows.len()).unwrap_or_default() {
            let word = word & cells;
            (a, b) = (a + (word & low_bits), b + (word >> 1u32 & low_bits));
            (c, d) = (c + (word >> 2u32 & low_bits), d + (word >> 3u32 & low_bits));
        }
        for (bit, nibbles) in [a, b, c, d].into_iter().enumerate() {
            counts[bit] += nibbles & low_nibbles;
            counts[bit + 4] += nibbles >> 4u32 & low_nibbles;
        }
    }
}
