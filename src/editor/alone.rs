//! Cells taken by themselves, away from the board: stepped either way, and told apart from their neighbours.

use super::board::Board;
use crate::analysis::{Cell, Identify, Identity, Kind};
use crate::base::error::{Result, refuse};
use crate::base::geometry::Rect;
use crate::base::job::Job;
use crate::engine::{DEFAULT_MEMORY_CAP, Engine};
use crate::pattern::{Document, Pattern};
use crate::rule::Rule;
use rustc_hash::FxHashSet;

/// All of this happens between two frames, so each part is bounded.
const MOST_CELLS_TO_STEP: u128 = 1 << 20;
const MOST_CELL_STEPS_FOR_A_PERIOD: u128 = 1 << 20;
const LONGEST_PERIOD: u64 = 1024;
const MOST_CELLS_IN_AN_OBJECT: usize = 20_000;
/// Cells this far apart are tried as one object, in turn, until they repeat.
const GAPS: [i64; 5] = [2, 3, 4, 6, 8];

/// The cells that are joined to `seeds` across gaps of at most `gap`, up to about `most`. `take` gives each
/// cell's state once.
pub fn joined(seeds: Vec<Cell>, gap: i64, most: usize, take: &mut dyn FnMut(i64, i64) -> u8) -> Vec<Cell> {
    let (mut cells, mut done) = (seeds, 0);
    while let Some(&(x, y, _)) = cells.get(done).filter(|_| cells.len() <= most) {
        let around = Rect::new(x, y, 1, 1).widened(gap as u64).positions();
        cells.extend(around.map(|(x, y)| (x, y, take(x, y))).filter(|cell| cell.2 != 0));
        done += 1;
    }
    cells
}

/// The board's rule and generation, on the plane.
pub struct Alone {
    rule: Rule,
    generation: u64,
}

impl Alone {
    pub fn beside(board: &Board) -> Self {
        Self { rule: board.rule().on(None), generation: board.generation() % 2 }
    }

    /// Under a rule that alternates, a step is two generations, so that the cells still suit the board's.
    fn generations_in_a_step(&self) -> u64 {
        1 + self.rule.alternates() as u64
    }

    fn document(&self, cells: &Pattern) -> Result<Document> {
        if cells.population() > MOST_CELLS_TO_STEP {
            refuse!(Limit, "That is too many cells to step by themselves: the limit is 2^20.");
        }
        Document { generation: self.generation, ..Document::new(cells.clone(), self.rule.clone()) }.checked()
    }

    pub fn stepped(&self, cells: &Pattern, steps: u64) -> Result<Pattern> {
        let mut engine = Engine::try_new(&self.document(cells)?)?;
        engine.advance(steps * self.generations_in_a_step())?;
        engine.snapshot()
    }

    /// What the cells are, if they come back just as they are now.
    fn cycle(&self, cells: &Pattern) -> Result<Option<Identity>> {
        let mut identify = Identify::new(&self.document(cells)?.without_trails(), LONGEST_PERIOD)?;
        // Counted as it runs, because a few cells can explode.
        let mut cell_steps = 0;
        while cell_steps <= MOST_CELL_STEPS_FOR_A_PERIOD {
            cell_steps += identify.engine.population();
            if let Some(found) = identify.work(DEFAULT_MEMORY_CAP)? {
                let repeats = found.after == 0 && !matches!(found.kind, Kind::Dies | Kind::Unknown);
                return Ok(repeats.then_some(found));
            }
        }
        Ok(None)
    }

    /// Only what repeats has one past: a step short of its period, and a period's way back.
    pub fn stepped_back(&self, cells: &Pattern) -> Result<Pattern> {
        let Some(Identity { period, dx, dy, .. }) = self.cycle(cells)? else {
            refuse!(Argument, "These cells have no earlier phase, as they were not seen to repeat.");
        };
        self.stepped(cells, (period / self.generations_in_a_step()).max(1) - 1)?.moved(-dx, -dy)
    }

    /// The box of the object at or beside a cell: the closest group that repeats, or else the widest.
    pub fn object_at(&self, (x, y): (i64, i64), board: &Board) -> Result<Option<Rect>> {
        let state_at = |x, y| if board.area().contains(x, y) { board.universe().get(x, y) } else { 0 };
        let is_part = |state| state != 0 && (board.rule().is_alive(state) || !board.rule().has_trails());
        let mut near = [(x, y)].into_iter().chain(Rect::new(x, y, 1, 1).checked()?.widened(1).positions());
        let Some(start) = near.find(|&(x, y)| is_part(state_at(x, y))) else { return Ok(None) };
        let mut object = Pattern::default();
        for gap in GAPS {
            let mut taken = FxHashSet::from_iter([start]);
            let mut take = |x, y| {
                Some(state_at(x, y)).filter(|&state| is_part(state) && taken.insert((x, y))).unwrap_or(0)
            };
            let seed = (start.0, start.1, state_at(start.0, start.1));
            let cells = joined(vec![seed], gap, MOST_CELLS_IN_AN_OBJECT, &mut take);
            if cells.len() > MOST_CELLS_IN_AN_OBJECT {
                break;
            }
            if cells.len() as u128 > object.population() {
                object = Pattern::from_cells(cells)?;
                if self.cycle(&object)?.is_some() {
                    break;
                }
            }
        }
        if object.is_empty() {
            refuse!(
                Limit,
                "That is too large to be one object: the limit is {MOST_CELLS_IN_AN_OBJECT} cells. Drag to select."
            );
        }
        Ok(object.bounds())
    }
}
