//! The classic patterns that come with Life Lab. catalogue.txt lists them, and tests prove each claim.

mod behaviour;
#[cfg(all(test, not(target_arch = "wasm32")))]
mod tests;

pub use behaviour::{Behaviour, speed};

use crate::format;
use crate::pattern::{About, Document};
use std::sync::Arc;

/// What people also call an entry, and its name here.
const OTHER_NAMES: [(&str, &str); 10] = [
    ("LWSS", "Lightweight spaceship"),
    ("MWSS", "Middleweight spaceship"),
    ("HWSS", "Heavyweight spaceship"),
    ("Eater 1", "Eater"),
    ("Fishhook", "Eater"),
    ("Carrier", "Aircraft carrier"),
    ("Integral", "Integral sign"),
    ("Hive", "Beehive"),
    ("Galaxy", "Kok’s galaxy"),
    ("Figure 8", "Figure eight"),
];

pub struct Entry {
    pub name: &'static str,
    pub group: &'static str,
    claimed: &'static str,
    pub rule: &'static str,
    /// The discoverer and the year, where known.
    pub credit: &'static str,
    pub sentence: &'static str,
    cells: &'static str,
}

pub fn entries() -> impl Iterator<Item = Entry> {
    include_str!("catalogue.txt")
        .lines()
        .skip(1)
        .map(|line| Entry::parse(line).expect("the catalogue is well formed"))
}

/// Finds a pattern by name, whatever its case and punctuation.
pub fn find(name: &str) -> Option<Entry> {
    let key = |name: &str| {
        name.bytes()
            .filter(u8::is_ascii_alphanumeric)
            .map(|byte| byte.to_ascii_lowercase())
            .collect::<Vec<_>>()
    };
    let wanted = key(Some(name).filter(|name| name.len() < 100)?);
    let wanted =
        OTHER_NAMES.iter().find(|(other, _)| key(other) == wanted).map_or(wanted, |(_, name)| key(name));
    entries().find(|entry| key(entry.name) == wanted)
}

/// If a description is that of a classic: one for a board that is built on it, which is not its discoverer's.
pub fn built_on(about: &About) -> Option<About> {
    let first = about.comments.first()?;
    let entry = entries().find(|entry| entry.sentence == first)?;
    let mut about = about.clone();
    if about.name == entry.name {
        about.name = format!("Built on {}", entry.name);
    }
    if about.author == entry.credit {
        about.author.clear();
    }
    let credit = if entry.credit.is_empty() { String::new() } else { format!(" ({})", entry.credit) };
    about.comments[0] = format!("It began as this classic: {}{credit}.", entry.name);
    Some(about)
}

impl Entry {
    fn parse(line: &'static str) -> Option<Self> {
        let [name, group, claimed, rule, credit, sentence, cells] = line.split(" | ").collect::<Vec<_>>()[..]
        else {
            return None;
        };
        Some(Self { name, group, claimed, rule, credit: credit.trim_matches('-'), sentence, cells })
    }

    /// The pattern around (0, 0) on the plane.
    pub fn document(&self) -> Document {
        let read = format::read_own(&format!("x = 0, y = 0, rule = {}\n{}", self.rule, self.cells));
        let document = read.expect("the catalogue's cells are valid");
        let about = About {
            name: self.name.to_owned(),
            author: self.credit.to_owned(),
            comments: vec![self.sentence.to_owned()],
            ..About::default()
        };
        Document {
            pattern: document.pattern.centred().expect("it is small"),
            about: Arc::new(about),
            ..document
        }
    }

    pub fn behaviour(&self) -> Behaviour {
        Behaviour::parse(self.claimed).expect("the catalogue is well formed")
    }

    /// The period of a still life, an oscillator or a spaceship, and whether it moves.
    pub fn repeats(&self) -> Option<(u64, bool)> {
        match self.claimed.split(' ').collect::<Vec<_>>()[..] {
            ["still"] => Some((1, false)),
            [verb @ ("oscillates" | "moves"), period, ..] => Some((period.parse().ok()?, verb == "moves")),
            _ => None,
        }
    }
}
