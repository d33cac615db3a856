//! Records an area as a GIF: for the frames asked for, or for exactly one period if it repeats within those.
//!
//! The area's cells are first run alone, to find their period. If there is cause to doubt it, because the
//! board has other cells, the whole board is then run beside them, to see that nothing comes in.

use crate::analysis::{Kind, Run, Shape, identify};
use crate::base::error::{Result, refuse};
use crate::base::geometry::Rect;
use crate::base::job::{Pacer, Progress, Task};
use crate::engine::Engine;
use crate::pattern::{Cells, Document};
use crate::render::{Animation, Painter, Shot};
use serde_bytes::ByteBuf;

const MOST_FRAMES: u64 = 1000;
const LONGEST_SIDE: usize = 640;
const WORK_TO_FIND_A_PERIOD: u64 = 20_000_000;

#[derive(serde::Serialize, tsify::Tsify)]
pub struct Gif {
    pub bytes: ByteBuf,
    /// If it loops exactly.
    pub period: Option<u32>,
}

/// Where the cells in an area are, and the fingerprint of their shape.
fn cells_in(engine: &Engine, area: Rect) -> ((i64, i64), u64) {
    let mut cells = Vec::new();
    engine.each_cell(area, &mut |x, y, state| cells.push((x, y, state)));
    let shape = Shape::as_given(cells);
    (shape.origin, shape.fingerprint())
}

/// The period of an area, if it is at most the shot's frames and nothing comes in.
async fn period(board: &Document, pictured: &Document, shot: Shot, pacer: &Pacer) -> Result<Option<u64>> {
    let found = pacer
        .within(WORK_TO_FIND_A_PERIOD, identify(pictured, Some(shot.frames), pacer))
        .await
        .transpose()?;
    let Some(found) =
        found.filter(|found| matches!(found.kind, Kind::Oscillator | Kind::StillLife) && found.after == 0)
    else {
        return Ok(None);
    };
    if pictured.pattern != board.pattern {
        let (mut alone, mut whole) = (Run::new(pictured, pacer)?, Run::new(board, pacer)?);
        while whole.elapsed() < MOST_FRAMES {
            pacer.report(|| Progress::new("Checking that it loops", whole.elapsed(), MOST_FRAMES));
            alone.step().await?;
            whole.step().await?;
            pacer.spend(alone.engine.population() as u64).await;
            if cells_in(&alone.engine, shot.area) != cells_in(&whole.engine, shot.area) {
                return Ok(None);
            }
        }
    }
    Ok(Some(found.period))
}

pub fn record(
    board: Document,
    area: Rect,
    painter: Painter,
    frames: u64,
    hundredths: u16,
) -> Result<Task<Gif>> {
    if !(1..=MOST_FRAMES).contains(&frames) {
        refuse!(Limit, "A GIF can hold 1 to {MOST_FRAMES} generations.");
    }
    Ok(Task::new("Looking for a repeat", async move |pacer| {
        let pictured = Document { pattern: board.pattern.clipped(area), ..board.clone() };
        let shot = Shot { area, longest_side: LONGEST_SIDE, frames, loops: false, hundredths };
        let period = period(&board, &pictured, shot, pacer).await?;
        let shot = Shot { frames: period.unwrap_or(frames), loops: period.is_some(), ..shot };
        let bytes =
            pacer.finish(Animation::new(if shot.loops { &pictured } else { &board }, painter, shot)?).await?;
        Ok(Gif { bytes: bytes.into(), period: period.map(|period| period as u32) })
    }))
}
