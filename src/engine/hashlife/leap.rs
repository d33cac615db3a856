//! HashLife's recursion.
//!
//! Nothing travels faster than a cell a generation, so a square of side `4n` decides its own middle
//! half for `n` generations. That result is found from nine overlapping squares of half the side,
//! advanced half the way, and then four more that are put together from their results. Every result is
//! kept with its square, so whatever repeats in space or time is computed once. For a shorter step the
//! nine squares are only cropped.
//!
//! The squares of one size go through those stages in batches, so that their look-ups wait for memory together.
//! Each size has a [`LevelWork`] for its batch, and so the work can stop when the fuel runs out, and go on from there.

use super::base;
use super::index::{EMPTY, Id, Sieve};
use super::parts::{between, crop, overlapping};
use super::quads::QUAD_LEVEL;
use super::store::Store;
use crate::engine::kernel::Kernel;
use crate::pattern::leaf::Block;

/// What looking up and storing costs, mostly in cache misses, in the units of [`crate::engine::work::WorkDone`].
const BRANCH_WORK: u64 = 6;
const LEAF_WORK: u64 = 2;
const MOST_IN_A_BATCH: usize = 96;
/// What batches can add to one level before their work is counted: ten joins from above, and nine crops from above that.
pub const MOST_SQUARES_UNDER_WAY: usize = MOST_IN_A_BATCH * 19;

/// What a work's batch has asked of the work below.
#[derive(Default, PartialEq)]
enum Asked {
    #[default]
    Nothing,
    Nine,
    Four,
}

/// The work on the squares of one level.
#[derive(Default)]
struct LevelWork {
    /// The squares that the work above asks about, each to be replaced by its result.
    squares: Vec<Id>,
    /// Which of them had no result yet.
    waiting: Sieve,
    /// The distinct ones among those. The batch is at the end.
    unknown: Vec<Id>,
    asked: Asked,
}

/// A step that is under way. It must be dropped when the store is collected.
#[derive(Default)]
pub struct Unfinished {
    /// The square, its level and the [name](Leap::memo) of its step.
    goal: Option<(Id, u32, u8)>,
    /// By level.
    level_work: Vec<LevelWork>,
    groups: Vec<[Id; 4]>,
    leaves: Vec<[Block; 4]>,
    blocks: Vec<Block>,
    results: Vec<Id>,
    misses: Sieve,
}

/// One try at a step of `2^power` generations.
pub struct Leap<'a> {
    pub store: &'a mut Store,
    pub unfinished: &'a mut Unfinished,
    pub kernel: &'a Kernel,
    pub generation: u64,
    pub power: u32,
    pub fuel: u64,
    pub work: u64,
}

impl Leap<'_> {
    /// Names the step that a square of this level takes.
    fn memo(&self, level: u32) -> u8 {
        (self.power.min(level - 2) + 1) as u8 | (self.kernel.phase(self.generation) as u8) << 7
    }

    /// The middle half of a square after the step, or `None` if the fuel ran out.
    pub fn result(&mut self, id: Id, level: u32) -> Option<Id> {
        let (goal, mut level_work) =
            (Some((id, level, self.memo(level))), std::mem::take(&mut self.unfinished.level_work));
        level_work.resize_with(level as usize + 1, LevelWork::default);
        if self.unfinished.goal != goal {
            level_work.iter_mut().for_each(|work| work.asked = Asked::Nothing);
            let top = &mut level_work[level as usize];
            top.squares.clear();
            top.squares.push(id);
            self.ask(top, level);
        }
        let result = self.answer(&mut level_work).map(|()| level_work[level as usize].squares[0]);
        (self.unfinished.goal, self.unfinished.level_work) = (goal.filter(|_| result.is_none()), level_work);
        result
    }

    /// Replaces a work's squares by their results where those are known, and lists the others.
    fn ask(&mut self, LevelWork { squares, waiting, unknown, .. }: &mut LevelWork, level: u32) {
        let (memo, branches) = (self.memo(level), &mut self.store.levels[level as usize].branches[..]);
        // The empty square's result is always known.
        branches[EMPTY as usize].memo = memo;
        let squares = &mut squares[..];
        waiting.sift(squares.len(), |place| {
            let id = &mut squares[place];
            let branch = &branches[*id as usize];
            *id = std::hint::select_unpredictable(branch.memo == memo, branch.result, *id);
            branch.memo == memo
        });
        // While they are listed the memo marks them, at the cost of any result for another step.
        unknown.clear();
        waiting.each_failed(|place| {
            if std::mem::replace(&mut branches[squares[place] as usize].memo, memo) != memo {
                unknown.push(squares[place]);
            }
        });
        for &id in &*unknown {
            let branch = &mut branches[id as usize];
            (branch.memo, branch.result) = (0, EMPTY);
        }
    }

    /// Finds the results that the last of these level_work still owes.
    fn answer(&mut self, level_work: &mut [LevelWork]) -> Option<()> {
        let (work, below) = level_work.split_last_mut()?;
        let level = below.len() as u32;
        while !work.unknown.is_empty() {
            if self.work >= self.fuel {
                return None;
            }
            let start = work.unknown.len().saturating_sub(MOST_IN_A_BATCH);
            let batch = &work.unknown[start..];
            if level == self.store.bottom + if self.store.bottom == QUAD_LEVEL { 2 } else { 1 } {
                self.step_base(batch, level);
            } else {
                self.step_branches(batch, &mut work.asked, below)?;
            }
            let (memo, branches) = (self.memo(level), &mut self.store.levels[level as usize].branches[..]);
            for (&id, result) in batch.iter().zip(self.unfinished.results.drain(..)) {
                let branch = &mut branches[id as usize];
                (branch.memo, branch.result) = (memo, result);
            }
            work.unknown.truncate(start);
        }
        let (LevelWork { squares, waiting, .. }, branches) = (work, self.store.branches(level));
        waiting.each_failed(|place| squares[place] = branches[squares[place] as usize].result);
        Some(())
    }

    fn step_branches(&mut self, batch: &[Id], asked: &mut Asked, below: &mut [LevelWork]) -> Option<()> {
        let level_below = below.len() - 1;
        let is_full_step = self.power >= level_below as u32 - 1;
        if *asked == Asked::Nothing {
            let work = &mut below[level_below];
            self.split_in_nine(batch, &mut work.squares, level_below as u32);
            if is_full_step {
                self.ask(work, level_below as u32);
            }
            *asked = Asked::Nine;
        }
        if *asked == Asked::Nine {
            if is_full_step {
                self.answer(below)?;
            } else {
                for id in &mut below[level_below].squares {
                    *id = crop(self.store, *id, level_below as u32);
                }
            }
            let work = &mut below[level_below];
            self.regroup_in_four(&mut work.squares, level_below as u32);
            self.ask(work, level_below as u32);
            *asked = Asked::Four;
        }
        self.answer(below)?;
        let fours = below[level_below].squares.as_chunks().0;
        let Unfinished { results, misses, .. } = self.unfinished;
        self.store.levels[level_below].join_all(fours, results, misses);
        self.work += BRANCH_WORK * batch.len() as u64;
        *asked = Asked::Nothing;
        Some(())
    }

    /// Lists the four quarters of every square, and then the five that lie between them.
    fn split_in_nine(&mut self, batch: &[Id], nines: &mut Vec<Id>, level: u32) {
        let Unfinished { groups, misses, .. } = self.unfinished;
        let (squares, parts) = (self.store.branches(level + 1), self.store.branches(level));
        nines.resize(batch.len() * 4, EMPTY);
        groups.resize(batch.len() * 5, [EMPTY; 4]);
        for ((&id, quarters), five) in batch.iter().zip(nines.as_chunks_mut().0).zip(groups.as_chunks_mut().0)
        {
            *quarters = squares[id as usize].children;
            *five = between(quarters.map(|id| parts[id as usize].children));
        }
        self.store.levels[level as usize].join_all(groups, nines, misses);
    }

    /// Replaces the nine results of every square by the four squares that they make.
    fn regroup_in_four(&mut self, squares: &mut Vec<Id>, level: u32) {
        let (Unfinished { groups, misses, .. }, count) = (&mut *self.unfinished, squares.len() / 9);
        let (corners, sides) = squares.split_at(count * 4);
        groups.resize(count * 4, [EMPTY; 4]);
        let nines = corners.as_chunks().0.iter().zip(sides.as_chunks().0);
        for (four, (&corners, &sides)) in groups.as_chunks_mut().0.iter_mut().zip(nines) {
            *four = overlapping(corners, sides);
        }
        squares.clear();
        self.store.levels[level as usize].join_all(groups, squares, misses);
    }

    fn step_base(&mut self, batch: &[Id], level: u32) {
        let (store, kernel, generations) = (&mut *self.store, self.kernel, 1 << self.power.min(level - 2));
        let Unfinished { groups, leaves, blocks, results, misses, .. } = self.unfinished;
        self.work += LEAF_WORK * batch.len() as u64;
        if let Some(rule) = kernel.cellwise() {
            groups.clear();
            groups.extend(batch.iter().map(|&id| base::step_quads(store, rule, id, generations)));
            return store.levels[level as usize - 1].join_all(groups, results, misses);
        }
        self.work += generations * kernel.cost() * 2 / 3 * batch.len() as u64;
        if kernel.is_plain() {
            leaves.clear();
            leaves.extend(
                batch.iter().map(|&id| store.children_of(id, level).map(|leaf| store.leaves.block(leaf, 0))),
            );
            blocks.clear();
            blocks.extend(leaves.iter().map(|&leaves| base::step_plain(kernel, leaves, generations)));
            store.leaves.find_or_add_all(blocks, results, misses);
        } else {
            let generations = self.generation..self.generation + generations;
            results.extend(batch.iter().map(|&id| base::step_planes(store, kernel, id, generations.clone())));
        }
    }
}
