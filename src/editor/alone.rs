//! Cells taken by themselves, away from the board: stepped either way, and told apart from their neighbours.

use super::board::Board;
use crate::analysis::{Cell, Census, SHORT_PERIOD, bounds, islands, list, separate};
use crate::base::error::{Result, refuse};
use crate::base::geometry::Rect;
use crate::base::job::at_once;
use crate::engine::{DEFAULT_MEMORY_CAP, cells_after};
use crate::pattern::{Document, Pattern};
use crate::rule::Rule;

/// All of this happens between two frames, so each part is bounded.
const MOST_CELLS_TO_STEP: u128 = 1 << 20;
const MOST_CELLS_IN_AN_OBJECT: u128 = 20_000;
const MOST_WORK: u64 = 2_000_000;
const LONGEST_PERIOD: u64 = 1024;
/// An object is looked for this far around a click, and then further.
const DISTANCES: [u64; 4] = [24, 96, 384, 1536];
/// Cells that do not repeat are taken together across gaps this wide.
const WIDEST_GAP: u64 = 8;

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
        cells_after(&self.document(cells)?, steps * self.generations_in_a_step())
    }

    /// Objects run backwards by arithmetic. That is a past of the whole if it leads back to the cells.
    pub fn stepped_back(&self, cells: &Pattern) -> Result<Pattern> {
        let now = self.document(cells)?.without_trails();
        let Some(census) = quick_census(&now, LONGEST_PERIOD)?.filter(|census| census.unsettled.is_empty())
        else {
            refuse!(Argument, "These cells have no earlier phase, as they were not seen to repeat.");
        };
        let then = self.generation.wrapping_sub(self.generations_in_a_step());
        let earlier =
            Pattern::from_cells(census.objects.iter().flat_map(|object| object.cells_at(then, None)))?;
        if (Self { rule: now.rule, ..*self }).stepped(&earlier, 1)? != now.pattern {
            refuse!(Argument, "These cells have no earlier phase, as their objects would have touched.");
        }
        Ok(earlier)
    }

    /// The box of the object at or beside a cell, or else of the cells that lie close around it.
    pub fn object_at(&self, (x, y): (i64, i64), board: &Board) -> Result<Option<Rect>> {
        let click = Rect::new(x, y, 1, 1).checked()?;
        for window in DISTANCES.map(|distance| click.widened(distance)) {
            let pattern = board.pattern().clipped(window);
            if pattern.population() > MOST_CELLS_IN_AN_OBJECT {
                break;
            }
            let near = Document { pattern, rule: self.rule.clone(), ..board.document() }.without_trails();
            let mut around = [(x, y)].into_iter().chain(click.widened(1).positions());
            let Some(start) = around.find(|&(x, y)| near.pattern.get(x, y) != 0) else { return Ok(None) };
            let has_start = |cells: &Vec<Cell>| cells.iter().any(|cell| (cell.0, cell.1) == start);
            let census =
                if self.rule.check_grid().is_ok() { quick_census(&near, LONGEST_PERIOD)? } else { None };
            let objects = census.iter().flat_map(|census| &census.objects);
            let object =
                objects.map(|object| object.cells_at(near.generation, None).collect()).find(has_start);
            let cells =
                object.or_else(|| islands(list(&near.pattern), WIDEST_GAP, None).into_iter().find(has_start));
            let found = cells.and_then(|cells| bounds(&cells));
            if found.is_some_and(|area| window.encloses(area.widened(WIDEST_GAP))) {
                return Ok(found);
            }
        }
        refuse!(
            Limit,
            "That is too large to be one object: the limit is {MOST_CELLS_IN_AN_OBJECT} cells. Drag to select."
        )
    }
}

/// There is none if it would take too long.
fn quick_census(board: &Document, longest_period: u64) -> Result<Option<Census>> {
    at_once(DEFAULT_MEMORY_CAP, async |pacer| {
        let census = separate(list(&board.pattern), &board.rule, board.generation, longest_period, pacer);
        pacer.within(MOST_WORK, census).await.transpose()
    })
}

/// A pattern without its free spaceships.
pub fn without_ships(board: Document) -> Result<Document> {
    let objects = quick_census(&board, SHORT_PERIOD)?.unwrap_or_default().objects;
    let ships = objects
        .iter()
        .filter(|object| object.is_ship())
        .flat_map(|ship| ship.cells_at(board.generation, None));
    Ok(Document { pattern: board.pattern.without(&Pattern::from_cells(ships)?), ..board })
}
