//! Notices that a whole board has come back, however large it is, and finds since when and how often it does.
//!
//! This is Brent's method: the board is compared with one that was kept, which is replaced at doubling ages. That
//! gives some multiple of the period. Its prime factors are then divided out one by one, and the first generation
//! of the cycle is found by halving.

use super::recurrence::{Repeat, free_axes, has_exploded, size};
use super::run::{Run, later};
use super::shape::list;
use crate::base::error::Result;
use crate::base::job::Pacer;
use crate::pattern::Document;

/// How far the cells have moved, if they are the same and have the same future.
pub fn shift_between(earlier: &Document, later: &Document) -> Option<(i64, i64)> {
    let is_in_step = !earlier.rule.alternates() || earlier.generation % 2 == later.generation % 2;
    if !is_in_step || earlier.pattern.population() != later.pattern.population() {
        return None;
    }
    let [from, to] = [earlier, later].map(|board| board.pattern.bounds().unwrap_or_default());
    let (dx, dy, (across, down)) = (to.x - from.x, to.y - from.y, free_axes(earlier.rule.topology));
    let is_possible =
        (from.width, from.height) == (to.width, to.height) && (across || dx == 0) && (down || dy == 0);
    (is_possible && earlier.pattern.moved(dx, dy).is_ok_and(|moved| moved == later.pattern))
        .then_some((dx, dy))
}

/// How a board comes back just as it is now, if it does within `longest` generations.
pub async fn period_from_start(board: &Document, longest: u64, pacer: &Pacer) -> Result<Option<Repeat>> {
    let (mut run, start) = (Run::new(board, pacer)?, size(&list(&board.pattern)));
    for period in 1..=longest {
        run.step().await?;
        let population = run.engine.population();
        pacer.spend(population as u64 / 32).await;
        if population == board.pattern.population() {
            pacer.spend(population as u64).await;
            if let Some(shift) = shift_between(board, &run.board(board)?) {
                return Ok(Some(Repeat { after: 0, period, shift }));
            }
        }
        if period.is_power_of_two() && has_exploded(start, size(&run.cells().await?), &board.rule) {
            break;
        }
    }
    Ok(None)
}

fn prime_factors(mut number: u64) -> Vec<u64> {
    let (mut factors, mut factor) = (Vec::new(), 2);
    while factor * factor <= number {
        if number.is_multiple_of(factor) {
            factors.push(factor);
            number /= factor;
        } else {
            factor += 1;
        }
    }
    factors.extend((number > 1).then_some(number));
    factors
}

/// For a board, `kept`, that is back after `period` generations. Also gives the first board of the cycle.
pub async fn cycle(
    start: &Document,
    kept: &Document,
    mut period: u64,
    pacer: &Pacer,
) -> Result<(Repeat, Document)> {
    for factor in prime_factors(period) {
        if shift_between(kept, &later(kept, period / factor, pacer).await?).is_some() {
            period /= factor;
        }
    }
    let (mut first, mut until) = (kept.clone(), kept.generation);
    let mut pair = [start.clone(), later(start, period, pacer).await?];
    if shift_between(&pair[0], &pair[1]).is_some() {
        (first, until) = (start.clone(), start.generation);
    }
    while until > pair[0].generation + 1 {
        let half = (until - pair[0].generation) / 2;
        let middle = [later(&pair[0], half, pacer).await?, later(&pair[1], half, pacer).await?];
        match shift_between(&middle[0], &middle[1]) {
            Some(_) => (first, until) = (middle[0].clone(), middle[0].generation),
            None => pair = middle,
        }
    }
    let shift = shift_between(&first, &later(&first, period, pacer).await?).unwrap_or_default();
    Ok((Repeat { after: first.generation - start.generation, period, shift }, first))
}
