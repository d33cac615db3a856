//! Runs one soup until it is known what it leaves.
//!
//! The population is sampled at a fixed stride. A soup is counted when all its tiles sleep, or when the samples
//! have kept a trend for long enough. If the census then finds something that neither repeats nor grows
//! regularly, the soup runs on. Limits on its age, its size and the work done end any soup in the end.

use super::escape::Escapees;
use super::unsettled::{account_for_pieces, label_by_slope};
use crate::analysis::{Cell, Islands, Memory, Object, Trend, list};
use crate::engine::{Engine, SoupField};
use crate::pattern::{Document, Pattern};
use crate::rule::Rule;
use std::rc::Rc;

/// A multiple of the common periods.
const STRIDE: u64 = 24;
/// A glider goes 180 cells in this many samples.
const CALM_SAMPLES: usize = 30;
/// Other trends are looked for after each so many samples.
const TREND_EVERY: usize = 64;
/// The longest-lived soups of Life that are known take about half of this.
const MOST_GENERATIONS: u64 = 100_000;
/// For each copy that a symmetry makes: the most cells, and the most cells added up over all generations.
const MOST_CELLS: u64 = 10_000;
const MOST_CELL_STEPS: u64 = 300_000_000;
/// Stepping a cell under a rule that is not life-like costs about this many cells of Life.
const COST_OF_OTHER_RULES: u64 = 100;
const MEMORY_CAP: usize = 1 << 27;
const LONGEST_PERIOD_IN_A_WAKE: u64 = 16;

#[derive(Default)]
pub struct Outcome {
    pub objects: Vec<Object>,
    /// The codes of what grows, is too slow for the census, or never settled.
    pub others: Vec<String>,
    /// If it settled, about when.
    pub lifespan: Option<u64>,
    /// When the objects were counted, and the longest period that was looked for.
    pub census: Option<(u64, u64)>,
}

pub struct SoupRun {
    memory: Rc<Memory>,
    /// For a life-like rule.
    field: Option<SoupField>,
    /// For any other, and for a soup that has outgrown the field.
    engine: Option<Engine>,
    /// The ships that were lifted out of the field. Their cells still count in the samples.
    lifted: Escapees,
    samples: Vec<u128>,
    copies: u64,
}

impl SoupRun {
    pub fn new(rule: &Rule, copies: u64) -> Self {
        let field = rule.is_life_like().then(|| SoupField::new(rule));
        Self {
            memory: Memory::new(rule),
            field,
            engine: None,
            lifted: Escapees::default(),
            samples: Vec::new(),
            copies,
        }
    }

    pub fn rule(&self) -> &Rule {
        self.memory.rule()
    }

    fn move_to_engine(&mut self, cells: Vec<Cell>, generation: u64) {
        let start = Document::new(Pattern::from_cells(cells).unwrap_or_default(), self.memory.rule().clone());
        self.engine.insert(Engine::new(&Document { generation, ..start })).memory_cap = MEMORY_CAP;
    }

    /// Gives the population then, unless it is too large to run.
    fn advance_to(&mut self, generation: u64) -> Option<u64> {
        if let (Some(field), None) = (&mut self.field, &self.engine) {
            if let Some(population) = field.advance_to(generation) {
                let population = population + self.lifted.population;
                self.lifted.lift_from(field, &self.memory);
                return Some(population);
            }
            let (cells, generation) = (field.cells(), field.generation());
            self.move_to_engine(cells, generation);
        }
        let engine = self.engine.as_mut()?;
        engine.advance(generation - engine.generation()).ok()?;
        Some(u64::try_from(engine.population()).ok()? + self.lifted.population)
    }

    fn cells(&self) -> Vec<Cell> {
        match (&self.engine, &self.field) {
            (Some(engine), _) => list(engine),
            (None, field) => field.as_ref().map(SoupField::cells).unwrap_or_default(),
        }
    }

    /// The sample since which nothing new has happened, once that is believed, and whether the soup grows.
    fn regular_since(&self) -> Option<(usize, bool)> {
        let samples = &self.samples;
        let steady = samples.iter().rev().take_while(|&sample| Some(sample) == samples.last()).count();
        let is_asleep = self.engine.is_none() && self.field.as_ref().is_some_and(SoupField::is_asleep);
        if is_asleep || steady >= CALM_SAMPLES || samples.last() == Some(&0) {
            return Some((samples.len() - steady, false));
        }
        let trend = samples.len().is_multiple_of(TREND_EVERY).then(|| Trend::of(samples))??;
        (trend.gain >= 0 && samples.len() - trend.since as usize >= CALM_SAMPLES)
            .then_some((trend.since as usize, trend.gain > 0))
    }

    fn take_census(&mut self, generation: u64, (since, grows): (usize, bool)) -> Option<Outcome> {
        // A puffer's wake would waste a long census, and a slow oscillator needs one.
        let longest_period = if grows { LONGEST_PERIOD_IN_A_WAKE } else { u64::MAX };
        let mut objects =
            Islands::new(self.cells(), generation, self.memory.clone(), longest_period).finish();
        let others = account_for_pieces(&mut objects, self.memory.rule(), generation)?;
        objects.append(&mut self.lifted.ships);
        let lifespan = others.iter().all(|code| !code.starts_with("yl")).then_some(since as u64 * STRIDE);
        Some(Outcome { objects, others, lifespan, census: Some((generation, longest_period)) })
    }

    pub fn run(&mut self, soup: Vec<Cell>) -> Outcome {
        self.engine = None;
        self.lifted = Escapees::default();
        self.samples.clear();
        self.samples.push(soup.len() as u128);
        match &mut self.field {
            Some(field) => field.load(&soup),
            None => self.move_to_engine(soup, 0),
        }
        let (mut cell_steps, mut next_census) = (0, 0);
        for generation in (STRIDE..=MOST_GENERATIONS).step_by(STRIDE as usize) {
            let Some(population) = self.advance_to(generation) else { break };
            self.samples.push(population as u128);
            cell_steps += STRIDE * self.cost_of_generation(population);
            if population > MOST_CELLS * self.copies || cell_steps > MOST_CELL_STEPS * self.copies {
                break;
            }
            if let Some(since) = self.regular_since().filter(|_| generation >= next_census) {
                if let Some(outcome) = self.take_census(generation, since) {
                    return outcome;
                }
                next_census = 2 * generation;
            }
        }
        Outcome { others: vec![label_by_slope(&self.samples).to_owned()], ..Outcome::default() }
    }

    /// A range rule steps the empty space between the cells too.
    fn cost_of_generation(&self, population: u64) -> u64 {
        let Some(engine) = self.engine.as_ref().filter(|_| self.field.is_none()) else { return population };
        let area = engine.bounds().filter(|_| engine.rule().needs_window()).unwrap_or_default().area();
        population * COST_OF_OTHER_RULES + area as u64
    }
}
