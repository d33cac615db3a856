//! The set of tiles to step next.
//!
//! It has a byte for each tile, so that waking is a plain store, and is read as a bit for each.

use super::tile::{Around, Id, NOWHERE};
use crate::pattern::leaf;
use std::hint::select_unpredictable;
use wide::u8x16;

const GROUP: usize = 64;

#[derive(Default)]
pub struct Awake(Vec<[u8; GROUP]>);

#[inline(always)]
fn members(group: &[u8; GROUP]) -> u64 {
    let [a, b, c, d]: [u8x16; 4] = bytemuck::cast(*group);
    let bits = |quarter: u8x16| u64::from(quarter.to_bitmask());
    bits(a) | bits(b) << 16 | bits(c) << 32 | bits(d) << 48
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
        self.0.as_flattened_mut()[id as usize] = u8::MAX;
    }

    /// Adds those of the tiles `around` that are in `reach`. A branch on each would be mispredicted, so the
    /// others mark `NOWHERE`, which is then cleared.
    #[inline(always)]
    pub fn add_reached(&mut self, around: &[Id; 9], reach: Around) {
        let marks = self.0.as_flattened_mut();
        for (direction, &id) in around.iter().enumerate() {
            marks[select_unpredictable(reach >> direction & 1 == 1, id, NOWHERE) as usize] = u8::MAX;
        }
        marks[NOWHERE as usize] = 0;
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

    /// Empties the set, and calls back with each tile in order.
    #[inline(always)]
    pub fn drain(&mut self, mut take: impl FnMut(Id)) {
        for (index, group) in self.0.iter_mut().enumerate() {
            for at in leaf::ones(members(group)) {
                group[at] = 0;
                take((index * GROUP + at) as Id);
            }
        }
    }
}
