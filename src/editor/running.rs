//! Moving through time: playing, jumping and going back, all in slices that end at a deadline.

use super::{Editor, target};
use crate::error::{Result, refuse};

/// Checkpoints wait until running has taken this many times as long as the last one did.
const WORK_PER_CHECKPOINT: f64 = 25.0;
const SHORTEST_WAIT_MS: f64 = 40.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    /// One frame's generations.
    Play,
    /// To a generation that was asked for.
    Jump,
    /// From a checkpoint to a generation that has been seen before.
    Replay,
}

#[derive(Clone, Copy)]
pub struct Goal {
    pub purpose: Purpose,
    from: u64,
    target: u64,
}

#[derive(Default)]
pub struct Checkpoints {
    worked_ms: f64,
    last_cost_ms: f64,
}

impl Editor {
    /// What is under way, and how far it has come, from 0 to 1.
    pub fn journey(&self) -> Option<(Purpose, f64)> {
        let Goal { purpose, from, target } = self.goal?;
        Some((purpose, (self.generation() - from) as f64 / (target - from).max(1) as f64))
    }

    /// Whether the board is at some generation on its way back, which nobody has been shown.
    pub fn is_replaying(&self) -> bool {
        self.goal.is_some_and(|goal| goal.purpose == Purpose::Replay)
    }

    pub fn generation(&self) -> u64 {
        self.board.engine().generation()
    }

    /// Stops at the last finished generation. What comes next is a new step for Undo.
    pub fn halt(&mut self) {
        (self.goal, self.travelling) = (None, false);
    }

    fn set_out(&mut self, purpose: Purpose, target: u64) {
        if !self.travelling {
            self.remember();
            self.history.mark_run();
            self.travelling = true;
        }
        self.highlight = None;
        let nearest = self.timeline.nearest(target);
        if purpose != Purpose::Replay {
            self.timeline.run_from(self.generation());
        } else if !(nearest.generation..=target).contains(&self.generation()) {
            self.show(nearest.clone());
        }
        self.goal = Some(Goal { purpose, from: self.generation(), target });
    }

    /// Asks for a frame's generations. It goes on with the last frame's if they are not done, and waits
    /// while cells are being drawn or moved.
    pub fn play(&mut self, generations: u64) -> Result<()> {
        let is_busy = self
            .goal
            .is_some_and(|goal| goal.purpose != Purpose::Play || goal.target - goal.from == generations);
        if !is_busy && !self.is_held() {
            self.set_out(Purpose::Play, self.board.engine().generation_after(generations)?);
        }
        Ok(())
    }

    /// Goes one generation further than whatever it was heading for.
    pub fn step(&mut self) -> Result<()> {
        let target = self
            .heading_for()
            .checked_add(1)
            .map_or_else(|| self.board.engine().generation_after(u64::MAX), Ok)?;
        self.halt();
        self.set_out(Purpose::Jump, target);
        Ok(())
    }

    /// So that quick presses of Step or Back all count, though the first is not done yet.
    fn heading_for(&self) -> u64 {
        let is_near = |goal: &Goal| {
            goal.purpose == Purpose::Replay
                || goal.purpose == Purpose::Jump && goal.target - self.generation() < 100
        };
        self.goal.filter(is_near).map_or(self.generation(), |goal| goal.target)
    }

    pub fn back(&mut self) {
        let from = self.heading_for();
        self.halt();
        if from > self.timeline.first() {
            self.set_out(Purpose::Replay, from - 1);
        }
    }

    /// Goes to a generation on the timeline. Until it is finished, all scrubbing is one step for Undo.
    pub fn scrub(&mut self, generation: u64) {
        let generation = generation.clamp(self.timeline.first(), self.timeline.end());
        if generation != self.heading_for() {
            self.set_out(Purpose::Replay, generation);
        }
    }

    /// Makes the next scrub a new step for Undo, and lets this one arrive.
    pub fn finish_scrub(&mut self) {
        self.travelling = false;
    }

    /// Goes to a generation as a person typed it.
    pub fn go_to(&mut self, text: &str) -> Result<()> {
        self.jump_to(target::parse(text, self.generation())?)
    }

    pub(super) fn jump_to(&mut self, target: u64) -> Result<()> {
        self.halt();
        match target {
            _ if target == self.generation() => {}
            _ if target > self.generation() => self.set_out(Purpose::Jump, target),
            _ if target >= self.timeline.first() => self.set_out(Purpose::Replay, target),
            _ if target == self.timeline.start().generation => self.reset(),
            _ => refuse!(Argument, "The timeline goes back only to generation {}.", self.timeline.first()),
        }
        Ok(())
    }

    /// Works on the goal, and then on any question, for about this long. An error ends what failed.
    pub fn work(&mut self, milliseconds: f64) -> Result<()> {
        let deadline = (self.clock)() + milliseconds;
        self.travel(deadline).inspect_err(|_| self.halt())?;
        self.think(deadline).inspect_err(|_| self.task = None)
    }

    fn travel(&mut self, deadline: f64) -> Result<()> {
        let Some(Goal { purpose, target, .. }) = self.goal else { return Ok(()) };
        // About a tenth of a second while playing, and a second in a jump.
        let patience = if purpose == Purpose::Play { 1_500_000 } else { 15_000_000 };
        let started = (self.clock)();
        let (outcome, ended) = loop {
            let (outcome, now) = (self.board.work_towards(target, patience), (self.clock)());
            if outcome.is_err() || self.generation() == target || now >= deadline {
                break (outcome, now);
            }
        };
        self.timeline.reached(self.generation(), self.board.population());
        self.goal.take_if(|_| self.board.engine().generation() == target);
        self.checkpoints.worked_ms += ended - started;
        if self.checkpoints.worked_ms
            > SHORTEST_WAIT_MS.max(self.checkpoints.last_cost_ms * WORK_PER_CHECKPOINT)
        {
            let document = self.board.document();
            self.timeline.add_checkpoint(document);
            self.checkpoints = Checkpoints { worked_ms: 0.0, last_cost_ms: (self.clock)() - ended };
        }
        outcome
    }
}
