//! What comes of a collision, in names and in a sentence.

use super::trial::{Collision, Setting, Trial};
use crate::analysis::{Census, Kind, Memory, Tally};
use crate::base::error::Result;
use crate::base::job::{Job, Progress};
use crate::base::wording::{capitalised, count, counted};
use crate::editor::tools::Ghost;
use crate::pattern::{Document, Pattern};
use std::rc::Rc;

/// Larger things are counted in cells, as a census of them would keep the pointer waiting.
const MOST_CELLS_TO_NAME: u128 = 400;
const MOST_KINDS_NAMED: usize = 4;
const LONGEST_CODE_SHOWN: usize = 24;

pub struct Outcome {
    pub collision: Collision,
    /// The objects that it leaves, if they are all known.
    pub left: Option<Vec<Tally>>,
    pub sentence: String,
}

/// A trial, and then a census of each thing that the sentence names.
pub struct Foretelling {
    trial: Trial,
    generations: u64,
    /// Whether an outcome is worth naming.
    is_wanted: fn(&Collision) -> bool,
    collision: Option<Collision>,
    census: Option<Census>,
    memory: Rc<Memory>,
    /// Of the ghost, what is left, what is gone, and what was met.
    tallies: Vec<Option<Vec<Tally>>>,
}

/// As it stands in a sentence: "block", but "Kok’s galaxy".
fn name(Tally { identity, label, .. }: &Tally) -> String {
    match identity.name {
        Some(name)
            if name.contains('’') || name.chars().skip(1).any(|letter| letter.is_ascii_uppercase()) =>
        {
            name.to_owned()
        }
        Some(name) => name.to_ascii_lowercase(),
        None if (1..=LONGEST_CODE_SHOWN).contains(&label.len()) => label.clone(),
        None => identity.kind.as_str().to_owned(),
    }
}

fn some_of(tally: &Tally, with_article: bool) -> String {
    let (name, number) = (name(tally), count(tally.count as u64));
    let is_word = !name.contains('_')
        && !name.ends_with(|last: char| !last.is_ascii_lowercase() || "sxyh".contains(last));
    match (tally.count, name.strip_suffix('f')) {
        (1, _) if !with_article => name,
        (1, _) if name.starts_with(['a', 'e', 'i', 'o', 'u', 'x', 'A']) => format!("an {name}"),
        (1, _) => format!("a {name}"),
        _ if !is_word => format!("{number} × {name}"),
        (_, Some(stem)) => format!("{number} {stem}ves"),
        (_, None) => format!("{number} {name}s"),
    }
}

/// Such as "2 blocks and a glider", or else a number of cells.
fn things(tallies: &Option<Vec<Tally>>, cells: &Pattern, with_articles: bool) -> String {
    let Some(tallies) = tallies else { return counted(cells.population(), "cell") };
    let (named, others) = tallies.split_at(tallies.len().min(MOST_KINDS_NAMED));
    let mut words: Vec<String> = named.iter().map(|tally| some_of(tally, with_articles)).collect();
    if let others @ 1.. = others.iter().map(|tally| tally.count as u64).sum::<u64>() {
        words.push(format!("{} more", count(others)));
    }
    let last = words.pop().unwrap_or_default();
    if words.is_empty() { last } else { format!("{} and {last}", words.join(", ")) }
}

fn are_ships(tallies: &Option<Vec<Tally>>) -> bool {
    tallies.as_ref().is_some_and(|tallies| tallies.iter().all(|tally| tally.identity.kind == Kind::Spaceship))
}

fn only_name(tallies: &Option<Vec<Tally>>) -> Option<String> {
    if let Some([only @ Tally { count: 1, .. }]) = tallies.as_deref() { Some(name(only)) } else { None }
}

fn sentence(
    collision: &Collision,
    [floating, left, gone, met]: &[Option<Vec<Tally>>; 4],
    generations: u64,
) -> String {
    let generations = counted(generations, "generation");
    if !collision.has_met {
        return format!("no collision within {generations}");
    }
    let (ghost, mut parts) = (only_name(floating).unwrap_or("the floating pattern".to_owned()), Vec::new());
    let lost = (!collision.gone.is_empty()).then(|| things(gone, &collision.gone, false));
    if collision.survives {
        parts.extend(
            lost.map(|lost| format!("{lost} {}", if are_ships(gone) { "eaten" } else { "destroyed" })),
        );
        parts.push(format!("{ghost} survives"));
    } else if collision.left.is_empty() && lost.is_some() {
        parts.push("all vanishes".to_owned());
    } else if collision.left.is_empty() {
        parts.push(format!("{ghost} {}", if are_ships(floating) { "eaten" } else { "destroyed" }));
        parts.extend(only_name(met).map(|eater| format!("{eater} survives")));
    }
    match (collision.left.population(), left) {
        (0, _) => {}
        (_, Some(_)) => parts.push(format!("leaves {}", things(left, &collision.left, true))),
        (cells, None) if collision.is_calm => parts.push(format!("leaves {}", counted(cells, "cell"))),
        (_, None) => parts.push(format!("still changing after {generations}")),
    }
    parts.join(", ")
}

impl Foretelling {
    pub fn new(setting: &Setting, ghost: &Ghost, is_wanted: fn(&Collision) -> bool) -> Result<Self> {
        let (trial, generations) = (Trial::new(setting, ghost)?, setting.generations);
        Ok(Self {
            trial,
            generations,
            is_wanted,
            collision: None,
            census: None,
            memory: setting.memory.clone(),
            tallies: Vec::new(),
        })
    }

    /// The next census, if the sentence needs it and it can be had.
    fn next_census(&self, collision: &Collision) -> Option<Census> {
        let Collision { has_met, survives, left, is_calm, gone, met, generation, .. } = collision;
        let floating = &self.trial.floating;
        let (cells, generation, is_needed) = match self.tallies.len() {
            0 => (&floating.pattern, floating.generation, *has_met && (*survives || left.is_empty())),
            1 => (left, *generation, *is_calm),
            2 => (gone, *generation, *survives),
            _ => (met, *generation, !survives && left.is_empty()),
        };
        let can_name = floating.rule.is_life_like() && (1..=MOST_CELLS_TO_NAME).contains(&cells.population());
        let document = Document { pattern: cells.clone(), generation, ..floating.clone() };
        // A trial runs on the plane where it can, and then its rule is not the board's.
        let is_same_rule = *self.memory.rule() == document.rule;
        let memory = || if is_same_rule { self.memory.clone() } else { Memory::new(&document.rule) };
        (is_needed && can_name).then(|| Census::remembering(&document, memory()).ok()).flatten()
    }
}

impl Job for Foretelling {
    /// Nothing for an outcome that is not wanted.
    type Output = Option<Outcome>;

    fn work(&mut self, memory_cap: usize) -> Result<Option<Option<Outcome>>> {
        let Some(collision) = &self.collision else {
            self.collision = self.trial.work(memory_cap)?;
            return Ok(self
                .collision
                .as_ref()
                .filter(|collision| !(self.is_wanted)(collision))
                .map(|_| None));
        };
        if let Some(census) = &mut self.census {
            if let Some(tallies) = census.work(memory_cap)? {
                let are_known = tallies.iter().all(|tally| tally.identity.kind != Kind::Unknown);
                self.tallies.push(Some(tallies).filter(|_| are_known));
                self.census = None;
            }
        } else if let Some(tallies) = self.tallies.first_chunk() {
            let mut collision = collision.clone();
            let was_counted = self.trial.floating.rule.is_life_like() && !collision.left.is_empty();
            collision.is_calm &= !was_counted || tallies[1].is_some();
            let sentence = capitalised(&sentence(&collision, tallies, self.generations));
            return Ok(Some(Some(Outcome { collision, left: self.tallies.swap_remove(1), sentence })));
        } else {
            self.census = self.next_census(collision);
            if self.census.is_none() {
                self.tallies.push(None);
            }
        }
        Ok(None)
    }

    fn progress(&self) -> Progress {
        self.trial.progress()
    }
}
