//! Finds the generation at which a board has settled into objects that repeat and never meet.
//!
//! Escaping gliders keep the board itself from repeating, but its population does. So the population is
//! watched until it has been periodic for a long while. Ever longer strides ahead then rule out ships that
//! are still on their way to a collision; if one finds a change, the watch goes on from the stride before.
//! At last a census finds the first generation with nothing but objects.
//!
//! A population that rises by the same amount again and again is put to `Growing`, which may end the watch.

use super::census::Census;
use super::growth::{Growing, GrowthTrial};
use super::gun::Firing;
use super::identify::MOST_CELLS;
use super::identity::{Identity, Kind};
use super::trend::Trend;
use crate::base::error::{Result, refuse};
use crate::base::job::Job;
use crate::engine::Engine;
use crate::pattern::Document;
use crate::rule::{Join, Topology};
use num_integer::{gcd, lcm};

const LONGEST_WATCH: u64 = 200_000;
/// Each watched generation's population is kept.
const MOST_POPULATIONS: u64 = 1 << 22;
const LONGEST_PERIOD: usize = 420;
/// How often the populations are examined, and for how long they must have repeated.
const WINDOW: usize = 3 * LONGEST_PERIOD;
/// If the population shows no trend by then, the board is tried as a gun of slow ships.
const WINDOWS_BEFORE_GUN: usize = 12;
/// The watch ends for a board that has grown to this many times its size, and a million cells more.
const RUNAWAY: u128 = 4;
/// A ship's period can be this many times its population's, as a glider's is.
const HIDDEN_PERIODS: u64 = 4;
/// Ships that close in on something are taken to gain at least a cell in this many generations.
const SLOWEST_APPROACH: u64 = 64;
/// How many generations past the populations' start the census may move the answer.
const MOST_REFINEMENTS: u64 = 64;

struct Scouting {
    /// The generation since which the populations have repeated.
    since: u64,
    /// The latest board at which they still did.
    calm: Document,
    stride: u64,
    end: u64,
}

enum Stage {
    Watching,
    Scouting(Box<Scouting>),
    Growing(GrowthTrial),
    Refining { since: u64, census: Option<Box<Census>> },
}

pub struct Settle {
    engine: Engine,
    /// Where the present watch began, and the populations since.
    watched_from: Document,
    populations: Vec<u128>,
    watched_in_all: u64,
    longest_watch: u64,
    /// Growth that was not confirmed is looked for again only after this many generations in all.
    next_growth_check: u64,
    stage: Stage,
    /// What the board is, if the job failed because that grows for ever.
    pub grower: Option<Box<Identity>>,
}

/// After this many of its periods, any ship is back where it was on a grid with joined edges.
fn periods_to_lap(grid: Topology) -> u64 {
    let (width, height) = (grid.width as u64, grid.height as u64);
    match grid.join {
        Join::DeadBorder => 0,
        Join::Torus { shift } => width * height / gcd(gcd(width, height), (shift.0 + shift.1).unsigned_abs()),
        Join::Klein { .. } | Join::CrossSurface | Join::Sphere => 2 * lcm(width, height),
    }
}

impl Settle {
    pub fn new(document: &Document) -> Result<Self> {
        Self::within(document, LONGEST_WATCH)
    }

    /// Watches long enough to see a board settle within this many generations.
    pub fn within(document: &Document, generations: u64) -> Result<Self> {
        let document = &document.without_trails();
        Ok(Self {
            engine: Engine::try_new(document)?,
            watched_from: document.clone(),
            populations: vec![document.pattern.population()],
            watched_in_all: 0,
            longest_watch: generations.min(MOST_POPULATIONS) + 2 * WINDOW as u64,
            next_growth_check: 0,
            stage: Stage::Watching,
            grower: None,
        })
    }

    fn document(&self) -> Result<Document> {
        let (pattern, generation) = (self.engine.snapshot()?, self.engine.generation());
        Ok(Document { pattern, generation, ..self.watched_from.clone() })
    }

    /// The populations' period, and the index since which they have kept it.
    fn repetition(&self) -> Option<(usize, usize)> {
        let (populations, length) = (&self.populations, self.populations.len());
        let repeats_since = |period: usize| {
            (0..length - period)
                .rfind(|&at| populations[at] != populations[at + period])
                .map_or(0, |at| at + 1)
        };
        (1..=LONGEST_PERIOD)
            .map(|period| (period, repeats_since(period)))
            .find(|(_, since)| since + WINDOW <= length)
    }

    fn watch(&mut self) -> Result<Stage> {
        if self.watched_in_all > self.longest_watch {
            refuse!(Limit, "The board is still changing after 200,000 generations.");
        }
        if self.engine.population() > MOST_CELLS + RUNAWAY * self.populations[0] {
            refuse!(Limit, "The board keeps growing, and has passed a million cells.");
        }
        self.engine.advance(1)?;
        self.populations.push(self.engine.population());
        self.watched_in_all += 1;
        if !self.populations.len().is_multiple_of(WINDOW) {
            return Ok(Stage::Watching);
        }
        let Some((period, index)) = self.repetition() else { return self.look_for_growth() };

        let (grid, period) = (self.watched_from.rule.finite_grid(), period as u64 * HIDDEN_PERIODS);
        let extent = grid.map(Topology::rect).or(self.engine.bounds()).unwrap_or_default();
        let to_cross = extent.width.max(extent.height).min(1 << 40) * SLOWEST_APPROACH;
        let distance = to_cross.next_multiple_of(period).max(grid.map_or(0, periods_to_lap) * period);
        Ok(Stage::Scouting(Box::new(Scouting {
            since: self.watched_from.generation + index as u64,
            calm: self.document()?,
            stride: period * 256,
            end: self.engine.generation_after(distance)?,
        })))
    }

    fn look_for_growth(&mut self) -> Result<Stage> {
        if !Growing::is_possible(self.engine.rule()) {
            return Ok(Stage::Watching);
        }
        if self.populations.len() == WINDOWS_BEFORE_GUN * WINDOW
            && let Some(firing) = Firing::new(&self.watched_from, self.document()?, u64::MAX)
        {
            return Ok(Stage::Growing(Box::new(firing)));
        }
        let is_due = self.watched_in_all >= self.next_growth_check;
        let Some(trend) = Trend::of(&self.populations).filter(|trend| is_due && trend.gain > 0) else {
            return Ok(Stage::Watching);
        };
        self.next_growth_check = 2 * self.watched_in_all;
        Ok(Stage::Growing(Box::new(Growing::new(&self.watched_from, self.document()?, trend))))
    }

    fn scout(&mut self, mut scouting: Box<Scouting>) -> Result<Stage> {
        let target = scouting.calm.generation.saturating_add(scouting.stride).min(scouting.end);
        self.engine.work_towards(target)?;
        if self.engine.generation() < target {
            return Ok(Stage::Scouting(scouting));
        }
        if self.engine.population() != scouting.calm.pattern.population() {
            self.engine.load(&scouting.calm);
            self.populations = vec![self.engine.population()];
            self.watched_from = scouting.calm;
            return Ok(Stage::Watching);
        }
        if target == scouting.end {
            self.engine.load(&self.watched_from);
            return Ok(Stage::Refining { since: scouting.since, census: None });
        }
        (scouting.calm, scouting.stride) = (self.document()?, scouting.stride * 2);
        Ok(Stage::Scouting(scouting))
    }
}

impl Job for Settle {
    type Output = u64;

    fn work(&mut self, memory_cap: usize) -> Result<Option<u64>> {
        self.engine.memory_cap = memory_cap;
        let generation = self.engine.generation();
        self.stage = match std::mem::replace(&mut self.stage, Stage::Watching) {
            Stage::Watching => self.watch()?,
            Stage::Scouting(scouting) => self.scout(scouting)?,
            Stage::Growing(mut growing) => match growing.work(memory_cap)? {
                None => Stage::Growing(growing),
                Some(None) => Stage::Watching,
                Some(Some(grower)) => {
                    self.grower = Some(Box::new(grower));
                    refuse!(Limit, "The board never settles: it grows for ever.");
                }
            },
            Stage::Refining { since, .. } if generation < since => {
                self.engine.work_towards(since)?;
                Stage::Refining { since, census: None }
            }
            Stage::Refining { since, census: None } => {
                if !self.engine.rule().is_life_like()
                    || generation > since + MOST_REFINEMENTS
                    || self.engine.population() > MOST_CELLS / 16
                {
                    return Ok(Some(since));
                }
                Stage::Refining { since, census: Some(Box::new(Census::new(&self.document()?)?)) }
            }
            Stage::Refining { since, census: Some(mut census) } => match census.work(memory_cap)? {
                None => Stage::Refining { since, census: Some(census) },
                Some(tallies) if tallies.iter().all(|tally| tally.identity.kind != Kind::Unknown) => {
                    return Ok(Some(generation));
                }
                Some(_) => {
                    self.engine.advance(1)?;
                    Stage::Refining { since, census: None }
                }
            },
        };
        Ok(None)
    }

    fn progress(&self) -> crate::base::job::Progress {
        use crate::base::{job::Progress, wording::count};
        let generation = self.engine.generation();
        match &self.stage {
            Stage::Watching => {
                Progress { label: format!("Looking for calm: generation {}", count(generation)), share: None }
            }
            Stage::Growing(growing) => growing.progress(),
            Stage::Scouting(scouting) => Progress::new(
                "Looking ahead for collisions",
                generation - scouting.since,
                scouting.end - scouting.since,
            ),
            Stage::Refining { .. } => Progress { label: "Finding when it settled".to_owned(), share: None },
        }
    }
}
