//! Where an engine and a rule meet.

use super::word::Word;

/// West neighbours, cells, east neighbours.
pub type Row = [Word; 3];

/// Rows are stepped this many at a time.
pub const BATCH: usize = 8;
pub type Batch = [Word; BATCH];
/// One plane of a batch, with the row above it and the row below it.
pub type Rows = [Row; BATCH + 2];

/// The west, middle and east words of some batches, each with a word above and below, and room for the results.
#[cfg(target_arch = "wasm32")]
pub struct Columns<'a> {
    pub sides: [&'a [Word]; 3],
    pub next: &'a mut [Batch],
}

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

    /// All of it at once, in place of `row` and `put`, if that is how it lies in memory.
    #[cfg(target_arch = "wasm32")]
    fn columns(&mut self) -> Option<Columns<'_>> {
        None
    }
}

/// A rule, ready to step the live cells of any strip.
pub trait Sweep {
    fn sweep<S: Strip>(&self, strip: S) -> S::Outcome;
}

/// An engine's loop over strips. It is compiled once for each kind of rule, with the rule inside it.
pub trait Pass {
    fn run(&mut self, rule: &impl Sweep);
}
