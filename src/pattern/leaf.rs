//! The 16x16 squares at the bottom of every tree, as bit planes.
//!
//! Plane 0 marks the live cells, so the kernel reads it as it is. The later planes hold, in binary,
//! any higher state less one: in a Generations rule, a dying cell's age.

use bytemuck::cast;
use smallvec::SmallVec;
use wide::u16x8;

pub const LEAF_LEVEL: u32 = 4;
pub const LEAF_SIDE: usize = 1 << LEAF_LEVEL;
pub const MOST_PLANES: usize = 9;

/// One bit for each cell: a row to an element, with the leftmost cell in the lowest bit.
pub type Block = [u16; LEAF_SIDE];
pub const EMPTY_BLOCK: Block = [0; LEAF_SIDE];

/// A leaf's planes. Those past the end are empty.
pub type Leaf = SmallVec<[Block; 1]>;

/// A state's bits, one for each plane.
pub fn encode(state: u8) -> u16 {
    if state < 2 { state as u16 } else { (state as u16 - 1) << 1 }
}

pub fn decode(bits: u16) -> u8 {
    if bits < 2 { bits as u8 } else { ((bits >> 1) + 1) as u8 }
}

/// How many planes the states up to `last_state` need.
pub fn planes_for(last_state: u8) -> usize {
    (encode(last_state) | 1).ilog2() as usize + 1
}

pub fn state_at(planes: &[Block], x: usize, y: usize) -> u8 {
    decode(planes.iter().rev().fold(0, |bits, block| bits << 1 | block[y] >> x & 1))
}

/// Gives `state` to the cells of row `y` that `columns` marks.
pub fn paint(leaf: &mut Leaf, columns: u16, y: usize, state: u8) {
    match (&mut leaf[..], state) {
        ([alive], 1) => alive[y] |= columns,
        _ => paint_planes(leaf, columns, y, state),
    }
}

fn paint_planes(leaf: &mut Leaf, columns: u16, y: usize, state: u8) {
    if leaf.len() < planes_for(state) {
        leaf.resize(planes_for(state), EMPTY_BLOCK);
    }
    for (plane, block) in leaf.iter_mut().enumerate() {
        block[y] = block[y] & !columns | if encode(state) >> plane & 1 == 1 { columns } else { 0 };
    }
}

/// The cells in any state but 0.
pub fn occupied(planes: &[Block]) -> Block {
    let mut all = [u16x8::ZERO; 2];
    for block in planes {
        let [upper, lower]: [u16x8; 2] = cast(*block);
        all = [all[0] | upper, all[1] | lower];
    }
    cast(all)
}

pub fn population(planes: &[Block]) -> u32 {
    let quarters: [u64; 4] = cast(occupied(planes));
    quarters.into_iter().map(u64::count_ones).sum()
}

pub fn same(a: &Block, b: &Block) -> bool {
    let ([a, b], [c, d]): ([u16x8; 2], [u16x8; 2]) = (cast(*a), cast(*b));
    ((a ^ c) | (b ^ d)) == u16x8::ZERO
}

/// Eight cells as eight bytes, each 0 or 1: the byte is copied into all, and each keeps a different bit.
pub fn spread(cells: u8) -> u64 {
    (((cells as u64 * 0x0101_0101_0101_0101) & 0x8040_2010_0804_0201) + 0x7f7f_7f7f_7f7f_7f7f) >> 7
        & 0x0101_0101_0101_0101
}

/// The positions of the set bits, lowest first.
pub fn ones(bits: impl Into<u64>) -> impl Iterator<Item = usize> {
    let mut bits = bits.into();
    std::iter::from_fn(move || {
        let position = std::num::NonZero::new(bits)?.trailing_zeros();
        bits &= bits - 1;
        Some(position as usize)
    })
}

/// Calls back with the column, row and state of each occupied cell.
pub fn each_cell(planes: &[Block], mut visit: impl FnMut(usize, usize, u8)) {
    for (y, row) in occupied(planes).into_iter().enumerate() {
        ones(row).for_each(|x| visit(x, y, state_at(planes, x, y)));
    }
}

/// The run of `count` columns that starts at `first`.
pub fn columns(first: usize, count: usize) -> u16 {
    (((1u32 << count) - 1) << first) as u16
}

pub fn is_empty(planes: &[Block]) -> bool {
    same(&occupied(planes), &EMPTY_BLOCK)
}

/// Without the empty planes at the end.
pub fn trimmed(planes: &[Block]) -> &[Block] {
    &planes[..planes.iter().rposition(|block| !same(block, &EMPTY_BLOCK)).map_or(0, |last| last + 1)]
}

/// Whether each cell's bits are those of some state: none is both alive and dying, or older than 255.
pub fn is_sound(planes: &[Block]) -> bool {
    let Some((alive, ages)) = planes.split_first() else { return true };
    let dying = occupied(ages);
    let too_old = |y: usize| {
        ages.len() == MOST_PLANES - 1 && ages.iter().fold(u16::MAX, |all, block| all & block[y]) != 0
    };
    (0..LEAF_SIDE).all(|y| alive[y] & dying[y] == 0 && !too_old(y))
}
