//! The running sums that a [`Stencil`] looks up, for the few rows within reach.
//!
//! Rows are pushed from the top down. Only differences between sums are ever used, so it does not matter what
//! a sum starts from, nor that it wraps round: nothing needs clearing between steps.

use super::fates;
use super::lane::{Lane, PIECE, pieces, pieces_mut, sum_rightwards, update};
use super::stencil::{Direction, MARGIN, Stencil, Tap};
use crate::rule::RangeRule;

/// Turns the rows of one generation into those of the next.
pub trait Sweep: Send + Sync {
    /// Makes ready for a rectangle of cells, margins included.
    fn start(&mut self, width: usize, height: usize);
    fn push(&mut self, rule: &RangeRule, cells: &[u8]);
    /// Steps `cells`: the row `range` above the last one pushed, less its margins.
    fn step_row(&mut self, rule: &RangeRule, cells: &[u8], next: &mut [u8]);
    /// The time that a cell takes, in look-ups of 16 bits.
    fn cost(&self, rule: &RangeRule) -> usize;
}

/// A sweep in the narrowest numbers that hold the rule's counts.
pub fn sweep_for(rule: &RangeRule) -> Box<dyn Sweep> {
    if rule.count_bound <= u8::MAX.into() && !rule.has_negative_weights {
        Box::new(Sums::<u8>::new(rule))
    } else if rule.count_bound <= i16::MAX.into() {
        Box::new(Sums::<i16>::new(rule))
    } else {
        Box::new(Sums::<i32>::new(rule))
    }
}

struct Sums<L> {
    stencil: Stencil,
    /// The rows from a stencil's top down to the last that it looks up.
    depth: usize,
    /// The cells in a pushed row.
    width: usize,
    /// The rows that will be pushed, and that have been.
    height: usize,
    pushed: usize,
    /// The last `depth` rows of sums.
    ring: Vec<L>,
    /// For each direction, the sum so far along each column or diagonal.
    lines: Vec<L>,
    counts: Vec<L>,
}

impl<L> Sums<L> {
    fn new(rule: &RangeRule) -> Self {
        let (stencil, depth) = (Stencil::new(rule), 2 * rule.range as usize + MARGIN + 1);
        Self {
            stencil,
            depth,
            width: 0,
            height: 0,
            pushed: 0,
            ring: Vec::new(),
            lines: Vec::new(),
            counts: Vec::new(),
        }
    }

    /// What a tap looks up for a row of cells, when the stencil's first row is at `top` in the ring.
    #[inline(always)]
    fn sums_at(&self, top: usize, tap: Tap, length: usize) -> &[L] {
        let slot = if top + tap.y < self.depth { top + tap.y } else { top + tap.y - self.depth };
        &self.ring[slot * self.width + tap.x..][..length]
    }
}

impl<L: Lane> Sweep for Sums<L> {
    fn start(&mut self, width: usize, height: usize) {
        (self.width, self.height, self.pushed) = (width, height, 0);
        self.ring.resize(self.depth * width, L::of(0));
        self.lines.resize(self.stencil.directions.len() * (width + height), L::of(0));
        self.counts.resize(width, L::of(0));
    }

    fn push(&mut self, rule: &RangeRule, cells: &[u8]) {
        let y = self.pushed;
        self.pushed += 1;
        let row = &mut self.ring[y % self.depth * self.width..][..self.width];
        if rule.weighs_states() {
            update(row, cells, |_, state| L::of(rule.state_weight(state)));
        } else {
            update(row, cells, |_, state| L::of((state == 1).into()));
        }
        for (index, direction) in self.stencil.directions.iter().enumerate() {
            // Each row meets the diagonals one place further along.
            let first_line = match direction {
                Direction::Right => {
                    sum_rightwards(row);
                    continue;
                }
                Direction::Down => 0,
                Direction::DownRight => self.height - y,
                Direction::DownLeft => y,
            };
            sum_along(&mut self.lines[index * (self.width + self.height) + first_line..], row);
        }
    }

    fn step_row(&mut self, rule: &RangeRule, cells: &[u8], next: &mut [u8]) {
        let (top, length) = (self.pushed % self.depth, cells.len());
        let mut buffer = std::mem::take(&mut self.counts);
        let counts = &mut buffer[..length];
        if self.stencil.fours.is_empty() {
            counts.fill(L::of(0));
        }
        for (index, &taps) in self.stencil.fours.iter().enumerate() {
            let add = if index == 0 { add_four::<L, true> } else { add_four::<L, false> };
            let (a, b) = (self.sums_at(top, taps[0], length), self.sums_at(top, taps[1], length));
            add(counts, a, b, self.sums_at(top, taps[2], length), self.sums_at(top, taps[3], length));
        }
        for &tap in &self.stencil.singles {
            let sums = self.sums_at(top, tap, length);
            update(counts, sums, move |count, sum| count.plus(sum.times(L::of(tap.weight))));
        }
        fates::decide(rule, cells, counts, next);
        self.counts = buffer;
    }

    fn cost(&self, rule: &RangeRule) -> usize {
        (self.stencil.cost() + fates::cost(rule)) * size_of::<L>() / size_of::<i16>()
    }
}

/// The first four write over the counts, as clearing a short row takes as long as adding to it.
#[inline(never)]
fn add_four<L: Lane, const IS_FIRST: bool>(counts: &mut [L], a: &[L], b: &[L], c: &[L], d: &[L]) {
    let (added, taken) = (pieces(a).iter().zip(pieces(b)), pieces(c).iter().zip(pieces(d)));
    for (counts, ((a, b), (c, d))) in pieces_mut(counts).iter_mut().zip(added.zip(taken)) {
        for x in 0..PIECE {
            let sum = if IS_FIRST { a[x] } else { counts[x].plus(a[x]) };
            counts[x] = sum.plus(b[x]).minus(c[x]).minus(d[x]);
        }
    }
}

#[inline(never)]
fn sum_along<L: Lane>(lines: &mut [L], row: &mut [L]) {
    for (lines, row) in pieces_mut(lines).iter_mut().zip(pieces_mut(row)) {
        for x in 0..PIECE {
            row[x] = row[x].plus(lines[x]);
        }
        *lines = *row;
    }
}
