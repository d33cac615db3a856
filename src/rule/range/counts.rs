//! The neighbour counts at which a cell is born, or survives.

use std::fmt;

/// A set of counts, as ascending spans with gaps between them.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Counts(Vec<(u32, u32)>);

impl Counts {
    /// Adds `low..=high`, joining it to the spans that it touches.
    pub fn add(&mut self, mut low: u32, mut high: u32) {
        let start = self.0.partition_point(|span| span.1.saturating_add(1) < low);
        let end = self.0.partition_point(|span| span.0 <= high.saturating_add(1));
        for touched in self.0.drain(start..end) {
            (low, high) = (low.min(touched.0), high.max(touched.1));
        }
        self.0.insert(start, (low, high));
    }

    pub fn contains(&self, count: i64) -> bool {
        let index = self.0.partition_point(|span| i64::from(span.1) < count);
        self.0.get(index).is_some_and(|span| i64::from(span.0) <= count)
    }

    /// The lowest and highest count of each span.
    pub fn spans(&self) -> &[(u32, u32)] {
        &self.0
    }

    /// The highest count, or 0 if there is none.
    pub fn highest(&self) -> u32 {
        self.0.last().map_or(0, |span| span.1)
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
