//! Labels an object the same in every phase and orientation, and finds its name by that label.

use super::identity::{Identity, Kind};
use super::orientation::Orientation;
use super::shape::{Cell, Shape, list};
use crate::engine::Engine;
use crate::format;
use crate::gallery::{self, Entry};
use crate::rule::Rule;
use std::sync::{LazyLock, OnceLock};

/// Catagolue calls an object with a longer spelling oversized.
const LONGEST_SPELLING: usize = 1280;
/// A character spells at most this many cells, in a column.
const CELLS_IN_A_CHARACTER: usize = 5;

/// How an apgcode begins.
fn prefix(identity: &Identity, population: usize) -> Option<String> {
    match identity.kind {
        Kind::StillLife => Some(format!("xs{population}_")),
        Kind::Oscillator => Some(format!("xp{}_", identity.period)),
        Kind::Spaceship => Some(format!("xq{}_", identity.period)),
        _ => None,
    }
}

/// Of the phases shown to it, in all their orientations, the shortest spelling, and of those the first in
/// the alphabet. Dying cells are spelt like live ones.
#[derive(Default)]
pub struct Spelling(Option<String>);

impl Spelling {
    pub fn consider(&mut self, phase: &Shape, orientations: &[Orientation]) {
        let longest = self.0.as_ref().map_or(LONGEST_SPELLING, String::len);
        let is_far_out = |cell: &Cell| cell.0.max(cell.1) > (LONGEST_SPELLING * CELLS_IN_A_CHARACTER) as i64;
        if phase.cells.len() > longest * CELLS_IN_A_CHARACTER || phase.cells.iter().any(is_far_out) {
            return;
        }
        for orientation in orientations {
            let code = format::apgcode(&orientation.of(&phase.cells).cells);
            let is_better = |best: &String| (code.len(), &code) < (best.len(), best);
            if code.len() <= LONGEST_SPELLING && self.0.as_ref().is_none_or(is_better) {
                self.0 = Some(code);
            }
        }
    }

    pub fn label(&self, identity: &Identity, population: usize) -> Option<String> {
        let prefix = prefix(identity, population)?;
        Some(match &self.0 {
            Some(code) => prefix + code,
            None => format!("ov_{}", prefix.trim_matches(['x', '_'])),
        })
    }
}

/// One of the gallery's periodic objects. Labels are slow to make, so each waits until its prefix is asked for.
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
            let (mut engine, mut spelling) = (Engine::new(&document), Spelling::default());
            let orientations = Orientation::all_of(&document.rule);
            for _ in 0..self.identity.period {
                spelling.consider(&Shape::as_given(list(&engine)), &orientations);
                engine.advance(1).expect("the gallery's objects are small");
            }
            spelling.label(&self.identity, engine.population() as usize)
        };
        wanted.starts_with(&self.prefix) && self.label.get_or_init(own_label).as_deref() == Some(wanted)
    }
}

/// An object of Life keeps its name in any two-state rule where it has the same label, and so the same period.
fn lookup(label: &str, rule: &Rule) -> Option<&'static str> {
    static KNOWN: LazyLock<Vec<Known>> =
        LazyLock::new(|| gallery::entries().filter_map(Known::new).collect());
    let applies = |known: &str| known == rule.spelling() || known == "B3/S23" && rule.last_state() == 1;
    KNOWN
        .iter()
        .find(|known| applies(known.entry.rule) && known.has_label(label))
        .map(|known| known.entry.name)
}

/// The identity with the name and the apgcode that its label gives.
pub fn labelled(identity: Identity, label: Option<&str>, rule: &Rule) -> Identity {
    let apgcode = label.filter(|_| rule.last_state() == 1).map(str::to_owned);
    Identity { name: label.and_then(|label| lookup(label, rule)), apgcode, ..identity }
}
