//! HashLife's recursion.
//!
//! Nothing travels faster than a cell a generation, so a square of side `4n` decides its own middle
//! half for `n` generations. That result is found from nine overlapping squares of half the side,
//! advanced half the way, and then four more that are put together from their results. Every result is
//! kept with its square, so whatever repeats in space or time is computed once. For a shorter step the
//! nine squares are only cropped.
//!
//! When the fuel runs out the recursion unwinds. Only finished results are kept, and the next try finds
//! them waiting, so no work is lost.

use super::quads::{self, QUAD_LEVEL};
use super::store::{EMPTY, Id, Store};
use crate::engine::kernel::{Kernel, Rows};
use crate::engine::square::{self, Alone, EMPTY_SQUARE, Square};
use crate::pattern::leaf::Leaf;
use crate::pattern::tree::Quadtree;
use crate::rule::LocalRule;
use smallvec::SmallVec;
use std::array::from_fn;

/// What looking up and storing costs, mostly in cache misses, in the units of [`crate::engine::work::Progress`].
const BRANCH_WORK: u64 = 9;
const LEAF_WORK: u64 = 4;

/// One try at a step of `2^power` generations.
pub struct Leap<'a> {
    pub store: &'a mut Store,
    pub kernel: &'a Kernel,
    pub generation: u64,
    pub power: u32,
    pub fuel: u64,
    pub work: u64,
}

impl Leap<'_> {
    /// Names the step that a square of this level takes.
    #[inline(always)]
    fn memo(&self, level: u32) -> u8 {
        (self.power.min(level - 2) + 1) as u8 | (self.kernel.phase(self.generation) as u8) << 7
    }

    /// The middle half of a square after the step, or `None` if the fuel ran out.
    #[inline(always)]
    pub fn result(&mut self, id: Id, level: u32) -> Option<Id> {
        let (branch, memo) = (&self.store.branches[id as usize], self.memo(level));
        if branch.memo == memo || id == EMPTY {
            return Some(branch.result);
        }
        self.compute(id, level)
    }

    // Kept out of `result`, so that known results cost no call.
    #[inline(never)]
    fn compute(&mut self, id: Id, level: u32) -> Option<Id> {
        let (children, memo) = (self.store.children(id), self.memo(level));
        let result = match self.kernel.cellwise() {
            Some(rule) if level == QUAD_LEVEL + 2 => self.step_quads(children, rule),
            None if level == self.store.bottom + 1 => self.step_leaves(children),
            _ => self.step_branches(children, level)?,
        };
        let branch = &mut self.store.branches[id as usize];
        (branch.memo, branch.result) = (memo, result);
        Some(result)
    }

    fn step_branches(&mut self, [nw, ne, sw, se]: [Id; 4], level: u32) -> Option<Id> {
        if self.work >= self.fuel {
            return None;
        }
        let below = level - 1;
        let quarters = [nw, ne, sw, se].map(|id| self.store.children(id));
        let [north, west, middle, east, south] = self.store.join_all(between(quarters), below);
        let mut nine = [nw, north, ne, west, middle, east, sw, south, se];
        for id in &mut nine {
            *id = if self.power >= level - 2 {
                self.result(*id, below)?
            } else {
                crop(self.store, self.kernel.planes(), *id, below)
            };
        }
        let [nw, ne, sw, se] = self.store.join_all(overlapping(nine), below);
        let four = [
            self.result(nw, below)?,
            self.result(ne, below)?,
            self.result(sw, below)?,
            self.result(se, below)?,
        ];
        self.work += BRANCH_WORK;
        Some(self.store.join(four, below))
    }

    /// The base case for quads: the same for an 8x8 square, whose parts are not stored.
    #[inline(never)]
    fn step_quads(&mut self, children: [Id; 4], rule: &LocalRule) -> Id {
        let quarters @ [nw, ne, sw, se] = children.map(|id| self.store.children(id));
        let [north, west, middle, east, south] = between(quarters);
        let (steps, mut nine, mut four) = (&mut self.store.steps, [EMPTY; 9], [EMPTY; 4]);
        for (quad, group) in nine.iter_mut().zip([nw, north, ne, west, middle, east, sw, south, se]) {
            *quad = if self.power > 0 { steps.of(group, rule) } else { quads::centre(group) };
        }
        for (quad, group) in four.iter_mut().zip(overlapping(nine)) {
            *quad = steps.of(group, rule);
        }
        self.work += LEAF_WORK;
        self.store.join(four, QUAD_LEVEL + 1)
    }

    /// The base case for leaves: up to eight generations of a 32x32 square, on the kernel.
    fn step_leaves(&mut self, leaves: [Id; 4]) -> Id {
        let generations = 1 << self.power.min(3);
        self.work += LEAF_WORK + generations * self.kernel.cost() * 2 / 3;
        if !self.kernel.is_plain() {
            return self.step_one_by_one(leaves, generations);
        }
        let [now, spare] = &mut [square_of(self.store, leaves, 0), EMPTY_SQUARE];
        let mut square = Alone { now, spare, generations };
        self.kernel.run(0, &mut square);
        self.store.leaf(&[square::centre(square.now)])
    }

    fn step_one_by_one(&mut self, leaves: [Id; 4], generations: u64) -> Id {
        let mut planes: SmallVec<[Square; 4]> =
            (0..self.kernel.planes()).map(|plane| square_of(self.store, leaves, plane)).collect();
        let mut spare = planes.clone();
        let (mut now, mut next) = (&mut planes[..], &mut spare[..]);
        for generation in self.generation..self.generation + generations {
            if self.kernel.sees_all_planes() {
                let rows: SmallVec<[Rows; 5]> =
                    now.iter().map(|plane| from_fn(|index| square::row_alone(plane, index))).collect();
                self.kernel.step_all_planes(&rows, next);
            } else {
                self.kernel
                    .run(generation, &mut Alone { now: &mut now[0], spare: &mut next[0], generations: 1 });
                self.kernel.age(now, next);
            }
            (now, next) = (next, now);
        }
        self.store.padded_leaf(now.iter().map(square::centre).collect())
    }
}

/// From a square's grandchildren: the five squares that lie across its quarters, in reading order.
#[inline(always)]
fn between([a, b, c, d]: [[Id; 4]; 4]) -> [[Id; 4]; 5] {
    [
        [a[1], b[0], a[3], b[2]],
        [a[2], a[3], c[0], c[1]],
        [a[3], b[2], c[1], d[0]],
        [b[2], b[3], d[0], d[1]],
        [c[1], d[0], c[3], d[2]],
    ]
}

/// The four groups of two by two among three by three.
#[inline(always)]
fn overlapping(nine: [Id; 9]) -> [[Id; 4]; 4] {
    let group = |at: usize| [nine[at], nine[at + 1], nine[at + 3], nine[at + 4]];
    [group(0), group(1), group(3), group(4)]
}

fn square_of(store: &Store, leaves: [Id; 4], plane: usize) -> Square {
    square::from_blocks(leaves.map(|leaf| store.block(leaf, plane)))
}

/// The middle half of a square, as it is now.
pub fn crop(store: &mut Store, planes: usize, id: Id, level: u32) -> Id {
    let children = store.children(id);
    if level - 1 == store.bottom {
        if planes == 1 {
            return store.leaf(&[square::centre(&square_of(store, children, 0))]);
        }
        let centre: Leaf =
            (0..planes).map(|plane| square::centre(&square_of(store, children, plane))).collect();
        return store.padded_leaf(centre);
    }
    store.join(from_fn(|quadrant| store.children(children[quadrant])[3 - quadrant]), level - 1)
}
