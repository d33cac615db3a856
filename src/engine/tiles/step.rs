//! One generation of one tile, and which tiles its changes reach.

use super::{Around, ITSELF, Id};
use crate::engine::kernel::{Kernel, Row, Strip, Word};
use crate::engine::square::{self, EMPTY_SQUARE, Square};
use crate::unrolled::unrolled;

/// A tile among its neighbours, which are in columns from west to east.
struct Surrounded<'a> {
    columns: [[&'a Square; 3]; 3],
    /// The older cells, which are overwritten.
    next: &'a mut Square,
    changes: Changes,
}

/// The cells that changed in the first word, in any word, and in the last.
#[derive(Default)]
struct Changes([Word; 3]);

impl Changes {
    #[inline(always)]
    fn add(&mut self, index: usize, changed: Word) {
        let [first, any, _] = self.0;
        self.0 = if index == 0 { [changed; 3] } else { [first, any | changed, changed] };
    }

    /// The tiles that have a changed cell in them or next to them.
    #[inline(always)]
    fn reach(&self) -> Around {
        let [first, any, last] = self.0;
        let [upper, lower]: [u64; 2] = bytemuck::cast(any);
        let rows = [first.to_array()[0], ((upper | lower) >> 32 | upper | lower) as u32, last.to_array()[3]];
        let [north, middle, south] =
            unrolled!([0 1 2], at => rows[at] & 1 | ((rows[at] != 0) as u32) << 1 | (rows[at] >> 31) << 2);
        north | middle << 3 | south << 6
    }
}

impl Strip for Surrounded<'_> {
    type Outcome = Around;

    #[inline(always)]
    fn batches(&self) -> usize {
        1
    }

    #[inline(always)]
    fn row(&self, _: usize, index: usize) -> Row {
        let [west, centre, east] =
            unrolled!([0 1 2], column => square::word_with_margin(self.columns[column], index));
        [(centre + centre) | west >> 31, centre, centre >> 1 | east << 31]
    }

    #[inline(always)]
    fn put(&mut self, _: usize, index: usize, cells: Word) {
        self.changes.add(index, self.next[index] ^ cells);
        self.next[index] = cells;
    }

    #[inline(always)]
    fn finish(self) -> Around {
        self.changes.reach()
    }
}

/// Overwrites a tile's older live cells with the next ones.
#[inline(always)]
pub fn live_cells(
    kernel: &Kernel,
    generation: u64,
    around: &[Id; 9],
    now: &[Square],
    next: &mut Square,
) -> Around {
    let planes = kernel.planes();
    kernel.sweep(generation, #[inline(always)] move || {
    let columns = unrolled!([0 1 2], column => unrolled!([0 3 6], row => &now[around[row + column] as usize * planes]));
    Surrounded { columns, next, changes: Changes::default() }
})
}

/// The same for a rule with dying cells. `next` has the tile's planes, and `spare` room for as many.
#[inline(never)]
pub fn all_planes(
    kernel: &Kernel,
    generation: u64,
    around: &[Id; 9],
    now: &[Square],
    next: &mut [Square],
    spare: &mut Vec<Square>,
) -> Around {
    spare.resize(next.len(), EMPTY_SQUARE);
    live_cells(kernel, generation, around, now, &mut spare[0]);
    kernel.age(&now[around[ITSELF] as usize * next.len()..][..next.len()], spare);
    let mut reach = 0;
    for plane in 0..next.len() {
        // Neighbours see only the live cells.
        reach |=
            replace(&mut next[plane], &spare[plane]) & if plane == 0 { Around::MAX } else { 1 << ITSELF };
    }
    reach
}

/// Overwrites cells, and gives the tiles that the changes reach.
pub fn replace(cells: &mut Square, new: &Square) -> Around {
    let mut changes = Changes::default();
    unrolled!(8, index => {
        changes.add(index, cells[index] ^ new[index]);
        cells[index] = new[index];
    });
    changes.reach()
}
