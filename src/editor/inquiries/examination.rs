//! The work behind Identify and Run until settled.

use super::objects::{Calm, MOST_KINDS_SHOWN, Objects};
use crate::analysis::{Fate, Identity, Limits, census, fate, identify, identity_of, measured};
use crate::base::error::{Result, refuse};
use crate::base::job::Pacer;
use crate::pattern::{Document, Pattern};

pub enum Answer {
    Objects(Box<Objects>),
    /// The board has yet to settle, and does so at this generation.
    SettlesAt(u64),
}

/// What a board holds, or if it grows, what it emits. One object of each kind is measured.
async fn objects_of(
    subject: Document,
    whole: Identity,
    calm: Option<Calm>,
    is_selection: bool,
    pacer: &Pacer,
) -> Result<Answer> {
    let mut tallies = match &whole.growth {
        Some(growth) => growth.emits.clone(),
        None => census(&subject, pacer).await?,
    };
    let plane = subject.rule.on(None);
    for tally in tallies.iter_mut().take(MOST_KINDS_SHOWN).filter(|tally| tally.identity.period > 0) {
        let alone = Document {
            pattern: Pattern::from_cells(tally.sample.iter().copied())?,
            rule: plane.clone(),
            ..subject.clone()
        };
        // An object that leans on the edge of its grid is something else on the plane.
        let is_same = subject.rule.topology.is_none()
            || plane.check_grid().is_ok() && {
                let found = identify(&alone, Some(tally.identity.period), pacer).await?;
                (found.period, found.after) == (tally.identity.period, 0)
            };
        if is_same {
            tally.identity = measured(tally.identity.clone(), &alone, pacer).await?;
        }
    }
    Ok(Answer::Objects(Box::new(Objects {
        whole,
        tallies,
        is_empty: subject.pattern.is_empty(),
        generation: subject.generation,
        has_edges: subject.rule.finite_grid().is_some() || calm.is_some() && subject.rule.topology.is_some(),
        is_selection,
        calm,
    })))
}

pub async fn examine(subject: Document, is_selection: bool, pacer: &Pacer) -> Result<Answer> {
    let subject = subject.without_trails();
    let whole = identify(&subject, None, pacer).await?;
    objects_of(subject, whole, None, is_selection, pacer).await
}

/// For a board that is known to have settled, which is not spoken of as a whole.
pub async fn take_stock(board: Document, calm: Calm, pacer: &Pacer) -> Result<Answer> {
    objects_of(board.without_trails(), Identity::default(), Some(calm), false, pacer).await
}

/// `origin` is the earliest board that leads to the present one.
pub async fn settle(present: Document, origin: Document, pacer: &Pacer) -> Result<Answer> {
    let present = present.without_trails();
    let found = fate(&present, Limits::SETTLE, pacer).await?;
    let calm = match (&found, found.settles_after()) {
        (Fate::Undecided(undecided), _) => refuse!(Limit, "{undecided}"),
        (_, None) => None,
        (_, Some(after @ 1..)) => return Ok(Answer::SettlesAt(present.generation.saturating_add(after))),
        (_, Some(0)) => {
            let after = match origin.generation < present.generation {
                true => fate(&origin.without_trails(), Limits::SETTLE, pacer).await?.settles_after(),
                false => Some(0),
            };
            Some(match after {
                Some(0) if origin.generation > 0 => Calm::Already(origin.generation),
                Some(after) => Calm::Since(origin.generation + after),
                None => Calm::Already(present.generation),
            })
        }
    };
    let whole = if calm.is_some() { Identity::default() } else { identity_of(&found) };
    objects_of(present, whole, calm, false, pacer).await
}
