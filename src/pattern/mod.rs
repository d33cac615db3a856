//! Patterns: cells apart from any engine, as an immutable quadtree with shared subtrees.
//!
//! A copy costs nothing, an edit costs one path, and a regular pattern of 10^12 cells costs only its
//! distinct nodes.

mod assemble;
mod builder;
mod combine;
mod document;
pub mod leaf;
mod limits;
mod live_cells;
mod long_runs;
mod node;
mod paste;
mod rows;
mod squares;
#[cfg(all(test, not(target_arch = "wasm32")))]
mod tests;
mod transform;
pub mod tree;

pub use builder::Builder;
pub use document::{About, Document, MOST_COMMENT_BYTES, check_window};
pub use limits::MOST_BLOCKS;
pub use live_cells::LiveCells;
pub use node::{NODE_BYTES, Node, Pool, node_bytes};
pub use paste::PasteMode;
pub use rows::Run;
pub use squares::Squares;
pub use transform::Turn;
pub use tree::{Cells, Patch};

use crate::base::error::Result;
use crate::base::geometry::Rect;
use crate::base::memory;
use leaf::LEAF_LEVEL;
use node::Nodes;
use rustc_hash::{FxHashMap, FxHashSet};
use tree::Quadtree;

/// The root is never smaller, so that its grandchildren are leaves or larger.
pub const LOWEST_ROOT: u32 = LEAF_LEVEL + 2;

#[derive(Clone, Debug)]
pub struct Pattern {
    /// Centred on (0, 0).
    root: Node,
    level: u32,
}

impl Default for Pattern {
    fn default() -> Self {
        Self { root: Node::EMPTY, level: LOWEST_ROOT }
    }
}

impl Pattern {
    /// Takes a root of level 5 or more, and trims its empty margins.
    pub fn from_root(root: Node, level: u32) -> Self {
        let mut pattern = Self { root, level }.grown_to(LOWEST_ROOT);
        while pattern.level > LOWEST_ROOT {
            let children = pattern.root.children();
            let centre = Node::branch(std::array::from_fn(|quadrant| {
                children[quadrant].children()[3 - quadrant].clone()
            }));
            if centre.population() != pattern.population() {
                break;
            }
            pattern = Self { root: centre, level: pattern.level - 1 };
        }
        pattern
    }

    pub fn root(&self) -> (&Node, u32) {
        (&self.root, self.level)
    }

    /// The same cells under a root of at least this level.
    fn grown_to(&self, level: u32) -> Self {
        let mut root = self.root.clone();
        for _ in self.level..level {
            root = Node::branch(std::array::from_fn(|quadrant| {
                let mut margin = [Node::EMPTY; 4];
                margin[3 - quadrant] = root.children()[quadrant].clone();
                Node::branch(margin)
            }));
        }
        Self { root, level: level.max(self.level) }
    }

    /// NW, NE, SW, SE.
    pub fn quarters_of_plane(&self) -> [Node; 4] {
        self.grown_to(tree::TOP_LEVEL).root.children().clone()
    }

    pub fn is_empty(&self) -> bool {
        self.root.is_empty()
    }

    pub fn population(&self) -> u128 {
        self.root.population()
    }

    pub fn bounds(&self) -> Option<Rect> {
        Nodes.bounds(&self.root, self.level)
    }

    pub fn get(&self, x: i64, y: i64) -> u8 {
        Nodes.get(&self.root, self.level, x, y)
    }

    /// Sets a cell, which must be on the plane.
    pub fn set(&mut self, x: i64, y: i64, state: u8) {
        *self = self.grown_to(level_to_hold(Rect::new(x, y, 1, 1)));
        if let Some((x, y)) = tree::offset_in(self.level, x, y) {
            self.root = self.root.with_cell(self.level, x, y, state);
        }
    }

    /// How many occupied squares of side `2^level` there are.
    pub fn count_squares(&self, level: u32) -> u64 {
        Nodes.count_squares(&self.root, self.level, level, &mut FxHashMap::default())
    }

    /// The highest state of any cell.
    pub fn last_state(&self) -> u8 {
        let mut last = !self.is_empty() as u8;
        self.root.each_beyond(&Node::EMPTY, &mut FxHashSet::default(), &mut |node| {
            if node.planes().len() > 1 {
                leaf::each_cell(node.planes(), |_, _, state| last = last.max(state));
            }
        });
        last
    }

    /// About how much memory it holds.
    pub fn bytes(&self) -> usize {
        self.bytes_beyond(&Self::default())
    }

    /// About how much memory this pattern holds that `other` does not share.
    pub fn bytes_beyond(&self, other: &Self) -> usize {
        let (own, other, mut bytes) = (self.grown_to(other.level), other.grown_to(self.level), 0);
        own.root.each_beyond(&other.root, &mut FxHashSet::default(), &mut |node| {
            bytes += node_bytes(node.planes().len())
        });
        bytes
    }

    /// Refuses unless there is memory to make each of its nodes again, with the tables that find them.
    pub fn make_room_to_rewrite(&self) -> Result<()> {
        memory::make_room(self.bytes().saturating_mul(3))
    }
}

impl Cells for Pattern {
    fn visit(&self, area: Rect, detail: u32, found: &mut dyn FnMut(i64, i64, Patch)) {
        Nodes.visit(&self.root, self.level, area, detail, found);
    }
}

/// The lowest root level that covers a rectangle of the plane.
pub fn level_to_hold(rect: Rect) -> u32 {
    (LOWEST_ROOT..tree::TOP_LEVEL)
        .find(|&level| tree::extent(level).encloses(rect))
        .unwrap_or(tree::TOP_LEVEL)
}
