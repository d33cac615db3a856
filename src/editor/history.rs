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
    /// Whether all that came of it was a move through time.
    pub only_ran: bool,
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

    /// Says that the last change was only a move through time.
    pub fn mark_run(&mut self) {
        if let Some((moment, _)) = self.past.back_mut() {
            moment.only_ran = true;
        }
    }

    fn keep(&mut self, moment: Moment) {
        let before = self.past.back().map(|(before, _)| before.document.pattern.clone()).unwrap_or_default();
        let bytes = moment.document.pattern.bytes_beyond(&before) + Plot::BYTES;
        self.past.push_back((moment, bytes));
        // The latest step is kept whatever its size.
        while self.past.len() > MOST_STEPS
            || self.past.len() > 1 && self.past.iter().map(|step| step.1).sum::<usize>() > BUDGET_BYTES
        {
            // Runs that follow each other become one, before any edit is given up.
            let is_second_run =
                |&index: &usize| self.past[index - 1].0.only_ran && self.past[index].0.only_ran;
            self.past.remove((1..self.past.len() - 1).find(is_second_run).unwrap_or(0));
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
