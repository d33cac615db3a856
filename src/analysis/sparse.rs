//! Steps a list of cells one by one. For a small object that beats starting an engine, and it can tell
//! which cells took part in each birth.

use super::orientation::Orientation;
use super::shape::{Cell, list};
use crate::engine::Engine;
use crate::pattern::{Document, Pattern};
use crate::rule::{CENTRE, Rule, Table};
use rustc_hash::FxHashMap;

/// What a position sees: its own state, the live cells around it, and the index of each in the list.
#[derive(Clone, Copy, Default)]
pub struct Sight {
    pub state: u8,
    pub arrangement: usize,
    pub sources: [u32; 9],
}

pub struct Sparse {
    pub rule: Rule,
    pub orientations: Vec<Orientation>,
    /// For a life-like rule. Any other is stepped by an engine.
    tables: Option<[Table; 2]>,
}

impl Sparse {
    pub fn new(rule: &Rule) -> Self {
        let tables = rule.shown_tables().filter(|_| rule.is_life_like());
        Self { rule: rule.clone(), orientations: Orientation::all_of(rule), tables }
    }

    /// The positions next to (x, y), each with the bit of its arrangement that (x, y) is.
    fn onlookers(&self, x: i64, y: i64, mut found: impl FnMut((i64, i64), usize)) {
        let used = self.rule.neighbourhood().mask() | CENTRE;
        let offsets = || Table::offsets().filter(move |(_, _, bit)| used & bit != 0);
        let Some(grid) = self
            .rule
            .topology
            .filter(|grid| !grid.rect().contains(x - 1, y - 1) || !grid.rect().contains(x + 1, y + 1))
        else {
            return offsets().for_each(|(dx, dy, bit)| found((x - dx, y - dy), bit));
        };
        // Across a twisted edge, directions do not simply reverse, so each candidate looks back.
        for near in Table::offsets().filter_map(|(dx, dy, _)| grid.neighbour(x + dx, y + dy)) {
            offsets()
                .filter(|(dx, dy, _)| grid.neighbour(near.0 + dx, near.1 + dy) == Some((x, y)))
                .for_each(|(_, _, bit)| found(near, bit));
        }
    }

    pub fn survey(&self, cells: &[Cell]) -> FxHashMap<(i64, i64), Sight> {
        let mut sights = FxHashMap::<_, Sight>::default();
        sights.reserve(cells.len() * 4);
        for (index, &(x, y, state)) in (0..).zip(cells) {
            let own = sights.entry((x, y)).or_default();
            (own.state, own.sources[CENTRE.ilog2() as usize]) = (state, index);
            if state == 1 {
                self.onlookers(x, y, |position, bit| {
                    let sight = sights.entry(position).or_default();
                    sight.arrangement |= bit;
                    sight.sources[bit.ilog2() as usize] = index;
                });
            }
        }
        sights
    }

    pub fn next_state(&self, state: u8, arrangement: usize, generation: u64) -> u8 {
        self.rule.next_state(
            state,
            self.tables.is_some_and(|tables| tables[generation as usize % 2].get(arrangement)),
        )
    }

    pub fn step(&self, cells: &[Cell], generation: u64) -> Vec<Cell> {
        if self.tables.is_none() {
            let pattern = Pattern::from_cells(cells.iter().copied()).unwrap_or_default();
            let mut engine = Engine::new(&Document::new(pattern, self.rule.clone()));
            return engine.advance(1).map(|()| list(&engine)).unwrap_or_default();
        }
        let next = self
            .survey(cells)
            .into_iter()
            .map(|((x, y), sight)| (x, y, self.next_state(sight.state, sight.arrangement, generation)));
        next.filter(|cell| cell.2 != 0).collect()
    }
}
