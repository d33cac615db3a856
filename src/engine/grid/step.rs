//! One generation of a grid, column by column.

use super::layout::Layout;
use crate::engine::kernel::{BATCH, Batch, Kernel, Pass, Row, Strip, Sweep, Word, ZERO};
use crate::pattern::leaf::MOST_PLANES;
use std::array::from_fn;
use std::ops::Range;

pub struct Columns<'a> {
    pub layout: Layout,
    pub columns: Range<usize>,
    pub now: &'a [Word],
    pub next: &'a mut [Word],
}

impl Pass for Columns<'_> {
    fn run(&mut self, rule: &impl Sweep) {
        let stride = self.layout.stride();
        for column in self.columns.clone() {
            let next = self.next[(column + 1) * stride + 1..][..self.layout.rows].as_chunks_mut().0;
            let whole = from_fn(|side| &self.now[(column + side) * stride..][..stride]);
            let rest = whole.map(|words| &words[2..].as_chunks().0[..next.len()]);
            rule.sweep(Column { whole, rest, next });
        }
    }
}

/// For a rule that sees every plane of a cell's neighbours.
pub fn all_planes(kernel: &Kernel, layout: Layout, now: &[Word], next: &mut [Word]) {
    let (stride, plane_length) = (layout.stride(), layout.batches() * BATCH);
    let rows = &mut [[[ZERO; 3]; BATCH + 2]; MOST_PLANES][..kernel.planes()];
    let results = &mut [[ZERO; BATCH]; MOST_PLANES][..kernel.planes()];
    for column in 0..layout.columns {
        for top in (0..layout.rows).step_by(BATCH) {
            for (rows, plane) in rows.iter_mut().zip(now.chunks(plane_length)) {
                let sides: [_; 3] = from_fn(|side| &plane[(column + side) * stride + top..][..BATCH + 2]);
                *rows = from_fn(|row| sides.map(|words| words[row]));
            }
            kernel.step_all_planes(rows, results);
            for (result, plane) in results.iter().zip(next.chunks_mut(plane_length)) {
                plane[(column + 1) * stride + top + 1..][..BATCH].copy_from_slice(result);
            }
        }
    }
}

/// A column between its two neighbours: each whole, and in batches from its third word on.
struct Column<'a> {
    whole: [&'a [Word]; 3],
    rest: [&'a [Batch]; 3],
    next: &'a mut [Batch],
}

impl Strip for Column<'_> {
    type Outcome = ();

    fn batches(&self) -> usize {
        self.next.len()
    }

    fn row(&self, batch: usize, index: usize) -> Row {
        let ([west, middle, east], at) = (self.whole, batch * BATCH + index);
        match (index.checked_sub(2), self.rest) {
            (None, _) => [west[at], middle[at], east[at]],
            (Some(at), [west, middle, east]) => [west[batch][at], middle[batch][at], east[batch][at]],
        }
    }

    fn put(&mut self, batch: usize, index: usize, cells: Word) {
        self.next[batch][index] = cells;
    }

    fn finish(self) {}

    #[cfg(target_arch = "wasm32")]
    fn columns(&mut self) -> Option<crate::engine::kernel::Columns<'_>> {
        Some(crate::engine::kernel::Columns { sides: self.whole, next: self.next })
    }
}
