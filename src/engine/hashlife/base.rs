//! Where HashLife's recursion ends: the squares that are stepped by the rule itself.

use super::index::{EMPTY, Id};
use super::parts::{between, overlapping, square_of};
use super::quads::{self, QUAD_LEVEL};
use super::store::Store;
use crate::engine::kernel::{Kernel, Rows};
use crate::engine::square::{self, EMPTY_SQUARE, LoneSquare, SQUARE_LEVEL, Square};
use crate::pattern::leaf::Block;
use crate::rule::LocalRule;
use smallvec::SmallVec;
use std::array::from_fn;

/// The middle quads of an 8x8 square, one or two generations on. It is stepped like a larger one, but its parts are not stored.
#[inline(never)]
pub fn step_quads(store: &mut Store, rule: &LocalRule, id: Id, generations: u64) -> [Id; 4] {
    let quarters = store.children_of(id, QUAD_LEVEL + 2).map(|id| store.children_of(id, QUAD_LEVEL + 1));
    let (steps, mut corners, mut sides, mut four) = (&mut store.steps, [EMPTY; 4], [EMPTY; 5], [EMPTY; 4]);
    let mut halfway = |group| if generations > 1 { steps.of(group, rule) } else { quads::centre(group) };
    for (quad, group) in corners.iter_mut().zip(quarters) {
        *quad = halfway(group);
    }
    for (quad, group) in sides.iter_mut().zip(between(quarters)) {
        *quad = halfway(group);
    }
    for (quad, group) in four.iter_mut().zip(overlapping(corners, sides)) {
        *quad = steps.of(group, rule);
    }
    four
}

/// The middle of four leaves, up to eight generations on, under a rule that [is plain](Kernel::is_plain).
pub fn step_plain(kernel: &Kernel, leaves: [Block; 4], generations: u64) -> Block {
    let [now, spare] = &mut [square::from_blocks(leaves), EMPTY_SQUARE];
    let mut square = LoneSquare { now, spare, generations };
    kernel.run(0, &mut square);
    square::centre(square.now)
}

/// The same under any other rule.
pub fn step_planes(store: &mut Store, kernel: &Kernel, id: Id, generations: std::ops::Range<u64>) -> Id {
    let leaves = store.children_of(id, SQUARE_LEVEL);
    let mut planes: SmallVec<[Square; 4]> =
        (0..kernel.planes()).map(|plane| square_of(store, leaves, plane)).collect();
    let mut spare = planes.clone();
    let (mut now, mut next) = (&mut planes[..], &mut spare[..]);
    for generation in generations {
        if kernel.sees_all_planes() {
            let rows: SmallVec<[Rows; 5]> =
                now.iter().map(|plane| from_fn(|index| square::row_alone(plane, index))).collect();
            kernel.step_all_planes(&rows, next);
        } else {
            kernel.run(generation, &mut LoneSquare { now: &mut now[0], spare: &mut next[0], generations: 1 });
            kernel.age(now, next);
        }
        (now, next) = (next, now);
    }
    store.leaf(now.iter().map(square::centre).collect())
}
