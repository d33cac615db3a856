//! The running sums that a [`Stencil`] looks up, for the few rows within reach.
//!
//! Rows are pushed from the top down. Only differences between sums are ever used, so it does not matter what
//! a sum starts from, nor that it wraps round: nothing needs clearing between steps.

use super::fates;
use super::lane::{Lane, sum_rightwards};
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
        // Summing rightwards goes cell by cell, so it pays to notice a row where it would change nothing.
        let mut is_zero = false;
        if rule.weighs_states() {
            for (sum, &state) in row.iter_mut().zip(cells) {
                *sum = L::of(rule.state_weight(state));
            }
        } else {
            is_zero = cells.iter().fold(0, |any, state| any | state) == 0;
            for (sum, &state) in row.iter_mut().zip(cells) {
                *sum = L::of((state == 1).into());
            }
        }
        let lines = self.lines.chunks_exact_mut(self.width + self.height);
        for (direction, lines) in self.stencil.directions.iter().zip(lines) {
            // Each row meets the diagonals one place further along.
            let first_line = match direction {
                Direction::Right if is_zero => continue,
                Direction::Right => {
                    sum_rightwards(row);
                    continue;
                }
                Direction::Down => 0,
                Direction::DownRight => self.height - y,
                Direction::DownLeft => y,
            };
            sum_along(&mut lines[first_line..], row);
            is_zero = false;
        }
    }

    fn step_row(&mut self, rule: &RangeRule, cells: &[u8], next: &mut [u8]) {
        let top = self.pushed % self.depth;
        let length = cells.len();
        let sums_at = |tap: Tap| {
            let slot = if top + tap.y < self.depth { top + tap.y } else { top + tap.y - self.depth };
            &self.ring[slot * self.width + tap.x..][..length]
        };
        let counts = &mut self.counts[..length];
        counts.fill(L::of(0));
        for &[a, b, c, d] in &self.stencil.fours {
            let (a, b, c, d) = (sums_at(a), sums_at(b), sums_at(c), sums_at(d));
            for x in 0..length {
                counts[x] = counts[x].plus(a[x]).plus(b[x]).minus(c[x]).minus(d[x]);
            }
        }
        for &tap in &self.stencil.singles {
            for (count, sum) in counts.iter_mut().zip(sums_at(tap)) {
                *count = count.plus(sum.times(L::of(tap.weight)));
            }
        }
        fates::decide(rule, cells, counts, next);
    }

    fn cost(&self, rule: &RangeRule) -> usize {
        (self.stencil.cost() + fates::cost(rule)) * size_of::<L>() / size_of::<i16>()
    }
}

fn sum_along<L: Lane>(lines: &mut [L], row: &mut [L]) {
    for (line, sum) in lines.iter_mut().zip(row) {
        *line = line.plus(*sum);
        *sum = *line;
    }
}
