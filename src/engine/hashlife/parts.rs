//! The smaller squares within a square.

use super::store::{Id, Store};
use crate::engine::square::{self, Square};
use crate::pattern::leaf::Leaf;
use crate::pattern::tree::Quadtree;
use std::array::from_fn;

/// From a square's grandchildren: the five squares that lie across its quarters, in reading order.
#[inline(always)]
pub fn between([a, b, c, d]: [[Id; 4]; 4]) -> [[Id; 4]; 5] {
    [
        [a[1], b[0], a[3], b[2]],
        [a[2], a[3], c[0], c[1]],
        [a[3], b[2], c[1], d[0]],
        [b[2], b[3], d[0], d[1]],
        [c[1], d[0], c[3], d[2]],
    ]
}

/// The four groups of two by two among three by three, which are given as their corners and those [`between`].
#[inline(always)]
pub fn overlapping([nw, ne, sw, se]: [Id; 4], [north, west, middle, east, south]: [Id; 5]) -> [[Id; 4]; 4] {
    [
        [nw, north, west, middle],
        [north, ne, middle, east],
        [west, middle, sw, south],
        [middle, east, south, se],
    ]
}

/// One plane of four leaves.
pub fn square_of(store: &Store, leaves: [Id; 4], plane: usize) -> Square {
    square::from_blocks(leaves.map(|leaf| store.block(leaf, plane)))
}

/// The middle half of a square, as it is now.
pub fn crop(store: &mut Store, planes: usize, id: Id, level: u32) -> Id {
    let children = store.children(id);
    if level - 1 == store.bottom {
        if planes == 1 {
            return store.leaf(&[square::centre(&square_of(store, children, 0))]);
        }
        let centre: Leaf =
            (0..planes).map(|plane| square::centre(&square_of(store, children, plane))).collect();
        return store.padded_leaf(centre);
    }
    store.join(from_fn(|quadrant| store.children(children[quadrant])[3 - quadrant]), level - 1)
}
