//! What the tests share: a plain reference stepper, and seeded random rules and boards.

use crate::geometry::Rect;
use crate::pattern::{Cells, Document, Pattern};
use crate::rule::{Rule, Table};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use std::collections::{BTreeMap, BTreeSet};

pub type CellMap = BTreeMap<(i64, i64), u8>;

/// The same cases on every run, unless `PROPTEST_RNG_SEED` or `PROPTEST_CASES` asks for others.
pub fn seeded(cases: u32) -> Config {
    let asked = Config::default();
    let is_set = |name| std::env::var_os(name).is_some();
    Config {
        cases: if is_set("PROPTEST_CASES") { asked.cases } else { cases },
        rng_seed: if is_set("PROPTEST_RNG_SEED") { asked.rng_seed } else { RngSeed::Fixed(1970) },
        failure_persistence: None,
        max_shrink_iters: 200,
        ..asked
    }
}

pub fn map_of(cells: &dyn Cells) -> CellMap {
    let mut map = CellMap::new();
    cells.each_cell(Rect::PLANE, &mut |x, y, state| assert!(map.insert((x, y), state).is_none()));
    map
}

pub fn pattern_of(map: &CellMap) -> Pattern {
    Pattern::from_cells(map.iter().map(|(&(x, y), &state)| (x, y, state))).unwrap()
}

pub fn open(text: &str) -> Document {
    crate::format::read(text.as_bytes()).unwrap().document
}

/// One generation, a cell at a time.
pub fn reference_step(cells: &CellMap, rule: &Rule, generation: u64) -> CellMap {
    let table = rule.shown_tables()[generation as usize % 2];
    let candidates: BTreeSet<(i64, i64)> = match rule.topology {
        Some(topology) => topology.rect().positions().collect(),
        None => cells
            .keys()
            .flat_map(|&(x, y)| Table::offsets().map(move |(dx, dy, _)| (x + dx, y + dy)))
            .collect(),
    };
    let state = |x, y| {
        let cell = rule.topology.map_or(Some((x, y)), |topology| topology.neighbour(x, y));
        cell.and_then(|cell| cells.get(&cell).copied()).unwrap_or(0)
    };
    let next = candidates.into_iter().map(|(x, y)| {
        let arrangement =
            Table::offsets().filter(|(dx, dy, _)| state(x + dx, y + dy) == 1).map(|(_, _, bit)| bit).sum();
        ((x, y), rule.next_state(state(x, y), table.get(arrangement)))
    });
    next.filter(|(_, state)| *state != 0).collect()
}

/// Every family, with each rule that the kernel has compiled in.
pub fn any_rule() -> impl Strategy<Value = String> {
    prop_oneof![
        "B3/S23",
        "B36/S23|B3678/S34678|B2/S|/2/3|345/2/4",
        "B0?1?2?3?4?5?6?7?8?/S0?1?2?3?4?5?6?7?8?",
        "B(2-?[aceikn]{1,3})?3(-?[acjqry]{1,3})?/S1?2(-?[aik])?3(4-?[twz])?",
        "B1?2?3?/S0?1?2?3?4?[VH]",
        "MAP[A-Za-z0-9+/]{85}A",
        "0?1?2?3?4?5?/2?34?/(3|4|5|9|25|256)",
    ]
}

pub fn any_grid() -> impl Strategy<Value = String> {
    (0..10, 1..70u32, 1..40u32, 1..9u32).prop_map(|(kind, width, height, shift)| match kind {
        0 => format!(":P{width},{height}"),
        1 => format!(":K{width}*+1,{height}"),
        2 => format!(":K{width},{height}*"),
        3 => format!(":C{width},{height}"),
        4 => format!(":S{height}"),
        5 => format!(":T{width}+{shift},{height}"),
        6 => format!(":T{width},{height}-{shift}"),
        7 => format!(":T{},{}", 32 * (shift % 3 + 1), 4 * shift),
        _ => format!(":T{width},{height}"),
    })
}

/// A soup with some of every state: all of a grid, or a patch of the plane.
pub fn soup(rule: &str, seed: u64) -> Document {
    let (rule, mut random): (Rule, _) = (rule.parse().unwrap(), fastrand::Rng::with_seed(seed));
    let patch = Rect::new(random.i64(-70..40), random.i64(-70..40), random.u64(1..40), random.u64(1..24));
    let mut cells = CellMap::new();
    for cell in rule.topology.map_or(patch, |topology| topology.rect()).positions() {
        match random.u8(..10) {
            0..3 => cells.insert(cell, 1),
            3 => cells.insert(cell, random.u8(1..=rule.last_state())),
            _ => None,
        };
    }
    Document { generation: seed % 3, ..Document::new(pattern_of(&cells), rule) }
}
