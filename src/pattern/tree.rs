//! Walks that work on any quadtree centred on (0, 0): a pattern's, or HashLife's.

use super::leaf::{self, Block, LEAF_LEVEL};
use crate::base::geometry::Rect;
use rustc_hash::{FxHashMap, FxHashSet};
use std::hash::Hash;

/// The level of the square that is the whole plane.
pub const TOP_LEVEL: u32 = 63;

/// What a walk finds at a position.
#[derive(Clone, Copy)]
pub enum Patch<'a> {
    /// A leaf's planes.
    Leaf(&'a [Block]),
    /// The population of a square that is no larger than the detail asked for.
    Population(f32),
    /// The populations of such squares, exactly that large and side by side, or of some of their rows.
    Populations(&'a [u32]),
    /// The same cells as the given square, which has been visited whole.
    Again(Rect),
}

/// Cells that can be read by area.
pub trait Cells {
    /// Calls back with the top-left cell of each occupied patch that touches `area`, in any order.
    /// Squares of side up to `2^detail` may come as a population, and larger ones as a repeat; with a detail of 0,
    /// there are only leaves.
    fn visit(&self, area: Rect, detail: u32, found: &mut dyn FnMut(i64, i64, Patch));

    /// Calls back with each occupied leaf that touches `area`.
    fn each_leaf(&self, area: Rect, found: &mut dyn FnMut(i64, i64, &[Block])) {
        self.visit(area, 0, &mut |x, y, patch| {
            if let Patch::Leaf(planes) = patch {
                found(x, y, planes);
            }
        });
    }

    /// Calls back with the position and state of each occupied cell in `area`.
    fn each_cell(&self, area: Rect, found: &mut dyn FnMut(i64, i64, u8)) {
        self.each_leaf(area, &mut |left, top, planes| {
            leaf::each_cell(planes, |column, row, state| {
                let (x, y) = (left + column as i64, top + row as i64);
                if area.contains(x, y) {
                    found(x, y, state);
                }
            });
        });
    }
}

/// The square that a root of this level covers.
pub fn extent(level: u32) -> Rect {
    let half = 1 << (level - 1);
    Rect::square(-half, -half, level)
}

/// A square's quarters: NW, NE, SW, SE.
pub fn quarters(square: Rect) -> [Rect; 4] {
    let half = square.width / 2;
    let (x, y) = square.centre();
    [(square.x, square.y), (x, square.y), (square.x, y), (x, y)].map(|(x, y)| Rect::new(x, y, half, half))
}

/// (x, y) measured from the root's top-left, if the root covers it.
pub fn offset_in(level: u32, x: i64, y: i64) -> Option<(u64, u64)> {
    let extent = extent(level);
    extent.contains(x, y).then(|| (x.abs_diff(extent.x), y.abs_diff(extent.y)))
}

/// Which child of a node holds the cell at this offset from the root's top-left.
pub fn quadrant(level: u32, x: u64, y: u64) -> usize {
    ((y >> (level - 1) & 1) * 2 + (x >> (level - 1) & 1)) as usize
}

/// The smallest rectangle that holds a leaf's cells.
pub fn leaf_bounds(x: i64, y: i64, planes: &[Block]) -> Option<Rect> {
    let rows = leaf::occupied(planes);
    let columns = rows.iter().fold(0, |all, row| all | row);
    let (top, bottom) = (rows.iter().position(|&row| row != 0)?, rows.iter().rposition(|&row| row != 0)?);
    let first = (x + columns.trailing_zeros() as i64, y + top as i64);
    Some(Rect::spanning(first, (x + columns.ilog2() as i64, y + bottom as i64)))
}

/// A square less than 8 pixels wide is visited faster than it is looked up and copied.
const LEVELS_TO_REPEAT: u32 = 3;

pub struct Walk<'a, Id> {
    area: Rect,
    detail: u32,
    /// Where each node was last met.
    met: FxHashMap<Id, Rect>,
    found: &'a mut dyn FnMut(i64, i64, Patch),
}

impl<Id: Eq + Hash> Walk<'_, Id> {
    fn earlier_twin(&mut self, node: Id, square: Rect, level: u32) -> Option<Rect> {
        if self.detail == 0 || level < self.detail + LEVELS_TO_REPEAT || !self.area.encloses(square) {
            return None;
        }
        self.met.insert(node, square)
    }
}

pub trait Quadtree<Id: Copy + Eq + Hash> {
    fn is_empty(&self, node: Id) -> bool;
    /// NW, NE, SW, SE.
    fn children(&self, node: Id) -> [Id; 4];
    fn read_leaf<T>(&self, node: Id, read: impl FnOnce(&[Block]) -> T) -> T;
    fn population(&self, node: Id, level: u32) -> u128;

    /// Whether a walk can come to this node in more than one way.
    fn may_be_shared(&self, _node: Id) -> bool {
        true
    }

    fn get(&self, root: Id, level: u32, x: i64, y: i64) -> u8 {
        let Some((x, y)) = offset_in(level, x, y) else { return 0 };
        let levels = (LEAF_LEVEL + 1..=level).rev();
        let node = levels.fold(root, |node, level| self.children(node)[quadrant(level, x, y)]);
        self.read_leaf(node, |planes| leaf::state_at(planes, x as usize % 16, y as usize % 16))
    }

    /// [`Cells::visit`], for the tree under this root.
    fn visit(&self, root: Id, level: u32, area: Rect, detail: u32, found: &mut dyn FnMut(i64, i64, Patch)) {
        let corner = extent(level).x;
        self.walk(root, corner, corner, level, &mut Walk { area, detail, met: FxHashMap::default(), found });
    }

    /// Visits the children of a node. The root straddles the axes, so it is never itself a patch.
    fn walk(&self, node: Id, left: i64, top: i64, level: u32, walk: &mut Walk<Id>) {
        let (level, children) = (level - 1, self.children(node));
        for (quadrant, &child) in children.iter().enumerate() {
            let (x, y) = (left + ((quadrant as i64 % 2) << level), top + ((quadrant as i64 / 2) << level));
            let square = Rect::square(x, y, level);
            if self.is_empty(child) || !square.overlaps(walk.area) {
                continue;
            }
            if level == LEAF_LEVEL {
                self.read_leaf(child, |planes| (walk.found)(x, y, Patch::Leaf(planes)));
            } else if level <= walk.detail {
                (walk.found)(x, y, Patch::Population(self.population(child, level) as f32));
            } else if let Some(twin) = walk.earlier_twin(child, square, level) {
                (walk.found)(x, y, Patch::Again(twin));
            } else {
                self.walk(child, x, y, level, walk);
            }
        }
    }

    /// Finds each side by descending with just the distinct nodes that touch it.
    fn bounds(&self, root: Id, level: u32) -> Option<Rect> {
        let side = |outer: [usize; 2], far: bool| {
            let mut frontier = FxHashSet::from_iter([root]);
            let mut start = extent(level).x;
            for level in (LEAF_LEVEL..level).rev() {
                let occupied = |pair: [usize; 2]| -> FxHashSet<Id> {
                    let children =
                        frontier.iter().flat_map(|&node| pair.map(|quadrant| self.children(node)[quadrant]));
                    children.filter(|&child| !self.is_empty(child)).collect()
                };
                let outermost = occupied(outer);
                start += ((outermost.is_empty() != far) as i64) << level;
                frontier = if outermost.is_empty() {
                    occupied(outer.map(|quadrant| 3 - quadrant))
                } else {
                    outermost
                };
            }
            let leaves = frontier
                .into_iter()
                .filter_map(|node| self.read_leaf(node, |planes| leaf_bounds(start, start, planes)));
            leaves.reduce(Rect::union)
        };
        let first = (side([0, 2], false)?.x, side([0, 1], false)?.y);
        Some(Rect::spanning(first, (side([1, 3], true)?.right() - 1, side([2, 3], true)?.bottom() - 1)))
    }

    /// How many occupied squares of side `2^unit` there are, shared ones counted each time.
    fn count_squares(&self, node: Id, level: u32, unit: u32, known: &mut FxHashMap<Id, u64>) -> u64 {
        if self.is_empty(node) || level <= unit {
            return !self.is_empty(node) as u64;
        }
        if let Some(&count) = known.get(&node) {
            return count;
        }
        let counts = self.children(node).map(|child| self.count_squares(child, level - 1, unit, known));
        let count = counts.into_iter().fold(0, u64::saturating_add);
        if self.may_be_shared(node) {
            known.insert(node, count);
        }
        count
    }
}
