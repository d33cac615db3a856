//! The symmetries of a box, by the names that Life's search programs give them.

use crate::base::error::{Error, quoted, refusal};
use crate::base::geometry::{Position, Rect};
use crate::rule::Table;
use std::str::FromStr;

/// A turn or a mirror: it swaps the axes, and then reverses each.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Isometry {
    pub swaps: bool,
    pub flips_x: bool,
    pub flips_y: bool,
}

impl Isometry {
    pub const FLIP_X: Self = Self { swaps: false, flips_x: true, flips_y: false };
    pub const FLIP_Y: Self = Self { swaps: false, flips_x: false, flips_y: true };

    /// The first changes nothing.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..8).map(|bits| Self { swaps: bits & 4 != 0, flips_x: bits & 1 != 0, flips_y: bits & 2 != 0 })
    }

    /// About the middle of a box, which must be square if the axes are swapped.
    pub fn apply(self, (x, y): Position, about: Rect) -> Position {
        let (column, row) = if self.swaps { (y - about.y, x - about.x) } else { (x - about.x, y - about.y) };
        (
            if self.flips_x { about.right() - 1 - column } else { about.x + column },
            if self.flips_y { about.bottom() - 1 - row } else { about.y + row },
        )
    }

    /// The rule that the images of patterns follow.
    pub fn of_table(self, table: Table) -> Table {
        let bit_at = |(x, y): Position| 256 >> (3 * (y + 1) + x + 1);
        Table::from_fn(|cells| {
            let seen = Table::offsets()
                .filter(|&(x, y, _)| cells & bit_at(self.apply((x, y), Rect::centred(3, 3))) != 0);
            table.get(seen.map(|(.., bit)| bit).sum())
        })
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Symmetry {
    C1,
    C2,
    C4,
    D2Row,
    D2Column,
    D2Diagonal,
    D2Antidiagonal,
    D4Upright,
    D4Diagonal,
    D8,
}

const NAMES: [(&str, Symmetry); 10] = [
    ("C1", Symmetry::C1),
    ("C2", Symmetry::C2),
    ("C4", Symmetry::C4),
    ("D2-", Symmetry::D2Row),
    ("D2|", Symmetry::D2Column),
    ("D2/", Symmetry::D2Antidiagonal),
    ("D2\\", Symmetry::D2Diagonal),
    ("D4+", Symmetry::D4Upright),
    ("D4X", Symmetry::D4Diagonal),
    ("D8", Symmetry::D8),
];

impl FromStr for Symmetry {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        NAMES.iter().find(|(name, _)| name.eq_ignore_ascii_case(text)).map(|named| named.1).ok_or_else(|| {
            let names = NAMES.map(|(name, _)| name).join(", ");
            refusal!(Argument, "{} is no symmetry of a box. Choose one of {names}.", quoted(text))
        })
    }
}

impl Symmetry {
    pub fn isometries(self) -> impl Iterator<Item = Isometry> {
        Isometry::all().filter(move |&Isometry { swaps, flips_x, flips_y }| match self {
            Self::C1 => !swaps && !flips_x && !flips_y,
            Self::C2 => !swaps && flips_x == flips_y,
            Self::C4 => swaps == (flips_x != flips_y),
            Self::D2Row => !swaps && !flips_x,
            Self::D2Column => !swaps && !flips_y,
            Self::D2Diagonal => !flips_x && !flips_y,
            Self::D2Antidiagonal => flips_x == swaps && flips_y == swaps,
            Self::D4Upright => !swaps,
            Self::D4Diagonal => flips_x == flips_y,
            Self::D8 => true,
        })
    }

    pub fn needs_square(self) -> bool {
        self.isometries().any(|isometry| isometry.swaps)
    }
}
