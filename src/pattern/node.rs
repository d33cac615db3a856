//! Immutable quadtree nodes, and the pool that lets equal ones share memory.

use super::leaf::{self, Block, Leaf};
use super::tree::Quadtree;
use crate::base::error::Result;
use crate::base::memory::Meter;
use rustc_hash::{FxHashMap, FxHashSet};
use std::hash::{Hash, Hasher};
use std::sync::Arc;

/// A square of cells; its user knows its level. Nodes compare by identity, not by content.
#[derive(Clone, Debug, Default)]
pub struct Node(Option<Arc<Occupied>>);

#[derive(Debug)]
struct Occupied {
    population: u128,
    content: Content,
}

#[derive(Debug)]
enum Content {
    Leaf(Leaf),
    /// NW, NE, SW, SE.
    Branch([Node; 4]),
}

/// A node's share of the heap.
pub const NODE_BYTES: usize = size_of::<Occupied>() + 32;

/// The same for a leaf, whose planes after the first are kept apart.
pub fn node_bytes(planes: usize) -> usize {
    NODE_BYTES + if planes > 1 { planes * size_of::<Block>() } else { 0 }
}

static NO_CHILDREN: [Node; 4] = [Node::EMPTY; 4];

impl Node {
    pub const EMPTY: Self = Self(None);

    pub fn leaf(planes: &[Block]) -> Self {
        if leaf::is_empty(planes) {
            return Self::EMPTY;
        }
        let content = Content::Leaf(Leaf::from_slice(leaf::trimmed(planes)));
        Self(Some(Arc::new(Occupied { population: leaf::population(planes) as u128, content })))
    }

    pub fn branch(children: [Self; 4]) -> Self {
        match children.iter().map(Self::population).sum() {
            0 => Self::EMPTY,
            population => Self(Some(Arc::new(Occupied { population, content: Content::Branch(children) }))),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_none()
    }

    pub fn population(&self) -> u128 {
        self.0.as_ref().map_or(0, |node| node.population)
    }

    pub fn children(&self) -> &[Self; 4] {
        match self.0.as_deref() {
            Some(Occupied { content: Content::Branch(children), .. }) => children,
            _ => &NO_CHILDREN,
        }
    }

    pub fn planes(&self) -> &[Block] {
        match self.0.as_deref() {
            Some(Occupied { content: Content::Leaf(planes), .. }) => planes,
            _ => &[],
        }
    }

    /// A copy in which one cell differs. It shares all nodes but those on the way to that cell.
    pub fn with_cell(&self, level: u32, x: u64, y: u64, state: u8) -> Self {
        if level == leaf::LEAF_LEVEL {
            let mut planes = Leaf::from_slice(self.planes());
            leaf::paint(&mut planes, 1 << (x % 16), y as usize % 16, state);
            return Self::leaf(&planes);
        }
        let mut children = self.children().clone();
        let child = &mut children[super::tree::quadrant(level, x, y)];
        *child = child.with_cell(level - 1, x, y, state);
        Self::branch(children)
    }

    /// Calls back once with each node from this one down that `other` does not have in the same place.
    pub fn each_beyond<'a>(
        &'a self,
        other: &Self,
        met: &mut FxHashSet<&'a Self>,
        found: &mut dyn FnMut(&Self),
    ) {
        if !self.is_empty() && self != other && (!self.is_shared() || met.insert(self)) {
            found(self);
            for (child, other) in self.children().iter().zip(other.children()) {
                child.each_beyond(other, met, found);
            }
        }
    }

    /// A node with one holder cannot be met twice in a walk, and need not be remembered.
    pub fn is_shared(&self) -> bool {
        self.0.as_ref().is_some_and(|node| Arc::strong_count(node) > 1)
    }

    pub(super) fn address(&self) -> usize {
        self.0.as_ref().map_or(0, |node| Arc::as_ptr(node) as usize)
    }
}

impl PartialEq for Node {
    fn eq(&self, other: &Self) -> bool {
        self.address() == other.address()
    }
}

impl Eq for Node {}

impl Hash for Node {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        hasher.write_usize(self.address());
    }
}

/// Reads trees of [`Node`]s.
#[derive(Clone, Copy)]
pub struct Nodes;

impl<'a> Quadtree<&'a Node> for Nodes {
    fn is_empty(&self, node: &'a Node) -> bool {
        node.is_empty()
    }

    fn children(&self, node: &'a Node) -> [&'a Node; 4] {
        node.children().each_ref()
    }

    fn may_be_shared(&self, node: &'a Node) -> bool {
        node.is_shared()
    }

    fn read_leaf<T>(&self, node: &'a Node, read: impl FnOnce(&[Block]) -> T) -> T {
        read(node.planes())
    }

    fn population(&self, node: &'a Node, _level: u32) -> u128 {
        node.population()
    }
}

/// Makes nodes, giving the same node for the same content.
#[derive(Default)]
pub struct Pool {
    leaves: FxHashMap<Leaf, Node>,
    branches: FxHashMap<[Node; 4], Node>,
    most_planes: usize,
    meter: Meter,
}

impl Pool {
    pub fn leaf(&mut self, planes: &[Block]) -> Node {
        self.most_planes = self.most_planes.max(planes.len());
        self.leaves
            .entry(Leaf::from_slice(leaf::trimmed(planes)))
            .or_insert_with(|| Node::leaf(planes))
            .clone()
    }

    pub fn branch(&mut self, children: [Node; 4]) -> Node {
        self.branches.entry(children).or_insert_with_key(|children| Node::branch(children.clone())).clone()
    }

    pub fn size(&self) -> usize {
        self.leaves.len() + self.branches.len()
    }

    /// Refuses unless there is memory for another node. A leaf's planes are in the node and in its key.
    pub fn make_room(&mut self) -> Result<()> {
        self.meter.admit(self.size(), 2 * node_bytes(self.most_planes), |more| {
            self.leaves.try_reserve(more.min(self.leaves.len())).and(self.branches.try_reserve(more))
        })
    }
}
