//! Rules that must be asked about each cell: the planes are unpacked to a byte a cell, and packed again.
//! Cells with nothing around them are passed over, unless the rule gives birth there.

use super::strip::{BATCH, Batch, Rows};
use super::word::{Word, ZERO};
use crate::pattern::leaf;
use crate::rule::LocalRule;
use bytemuck::cast;
use std::array::from_fn;

const CELLS: usize = 128;
const LOW_BITS: u64 = 0x0101_0101_0101_0101;

/// Eight cells at a time: the planes above the first hold the state less one, so each occupied cell adds one.
fn unpack(planes: &[Rows], row: usize, side: usize, occupied: Word) -> [u8; CELLS] {
    if occupied == ZERO {
        return [0; CELLS];
    }
    let mut states = cast::<_, [u8; 16]>(occupied).map(leaf::spread);
    for (shift, plane) in planes[1..].iter().enumerate() {
        for (eight, bits) in states.iter_mut().zip(cast::<_, [u8; 16]>(plane[row][side])) {
            *eight += leaf::spread(bits) << shift;
        }
    }
    cast(states)
}

/// One bit of each byte. The product gathers eight of them in its top byte.
fn plane_of(bytes: &[u8; CELLS], bit: usize) -> Word {
    let gather = |eight: u64| ((eight >> bit & LOW_BITS).wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8;
    cast(cast::<_, [u64; 16]>(*bytes).map(gather))
}

pub fn step(rule: &LocalRule, planes: &[Rows], next: &mut [Batch]) {
    next.fill([ZERO; BATCH]);
    let occupied: Rows =
        from_fn(|row| from_fn(|side| planes.iter().fold(ZERO, |all, plane| all | plane[row][side])));
    let states: [[[u8; CELLS]; 3]; BATCH + 2] =
        from_fn(|row| from_fn(|side| unpack(planes, row, side, occupied[row][side])));
    let always = if rule.next([0; 9]) == 0 { ZERO } else { !ZERO };
    for row in 0..BATCH {
        let active = occupied[row..row + 3].as_flattened().iter().fold(always, |all, &word| all | word);
        if active == ZERO {
            continue;
        }
        let (mut alive, mut less_one) = ([0u64; 2], [0; CELLS]);
        for (half, cells) in cast::<_, [u64; 2]>(active).into_iter().enumerate() {
            for bit in leaf::ones(cells) {
                let cell = (half * 64 + bit) % CELLS;
                let state = rule.next(from_fn(|place| states[row + place / 3][place % 3][cell]));
                alive[half] |= ((state == 1) as u64) << bit;
                less_one[cell] = state.saturating_sub(1);
            }
        }
        next[0][row] = cast(alive);
        for (bit, plane) in next[1..].iter_mut().enumerate() {
            plane[row] = plane_of(&less_one, bit);
        }
    }
}
