//! Where a bounded grid's cells lie in its flat buffer.
//!
//! Neighbouring cells are in neighbouring words, at the same bit, so a step needs no shifts. The buffer
//! is a table of words, stored column by column. Cell (x, y) is bit `x / columns` of lane `y / rows` of
//! the word in column `x % columns` and row `y % rows`. A rim of one word surrounds the table: it
//! repeats the far side's words, moved by one bit or one lane, and has room for the cells just past
//! the grid's edges.

use super::transpose::transpose;
use crate::engine::kernel::{BATCH, Word, ZERO, lanes_after, lanes_before};
use std::array::from_fn;
use std::ops::Range;

const BITS: usize = 32;
const LANES: usize = 4;

/// Four lines of four rows of the grid, where it has them.
pub type Rows = [[Option<usize>; LANES]; 4];

/// A bit of a plane, seen as a slice of `u32`.
#[derive(Clone, Copy)]
pub struct Address {
    lane: u32,
    bit: u32,
}

impl Address {
    pub fn get(self, plane: &[Word]) -> bool {
        bytemuck::cast_slice::<Word, u32>(plane)[self.lane as usize] >> self.bit & 1 == 1
    }

    pub fn set(self, plane: &mut [Word], value: bool) {
        let lane = &mut bytemuck::cast_slice_mut::<Word, u32>(plane)[self.lane as usize];
        *lane = *lane & !(1 << self.bit) | (value as u32) << self.bit;
    }
}

#[derive(Clone, Copy)]
pub struct Layout {
    pub width: usize,
    pub height: usize,
    /// The table's size without its rim.
    pub columns: usize,
    pub rows: usize,
}

/// The word, counting the rim, and the bit or lane for a position from -1 to `words * parts`.
fn place(position: isize, words: usize, parts: usize) -> (usize, usize) {
    match usize::try_from(position) {
        Err(_) => (0, 0),
        Ok(position) if position == words * parts => (words + 1, parts - 1),
        Ok(position) => (position % words + 1, position / words),
    }
}

impl Layout {
    pub fn new(width: usize, height: usize) -> Self {
        // Up to a thirty-second more makes whole blocks of columns, from which a distant view is quick to draw.
        let columns = width.div_ceil(BITS);
        let columns = columns.next_multiple_of(1 << (columns / 32).clamp(1, 16).ilog2());
        Self { width, height, columns, rows: height.div_ceil(LANES).next_multiple_of(BATCH) }
    }

    /// The words in one column, with the rim.
    pub fn stride(self) -> usize {
        self.rows + 2
    }

    pub fn batches(self) -> usize {
        (self.stride() * (self.columns + 2)).div_ceil(BATCH)
    }

    fn column_of(self, x: isize) -> (usize, usize) {
        place(x, self.columns, BITS)
    }

    /// Where row `y` is within each column, seen as a slice of `u32`.
    fn lane_of(self, y: isize) -> usize {
        let (row, lane) = place(y, self.rows, LANES);
        row * LANES + lane
    }

    /// Counted from the grid's top-left; one step outside the grid is allowed.
    pub fn address(self, x: isize, y: isize) -> Address {
        let (column, bit) = self.column_of(x);
        Address { lane: (column * self.stride() * LANES + self.lane_of(y)) as u32, bit: bit as u32 }
    }

    /// For each word of a column, the bits that are cells of the grid. The others hold noise.
    pub fn cells_in(self, column: usize) -> impl Fn(usize) -> Word {
        let bits = Word::splat(((1u64 << (self.width - column).div_ceil(self.columns)) - 1) as u32);
        let rows_in_lane =
            Word::from_array(from_fn(|lane| (self.height - self.height.min(lane * self.rows)) as u32));
        move |row| bits & rows_in_lane.simd_gt(Word::splat(row as u32))
    }

    /// A column of the table, without the rim.
    pub fn column(self, plane: &[Word], column: usize) -> &[Word] {
        &plane[(column + 1) * self.stride() + 1..][..self.rows]
    }

    /// Which cells of a part of a column are in any state but 0. The part may reach beyond the table. The caller
    /// heeds only the bits in `heeded`, so if those are just the cells, nothing need be copied.
    pub fn occupied<'a>(
        self,
        planes: &[&'a [Word]],
        column: isize,
        rows: Range<isize>,
        heeded: Word,
        buffer: &'a mut Vec<Word>,
    ) -> &'a [Word] {
        let column = usize::try_from(column).ok().filter(|&column| column < self.columns);
        let within = rows.start.max(0) as usize..self.rows.min(rows.end as usize);
        if let ([plane], Some(column)) = (planes, column)
            && within.len() == rows.len()
            && self.cells_in(column)(within.end - 1) == heeded
        {
            return &self.column(plane, column)[within];
        }
        buffer.clear();
        buffer.resize(rows.len(), ZERO);
        if let Some(column) = column {
            let cells = self.cells_in(column);
            for plane in planes {
                let words = self.column(plane, column);
                for row in within.clone() {
                    buffer[(row as isize - rows.start) as usize] |= words[row] & cells(row);
                }
            }
        }
        buffer
    }

    /// Copies each edge of a plain torus to just past the opposite one.
    pub fn wrap(self, plane: &mut [Word]) {
        let copies = self.row_copies();
        plane.chunks_exact_mut(self.stride()).for_each(|column| copy_rows(column, copies));
        self.wrap_sides(plane);
    }

    /// What [`Self::wrap`] and [`Self::fill_rim`] do at the top and the bottom, for one column of the table.
    pub fn wrap_column(self, plane: &mut [Word], column: usize) {
        let column = &mut plane[(column + 1) * self.stride()..][..self.stride()];
        copy_rows(column, self.row_copies());
        self.fill_ends(column);
    }

    /// From which lanes of a column to which.
    fn row_copies(self) -> [(usize, usize); 2] {
        let height = self.height as isize;
        [(height - 1, -1), (0, height)].map(|(from, to)| (self.lane_of(from), self.lane_of(to)))
    }

    pub fn wrap_sides(self, plane: &mut [Word]) {
        let width = self.width as isize;
        for (from, to) in [(width - 1, -1), (0, width)] {
            let ((from, from_bit), (to, to_bit)) = (self.column_of(from), self.column_of(to));
            let bit = Word::splat(1 << to_bit);
            self.merge_columns(plane, from, to, |from, to| {
                to & !bit | (from >> from_bit as u32) << to_bit as u32 & bit
            });
        }
    }

    /// Fills the rim from the table, keeping the cells past the edges that are stored there.
    pub fn fill_rim(self, plane: &mut [Word]) {
        plane.chunks_exact_mut(self.stride()).for_each(|column| self.fill_ends(column));
        self.fill_sides_of_rim(plane);
    }

    fn fill_ends(self, column: &mut [Word]) {
        let rows = self.rows;
        column[0] = lanes_after(Word::splat(column[0].to_array()[0]), column[rows]);
        column[rows + 1] = lanes_before(column[1], Word::splat(column[rows + 1].to_array()[3]));
    }

    pub fn fill_sides_of_rim(self, plane: &mut [Word]) {
        let columns = self.columns;
        self.merge_columns(plane, columns, 0, |last, rim| last << 1 | rim & Word::splat(1));
        self.merge_columns(plane, 1, columns + 1, |first, rim| first >> 1 | rim & Word::splat(1 << 31));
    }

    fn merge_columns(self, plane: &mut [Word], from: usize, to: usize, merge: impl Fn(Word, Word) -> Word) {
        let words = std::cell::Cell::from_mut(plane).as_slice_of_cells();
        let column = |index: usize| &words[index * self.stride()..][..self.stride()];
        for (from, to) in column(from).iter().zip(column(to)) {
            to.set(merge(from.get(), to.get()));
        }
    }

    /// Brings about these rows into the cache. Sixteen at a time lie too far apart for the processor to foresee.
    pub fn fetch_rows(self, plane: &[Word], first: usize, count: usize) {
        let first = first % self.rows;
        for column in 0..self.columns {
            let batches =
                self.column(plane, column)[first..self.rows.min(first + count)].as_chunks::<BATCH>().0;
            // A word from each line of the cache.
            std::hint::black_box(batches.iter().fold(ZERO, |any, batch| any | batch[0] | batch[4]));
        }
    }

    /// Reads sixteen rows in plain order, as four lines with a row to a lane: cell x becomes bit `x + offset`.
    /// Only the `wanted` cells are sure to be read. The lines must be clear, and three words longer than they need.
    pub fn read_rows(
        self,
        plane: &[Word],
        rows: Rows,
        wanted: Range<usize>,
        offset: usize,
        lines: &mut [Word],
    ) {
        let (lanes, stride): (&[u32], _) = (bytemuck::cast_slice(plane), self.stride() * LANES);
        let (mut matrix, words_in_line) = ([ZERO; BITS], lines.len() / 4);
        let rows = rows.map(|rows| rows.map(|row| row.map(|row| self.lane_of(row as isize))));
        // All the lines take their turn with some columns, while those are at hand.
        for first in (0..self.columns).step_by(BITS) {
            for (rows, line) in rows.iter().zip(lines.chunks_mut(words_in_line)) {
                let present = Word::from_array(rows.map(|row| if row.is_some() { u32::MAX } else { 0 }));
                // Each row's lanes from its first column on. They are as long as each other, so one check serves all.
                let rows = rows.map(|row| &lanes[stride + row.unwrap_or(0)..][..self.columns * stride]);
                let mut at = first * stride;
                for word in &mut matrix {
                    *word = match at < rows[0].len() {
                        true => Word::from_array(rows.map(|row| row[at])) & present,
                        false => ZERO,
                    };
                    at += stride;
                }
                transpose(&mut matrix);
                let mut bit = wanted.start / self.columns;
                while let x = first + bit * self.columns
                    && x < wanted.end
                {
                    let cells = matrix[bit] & Word::splat(u32::MAX >> (BITS - BITS.min(self.width - x)));
                    let (index, shift) = ((x + offset) / BITS, ((x + offset) % BITS) as u32);
                    line[index] |= cells << shift;
                    line[index + 1] |= cells >> 1 >> (31 - shift);
                    bit += 1;
                }
            }
        }
    }

    /// The reverse of [`Self::read_rows`], for one line.
    pub fn write_rows(self, plane: &mut [Word], rows: [Option<usize>; LANES], offset: usize, line: &[Word]) {
        let lanes: &mut [u32] = bytemuck::cast_slice_mut(plane);
        let rows = rows.map(|row| row.map(|row| self.lane_of(row as isize)));
        let mut columns = lanes.chunks_exact_mut(self.stride() * LANES).skip(1).take(self.columns);
        for first in (0..self.columns).step_by(BITS) {
            let mut matrix = [ZERO; BITS];
            for (x, cells) in (first..self.width).step_by(self.columns).zip(&mut matrix) {
                let (index, shift) = ((x + offset) / BITS, ((x + offset) % BITS) as u32);
                *cells = line[index] >> shift | line[index + 1] << 1 << (31 - shift);
            }
            transpose(&mut matrix);
            for (word, column) in matrix.iter().zip(&mut columns) {
                for (row, cells) in rows.iter().zip(word.to_array()) {
                    if let Some(row) = *row {
                        column[row] = cells;
                    }
                }
            }
        }
    }
}

fn copy_rows(column: &mut [Word], copies: [(usize, usize); 2]) {
    let lanes: &mut [u32] = bytemuck::cast_slice_mut(column);
    for (from, to) in copies {
        lanes[to] = lanes[from];
    }
}
