//! Where the library's pasted and turned cells land on a grid.

use crate::base::error::{Result, refuse};
use crate::base::geometry::Rect;
use crate::pattern::LiveCells;
use crate::pattern::{Pattern, Turn};
use crate::rule::{Join, Rule, Topology};

/// Moves cells whose box is `from` so that it begins at (x, y). They wrap around a torus, and on any other grid
/// must be inside.
pub fn placed(cells: &Pattern, from: Rect, (x, y): (i64, i64), grid: Option<Topology>) -> Result<Pattern> {
    let to = Rect { x, y, ..from }.checked()?;
    let moved = cells.moved(to.x - from.x, to.y - from.y)?;
    let Some(grid) = grid.filter(|grid| !grid.rect().encloses(to)) else { return Ok(moved) };
    if to.width > grid.rect().width || to.height > grid.rect().height {
        let (size, room) = (format!("{}×{}", to.width, to.height), format!("{}×{}", grid.width, grid.height));
        refuse!(DoesNotFit, "The pattern, {size} cells, does not fit the {room} grid.");
    }
    if !matches!(grid.join, Join::Torus { .. }) {
        refuse!(DoesNotFit, "The pattern would lie partly outside the grid.");
    }
    Pattern::from_cells(LiveCells::new(&moved).filter_map(|(x, y, state)| {
        let (x, y) = grid.locate(x, y)?;
        Some((x, y, state))
    }))
}

/// About the middle of their box, rounded so that turning back restores them.
pub fn turned(cells: &Pattern, turn: Turn, rule: &Rule) -> Result<Pattern> {
    let Some(before) = cells.bounds() else { return Ok(Pattern::default()) };
    let turned = match rule.is_hexagonal() {
        true => cells.turned_as_hexagons(turn, before.centre())?,
        false => cells.turned(turn)?,
    };
    let after = turned.bounds().unwrap_or(before);
    placed(&turned, after, before.corner_of_turned(after, rule.is_hexagonal()), rule.topology)
}
