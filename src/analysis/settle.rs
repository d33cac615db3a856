//! Finds the generation at which a board has settled into objects that repeat and never meet.
//!
//! Escaping gliders keep the board itself from repeating, but its population does. So the population is
//! watched until it has been periodic for a long while. Ever longer strides ahead then rule out ships that
//! are still on their way to a collision; if one finds a change, the watch goes on from the stride before.
//! At last a census finds the first generation with nothing but objects.

use super::census::Census;
use super::identify::MOST_CELLS;
use super::identity::Kind;
use crate::engine::Engine;
use crate::error::{Result, refuse};
use crate::job::{Job, Progress};
use crate::pattern::Document;
use crate::rule::{Join, Topology};
use crate::wording::count;
use num_integer::{gcd, lcm};

const LONGEST_WATCH: usize = 200_000;
const LONGEST_PERIOD: usize = 420;
/// How often the populations are examined, and for how long they must have repeated.
const WINDOW: usize = 3 * LONGEST_PERIOD;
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
    Refining { since: u64, census: Option<Box<Census>> },
}

pub struct Settle {
    engine: Engine,
    /// Where the present watch began, and the populations since.
    watched_from: Document,
    populations: Vec<u128>,
    watched_in_all: usize,
    stage: Stage,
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
    pub fn new(document: &Document) -> Self {
        let document = &document.without_trails();
        Self {
            engine: Engine::new(document),
            watched_from: document.clone(),
            populations: vec![document.pattern.population()],
            watched_in_all: 0,
            stage: Stage::Watching,
        }
    }

    fn document(&self) -> Document {
        Document {
            pattern: self.engine.snapshot(),
            generation: self.engine.generation(),
            ..self.watched_from.clone()
        }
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
        if self.watched_in_all > LONGEST_WATCH {
            refuse!(
                Limit,
                "The board has not settled within 200,000 generations. Guns and puffers never do."
            );
        }
        self.engine.advance(1)?;
        self.populations.push(self.engine.population());
        self.watched_in_all += 1;
        let found = self.populations.len().is_multiple_of(WINDOW).then(|| self.repetition());
        let Some((period, index)) = found.flatten() else { return Ok(Stage::Watching) };

        let (grid, period) = (self.watched_from.rule.finite_grid(), period as u64 * HIDDEN_PERIODS);
        let extent = grid.map(Topology::rect).or(self.engine.bounds()).unwrap_or_default();
        let to_cross = extent.width.max(extent.height).min(1 << 40) * SLOWEST_APPROACH;
        let distance = to_cross.next_multiple_of(period).max(grid.map_or(0, periods_to_lap) * period);
        Ok(Stage::Scouting(Box::new(Scouting {
            since: self.watched_from.generation + index as u64,
            calm: self.document(),
            stride: period * 256,
            end: self.engine.generation_after(distance)?,
        })))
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
        (scouting.calm, scouting.stride) = (self.document(), scouting.stride * 2);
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
                Stage::Refining { since, census: Some(Box::new(Census::new(&self.document())?)) }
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

    fn progress(&self) -> Progress {
        let generation = self.engine.generation();
        match &self.stage {
            Stage::Watching => {
                Progress { label: format!("Looking for calm: generation {}", count(generation)), share: None }
            }
            Stage::Scouting(scouting) => Progress::new(
                "Looking ahead for collisions",
                generation - scouting.since,
                scouting.end - scouting.since,
            ),
            Stage::Refining { .. } => Progress { label: "Finding when it settled".to_owned(), share: None },
        }
    }
}
