//! The room that something takes: an octagon with level, upright and diagonal sides, which fits lanes and boxes alike.

use super::parts::{Part, Place};
use crate::base::geometry::Rect;

/// Things that are further apart than this in one direction cannot affect each other.
const GAPS: [i64; 4] = [3, 3, 6, 6];

/// The least and the greatest of x, y, y + x and y − x.
#[derive(Clone, Copy)]
pub struct Hull([(i64, i64); 4]);

impl Hull {
    pub fn of(rect: Rect) -> Self {
        let (left, top, right, bottom) = (rect.x, rect.y, rect.right() - 1, rect.bottom() - 1);
        Self([(left, right), (top, bottom), (top + left, bottom + right), (top - right, bottom - left)])
    }

    /// The way of a stream, between two distances along it.
    pub fn lane(stream: Place, from: i64, to: i64) -> Self {
        let [Self(first), Self(last)] =
            [from, to].map(|far| Self::of(stream.along(far).of_rect(Part::Glider.room())));
        Self(std::array::from_fn(|axis| (first[axis].0.min(last[axis].0), first[axis].1.max(last[axis].1))))
    }

    pub fn placed(self, Place { x, y, is_mirrored, .. }: Place) -> Self {
        let [across, down, falling, rising] = self.0;
        let spans = if is_mirrored { [(-across.1, -across.0), down, rising, falling] } else { self.0 };
        let shifts = [x, y, y + x, y - x];
        Self(std::array::from_fn(|axis| (spans[axis].0 + shifts[axis], spans[axis].1 + shifts[axis])))
    }

    pub fn is_near(&self, other: &Self) -> bool {
        (0..4).all(|axis| {
            let (own, other) = (self.0[axis], other.0[axis]);
            own.0 <= other.1 + GAPS[axis] && other.0 <= own.1 + GAPS[axis]
        })
    }

    pub fn bounds(&self) -> Rect {
        let [(left, right), (top, bottom), ..] = self.0;
        Rect::spanning((left, top), (right, bottom))
    }
}
