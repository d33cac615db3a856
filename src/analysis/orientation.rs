//! The turns and mirror images under which a rule stays the same.

use super::shape::{Cell, Shape};
use crate::rule::{CENTRE, Neighbourhood, Rule, Table};

/// Where the steps right and down go.
#[derive(Clone, Copy)]
pub struct Orientation([(i64, i64); 2]);

const AS_IT_IS: Orientation = Orientation([(1, 0), (0, 1)]);
const DIAGONAL_MIRROR: Orientation = Orientation([(0, 1), (1, 0)]);
const UPRIGHT_MIRROR: Orientation = Orientation([(-1, 0), (0, 1)]);
/// Swaps a hexagon's neighbours to the east and the south-east.
const HEXAGONAL_MIRROR: Orientation = Orientation([(1, 1), (0, -1)]);

impl Orientation {
    /// Two mirrors, in turn, give all those of the grid. A table may have fewer.
    pub fn all_of(rule: &Rule) -> Vec<Self> {
        let (mirror, count) = match rule.neighbourhood() {
            Neighbourhood::Hexagonal | Neighbourhood::Tripod => (HEXAGONAL_MIRROR, 12),
            _ => (UPRIGHT_MIRROR, 8),
        };
        let (mut all, mut orientation) = (Vec::new(), AS_IT_IS);
        for turn in 0..count {
            if rule.shown_tables().is_none_or(|[table, _]| orientation.keeps(table, rule.neighbourhood())) {
                all.push(orientation);
            }
            orientation = Self(orientation.0.map(|step| [mirror, DIAGONAL_MIRROR][turn % 2].apply(step)));
        }
        all
    }

    fn apply(self, (x, y): (i64, i64)) -> (i64, i64) {
        let [right, down] = self.0;
        (x * right.0 + y * down.0, x * right.1 + y * down.1)
    }

    fn keeps(self, table: Table, neighbourhood: Neighbourhood) -> bool {
        let (used, mut moved_bits) = (neighbourhood.mask() | CENTRE, [0; 9]);
        for (x, y, bit) in Table::offsets().filter(|offset| used & offset.2 != 0) {
            let image = Table::offsets().find(|image| (image.0, image.1) == self.apply((x, y)));
            moved_bits[bit.ilog2() as usize] = image.map_or(0, |image| image.2);
        }
        let moved = |cells: usize| (0..9).map(|bit| (cells >> bit & 1) * moved_bits[bit]).sum();
        (0..=Table::ALL_ALIVE).all(|cells| table.get(cells) == table.get(moved(cells)))
    }

    /// The cells must be measured from their own top-left.
    pub fn of(self, cells: &[Cell]) -> Shape {
        let moved = cells.iter().map(|&(x, y, state)| {
            // Far beyond any real object, a hexagonal turn would overflow.
            let (x, y) = self.apply((x & (i64::MAX >> 3), y & (i64::MAX >> 3)));
            (x, y, state)
        });
        Shape::as_given(moved.collect())
    }
}
