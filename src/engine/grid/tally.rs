//! 128 counts at once: how many of some words have each bit set.
//!
//! The counts are kept in binary, a word to a digit, so adding takes only a few operations a word. At the end
//! they are turned into a byte each.

use super::transpose::swap_blocks;
use crate::engine::kernel::{TwoBits, Word, add_three, add_two};

/// Words are added in squares of this side.
pub const SIDE: usize = 4;

/// The lowest digit first.
#[derive(Clone, Copy, Default)]
pub struct Tally([Word; 8]);

/// Byte `b` of a lane of word `w` counts that lane's bit `8b + w`.
#[derive(Clone, Copy, Default)]
pub struct Counts([Word; 8]);

impl Tally {
    /// Adds two numbers of the digit's weight, and gives the carry.
    #[inline(always)]
    fn add_to(&mut self, digit: usize, a: Word, b: Word) -> Word {
        let TwoBits { ones, twos } = add_three(a, b, self.0[digit]);
        self.0[digit] = ones;
        twos
    }

    #[inline(always)]
    fn add_four(&mut self, digit: usize, [a, b, c, d]: [Word; 4]) -> Word {
        let (first, second) = (self.add_to(digit, a, b), self.add_to(digit, c, d));
        self.add_to(digit + 1, first, second)
    }

    /// Adds some columns of words, each with the bits that count. Each tally takes `rows_each` rows: a power of two, of at least [`SIDE`].
    #[inline(never)]
    pub fn add_columns(tallies: &mut [Self], rows_each: usize, columns: [(&[Word], Word); SIDE]) {
        let squares = columns[0].0.len() / SIDE;
        let [a, b, c, d] = columns.map(|(words, cells)| (&words.as_chunks::<SIDE>().0[..squares], cells));
        for square in 0..squares {
            let tally = &mut tallies[(square * SIDE) >> rows_each.trailing_zeros()];
            let mut sum = *tally;
            let fours = [
                sum.add_piece(a, square),
                sum.add_piece(b, square),
                sum.add_piece(c, square),
                sum.add_piece(d, square),
            ];
            let mut carry = sum.add_four(2, fours);
            for digit in &mut sum.0[4..] {
                TwoBits { ones: *digit, twos: carry } = add_two(*digit, carry);
            }
            *tally = sum;
        }
    }

    #[inline(always)]
    fn add_piece(&mut self, (pieces, cells): (&[[Word; SIDE]], Word), index: usize) -> Word {
        let [a, b, c, d] = pieces[index];
        self.add_four(0, [a & cells, b & cells, c & cells, d & cells])
    }
}

impl Counts {
    /// Transposes each 8x8 matrix of bits that the tally's digits make.
    #[inline(never)]
    pub fn set(&mut self, tally: &Tally) {
        let mut words = tally.0;
        swap_blocks::<4, 8>(&mut words);
        swap_blocks::<2, 8>(&mut words);
        swap_blocks::<1, 8>(&mut words);
        self.0 = words;
    }

    /// The remainder only spares a check of the index.
    #[inline(always)]
    pub fn of(&self, lane: usize, bit: usize) -> u32 {
        bytemuck::bytes_of(&self.0)[(bit % 8 * size_of::<Word>() + lane * 4 + bit / 8) % size_of::<Self>()]
            as u32
    }
}
