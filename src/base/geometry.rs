//! Coordinates and rectangles. x grows right and y grows down.

use crate::base::error::{Error, Result, refusal};

/// Coordinates run from `-EDGE` to `EDGE - 1`.
pub const EDGE: i64 = 1 << 62;

/// A cell's column and row.
pub type Position = (i64, i64);

/// A rectangle of cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Rect {
    /// The leftmost column.
    pub x: i64,
    /// The top row.
    pub y: i64,
    /// The number of columns.
    pub width: u64,
    /// The number of rows.
    pub height: u64,
}

pub fn past_the_edge() -> Error {
    refusal!(Limit, "That is past the edge of the plane: coordinates have a limit of ±2^62.")
}

impl Rect {
    pub(crate) const PLANE: Self = Self::square(-EDGE, -EDGE, 63);

    /// The rectangle with this top-left cell and size.
    pub const fn new(x: i64, y: i64, width: u64, height: u64) -> Self {
        Self { x, y, width, height }
    }

    pub(crate) const fn square(x: i64, y: i64, level: u32) -> Self {
        Self::new(x, y, 1 << level, 1 << level)
    }

    /// A rectangle around (0, 0), placed as Golly places a grid.
    pub(crate) fn centred(width: u64, height: u64) -> Self {
        Self::new(-((width / 2) as i64), -((height / 2) as i64), width, height)
    }

    /// The smallest rectangle that holds two cells.
    pub(crate) fn spanning(a: (i64, i64), b: (i64, i64)) -> Self {
        Self::new(a.0.min(b.0), a.1.min(b.1), a.0.abs_diff(b.0) + 1, a.1.abs_diff(b.1) + 1)
    }

    /// Refuses a rectangle that leaves the plane. The other methods assume one that does not.
    pub(crate) fn checked(self) -> Result<Self> {
        let fits = |start: i64, size: u64| start >= -EDGE && start as i128 + size as i128 <= EDGE as i128;
        if fits(self.x, self.width) && fits(self.y, self.height) { Ok(self) } else { Err(past_the_edge()) }
    }

    /// One past the rightmost column.
    pub(crate) fn right(self) -> i64 {
        self.x.wrapping_add_unsigned(self.width)
    }

    /// One past the bottom row.
    pub(crate) fn bottom(self) -> i64 {
        self.y.wrapping_add_unsigned(self.height)
    }

    pub(crate) fn centre(self) -> (i64, i64) {
        (self.x + (self.width / 2) as i64, self.y + (self.height / 2) as i64)
    }

    /// Where the top-left of this rectangle goes when it is turned into one of another size about its middle.
    /// It is rounded so that any turns which restore a shape also restore its place.
    pub(crate) fn corner_of_turned(self, turned: Self, is_hexagonal: bool) -> (i64, i64) {
        let corner = |start: i64, was: u64, is: u64| match is_hexagonal {
            true => start.saturating_add((was / 2) as i64 - (is / 2) as i64),
            false => start.saturating_add(((was as i128 - is as i128) / 2) as i64),
        };
        (corner(self.x, self.width, turned.width), corner(self.y, self.height, turned.height))
    }

    pub(crate) fn area(self) -> u128 {
        self.width as u128 * self.height as u128
    }

    /// Every cell, row by row.
    pub(crate) fn positions(self) -> impl Iterator<Item = (i64, i64)> {
        let rows = if self.width == 0 { 0..0 } else { self.y..self.bottom() };
        rows.flat_map(move |y| (self.x..self.right()).map(move |x| (x, y)))
    }

    pub(crate) fn contains(self, x: i64, y: i64) -> bool {
        (self.x..self.right()).contains(&x) && (self.y..self.bottom()).contains(&y)
    }

    pub(crate) fn encloses(self, other: Self) -> bool {
        self.intersection(other) == Some(other)
    }

    pub(crate) fn overlaps(self, other: Self) -> bool {
        self.x < other.right() && other.x < self.right() && self.y < other.bottom() && other.y < self.bottom()
    }

    /// With a margin on each side, as far as the plane goes.
    pub(crate) fn widened(self, margin: u64) -> Self {
        let plane = Self::PLANE;
        let before = |start: i64| start.saturating_sub_unsigned(margin).max(plane.x);
        let after = |end: i64| end.saturating_add_unsigned(margin).min(plane.right()) - 1;
        Self::spanning((before(self.x), before(self.y)), (after(self.right()), after(self.bottom())))
    }

    pub(crate) fn intersection(self, other: Self) -> Option<Self> {
        let (x, y) = (self.x.max(other.x), self.y.max(other.y));
        let (right, bottom) = (self.right().min(other.right()), self.bottom().min(other.bottom()));
        (x < right && y < bottom).then(|| Self::new(x, y, right.abs_diff(x), bottom.abs_diff(y)))
    }

    pub(crate) fn union(self, other: Self) -> Self {
        let last = (self.right().max(other.right()) - 1, self.bottom().max(other.bottom()) - 1);
        Self::spanning((self.x.min(other.x), self.y.min(other.y)), last)
    }
}
