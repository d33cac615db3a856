//! Foresees whether HashLife would do well, at a small part of the cost of trying it.
//!
//! HashLife steps a 32x32 square every eighth generation, unless it has met that square before. So every
//! eighth generation the tiles that are awake leave a fingerprint here, and those already known are counted.

use crate::engine::square::Square;

pub const GENERATIONS_APART: u64 = 8;

/// About how many of the latest squares are counted.
const WINDOW: u32 = 2000;
const TILES_IN_SAMPLE: u64 = 512;

pub struct Repetition {
    /// A newer fingerprint overwrites an older one in its place.
    known: Box<[u16; 1 << 16]>,
    squares: u32,
    repeats: u32,
    /// All the squares that were ever new.
    novelties: u64,
}

impl Repetition {
    pub fn new() -> Self {
        Self { known: bytemuck::zeroed_box(), squares: 0, repeats: 0, novelties: 0 }
    }

    /// Takes one of `awake` squares. Where they are many and varied, only a sample is kept, picked by
    /// fingerprint, so that long periods still fit.
    pub fn observe(&mut self, square: &Square, awake: usize) {
        let halves: &[[u64; 2]; 8] = bytemuck::cast_ref(square);
        let hash = halves.iter().fold(0u64, |hash, [upper, lower]| {
            (hash.rotate_left(32) ^ upper ^ lower.rotate_left(13)).wrapping_mul(0x9e37_79b9_7f4a_7c15)
        });
        let (place, print) = ((hash >> 48) as usize, (hash >> 32) as u16);
        let variety = (awake as u64).min(self.novelties / 32);
        let is_empty = hash == 0;
        if !is_empty && (hash >> 16 & 0xffff) * variety < TILES_IN_SAMPLE << 16 {
            let is_repeat = std::mem::replace(&mut self.known[place], print) == print;
            self.repeats += is_repeat as u32;
            self.novelties += !is_repeat as u64;
            self.squares += 1;
        }
    }

    /// The share of the latest squares that had been met before.
    pub fn share(&mut self) -> f64 {
        while self.squares > WINDOW {
            (self.squares, self.repeats) = (self.squares / 2, self.repeats / 2);
        }
        self.repeats as f64 / self.squares.max(WINDOW / 8) as f64
    }
}
