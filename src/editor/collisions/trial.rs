//! Runs a collision before it happens.
//!
//! Three runs go side by side: the board without the floating cells, those cells alone, and both together.
//! Until the third differs from the sum of the others, nothing has met. At the end, each run is cut into pieces
//! of touching cells. A piece that only the third has is left by the collision, and one that only the first
//! has is gone. An eater may be in the middle of a meal just then, so of several looks the calmest counts.

use crate::analysis::{Cell, Memory, list};
use crate::base::error::Result;
use crate::base::geometry::Rect;
use crate::base::job::{Job, Progress};
use crate::editor::alone::joined;
use crate::editor::tools::Ghost;
use crate::engine::Engine;
use crate::pattern::{Document, PasteMode, Pattern};
use rustc_hash::FxHashMap;
use std::rc::Rc;

/// In generations.
const BETWEEN_LOOKS: u64 = 4;
const LOOKS_AT_THE_END: u64 = 16;
/// More cells than this are a mess, which a later look will not find calm.
const MOST_CALM_CELLS: u128 = 150;
/// Pieces are compared this far around the cells that differ.
const MARGIN: u64 = 16;

/// What a ghost would land among.
#[derive(Clone)]
pub struct Setting {
    /// Without any cells that the ghost was lifted from.
    pub board: Document,
    pub mode: PasteMode,
    pub generations: u64,
    /// The shapes that censuses have met, for the next to know.
    pub memory: Rc<Memory>,
}

#[derive(Clone, Default)]
pub struct Collision {
    pub has_met: bool,
    /// Whether the floating cells are just as they would be alone.
    pub survives: bool,
    /// The cells that the board would lack without the ghost.
    pub added: Pattern,
    /// Neither the board's nor a surviving ghost's.
    pub left: Pattern,
    /// Whether `left` is small and seems to repeat.
    pub is_calm: bool,
    /// The board's objects that would be there but for the ghost.
    pub gone: Pattern,
    /// The board's objects that the ghost first met, if they are still there.
    pub met: Pattern,
    pub generation: u64,
}

pub struct Trial {
    /// The board, the ghost, and both.
    runs: [Engine; 3],
    pub floating: Document,
    /// Where the cells are those that the whole board would give.
    exact: Rect,
    end: u64,
    next_look: u64,
    contact: Option<Rect>,
    calmest: Option<Collision>,
}

/// The pieces of `cells` that `chosen` holds to.
fn pieces(cells: &Pattern, chosen: &dyn Fn(&[Cell]) -> bool) -> Result<Pattern> {
    let cells = list(cells);
    let mut waiting: FxHashMap<_, _> = cells.iter().map(|&(x, y, state)| ((x, y), state)).collect();
    let mut kept = Vec::new();
    for cell in cells {
        if waiting.remove(&(cell.0, cell.1)).is_some() {
            let piece = joined(vec![cell], 1, usize::MAX, &mut |x, y| waiting.remove(&(x, y)).unwrap_or(0));
            if chosen(&piece) {
                kept.extend(piece);
            }
        }
    }
    Pattern::from_cells(kept)
}

/// The pieces of `cells` that `other` lacks, or has with more cells on them.
fn pieces_not_in(cells: &Pattern, other: &Pattern) -> Result<Pattern> {
    let changes = cells.difference(other);
    let is_changed =
        |&(x, y, _): &Cell| Rect::new(x, y, 1, 1).widened(1).positions().any(|(x, y)| changes.get(x, y) != 0);
    pieces(cells, &|piece| piece.iter().any(is_changed))
}

impl Trial {
    pub fn new(Setting { board, mode, generations, .. }: &Setting, ghost: &Ghost) -> Result<Self> {
        // Nothing further away can reach the ghost, or be reached by it, in time.
        let light = (generations + BETWEEN_LOOKS * LOOKS_AT_THE_END) * board.rule.reach() as u64;
        let near = ghost.rect.widened(2 * light);
        let has_edge_near =
            board.rule.topology.is_some_and(|grid| !grid.rect().encloses(near.widened(light)));
        let (rule, cells, exact) = match has_edge_near {
            true => (board.rule.clone(), board.pattern.clone(), Rect::PLANE),
            false => (board.rule.on(None), board.pattern.clipped(near), ghost.rect.widened(light)),
        };
        let document =
            |pattern| Document { generation: board.generation % 2, ..Document::new(pattern, rule.clone()) };
        let both = document(ghost.landed_on(&cells, &rule, *mode)?).checked()?.without_trails();
        let [board, floating] =
            [cells, ghost.landed(&rule)?].map(|cells| document(cells).under(both.rule.clone()));
        Ok(Self {
            runs: [&board.checked()?, &floating, &both].map(Engine::new),
            end: both.generation + generations,
            next_look: both.generation,
            floating,
            exact,
            contact: None,
            calmest: None,
        })
    }

    fn snapshots(&self) -> Result<[Pattern; 3]> {
        let [board, alone, both] = self.runs.each_ref().map(Engine::snapshot);
        Ok([board?, alone?, both?].map(|cells| cells.clipped(self.exact)))
    }

    fn look(&self) -> Result<Collision> {
        let [board, alone, both] = self.snapshots()?;
        let (added, changes) = (both.without(&board), both.difference(&board.overlaid(&alone)));
        let has_met = self.contact.is_some() || !changes.is_empty();
        let collision = Collision { has_met, generation: self.next_look, ..Collision::default() };
        if !has_met || added.without(&alone).population() > MOST_CALM_CELLS {
            let left = if has_met { added.clone() } else { Pattern::default() };
            return Ok(Collision { added, left, ..collision });
        }
        let differing = [changes.bounds(), alone.bounds(), self.contact].into_iter().flatten();
        let area = differing.reduce(Rect::union).unwrap_or_default().widened(MARGIN);
        let (board, both) = (board.clipped(area), both.clipped(area));
        let survives = !alone.is_empty() && pieces_not_in(&alone, &both)?.is_empty();
        let (new, gone) = (pieces_not_in(&both, &board)?, pieces_not_in(&board, &both)?);
        let left = if survives { new.without(&alone) } else { new.clone() };
        let is_at_contact = |&(x, y, _): &Cell| self.contact.is_some_and(|at| at.widened(2).contains(x, y));
        let met = pieces(&board.without(&gone), &|piece| piece.iter().any(is_at_contact))?;
        Ok(Collision { survives, is_calm: left.is_empty(), added: new, left, gone, met, ..collision })
    }
}

impl Job for Trial {
    type Output = Collision;

    fn work(&mut self, memory_cap: usize) -> Result<Option<Collision>> {
        if let Some(run) = self.runs.iter_mut().find(|run| run.generation() < self.next_look) {
            run.memory_cap = memory_cap / 3;
            return run.work_towards(self.next_look).map(|()| None);
        }
        if self.next_look < self.end {
            let counts = || self.runs.each_ref().map(Engine::population);
            if self.contact.is_none() && matches!(counts(), [board, alone, both] if board + alone != both) {
                let [board, alone, both] = self.snapshots()?;
                self.contact = both.difference(&board.overlaid(&alone)).bounds();
            }
            self.next_look =
                if self.contact.is_some() { self.end } else { self.end.min(self.next_look + BETWEEN_LOOKS) };
            return Ok(None);
        }
        let latest = self.look()?;
        let is_mess = latest.left.population() > MOST_CALM_CELLS;
        let calmest = match self.calmest.take() {
            Some(earlier) if earlier.left.population() <= latest.left.population() => Collision {
                is_calm: earlier.is_calm || earlier.left.population() == latest.left.population(),
                ..earlier
            },
            _ => latest,
        };
        self.next_look += BETWEEN_LOOKS;
        if is_mess || calmest.left.is_empty() || self.next_look >= self.end + BETWEEN_LOOKS * LOOKS_AT_THE_END
        {
            return Ok(Some(calmest));
        }
        self.calmest = Some(calmest);
        Ok(None)
    }

    fn progress(&self) -> Progress {
        Progress::new("Looking ahead", self.next_look.min(self.end), self.end)
    }
}
