//! Any problem by batsat, a SAT solver that learns from conflicts.
//!
//! It can only be suspended by a restart, and restarts cost it dearly here: a word's grandparent takes ten times as long
//! with one after every few hundred conflicts. So it gets long runs, which start short for the sake of easy problems.
//!
//! On a hard predecessor it either gets through soon, or is stuck for long. So beside the search that goes on, others
//! [`sprint`]: each starts afresh in another way, and is dropped if it is not done after a few runs.

use super::encoding::{Start, encode};
use super::finds::Finds;
use super::formula::Formula;
use super::instance::Instance;
use super::problem::ProblemKind;
use super::symmetry::Isometry;
use super::transition::Transition;
use crate::base::error::Result;
use crate::base::job::{PORTION, Pacer};
use batsat::{Callbacks, ClauseKind, Lit, Solver, SolverInterface, SolverOpts, lbool};
use std::rc::Rc;

/// In conflicts.
const FIRST_RUN: u64 = 500;
const LONGEST_RUN: u64 = 12_000;
const CONFLICTS_IN_A_PORTION: u64 = 12;
/// Asking whether to give up may take as long as a conflict.
const CONFLICTS_BETWEEN_QUESTIONS: u64 = 64;

/// The one seed that does not count neighbours by sums.
const BY_IMPLICANTS: usize = 2;
/// The work that the lasting search does before the first sprint, and the sprints that have as many runs.
const HEAD_START: u64 = 1000 * PORTION;
const SPRINTS_OF_A_LENGTH: usize = 16;

/// Says whether the caller has run out of time.
pub type GivesUp = Rc<dyn Fn() -> bool>;

/// Ends a run after so many conflicts.
struct Run {
    conflicts_left: u64,
    gives_up: GivesUp,
}

impl Callbacks for Run {
    fn on_new_clause(&mut self, _: &[Lit], kind: ClauseKind) {
        if matches!(kind, ClauseKind::Learnt) {
            let has_given_up =
                self.conflicts_left.is_multiple_of(CONFLICTS_BETWEEN_QUESTIONS) && (self.gives_up)();
            self.conflicts_left = if has_given_up { 0 } else { self.conflicts_left.saturating_sub(1) };
        }
    }

    fn stop(&self) -> bool {
        self.conflicts_left == 0
    }
}

pub struct Sat {
    formula: Formula<Run>,
    start: Start,
    run: u64,
}

impl Sat {
    /// Each seed leads it another way.
    pub async fn new(instance: &Instance, seed: usize, gives_up: GivesUp, pacer: &Pacer) -> Result<Self> {
        let options = SolverOpts {
            restart_first: LONGEST_RUN as i32,
            // The rule's own clauses are so many that the usual third of them would slow it down.
            learntsize_factor: 0.05,
            min_learnts_lim: 4000,
            // A long memory keeps it at the hard part of a predecessor.
            var_decay: match instance.problem.kind {
                ProblemKind::Predecessor => 0.99 + (seed % 61) as f64 / 10_000.0,
                ProblemKind::Periodic => 0.95 - (seed % 61) as f64 / 1000.0,
            },
            ..SolverOpts::default()
        };
        let corner = Isometry { swaps: false, flips_x: seed & 1 != 0, flips_y: seed & 2 != 0 };
        let mut formula = Formula::new(Solver::new(options, Run { conflicts_left: 0, gives_up }));
        let start = encode(
            instance,
            Transition::new(instance.table, seed != BY_IMPLICANTS),
            corner,
            &mut formula,
            pacer,
        )
        .await?;
        Ok(Self { formula, start, run: FIRST_RUN })
    }

    /// One run. It gives whether there is an answer, if that has become known.
    async fn run(&mut self, pacer: &Pacer) -> Option<bool> {
        let solver = &mut self.formula.solver;
        solver.cb_mut().conflicts_left = self.run;
        let outcome = solver.solve_limited(&[]);
        let conflicts = self.run - solver.cb().conflicts_left;
        self.run = LONGEST_RUN.min(self.run.max(2 * conflicts));
        pacer.spend(PORTION + conflicts * PORTION / CONFLICTS_IN_A_PORTION).await;
        (outcome != lbool::UNDEF).then_some(outcome == lbool::TRUE)
    }

    pub async fn has_answer(mut self, pacer: &Pacer) -> bool {
        loop {
            if let Some(has_answer) = self.run(pacer).await {
                return has_answer;
            }
        }
    }

    /// Offers all that it finds. Gives whether there is nothing more, or else ends after so many runs without news.
    pub async fn exhaust(
        mut self,
        mut runs: usize,
        instance: &Instance,
        finds: &Finds,
        pacer: &Pacer,
    ) -> Result<bool> {
        let mut at_least = Vec::new();
        while finds.bound() > 0 {
            if at_least.is_empty() && finds.bound() <= self.start.len() {
                let cells = self.start.iter().map(|&(_, literal)| literal).collect();
                at_least = self.formula.count(cells, finds.bound(), pacer).await?;
            }
            if let Some(&too_many) = at_least.get(finds.bound().saturating_sub(1)) {
                self.formula.add([!too_many]);
            }
            match self.run(pacer).await {
                None if runs <= 1 => return Ok(false),
                None => runs -= 1,
                Some(false) => break,
                Some(true) => {
                    let (solver, start) = (&self.formula.solver, &self.start);
                    let is_alive = |literal| solver.value_lit(literal) == lbool::TRUE;
                    let cells =
                        start.iter().filter(|&&(_, literal)| is_alive(literal)).map(|&(cell, _)| cell);
                    if !finds.offer(instance, cells.collect())? {
                        let another: Vec<Lit> =
                            start.iter().map(|&(_, literal)| literal ^ is_alive(literal)).collect();
                        self.formula.add(another);
                        self.formula.account(pacer).await?;
                    }
                    pacer.spend(PORTION).await;
                }
            }
        }
        Ok(true)
    }
}

/// Offers all that it finds, and ends when there is nothing more.
pub async fn sprint(
    instance: &Instance,
    first_seed: usize,
    gives_up: GivesUp,
    finds: &Finds,
    pacer: &Pacer,
) -> Result<()> {
    pacer.spend(HEAD_START).await;
    for number in 0.. {
        let sat = Sat {
            run: LONGEST_RUN,
            ..Sat::new(instance, first_seed + number, gives_up.clone(), pacer).await?
        };
        if sat.exhaust(1 + number / SPRINTS_OF_A_LENGTH, instance, finds, pacer).await? {
            break;
        }
    }
    Ok(())
}
