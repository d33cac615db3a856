//! A range rule's radius and intervals as plain numbers.

use super::RangeRule;
use super::counts::Counts;
use super::notation::Draft;
use crate::base::error::{Result, refuse};
use serde::{Deserialize, Serialize};
use tsify::Tsify;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Tsify)]
pub struct RangeControls {
    pub range: u32,
    /// For birth and for survival: the lowest and highest count of each interval.
    pub intervals: [Vec<[u32; 2]>; 2],
}

impl RangeControls {
    /// Each end of each interval, and the radius, one step up and down.
    pub fn steps(&self) -> Vec<Self> {
        let mut steps = Vec::new();
        for (side, intervals) in self.intervals.iter().enumerate() {
            for (index, end, step) in (0..intervals.len())
                .flat_map(|index| [(index, 0, -1), (index, 0, 1), (index, 1, -1), (index, 1, 1)])
            {
                let mut stepped = self.clone();
                stepped.intervals[side][index][end] = intervals[index][end].saturating_add_signed(step);
                steps.push(stepped);
            }
        }
        steps.extend([self.range - 1, self.range + 1].map(|range| Self { range, ..self.clone() }));
        steps.retain(|stepped| stepped != self);
        steps
    }

    /// In short, and in words.
    pub fn change_from(&self, before: &Self) -> (String, String) {
        let sides =
            [('B', "Born"), ('S', "Survives")].into_iter().zip(self.intervals.iter().zip(&before.intervals));
        let mut changed = sides.filter_map(|(words, (now, before))| {
            Some((words, now.iter().find(|interval| !before.contains(interval))?))
        });
        match changed.next() {
            Some(((side, verb), [low, high])) => {
                (format!("{side}{low}–{high}"), format!("{verb} with {low} to {high}"))
            }
            None => (format!("Radius {}", self.range), format!("Cells see {} cells far", self.range)),
        }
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
