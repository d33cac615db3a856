//! What a board or a selection is as a whole, and which objects it holds.

use super::facts::Facts;
use crate::analysis::{Cell, Growth, GrowthKind, Identity, Kind, Tally, bounds};
use crate::base::geometry::{Position, Rect};
use crate::base::wording::{capitalised, count, counted};
use crate::pattern::Pattern;
use crate::render::{Palette, Picture};
use crate::rule::Rule;
use serde::Serialize;
use tsify::Tsify;

/// A census of a rich rule can find thousands of kinds.
pub const MOST_KINDS_SHOWN: usize = 200;
/// A longer apgcode says nothing at a glance.
const LONGEST_LABEL_SHOWN: usize = 32;

/// When a board settled.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Calm {
    Since(u64),
    /// Its earlier generations are not known.
    Already(u64),
}

pub struct Objects {
    pub whole: Identity,
    /// What it holds, or if it grows, what it emits.
    pub tallies: Vec<Tally>,
    pub is_empty: bool,
    pub generation: u64,
    pub has_edges: bool,
    pub is_selection: bool,
    pub calm: Option<Calm>,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Verdict {
    pub headline: String,
    pub detail: String,
    /// To `highlight`, the two places after these are the rotor and the stator.
    pub kinds: Vec<ObjectKind>,
    /// Of the whole, if it repeats or grows regularly.
    pub facts: Option<Facts>,
    /// Whether it has yet to settle.
    pub is_restless: bool,
}

#[derive(Serialize, Tsify)]
pub struct ObjectKind {
    pub title: String,
    pub description: String,
    pub thumbnail: Picture,
    pub facts: Option<Facts>,
}

fn pattern_of(cells: &[Cell]) -> Pattern {
    Pattern::from_cells(cells.iter().copied()).unwrap_or_default()
}

impl Objects {
    pub fn cells_of(&self, kind: usize) -> Option<Pattern> {
        let is_stator = match kind.checked_sub(self.tallies.len().min(MOST_KINDS_SHOWN)) {
            None => return Some(pattern_of(&self.tallies[kind].cells)),
            Some(part @ (0 | 1)) => part == 1,
            Some(_) => return None,
        };
        let periods = &self.whole.measures.as_ref().filter(|_| self.whole.after == 0)?.cell_periods;
        let part = periods.iter().filter(|cell| (cell.2 == 1) == is_stator);
        Some(pattern_of(&part.map(|&(x, y, _)| (x, y, 1)).collect::<Vec<_>>()))
    }

    pub fn kind_at(&self, cell: Position) -> Option<usize> {
        let holds = |tally: &Tally| tally.cells.iter().any(|&(x, y, _)| (x, y) == cell);
        self.tallies.iter().take(MOST_KINDS_SHOWN).position(holds)
    }

    /// Around all that stays put, or if nothing does, around everything.
    pub fn ash(&self) -> Option<Rect> {
        let around = |with_ships: bool| {
            let tallies =
                self.tallies.iter().filter(|tally| with_ships || tally.identity.kind != Kind::Spaceship);
            bounds(tallies.flat_map(|tally| &tally.cells))
        };
        around(false).or_else(|| around(true))
    }

    fn words_for_growth(&self, growth: &Growth) -> (String, String) {
        let (kind, description) = (growth.kind.as_str(), capitalised(&growth.description()));
        let (headline, onset) = match growth.after {
            after if after <= 2 * growth.period => (capitalised(kind), String::new()),
            after => (format!("Becomes a {kind}"), format!(", after about {}", counted(after, "generation"))),
        };
        let fate = if self.has_edges { "Only this grid’s edges can stop it" } else { "It never settles" };
        let output = match growth.kind {
            _ if growth.emits.is_empty() => "It stretches out what is behind it.",
            GrowthKind::Puffer => "In each period it leaves:",
            _ => "In each period it emits:",
        };
        (headline, format!("{description}{onset}. {fate}. {output}"))
    }

    /// A headline and a sentence.
    fn words(&self) -> (String, String) {
        let Self { whole, tallies, .. } = self;
        if let Some(growth) = &whole.growth {
            return self.words_for_growth(growth);
        }
        let is_known = |tally: &&Tally| tally.identity.kind != Kind::Unknown;
        let objects = tallies.iter().filter(is_known).map(|tally| tally.count as u64).sum::<u64>();
        let (subject, tally) =
            (if self.is_selection { "selection" } else { "board" }, counted(objects, "object"));
        let (description, later) = (whole.description(), counted(whole.after, "generation"));
        if let Some(calm) = self.calm {
            let headline = match calm {
                Calm::Since(generation) => format!("Settled at generation {}", count(generation)),
                Calm::Already(generation) => format!("Already settled by generation {}", count(generation)),
            };
            let left = if objects > 0 {
                format!("{tally}. Choose a kind to see where.")
            } else if !self.is_empty {
                "It repeats as a whole, but is too large to be told apart into objects.".into()
            } else {
                "Nothing is left.".into()
            };
            let edges = " This grid has edges, so the infinite plane may give another result.";
            return (headline, left + if self.has_edges { edges } else { "" });
        }
        match whole.kind {
            _ if self.is_empty => ("Nothing here".into(), format!("The {subject} is empty.")),
            Kind::Dies => ("Dies out".into(), format!("The {subject} is empty after {later}.")),
            _ if whole.after > 0 => {
                let name = whole.name.map(|name| format!("{name}, ")).unwrap_or_default();
                ("Still changing".into(), format!("It repeats after {later}: {name}{description}."))
            }
            Kind::Unknown if !tallies.iter().all(|tally| is_known(&tally)) => {
                let holds = if objects > 0 { format!(", but it holds {tally}") } else { String::new() };
                ("Still changing".into(), format!("No repeat was found for the whole {subject}{holds}."))
            }
            kind if objects > 1 || kind == Kind::Unknown => {
                let together =
                    if kind == Kind::Unknown { String::new() } else { format!(" Together: {description}.") };
                (
                    tally,
                    format!(
                        "At generation {}.{together} Choose a kind to see where.",
                        count(self.generation)
                    ),
                )
            }
            kind => {
                let heading = if kind == Kind::Spaceship {
                    format!(", heading {}", whole.heading())
                } else {
                    String::new()
                };
                (
                    capitalised(whole.name.unwrap_or(kind.as_str())),
                    format!("{}{heading}.", capitalised(&description)),
                )
            }
        }
    }

    pub fn verdict(&self, rule: &Rule, palette: &Palette) -> Verdict {
        let (headline, mut detail) = self.words();
        if let Some(rarer @ 1..) = self.tallies.len().checked_sub(MOST_KINDS_SHOWN) {
            detail += &format!(" Not listed: {}.", counted(rarer as u64, "rarer kind"));
        }
        let kind = |Tally { identity, label, count: number, sample, .. }: &Tally| {
            let (name, description) = match (identity.kind, identity.name) {
                (Kind::Unknown, _) => ("Unsettled area".to_owned(), "does not repeat yet".to_owned()),
                (_, Some(name)) => (name.to_owned(), identity.description()),
                (kind, None) if !(1..=LONGEST_LABEL_SHOWN).contains(&label.len()) => {
                    (format!("Unnamed {}", kind.as_str()), identity.description())
                }
                (_, None) => (label.clone(), identity.description()),
            };
            let thumbnail = Picture::thumbnail(&pattern_of(sample), rule, palette);
            let title = format!("{} × {name}", count(*number as u64));
            ObjectKind { title, description, thumbnail, facts: Facts::of(identity) }
        };
        let changes = self.whole.kind == Kind::Unknown && self.whole.growth.is_none() || self.whole.after > 0;
        Verdict {
            headline,
            detail,
            kinds: self.tallies.iter().take(MOST_KINDS_SHOWN).map(kind).collect(),
            facts: Facts::of(&self.whole).filter(|_| !changes),
            is_restless: self.calm.is_none() && !self.is_empty && changes,
        }
    }
}
