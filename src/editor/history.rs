//! Undo and Redo: whole boards, which share the cells that they have in common.

use super::board::Provenance;
use super::playback::{Plot, Timeline};
use super::tools::{Selection, Sketch};
use crate::pattern::Document;
use std::collections::VecDeque;

const BUDGET_BYTES: usize = 256 << 20;
const MOST_STEPS: usize = 2000;

pub struct Moment {
    pub document: Document,
    pub timeline: Timeline,
    pub selection: Option<Selection>,
    pub sketch: Sketch,
    pub provenance: Provenance,
}

struct Step {
    before: Moment,
    /// What it does not share with the step before.
    bytes: usize,
    /// Whether all that came of it was a move through time.
    only_ran: bool,
}

#[derive(Default)]
pub struct History {
    /// Oldest first.
    past: VecDeque<Step>,
    future: Vec<Moment>,
    /// The trip through time that the latest step began, while nothing else has happened.
    trip: Option<u32>,
}

impl History {
    pub fn can_undo(&self) -> bool {
        !self.past.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.future.is_empty()
    }

    /// Whether a trip already has its step.
    pub fn holds(&self, trip: Option<u32>) -> bool {
        trip == self.trip
    }

    /// Whether nothing but time has changed since the latest step.
    pub fn is_travelling(&self) -> bool {
        self.trip.is_some()
    }

    /// Keeps the moment before a change, or before a trip through time.
    pub fn record(&mut self, before: Moment, trip: Option<u32>) {
        self.future.clear();
        self.keep(before, trip);
    }

    fn keep(&mut self, before: Moment, trip: Option<u32>) {
        let earlier = self.past.back().map(|step| step.before.document.pattern.clone()).unwrap_or_default();
        let bytes = before.document.pattern.bytes_beyond(&earlier) + Plot::BYTES;
        self.past.push_back(Step { before, bytes, only_ran: trip.is_some() });
        self.trip = trip;
        // The latest step is kept whatever its size.
        while self.past.len() > MOST_STEPS
            || self.past.len() > 1 && self.past.iter().map(|step| step.bytes).sum::<usize>() > BUDGET_BYTES
        {
            // Runs that follow each other become one, before any edit is given up.
            let is_second_run = |&index: &usize| self.past[index - 1].only_ran && self.past[index].only_ran;
            self.past.remove((1..self.past.len() - 1).find(is_second_run).unwrap_or(0));
        }
    }

    pub fn undo(&mut self, present: Moment) -> Option<Moment> {
        let step = self.past.pop_back()?;
        self.future.push(present);
        self.trip = None;
        Some(step.before)
    }

    pub fn redo(&mut self, present: Moment) -> Option<Moment> {
        let moment = self.future.pop()?;
        self.keep(present, None);
        Some(moment)
    }
}
