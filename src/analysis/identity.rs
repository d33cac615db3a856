//! What a pattern is: its kind, period and motion, its figures, and how it grows.

use super::shape::Cell;
use serde::Serialize;
use std::fmt;
use tsify::Tsify;

/// What a pattern is, or becomes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Tsify)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Kind {
    /// It never changes.
    #[serde(rename = "still life")]
    StillLife,
    /// It comes back in the same place.
    Oscillator,
    /// It comes back somewhere else.
    Spaceship,
    /// It stays where it is, and sends out spaceships.
    Gun,
    /// It travels, and leaves something that stays.
    Puffer,
    /// It travels, and leaves only spaceships.
    Rake,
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
            Self::Gun => "gun",
            Self::Puffer => "puffer",
            Self::Rake => "rake",
            Self::Dies => "dies",
            Self::Unknown => "unknown",
        }
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(self.as_str())
    }
}

impl From<GrowthKind> for Kind {
    fn from(kind: GrowthKind) -> Self {
        match kind {
            GrowthKind::Gun => Self::Gun,
            GrowthKind::Puffer => Self::Puffer,
            GrowthKind::Rake => Self::Rake,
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
    /// Catagolue's code, under a two-state rule, for a pattern that repeats or grows regularly.
    pub apgcode: Option<String>,
    /// For a pattern that repeats, unless it has more than 100,000 cells, or 2^24 over its period.
    pub measures: Option<Measures>,
    /// For a gun, a puffer or a rake.
    pub growth: Option<Growth>,
}

/// The figures of a pattern that repeats, over one period.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Measures {
    /// The generations until it comes back turned or mirrored, if not as it was: its mod.
    pub modulus: u64,
    /// The width of the box around all its phases. For a spaceship, that of its widest phase.
    pub width: u64,
    /// The height, likewise.
    pub height: u64,
    /// The fewest cells of any phase.
    pub min_population: u64,
    /// The most cells of any phase.
    pub max_population: u64,
    /// The least isotropic rule in which it runs the same, if its own rule is isotropic and has no B0.
    pub min_rule: Option<String>,
    /// The greatest such rule.
    pub max_rule: Option<String>,
    pub(crate) period: u64,
    pub(crate) changes: u64,
    /// Each cell that is ever alive, with its own period. A spaceship has none.
    pub(crate) cell_periods: Vec<(i64, i64, u64)>,
}

impl Measures {
    /// The mean number of cells that change in a generation.
    pub fn heat(&self) -> f64 {
        self.changes as f64 / self.period.max(1) as f64
    }

    /// The share of its ever-live cells that change, from 0 to 1.
    pub fn volatility(&self) -> f64 {
        let stator = self.cell_periods.iter().filter(|cell| cell.2 == 1).count();
        1.0 - stator as f64 / self.cell_periods.len().max(1) as f64
    }
}

/// How a pattern grows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Tsify)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum GrowthKind {
    /// It stays where it is.
    Gun,
    /// It travels, and leaves something that stays.
    Puffer,
    /// It travels, and leaves only spaceships.
    Rake,
}

impl GrowthKind {
    /// The kind as JavaScript sees it.
    pub fn as_str(self) -> &'static str {
        Kind::from(self).as_str()
    }
}

/// Growth by the same amount in every period.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Growth {
    /// What it is.
    pub kind: GrowthKind,
    /// The generations until the part that works comes back.
    pub period: u64,
    /// How far right that part moves in a period.
    pub dx: i64,
    /// How far down it moves in a period.
    pub dy: i64,
    /// What a period adds. It is empty if that is no separate object, such as a longer wick.
    pub emits: Vec<Tally>,
    /// The generations before its population grows regularly.
    pub(crate) after: u64,
    /// Catagolue's code for each part that travels by itself, under a two-state rule.
    pub(crate) apgcodes: Vec<String>,
}

/// All the objects of one kind.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Tally {
    /// What they are. Areas that have not settled count as one kind, which is unknown.
    pub identity: Identity,
    /// How many there are.
    pub count: usize,
    /// The apgcode, with any other states spelt as live cells; empty for what has not settled.
    pub(crate) label: String,
    pub(crate) sample: Vec<Cell>,
    pub(crate) cells: Vec<Cell>,
}

fn speed(dx: i64, dy: i64, period: u64) -> String {
    let (across, down) = (dx.unsigned_abs(), dy.unsigned_abs());
    crate::gallery::speed(across.max(down), across.min(down), period)
}

/// Such as "down and right".
fn heading(dx: i64, dy: i64) -> String {
    let word =
        |distance: i64, words: [&'static str; 2]| (distance != 0).then(|| words[(distance > 0) as usize]);
    [word(dy, ["up", "down"]), word(dx, ["left", "right"])]
        .into_iter()
        .flatten()
        .collect::<Vec<_>>()
        .join(" and ")
}

impl Growth {
    /// Such as "rake, c/2 orthogonal, period 20, heading up".
    pub(crate) fn description(&self) -> String {
        let (kind, &Self { period, dx, dy, .. }) = (self.kind.as_str(), self);
        match self.kind {
            GrowthKind::Gun => format!("{kind}, period {period}"),
            _ => format!("{kind}, {}, period {period}, heading {}", speed(dx, dy, period), heading(dx, dy)),
        }
    }
}

impl Identity {
    /// Of what is back after `period` generations, moved so far.
    pub(crate) fn repeating(period: u64, (dx, dy): (i64, i64)) -> Self {
        let kind = match (period, dx, dy) {
            (1, 0, 0) => Kind::StillLife,
            (_, 0, 0) => Kind::Oscillator,
            _ => Kind::Spaceship,
        };
        Self { kind, period, dx, dy, ..Self::default() }
    }

    /// Such as "spaceship, c/4 diagonal, period 4".
    pub(crate) fn description(&self) -> String {
        let period = self.period;
        match self.kind {
            Kind::Oscillator => format!("oscillator, period {period}"),
            Kind::Spaceship => format!("spaceship, {}, period {period}", speed(self.dx, self.dy, period)),
            kind => kind.as_str().to_owned(),
        }
    }

    /// Such as "down and right", for a spaceship.
    pub(crate) fn heading(&self) -> String {
        heading(self.dx, self.dy)
    }
}
