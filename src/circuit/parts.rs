//! The gallery's parts, and how each must stand to a stream.
//!
//! All is measured from one stream: it runs south-east, and has the glider `bo$2bo$3o` with its top-left at (0, 0)
//! whenever the generation is a multiple of 30.

use crate::analysis::list;
use crate::base::error::Result;
use crate::base::geometry::Rect;
use crate::engine::cells_after;
use crate::gallery;
use crate::pattern::{Document, Pattern};
use crate::rule::Rule;
use std::sync::LazyLock;

/// Of the gun and the buckaroo, and so of every stream.
pub const PERIOD: u64 = 30;

pub type Point = (i64, i64);

/// Where and when: left and right change places if it is mirrored, and then all is moved, and happens `delay`
/// generations later.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Place {
    pub x: i64,
    pub y: i64,
    pub delay: i64,
    pub is_mirrored: bool,
}

impl Place {
    pub const HERE: Self = Self::at(0, 0);

    pub const fn at(x: i64, y: i64) -> Self {
        Self { x, y, delay: 0, is_mirrored: false }
    }

    /// A stream that runs south-west.
    pub const fn mirrored(x: i64, y: i64, delay: i64) -> Self {
        Self { x, y, delay, is_mirrored: true }
    }

    /// The same stream, this many cells further on. A glider takes four generations for each.
    pub fn along(self, cells: i64) -> Self {
        self.then(Self { delay: 4 * cells, ..Self::at(cells, cells) })
    }

    pub fn of(self, (x, y): Point) -> Point {
        (if self.is_mirrored { self.x - x } else { self.x + x }, self.y + y)
    }

    pub fn of_rect(self, rect: Rect) -> Rect {
        Rect::spanning(self.of((rect.x, rect.y)), self.of((rect.right() - 1, rect.bottom() - 1)))
    }

    /// A place that is measured from this one.
    pub fn then(self, inner: Self) -> Self {
        let (x, y) = self.of((inner.x, inner.y));
        Self { x, y, delay: self.delay + inner.delay, is_mirrored: self.is_mirrored != inner.is_mirrored }
    }

    pub fn inverse(self) -> Self {
        Self { x: if self.is_mirrored { self.x } else { -self.x }, y: -self.y, delay: -self.delay, ..self }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    Glider,
    /// It fires the stream.
    Gun,
    /// It ends the stream.
    Eater,
    /// It turns the stream into [`REFLECTED`].
    Buckaroo,
}

pub const REFLECTED: Place = Place::mirrored(2, 1, -1);

pub fn pattern_of(cells: impl IntoIterator<Item = Point>) -> Result<Pattern> {
    Pattern::from_cells(cells.into_iter().map(|(x, y)| (x, y, 1)))
}

/// Some cells by themselves, some generations later.
pub fn after(cells: &[Point], generations: u64) -> Result<Vec<Point>> {
    let later = cells_after(&Document::new(pattern_of(cells.iter().copied())?, Rule::life()), generations)?;
    Ok(list(&later).into_iter().map(|(x, y, _)| (x, y)).collect())
}

/// With its top-left at (0, 0).
fn classic(name: &str) -> Vec<Point> {
    let pattern = gallery::find(name).expect("it is in the catalogue").document().pattern;
    let corner = pattern.bounds().unwrap_or_default();
    list(&pattern).into_iter().map(|(x, y, _)| (x - corner.x, y - corner.y)).collect()
}

impl Part {
    /// The cells that it ever takes, also while a glider meets it.
    pub fn room(self) -> Rect {
        match self {
            Self::Glider => Rect::new(0, 0, 4, 4),
            Self::Gun => Rect::new(-22, -8, 36, 12),
            Self::Eater => Rect::new(-4, -3, 7, 7),
            Self::Buckaroo => Rect::new(-1, -2, 10, 23),
        }
    }

    /// The gallery's cells, turned to face the stream, and their place.
    fn as_in_gallery(self) -> (Vec<Point>, Place) {
        match self {
            Self::Glider => {
                (classic("Glider").into_iter().map(|(x, y)| (2 - x, 2 - y)).collect(), Place::HERE)
            }
            Self::Gun => (classic("Gosper glider gun"), Place { delay: -27, ..Place::at(-22, -8) }),
            Self::Eater => (classic("Eater"), Place::at(-1, 0)),
            Self::Buckaroo => {
                // The gallery shows it with a glider in the corner.
                let body =
                    classic("Buckaroo").into_iter().filter(|&(x, y)| !Self::Glider.room().contains(x, y));
                (body.map(|(x, y)| (y, x)).collect(), Place::HERE.along(-18))
            }
        }
    }

    /// Its cells at generation 0, with no glider on the way yet.
    pub fn cells(self, place: Place) -> Result<Vec<Point>> {
        let (cells, own) = self.as_in_gallery();
        let place = place.then(own);
        let cells = after(&cells, (-place.delay).rem_euclid(PERIOD as i64) as u64)?;
        Ok(cells.into_iter().map(|cell| place.of(cell)).collect())
    }
}

pub static EATER: LazyLock<Vec<Point>> =
    LazyLock::new(|| Part::Eater.cells(Place::HERE).expect("it is small"));

/// The stream's glider in each of its four phases.
pub static GLIDERS: LazyLock<[Vec<Point>; 4]> = LazyLock::new(|| {
    [0, -1, -2, -3].map(|delay| Part::Glider.cells(Place { delay, ..Place::HERE }).expect("it is small"))
});
