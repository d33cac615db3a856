//! The bit-parallel step that every engine shares.
//!
//! A word holds 128 cells. An engine hands over a run of rows, each as three words: the cells, and the
//! same cells' west and east neighbours, in matching bits. The kernel never learns how the cells are
//! laid out, and the engines never learn the rule.

mod cellwise;
mod circuit;
mod clues;
mod counting;
#[cfg(any(target_arch = "wasm32", test))]
mod generated;
mod history;
mod life;
mod strip;
mod wiring;
mod word;

pub use counting::{TwoBits, add_three, add_two};
pub use strip::{BATCH, Batch, Pass, Row, Rows, Strip, Sweep};
pub use word::{Word, ZERO, count_ones, lanes_after, lanes_before};
#[cfg(target_arch = "wasm32")]
pub use {generated::LOADER, strip::Columns};

use crate::pattern::leaf;
use crate::rule::{LocalRule, Marks, Rule, Table};
use circuit::Circuit;
use life::Life;
use std::array::from_fn;
use std::sync::LazyLock;
use word::mask;

/// The fastest way to compute a table.
enum Logic {
    /// Compiled in, so that it is at full speed from the first generation.
    Life,
    #[cfg(target_arch = "wasm32")]
    Generated(std::sync::Arc<generated::Generated>),
    #[cfg(not(target_arch = "wasm32"))]
    Counts(Box<counting::Counts>),
    Circuit(Circuit),
}

impl Logic {
    fn new(table: Table) -> Self {
        // A census starts many small engines, for which reading the table would be much of the work.
        static LIFE: LazyLock<Option<[Table; 2]>> = LazyLock::new(|| Rule::life().shown_tables());
        if *LIFE == Some([table; 2]) {
            return Self::Life;
        }
        let quicker = cfg_select! {
            target_arch = "wasm32" => { generated::Generated::of(table).map(Self::Generated) }
            _ => {
                table.counts(crate::rule::Neighbourhood::Moore)
                    .map(|counts| Self::Counts(Box::new(counting::Counts::new(counts, mask))))
            }
        };
        quicker.unwrap_or_else(|| Self::Circuit(Circuit::new(table)))
    }

    /// About how many times longer a word takes than in Life.
    fn cost(&self) -> u64 {
        match self {
            Self::Life => 1,
            #[cfg(target_arch = "wasm32")]
            Self::Generated(generated) => 1 + generated.gates as u64 / 32,
            #[cfg(not(target_arch = "wasm32"))]
            Self::Counts(_) => 2,
            Self::Circuit(circuit) => 2 + circuit.size() as u64 / 7,
        }
    }
}

/// What asking a rule about each cell costs, in words of Life.
const CELLWISE_COST: u64 = 40;

/// What the planes above the first are to a rule.
enum Upper {
    /// Only their own cell depends on them.
    Ages,
    History {
        neighbours: usize,
    },
    States(LocalRule),
}

pub struct Kernel {
    upper: Upper,
    /// For even generations, and for odd ones if they differ.
    phases: Vec<Logic>,
    last_state: u8,
    planes: usize,
    cost: u64,
}

impl Kernel {
    pub fn new(rule: &Rule) -> Self {
        let tables = rule.shown_tables().into_iter().flatten();
        let phases: Vec<_> = tables.take(1 + rule.alternates() as usize).map(Logic::new).collect();
        let logic_cost = phases.first().map_or(1, Logic::cost);
        let planes = leaf::planes_for(rule.last_state());
        let (upper, cost) = match rule.local(0) {
            Some(LocalRule::Marked { neighbours, marks: Marks::History, .. }) => {
                (Upper::History { neighbours }, logic_cost + 6)
            }
            Some(LocalRule::Ageing { .. }) | None => (Upper::Ages, logic_cost + planes as u64 - 1),
            Some(local) => (Upper::States(local), CELLWISE_COST),
        };
        Self { upper, phases, last_state: rule.last_state(), planes, cost }
    }

    /// Whether a step needs [`Self::step_all_planes`], in place of [`Self::run`] and [`Self::age`].
    pub fn sees_all_planes(&self) -> bool {
        !matches!(self.upper, Upper::Ages)
    }

    /// The rule, if it must be asked about each cell.
    pub fn cellwise(&self) -> Option<&LocalRule> {
        if let Upper::States(rule) = &self.upper { Some(rule) } else { None }
    }

    /// One generation of a batch, with an item for each plane.
    pub fn step_all_planes(&self, planes: &[Rows], next: &mut [Batch]) {
        match &self.upper {
            Upper::History { neighbours } => {
                let mut live = history::LiveCells::of(planes);
                self.run(0, &mut live);
                history::mark(planes, &live, *neighbours, next);
            }
            Upper::States(rule) => cellwise::step(rule, planes, next),
            Upper::Ages => unreachable!("ageing needs no neighbours"),
        }
    }

    /// How many bit planes a cell's state takes.
    pub fn planes(&self) -> usize {
        self.planes
    }

    /// Whether there are only live and dead cells, and all generations follow one table.
    pub fn is_plain(&self) -> bool {
        self.planes == 1 && self.phases.len() == 1
    }

    /// 0, or 1 in the odd generations of a rule that alternates.
    pub fn phase(&self, generation: u64) -> usize {
        generation as usize & self.phases.len().saturating_sub(1)
    }

    /// About how many times longer a word takes than in Life.
    pub fn cost(&self) -> u64 {
        self.cost
    }

    /// Makes a pass with the rule for the live cells of this generation.
    pub fn run(&self, generation: u64, pass: &mut impl Pass) {
        match &self.phases[self.phase(generation)] {
            Logic::Life => pass.run(&Life),
            #[cfg(target_arch = "wasm32")]
            Logic::Generated(generated) => pass.run(&**generated),
            #[cfg(not(target_arch = "wasm32"))]
            Logic::Counts(counts) => pass.run(&**counts),
            Logic::Circuit(circuit) => pass.run(circuit),
        }
    }

    /// Finishes a step of a Generations rule: dying cells age, and block births.
    ///
    /// `now` and `next` each hold every plane, one after the other; `next` starts with the live
    /// cells that a pass in [`Self::run`] wrote.
    pub fn age(&self, now: &[Batch], next: &mut [Batch]) {
        if self.planes > 1 {
            self.age_planes(now, next);
        }
    }

    // Inlined into the grid's step, it is a tenth slower.
    #[inline(never)]
    fn age_planes(&self, now: &[Batch], next: &mut [Batch]) {
        let length = now.len() / self.planes;
        let oldest = leaf::encode(self.last_state);
        for index in 0..length {
            let (mut dying, mut younger) = ([ZERO; BATCH], [ZERO; BATCH]);
            for plane in 1..self.planes {
                let (bits, oldest_bit) = (&now[plane * length + index], mask(oldest >> plane & 1 == 1));
                dying = from_fn(|word| dying[word] | bits[word]);
                younger = from_fn(|word| younger[word] | bits[word] ^ oldest_bit);
            }
            let (alive, lives) = (&now[index], &mut next[index]);
            let mut carry: Batch = from_fn(|word| dying[word] | alive[word] & !lives[word]);
            *lives = from_fn(|word| lives[word] & !dying[word]);
            for plane in 1..self.planes {
                let bits = &now[plane * length + index];
                next[plane * length + index] = from_fn(|word| (bits[word] ^ carry[word]) & younger[word]);
                carry = from_fn(|word| carry[word] & bits[word]);
            }
        }
    }
}
