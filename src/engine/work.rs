//! What an engine is asked to do, and what it got done.

use crate::base::error::{Error, refusal};

#[derive(Clone, Copy, Default)]
pub struct WorkDone {
    pub generations: u64,
    /// One unit is about one generation of one tile of Life.
    pub work: u64,
}

impl std::ops::AddAssign for WorkDone {
    fn add_assign(&mut self, more: Self) {
        self.generations += more.generations;
        self.work += more.work;
    }
}

/// One portion of work.
#[derive(Clone, Copy)]
pub struct Order {
    pub generation: u64,
    pub wanted: u64,
    pub fuel: u64,
    pub cap: usize,
    pub patience: u64,
    pub method: Method,
}

/// How the plane is run. Only tests and the benchmark insist on an engine.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Method {
    Automatic,
    Tiles,
    HashLife,
}

pub fn out_of_memory(cap: usize) -> Error {
    refusal!(
        Memory,
        "The pattern has outgrown the memory limit of {} MB, so it stopped here. Raise the limit to go on.",
        cap >> 20
    )
}
