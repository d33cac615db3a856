//! Checks the course's challenges, by running what has been built.

use super::feedback::{Feedback, not_yet, solved};
use crate::analysis::{Kind, Run, identify, later};
use crate::base::error::Result;
use crate::base::job::Pacer;
use crate::circuit::{PERIOD, Wiring};
use crate::editor::console::Console;
use crate::pattern::Document;

/// Long enough for all on these small boards to have met, and a whole number of periods.
const LONG_ENOUGH: u64 = 30 * PERIOD;
const CELLS_IN_A_GLIDER: u128 = 5;

pub async fn cancel(given: &Document, drawn: &Document, pacer: &Pacer) -> Result<Feedback> {
    let added = Document { pattern: drawn.pattern.without(&given.pattern), ..drawn.clone() };
    let is_one_more = drawn.pattern.population() == 2 * CELLS_IN_A_GLIDER
        && added.pattern.population() == CELLS_IN_A_GLIDER
        && identify(&added, Some(PERIOD), pacer).await?.kind == Kind::Spaceship;
    if !is_one_more {
        return Ok(not_yet("Keep the first glider, and add just one more. Press − to take one off."));
    }
    let end = later(drawn, LONG_ENOUGH, pacer).await?.pattern;
    let apart = later(given, LONG_ENOUGH, pacer).await?.pattern;
    Ok(match end.is_empty() {
        true => solved("Both vanish, and leave nothing. Press Play to watch."),
        false if apart.without(&end).is_empty() => not_yet("These two miss each other. Press Play to see."),
        false => not_yet("They crash, but leave a wreck. Press Play to see."),
    })
}

pub async fn stop(given: &Document, drawn: &Document, pacer: &Pacer) -> Result<Feedback> {
    let (end, gun) = (later(drawn, LONG_ENOUGH, pacer).await?, given.pattern.bounds().unwrap_or_default());
    Ok(if end.pattern.clipped(gun) != later(given, LONG_ENOUGH, pacer).await?.pattern.clipped(gun) {
        not_yet("That wrecks the gun. Press Play to see.")
    } else if later(&end, PERIOD, pacer).await?.pattern != end.pattern {
        not_yet("Gliders still get away. Press Play to see why.")
    } else {
        solved("Every glider is eaten. A switch is just that: an eater that you put down or lift.")
    })
}

/// Tries every row. `lit` has the lamp for each, with the first input as the highest digit.
pub async fn gate(lit: &[bool], given: &Document, drawn: &Document, pacer: &Pacer) -> Result<Feedback> {
    let wiring = Wiring::read(&given.about).unwrap_or_default();
    let (inputs, mut has_strays) = (wiring.inputs(), false);
    for (row, &is_lit) in lit.iter().enumerate() {
        let (mut run, mut settings) = (Run::new(drawn, pacer)?, Vec::new());
        for (input, digit) in inputs.iter().zip((0..inputs.len()).rev()) {
            for (x, y, state) in wiring.set(&run.engine, input, row >> digit & 1 == 1)? {
                run.engine.set(x, y, state)?;
            }
            settings.push(format!("{input} = {}", row >> digit & 1));
        }
        run.advance(LONG_ENOUGH).await?;
        if wiring.lit(&run.engine) != [is_lit] {
            let (is, wanted) = if is_lit { ("dark", "lit") } else { ("lit", "dark") };
            return Ok(not_yet(format!(
                "With {}, the lamp is {is}. It should be {wanted}.",
                settings.join(" and ")
            )));
        }
        let before = run.engine.population();
        run.advance(PERIOD).await?;
        has_strays |= run.engine.population() != before + CELLS_IN_A_GLIDER * is_lit as u128;
    }
    Ok(match has_strays {
        true => not_yet("The lamp is right, but stray gliders get away. They would wreck the next gate."),
        false => solved("The lamp is right for every setting. Press Play, and try the switches."),
    })
}

/// For a challenge that is solved by working the switches, and waiting for the lamps.
pub fn seen(row: u32, lamps: &[bool], praise: &str, console: &Console) -> Option<Feedback> {
    console.lamps_in_row(row).map(|shown| match shown == lamps {
        true => solved(praise),
        false => not_yet("The circuit is broken. Start again mends it."),
    })
}
