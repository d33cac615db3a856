//! Counts the squares that short runs would fill, without filling them. A megabyte of runs can ask for more than
//! the limit allows, and is then refused before the memory is taken.
//!
//! Rows come in order, so only one band of 16 is held, as the stretches of squares that its runs touch.

use super::leaf::LEAF_LEVEL;
use super::long_runs::LONG_RUN;

#[derive(Default)]
pub struct Squares {
    in_earlier_bands: usize,
    band: i64,
    /// First and last columns of squares.
    stretches: Vec<(i64, i64)>,
}

impl Squares {
    pub fn touch(&mut self, x: i64, y: i64, length: u64) {
        if length >= LONG_RUN {
            return;
        }
        if y >> LEAF_LEVEL != self.band {
            self.end_band();
            self.band = y >> LEAF_LEVEL;
        }
        let (first, last) = (x >> LEAF_LEVEL, x.saturating_add_unsigned(length - 1) >> LEAF_LEVEL);
        match self.stretches.last_mut() {
            Some((start, end)) if (*start..=*end + 1).contains(&first) => *end = last.max(*end),
            _ => self.stretches.push((first, last)),
        }
    }

    fn end_band(&mut self) {
        self.stretches.sort_unstable();
        let mut counted_to = i64::MIN;
        for (first, last) in self.stretches.drain(..) {
            let fresh = (last + 1 - first.max(counted_to)).max(0) as usize;
            self.in_earlier_bands = self.in_earlier_bands.saturating_add(fresh);
            counted_to = counted_to.max(last + 1);
        }
    }

    pub fn total(mut self) -> usize {
        self.end_band();
        self.in_earlier_bands
    }
}
