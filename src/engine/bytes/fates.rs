//! From a row of counts to the row's next states.
//!
//! One pass of comparisons, which handles many cells at once, serves a span of births and a span of
//! survivals. Only a rule with very many spans is quicker to ask cell by cell.

use super::lane::{Lane, PIECE, pieces, pieces_mut, update};
use crate::rule::RangeRule;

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
    let oldest = (rule.states - 1) as u8;
    update(next, cells, move |_, state| if state == 0 || state >= oldest { 0 } else { state + 1 });
    for pass in 0..passes(rule) {
        let birth = span(rule.births(), pass, 0);
        let survival = span(rule.survivals(), pass, rule.centre_correction);
        make_alive(birth, survival, cells, counts, next);
    }
}

/// The ends of a span, for counts that lack `correction`. Past the last span, one that holds nothing.
fn span<L: Lane>(spans: &[(u32, u32)], index: usize, correction: i32) -> (L, L) {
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
