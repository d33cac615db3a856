//! From a row of counts to the row's next states.
//!
//! One pass of comparisons, which handles many cells at once, serves a span of births and a span of
//! survivals. Only a rule with very many spans is quicker to ask cell by cell.

use super::lane::{Lane, PIECE, pieces, pieces_mut};
use crate::rule::RangeRule;
use wide::u8x16;

/// A search for a count among the spans takes about as long as this many passes.
const MAX_PASSES: usize = 24;
const LOOK_UPS_PER_PASS: usize = 6;

/// The time that a cell's next state takes, in look-ups.
pub fn cost(rule: &RangeRule) -> usize {
    LOOK_UPS_PER_PASS * passes(rule).min(MAX_PASSES)
}

fn passes(rule: &RangeRule) -> usize {
    rule.births().len().max(rule.survivals().len())
}

/// Writes the states that follow `cells`. The counts lack the centre's correction.
pub fn decide<L: Lane>(rule: &RangeRule, cells: &[u8], counts: &[L], next: &mut [u8]) {
    if passes(rule) > MAX_PASSES {
        for ((next, &state), &count) in next.iter_mut().zip(cells).zip(counts) {
            let correction = if state == 1 { rule.centre_correction } else { 0 };
            *next = rule.next_state(state, (count.value() + correction).into());
        }
        return;
    }
    age((rule.states - 1) as u8, cells, next);
    for pass in 0..passes(rule) {
        let birth = span(rule.births(), pass, 0);
        let survival = span(rule.survivals(), pass, rule.centre_correction);
        make_alive(birth, survival, cells, counts, next);
    }
}

/// What becomes of each cell unless it is born or survives. As a loop over cells, the compiler would gather its
/// vectors a byte at a time, which takes a third of the whole step.
#[inline(always)]
fn age(oldest: u8, cells: &[u8], next: &mut [u8]) {
    let (oldest, one) = (u8x16::splat(oldest), u8x16::splat(1));
    for (next, &states) in pieces_mut(next).iter_mut().zip(pieces(cells)) {
        let states = u8x16::from_array(states);
        *next = ((states + one) & states.simd_lt(oldest) & !states.simd_eq(u8x16::ZERO)).to_array();
    }
}

/// The ends of a span, for counts that lack `correction`. Past the last span, one that holds nothing.
fn span<L: Lane>(spans: &[(i64, i64)], index: usize, correction: i32) -> (L, L) {
    let ends = spans
        .get(index)
        .map(|&(low, high)| ((low as i32 - correction).max(L::LEAST), high as i32 - correction));
    let (low, high) = ends.filter(|(low, high)| low <= high).unwrap_or((1, 0));
    (L::of(low), L::of(high))
}

#[inline(never)]
fn make_alive<L: Lane>(birth: (L, L), survival: (L, L), cells: &[u8], counts: &[L], next: &mut [u8]) {
    for ((next, cells), counts) in pieces_mut(next).iter_mut().zip(pieces(cells)).zip(pieces(counts)) {
        for x in 0..PIECE {
            // No `&&` and no `if`, which would become a branch for each cell.
            let is_born = (cells[x] == 0) & (counts[x] >= birth.0) & (counts[x] <= birth.1);
            let survives = (cells[x] == 1) & (counts[x] >= survival.0) & (counts[x] <= survival.1);
            let lives = u8::from(is_born | survives);
            next[x] = (next[x] & lives.wrapping_sub(1)) | lives;
        }
    }
}
