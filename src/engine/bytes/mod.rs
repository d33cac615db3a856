//! The engine for range rules: a rectangle with a byte for each cell.
//!
//! A step sweeps down the occupied box and its reach. Each row, with the margins that the edges give it, goes
//! into running sums, from which the counts of the row `range` above are a few look-ups a cell: for most
//! shapes, as few at range 500 as at range 5. The next states go to a second rectangle, and the two change
//! places.
//!
//! The inline hints in this folder gain up to a tenth.

mod fates;
mod lane;
mod stencil;
mod sums;
#[cfg(all(test, not(target_arch = "wasm32")))]
mod tests;

use std::array::from_fn;
use std::ops::Range;
use std::sync::Arc;

use crate::rule::RangeRule;
use lane::PIECE;
use stencil::MARGIN;
use sums::{Sweep, sweep_for};
use wide::u8x16;

/// A look-up takes about 0.12 ns a cell, and a unit of work is about 60 ns.
const LOOK_UPS_PER_UNIT: u64 = 500;
/// Starting a loop over a row takes about as long as this many cells.
const ROW_OVERHEAD: usize = 40;

/// Columns and rows.
type Area = (Range<usize>, Range<usize>);

/// A rectangle of cells under a range rule, counted from its top-left.
pub struct Bytes {
    rule: Arc<RangeRule>,
    width: usize,
    height: usize,
    wraps: bool,
    cells: Vec<u8>,
    occupied: Option<Area>,
    population: u64,
    /// The generation before, to be written over. Like `sweep`, it is made by the first step.
    spare: Vec<u8>,
    spare_occupied: Option<Area>,
    sweep: Option<Box<dyn Sweep>>,
}

impl Bytes {
    /// An empty torus if `wraps`, else an empty rectangle with a dead border.
    pub fn new(rule: Arc<RangeRule>, width: usize, height: usize, wraps: bool) -> Self {
        Self {
            rule,
            width,
            height,
            wraps,
            // A row is read in whole pieces, and the last may reach past the end.
            cells: vec![0; width * height + PIECE],
            occupied: None,
            population: 0,
            spare: Vec::new(),
            spare_occupied: None,
            sweep: None,
        }
    }

    /// Another rule of the same neighbourhood, for the steps to come.
    pub fn follow(&mut self, rule: &Arc<RangeRule>) {
        self.rule = rule.clone();
    }

    pub fn row(&self, y: usize) -> &[u8] {
        &self.cells[y * self.width..][..self.width]
    }

    pub fn set(&mut self, x: usize, y: usize, state: u8) {
        let before = std::mem::replace(&mut self.cells[y * self.width..][..self.width][x], state);
        self.population = self.population + u64::from(state != 0) - u64::from(before != 0);
        if state != 0 {
            let (columns, rows) = self.occupied.get_or_insert((x..x, y..y));
            *columns = columns.start.min(x)..columns.end.max(x + 1);
            *rows = rows.start.min(y)..rows.end.max(y + 1);
        } else if self.population == 0 {
            self.occupied = None;
        }
    }

    /// The cells in any state but 0.
    pub fn population(&self) -> u64 {
        self.population
    }

    /// Columns and rows outside which all cells are 0. They are tight, unless cells were erased since a step.
    pub fn occupied(&self) -> Option<Area> {
        self.occupied.clone()
    }

    /// Advances one generation. Gives the work done, where one unit is about 60 ns.
    pub fn step(&mut self) -> u64 {
        let Some((columns, rows)) = self.changeable() else { return 1 };
        self.clear_spare_outside(&columns, &rows);
        let mut sweep = self.sweep.take().unwrap_or_else(|| sweep_for(&self.rule));
        let range = self.rule.range as usize;
        let reach = range + MARGIN;
        let length = columns.len().next_multiple_of(PIECE);
        let mut padded = vec![0; (length + 2 * reach).next_multiple_of(PIECE)];
        let mut column_marks = vec![0; length];
        let wanted_of_last =
            u8x16::from_array(from_fn(|x| if length - PIECE + x < columns.len() { u8::MAX } else { 0 }));
        let mut live_rows: Option<Range<usize>> = None;
        self.population = 0;

        let (left, top) = (columns.start as isize - reach as isize, rows.start as isize - reach as isize);
        let lead = reach + range;
        sweep.start(padded.len(), lead + rows.len());
        for pushed in 0..lead + rows.len() {
            sweep.push(&self.rule, self.read(left, top + pushed as isize, &mut padded));
            let Some(finished) = pushed.checked_sub(lead) else { continue };
            let y = rows.start + finished;
            let start = y * self.width + columns.start;
            // The last piece may reach into cells that are empty, or still to be written. It leaves them empty.
            let next = &mut self.spare[start..][..length];
            sweep.step_row(&self.rule, &self.cells[start..][..length], next);
            if let Some(last) = lane::pieces_mut(next).last_mut() {
                *last = (u8x16::from_array(*last) & wanted_of_last).to_array();
            }
            let population = tally(next, &mut column_marks);
            if population > 0 {
                self.population += population;
                live_rows.get_or_insert(y..y).end = y + 1;
            }
        }

        std::mem::swap(&mut self.cells, &mut self.spare);
        self.spare_occupied = self.occupied.take();
        self.occupied = marked(&column_marks, columns.start).zip(live_rows);
        let look_ups = sweep.cost(&self.rule);
        self.sweep = Some(sweep);
        let visited = (padded.len() + ROW_OVERHEAD) as u64 * (rows.len() + range) as u64;
        1 + visited * look_ups as u64 / LOOK_UPS_PER_UNIT
    }

    /// The area outside which the next generation is empty.
    fn changeable(&self) -> Option<Area> {
        if self.rule.has_birth_on_zero() {
            return Some((0..self.width, 0..self.height));
        }
        let range = self.rule.range as usize;
        let widen = |span: &Range<usize>, side: usize| {
            if self.wraps && (span.start < range || span.end + range > side) {
                0..side
            } else {
                span.start.saturating_sub(range)..side.min(span.end + range)
            }
        };
        let (columns, rows) = self.occupied.as_ref()?;
        Some((widen(columns, self.width), widen(rows, self.height)))
    }

    /// What is inside is about to be written over.
    fn clear_spare_outside(&mut self, columns: &Range<usize>, rows: &Range<usize>) {
        if self.spare.is_empty() {
            self.spare = vec![0; self.cells.len()];
        }
        if let Some((old_columns, old_rows)) = self.spare_occupied.take() {
            let is_covered = columns.start <= old_columns.start && old_columns.end <= columns.end;
            for y in old_rows.filter(|y| !(is_covered && rows.contains(y))) {
                self.spare[y * self.width..][old_columns.clone()].fill(0);
            }
        }
    }

    /// As many cells from (`left`, `y`) rightwards as `buffer` holds. They are copied only if some lie beyond an edge.
    fn read<'a>(&'a self, left: isize, y: isize, buffer: &'a mut [u8]) -> &'a [u8] {
        if (0..self.height as isize).contains(&y)
            && let Ok(left) = usize::try_from(left)
            && let Some(cells) = self.row(y as usize).get(left..left + buffer.len())
        {
            return cells;
        }
        self.copy(left, y, buffer);
        buffer
    }

    fn copy(&self, left: isize, y: isize, mut into: &mut [u8]) {
        if self.wraps {
            let row = self.row(y.rem_euclid(self.height as isize) as usize);
            let mut x = left.rem_euclid(self.width as isize) as usize;
            while !into.is_empty() {
                into = copy_start(&row[x..], into);
                x = 0;
            }
        } else {
            into.fill(0);
            if (0..self.height as isize).contains(&y) {
                let (skipped, blank) = (left.max(0) as usize, left.min(0).unsigned_abs());
                copy_start(&self.row(y as usize)[skipped..], &mut into[blank..]);
            }
        }
    }
}

/// Copies as much as fits, and gives what is left to fill.
fn copy_start<'a>(from: &[u8], into: &'a mut [u8]) -> &'a mut [u8] {
    let (filled, rest) = into.split_at_mut(from.len().min(into.len()));
    filled.copy_from_slice(&from[..filled.len()]);
    rest
}

/// A row's population. Marks the columns that it occupies.
fn tally(row: &[u8], column_marks: &mut [u8]) -> u64 {
    let mut empty = 0;
    for (marks, &states) in lane::pieces_mut(column_marks).iter_mut().zip(lane::pieces(row)) {
        let states = u8x16::from_array(states);
        *marks = (u8x16::from_array(*marks) | states).to_array();
        empty += states.simd_eq(u8x16::ZERO).to_bitmask().count_ones();
    }
    row.len() as u64 - empty as u64
}

/// The columns from the first mark to the last, where the marks begin at column `left`.
fn marked(marks: &[u8], left: usize) -> Option<Range<usize>> {
    let first = marks.iter().position(|&mark| mark != 0)?;
    let last = marks.iter().rposition(|&mark| mark != 0)?;
    Some(left + first..left + last + 1)
}
