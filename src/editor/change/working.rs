//! Shares a slice of time among all the work that an editor has.

use super::{Change, Editor};
use crate::base::error::Result;
use crate::editor::inquiries::{Calm, Consequence};
use crate::editor::notice::Offer;
use crate::editor::playback::Purpose;
use crate::engine::Engine;

/// The forecast, and filling in the plot, each take no more than this of a slice. Nobody waits for them.
const SIDE_SLICE_MS: f64 = 4.0;
/// Longer portions are quicker, but the last one of a slice runs past its end.
const PORTIONS_IN_A_SLICE: f64 = 8.0;

impl Editor {
    /// Whether a move through time is waiting for work.
    pub fn is_moving(&self) -> bool {
        self.playback.is_travelling() && !self.tools.holds_time()
    }

    pub fn has_work(&self) -> bool {
        let has_side_work = self.collisions.owes_forecast(&self.tools)
            || self.envelope_lags()
            || self.playback.has_gaps_to_count();
        self.is_moving() || self.inquiries.has_work() || self.collisions.is_searching() || has_side_work
    }

    fn envelope_lags(&self) -> bool {
        self.envelope.as_ref().is_some_and(|envelope| envelope.generation() < self.board.generation())
    }

    /// Does portions of some work while it has any: at least one, and more until the deadline.
    fn work_until(
        &mut self,
        deadline: f64,
        has_work: fn(&Self) -> bool,
        portion: fn(&mut Self) -> Result<()>,
    ) -> Result<()> {
        while has_work(self) {
            portion(self)?;
            if (self.clock)() >= deadline {
                break;
            }
        }
        Ok(())
    }

    /// Works for about this long: on the goal first, and last on what nobody waits for. An error ends what failed.
    pub fn work(&mut self, milliseconds: f64) -> Result<()> {
        let started = (self.clock)();
        let deadline = started + milliseconds;
        if self.is_moving() {
            self.portion_ms = milliseconds / PORTIONS_IN_A_SLICE;
            let outcome = self.work_until(deadline, Self::is_moving, Self::travel);
            self.playback.note(&self.board, started, self.clock);
            outcome.inspect_err(|_| self.playback.halt())?;
        }
        self.work_until(deadline, |editor| editor.inquiries.has_work(), Self::inquire)?;
        self.work_until(
            deadline,
            |editor| editor.collisions.is_searching(),
            |editor| editor.collisions.search(editor.memory_cap),
        )?;
        // However long the goal took, so that the envelope keeps up with play.
        self.work_until(
            deadline.max((self.clock)() + milliseconds / 2.0),
            Self::envelope_lags,
            Self::extend_envelope,
        )?;
        if !self.is_moving() && !self.inquiries.has_work() {
            let deadline = deadline.min((self.clock)() + SIDE_SLICE_MS);
            self.work_until(
                deadline,
                |editor| editor.collisions.owes_forecast(&editor.tools),
                Self::forecast,
            )?;
            self.playback.count_gaps(deadline, self.clock, self.memory_cap);
        }
        Ok(())
    }

    fn travel(&mut self) -> Result<()> {
        if let Some(next) = self.playback.next_move(&self.board, self.memory_cap)? {
            self.change(Change::Move(next))?;
        }
        match self.playback.take_reached(&self.board) {
            Some(Purpose::Settle) => {
                self.inquiries.take_stock(&self.board, Calm::Since(self.board.generation()))
            }
            Some(Purpose::Play) => {
                self.director.played_to(&self.board, self.playback.timeline());
                self.sow()?;
                self.pause_if_dead();
            }
            _ => {}
        }
        Ok(())
    }

    /// An empty board plays on if it was empty before, as someone may be about to draw on it.
    fn pause_if_dead(&mut self) {
        let has_died = std::mem::take(&mut self.had_cells) && self.board.population() == 0;
        let stays_dead = || {
            let mut engine = Engine::new(&self.board.document());
            engine.advance(1).is_ok() && engine.population() == 0
        };
        if has_died && !self.director.loops(self.playback.timeline()) && stays_dead() {
            self.director.give_cue(false);
            let drawn_later = self.playback.timeline().last_drawing();
            let offer = if drawn_later.is_some() { Offer::LastDrawing } else { Offer::Reset };
            self.say("Every cell has died, so the board has paused.", Some(offer));
        }
    }

    fn inquire(&mut self) -> Result<()> {
        match self.inquiries.work(self.memory_cap)? {
            Some(Consequence::RunTo(target)) => self.playback.go_to(&self.board, Purpose::Settle, target)?,
            Some(Consequence::Show(area)) => self.viewport.show(&self.board, area),
            None => {}
        }
        Ok(())
    }

    fn forecast(&mut self) -> Result<()> {
        self.collisions.work_on_forecast(&self.board, &self.tools, self.memory_cap);
        Ok(())
    }

    fn extend_envelope(&mut self) -> Result<()> {
        let Some(mut envelope) = self.envelope.take() else { return Ok(()) };
        envelope.work_towards(self.board.generation(), self.playback.timeline(), self.memory_cap)?;
        self.envelope = Some(envelope);
        Ok(())
    }
}
