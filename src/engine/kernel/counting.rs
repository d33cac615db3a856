//! Rules that depend only on the count of neighbours.
//!
//! Each row's three cells are added once, into a two-bit number that the rows above and below both
//! use. Adding three such numbers gives the count, one bit to a word. Life then needs 19 operations
//! for 128 cells; any other rule looks its count up in a polynomial over those bits.

use super::strip::{Row, Strip, Sweep};
use super::word::{Word, mask};
use std::array::from_fn;

#[derive(Clone, Copy)]
pub struct TwoBits {
    pub ones: Word,
    pub twos: Word,
}

pub fn add_two(a: Word, b: Word) -> TwoBits {
    TwoBits { ones: a ^ b, twos: a & b }
}

pub fn add_three(a: Word, b: Word, c: Word) -> TwoBits {
    let pair = add_two(a, b);
    TwoBits { ones: pair.ones ^ c, twos: pair.twos | pair.ones & c }
}

pub trait Decide {
    /// The next cells. The count of neighbours is `ones` plus 2 for each of `twos`.
    fn decide(&self, alive: Word, ones: Word, twos: [Word; 4]) -> Word;
}

/// A row's cells, and the sums of the two cells beside each and of all three.
#[derive(Clone, Copy)]
struct Sums {
    alive: Word,
    beside: TwoBits,
    whole: TwoBits,
}

#[inline(always)]
fn sums([west, alive, east]: Row) -> Sums {
    Sums { alive, beside: add_two(west, east), whole: add_three(west, east, alive) }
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

impl<Rule: Decide> Sweep for Rule {
    #[inline(always)]
    fn sweep<S: Strip>(&self, mut strip: S) -> S::Outcome {
        let mut last_two = [sums(strip.row(0, 0)), sums(strip.row(0, 1))];
        for batch in 0..strip.batches() {
            each_row(
                #[inline(always)]
                |index: usize| {
                    let ([above, middle], below) = (last_two, sums(strip.row(batch, index + 2)));
                    let low = add_three(above.whole.ones, middle.beside.ones, below.whole.ones);
                    let twos = [above.whole.twos, middle.beside.twos, below.whole.twos, low.twos];
                    strip.put(batch, index, self.decide(middle.alive, low.ones, twos));
                    last_two = [middle, below];
                },
            );
        }
        strip.finish()
    }
}

pub struct Life;

impl Decide for Life {
    fn decide(&self, alive: Word, ones: Word, [a, b, c, d]: [Word; 4]) -> Word {
        let two_or_three = ((a ^ b) ^ (c ^ d)) & ((a | b) ^ (c | d));
        two_or_three & (ones | alive)
    }
}

/// A rule as a polynomial modulo 2. Entry `n` holds the coefficients of the product of the count's
/// bits that `n` has: one that always applies, and one that applies to live cells.
pub struct Counts([[Word; 2]; 9]);

impl Counts {
    pub const fn new([birth, survival]: [u16; 2]) -> Self {
        let (always, if_alive) = (coefficients(birth), coefficients(birth ^ survival));
        let mut terms = [[mask(false); 2]; 9];
        let mut count = 0;
        while count < 9 {
            terms[count] = [mask(always >> count & 1 == 1), mask(if_alive >> count & 1 == 1)];
            count += 1;
        }
        Self(terms)
    }
}

/// Turns a truth table over four bits into its polynomial (the Möbius transform).
const fn coefficients(mut table: u16) -> u16 {
    table ^= (table & 0x5555) << 1;
    table ^= (table & 0x3333) << 2;
    table ^= (table & 0x0f0f) << 4;
    table ^ (table & 0x00ff) << 8
}

impl Decide for Counts {
    #[inline(always)]
    fn decide(&self, alive: Word, ones: Word, [a, b, c, d]: [Word; 4]) -> Word {
        let three = add_three(a, b, c);
        let TwoBits { ones: twos, twos: carry } = add_two(three.ones, d);
        let TwoBits { ones: fours, twos: eights } = add_two(three.twos, carry);
        let terms = self.0.map(|[always, if_alive]| always ^ alive & if_alive);
        let pairs: [Word; 4] = from_fn(|pair| terms[pair * 2] ^ ones & terms[pair * 2 + 1]);
        (pairs[0] ^ twos & pairs[1]) ^ fours & (pairs[2] ^ twos & pairs[3]) ^ eights & terms[8]
    }
}

/// [`Counts`] known to the compiler, which drops the terms that are zero.
pub struct Fixed<const BIRTH: u16, const SURVIVAL: u16>;

impl<const BIRTH: u16, const SURVIVAL: u16> Decide for Fixed<BIRTH, SURVIVAL> {
    // As a call, HighLife on the plane is four times slower.
    #[inline(always)]
    fn decide(&self, alive: Word, ones: Word, twos: [Word; 4]) -> Word {
        const { Counts::new([BIRTH, SURVIVAL]) }.decide(alive, ones, twos)
    }
}
