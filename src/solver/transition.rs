//! A rule as clauses between nine cells and the next state of their middle one, in either of two ways.
//!
//! Any table can be told by its implicants. Where the count of neighbours decides, it takes a third of the clauses to add
//! them up in unary, in pairs and then in fours that neighbouring cells share. That is several times quicker for
//! predecessors that lie three generations back.

use super::formula::Formula;
use super::implicants::{Implicant, cover};
use crate::base::geometry::Position;
use crate::rule::{Neighbourhood, Table};
use batsat::{Callbacks, Lit};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

type Unary = SmallVec<[Lit; 4]>;

/// With from `least` to `most` neighbours, a cell in this state, or else in either, lives or dies.
#[derive(Clone, Copy)]
pub struct Span {
    least: usize,
    most: usize,
    is_alive: Option<bool>,
    lives: bool,
}

pub enum Transition {
    Implicants(Vec<Implicant>),
    Sums { spans: Vec<Span>, known: FxHashMap<[Unary; 2], Unary> },
}

/// The longest spans, for either state and then for each, as far as that adds any.
fn spans([birth, survival]: [u16; 2]) -> Vec<Span> {
    let mut spans: Vec<Span> = Vec::new();
    for (is_alive, sets) in
        [(None, [birth, survival]), (Some(false), [birth; 2]), (Some(true), [survival; 2])]
    {
        let fates = |count: usize| sets.map(|set| set >> count & 1 == 1);
        for counts in [0, 1, 2, 3, 4, 5, 6, 7, 8].chunk_by(|&a, &b| fates(a) == fates(b)) {
            let (least, most, [lives, also_lives]) = (counts[0], counts[counts.len() - 1], fates(counts[0]));
            let is_known = |span: &Span| (span.least, span.most, span.is_alive) == (least, most, None);
            if lives == also_lives && !spans.iter().any(is_known) {
                spans.push(Span { least, most, is_alive, lives });
            }
        }
    }
    spans
}

fn sum<C: Callbacks>(
    mut terms: [Unary; 2],
    known: &mut FxHashMap<[Unary; 2], Unary>,
    formula: &mut Formula<C>,
) -> Unary {
    terms.sort_unstable();
    if terms[0].is_empty() {
        return terms[1].clone();
    }
    let define = |[a, b]: &[Unary; 2]| {
        let sum: Unary = (0..a.len() + b.len()).map(|_| formula.derived()).collect();
        for (i, j) in (0..=a.len()).flat_map(|i| (0..=b.len()).map(move |j| (i, j))) {
            formula.add([!formula.at_least(a, i), !formula.at_least(b, j), formula.at_least(&sum, i + j)]);
            formula.add([
                formula.at_least(a, i + 1),
                formula.at_least(b, j + 1),
                !formula.at_least(&sum, i + j + 1),
            ]);
        }
        sum
    };
    known.entry(terms).or_insert_with_key(define).clone()
}

impl Transition {
    pub fn new(table: Table, prefers_sums: bool) -> Self {
        match table.counts(Neighbourhood::Moore).filter(|_| prefers_sums) {
            Some(counts) => Self::Sums { spans: spans(counts), known: FxHashMap::default() },
            None => Self::Implicants(cover(table)),
        }
    }

    /// `around` gives the cell at an offset from the one at (x, y).
    pub fn add<C: Callbacks>(
        &mut self,
        (x, y): Position,
        around: impl Fn(Position) -> Lit,
        next: Lit,
        formula: &mut Formula<C>,
    ) {
        let dead = formula.dead;
        // Most clauses of a known next state are true from the start.
        let is_needed = |lives: bool| next ^ !lives != !dead;
        match self {
            Self::Implicants(implicants) => {
                let cells = Table::offsets().map(|(dx, dy, bit)| (around((dx, dy)), bit));
                let cells: SmallVec<[_; 9]> = cells.filter(|&(cell, _)| cell != dead).collect();
                let unknown: usize = cells.iter().map(|&(_, bit)| bit).sum();
                for &Implicant { fixed, alive, lives } in implicants.iter() {
                    if alive & !unknown == 0 && is_needed(lives) {
                        let fixed = cells.iter().filter(|&(_, bit)| fixed & bit != 0);
                        formula
                            .add(fixed.map(|&(cell, bit)| cell ^ (alive & bit != 0)).chain([next ^ !lives]));
                    }
                }
            }
            Self::Sums { spans, known } => {
                // Towards the other cells of its 2×2 block.
                let (dx, dy) = (1 - 2 * (x & 1), 1 - 2 * (y & 1));
                let pairs = [
                    [[(0, -1), (dx, -1)], [(0, 1), (dx, 1)]],
                    [[(-dx, 0), (-dx, dy)], [(-dx, -dy), (dx, 0)]],
                ];
                let one = |offset| Some(around(offset)).into_iter().filter(|&cell| cell != dead).collect();
                let [a, b] = pairs
                    .map(|four| sum(four.map(|pair| sum(pair.map(one), known, formula)), known, formula));
                let splits =
                    |count: usize| (count.saturating_sub(4)..=count.min(4)).map(move |i| (i, count - i));
                for &Span { least, most, is_alive, lives } in
                    spans.iter().filter(|span| is_needed(span.lives))
                {
                    let other_state = is_alive.map_or(dead, |is_alive| around((0, 0)) ^ is_alive);
                    for (i, j) in splits(least) {
                        for (k, l) in splits(most).filter(|&(k, l)| k >= i && l >= j) {
                            let fewer = [!formula.at_least(&a, i), !formula.at_least(&b, j)];
                            let more = [formula.at_least(&a, k + 1), formula.at_least(&b, l + 1)];
                            formula.add(fewer.into_iter().chain(more).chain([other_state, next ^ !lives]));
                        }
                    }
                }
            }
        }
    }
}
