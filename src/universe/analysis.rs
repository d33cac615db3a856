//! What a universe can say of its pattern.

use super::Universe;
use crate::analysis::{Census, Identity, Settle, Study, Tally};
use crate::base::error::{ErrorCode, Result};
use crate::base::job::Job;
use crate::pattern::Document;

impl Universe {
    /// The document as analysis reads it.
    fn document_without_trails(&self) -> Result<Document> {
        if self.engine.rule().has_trails() {
            Ok(self.document_to_rewrite()?.without_trails())
        } else {
            self.document()
        }
    }

    /// Finds what the pattern is or becomes, by default within 4096 generations, or fewer above 10,000 cells.
    /// Regular growth gets 16,384. The universe is unchanged.
    pub fn identify(&self, max_generations: Option<u64>) -> Result<Identity> {
        Study::new(&self.document_without_trails()?, max_generations)?.finish(self.engine.memory_cap)
    }

    /// Counts the separate objects, the most common kind first. It takes up to 2^20 cells.
    pub fn census(&self) -> Result<Vec<Tally>> {
        Census::new(&self.document_without_trails()?)?.finish(self.engine.memory_cap)
    }

    /// Advances to the first generation with nothing but objects that repeat and never meet, and gives it.
    /// If there is none within `max_generations`, by default 200,000, the universe is unchanged.
    pub fn settle(&mut self, max_generations: Option<u64>) -> Result<Option<u64>> {
        let mut settle = match max_generations {
            Some(generations) => Settle::within(&self.document_without_trails()?, generations)?,
            None => Settle::new(&self.document_without_trails()?)?,
        };
        let generation = match settle.finish(self.engine.memory_cap) {
            Err(error) if error.code() == ErrorCode::Limit => return Ok(None),
            settled => settled?,
        };
        let to_go = generation - self.generation();
        if max_generations.is_some_and(|most| to_go > most) {
            return Ok(None);
        }
        self.advance(to_go).map(|()| Some(generation))
    }
}
