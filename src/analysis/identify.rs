//! Runs a pattern until a shape comes back, and names it.

use super::identity::Identity;
use super::names;
use super::recurrence::Recurrence;
use super::shape::{BYTES_TO_LIST_A_CELL, list};
use super::sparse::Sparse;
use crate::base::error::Result;
use crate::base::job::Job;
use crate::base::memory;
use crate::engine::Engine;
use crate::pattern::Document;

/// How many generations are tried unless the caller says otherwise: fewer for a large pattern, so
/// that the answer comes within seconds.
pub fn default_reach(document: &Document) -> u64 {
    (40_000_000 / document.pattern.population().max(1)).min(4096) as u64
}

/// Each generation is read cell by cell and remembered, so larger patterns and longer runs stay unknown.
pub const MOST_CELLS: u128 = 1 << 20;
const LONGEST_REACH: u64 = 1 << 22;
/// No object of the gallery is larger or slower.
const MOST_CELL_STEPS_TO_NAME: u64 = 200_000;

pub struct Identify {
    /// In the end, at the generation where the shape came back.
    pub engine: Engine,
    recurrence: Recurrence,
    pub reach: u64,
}

impl Identify {
    pub fn new(document: &Document, reach: u64) -> Result<Self> {
        // Only the generation's parity matters, and the last generation could not be advanced.
        let document = Document { generation: document.generation % 2, ..document.clone() };
        let (engine, reach) = (Engine::try_new(&document)?, reach.min(LONGEST_REACH));
        Ok(Self { engine, recurrence: Recurrence::default(), reach })
    }
}

impl Job for Identify {
    type Output = Identity;

    /// Looks at one generation.
    fn work(&mut self, memory_cap: usize) -> Result<Option<Identity>> {
        let population = self.engine.population();
        if self.recurrence.elapsed > self.reach || population > MOST_CELLS {
            return Ok(Some(Identity::default()));
        }
        memory::make_room((population as usize + self.recurrence.elapsed as usize) * BYTES_TO_LIST_A_CELL)?;
        let rule = self.engine.rule();
        if let Some(identity) = self.recurrence.observe(list(&self.engine), rule, self.engine.generation()) {
            let cells = list(&self.engine);
            let label = (cells.len() as u64 * identity.period <= MOST_CELL_STEPS_TO_NAME)
                .then(|| names::label(&Sparse::new(rule), &cells, &identity, self.engine.generation()));
            let name = label.flatten().and_then(|label| names::lookup(&label, rule));
            return Ok(Some(Identity { name, ..identity }));
        }
        self.engine.memory_cap = memory_cap;
        self.engine.advance(1)?;
        Ok(None)
    }

    fn progress(&self) -> crate::base::job::Progress {
        crate::base::job::Progress::new("Looking for a repeat", self.recurrence.elapsed, self.reach + 1)
    }
}
