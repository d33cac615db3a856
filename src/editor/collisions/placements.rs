//! Find placements: tries a ghost in each phase and orientation at each nearby position, the nearest first.

use super::outcome::{Outcome, kind_of};
use super::trial::{Collision, Setting, Stage};
use crate::analysis::list;
use crate::base::error::{ErrorCode, Result, quoted, refuse};
use crate::base::geometry::Rect;
use crate::base::job::{Job, Pacer, Progress, Task};
use crate::editor::alone::Alone;
use crate::editor::tools::Ghost;
use crate::gallery;
use crate::pattern::{Pattern, Turn};
use crate::rule::Rule;
use serde::Deserialize;
use std::cell::RefCell;
use std::rc::Rc;
use tsify::Tsify;

/// In cells, each way.
const REACH: u64 = 8;
const MOST_PHASES: usize = 30;
const MOST_LISTED: usize = 20;
const MOST_CELLS: u128 = 2000;
const WORK_OF_A_MOVE: u64 = 400;
const LABEL: &str = "Trying placements";

#[derive(Clone, Debug, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum Wanted {
    Survives,
    /// The ghost and all that it hits.
    Vanishes,
    /// The ghost turns a ship, or is a ship that is turned.
    Reflects,
    /// An object, by its name in the gallery or its apgcode.
    Leaves(String),
}

pub struct Placement {
    pub ghost: Ghost,
    pub sentence: String,
    /// How many cells it leaves, beyond what is wanted of it.
    mess: u128,
}

/// What a search has come to. It outlasts a search that is stopped.
#[derive(Default)]
pub struct Found {
    pub tried: usize,
    /// Those that leave the least come first.
    pub placements: Vec<Placement>,
}

pub struct Placements {
    pub found: Rc<RefCell<Found>>,
    /// Until it is finished or stopped.
    task: Option<Task<()>>,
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

    /// Whether a collision is worth naming.
    fn may_be(&self, collision: &Collision) -> bool {
        let Collision { has_met, survives, left, gone, .. } = collision;
        *has_met
            && match self {
                Self::Survives => *survives,
                Self::Vanishes => !survives && left.is_empty() && !gone.is_empty(),
                Self::Reflects => !left.is_empty() && (*survives || gone.is_empty()),
                Self::Leaves(_) => !left.is_empty(),
            }
    }

    fn is(&self, outcome: &Outcome) -> bool {
        match self {
            Self::Survives | Self::Vanishes => true,
            Self::Reflects => outcome.reflection().is_some(),
            Self::Leaves(name) => {
                let mut tallies = outcome.left.iter().flat_map(|left| &left.tallies);
                tallies.any(|tally| tally.identity.name == Some(name) || tally.label == *name)
            }
        }
    }
}

/// The ghost in each phase and orientation. Phases end when one brings no new shape.
async fn shapes(ghost: Ghost, alone: &Alone, rule: &Rule, pacer: &Pacer) -> Result<Vec<Ghost>> {
    let turns = vec![Turn::Clockwise; if rule.is_hexagonal() { 5 } else { 3 }];
    let turns = [&turns[..], &[Turn::FlipX], &turns, &[Turn::Clockwise]].concat();
    let (mut shapes, mut seen, mut phase) = (Vec::new(), Vec::<Pattern>::new(), ghost);
    for _ in 0..MOST_PHASES {
        let (known, mut ghost) = (shapes.len(), phase.clone());
        for &turn in &turns {
            let cells = ghost.cells.centred()?;
            if !seen.contains(&cells) {
                seen.push(cells);
                shapes.push(ghost.clone());
            }
            ghost = ghost.turned(turn, rule)?;
            pacer.spend(WORK_OF_A_MOVE).await;
        }
        match phase.stepped(true, alone) {
            Ok(next) if shapes.len() > known && !next.cells.is_empty() => phase = next,
            _ => break,
        }
    }
    Ok(shapes)
}

/// The shape so far from its place, unless it would cover cells there or would not fit the grid.
fn moved(shape: &Ghost, (dx, dy): (i64, i64), setting: &Setting) -> Option<Ghost> {
    let (mut ghost, board) = (shape.clone(), &setting.board);
    ghost.move_corner_to((ghost.rect.x + dx) as i128, (ghost.rect.y + dy) as i128).ok()?;
    let covered = board.pattern.within(&ghost.landed(&board.rule).ok()?);
    (!list(&covered).iter().any(|cell| board.rule.is_alive(cell.2))).then_some(ghost)
}

async fn search(
    setting: Setting,
    shapes: Vec<Ghost>,
    wanted: Wanted,
    found: &RefCell<Found>,
    pacer: &Pacer,
) -> Result<()> {
    let area = shapes.iter().map(|shape| shape.rect).reduce(Rect::union).unwrap_or_default().widened(REACH);
    let stage = Stage::new(setting, area, pacer).await?;
    let machine = kind_of(&stage.board(), pacer).await?;
    let mut offsets: Vec<_> = Rect::centred(2 * REACH + 1, 2 * REACH + 1).positions().collect();
    offsets.sort_by_key(|(dx, dy)| dx.abs() + dy.abs());
    for (tried, (offset, shape)) in
        offsets.iter().flat_map(|&offset| shapes.iter().map(move |shape| (offset, shape))).enumerate()
    {
        pacer.report(|| Progress::new(LABEL, tried as u64, (offsets.len() * shapes.len()) as u64));
        found.borrow_mut().tried = tried + 1;
        pacer.spend(WORK_OF_A_MOVE).await;
        let Some(ghost) = moved(shape, offset, &stage.setting) else { continue };
        let collision = match stage.trial(&ghost, pacer).await {
            Err(error) if error.code() == ErrorCode::DoesNotFit => continue,
            collision => collision?,
        };
        let mess = if matches!(wanted, Wanted::Reflects) { 0 } else { collision.left.population() };
        let place = found.borrow().placements.partition_point(|earlier| earlier.mess <= mess);
        if place == MOST_LISTED || !wanted.may_be(&collision) {
            continue;
        }
        let outcome = Outcome::of(collision, &ghost, &stage, machine, pacer).await?;
        if wanted.is(&outcome) {
            let placements = &mut found.borrow_mut().placements;
            placements.insert(place, Placement { ghost, sentence: outcome.sentence(), mess });
            placements.truncate(MOST_LISTED);
            if placements.get(MOST_LISTED - 1).is_some_and(|last| last.mess == 0) {
                break;
            }
        }
    }
    Ok(())
}

impl Placements {
    pub fn new(setting: Setting, alone: Alone, ghost: &Ghost, wanted: Wanted) -> Result<Self> {
        if ghost.cells.population() > MOST_CELLS {
            refuse!(
                Limit,
                "This pattern is too large to try in so many places: the limit is {MOST_CELLS} cells."
            );
        }
        let (ghost, wanted, found) = (ghost.clone(), wanted.checked()?, Rc::<RefCell<Found>>::default());
        let shared = found.clone();
        let task = Task::new(LABEL, async move |pacer| {
            let shapes = shapes(ghost, &alone, &setting.board.rule, pacer).await?;
            search(setting, shapes, wanted, &shared, pacer).await
        });
        Ok(Self { found, task: Some(task) })
    }

    /// There is none once it is finished.
    pub fn progress(&self) -> Option<Progress> {
        self.task.as_ref().map(Job::progress)
    }

    pub fn is_finished(&self) -> bool {
        self.task.is_none()
    }

    /// Does a portion. An error ends the search.
    pub fn work(&mut self, memory_cap: usize) -> Result<()> {
        let Some(mut task) = self.task.take() else { return Ok(()) };
        self.task = task.work(memory_cap)?.is_none().then_some(task);
        Ok(())
    }

    pub fn stop(&mut self) {
        self.task = None;
    }
}
