//! A neighbourhood as a few look-ups in a table of running sums.
//!
//! Once the cells are summed along a direction, a cell is the difference of two sums, and so is a whole run
//! of cells of equal weight: only the places where the weight changes along that direction need looking up.
//! This can be repeated. Summed rightwards and then downwards, a square of any size is left with its four
//! corners. A diamond, summed along both diagonals, is left with eight places; a Gaussian, summed twice along
//! each axis, with nine; a circle with the two ends of each row. We try a few such plans, and keep the
//! cheapest.

use crate::rule::RangeRule;

/// How far beyond the range a look-up can lie: no plan moves further than this along an axis.
pub const MARGIN: usize = 3;

/// A direction in which cells are summed.
#[derive(Clone, Copy, PartialEq)]
pub enum Direction {
    Right,
    Down,
    DownRight,
    DownLeft,
}

use Direction::{Down, DownLeft, DownRight, Right};

const PLANS: [&[Direction]; 8] = [
    &[Right, Down],
    &[DownRight, DownLeft],
    &[Right, Down, DownRight],
    &[Right, Right, Down, Down],
    &[Right, Down, DownRight, DownLeft],
    &[Down],
    &[DownRight],
    &[],
];

/// Summing along a direction takes about as long as this many look-ups.
const LOOK_UPS_PER_DIRECTION: usize = 3;

/// A place to look up, counted from `range + MARGIN` cells above and to the left of the cell.
#[derive(Clone, Copy)]
pub struct Tap {
    pub x: usize,
    pub y: usize,
    pub weight: i32,
}

/// The directions to sum along, and the look-ups that then give a cell's count.
pub struct Stencil {
    pub directions: &'static [Direction],
    /// Two taps of weight 1 and two of weight -1, which take one pass and no multiplication.
    pub fours: Vec<[Tap; 4]>,
    pub singles: Vec<Tap>,
}

impl Stencil {
    pub fn new(rule: &RangeRule) -> Self {
        let range = rule.range as i32;
        let reach = rule.range as usize + MARGIN;
        let side = 2 * reach + 1;
        let mut weights = vec![0; side * side];
        for (y, row) in (-range..=range).zip(weights.chunks_exact_mut(side).skip(MARGIN)) {
            for (x, weight) in (-range..=range).zip(&mut row[MARGIN..]) {
                *weight = rule.weight(x, y);
            }
        }
        let (mut directions, mut least) = (PLANS[0], usize::MAX);
        for plan in PLANS {
            let taps = changes(&weights, side, plan).iter().filter(|&&weight| weight != 0).count();
            let cost = taps + LOOK_UPS_PER_DIRECTION * plan.len();
            if cost < least {
                (directions, least) = (plan, cost);
            }
        }
        Self::grouped(directions, &changes(&weights, side, directions), side)
    }

    fn grouped(directions: &'static [Direction], weights: &[i32], side: usize) -> Self {
        let (mut added, mut taken, mut singles) = (Vec::new(), Vec::new(), Vec::new());
        for (index, &weight) in weights.iter().enumerate() {
            let group = match weight {
                0 => continue,
                1 => &mut added,
                -1 => &mut taken,
                _ => &mut singles,
            };
            group.push(Tap { x: index % side, y: index / side, weight });
        }
        let mut fours = Vec::new();
        for (added, taken) in added.chunks_exact(2).zip(taken.chunks_exact(2)) {
            fours.push([added[0], added[1], taken[0], taken[1]]);
        }
        singles.extend_from_slice(&added[2 * fours.len()..]);
        singles.extend_from_slice(&taken[2 * fours.len()..]);
        Self { directions, fours, singles }
    }

    /// The time that a cell's count takes, in look-ups.
    pub fn cost(&self) -> usize {
        LOOK_UPS_PER_DIRECTION * self.directions.len() + 4 * self.fours.len() + 2 * self.singles.len()
    }
}

/// Each weight less the next one along a direction, for each direction in turn.
fn changes(weights: &[i32], side: usize, directions: &[Direction]) -> Vec<i32> {
    let mut changed = weights.to_vec();
    for direction in directions {
        let stride = match direction {
            Right => 1,
            Down => side,
            DownRight => side + 1,
            DownLeft => side - 1,
        };
        let before = changed.clone();
        for (weight, next) in changed.iter_mut().zip(&before[stride..]) {
            *weight -= next;
        }
    }
    changed
}
