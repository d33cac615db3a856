//! Lifts ships out of the field once they have left the soup behind, so that they cost no more steps.
//!
//! Each side of the soup is glanced at with every sample. Only cells that are few, and whose islands have the
//! same shapes as at the last glance, are worth a census.

use crate::analysis::{Islands, Memory, Object};
use crate::engine::SoupField;
use std::rc::Rc;

const MOST_CELLS: u32 = 100;
const LONGEST_PERIOD: u64 = 16;
/// Ships on different courses must be this far apart already.
const CLEARANCE: f64 = 32.0;
/// In the order of [`SoupField::outliers`].
const OUTWARD: [(i64, i64); 4] = [(-1, 0), (1, 0), (0, -1), (0, 1)];

#[derive(Clone, Copy, Default)]
struct Glance {
    population: u32,
    shapes: Option<u64>,
}

#[derive(Default)]
pub struct Escapees {
    pub ships: Vec<Object>,
    /// As they were lifted.
    pub population: u64,
    last_glances: [Glance; 4],
}

/// Whether all are ships that move outwards at one speed, and of which none gains on another sideways.
fn are_leaving(objects: &[Object], (right, down): (i64, i64)) -> bool {
    let course = |object: &Object| {
        let (ship, (x, y, _)) = (&object.verdict.as_ref()?.identity, object.cells[0]);
        let speed = |distance: i64| distance as f64 / ship.period as f64;
        Some((
            speed(ship.dx * right + ship.dy * down),
            speed(ship.dx * down + ship.dy * right),
            x * down + y * right,
        ))
    };
    let Some(courses) = objects.iter().map(course).collect::<Option<Vec<_>>>() else { return false };
    courses.iter().all(|&(outwards, sideways, place)| {
        let keeps_clear = |other: &(f64, f64, i64)| {
            let (gap, widening) = ((other.2 - place) as f64, other.1 - sideways);
            other.0 == outwards && (widening == 0.0 || gap * widening.signum() > CLEARANCE)
        };
        outwards > 0.0 && courses.iter().all(keeps_clear)
    })
}

impl Escapees {
    pub fn lift_from(&mut self, field: &mut SoupField, memory: &Rc<Memory>) {
        for ((band, last), outward) in field.outliers().iter().zip(&mut self.last_glances).zip(OUTWARD) {
            let population = band.as_ref().map_or(0, |band| field.population_in(band));
            let before = std::mem::replace(last, Glance { population, shapes: None });
            let is_steady = population == before.population && (1..=MOST_CELLS).contains(&population);
            let Some(band) = band.as_ref().filter(|_| is_steady) else { continue };
            let islands =
                Islands::new(field.cells_in(band), field.generation(), memory.clone(), LONGEST_PERIOD);
            last.shapes = Some(islands.fingerprint());
            if last.shapes != before.shapes {
                continue;
            }
            let mut objects = islands.finish();
            if are_leaving(&objects, outward) {
                field.remove(band);
                self.population += population as u64;
                self.ships.append(&mut objects);
            }
        }
    }
}
