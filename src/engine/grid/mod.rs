//! The torus and the other bounded grids: one flat buffer, a bit to a cell, all stepped every time.
//!
//! Before each step the cells just past the edges are filled in from the cells that they stand for.
//! That is the only place where the kinds of grid differ.

mod band;
mod blocks;
mod cycle;
mod density;
mod layout;
mod pixel_row;
mod step;
mod tally;
mod transpose;

use super::kernel::{self, BATCH, Batch, Kernel, Word, ZERO};
use super::space::{Space, bounds_of};
use super::work::{Order, WorkDone};
use crate::base::error::Result;
use crate::base::geometry::Rect;
use crate::base::memory::Meter;
use crate::pattern::leaf::{self, Block, EMPTY_BLOCK, LEAF_SIDE, MOST_PLANES};
use crate::pattern::{Cells, Patch, Pattern};
use crate::rule::{Rule, Topology};
use cycle::Cycle;
use density::Density;
use layout::{Address, Layout};
use std::array::from_fn;
use std::ops::Range;
use step::Columns;

/// A rule file is asked about each occupied cell and its neighbours, which takes longer than the rest of a step.
const WORK_AROUND_A_CELL: u64 = 2;

/// A smaller grid stays in the cache as a whole.
const LEAST_BYTES_OF_A_LARGE_GRID: usize = 4 << 20;
const ROWS_FETCHED_AHEAD: i64 = 128;

pub struct Grid {
    rect: Rect,
    layout: Layout,
    /// Every plane, one after the other.
    cells: Vec<Batch>,
    next: Vec<Batch>,
    /// Each cell past the edge, with the cell that it stands for. A plain torus has a faster way.
    border: Option<Vec<(Address, Option<Address>)>>,
    cycle: Cycle,
    kernel: Kernel,
}

/// Sixteen rows in plain order: for each plane, four lines of words that hold four rows each.
struct LeafRow {
    left: i64,
    words_in_line: usize,
    words: Vec<Word>,
}

impl LeafRow {
    fn new(rect: Rect, planes: usize) -> Self {
        let words_in_line = rect.width as usize / 32 + 4;
        Self { left: rect.x & !15, words_in_line, words: vec![ZERO; words_in_line * 4 * planes] }
    }

    /// Where the four words of a plane of the leaf at `x` are, and the shift to its half of them.
    fn place(&self, plane: usize, x: i64) -> ([usize; 4], u32) {
        let column = (x - self.left) as usize;
        (from_fn(|line| (plane * 4 + line) * self.words_in_line + column / 32), column as u32 % 32)
    }

    fn block(&self, plane: usize, x: i64) -> Block {
        let (words, shift) = self.place(plane, x);
        let lines: [[u16; 8]; 4] = bytemuck::cast(words.map(|word| self.words[word] >> shift));
        // Built as vectors, the rows are shuffled and not copied one by one.
        let half = |first: usize| wide::u16x8::from_array(from_fn(|row| lines[first + row / 4][row % 4 * 2]));
        bytemuck::cast([half(0), half(2)])
    }

    fn add_block(&mut self, plane: usize, x: i64, block: &Block) {
        let (words, shift) = self.place(plane, x);
        let rows: [Word; 4] = bytemuck::cast(block.map(u32::from));
        words.into_iter().zip(rows).for_each(|(word, rows)| self.words[word] |= rows << shift);
    }
}

impl Grid {
    /// The pattern must lie within the grid.
    pub fn new(rule: &Rule, topology: Topology, pattern: &Pattern) -> Self {
        let kernel = Kernel::new(rule);
        let (rect, layout) =
            (topology.rect(), Layout::new(topology.width as usize, topology.height as usize));
        let cells = vec![[ZERO; BATCH]; layout.batches() * kernel.planes()];
        let mut grid =
            Self { rect, layout, next: cells.clone(), cells, border: None, cycle: Cycle::default(), kernel };
        if topology.join != Topology::PLAIN_TORUS {
            let across = (rect.x - 1..=rect.right()).flat_map(|x| [(x, rect.y - 1), (x, rect.bottom())]);
            let down = (rect.y..rect.bottom()).flat_map(|y| [(rect.x - 1, y), (rect.right(), y)]);
            let source = |x, y| topology.neighbour(x, y).map(|(x, y)| grid.address(x, y));
            grid.border = Some(across.chain(down).map(|(x, y)| (grid.address(x, y), source(x, y))).collect());
        }
        if !pattern.is_empty() {
            grid.load(pattern);
        }
        grid
    }

    pub fn knows_period(&self) -> bool {
        self.cycle.period.is_some()
    }

    fn load(&mut self, pattern: &Pattern) {
        let (rect, layout) = (self.rect, self.layout);
        let mut leaf_row = LeafRow::new(rect, self.planes().count());
        for top in leaf_starts(rect.y..rect.bottom()) {
            bytemuck::fill_zeroes(&mut leaf_row.words);
            pattern.each_leaf(Rect { y: top, height: 16, ..rect }, &mut |x, _, planes| {
                planes.iter().enumerate().for_each(|(plane, block)| leaf_row.add_block(plane, x, block));
            });
            for (index, line) in leaf_row.words.chunks(leaf_row.words_in_line).enumerate() {
                let rows = self.rows_of_line(top, index);
                let plane = self.cells[index / 4 * layout.batches()..].as_flattened_mut();
                layout.write_rows(plane, rows, (rect.x - leaf_row.left) as usize, line);
            }
        }
    }

    /// The grid's rows in a line of the row of leaves that starts at `top`.
    fn rows_of_line(&self, top: i64, line: usize) -> [Option<usize>; 4] {
        let first = top - self.rect.y + (line % 4 * 4) as i64;
        from_fn(|lane| usize::try_from(first + lane as i64).ok().filter(|&row| row < self.layout.height))
    }

    fn address(&self, x: i64, y: i64) -> Address {
        self.layout.address((x - self.rect.x) as isize, (y - self.rect.y) as isize)
    }

    fn planes(&self) -> impl Iterator<Item = &[Word]> {
        self.cells.chunks(self.layout.batches()).map(<[Batch]>::as_flattened)
    }

    fn is_large(&self) -> bool {
        size_of_val(&self.cells[..]) >= LEAST_BYTES_OF_A_LARGE_GRID
    }

    fn suits_bands(&self) -> bool {
        self.border.is_none()
            && self.kernel.planes() == 1
            && !self.kernel.sees_all_planes()
            && self.is_large()
    }

    fn step_band(&mut self, generation: u64) {
        let buffers = [self.cells.as_flattened_mut(), self.next.as_flattened_mut()];
        band::step(&self.kernel, self.layout, generation, buffers);
    }

    fn step(&mut self, generation: u64) {
        let (layout, kernel) = (self.layout, &self.kernel);
        let planes_seen = if kernel.sees_all_planes() { kernel.planes() } else { 1 };
        for plane in
            self.cells.chunks_mut(layout.batches()).take(planes_seen).map(<[Batch]>::as_flattened_mut)
        {
            match &self.border {
                None => layout.wrap(plane),
                Some(border) => border.iter().for_each(|(cell, source)| {
                    cell.set(plane, source.is_some_and(|source| source.get(plane)))
                }),
            }
            layout.fill_rim(plane);
        }
        let (now, next) = (self.cells.as_flattened(), self.next.as_flattened_mut());
        if kernel.sees_all_planes() {
            step::all_planes(kernel, layout, now, next);
        } else {
            kernel.run(generation, &mut Columns { layout, columns: 0..layout.columns, now, next });
            kernel.age(&self.cells, &mut self.next);
        }
        std::mem::swap(&mut self.cells, &mut self.next);
    }
}

impl Space for Grid {
    fn get(&self, x: i64, y: i64) -> u8 {
        let address = self.address(x, y);
        leaf::decode(
            self.planes().enumerate().map(|(index, plane)| (address.get(plane) as u16) << index).sum(),
        )
    }

    fn set(&mut self, x: i64, y: i64, state: u8) -> Result<()> {
        let address = self.address(x, y);
        for (index, plane) in self.cells.chunks_mut(self.layout.batches()).enumerate() {
            address.set(plane.as_flattened_mut(), leaf::encode(state) >> index & 1 == 1);
        }
        self.cycle = Cycle::default();
        Ok(())
    }

    fn population(&self) -> u128 {
        let (layout, planes, mut buffer) = (self.layout, self.planes().collect::<Vec<_>>(), Vec::new());
        let mut population = 0;
        for column in 0..layout.columns {
            let cells = layout.cells_in(column)(0);
            let words =
                layout.occupied(&planes, column as isize, 0..layout.rows as isize, cells, &mut buffer);
            for batch in words.as_chunks::<BATCH>().0 {
                population += batch.iter().map(|&word| kernel::count_ones(word & cells)).sum::<u32>() as u64;
            }
        }
        population as u128
    }

    fn bytes(&self) -> usize {
        size_of_val(&self.cells[..]) * 3
    }

    fn advance(
        &mut self,
        Order { generation, wanted, fuel, .. }: Order,
        progress: &mut WorkDone,
    ) -> Result<()> {
        let asking = self.kernel.cellwise().map_or(0, |_| self.population() as u64 * WORK_AROUND_A_CELL);
        let cost = 1 + self.layout.batches() as u64 * self.kernel.cost() / 3 + asking;
        while progress.generations < wanted && progress.work < fuel {
            let left = wanted - progress.generations;
            if let Some(period) = self.cycle.period.filter(|&period| period <= left) {
                progress.generations += left - left % period;
                continue;
            }
            // A band is only for a caller that can wait for several generations.
            let generations = if self.suits_bands() && left >= band::GENERATIONS as u64 && cost <= fuel {
                self.step_band(generation + progress.generations);
                band::GENERATIONS as u64
            } else {
                self.step(generation + progress.generations);
                1
            };
            self.cycle.observe(self.layout, &self.cells, generations);
            *progress += WorkDone { generations, work: cost * generations };
        }
        Ok(())
    }

    fn bounds(&self) -> Option<Rect> {
        bounds_of(self)
    }

    fn snapshot(&self, meter: Meter) -> Result<Pattern> {
        Pattern::copy_of(self, meter)
    }
}

/// The first coordinate of each leaf that a range touches.
fn leaf_starts(range: Range<i64>) -> impl Iterator<Item = i64> {
    (range.start & !15..range.end).step_by(LEAF_SIDE)
}

impl Cells for Grid {
    fn visit(&self, area: Rect, detail: u32, found: &mut dyn FnMut(i64, i64, Patch)) {
        let Some(area) = area.intersection(self.rect) else { return };
        let planes: Vec<_> = self.planes().collect();
        if let Some(density) = Density::new(self.layout, self.rect, &planes, detail) {
            return density.visit(area, found);
        }
        let mut leaf_row = LeafRow::new(self.rect, planes.len());
        let leaf = &mut [EMPTY_BLOCK; MOST_PLANES][..planes.len()];
        let column = |x: i64| (x.clamp(self.rect.x, self.rect.right()) - self.rect.x) as usize;
        let wanted = column(area.x & !15)..column((area.right() + 15) & !15);
        for top in leaf_starts(area.y..area.bottom()) {
            if self.is_large() && top % ROWS_FETCHED_AHEAD == 0 && area.y <= top {
                let count = (area.bottom() - top).min(ROWS_FETCHED_AHEAD);
                self.layout.fetch_rows(planes[0], (top - self.rect.y) as usize, count as usize);
            }
            bytemuck::fill_zeroes(&mut leaf_row.words);
            let (rows, offset) =
                (from_fn(|line| self.rows_of_line(top, line)), (self.rect.x - leaf_row.left) as usize);
            for (plane, lines) in planes.iter().zip(leaf_row.words.chunks_mut(leaf_row.words_in_line * 4)) {
                self.layout.read_rows(plane, rows, wanted.clone(), offset, lines);
            }
            for x in leaf_starts(area.x..area.right()) {
                for (plane, block) in leaf.iter_mut().enumerate() {
                    *block = leaf_row.block(plane, x);
                }
                if !leaf::is_empty(leaf) {
                    found(x, top, Patch::Leaf(leaf));
                }
            }
        }
    }
}
