//! Joins leaves into a tree, from the top down: the list is parted in place into the four quarters of each square.

use super::leaf::LEAF_LEVEL;
use super::{Node, Pattern, level_to_hold, tree};
use crate::error::Result;
use crate::geometry::Rect;

/// A leaf's position, counted in leaves.
pub type Place = (i64, i64);

type Leaves<'a> = &'a mut [(Place, Node)];
type MakeBranch<'a> = &'a mut dyn FnMut([Node; 4]) -> Result<Node>;

/// No two leaves may have the same place.
pub fn assemble(mut leaves: Vec<(Place, Node)>, branch: MakeBranch) -> Result<Pattern> {
    let places = || leaves.iter().flat_map(|&((x, y), _)| [x, y]).map(|place| place << LEAF_LEVEL);
    let (first, last) = (places().min().unwrap_or(0), places().max().unwrap_or(0));
    let level = level_to_hold(Rect::spanning((first, first), (last, last)));
    let corner = tree::extent(level).x >> LEAF_LEVEL;
    Ok(Pattern::from_root(square(&mut leaves, (corner, corner), level, branch)?, level))
}

fn square(leaves: Leaves, (left, top): Place, level: u32, branch: MakeBranch) -> Result<Node> {
    if leaves.is_empty() || level == LEAF_LEVEL {
        return Ok(leaves.first_mut().map_or(Node::EMPTY, |(_, leaf)| std::mem::take(leaf)));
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
fn part(leaves: Leaves, comes_first: impl Fn(Place) -> bool) -> (Leaves, Leaves) {
    let mut count = 0;
    for index in 0..leaves.len() {
        if comes_first(leaves[index].0) {
            leaves.swap(count, index);
            count += 1;
        }
    }
    leaves.split_at_mut(count)
}
