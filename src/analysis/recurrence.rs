//! Watches one generation after another for a shape that has been seen before.
//!
//! On the plane, the distance between the two sightings is how far it moved. Across a shifted or twisted
//! edge that distance means nothing, so there the shape is run on the plane to see how it moves.

use super::identity::{Identity, Kind};
use super::shape::{Cell, Shape};
use super::sparse::Sparse;
use crate::rule::{Rule, Topology};
use rustc_hash::FxHashMap;

/// A shape that would take longer to run on the plane is not taken for a spaceship.
const MOST_CELL_STEPS: u64 = 1_000_000;

#[derive(Default)]
pub struct Recurrence {
    /// By fingerprint: when each shape was seen, and where.
    seen: FxHashMap<u64, (u64, (i64, i64))>,
    /// The first shape, on a grid with shifted or twisted edges.
    first: Option<Shape>,
    pub elapsed: u64,
}

impl Recurrence {
    pub fn observe(&mut self, cells: Vec<Cell>, rule: &Rule, generation: u64) -> Option<Identity> {
        let now = self.elapsed;
        self.elapsed += 1;
        if cells.is_empty() {
            return Some(Identity { kind: Kind::Dies, after: now, ..Identity::default() });
        }
        let shape = Shape::new(cells, rule);
        let is_twisted = rule.topology.is_some_and(Topology::is_twisted);
        if is_twisted && now == 0 {
            self.first = Some(shape.clone());
        }
        // Under a rule that alternates, the same shape in the other phase has another future.
        let key = shape.fingerprint() ^ (rule.alternates() as u64 & now);
        let (mut after, then) = self.seen.insert(key, (now, shape.origin))?;
        let period = now - after;
        let mut moved = (shape.origin.0 - then.0, shape.origin.1 - then.1);
        if let Some(first) = self.first.as_ref().filter(|_| moved != (0, 0)) {
            // A ship that crosses a mirrored edge in its first period is not seen to repeat at once.
            (moved, after) = match motion_on_plane(first, rule, generation - now, period) {
                Some(motion) if after <= 2 * period => (motion, 0),
                _ => (motion_on_plane(&shape, rule, generation, period)?, after),
            };
        } else if let Some(torus) = rule.topology.filter(|grid| grid.join == Topology::PLAIN_TORUS) {
            moved = (shortest_way(moved.0, torus.width), shortest_way(moved.1, torus.height));
        }
        let kind = match (period, moved) {
            (1, (0, 0)) => Kind::StillLife,
            (_, (0, 0)) => Kind::Oscillator,
            _ => Kind::Spaceship,
        };
        Some(Identity { kind, period, dx: moved.0, dy: moved.1, after, ..Identity::default() })
    }
}

fn shortest_way(distance: i64, side: u32) -> i64 {
    (distance + side as i64 / 2)
        .checked_rem_euclid(side as i64)
        .map_or(distance, |wrapped| wrapped - side as i64 / 2)
}

/// How far a shape travels on the plane in `period` generations, if it is itself again and elsewhere.
fn motion_on_plane(shape: &Shape, rule: &Rule, generation: u64, period: u64) -> Option<(i64, i64)> {
    let (plane, mut cells) = (Sparse::new(&rule.on(None)), shape.cells.clone());
    for step in 0..period {
        if cells.len() as u64 * period > MOST_CELL_STEPS {
            return None;
        }
        cells = plane.step(&cells, generation + step);
    }
    let later = Shape::as_given(cells);
    (later.fingerprint() == shape.fingerprint() && later.origin != (0, 0)).then_some(later.origin)
}
