//! Range rules: Larger than Life and HROT.
//!
//! A cell counts the cells in state 1 up to a range away, each with the weight that the neighbourhood gives
//! it. One set of counts gives birth and another survival. A cell that does not survive ages as in
//! Generations.

mod controls;
mod counts;
mod neighbourhood;
mod notation;
#[cfg(all(test, not(target_arch = "wasm32")))]
mod tests;

pub use controls::{RangeControls, RangeEdit};

use super::local::aged;
use crate::base::error::{Result, refuse};
use counts::Counts;
use neighbourhood::Neighbourhood;
use notation::Draft;

const MAX_RANGE: u32 = 500;
const MAX_STATES: u32 = 256;

/// A Larger than Life or HROT rule. All its counts fit in an `i32`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RangeRule {
    /// Canonical, as Golly 5.1 reads it back, without any grid.
    pub spelling: String,
    /// How far a cell sees along each axis.
    pub range: u32,
    /// From 2 to 256.
    pub states: u16,
    /// Whether it is to be drawn as hexagons.
    pub is_hexagonal: bool,
    /// What a cell in state 1 adds to its own count, beyond `weight(0, 0)`. Kept apart, it leaves the shape
    /// without a hole, and so quicker to sum.
    pub centre_correction: i32,
    /// No count is further from 0 than this, with or without that correction.
    pub count_bound: i64,
    pub has_negative_weights: bool,
    births: Counts,
    survivals: Counts,
    neighbourhood: Neighbourhood,
    /// The count amid dead cells, which is 0 unless state 0 has a weight.
    empty_count: i64,
}

impl RangeRule {
    /// Reads a rule without its grid, in any case. None if it is not spelt as a range rule at all.
    /// A refusal is a clause, for the caller to put in a sentence.
    pub fn parse(text: &str) -> Option<Result<Self>> {
        let mut text: String = text.chars().filter(|character| !character.is_whitespace()).collect();
        text.make_ascii_uppercase();
        Some(Draft::read(&text)?.and_then(Self::from_draft))
    }

    fn from_draft(draft: Draft) -> Result<Self> {
        if !(1..=MAX_RANGE).contains(&draft.range) {
            refuse!(Rule, "the range must be from 1 to {MAX_RANGE}");
        }
        if draft.states > MAX_STATES {
            refuse!(Rule, "there can be at most {MAX_STATES} states");
        }
        if draft.middle > Some(1) {
            refuse!(Rule, "the middle cell is given as M0 or M1");
        }
        let counts_itself = draft.middle == Some(1);
        if counts_itself && draft.survivals.contains(0) {
            refuse!(Rule, "a live cell counts itself here, so survival must start at 1 or more");
        }
        let states = draft.states.max(2) as u16;
        let neighbourhood = Neighbourhood::parse(draft.neighbourhood, draft.range, states)?;
        let centre_correction = neighbourhood.centre_correction(counts_itself);
        let (total, positive_total) = neighbourhood.totals();
        let heaviest_state = neighbourhood.state_weights.iter().max().map_or(1, |&weight| i64::from(weight));
        let most = positive_total * heaviest_state + i64::from(centre_correction);
        if draft.births.highest().max(draft.survivals.highest()) > most {
            refuse!(Rule, "a count can be at most {most} in this neighbourhood");
        }
        Ok(Self {
            spelling: draft.spelling(),
            range: draft.range,
            states,
            is_hexagonal: neighbourhood.is_hexagonal,
            centre_correction,
            count_bound: positive_total.max(positive_total - total) * heaviest_state + 1,
            has_negative_weights: total < positive_total,
            births: draft.births,
            survivals: draft.survivals,
            empty_count: neighbourhood.state_weights.first().map_or(0, |&weight| total * i64::from(weight)),
            neighbourhood,
        })
    }

    /// Whether cells are born in empty space.
    pub fn has_birth_on_zero(&self) -> bool {
        self.births.contains(self.empty_count)
    }

    /// Whether the cells are shown inverted, to keep empty space empty. That takes two states.
    pub fn is_shown_inverted(&self) -> bool {
        self.states == 2 && self.has_birth_on_zero()
    }

    /// Whether only odd generations are inverted, because a plane of live cells dies.
    pub fn alternates(&self) -> bool {
        self.is_shown_inverted() && !self.survivals.contains(self.full_count())
    }

    /// The count amid live cells.
    fn full_count(&self) -> i64 {
        self.neighbourhood.totals().0 * i64::from(self.state_weight(1)) + i64::from(self.centre_correction)
    }

    /// The rules that the cells follow as shown, from even and from odd generations, if they are inverted.
    ///
    /// A cell's count and its count among the inverted cells add up to a constant. So a rule reads inverted cells
    /// if its births and survivals change places and are taken from that constant, and it writes inverted cells
    /// if both are complemented.
    pub fn inverted_phases(&self) -> Option<[Self; 2]> {
        let (most, correction) = (self.count_bound - 1, i64::from(self.centre_correction));
        let (of_dead, of_live) = (|| -most..=most, || correction - most..=correction + most);
        let total = self.empty_count + self.full_count();
        let reading_inverted = |rule: &Self| Self {
            births: rule.survivals.subtracted_from(total, of_dead()),
            survivals: rule.births.subtracted_from(total, of_live()),
            ..rule.clone()
        };
        let writing_inverted = |rule: &Self| Self {
            births: rule.births.complement(of_dead()),
            survivals: rule.survivals.complement(of_live()),
            ..rule.clone()
        };
        self.is_shown_inverted().then(|| match self.alternates() {
            true => [writing_inverted(self), reading_inverted(self)],
            false => [(); 2].map(|()| writing_inverted(&reading_inverted(self))),
        })
    }

    /// The plain definition of a cell's count: `state_at(dx, dy)` gives the cells around.
    #[cfg(all(test, not(target_arch = "wasm32")))]
    pub fn count(&self, state_at: &dyn Fn(i64, i64) -> u8) -> i64 {
        let range = self.range as i32;
        let mut count = if state_at(0, 0) == 1 { self.centre_correction } else { 0 };
        for y in -range..=range {
            for x in -range..=range {
                count += self.weight(x, y) * self.state_weight(state_at(x.into(), y.into()));
            }
        }
        count.into()
    }

    /// What becomes of a cell with this count.
    pub fn next_state(&self, state: u8, count: i64) -> u8 {
        let counts = if state == 0 { &self.births } else { &self.survivals };
        aged(state, counts.contains(count), self.states)
    }

    /// The weight of the cell at an offset within the range. See also `centre_correction`.
    pub fn weight(&self, dx: i32, dy: i32) -> i32 {
        self.neighbourhood.weight(dx, dy)
    }

    /// Whether states other than 1 may count.
    pub fn weighs_states(&self) -> bool {
        !self.neighbourhood.state_weights.is_empty()
    }

    /// What a neighbour in this state counts for.
    pub fn state_weight(&self, state: u8) -> i32 {
        let listed = self.neighbourhood.state_weights.get(usize::from(state));
        listed.map_or(i32::from(state == 1), |&weight| weight.into())
    }

    /// The lowest and highest count of each span that gives birth, ascending.
    pub fn births(&self) -> &[(i64, i64)] {
        self.births.spans()
    }

    /// The same for survival.
    pub fn survivals(&self) -> &[(i64, i64)] {
        self.survivals.spans()
    }
}
