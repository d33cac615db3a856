//! Runs a copy from a checkpoint to a generation. The board stays as it is until the copy arrives.

use crate::base::error::Result;
use crate::base::job::{Job, Progress};
use crate::pattern::Document;
use crate::universe::Universe;

pub struct Replay {
    /// Until it has arrived.
    universe: Option<Box<Universe>>,
    from: u64,
    pub target: u64,
}

impl Replay {
    /// Goes on with `earlier`'s copy if that is already on the way.
    pub fn new(checkpoint: &Document, target: u64, earlier: Option<Self>) -> Self {
        let on_the_way = earlier
            .and_then(|replay| replay.universe)
            .filter(|universe| (checkpoint.generation..=target).contains(&universe.generation()));
        let universe = on_the_way.unwrap_or_else(|| Box::new(Universe::of(checkpoint.clone())));
        Self { universe: Some(universe), from: checkpoint.generation, target }
    }
}

impl Job for Replay {
    type Output = Box<Universe>;

    fn work(&mut self, memory_cap: usize) -> Result<Option<Box<Universe>>> {
        if let Some(universe) = &mut self.universe {
            universe.engine.memory_cap = memory_cap;
            universe.engine.work_towards(self.target)?;
        }
        Ok(self.universe.take_if(|universe| universe.generation() == self.target))
    }

    fn progress(&self) -> Progress {
        let reached = self.universe.as_ref().map_or(self.target, |universe| universe.generation());
        Progress::new("Going back", reached - self.from, self.target - self.from)
    }
}
