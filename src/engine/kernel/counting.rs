//! Rules that depend only on the count of neighbours.
//!
//! Each row's three cells are added once, into a two-bit number that the rows above and below both
//! use. Adding three such numbers gives the count, one bit to a word. A rule looks its count up in a
//! polynomial over those bits.

use super::strip::{Strip, Sweep};
use super::word::{Bits, Word};
use std::array::from_fn;

#[derive(Clone, Copy)]
pub struct TwoBits<B> {
    pub ones: B,
    pub twos: B,
}

#[inline(always)]
pub fn add_two<B: Bits>(a: B, b: B) -> TwoBits<B> {
    TwoBits { ones: a ^ b, twos: a & b }
}

#[inline(always)]
pub fn add_three<B: Bits>(a: B, b: B, c: B) -> TwoBits<B> {
    let pair = add_two(a, b);
    TwoBits { ones: pair.ones ^ c, twos: pair.twos | pair.ones & c }
}

/// A row's cells, and the sums of the two cells beside each and of all three.
#[derive(Clone, Copy)]
pub struct Sums<B> {
    pub alive: B,
    beside: TwoBits<B>,
    pub whole: TwoBits<B>,
}

#[inline(always)]
pub fn sums<B: Bits>([west, alive, east]: [B; 3]) -> Sums<B> {
    Sums { alive, beside: add_two(west, east), whole: add_three(west, east, alive) }
}

/// The count of neighbours: the first, plus 2 for each of the others.
#[inline(always)]
pub fn count<B: Bits>([above, middle, below]: [Sums<B>; 3]) -> (B, [B; 4]) {
    let low = add_three(above.whole.ones, middle.beside.ones, below.whole.ones);
    (low.ones, [above.whole.twos, middle.beside.twos, below.whole.twos, low.twos])
}

/// The count's four binary digits.
#[inline(always)]
pub fn digits<B: Bits>(ones: B, [a, b, c, d]: [B; 4]) -> [B; 4] {
    let three = add_three(a, b, c);
    let TwoBits { ones: twos, twos: carry } = add_two(three.ones, d);
    let TwoBits { ones: fours, twos: eights } = add_two(three.twos, carry);
    [ones, twos, fours, eights]
}

/// Written out, because the compiler finds a row of [`Counts`] too long to unroll, which costs up to a fifth.
#[inline(always)]
fn each_row(mut step: impl FnMut(usize)) {
    step(0);
    step(1);
    step(2);
    step(3);
    step(4);
    step(5);
    step(6);
    step(7);
}

impl Sweep for Counts {
    #[inline(always)]
    fn sweep<S: Strip>(&self, mut strip: S) -> S::Outcome {
        let mut last_two = [sums(strip.row(0, 0)), sums(strip.row(0, 1))];
        for batch in 0..strip.batches() {
            each_row(
                #[inline(always)]
                |index: usize| {
                    let ([above, middle], below) = (last_two, sums(strip.row(batch, index + 2)));
                    let (ones, twos) = count([above, middle, below]);
                    strip.put(batch, index, self.value(middle.alive, digits(ones, twos)));
                    last_two = [middle, below];
                },
            );
        }
        strip.finish()
    }
}

/// A rule as a polynomial modulo 2. Entry `n` holds the coefficients of the product of the count's
/// bits that `n` has: one that always applies, and one that applies to live cells.
pub struct Counts<B = Word>([[B; 2]; 9]);

/// Turns a truth table over four bits into its polynomial (the Möbius transform).
fn coefficients(mut table: u16) -> u16 {
    table ^= (table & 0x5555) << 1;
    table ^= (table & 0x3333) << 2;
    table ^= (table & 0x0f0f) << 4;
    table ^ (table & 0x00ff) << 8
}

impl<B: Bits> Counts<B> {
    pub fn new([birth, survival]: [u16; 2], constant: impl Fn(bool) -> B) -> Self {
        let polynomials = [birth, birth ^ survival].map(coefficients);
        Self(from_fn(|count| polynomials.map(|polynomial| constant(polynomial >> count & 1 == 1))))
    }

    #[inline(always)]
    pub fn value(&self, alive: B, [ones, twos, fours, eights]: [B; 4]) -> B {
        let terms = self.0.map(|[always, if_alive]| always ^ alive & if_alive);
        let pairs: [B; 4] = from_fn(|pair| terms[pair * 2] ^ ones & terms[pair * 2 + 1]);
        (pairs[0] ^ twos & pairs[1]) ^ fours & (pairs[2] ^ twos & pairs[3]) ^ eights & terms[8]
    }
}
