//! A list whose items never move.

use crate::base::memory;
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

    fn index(&self, index: usize) -> &T {
        &self.chunks[index / CHUNK][index % CHUNK]
    }
}

impl<T> IndexMut<usize> for Arena<T> {
    fn index_mut(&mut self, index: usize) -> &mut T {
        &mut self.chunks[index / CHUNK][index % CHUNK]
    }
}
