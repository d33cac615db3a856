//! Any problem by batsat, a SAT solver that learns from conflicts.
//!
//! It can only be suspended by a restart, and restarts cost it dearly here: a word's grandparent takes ten times as long
//! with one after every few hundred conflicts. So it gets long runs, which start short for the sake of easy problems.

use super::encoding::{Start, encode};
use super::finds::Finds;
use super::formula::Formula;
use super::instance::Instance;
use super::problem::ProblemKind;
use super::transition::Transition;
use crate::base::error::Result;
use crate::base::job::{PORTION, Pacer};
use batsat::{Callbacks, ClauseKind, Lit, Solver, SolverInterface, SolverOpts, lbool};
use std::rc::Rc;

/// In conflicts.
const FIRST_RUN: u64 = 500;
const LONGEST_RUN: u64 = 8000;
const CONFLICTS_IN_A_PORTION: u64 = 12;
/// Asking whether to give up may take as long as a conflict.
const CONFLICTS_BETWEEN_QUESTIONS: u64 = 64;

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
    /// Each seed takes the cells in another order, and every third has the rule in another form.
    pub async fn new(instance: &Instance, seed: usize, gives_up: GivesUp, pacer: &Pacer) -> Result<Self> {
        let options = SolverOpts {
            restart_first: LONGEST_RUN as i32,
            // The rule's own clauses are so many that the usual third of them would slow it down.
            learntsize_factor: 0.05,
            min_learnts_lim: 4000,
            // A long memory keeps it at the hard part of a predecessor. Every second seed has the usual one.
            var_decay: if instance.problem.kind == ProblemKind::Predecessor && seed.is_multiple_of(2) {
                0.99
            } else {
                0.95
            },
            rnd_init_act: seed > 0,
            random_seed: (1 + seed) as f64 * 1_000_003.0,
            ..SolverOpts::default()
        };
        let mut formula = Formula::new(Solver::new(options, Run { conflicts_left: 0, gives_up }));
        let start =
            encode(instance, Transition::new(instance.table, seed % 3 != 2), &mut formula, pacer).await?;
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

    /// Offers all that it finds, and ends when there is nothing more.
    pub async fn exhaust(mut self, instance: &Instance, finds: &Finds, pacer: &Pacer) -> Result<()> {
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
                None => {}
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
                    }
                    pacer.spend(PORTION).await;
                }
            }
        }
        Ok(())
    }
}
