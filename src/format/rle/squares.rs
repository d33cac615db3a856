//! Counts the squares that an RLE would fill, without filling them. A megabyte of runs can ask for more than the
//! limit allows, and is then refused before the memory is taken.
//!
//! Rows come in order, so only one band of 16 is held, as the stretches of squares that its runs touch.

use crate::format::lines::Lines;
use crate::pattern::LONG_RUN;
use crate::pattern::leaf::LEAF_LEVEL;

#[derive(Default)]
struct Squares {
    in_earlier_bands: usize,
    /// First and last columns of squares.
    stretches: Vec<(i64, i64)>,
}

impl Squares {
    fn touch(&mut self, first: i64, last: i64) {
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
}

/// The squares that the short runs touch, if the cells begin at (left, y). Faults are left to the reader.
pub fn count(lines: Lines, (left, mut y): (i64, i64), is_dead: impl Fn(u8) -> bool) -> usize {
    let (mut squares, mut x, mut count) = (Squares::default(), left, 0u64);
    let bytes = lines.filter(|line| !line.text.starts_with('#')).flat_map(|line| line.text.bytes());
    for byte in bytes.take_while(|&byte| byte != b'!') {
        match byte {
            b'0'..=b'9' => count = count.saturating_mul(10).saturating_add((byte - b'0') as u64),
            b' ' | b'\t' | b'p'..=b'y' => {}
            b'$' => {
                let next = y.saturating_add_unsigned(std::mem::take(&mut count).max(1));
                if next >> LEAF_LEVEL != y >> LEAF_LEVEL {
                    squares.end_band();
                }
                (x, y) = (left, next);
            }
            _ => {
                let length = std::mem::take(&mut count).max(1);
                let end = x.saturating_add_unsigned(length);
                if !is_dead(byte) && length < LONG_RUN {
                    squares.touch(x >> LEAF_LEVEL, (end - 1) >> LEAF_LEVEL);
                }
                x = end;
            }
        }
    }
    squares.end_band();
    squares.in_earlier_bands
}

#[cfg(all(test, not(target_arch = "wasm32")))]
mod tests {
    use super::*;
    use crate::format::rle;
    use crate::pattern::{Document, Pattern};
    use crate::rule::Rule;
    use proptest::prelude::*;

    proptest! {
        #![proptest_config(crate::testing::seeded(64))]
        #[test]
        fn counts_the_squares_that_are_filled(
            cells in proptest::collection::vec((-90i64..90, -40i64..40, 1u8..60), 1..200),
        ) {
            let pattern = Pattern::from_cells(cells).unwrap();
            let (corner, filled) = (pattern.bounds().unwrap(), pattern.count_squares(LEAF_LEVEL));
            let text = rle::write(&Document::new(pattern, Rule::read("/2/60", &Default::default()).unwrap())).unwrap();
            let text = crate::format::lines::Source::new(text.split_once("/60\n").unwrap().1, &|_| {});
            assert_eq!(count(text.lines(), (corner.x, corner.y), |byte| byte == b'.') as u64, filled);
        }
    }
}
