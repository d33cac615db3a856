//! History's marks, for 128 cells at once.
//!
//! The planes hold the state less one in binary, above a plane for state 1. From those come the live
//! cells, which the two-state rule steps as usual, and each mark then follows from its cell's fate.

use super::strip::{BATCH, Batch, Pass, Row, Rows, Strip, Sweep};
use super::word::{Word, ZERO, mask};
use std::array::from_fn;

/// The live cells of one batch, to be stepped by the two-state rule.
pub struct LiveCells {
    rows: Rows,
    next: Batch,
}

impl LiveCells {
    pub fn of(planes: &[Rows]) -> Self {
        let is_odd = |row: usize, side: usize| {
            let [on, ones, twos, fours] = from_fn(|plane| planes[plane][row][side]);
            on | (twos | fours) & !ones
        };
        Self { rows: from_fn(|row| from_fn(|side| is_odd(row, side))), next: [ZERO; BATCH] }
    }
}

impl Pass for LiveCells {
    fn run(&mut self, rule: &impl Sweep) {
        rule.sweep(self);
    }
}

impl Strip for &mut LiveCells {
    type Outcome = ();

    fn batches(&self) -> usize {
        1
    }

    fn row(&self, _: usize, index: usize) -> Row {
        self.rows[index]
    }

    fn put(&mut self, _: usize, index: usize, cells: Word) {
        self.next[index] = cells;
    }

    fn finish(self) {}
}

/// `neighbours` marks the cells that count, as in an arrangement.
pub fn mark(planes: &[Rows], live: &LiveCells, neighbours: usize, next: &mut [Batch]) {
    let boundaries: Rows = from_fn(|row| from_fn(|side| planes[1][row][side] & planes[3][row][side]));
    let counts: [Word; 9] = from_fn(|place| mask(neighbours << place & 256 != 0));
    for row in 0..BATCH {
        let [on, ones, twos, fours] = from_fn(|plane| planes[plane][row + 1][1]);
        let (alive, lives, boundary) = (live.rows[row + 1][1], live.next[row], ones & fours);
        let near_boundary =
            (0..9).fold(ZERO, |near, place| near | boundaries[row + place / 3][place % 3] & counts[place]);
        let (survives, born) = (alive & lives & !near_boundary, lives & !alive & !boundary);
        let (dies, marked_off) = (alive & !survives, ones & twos);
        next[0][row] = on & survives | born & !marked_off;
        next[1][row] = dies | ones & !born;
        next[2][row] = twos | fours & dies;
        next[3][row] = fours & !dies;
    }
}
