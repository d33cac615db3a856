//! Checks what has been drawn for a challenge. The boards are small, but some take a while to settle.

use super::lessons::Challenge;
use crate::analysis::{Census, Identify, Kind, Settle};
use crate::base::error::Result;
use crate::base::job::{Job, Progress};
use crate::base::wording::counted;
use crate::engine::Engine;
use crate::pattern::Document;

const LONGEST_PERIOD: u64 = 200;
const LEAST_STILL_CELLS: u128 = 5;
const FEW_CELLS: u128 = 5;
const LONG_LIFE: u64 = 1000;

#[derive(Clone, Debug, PartialEq, serde::Serialize, tsify::Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Feedback {
    pub text: String,
    pub is_solved: bool,
}

fn solved(text: String) -> Feedback {
    Feedback { text, is_solved: true }
}

fn not_yet(text: impl Into<String>) -> Feedback {
    Feedback { text: text.into(), is_solved: false }
}

pub struct Judge {
    challenge: Challenge,
    given: Document,
    drawn: Document,
    settle: Settle,
}

fn after(document: &Document, generations: u64) -> Result<Document> {
    let mut engine = Engine::new(document);
    engine.advance(generations)?;
    Ok(Document { pattern: engine.snapshot()?, generation: engine.generation(), ..document.clone() })
}

fn cells_that_differ(a: &Document, b: &Document) -> u64 {
    a.pattern.difference(&b.pattern).population() as u64
}

impl Judge {
    pub fn new(challenge: Challenge, given: Document, drawn: Document) -> Result<Self> {
        Ok(Self { challenge, given, settle: Settle::new(&drawn)?, drawn })
    }

    fn predict(&self) -> Result<Feedback> {
        Ok(match cells_that_differ(&after(&self.given, 1)?, &self.drawn) {
            0 => solved("Exactly right: that is the next generation.".to_owned()),
            wrong => not_yet(format!("{} still to change.", counted(wrong, "cell"))),
        })
    }

    fn still_life(&self, memory_cap: usize) -> Result<Feedback> {
        let changing = cells_that_differ(&after(&self.drawn, 1)?, &self.drawn);
        if changing > 0 {
            return Ok(not_yet(format!("{} would change. Explain shows which.", counted(changing, "cell"))));
        }
        let tallies = Census::new(&self.drawn)?.finish(memory_cap)?;
        Ok(match tallies.iter().find(|tally| tally.sample.len() as u128 >= LEAST_STILL_CELLS) {
            Some(tally) => solved(format!("It never changes{}.", known_as(tally.identity.name))),
            None => not_yet("That is still, but no piece has five cells yet."),
        })
    }

    fn periodic(&self, wanted: Kind, memory_cap: usize) -> Result<Feedback> {
        let found = Identify::new(&self.drawn, LONGEST_PERIOD)?.finish(memory_cap)?;
        Ok(match found.kind {
            kind if kind == wanted && found.after == 0 => {
                let verb = if kind == Kind::Spaceship { "It flies" } else { "It ticks" };
                solved(format!(
                    "{verb}, with period {}{}. Press Play to watch.",
                    found.period,
                    known_as(found.name)
                ))
            }
            kind if kind == wanted => not_yet("Close: it turns into one. Play, and see what it becomes."),
            Kind::Dies => not_yet(format!("That dies out after {}.", counted(found.after, "generation"))),
            Kind::StillLife if found.after == 0 => not_yet("That never changes at all."),
            Kind::Spaceship if found.after == 0 => {
                not_yet("That comes back, but somewhere else: it is a spaceship.")
            }
            Kind::Oscillator if found.after == 0 => not_yet("That ticks, but stays where it is."),
            _ => not_yet("That turns into something else."),
        })
    }

    fn stop_the_glider(&mut self, memory_cap: usize) -> Result<Option<Feedback>> {
        let surroundings = self.given.pattern.bounds().unwrap_or_default().widened(1);
        if self.drawn.pattern.clipped(surroundings) != self.given.pattern {
            return Ok(Some(not_yet("Hands off the glider! Undo, and draw further ahead of it.")));
        }
        let Some(generation) = self.settle.work(memory_cap)? else { return Ok(None) };
        let tallies = Census::new(&after(&self.drawn, generation)?)?.finish(memory_cap)?;
        Ok(Some(match tallies.iter().any(|tally| tally.identity.kind == Kind::Spaceship) {
            true => not_yet("Something is still flying. Lone cells die at once, so try a block."),
            false => {
                solved(format!("Stopped, after {}. Press Play to watch.", counted(generation, "generation")))
            }
        }))
    }

    fn long_life(&mut self, memory_cap: usize) -> Result<Option<Feedback>> {
        let cells = self.drawn.pattern.population();
        if cells != FEW_CELLS {
            return Ok(Some(not_yet(format!("You have {}.", counted(cells, "cell")))));
        }
        Ok(self.settle.work(memory_cap)?.map(|generation| {
            let lasts = format!("These settle after {}", counted(generation, "generation"));
            match generation > LONG_LIFE {
                true => solved(format!("{lasts}! Press Play to watch.")),
                false if generation == 0 => {
                    not_yet("These only repeat themselves, which does not count. Try another shape.")
                }
                false => not_yet(format!("{lasts}. Try another shape, with the cells close together.")),
            }
        }))
    }
}

fn known_as(name: Option<&str>) -> String {
    name.map(|name| format!(", and has a name: {name}")).unwrap_or_default()
}

impl Job for Judge {
    type Output = Feedback;

    fn work(&mut self, memory_cap: usize) -> Result<Option<Feedback>> {
        if self.drawn.rule != self.given.rule {
            return Ok(Some(not_yet(
                "The challenge needs its own rule and grid. Start again to get them back.",
            )));
        }
        match self.challenge {
            Challenge::Predict | Challenge::StopTheGlider | Challenge::LongLife
                if self.drawn.generation > 0 =>
            {
                Ok(Some(not_yet("This one must be drawn at generation 0. Start again goes back there.")))
            }
            Challenge::Predict => self.predict().map(Some),
            Challenge::StillLife => self.still_life(memory_cap).map(Some),
            Challenge::Oscillator => self.periodic(Kind::Oscillator, memory_cap).map(Some),
            Challenge::Spaceship => self.periodic(Kind::Spaceship, memory_cap).map(Some),
            Challenge::StopTheGlider => self.stop_the_glider(memory_cap),
            Challenge::LongLife => self.long_life(memory_cap),
        }
    }

    fn progress(&self) -> Progress {
        self.settle.progress()
    }
}
