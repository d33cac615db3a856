//! Finds out whether a film can end just where it began.
//!
//! The pictured cells are first run alone, until they come back. If the board has other cells, it is then run
//! beside them, to see that nothing comes into the picture.

use crate::analysis::{Run, later, period_from_start};
use crate::base::error::Result;
use crate::base::geometry::Rect;
use crate::base::job::{Pacer, at_once};
use crate::pattern::{Cells, Document};
use num_integer::{gcd, lcm};

/// Beyond these, no loop is offered.
const MOST_WORK: u64 = 20_000_000;
const MOST_CELLS: u128 = 1_000_000;
/// For at least this many generations, nothing may come in.
const WATCHED: u64 = 1000;

pub struct Loop {
    /// The cells that repeat.
    pub document: Document,
    pub frames: u32,
    /// In cells a frame.
    pub velocity: (f64, f64),
}

async fn stays_alone(
    board: &Document,
    part: &Document,
    area: Rect,
    period: u64,
    pacer: &Pacer,
) -> Result<bool> {
    let mut runs = [Run::new(part, pacer)?, Run::new(board, pacer)?];
    for _ in 0..period.max(WATCHED) {
        let mut seen = [Vec::new(), Vec::new()];
        for (run, cells) in runs.iter_mut().zip(&mut seen) {
            run.step().await?;
            run.engine.each_cell(area, &mut |x, y, state| cells.push((x, y, state)));
            cells.sort_unstable();
            pacer.spend(cells.len() as u64).await;
        }
        if seen[0] != seen[1] {
            return Ok(false);
        }
    }
    Ok(true)
}

/// The generations after which cells that move round a torus are back where they were.
async fn lap(cells: &Document, period: u64, (dx, dy): (i64, i64), pacer: &Pacer) -> Result<Option<u64>> {
    let Some(grid) = cells.rule.finite_grid().map(|grid| grid.rect()) else { return Ok(None) };
    let moves = |side: u64, shift: i64| side / gcd(side, shift.unsigned_abs());
    let lap = period.saturating_mul(lcm(moves(grid.width, dx), moves(grid.height, dy)));
    Ok((later(cells, lap, pacer).await?.pattern == cells.pattern).then_some(lap))
}

/// A loop of what is in `area`, with `step` generations to a frame. Only if it `may_move` does a ship count.
pub fn find_loop(
    board: &Document,
    area: Rect,
    may_move: bool,
    step: u32,
    most_frames: u32,
    memory_cap: usize,
) -> Result<Option<Loop>> {
    let (part, step) = (Document { pattern: board.pattern.clipped(area), ..board.clone() }, step as u64);
    if part.pattern.population() > MOST_CELLS {
        return Ok(None);
    }
    let search = async |pacer: &Pacer| {
        let found = period_from_start(&part, most_frames as u64 * step, pacer).await?;
        let Some(mut repeat) = found else { return Ok(None) };
        if repeat.shift != (0, 0) && !(may_move && part.rule.finite_grid().is_none()) {
            let Some(period) = lap(&part, repeat.period, repeat.shift, pacer).await? else { return Ok(None) };
            (repeat.period, repeat.shift) = (period, (0, 0));
        }
        let frames = repeat.period / gcd(repeat.period, step);
        let speed = |cells: i64| cells as f64 * step as f64 / repeat.period as f64;
        let velocity = (speed(repeat.shift.0), speed(repeat.shift.1));
        let loops = frames <= most_frames as u64
            && (part.pattern == board.pattern
                || stays_alone(board, &part, area, repeat.period, pacer).await?);
        Ok(loops.then(|| Loop { document: part.clone(), frames: frames as u32, velocity }))
    };
    at_once(memory_cap, async |pacer| pacer.within(MOST_WORK, search(pacer)).await.unwrap_or(Ok(None)))
}
