//! [`Solver`]: runs the searches of a problem in turn, a portion each, until one has ruled out its box.
//!
//! It goes on after an answer, to ever smaller ones in that box. Where boxes grow, a hard one must not hide an easy one
//! behind it, so another is opened now and then. Threads need not talk: each runs its own share of the methods.

use super::finds::{Finds, Found};
use super::instance::{Instance, read_rule};
use super::lifesrc;
use super::problem::{Outside, Problem, ProblemKind};
use super::sat::{GivesUp, Sat, sprint};
use crate::base::error::{ErrorCode, Result};
use crate::base::job::{Job, PORTION, Pacer, Task};
use crate::rule::{Options, Rule};
use serde::{Deserialize, Serialize};
use std::collections::VecDeque;
use std::rc::Rc;
use tsify::Tsify;

const MOST_OPEN_BOXES: usize = 6;
/// About a second of work. With n boxes open, the next opens after n times this.
const PATIENCE: u64 = 2000 * PORTION;

/// rlifesrc nearly always wins on spaceships.
const LIFESRC_WEIGHT_ON_SHIPS: u64 = 4;

/// How a solver is run, as opposed to what it solves.
#[derive(Deserialize, Tsify)]
pub struct Setup {
    /// Answers that are not wanted again.
    pub earlier: Vec<Vec<(i64, i64)>>,
    /// Which of how many threads this is, from 0.
    pub thread: usize,
    pub threads: usize,
    pub megabytes: usize,
}

impl Default for Setup {
    fn default() -> Self {
        Self { earlier: Vec::new(), thread: 0, threads: 1, megabytes: 1024 }
    }
}

/// What is known so far.
#[derive(Clone, Default, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Report {
    pub best: Option<Found>,
    /// The size of the newest box that is being searched.
    pub trying: Option<(u64, u64)>,
    /// The size of the largest box that has no answer, or none that is smaller than the best.
    pub ruled_out: Option<(u64, u64)>,
    /// Whether that box is all of a grid.
    pub is_whole_grid: bool,
    /// Whether every box is ruled out.
    pub is_proved: bool,
    /// Whether the target is proved to have no parent in any surroundings.
    pub is_orphan: bool,
    /// Without a proof, it is over only because the memory ran out.
    pub is_over: bool,
}

/// One method in one box. Its task ends when it has ruled the box out.
struct Attempt {
    instance: Rc<Instance>,
    task: Task<()>,
    /// It gets this many times the usual share of the work.
    weight: u64,
}

#[derive(Clone, Copy)]
enum Method {
    Sat { seed: usize },
    Sprints { first_seed: usize },
    Lifesrc { tries_dead_first: bool },
}

pub struct Solver {
    rule: Rule,
    unopened: VecDeque<Instance>,
    attempts: Vec<Attempt>,
    /// It gives whether the target is an orphan, and is run once a box has been ruled out.
    orphan_test: Option<Task<bool>>,
    finds: Rc<Finds>,
    setup: Setup,
    gives_up: GivesUp,
    /// Since the last box was opened.
    spent: u64,
    has_lost_a_box: bool,
    report: Report,
}

/// Whether even a parent with any rim, and any leavings around the target, is impossible. That may take longer than
/// the problem itself, so it is asked only where boxes grow.
fn orphan_test(instance: &Instance, grows: bool, gives_up: GivesUp) -> Option<Task<bool>> {
    let Problem { kind: ProblemKind::Predecessor, rows, rule, margin, .. } = instance.problem.clone() else {
        return None;
    };
    let loosest = Problem { rows, rule, margin: margin.max(1), outside: Outside::Any, ..Problem::default() };
    if instance.problem == loosest && instance.rule.topology.is_none() {
        // The box that has been ruled out was this very test.
        return Some(Task::new("", async |_| Ok(true)));
    }
    let loosest =
        Instance::new(Problem { margin: 1, ..loosest }, (instance.rule.on(None), instance.table)).ok()?;
    let test =
        async move |pacer: &Pacer| Ok(!Sat::new(&loosest, 0, gives_up, pacer).await?.has_answer(pacer).await);
    grows.then(|| Task::new("", test))
}

impl Solver {
    /// `gives_up` only cuts a long portion short.
    pub fn new(problem: &Problem, options: &Options, mut setup: Setup, gives_up: GivesUp) -> Result<Self> {
        let rule = read_rule(&problem.rule, options)?;
        let mut instances =
            problem.in_each_box()?.into_iter().map(|boxed| Instance::new(boxed, rule.clone()));
        let mut unopened = VecDeque::from_iter(instances.next().transpose()?);
        // Only their size can be wrong with the others.
        for instance in instances.flatten() {
            if unopened.back().is_some_and(|last| last.room != instance.room && !last.fills_grid()) {
                unopened.push_back(instance);
            }
        }
        Ok(Self {
            rule: rule.0,
            orphan_test: unopened
                .front()
                .and_then(|first| orphan_test(first, problem.grow, gives_up.clone())),
            unopened,
            attempts: Vec::new(),
            finds: Rc::new(Finds::new(problem.max_population, std::mem::take(&mut setup.earlier))),
            setup,
            gives_up,
            spent: 0,
            has_lost_a_box: false,
            report: Report::default(),
        })
    }

    pub fn rule(&self) -> &Rule {
        &self.rule
    }

    pub fn report(&self) -> &Report {
        &self.report
    }

    /// For when another thread has found an answer with this many cells.
    pub fn want_fewer_than(&self, population: usize) {
        self.finds.want_fewer_than(population);
    }

    /// This thread's share of the methods. With more threads come more of them.
    fn methods(&self, instance: &Instance) -> Vec<Method> {
        let rival = |number: usize| match instance.problem.kind {
            ProblemKind::Predecessor => Some(Method::Sprints { first_seed: 5 + 1009 * number }),
            _ if number < 2 && lifesrc::suits(instance) => {
                Some(Method::Lifesrc { tries_dead_first: number == 1 })
            }
            _ => None,
        };
        let methods = (0..).flat_map(|seed| rival(seed).into_iter().chain([Method::Sat { seed }]));
        let Setup { thread, threads, .. } = self.setup;
        let count = threads.max(1 + rival(0).iter().len());
        methods.take(count).skip(thread).step_by(threads.max(1)).collect()
    }

    fn open_box(&mut self) {
        let Some(instance) = self.unopened.pop_front().map(Rc::new) else { return };
        for method in self.methods(&instance) {
            let (shared, finds, gives_up) = (instance.clone(), self.finds.clone(), self.gives_up.clone());
            let task = Task::new("", async move |pacer| match method {
                Method::Sat { seed } => Sat::new(&shared, seed, gives_up, pacer)
                    .await?
                    .exhaust(usize::MAX, &shared, &finds, pacer)
                    .await
                    .map(drop),
                Method::Sprints { first_seed } => sprint(&shared, first_seed, gives_up, &finds, pacer).await,
                Method::Lifesrc { tries_dead_first } => {
                    lifesrc::search(&shared, tries_dead_first, &finds, pacer).await
                }
            });
            let is_ship = (instance.problem.dx, instance.problem.dy) != (0, 0);
            let weight =
                if is_ship && matches!(method, Method::Lifesrc { .. }) { LIFESRC_WEIGHT_ON_SHIPS } else { 1 };
            self.attempts.push(Attempt { instance: instance.clone(), task, weight });
        }
        (self.spent, self.report.trying) = (0, Some((instance.room.width, instance.room.height)));
    }

    /// Does a portion of work, which for batsat may be half a second.
    pub fn work(&mut self) -> Result<()> {
        let memory_cap = self.setup.megabytes.min(2048) << 20;
        let is_in_doubt = self.report.ruled_out.is_some() && self.report.best.is_none();
        if let Some(mut test) = self.orphan_test.take_if(|_| is_in_doubt) {
            match test.work(memory_cap) {
                Ok(None) => self.orphan_test = Some(test),
                Ok(Some(true)) => {
                    self.report =
                        Report { is_orphan: true, is_proved: true, is_over: true, ..self.report.clone() }
                }
                Ok(Some(false)) | Err(_) => {}
            }
            return Ok(());
        }
        let open_boxes = self.attempts.chunk_by(|a, b| Rc::ptr_eq(&a.instance, &b.instance)).count();
        if open_boxes < MOST_OPEN_BOXES && self.spent >= PATIENCE * open_boxes as u64 {
            self.open_box();
        }
        let share = memory_cap / self.attempts.len().max(1);
        let Some(turn) = (0..self.attempts.len())
            .min_by_key(|&index| self.attempts[index].task.spent() / self.attempts[index].weight)
        else {
            self.report.is_over = true;
            return Ok(());
        };
        let Attempt { instance, task, .. } = &mut self.attempts[turn];
        let (instance, before) = (instance.clone(), task.spent());
        let ending = task.work(share);
        self.spent += task.spent() - before;
        let is_same_box = |attempt: &Attempt| Rc::ptr_eq(&attempt.instance, &instance);
        let size = (instance.room.width, instance.room.height);
        match ending {
            Ok(None) => {}
            Ok(Some(())) => {
                self.attempts.retain(|attempt| !is_same_box(attempt));
                if self.report.ruled_out.is_none_or(|(width, height)| width * height <= size.0 * size.1) {
                    (self.report.ruled_out, self.report.is_whole_grid) = (Some(size), instance.fills_grid());
                }
            }
            Err(error) if error.code() == ErrorCode::Memory => {
                self.attempts.remove(turn);
                self.has_lost_a_box |= !self.attempts.iter().any(is_same_box);
            }
            Err(error) => return Err(error),
        }
        if let Some(found) = self.finds.take_latest() {
            self.attempts.retain(is_same_box);
            (self.unopened, self.has_lost_a_box) = Default::default();
            let ruled_out = self.attempts.is_empty().then_some(size);
            self.report = Report { best: Some(found), trying: Some(size), ruled_out, ..Report::default() };
        }
        self.report.is_proved = self.attempts.is_empty() && self.unopened.is_empty() && !self.has_lost_a_box;
        Ok(())
    }
}
