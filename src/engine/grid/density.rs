//! Counts the cells of each pixel of a distant view, in the order in which they lie in memory.
//!
//! A block of neighbouring words holds 128 small rectangles of the grid, one for each bit of each lane. So a
//! [`Tally`] of its words counts all of them at once, and no row has to be put into plain order.

use super::blocks::Blocks;
use super::layout::Layout;
use super::pixel_row::{self, PixelRow};
use super::tally::{SIDE, Tally};
use crate::base::geometry::Rect;
use crate::engine::kernel::Word;
use crate::pattern::Patch;
use std::ops::Range;

/// So that a count fits a byte.
const LARGEST_BLOCK: (usize, usize) = (16, 8);
/// Long enough to be fetched ahead, while the tallies stay cached.
const BLOCKS_IN_A_BAND: usize = 64;
/// Offsets within a row of larger pixels would not fit 32 bits. No grid is as large as one.
const MOST_DETAIL: u32 = 30;

pub struct Density<'a> {
    layout: Layout,
    rect: Rect,
    planes: &'a [&'a [Word]],
    detail: u32,
    across: Blocks,
    down: Blocks,
    /// A band's rows of blocks, `stride` apart.
    tallies: Vec<Tally>,
    stride: usize,
    buffers: [Vec<Word>; SIDE],
}

impl<'a> Density<'a> {
    /// Nothing if the pixels, of side `2^detail`, are too small, or their edges differ too much from bit to bit.
    pub fn new(layout: Layout, rect: Rect, planes: &'a [&'a [Word]], detail: u32) -> Option<Self> {
        let across = Blocks::new(layout.columns, rect.x, detail, LARGEST_BLOCK.0);
        let down = Blocks::new(layout.rows, rect.y, detail, LARGEST_BLOCK.1);
        if across.size.min(down.size) < SIDE || detail > MOST_DETAIL {
            return None;
        }
        // One more, so that a column's tallies do not compete for one place in the cache.
        let stride = across.count().next_multiple_of(pixel_row::AT_ONCE) + 1;
        let tallies = vec![Tally::default(); down.count().min(BLOCKS_IN_A_BAND) * stride];
        Some(Self {
            layout,
            rect,
            planes,
            detail,
            across,
            down,
            tallies,
            stride,
            buffers: Default::default(),
        })
    }

    /// Gives the rows of pixels in an area of the grid.
    pub fn visit(mut self, area: Rect, found: &mut dyn FnMut(i64, i64, Patch)) {
        let Self { rect, detail, .. } = self;
        let mut row = PixelRow::new(self.across, rect.x..rect.right(), area.x..area.right(), detail);
        let mut first = 0;
        while first < self.down.count() {
            let band = first..self.end_of_band(first);
            (0..self.across.count()).for_each(|block| self.count(block, band.clone()));
            (0..4).for_each(|lane| self.hand_over(band.clone(), lane, area, &mut row, found));
            first = band.end;
        }
    }

    /// A block in which the grid may begin or end has to be copied, so each of those is a band of its own.
    fn end_of_band(&self, first: usize) -> usize {
        let (count, last_row) =
            (self.down.count(), self.down.block_of(self.layout.height % self.layout.rows));
        let ends = [1, last_row, last_row + 1, count - 1, count].into_iter().filter(|&end| end > first);
        ends.fold(first + BLOCKS_IN_A_BAND, usize::min)
    }

    /// Counts one column of a band's blocks.
    fn count(&mut self, block: usize, band: Range<usize>) {
        let Self { layout, planes, across, down, stride, .. } = *self;
        let (first, rows) = (across.start_of(block), down.start_of(band.start)..down.start_of(band.end));
        // No later column or row has more cells.
        let cells = layout.cells_in(first.max(0) as usize)(rows.start.max(0) as usize);
        for west in (first..across.start_of(block + 1)).step_by(SIDE) {
            let mut columns = [&[][..]; SIDE];
            for ((words, buffer), column) in columns.iter_mut().zip(&mut self.buffers).zip(west..) {
                *words = layout.occupied(planes, column, rows.clone(), cells, buffer);
            }
            Tally::add_columns(&mut self.tallies[block..], stride, columns, down.size, cells, west == first);
        }
    }

    /// Gives the rows of pixels, or the parts of them, that one lane of a band has in an area.
    fn hand_over(
        &self,
        band: Range<usize>,
        lane: usize,
        area: Rect,
        row: &mut PixelRow,
        found: &mut dyn FnMut(i64, i64, Patch),
    ) {
        let (detail, top) = (self.detail, self.rect.y + (lane * self.layout.rows) as i64);
        let pixel_start = |position: i64| position >> detail << detail;
        let y_of = |block| pixel_start(top + self.down.start_of(block) as i64);
        for (block, tallies) in band.clone().zip(self.tallies.chunks(self.stride)) {
            let y = y_of(block);
            if y < pixel_start(area.y) || y >= area.bottom() {
                continue;
            }
            row.add(tallies, lane);
            if y_of(block + 1) != y || block + 1 == band.end {
                row.finish(|pixels| found(pixel_start(area.x), y, Patch::Populations(pixels)));
            }
        }
    }
}
