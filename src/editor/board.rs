//! The live cells, with a snapshot and a count that are made when first needed and kept while they hold.

use crate::engine::Engine;
use crate::error::Result;
use crate::pattern::{About, Document, Pattern};
use std::cell::Cell;
use std::sync::Arc;

pub struct Board {
    engine: Engine,
    about: Arc<About>,
    snapshot: Option<Pattern>,
    population: Cell<Option<u128>>,
    /// Counts every change, so that the page knows when to save.
    revision: u32,
    /// Counts the changes that are not the passing of time.
    edits: u32,
}

impl Board {
    pub fn new(document: Document) -> Self {
        let engine = Engine::new(&document);
        Self {
            engine,
            about: document.about,
            snapshot: Some(document.pattern),
            population: Cell::new(None),
            revision: 0,
            edits: 0,
        }
    }

    pub fn engine(&self) -> &Engine {
        &self.engine
    }

    pub fn about(&self) -> &About {
        &self.about
    }

    pub fn revision(&self) -> u32 {
        self.revision
    }

    pub fn edits(&self) -> u32 {
        self.edits
    }

    pub fn population(&self) -> u128 {
        let population = self.population.get().unwrap_or_else(|| self.engine.population());
        self.population.set(Some(population));
        population
    }

    pub fn document(&mut self) -> Document {
        let pattern = self.snapshot.get_or_insert_with(|| self.engine.snapshot()).clone();
        Document {
            pattern,
            rule: self.engine.rule().clone(),
            generation: self.engine.generation(),
            about: self.about.clone(),
        }
    }

    fn edited(&mut self) {
        (self.revision, self.edits) = (self.revision.wrapping_add(1), self.edits.wrapping_add(1));
        self.population.set(self.snapshot.as_ref().map(Pattern::population));
    }

    pub fn load(&mut self, document: Document) {
        self.engine.load(&document);
        (self.about, self.snapshot) = (document.about, Some(document.pattern));
        self.edited();
    }

    /// Does nothing where there is no cell.
    pub fn set(&mut self, x: i64, y: i64, state: u8) -> Result<()> {
        let Some((x, y)) = self.engine.locate(x, y) else { return Ok(()) };
        self.engine.set(x, y, state)?;
        if let Some(snapshot) = &mut self.snapshot {
            snapshot.set(x, y, state);
        }
        self.edited();
        Ok(())
    }

    /// `patience` is as in [`Engine::patience`].
    pub fn work_towards(&mut self, target: u64, patience: u64) -> Result<()> {
        let before = self.engine.generation();
        self.engine.patience = patience;
        let outcome = self.engine.work_towards(target);
        if self.engine.generation() != before {
            (self.snapshot, self.revision) = (None, self.revision.wrapping_add(1));
            self.population.set(None);
        }
        outcome
    }

    pub fn set_memory_cap(&mut self, bytes: usize) {
        self.engine.memory_cap = bytes;
    }
}
