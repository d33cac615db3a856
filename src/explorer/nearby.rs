//! The rules that are one change away from a board's, and those of them in which its object still works.

use crate::analysis::{identify, later};
use crate::base::error::{Result, refuse};
use crate::base::job::Pacer;
use crate::pattern::Document;
use serde::Serialize;
use tsify::Tsify;

/// The object must repeat within so many generations.
const LONGEST_PERIOD: u64 = 2048;
/// A rule under which following it takes more than this has surely wrecked it.
const MOST_WORK: u64 = 2_000_000;

#[derive(Serialize, Tsify)]
pub struct Neighbour {
    pub rule: String,
    /// Such as "+B6".
    pub change: String,
    /// The same in words.
    pub about: String,
}

/// With `keeping_object`, only those in which the cells go through their period to the same end. Those are few, so single
/// shapes are switched too.
pub async fn nearby(board: &Document, keeping_object: bool, pacer: &Pacer) -> Result<Vec<Neighbour>> {
    let alone = Document { rule: board.rule.on(None), ..board.clone() }.without_trails();
    let mut wanted = None;
    if keeping_object {
        let identity = identify(&alone, Some(LONGEST_PERIOD), pacer).await?;
        let generations = identity
            .growth
            .map_or(identity.after + identity.period, |growth| growth.after + 2 * growth.period);
        if identity.kind == crate::analysis::Kind::Dies || generations == 0 {
            refuse!(Argument, "The selection was not seen to repeat, so there is no object to keep working.");
        }
        wanted = Some((generations, later(&alone, generations, pacer).await?.pattern));
    }
    let mut neighbours = Vec::new();
    for edit in board.rule.single_edits(keeping_object) {
        let Some(rule) = board.rule.edited(&edit).ok().filter(|rule| rule.check_grid().is_ok()) else {
            continue;
        };
        if let Some((generations, cells)) = &wanted {
            let Ok(tried) = board.under(rule.on(None)).without_trails().checked() else { continue };
            let end = pacer.within(MOST_WORK, later(&tried, *generations, pacer)).await;
            if !matches!(end, Some(Ok(end)) if end.pattern == *cells) {
                continue;
            }
        }
        let (change, about) = board.rule.describe_edit(&edit);
        neighbours.push(Neighbour { rule: rule.spelling().to_owned(), change, about });
    }
    Ok(neighbours)
}
