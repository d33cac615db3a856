//! Life backwards: cells that become a target, or that repeat.
//!
//! A [`Problem`] is a box of cells over a few generations, each on, off or unknown. Two libraries do the searching:
//! `sat` puts the rule into clauses for batsat, and `lifesrc` hands oscillators and spaceships to rlifesrc. Neither is
//! the quicker on every problem, so `race` runs them in turn. Nothing that they find is passed on until the engine has run it.

mod encoding;
mod finds;
mod formula;
mod implicants;
mod instance;
mod lifesrc;
mod problem;
mod race;
mod sat;
mod symmetry;
#[cfg(all(test, not(target_arch = "wasm32")))]
mod tests;
mod transition;

pub use problem::{Outside, Problem, ProblemKind};
pub use race::{Report, Setup, Solver};
