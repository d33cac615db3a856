//! The way back to any earlier generation: a few checkpoints, and replay from the nearest one.
//!
//! A checkpoint made by an edit is pinned, because replay could not make it again. The others only save
//! time. Over the byte budget those are thinned, so that they lie closest together near the present.

use super::plot::Plot;
use crate::pattern::Document;
use std::rc::Rc;

pub const BUDGET_BYTES: usize = 128 << 20;
const MOST_CHECKPOINTS: usize = 200;

struct Checkpoint {
    document: Document,
    bytes: usize,
    pinned: bool,
}

#[derive(Clone)]
pub struct Timeline {
    /// What Reset goes back to. It outlasts the first checkpoint, which the budget may take.
    start: Rc<Document>,
    /// In order, and never empty. The first is pinned.
    checkpoints: Vec<Rc<Checkpoint>>,
    /// The latest generation reached.
    end: u64,
    pub plot: Plot,
}

impl Timeline {
    pub fn new(document: Document) -> Self {
        let mut timeline =
            Self { start: Rc::new(document.clone()), checkpoints: Vec::new(), end: 0, plot: Plot::default() };
        timeline.pin(document);
        timeline
    }

    pub fn starting_from(self, start: Document) -> Self {
        Self { start: Rc::new(start), ..self }
    }

    pub fn start(&self) -> &Document {
        &self.start
    }

    /// The earliest generation that can be reached.
    pub fn first(&self) -> u64 {
        self.checkpoints[0].document.generation
    }

    pub fn end(&self) -> u64 {
        self.end
    }

    pub fn bytes(&self) -> usize {
        self.checkpoints.iter().map(|checkpoint| checkpoint.bytes).sum()
    }

    /// How many checkpoints are at or before a generation.
    fn count_up_to(&self, generation: u64) -> usize {
        self.checkpoints.partition_point(|checkpoint| checkpoint.document.generation <= generation)
    }

    /// The checkpoint to replay from.
    pub fn nearest(&self, generation: u64) -> &Document {
        &self.checkpoints[self.count_up_to(generation).max(1) - 1].document
    }

    pub fn reached(&mut self, generation: u64, population: u128) {
        self.end = self.end.max(generation);
        self.plot.record(generation, population);
    }

    /// Records an edit: what was known of this generation and later ones no longer holds.
    pub fn pin(&mut self, document: Document) {
        let (generation, population) = (document.generation, document.pattern.population());
        self.checkpoints.retain(|checkpoint| checkpoint.document.generation < generation);
        if generation <= self.start.generation {
            self.start = Rc::new(document.clone());
        }
        self.end = generation;
        self.plot.forget_from(generation);
        self.plot.record(generation, population);
        self.insert(document, true);
    }

    /// Running on from the past leaves behind the edits that were made later, and all that followed them.
    pub fn run_from(&mut self, generation: u64) {
        let future = self.count_up_to(generation);
        if let Some(edit) = self.checkpoints[future..].iter().position(|checkpoint| checkpoint.pinned) {
            let edited = self.checkpoints[future + edit].document.generation;
            self.checkpoints.truncate(future + edit);
            self.plot.forget_from(edited);
            self.end = edited - 1;
        }
    }

    pub fn add_checkpoint(&mut self, document: Document) {
        if self.nearest(document.generation).generation != document.generation {
            self.insert(document, false);
        }
    }

    fn insert(&mut self, document: Document, pinned: bool) {
        let (now, bytes) = (document.generation, document.pattern.bytes());
        if pinned || bytes <= BUDGET_BYTES / 2 {
            self.checkpoints.insert(self.count_up_to(now), Rc::new(Checkpoint { document, bytes, pinned }));
        }
        while self.checkpoints.len() > MOST_CHECKPOINTS || self.bytes() > BUDGET_BYTES {
            match self.least_missed(now) {
                Some(index) => drop(self.checkpoints.remove(index)),
                // Only edits are left, so the timeline must begin later.
                None if self.count_up_to(now) > 1 => drop(self.checkpoints.remove(0)),
                None => break,
            }
        }
    }

    /// The unpinned checkpoint that leaves the smallest gap for its distance from `now`.
    fn least_missed(&self, now: u64) -> Option<usize> {
        let at = |index: usize| {
            self.checkpoints.get(index).map_or(self.end.max(now), |checkpoint| checkpoint.document.generation)
        };
        let loss = |index: usize| {
            at(index + 1).saturating_sub(at(index - 1)) as f64 / (at(index).abs_diff(now) as f64 + 1.0)
        };
        (1..self.checkpoints.len())
            .filter(|&index| !self.checkpoints[index].pinned)
            .min_by(|&a, &b| loss(a).total_cmp(&loss(b)))
    }

    /// A copy to keep in the history, without the checkpoints that replay can make again.
    pub fn essentials(&self) -> Self {
        let mut copy = self.clone();
        copy.checkpoints.retain(|checkpoint| checkpoint.pinned);
        copy
    }
}
