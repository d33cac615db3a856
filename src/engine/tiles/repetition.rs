//! Foresees whether HashLife would do well, at a small part of the cost of trying it.
//!
//! HashLife steps a 32x32 square every eighth generation, unless it has met that square before. So every
//! eighth generation the tiles that are awake leave a fingerprint here, and those already known are counted.

use crate::engine::square::{self, Square};

pub const GENERATIONS_APART: u64 = 8;

/// About how many of the latest squares are counted.
const WINDOW: u32 = 2000;
/// A small universe keeps few fingerprints, until it could fill a quarter of their places.
const FEWEST_PLACES: usize = 1 << 11;
const MOST_PLACES: usize = 1 << 16;
const TILES_IN_SAMPLE: u64 = 512;

pub struct Repetition {
    /// A newer fingerprint overwrites an older one in its place.
    known: Vec<u16>,
    squares: u32,
    repeats: u32,
    /// All the squares that were ever new.
    novelties: u64,
}

impl Repetition {
    pub fn new() -> Self {
        Self { known: Vec::new(), squares: 0, repeats: 0, novelties: 0 }
    }

    /// Takes the squares that are awake. Where they are many and varied, only a sample is kept, picked by
    /// fingerprint, so that long periods still fit.
    pub fn observe<'a>(&mut self, awake: impl ExactSizeIterator<Item = &'a Square>) {
        if self.known.is_empty() {
            self.known = vec![0; FEWEST_PLACES];
        }
        if self.known.len() < MOST_PLACES && self.novelties + awake.len() as u64 > FEWEST_PLACES as u64 / 4 {
            self.known = self.known.repeat(MOST_PLACES / FEWEST_PLACES);
        }
        let (known, variety) = (&mut self.known[..], (awake.len() as u64).min(self.novelties / 32));
        let (mut squares, mut repeats) = (0, 0);
        for hash in awake.map(square::fingerprint) {
            let is_sampled = (hash != 0) & ((hash >> 16 & 0xffff) * variety < TILES_IN_SAMPLE << 16);
            // A branch on that would be a coin toss. The others share the first place, which stays in the cache.
            let place =
                std::hint::select_unpredictable(is_sampled, (hash >> 48) as usize, 0) & (known.len() - 1);
            let print = (hash >> 32) as u16;
            repeats += u32::from(is_sampled & (std::mem::replace(&mut known[place], print) == print));
            squares += u32::from(is_sampled);
        }
        self.squares += squares;
        self.repeats += repeats;
        self.novelties += u64::from(squares - repeats);
    }

    /// The share of the latest squares that had been met before.
    pub fn share(&mut self) -> f64 {
        while self.squares > WINDOW {
            (self.squares, self.repeats) = (self.squares / 2, self.repeats / 2);
        }
        self.repeats as f64 / self.squares.max(WINDOW / 8) as f64
    }
}
