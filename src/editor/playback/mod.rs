//! Moving through time: the timeline, and the generation that the board is heading for.
//!
//! Forwards, the board itself runs, and can stop at any generation. Backwards, a copy is replayed.

mod plot;
mod recount;
mod replay;
mod target;
mod timeline;

pub use plot::Plot;
pub use target::parse as parse_target;
#[cfg(all(test, not(target_arch = "wasm32")))]
pub use timeline::BUDGET_BYTES;
pub use timeline::{Cause, Timeline};

use super::board::Board;
use crate::base::error::{Result, refuse};
use crate::base::job::{Job, Progress};
use crate::pattern::Document;
use crate::universe::Universe;
use recount::Recount;
use replay::Replay;

/// Checkpoints wait until running has taken this many times as long as the last one did.
const WORK_PER_CHECKPOINT: f64 = 40.0;
/// About the least that one takes. A board that was just opened or filled has no other measure.
const CHECKPOINT_MS_A_BYTE: f64 = 2e-6;
const SHORTEST_WAIT_MS: f64 = 40.0;
/// The work after which a step should show: about a tenth of a second while playing, and a second in a jump.
const PATIENCE_IN_PLAY: u64 = 1_500_000;
const PATIENCE_IN_A_JUMP: u64 = 15_000_000;
/// Step and Back count from the end of a jump that is nearer than this.
const NEAR: u64 = 100;

/// Gives the time in milliseconds.
pub type Clock = fn() -> f64;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    /// One frame's generations.
    Play,
    Step,
    /// To the generation where the board settles.
    Settle,
    /// Along the timeline, with its edits.
    Jump,
}

enum Goal {
    Ahead { purpose: Purpose, from: u64, target: u64 },
    Behind(Replay),
}

/// What is to happen to the board next, on the way to the goal.
pub enum Move {
    /// A portion of running. One that `branches` leaves the timeline's later edits behind.
    Run {
        target: u64,
        patience: u64,
        branches: bool,
    },
    Revisit(Document),
    Arrive(Box<Universe>),
}

pub struct Playback {
    timeline: Timeline,
    goal: Option<Goal>,
    /// All the moves of one trip are one step for Undo. These are the goal's trip, and the next goal's.
    trip: u32,
    next_trip: u32,
    /// Whether generations are passing faster than they are shown.
    is_hurried: bool,
    recount: Option<Recount>,
    ran_since_checkpoint_ms: f64,
    checkpoint_cost_ms: f64,
}

impl Playback {
    pub fn new(timeline: Timeline) -> Self {
        Self {
            timeline,
            goal: None,
            trip: 0,
            next_trip: 0,
            is_hurried: false,
            recount: None,
            ran_since_checkpoint_ms: 0.0,
            checkpoint_cost_ms: 0.0,
        }
    }

    pub fn timeline(&self) -> &Timeline {
        &self.timeline
    }

    /// Changes what the timeline holds.
    pub fn rewrite(&mut self, rewrite: impl FnOnce(&mut Timeline)) {
        rewrite(&mut self.timeline);
        self.set_plotting(self.is_plotting());
    }

    pub fn trip(&self) -> u32 {
        self.trip
    }

    pub fn is_hurried(&self) -> bool {
        self.is_hurried
    }

    pub fn is_travelling(&self) -> bool {
        self.goal.is_some()
    }

    /// Of a goal that a person is waiting for.
    pub fn progress(&self, board: &Board) -> Option<Progress> {
        match self.goal.as_ref()? {
            Goal::Ahead { purpose: Purpose::Play, .. } => None,
            Goal::Ahead { from, target, .. } => {
                Some(Progress::new("Jumping ahead", board.generation() - from, target - from))
            }
            Goal::Behind(replay) => Some(replay.progress()),
        }
    }

    /// Stops at the last finished generation.
    pub fn halt(&mut self) {
        self.goal = None;
        self.end_trip();
    }

    /// Lets the goal be reached, but makes the next one a new step for Undo.
    pub fn end_trip(&mut self) {
        self.next_trip = self.next_trip.wrapping_add(1);
    }

    fn set_out(&mut self, board: &Board, purpose: Purpose, target: u64) {
        let (from, earlier) = (board.generation(), self.goal.take());
        (self.trip, self.is_hurried) = (self.next_trip, target.abs_diff(from) > 1);
        let replay =
            earlier.and_then(|goal| if let Goal::Behind(replay) = goal { Some(replay) } else { None });
        self.goal = match target.cmp(&from) {
            std::cmp::Ordering::Equal => None,
            std::cmp::Ordering::Greater => Some(Goal::Ahead { purpose, from, target }),
            std::cmp::Ordering::Less => {
                Some(Goal::Behind(Replay::new(self.timeline.nearest(target), target, replay)))
            }
        };
    }

    /// Asks for a frame's generations. It goes on with the last frame's if they are not done.
    pub fn play(&mut self, board: &Board, generations: u64) -> Result<()> {
        match self.goal {
            Some(Goal::Ahead { purpose: Purpose::Play, from, target }) if target - from == generations => {}
            Some(Goal::Ahead { purpose: Purpose::Play, .. }) | None => {
                self.set_out(board, Purpose::Play, board.engine().generation_after(generations)?)
            }
            Some(_) => {}
        }
        Ok(())
    }

    /// Goes back to the start as a part of playing, unless something else is under way.
    pub fn start_again(&mut self, board: &Board) {
        if self.goal.is_none() {
            self.set_out(board, Purpose::Jump, self.timeline.start().generation);
        }
    }

    /// So that quick presses of Step or Back all count, though the first is not done yet.
    fn heading_for(&self, board: &Board) -> u64 {
        match &self.goal {
            Some(Goal::Behind(replay)) => replay.target,
            Some(Goal::Ahead { purpose: Purpose::Step | Purpose::Jump, target, .. })
                if target - board.generation() < NEAR =>
            {
                *target
            }
            _ => board.generation(),
        }
    }

    pub fn step(&mut self, board: &Board) -> Result<()> {
        let Some(target) = self.heading_for(board).checked_add(1) else {
            refuse!(Limit, "That is past the last generation: the limit is 2^64 − 1.");
        };
        self.go_to(board, Purpose::Step, target)
    }

    pub fn back(&mut self, board: &Board) -> Result<()> {
        let target = self.heading_for(board).saturating_sub(1).max(self.timeline.first());
        self.go_to(board, Purpose::Step, target)
    }

    /// Makes a trip of its own.
    pub fn go_to(&mut self, board: &Board, purpose: Purpose, target: u64) -> Result<()> {
        if target < self.timeline.first() {
            refuse!(Argument, "The timeline goes back only to generation {}.", self.timeline.first());
        }
        self.end_trip();
        self.set_out(board, purpose, target);
        self.end_trip();
        Ok(())
    }

    /// Goes to a generation on the timeline, within the present trip.
    pub fn scrub(&mut self, board: &Board, generation: u64) {
        self.set_out(board, Purpose::Jump, generation.clamp(self.timeline.first(), self.timeline.end()));
    }

    /// Works out the next move, which in a replay takes many calls.
    pub fn next_move(&mut self, board: &Board, memory_cap: usize) -> Result<Option<Move>> {
        Ok(match &mut self.goal {
            None => None,
            Some(Goal::Behind(replay)) => replay.work(memory_cap)?.map(Move::Arrive),
            &mut Some(Goal::Ahead { purpose, target, .. }) => {
                let checkpoint = self.timeline.nearest(target);
                let patience = if purpose == Purpose::Play { PATIENCE_IN_PLAY } else { PATIENCE_IN_A_JUMP };
                Some(match purpose {
                    Purpose::Jump if checkpoint.generation > board.generation() => {
                        Move::Revisit(checkpoint.clone())
                    }
                    _ => Move::Run { target, patience, branches: purpose != Purpose::Jump },
                })
            }
        })
    }

    /// Ends a goal that the board has reached, and gives its purpose.
    pub fn take_reached(&mut self, board: &Board) -> Option<Purpose> {
        let (purpose, target) = match self.goal.as_ref()? {
            Goal::Ahead { purpose, target, .. } => (*purpose, *target),
            Goal::Behind(replay) => (Purpose::Jump, replay.target),
        };
        self.goal.take_if(|_| target == board.generation()).map(|_| purpose)
    }

    /// Notes where a slice of travel that began at `started` has led, and keeps a checkpoint when one is due.
    pub fn note(&mut self, board: &Board, started: f64, clock: Clock) {
        let ended = clock();
        self.timeline.reached(board.generation(), board.population());
        self.ran_since_checkpoint_ms += ended - started;
        let foreseen_ms = self.timeline.bytes_of_nearest(board.generation()) as f64 * CHECKPOINT_MS_A_BYTE;
        let wait_ms = SHORTEST_WAIT_MS.max(self.checkpoint_cost_ms.max(foreseen_ms) * WORK_PER_CHECKPOINT);
        if self.ran_since_checkpoint_ms > wait_ms {
            self.timeline.add_checkpoint(board.document());
            (self.ran_since_checkpoint_ms, self.checkpoint_cost_ms) = (0.0, clock() - ended);
        }
    }

    pub fn is_plotting(&self) -> bool {
        self.recount.is_some()
    }

    pub fn set_plotting(&mut self, plotting: bool) {
        self.recount = plotting.then(Recount::default);
    }

    pub fn has_gaps_to_count(&self) -> bool {
        self.recount.as_ref().is_some_and(|recount| recount.has_work(&self.timeline))
    }

    pub fn count_gaps(&mut self, deadline: f64, clock: Clock, memory_cap: usize) {
        let Some(recount) = &mut self.recount else { return };
        let mut now = clock();
        while recount.has_work(&self.timeline) {
            recount.work(&mut self.timeline, memory_cap);
            let before = std::mem::replace(&mut now, clock());
            recount.spent_ms += now - before;
            if now >= deadline {
                break;
            }
        }
    }
}
