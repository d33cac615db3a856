//! Runs one soup until it is known what it leaves.
//!
//! Nearly every soup of a life-like rule ends as plain ash, and is run in a [`SoupField`], which is quicker than an
//! engine. When its population is steady, a census proves that it has settled. Any other soup is put to [`fate`].

use super::escape::Escapees;
use crate::analysis::{
    Cell, Fate, Limits, Object, Run, SHORT_PERIOD, Trend, fate, first_meeting, list, separate, separate_ash,
};
use crate::base::error::Result;
use crate::base::job::{Pacer, at_once};
use crate::engine::SoupField;
use crate::pattern::{Document, Pattern};
use crate::rule::Rule;

/// A multiple of the common periods.
const STRIDE: u64 = 24;
/// A census is tried after so many equal samples, and again whenever their number has doubled.
const CALM_SAMPLES: usize = 4;
/// With so many, the field is not going to settle it.
const MOST_CALM_SAMPLES: usize = 64;
/// Other trends are looked for after each so many samples.
const TREND_EVERY: usize = 64;
/// For each copy that a symmetry makes. The longest-lived soups of Life that are known take half these generations.
const LIMITS: Limits = Limits { generations: 100_000, cells: 10_000, work: 30_000_000 };
/// In the field, a unit of work steps about this many cells.
const CELLS_IN_A_UNIT_OF_WORK: u64 = 10;
pub const MEMORY_CAP: usize = 1 << 27;

#[derive(Default)]
pub struct Outcome {
    pub objects: Vec<Object>,
    /// The codes of what grows, is too large for the census, or never settled.
    pub others: Vec<String>,
    /// If it settled, about when.
    pub lifespan: Option<u64>,
    /// A generation at which all of these are there.
    pub generation: u64,
}

impl Outcome {
    /// Catagolue's code goes by the power of time with which the populations' sum has grown over their second half.
    fn undecided(populations: &[u128]) -> Self {
        let sum = |count: usize| populations[..count].iter().sum::<u128>() as f64;
        let half = populations.len().div_ceil(2);
        let code =
            match (sum(populations.len()) / sum(half)).ln() / (populations.len() as f64 / half as f64).ln() {
                1.1..1.65 => "zz_REPLICATOR",
                1.65..2.1 => "zz_LINEAR",
                2.1..2.9 => "zz_EXPLOSIVE",
                2.9.. => "zz_QUADRATIC",
                _ => "PATHOLOGICAL",
            };
        Self { others: vec![code.to_owned()], ..Self::default() }
    }
}

pub struct SoupRun {
    rule: Rule,
    /// For a life-like rule with two states.
    field: Option<SoupField>,
    limits: Limits,
}

impl SoupRun {
    pub fn new(rule: &Rule, copies: u64) -> Self {
        let limits = Limits { cells: LIMITS.cells * copies as u128, work: LIMITS.work * copies, ..LIMITS };
        Self {
            rule: rule.clone(),
            field: (rule.is_life_like() && rule.last_state() == 1).then(|| SoupField::new(rule)),
            limits,
        }
    }

    pub fn rule(&self) -> &Rule {
        &self.rule
    }

    /// There is no outcome if the field cannot tell.
    async fn in_field(&mut self, soup: &[Cell], pacer: &Pacer) -> Result<Option<Outcome>> {
        let Self { rule, field: Some(field), limits } = self else { return Ok(None) };
        field.load(soup);
        let (mut lifted, mut samples) = (Escapees::default(), vec![soup.len() as u128]);
        let (mut cell_steps, mut steady) = (0, 1usize);
        for generation in (STRIDE..=limits.generations).step_by(STRIDE as usize) {
            let Some(in_field) = field.advance_to(generation) else { return Ok(None) };
            let population = (in_field + lifted.population) as u128;
            steady = if samples.last() == Some(&population) { steady + 1 } else { 1 };
            samples.push(population);
            cell_steps += STRIDE * in_field;
            if population > limits.cells || cell_steps > limits.work * CELLS_IN_A_UNIT_OF_WORK {
                break;
            }
            lifted.lift_from(field, rule, pacer).await?;
            if field.is_asleep() || steady >= CALM_SAMPLES && steady.is_power_of_two() {
                let ash = match field.is_asleep() {
                    true => {
                        separate_ash(field.cells(), &field.earlier_cells(), rule, generation, pacer).await?
                    }
                    false => None,
                };
                let mut census = match ash {
                    Some(census) => census,
                    None => separate(field.cells(), rule, generation, SHORT_PERIOD, pacer).await?,
                };
                census.objects.extend_from_slice(&lifted.ships);
                if census.unsettled.is_empty()
                    && first_meeting(&census.objects, rule, generation, pacer).await.is_none()
                {
                    let lifespan = Some((samples.len() - steady) as u64 * STRIDE);
                    let outcome =
                        Outcome { objects: census.objects, others: Vec::new(), lifespan, generation };
                    return Ok(Some(outcome).filter(|_| !lifted.may_collide));
                }
            }
            let has_trend = || Trend::of(&samples).is_some_and(|trend| trend.gain > 0 || trend.period > 1);
            if field.is_asleep()
                || steady >= MOST_CALM_SAMPLES
                || samples.len().is_multiple_of(TREND_EVERY) && has_trend()
            {
                return Ok(None);
            }
        }
        Ok(Some(Outcome::undecided(&samples)))
    }

    async fn by_fate(&self, soup: Vec<Cell>, pacer: &Pacer) -> Result<Outcome> {
        let soup = Document::new(Pattern::from_cells(soup)?, self.rule.clone());
        let fate = fate(&soup, self.limits, pacer).await?;
        let lifespan = fate.settles_after();
        let settled = Outcome { lifespan, generation: lifespan.unwrap_or(0), ..Outcome::default() };
        Ok(match fate {
            Fate::Dies { .. } => settled,
            Fate::Settles { objects, .. } => Outcome { objects, ..settled },
            Fate::Repeats { repeat, board } => {
                let census =
                    separate(list(&board.pattern), &self.rule, board.generation, repeat.period, pacer)
                        .await?;
                let oversized =
                    format!("ov_{}{}", if repeat.shift == (0, 0) { 'p' } else { 'q' }, repeat.period);
                let others = (!census.unsettled.is_empty()).then_some(oversized).into_iter().collect();
                Outcome { objects: census.objects, others, ..settled }
            }
            // What it has left by the time that it grows regularly counts too.
            Fate::Grows(growth) => {
                let (mut run, generation) = (Run::new(&soup, pacer)?, growth.after + 2 * growth.period);
                run.advance(generation).await?;
                let objects =
                    separate(run.cells().await?, &self.rule, generation, SHORT_PERIOD, pacer).await?.objects;
                let others =
                    if growth.apgcodes.is_empty() { vec!["zz_LINEAR".to_owned()] } else { growth.apgcodes };
                Outcome { objects, others, lifespan: None, generation }
            }
            Fate::Undecided(undecided) => Outcome::undecided(&undecided.populations),
        })
    }

    /// A soup that outgrows the memory is undecided, and does not end the search.
    pub fn run(&mut self, soup: Vec<Cell>) -> Outcome {
        let outcome = at_once(MEMORY_CAP, async |pacer| match self.in_field(&soup, pacer).await? {
            Some(outcome) => Ok(outcome),
            None => Box::pin(self.by_fate(soup, pacer)).await,
        });
        outcome.unwrap_or_else(|_| Outcome::undecided(&[]))
    }
}
