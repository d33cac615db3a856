//! What a universe can say of its pattern.

use super::Universe;
use crate::analysis::{Fate, Identity, Limits, Tally, census, fate, identify};
use crate::base::error::Result;
use crate::base::job::at_once;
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

    /// Finds what the pattern is or becomes. It watches 16,384 generations by default. With `max_generations`, the
    /// pattern must repeat or die within those. The universe is unchanged.
    ///
    /// # Errors
    /// If the memory runs out.
    pub fn identify(&self, max_generations: Option<u64>) -> Result<Identity> {
        let board = self.document_without_trails()?;
        at_once(self.engine.memory_cap, async |pacer| identify(&board, max_generations, pacer).await)
    }

    /// Counts the separate objects, the most common kind first.
    ///
    /// # Errors
    /// If there are more than 2^20 cells, they would take too long to tell apart, or the memory runs out.
    pub fn census(&self) -> Result<Vec<Tally>> {
        let board = self.document_without_trails()?;
        at_once(self.engine.memory_cap, async |pacer| census(&board, pacer).await)
    }

    /// Advances to the first generation with nothing but objects that repeat and never meet, and gives it.
    /// If none is found within `max_generations`, by default 200,000, the universe is unchanged.
    ///
    /// # Errors
    /// If the memory runs out, or that generation is past the last.
    pub fn settle(&mut self, max_generations: Option<u64>) -> Result<Option<u64>> {
        let limits = max_generations.map_or(Limits::SETTLE, |generations| Limits::SETTLE.within(generations));
        let start = self.document_without_trails()?;
        let fate = at_once(self.engine.memory_cap, async |pacer| fate(&start, limits, pacer).await)?;
        let Some(after) =
            fate.settles_after().filter(|&after| max_generations.is_none_or(|most| after <= most))
        else {
            return Ok(None);
        };
        let generation = self.engine.generation_after(after)?;
        match fate {
            // Trails have to be drawn on the way.
            _ if after == 0 || self.engine.rule().has_trails() => self.advance(after)?,
            Fate::Repeats { board, .. } | Fate::Settles { board, .. } => {
                self.change_to(Document { generation, ..board })?
            }
            _ => self.change_to(Document { generation, ..self.document_with(Default::default()) })?,
        }
        Ok(Some(generation))
    }
}
