//! Recognises a gun by the gun itself coming back.
//!
//! After one period of a gun, each ship stands just where the one before it stood. So what the later board has
//! more of is what a period emits, and the gun needs no census. Nor need the population show a trend, which for
//! a gun of period 690 that fires ships of period 96 would take many times 11,040 generations.

use super::census::{Census, surplus};
use super::identity::{Growth, GrowthKind, Identity, Kind, Tally};
use super::shape::{Cell, list};
use super::trend::horizon_for;
use crate::base::error::Result;
use crate::base::geometry::Rect;
use crate::base::job::Job;
use crate::engine::Engine;
use crate::pattern::{Document, Pattern};
use num_integer::lcm;

const LONGEST_PERIOD: u64 = 1 << 13;
const MOST_CELLS: u128 = 1 << 17;
/// If more cells than this have gone, the board is no gun with a few stray ships.
const MOST_STRAY_CELLS: u128 = 200;
/// How often the cells may come back with others among them, as where every second glider leaves a boat.
const MOST_FALSE_ALARMS: u32 = 4;

enum Stage {
    /// The cells at home, which are to come back. The first is the one that was last found missing.
    Waiting(Vec<Cell>),
    /// Of what has come, and then of what has gone: a stray ship does both.
    Counting { census: Box<Census>, come: Option<Vec<Tally>> },
    /// The gun and all its ships are back in phase after `round` generations, with `gain` more cells.
    Checking { emits: Vec<Tally>, round: u64, gain: Option<u128> },
}

pub struct Firing {
    engine: Engine,
    /// Around the pattern as it started.
    home: Rect,
    before: Document,
    period: u64,
    longest_period: u64,
    false_alarms: u32,
    stage: Stage,
}

impl Firing {
    /// For a pattern that has had time to fire, if it has more cells than at its start.
    pub fn new(start: &Document, now: Document, longest_period: u64) -> Option<Self> {
        let home = start.pattern.bounds()?;
        let cells = (start.pattern.population() + 1..MOST_CELLS)
            .contains(&now.pattern.population())
            .then(|| list(&now.pattern.clipped(home)))?;
        let before = Document { generation: now.generation % 2, ..now };
        let (engine, longest_period) = (Engine::new(&before), longest_period.min(LONGEST_PERIOD));
        Some(Self {
            engine,
            home,
            before,
            period: 0,
            longest_period,
            false_alarms: 0,
            stage: Stage::Waiting(cells),
        })
    }

    fn census_of(&self, pattern: Pattern) -> Result<Box<Census>> {
        Census::new(&Document { pattern, ..self.before.clone() }).map(Box::new)
    }

    /// Gives the next stage, or none if this is no gun.
    fn wait(&mut self, mut cells: Vec<Cell>) -> Result<Option<Stage>> {
        self.engine.advance(1)?;
        self.period += 1;
        if let Some(missing) = cells.iter().position(|&(x, y, state)| self.engine.get(x, y) != state) {
            cells.swap(0, missing);
            let may_come = self.period < self.longest_period && self.engine.population() < MOST_CELLS;
            return Ok(may_come.then_some(Stage::Waiting(cells)));
        }
        let (before, after) = (&self.before.pattern, self.engine.snapshot()?);
        if cells.is_empty() || after.clipped(self.home) != before.clipped(self.home) {
            self.false_alarms += 1;
            return Ok((self.false_alarms < MOST_FALSE_ALARMS).then_some(Stage::Waiting(cells)));
        }
        if before.without(&after).population() > MOST_STRAY_CELLS {
            return Ok(None);
        }
        Ok(Some(Stage::Counting { census: self.census_of(after.without(before))?, come: None }))
    }

    fn count(&mut self, counted: Vec<Tally>, come: Option<Vec<Tally>>) -> Result<Option<Stage>> {
        // The newest ship may trail sparks that the census cannot place.
        let is_spark = |tally: &Tally| come.is_none() && tally.identity.kind == Kind::Unknown;
        if counted.iter().any(|tally| tally.identity.kind != Kind::Spaceship && !is_spark(tally)) {
            return Ok(None);
        }
        let Some(come) = come else {
            let census = self.census_of(self.before.pattern.without(&self.engine.snapshot()?))?;
            return Ok(Some(Stage::Counting { census, come: Some(counted) }));
        };
        let emits = surplus(come, &counted);
        let round =
            emits.iter().chain(&counted).fold(self.period, |all, ship| lcm(all, ship.identity.period));
        Ok((!emits.is_empty()).then_some(Stage::Checking { emits, round, gain: None }))
    }
}

impl Job for Firing {
    /// There is none if it is no gun.
    type Output = Option<Identity>;

    fn work(&mut self, memory_cap: usize) -> Result<Option<Option<Identity>>> {
        self.engine.memory_cap = memory_cap;
        let next = match std::mem::replace(&mut self.stage, Stage::Waiting(Vec::new())) {
            Stage::Waiting(cells) => self.wait(cells)?,
            Stage::Counting { mut census, come } => match census.work(memory_cap)? {
                Some(counted) => self.count(counted, come)?,
                None => Some(Stage::Counting { census, come }),
            },
            Stage::Checking { emits, round, gain } => {
                let rounds = if gain.is_some() { 1 + horizon_for(self.home).div_ceil(round) } else { 1 };
                let target = self.before.generation + rounds * round;
                self.engine.work_towards(target)?;
                let gained = || self.engine.population().wrapping_sub(self.before.pattern.population());
                match gain {
                    _ if self.engine.generation() < target => Some(Stage::Checking { emits, round, gain }),
                    None => Some(Stage::Checking { emits, round, gain: Some(gained()) }),
                    Some(gain) if gained() != gain.wrapping_mul(rounds as u128) => None,
                    Some(_) => {
                        let (kind, period) = (GrowthKind::Gun, self.period);
                        let growth = Some(Growth { kind, period, dx: 0, dy: 0, emits, after: 0 });
                        return Ok(Some(Some(Identity { growth, ..Identity::default() })));
                    }
                }
            }
        };
        let Some(stage) = next else { return Ok(Some(None)) };
        self.stage = stage;
        Ok(None)
    }

    fn progress(&self) -> crate::base::job::Progress {
        crate::base::job::Progress { label: "Finding how it grows".to_owned(), share: None }
    }
}
