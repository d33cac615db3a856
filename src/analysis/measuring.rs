//! Follows a repeating pattern through one period, and takes its figures.
//!
//! Each position keeps the list of its changes. Their number gives the heat, and the least turn of the list
//! that leaves it the same gives the cell's own period.

use super::identity::{Identity, Kind, Measures};
use super::isotropic::RuleRange;
use super::names::{self, Spelling};
use super::orientation::Orientation;
use super::run::Run;
use super::shape::{Cell, Shape, bounds, list};
use crate::base::error::Result;
use crate::base::geometry::{Position, Rect};
use crate::base::job::{Pacer, Progress};
use crate::pattern::Document;
use rustc_hash::FxHashMap;

const MOST_CELLS: u128 = 100_000;
const MOST_CELL_STEPS: u128 = 1 << 24;
const WORK_OF_A_CELL: u64 = 8;

/// When a cell changes, and to which state.
type Changes = Vec<(u32, u8)>;

/// What happens at each position that is ever occupied.
#[derive(Default)]
struct Traces {
    changes: FxHashMap<Position, Changes>,
    states: FxHashMap<Position, u8>,
}

impl Traces {
    fn observe(&mut self, cells: &[Cell], time: u32) {
        let mut before =
            std::mem::replace(&mut self.states, cells.iter().map(|&(x, y, state)| ((x, y), state)).collect());
        for &(x, y, state) in cells {
            let has_changed = before.remove(&(x, y)) != Some(state) && time > 0;
            self.changes.entry((x, y)).or_default().extend(has_changed.then_some((time, state)));
        }
        for position in before.into_keys() {
            self.changes.entry(position).or_default().push((time, 0));
        }
    }
}

/// The period of a cell with these changes in the `whole` period.
fn own_period(changes: &Changes, whole: u64) -> u64 {
    let count = changes.len();
    let lag = |turn: usize| whole * turn as u64 / count as u64;
    let repeats = |&turn: &usize| {
        let mut pairs = changes.iter().zip(&changes[turn..]);
        count.is_multiple_of(turn)
            && whole.is_multiple_of((count / turn) as u64)
            && pairs.all(|(early, late)| (late.0 - early.0) as u64 == lag(turn) && late.1 == early.1)
    };
    (1..=count).find(repeats).map_or(1, lag)
}

fn widen_to_hold(measures: &mut Measures, shape: &Shape) {
    let Rect { width, height, .. } = bounds(&shape.cells).unwrap_or_default();
    (measures.width, measures.height) = (measures.width.max(width), measures.height.max(height));
}

/// Adds the figures and the apgcode to the identity of a board that repeats from the start, unless it is too large.
pub async fn measured(identity: Identity, board: &Document, pacer: &Pacer) -> Result<Identity> {
    let (population, period, rule) = (board.pattern.population(), identity.period, &board.rule);
    if period == 0 || population > MOST_CELLS || population * period as u128 > MOST_CELL_STEPS {
        return Ok(identity);
    }
    let orientations = Orientation::all_of(rule);
    let first = Shape::new(list(&board.pattern), rule);
    let first_turned: Vec<u64> = orientations.iter().map(|way| way.of(&first.cells).fingerprint()).collect();
    let mut measures = Measures { period, modulus: period, min_population: u64::MAX, ..Measures::default() };
    let (mut run, mut rules) = (Run::new(board, pacer)?, RuleRange::new(rule, orientations.len()));
    let (mut traces, mut spelling) = (Traces::default(), Spelling::default());
    for time in 0..period {
        pacer.report(|| Progress::new("Measuring it", time, period));
        let cells = run.cells().await?;
        pacer.spend(cells.len() as u64 * WORK_OF_A_CELL).await;
        traces.observe(&cells, time as u32);
        if let Some(rules) = &mut rules {
            rules.observe(&cells, rule.topology);
        }
        measures.min_population = measures.min_population.min(cells.len() as u64);
        measures.max_population = measures.max_population.max(cells.len() as u64);
        let shape = Shape::new(cells, rule);
        spelling.consider(&shape, &orientations);
        widen_to_hold(&mut measures, &shape);
        let is_in_step = time > 0 && !(rule.alternates() && time % 2 == 1);
        if is_in_step && first_turned.contains(&shape.fingerprint()) {
            measures.modulus = measures.modulus.min(time);
        }
        run.step().await?;
    }
    traces.observe(&run.cells().await?, period as u32);

    measures.changes = traces.changes.values().map(|changes| changes.len() as u64).sum();
    if identity.kind != Kind::Spaceship {
        let periods = traces.changes.iter().map(|(&(x, y), changes)| (x, y, own_period(changes, period)));
        measures.cell_periods = periods.collect();
        widen_to_hold(
            &mut measures,
            &Shape::new(traces.changes.keys().map(|&(x, y)| (x, y, 1)).collect(), rule),
        );
    }
    if let Some([least, greatest]) = rules.as_ref().map(RuleRange::least_and_greatest) {
        (measures.min_rule, measures.max_rule) = (Some(least), Some(greatest));
    }
    let label = spelling.label(&identity, population as usize);
    Ok(Identity { measures: Some(measures), ..names::labelled(identity, label.as_deref(), rule) })
}
