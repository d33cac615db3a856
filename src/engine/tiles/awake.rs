//! The set of tiles to step next.
//!
//! It has a byte for each tile, so that waking needs no shifts, and is read as a bit for each.

use super::changes::Reach;
use super::tile::{Around, ITSELF, Id, NOWHERE};
use crate::pattern::leaf;
use wide::u8x16;

const GROUP: usize = 64;

#[derive(Default)]
pub struct Awake(Vec<[u8; GROUP]>);

#[inline(always)]
fn members(group: &[u8; GROUP]) -> u64 {
    let [a, b, c, d]: [u8x16; 4] = bytemuck::cast(*group);
    let bits = |quarter: u8x16| u64::from(quarter.simd_eq(u8x16::splat(0)).to_bitmask());
    !(bits(a) | bits(b) << 16 | bits(c) << 32 | bits(d) << 48)
}

impl Awake {
    pub fn make_room(&mut self, tiles: usize) {
        self.0.resize(tiles.div_ceil(GROUP), [0; GROUP]);
    }

    pub fn groups(&self) -> usize {
        self.0.len()
    }

    pub fn has(&self, id: Id) -> bool {
        self.0.as_flattened()[id as usize] != 0
    }

    pub fn add(&mut self, id: Id) {
        self.0.as_flattened_mut()[id as usize] = 1;
    }

    pub fn waker<'a>(&'a mut self, spreading: &'a mut Vec<(Id, Reach)>) -> Waker<'a> {
        Waker { marks: self.0.as_flattened_mut(), spreading }
    }

    pub fn is_empty(&self) -> bool {
        self.0.iter().all(|group| members(group) == 0)
    }

    pub fn count(&self) -> usize {
        self.0.iter().map(|group| members(group).count_ones() as usize).sum()
    }

    pub fn ids(&self) -> impl Iterator<Item = Id> {
        let groups = self.0.iter().enumerate();
        groups.flat_map(|(index, group)| leaf::ones(members(group)).map(move |at| (index * GROUP + at) as Id))
    }

    /// Empties the set into a list, in order.
    #[inline(never)]
    pub fn move_to(&mut self, list: &mut Vec<Id>) {
        list.clear();
        for (first, group) in (0..).step_by(GROUP).zip(&mut self.0) {
            for at in leaf::ones(members(group)) {
                group[at] = 0;
                list.push(first + at as Id);
            }
        }
    }
}

/// Adds tiles to the set during a step.
pub struct Waker<'a> {
    marks: &'a mut [u8],
    /// Tiles whose changes reached missing neighbours, which are made once the step is over.
    spreading: &'a mut Vec<(Id, Reach)>,
}

impl Waker<'_> {
    /// The same, for only this many tiles.
    #[inline(always)]
    pub fn first(&mut self, count: usize) -> Waker<'_> {
        Waker { marks: &mut self.marks[..count], spreading: self.spreading }
    }

    /// All nine marks are written: a branch or an address that waited for `reach` would hold up the next tile.
    #[inline(always)]
    pub fn wake(&mut self, around: &Around, reach: Reach) {
        for (direction, &id) in around.iter().enumerate() {
            self.marks[id as usize] |= u8::from(reach.includes(direction));
        }
        if self.marks[NOWHERE as usize] != 0 {
            self.marks[NOWHERE as usize] = 0;
            self.spreading.push((around[ITSELF], reach));
        }
    }
}
