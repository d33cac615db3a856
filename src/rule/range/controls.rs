//! A range rule's radius and intervals as plain numbers.

use super::RangeRule;
use super::counts::Counts;
use super::notation::Draft;
use crate::base::error::{Result, refuse};
use serde::{Deserialize, Serialize};
use tsify::Tsify;

#[derive(Serialize, Tsify)]
pub struct RangeControls {
    pub range: u32,
    /// For birth and for survival: the lowest and highest count of each interval.
    pub intervals: [Vec<[u32; 2]>; 2],
}

/// A change to one number.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum RangeEdit {
    Radius(u32),
    /// The low or the high end of a side's interval.
    End {
        survival: bool,
        interval: usize,
        high: bool,
        count: u32,
    },
}

impl RangeControls {
    /// Each end of each interval, and the radius, one step up and down.
    pub fn steps(&self) -> Vec<RangeEdit> {
        let around = |number: u32| number.checked_sub(1).into_iter().chain([number + 1]);
        let mut steps = Vec::new();
        for (survival, intervals) in [false, true].into_iter().zip(&self.intervals) {
            for (interval, &ends) in intervals.iter().enumerate() {
                for (high, end) in [false, true].into_iter().zip(ends) {
                    steps.extend(around(end).map(|count| RangeEdit::End { survival, interval, high, count }));
                }
            }
        }
        steps.extend(around(self.range).map(RangeEdit::Radius));
        steps
    }

    pub fn edited(mut self, edit: RangeEdit) -> Result<Self> {
        match edit {
            RangeEdit::Radius(range) => self.range = range,
            RangeEdit::End { survival, interval, high, count } => {
                let Some(ends) = self.intervals[survival as usize].get_mut(interval) else {
                    refuse!(Argument, "The rule no longer has that interval of counts.");
                };
                ends[high as usize] = count;
            }
        }
        Ok(self)
    }

    /// What an edit has made of them, in short and in words.
    pub fn describe(&self, edit: RangeEdit) -> (String, String) {
        let RangeEdit::End { survival, interval, .. } = edit else {
            return (format!("Radius {}", self.range), format!("Cells see {} cells far", self.range));
        };
        let (side, verb) = if survival { ('S', "Survives") } else { ('B', "Born") };
        let [low, high] = self.intervals[survival as usize][interval];
        (format!("{side}{low}–{high}"), format!("{verb} with {low} to {high}"))
    }
}

impl RangeRule {
    pub fn controls(&self) -> RangeControls {
        let listed =
            |spans: &[(i64, i64)]| spans.iter().map(|&(low, high)| [low as u32, high as u32]).collect();
        RangeControls { range: self.range, intervals: [self.births(), self.survivals()].map(listed) }
    }

    /// With another radius, the intervals grow in step with the cells that are seen.
    pub fn spelling_with(&self, controls: &RangeControls, states: u16) -> Result<String> {
        let capitals = self.spelling.to_ascii_uppercase();
        let own = Draft::read(&capitals).expect("a range rule reads its own spelling")?;
        if controls.intervals.iter().flatten().any(|[low, high]| low > high) {
            refuse!(Argument, "An interval of counts must give its lower end first.");
        }
        let scale = ((2.0 * controls.range as f64 + 1.0) / (2.0 * self.range as f64 + 1.0)).powi(2);
        let [births, survivals] = controls.intervals.each_ref().map(|intervals| {
            let mut counts = Counts::default();
            for interval in intervals {
                let [low, high] =
                    interval.map(|count| ((count as f64 * scale).round() as u32).max(count.min(1)));
                counts.add(low, high);
            }
            counts
        });
        Ok(Draft { range: controls.range, states: states.into(), births, survivals, ..own }.spelling())
    }
}
