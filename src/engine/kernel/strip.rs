//! Where an engine and a rule meet.

use super::word::Word;

/// West neighbours, cells, east neighbours.
pub type Row = [Word; 3];

/// Rows are stepped this many at a time.
pub const BATCH: usize = 8;
pub type Batch = [Word; BATCH];
/// One plane of a batch, with the row above it and the row below it.
pub type Rows = [Row; BATCH + 2];

/// How an engine hands over its rows, and takes back the results.
pub trait Strip {
    type Outcome;

    /// At least one.
    fn batches(&self) -> usize;
    /// Row `index` of a batch, where 0 is the row above it and 9 the row below it.
    fn row(&self, batch: usize, index: usize) -> Row;
    /// Takes the next cells of row `index + 1`.
    fn put(&mut self, batch: usize, index: usize, cells: Word);
    fn finish(self) -> Self::Outcome;
}

/// A rule, ready to step the live cells of any strip.
pub trait Sweep {
    fn sweep<S: Strip>(&self, strip: S) -> S::Outcome;
}

/// An engine's loop over strips. It is compiled once for each kind of rule, with the rule inside it.
///
/// Mark `run` as `#[inline(never)]`: merged into their caller, the loops are slower.
pub trait Job {
    fn run(&mut self, rule: &impl Sweep);
}
