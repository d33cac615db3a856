//! Proves that a board grows regularly for ever, and says how.
//!
//! Take a period in which everything on the board comes back. Each cell then has a *stride*, by which it moves in
//! every period: none for ash and guns, and others for each kind of ship and each engine. A stream of gliders has
//! two, as it moves with its gliders and also stays with its gun. So the future can be written down (`model`): each
//! part moves by its stride, and each stream gains a slice in every period.
//!
//! Parts with different strides draw apart, so after a time that arithmetic gives (`horizon`), whatever could ever
//! meet has met, or passes by as it did before. If the true board agrees with the model cell for cell until then,
//! it always will. A sawtooth fails there, when its stream catches up with what it was fired at.

mod horizon;
mod model;
mod strides;

use super::census::{Census, islands, separate};
use super::courses::common_period;
use super::identity::{Growth, GrowthKind, Kind, Tally};
use super::object::Object;
use super::run::{Run, later};
use super::shape::{Cell, list, moved};
use super::trend::Trend;
use crate::base::error::Result;
use crate::base::job::Pacer;
use crate::pattern::Document;
use model::{Model, Stream};
use rustc_hash::FxHashSet;
use strides::{Stride, times};

/// The board may take this many of its population's periods to come back, as when an engine comes back turned.
const MULTIPLES: [u64; 4] = [1, 2, 4, 3];
/// The longest period of what is emitted.
const LONGEST_PERIOD: u64 = 1024;
/// A slice is counted among this many copies of itself on either side, so that no object is cut.
const COPIES: i64 = 8;
const LONGEST_PERIOD_OF_A_CODE: u64 = 1 << 13;

/// A stream, with the end that makes it.
struct Emission {
    engine: Stride,
    census: Census,
}

/// The objects of one slice move with one end of a stream, and the other end is its engine. There is no answer if
/// the slice falls into pieces that are no objects.
async fn emission(stream: &Stream, board: &Document, period: u64, pacer: &Pacer) -> Result<Option<Emission>> {
    let [from, to] = stream.ends;
    let copies =
        (-COPIES..=COPIES).flat_map(|copy| moved(&stream.slice, times((to.0 - from.0, to.1 - from.1), copy)));
    let middle: FxHashSet<Cell> = stream.slice.iter().copied().collect();
    let mut pieces = islands(copies.collect(), 2 * board.rule.reach() as u64, None);
    pieces.retain(|piece| piece.iter().min().is_some_and(|first| middle.contains(first)));
    let (plane, longest_period) = (board.rule.on(None), LONGEST_PERIOD.min(period));
    let mut census = separate(pieces.concat(), &plane, board.generation, longest_period, pacer).await?;
    // Ships that follow closely may change each other's sparks. Alone, they are soon themselves again.
    let is_disturbed = !census.unsettled.is_empty();
    if is_disturbed {
        let mut run = Run::of(&pieces.concat(), &plane, board.generation, pacer)?;
        run.advance(longest_period).await?;
        census =
            separate(run.cells().await?, &plane, board.generation + longest_period, longest_period, pacer)
                .await?;
    }
    let is_carried_by = |stride: Stride| {
        let velocity = (stride.0 as f64 / period as f64, stride.1 as f64 / period as f64);
        let moves_so = |object: &Object| object.velocity() == velocity;
        census.objects.iter().any(moves_so) && (!is_disturbed || census.objects.iter().all(moves_so))
    };
    // A wick is no object, and is stretched by its faster end.
    let is_faster = from.0.abs() + from.1.abs() > to.0.abs() + to.1.abs();
    let engine = if is_carried_by(to) || !is_carried_by(from) && is_faster { from } else { to };
    let is_known =
        pieces.is_empty() || census.unsettled.is_empty() && (is_carried_by(from) || is_carried_by(to));
    Ok(is_known.then_some(Emission { engine, census }))
}

/// How often, within the model's period, the engines come back and have emitted the same.
async fn rounds(model: &Model, engines: &[Stride], emits: &[Tally], pacer: &Pacer) -> Result<u64> {
    let mut run = Run::new(&model.board, pacer)?;
    let cores: Vec<Vec<Cell>> = engines.iter().map(|&engine| model.core(engine)).collect();
    for rounds in (2..=model.period).rev().filter(|&rounds| model.period.is_multiple_of(rounds)) {
        let divides = |number: i64| number % rounds as i64 == 0;
        if emits.iter().all(|tally| divides(tally.count as i64))
            && engines.iter().all(|&(dx, dy)| divides(dx) && divides(dy))
        {
            run.advance(model.period / rounds - run.elapsed()).await?;
            let is_back = |(&(dx, dy), core): (&Stride, &Vec<Cell>)| {
                moved(core, (dx / rounds as i64, dy / rounds as i64))
                    .all(|(x, y, state)| run.engine.get(x, y) == state)
            };
            if engines.iter().zip(&cores).all(is_back) {
                return Ok(rounds);
            }
        }
    }
    Ok(1)
}

/// Catagolue's code, from the populations of one engine alone, as other objects would change it.
async fn apgcode(model: &Model, engine: Stride, pacer: &Pacer) -> Result<Option<String>> {
    let Document { pattern, rule, generation, .. } = &model.board;
    if rule.last_state() > 1 || model.period > LONGEST_PERIOD_OF_A_CODE {
        return Ok(None);
    }
    let own: FxHashSet<Cell> = model.part(engine).iter().copied().collect();
    let mut pieces = islands(list(pattern), 2 * rule.reach() as u64, rule.topology);
    pieces.retain(|piece| 2 * piece.iter().filter(|cell| own.contains(cell)).count() > piece.len());
    let (mut run, mut populations) = (Run::of(&pieces.concat(), rule, *generation, pacer)?, Vec::new());
    while run.elapsed() < 4 * model.period.max(64) {
        populations.push(run.engine.population());
        run.step().await?;
    }
    Ok(Trend::of(&populations).filter(|trend| trend.gain > 0).map(|trend| trend.apgcode()))
}

async fn describe(model: &Model, pacer: &Pacer) -> Result<Option<Growth>> {
    let (mut engines, mut emitted, mut stretches) = (Vec::new(), Census::default(), false);
    for stream in &model.streams {
        let Some(Emission { engine, mut census }) =
            emission(stream, &model.board, model.period, pacer).await?
        else {
            return Ok(None);
        };
        stretches |= census.objects.is_empty();
        emitted.objects.append(&mut census.objects);
        if !engines.contains(&engine) {
            engines.push(engine);
        }
    }
    let mut emits = emitted.tallies(&model.board.rule.on(None), model.board.generation);
    let rounds = rounds(model, &engines, &emits, pacer).await?;
    for tally in &mut emits {
        (tally.count, tally.cells) = (tally.count / rounds as usize, Vec::new());
    }
    let mut apgcodes = Vec::new();
    for &engine in &engines {
        apgcodes.extend(apgcode(model, engine, pacer).await?);
    }
    let (dx, dy) = engines
        .into_iter()
        .max_by_key(|&engine| (engine != (0, 0), model.part(engine).len()))
        .unwrap_or_default();
    let kind = match (dx, dy) {
        (0, 0) => GrowthKind::Gun,
        _ if !stretches && emits.iter().all(|tally| tally.identity.kind == Kind::Spaceship) => {
            GrowthKind::Rake
        }
        _ => GrowthKind::Puffer,
    };
    let (dx, dy) = (dx / rounds as i64, dy / rounds as i64);
    Ok(Some(Growth { kind, period: model.period / rounds, dx, dy, emits, after: 0, apgcodes }))
}

/// For a board that has run for `age` generations, and whose population rises alike in every `period`.
pub async fn prove_growth(board: &Document, age: u64, period: u64, pacer: &Pacer) -> Result<Option<Growth>> {
    for multiple in MULTIPLES {
        if let Some(model) = Model::fit(board, age, period * multiple, pacer).await? {
            return Ok(if model.holds_for_ever(pacer).await? {
                describe(&model, pacer).await?
            } else {
                None
            });
        }
    }
    Ok(None)
}

/// A period to try for a gun whose ships are so slow that the population shows none yet: the time until all is back
/// where the pattern started, and until the ships that have come by then are in phase too.
pub async fn gun_period(start: &Document, board: &Document, pacer: &Pacer) -> Result<Option<u64>> {
    let home = start.pattern.bounds().unwrap_or_default();
    let (mut cells, mut run) = (list(&board.pattern.clipped(home)), Run::new(board, pacer)?);
    while !cells.is_empty() && run.elapsed() < (board.generation - start.generation) / 2 {
        run.step().await?;
        // The cell that was last missing is tried first.
        if let Some(missing) = cells.iter().position(|&(x, y, state)| run.engine.get(x, y) != state) {
            cells.swap(0, missing);
            continue;
        }
        let period = run.elapsed();
        let ships = list(&later(board, period, pacer).await?.pattern.without(&board.pattern));
        let census = separate(ships, &board.rule, board.generation + period, LONGEST_PERIOD, pacer).await?;
        return Ok(common_period(census.objects.iter().map(|ship| ship.identity().period).chain([period])));
    }
    Ok(None)
}
