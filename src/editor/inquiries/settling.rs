//! When the board settles, or, if it has already, when it did; or that it grows for ever.

use super::objects::Calm;
use crate::analysis::{Identity, Settle};
use crate::base::error::{ErrorCode, Result};
use crate::base::job::{Job, Progress};
use crate::pattern::Document;

pub enum Fate {
    Settles(Calm),
    Grows(Box<Identity>),
}

pub struct Settling {
    settle: Settle,
    /// The generation that `settle` began at.
    from: u64,
    present: u64,
    /// The earliest board that leads to the present one, until it is tried.
    origin: Option<Document>,
}

impl Settling {
    pub fn new(present: &Document, origin: &Document) -> Result<Self> {
        let origin = (origin.generation < present.generation).then(|| origin.clone());
        Ok(Self {
            settle: Settle::new(present)?,
            from: present.generation,
            present: present.generation,
            origin,
        })
    }
}

impl Job for Settling {
    type Output = Fate;

    fn work(&mut self, memory_cap: usize) -> Result<Option<Fate>> {
        let generation = match self.settle.work(memory_cap) {
            Err(error) if self.from < self.present && error.code() == ErrorCode::Limit => {
                return Ok(Some(Fate::Settles(Calm::Already(self.present))));
            }
            Err(error) => {
                return self.settle.grower.take().map(|whole| Some(Fate::Grows(whole))).ok_or(error);
            }
            Ok(Some(generation)) => generation,
            Ok(None) => return Ok(None),
        };
        if let Some(origin) = self.origin.take().filter(|_| generation == self.present) {
            (self.settle, self.from) = (Settle::new(&origin)?, origin.generation);
            return Ok(None);
        }
        let may_be_earlier = generation == self.from && generation > 0;
        Ok(Some(Fate::Settles(if may_be_earlier {
            Calm::Already(generation)
        } else {
            Calm::Since(generation)
        })))
    }

    fn progress(&self) -> Progress {
        self.settle.progress()
    }
}
