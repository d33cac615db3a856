//! HashLife's nodes: each distinct square is stored once, and named by a number.
//!
//! The smallest squares are usually leaves of 16x16 cells, which the kernel steps faster than their parts could
//! be looked up. Under a rule that is asked about each cell, the branches go on down to [quads](super::quads).

use super::arena::Arena;
use super::index::{HashIndex, Sieve};
use super::quads::{self, QUAD_LEVEL};
use crate::pattern::leaf::{self, Block, EMPTY_BLOCK, Leaf};
use crate::pattern::tree::Quadtree;
use rustc_hash::FxHashMap;
use std::cell::RefCell;

/// Leaves and branches are numbered apart; the level tells which is meant.
pub type Id = u32;

/// The empty square of any size.
pub const EMPTY: Id = 0;

#[derive(Clone, Copy, Default, bytemuck::Zeroable)]
pub struct Branch {
    pub children: [Id; 4],
    pub level: u8,
    /// Which step `result` is for, or 0 for none.
    pub memo: u8,
    pub result: Id,
}

impl Branch {
    #[inline(always)]
    fn is(&self, children: [Id; 4], level: u8) -> bool {
        let ([a, b], [c, d]): ([u64; 2], [u64; 2]) =
            (bytemuck::cast(self.children), bytemuck::cast(children));
        (a ^ c) | (b ^ d) | (self.level ^ level) as u64 == 0
    }
}

/// Populations, counted when first asked for. 0 is "not yet".
#[derive(Default)]
struct Populations {
    small: Arena<u32>,
    large: FxHashMap<Id, u128>,
}

pub struct Store {
    planes: usize,
    /// The level of the squares that are not branches.
    pub bottom: u32,
    pub branches: Arena<Branch>,
    branch_index: HashIndex,
    /// Each leaf's planes, one after the other.
    blocks: Arena<Block>,
    pub leaves: usize,
    leaf_index: HashIndex,
    populations: RefCell<Populations>,
    pub steps: quads::Steps,
    misses: Sieve,
}

const MIX: [u64; 4] =
    [0x9e37_79b9_7f4a_7c15, 0xc2b2_ae3d_27d4_eb4f, 0xd6e8_feb8_6659_fd93, 0xa076_1d64_78bd_642f];

#[inline(always)]
fn hash_branch([nw, ne, sw, se]: [Id; 4], level: u8) -> u32 {
    // Products of 32-bit numbers, because vectors have no quick wider ones.
    let factor = |id: Id, offset: u64| id.wrapping_add((offset >> 32) as u32) as u64;
    let north = factor(nw, MIX[0] ^ (level as u64) << 56) * factor(ne, MIX[1]);
    let sum = north.wrapping_add(factor(sw, MIX[2]) * factor(se, MIX[3]));
    (sum ^ sum >> 32) as u32
}

/// Adds a plane to a leaf's hash.
fn hash_block(hash: u32, block: Block) -> u32 {
    let rows: [u64; 4] = bytemuck::cast(block);
    let mixed = rows.into_iter().zip(MIX).map(|(rows, mix)| (rows ^ rows >> 29).wrapping_mul(mix));
    let sum = mixed.fold(hash as u64, u64::wrapping_add);
    ((sum ^ sum >> 32).wrapping_mul(MIX[2]) >> 32) as u32
}

impl Store {
    pub fn new(planes: usize, bottom: u32) -> Self {
        let (mut branches, mut blocks) = (Arena::default(), Arena::default());
        branches.resize(1);
        blocks.resize(planes);
        let (branch_index, leaf_index) = Default::default();
        Self {
            planes,
            bottom,
            branches,
            branch_index,
            blocks,
            leaves: 1,
            leaf_index,
            populations: RefCell::default(),
            steps: quads::Steps::default(),
            misses: Sieve::default(),
        }
    }

    /// The memory in use, with the most that the indexes, the populations and a collection can add.
    pub fn bytes(&self) -> usize {
        const EXTRA: usize = 16 + 4 + 4;
        self.branches.length() * (size_of::<Branch>() + EXTRA)
            + self.leaves * (self.planes * size_of::<Block>() + EXTRA)
    }

    #[inline(always)]
    pub fn block(&self, leaf: Id, plane: usize) -> Block {
        self.blocks[leaf as usize * self.planes + plane]
    }

    /// The leaf with these planes, of which there must be as many as the rule has.
    pub fn leaf(&mut self, planes: &[Block]) -> Id {
        if leaf::is_empty(planes) {
            return EMPTY;
        }
        if self.bottom == QUAD_LEVEL {
            return quads::from_planes(planes, &mut |children, level| self.join(children, level));
        }
        let (new, blocks) = (self.leaves as Id, &self.blocks);
        let hash = planes.iter().copied().fold(0, hash_block);
        let id = self.leaf_index.find_or_add(hash, new, |id| {
            (id as usize * planes.len()..).zip(planes).all(|(index, block)| leaf::same(&blocks[index], block))
        });
        if id == new {
            for &block in planes {
                self.blocks.push(block);
            }
            self.leaves += 1;
            if self.leaf_index.is_crowded(self.leaves) {
                self.index_leaves();
            }
        }
        id
    }

    /// [`Self::leaf`], for planes whose empty end may be missing.
    pub fn padded_leaf(&mut self, mut planes: Leaf) -> Id {
        planes.resize(self.planes, EMPTY_BLOCK);
        self.leaf(&planes)
    }

    /// The branch of this level with these children.
    #[inline(always)]
    pub fn join(&mut self, children: [Id; 4], level: u32) -> Id {
        // As two numbers the children stay in registers; an array would be passed through memory.
        let [north, south]: [u64; 2] = bytemuck::cast(children);
        if north | south == 0 { EMPTY } else { self.branch(north, south, level) }
    }

    /// [`Self::join`] for many, onto the end of `ids`. Each stage of the look-up is done for all before the next,
    /// so that the processor waits for their memory together.
    #[inline(never)]
    pub fn join_all(&mut self, groups: &[[Id; 4]], level: u32, ids: &mut Vec<Id>) {
        let start = ids.len();
        ids.extend(groups.iter().map(|&children| hash_branch(children, level as u8)));
        self.branch_index.guess_all(ids, start);
        let ids = &mut ids[start..][..groups.len()];
        // The empty square is of any level.
        self.branches[EMPTY as usize].level = level as u8;
        let (branches, mut misses) = (&self.branches, std::mem::take(&mut self.misses));
        misses.sift(groups.len(), |place| branches[ids[place] as usize].is(groups[place], level as u8));
        misses.each_failed(|place| ids[place] = self.join(groups[place], level));
        self.misses = misses;
    }

    /// [`Self::leaf`] for many of one plane, in the same way.
    pub fn leaf_all(&mut self, leaves: &[Block], ids: &mut Vec<Id>) {
        let start = ids.len();
        ids.extend(leaves.iter().map(|&block| hash_block(0, block)));
        self.leaf_index.guess_all(ids, start);
        let ids = &mut ids[start..];
        let (blocks, mut misses) = (&self.blocks, std::mem::take(&mut self.misses));
        misses.sift(leaves.len(), |place| leaf::same(&blocks[ids[place] as usize], &leaves[place]));
        misses.each_failed(|place| ids[place] = self.leaf(&leaves[place..=place]));
        self.misses = misses;
    }

    // Kept out of `join`, so that empty squares cost no call.
    #[inline(never)]
    fn branch(&mut self, north: u64, south: u64, level: u32) -> Id {
        let children: [Id; 4] = bytemuck::cast([north, south]);
        let (new, branches, level) = (self.branches.length() as Id, &self.branches, level as u8);
        let id = self
            .branch_index
            .find_or_add(hash_branch(children, level), new, |id| branches[id as usize].is(children, level));
        if id == new {
            self.branches.push(Branch { children, level, memo: 0, result: EMPTY });
            if self.branch_index.is_crowded(self.branches.length()) {
                self.index_branches();
            }
        }
        id
    }

    #[cold]
    fn index_leaves(&mut self) {
        let (blocks, planes) = (&self.blocks, self.planes);
        self.leaf_index.rebuild(self.leaves, &|id| {
            (0..planes).fold(0, |hash, plane| hash_block(hash, blocks[id as usize * planes + plane]))
        });
    }

    #[cold]
    fn index_branches(&mut self) {
        let branches = &self.branches;
        self.branch_index.rebuild(branches.length(), &|id| {
            hash_branch(branches[id as usize].children, branches[id as usize].level)
        });
    }

    /// Frees all that `root` does not lead to, and gives the root's new id.
    /// Survivors slide down in order, so they stay close to the nodes they were made with.
    pub fn collect(&mut self, root: Id, keep_results: bool) -> Id {
        self.populations.take();
        let mut new_ids = [vec![EMPTY; self.leaves], vec![EMPTY; self.branches.length()]];
        self.mark(root, true, keep_results, &mut new_ids);
        let [leaves, branches] = new_ids.each_mut().map(|ids| {
            let mut count = 1;
            for id in ids.iter_mut().filter(|id| **id != EMPTY) {
                (*id, count) = (count, count + 1);
            }
            count as usize
        });
        let survivors = |kind: usize| {
            new_ids[kind].iter().map(|&new| new as usize).enumerate().filter(|&(_, new)| new != 0)
        };
        for (old, new) in survivors(0) {
            (0..self.planes)
                .for_each(|plane| self.blocks[new * self.planes + plane] = self.block(old as Id, plane));
        }
        for (old, new) in survivors(1) {
            let Branch { children, level, memo, result } = self.branches[old];
            let renamed = |id: Id| match level as u32 - 1 {
                QUAD_LEVEL => id,
                below => new_ids[(below > self.bottom) as usize][id as usize],
            };
            let (memo, result) = if keep_results { (memo, renamed(result)) } else { (0, EMPTY) };
            self.branches[new] = Branch { children: children.map(renamed), level, memo, result };
        }
        self.leaves = leaves;
        self.blocks.resize(leaves * self.planes);
        self.branches.resize(branches);
        let root = new_ids[1][root as usize];
        drop(new_ids);
        self.index_leaves();
        self.index_branches();
        root
    }

    fn mark(&self, id: Id, is_branch: bool, keep_results: bool, marks: &mut [Vec<Id>; 2]) {
        if id == EMPTY
            || std::mem::replace(&mut marks[is_branch as usize][id as usize], id) != EMPTY
            || !is_branch
        {
            return;
        }
        let Branch { children, level, result, .. } = self.branches[id as usize];
        if level as u32 - 1 > QUAD_LEVEL {
            for below in children.into_iter().chain(keep_results.then_some(result)) {
                self.mark(below, level as u32 - 1 > self.bottom, keep_results, marks);
            }
        }
    }

    fn count(&self, id: Id, level: u32, known: &mut Populations) -> u128 {
        if id == EMPTY {
            return 0;
        }
        match level {
            QUAD_LEVEL => return quads::population(id) as u128,
            _ if level == self.bottom => return self.read_leaf(id, leaf::population) as u128,
            _ => {}
        }
        match known.small[id as usize] {
            0 => {}
            u32::MAX => return known.large[&id],
            population => return population as u128,
        }
        let population =
            self.children(id).into_iter().map(|child| self.count(child, level - 1, known)).sum::<u128>();
        known.small[id as usize] = population.min(u32::MAX as u128) as u32;
        if population >= u32::MAX as u128 {
            known.large.insert(id, population);
        }
        population
    }
}

impl Quadtree<Id> for Store {
    fn is_empty(&self, node: Id) -> bool {
        node == EMPTY
    }

    #[inline]
    fn children(&self, node: Id) -> [Id; 4] {
        self.branches[node as usize].children
    }

    fn read_leaf<T>(&self, node: Id, read: impl FnOnce(&[Block]) -> T) -> T {
        match self.planes {
            _ if self.bottom == QUAD_LEVEL => read(&quads::to_planes(node, &|id| self.children(id))),
            1 => read(&[self.block(node, 0)]),
            planes => read(&(0..planes).map(|plane| self.block(node, plane)).collect::<Leaf>()),
        }
    }

    fn population(&self, node: Id, level: u32) -> u128 {
        let mut known = self.populations.borrow_mut();
        if known.small.length() < self.branches.length() {
            known.small.resize(self.branches.length());
        }
        self.count(node, level, &mut known)
    }
}
