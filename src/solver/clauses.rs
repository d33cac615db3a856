//! A problem as clauses for batsat: a variable for each cell of the box in each generation, and the rule between them.

use super::implicants::{Implicant, cover};
use super::instance::Instance;
use super::problem::{Outside, ProblemKind};
use super::symmetry::Position;
use crate::base::error::{Result, refuse};
use crate::base::job::{PORTION, Pacer};
use crate::base::memory;
use crate::rule::Table;
use batsat::{Callbacks, Lit, Solver, SolverInterface, lbool};
use rustc_hash::{FxHashMap, FxHashSet};

/// With its two watches, and the slack of the lists that hold them.
const BYTES_FOR_A_CLAUSE: usize = 120;
const CLAUSES_IN_A_PORTION: u64 = 1500;

/// The cells of one generation. Those that it lacks are dead.
type Layer = FxHashMap<Position, Lit>;

pub struct Clauses<C: Callbacks> {
    pub solver: Solver<C>,
    /// Generation 0, row by row.
    pub start: Vec<(Position, Lit)>,
    /// It is always false.
    dead: Lit,
    clause: Vec<Lit>,
    /// How many clauses have been accounted for, and how many there is memory for.
    counted: u64,
    cleared: u64,
}

impl<C: Callbacks> Clauses<C> {
    pub async fn of(instance: &Instance, mut solver: Solver<C>, pacer: &Pacer) -> Result<Self> {
        let dead = Lit::new(solver.new_var_default(), true);
        let mut clauses =
            Self { solver, start: Vec::new(), dead, clause: Vec::new(), counted: 0, cleared: 0 };
        clauses.add([!dead]);
        let layers = clauses.layers(instance);
        clauses.start = instance.cells_in(instance.room).map(|cell| (cell, layers[0][&cell])).collect();
        let last = match instance.problem.kind {
            ProblemKind::Predecessor => clauses.target(instance),
            ProblemKind::Periodic => clauses.repetition(instance, &layers),
        };
        let (implicants, mut seen) = (cover(instance.table), FxHashSet::default());
        let is_open_ended = instance.problem.outside == Outside::Any;
        for (x, y) in instance.cells_in(instance.room.widened(1)).filter(|&cell| seen.insert(cell)) {
            for (generation, layer) in layers.iter().enumerate() {
                let next = match layers.get(generation + 1) {
                    Some(next) => next.get(&(x, y)).copied(),
                    None if is_open_ended && !last.contains_key(&(x, y)) => continue,
                    None => last.get(&(x, y)).copied(),
                };
                let mut square = [dead; 9];
                for (dx, dy, bit) in Table::offsets() {
                    let cell = instance.cell((x + dx, y + dy));
                    square[bit.ilog2() as usize] =
                        cell.and_then(|cell| layer.get(&cell).copied()).unwrap_or(dead);
                }
                clauses.follow_rule(&implicants, square, next.unwrap_or(dead));
                clauses.account(pacer).await?;
            }
        }
        Ok(clauses)
    }

    fn variable(&mut self) -> Lit {
        Lit::new(self.solver.new_var_default(), true)
    }

    pub fn add(&mut self, clause: impl IntoIterator<Item = Lit>) {
        self.clause.clear();
        self.clause.extend(clause);
        self.solver.add_clause_reuse(&mut self.clause);
    }

    /// Counts the work and the memory of the latest clauses.
    async fn account(&mut self, pacer: &Pacer) -> Result<()> {
        let count = self.solver.num_clauses();
        if count >= self.cleared {
            self.cleared = count + count / 4 + CLAUSES_IN_A_PORTION;
            if self.cleared as usize > pacer.memory_cap() / BYTES_FOR_A_CLAUSE {
                refuse!(Memory, "The problem has outgrown the memory cap.");
            }
            memory::make_room(self.cleared as usize * BYTES_FOR_A_CLAUSE / 2)?;
        }
        let new = count.saturating_sub(std::mem::replace(&mut self.counted, count));
        pacer.spend(new * PORTION / CLAUSES_IN_A_PORTION).await;
        Ok(())
    }

    /// Cells that are images of each other share a variable. Neighbours in space and time get variables side by side.
    fn layers(&mut self, instance: &Instance) -> Vec<Layer> {
        let mut layers = vec![Layer::default(); instance.problem.layers() as usize];
        for cell in instance.cells_in(instance.room) {
            for (generation, layer) in layers.iter_mut().enumerate() {
                let isometries =
                    instance.symmetry.isometries().filter(|_| generation == 0 || instance.keeps_symmetry);
                let shared =
                    isometries.filter_map(|isometry| layer.get(&isometry.apply(cell, instance.room))).next();
                let literal = shared.copied().unwrap_or_else(|| self.variable());
                layer.insert(cell, literal);
            }
        }
        layers
    }

    fn target(&mut self, instance: &Instance) -> Layer {
        let mut target = Layer::default();
        for (x, y) in instance.problem.area().positions() {
            let literal = instance.problem.known(x, y).map(|is_alive| self.dead ^ is_alive);
            target.extend(instance.cell((x, y)).zip(Some(literal.unwrap_or_else(|| self.variable()))));
        }
        target
    }

    /// Says that generation 0 is as known, is not empty, and does not come back too soon. Gives it as it is to come back.
    fn repetition(&mut self, instance: &Instance, layers: &[Layer]) -> Layer {
        let (problem, start) = (&instance.problem, self.start.clone());
        let moved =
            |(dx, dy): Position| start.iter().map(move |&((x, y), literal)| ((x + dx, y + dy), literal));
        let shift = (problem.dx.into(), problem.dy.into());
        for (((x, y), literal), (end, _)) in moved((0, 0)).zip(moved(shift)) {
            if let Some(is_alive) = problem.known(x, y) {
                self.add([literal ^ !is_alive]);
            }
            if !instance.room.widened(1).contains(end.0, end.1) {
                self.add([!literal]);
            }
        }
        self.add(start.iter().map(|&(_, literal)| literal));
        for (generation, shift) in instance.shorter_periods() {
            let (early, mut differences): (Layer, _) = (moved(shift).collect(), Vec::new());
            let only_later = start.iter().map(|&(cell, _)| cell).filter(|cell| !early.contains_key(cell));
            for cell in moved(shift).map(|(cell, _)| cell).chain(only_later) {
                let [a, b] =
                    [&early, &layers[generation]].map(|layer| layer.get(&cell).copied().unwrap_or(self.dead));
                let differs = self.variable();
                self.add([!differs, a, b]);
                self.add([!differs, !a, !b]);
                differences.push(differs);
            }
            self.add(differences);
        }
        moved(shift).collect()
    }

    /// `square` is in the order of a table's bits.
    fn follow_rule(&mut self, implicants: &[Implicant], square: [Lit; 9], next: Lit) {
        let dead: usize = (0..9).filter(|&bit| square[bit] == self.dead).map(|bit| 1 << bit).sum();
        for &Implicant { fixed, alive, lives } in implicants {
            if alive & dead == 0 && next ^ !lives != !self.dead {
                let bits = (0..9).filter(|bit| (fixed & !dead) >> bit & 1 == 1);
                self.add(bits.map(|bit| square[bit] ^ (alive >> bit & 1 == 1)).chain([next ^ !lives]));
            }
        }
    }

    /// Literals that become true with at least 1, 2 and up to `most` live cells at the start. They come from a totalizer:
    /// a tree of sums in unary.
    pub async fn count_cells(&mut self, most: usize, pacer: &Pacer) -> Result<Vec<Lit>> {
        let mut sums: Vec<Vec<Lit>> = self.start.iter().map(|&(_, literal)| vec![literal]).collect();
        while sums.len() > 1 {
            for pair in std::mem::take(&mut sums).chunks(2) {
                let [left, right] = pair else {
                    sums.push(pair[0].clone());
                    continue;
                };
                let length = most.min(left.len() + right.len());
                let sum: Vec<Lit> =
                    (0..length).map(|_| Lit::new(self.solver.new_var(lbool::UNDEF, false), true)).collect();
                let at_least = |sum: &[Lit], count: usize| count.checked_sub(1).map(|index| !sum[index]);
                for i in 0..=left.len().min(length) {
                    for j in (0..=right.len().min(length - i)).filter(|j| i + j > 0) {
                        self.add(
                            at_least(left, i).into_iter().chain(at_least(right, j)).chain([sum[i + j - 1]]),
                        );
                    }
                    self.account(pacer).await?;
                }
                sums.push(sum);
            }
        }
        Ok(sums.pop().unwrap_or_default())
    }
}
