//! The neighbour counts at which a cell is born, or survives.

use std::fmt;
use std::ops::RangeInclusive;

/// A set of counts, as ascending spans with gaps between them.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Counts(Vec<(i64, i64)>);

impl Counts {
    /// Adds `low..=high`, joining it to the spans that it touches.
    pub fn add(&mut self, low: impl Into<i64>, high: impl Into<i64>) {
        let (mut low, mut high) = (low.into(), high.into());
        let start = self.0.partition_point(|span| span.1 + 1 < low);
        let end = self.0.partition_point(|span| span.0 <= high + 1);
        for touched in self.0.drain(start..end) {
            (low, high) = (low.min(touched.0), high.max(touched.1));
        }
        self.0.insert(start, (low, high));
    }

    pub fn contains(&self, count: i64) -> bool {
        let index = self.0.partition_point(|span| span.1 < count);
        self.0.get(index).is_some_and(|span| span.0 <= count)
    }

    /// The lowest and highest count of each span.
    pub fn spans(&self) -> &[(i64, i64)] {
        &self.0
    }

    /// The highest count, or 0 if there is none.
    pub fn highest(&self) -> i64 {
        self.0.last().map_or(0, |span| span.1)
    }

    /// The other counts within a range.
    pub fn complement(&self, within: RangeInclusive<i64>) -> Self {
        let starts = [i64::MIN].into_iter().chain(self.0.iter().map(|span| span.1 + 1));
        let ends = self.0.iter().map(|span| span.0 - 1).chain([i64::MAX]);
        Self::clipped(starts.zip(ends), within)
    }

    /// Each count taken from `total`, within a range.
    pub fn subtracted_from(&self, total: i64, within: RangeInclusive<i64>) -> Self {
        Self::clipped(self.0.iter().rev().map(|span| (total - span.1, total - span.0)), within)
    }

    fn clipped(spans: impl Iterator<Item = (i64, i64)>, within: RangeInclusive<i64>) -> Self {
        let spans = spans.map(|(low, high)| (low.max(*within.start()), high.min(*within.end())));
        Self(spans.filter(|(low, high)| low <= high).collect())
    }
}

/// As HROT lists them: `2-3,5`.
impl fmt::Display for Counts {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        for (index, (low, high)) in self.0.iter().enumerate() {
            write!(formatter, "{}{low}", if index == 0 { "" } else { "," })?;
            if high > low {
                write!(formatter, "-{high}")?;
            }
        }
        Ok(())
    }
}
