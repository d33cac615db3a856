//! An endless axis on an engine that needs a finite grid: for tubes, and for range rules on the plane.
//!
//! The cells lie in a window with a margin around them. No cell can cross the margin in fewer generations
//! than its width over the rule's reach, so for that long the window's ends do not matter. Then the cells
//! are looked at again, and moved to a new window if they have come near an end. Those looks also notice
//! when the whole pattern repeats, in place or further along, so that a long jump can skip its periods.

use super::grid::Grid;
use super::ranged::Ranged;
use super::space::Space;
use super::work::{Order, WorkDone, out_of_memory};
use crate::base::error::Result;
use crate::base::geometry::{EDGE, Rect};
use crate::base::memory::{self, Meter};
use crate::pattern::{Cells, Patch, Pattern, check_window};
use crate::rule::{Join, LONGEST_SIDE, Rule, Topology, Transition};

/// A new margin lasts at least this many generations, and is at least this many cells.
const LEAST_GENERATIONS: u64 = 4;
const LEAST_MARGIN: u64 = 96;

/// The engine for a finite grid.
pub fn finite(rule: &Rule, grid: Topology, pattern: &Pattern) -> Box<dyn Space> {
    match rule.transition() {
        Transition::Range(rule) => Box::new(Ranged::new(rule, grid, pattern)),
        _ => Box::new(Grid::new(rule, grid, pattern)),
    }
}

/// A finite grid, and where its centre lies. That is a whole number of leaves, so that leaves stay whole.
#[derive(Clone, Copy)]
struct Frame {
    grid: Topology,
    centre: (i64, i64),
}

impl Frame {
    fn around(bounds: Rect, rule: &Rule) -> Self {
        let Topology { join, width, height } =
            rule.topology.unwrap_or(Topology { join: Join::DeadBorder, width: 0, height: 0 });
        let axis = |side: u32, middle: i64, length: u64| match side {
            0 => {
                let margin = (LEAST_GENERATIONS * rule.reach() as u64).max(LEAST_MARGIN) + length / 8 + 16;
                ((length + 2 * margin) as u32, middle & !15)
            }
            _ => (side, 0),
        };
        let (x, y) = bounds.centre();
        let ((width, x), (height, y)) = (axis(width, x, bounds.width), axis(height, y, bounds.height));
        Self { grid: Topology { join, width, height }, centre: (x, y) }
    }

    fn on_plane(self, rect: Rect) -> Rect {
        Rect { x: rect.x + self.centre.0, y: rect.y + self.centre.1, ..rect }
    }

    fn rect(self) -> Rect {
        self.on_plane(self.grid.rect())
    }
}

/// Brent's method, as in the grid, on the pattern at each look.
#[derive(Default)]
struct Cycle {
    earlier: Option<(u64, Pattern)>,
    looks: u64,
    /// In generations, and how far the pattern moves in that time.
    period: Option<(u64, (i64, i64))>,
}

pub struct Window {
    rule: Rule,
    frame: Frame,
    inner: Box<dyn Space>,
    /// The generations that can be run before the next look.
    safe: u64,
    cycle: Cycle,
}

impl Window {
    pub fn new(rule: &Rule, pattern: &Pattern) -> Self {
        Self::framed(rule, Frame::around(pattern.bounds().unwrap_or_default(), rule), pattern)
    }

    fn framed(rule: &Rule, frame: Frame, pattern: &Pattern) -> Self {
        let cells =
            pattern.moved(-frame.centre.0, -frame.centre.1).expect("whole leaves move towards the origin");
        Self {
            rule: rule.clone(),
            frame,
            inner: finite(rule, frame.grid, &cells),
            safe: 0,
            cycle: Cycle::default(),
        }
    }

    /// An even number, which also suits rules that alternate.
    fn generations_within(&self, bounds: Rect) -> u64 {
        let (window, grid) =
            (self.frame.rect().intersection(Rect::PLANE).unwrap_or(bounds), self.rule.topology);
        let across = bounds.x.abs_diff(window.x).min(bounds.right().abs_diff(window.right()));
        let down = bounds.y.abs_diff(window.y).min(bounds.bottom().abs_diff(window.bottom()));
        let room = match grid {
            Some(Topology { width: 1.., .. }) => down,
            Some(_) => across,
            None => across.min(down),
        };
        (room / self.rule.reach() as u64) & !1
    }

    /// Moves to a window around `bounds`. The limit is on the window, so no cells ever outgrow it.
    fn reframe(&mut self, bounds: Rect, cap: usize) -> Result<()> {
        check_window(bounds, &self.rule)?;
        let frame = Frame::around(bounds, &self.rule);
        check_window(frame.rect(), &self.rule)?;
        let bytes = self.inner.bytes() as u128 * frame.rect().area() / self.frame.rect().area();
        if bytes > cap as u128 {
            return Err(out_of_memory(cap));
        }
        let pattern = self.snapshot(Meter::default())?;
        memory::make_room(bytes as usize + pattern.bytes())?;
        let cycle = std::mem::take(&mut self.cycle);
        *self = Self { cycle, ..Self::framed(&self.rule, frame, &pattern) };
        Ok(())
    }

    fn period(&self, bounds: Rect, generation: u64) -> Option<(u64, (i64, i64))> {
        let (then, earlier) = self.cycle.earlier.as_ref()?;
        let before =
            earlier.bounds().filter(|was| (was.width, was.height) == (bounds.width, bounds.height))?;
        let (dx, dy) = (bounds.x - before.x, bounds.y - before.y);
        let is_lengthwise =
            self.rule.topology.is_none_or(|tube| if tube.width == 0 { dy == 0 } else { dx == 0 });
        (is_lengthwise && earlier.moved(dx, dy).ok()? == self.snapshot(Meter::default()).ok()?)
            .then_some((generation - then, (dx, dy)))
    }

    /// Skips whole periods, as far as they keep clear of the plane's edge. Gives the generations.
    fn skip(&mut self, wanted: u64) -> Result<u64> {
        let Some((period, (dx, dy))) = self.cycle.period.filter(|(period, _)| (1..=wanted).contains(period))
        else {
            return Ok(0);
        };
        let Some(bounds) = self.bounds() else { return Ok(0) };
        let laps_within = |step: i64, from: i64| {
            let room = (EDGE - 2 * LONGEST_SIDE as i64).saturating_sub(from * step.signum()).max(0) as u64;
            room.checked_div(step.unsigned_abs()).unwrap_or(u64::MAX)
        };
        let laps = (wanted / period).min(laps_within(dx, bounds.x)).min(laps_within(dy, bounds.y));
        if laps > 0 && (dx, dy) != (0, 0) {
            let moved = self.snapshot(Meter::default())?.moved(dx * laps as i64, dy * laps as i64)?;
            memory::make_room(self.bytes())?;
            *self = Self { cycle: std::mem::take(&mut self.cycle), ..Self::new(&self.rule, &moved) };
        }
        Ok(laps * period)
    }

    fn look(&mut self, bounds: Rect, order: Order) -> Result<()> {
        let is_roomy = Frame::around(bounds, &self.rule).rect().area() * 4 < self.frame.rect().area();
        if self.generations_within(bounds)
            < LEAST_GENERATIONS.max(LEAST_MARGIN / 3 / self.rule.reach() as u64)
            || is_roomy
        {
            self.reframe(bounds, order.cap)?;
        }
        check_window(self.frame.rect(), &self.rule)?;
        self.safe = self.generations_within(bounds);
        if self.safe == 0 {
            return Err(crate::base::geometry::past_the_edge());
        }
        self.cycle.period = self.period(bounds, order.generation).or(self.cycle.period);
        self.cycle.looks += 1;
        if self.cycle.looks.is_power_of_two() {
            self.cycle.earlier = self.snapshot(Meter::default()).ok().map(|cells| (order.generation, cells));
        }
        Ok(())
    }
}

impl Cells for Window {
    fn visit(&self, area: Rect, _detail: u32, found: &mut dyn FnMut(i64, i64, Patch)) {
        let (Some(area), (dx, dy)) = (area.intersection(self.frame.rect()), self.frame.centre) else {
            return;
        };
        let area = Rect { x: area.x - dx, y: area.y - dy, ..area };
        self.inner.each_leaf(area, &mut |x, y, planes| found(x + dx, y + dy, Patch::Leaf(planes)));
    }
}

impl Space for Window {
    fn get(&self, x: i64, y: i64) -> u8 {
        let (dx, dy) = self.frame.centre;
        if self.frame.rect().contains(x, y) { self.inner.get(x - dx, y - dy) } else { 0 }
    }

    fn set(&mut self, x: i64, y: i64, state: u8) -> Result<()> {
        if self.get(x, y) == state {
            return Ok(());
        }
        if !self.frame.rect().contains(x, y) {
            let cell = Rect::new(x, y, 1, 1);
            self.reframe(self.bounds().map_or(cell, |bounds| bounds.union(cell)), usize::MAX)?;
        }
        (self.safe, self.cycle) = Default::default();
        self.inner.set(x - self.frame.centre.0, y - self.frame.centre.1, state)
    }

    fn population(&self) -> u128 {
        self.inner.population()
    }

    fn advance(&mut self, order: Order, progress: &mut WorkDone) -> Result<()> {
        progress.generations = self.skip(order.wanted)?;
        if progress.generations > 0 {
            return Ok(());
        }
        if self.safe == 0 {
            let Some(bounds) = self.bounds() else {
                progress.generations = order.wanted;
                return Ok(());
            };
            self.look(bounds, order)?;
        }
        self.inner.advance(Order { wanted: order.wanted.min(self.safe), ..order }, progress)?;
        self.safe -= progress.generations;
        Ok(())
    }

    fn bytes(&self) -> usize {
        self.inner.bytes()
    }

    fn bounds(&self) -> Option<Rect> {
        self.inner.bounds().map(|bounds| self.frame.on_plane(bounds))
    }

    fn snapshot(&self, meter: Meter) -> Result<Pattern> {
        Pattern::copy_of(self, meter)
    }
}
