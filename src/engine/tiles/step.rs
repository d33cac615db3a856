//! One generation of the tiles that are awake, and which tiles their changes reach.

use super::tile::{Around, ITSELF, Id, Tile};
use crate::engine::kernel::{BATCH, Kernel, Pass, Row, Strip, Sweep, Word, ZERO};
use crate::engine::square::{EMPTY_SQUARE, Square, word_with_margin};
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
        let middle = ((upper | lower) >> 32 | upper | lower) as u32;
        let across = |row: u32| row & 1 | ((row != 0) as u32) << 1 | (row >> 31) << 2;
        across(first.to_array()[0]) | across(middle) << 3 | across(last.to_array()[3]) << 6
    }
}

// A row is quick only where its index is a constant: as a call, the plane is five times slower.
#[inline(always)]
fn row_among(columns: [[&Square; 3]; 3], index: usize) -> Row {
    let [west, centre, east] = columns;
    let [west, centre, east] =
        [word_with_margin(west, index), word_with_margin(centre, index), word_with_margin(east, index)];
    [(centre + centre) | west >> 31, centre, centre >> 1 | east << 31]
}

impl Strip for Surrounded<'_> {
    type Outcome = Around;

    fn batches(&self) -> usize {
        1
    }

    #[inline(always)]
    fn row(&self, _: usize, index: usize) -> Row {
        row_among(self.columns, index)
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

/// Overwrites a tile's older cells, and gives the tiles that its changes reach.
#[inline(always)]
pub fn step_tile(rule: &impl Sweep, columns: [[&Square; 3]; 3], next: &mut Square) -> Around {
    rule.sweep(Surrounded { columns, next, changes: Changes::default() })
}

/// A tile to step, and then the tiles that its changes reach.
pub type Due = (Id, Around);

/// Overwrites the older live cells of some tiles with the next ones.
struct LiveCells<'a> {
    due: &'a mut [Due],
    tiles: &'a [Tile],
    planes: usize,
    now: &'a [Square],
    next: &'a mut [Square],
    /// The tile that `next` begins with. It has one square for each tile, whatever the planes.
    first: Id,
}

impl Pass for LiveCells<'_> {
    #[inline(never)]
    fn run(&mut self, rule: &impl Sweep) {
        for (id, reach) in &mut *self.due {
            let around = &self.tiles[*id as usize].around;
            let columns =
                from_fn(|column| from_fn(|row| &self.now[around[row * 3 + column] as usize * self.planes]));
            let next = &mut self.next[(*id - self.first) as usize];
            *reach = step_tile(rule, columns, next);
        }
    }
}

/// Steps the tiles that are due, from `now` into `next`.
pub fn step_due(
    kernel: &Kernel,
    generation: u64,
    due: &mut [Due],
    tiles: &[Tile],
    now: &[Square],
    next: &mut [Square],
) {
    let planes = kernel.planes();
    if kernel.sees_all_planes() {
        return step_with_all_planes(kernel, due, tiles, now, next);
    }
    if planes == 1 {
        return kernel.run(generation, &mut LiveCells { due, tiles, planes, now, next, first: 0 });
    }
    let spare = &mut [EMPTY_SQUARE; MOST_PLANES][..planes];
    for entry in due {
        let (first, own) = (entry.0, entry.0 as usize * planes);
        // Into the spare, and with a copy of its entry: the changes are known only after ageing.
        kernel.run(generation, &mut LiveCells { due: &mut [*entry], tiles, planes, now, next: spare, first });
        kernel.age(&now[own..][..planes], spare);
        for plane in 0..planes {
            // Neighbours see only the live cells.
            entry.1 |= replace(&mut next[own + plane], &spare[plane])
                & if plane == 0 { Around::MAX } else { 1 << ITSELF };
        }
    }
}

fn step_with_all_planes(
    kernel: &Kernel,
    due: &mut [Due],
    tiles: &[Tile],
    now: &[Square],
    next: &mut [Square],
) {
    let planes = kernel.planes();
    let rows = &mut [[[ZERO; 3]; BATCH + 2]; MOST_PLANES][..planes];
    let results = &mut [EMPTY_SQUARE; MOST_PLANES][..planes];
    for (id, reach) in due {
        let around = &tiles[*id as usize].around;
        for (plane, rows) in rows.iter_mut().enumerate() {
            let columns =
                from_fn(|column| from_fn(|row| &now[around[row * 3 + column] as usize * planes + plane]));
            *rows = from_fn(|index| row_among(columns, index));
        }
        kernel.step_all_planes(rows, results);
        for (cells, result) in next[*id as usize * planes..].iter_mut().zip(&*results) {
            *reach |= replace(cells, result);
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
