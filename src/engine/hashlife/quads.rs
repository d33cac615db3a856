//! Quads: squares of 2x2 cells, whose id is just their four states. They are HashLife's smallest squares under
//! a rule that is asked about each cell, so that small squares are remembered too.
//!
//! The inline hints here, in `base` and in the rule's tree gain up to a tenth under rule files.

use crate::pattern::leaf::{self, Block, LEAF_LEVEL, Leaf};
use crate::rule::LocalRule;
use std::array::from_fn;

pub const QUAD_LEVEL: u32 = 1;

/// The states NW, NE, SW and SE, a byte each. As an id, it stands for larger squares too.
type Quad = u32;

pub fn population(quad: Quad) -> u32 {
    quad.to_le_bytes().into_iter().map(|state| u32::from(state != 0)).sum()
}

/// The middle of four quads.
pub fn centre(quads: [Quad; 4]) -> Quad {
    Quad::from_le_bytes(from_fn(|quadrant| quads[quadrant].to_le_bytes()[3 - quadrant]))
}

/// The latest 4x4 squares that were stepped. They are not worth a place in the store, whose look-ups miss the
/// processor's cache more often than not.
#[derive(Default)]
pub struct Steps(Vec<([Quad; 4], Quad)>);

impl Steps {
    const PLACE_BITS: u32 = 14;

    /// The middle of four quads, a generation on.
    #[inline(always)]
    pub fn of(&mut self, quads: [Quad; 4], rule: &LocalRule) -> Quad {
        let [north, south]: [u64; 2] = bytemuck::cast(quads);
        let hash =
            north.wrapping_mul(0x9e37_79b9_7f4a_7c15).wrapping_add(south.wrapping_mul(0xc2b2_ae3d_27d4_eb4f));
        let place = (hash >> (64 - Self::PLACE_BITS)) as usize;
        match self.0.get(place) {
            Some(&(known, next)) if bytemuck::cast::<_, [u64; 2]>(known) == [north, south] => next,
            _ => self.learn(place, quads, rule),
        }
    }

    #[inline(never)]
    fn learn(&mut self, place: usize, quads: [Quad; 4], rule: &LocalRule) -> Quad {
        // An empty square stays empty, so zeros are true.
        self.0.resize(1 << Self::PLACE_BITS, ([0; 4], 0));
        let [nw, ne, sw, se]: [[u16; 2]; 4] = bytemuck::cast(quads);
        let rows = [nw[0], ne[0], nw[1], ne[1], sw[0], se[0], sw[1], se[1]];
        self.0[place] = (quads, Quad::from_le_bytes(rule.next_four(bytemuck::cast(rows))));
        self.0[place].1
    }
}

/// The top-left of each quarter of a square.
fn corners((x, y): (usize, usize), level: u32) -> [(usize, usize); 4] {
    let half = 1 << (level - 1);
    [(x, y), (x + half, y), (x, y + half), (x + half, y + half)]
}

/// A leaf's id, from branches that `join` makes.
pub fn from_planes(planes: &[Block], join: &mut dyn FnMut([Quad; 4], u32) -> Quad) -> Quad {
    fn square(
        planes: &[Block],
        corner: (usize, usize),
        level: u32,
        join: &mut dyn FnMut([Quad; 4], u32) -> Quad,
    ) -> Quad {
        if level == QUAD_LEVEL {
            return Quad::from_le_bytes(corners(corner, level).map(|(x, y)| leaf::state_at(planes, x, y)));
        }
        let children = corners(corner, level).map(|corner| square(planes, corner, level - 1, join));
        join(children, level)
    }
    square(planes, (0, 0), LEAF_LEVEL, join)
}

pub fn to_planes(id: Quad, children: &dyn Fn(Quad, u32) -> [Quad; 4]) -> Leaf {
    fn paint(
        planes: &mut Leaf,
        id: Quad,
        corner: (usize, usize),
        level: u32,
        children: &dyn Fn(Quad, u32) -> [Quad; 4],
    ) {
        match level {
            _ if id == 0 => {}
            0 => leaf::paint(planes, 1 << corner.0, corner.1, id as u8),
            _ => {
                let parts =
                    if level == QUAD_LEVEL { id.to_le_bytes().map(Quad::from) } else { children(id, level) };
                for (part, corner) in parts.into_iter().zip(corners(corner, level)) {
                    paint(planes, part, corner, level - 1, children);
                }
            }
        }
    }
    let mut planes = Leaf::from_slice(&[leaf::EMPTY_BLOCK]);
    paint(&mut planes, id, (0, 0), LEAF_LEVEL, children);
    planes
}
