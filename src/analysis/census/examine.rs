//! Runs an island by itself, to find what it is. Ash has few shapes, so each answer is remembered.
//!
//! An island is run on the plane, wherever it lies. Only if it would feel the edges is it run on its grid.

use super::split::split;
use crate::analysis::object::{Object, Orbit, travelling_with};
use crate::analysis::orientation::Orientation;
use crate::analysis::recurrence::{Ending, Followed, Repeat, follow};
use crate::analysis::run::Run;
use crate::analysis::shape::{Cell, Shape, bounds, located, make_room_for, moved};
use crate::base::error::Result;
use crate::base::geometry::Rect;
use crate::base::job::Pacer;
use crate::rule::{Join, Rule};
use rustc_hash::{FxHashMap, FxHashSet};
use std::cell::{Cell as Counter, RefCell};
use std::rc::Rc;

/// Everything is forgotten when the remembered findings hold this many cells.
const MOST_REMEMBERED: usize = 1 << 19;
/// A larger finding is unlikely to be needed again.
const LARGEST_REMEMBERED: usize = 1 << 13;
/// An object's phases are all kept, so one with more cells in them is not counted.
const MOST_CELLS_IN_A_PERIOD: usize = 1 << 22;
const WORK_OF_A_LOOKUP: u64 = 4;
const WORK_OF_AN_ENGINE: u64 = 100;

/// What some cells are when nothing else is near.
pub struct Finding {
    /// What they are made of, if they repeat. All have one velocity.
    pub orbits: Vec<Rc<Orbit>>,
    /// Every position that they occupy, as seen by someone who travels with them.
    pub trail: Vec<Cell>,
    area: Rect,
    /// Whether a longer run might find that they repeat.
    pub is_open: bool,
}

pub struct Island {
    /// What the shape's and the finding's positions count from is `shape.origin`.
    shape: Shape,
    pub finding: Rc<Finding>,
}

impl Island {
    pub fn repeats(&self) -> bool {
        !self.finding.orbits.is_empty()
    }

    pub fn moves(&self) -> bool {
        self.objects(0).any(|object| object.is_ship())
    }

    pub fn population(&self) -> usize {
        self.shape.cells.len()
    }

    pub fn cells(&self, rule: &Rule) -> impl Iterator<Item = Cell> {
        moved(&self.shape.cells, self.shape.origin).map(|cell| located(cell, rule.topology))
    }

    pub fn trail(&self) -> impl Iterator<Item = Cell> {
        moved(&self.finding.trail, self.shape.origin)
    }

    /// Around its trail.
    pub fn area(&self) -> Rect {
        let (area, (x, y)) = (self.finding.area, self.shape.origin);
        Rect { x: area.x + x, y: area.y + y, ..area }
    }

    pub fn objects(&self, generation: u64) -> impl Iterator<Item = Object> {
        self.finding.orbits.iter().map(move |orbit| Object {
            orbit: orbit.clone(),
            origin: self.shape.origin,
            generation,
        })
    }
}

/// What shapes have turned out to be under one rule, on the plane.
pub struct ShapeCache {
    plane: Rule,
    orientations: Vec<Orientation>,
    /// By fingerprint, horizon and the generation's parity.
    findings: RefCell<FxHashMap<(u64, u64, u64), Rc<Finding>>>,
    size: Counter<usize>,
}

impl ShapeCache {
    /// The cache of the rule that was last asked for is kept, so that many small boards share it.
    pub fn of(rule: &Rule) -> Rc<Self> {
        thread_local!(static LAST: RefCell<Option<Rc<ShapeCache>>> = const { RefCell::new(None) });
        let plane = rule.on(None);
        LAST.with_borrow_mut(|last| {
            last.take_if(|cache| cache.plane != plane);
            let new = || {
                let orientations = Orientation::all_of(&plane);
                Rc::new(Self { plane, orientations, findings: RefCell::default(), size: Counter::new(0) })
            };
            last.get_or_insert_with(new).clone()
        })
    }

    fn keep(&self, key: (u64, u64, u64), finding: &Rc<Finding>) {
        let phases = finding.orbits.iter().flat_map(|orbit| &orbit.phases);
        let size = finding.trail.len() + phases.map(Vec::len).sum::<usize>();
        if size > LARGEST_REMEMBERED {
            return;
        }
        if self.size.replace(self.size.get() + size) > MOST_REMEMBERED {
            self.findings.take();
            self.size.set(size);
        }
        self.findings.borrow_mut().insert(key, finding.clone());
    }
}

/// Examines the islands of one board.
pub struct Examiner<'a> {
    pub rule: &'a Rule,
    pub generation: u64,
    pub pacer: &'a Pacer,
    pub cache: Rc<ShapeCache>,
}

impl Examiner<'_> {
    /// Whether empty space stays empty, so that islands are independent.
    pub fn has_plane(&self) -> bool {
        self.rule.topology.is_none() || self.cache.plane.check_grid().is_ok()
    }

    pub async fn examine(&self, cells: Vec<Cell>, horizon: u64) -> Result<Island> {
        self.pacer.spend(WORK_OF_A_LOOKUP + cells.len() as u64 / 2).await;
        let Some(grid) = self.rule.topology else {
            return self.on_plane(Shape::as_given(cells), horizon).await;
        };
        let mut ship = None;
        if self.has_plane() {
            let island = self.on_plane(Shape::new(cells.clone(), self.rule), horizon).await?;
            let (area, room) = (island.area().widened(self.rule.reach() as u64 + 1), grid.rect());
            let fits = area.width <= room.width && area.height <= room.height;
            if fits && (matches!(grid.join, Join::Torus { .. }) || room.encloses(area)) {
                return Ok(island);
            }
            ship = Some(island).filter(|island| fits && island.moves());
        }
        let finding = Rc::new(Box::pin(self.run(&cells, self.rule, horizon)).await?);
        // A ship that crosses a twisted edge, or is about to hit a dead one, is still a ship.
        let on_grid = Island { shape: Shape { origin: (0, 0), cells }, finding };
        Ok(ship.filter(|_| !on_grid.repeats()).unwrap_or(on_grid))
    }

    async fn on_plane(&self, shape: Shape, horizon: u64) -> Result<Island> {
        let key = (shape.fingerprint(), horizon, self.generation & self.rule.alternates() as u64);
        if let Some(finding) = self.cache.findings.borrow().get(&key).cloned() {
            return Ok(Island { shape, finding });
        }
        let finding = Rc::new(Box::pin(self.run(&shape.cells, &self.cache.plane, horizon)).await?);
        self.cache.keep(key, &finding);
        Ok(Island { shape, finding })
    }

    async fn run(&self, cells: &[Cell], rule: &Rule, horizon: u64) -> Result<Finding> {
        self.pacer.spend(WORK_OF_AN_ENGINE).await;
        let mut run = Run::of(cells, rule, self.generation, self.pacer)?;
        let Followed { ending, mut trail } = follow(&mut run, horizon).await?;
        let mut orbits = Vec::new();
        match ending {
            Ending::Repeats(Repeat { after: 0, period, shift })
                if cells.len() * period as usize <= MOST_CELLS_IN_A_PERIOD =>
            {
                let mut run = Run::of(cells, rule, self.generation, self.pacer)?;
                let mut phases = Vec::new();
                for _ in 0..period {
                    phases.push(run.cells().await?);
                    run.step().await?;
                }
                make_room_for(phases.iter().map(Vec::len).sum())?;
                if shift != (0, 0) {
                    let positions = travelling_with(&phases, shift).map(|(x, y, _)| (x, y, 1));
                    trail = positions.collect::<FxHashSet<_>>().into_iter().collect();
                }
                for (phases, shift) in split(phases, shift, rule, self.generation, self.pacer).await? {
                    orbits.push(Rc::new(
                        Orbit::new(phases, shift, rule, &self.cache.orientations, self.pacer).await,
                    ));
                }
            }
            // These may be a ship without the sparks behind it. Those lie where it has them a period later.
            Ending::Repeats(Repeat { period, shift: (dx, dy), .. }) if (dx, dy) != (0, 0) => {
                let periods = run.elapsed().div_ceil(period);
                run.advance(periods * period - run.elapsed()).await?;
                trail.extend(moved(&run.cells().await?, (-dx * periods as i64, -dy * periods as i64)));
            }
            _ => {}
        }
        let area = bounds(&trail).unwrap_or_default();
        Ok(Finding { orbits, trail, area, is_open: matches!(ending, Ending::Open) })
    }
}
