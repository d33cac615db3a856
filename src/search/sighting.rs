//! Finds where and when an object appears in a soup.
//!
//! The soup is run again with all its ships, and counted. Then it is run once more, to find the generation since
//! which the object has been on its course: alone in its box, once in every period.

use crate::analysis::{Cell, Islands, Memory, Object, bounds, list};
use crate::base::geometry::Rect;
use crate::engine::Engine;
use crate::pattern::{Cells, Document};

fn is_there(engine: &Engine, cells: &[Cell], area: Rect, (dx, dy): (i64, i64)) -> bool {
    let mut population = 0;
    engine.each_cell(Rect { x: area.x + dx, y: area.y + dy, ..area }, &mut |_, _, _| population += 1);
    population == cells.len() && cells.iter().all(|&(x, y, state)| engine.get(x + dx, y + dy) == state)
}

/// `objects` are the soup's at generation `end`.
fn first_seen(soup: &Document, objects: &[Object], object: &Object, end: u64) -> Option<(u64, Rect)> {
    let (identity, area) = (&object.verdict.as_ref()?.identity, bounds(&object.cells)?);
    // Another object may reach into its box.
    let all = objects.iter().flat_map(|object| &object.cells);
    let cells: Vec<Cell> = all.filter(|cell| area.contains(cell.0, cell.1)).copied().collect();
    let (mut engine, mut since) = (Engine::new(soup), None);
    for periods_to_go in (0..=end / identity.period).rev() {
        let generation = end - periods_to_go * identity.period;
        engine.advance(generation - engine.generation()).ok()?;
        let (dx, dy) = (-identity.dx * periods_to_go as i64, -identity.dy * periods_to_go as i64);
        let here = (generation, Rect { x: area.x + dx, y: area.y + dy, ..area });
        since = is_there(&engine, &cells, area, (dx, dy)).then(|| since.unwrap_or(here));
    }
    since
}

/// The generation and the box, for a soup that was counted at generation `end`. What grows has no census of its
/// own, and is shown at that generation.
pub fn sight(soup: &Document, apgcode: &str, end: u64, longest_period: u64) -> Option<(u64, Rect)> {
    let mut engine = Engine::new(soup);
    engine.advance(end).ok()?;
    let objects = Islands::new(list(&engine), end, Memory::new(&soup.rule), longest_period).finish();
    let has_code = |object: &&Object| object.verdict.as_ref().is_some_and(|verdict| verdict.label == apgcode);
    match objects.iter().find(has_code) {
        Some(object) => first_seen(soup, &objects, object, end),
        None => {
            let pieces = objects.iter().filter(|object| object.verdict.is_none());
            Some((end, bounds(pieces.flat_map(|piece| &piece.cells))?))
        }
    }
}
