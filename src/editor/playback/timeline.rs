//! The way back to any earlier generation: a few checkpoints, and replay from the nearest one.
//!
//! A checkpoint made by an edit is pinned, because replay could not make it again. The others only save
//! time. Over the byte budget those are thinned, so that they lie closest together near the present.

use super::plot::Plot;
use crate::format::saved::{Edited, Saved};
use crate::pattern::{About, Document};
use std::rc::Rc;
use std::sync::Arc;

pub const BUDGET_BYTES: usize = 128 << 20;
const MOST_CHECKPOINTS: usize = 200;

/// Why a checkpoint was made.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Cause {
    Passing,
    NewCells,
    NewRule,
}

struct Checkpoint {
    document: Document,
    bytes: usize,
    cause: Cause,
}

impl Checkpoint {
    fn is_pinned(&self) -> bool {
        self.cause != Cause::Passing
    }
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
        timeline.pin(document, Cause::NewCells);
        timeline
    }

    /// With the edits that a board was saved with. All between them is replayed when it is wanted.
    pub fn restored(Saved { document: present, edits, start, .. }: &Saved) -> Self {
        let first =
            edits.first().map(|edit| &edit.board).filter(|first| first.generation <= present.generation);
        let mut timeline = Self::new(first.unwrap_or(present).clone());
        for Edited { board, has_new_cells } in edits {
            if board.generation > timeline.end {
                timeline.pin(board.clone(), if *has_new_cells { Cause::NewCells } else { Cause::NewRule });
            }
        }
        if let Some(start) = start.as_ref().filter(|start| start.generation < timeline.first()) {
            timeline.start = Rc::new(start.clone());
        }
        timeline.reached(present.generation, present.pattern.population());
        timeline.add_checkpoint(present.clone());
        timeline
    }

    /// The present board with all that replay could not make again.
    pub fn saved(&self, present: Document) -> Saved {
        let edited = |edit: &Checkpoint| Edited {
            board: edit.document.clone(),
            has_new_cells: edit.cause == Cause::NewCells,
        };
        let is_only_edit = self.first() == present.generation && !self.has_edits_after(present.generation);
        Saved {
            edits: if is_only_edit { Vec::new() } else { self.edits().map(edited).collect() },
            start: (self.start.generation < self.first()).then(|| self.start().clone()),
            ..Saved::bare(present)
        }
    }

    pub fn has_had_cells(&self) -> bool {
        !self.start.pattern.is_empty() || self.edits().any(|edit| !edit.document.pattern.is_empty())
    }

    /// The generation of the latest edit of cells, if there was one after the start.
    pub fn last_drawing(&self) -> Option<u64> {
        let drawings = self.edits().filter(|edit| edit.cause == Cause::NewCells);
        drawings.map(|edit| edit.document.generation).rfind(|&generation| generation > self.start.generation)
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
        &self.nearest_checkpoint(generation).document
    }

    /// What that one takes.
    pub fn bytes_of_nearest(&self, generation: u64) -> usize {
        self.nearest_checkpoint(generation).bytes
    }

    fn nearest_checkpoint(&self, generation: u64) -> &Checkpoint {
        &self.checkpoints[self.count_up_to(generation).max(1) - 1]
    }

    fn edits(&self) -> impl DoubleEndedIterator<Item = &Checkpoint> {
        self.checkpoints.iter().map(Rc::as_ref).filter(|checkpoint| checkpoint.is_pinned())
    }

    /// The board from which a generation follows by running alone.
    pub fn origin(&self, generation: u64) -> &Document {
        let edit = self.edits().rfind(|edit| edit.document.generation <= generation);
        &edit.unwrap_or(&self.checkpoints[0]).document
    }

    pub fn next_edit(&self, generation: u64) -> Option<&Document> {
        self.edits().map(|edit| &edit.document).find(|edit| edit.generation > generation)
    }

    pub fn has_edits_after(&self, generation: u64) -> bool {
        self.next_edit(generation).is_some()
    }

    /// Whether cells were edited after the start, or may have been in a stretch that is no longer held.
    pub fn may_have_new_cells(&self) -> bool {
        self.last_drawing().is_some()
    }

    pub fn reached(&mut self, generation: u64, population: u128) {
        self.end = self.end.max(generation);
        self.plot.record(generation, population);
    }

    /// Records an edit: what was known of this generation and later ones no longer holds.
    pub fn pin(&mut self, document: Document, cause: Cause) {
        let (generation, population) = (document.generation, document.pattern.population());
        let is_redrawn =
            |edit: &Checkpoint| edit.document.generation == generation && edit.cause == Cause::NewCells;
        let cause = if self.edits().any(is_redrawn) { Cause::NewCells } else { cause };
        self.checkpoints.retain(|checkpoint| checkpoint.document.generation < generation);
        if generation <= self.start.generation {
            self.start = Rc::new(document.clone());
        }
        self.end = generation;
        self.plot.forget_from(generation);
        self.plot.record(generation, population);
        self.insert(document, cause);
    }

    pub fn describe(&mut self, about: &Arc<About>) {
        let described = |document: &Document| Document { about: about.clone(), ..document.clone() };
        self.start = Rc::new(described(&self.start));
        for checkpoint in &mut self.checkpoints {
            *checkpoint = Rc::new(Checkpoint { document: described(&checkpoint.document), ..**checkpoint });
        }
    }

    /// Leaves behind the edits that were made after a generation, and all that followed them.
    pub fn drop_edits_after(&mut self, generation: u64) {
        if let Some(edited) = self.next_edit(generation).map(|edit| edit.generation) {
            self.checkpoints.retain(|checkpoint| checkpoint.document.generation < edited);
            self.plot.forget_from(edited);
            self.end = edited - 1;
        }
    }

    pub fn add_checkpoint(&mut self, document: Document) {
        if self.nearest(document.generation).generation != document.generation {
            self.insert(document, Cause::Passing);
        }
    }

    fn insert(&mut self, document: Document, cause: Cause) {
        let (now, bytes) = (document.generation, document.pattern.bytes());
        if cause != Cause::Passing || bytes <= BUDGET_BYTES / 2 {
            self.checkpoints.insert(self.count_up_to(now), Rc::new(Checkpoint { document, bytes, cause }));
        }
        while self.checkpoints.len() > MOST_CHECKPOINTS || self.bytes() > BUDGET_BYTES {
            match self.least_missed(now) {
                Some(index) => drop(self.checkpoints.remove(index)),
                // Only edits are left, so the timeline must begin later.
                None if self.count_up_to(now) > 1 => {
                    self.checkpoints.remove(0);
                    self.plot.forget_before(self.first());
                }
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
            .filter(|&index| !self.checkpoints[index].is_pinned())
            .min_by(|&a, &b| loss(a).total_cmp(&loss(b)))
    }

    /// A copy to keep in the history, without the checkpoints that replay can make again.
    pub fn essentials(&self) -> Self {
        let mut copy = self.clone();
        copy.checkpoints.retain(|checkpoint| checkpoint.is_pinned());
        copy
    }
}
