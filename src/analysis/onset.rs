//! Finds the first generation since which a board has been just the objects that it ends as.
//!
//! The objects are run backwards by arithmetic, and compared with earlier boards. Once a board agrees with them, so
//! does each later one until two of them come near each other. There the comparison goes on step by step, as a ship
//! may strike a spark in passing and fly on unchanged.

use super::courses::first_meeting;
use super::object::Object;
use super::run::{Run, later};
use crate::base::error::Result;
use crate::base::job::Pacer;
use crate::pattern::Document;
use crate::rule::Rule;

/// A longer stretch between two boards is halved before it is searched step by step.
const LONGEST_SCAN: u64 = 192;

/// Whether a board with this population and these states is just the objects.
pub fn agrees(
    objects: &[Object],
    rule: &Rule,
    generation: u64,
    population: u128,
    state: impl Fn(i64, i64) -> u8,
) -> bool {
    let mut cells = objects.iter().flat_map(|object| object.cells_at(generation, rule.topology));
    objects.iter().map(|object| object.population_at(generation) as u128).sum::<u128>() == population
        && cells.all(|(x, y, wanted)| state(x, y) == wanted)
}

/// `boards` are earlier ones in order, from the very first. The objects were found at generation `end`.
pub async fn onset(objects: &[Object], boards: &[Document], end: u64, pacer: &Pacer) -> Result<Document> {
    let is_made_of_them = |board: &Document| {
        agrees(objects, &board.rule, board.generation, board.pattern.population(), |x, y| {
            board.pattern.get(x, y)
        })
    };
    let last_other = boards.iter().rposition(|board| !is_made_of_them(board));
    let mut from = boards[last_other.unwrap_or(0)].clone();
    if let Some(index) = last_other {
        let mut until = boards.get(index + 1).map_or(end, |board| board.generation);
        while until - from.generation > LONGEST_SCAN {
            let middle = later(&from, (until - from.generation) / 2, pacer).await?;
            if is_made_of_them(&middle) { until = middle.generation } else { from = middle }
        }
    }
    let (mut run, mut since) = (Run::new(&from, pacer)?, None);
    loop {
        let generation = from.generation + run.elapsed();
        pacer.spend(objects.len() as u64 / 4).await;
        if !agrees(objects, &from.rule, generation, run.engine.population(), |x, y| run.engine.get(x, y)) {
            since = None;
            run.step().await?;
            continue;
        }
        let board = since.take().map_or_else(|| run.board(&from), Ok)?;
        match first_meeting(objects, &from.rule, generation, pacer).await {
            Some(meeting) if generation.saturating_add(meeting) < end => run.advance(meeting.max(1)).await?,
            _ => return Ok(board),
        }
        since = Some(board);
    }
}
