//! Makes a pattern from runs of cells or from whole leaves, in any order.

use super::leaf::{self, Block, LEAF_LEVEL, LEAF_SIDE, Leaf};
use super::{Cells, Node, Pattern, Pool, Run, long_runs};
use crate::error::{Error, Result, refusal};
use crate::geometry::Rect;
use crate::memory;
use rustc_hash::FxHashMap;

/// The most 16x16 bit planes and long runs, and the most tree nodes, that a pattern read cell by cell may have.
pub const MOST_BLOCKS: usize = 1 << 22;
const MOST_NODES: usize = MOST_BLOCKS * 3 / 2;

/// Runs this long wait until the end, where the squares that they fill alike are made only once.
const LONG_RUN: u64 = 256;

/// What twice as many leaves take, in the list and then as nodes, for each leaf so far.
const BYTES_TO_DOUBLE_A_LEAF: usize = 300;

/// A square's position, counted in squares of its own size.
type Place = (i64, i64);

#[derive(Default)]
pub struct Builder {
    leaves: Vec<(Place, Leaf)>,
    index: FxHashMap<Place, u32>,
    /// The leaf painted last; the next run is most often in it, or in the one made after it.
    current: usize,
    long_runs: Vec<Run>,
    blocks: usize,
}

fn too_large() -> Error {
    refusal!(
        Limit,
        "The pattern is too large: the limit is {MOST_BLOCKS} occupied 16×16 squares. Macrocell files can hold more."
    )
}

impl Builder {
    /// Paints `length` cells rightwards from (x, y).
    pub fn paint_run(&mut self, x: i64, y: i64, length: u64, state: u8) -> Result<()> {
        let run = Rect::new(x, y, length, 1).checked()?;
        if length >= LONG_RUN {
            self.long_runs.push(Run { x, y, length, state });
            self.blocks += 1;
            return if self.blocks > MOST_BLOCKS { Err(too_large()) } else { Ok(()) };
        }
        let (mut x, end) = (x, run.right());
        while x < end {
            let first = x as usize % LEAF_SIDE;
            let count = (end - x).min((LEAF_SIDE - first) as i64);
            let leaf = self.leaf_at((x >> LEAF_LEVEL, y >> LEAF_LEVEL))?;
            let planes_before = leaf.len();
            leaf::paint(leaf, leaf::columns(first, count as usize), y as usize % LEAF_SIDE, state);
            self.blocks += leaf.len() - planes_before;
            if self.blocks > MOST_BLOCKS {
                return Err(too_large());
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
        if self.blocks >= MOST_BLOCKS {
            return Err(too_large());
        }
        if index == self.leaves.capacity() {
            memory::make_room(index * BYTES_TO_DOUBLE_A_LEAF)?;
        }
        self.leaves.push((place, Leaf::new()));
        self.index.insert(place, index as u32);
        Ok(index)
    }

    pub fn finish(self) -> Result<Pattern> {
        drop(self.index);
        let mut pool = Pool::default();
        let leaves = self.leaves.into_iter().map(|(place, planes)| (place, pool.leaf(&planes))).collect();
        let long_runs =
            long_runs::pattern_of(&self.long_runs, &mut pool, MOST_NODES).ok_or_else(too_large)?;
        Ok(assemble(leaves, pool, MOST_NODES).ok_or_else(too_large)?.overlaid(&long_runs))
    }
}

/// Joins squares into their parents, level by level, until only the four around (0, 0) are left.
fn assemble(mut squares: Vec<(Place, Node)>, mut pool: Pool, most_nodes: usize) -> Option<Pattern> {
    let mut level = LEAF_LEVEL;
    let touches_origin = |&((x, y), _): &(Place, Node)| (-1..=0).contains(&x) && (-1..=0).contains(&y);
    while !squares.iter().all(touches_origin) {
        let mut parents = FxHashMap::<Place, [Node; 4]>::default();
        for ((x, y), node) in squares {
            parents.entry((x >> 1, y >> 1)).or_default()[((y & 1) * 2 + (x & 1)) as usize] = node;
        }
        squares = parents.into_iter().map(|(place, children)| (place, pool.branch(children))).collect();
        level += 1;
        if pool.size() > most_nodes {
            return None;
        }
    }
    let mut children = [Node::EMPTY; 4];
    for ((x, y), node) in squares {
        children[((y + 1) * 2 + x + 1) as usize] = node;
    }
    Some(Pattern::from_root(Node::branch(children), level + 1))
}

impl Pattern {
    /// A copy of an engine's cells.
    pub fn copy_of(cells: &dyn Cells) -> Self {
        let mut leaves = Vec::new();
        // Looking for equal leaves would double the time of a snapshot, and busy boards have few.
        cells.each_leaf(Rect::PLANE, &mut |x, y, planes| {
            leaves.push(((x >> LEAF_LEVEL, y >> LEAF_LEVEL), Node::leaf(planes)))
        });
        assemble(leaves, Pool::default(), usize::MAX).unwrap_or_default()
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
        memory::make_room((area.area() / 256) as usize * BYTES_TO_DOUBLE_A_LEAF / 2)?;
        let mut random = fastrand::Rng::with_seed(seed);
        let odds = (density * 65536.0).round() as u32;
        let mut leaves = Vec::new();
        for y in span(area.y, area.bottom()) {
            for x in span(area.x, area.right()) {
                let block: Block = bytemuck::cast([(); 4].map(|_| biased_bits(&mut random, odds)));
                leaves.push(((x, y), Node::leaf(&[block])));
            }
        }
        Ok(assemble(leaves, Pool::default(), usize::MAX).unwrap_or_default().clipped(area))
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
