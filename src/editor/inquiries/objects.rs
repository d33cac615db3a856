//! What a board or a selection is as a whole, and which objects it holds.

use crate::analysis::{Census, Identify, Identity, Kind, Tally, default_reach};
use crate::error::Result;
use crate::geometry::Rect;
use crate::job::{Job, Progress};
use crate::pattern::{Document, Pattern};
use crate::render::{Palette, Picture};
use crate::wording::{count, counted};
use serde::Serialize;
use tsify::Tsify;

/// A census of a rich rule can find thousands of kinds.
const MOST_KINDS_SHOWN: usize = 200;
/// A longer apgcode says nothing at a glance.
const LONGEST_LABEL_SHOWN: usize = 32;
const NOT_COUNTED: &str = "Separate objects are not counted under this rule.";

/// When a board settled.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Calm {
    Since(u64),
    /// Its earlier generations are not known.
    Already(u64),
}

pub struct Objects {
    whole: Identity,
    tallies: Vec<Tally>,
    /// Whether the rule is one under which objects can be told apart.
    is_counted: bool,
    is_empty: bool,
    generation: u64,
    has_edges: bool,
    is_selection: bool,
    pub calm: Option<Calm>,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Verdict {
    pub headline: String,
    pub detail: String,
    pub kinds: Vec<ObjectKind>,
    /// Whether it has yet to settle.
    pub is_restless: bool,
}

#[derive(Serialize, Tsify)]
pub struct ObjectKind {
    pub title: String,
    pub description: String,
    pub thumbnail: Picture,
}

fn capitalised(text: &str) -> String {
    text.chars().take(1).flat_map(char::to_uppercase).chain(text.chars().skip(1)).collect()
}

fn pattern_of(cells: &[crate::analysis::Cell]) -> Pattern {
    Pattern::from_cells(cells.iter().copied()).unwrap_or_default()
}

impl Objects {
    pub fn cells_of(&self, kind: usize) -> Option<Pattern> {
        self.tallies.get(kind).map(|tally| pattern_of(&tally.cells))
    }

    /// Around all that stays put, or if nothing does, around everything.
    pub fn ash(&self) -> Option<Rect> {
        let around = |with_ships: bool| {
            let tallies =
                self.tallies.iter().filter(|tally| with_ships || tally.identity.kind != Kind::Spaceship);
            tallies.flat_map(|tally| &tally.cells).map(|&(x, y, _)| Rect::new(x, y, 1, 1)).reduce(Rect::union)
        };
        around(false).or_else(|| around(true))
    }

    /// A headline and a sentence.
    fn words(&self) -> (String, String) {
        let Self { whole, tallies, .. } = self;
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
            let left = if !self.is_counted && !self.is_empty {
                NOT_COUNTED.into()
            } else if objects > 0 {
                format!("{tally}. Choose a kind to see where.")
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
            Kind::Unknown if !self.is_counted || !tallies.iter().all(|tally| is_known(&tally)) => {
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

    pub fn verdict(&self, palette: &Palette) -> Verdict {
        let (headline, mut detail) = self.words();
        if !self.is_counted && !self.is_empty && self.calm.is_none() {
            detail += &format!(" {NOT_COUNTED}");
        }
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
            let thumbnail = Picture::thumbnail(&pattern_of(sample), palette);
            ObjectKind { title: format!("{} × {name}", count(*number as u64)), description, thumbnail }
        };
        let changes = self.whole.kind == Kind::Unknown || self.whole.after > 0;
        Verdict {
            headline,
            detail,
            kinds: self.tallies.iter().take(MOST_KINDS_SHOWN).map(kind).collect(),
            is_restless: self.calm.is_none() && !self.is_empty && changes,
        }
    }
}

/// Identifies the whole, and then takes a census.
pub struct Examination {
    identify: Identify,
    census: Option<Census>,
    whole: Option<Identity>,
    subject: Document,
    is_selection: bool,
    calm: Option<Calm>,
}

impl Examination {
    pub fn new(subject: Document, is_selection: bool, calm: Option<Calm>) -> Result<Self> {
        let subject = subject.without_trails();
        let census = subject.rule.is_life_like().then(|| Census::new(&subject)).transpose()?;
        // A board that is known to have settled is not spoken of as a whole.
        let identify = Identify::new(&subject, if calm.is_some() { 0 } else { default_reach(&subject) });
        Ok(Self { identify, census, whole: None, subject, is_selection, calm })
    }
}

impl Job for Examination {
    type Output = Objects;

    fn work(&mut self, memory_cap: usize) -> Result<Option<Objects>> {
        let Some(whole) = &self.whole else {
            self.whole = self.identify.work(memory_cap)?;
            return Ok(None);
        };
        let tallies = self.census.as_mut().map_or(Ok(Some(Vec::new())), |census| census.work(memory_cap))?;
        Ok(tallies.map(|tallies| Objects {
            whole: whole.clone(),
            tallies,
            is_counted: self.census.is_some(),
            is_empty: self.subject.pattern.is_empty(),
            generation: self.subject.generation,
            has_edges: self.subject.rule.topology.is_some(),
            is_selection: self.is_selection,
            calm: self.calm,
        }))
    }

    fn progress(&self) -> Progress {
        let census = self.census.as_ref().filter(|_| self.whole.is_some());
        census.map_or_else(|| self.identify.progress(), Census::progress)
    }
}
