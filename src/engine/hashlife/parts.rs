//! The smaller squares within a square.

use super::index::Id;
use super::store::Store;
use crate::engine::square::{self, Square};
use std::array::from_fn;

/// From a square's grandchildren: the five squares that lie across its quarters, in reading order.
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
    square::from_blocks(leaves.map(|leaf| store.leaves.block(leaf, plane)))
}

/// The middle half of a square, as it is now.
pub fn crop(store: &mut Store, id: Id, level: u32) -> Id {
    let children = store.children_of(id, level);
    if level - 1 > store.bottom {
        let middle = from_fn(|quadrant| store.children_of(children[quadrant], level - 1)[3 - quadrant]);
        return store.join(middle, level - 1);
    }
    let centre = |plane| square::centre(&square_of(store, children, plane));
    match store.leaves.planes {
        1 => {
            let block = centre(0);
            store.leaves.find_or_add(&[block])
        }
        planes => store.leaf((0..planes).map(centre).collect()),
    }
}
