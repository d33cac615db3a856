//! An object: cells that repeat by themselves, and so can be placed at any generation by arithmetic.

use super::identity::{Identity, Kind};
use super::names::{self, Spelling};
use super::orientation::Orientation;
use super::shape::{Cell, Shape, bounds, located, moved};
use crate::base::geometry::Rect;
use crate::base::job::Pacer;
use crate::rule::{Rule, Topology};
use std::rc::Rc;

/// The phases of something that repeats. Phase 0 comes back after the last, moved by the identity's `dx` and `dy`.
#[derive(Debug)]
pub struct Orbit {
    pub identity: Identity,
    /// The apgcode, with any other states spelt as live cells.
    pub label: String,
    pub phases: Vec<Vec<Cell>>,
    /// Around all the phases, as seen by someone who travels with it.
    pub hull: Rect,
}

/// Each phase's cells, less the whole cells that the object has travelled by then.
pub fn travelling_with(phases: &[Vec<Cell>], (dx, dy): (i64, i64)) -> impl Iterator<Item = Cell> {
    let way = move |distance: i64, phase: i64| -(distance * phase).div_euclid(phases.len() as i64);
    phases.iter().zip(0..).flat_map(move |(cells, phase)| moved(cells, (way(dx, phase), way(dy, phase))))
}

impl Orbit {
    pub async fn new(
        phases: Vec<Vec<Cell>>,
        shift: (i64, i64),
        rule: &Rule,
        orientations: &[Orientation],
        pacer: &Pacer,
    ) -> Self {
        let (identity, mut spelling) = (Identity::repeating(phases.len() as u64, shift), Spelling::default());
        for cells in &phases {
            spelling.consider(&Shape::new(cells.clone(), rule), orientations);
            pacer.spend(4 * cells.len() as u64).await;
        }
        let label = spelling.label(&identity, phases[0].len()).unwrap_or_default();
        let identity = names::labelled(identity, Some(&label), rule);
        let hull = bounds(&travelling_with(&phases, shift).collect::<Vec<_>>()).unwrap_or_default();
        Self { identity, label, phases, hull }
    }
}

/// An orbit that is in phase 0 at `origin` at `generation`.
#[derive(Clone, Debug)]
pub struct Object {
    pub orbit: Rc<Orbit>,
    pub origin: (i64, i64),
    pub generation: u64,
}

impl Object {
    pub fn identity(&self) -> &Identity {
        &self.orbit.identity
    }

    pub fn is_ship(&self) -> bool {
        self.identity().kind == Kind::Spaceship
    }

    /// In cells a generation. Equal speeds give equal numbers, whatever the periods.
    pub fn velocity(&self) -> (f64, f64) {
        let &Identity { dx, dy, period, .. } = self.identity();
        (dx as f64 / period as f64, dy as f64 / period as f64)
    }

    /// The generations since `generation`, which may be negative.
    pub fn age_at(&self, generation: u64) -> i64 {
        generation.wrapping_sub(self.generation) as i64
    }

    fn phase_at(&self, generation: u64) -> &[Cell] {
        &self.orbit.phases[self.age_at(generation).rem_euclid(self.identity().period as i64) as usize]
    }

    pub fn population_at(&self, generation: u64) -> usize {
        self.phase_at(generation).len()
    }

    /// Where it is at any generation, earlier or later, if nothing disturbs it.
    pub fn cells_at(&self, generation: u64, grid: Option<Topology>) -> impl Iterator<Item = Cell> {
        let &Identity { dx, dy, period, .. } = self.identity();
        let periods = self.age_at(generation).div_euclid(period as i64);
        let origin = (self.origin.0 + dx * periods, self.origin.1 + dy * periods);
        moved(self.phase_at(generation), origin).map(move |cell| located(cell, grid))
    }
}
