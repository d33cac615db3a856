//! One generation of the tiles that are awake, and which tiles their changes reach.

use super::tile::{Around, ITSELF, Id, Tile};
use crate::engine::kernel::{Job, Kernel, Row, Strip, Sweep, Word};
use crate::engine::square::{self, EMPTY_SQUARE, Square};
use crate::pattern::leaf::MOST_PLANES;
use std::array::from_fn;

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
    fn add(&mut self, index: usize, changed: Word) {
        let [first, any, _] = self.0;
        self.0 = if index == 0 { [changed; 3] } else { [first, any | changed, changed] };
    }

    /// The tiles that have a changed cell in them or next to them.
    fn reach(&self) -> Around {
        let [first, any, last] = self.0;
        let [upper, lower]: [u64; 2] = bytemuck::cast(any);
        let rows = [first.to_array()[0], ((upper | lower) >> 32 | upper | lower) as u32, last.to_array()[3]];
        let [north, middle, south] = rows.map(|row| row & 1 | ((row != 0) as u32) << 1 | (row >> 31) << 2);
        north | middle << 3 | south << 6
    }
}

impl Strip for Surrounded<'_> {
    type Outcome = Around;

    fn batches(&self) -> usize {
        1
    }

    fn row(&self, _: usize, index: usize) -> Row {
        let [west, centre, east] = self.columns.map(|column| square::word_with_margin(column, index));
        [(centre + centre) | west >> 31, centre, centre >> 1 | east << 31]
    }

    fn put(&mut self, _: usize, index: usize, cells: Word) {
        self.changes.add(index, self.next[index] ^ cells);
        self.next[index] = cells;
    }

    fn finish(self) -> Around {
        self.changes.reach()
    }
}

/// A tile to step, and then the tiles that its changes reach.
pub type Turn = (Id, Around);

/// Overwrites the older live cells of some tiles with the next ones.
struct LiveCells<'a> {
    turns: &'a mut [Turn],
    tiles: &'a [Tile],
    planes: usize,
    now: &'a [Square],
    next: &'a mut [Square],
    /// The tile that `next` begins with. It has one square for each tile, whatever the planes.
    first: Id,
}

impl Job for LiveCells<'_> {
    #[inline(never)]
    fn run(&mut self, rule: &impl Sweep) {
        for (id, reach) in &mut *self.turns {
            let around = &self.tiles[*id as usize].around;
            let columns =
                from_fn(|column| from_fn(|row| &self.now[around[row * 3 + column] as usize * self.planes]));
            let next = &mut self.next[(*id - self.first) as usize];
            *reach = rule.sweep(Surrounded { columns, next, changes: Changes::default() });
        }
    }
}

/// Steps the tiles whose turn it is, from `now` into `next`.
pub fn take_turns(
    kernel: &Kernel,
    generation: u64,
    turns: &mut [Turn],
    tiles: &[Tile],
    now: &[Square],
    next: &mut [Square],
) {
    let planes = kernel.planes();
    if planes == 1 {
        return kernel.run(generation, &mut LiveCells { turns, tiles, planes, now, next, first: 0 });
    }
    let spare = &mut [EMPTY_SQUARE; MOST_PLANES][..planes];
    for turn in turns {
        let (first, own) = (turn.0, turn.0 as usize * planes);
        // Into the spare, and with a copy of the turn: the changes are known only after ageing.
        kernel
            .run(generation, &mut LiveCells { turns: &mut [*turn], tiles, planes, now, next: spare, first });
        kernel.age(&now[own..][..planes], spare);
        for plane in 0..planes {
            // Neighbours see only the live cells.
            turn.1 |= replace(&mut next[own + plane], &spare[plane])
                & if plane == 0 { Around::MAX } else { 1 << ITSELF };
        }
    }
}

/// Overwrites cells, and gives the tiles that the changes reach.
pub fn replace(cells: &mut Square, new: &Square) -> Around {
    let mut changes = Changes::default();
    for (index, (cells, &new)) in cells.iter_mut().zip(new).enumerate() {
        changes.add(index, *cells ^ new);
        *cells = new;
    }
    changes.reach()
}
