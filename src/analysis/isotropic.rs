//! The least and the greatest isotropic rule in which a pattern runs the same.
//!
//! Only the arrangements of nine cells that occur matter. The least rule has just those that gave a live
//! cell, and the greatest has all but those that gave a dead one.

use super::shape::Cell;
use super::sparse::Sparse;
use crate::rule::{CENTRE, Conditions, Neighbourhood, Table};

pub struct RuleRange {
    table: Table,
    neighbourhood: Neighbourhood,
    states: u16,
    has_occurred: [bool; Table::ALL_ALIVE + 1],
}

impl RuleRange {
    /// For a life-like rule that is isotropic and has no birth on 0.
    pub fn new(sparse: &Sparse) -> Option<Self> {
        let rule = &sparse.rule;
        let [table, _] = rule.shown_tables().filter(|_| rule.is_life_like() && !rule.is_shown_inverted())?;
        let neighbourhood = match (rule.neighbourhood(), sparse.orientations.len()) {
            (Neighbourhood::Hexagonal, 12) => Neighbourhood::Hexagonal,
            (Neighbourhood::Moore, 8) => Neighbourhood::Moore,
            (Neighbourhood::VonNeumann, 8) => Neighbourhood::VonNeumann,
            _ => return None,
        };
        // Empty space is always there.
        let has_occurred = std::array::from_fn(|cells| cells == 0);
        Some(Self { table, neighbourhood, states: rule.last_state() as u16 + 1, has_occurred })
    }

    pub fn observe(&mut self, sparse: &Sparse, cells: &[Cell]) {
        for sight in sparse.survey(cells).values().filter(|sight| sight.state <= 1) {
            self.has_occurred[sight.arrangement] = true;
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
