//! The least and the greatest isotropic rule in which a pattern runs the same.
//!
//! Only the arrangements of nine cells that occur matter. The least rule has just those that gave a live
//! cell, and the greatest has all but those that gave a dead one.

use super::shape::{Cell, neighbour};
use crate::rule::{CENTRE, Conditions, Neighbourhood, Rule, Table, Topology};
use rustc_hash::{FxHashMap, FxHashSet};

pub struct RuleRange {
    table: Table,
    neighbourhood: Neighbourhood,
    states: u16,
    has_occurred: [bool; Table::ALL_ALIVE + 1],
}

impl RuleRange {
    /// For a life-like rule that is isotropic and has no birth on 0.
    pub fn new(rule: &Rule, orientations: usize) -> Option<Self> {
        let [table, _] = rule.shown_tables().filter(|_| rule.is_life_like() && !rule.is_shown_inverted())?;
        let neighbourhood = match (rule.neighbourhood(), orientations) {
            (Neighbourhood::Hexagonal, 12) => Neighbourhood::Hexagonal,
            (Neighbourhood::Moore, 8) => Neighbourhood::Moore,
            (Neighbourhood::VonNeumann, 8) => Neighbourhood::VonNeumann,
            _ => return None,
        };
        // Empty space is always there.
        let has_occurred = std::array::from_fn(|cells| cells == 0);
        Some(Self { table, neighbourhood, states: rule.last_state() as u16 + 1, has_occurred })
    }

    pub fn observe(&mut self, cells: &[Cell], grid: Option<Topology>) {
        let used = self.neighbourhood.mask() | CENTRE;
        let states: FxHashMap<_, _> = cells.iter().map(|&(x, y, state)| ((x, y), state)).collect();
        let around = |(x, y): (i64, i64)| {
            Table::offsets().filter_map(move |(dx, dy, bit)| Some((neighbour(x + dx, y + dy, grid)?, bit)))
        };
        let near: FxHashSet<_> =
            states.keys().copied().flat_map(around).map(|(position, _)| position).collect();
        // A dying cell does not ask the table.
        for position in
            near.into_iter().filter(|position| states.get(position).is_none_or(|&state| state == 1))
        {
            let alive = around(position).filter(|(other, _)| states.get(other) == Some(&1));
            self.has_occurred[alive.map(|(_, bit)| bit).sum::<usize>() & used] = true;
        }
    }

    pub fn least_and_greatest(&self) -> [String; 2] {
        let Self { table, neighbourhood, states, .. } = *self;
        let gave = |centre: usize, alive: bool| {
            Conditions::of_any(neighbourhood, &|cells| {
                self.has_occurred[cells | centre] && table.get(cells | centre) == alive
            })
        };
        let least = [0, CENTRE].map(|centre| gave(centre, true));
        let greatest = [0, CENTRE].map(|centre| {
            let forbidden = gave(centre, false);
            Conditions::of_any(neighbourhood, &|cells| !forbidden.hold_for(cells))
        });
        [least, greatest].map(|[birth, survival]| {
            let (birth, survival, suffix) = (birth.spelling(), survival.spelling(), neighbourhood.suffix());
            match states {
                2 => format!("B{birth}/S{survival}{suffix}"),
                _ => format!("{survival}/{birth}/{states}{suffix}"),
            }
        })
    }
}
