//! One generation of the tiles that are awake.
//!
//! The inline hints here, and in the kernel, `changes` and `awake`, make the step one piece of straight code. Without
//! them soups on the plane take about a third longer.

use super::awake::Waker;
use super::changes::{Changes, Reach, replace};
use super::tile::{Around, Id, Tile};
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

// A row is quick only where its index is a constant: as a call, the plane is five times slower.
#[inline(always)]
fn row_among(columns: [[&Square; 3]; 3], index: usize) -> Row {
    let [west, centre, east] = columns;
    let [west, centre, east] =
        [word_with_margin(west, index), word_with_margin(centre, index), word_with_margin(east, index)];
    [(centre + centre) | west >> 31, centre, centre >> 1 | east << 31]
}

impl Strip for Surrounded<'_> {
    type Outcome = Reach;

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
    fn finish(self) -> Reach {
        self.changes.reach()
    }
}

/// Overwrites a tile's older cells, and gives the tiles that its changes reach.
#[inline(always)]
pub fn step_tile(rule: &impl Sweep, columns: [[&Square; 3]; 3], next: &mut Square) -> Reach {
    rule.sweep(Surrounded { columns, next, changes: Changes::default() })
}

#[inline(always)]
fn columns_of<'a>(around: &Around, square: impl Fn(usize) -> &'a Square) -> [[&'a Square; 3]; 3] {
    from_fn(|column| from_fn(|row| square(around[row * 3 + column] as usize)))
}

/// Steps the tiles that are due from `now` into `next`, and wakes those that their changes reach.
pub struct Step<'a> {
    pub due: &'a [Id],
    pub tiles: &'a [Tile],
    pub now: &'a [Square],
    pub next: &'a mut [Square],
    pub waker: Waker<'a>,
}

/// For a rule with one plane.
impl Pass for Step<'_> {
    #[inline(never)]
    fn run(&mut self, rule: &impl Sweep) {
        // With lengths that are known to be equal, one check of an id serves all.
        let (tiles, count) = (self.tiles, self.tiles.len());
        let (now, next, mut waker) = (&self.now[..count], &mut self.next[..count], self.waker.first(count));
        for &id in self.due {
            // A copy, which no store can change, so that its ids are checked only once.
            let around = tiles[id as usize].around;
            let reach = step_tile(rule, columns_of(&around, |id| &now[id]), &mut next[id as usize]);
            waker.wake(&around, reach);
        }
    }
}

/// The live cells of one tile, under a rule with ages.
struct LiveCells<'a> {
    columns: [[&'a Square; 3]; 3],
    next: &'a mut Square,
}

impl Pass for LiveCells<'_> {
    #[inline(never)]
    fn run(&mut self, rule: &impl Sweep) {
        step_tile(rule, self.columns, self.next);
    }
}

impl Step<'_> {
    pub fn take(mut self, kernel: &Kernel, generation: u64) {
        match kernel.planes() {
            _ if kernel.sees_all_planes() => self.with_all_planes(kernel),
            1 => kernel.run(generation, &mut self),
            _ => self.with_ages(kernel, generation),
        }
    }

    fn with_ages(&mut self, kernel: &Kernel, generation: u64) {
        let planes = kernel.planes();
        let results = &mut [EMPTY_SQUARE; MOST_PLANES][..planes];
        for &id in self.due {
            let (around, own) = (&self.tiles[id as usize].around, id as usize * planes);
            let columns = columns_of(around, |id| &self.now[id * planes]);
            kernel.run(generation, &mut LiveCells { columns, next: &mut results[0] });
            kernel.age(&self.now[own..][..planes], results);
            self.put(id, results, 1);
        }
    }

    fn with_all_planes(&mut self, kernel: &Kernel) {
        let planes = kernel.planes();
        let rows = &mut [[[ZERO; 3]; BATCH + 2]; MOST_PLANES][..planes];
        let results = &mut [EMPTY_SQUARE; MOST_PLANES][..planes];
        for &id in self.due {
            let around = &self.tiles[id as usize].around;
            for (plane, rows) in rows.iter_mut().enumerate() {
                let columns = columns_of(around, |id| &self.now[id * planes + plane]);
                *rows = from_fn(|index| row_among(columns, index));
            }
            kernel.step_all_planes(rows, results);
            self.put(id, results, planes);
        }
    }

    /// Overwrites a tile's older planes. Its neighbours see only the first few.
    #[inline(never)]
    fn put(&mut self, id: Id, planes: &[Square], planes_seen: usize) {
        let mut reach = Reach::default();
        for (plane, (cells, new)) in
            self.next[id as usize * planes.len()..].iter_mut().zip(planes).enumerate()
        {
            let changed = replace(cells, new);
            reach |= if plane < planes_seen { changed } else { changed.only_itself() };
        }
        self.waker.wake(&self.tiles[id as usize].around, reach);
    }
}
