//! A grid as the page's form holds it, and what becomes of the cells when the grid changes.

use crate::base::error::Result;
use crate::pattern::Document;
use crate::rule::{Join, Rule, Topology};
use serde::{Deserialize, Serialize};
use tsify::Tsify;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum GridShape {
    Torus,
    DeadBorder,
    Klein,
    CrossSurface,
    Sphere,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Tsify)]
pub struct Grid {
    pub shape: GridShape,
    pub width: u32,
    pub height: u32,
    pub shift: i32,
    /// Whether the shift, and a Klein bottle's mirror, are at the left and right, not the top and bottom.
    pub sideways: bool,
}

impl Grid {
    pub fn of(Topology { join, width, height }: Topology) -> Self {
        let (shape, shift, sideways) = match join {
            Join::Torus { shift: (across, down) } => (GridShape::Torus, (across + down) as i32, down != 0),
            Join::Klein { along_width, shifted } => (GridShape::Klein, shifted as i32, !along_width),
            Join::DeadBorder => (GridShape::DeadBorder, 0, false),
            Join::CrossSurface => (GridShape::CrossSurface, 0, false),
            Join::Sphere => (GridShape::Sphere, 0, false),
        };
        Self { shape, width, height, shift, sideways }
    }

    /// As it follows the colon of a rule.
    pub fn suffix(self) -> String {
        let Self { shape, width, height, shift, sideways } = self;
        let shift = if shift == 0 { String::new() } else { format!("{shift:+}") };
        match (shape, sideways) {
            (GridShape::Torus, false) => format!("T{width}{shift},{height}"),
            (GridShape::Torus, true) => format!("T{width},{height}{shift}"),
            (GridShape::Klein, false) => format!("K{width}*{shift},{height}"),
            (GridShape::Klein, true) => format!("K{width},{height}*{shift}"),
            (GridShape::DeadBorder, _) => format!("P{width},{height}"),
            (GridShape::CrossSurface, _) => format!("C{width},{height}"),
            (GridShape::Sphere, _) => format!("S{width}"),
        }
    }
}

/// A document under another rule, and how many cells its grid cuts off. A pattern that lies outside the
/// grid keeps the part that has more cells: where it is, or its middle.
pub fn refitted(document: &Document, rule: Rule) -> Result<(Document, u128)> {
    let document = document.under(rule);
    let (Some(grid), Some(bounds)) = (document.rule.topology.map(Topology::rect), document.pattern.bounds())
    else {
        return Ok((document, 0));
    };
    if grid.encloses(bounds) {
        return Ok((document, 0));
    }
    let clipped = |document: Document| Document { pattern: document.pattern.clipped(grid), ..document };
    let (all, centred, in_place) =
        (document.pattern.population(), clipped(document.centred()?), clipped(document));
    let kept = if in_place.pattern.population() > centred.pattern.population() { in_place } else { centred };
    let lost = all - kept.pattern.population();
    Ok((kept, lost))
}
