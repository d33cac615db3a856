//! What a pen has drawn. It lies over the board until it is let go, so a pinch can take it back unseen.

use crate::analysis::Cell;
use crate::base::geometry::Rect;
use crate::pattern::{Pattern, Turn};
use crate::rule::Rule;
use serde::{Deserialize, Serialize};
use tsify::Tsify;

/// The view may leap during a stroke; a line longer than this was never drawn.
const LONGEST_LINE: u64 = 1 << 17;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum Mirror {
    #[default]
    Off,
    LeftRight,
    TopBottom,
    Both,
}

/// Mirrors that stand in the middle of a rectangle.
#[derive(Clone, Copy, Default)]
pub struct Symmetry {
    pub mirror: Mirror,
    pub about: Rect,
    /// Among hexagons they stand in its middle cell.
    pub is_hexagonal: bool,
}

impl Symmetry {
    pub fn flips_x(self) -> bool {
        matches!(self.mirror, Mirror::LeftRight | Mirror::Both)
    }

    pub fn flips_y(self) -> bool {
        matches!(self.mirror, Mirror::TopBottom | Mirror::Both)
    }

    /// A cell and its reflections, some of which may be the same.
    fn images(self, (x, y): (i64, i64)) -> [(i64, i64); 4] {
        let Self { about, .. } = self;
        if self.is_hexagonal {
            let (left, top) = about.centre();
            let cell = (x - left, y - top);
            let across = if self.flips_x() { Turn::FlipX.of_hexagon(cell) } else { cell };
            let down = |cell| if self.flips_y() { Turn::FlipY.of_hexagon(cell) } else { cell };
            return [cell, across, down(cell), down(across)]
                .map(|(x, y)| (x.saturating_add(left), y.saturating_add(top)));
        }
        let other_x = if self.flips_x() { (about.right() - 1).saturating_sub(x - about.x) } else { x };
        let other_y = if self.flips_y() { (about.bottom() - 1).saturating_sub(y - about.y) } else { y };
        [(x, y), (other_x, y), (x, other_y), (other_x, other_y)]
    }
}

pub struct Stroke {
    /// Marks the cells that it covers.
    pub covered: Pattern,
    pub state: u8,
    is_straight: bool,
    /// Where its next line begins.
    from: (i64, i64),
}

/// The cells from `from` to `to`, with no gaps.
fn line(from: (i64, i64), to: (i64, i64), is_hexagonal: bool) -> impl Iterator<Item = (i64, i64)> {
    let (dx, dy) = (to.0 - from.0, to.1 - from.1);
    // Hexagons touch along only one of the two diagonals, so along the other each step takes one axis.
    let goes_by_sides = is_hexagonal && dx.signum() * dy.signum() < 0;
    let steps = if goes_by_sides { dx.abs() + dy.abs() } else { dx.abs().max(dy.abs()).max(1) };
    let rounded = move |distance: i64, step: i64| (2 * distance * step + steps).div_euclid(2 * steps);
    (0..=steps).map(move |step| {
        let across = rounded(dx, step);
        let down = if goes_by_sides { dy.signum() * (step - across.abs()) } else { rounded(dy, step) };
        (from.0 + across, from.1 + down)
    })
}

impl Stroke {
    pub fn new(from: (i64, i64), state: u8, is_straight: bool) -> Self {
        Self { covered: Pattern::default(), state, is_straight, from }
    }

    /// Draws on to a cell, as far as that is on the grid. A straight stroke is drawn anew from its start.
    pub fn extend(&mut self, to: (i64, i64), symmetry: Symmetry, rule: &Rule) {
        let area = rule.topology.map_or(Rect::PLANE, |grid| grid.rect());
        let has_leapt = self.from.0.abs_diff(to.0).max(self.from.1.abs_diff(to.1)) > LONGEST_LINE;
        let from = if has_leapt { to } else { self.from };
        match self.is_straight {
            true => self.covered = Pattern::default(),
            false => self.from = to,
        }
        let drawn = line(from, to, rule.is_hexagonal()).filter(|&(x, y)| area.contains(x, y));
        for (x, y) in drawn.flat_map(|cell| symmetry.images(cell)) {
            // A grid of hexagons leans, so a reflection may lie across its edge.
            let image = rule.topology.map_or(Some((x, y)), |grid| grid.locate(x, y));
            if let Some((x, y)) = image.filter(|&(x, y)| area.contains(x, y)) {
                self.covered.set(x, y, 1);
            }
        }
    }

    pub fn cells(&self) -> Vec<Cell> {
        crate::analysis::list(&self.covered).into_iter().map(|(x, y, _)| (x, y, self.state)).collect()
    }
}
