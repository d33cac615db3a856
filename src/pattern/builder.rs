//! Makes a pattern from runs of cells or from whole leaves, in any order.

use super::assemble::{Place, assemble, count_branches, level_of};
use super::leaf::{self, Block, LEAF_LEVEL, LEAF_SIDE, Leaf};
use super::limits::{MOST_BLOCKS, MOST_NODES, check_blocks, check_nodes, check_pool};
use super::long_runs::{self, LONG_RUN};
use super::{Cells, NODE_BYTES, Node, Pattern, Pool, Run, Squares, node_bytes};
use crate::base::error::{Result, refusal};
use crate::base::geometry::Rect;
use crate::base::memory::{self, Meter};
use rustc_hash::FxHashMap;

/// When this many squares are filled, the rest are counted before they are.
const MOST_UNCOUNTED_BLOCKS: usize = 1 << 18;

#[derive(Default)]
pub struct Builder {
    leaves: Vec<(Place, Leaf)>,
    index: FxHashMap<Place, u32>,
    /// The leaf painted last; the next run is most often in it, or in the one made after it.
    current: usize,
    long_runs: Vec<Run>,
    /// Bit planes and long runs.
    blocks: usize,
    has_foreseen: bool,
    /// For the planes after a leaf's first, which are not in the list.
    meter: Meter,
}

impl Builder {
    /// Once the pattern proves large, has `trace` go over all its runs, and refuses if they would pass the limit.
    pub fn foresee(&mut self, trace: impl FnOnce(&mut Squares)) -> Result<()> {
        if self.blocks <= MOST_UNCOUNTED_BLOCKS || self.has_foreseen {
            return Ok(());
        }
        self.has_foreseen = true;
        let mut squares = Squares::default();
        trace(&mut squares);
        check_blocks(squares.total())
    }

    fn add_blocks(&mut self, count: usize) -> Result<()> {
        self.blocks += count;
        check_blocks(self.blocks)?;
        self.meter.admit(self.blocks - self.leaves.len(), 2 * size_of::<Block>(), |_| Ok(()))
    }

    /// Paints `length` cells rightwards from (x, y).
    pub fn paint_run(&mut self, x: i64, y: i64, length: u64, state: u8) -> Result<()> {
        let run = Rect::new(x, y, length, 1).checked()?;
        if length >= LONG_RUN {
            memory::granted(self.long_runs.try_reserve(1))?;
            self.long_runs.push(Run { x, y, length, state });
            return self.add_blocks(1);
        }
        let (mut x, end) = (x, run.right());
        while x < end {
            let first = x as usize % LEAF_SIDE;
            let count = (end - x).min((LEAF_SIDE - first) as i64);
            let leaf = self.leaf_at((x >> LEAF_LEVEL, y >> LEAF_LEVEL))?;
            let planes_before = leaf.len();
            leaf::paint(leaf, leaf::columns(first, count as usize), y as usize % LEAF_SIDE, state);
            if let added @ 1.. = leaf.len() - planes_before {
                self.add_blocks(added)?;
            }
            x += count;
        }
        Ok(())
    }

    fn leaf_at(&mut self, place: Place) -> Result<&mut Leaf> {
        let is_at = |index: usize| self.leaves.get(index).is_some_and(|(found, _)| *found == place);
        if is_at(self.current + 1) {
            self.current += 1;
        } else if !is_at(self.current) {
            self.current = match self.index.get(&place) {
                Some(&index) => index as usize,
                None => self.add_leaf(place)?,
            };
        }
        Ok(&mut self.leaves[self.current].1)
    }

    /// Refuses before the lists would double for a leaf past the limit.
    fn add_leaf(&mut self, place: Place) -> Result<usize> {
        let index = self.leaves.len();
        check_blocks(self.blocks + 1)?;
        memory::granted(self.leaves.try_reserve(1).and(self.index.try_reserve(1)))?;
        self.leaves.push((place, Leaf::new()));
        self.index.insert(place, index as u32);
        Ok(index)
    }

    pub fn finish(self) -> Result<Pattern> {
        drop(self.index);
        let mut pool = Pool::default();
        memory::make_room(self.leaves.len() * size_of::<(Place, Node)>())?;
        let mut leaves = Vec::with_capacity(self.leaves.len());
        for (place, planes) in self.leaves {
            leaves.push((place, pool.leaf(&planes)));
            check_pool(&mut pool)?;
        }
        // Lone leaves far apart each need a branch at every level.
        if leaves.len().saturating_mul(level_of(&leaves) as usize) > MOST_NODES {
            count_branches(&leaves, check_nodes)?;
        }
        let long_runs = long_runs::pattern_of(&self.long_runs, &mut pool)?;
        let short_runs =
            assemble(leaves, &mut |children| check_pool(&mut pool).map(|()| pool.branch(children)))?;
        if !long_runs.is_empty() {
            short_runs.make_room_to_rewrite()?;
        }
        Ok(short_runs.overlaid(&long_runs))
    }
}

impl Pattern {
    /// A copy of an engine's cells.
    pub fn copy_of(cells: &dyn Cells, mut meter: Meter) -> Result<Self> {
        let (mut leaves, mut room) = (Vec::new(), Ok(()));
        // Looking for equal leaves would double the time of a snapshot, and busy boards have few.
        cells.each_leaf(Rect::PLANE, &mut |x, y, planes| {
            if room.is_ok() {
                leaves.push(((x >> LEAF_LEVEL, y >> LEAF_LEVEL), Node::leaf(planes)));
                room = meter.admit(leaves.len(), node_bytes(planes.len()), |more| leaves.try_reserve(more));
            }
        });
        let mut nodes = room.map(|()| leaves.len())?;
        assemble(leaves, &mut |children| {
            nodes += 1;
            meter.admit(nodes, NODE_BYTES, |_| Ok(())).map(|()| Node::branch(children))
        })
    }

    /// A pattern of the runs that `each_run` gives, row by row. It is asked twice for those of a large pattern.
    pub fn from_rows(each_run: impl Fn(&mut dyn FnMut(Run) -> Result<()>) -> Result<()>) -> Result<Self> {
        let mut builder = Builder::default();
        each_run(&mut |run| {
            builder.paint_run(run.x, run.y, run.length, run.state)?;
            builder.foresee(|squares| {
                // A fault is reported when the painting comes to it.
                let _ = each_run(&mut |run| {
                    squares.touch(run.x, run.y, run.length);
                    Ok(())
                });
            })
        })?;
        builder.finish()
    }

    /// A pattern of the listed cells.
    pub fn from_cells(cells: impl IntoIterator<Item = (i64, i64, u8)>) -> Result<Self> {
        let mut builder = Builder::default();
        cells.into_iter().try_for_each(|(x, y, state)| builder.paint_run(x, y, 1, state))?;
        builder.finish()
    }

    /// Makes each cell of `area` alive with probability `density`, the same for the same seed.
    pub fn random(area: Rect, density: f64, seed: u64) -> Result<Self> {
        if !(0.0..=1.0).contains(&density) {
            return Err(refusal!(Argument, "The density must be from 0 to 1."));
        }
        let area = area.checked()?;
        if area.area() == 0 {
            return Ok(Self::default());
        }
        let span = |first: i64, end: i64| first >> LEAF_LEVEL..=(end - 1) >> LEAF_LEVEL;
        if area.width.div_ceil(16) as u128 * area.height.div_ceil(16) as u128 > MOST_BLOCKS as u128 / 2 {
            return Err(refusal!(
                Limit,
                "That area is too large to fill at random: the limit is 2^29 cells, in squares of 16×16."
            ));
        }
        memory::make_room((area.width.div_ceil(16) * area.height.div_ceil(16)) as usize * 2 * NODE_BYTES)?;
        let mut random = fastrand::Rng::with_seed(seed);
        let odds = (density * 65536.0).round() as u32;
        let mut leaves = Vec::new();
        for y in span(area.y, area.bottom()) {
            for x in span(area.x, area.right()) {
                let block: Block = bytemuck::cast([(); 4].map(|_| biased_bits(&mut random, odds)));
                leaves.push(((x, y), Node::leaf(&[block])));
            }
        }
        Ok(assemble(leaves, &mut |children| Ok(Node::branch(children)))?.clipped(area))
    }
}

/// 64 bits, each set with probability `odds / 65536`: every binary digit of the odds, lowest first,
/// halves the chance so far and adds a half if the digit is 1.
fn biased_bits(random: &mut fastrand::Rng, odds: u32) -> u64 {
    if odds >= 65536 {
        return u64::MAX;
    }
    (odds.trailing_zeros()..16).fold(0, |bits, digit| match odds >> digit & 1 {
        1 => bits | random.u64(..),
        _ => bits & random.u64(..),
    })
}
