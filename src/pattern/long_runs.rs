//! Makes a pattern of long runs from the top down. Where every run in a square crosses all of it, its left and
//! right halves are alike, and only one is made. So the work follows the runs' ends, and not their length.

use super::leaf::{self, LEAF_LEVEL, Leaf};
use super::limits::check_pool;
use super::{Node, Pattern, Pool, Run, level_to_hold, tree};
use crate::base::error::Result;
use crate::base::geometry::Rect;
use crate::base::memory;

/// Runs this long wait until the end, where the squares that they fill alike are made only once.
pub const LONG_RUN: u64 = 256;

pub fn pattern_of(runs: &[Run], pool: &mut Pool) -> Result<Pattern> {
    let level = level_to_hold(runs.iter().map(rect_of).reduce(Rect::union).unwrap_or(Rect::new(0, 0, 1, 1)));
    memory::make_room(size_of_val(runs))?;
    let Rect { x, y, .. } = tree::extent(level);
    Ok(Pattern::from_root(square(&runs.iter().collect::<Vec<_>>(), (x, y), level, pool)?, level))
}

fn rect_of(run: &Run) -> Rect {
    Rect::new(run.x, run.y, run.length, 1)
}

/// All the runs touch the square.
fn square(runs: &[&Run], (x, y): (i64, i64), level: u32, pool: &mut Pool) -> Result<Node> {
    let area = Rect::square(x, y, level);
    let parts = || runs.iter().filter_map(|run| Some((rect_of(run).intersection(area)?, run.state)));
    if runs.is_empty() {
        return Ok(Node::EMPTY);
    }
    check_pool(pool)?;
    if level == LEAF_LEVEL {
        let mut planes = Leaf::new();
        for (part, state) in parts() {
            leaf::paint(
                &mut planes,
                leaf::columns((part.x - x) as usize, part.width as usize),
                (part.y - y) as usize,
                state,
            );
        }
        return Ok(pool.leaf(&planes));
    }
    let (half, is_alike_across) = (1 << (level - 1), parts().all(|(part, _)| part.width == area.width));
    let mut children = [Node::EMPTY; 4];
    for (quadrant, corner) in
        [(x, y), (x + half, y), (x, y + half), (x + half, y + half)].into_iter().enumerate()
    {
        children[quadrant] = if is_alike_across && corner.0 > x {
            children[quadrant - 1].clone()
        } else {
            let quarter = Rect::square(corner.0, corner.1, level - 1);
            let inside: Vec<_> = runs.iter().copied().filter(|run| rect_of(run).overlaps(quarter)).collect();
            square(&inside, corner, level - 1, pool)?
        };
    }
    Ok(pool.branch(children))
}
