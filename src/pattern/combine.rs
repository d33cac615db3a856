//! Cell-by-cell operations on patterns. Each pair of shared subtrees is combined only once.

use super::leaf::{self, Block, EMPTY_BLOCK, LEAF_LEVEL, Leaf};
use super::{Node, Pattern, level_to_hold, tree};
use crate::base::geometry::Rect;
use rustc_hash::FxHashMap;

#[derive(Clone, Copy)]
enum Operation {
    /// The second's cells, and the first's where the second has none.
    Overlay,
    /// The first's cells where the second has cells.
    Keep,
    /// The first's cells where the second has none.
    Erase,
    /// Marks where the two differ.
    Compare,
}

impl Operation {
    /// The result where it is plain without looking inside the nodes.
    fn shortcut(self, first: &Node, second: &Node) -> Option<Node> {
        let same = first == second;
        match self {
            Self::Erase | Self::Compare if same => Some(Node::EMPTY),
            Self::Keep if first.is_empty() || second.is_empty() => Some(Node::EMPTY),
            Self::Overlay | Self::Compare if first.is_empty() => Some(second.clone()),
            _ if same || first.is_empty() || second.is_empty() => Some(first.clone()),
            _ => None,
        }
    }

    fn on_leaves(self, first: &[Block], second: &[Block]) -> Leaf {
        let mask = leaf::occupied(second);
        let plane = |planes: &[Block], index: usize| planes.get(index).copied().unwrap_or(EMPTY_BLOCK);
        let combined = (0..first.len().max(second.len())).map(|index| {
            let (first, second) = (plane(first, index), plane(second, index));
            std::array::from_fn(|y| match self {
                Self::Overlay => first[y] & !mask[y] | second[y],
                Self::Keep => first[y] & mask[y],
                Self::Erase => first[y] & !mask[y],
                Self::Compare => first[y] ^ second[y],
            })
        });
        combined.collect()
    }

    fn on_nodes<'a>(
        self,
        first: &'a Node,
        second: &'a Node,
        known: &mut FxHashMap<[&'a Node; 2], Node>,
    ) -> Node {
        if let Some(result) = self.shortcut(first, second).or_else(|| known.get(&[first, second]).cloned()) {
            return result;
        }
        let result = if first.planes().is_empty() {
            let children = [0, 1, 2, 3]
                .map(|index| self.on_nodes(&first.children()[index], &second.children()[index], known));
            if children == *first.children() { first.clone() } else { Node::branch(children) }
        } else {
            let planes = self.on_leaves(first.planes(), second.planes());
            if planes[..] == *first.planes() { first.clone() } else { Node::leaf(&planes) }
        };
        known.insert([first, second], result.clone());
        result
    }
}

impl Pattern {
    fn combined(&self, operation: Operation, other: &Self) -> Self {
        let (first, second) = (self.grown_to(other.level), other.grown_to(self.level));
        Self::from_root(operation.on_nodes(&first.root, &second.root, &mut FxHashMap::default()), first.level)
    }

    /// A solid rectangle of live cells.
    pub fn filled(rect: Rect) -> Self {
        let level = level_to_hold(rect);
        Self::from_root(fill(tree::extent(level), rect, &mut FxHashMap::default()), level)
    }

    pub fn overlaid(&self, top: &Self) -> Self {
        self.combined(Operation::Overlay, top)
    }

    /// Its cells where `mask` has cells.
    pub fn within(&self, mask: &Self) -> Self {
        self.combined(Operation::Keep, mask)
    }

    /// Its cells where `mask` has none.
    pub fn without(&self, mask: &Self) -> Self {
        self.combined(Operation::Erase, mask)
    }

    pub fn clipped(&self, rect: Rect) -> Self {
        self.within(&Self::filled(rect))
    }

    pub fn erased(&self, rect: Rect) -> Self {
        self.without(&Self::filled(rect))
    }

    /// Inside `rect`, empty cells come alive and all others are emptied.
    pub fn inverted(&self, rect: Rect) -> Self {
        self.erased(rect).overlaid(&Self::filled(rect).without(self))
    }

    /// Occupied wherever the two differ, with the exclusive or of their states.
    pub fn difference(&self, other: &Self) -> Self {
        self.combined(Operation::Compare, other)
    }
}

impl PartialEq for Pattern {
    fn eq(&self, other: &Self) -> bool {
        self.population() == other.population() && self.difference(other).is_empty()
    }
}

/// The part of `rect` in `square`. Squares that it cuts alike are one node.
fn fill(square: Rect, rect: Rect, known: &mut FxHashMap<(u32, Rect), Node>) -> Node {
    let Some(part) = square.intersection(rect) else { return Node::EMPTY };
    let level = square.width.ilog2();
    let within = Rect { x: part.x - square.x, y: part.y - square.y, ..part };
    if let Some(node) = known.get(&(level, within)) {
        return node.clone();
    }
    let node = if level == LEAF_LEVEL {
        let mut block = EMPTY_BLOCK;
        block[within.y as usize..within.bottom() as usize]
            .fill(leaf::columns(within.x as usize, within.width as usize));
        Node::leaf(&[block])
    } else {
        Node::branch(tree::quarters(square).map(|quarter| fill(quarter, rect, known)))
    };
    known.insert((level, within), node.clone());
    node
}
