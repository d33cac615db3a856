//! 128 counts at once: how many of some words have each bit set.
//!
//! The counts are kept in binary, a word to a digit, so adding takes only a few operations a word. At the end
//! those that are wanted are turned into a byte each.
//!
//! The inline hints keep the digits in registers, which gains a tenth in a distant frame of a large grid.

use super::transpose::swap_blocks;
use crate::engine::kernel::{TwoBits, Word, ZERO, add_three, add_two};

/// Words are added from this many columns at once.
pub const SIDE: usize = 4;

/// The lowest digit first.
#[derive(Clone, Copy, Default)]
pub struct Tally([Word; 8]);

impl Tally {
    /// Adds two numbers of the digit's weight, and gives the carry.
    #[inline(always)]
    fn add_to(&mut self, digit: usize, a: Word, b: Word) -> Word {
        let TwoBits { ones, twos } = add_three(a, b, self.0[digit]);
        self.0[digit] = ones;
        twos
    }

    /// More rows at once would not fit in the processor's registers.
    #[inline(always)]
    fn add_two_rows(&mut self, [a, b, c, d]: [&[Word; 2]; SIDE]) {
        let twos = (self.add_to(0, a[0], a[1]), self.add_to(0, b[0], b[1]));
        let west = self.add_to(1, twos.0, twos.1);
        let twos = (self.add_to(0, c[0], c[1]), self.add_to(0, d[0], d[1]));
        let east = self.add_to(1, twos.0, twos.1);
        let mut carry = self.add_to(2, west, east);
        for digit in &mut self.0[3..] {
            TwoBits { ones: *digit, twos: carry } = add_two(*digit, carry);
        }
    }

    /// Adds some columns of words to every `stride`th tally, or starts those `afresh`. Each takes an even number of
    /// rows, and counts only the bits in `cells`.
    #[inline(never)]
    pub fn add_columns(
        tallies: &mut [Self],
        stride: usize,
        [a, b, c, d]: [&[Word]; SIDE],
        rows_each: usize,
        cells: Word,
        afresh: bool,
    ) {
        let a = a.as_chunks::<2>().0;
        let pairs = |words| &<[Word]>::as_chunks::<2>(words).0[..a.len()];
        let (b, c, d) = (pairs(b), pairs(c), pairs(d));
        let (mut pair, mut index) = (0, 0);
        while pair < a.len() {
            let (tally, end) = (&mut tallies[index], a.len().min(pair + rows_each / 2));
            let mut sum = if afresh { Self::default() } else { *tally };
            while pair < end {
                sum.add_two_rows([&a[pair], &b[pair], &c[pair], &d[pair]]);
                pair += 1;
            }
            for (digit, sum) in tally.0.iter_mut().zip(sum.0) {
                *digit = sum & cells;
            }
            index += stride;
        }
    }
}

/// The counts of one lane of four tallies. Byte `b` of word `w` counts bit `8b + w`, with a lane for each tally.
#[derive(Clone, Copy, Default)]
pub struct Counts([Word; 8]);

impl Counts {
    /// Transposes each 8x8 matrix of bits that the digits make.
    #[inline(always)]
    pub fn new([a, b, c, d]: &[Tally; 4], lane: usize) -> Self {
        let mut words = [ZERO; 8];
        for (digit, word) in words.iter_mut().enumerate() {
            let of = |tally: &Tally| tally.0[digit].as_array()[lane % 4];
            *word = Word::from_array([of(a), of(b), of(c), of(d)]);
        }
        swap_blocks::<4, 8>(&mut words);
        swap_blocks::<2, 8>(&mut words);
        swap_blocks::<1, 8>(&mut words);
        Self(words)
    }

    #[inline(always)]
    pub fn of(&self, bit: usize) -> Word {
        self.0[bit % 8] >> (bit / 8 * 8) as u32 & Word::splat(0xff)
    }
}
