//! The answers so far, which all the searches of a race share. Each answer must be smaller than the last.

use super::instance::Instance;
use super::problem::Problem;
use super::symmetry::Isometry;
use crate::analysis::{Shape, list};
use crate::base::error::Result;
use crate::base::geometry::{Position, Rect};
use crate::pattern::Pattern;
use serde::Serialize;
use std::cell::{Cell, RefCell};
use tsify::Tsify;

/// An answer that the engine has run.
#[derive(Clone, Debug, Serialize, Tsify)]
pub struct Found {
    pub cells: Vec<(i64, i64)>,
    /// In the box that gave it.
    pub problem: Problem,
}

pub struct Finds {
    /// An answer has fewer cells than this.
    bound: Cell<usize>,
    /// The answers that are known already, and so not wanted.
    earlier: Vec<Vec<Position>>,
    latest: RefCell<Option<Found>>,
}

/// Whether cells are one of the phases, wherever they lie and however they are turned.
fn is_among(cells: &[Position], phases: &[Pattern]) -> bool {
    let phases: Vec<u64> = phases.iter().map(|phase| Shape::as_given(list(phase)).fingerprint()).collect();
    Isometry::all().any(|isometry| {
        let turned = cells.iter().map(|&cell| isometry.apply(cell, Rect::centred(1, 1)));
        phases.contains(&Shape::as_given(turned.map(|(x, y)| (x, y, 1)).collect()).fingerprint())
    })
}

impl Finds {
    pub fn new(max_population: Option<u32>, mut earlier: Vec<Vec<Position>>) -> Self {
        earlier.iter_mut().for_each(|cells| cells.sort_unstable());
        let bound = max_population.map_or(usize::MAX, |most| (most as usize).saturating_add(1));
        Self { bound: bound.into(), earlier, latest: None.into() }
    }

    pub fn bound(&self) -> usize {
        self.bound.get()
    }

    pub fn want_fewer_than(&self, population: usize) {
        self.bound.update(|bound| bound.min(population));
    }

    pub fn take_latest(&self) -> Option<Found> {
        self.latest.take()
    }

    /// Takes the cells if they are a new and smaller answer. Gives whether it did.
    pub fn offer(&self, instance: &Instance, mut cells: Vec<Position>) -> Result<bool> {
        cells.sort_unstable();
        if cells.len() >= self.bound() || self.earlier.contains(&cells) {
            return Ok(false);
        }
        let run = instance.run(&cells)?;
        let is_known = instance.is_free() && self.earlier.iter().any(|earlier| is_among(earlier, &run));
        if is_known || !instance.is_solved_by(&run)? {
            return Ok(false);
        }
        self.want_fewer_than(cells.len());
        self.latest.replace(Some(Found { cells, problem: instance.problem.clone() }));
        Ok(true)
    }
}
