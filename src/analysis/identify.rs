//! The answers that are built on [`fate`]: what a pattern is, and which objects it holds.

use super::census::{Census, SHORT_PERIOD, separate};
use super::courses::common_period;
use super::cycle::period_from_start;
use super::fate::{Fate, Limits, MOST_CELLS, fate};
use super::identity::{Growth, Identity, Kind, Tally};
use super::measuring::measured;
use super::names::{Spelling, labelled};
use super::object::Object;
use super::recurrence::{Ending, Repeat, follow};
use super::run::Run;
use super::shape::{Shape, list, make_room_for};
use crate::base::error::{Result, refuse};
use crate::base::job::{Pacer, Progress};
use crate::pattern::{Document, Pattern};

/// The longest period that a census looks for.
const LONGEST_PERIOD: u64 = 1 << 15;
/// Enough to see a ship that has just been made draw clear of its neighbours.
const BRIEFLY: Limits = Limits { generations: 120, work: 2_000_000, ..Limits::IDENTIFY };
const WORK_TO_SEE_A_REPEAT: u64 = 16_000_000;
/// A pattern on a finite grid is also tried on the plane, but only if it is small, and not for long.
const OFF_GRID: Limits = Limits { generations: 2048, cells: 20_000, work: 20_000_000 };
const MOST_CELLS_OFF_GRID: u128 = 2000;
/// How many cells are listed, at most, to see ships come round a torus.
const MOST_CELL_STEPS_OF_A_LAP: u128 = 1 << 25;

/// Refuses a board that is too large for a census.
pub fn check_size(board: &Document) -> Result<()> {
    if board.pattern.population() > MOST_CELLS {
        refuse!(
            Limit,
            "There are too many cells to examine: the limit is {MOST_CELLS}. Select a part of the board."
        );
    }
    Ok(())
}

/// The objects of a board as it is now, by kind.
///
/// # Errors
/// If it has more than 2^20 cells, would take too long, or the memory runs out.
pub async fn census(board: &Document, pacer: &Pacer) -> Result<Vec<Tally>> {
    check_size(board)?;
    pacer.report(|| Progress::open("Counting objects"));
    make_room_for(board.pattern.population() as usize)?;
    let separating = separate(list(&board.pattern), &board.rule, board.generation, LONGEST_PERIOD, pacer);
    let Some(census) = pacer.within(Limits::SETTLE.work, Box::pin(separating)).await.transpose()? else {
        refuse!(Limit, "Telling these objects apart would take too long. Select a part of the board.");
    };
    if census.unsettled.is_empty() {
        return Ok(census.tallies(&board.rule, board.generation));
    }
    if let Fate::Settles { after: 0, board, objects } = fate(board, BRIEFLY, pacer).await? {
        return Ok(Census { objects, unsettled: Vec::new() }.tallies(&board.rule, board.generation));
    }
    // What is too large to take apart is still an object, if it repeats.
    let repeat = pacer.within(WORK_TO_SEE_A_REPEAT, period_from_start(board, LONGEST_PERIOD, pacer)).await;
    let Some(repeat) = repeat.transpose()?.flatten() else {
        return Ok(census.tallies(&board.rule, board.generation));
    };
    let (identity, cells) = (repeating(repeat), list(&board.pattern));
    let label = Spelling::default().label(&identity, cells.len()).unwrap_or_default();
    let identity = labelled(identity, Some(&label), &board.rule);
    Ok(vec![Tally { identity, count: 1, label, sample: Shape::new(cells.clone(), &board.rule).cells, cells }])
}

/// What objects are as a whole, if they keep together.
fn together(objects: &[Object]) -> Option<Identity> {
    let first =
        objects.first().filter(|first| objects.iter().all(|object| object.velocity() == first.velocity()))?;
    if objects.len() == 1 {
        return Some(first.identity().clone());
    }
    let period = common_period(objects.iter().map(|object| object.identity().period))?;
    let rounds = (period / first.identity().period) as i64;
    Some(Identity::repeating(
        period,
        (first.identity().dx.checked_mul(rounds)?, first.identity().dy.checked_mul(rounds)?),
    ))
}

fn repeating(Repeat { after, period, shift }: Repeat) -> Identity {
    Identity { after, ..Identity::repeating(period, shift) }
}

fn growing(growth: Growth) -> Identity {
    let apgcode =
        growth.apgcodes.first().filter(|first| growth.apgcodes.iter().all(|code| code == *first)).cloned();
    Identity { kind: growth.kind.into(), apgcode, growth: Some(growth), ..Identity::default() }
}

/// What a board with this fate is as a whole, without its figures.
pub fn identity_of(fate: &Fate) -> Identity {
    match fate {
        &Fate::Dies { after } => Identity { kind: Kind::Dies, after, ..Identity::default() },
        &Fate::Repeats { repeat, .. } => repeating(repeat),
        Fate::Settles { after, objects, .. } => {
            together(objects).map(|whole| Identity { after: *after, ..whole }).unwrap_or_default()
        }
        Fate::Grows(growth) => growing(growth.clone()),
        Fate::Undecided(_) => Identity::default(),
    }
}

/// A ship or a gun on a grid is that, though the edges will turn it or end it.
async fn apart_from_grid(board: &Document, pacer: &Pacer) -> Result<Option<Identity>> {
    let Some(grid) = board.rule.topology.filter(|_| board.pattern.population() <= MOST_CELLS_OFF_GRID) else {
        return Ok(None);
    };
    let plane = board.rule.on(None);
    let Census { objects, unsettled } =
        separate(list(&board.pattern), &board.rule, board.generation, 16 * SHORT_PERIOD, pacer).await?;
    if unsettled.is_empty() {
        return Ok(together(&objects)
            .filter(|whole| whole.kind == Kind::Spaceship && (objects.len() == 1 || !grid.is_twisted())));
    }
    if !grid.is_finite() || plane.check_grid().is_err() {
        return Ok(None);
    }
    let pattern = Pattern::from_cells(Shape::new(list(&board.pattern), &board.rule).cells)?;
    Ok(match fate(&Document { pattern, rule: plane, ..board.clone() }, OFF_GRID, pacer).await? {
        // Anything slower to start might have met itself across an edge first.
        Fate::Grows(growth) if growth.after <= 2 * growth.period.max(SHORT_PERIOD) => Some(growing(growth)),
        _ => None,
    })
}

/// On a torus, a board may come back moved across an edge, and ships that fly apart come round again.
async fn on_torus(settled: &Document, after: u64, limits: Limits, pacer: &Pacer) -> Result<Option<Identity>> {
    let horizon =
        limits.generations.min((MOST_CELL_STEPS_OF_A_LAP / settled.pattern.population().max(1)) as u64);
    if settled.rule.topology.is_none() || settled.pattern.population() > MOST_CELLS {
        return Ok(None);
    }
    Ok(match follow(&mut Run::new(settled, pacer)?, horizon).await?.ending {
        Ending::Repeats(repeat) => Some(repeating(Repeat { after: after + repeat.after, ..repeat })),
        Ending::Explodes | Ending::Open => None,
    })
}

/// What a pattern is or becomes, with its name and figures. With `within`, it must repeat or die by then.
///
/// # Errors
/// If the memory runs out.
pub async fn identify(board: &Document, within: Option<u64>, pacer: &Pacer) -> Result<Identity> {
    let limits = within.map_or(Limits::IDENTIFY, |generations| Limits::IDENTIFY.within(generations));
    let (identity, first) = match Box::pin(apart_from_grid(board, pacer)).await? {
        Some(identity) => (identity, None),
        None => match fate(board, limits, pacer).await? {
            ref fate @ (Fate::Repeats { ref board, .. } | Fate::Settles { ref board, .. }) => {
                let mut whole = identity_of(fate);
                if whole.kind == Kind::Unknown || matches!(fate, Fate::Repeats { .. }) {
                    let after = fate.settles_after().unwrap_or(0);
                    whole = on_torus(board, after, limits, pacer).await?.unwrap_or(whole);
                }
                (whole, Some(board.clone()))
            }
            fate => (identity_of(&fate), None),
        },
    };
    if within.is_some_and(|generations| identity.after.saturating_add(identity.period) > generations) {
        return Ok(Identity::default());
    }
    measured(identity, first.as_ref().unwrap_or(board), pacer).await
}
