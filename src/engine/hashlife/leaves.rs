//! HashLife's leaves of 16x16 cells, each stored once.

use super::arena::Arena;
use super::index::{EMPTY, HashIndex, Id, MIX, Sieve};
use crate::pattern::leaf::{self, Block};

pub struct Leaves {
    pub planes: usize,
    /// Each leaf's planes, one after the other.
    blocks: Arena<Block>,
    /// With the empty one.
    pub count: usize,
    index: HashIndex,
}

/// Adds a plane to a leaf's hash.
fn hash_block(hash: u32, block: Block) -> u32 {
    let rows: [u64; 4] = bytemuck::cast(block);
    let mixed = rows.into_iter().zip(MIX).map(|(rows, mix)| (rows ^ rows >> 29).wrapping_mul(mix));
    let sum = mixed.fold(hash as u64, u64::wrapping_add);
    ((sum ^ sum >> 32).wrapping_mul(MIX[2]) >> 32) as u32
}

impl Leaves {
    pub fn new(planes: usize) -> Self {
        let mut blocks = Arena::default();
        blocks.resize(planes);
        Self { planes, blocks, count: 1, index: HashIndex::default() }
    }

    pub fn block(&self, leaf: Id, plane: usize) -> Block {
        self.blocks[leaf as usize * self.planes + plane]
    }

    /// The leaf with these planes, of which there must be as many as the rule has.
    pub fn find_or_add(&mut self, planes: &[Block]) -> Id {
        if leaf::is_empty(planes) {
            return EMPTY;
        }
        let (new, blocks) = (self.count as Id, &self.blocks);
        let hash = planes.iter().copied().fold(0, hash_block);
        let id = self.index.find_or_add(hash, new, |id| {
            (id as usize * planes.len()..).zip(planes).all(|(index, block)| leaf::same(&blocks[index], block))
        });
        if id == new {
            for &block in planes {
                self.blocks.push(block);
            }
            self.count += 1;
            if self.index.is_crowded(self.count) {
                self.reindex();
            }
        }
        id
    }

    /// The same for many of one plane, in the way of [`super::level::Level::join_all`].
    pub fn find_or_add_all(&mut self, leaves: &[Block], ids: &mut Vec<Id>, misses: &mut Sieve) {
        let start = ids.len();
        ids.extend(leaves.iter().map(|&block| hash_block(0, block)));
        self.index.guess_all(ids, start);
        let ids = &mut ids[start..];
        misses.sift(leaves.len(), |place| leaf::same(&self.blocks[ids[place] as usize], &leaves[place]));
        misses.each_failed(|place| ids[place] = self.find_or_add(&leaves[place..=place]));
    }

    /// What its index would ask for to take this many more. The blocks grow by small chunks.
    pub fn bytes_to_grow(&self, more: usize) -> usize {
        self.index.bytes_to_grow(self.count + more)
    }

    /// Keeps the leaves that have a new id.
    pub fn retain(&mut self, new_ids: &[Id]) {
        self.count = 1;
        for (old, _) in new_ids.iter().enumerate().filter(|&(_, &new)| new != EMPTY) {
            for plane in 0..self.planes {
                self.blocks[self.count * self.planes + plane] = self.block(old as Id, plane);
            }
            self.count += 1;
        }
        self.blocks.resize(self.count * self.planes);
        self.reindex();
    }

    #[cold]
    fn reindex(&mut self) {
        let (blocks, planes) = (&self.blocks, self.planes);
        self.index.rebuild(self.count, &|id| {
            (0..planes).fold(0, |hash, plane| hash_block(hash, blocks[id as usize * planes + plane]))
        });
    }
}
