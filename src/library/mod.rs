//! The classic patterns that come with Life Lab. catalogue.txt lists them, and a test proves each claim.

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
    /// It grows for ever, from a gun or an engine with this period.
    Grows {
        period: u32,
    },
    Lasts {
        generations: u32,
    },
    Vanishes {
        generations: u32,
    },
    Doubles {
        generations: u32,
    },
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
        let mut words = behaviour.split(' ');
        let verb = words.next()?;
        let mut number = || words.next()?.parse().ok();
        let behaviour = match verb {
            "still" => Behaviour::Still,
            "oscillates" => Behaviour::Oscillates { period: number()? },
            "moves" => Behaviour::Moves { period: number()?, distance: (number()?, number()?) },
            "grows" => Behaviour::Grows { period: number()? },
            "lasts" => Behaviour::Lasts { generations: number()? },
            "vanishes" => Behaviour::Vanishes { generations: number()? },
            "doubles" => Behaviour::Doubles { generations: number()? },
            _ => return None,
        };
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
            Behaviour::Oscillates { period } | Behaviour::Grows { period } => format!("period {period}"),
            Behaviour::Moves { period, distance: (far, near) } => {
                format!("{}, period {period}", speed(far as u64, near as u64, period as u64))
            }
            Behaviour::Lasts { generations } => format!("settles at generation {generations}"),
            Behaviour::Vanishes { generations } => format!("gone at generation {generations}"),
            Behaviour::Doubles { generations } => format!("two copies at generation {generations}"),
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
