//! Undo and Redo: whole boards, which share the cells that they have in common.

use super::plot::Plot;
use super::timeline::Timeline;
use crate::geometry::Rect;
use crate::pattern::Document;
use std::collections::VecDeque;

const BUDGET_BYTES: usize = 256 << 20;
const MOST_STEPS: usize = 2000;

pub struct Moment {
    pub document: Document,
    pub timeline: Timeline,
    pub selection: Option<Rect>,
}

#[derive(Default)]
pub struct History {
    /// Oldest first, each with the bytes that it does not share with the one before.
    past: VecDeque<(Moment, usize)>,
    future: Vec<Moment>,
}

impl History {
    pub fn can_undo(&self) -> bool {
        !self.past.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.future.is_empty()
    }

    /// Keeps the moment before a change.
    pub fn record(&mut self, moment: Moment) {
        self.future.clear();
        self.keep(moment);
    }

    fn keep(&mut self, moment: Moment) {
        let before = self.past.back().map(|(before, _)| before.document.pattern.clone()).unwrap_or_default();
        let bytes = moment.document.pattern.bytes_beyond(&before) + Plot::BYTES;
        self.past.push_back((moment, bytes));
        // The latest step is kept whatever its size.
        while self.past.len() > MOST_STEPS
            || self.past.len() > 1 && self.past.iter().map(|step| step.1).sum::<usize>() > BUDGET_BYTES
        {
            self.past.pop_front();
        }
    }

    pub fn undo(&mut self, present: Moment) -> Option<Moment> {
        let (moment, _) = self.past.pop_back()?;
        self.future.push(present);
        Some(moment)
    }

    pub fn redo(&mut self, present: Moment) -> Option<Moment> {
        let moment = self.future.pop()?;
        self.keep(present);
        Some(moment)
    }
}
