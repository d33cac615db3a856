//! Runs a collision before it happens.
//!
//! There are three runs: the board without the floating cells, those cells alone, and both together. Until the third
//! differs from the sum of the others, nothing has met. At the end, each run is cut into islands of touching cells.
//! An island that only the third has is left by the collision, and one that only the first has is gone. An eater may
//! be in the middle of a meal just then, so of several looks the calmest counts.

use crate::analysis::{Cell, Run, islands, list};
use crate::base::error::Result;
use crate::base::geometry::Rect;
use crate::base::job::Pacer;
use crate::editor::tools::Ghost;
use crate::pattern::{Document, PasteMode, Pattern};

/// In generations.
const BETWEEN_LOOKS: u64 = 4;
const LOOKS_AT_THE_END: u64 = 16;
/// More cells than this are a mess, which a later look will not find calm.
pub const MOST_CALM_CELLS: u128 = 400;
/// Where more cells than this differ, they are not sorted into islands.
const MOST_CHANGES: u128 = 20_000;
/// Islands are compared this far around the cells that differ.
const MARGIN: u64 = 16;

/// What a ghost would land among.
#[derive(Clone)]
pub struct Setting {
    /// Without any cells that the ghost was lifted from.
    pub board: Document,
    pub mode: PasteMode,
    pub generations: u64,
}

/// The board's own future around some place, which all the trials there share.
pub struct Stage {
    pub setting: Setting,
    /// The part of the board that can matter, on the plane if no edge is near.
    near: Document,
    /// Where the cells are those that the whole board would give.
    exact: Rect,
    /// At each look until the end, and the cells at each look from then on.
    populations: Vec<u128>,
    endings: Vec<Pattern>,
}

#[derive(Clone, Default)]
pub struct Collision {
    pub has_met: bool,
    /// Whether the floating cells are just as they would be alone.
    pub survives: bool,
    /// Whether no cell is left on the whole board.
    pub is_empty: bool,
    /// The cells that the board would lack without the ghost.
    pub added: Pattern,
    /// Neither the board's nor a surviving ghost's.
    pub left: Pattern,
    /// The board's islands that would be there but for the ghost.
    pub gone: Pattern,
    /// The board's islands around the collision that are as they would be, and a ghost that survives.
    pub kept: Pattern,
    /// Around where the ghost first met something.
    pub contact: Option<Rect>,
    /// The generations from the start to the look.
    pub elapsed: u64,
}

/// The islands of `cells` that are not just so in `other`.
fn islands_not_in(cells: &Pattern, other: &Pattern) -> Result<Pattern> {
    let changes = cells.difference(other);
    let is_changed =
        |&(x, y, _): &Cell| Rect::new(x, y, 1, 1).widened(1).positions().any(|(x, y)| changes.get(x, y) != 0);
    Pattern::from_cells(
        islands(list(cells), 1, None).into_iter().filter(|island| island.iter().any(is_changed)).flatten(),
    )
}

impl Stage {
    /// For ghosts that lie within `area`.
    pub async fn new(setting: Setting, area: Rect, pacer: &Pacer) -> Result<Self> {
        let Setting { board, generations, .. } = &setting;
        // Nothing further away can reach the ghost, or be reached by it, in time.
        let light = (generations + BETWEEN_LOOKS * (LOOKS_AT_THE_END + 1)) * board.rule.reach() as u64;
        let has_edge_near = board.rule.topology.is_some_and(|grid| {
            !grid.rect().encloses(area.widened(3 * light)) || board.rule.on(None).check_grid().is_err()
        });
        let (rule, pattern, exact) = match has_edge_near {
            true => (board.rule.clone(), board.pattern.clone(), Rect::PLANE),
            false => {
                (board.rule.on(None), board.pattern.clipped(area.widened(2 * light)), area.widened(light))
            }
        };
        let near = Document { pattern, rule, ..board.clone() }.checked()?;
        let (mut run, mut populations, mut endings) =
            (Run::new(&near.without_trails(), pacer)?, Vec::new(), Vec::new());
        while run.elapsed() < *generations {
            populations.push(run.engine.population());
            run.advance(BETWEEN_LOOKS.min(generations - run.elapsed())).await?;
        }
        for _ in 0..LOOKS_AT_THE_END {
            endings.push(run.engine.snapshot()?.clipped(exact));
            run.advance(BETWEEN_LOOKS).await?;
        }
        Ok(Self { setting, near, exact, populations, endings })
    }

    /// Some cells under the rule of the trials, so many generations after the board's.
    pub fn document(&self, pattern: Pattern, elapsed: u64) -> Document {
        let generation = self.near.generation.wrapping_add(elapsed);
        Document { pattern, generation, ..self.near.clone() }.without_trails()
    }

    pub fn board(&self) -> Document {
        self.near.without_trails()
    }

    pub fn floating(&self, ghost: &Ghost) -> Result<Document> {
        Ok(self.document(ghost.landed(&self.near.rule)?, 0).under(self.board().rule))
    }

    pub fn both(&self, ghost: &Ghost) -> Result<Document> {
        let pattern = ghost.landed_on(&self.near.pattern, &self.near.rule, self.setting.mode)?;
        Ok(Document { pattern, ..self.near.clone() }.checked()?.without_trails())
    }

    fn look(&self, [board, alone, both]: [&Pattern; 3], contact: Option<Rect>) -> Result<Collision> {
        let (added, changes) = (both.without(board), both.difference(&board.overlaid(alone)));
        let collision =
            Collision { has_met: contact.is_some() || !changes.is_empty(), contact, ..Collision::default() };
        if !collision.has_met || changes.population() > MOST_CHANGES {
            let left = if collision.has_met { added.clone() } else { Pattern::default() };
            return Ok(Collision { added, left, ..collision });
        }
        let differing = [changes.bounds(), alone.bounds(), contact].into_iter().flatten();
        let area = differing.reduce(Rect::union).unwrap_or_default().widened(MARGIN);
        let (board, both) = (board.clipped(area), both.clipped(area));
        let survives = !alone.is_empty() && islands_not_in(alone, &both)?.is_empty();
        let (added, gone) = (islands_not_in(&both, &board)?, islands_not_in(&board, &both)?);
        let left = if survives { added.without(alone) } else { added.clone() };
        Ok(Collision { survives, kept: both.without(&left), added, left, gone, ..collision })
    }

    pub async fn trial(&self, ghost: &Ghost, pacer: &Pacer) -> Result<Collision> {
        let (mut alone, mut both) =
            (Run::new(&self.floating(ghost)?, pacer)?, Run::new(&self.both(ghost)?, pacer)?);
        let (end, mut contact) = (self.setting.generations, None);
        for &board in &self.populations {
            if board + alone.engine.population() != both.engine.population() {
                contact = Some(alone.engine.bounds().unwrap_or(ghost.rect));
                break;
            }
            let stride = BETWEEN_LOOKS.min(end - both.elapsed());
            alone.advance(stride).await?;
            both.advance(stride).await?;
        }
        let mut calmest: Option<Collision> = None;
        for (board, elapsed) in self.endings.iter().zip((end..).step_by(BETWEEN_LOOKS as usize)) {
            alone.advance(elapsed - alone.elapsed()).await?;
            both.advance(elapsed - both.elapsed()).await?;
            let cells = both.engine.snapshot()?.clipped(self.exact);
            let is_empty = both.engine.population() == 0
                && self.near.pattern.population() == self.setting.board.pattern.population();
            let latest = Collision {
                elapsed,
                is_empty,
                ..self.look([board, &alone.engine.snapshot()?, &cells], contact)?
            };
            pacer.spend(100 + 4 * (latest.kept.population() + latest.added.population()) as u64).await;
            let mess = latest.left.population();
            calmest = calmest.filter(|earlier| earlier.left.population() <= mess).or(Some(latest));
            if mess == 0 || mess > MOST_CALM_CELLS {
                break;
            }
        }
        Ok(calmest.unwrap_or_default())
    }
}
