//! A quick look ahead at where an RLE's cells lie.

use crate::format::lines::Lines;
use crate::pattern::Squares;

/// Touches the squares of the live runs, if the cells begin at (left, y). Faults are left to the reader.
pub fn trace(lines: Lines, (left, mut y): (i64, i64), is_dead: impl Fn(u8) -> bool, squares: &mut Squares) {
    let (mut x, mut count) = (left, 0u64);
    let bytes = lines.filter(|line| !line.text.starts_with('#')).flat_map(|line| line.text.bytes());
    for byte in bytes.take_while(|&byte| byte != b'!') {
        match byte {
            b'0'..=b'9' => count = count.saturating_mul(10).saturating_add((byte - b'0') as u64),
            b' ' | b'\t' | b'p'..=b'y' => {}
            b'$' => (x, y) = (left, y.saturating_add_unsigned(std::mem::take(&mut count).max(1))),
            _ => {
                let length = std::mem::take(&mut count).max(1);
                if !is_dead(byte) {
                    squares.touch(x, y, length);
                }
                x = x.saturating_add_unsigned(length);
            }
        }
    }
}

#[cfg(all(test, not(target_arch = "wasm32")))]
mod tests {
    use super::*;
    use crate::format::rle;
    use crate::pattern::leaf::LEAF_LEVEL;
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
            let mut squares = Squares::default();
            trace(text.lines(), (corner.x, corner.y), |byte| byte == b'.', &mut squares);
            assert_eq!(squares.total() as u64, filled);
        }
    }
}
