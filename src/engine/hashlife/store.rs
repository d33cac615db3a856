//! HashLife's nodes: each distinct square is stored once, and named by its level and a number.
//!
//! The smallest squares are usually leaves of 16x16 cells, which the kernel steps faster than their parts could
//! be looked up. Under a rule that is asked about each cell, the branches go on down to [quads](super::quads).

use super::index::{EMPTY, Id};
use super::leaves::Leaves;
use super::level::{Branch, Level};
use super::quads::{self, QUAD_LEVEL};
use crate::pattern::LOWEST_ROOT;
use crate::pattern::leaf::{self, Block, EMPTY_BLOCK, Leaf};
use crate::pattern::tree::Quadtree;
use rustc_hash::FxHashMap;
use std::cell::RefCell;

/// A square's id and level.
pub type Handle = (Id, u32);

/// Populations, counted when first asked for.
#[derive(Default)]
struct Populations {
    /// By level and id. 0 is "not yet".
    small: Vec<Vec<u32>>,
    large: FxHashMap<Handle, u128>,
}

pub struct Store {
    /// The level of the squares that are not branches.
    pub bottom: u32,
    /// Up to the highest that has been joined.
    pub levels: Vec<Level>,
    pub leaves: Leaves,
    populations: RefCell<Populations>,
    pub steps: quads::Steps,
}

impl Store {
    pub fn new(planes: usize, bottom: u32) -> Self {
        let (populations, steps) = Default::default();
        let levels = (0..=LOWEST_ROOT).map(|_| Level::default()).collect();
        Self { bottom, levels, leaves: Leaves::new(planes), populations, steps }
    }

    /// The memory in use, with about what the indexes, spare room, the populations and a collection add.
    pub fn bytes(&self) -> usize {
        const EXTRA: usize = 20 + 8 + 4 + 4;
        let branches: usize = self.levels.iter().map(|level| level.branches.len()).sum();
        branches * (size_of::<Branch>() + EXTRA)
            + self.leaves.count * (self.leaves.planes * size_of::<Block>() + EXTRA)
    }

    /// The most that one level would ask for to take this many more. Large ones seldom grow together, and asking
    /// for the sum would take half as much memory again.
    pub fn bytes_to_grow(&self, more: usize) -> usize {
        self.levels
            .iter()
            .fold(self.leaves.bytes_to_grow(more), |bytes, level| bytes.max(level.bytes_to_grow(more)))
    }

    /// The leaf with these planes, whose empty end may be missing.
    pub fn leaf(&mut self, mut planes: Leaf) -> Id {
        if self.bottom == QUAD_LEVEL {
            return quads::from_planes(&planes, &mut |children, level| self.join(children, level));
        }
        planes.resize(self.leaves.planes, EMPTY_BLOCK);
        self.leaves.find_or_add(&planes)
    }

    pub fn add_levels_up_to(&mut self, level: u32) {
        if self.levels.len() <= level as usize {
            self.levels.resize_with(level as usize + 1, Level::default);
        }
    }

    /// The branch of this level with these children.
    pub fn join(&mut self, children: [Id; 4], level: u32) -> Id {
        self.add_levels_up_to(level);
        self.levels[level as usize].join(&children)
    }

    pub fn branches(&self, level: u32) -> &[Branch] {
        &self.levels[level as usize].branches
    }

    pub fn children_of(&self, id: Id, level: u32) -> [Id; 4] {
        self.branches(level)[id as usize].children
    }

    /// Frees all that the root does not lead to, and gives its new id. Going down, the survivors of each level
    /// mark those of the next, which are then numbered.
    pub fn collect(&mut self, (root, top): Handle, keep_results: bool) -> Id {
        self.populations.take();
        self.levels.truncate(top as usize + 1);
        let mut new_ids = vec![EMPTY; self.branches(top).len()];
        let new_root = Id::from(root != EMPTY);
        new_ids[root as usize] = new_root;
        for level in (self.bottom + 1..=top).rev() {
            let below = self.survivors_below(level, &new_ids, keep_results);
            let renamed = |id: Id| if level - 1 == QUAD_LEVEL { id } else { below[id as usize] };
            self.levels[level as usize].retain(&new_ids, &|Branch { children, memo, result }| {
                let (memo, result) = if keep_results { (memo, renamed(result)) } else { (0, EMPTY) };
                Branch { children: children.map(renamed), memo, result }
            });
            new_ids = below;
        }
        self.leaves.retain(&new_ids);
        new_root
    }

    /// The new ids of the level below, and `EMPTY` for all that no survivor of this one leads to.
    fn survivors_below(&self, level: u32, new_ids: &[Id], keep_results: bool) -> Vec<Id> {
        let mut below = match level - 1 {
            QUAD_LEVEL => return Vec::new(),
            below if below == self.bottom => vec![EMPTY; self.leaves.count],
            below => vec![EMPTY; self.branches(below).len()],
        };
        for (branch, _) in self.branches(level).iter().zip(new_ids).filter(|&(_, &new)| new != EMPTY) {
            for id in branch.children.into_iter().chain(keep_results.then_some(branch.result)) {
                below[id as usize] = id;
            }
        }
        below.iter_mut().filter(|id| **id != EMPTY).zip(1..).for_each(|(id, new)| *id = new);
        below
    }

    fn count(&self, id: Id, level: u32, known: &mut Populations) -> u128 {
        if id == EMPTY {
            return 0;
        }
        match level {
            QUAD_LEVEL => return quads::population(id) as u128,
            _ if level == self.bottom => return self.read_leaf((id, level), leaf::population) as u128,
            _ => {}
        }
        let small = &mut known.small[level as usize];
        if small.len() <= id as usize {
            small.resize(self.branches(level).len(), 0);
        }
        match small[id as usize] {
            0 => {}
            u32::MAX => return known.large[&(id, level)],
            population => return population as u128,
        }
        let children = self.children_of(id, level).into_iter();
        let population = children.map(|child| self.count(child, level - 1, known)).sum::<u128>();
        known.small[level as usize][id as usize] = population.min(u32::MAX as u128) as u32;
        if population >= u32::MAX as u128 {
            known.large.insert((id, level), population);
        }
        population
    }
}

impl Quadtree<Handle> for Store {
    fn is_empty(&self, (id, _): Handle) -> bool {
        id == EMPTY
    }

    fn children(&self, (id, level): Handle) -> [Handle; 4] {
        self.children_of(id, level).map(|child| (child, level - 1))
    }

    fn read_leaf<T>(&self, (id, _): Handle, read: impl FnOnce(&[Block]) -> T) -> T {
        match self.leaves.planes {
            _ if self.bottom == QUAD_LEVEL => {
                read(&quads::to_planes(id, &|id, level| self.children_of(id, level)))
            }
            1 => read(&[self.leaves.block(id, 0)]),
            planes => read(&(0..planes).map(|plane| self.leaves.block(id, plane)).collect::<Leaf>()),
        }
    }

    fn population(&self, (id, level): Handle, _: u32) -> u128 {
        let mut known = self.populations.borrow_mut();
        known.small.resize_with(self.levels.len(), Vec::new);
        self.count(id, level, &mut known)
    }
}
