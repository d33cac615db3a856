//! When objects first come near each other, or near a border.
//!
//! An object stays within a box that moves in a straight line. So along each axis two boxes are near for one
//! stretch of time, and they meet if the two stretches overlap. On a torus the same is asked of each copy of the
//! one box that the other passes, until their distance is what it was at first.
//!
//! Boxes are coarse: objects that meet here may pass unharmed, but those that do not meet cannot touch.

use super::object::Object;
use super::recurrence::free_axes;
use crate::base::geometry::Rect;
use crate::base::job::Pacer;
use crate::rule::{Join, Rule, Topology};
use num_integer::{gcd, lcm};

/// Allows for rounding at the far ends of the plane.
const RELATIVE_ERROR: f64 = 1e-12;
const PAIRS_IN_A_UNIT_OF_WORK: usize = 4;

/// A moving box, as it is now.
#[derive(Clone, Copy)]
pub struct Course {
    corner: [i64; 2],
    /// How far it has moved from `corner`.
    travelled: [f64; 2],
    size: [f64; 2],
    /// The distance in a period, the period, and their quotient.
    stride: [i64; 2],
    period: u64,
    velocity: [f64; 2],
}

impl Course {
    pub fn standing(area: Rect) -> Self {
        let (corner, size) = ([area.x, area.y], [area.width as f64, area.height as f64]);
        Self { corner, travelled: [0.0; 2], size, stride: [0; 2], period: 1, velocity: [0.0; 2] }
    }

    pub fn of(object: &Object, generation: u64) -> Self {
        let (hull, identity) = (object.orbit.hull, object.identity());
        let velocity: [f64; 2] = object.velocity().into();
        Self {
            travelled: velocity.map(|speed| speed * object.age_at(generation) as f64),
            stride: [identity.dx, identity.dy],
            period: identity.period,
            velocity,
            ..Self::standing(Rect { x: hull.x + object.origin.0, y: hull.y + object.origin.1, ..hull })
        }
    }

    fn moves(&self) -> bool {
        self.stride != [0; 2]
    }

    /// From this box's corner to the other's.
    fn offset_to(&self, other: &Self) -> [f64; 2] {
        [0, 1].map(|axis| {
            other.corner[axis].saturating_sub(self.corner[axis]) as f64 + other.travelled[axis]
                - self.travelled[axis]
        })
    }

    /// The first time from now when another box, now at `offset`, is within `gap` of this one.
    fn first_near(&self, other: &Self, offset: [f64; 2], gap: f64) -> Option<f64> {
        let (mut first, mut last) = (0.0f64, f64::INFINITY);
        for axis in [0, 1] {
            let gap = gap + offset[axis].abs() * RELATIVE_ERROR;
            let (low, high) = (-other.size[axis] - gap - offset[axis], self.size[axis] + gap - offset[axis]);
            let speed = other.velocity[axis] - self.velocity[axis];
            if low > 0.0 && speed <= 0.0 || high < 0.0 && speed >= 0.0 {
                return None;
            }
            if speed != 0.0 {
                let times = [low / speed, high / speed];
                (first, last) = (first.max(times[0].min(times[1])), last.min(times[0].max(times[1])));
            }
        }
        (first <= last).then_some(first)
    }

    /// The generations after which the two are placed on a torus as they are now.
    fn lap_with(&self, other: &Self, torus: Topology, shift: (i64, i64)) -> f64 {
        let period = lcm(self.period, other.period);
        let way = |course: &Self, axis: usize| course.stride[axis] * (period / course.period) as i64;
        let [dx, dy] = [0, 1].map(|axis| way(other, axis) - way(self, axis));
        // The periods to cross the height a whole number of times, and then to make up for the shifts.
        let periods = |(dx, dy): (i64, i64), (width, height): (i64, i64), shift: i64| {
            let crossing = height / gcd(height, dy);
            crossing as f64 * (width / gcd(width, crossing * dx + crossing * dy / height * shift)) as f64
        };
        let (width, height) = (torus.width.max(1) as i64, torus.height.max(1) as i64);
        period as f64
            * match shift {
                (shift, 0) => periods((dx, dy), (width, height), shift),
                (_, shift) => periods((dy, dx), (height, width), shift),
            }
    }
}

/// The grid and the reach, which decide what meets.
#[derive(Clone, Copy)]
pub struct Space {
    grid: Option<Topology>,
    /// Cells that are twice the reach apart share a neighbour. Ships stray less than a cell from their lines.
    gap: f64,
}

impl Space {
    pub fn of(rule: &Rule) -> Self {
        Self { grid: rule.topology, gap: 2.0 * rule.reach() as f64 }
    }

    /// When two courses meet, if that is before `limit`. Also gives how many boxes were compared.
    fn meeting(self, a: &Course, b: &Course, limit: f64) -> (Option<f64>, usize) {
        let offset = a.offset_to(b);
        let Some(torus @ Topology { join: Join::Torus { shift }, .. }) = self.grid else {
            return (a.first_near(b, offset, self.gap), 1);
        };
        let sides = [torus.width as f64, torus.height as f64];
        let speeds = [0, 1].map(|axis| b.velocity[axis] - a.velocity[axis]);
        let mut end = a.lap_with(b, torus, shift).min(limit);
        // On a tube, they can meet only while they are level.
        if let Some(axis) = [0, 1].into_iter().find(|&axis| sides[axis] == 0.0 && speeds[axis] != 0.0) {
            let length = a.size[axis] + b.size[axis] + self.gap;
            let [start, stop] =
                [-1.0, 1.0].map(|side| -offset[axis] / speeds[axis] + side * length / speeds[axis].abs());
            return (
                (stop >= 0.0).then_some(start.max(0.0)).filter(|_| {
                    speeds[1 - axis] != 0.0 || self.are_in_one_lane(a, b, 1 - axis, sides[1 - axis])
                }),
                1,
            );
        }
        let leg = [0, 1]
            .into_iter()
            .filter(|&axis| speeds[axis] != 0.0)
            .map(|axis| sides[axis] / speeds[axis].abs());
        let leg = leg.fold(f64::INFINITY, f64::min) / 2.0;
        let (mut time, mut found, mut compared) = (0.0, None, 0);
        while time <= end {
            let middle = [0, 1].map(|axis| {
                offset[axis] + speeds[axis] * (time + leg / 2.0) + (b.size[axis] - a.size[axis]) / 2.0
            });
            let reach = [0, 1].map(|axis| {
                (a.size[axis] + b.size[axis]) / 2.0 + self.gap + 1.0 + speeds[axis].abs() * leg / 2.0
            });
            for [dx, dy] in copies_near(middle, reach, sides, shift) {
                let meets = a.first_near(b, [offset[0] - dx, offset[1] - dy], self.gap);
                if let Some(meets) = meets.filter(|&meets| meets <= end) {
                    (found, end) = (Some(meets), meets);
                }
            }
            (time, compared) = (time + leg, compared + 4);
        }
        (found, compared)
    }

    /// Whether two boxes are near along an axis that wraps, on which they keep their distance.
    fn are_in_one_lane(self, a: &Course, b: &Course, axis: usize, side: f64) -> bool {
        let ahead = (a.offset_to(b)[axis] + b.size[axis] + self.gap).rem_euclid(side);
        ahead <= a.size[axis] + b.size[axis] + 2.0 * self.gap
    }

    /// When a ship comes near an edge beyond which the grid is not the same.
    fn border(self, ship: &Course) -> Option<f64> {
        let grid = Course::standing(self.grid.filter(|_| ship.moves())?.rect());
        let (offset, is_free) = (grid.offset_to(ship), <[bool; 2]>::from(free_axes(self.grid)));
        let time = |axis: usize| {
            let (behind, ahead) =
                (offset[axis] - self.gap, grid.size[axis] - ship.size[axis] - self.gap - offset[axis]);
            let speed = ship.velocity[axis];
            if behind <= 0.0 || ahead <= 0.0 {
                0.0
            } else {
                (if speed < 0.0 { behind } else { ahead }) / speed.abs()
            }
        };
        [0, 1]
            .into_iter()
            .filter(|&axis| !is_free[axis])
            .map(time)
            .reduce(f64::min)
            .filter(|time| time.is_finite())
    }

    /// The generations from now until a course first meets one of another velocity, if that is less than `limit`.
    pub async fn first_meeting(
        self,
        ship: &Course,
        others: &[Course],
        mut limit: f64,
        pacer: &Pacer,
    ) -> Option<f64> {
        let (mut first, mut compared) = (None, 0);
        for other in others.iter().filter(|other| other.velocity != ship.velocity) {
            let (time, count) = self.meeting(ship, other, limit);
            if let Some(time) = time.filter(|&time| time < limit) {
                (first, limit) = (Some(time), time);
            }
            compared += count;
            if compared > 1 << 12 {
                pacer.spend((std::mem::take(&mut compared) / PAIRS_IN_A_UNIT_OF_WORK) as u64).await;
            }
        }
        pacer.spend(((compared + others.len() / 8) / PAIRS_IN_A_UNIT_OF_WORK) as u64).await;
        first
    }
}

/// The places of a torus's copies that are within `reach` of a point.
fn copies_near(
    point: [f64; 2],
    reach: [f64; 2],
    sides: [f64; 2],
    shift: (i64, i64),
) -> impl Iterator<Item = [f64; 2]> {
    let multiples = move |axis: usize, slid: f64| {
        let count = |distance: f64| (point[axis] - slid + distance) / sides[axis];
        if sides[axis] == 0.0 {
            0..=0
        } else {
            count(-reach[axis]).ceil() as i64..=count(reach[axis]).floor() as i64
        }
    };
    // Each copy along one axis is slid along the other.
    let (outer, slide) = if shift.1 == 0 { (1, shift.0) } else { (0, shift.1) };
    multiples(outer, 0.0).flat_map(move |copy| {
        let slid = -(copy * slide) as f64;
        multiples(1 - outer, slid).map(move |across| {
            let mut place = [copy as f64 * sides[outer]; 2];
            place[1 - outer] = across as f64 * sides[1 - outer] + slid;
            place
        })
    })
}

/// The generations from `generation` until any two objects of different velocities meet, or a ship meets a border.
/// Objects that keep their distance are the census's concern.
pub async fn first_meeting(objects: &[Object], rule: &Rule, generation: u64, pacer: &Pacer) -> Option<u64> {
    let (space, mut first) = (Space::of(rule), f64::INFINITY);
    let mut courses: Vec<Course> = objects.iter().map(|object| Course::of(object, generation)).collect();
    courses.sort_by_key(|course| !course.moves());
    for (index, ship) in courses.iter().enumerate().take_while(|(_, course)| course.moves()) {
        first = space.border(ship).map_or(first, |time| time.min(first));
        first = space.first_meeting(ship, &courses[index + 1..], first, pacer).await.unwrap_or(first);
        if first == 0.0 {
            break;
        }
    }
    first.is_finite().then_some(first as u64)
}

/// Generations after which all the objects are back where they are on a grid with joined edges, if undisturbed.
pub fn lap(objects: &[Object], grid: Topology) -> Option<u64> {
    let (width, height) = (grid.width as u64, grid.height as u64);
    let periods = match grid.join {
        _ if !grid.is_finite() => return None,
        Join::DeadBorder => return None,
        Join::Torus { shift } => width * height / gcd(gcd(width, height), (shift.0 + shift.1).unsigned_abs()),
        Join::Klein { .. } | Join::CrossSurface | Join::Sphere => 2 * lcm(width, height),
    };
    common_period(
        objects.iter().map(|object| object.identity().period * if object.is_ship() { periods } else { 1 }),
    )
}

/// The least common multiple, unless it is past 2^53, which JavaScript could not hold.
pub fn common_period(periods: impl IntoIterator<Item = u64>) -> Option<u64> {
    periods.into_iter().try_fold(1u64, |all, period| {
        (all / gcd(all, period)).checked_mul(period).filter(|&all| all < 1 << 53)
    })
}
