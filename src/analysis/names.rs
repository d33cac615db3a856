//! Labels an object the same in every phase and orientation, and finds its name by that label.

use super::identity::{Identity, Kind};
use super::shape::{Cell, Shape, list};
use super::sparse::Sparse;
use crate::format;
use crate::library::{self, Entry};
use crate::rule::Rule;
use std::sync::{LazyLock, OnceLock};

/// Larger or slower objects get no label.
const LONGEST_SIDE: i64 = 200;
const MOST_CELL_STEPS: u64 = 200_000;

/// How an apgcode begins.
fn prefix(identity: &Identity, population: usize) -> Option<String> {
    match identity.kind {
        Kind::StillLife => Some(format!("xs{population}_")),
        Kind::Oscillator => Some(format!("xp{}_", identity.period)),
        Kind::Spaceship => Some(format!("xq{}_", identity.period)),
        Kind::Dies | Kind::Unknown => None,
    }
}

/// The apgcode of a periodic object: of all its phases and orientations, the shortest spelling, and of
/// those the first in the alphabet. Dying cells are spelt like live ones.
pub fn label(sparse: &Sparse, cells: &[Cell], identity: &Identity, generation: u64) -> Option<String> {
    let prefix = prefix(identity, cells.len())?;
    if cells.len() as u64 * identity.period > MOST_CELL_STEPS {
        return None;
    }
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
    best.map(|(_, code)| format!("{prefix}{code}"))
}

/// One of the library's periodic objects. Labels are slow to make, so each waits until its prefix is asked for.
struct Known {
    entry: Entry,
    identity: Identity,
    prefix: String,
    label: OnceLock<Option<String>>,
}

impl Known {
    fn new(entry: Entry) -> Option<Self> {
        let (period, moves) = entry.repeats()?;
        let kind = match period {
            _ if moves => Kind::Spaceship,
            1 => Kind::StillLife,
            _ => Kind::Oscillator,
        };
        let identity = Identity { kind, period, ..Identity::default() };
        let population = if kind == Kind::StillLife { entry.document().pattern.population() } else { 0 };
        let prefix = prefix(&identity, population as usize)?;
        Some(Self { entry, identity, prefix, label: OnceLock::new() })
    }

    fn has_label(&self, wanted: &str) -> bool {
        let own_label = || {
            let document = self.entry.document();
            label(&Sparse::new(&document.rule), &list(&document.pattern), &self.identity, 0)
        };
        wanted.starts_with(&self.prefix) && self.label.get_or_init(own_label).as_deref() == Some(wanted)
    }
}

/// An object of Life keeps its name in any two-state rule where it has the same label, and so the same period.
pub fn lookup(label: &str, rule: &Rule) -> Option<&'static str> {
    static KNOWN: LazyLock<Vec<Known>> =
        LazyLock::new(|| library::entries().filter_map(Known::new).collect());
    let applies = |known: &str| known == rule.spelling() || known == "B3/S23" && rule.last_state() == 1;
    KNOWN
        .iter()
        .find(|known| applies(known.entry.rule) && known.has_label(label))
        .map(|known| known.entry.name)
}
