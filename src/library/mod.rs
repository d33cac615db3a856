//! The classic patterns that come with Life Lab. catalogue.txt lists them, and tests prove each claim.

#[cfg(all(test, not(target_arch = "wasm32")))]
mod tests;

use crate::format;
use crate::pattern::{About, Document};
use std::sync::Arc;

/// What a pattern is claimed to do.
#[derive(Clone, Copy, Debug)]
pub enum Behaviour {
    Still,
    Oscillates {
        period: u32,
    },
    /// The longer distance comes first.
    Moves {
        period: u32,
        distance: (u32, u32),
    },
    /// A gun, which stays where it is and sends out this ship.
    Fires {
        period: u32,
        ship: &'static str,
    },
    /// It grows for ever behind an engine that travels like this.
    Grows {
        period: u32,
        distance: (u32, u32),
    },
    GrowsQuadratically,
    Lasts {
        generations: u32,
    },
    Vanishes {
        generations: u32,
    },
    /// It ends as this entry, and nothing else.
    Becomes {
        generations: u32,
        object: &'static str,
    },
    Replicates {
        generations: u32,
        copies: u32,
    },
    /// It comes with a ship, which it destroys at no cost to itself.
    Eats {
        ship: &'static str,
    },
    /// It comes with a glider, which it turns at no cost to itself.
    Reflects {
        degrees: u32,
    },
    /// Still lifes that turn a signal into a Herschel somewhere else, and recover.
    Conducts {
        generations: u32,
    },
}

impl Behaviour {
    /// A verb, its numbers, and for some verbs a name.
    fn parse(text: &'static str) -> Option<Self> {
        let (verb, mut rest) = first_word(text);
        let mut number = || {
            let word;
            (word, rest) = first_word(rest);
            word.parse().ok()
        };
        Some(match verb {
            "still" => Self::Still,
            "oscillates" => Self::Oscillates { period: number()? },
            "moves" => Self::Moves { period: number()?, distance: (number()?, number()?) },
            "fires" => Self::Fires { period: number()?, ship: rest },
            "grows-quadratically" => Self::GrowsQuadratically,
            "grows" => Self::Grows { period: number()?, distance: (number()?, number()?) },
            "lasts" => Self::Lasts { generations: number()? },
            "vanishes" => Self::Vanishes { generations: number()? },
            "becomes" => Self::Becomes { generations: number()?, object: rest },
            "replicates" => Self::Replicates { generations: number()?, copies: number()? },
            "eats" => Self::Eats { ship: rest },
            "reflects" => Self::Reflects { degrees: number()? },
            "conducts" => Self::Conducts { generations: number()? },
            _ => return None,
        })
    }
}

fn first_word(text: &str) -> (&str, &str) {
    text.split_once(' ').unwrap_or((text, ""))
}

pub struct Entry {
    pub name: &'static str,
    pub group: &'static str,
    pub behaviour: Behaviour,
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
    entries().find(|entry| key(entry.name) == wanted)
}

impl Entry {
    fn parse(line: &'static str) -> Option<Self> {
        let [name, group, behaviour, rule, credit, sentence, cells] =
            line.split(" | ").collect::<Vec<_>>()[..]
        else {
            return None;
        };
        let behaviour = Behaviour::parse(behaviour)?;
        Some(Self { name, group, behaviour, rule, credit: credit.trim_matches('-'), sentence, cells })
    }

    /// The pattern around (0, 0) on the plane.
    pub fn document(&self) -> Document {
        let read = format::read(format!("x = 0, y = 0, rule = {}\n{}", self.rule, self.cells).as_bytes());
        let document = read.expect("the catalogue's cells are valid").document;
        let about = About {
            name: self.name.to_owned(),
            author: self.credit.to_owned(),
            comments: vec![self.sentence.to_owned()],
        };
        Document {
            pattern: document.pattern.centred().expect("it is small"),
            about: Arc::new(about),
            ..document
        }
    }

    /// The behaviour in a few words.
    pub fn claim(&self) -> String {
        match self.behaviour {
            Behaviour::Still => "never changes".to_owned(),
            Behaviour::Oscillates { period } => format!("period {period}"),
            Behaviour::Moves { period, distance: (far, near) }
            | Behaviour::Grows { period, distance: (far, near) } => {
                format!("{}, period {period}", speed(far as u64, near as u64, period as u64))
            }
            Behaviour::Fires { period, ship } => {
                format!("fires {}s, period {period}", ship.to_ascii_lowercase())
            }
            Behaviour::GrowsQuadratically => "grows quadratically".to_owned(),
            Behaviour::Lasts { generations } => format!("settles at generation {generations}"),
            Behaviour::Vanishes { generations } => format!("gone at generation {generations}"),
            Behaviour::Becomes { generations, object } => {
                format!("{} at generation {generations}", object.to_ascii_lowercase())
            }
            Behaviour::Replicates { generations, copies } => {
                format!("{copies} copies at generation {generations}")
            }
            Behaviour::Eats { ship } => format!("eats a {}", ship.to_ascii_lowercase()),
            Behaviour::Reflects { degrees } => format!("turns a glider by {degrees}°"),
            Behaviour::Conducts { generations } => format!("delivers a Herschel at generation {generations}"),
        }
    }
}

/// A spaceship's speed as Life people write it, such as "c/4 diagonal"; c is a cell a generation.
pub fn speed(far: u64, near: u64, period: u64) -> String {
    if near != 0 && near != far {
        return format!("({far},{near})c/{period} oblique");
    }
    let common = (1..=far)
        .rev()
        .find(|&divisor| far.is_multiple_of(divisor) && period.is_multiple_of(divisor))
        .unwrap_or(1);
    let cells = if far == common { String::new() } else { (far / common).to_string() };
    let generations = if period == common { String::new() } else { format!("/{}", period / common) };
    format!("{cells}c{generations} {}", if near == 0 { "orthogonal" } else { "diagonal" })
}
