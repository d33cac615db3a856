//! [`solve`]: the solver, with a universe for its answer.

use super::Universe;
use crate::base::error::Result;
use crate::pattern::{Document, Pattern};
use crate::rule::Options;
use crate::solver::{Problem, Setup, Solver};
use std::rc::Rc;

/// How a problem ended.
#[derive(Debug)]
pub enum Outcome {
    /// An answer, which the engine has run.
    Found(Box<Universe>),
    /// There is none in the box.
    None {
        /// Whether the target is also proved to have no parent in any surroundings.
        is_orphan: bool,
    },
    /// The time or the memory ran out first.
    GaveUp,
}

/// Looks for a predecessor, a still life, an oscillator or a spaceship, until `gives_up` says so.
///
/// ```
/// use lifelab::{Options, Outcome, Problem, ProblemKind, solve};
/// use std::time::{Duration, Instant};
///
/// let kind = ProblemKind::Periodic;
/// let glider = Problem { kind, width: 4, height: 4, period: 4, dx: 1, dy: 1, ..Problem::default() };
/// let deadline = Instant::now() + Duration::from_secs(60);
/// let outcome = solve(&glider, Options::default(), move || Instant::now() > deadline)?;
/// assert!(matches!(outcome, Outcome::Found(ship) if ship.population() == 5));
/// # Ok::<(), lifelab::Error>(())
/// ```
///
/// # Errors
/// If the problem is ill formed or past the limit, or its rule is not one of two states on the 3×3 square without B0.
pub fn solve(problem: &Problem, options: Options, gives_up: impl Fn() -> bool + 'static) -> Result<Outcome> {
    let gives_up = Rc::new(gives_up);
    let mut solver = Solver::new(problem, &options, Setup::default(), gives_up.clone())?;
    while solver.report().best.is_none() && !solver.report().is_over && !gives_up() {
        solver.work()?;
    }
    let report = solver.report();
    let Some(found) = &report.best else {
        return Ok(if report.is_proved {
            Outcome::None { is_orphan: report.is_orphan }
        } else {
            Outcome::GaveUp
        });
    };
    let pattern = Pattern::from_cells(found.cells.iter().map(|&(x, y)| (x, y, 1)))?;
    Ok(Outcome::Found(Box::new(Universe::opened(Document::new(pattern, solver.rule().clone()), options)?)))
}
