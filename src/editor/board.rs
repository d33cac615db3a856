//! The board: a [`Universe`], with a snapshot and a count that are made when first needed and kept while
//! they hold. Only `Editor::change` may call the methods that change it.

use crate::analysis::Cell;
use crate::base::error::Result;
use crate::base::geometry::Rect;
use crate::engine::Engine;
use crate::format::saved::Saved;
use crate::pattern::{About, Document, Pattern};
use crate::rule::Rule;
use crate::universe::Universe;
use serde::{Deserialize, Serialize};
use std::cell::OnceCell;
use std::sync::Arc;
use tsify::Tsify;

/// Whose work a board holds, which decides how the page stores it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum Ownership {
    /// It came by a link, and has only been looked at.
    Visiting,
    /// It came from a file or the gallery, and has only been looked at.
    Opened,
    /// It has been edited.
    Own,
}

/// Which board this is. Undo brings it back along with the cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Tsify)]
pub struct Provenance {
    /// New for each board that is opened.
    pub board: u32,
    /// New for each opening, and for each change that replaces someone's work. The page stores each apart.
    pub record: u32,
    /// New for each edit and opening, but not for a move in time.
    pub edition: u32,
    pub ownership: Ownership,
}

/// A board for the page to store.
pub struct ToStore {
    pub provenance: Provenance,
    /// The count of changes when it was taken.
    pub revision: u32,
    pub saved: Saved,
    /// Without work in it, its record may go once another has taken its place.
    pub holds_work: bool,
}

pub struct Board {
    universe: Universe,
    snapshot: OnceCell<Pattern>,
    population: OnceCell<u128>,
}

impl Board {
    pub fn new(document: Document) -> Self {
        let snapshot = OnceCell::from(document.pattern.clone());
        Self { universe: Universe::of(document), snapshot, population: OnceCell::new() }
    }

    pub fn universe(&self) -> &Universe {
        &self.universe
    }

    pub fn engine(&self) -> &Engine {
        &self.universe.engine
    }

    pub fn rule(&self) -> &Rule {
        self.engine().rule()
    }

    pub fn about(&self) -> &About {
        &self.universe.about
    }

    pub fn generation(&self) -> u64 {
        self.universe.generation()
    }

    /// Where cells can be.
    pub fn area(&self) -> Rect {
        self.rule().topology.map_or(Rect::PLANE, |grid| grid.rect())
    }

    pub fn population(&self) -> u128 {
        let count = || self.snapshot.get().map_or_else(|| self.universe.population(), Pattern::population);
        *self.population.get_or_init(count)
    }

    pub fn pattern(&self) -> &Pattern {
        self.snapshot.get_or_init(|| self.engine().snapshot_regardless())
    }

    pub fn document(&self) -> Document {
        self.universe.document_with(self.pattern().clone())
    }

    /// The document must have passed [`Document::checked`].
    pub fn load(&mut self, document: Document) {
        self.universe.load(&document);
        (self.snapshot, self.population) = (OnceCell::from(document.pattern), OnceCell::new());
    }

    pub fn describe(&mut self, about: Arc<About>) {
        self.universe.about = about;
    }

    /// Takes over a universe that has been run elsewhere.
    pub fn adopt(&mut self, universe: Universe) {
        *self = Self { universe, snapshot: OnceCell::new(), population: OnceCell::new() };
    }

    /// Far quicker than `load` on a large board. The cells must be within [`Self::area`].
    pub fn set(&mut self, cells: &[Cell]) -> Result<()> {
        self.population.take();
        for &(x, y, state) in cells {
            self.universe.set(x, y, state)?;
            if let Some(snapshot) = self.snapshot.get_mut() {
                snapshot.set(x, y, state);
            }
        }
        Ok(())
    }

    /// Does a portion of about this many milliseconds. `patience` is as in [`Engine::patience`].
    pub fn run_towards(
        &mut self,
        target: u64,
        milliseconds: f64,
        patience: u64,
        memory_cap: usize,
    ) -> Result<()> {
        let (before, engine) = (self.generation(), &mut self.universe.engine);
        (engine.patience, engine.memory_cap) = (patience, memory_cap);
        let outcome = engine.work_for(target, milliseconds);
        if self.generation() != before {
            (self.snapshot, self.population) = Default::default();
        }
        outcome
    }
}
