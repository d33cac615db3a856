//! The plane as a memoised quadtree, for patterns that repeat themselves.
//!
//! Any number of generations is a sum of powers of two. The small ones come first and the steps then
//! double, so that progress shows early. The root changes only when a step is finished. At the memory
//! cap the store is collected, then the step is shortened, and only then is the cap reported.

mod arena;
mod base;
mod index;
mod leap;
mod leaves;
mod level;
mod parts;
mod quads;
mod store;

use super::kernel::Kernel;
use super::square::SQUARE_LEVEL;
use super::work::{Order, WorkDone, out_of_memory};
use crate::base::error::{Result, refusal};
use crate::base::geometry::Rect;
use crate::base::memory::Meter;
use crate::pattern::leaf::{self, LEAF_LEVEL, Leaf};
use crate::pattern::tree::{self, Quadtree, TOP_LEVEL};
use crate::pattern::{Cells, LOWEST_ROOT, Node, Patch, Pattern, level_to_hold, node_bytes};
use index::{EMPTY, Id};
use leap::{Leap, MOST_SQUARES_UNDER_WAY, Unfinished};
use rustc_hash::FxHashMap;
use store::{Handle, Store};

/// The base case takes eight generations as cheaply as one.
const FIRST_PACE: u32 = 3;
/// Each step goes through the whole tree, however short. A large machine is spared the short ones, if it can wait.
const FIRST_PACE_OF_A_MACHINE: u32 = 16;

/// Steps that add less than this only leave litter, as behind a lone ship.
const LITTER_STEP_BYTES: usize = 1 << 17;
const MOST_LITTER_BYTES: usize = 1 << 20;

pub struct HashLife {
    store: Store,
    unfinished: Unfinished,
    /// Centred on (0, 0).
    root: Id,
    level: u32,
    /// The longest step to try, as a power of two.
    pace: u32,
    /// The generations of the step that is under way.
    under_way: u64,
    work_in_step: u64,
    work_at_half_pace: u64,
    /// The store's size when the last step ended, and how much of it is litter.
    bytes_before_step: usize,
    litter: usize,
    /// Whether the store has been collected since the last step ended.
    collected: bool,
    /// Until the first step: whether the pattern is large, and made of few distinct parts.
    pub is_machine: bool,
}

impl HashLife {
    pub fn new(kernel: &Kernel) -> Self {
        let bottom = if kernel.cellwise().is_some() { quads::QUAD_LEVEL } else { LEAF_LEVEL };
        Self {
            store: Store::new(kernel.planes(), bottom),
            unfinished: Unfinished::default(),
            root: EMPTY,
            level: LOWEST_ROOT,
            pace: FIRST_PACE,
            under_way: 0,
            work_in_step: 0,
            work_at_half_pace: 0,
            bytes_before_step: 0,
            litter: 0,
            collected: false,
            is_machine: false,
        }
    }

    /// Replaces the cells, and keeps the results known so far.
    pub fn load(&mut self, pattern: &Pattern) {
        let (root, level) = pattern.root();
        // An empty pattern joins nothing, and its root's level must be there.
        self.store.add_levels_up_to(level);
        (self.root, self.level) = (self.import(root, level, &mut FxHashMap::default()), level);
        (self.pace, self.under_way, self.bytes_before_step) = (FIRST_PACE, 0, self.bytes());
    }

    fn import<'a>(&mut self, node: &'a Node, level: u32, known: &mut FxHashMap<&'a Node, Id>) -> Id {
        if node.is_empty() {
            return EMPTY;
        }
        if level == LEAF_LEVEL {
            return self.store.leaf(Leaf::from_slice(node.planes()));
        }
        if let Some(&id) = known.get(node) {
            return id;
        }
        let children = node.children().each_ref().map(|child| self.import(child, level - 1, known));
        let id = self.store.join(children, level);
        known.insert(node, id);
        id
    }

    pub fn snapshot(&self, mut meter: Meter) -> Result<Pattern> {
        let root = self.export(self.root, self.level, &mut FxHashMap::default(), &mut meter)?;
        Ok(Pattern::from_root(root, self.level))
    }

    fn export(
        &self,
        id: Id,
        level: u32,
        known: &mut FxHashMap<Handle, Node>,
        meter: &mut Meter,
    ) -> Result<Node> {
        if id == EMPTY {
            return Ok(Node::EMPTY);
        }
        if let Some(node) = known.get(&(id, level)) {
            return Ok(node.clone());
        }
        let node = if level == LEAF_LEVEL {
            self.store.read_leaf((id, level), Node::leaf)
        } else {
            let mut child = |quadrant: usize| {
                self.export(self.store.children_of(id, level)[quadrant], level - 1, known, meter)
            };
            Node::branch([child(0)?, child(1)?, child(2)?, child(3)?])
        };
        meter.admit(known.len(), node_bytes(self.store.leaves.planes), |more| known.try_reserve(more))?;
        known.insert((id, level), node.clone());
        Ok(node)
    }

    pub fn bytes(&self) -> usize {
        self.store.bytes()
    }

    /// What its lists and indexes may ask for at once, to take this many more squares.
    pub fn bytes_to_grow(&self, more: usize) -> usize {
        self.store.bytes_to_grow(more + MOST_SQUARES_UNDER_WAY)
    }

    pub fn distinct_leaves(&self) -> usize {
        self.store.leaves.count - 1
    }

    pub fn under_way(&self) -> u64 {
        self.under_way
    }

    pub fn population(&self) -> u128 {
        self.store.population((self.root, self.level), self.level)
    }

    pub fn bounds(&self) -> Option<Rect> {
        self.store.bounds((self.root, self.level), self.level)
    }

    pub fn count_tiles(&self) -> u64 {
        self.store.count_squares((self.root, self.level), self.level, SQUARE_LEVEL, &mut FxHashMap::default())
    }

    /// Whether the cells are so far out that only this engine can tell when they leave the plane.
    pub fn is_far_out(&self) -> bool {
        self.level == TOP_LEVEL
    }

    pub fn get(&self, x: i64, y: i64) -> u8 {
        self.store.get((self.root, self.level), self.level, x, y)
    }

    pub fn set(&mut self, x: i64, y: i64, state: u8) {
        while self.level < level_to_hold(Rect::new(x, y, 1, 1)) {
            (self.root, self.level) = self.with_margin((self.root, self.level));
        }
        if let Some((x, y)) = tree::offset_in(self.level, x, y) {
            let before = self.bytes();
            self.root = self.with_cell(self.root, self.level, x, y, state);
            self.litter += self.bytes() - before;
        }
        if self.has_much_litter() {
            self.collect(usize::MAX);
            self.bytes_before_step = self.bytes();
        }
    }

    fn with_cell(&mut self, id: Id, level: u32, x: u64, y: u64, state: u8) -> Id {
        if level == LEAF_LEVEL {
            let mut planes = self.store.read_leaf((id, level), Leaf::from_slice);
            leaf::paint(&mut planes, 1 << (x % 16), y as usize % 16, state);
            return self.store.leaf(planes);
        }
        let (mut children, quadrant) = (self.store.children_of(id, level), tree::quadrant(level, x, y));
        children[quadrant] = self.with_cell(children[quadrant], level - 1, x, y, state);
        self.store.join(children, level)
    }

    /// The same cells in the middle of a square of twice the side.
    fn with_margin(&mut self, (id, level): Handle) -> Handle {
        let children = self.store.children_of(id, level);
        let quarters = [0, 1, 2, 3].map(|quadrant| {
            let mut margin = [EMPTY; 4];
            margin[3 - quadrant] = children[quadrant];
            self.store.join(margin, level)
        });
        (self.store.join(quarters, level + 1), level + 1)
    }

    fn without_margin(&mut self, (mut id, mut level): Handle) -> Handle {
        while level > LOWEST_ROOT {
            let inner = (parts::crop(&mut self.store, id, level), level - 1);
            if self.with_margin(inner).0 != id {
                break;
            }
            (id, level) = inner;
        }
        (id, level)
    }

    /// Adds what it achieves to `progress`, also when it then fails.
    pub fn advance(&mut self, kernel: &Kernel, order: Order, progress: &mut WorkDone) -> Result<()> {
        let Order { generation, wanted, fuel, cap, .. } = order;
        if std::mem::take(&mut self.is_machine) && order.patience == u64::MAX {
            self.pace = FIRST_PACE_OF_A_MACHINE;
        }
        while progress.generations < wanted && progress.work < fuel {
            self.make_room(cap)?;
            let power = self.pace.min((wanted - progress.generations).trailing_zeros());
            self.under_way = 1 << power;
            // The cells must lie in the middle quarter, with room to grow by the step on every side.
            let mut padded = self.with_margin((self.root, self.level));
            while padded.1 < power + 2 {
                padded = self.with_margin(padded);
            }
            let (padded, level) = self.with_margin(padded);
            // Fuel in small portions lets the cap be checked between them.
            let fuel = (fuel - progress.work).min(cap as u64 / 1024 + 1);
            let mut leap = Leap {
                store: &mut self.store,
                unfinished: &mut self.unfinished,
                kernel,
                generation: generation + progress.generations,
                power,
                fuel,
                work: 0,
            };
            let result = leap.result(padded, level);
            progress.work += leap.work + level as u64;
            self.work_in_step += leap.work;
            match result.map(|result| self.without_margin((result, level - 1))) {
                None => {}
                Some((_, level)) if level > TOP_LEVEL && power == 0 => {
                    return Err(refusal!(
                        Limit,
                        "The pattern has reached the edge of the plane: coordinates have a limit of ±2^62."
                    ));
                }
                Some((_, level)) if level > TOP_LEVEL => self.pace = power - 1,
                Some(root) => {
                    (self.root, self.level) = root;
                    progress.generations += 1 << power;
                    self.finish_step(power, order);
                }
            }
        }
        Ok(())
    }

    fn finish_step(&mut self, power: u32, Order { cap, patience, .. }: Order) {
        let work = std::mem::take(&mut self.work_in_step);
        let added = self.bytes().saturating_sub(self.bytes_before_step);
        let is_worth_doubling = work < patience || work < self.work_at_half_pace / 2 * 3;
        if power == self.pace && is_worth_doubling && added < cap / 8 && !self.collected {
            (self.pace, self.work_at_half_pace) = ((self.pace + 1).min(63), work);
        }
        self.litter += if added < LITTER_STEP_BYTES { added } else { 0 };
        // Collecting between steps loses least.
        if self.bytes() > cap / 4 * 3 || self.has_much_litter() {
            self.collect(cap);
        }
        (self.under_way, self.collected, self.bytes_before_step) = (0, false, self.bytes());
    }

    fn has_much_litter(&self) -> bool {
        self.litter > MOST_LITTER_BYTES.max(self.bytes() / 2)
    }

    fn collect(&mut self, cap: usize) {
        self.sweep(true);
        if self.bytes() > cap / 2 {
            self.sweep(false);
        }
        self.litter = 0;
    }

    fn sweep(&mut self, keep_results: bool) {
        (self.root, self.unfinished) =
            (self.store.collect((self.root, self.level), keep_results), Unfinished::default());
    }

    fn make_room(&mut self, cap: usize) -> Result<()> {
        if self.bytes() <= cap {
            return Ok(());
        }
        let hopeless = self.collected && self.under_way <= 1;
        self.pace = self.under_way.max(1).ilog2().saturating_sub(1);
        self.sweep(false);
        self.collected = !hopeless;
        if hopeless || self.bytes() > cap / 4 * 3 {
            return Err(out_of_memory(cap));
        }
        Ok(())
    }
}

impl Cells for HashLife {
    fn visit(&self, area: Rect, detail: u32, found: &mut dyn FnMut(i64, i64, Patch)) {
        self.store.visit((self.root, self.level), self.level, area, detail, found);
    }
}

#[cfg(all(test, not(target_arch = "wasm32")))]
impl HashLife {
    pub fn force_collection(&mut self, keep_results: bool) {
        self.sweep(keep_results);
    }
}
