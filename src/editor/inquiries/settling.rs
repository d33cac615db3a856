//! When the board settles, or, if it has already, when it did.

use super::objects::Calm;
use crate::analysis::Settle;
use crate::error::{ErrorCode, Result};
use crate::job::{Job, Progress};
use crate::pattern::Document;

pub struct Settling {
    settle: Settle,
    /// The generation that `settle` began at.
    from: u64,
    present: u64,
    /// The earliest board that leads to the present one, until it is tried.
    origin: Option<Document>,
}

impl Settling {
    pub fn new(present: &Document, origin: &Document) -> Self {
        let origin = (origin.generation < present.generation).then(|| origin.clone());
        Self { settle: Settle::new(present), from: present.generation, present: present.generation, origin }
    }
}

impl Job for Settling {
    type Output = Calm;

    fn work(&mut self, memory_cap: usize) -> Result<Option<Calm>> {
        let generation = match self.settle.work(memory_cap) {
            Err(error) if self.from < self.present && error.code() == ErrorCode::Limit => {
                return Ok(Some(Calm::Already(self.present)));
            }
            Ok(Some(generation)) => generation,
            other => return other.map(|_| None),
        };
        if let Some(origin) = self.origin.take().filter(|_| generation == self.present) {
            (self.settle, self.from) = (Settle::new(&origin), origin.generation);
            return Ok(None);
        }
        let may_be_earlier = generation == self.from && generation > 0;
        Ok(Some(if may_be_earlier { Calm::Already(generation) } else { Calm::Since(generation) }))
    }

    fn progress(&self) -> Progress {
        self.settle.progress()
    }
}
