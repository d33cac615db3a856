//! Runs a pattern until a shape comes back, and says what that makes it.

use super::names;
use super::shape::{Cell, Shape};
use super::sparse::Sparse;
use crate::engine::Engine;
use crate::error::Result;
use crate::geometry::Rect;
use crate::pattern::{Cells, Document};
use crate::rule::{Rule, Topology};
use rustc_hash::FxHashMap;

/// How many generations are tried unless the caller says otherwise: fewer for a large pattern, so
/// that the answer comes within seconds.
pub fn default_reach(document: &Document) -> u64 {
    (40_000_000 / document.pattern.population().max(1)).min(4096) as u64
}

/// Each generation is read cell by cell and remembered, so larger patterns and longer runs stay unknown.
pub const MOST_CELLS: u128 = 1 << 20;
const LONGEST_REACH: u64 = 1 << 22;

/// What a pattern is, or becomes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Kind {
    /// It never changes.
    StillLife,
    /// It comes back in the same place.
    Oscillator,
    /// It comes back somewhere else.
    Spaceship,
    /// No cell is left.
    Dies,
    /// It did none of these in the generations tried.
    #[default]
    Unknown,
}

impl Kind {
    /// The kind as JavaScript sees it.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::StillLife => "still life",
            Self::Oscillator => "oscillator",
            Self::Spaceship => "spaceship",
            Self::Dies => "dies",
            Self::Unknown => "unknown",
        }
    }
}

/// The result of [`crate::Universe::identify`].
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Identity {
    /// What it is, or becomes.
    pub kind: Kind,
    /// The generations until it comes back, or 0 if it does not.
    pub period: u64,
    /// How far right it moves in a period.
    pub dx: i64,
    /// How far down it moves in a period.
    pub dy: i64,
    /// The generations before it first repeats itself or is gone: 0 if it is that already.
    pub after: u64,
    /// The name of a well-known object.
    pub name: Option<&'static str>,
}

impl Identity {
    /// Such as "spaceship, c/4 diagonal, period 4".
    pub(crate) fn description(&self) -> String {
        let (far, near) = (
            self.dx.unsigned_abs().max(self.dy.unsigned_abs()),
            self.dx.unsigned_abs().min(self.dy.unsigned_abs()),
        );
        let period = self.period;
        match self.kind {
            Kind::Oscillator => format!("oscillator, period {period}"),
            Kind::Spaceship => {
                format!("spaceship, {}, period {period}", crate::library::speed(far, near, period))
            }
            kind => kind.as_str().to_owned(),
        }
    }

    /// Such as "down and right", for a spaceship.
    pub(crate) fn heading(&self) -> String {
        let word =
            |distance: i64, words: [&'static str; 2]| (distance != 0).then(|| words[(distance > 0) as usize]);
        [word(self.dy, ["up", "down"]), word(self.dx, ["left", "right"])]
            .into_iter()
            .flatten()
            .collect::<Vec<_>>()
            .join(" and ")
    }
}

/// Watches one generation after another for a shape seen before.
#[derive(Default)]
pub struct Recurrence {
    seen: FxHashMap<u64, (u64, (i64, i64))>,
    pub elapsed: u64,
}

impl Recurrence {
    pub fn observe(&mut self, cells: Vec<Cell>, rule: &Rule) -> Option<Identity> {
        let now = self.elapsed;
        self.elapsed += 1;
        if cells.is_empty() {
            return Some(Identity { kind: Kind::Dies, after: now, ..Identity::default() });
        }
        let shape = Shape::new(cells, rule);
        // Under a rule that alternates, the same shape in the other phase has another future.
        let key = shape.fingerprint() ^ (rule.alternates() as u64 & now);
        let (after, then) = self.seen.insert(key, (now, shape.origin))?;
        let (mut dx, mut dy) = (shape.origin.0 - then.0, shape.origin.1 - then.1);
        if let Some(torus) = rule.topology.filter(|topology| topology.join == Topology::PLAIN_TORUS) {
            let shortest = |distance: i64, side: u32| {
                (distance + side as i64 / 2).rem_euclid(side as i64) - side as i64 / 2
            };
            (dx, dy) = (shortest(dx, torus.width), shortest(dy, torus.height));
        }
        let kind = match (now - after, dx, dy) {
            (1, 0, 0) => Kind::StillLife,
            (_, 0, 0) => Kind::Oscillator,
            _ => Kind::Spaceship,
        };
        Some(Identity { kind, period: now - after, dx, dy, after, name: None })
    }
}

pub fn list(cells: &dyn Cells) -> Vec<Cell> {
    let mut list = Vec::new();
    cells.each_cell(Rect::PLANE, &mut |x, y, state| list.push((x, y, state)));
    list
}

pub struct Identify {
    engine: Engine,
    recurrence: Recurrence,
    reach: u64,
}

impl Identify {
    pub fn new(document: &Document, reach: u64) -> Self {
        // Only the generation's parity matters, and the last generation could not be advanced.
        let document = Document { generation: document.generation % 2, ..document.clone() };
        Self {
            engine: Engine::new(&document),
            recurrence: Recurrence::default(),
            reach: reach.min(LONGEST_REACH),
        }
    }

    pub fn progress(&self) -> f64 {
        self.recurrence.elapsed as f64 / (self.reach + 1) as f64
    }

    /// Looks at one generation.
    pub fn work(&mut self) -> Result<Option<Identity>> {
        if self.recurrence.elapsed > self.reach || self.engine.population() > MOST_CELLS {
            return Ok(Some(Identity::default()));
        }
        let rule = self.engine.rule();
        if let Some(identity) = self.recurrence.observe(list(&self.engine), rule) {
            let label =
                names::label(&Sparse::new(rule), &list(&self.engine), &identity, self.engine.generation());
            return Ok(Some(Identity {
                name: label.and_then(|code| names::lookup(&code, rule)),
                ..identity
            }));
        }
        self.engine.advance(1)?;
        Ok(None)
    }

    pub fn finish(mut self) -> Result<Identity> {
        loop {
            if let Some(identity) = self.work()? {
                return Ok(identity);
            }
        }
    }
}
