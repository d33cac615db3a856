//! Finds when an object appears in a soup, and a frame that then holds it and nothing else.

use super::soup_run::Outcome;
use crate::analysis::{Cell, Object, Run, SHORT_PERIOD, bounds, identify, islands, separate};
use crate::base::error::Result;
use crate::base::geometry::Rect;
use crate::base::job::Pacer;
use crate::pattern::{Cells, Document};

/// The room around an object, unless a neighbour stays that close.
const MARGINS: [u64; 3] = [2, 1, 0];
/// How long after the soup has settled a clear view is waited for.
const LONGEST_WAIT: u64 = 256;
/// The pieces of an engine lie no further apart, and it needs nothing further off than one of `ENGINE_MARGINS`.
const ENGINE_GAP: u64 = 64;
const ENGINE_MARGINS: [u64; 4] = [2, 8, 16, 32];
/// An engine is tried at so many moments, this many generations apart.
const MOMENTS: u64 = 24;
const BETWEEN_MOMENTS: u64 = 50;

async fn object(soup: &Document, object: &Object, end: u64, pacer: &Pacer) -> Result<Option<(u64, Rect)>> {
    let (mut run, mut frames) = (Run::new(soup, pacer)?, MARGINS.map(|_| None));
    while run.elapsed() <= end + LONGEST_WAIT {
        let cells: Vec<Cell> = object.cells_at(run.elapsed(), None).collect();
        if cells.iter().any(|&(x, y, state)| run.engine.get(x, y) != state) {
            frames.fill(None);
        } else {
            for (frame, margin) in frames.iter_mut().zip(MARGINS).filter(|(frame, _)| frame.is_none()) {
                let (area, mut population) = (bounds(&cells).unwrap_or_default().widened(margin), 0);
                run.engine.each_cell(area, &mut |_, _, _| population += 1);
                *frame = (population == cells.len()).then_some((run.elapsed(), area));
            }
        }
        run.step().await?;
    }
    // Another object may lie within its box for good.
    let own = || Some((end, bounds(&object.cells_at(end, None).collect::<Vec<_>>())?));
    Ok(frames.into_iter().flatten().next().or_else(own))
}

/// What grows has no cells of its own. A frame around its restless part counts if Identify gives its code.
async fn engine(soup: &Document, apgcode: &str, end: u64, pacer: &Pacer) -> Result<Option<(u64, Rect)>> {
    let mut run = Run::new(soup, pacer)?;
    run.advance(end).await?;
    for _ in 0..MOMENTS {
        let board = run.board(soup)?;
        let census = separate(run.cells().await?, &soup.rule, run.elapsed(), SHORT_PERIOD, pacer).await?;
        for pieces in islands(census.unsettled.concat(), ENGINE_GAP, None) {
            for frame in ENGINE_MARGINS.map(|margin| bounds(&pieces).unwrap_or_default().widened(margin)) {
                let alone = Document { pattern: board.pattern.clipped(frame), ..board.clone() };
                if identify(&alone, None, pacer).await?.apgcode.as_deref() == Some(apgcode) {
                    return Ok(Some((run.elapsed(), frame)));
                }
            }
        }
        run.advance(BETWEEN_MOMENTS).await?;
    }
    Ok(None)
}

/// The generation and the frame.
pub async fn sight(
    soup: &Document,
    outcome: &Outcome,
    apgcode: &str,
    pacer: &Pacer,
) -> Result<Option<(u64, Rect)>> {
    match outcome.objects.iter().find(|object| object.orbit.label == apgcode) {
        Some(found) => object(soup, found, outcome.generation, pacer).await,
        None if outcome.generation > 0 && apgcode.starts_with("yl") => {
            engine(soup, apgcode, outcome.generation, pacer).await
        }
        None => Ok(None),
    }
}
