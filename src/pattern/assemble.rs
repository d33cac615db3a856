//! Joins leaves into a tree, from the top down: the list is parted in place into the four quarters of each square.

use super::leaf::LEAF_LEVEL;
use super::{Node, Pattern, level_to_hold, tree};
use crate::base::error::Result;
use crate::base::geometry::Rect;
use crate::base::memory;
use rustc_hash::FxHashSet;

/// A leaf's position, counted in leaves.
pub type Place = (i64, i64);

type Leaves<'a, T> = &'a mut [(Place, T)];
type MakeBranch<'a, T> = &'a mut dyn FnMut([T; 4]) -> Result<T>;

/// Of the smallest root that holds the leaves.
pub fn level_of<T>(leaves: &[(Place, T)]) -> u32 {
    let places = || leaves.iter().flat_map(|&((x, y), _)| [x, y]).map(|place| place << LEAF_LEVEL);
    let (first, last) = (places().min().unwrap_or(0), places().max().unwrap_or(0));
    level_to_hold(Rect::spanning((first, first), (last, last)))
}

/// No two leaves may have the same place.
pub fn assemble(mut leaves: Vec<(Place, Node)>, branch: MakeBranch<Node>) -> Result<Pattern> {
    let level = level_of(&leaves);
    Ok(Pattern::from_root(root(&mut leaves, level, branch)?, level))
}

/// Counts the distinct branches that the leaves need, for as long as `check` allows the count. A fingerprint stands
/// in for each, which takes a fraction of the time and memory.
pub fn count_branches(leaves: &[(Place, Node)], check: fn(usize) -> Result<()>) -> Result<usize> {
    let mixed = |value: u64| (value ^ value >> 29).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    memory::make_room(size_of_val(leaves))?;
    let mut prints: Vec<_> = leaves.iter().map(|(place, leaf)| (*place, leaf.address() as u64)).collect();
    let mut met = FxHashSet::default();
    root(&mut prints, level_of(leaves), &mut |children| {
        let print = children.into_iter().fold(1, |print, child| mixed(print ^ mixed(child)));
        memory::granted(met.try_reserve(1))?;
        met.insert(print);
        check(met.len()).map(|()| print)
    })?;
    Ok(met.len())
}

fn root<T: Default>(leaves: Leaves<T>, level: u32, branch: MakeBranch<T>) -> Result<T> {
    let corner = tree::extent(level).x >> LEAF_LEVEL;
    square(leaves, (corner, corner), level, branch)
}

fn square<T: Default>(leaves: Leaves<T>, (left, top): Place, level: u32, branch: MakeBranch<T>) -> Result<T> {
    if leaves.is_empty() || level == LEAF_LEVEL {
        return Ok(leaves.first_mut().map(|(_, leaf)| std::mem::take(leaf)).unwrap_or_default());
    }
    let half = 1 << (level - 1 - LEAF_LEVEL);
    let (middle, centre) = (left + half, top + half);
    let (north, south) = part(leaves, |(_, y)| y < centre);
    let [(nw, ne), (sw, se)] = [north, south].map(|leaves| part(leaves, |(x, _)| x < middle));
    let children = [
        square(nw, (left, top), level - 1, branch)?,
        square(ne, (middle, top), level - 1, branch)?,
        square(sw, (left, centre), level - 1, branch)?,
        square(se, (middle, centre), level - 1, branch)?,
    ];
    branch(children)
}

/// Those that come first, and the others.
fn part<T>(leaves: Leaves<T>, comes_first: impl Fn(Place) -> bool) -> (Leaves<T>, Leaves<T>) {
    let mut count = 0;
    for index in 0..leaves.len() {
        if comes_first(leaves[index].0) {
            leaves.swap(count, index);
            count += 1;
        }
    }
    leaves.split_at_mut(count)
}
