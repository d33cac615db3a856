//! Finds ids by their hash. Its cache misses are HashLife's main cost, so it is made to be asked many things at once.

use crate::pattern::leaf;
use wide::u32x4;

/// Each level has its own numbers.
pub type Id = u32;

/// The empty square of any size.
pub const EMPTY: Id = 0;

/// Odd numbers with no pattern in their bits, to hash with.
pub const MIX: [u64; 4] =
    [0x9e37_79b9_7f4a_7c15, 0xc2b2_ae3d_27d4_eb4f, 0xd6e8_feb8_6659_fd93, 0xa076_1d64_78bd_642f];

/// Linear probing, for ids from 1 up. An id is less than the number of slots, so a slot has room for the hash's
/// upper bits too, which spare most visits to the wrong item.
pub struct HashIndex {
    slots: Vec<u32>,
}

const LEAST_SLOTS: usize = 64;
const ADDED_AT_ONCE: usize = 128;

/// Small tables grow fourfold, to be rebuilt less often.
fn slots_for(count: usize) -> usize {
    (count * if count < 1 << 18 { 7 } else { 3 }).next_power_of_two().max(LEAST_SLOTS)
}

impl Default for HashIndex {
    fn default() -> Self {
        Self { slots: vec![0; LEAST_SLOTS] }
    }
}

impl HashIndex {
    /// Replaces each hash from `start` on by the id in its first slot if that may be the right one, and else by 0.
    /// There is no branch to wait on, so the processor fetches the slots together.
    pub fn guess_all(&self, hashes: &mut Vec<u32>, start: usize) {
        let (slots, end) = (&self.slots[..], hashes.len());
        let mask = u32x4::splat(slots.len() as u32 - 1);
        hashes.extend_from_slice(&[0; 3]);
        for four in hashes[start..].as_chunks_mut().0 {
            let hashes = u32x4::from_array(*four);
            let [a, b, c, d] = (hashes & mask).to_array();
            let ids = u32x4::from_array([
                slots[a as usize],
                slots[b as usize],
                slots[c as usize],
                slots[d as usize],
            ]) ^ hashes & !mask;
            *four = (ids & (ids & mask).simd_eq(ids)).to_array();
        }
        hashes.truncate(end);
    }

    /// The id that `matches`, or else `new`, which is then recorded. It moves to its first slot, to be guessed next time.
    #[inline(always)]
    pub fn find_or_add(&mut self, hash: u32, new: u32, matches: impl Fn(u32) -> bool) -> u32 {
        let mask = self.slots.len() as u32 - 1;
        let (first, tag) = (hash & mask, hash & !mask);
        let mut position = first;
        let id = loop {
            match self.slots[position as usize] {
                0 => break new,
                slot if slot ^ tag <= mask && matches(slot ^ tag) => break slot ^ tag,
                _ => position = (position + 1) & mask,
            }
        };
        self.slots[position as usize] = self.slots[first as usize];
        self.slots[first as usize] = tag | id;
        id
    }

    pub fn is_crowded(&self, count: usize) -> bool {
        count * 2 > self.slots.len()
    }

    /// What it would ask for to take this many.
    pub fn bytes_to_grow(&self, count: usize) -> usize {
        if self.is_crowded(count) { slots_for(self.slots.len() / 2 + 1) * size_of::<u32>() } else { 0 }
    }

    /// Starts afresh with the ids below `count`, and room for more. It grows only if it is crowded.
    #[cold]
    pub fn rebuild(&mut self, count: usize, hash: &dyn Fn(u32) -> u32) {
        let slots =
            if self.is_crowded(count) { slots_for(count) } else { slots_for(count).min(self.slots.len()) };
        self.slots = Vec::new();
        self.slots = vec![0; slots];
        let (mut hashes, mut guesses) = (Vec::new(), Vec::new());
        for first in (1..count).step_by(ADDED_AT_ONCE) {
            let ids = first as u32..count.min(first + ADDED_AT_ONCE) as u32;
            hashes.clear();
            hashes.extend(ids.clone().map(hash));
            // Only to fetch their slots together.
            guesses.clone_from(&hashes);
            self.guess_all(std::hint::black_box(&mut guesses), 0);
            for (id, &hash) in ids.zip(&hashes) {
                self.find_or_add(hash, id, |_| false);
            }
        }
    }
}

/// Picks out the few items of a list that need more work. It neither branches on an item nor stores by it, as
/// either would hold up the next item's reads.
#[derive(Default)]
pub struct Sieve {
    /// A bit for each item.
    failed: Vec<u32>,
}

impl Sieve {
    #[inline(always)]
    pub fn sift(&mut self, count: usize, mut passes: impl FnMut(usize) -> bool) {
        self.failed.clear();
        for first in (0..count).step_by(32) {
            let places = (first..count.min(first + 32)).rev();
            self.failed.push(places.fold(0, |failed, place| failed << 1 | u32::from(!passes(place))));
        }
    }

    /// Calls back with the place of each item that did not pass.
    #[inline(always)]
    pub fn each_failed(&self, mut take: impl FnMut(usize)) {
        for (index, &failed) in self.failed.iter().enumerate() {
            for bit in leaf::ones(failed) {
                take(index * 32 + bit);
            }
        }
    }
}
