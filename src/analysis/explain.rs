//! Why a cell lives or dies, in a sentence that is true for the rule and the grid.

use crate::base::wording::counted;
use crate::engine::Engine;
use crate::rule::{CENTRE, LocalRule, Table};

pub struct Explanation {
    pub sentence: String,
    /// Where the neighbours are, which may be across an edge, and whether each is alive.
    pub neighbours: Vec<((i64, i64), bool)>,
}

/// The cell and its neighbours, each with its bit of the arrangement.
fn around(engine: &Engine, x: i64, y: i64) -> impl Iterator<Item = ((i64, i64), usize)> {
    let (used, grid) = (engine.rule().neighbourhood().mask() | CENTRE, engine.rule().topology);
    let offsets = Table::offsets().filter(move |(_, _, bit)| used & bit != 0);
    offsets.filter_map(move |(dx, dy, bit)| {
        Some((grid.map_or(Some((x + dx, y + dy)), |grid| grid.neighbour(x + dx, y + dy))?, bit))
    })
}

fn arrangement(engine: &Engine, x: i64, y: i64) -> usize {
    around(engine, x, y).filter(|&((x, y), _)| engine.get(x, y) == 1).map(|(_, bit)| bit).sum()
}

/// A cell's state in the next generation, by this generation's rule.
pub fn next_state(engine: &Engine, rule: &LocalRule, x: i64, y: i64) -> u8 {
    let mut cells = [0; 9];
    for ((x, y), bit) in around(engine, x, y) {
        cells[8 - bit.ilog2() as usize] = engine.get(x, y);
    }
    rule.next(cells)
}

pub fn explain(engine: &Engine, local: &LocalRule, x: i64, y: i64) -> Explanation {
    let rule = engine.rule();
    let neighbours = around(engine, x, y).filter(|(_, bit)| *bit != CENTRE);
    let neighbours: Vec<_> =
        neighbours.map(|(cell, _)| (cell, rule.is_alive(engine.get(cell.0, cell.1)))).collect();
    let (state, next) = (engine.get(x, y), next_state(engine, local, x, y));
    let fate = if next == state {
        "stays as it is".to_owned()
    } else {
        format!("becomes {}", rule.state_name(next))
    };
    let sentence = match local {
        LocalRule::Ageing { table, .. } => by_counting(engine, table, x, y),
        _ if rule.has_trails() => {
            let count = neighbours.iter().filter(|(_, is_alive)| *is_alive).count();
            format!("{}, with {}: {fate}.", rule.state_name(state), counted(count as u64, "live neighbour"))
        }
        _ => format!("{}: with these neighbours it {fate}.", rule.state_name(state)),
    };
    Explanation { sentence, neighbours }
}

fn by_counting(engine: &Engine, table: &Table, x: i64, y: i64) -> String {
    let rule = engine.rule();
    let (state, cells) = (engine.get(x, y), arrangement(engine, x, y));
    let (next, mask) = (rule.next_state(state, table.get(cells)), rule.neighbourhood().mask());
    let count = (cells & mask).count_ones();
    let alike = || (0..512).filter(|other| other & !mask == cells & CENTRE);
    let shape_matters =
        alike().any(|other| (other & mask).count_ones() == count && table.get(other) != table.get(cells));
    let surviving_counts =
        || alike().filter(|&other| table.get(other)).map(|other| (other & mask).count_ones());
    let fate = match (state, next) {
        (0, 0) => "stays dead",
        (0, _) => "is born",
        (1, 1) => "survives",
        _ if surviving_counts().next().is_none() => "dies, as every live cell does in this rule",
        _ if surviving_counts().all(|needed| needed < count) => "dies of overcrowding",
        _ if surviving_counts().all(|needed| needed > count) => "dies of loneliness",
        _ if shape_matters => "dies",
        _ => "dies, as this rule has no survival on that count",
    };
    let with = format!(
        "with {count} neighbour{}{}",
        if count == 1 { "" } else { "s" },
        if shape_matters { " in this arrangement" } else { "" }
    );
    let mut sentence = match (state, next) {
        (0, _) => format!("Dead {with}: {fate}."),
        (1, _) => format!("Alive {with}: {fate}."),
        (_, 0) => format!("Dying, in state {state}: is gone next, whatever its neighbours."),
        _ => format!("Dying, in state {state}: fades to state {next}, whatever its neighbours."),
    };
    if rule.is_shown_inverted() {
        sentence += " (This rule fills empty space, so it is shown inverted to keep the background clear.)";
    }
    sentence
}
