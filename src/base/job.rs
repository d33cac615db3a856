//! Long work, done in portions, so that its caller can show progress, keep a deadline, or drop it.

use crate::base::error::Result;

/// What a job is doing, and how far it has come, from 0 to 1, where that is known.
#[derive(serde::Serialize, tsify::Tsify)]
pub struct Progress {
    pub label: String,
    pub share: Option<f64>,
}

impl Progress {
    pub fn new(label: &str, done: u64, all: u64) -> Self {
        Self { label: label.to_owned(), share: Some(done as f64 / all.max(1) as f64) }
    }
}

/// A job works on its own copy of the cells. To cancel it, drop it.
pub trait Job {
    type Output;

    /// Does a short portion, in no more than `memory_cap` bytes. Gives the result when it is whole.
    fn work(&mut self, memory_cap: usize) -> Result<Option<Self::Output>>;

    fn progress(&self) -> Progress;

    /// Does all that is left.
    fn finish(&mut self, memory_cap: usize) -> Result<Self::Output> {
        loop {
            if let Some(output) = self.work(memory_cap)? {
                return Ok(output);
            }
        }
    }
}
