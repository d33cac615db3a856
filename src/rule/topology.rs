//! Bounded grids and how their edges join, as in Golly's rule suffixes.

use crate::base::error::{Result, refuse};
use crate::base::geometry::Rect;
use std::fmt;

pub const LONGEST_SIDE: u64 = 1 << 20;
pub const MOST_CELLS: u64 = 1 << 28;

/// A shift slides the top and bottom join along the width, or the left and right join along the height.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Join {
    DeadBorder,
    Torus {
        shift: (i64, i64),
    },
    /// One join is reversed: that of top and bottom if `along_width`, else that of left and right.
    Klein {
        along_width: bool,
        shifted: bool,
    },
    CrossSurface,
    Sphere,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Topology {
    pub join: Join,
    /// 0 is endless, which one side of a plain torus or a dead border can be.
    pub width: u32,
    pub height: u32,
}

/// One side of a suffix, such as `30*+1`.
#[derive(Clone, Copy)]
struct Side {
    length: u64,
    starred: bool,
    shift: Option<i64>,
}

impl Side {
    fn parse(text: &str) -> Result<Self> {
        let (length, rest) = text.split_at(text.find(|c: char| !c.is_ascii_digit()).unwrap_or(text.len()));
        let shift = rest.strip_prefix('*').unwrap_or(rest);
        if length.is_empty() || !shift.is_empty() && shift.parse::<i64>().is_err() {
            refuse!(Rule, "the grid needs a width and a height, as in :T64,48");
        }
        Ok(Self {
            length: length.parse().unwrap_or(u64::MAX),
            starred: rest.starts_with('*'),
            shift: shift.parse().ok(),
        })
    }
}

fn check_size(width: u64, height: u64) -> Result<()> {
    if width.max(height) > LONGEST_SIDE || width * height > MOST_CELLS {
        refuse!(
            Limit,
            "the grid is too large; the limit is 16384×16384 cells in all, and {LONGEST_SIDE} a side"
        );
    }
    Ok(())
}

impl Topology {
    pub const PLAIN_TORUS: Join = Join::Torus { shift: (0, 0) };

    pub fn torus(width: u64, height: u64) -> Result<Self> {
        match Self::new(Self::PLAIN_TORUS, width, height) {
            Err(cause) => {
                Err(crate::base::error::Error::new(cause.code(), format!("Cannot make that grid: {cause}.")))
            }
            torus => torus,
        }
    }

    fn new(join: Join, width: u64, height: u64) -> Result<Self> {
        if width == 0 || height == 0 {
            refuse!(Argument, "a grid needs at least one row and one column");
        }
        check_size(width, height)?;
        Ok(Self { join, width: width as u32, height: height as u32 })
    }

    /// Reads what follows a rule's colon. `None` is the infinite plane.
    pub fn parse(text: &str) -> Result<Option<Self>> {
        let text = text.to_ascii_uppercase().replace(' ', "");
        let Some(letter) = text.chars().next() else { return Ok(None) };
        if !"PTKCS".contains(letter) {
            refuse!(Rule, "the grid must start with T, P, K, C or S, as in :T64,48");
        }
        let (first, second) = text[1..].split_once(',').map_or((&text[1..], None), |(a, b)| (a, Some(b)));
        let width = Side::parse(first)?;
        let height = second.map_or(Ok(Side { starred: false, shift: None, ..width }), Side::parse)?;
        match (width.length, height.length, letter) {
            (0, 0, 'P' | 'T') => return Ok(None),
            (0, side, 'P' | 'T') | (side, 0, 'P' | 'T') => {
                if [width, height]
                    .iter()
                    .any(|side| side.starred || side.shift.is_some_and(|shift| shift != 0))
                {
                    refuse!(Rule, "a grid that is endless one way takes no shift and no star");
                }
                let join = if letter == 'T' { Self::PLAIN_TORUS } else { Join::DeadBorder };
                check_size(side, 1)?;
                return Ok(Some(Self { join, width: width.length as u32, height: height.length as u32 }));
            }
            _ => {}
        }
        let sized = Self::new(Join::DeadBorder, width.length, height.length)?;
        Ok(Some(Self { join: join(letter, width, height)?, ..sized }))
    }

    pub fn is_finite(self) -> bool {
        self.width != 0 && self.height != 0
    }

    /// Whether any edges join shifted, mirrored or turned.
    pub fn is_twisted(self) -> bool {
        ![Self::PLAIN_TORUS, Join::DeadBorder].contains(&self.join)
    }

    pub fn rect(self) -> Rect {
        let length = |side: u32| if side == 0 { Rect::PLANE.width } else { side as u64 };
        Rect::centred(length(self.width), length(self.height))
    }

    /// The cell that (x, y) stands for: itself inside the grid, and any cell at all on a torus.
    pub fn locate(self, x: i64, y: i64) -> Option<(i64, i64)> {
        let rect = self.rect();
        if rect.contains(x, y) {
            return Some((x, y));
        }
        let Join::Torus { shift } = self.join else { return None };
        if !self.is_finite() && !Rect::PLANE.contains(x, y) {
            return None;
        }
        let (width, height) = (rect.width as i128, rect.height as i128);
        let (column, row) = (x as i128 - rect.x as i128, y as i128 - rect.y as i128);
        let wrapped_column = (column + row.div_euclid(height) * shift.0 as i128).rem_euclid(width);
        let wrapped_row = (row + column.div_euclid(width) * shift.1 as i128).rem_euclid(height);
        Some((rect.x + wrapped_column as i64, rect.y + wrapped_row as i64))
    }

    /// Where a cell appears when copies of the grid are laid around it, edge to joined edge.
    pub fn images(self, x: i64, y: i64) -> Vec<(i64, i64)> {
        let rect = self.rect();
        let (width, height) = (self.width as i64, self.height as i64);
        let (column, row) = (x - rect.x, y - rect.y);
        let in_copy = |(across, down): (i64, i64)| {
            let mirrored = |position: i64, side: i64, copies: i64, shifted: bool| match copies % 2 {
                0 => position,
                _ => side - 1 - position - shifted as i64,
            };
            let (column, row) = match self.join {
                _ if (across, down) == (0, 0) => (column, row),
                Join::Torus { shift } => (column - down * shift.0, row - across * shift.1),
                Join::Klein { along_width: true, shifted } => (mirrored(column, width, down, shifted), row),
                Join::Klein { shifted, .. } => (column, mirrored(row, height, across, shifted)),
                Join::CrossSurface => {
                    (mirrored(column, width, down, false), mirrored(row, height, across, false))
                }
                Join::Sphere if across == 0 && down.abs() == 1 => (row, width - 1 - column),
                Join::Sphere if down == 0 && across.abs() == 1 => (height - 1 - row, column),
                Join::Sphere | Join::DeadBorder => return None,
            };
            Some((rect.x + across * width + column, rect.y + down * height + row))
        };
        // A shift can slide a neighbouring copy by up to a whole side.
        Rect::centred(5, 5).positions().filter_map(in_copy).collect()
    }

    /// The cell that a neighbour at (x, y) is, which may be one step past the edge.
    pub fn neighbour(self, x: i64, y: i64) -> Option<(i64, i64)> {
        if let Some(cell) = self.locate(x, y) {
            return Some(cell);
        }
        if !self.is_finite() {
            return None;
        }
        let rect = self.rect();
        let (width, height) = (self.width as i64, self.height as i64);
        let (column, row) = (x - rect.x, y - rect.y);
        let (past_side, past_end) = (!(0..width).contains(&column), !(0..height).contains(&row));
        let (column, row) = match self.join {
            Join::DeadBorder | Join::Torus { .. } => return None,
            Join::CrossSurface | Join::Sphere if past_side && past_end => {
                (column.clamp(0, width - 1), row.clamp(0, height - 1))
            }
            Join::Sphere => (row.clamp(0, width - 1), column.clamp(0, height - 1)),
            Join::CrossSurface if past_end => (width - 1 - column, row),
            Join::CrossSurface => (column, height - 1 - row),
            Join::Klein { along_width: true, shifted } if past_end => {
                (width - 1 - column - shifted as i64, row)
            }
            Join::Klein { along_width: false, shifted } if past_side => {
                (column, height - 1 - row - shifted as i64)
            }
            Join::Klein { .. } => (column, row),
        };
        Some((rect.x + column.rem_euclid(width), rect.y + row.rem_euclid(height)))
    }
}

fn join(letter: char, width: Side, height: Side) -> Result<Join> {
    if (width.starred || height.starred) && letter != 'K' || width.starred && height.starred {
        refuse!(Rule, "only a Klein bottle takes a star, and on one side only");
    }
    let shifts = (width.shift.is_some(), height.shift.is_some());
    let shift = |side: Side| side.shift.unwrap_or(0) % side.length as i64;
    Ok(match (letter, shifts) {
        ('T', (true, true)) if shift(width) != 0 && shift(height) != 0 => {
            refuse!(Rule, "a torus takes a shift on one side only")
        }
        ('T', _) => Join::Torus { shift: (shift(width), shift(height)) },
        ('K', _) => {
            let (reversed, straight) = if width.starred { (width, height) } else { (height, width) };
            if straight.shift.is_some() {
                refuse!(Rule, "a Klein bottle takes a shift only on its starred side");
            }
            Join::Klein {
                along_width: width.starred,
                shifted: shift(reversed) != 0 && reversed.length % 2 == 0,
            }
        }
        (_, (true, _) | (_, true)) => refuse!(Rule, "only a torus or a Klein bottle takes a shift"),
        ('P', _) => Join::DeadBorder,
        ('C', _) => Join::CrossSurface,
        _ if width.length == height.length => Join::Sphere,
        _ => refuse!(Rule, "a sphere is square, as in :S64"),
    })
}

impl fmt::Display for Topology {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let Self { join, width, height } = *self;
        let signed = |shift: i64| if shift == 0 { String::new() } else { format!("{shift:+}") };
        match join {
            Join::DeadBorder => write!(formatter, "P{width},{height}"),
            Join::Torus { shift } => {
                write!(formatter, "T{width}{},{height}{}", signed(shift.0), signed(shift.1))
            }
            Join::Klein { along_width: true, shifted } => {
                write!(formatter, "K{width}*{},{height}", signed(shifted as i64))
            }
            Join::Klein { shifted, .. } => write!(formatter, "K{width},{height}*{}", signed(shifted as i64)),
            Join::CrossSurface => write!(formatter, "C{width},{height}"),
            Join::Sphere => write!(formatter, "S{width}"),
        }
    }
}
