//! Find placements: tries a ghost in each phase and orientation at each nearby position, the nearest first.

use super::outcome::{Foretelling, Outcome};
use super::trial::{Collision, Setting};
use crate::base::error::{Result, quoted, refuse};
use crate::base::geometry::Rect;
use crate::base::job::{Job, Progress};
use crate::editor::alone::Alone;
use crate::editor::tools::Ghost;
use crate::gallery;
use crate::pattern::{Pattern, Turn};
use serde::Deserialize;
use tsify::Tsify;

/// In cells, each way.
const REACH: u64 = 8;
const MOST_PHASES: usize = 30;
const MOST_LISTED: usize = 20;
const MOST_CELLS: u128 = 2000;

#[derive(Clone, Debug, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum Wanted {
    Survives,
    Vanishes,
    /// An object, by its name in the gallery or its apgcode.
    Leaves(String),
}

pub struct Placement {
    pub ghost: Ghost,
    pub outcome: Outcome,
}

pub struct Placements {
    setting: Setting,
    alone: Alone,
    wanted: Wanted,
    /// The ghost in each shape that it can take, and the phase to add to them next.
    shapes: Vec<Ghost>,
    next_phase: Option<Ghost>,
    phases: usize,
    offsets: Vec<(i64, i64)>,
    pub tried: usize,
    under_way: Option<(Ghost, Foretelling)>,
    /// Those that leave the least come first.
    pub found: Vec<Placement>,
    pub is_finished: bool,
}

impl Wanted {
    /// With a name as the gallery spells it.
    fn checked(self) -> Result<Self> {
        let Self::Leaves(name) = self else { return Ok(self) };
        let name = name.trim();
        match gallery::find(name).filter(|entry| entry.repeats().is_some()) {
            Some(entry) => Ok(Self::Leaves(entry.name.to_owned())),
            None if name.starts_with('x') && name.contains('_') => Ok(Self::Leaves(name.to_owned())),
            None => refuse!(
                Argument,
                "{} is no still life, oscillator or spaceship of the gallery. Give such a name, or an apgcode.",
                quoted(name)
            ),
        }
    }

    fn sieve(&self) -> fn(&Collision) -> bool {
        match self {
            Self::Survives => |it| it.has_met && it.survives,
            Self::Vanishes => |it| it.has_met && !it.survives && it.left.is_empty() && !it.gone.is_empty(),
            Self::Leaves(_) => |it| it.is_calm && !it.left.is_empty(),
        }
    }

    fn is_among(&self, outcome: &Outcome) -> bool {
        let Self::Leaves(name) = self else { return true };
        outcome.left.iter().flatten().any(|tally| tally.identity.name == Some(name) || tally.label == *name)
    }
}

impl Placements {
    pub fn new(setting: Setting, alone: Alone, ghost: &Ghost, wanted: Wanted) -> Result<Self> {
        if ghost.cells.population() > MOST_CELLS {
            refuse!(
                Limit,
                "This pattern is too large to try in so many places: the limit is {MOST_CELLS} cells."
            );
        }
        if matches!(wanted, Wanted::Leaves(_)) && !setting.board.without_trails().rule.is_life_like() {
            refuse!(Argument, "Objects have no names under this rule. Choose another outcome.");
        }
        let around = || Rect::centred(2 * REACH + 1, 2 * REACH + 1).positions();
        let ring = |distance| around().filter(move |(x, y)| x.unsigned_abs() + y.unsigned_abs() == distance);
        Ok(Self {
            setting,
            alone,
            wanted: wanted.checked()?,
            shapes: Vec::new(),
            next_phase: Some(ghost.clone()),
            phases: 0,
            offsets: (0..=2 * REACH).flat_map(ring).collect(),
            tried: 0,
            under_way: None,
            found: Vec::new(),
            is_finished: false,
        })
    }

    /// Adds a phase in each orientation. Phases end when one brings no new shape.
    fn add_phase(&mut self, phase: Ghost) -> Result<()> {
        let (known, mut ghost) = (self.shapes.len(), phase.clone());
        let rule = &self.setting.board.rule;
        let turns = vec![Turn::Clockwise; if rule.is_hexagonal() { 5 } else { 3 }];
        for turn in [&turns[..], &[Turn::FlipX], &turns, &[Turn::Clockwise]].concat() {
            let cells = ghost.cells.centred()?;
            let is_same = |shape: &Ghost| shape.cells.centred().is_ok_and(|other: Pattern| other == cells);
            if !self.shapes.iter().any(is_same) {
                self.shapes.push(ghost.clone());
            }
            ghost = ghost.turned(turn, rule)?;
        }
        self.phases += 1;
        if self.shapes.len() > known && self.phases < MOST_PHASES {
            self.next_phase = phase.stepped(true, &self.alone).ok().filter(|next| !next.cells.is_empty());
        }
        Ok(())
    }

    /// The next trial. None where the ghost would cover cells, or would not fit the grid.
    fn candidate(&self) -> Option<(Ghost, Foretelling)> {
        let mut ghost = self.shapes[self.tried % self.shapes.len()].clone();
        let (dx, dy) = self.offsets[self.tried / self.shapes.len()];
        ghost.move_corner_to((ghost.rect.x + dx) as i128, (ghost.rect.y + dy) as i128).ok()?;
        let board = &self.setting.board;
        let covered = board.pattern.within(&ghost.landed(&board.rule).ok()?);
        let covers_cells = crate::analysis::list(&covered).iter().any(|cell| board.rule.is_alive(cell.2));
        let foretelling =
            (!covers_cells).then(|| Foretelling::new(&self.setting, &ghost, self.wanted.sieve()))?;
        Some((ghost, foretelling.ok()?))
    }

    fn keep(&mut self, placement: Placement) {
        let mess = |placement: &Placement| placement.outcome.collision.left.population();
        self.found.insert(self.found.partition_point(|earlier| mess(earlier) <= mess(&placement)), placement);
        self.found.truncate(MOST_LISTED);
    }

    fn candidates(&self) -> usize {
        self.shapes.len() * self.offsets.len()
    }
}

impl Job for Placements {
    /// What it finds is in [`Self::found`], also while it works.
    type Output = ();

    fn work(&mut self, memory_cap: usize) -> Result<Option<()>> {
        let is_clean = |last: &Placement| last.outcome.collision.left.is_empty();
        if let Some(phase) = self.next_phase.take() {
            self.add_phase(phase)?;
        } else if let Some((ghost, mut foretelling)) = self.under_way.take() {
            match foretelling.work(memory_cap)? {
                None => self.under_way = Some((ghost, foretelling)),
                Some(Some(outcome)) if self.wanted.is_among(&outcome) => {
                    self.keep(Placement { ghost, outcome })
                }
                Some(_) => {}
            }
        } else if self.tried == self.candidates() || self.found.get(MOST_LISTED - 1).is_some_and(is_clean) {
            return Ok(Some(()));
        } else {
            self.under_way = self.candidate();
            self.tried += 1;
        }
        Ok(None)
    }

    fn progress(&self) -> Progress {
        Progress::new("Trying placements", self.tried as u64, self.candidates() as u64)
    }
}
