//! What a pattern becomes: it dies, repeats, settles into objects, grows in a known way, or is undecided.
//!
//! The board is run in short strides, and its population is sampled after each. The samples only say when a closer
//! look may pay. Each answer is proved from cells:
//!
//! - The board is made of objects that repeat (`census`) and never meet (`courses`). If they will meet, the run
//!   jumps to that generation.
//! - The whole board has come back (`cycle`).
//! - Each part of it comes back in its own place, with ever longer streams between the parts (`growth`).

use super::census::{SHORT_PERIOD, separate};
use super::courses::{common_period, first_meeting, lap};
use super::cycle::{cycle, shift_between};
use super::growth::{gun_period, prove_growth};
use super::identity::Growth;
use super::object::Object;
use super::onset::onset;
use super::recurrence::Repeat;
use super::run::Run;
use super::schedule::{FIRST_OVERDUE, Hint, Schedule};
use super::trend::Trend;
use crate::base::error::{Error, ErrorCode, Result};
use crate::base::job::{Pacer, Progress};
use crate::base::wording::counted;
use crate::pattern::Document;
use std::fmt;

/// Between two samples: a multiple of the common periods.
const STRIDE: u64 = 12;
/// A census lists every cell, so a larger board can only be seen to repeat as a whole.
pub const MOST_CELLS: u128 = 1 << 20;
/// A jump breaks the series of samples, so a shorter way is gone in strides.
const SHORTEST_JUMP: u64 = 1024;
/// A census finds anything quicker sooner than a comparison of whole boards would.
const FIRST_CYCLE: u64 = 256;
/// How many recent boards are kept, to search from for the generation at which it settled.
const BOARDS_KEPT: usize = 6;

/// How far [`fate`] looks before it gives up.
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    /// The generations that are watched. Those in which ships only fly towards each other are not counted.
    pub generations: u64,
    /// How many cells the board may gain, beyond four times those that it starts with.
    pub cells: u128,
    /// In the units of [`Pacer`], of which about 16 million take a second.
    pub work: u64,
}

impl Limits {
    pub const SETTLE: Self = Self { generations: 200_000, cells: 1 << 20, work: 500_000_000 };
    pub const IDENTIFY: Self = Self { generations: 16_384, cells: 1 << 18, work: 150_000_000 };

    /// For what happens within so many generations. It watches for longer, to see long periods come round.
    pub fn within(self, generations: u64) -> Self {
        let work = self.work.saturating_mul(generations.div_ceil(self.generations).max(1));
        Self { generations: generations.min(1 << 22) + FIRST_OVERDUE, work, ..self }
    }
}

#[derive(Debug)]
pub enum Fate {
    /// No cell is left after so many generations.
    Dies {
        after: u64,
    },
    /// The whole board comes back, first the one given. It may be too large or too slow for a census.
    Repeats {
        repeat: Repeat,
        board: Document,
    },
    /// From this board on, there are only objects that repeat and never meet.
    Settles {
        after: u64,
        board: Document,
        objects: Vec<Object>,
    },
    Grows(Growth),
    Undecided(Undecided),
}

impl Fate {
    /// The generations until nothing new happens, if that time comes.
    pub fn settles_after(&self) -> Option<u64> {
        match *self {
            Self::Dies { after } | Self::Settles { after, .. } => Some(after),
            Self::Repeats { repeat, .. } => Some(repeat.after),
            Self::Grows(_) | Self::Undecided(_) => None,
        }
    }
}

/// Which limit ended the watch.
#[derive(Debug)]
enum Reason {
    Generations,
    Cells,
    Work,
    /// The pattern has reached a limit of the engine, such as the edge of the plane.
    Engine(Error),
}

/// It displays as a sentence that says why, and how far the watch went.
#[derive(Debug)]
pub struct Undecided {
    reason: Reason,
    pub generations: u64,
    /// At equal intervals, since the last jump.
    pub populations: Vec<u128>,
}

impl fmt::Display for Undecided {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let generations = counted(self.generations, "generation");
        match &self.reason {
            Reason::Generations => write!(formatter, "The board is still changing after {generations}."),
            Reason::Cells => {
                let cells = counted(self.populations.last().copied().unwrap_or(0), "cell");
                write!(formatter, "The pattern keeps growing, and would have {cells} after {generations}.")
            }
            Reason::Work => write!(
                formatter,
                "The board was not seen to settle in {generations}, and more would take too long."
            ),
            Reason::Engine(error) => {
                write!(formatter, "The board could be followed for only {generations}. {error}")
            }
        }
    }
}

enum Look {
    Decided(Box<Fate>),
    /// All are objects, and some meet after this many generations.
    Meeting(u64),
    Restless,
}

struct Watch<'a> {
    /// The first board, and then a few recent ones.
    boards: Vec<Document>,
    run: Run<'a>,
    populations: Vec<u128>,
    /// The generations that were run in strides.
    watched: u64,
    /// For Brent's method: an earlier board, and the generations after which it is likely to be back.
    kept: Document,
    lap: Option<u64>,
    pacer: &'a Pacer,
}

impl Watch<'_> {
    fn board(&self) -> Result<Document> {
        self.run.board(&self.boards[0])
    }

    fn generation(&self) -> u64 {
        self.boards[0].generation + self.run.elapsed()
    }

    /// Keeps boards at growing intervals.
    fn keep_board(&mut self) -> Result<()> {
        let last = self.boards[self.boards.len() - 1].generation;
        if self.generation() - last >= (self.run.elapsed() / 8).max(4 * STRIDE) {
            let board = self.board()?;
            if board.generation >= 2 * self.kept.generation {
                self.kept = board.clone();
            }
            let room = if self.run.engine.population() > MOST_CELLS { 1 } else { BOARDS_KEPT };
            self.boards.drain(1..self.boards.len().saturating_sub(room - 1).max(1));
            self.boards.push(board);
        }
        Ok(())
    }

    async fn look_for_objects(&mut self, longest_period: u64) -> Result<Look> {
        if self.run.engine.population() > MOST_CELLS {
            return Ok(Look::Restless);
        }
        let (rule, now) = (self.run.engine.rule(), self.generation());
        let census = separate(self.run.cells().await?, rule, now, longest_period, self.pacer).await?;
        if !census.unsettled.is_empty() {
            return Ok(Look::Restless);
        }
        let objects = census.objects;
        if let Some(meeting) = first_meeting(&objects, rule, now, self.pacer).await {
            self.lap = rule.topology.and_then(|grid| common_period([lap(&objects, grid)?, STRIDE]));
            return Ok(Look::Meeting(meeting));
        }
        self.pacer.report(|| Progress::open("Finding when it settled"));
        let board = onset(&objects, &self.boards, now, self.pacer).await?;
        let after = board.generation - self.boards[0].generation;
        let fate =
            if objects.is_empty() { Fate::Dies { after } } else { Fate::Settles { after, board, objects } };
        Ok(Look::Decided(Box::new(fate)))
    }

    async fn look_for_cycle(&mut self) -> Result<Option<Fate>> {
        let period = self.generation() - self.kept.generation;
        let population = self.run.engine.population();
        if self.watched < FIRST_CYCLE || population != self.kept.pattern.population() {
            return Ok(None);
        }
        self.pacer.spend(population.min(MOST_CELLS) as u64 / 4).await;
        if shift_between(&self.kept, &self.board()?).is_none() {
            return Ok(None);
        }
        self.pacer.report(|| Progress::open("Finding when it settled"));
        let (repeat, board) = cycle(&self.boards[0], &self.kept, period, self.pacer).await?;
        Ok(Some(if population == 0 {
            Fate::Dies { after: repeat.after }
        } else {
            Fate::Repeats { repeat, board }
        }))
    }

    /// Tries a period that the samples suggest, or without one, that of a gun where the pattern started.
    async fn look_for_growth(&self, trend: Option<&Trend>) -> Result<Look> {
        let (start, board) = (&self.boards[0], self.board()?);
        let population = board.pattern.population();
        if board.rule.finite_grid().is_some() || population > MOST_CELLS {
            return Ok(Look::Restless);
        }
        self.pacer.report(|| Progress::open("Finding how it grows"));
        let period = match trend {
            Some(trend) => Some(trend.period * STRIDE),
            None if population > start.pattern.population() => gun_period(start, &board, self.pacer).await?,
            None => None,
        };
        let Some(period) = period else { return Ok(Look::Restless) };
        let growth = prove_growth(&board, self.run.elapsed(), period, self.pacer).await?;
        let irregular =
            |trend: &Trend| self.run.elapsed() - (self.populations.len() as u64 - 1 - trend.since) * STRIDE;
        let Some(growth) = growth else { return Ok(Look::Restless) };
        Ok(Look::Decided(Box::new(Fate::Grows(Growth { after: trend.map_or(0, irregular), ..growth }))))
    }

    /// Runs to a stride before objects meet, or before the end of a lap, where the board may be back.
    async fn jump(&mut self, generations: u64) -> Result<()> {
        let since_kept = self.generation() - self.kept.generation;
        let to_lap = self.lap.map_or(u64::MAX, |lap| lap - since_kept % lap);
        let generations = (generations.min(to_lap) / STRIDE).saturating_sub(1) * STRIDE;
        if generations >= SHORTEST_JUMP {
            self.pacer.report(|| Progress::open("Looking ahead for collisions"));
            self.run.advance(generations).await?;
            self.populations = vec![self.run.engine.population()];
        }
        Ok(())
    }

    fn undecided(&mut self, reason: Reason) -> Fate {
        let populations = std::mem::take(&mut self.populations);
        Fate::Undecided(Undecided { reason, generations: self.run.elapsed(), populations })
    }

    async fn watch(&mut self, limits: Limits) -> Result<Fate> {
        let most_cells = limits.cells.saturating_add(self.populations[0].saturating_mul(4));
        let mut schedule = Schedule::default();
        while self.run.engine.population() <= most_cells {
            let is_last = self.watched >= limits.generations;
            let look =
                match schedule.hint(&self.populations, self.watched, self.run.engine.work_done(), is_last) {
                    Hint::Nothing => Look::Restless,
                    Hint::Calm => self.look_for_objects(SHORT_PERIOD).await?,
                    Hint::Periodic => self.look_for_objects(self.watched / 2).await?,
                    Hint::Growing(trend) => self.look_for_growth(Some(&trend)).await?,
                    Hint::Overdue => match self.look_for_growth(None).await? {
                        // That is costly among chaos, and only for machines too many to show a trend.
                        Look::Restless => self.look_for_objects(self.watched / 16).await?,
                        decided => decided,
                    },
                };
            match look {
                Look::Decided(fate) => return Ok(*fate),
                _ if is_last => return Ok(self.undecided(Reason::Generations)),
                Look::Meeting(generations) => {
                    let before = self.run.elapsed();
                    self.jump(generations).await?;
                    schedule.wait_until(
                        self.watched + (generations - (self.run.elapsed() - before)).min(SHORTEST_JUMP),
                    );
                }
                Look::Restless => {}
            }
            self.pacer.report(|| {
                Progress::open(format!(
                    "Looking for calm: {} ahead",
                    counted(self.run.elapsed(), "generation")
                ))
            });
            self.run.advance(STRIDE).await?;
            self.watched += STRIDE;
            self.populations.push(self.run.engine.population());
            if let Some(fate) = self.look_for_cycle().await? {
                return Ok(fate);
            }
            self.keep_board()?;
        }
        Ok(self.undecided(Reason::Cells))
    }
}

/// What a board becomes. Generations are counted from the board's own, and those of the boards that it gives are
/// right only in their parity.
///
/// # Errors
/// If the memory runs out.
pub async fn fate(board: &Document, limits: Limits, pacer: &Pacer) -> Result<Fate> {
    let start = Document { generation: board.generation % 2, ..board.clone() };
    let (run, populations) = (Run::new(&start, pacer)?, vec![start.pattern.population()]);
    let mut watch =
        Watch { boards: vec![start.clone()], run, populations, watched: 0, kept: start, lap: None, pacer };
    let reason = match pacer.within(limits.work, Box::pin(watch.watch(limits))).await {
        Some(Err(error)) if error.code() == ErrorCode::Limit => Reason::Engine(error),
        Some(ended) => return ended,
        None => Reason::Work,
    };
    Ok(watch.undecided(reason))
}
