//! Which of the tiles around one are reached by its changes.

use crate::engine::kernel::Word;
use crate::engine::square::Square;
use std::ops::BitOrAssign;

/// The columns in which a tile changed: in its first row, in any row, and in its last.
#[derive(Clone, Copy, Default)]
pub struct Reach([u32; 3]);

impl Reach {
    /// As of a change far from the edges.
    pub const ITSELF: Self = Self([0, 1 << 16, 0]);

    /// Whether the tile in this direction has a changed cell in it or next to it.
    #[inline(always)]
    pub fn includes(self, direction: usize) -> bool {
        let columns = self.0[direction / 3];
        columns & [1, u32::MAX, 1 << 31][direction % 3] != 0
    }

    /// For changes that the neighbours cannot see.
    pub fn only_itself(self) -> Self {
        if self.0[1] == 0 { Self::default() } else { Self::ITSELF }
    }

    /// A bit for each of the three tiles of a row, from west to east.
    #[inline(always)]
    pub fn across(self, row: usize) -> u32 {
        let bit = |column: usize| u32::from(self.includes(row * 3 + column)) << column;
        bit(0) | bit(1) | bit(2)
    }
}

impl BitOrAssign for Reach {
    fn bitor_assign(&mut self, other: Self) {
        self.0 = std::array::from_fn(|row| self.0[row] | other.0[row]);
    }
}

/// The cells that changed in the first word, in any word, and in the last.
#[derive(Default)]
pub struct Changes([Word; 3]);

impl Changes {
    #[inline(always)]
    pub fn add(&mut self, index: usize, changed: Word) {
        let [first, any, _] = self.0;
        self.0 = if index == 0 { [changed; 3] } else { [first, any | changed, changed] };
    }

    #[inline(always)]
    pub fn reach(&self) -> Reach {
        let [first, any, last] = self.0;
        let [upper, lower]: [u64; 2] = bytemuck::cast(any);
        Reach([first.to_array()[0], ((upper | lower) >> 32 | upper | lower) as u32, last.to_array()[3]])
    }
}

/// Overwrites a tile's cells.
pub fn replace(cells: &mut Square, new: &Square) -> Reach {
    let mut changes = Changes::default();
    for (index, (cells, &new)) in cells.iter_mut().zip(new).enumerate() {
        changes.add(index, *cells ^ new);
        *cells = new;
    }
    changes.reach()
}
