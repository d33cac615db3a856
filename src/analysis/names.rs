//! Labels an object the same in every phase and orientation, and finds its name by that label.

use super::identify::{Identity, Kind, list};
use super::shape::{Cell, Shape};
use super::sparse::Sparse;
use crate::format;
use crate::library::{self, Behaviour};
use crate::rule::Rule;
use std::sync::OnceLock;

/// Larger or slower objects get no label.
const LONGEST_SIDE: i64 = 200;
const MOST_CELL_STEPS: u64 = 200_000;

/// The apgcode of a periodic object: of all its phases and orientations, the shortest spelling, and of
/// those the first in the alphabet. Dying cells are spelt like live ones.
pub fn label(sparse: &Sparse, cells: &[Cell], identity: &Identity, generation: u64) -> Option<String> {
    let prefix = match identity.kind {
        _ if cells.len() as u64 * identity.period > MOST_CELL_STEPS => return None,
        Kind::StillLife => format!("xs{}", cells.len()),
        Kind::Oscillator => format!("xp{}", identity.period),
        Kind::Spaceship => format!("xq{}", identity.period),
        Kind::Dies | Kind::Unknown => return None,
    };
    let mut best: Option<(usize, String)> = None;
    let mut phase = cells.to_vec();
    for step in 0..identity.period {
        let mut shape = Shape::new(phase.clone(), &sparse.rule);
        if shape.cells.iter().any(|cell| cell.0.max(cell.1) >= LONGEST_SIDE) {
            return None;
        }
        for turn in 0..8 {
            shape = Shape::as_given(
                shape
                    .cells
                    .iter()
                    .map(|&(x, y, state)| if turn % 2 == 0 { (-x, y, state) } else { (y, x, state) })
                    .collect(),
            );
            let code = format::apgcode(&shape.cells);
            best = best.into_iter().chain([(code.len(), code)]).min();
        }
        phase = sparse.step(&phase, generation + step);
    }
    best.map(|(_, code)| format!("{prefix}_{code}"))
}

/// The library's periodic objects: label, rule and name.
fn known() -> &'static [(String, &'static str, &'static str)] {
    static KNOWN: OnceLock<Vec<(String, &str, &str)>> = OnceLock::new();
    KNOWN.get_or_init(|| {
        let labelled = library::entries().filter_map(|entry| {
            let (kind, period) = match entry.behaviour {
                Behaviour::Still => (Kind::StillLife, 1),
                Behaviour::Oscillates { period } => (Kind::Oscillator, period),
                Behaviour::Moves { period, .. } => (Kind::Spaceship, period),
                _ => return None,
            };
            let document = entry.document();
            let identity = Identity { kind, period: period as u64, ..Identity::default() };
            Some((
                label(&Sparse::new(&document.rule), &list(&document.pattern), &identity, 0)?,
                entry.rule,
                entry.name,
            ))
        });
        labelled.collect()
    })
}

/// An object of Life keeps its name in any two-state rule where it has the same label, and so the same period.
pub fn lookup(label: &str, rule: &Rule) -> Option<&'static str> {
    let applies = |known: &str| known == rule.spelling() || known == "B3/S23" && rule.last_state() == 1;
    known()
        .iter()
        .find(|(known_label, known_rule, _)| known_label == label && applies(known_rule))
        .map(|known| known.2)
}
