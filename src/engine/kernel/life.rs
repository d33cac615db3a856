//! Life itself, in 17.5 operations for 128 cells.
//!
//! Each row's three cells are added once. Rows are stepped in pairs, which share the sum of their own six cells,
//! and each then adds the three on its other side. A cell lives if the nine make 3, or 4 while it is alive.

use super::counting::{Sums, TwoBits, add_three, add_two, sums};
use super::strip::{Strip, Sweep};
use super::word::Word;

pub struct Life;

/// The sum of two rows' six cells.
#[derive(Clone, Copy)]
struct Pair {
    ones: Word,
    twos: Word,
    fours: Word,
}

impl Pair {
    #[inline(always)]
    fn new(upper: TwoBits<Word>, lower: TwoBits<Word>) -> Self {
        let low = add_two(upper.ones, lower.ones);
        let high = add_three(upper.twos, lower.twos, low.twos);
        Self { ones: low.ones, twos: high.ones, fours: high.twos }
    }

    /// Half of 3 or 4, rounded up, is 2. The rounding makes the carry an `or`.
    #[inline(always)]
    fn next(self, alive: Word, third: TwoBits<Word>) -> Word {
        let (is_odd, carry) = (self.ones ^ third.ones, self.ones | third.ones);
        let half_is_odd = self.twos ^ third.twos ^ carry;
        let half_is_two = (self.fours ^ (self.twos | third.twos)) & !half_is_odd;
        half_is_two & (is_odd | alive)
    }
}

#[inline(always)]
fn step_pair(
    strip: &mut impl Strip,
    batch: usize,
    index: usize,
    [above, upper]: [Sums<Word>; 2],
) -> [Sums<Word>; 2] {
    let lower = sums(strip.row(batch, index + 2));
    let pair = Pair::new(upper.whole, lower.whole);
    strip.put(batch, index, pair.next(upper.alive, above.whole));
    let below = sums(strip.row(batch, index + 3));
    strip.put(batch, index + 1, pair.next(lower.alive, below.whole));
    [lower, below]
}

impl Sweep for Life {
    #[inline(always)]
    fn sweep<S: Strip>(&self, mut strip: S) -> S::Outcome {
        let mut last_two = [sums(strip.row(0, 0)), sums(strip.row(0, 1))];
        for batch in 0..strip.batches() {
            // Written out, as a row is quick only where its index is a constant.
            last_two = step_pair(&mut strip, batch, 0, last_two);
            last_two = step_pair(&mut strip, batch, 2, last_two);
            last_two = step_pair(&mut strip, batch, 4, last_two);
            last_two = step_pair(&mut strip, batch, 6, last_two);
        }
        strip.finish()
    }
}
