//! Counts the cells of each pixel of a distant view, in the order in which they lie in memory.
//!
//! A block of neighbouring words holds 128 small rectangles of the grid, one for each bit of each lane. So a
//! [`Tally`] of its words counts all of them at once, and no row has to be put into plain order.

use super::layout::Layout;
use super::tally::{Counts, SIDE, Tally};
use crate::engine::kernel::{Word, ZERO};
use crate::geometry::Rect;
use crate::pattern::Patch;
use std::array::from_fn;
use std::ops::Range;

/// So that a count fits a byte.
const LARGEST_BLOCK: (usize, usize) = (16, 8);
/// Long enough to be fetched ahead, while the counts stay cached.
const BLOCKS_IN_A_BAND: usize = 16;
/// Offsets within a row of larger pixels would not fit 32 bits. No grid is as large as one.
const MOST_DETAIL: u32 = 30;

/// The table's columns or rows, cut into blocks that no pixel's edge crosses.
#[derive(Clone, Copy)]
struct Blocks {
    size: usize,
    count: usize,
    /// Where the first begins, at 0 or before it.
    start: isize,
}

impl Blocks {
    /// The table's first column or row is at `origin` on the plane.
    fn new(length: usize, origin: i64, detail: u32, largest: usize) -> Self {
        let size = largest.min(1 << length.trailing_zeros().min(detail));
        let lead = origin.rem_euclid(size as i64) as usize;
        Self { size, count: (length + lead).div_ceil(size), start: -(lead as isize) }
    }

    fn start_of(self, block: usize) -> isize {
        self.start + (block * self.size) as isize
    }
}

pub struct Crowds<'a> {
    layout: Layout,
    rect: Rect,
    planes: &'a [&'a [Word]],
    detail: u32,
    across: Blocks,
    down: Blocks,
}

impl<'a> Crowds<'a> {
    /// Nothing if the pixels, of side `2^detail`, are too small, or their edges differ too much from bit to bit.
    pub fn new(layout: Layout, rect: Rect, planes: &'a [&'a [Word]], detail: u32) -> Option<Self> {
        let across = Blocks::new(layout.columns, rect.x, detail, LARGEST_BLOCK.0);
        let down = Blocks::new(layout.rows, rect.y, detail, LARGEST_BLOCK.1);
        (across.size.min(down.size) >= SIDE && detail <= MOST_DETAIL).then_some(Self {
            layout,
            rect,
            planes,
            detail,
            across,
            down,
        })
    }

    /// Gives the rows of pixels in an area of the grid.
    pub fn visit(&self, area: Rect, found: &mut dyn FnMut(i64, i64, Patch)) {
        let Self { rect, detail, down, .. } = *self;
        // Whole fours, and one more so that a column's counts do not compete for one place in the cache.
        let stride = self.across.count.next_multiple_of(4) + 1;
        let mut counts = vec![Counts::default(); BLOCKS_IN_A_BAND * stride];
        let pixel = |x: i64| ((x >> detail) - (rect.x >> detail)) as usize;
        let shown = pixel(area.x)..pixel(area.right() - 1) + 1;
        // With room for the blocks that make up the last four.
        let mut pixels = vec![0; pixel(rect.x + 32 * self.layout.columns as i64) + 8];
        let (rows_shown, mut buffers) =
            (area.y >> detail..=(area.bottom() - 1) >> detail, Default::default());
        for first in (0..down.count).step_by(BLOCKS_IN_A_BAND) {
            let band = first..down.count.min(first + BLOCKS_IN_A_BAND);
            self.count(down.start_of(band.start)..down.start_of(band.end), &mut counts, stride, &mut buffers);
            for lane in 0..4 {
                let row_of = |block| {
                    (rect.y + (lane * self.layout.rows) as i64 + down.start_of(block) as i64) >> detail
                };
                for (block, counts) in band.clone().zip(counts.chunks(stride)) {
                    if rows_shown.contains(&row_of(block)) {
                        self.gather(counts, lane, area, &mut pixels);
                        if row_of(block + 1) != row_of(block) || block + 1 == band.end {
                            let crowds = Patch::Crowds(&pixels[shown.clone()]);
                            found(area.x >> detail << detail, row_of(block) << detail, crowds);
                            pixels[shown.clone()].fill(0);
                        }
                    }
                }
            }
        }
    }

    /// Counts the blocks of a band of rows.
    fn count(
        &self,
        rows: Range<isize>,
        counts: &mut [Counts],
        stride: usize,
        buffers: &mut [Vec<Word>; SIDE],
    ) {
        for block in 0..self.across.count {
            let mut tallies = [Tally::default(); BLOCKS_IN_A_BAND];
            for mut column in (self.across.start_of(block)..self.across.start_of(block + 1)).step_by(SIDE) {
                let columns = buffers.each_mut().map(|buffer| {
                    column += 1;
                    self.read(column - 1, rows.clone(), buffer)
                });
                Tally::add_columns(&mut tallies, self.down.size, columns);
            }
            for (index, tally) in tallies.iter().enumerate() {
                counts[index * stride + block].set(tally);
            }
        }
    }

    /// Which cells of a part of a column are in any state but 0, and which bits of those words are cells. The
    /// part may reach beyond the table.
    fn read<'b>(
        &'b self,
        column: isize,
        rows: Range<isize>,
        buffer: &'b mut Vec<Word>,
    ) -> (&'b [Word], Word) {
        let layout = self.layout;
        let Some(column) = usize::try_from(column).ok().filter(|&column| column < layout.columns) else {
            // Any words will do, as none of their bits are cells.
            buffer.resize(rows.len(), ZERO);
            return (buffer, ZERO);
        };
        let (cells, within) =
            (layout.cells_in(column), rows.start.max(0) as usize..layout.rows.min(rows.end as usize));
        if let [plane] = self.planes
            && within.len() == rows.len()
            && cells(within.start) == cells(within.end - 1)
        {
            return (&layout.column(plane, column)[within.clone()], cells(within.start));
        }
        buffer.clear();
        buffer.resize(rows.len(), ZERO);
        for plane in self.planes {
            let words = layout.column(plane, column);
            for row in within.clone() {
                buffer[(row as isize - rows.start) as usize] |= words[row] & cells(row);
            }
        }
        (buffer, !ZERO)
    }

    /// Adds one lane of a row of blocks to the grid's pixels, at least to those of an area.
    #[inline(never)]
    fn gather(&self, counts: &[Counts], lane: usize, area: Rect, pixels: &mut [u32]) {
        let (detail, size) = (self.detail, self.across.size);
        let (left, area_left) = (self.rect.x >> detail << detail, area.x >> detail << detail);
        let area_right = (((area.right() - 1) >> detail) + 1) << detail;
        for bit in 0..32 {
            let x = self.rect.x + (bit * self.layout.columns) as i64;
            if x >= area_right || x + self.layout.columns as i64 <= area_left {
                continue;
            }
            let first = (x - left + self.across.start as i64) as usize;
            if size == 1 << detail {
                let fours = pixels[first >> detail..].as_chunks_mut::<4>().0.iter_mut();
                for (pixels, counts) in fours.zip(counts.as_chunks::<4>().0) {
                    *pixels = from_fn(|index| pixels[index] + counts[index].of(lane, bit));
                }
            } else {
                let blocks_in_pixel = (1 << detail) / size;
                let (mut rest, mut wanted) =
                    (&counts[..self.across.count], blocks_in_pixel - first / size % blocks_in_pixel);
                for pixel in &mut pixels[first >> detail..] {
                    let Some(part) = rest.split_off(..wanted.min(rest.len())).filter(|part| !part.is_empty())
                    else {
                        break;
                    };
                    *pixel += part.iter().map(|counts| counts.of(lane, bit)).sum::<u32>();
                    wanted = blocks_in_pixel;
                }
            }
        }
    }
}
