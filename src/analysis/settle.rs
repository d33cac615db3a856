//! Finds the generation at which a board has settled into objects that repeat and never meet.
//!
//! Escaping gliders keep the board itself from repeating, but its population does. So the population is
//! watched until it has been periodic for a long while. A look far ahead then rules out ships that are
//! still on their way to a collision, and a census finds the first generation with nothing but objects.

use super::census::Census;
use super::identify::{Kind, MOST_CELLS};
use crate::engine::Engine;
use crate::error::{Result, refuse};
use crate::pattern::Document;

const LONGEST_RUN: usize = 200_000;
const LONGEST_PERIOD: usize = 420;
/// How often the populations are examined, and for how long they must have repeated.
const WINDOW: usize = 3 * LONGEST_PERIOD;
/// How many generations past the populations' start the census may move the answer.
const MOST_REFINEMENTS: u64 = 64;

enum Stage {
    Watching,
    LookingAhead { scout: Box<Engine>, target: u64, from: u64 },
    Refining { replay: Box<Engine>, from: u64, census: Option<Box<Census>> },
}

pub struct Settle {
    start: Document,
    engine: Engine,
    populations: Vec<u128>,
    stage: Stage,
}

impl Settle {
    pub fn new(document: &Document) -> Self {
        Self {
            start: document.clone(),
            engine: Engine::new(document),
            populations: vec![document.pattern.population()],
            stage: Stage::Watching,
        }
    }

    pub fn generation(&self) -> u64 {
        self.engine.generation()
    }

    fn document_of(&self, engine: &Engine) -> Document {
        Document { pattern: engine.snapshot(), generation: engine.generation(), ..self.start.clone() }
    }

    /// Does a little of the work. Gives the generation when it is found.
    pub fn work(&mut self) -> Result<Option<u64>> {
        self.stage = match std::mem::replace(&mut self.stage, Stage::Watching) {
            Stage::Watching => self.watch()?,
            Stage::LookingAhead { mut scout, target, from } if scout.generation() < target => {
                scout.work_towards(target)?;
                Stage::LookingAhead { scout, target, from }
            }
            Stage::LookingAhead { scout, .. } if scout.population() != self.engine.population() => {
                Stage::Watching
            }
            Stage::LookingAhead { from, .. } => {
                Stage::Refining { replay: Box::new(Engine::new(&self.start)), from, census: None }
            }
            Stage::Refining { mut replay, from, .. } if replay.generation() < from => {
                replay.work_towards(from)?;
                Stage::Refining { replay, from, census: None }
            }
            Stage::Refining { replay, from, .. }
                if replay.generation() > from + MOST_REFINEMENTS || replay.population() > MOST_CELLS / 16 =>
            {
                return Ok(Some(from));
            }
            Stage::Refining { mut replay, from, census } => {
                let mut census =
                    census.map_or_else(|| Census::new(&self.document_of(&replay)).map(Box::new), Ok)?;
                match census.work() {
                    None => Stage::Refining { replay, from, census: Some(census) },
                    Some(tallies) if tallies.iter().all(|tally| tally.identity.kind != Kind::Unknown) => {
                        return Ok(Some(replay.generation()));
                    }
                    Some(_) => {
                        replay.advance(1)?;
                        Stage::Refining { replay, from, census: None }
                    }
                }
            }
        };
        Ok(None)
    }

    fn watch(&mut self) -> Result<Stage> {
        if self.populations.len() > LONGEST_RUN {
            refuse!(
                Limit,
                "The board has not settled within 200,000 generations. Guns and puffers never do."
            );
        }
        self.engine.advance(1)?;
        let populations = &mut self.populations;
        populations.push(self.engine.population());
        let length = populations.len();
        let repeats_since = |period: usize| {
            (0..length - period)
                .rfind(|&at| populations[at] != populations[at + period])
                .map_or(0, |at| at + 1)
        };
        let found = length
            .is_multiple_of(WINDOW)
            .then(|| (1..=LONGEST_PERIOD).find(|&period| repeats_since(period) + WINDOW <= length));
        let Some(period) = found.flatten() else { return Ok(Stage::Watching) };
        let from = self.start.generation + repeats_since(period) as u64;
        // Far enough for a glider to cross the pattern, or to lap a grid several times.
        let extent =
            self.start.rule.topology.map(|grid| grid.rect()).or(self.engine.bounds()).unwrap_or_default();
        let distance =
            (extent.width.max(extent.height).min(1 << 40) * 64).next_multiple_of(period as u64 * 4);
        let scout = Box::new(Engine::new(&self.document_of(&self.engine)));
        Ok(Stage::LookingAhead { target: scout.generation_after(distance)?, scout, from })
    }
}
