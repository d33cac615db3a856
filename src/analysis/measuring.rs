//! Follows a repeating pattern through one period, and takes its figures.
//!
//! Each position keeps the list of its changes. Their number gives the heat, and the least turn of the list
//! that leaves it the same gives the cell's own period.

use super::identity::{Identity, Kind, Measures};
use super::isotropic::RuleRange;
use super::names::{self, Spelling};
use super::orientation::Orientation;
use super::run::Run;
use super::shape::{Cell, Shape, bounds};
use crate::base::error::Result;
use crate::base::geometry::Rect;
use crate::base::job::{Pacer, Progress};
use crate::pattern::Document;
use crate::rule::Rule;
use rustc_hash::FxHashMap;

const MOST_CELLS: u128 = 100_000;
const MOST_CELL_STEPS: u128 = 1 << 24;
const WORK_OF_A_CELL: u64 = 8;

/// What has happened at one position.
#[derive(Default)]
struct Trace {
    position: (i64, i64),
    state: u8,
    last_occupied: u32,
    /// When, and to which state.
    changes: Vec<(u32, u8)>,
}

impl Trace {
    fn take(&mut self, state: u8, time: u32) {
        if time > 0 && state != self.state {
            self.changes.push((time, state));
        }
        self.state = state;
    }

    fn period(&self, whole: u64) -> u64 {
        let count = self.changes.len();
        let lag = |turn: usize| whole * turn as u64 / count as u64;
        let repeats = |&turn: &usize| {
            let mut pairs = self.changes.iter().zip(&self.changes[turn..]);
            count.is_multiple_of(turn)
                && whole.is_multiple_of((count / turn) as u64)
                && pairs.all(|(early, late)| (late.0 - early.0) as u64 == lag(turn) && late.1 == early.1)
        };
        (1..=count).find(repeats).map_or(1, lag)
    }
}

struct Measuring {
    rule: Rule,
    orientations: Vec<Orientation>,
    identity: Identity,
    measures: Measures,
    elapsed: u32,
    /// Each position's place in `traces`.
    places: FxHashMap<(i64, i64), u32>,
    traces: Vec<Trace>,
    /// The places that were occupied in the generation before.
    occupied: Vec<u32>,
    /// The fingerprints of the first phase in each orientation.
    first: Vec<u64>,
    spelling: Spelling,
    rules: Option<RuleRange>,
}

/// Adds the figures and the apgcode to the identity of a board that repeats from the start, unless it is too large.
pub async fn measured(identity: Identity, board: &Document, pacer: &Pacer) -> Result<Identity> {
    let (population, period) = (board.pattern.population(), identity.period);
    if period == 0 || population > MOST_CELLS || population * period as u128 > MOST_CELL_STEPS {
        return Ok(identity);
    }
    let (mut run, mut measuring) = (Run::new(board, pacer)?, Measuring::new(identity, &board.rule));
    loop {
        pacer.report(|| Progress::new("Measuring it", run.elapsed(), period));
        let cells = run.cells().await?;
        pacer.spend(cells.len() as u64 * WORK_OF_A_CELL).await;
        match measuring.observe(cells) {
            Some(identity) => return Ok(identity),
            None => run.step().await?,
        }
    }
}

impl Measuring {
    fn new(identity: Identity, rule: &Rule) -> Self {
        let (orientations, period) = (Orientation::all_of(rule), identity.period);
        Self {
            rules: RuleRange::new(rule, orientations.len()),
            rule: rule.clone(),
            orientations,
            identity,
            measures: Measures { period, modulus: period, min_population: u64::MAX, ..Measures::default() },
            elapsed: 0,
            places: FxHashMap::default(),
            traces: Vec::new(),
            occupied: Vec::new(),
            first: Vec::new(),
            spelling: Spelling::default(),
        }
    }

    /// Takes each generation in turn, until the first has come back.
    fn observe(&mut self, cells: Vec<Cell>) -> Option<Identity> {
        self.trace(&cells);
        if self.elapsed as u64 == self.identity.period {
            return Some(self.conclude(cells.len()));
        }
        if let Some(rules) = &mut self.rules {
            rules.observe(&cells, self.rule.topology);
        }
        let (measures, population) = (&mut self.measures, cells.len() as u64);
        measures.min_population = measures.min_population.min(population);
        measures.max_population = measures.max_population.max(population);
        let shape = Shape::new(cells, &self.rule);
        self.spelling.consider(&shape, &self.orientations);
        self.fit(&shape);
        if self.elapsed == 0 {
            let fingerprints = self.orientations.iter().map(|way| way.of(&shape.cells).fingerprint());
            self.first = fingerprints.collect();
        } else if !(self.rule.alternates() && self.elapsed % 2 == 1)
            && self.first.contains(&shape.fingerprint())
        {
            self.measures.modulus = self.measures.modulus.min(self.elapsed as u64);
        }
        self.elapsed += 1;
        None
    }

    fn fit(&mut self, shape: &Shape) {
        let Rect { width, height, .. } = bounds(&shape.cells).unwrap_or_default();
        self.measures.width = self.measures.width.max(width);
        self.measures.height = self.measures.height.max(height);
    }

    fn trace(&mut self, cells: &[Cell]) {
        let before = std::mem::take(&mut self.occupied);
        for &(x, y, state) in cells {
            let place = *self.places.entry((x, y)).or_insert(self.traces.len() as u32);
            if place as usize == self.traces.len() {
                self.traces.push(Trace { position: (x, y), ..Trace::default() });
            }
            let trace = &mut self.traces[place as usize];
            trace.take(state, self.elapsed);
            trace.last_occupied = self.elapsed;
            self.occupied.push(place);
        }
        for place in before {
            let trace = &mut self.traces[place as usize];
            if trace.last_occupied < self.elapsed {
                trace.take(0, self.elapsed);
            }
        }
    }

    fn conclude(&mut self, population: usize) -> Identity {
        self.measures.changes = self.traces.iter().map(|trace| trace.changes.len() as u64).sum();
        if self.identity.kind != Kind::Spaceship {
            let mut cells = Vec::new();
            for trace in &self.traces {
                let (x, y) = trace.position;
                self.measures.cell_periods.push((x, y, trace.period(self.identity.period)));
                cells.push((x, y, 1));
            }
            self.fit(&Shape::new(cells, &self.rule));
        }
        if let Some([least, greatest]) = self.rules.as_ref().map(RuleRange::least_and_greatest) {
            (self.measures.min_rule, self.measures.max_rule) = (Some(least), Some(greatest));
        }
        let label = self.spelling.label(&self.identity, population);
        Identity {
            name: label.as_ref().and_then(|label| names::lookup(label, &self.rule)),
            apgcode: label.filter(|_| self.rule.last_state() == 1),
            measures: Some(std::mem::take(&mut self.measures)),
            ..std::mem::take(&mut self.identity)
        }
    }
}
