//! Tells what kind of growth lies behind a population that rises regularly.
//!
//! The population may repeat its rise sooner than the pattern does, as when an engine comes back mirrored.
//! So two boards are compared that are several of its periods apart. What the later one has more of is what
//! is emitted. What has not settled is the engine, and the distance between its pieces on the two boards is
//! its motion. The true period is the first at which all around the engine has come back.

use super::census::{Islands, Memory, Object, surplus, tallies};
use super::gun::Firing;
use super::identity::{Growth, GrowthKind, Identity, Kind, Tally};
use super::shape::{Shape, bounds, list};
use super::trend::{Trend, horizon_for};
use crate::base::error::Result;
use crate::base::geometry::Rect;
use crate::base::job::Job;
use crate::engine::Engine;
use crate::pattern::{Document, Pattern};
use crate::rule::{Neighbourhood, Rule};
use rustc_hash::FxHashMap;
use std::rc::Rc;

/// The longest periods that the census looks for: first in haste, and then if something is unexplained.
const LONGEST_PERIODS: [u64; 2] = [16, 256];
/// The cells around an engine that must come back with it.
const MARGIN: i64 = 8;
const MOST_CELLS: u128 = 1 << 18;
/// Of pieces with the same shape, only so many are paired up.
const MOST_TWINS: usize = 16;

/// A job that gives the identity of a pattern that grows regularly, or none.
pub type GrowthTrial = Box<dyn Job<Output = Option<Identity>>>;

pub struct Growing {
    /// The quick test for a gun, until it has failed.
    firing: Option<Firing>,
    engine: Engine,
    trend: Trend,
    before: Document,
    /// The generations between the two boards.
    span: u64,
    /// The generations after `before` at which to stop, from the last: the check far ahead, and the divisors of `span`.
    stops: Vec<u64>,
    /// The cells at each divisor.
    seen: Vec<(u64, Pattern)>,
    memory: Rc<Memory>,
    census: Option<Islands>,
    attempt: usize,
    objects_before: Option<Vec<Object>>,
}

fn unsettled(objects: &[Object]) -> impl Iterator<Item = &Object> {
    objects.iter().filter(|object| object.verdict.is_none())
}

fn unsettled_cells(objects: &[Object]) -> usize {
    unsettled(objects).map(|object| object.cells.len()).sum()
}

/// The motion that most unsettled cells share, and the box around those cells.
fn motion_of_pieces(before: &[Object], after: &[Object]) -> Option<((i64, i64), Rect)> {
    let place = |object: &Object| {
        let shape = Shape::as_given(object.cells.clone());
        (shape.fingerprint(), shape.origin)
    };
    let later: Vec<_> = unsettled(after).map(place).collect();
    let (mut places, mut votes) = (FxHashMap::<(i64, i64), u32>::default(), Vec::new());
    for piece in unsettled(before) {
        let ((fingerprint, from), area) = (place(piece), bounds(&piece.cells)?);
        for (_, to) in later.iter().filter(|twin| twin.0 == fingerprint).take(MOST_TWINS) {
            let motion = (to.0 - from.0, to.1 - from.1);
            let index = *places.entry(motion).or_insert(votes.len() as u32) as usize;
            if index == votes.len() {
                votes.push((0, motion, area));
            }
            votes[index] = (votes[index].0 + piece.cells.len(), motion, area.union(votes[index].2));
        }
    }
    votes.into_iter().max_by_key(|vote| vote.0).map(|(_, motion, area)| (motion, area))
}

/// How far the end of a wick moves, which is one piece with its stretcher and holds most of the growth.
fn motion_of_end(before: &[Object], after: &[Object]) -> Option<(i64, i64)> {
    let largest = |objects| unsettled(objects).map(|piece| &piece.cells).max_by_key(|cells| cells.len());
    let (from, to) = (largest(before)?, largest(after)?);
    if 4 * to.len().saturating_sub(from.len()) < unsettled_cells(after) - unsettled_cells(before) {
        return None;
    }
    let (from, to) = (bounds(from)?, bounds(to)?);
    let further = |start: i64, end: i64| if start.abs() > end.abs() { start } else { end };
    Some((
        further(to.x - from.x, to.right() - from.right()),
        further(to.y - from.y, to.bottom() - from.bottom()),
    ))
}

impl Growing {
    /// Nothing grows for ever on a finite grid, and other rules do not tell their objects apart.
    pub fn is_possible(rule: &Rule) -> bool {
        rule.is_life_like() && rule.finite_grid().is_none()
    }

    /// The trend is that of the populations from `start` to `now`.
    pub fn new(start: &Document, now: Document, trend: Trend) -> Self {
        let is_square = matches!(now.rule.neighbourhood(), Neighbourhood::Moore | Neighbourhood::VonNeumann);
        let span = trend.period * if is_square { 4 } else { 12 };
        let ahead = horizon_for(start.pattern.bounds().unwrap_or_default()).next_multiple_of(span);
        let divisors = (1..=span).rev().filter(|&divisor| span.is_multiple_of(divisor));
        let before = Document { generation: now.generation % 2, ..now };
        Self {
            firing: Firing::new(start, before.clone(), span),
            engine: Engine::new(&before),
            memory: Memory::new(&before.rule),
            trend,
            before,
            span,
            stops: [ahead].into_iter().chain(divisors).collect(),
            seen: Vec::new(),
            census: None,
            attempt: 0,
            objects_before: None,
        }
    }

    /// Gives whether the population is still as the trend says.
    fn run_to(&mut self, stop: u64) -> Result<bool> {
        let target = self.before.generation + stop;
        self.engine.work_towards(target)?;
        if self.engine.generation() < target {
            return Ok(true);
        }
        self.stops.pop();
        if !self.stops.is_empty() {
            self.seen.push((stop, self.engine.snapshot()?));
            return Ok(self.engine.population() <= MOST_CELLS);
        }
        let gain = self.trend.gain as u128 * (stop / self.trend.period) as u128;
        Ok(self.engine.population() == self.before.pattern.population() + gain)
    }

    fn has_come_back(&self, area: Rect, later: &Pattern, (dx, dy): (i64, i64)) -> bool {
        let corners = ((area.x - MARGIN, area.y - MARGIN), (area.right() + MARGIN, area.bottom() + MARGIN));
        let Ok(area) = Rect::spanning(corners.0, corners.1).checked() else { return false };
        later.moved(-dx, -dy).is_ok_and(|later| later.clipped(area) == self.before.pattern.clipped(area))
    }

    fn conclude(&self, before: Vec<Object>, after: Vec<Object>) -> Option<Growth> {
        let stretches = unsettled_cells(&after) > unsettled_cells(&before);
        let ((dx, dy), engine) = match motion_of_pieces(&before, &after) {
            _ if stretches => (motion_of_end(&before, &after)?, None),
            Some((motion, area)) => (motion, Some(area)),
            // A gun may be caught with nothing but gliders on their way between still lifes.
            None => ((0, 0), None),
        };
        let mut emits = surplus(tallies(after, &self.before.rule), &tallies(before, &self.before.rule));
        if emits.is_empty() && (!stretches || (dx, dy) == (0, 0)) {
            return None;
        }
        let repeats = self.seen.iter().find_map(|(period, later)| {
            let repeats = (self.span / period) as i64;
            let is_whole = |tally: &Tally| tally.count.is_multiple_of(repeats as usize);
            let fits = dx % repeats == 0 && dy % repeats == 0 && emits.iter().all(is_whole);
            let has_come_back = || match engine {
                Some(area) => self.has_come_back(area, later, (dx / repeats, dy / repeats)),
                None => period.is_multiple_of(self.trend.period),
            };
            (fits && has_come_back()).then_some(repeats)
        })?;
        emits.iter_mut().for_each(|tally| tally.count /= repeats as usize);
        let kind = match (dx, dy) {
            (0, 0) => GrowthKind::Gun,
            _ if !stretches && emits.iter().all(|tally| tally.identity.kind == Kind::Spaceship) => {
                GrowthKind::Rake
            }
            _ => GrowthKind::Puffer,
        };
        let period = self.span / repeats as u64;
        Some(Growth { kind, period, dx: dx / repeats, dy: dy / repeats, emits, after: 0 })
    }

    fn identity(&self, growth: Growth) -> Identity {
        Identity {
            apgcode: (self.before.rule.last_state() == 1).then(|| self.trend.apgcode()),
            growth: Some(Growth { after: self.trend.since, ..growth }),
            ..Identity::default()
        }
    }
}

impl Job for Growing {
    /// There is none if the growth does not last, or is of no simple kind.
    type Output = Option<Identity>;

    fn work(&mut self, memory_cap: usize) -> Result<Option<Option<Identity>>> {
        if let Some(firing) = &mut self.firing {
            let Some(gun) = firing.work(memory_cap)? else { return Ok(None) };
            self.firing = None;
            return Ok(gun.and_then(|gun| gun.growth).map(|growth| Some(self.identity(growth))));
        }
        self.engine.memory_cap = memory_cap;
        if let Some(&stop) = self.stops.last() {
            return Ok((!self.run_to(stop)?).then_some(None));
        }
        let census = self.census.get_or_insert_with(|| {
            let later = self.seen.last().filter(|_| self.objects_before.is_some());
            let cells = list(later.map_or(&self.before.pattern, |seen| &seen.1));
            Islands::new(cells, self.before.generation, self.memory.clone(), LONGEST_PERIODS[self.attempt])
        });
        let Some(objects) = census.advance() else { return Ok(None) };
        self.census = None;
        let Some(before) = self.objects_before.take() else {
            self.objects_before = Some(objects);
            return Ok(None);
        };
        if unsettled_cells(&objects) != unsettled_cells(&before) && self.attempt + 1 < LONGEST_PERIODS.len() {
            self.attempt += 1;
            return Ok(None);
        }
        Ok(Some(self.conclude(before, objects).map(|growth| self.identity(growth))))
    }

    fn progress(&self) -> crate::base::job::Progress {
        crate::base::job::Progress { label: "Finding how it grows".to_owned(), share: None }
    }
}
