//! Follows some cells one generation at a time, until their shape comes back.
//!
//! A shape that comes back elsewhere repeats only if the grid looks the same from there. So on a torus or the
//! plane it may have moved any way, between dead borders only along them, and on a twisted grid not at all.

use super::run::Run;
use super::shape::{Cell, Shape, bounds, make_room_for};
use crate::base::error::Result;
use crate::base::geometry::{Position, Rect};
use crate::pattern::Cells;
use crate::pattern::leaf::{self, Block};
use crate::rule::{Join, Rule, Topology};
use rustc_hash::FxHashMap;

/// After `after` generations, the cells come back every `period`, moved by `shift`. Cells that die have period 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Repeat {
    pub after: u64,
    pub period: u64,
    pub shift: (i64, i64),
}

pub enum Ending {
    Repeats(Repeat),
    Explodes,
    /// The time was too short to tell.
    Open,
}

pub struct Followed {
    pub ending: Ending,
    /// Every position that was occupied.
    pub trail: Vec<Cell>,
}

/// Whether the grid looks the same after a move across, and after one down.
pub fn free_axes(grid: Option<Topology>) -> (bool, bool) {
    match grid {
        None | Some(Topology { join: Join::Torus { .. }, .. }) => (true, true),
        Some(grid) => (grid.width == 0, grid.height == 0),
    }
}

fn shortest_way(distance: i64, side: u32) -> i64 {
    (distance + side as i64 / 2)
        .checked_rem_euclid(side as i64)
        .map_or(distance, |wrapped| wrapped - side as i64 / 2)
}

#[derive(Default)]
pub struct Recurrence {
    /// When and where each shape was seen, by its fingerprint and what else its future depends on.
    seen: FxHashMap<(u64, u64, Position), (u64, Position)>,
}

impl Recurrence {
    /// Takes each generation in turn.
    pub fn observe(&mut self, cells: Vec<Cell>, rule: &Rule) -> Option<Repeat> {
        let (now, (across, down)) = (self.seen.len() as u64, free_axes(rule.topology));
        let shape = if across && down { Shape::new(cells, rule) } else { Shape::as_given(cells) };
        if shape.cells.is_empty() {
            return Some(Repeat { after: now, period: 1, shift: (0, 0) });
        }
        let fixed = (if across { 0 } else { shape.origin.0 }, if down { 0 } else { shape.origin.1 });
        let key = (shape.fingerprint(), now & rule.alternates() as u64, fixed);
        let (after, then) = self.seen.insert(key, (now, shape.origin))?;
        let mut shift = (shape.origin.0 - then.0, shape.origin.1 - then.1);
        if let Some(torus) = rule.topology.filter(|grid| grid.join == Topology::PLAIN_TORUS) {
            shift = (shortest_way(shift.0, torus.width), shortest_way(shift.1, torus.height));
        }
        Some(Repeat { after, period: now - after, shift })
    }
}

/// The population and the longer side.
pub fn size(cells: &[Cell]) -> (usize, u64) {
    let Rect { width, height, .. } = bounds(cells).unwrap_or_default();
    (cells.len(), width.max(height))
}

/// Whether cells have grown from one size to another further than anything that repeats is taken to.
pub fn has_exploded(from: (usize, u64), to: (usize, u64), rule: &Rule) -> bool {
    to.0 > 12 * from.0 + 400 || rule.finite_grid().is_none() && to.1 / 2 > from.1 + 32 * rule.reach() as u64
}

/// Follows a new run for up to `horizon` generations.
pub async fn follow(run: &mut Run<'_>, horizon: u64) -> Result<Followed> {
    let (rule, mut recurrence) = (run.engine.rule().clone(), Recurrence::default());
    let (mut leaves, mut first_size) = (FxHashMap::<(i64, i64), Block>::default(), None);
    let ending = loop {
        let mut cells = run.room_for_cells().await?;
        run.engine.each_leaf(Rect::PLANE, &mut |x, y, planes| {
            leaf::each_cell(planes, |column, row, state| {
                cells.push((x + column as i64, y + row as i64, state))
            });
            let (trail, now) = (leaves.entry((x, y)).or_default(), leaf::occupied(planes));
            *trail = std::array::from_fn(|row| trail[row] | now[row]);
        });
        let now = size(&cells);
        let first = *first_size.get_or_insert(now);
        match recurrence.observe(cells, &rule) {
            Some(repeat) => break Ending::Repeats(repeat),
            None if has_exploded(first, now, &rule) => break Ending::Explodes,
            None if run.elapsed() == horizon => break Ending::Open,
            None => run.step().await?,
        }
    };
    make_room_for(leaves.values().map(|&block| leaf::population(&[block]) as usize).sum())?;
    let mut trail = Vec::new();
    for ((left, top), block) in leaves {
        leaf::each_cell(&[block], |x, y, _| trail.push((left + x as i64, top + y as i64, 1)));
    }
    Ok(Followed { ending, trail })
}
