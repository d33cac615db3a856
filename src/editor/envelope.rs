//! The envelope: every cell that has been alive since the timeline began.
//!
//! A copy runs behind the board, from one edit to the next. Where the rule has a History form, the copy runs
//! under that, which marks where cells have been and can still jump. Otherwise it adds up each generation.

use super::playback::Timeline;
use crate::base::error::Result;
use crate::engine::Engine;
use crate::pattern::{Cells, Document, Pattern};
use crate::rule::{Options, Rule};

pub struct Envelope {
    copy: Engine,
    /// All that `copy` does not hold itself.
    past: Pattern,
}

fn under_history(document: &Document) -> Engine {
    let Document { rule, .. } = &document.without_trails();
    let text = format!("{}History", rule.spelling());
    let is_two_state =
        rule.is_life_like() && rule.last_state() == 1 && !rule.is_shown_inverted() && !rule.alternates();
    let history = is_two_state.then(|| Rule::read(&text, &Options::default()).ok()).flatten();
    Engine::new(
        &history
            .map_or(document.clone(), |history| document.without_trails().under(history.on(rule.topology))),
    )
}

impl Envelope {
    pub fn new(timeline: &Timeline) -> Self {
        Self { copy: under_history(timeline.origin(0)), past: Pattern::default() }
    }

    /// The generation that it has come to.
    pub fn generation(&self) -> u64 {
        self.copy.generation()
    }

    pub fn layers(&self) -> [&dyn Cells; 2] {
        [&self.past, &self.copy]
    }

    /// Does a portion of the way to `target`, which must not be behind it.
    pub fn work_towards(&mut self, target: u64, timeline: &Timeline, memory_cap: usize) -> Result<()> {
        let now = self.generation();
        let edit = timeline.next_edit(now).filter(|edit| edit.generation <= target);
        let remembers = self.copy.rule().has_trails();
        let stop = if remembers { edit.map_or(target, |edit| edit.generation) } else { now + 1 };
        let before = (!remembers).then(|| self.copy.snapshot()).transpose()?;
        self.copy.memory_cap = memory_cap;
        self.copy.work_towards(stop)?;
        let edit = edit.filter(|edit| edit.generation == self.generation());
        for cells in before.into_iter().chain(edit.map(|_| self.copy.snapshot()).transpose()?) {
            self.past = self.past.overlaid(&cells);
        }
        if let Some(edit) = edit {
            self.copy = under_history(edit);
        }
        Ok(())
    }
}
