//! Notices when a grid repeats, so that a long jump can skip whole periods.
//!
//! Brent's method: keep one earlier board, compare the later ones with it, and replace it after twice
//! as long each time. Only even distances count, which also suits rules that alternate.

use super::layout::Layout;
use crate::engine::kernel::{Batch, ZERO};

/// Copying the board costs about a generation, so it is not done sooner than this.
const FIRST_WAIT: u64 = 64;

#[derive(Default)]
pub struct Cycle {
    earlier: Vec<Batch>,
    since: u64,
    wait: u64,
    /// Where the boards last differed: most likely they still do.
    column: usize,
    /// A multiple of the board's period.
    pub period: Option<u64>,
}

impl Cycle {
    /// To be called after every step, which took this many generations.
    pub fn observe(&mut self, layout: Layout, cells: &[Batch], generations: u64) {
        self.since += generations;
        if self.period.is_some() || self.since % 2 == 1 {
            return;
        }
        if !self.earlier.is_empty() && self.matches(layout, cells) {
            *self = Self { period: Some(self.since), ..Self::default() };
        } else if self.since >= self.wait.max(FIRST_WAIT) {
            cells.clone_into(&mut self.earlier);
            (self.wait, self.since) = (self.since * 2, 0);
        }
    }

    fn matches(&mut self, layout: Layout, cells: &[Batch]) -> bool {
        let planes = cells.chunks(layout.batches()).zip(self.earlier.chunks(layout.batches()));
        let differs = |column: usize| {
            planes.clone().any(|(now, earlier)| {
                let (now, earlier) = (
                    layout.column(now.as_flattened(), column),
                    layout.column(earlier.as_flattened(), column),
                );
                let cells = layout.cells_in(column);
                (0..layout.rows).any(|row| (now[row] ^ earlier[row]) & cells(row) != ZERO)
            })
        };
        let differing = (self.column..layout.columns).chain(0..self.column).find(|&column| differs(column));
        self.column = differing.unwrap_or(0);
        differing.is_none()
    }
}
