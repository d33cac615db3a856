//! Moving, turning and recolouring patterns. Each shared subtree is transformed only once.

use super::leaf::{self, Block, EMPTY_BLOCK, LEAF_LEVEL, LEAF_SIDE, Leaf};
use super::{LiveCells, Node, Pattern, Pool, level_to_hold, tree};
use crate::base::error::{Result, refuse};
use crate::base::geometry::{Rect, past_the_edge};
use crate::base::memory;
use rustc_hash::FxHashMap;

/// A rotation or reflection.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Turn {
    /// A quarter turn, or a sixth on hexagons.
    Clockwise,
    /// The same, the other way.
    Anticlockwise,
    /// Left and right change places.
    FlipX,
    /// Top and bottom change places.
    FlipY,
}

impl Turn {
    /// Where a cell goes in a square whose last row and column are `last`.
    fn apply(self, x: i64, y: i64, last: i64) -> (i64, i64) {
        match self {
            Self::Clockwise => (last - y, x),
            Self::Anticlockwise => (y, last - x),
            Self::FlipX => (last - x, y),
            Self::FlipY => (x, last - y),
        }
    }

    /// Where a hexagon goes, about the one at (0, 0). Each row is drawn half a cell left of the one above.
    pub(crate) fn of_hexagon(self, (x, y): (i64, i64)) -> (i64, i64) {
        match self {
            Self::Clockwise => (x.saturating_sub(y), x),
            Self::Anticlockwise => (y, y.saturating_sub(x)),
            Self::FlipX => (y.saturating_sub(x), y),
            Self::FlipY => (x.saturating_sub(y), -y),
        }
    }

    pub(crate) fn of_rect(self, rect: Rect) -> Rect {
        Rect::spanning(self.apply(rect.x, rect.y, -1), self.apply(rect.right() - 1, rect.bottom() - 1, -1))
    }
}

/// Copies a tree with each leaf rewritten and each branch's children moved to `places`.
struct Rewrite<'a> {
    leaf: &'a dyn Fn(&[Block]) -> Leaf,
    places: [usize; 4],
    known: FxHashMap<&'a Node, Node>,
    pool: Pool,
}

impl<'a> Rewrite<'a> {
    fn node(&mut self, node: &'a Node) -> Node {
        if node.is_empty() {
            return Node::EMPTY;
        }
        if let Some(result) = self.known.get(node) {
            return result.clone();
        }
        let result = if node.planes().is_empty() {
            let mut children = [Node::EMPTY; 4];
            for (child, place) in node.children().iter().zip(self.places) {
                children[place] = self.node(child);
            }
            self.pool.branch(children)
        } else {
            self.pool.leaf(&(self.leaf)(node.planes()))
        };
        self.known.insert(node, result.clone());
        result
    }
}

const MOST_HEXAGONS_TO_TURN: u128 = 1 << 24;

/// Moving a pattern can multiply its distinct nodes; past this many it is refused.
const MOST_WINDOWS: usize = 1 << 22;

/// Cuts squares out of 2x2 groups of nodes, all at the same offset modulo their size.
struct Window<'a> {
    offset: (u64, u64),
    known: FxHashMap<[&'a Node; 4], Node>,
    pool: Pool,
}

impl<'a> Window<'a> {
    fn cut(&mut self, group: [&'a Node; 4], level: u32) -> Result<Node> {
        let (x, y) = (self.offset.0 % (1 << level), self.offset.1 % (1 << level));
        // Nodes that the window does not reach are left out of the key.
        let [nw, ne, sw, se] = group;
        let group = match (x > 0, y > 0) {
            (false, false) => [nw; 4],
            (true, false) => [nw, ne, nw, ne],
            (false, true) => [nw, nw, sw, sw],
            (true, true) => [nw, ne, sw, se],
        };
        if (x, y) == (0, 0) || group.iter().all(|node| node.is_empty()) {
            return Ok(group[0].clone());
        }
        if let Some(result) = self.known.get(&group) {
            return Ok(result.clone());
        }
        if self.known.len() > MOST_WINDOWS {
            refuse!(Limit, "The pattern is too large to place: the limit is {MOST_WINDOWS} distinct parts.");
        }

        let result = if level == LEAF_LEVEL {
            let planes = group.iter().map(|node| node.planes().len()).max().unwrap_or(0);
            let cut_plane = |plane: usize| -> Block {
                let blocks = group.map(|node| node.planes().get(plane).unwrap_or(&EMPTY_BLOCK));
                std::array::from_fn(|row| {
                    let (west, row) = ((row + y as usize) / LEAF_SIDE * 2, (row + y as usize) % LEAF_SIDE);
                    ((blocks[west][row] as u32 | (blocks[west + 1][row] as u32) << LEAF_SIDE) >> x) as u16
                })
            };
            self.pool.leaf(&(0..planes).map(cut_plane).collect::<Leaf>())
        } else {
            let (left, top) = ((x >> (level - 1)) as usize, (y >> (level - 1)) as usize);
            let grandchild = |x: usize, y: usize| &group[y / 2 * 2 + x / 2].children()[y % 2 * 2 + x % 2];
            let mut children = [Node::EMPTY; 4];
            for (quadrant, child) in children.iter_mut().enumerate() {
                let (x, y) = (left + quadrant % 2, top + quadrant / 2);
                *child =
                    self.cut([0, 1, 2, 3].map(|part| grandchild(x + part % 2, y + part / 2)), level - 1)?;
            }
            self.pool.branch(children)
        };
        self.pool.make_room()?;
        memory::granted(self.known.try_reserve(1))?;
        self.known.insert(group, result.clone());
        Ok(result)
    }
}

impl Pattern {
    fn rewritten(&self, places: [usize; 4], leaf: &dyn Fn(&[Block]) -> Leaf) -> Self {
        let mut rewrite = Rewrite { leaf, places, known: FxHashMap::default(), pool: Pool::default() };
        Self::from_root(rewrite.node(&self.root), self.level)
    }

    /// About the corner where the cells (0, 0) and (-1, -1) meet.
    pub fn turned(&self, turn: Turn) -> Result<Self> {
        self.make_room_to_rewrite()?;
        let places =
            [0, 1, 2, 3].map(|child| turn.apply(child % 2, child / 2, 1)).map(|(x, y)| (y * 2 + x) as usize);
        Ok(self.rewritten(places, &|planes| {
            let mut turned = Leaf::new();
            leaf::each_cell(planes, |x, y, state| {
                let (x, y) = turn.apply(x as i64, y as i64, LEAF_SIDE as i64 - 1);
                leaf::paint(&mut turned, 1 << x, y as usize, state);
            });
            turned
        }))
    }

    /// Turns hexagons about a cell. That shears the squares of the tree, so it goes a cell at a time.
    pub fn turned_as_hexagons(&self, turn: Turn, (left, top): (i64, i64)) -> Result<Self> {
        if self.population() > MOST_HEXAGONS_TO_TURN {
            refuse!(Limit, "That is too many hexagons to turn: the limit is 2^24.");
        }
        Self::from_cells(LiveCells::new(self).map(|(x, y, state)| {
            let (x, y) = turn.of_hexagon((x - left, y - top));
            (x.saturating_add(left), y.saturating_add(top), state)
        }))
    }

    /// Gives each occupied cell the state that `new_state` names for it.
    pub fn recoloured(&self, new_state: &dyn Fn(u8) -> u8) -> Self {
        self.rewritten([0, 1, 2, 3], &|planes| {
            let mut recoloured = Leaf::new();
            leaf::each_cell(planes, |x, y, state| leaf::paint(&mut recoloured, 1 << x, y, new_state(state)));
            recoloured
        })
    }

    /// Each quarter of the new root is a window on four quarters of the old one, or on empty space.
    pub fn moved(&self, dx: i64, dy: i64) -> Result<Self> {
        let Some(bounds) = self.bounds().filter(|_| (dx, dy) != (0, 0)) else { return Ok(self.clone()) };
        let (Some(x), Some(y)) = (bounds.x.checked_add(dx), bounds.y.checked_add(dy)) else {
            return Err(past_the_edge());
        };
        let source = self.grown_to(level_to_hold(Rect { x, y, ..bounds }.checked()?));
        let level = source.level - 1;
        let empty = Node::EMPTY;
        let quarter = |column: i128, row: i128| match (column, row) {
            (-1..=0, -1..=0) => &source.root.children()[(row * 2 + column + 3) as usize],
            _ => &empty,
        };
        let offset = (dx.wrapping_neg() as u64, dy.wrapping_neg() as u64);
        let mut window = Window { offset, known: FxHashMap::default(), pool: Pool::default() };
        let [nw, ne, sw, se] = tree::quarters(tree::extent(source.level)).map(|target| {
            let (column, row) =
                ((target.x as i128 - dx as i128) >> level, (target.y as i128 - dy as i128) >> level);
            window.cut([0, 1, 2, 3].map(|part| quarter(column + part % 2, row + part / 2)), level)
        });
        Ok(Self::from_root(Node::branch([nw?, ne?, sw?, se?]), source.level))
    }

    /// Moved so that its bounds lie around (0, 0).
    pub fn centred(&self) -> Result<Self> {
        let (x, y) = self.bounds().unwrap_or_default().centre();
        self.moved(-x, -y)
    }
}
