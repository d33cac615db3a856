//! What the tests share: a plain reference stepper, and seeded random rules and boards.

use crate::base::geometry::Rect;
use crate::pattern::{Cells, Document, Pattern};
use crate::rule::{Options, Rule, Transition};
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
    crate::format::read(text.as_bytes(), &crate::Options::default()).unwrap().document
}

/// One generation, a cell at a time.
pub fn reference_step(cells: &CellMap, rule: &Rule, generation: u64) -> CellMap {
    let local = rule.local(generation);
    let around = |&(x, y): &(i64, i64)| Rect::new(x, y, 1, 1).widened(rule.reach().into());
    let locate = |x, y| rule.topology.map_or(Some((x, y)), |topology| topology.neighbour(x, y));
    let candidates: BTreeSet<(i64, i64)> = match rule.finite_grid() {
        Some(grid) => grid.rect().positions().collect(),
        None => {
            cells.keys().map(around).flat_map(Rect::positions).filter_map(|(x, y)| locate(x, y)).collect()
        }
    };
    let state = |x, y| locate(x, y).and_then(|cell| cells.get(&cell).copied()).unwrap_or(0);
    let next = |x, y| match (rule.transition(), &local) {
        (Transition::Range(range), _) => {
            let is_inverted =
                |odd: u64| (range.is_shown_inverted() && (odd == 1 || !range.alternates())) as u8;
            let (now, then) = (is_inverted(generation % 2), is_inverted(1 - generation % 2));
            range.next_state(state(x, y) ^ now, range.count(&|dx, dy| state(x + dx, y + dy) ^ now)) ^ then
        }
        (_, local) => {
            let nine = std::array::from_fn(|at| state(x + at as i64 % 3 - 1, y + at as i64 / 3 - 1));
            local.as_ref().unwrap().next(nine)
        }
    };
    candidates.into_iter().map(|(x, y)| ((x, y), next(x, y))).filter(|(_, state)| *state != 0).collect()
}

/// Every life-like family.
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

/// The other families that look at the nearest eight cells. `RANDOM_TABLE` stands for a table from the seed.
pub fn any_other_rule() -> impl Strategy<Value = String> {
    prop_oneof![
        "(Life|B36/S23|B2-a/S12|B2/S34H|B13/S012V)History",
        "(Life|B36/S23|B2-a/S12|B2/S34H|B13/S012V)(Super|Investigator)",
        "B2[omp]3?/S2[omp]?3?4?H",
        "W(30|90|110|150)",
        "WireWorld|Langtons-Ant|JvN29|Nobili32",
        Just(RANDOM_TABLE.to_owned()),
    ]
}

pub fn any_range_rule() -> impl Strategy<Value = String> {
    prop_oneof![
        3 => "R[2-4],C[024],S[2-5]-[6-8],B[3-5]-[5-8],N[MNC2*+XB#H]",
        1 => "R[12],C0,S(2-3|3-8|0,5,8),B0(-2|,3),N[M#]",
        1 => "R1,C0,M1,S[1-4]\\.\\.[59],B0\\.\\.[1-4],NM",
        1 => "R1,C0,S(0-2|1-6),B0,[23],NW(1a1201192|121202121,01)",
    ]
}

/// A grid that is endless one way.
pub fn any_tube() -> impl Strategy<Value = String> {
    ":[TP](0,[1-3][0-9]|[1-3][0-9],0)"
}

const RANDOM_TABLE: &str = "Random";

fn random_table(seed: u64) -> String {
    let mut random = fastrand::Rng::with_seed(seed);
    let (name, neighbours) = [("Moore", 8), ("vonNeumann", 4), ("hexagonal", 6)][random.usize(..3)];
    let states = [2, 3, 5, 40][random.usize(..4)];
    let mut text =
        format!("@RULE {RANDOM_TABLE}\n@TABLE\nn_states:{states}\nneighborhood:{name}\nsymmetries:none\n");
    let all = (0..states).map(|state| state.to_string()).collect::<Vec<_>>().join(",");
    (0..=neighbours).for_each(|place| text += &format!("var v{place}={{{all}}}\n"));
    for _ in 0..12 {
        let fixed = random.usize(..=neighbours);
        for place in 0..=neighbours {
            text += &match random.u8(..6) {
                _ if place == fixed => "1,".to_owned(),
                0 => "0,".to_owned(),
                _ => format!("v{place},"),
            };
        }
        text += &format!("{}\n", random.u8(..states));
    }
    text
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
    let options = Options::default().rules(move |name| (name == RANDOM_TABLE).then(|| random_table(seed)));
    let (rule, mut random) = (Rule::read(rule, &options).unwrap(), fastrand::Rng::with_seed(seed));
    let patch = Rect::new(random.i64(-70..40), random.i64(-70..40), random.u64(1..40), random.u64(1..24));
    let mut cells = CellMap::new();
    let locate = |(x, y)| rule.topology.map_or(Some((x, y)), |topology| topology.locate(x, y));
    let patch = if rule.topology.is_some() { Rect::centred(patch.width, patch.height) } else { patch };
    for cell in rule.finite_grid().map_or(patch, |grid| grid.rect()).positions().filter_map(locate) {
        match random.u8(..10) {
            0..3 => cells.insert(cell, 1),
            3 => cells.insert(cell, random.u8(1..=rule.last_state())),
            _ => None,
        };
    }
    Document { generation: seed % 3, ..Document::new(pattern_of(&cells), rule) }
}
