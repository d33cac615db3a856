//! batsat's clauses, with their work and memory counted.

use crate::base::error::{Result, refuse};
use crate::base::job::{PORTION, Pacer};
use crate::base::memory;
use batsat::{Callbacks, Lit, Solver, SolverInterface, lbool};

/// With its two watches, and the slack of the lists that hold them.
const BYTES_FOR_A_CLAUSE: usize = 120;
const CLAUSES_IN_A_PORTION: u64 = 1500;

pub struct Formula<C: Callbacks> {
    pub solver: Solver<C>,
    /// It is always false.
    pub dead: Lit,
    clause: Vec<Lit>,
    /// How many clauses have been accounted for, and how many there is memory for.
    counted: u64,
    cleared: u64,
}

impl<C: Callbacks> Formula<C> {
    pub fn new(mut solver: Solver<C>) -> Self {
        let dead = Lit::new(solver.new_var_default(), true);
        let mut formula = Self { solver, dead, clause: Vec::new(), counted: 0, cleared: 0 };
        formula.add([!dead]);
        formula
    }

    /// The solver tries it as false first.
    pub fn variable(&mut self) -> Lit {
        Lit::new(self.solver.new_var_default(), true)
    }

    /// A variable that follows from others, and so is never guessed.
    pub fn derived(&mut self) -> Lit {
        Lit::new(self.solver.new_var(lbool::UNDEF, false), true)
    }

    pub fn add(&mut self, clause: impl IntoIterator<Item = Lit>) {
        self.clause.clear();
        self.clause.extend(clause);
        self.solver.add_clause_reuse(&mut self.clause);
    }

    /// Of a number in unary, whose literals say that it is at least 1, 2 and so on.
    pub fn at_least(&self, number: &[Lit], count: usize) -> Lit {
        count.checked_sub(1).map_or(!self.dead, |index| number.get(index).copied().unwrap_or(self.dead))
    }

    /// Counts the work and the memory of the latest clauses.
    pub async fn account(&mut self, pacer: &Pacer) -> Result<()> {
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

    /// Literals that become true when at least 1, 2 and up to `most` of the cells are. They come from a totalizer: a
    /// tree of sums in unary.
    pub async fn count(&mut self, cells: Vec<Lit>, most: usize, pacer: &Pacer) -> Result<Vec<Lit>> {
        let mut sums: Vec<Vec<Lit>> = cells.into_iter().map(|cell| vec![cell]).collect();
        while sums.len() > 1 {
            for pair in std::mem::take(&mut sums).chunks(2) {
                let [left, right] = pair else {
                    sums.push(pair[0].clone());
                    continue;
                };
                let sum: Vec<Lit> = (0..most.min(left.len() + right.len())).map(|_| self.derived()).collect();
                for i in 0..=left.len() {
                    for j in 0..=right.len().min(sum.len() - i) {
                        self.add([
                            !self.at_least(left, i),
                            !self.at_least(right, j),
                            self.at_least(&sum, i + j),
                        ]);
                    }
                    self.account(pacer).await?;
                }
                sums.push(sum);
            }
        }
        Ok(sums.pop().unwrap_or_default())
    }
}
