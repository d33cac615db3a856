//! Identifies a pattern in full: whether it repeats, and then its figures; or else how it grows.
//!
//! The search for a repeat reads every cell of every generation, which is slow for a pattern that grows.
//! So it soon stands aside for a watch on the population alone, and goes on if that finds no growth.

use super::growth::{Growing, GrowthTrial};
use super::gun::Firing;
use super::identify::{Identify, default_reach};
use super::identity::{Identity, Kind};
use super::measuring::Measuring;
use super::shape::{Shape, list};
use super::trend::Trend;
use crate::base::error::Result;
use crate::base::job::Job;
use crate::base::memory;
use crate::engine::Engine;
use crate::pattern::{Document, Pattern};

/// How many cells the search for a repeat reads before the watch has its turn.
const CELLS_BEFORE_WATCH: u128 = 500_000;
/// By default, enough for three rounds of the slowest common puffers.
const USUAL_WATCH: u64 = 1 << 14;
const LONGEST_WATCH: u64 = 1 << 20;
/// The watch ends when its populations add up to this many cells for each generation that it may take.
const MEAN_POPULATION: u128 = 20_000;
const CHECK_EVERY: usize = 256;
/// A population that has not risen in so long is taken not to.
const CALM: usize = 2048;
/// A part of a finite grid is tried on the plane, but only if it is small, and only briefly.
const MOST_CELLS_OFF_GRID: u128 = 2000;
const WATCH_OFF_GRID: u64 = 2048;

struct Watch {
    start: Document,
    engine: Engine,
    populations: Vec<u128>,
    generations: u64,
    cells_left: u128,
    is_off_grid: bool,
    next_check: usize,
    growing: Option<GrowthTrial>,
    is_over: bool,
}

impl Watch {
    fn new(document: &Document, mut generations: u64) -> Option<Self> {
        let mut start = Document { generation: document.generation % 2, ..document.clone() };
        let is_off_grid = start.rule.finite_grid().is_some();
        if is_off_grid && start.pattern.population() <= MOST_CELLS_OFF_GRID {
            start.pattern = Pattern::from_cells(Shape::new(list(&start.pattern), &start.rule).cells).ok()?;
            (start.rule, generations) = (start.rule.on(None), generations.min(WATCH_OFF_GRID));
        }
        Growing::is_possible(&start.rule).then(|| Self {
            engine: Engine::new(&start),
            populations: vec![start.pattern.population()],
            start,
            generations,
            cells_left: generations as u128 * MEAN_POPULATION,
            is_off_grid,
            next_check: CHECK_EVERY,
            growing: None,
            is_over: false,
        })
    }

    fn now(&self) -> Result<Document> {
        let (pattern, generation) = (self.engine.snapshot()?, self.engine.generation());
        Ok(Document { pattern, generation, ..self.start.clone() })
    }

    /// Whether the populations rule out a repeat within `reach` generations, or have run away before then.
    fn rules_out_repeat(&self, reach: usize) -> bool {
        let (populations, last) = (&self.populations, self.populations.len() - 1);
        let repeats = |lag: usize| (reach..=last).all(|at| populations[at] == populations[at - lag]);
        let has_run_away =
            self.generations > reach as u64 && populations[last] > MEAN_POPULATION + 4 * populations[0];
        !self.is_off_grid && if last >= reach { !(1..=reach).any(repeats) } else { has_run_away }
    }

    /// In the end it gives the identity of a growing pattern, or none.
    fn work(&mut self, memory_cap: usize) -> Result<Option<Option<Identity>>> {
        if let Some(growing) = &mut self.growing {
            let Some(grower) = growing.work(memory_cap)? else { return Ok(None) };
            (self.growing, self.next_check) = (None, 2 * self.populations.len());
            return Ok((grower.is_some() || self.is_over).then_some(grower));
        }
        let (length, population) = (self.populations.len(), self.populations[self.populations.len() - 1]);
        if length as u64 > self.generations || population > self.cells_left {
            self.is_over = true;
            let firing = Firing::new(&self.start, self.now()?, u64::MAX).filter(|_| !self.is_off_grid);
            let Some(firing) = firing else { return Ok(Some(None)) };
            self.growing = Some(Box::new(firing));
            return Ok(None);
        }
        self.cells_left -= population;
        self.engine.memory_cap = memory_cap;
        self.engine.advance(1)?;
        self.populations.push(self.engine.population());
        if length < self.next_check {
            return Ok(None);
        }
        self.next_check += CHECK_EVERY;
        match Trend::of(&self.populations) {
            // On its grid, anything else might have met itself across an edge first.
            Some(trend) if trend.gain > 0 && (!self.is_off_grid || trend.since <= 2 * trend.period) => {
                self.growing = Some(Box::new(Growing::new(&self.start, self.now()?, trend)));
            }
            Some(trend) if trend.gain <= 0 && length >= CALM => return Ok(Some(None)),
            _ => {}
        }
        Ok(None)
    }
}

pub struct Study {
    document: Document,
    identify: Identify,
    cells_read: u128,
    /// How long the watch may be, until it has begun.
    watch_to_come: Option<u64>,
    watch: Option<Box<Watch>>,
    /// What the search for a repeat found, while the watch has the last word.
    found: Option<Identity>,
    measuring: Option<Box<Measuring>>,
}

impl Study {
    /// Without a reach, it chooses one that gives an answer within seconds.
    pub fn new(document: &Document, reach: Option<u64>) -> Result<Self> {
        Ok(Self {
            document: document.clone(),
            identify: Identify::new(document, reach.unwrap_or_else(|| default_reach(document)))?,
            cells_read: 0,
            watch_to_come: Some(reach.unwrap_or(USUAL_WATCH).min(LONGEST_WATCH)),
            watch: None,
            found: None,
            measuring: None,
        })
    }

    fn begin_watch(&mut self) -> Result<()> {
        if let Some(generations) = self.watch_to_come.take() {
            memory::make_room(Engine::bytes_for(&self.document))?;
            self.watch = Watch::new(&self.document, generations).map(Box::new);
        }
        Ok(())
    }
}

impl Job for Study {
    type Output = Identity;

    fn work(&mut self, memory_cap: usize) -> Result<Option<Identity>> {
        if let Some(watch) = &mut self.watch {
            let Some(growing) = watch.work(memory_cap)? else { return Ok(None) };
            if growing.is_some()
                || self.found.is_none() && watch.rules_out_repeat(self.identify.reach as usize)
            {
                return Ok(Some(growing.unwrap_or_default()));
            }
            self.watch = None;
        } else if let Some(measuring) = &mut self.measuring {
            let measured = measuring.observe(list(&self.identify.engine));
            if measured.is_none() {
                self.identify.engine.advance(1)?;
            }
            return Ok(measured);
        } else if let Some(found) = self.found.take() {
            let engine = &self.identify.engine;
            if !Measuring::is_affordable(engine.population(), found.period) {
                return Ok(Some(found));
            }
            self.measuring = Some(Box::new(Measuring::new(found, engine.rule())));
        } else {
            self.cells_read += self.identify.engine.population();
            self.found = self.identify.work(memory_cap)?;
            // On a grid, a gun runs into its own gliders, and ends as something that repeats.
            let may_grow = |found: &Identity| {
                found.kind == Kind::Unknown || found.after > 0 && self.document.rule.finite_grid().is_some()
            };
            if self.found.as_ref().map_or(self.cells_read > CELLS_BEFORE_WATCH, may_grow) {
                self.begin_watch()?;
            }
        }
        Ok(None)
    }

    fn progress(&self) -> crate::base::job::Progress {
        use crate::base::job::Progress;
        match (&self.watch, &self.measuring) {
            (Some(watch), _) => {
                Progress::new("Looking for growth", watch.populations.len() as u64, watch.generations + 2)
            }
            (_, Some(_)) => Progress { label: "Measuring it".to_owned(), share: None },
            _ => self.identify.progress(),
        }
    }
}
