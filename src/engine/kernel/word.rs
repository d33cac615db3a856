//! 128 cells, in four lanes of 32.

use std::ops::{BitAnd, BitOr, BitXor};

pub type Word = wide::u32x4;
pub const ZERO: Word = Word::splat(0);

pub const fn mask(set: bool) -> Word {
    Word::splat(if set { u32::MAX } else { 0 })
}

/// The word's lanes moved up by one, with the last lane of `before` coming in.
pub fn lanes_after(before: Word, word: Word) -> Word {
    let (before, word) = (before.to_array(), word.to_array());
    Word::from_array([before[3], word[0], word[1], word[2]])
}

/// The word's lanes moved down by one, with the first lane of `after` coming in.
pub fn lanes_before(word: Word, after: Word) -> Word {
    let (word, after) = (word.to_array(), after.to_array());
    Word::from_array([word[1], word[2], word[3], after[0]])
}

pub fn count_ones(word: Word) -> u32 {
    let [low, high]: [u64; 2] = bytemuck::cast(word);
    low.count_ones() + high.count_ones()
}

/// What the kernel's arithmetic is written in: words when it runs, and wires when it is traced.
pub trait Bits: Copy + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self> {}

impl Bits for Word {}
