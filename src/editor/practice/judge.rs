//! Checks what has been drawn for a challenge. The boards are small, but some take a while to settle.

use super::feedback::{Feedback, not_yet, solved};
use super::lessons::Challenge;
use super::logic;
use crate::analysis::{Fate, Kind, Limits, census, fate, identify, later};
use crate::base::error::{Result, refuse};
use crate::base::job::Pacer;
use crate::base::wording::counted;
use crate::pattern::Document;

const LONGEST_PERIOD: u64 = 200;
const LEAST_STILL_CELLS: u128 = 5;
const FEW_CELLS: u128 = 5;
const LONG_LIFE: u64 = 1000;
const GROWS: &str = "That grows for ever. Try another shape.";

struct Judge<'a> {
    given: Document,
    drawn: Document,
    pacer: &'a Pacer,
}

fn cells_that_differ(a: &Document, b: &Document) -> u64 {
    a.pattern.difference(&b.pattern).population() as u64
}

impl Judge<'_> {
    async fn fate(&self) -> Result<Fate> {
        match fate(&self.drawn, Limits::SETTLE, self.pacer).await? {
            Fate::Undecided(undecided) => refuse!(Limit, "{undecided}"),
            fate => Ok(fate),
        }
    }

    async fn predict(&self) -> Result<Feedback> {
        Ok(match cells_that_differ(&later(&self.given, 1, self.pacer).await?, &self.drawn) {
            0 => solved("Exactly right: that is the next generation."),
            wrong => not_yet(format!("{} still to change.", counted(wrong, "cell"))),
        })
    }

    async fn still_life(&self) -> Result<Feedback> {
        let changing = cells_that_differ(&later(&self.drawn, 1, self.pacer).await?, &self.drawn);
        if changing > 0 {
            return Ok(not_yet(format!(
                "{} would change. A live cell needs two or three live neighbours, and no empty one may have three.",
                counted(changing, "cell")
            )));
        }
        let tallies = census(&self.drawn, self.pacer).await?;
        Ok(match tallies.iter().find(|tally| tally.sample.len() as u128 >= LEAST_STILL_CELLS) {
            Some(tally) => solved(format!("It never changes{}.", known_as(tally.identity.name))),
            None => not_yet("That is still, but no piece has five cells yet."),
        })
    }

    async fn periodic(&self, wanted: Kind) -> Result<Feedback> {
        let found = identify(&self.drawn, Some(LONGEST_PERIOD), self.pacer).await?;
        Ok(match found.kind {
            kind if kind == wanted && found.after == 0 => {
                let verb = if kind == Kind::Spaceship { "It flies" } else { "It ticks" };
                solved(format!(
                    "{verb}, with period {}{}. Press Play to watch.",
                    found.period,
                    known_as(found.name)
                ))
            }
            kind if kind == wanted => not_yet("Close: it turns into one. Play, and see what it becomes."),
            Kind::Dies => not_yet(format!("That dies out after {}.", counted(found.after, "generation"))),
            Kind::StillLife if found.after == 0 => not_yet("That never changes at all."),
            Kind::Spaceship if found.after == 0 => {
                not_yet("That comes back, but somewhere else: it is a spaceship.")
            }
            Kind::Oscillator if found.after == 0 => not_yet("That ticks, but stays where it is."),
            _ => not_yet("That turns into something else."),
        })
    }

    async fn mend_the_spaceship(&self) -> Result<Feedback> {
        let added = self.drawn.pattern.population().checked_sub(self.given.pattern.population());
        if added != Some(1) || cells_that_differ(&self.given, &self.drawn) != 1 {
            return Ok(not_yet(
                "Keep the cells that were there, and add just one. Start again puts them back.",
            ));
        }
        self.periodic(Kind::Spaceship).await
    }

    async fn stop_the_glider(&self) -> Result<Feedback> {
        let surroundings = self.given.pattern.bounds().unwrap_or_default().widened(1);
        if self.drawn.pattern.clipped(surroundings) != self.given.pattern {
            return Ok(not_yet("Hands off the glider! Start again, and draw further ahead of it."));
        }
        let Some(generations) = self.fate().await?.settles_after() else { return Ok(not_yet(GROWS)) };
        let settled = later(&self.drawn, generations, self.pacer).await?;
        Ok(
            match census(&settled, self.pacer)
                .await?
                .iter()
                .any(|tally| tally.identity.kind == Kind::Spaceship)
            {
                true => not_yet("Something is still flying. Lone cells die at once, so try a block."),
                false => solved(format!(
                    "Stopped, after {}. Press Play to watch.",
                    counted(generations, "generation")
                )),
            },
        )
    }

    async fn long_life(&self) -> Result<Feedback> {
        let cells = self.drawn.pattern.population();
        if cells != FEW_CELLS {
            return Ok(not_yet(format!("You have {}.", counted(cells, "cell"))));
        }
        let Some(generations) = self.fate().await?.settles_after() else { return Ok(not_yet(GROWS)) };
        let lasts = format!("These settle after {}", counted(generations, "generation"));
        Ok(match generations {
            0 => not_yet("These only repeat themselves, which does not count. Try another shape."),
            1..=LONG_LIFE => not_yet(format!("{lasts}. Try another shape, with the cells close together.")),
            _ => solved(format!("{lasts}! Press Play to watch.")),
        })
    }
}

fn known_as(name: Option<&str>) -> String {
    name.map(|name| format!(", and has a name: {name}")).unwrap_or_default()
}

pub async fn judge(
    challenge: Challenge,
    given: Document,
    drawn: Document,
    pacer: &Pacer,
) -> Result<Feedback> {
    if drawn.rule != given.rule {
        return Ok(not_yet("The challenge needs its own rule and grid. Start again to get them back."));
    }
    let judge = Judge { given, drawn, pacer };
    match challenge {
        Challenge::Gate(lit) => logic::gate(lit, &judge.given, &judge.drawn, pacer).await,
        _ if challenge.is_about_the_start() && judge.drawn.generation > 0 => {
            Ok(not_yet("This one must be drawn at generation 0. Start again goes back there."))
        }
        _ if judge.drawn.pattern.is_empty() => Ok(not_yet("There are no live cells. Draw some.")),
        Challenge::Predict => judge.predict().await,
        Challenge::StillLife => judge.still_life().await,
        Challenge::Oscillator => judge.periodic(Kind::Oscillator).await,
        Challenge::Spaceship => judge.mend_the_spaceship().await,
        Challenge::StopTheGlider => judge.stop_the_glider().await,
        Challenge::LongLife => judge.long_life().await,
        Challenge::Cancel => logic::cancel(&judge.given, &judge.drawn, pacer).await,
        Challenge::StopTheStream => logic::stop(&judge.given, &judge.drawn, pacer).await,
    }
}
