//! How long a growing board must be followed before nothing new can happen on it.
//!
//! Draw each stride as a point, and each stream as a line between its two. After n periods, the board is that
//! drawing at n times the size, with each part blurred by no more than the board's size now. So once the least gap
//! in the drawing has grown to that size, all that the drawing keeps apart is apart for good. A point on a line is a
//! part that a stream passes for ever, and their meetings repeat after a lap that whole numbers give.

use super::strides::Stride;
use crate::base::geometry::Rect;
use num_integer::gcd;

fn between(from: Stride, to: Stride) -> Stride {
    (to.0 - from.0, to.1 - from.1)
}

/// Positive on one side of a line, and negative on the other.
fn side([from, to]: [Stride; 2], point: Stride) -> i128 {
    let (along, out) = (between(from, to), between(from, point));
    along.0 as i128 * out.1 as i128 - along.1 as i128 * out.0 as i128
}

/// From a point to the nearest point of a line, which may have no length.
fn distance(line: [Stride; 2], point: Stride) -> f64 {
    let [along, out] = [line[1], point].map(|end| between(line[0], end)).map(|(x, y)| (x as f64, y as f64));
    let share = (along.0 * out.0 + along.1 * out.1) / (along.0 * along.0 + along.1 * along.1).max(1.0);
    match share {
        ..=0.0 => out.0.hypot(out.1),
        1.0.. => (out.0 - along.0).hypot(out.1 - along.1),
        _ => side(line, point).abs() as f64 / along.0.hypot(along.1),
    }
}

/// In periods, for a board that acts only within `area`. There is none if two streams cross for ever.
pub fn horizon(strides: &[Stride], streams: &[[Stride; 2]], area: Rect) -> Option<u64> {
    let straddles = |line: [Stride; 2], other: [Stride; 2]| {
        side(line, other[0]).signum() * side(line, other[1]).signum() < 0
    };
    if streams.iter().any(|&a| streams.iter().any(|&b| straddles(a, b) && straddles(b, a))) {
        return None;
    }
    let (mut least_gap, mut lap) = (f64::INFINITY, 1);
    for line in streams.iter().copied().chain(strides.iter().map(|&stride| [stride; 2])) {
        for &point in strides.iter().filter(|point| !line.contains(point)) {
            match distance(line, point) {
                0.0 => {
                    let [whole, part] =
                        [line[1], point].map(|end| between(line[0], end)).map(|(x, y)| gcd(x, y));
                    lap = num_integer::lcm(lap, (whole / gcd(whole, part)) as u64);
                }
                gap => least_gap = least_gap.min(gap),
            }
        }
    }
    let size = (area.width as f64).hypot(area.height as f64);
    ((size / least_gap).ceil() as u64).checked_add(2 * lap)
}
