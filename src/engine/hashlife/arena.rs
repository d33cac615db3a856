//! The two containers under HashLife: a list that never moves, and a hash index into it.

use crate::memory;
use bytemuck::Zeroable;
use std::ops::{Index, IndexMut};

const CHUNK: usize = 1 << 12;
const MOST_CHUNKS_AT_ONCE: usize = 512;

/// A list that grows by chunks. WebAssembly never returns memory, so doubling a `Vec` would leave
/// holes as large as the list itself.
#[derive(Default)]
pub struct Arena<T> {
    chunks: Vec<Box<[T; CHUNK]>>,
    length: usize,
    chunks_with_room: usize,
}

impl<T: Zeroable> Arena<T> {
    pub fn length(&self) -> usize {
        self.length
    }

    pub fn push(&mut self, item: T) {
        let index = self.length;
        if index.is_multiple_of(CHUNK) {
            self.resize(index + 1);
        }
        self.length = index + 1;
        self[index] = item;
    }

    /// New items are zero, unless the list was longer before.
    #[cold]
    pub fn resize(&mut self, length: usize) {
        if length.div_ceil(CHUNK) > self.chunks.len() && self.chunks.len() >= self.chunks_with_room {
            self.make_room();
        }
        self.chunks.resize_with(length.div_ceil(CHUNK), bytemuck::zeroed_box);
        self.length = length;
    }

    /// Each growth of WebAssembly's memory can cost the host a collection of its own garbage. Asking for much
    /// beforehand makes the allocator grow the memory once for many chunks.
    fn make_room(&mut self) {
        let more = (self.chunks.len() / 2).min(MOST_CHUNKS_AT_ONCE);
        // If that much cannot be had, single chunks may still be.
        memory::make_room(more * size_of::<[T; CHUNK]>()).ok();
        self.chunks_with_room = self.chunks.len() + more;
    }
}

impl<T> Index<usize> for Arena<T> {
    type Output = T;

    #[inline(always)]
    fn index(&self, index: usize) -> &T {
        &self.chunks[index / CHUNK][index % CHUNK]
    }
}

impl<T> IndexMut<usize> for Arena<T> {
    #[inline(always)]
    fn index_mut(&mut self, index: usize) -> &mut T {
        &mut self.chunks[index / CHUNK][index % CHUNK]
    }
}

const ID_BITS: u32 = 27;
const ID_MASK: u32 = (1 << ID_BITS) - 1;

/// Finds ids from 1 up by their hash, with linear probing. Beside its id, a slot holds five more bits
/// of the hash, which spare most visits to the wrong item: those cache misses are HashLife's main cost.
pub struct HashIndex {
    slots: Vec<u32>,
}

impl Default for HashIndex {
    fn default() -> Self {
        Self { slots: vec![0; 1 << 10] }
    }
}

impl HashIndex {
    /// The id in the first slot for a hash if it may be the right one, and else 0. It has no branch to wait on.
    #[inline(always)]
    pub fn guess(&self, hash: u64) -> u32 {
        let high = (hash >> 32) as u32;
        let slot = self.slots[high as usize & (self.slots.len() - 1)];
        std::hint::select_unpredictable((slot ^ high) & !ID_MASK == 0, slot & ID_MASK, 0)
    }

    /// The id that `matches`, or else `new`, which is then recorded.
    pub fn find_or_add(&mut self, hash: u64, new: u32, matches: impl Fn(u32) -> bool) -> u32 {
        let (mask, tag) = (self.slots.len() - 1, (hash >> 32) as u32 & !ID_MASK);
        let mut position = (hash >> 32) as usize;
        loop {
            let slot = &mut self.slots[position & mask];
            if *slot == 0 {
                *slot = tag | new;
                return new;
            }
            if *slot & !ID_MASK == tag && matches(*slot & ID_MASK) {
                return *slot & ID_MASK;
            }
            position = position.wrapping_add(1);
        }
    }

    pub fn is_crowded(&self, count: usize) -> bool {
        count * 2 > self.slots.len()
    }

    /// Starts afresh with the ids below `count`, and room for as many again.
    #[cold]
    pub fn rebuild(&mut self, count: usize, hash: impl Fn(u32) -> u64) {
        // Small tables grow fourfold, to be rebuilt less often.
        let slots = count * if count < 1 << 20 { 7 } else { 3 };
        self.slots = Vec::new();
        self.slots = vec![0; slots.next_power_of_two().max(1 << 10)];
        for id in 1..count as u32 {
            self.find_or_add(hash(id), id, |_| false);
        }
    }
}
