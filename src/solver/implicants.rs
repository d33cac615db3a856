//! A rule's table as a few short facts, such as "these four neighbours alive: the cell dies".
//!
//! An implicant fixes some of the nine cells, so that the next state no longer depends on the others. It is prime if no
//! cell can be left out. The primes are chosen greedily until every arrangement is covered. Life needs 190.

use crate::rule::Table;
use std::collections::BinaryHeap;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Implicant {
    /// The cells that are fixed, and those of them that are alive, as a table's bits.
    pub fixed: usize,
    pub alive: usize,
    pub lives: bool,
}

/// Every subset of the bits, the largest first.
fn subsets(bits: usize) -> impl Iterator<Item = usize> {
    std::iter::successors(Some(bits), move |subset| Some(subset.checked_sub(1)? & bits))
}

fn primes(table: Table) -> Vec<Implicant> {
    let place = |fixed: usize, alive: usize| fixed << 9 | alive;
    let partial =
        || subsets(Table::ALL_ALIVE).flat_map(|fixed| subsets(fixed).map(move |alive| (fixed, alive)));
    let mut next = vec![None; 1 << 18];
    for (fixed, alive) in partial() {
        let free = !fixed & (fixed + 1);
        next[place(fixed, alive)] = match fixed {
            Table::ALL_ALIVE => Some(table.get(alive)),
            _ => next[place(fixed | free, alive)]
                .filter(|&lives| Some(lives) == next[place(fixed | free, alive | free)]),
        };
    }
    let prime = |(fixed, alive): (usize, usize)| {
        let lives = next[place(fixed, alive)]?;
        let mut bits = Table::offsets().map(|(.., bit)| bit).filter(|bit| fixed & bit != 0);
        bits.all(|bit| next[place(fixed & !bit, alive & !bit)].is_none()).then_some(Implicant {
            fixed,
            alive,
            lives,
        })
    };
    partial().filter_map(prime).collect()
}

pub fn cover(table: Table) -> Vec<Implicant> {
    let arrangements =
        |prime: Implicant| subsets(Table::ALL_ALIVE & !prime.fixed).map(move |free| prime.alive | free);
    let (mut is_covered, mut cover) = ([false; 512], Vec::new());
    // A prime's gain only falls, so it is counted again only when it comes to the top.
    let mut by_gain: BinaryHeap<_> =
        primes(table).into_iter().map(|prime| (arrangements(prime).count(), prime)).collect();
    while let Some((old_gain, prime)) = by_gain.pop() {
        match arrangements(prime).filter(|&cells| !is_covered[cells]).count() {
            0 => {}
            gain if gain < old_gain => by_gain.push((gain, prime)),
            _ => {
                arrangements(prime).for_each(|cells| is_covered[cells] = true);
                cover.push(prime);
            }
        }
    }
    cover
}
