//! A problem as it is asked, and the boxes that it is tried in.

use super::symmetry::Symmetry;
use crate::base::error::{Result, refuse};
use crate::base::geometry::Rect;
use crate::base::wording::count;
use crate::pattern::Document;
use serde::Serialize;
use tsify::Tsify;

/// In the box and its rim, over all the generations that are searched for.
const MOST_CELLS: u128 = 50_000;
/// What growing adds to the margin around known cells.
const WIDER_MARGINS: [u32; 7] = [0, 1, 2, 3, 4, 6, 8];
/// The narrow side of the largest box that growing tries.
const WIDEST_BOX: u32 = 40;

/// What a problem asks for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum ProblemKind {
    /// Cells that become the rows.
    #[default]
    Predecessor,
    /// A still life, an oscillator or a spaceship.
    Periodic,
}

/// How the cells around a predecessor's target end.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum Outside {
    /// All are dead.
    #[default]
    Dead,
    /// It does not matter.
    Any,
}

/// A box of cells over a few generations, each on, off or unknown.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Problem {
    /// What is asked for.
    pub kind: ProblemKind,
    /// Any two-state rule of the 3×3 square without B0. A predecessor's may name a grid. The default is Life.
    #[tsify(optional)]
    pub rule: String,
    /// Strings of `o`, `.` and `?`: a predecessor's target, or what is known of generation 0.
    #[tsify(optional)]
    pub rows: Vec<String>,
    /// The column of the rows' top-left, which matters on a grid. The default is 0.
    #[tsify(optional)]
    pub x: i32,
    /// Its row.
    #[tsify(optional)]
    pub y: i32,
    /// Unknown cells around the rows. Every generation that is searched for fits that box.
    #[tsify(optional)]
    pub margin: u32,
    /// The box's width, where there are no rows.
    #[tsify(optional)]
    pub width: u32,
    /// Its height.
    #[tsify(optional)]
    pub height: u32,
    /// Whether to go on to larger boxes. With no rows, they start from the smallest.
    #[tsify(optional)]
    pub grow: bool,
    /// How far back a predecessor is. The default is 1.
    #[tsify(optional)]
    pub generations: u32,
    /// How the cells around a predecessor's target end. The default is dead.
    #[tsify(optional)]
    pub outside: Outside,
    /// The result has no shorter period. The default is 1, a still life.
    #[tsify(optional)]
    pub period: u32,
    /// How far right it moves in a period.
    #[tsify(optional)]
    pub dx: i32,
    /// How far down.
    #[tsify(optional)]
    pub dy: i32,
    /// About the box's middle: C1 (the default), C2, C4, D2-, D2|, D2/, D2\, D4+, D4X or D8.
    #[tsify(optional)]
    pub symmetry: String,
    /// The most live cells in the result.
    #[tsify(optional)]
    pub max_population: Option<u32>,
}

impl Default for Problem {
    fn default() -> Self {
        Self {
            kind: ProblemKind::default(),
            rule: "B3/S23".to_owned(),
            rows: Vec::new(),
            x: 0,
            y: 0,
            margin: 0,
            width: 0,
            height: 0,
            grow: false,
            generations: 1,
            outside: Outside::default(),
            period: 1,
            dx: 0,
            dy: 0,
            symmetry: "C1".to_owned(),
            max_population: None,
        }
    }
}

/// Refuses a box that is too large over so many generations.
pub fn check_size(room: Rect, generations: u32) -> Result<()> {
    let cells = (room.width as u128 + 2).saturating_mul(room.height as u128 + 2);
    if cells.saturating_mul(generations.into()) > MOST_CELLS {
        let (size, limit) = (format!("{}×{}", room.width, room.height), count(MOST_CELLS));
        refuse!(
            Limit,
            "A box of {size} cells is too large to solve: the limit is {limit} cells, counted once for each generation."
        );
    }
    Ok(())
}

/// An area's live cells as `o`, and the rest as `other`.
fn rows_of(cells: &Document, area: Rect, other: char) -> Vec<String> {
    let mark = |x, y| if cells.rule.is_alive(cells.pattern.get(x, y)) { 'o' } else { other };
    (area.y..area.bottom()).map(|y| (area.x..area.right()).map(|x| mark(x, y)).collect()).collect()
}

impl Problem {
    /// Asks for a periodic pattern on the plane that has the live cells of an area, in boxes that grow.
    pub(crate) fn of_part(part: &Document, area: Rect) -> Result<Self> {
        check_size(area, 1)?;
        let (rule, rows) = (part.rule.spelling().to_owned(), rows_of(part, area, '?'));
        Ok(Self { kind: ProblemKind::Periodic, rule, rows, grow: true, ..Self::default() })
    }

    /// Asks for a predecessor of the cells in an area, in boxes that grow. Also gives how far its coordinates are from the
    /// document's, as those on an endless axis may be too large for a problem.
    pub(crate) fn of_target(target: &Document, area: Rect, generations: u32) -> Result<(Self, (i64, i64))> {
        check_size(area, generations.max(1))?;
        let rows = rows_of(target, area, '.');
        let (width, height) = target.rule.topology.map_or((0, 0), |grid| (grid.width, grid.height));
        let shift = (if width == 0 { area.x } else { 0 }, if height == 0 { area.y } else { 0 });
        let (x, y, rule) = ((area.x - shift.0) as i32, (area.y - shift.1) as i32, target.rule.to_string());
        // Roomy, because a cramped box is far harder.
        let margin = generations.saturating_mul(2);
        Ok((Self { rule, rows, x, y, margin, grow: true, generations, ..Self::default() }, shift))
    }

    /// Where the rows lie.
    pub(super) fn area(&self) -> Rect {
        let (width, height) = match self.rows.first() {
            Some(row) => (row.len() as u64, self.rows.len() as u64),
            None => (self.width.into(), self.height.into()),
        };
        Rect::new(self.x.into(), self.y.into(), width, height)
    }

    /// What the rows say of a cell. They must be well formed.
    pub(super) fn known(&self, x: i64, y: i64) -> Option<bool> {
        let row = self.rows.get(usize::try_from(y - self.y as i64).ok()?)?;
        let mark = *row.as_bytes().get(usize::try_from(x - self.x as i64).ok()?)?;
        (mark != b'?').then_some(mark == b'o')
    }

    /// How many generations are searched for.
    pub(super) fn layers(&self) -> u32 {
        match self.kind {
            ProblemKind::Predecessor => self.generations,
            ProblemKind::Periodic => self.period,
        }
    }

    pub(super) fn check_form(&self) -> Result<()> {
        for (number, row) in (1..).zip(&self.rows) {
            if let Some(mark) = row.chars().find(|mark| !"o.?".contains(*mark)) {
                refuse!(Argument, "Row {number} has {mark:?}. Write o for on, . for off and ? for unknown.");
            }
            if row.len() != self.rows[0].len() {
                refuse!(
                    Argument,
                    "Row {number} has {} cells, but row 1 has {}.",
                    row.len(),
                    self.rows[0].len()
                );
            }
        }
        let is_periodic = self.kind == ProblemKind::Periodic;
        let fault = match self {
            _ if !is_periodic && self.rows.is_empty() => "A predecessor needs the rows of its target.",
            _ if self.area().area() == 0 => "The problem needs rows, or a width and a height.",
            _ if self.layers() == 0 && is_periodic => "The period must be at least 1.",
            _ if self.layers() == 0 => "A predecessor is at least 1 generation back.",
            Self { generations: 2.., .. } | Self { outside: Outside::Any, .. } if is_periodic => {
                "Only a predecessor takes `generations` and `outside`."
            }
            _ if !is_periodic && (self.period, self.dx, self.dy) != (1, 0, 0) => {
                "Only a periodic pattern takes `period`, `dx` and `dy`."
            }
            _ => return Ok(()),
        };
        refuse!(Argument, "{fault}")
    }

    /// This problem in each box that is to be tried, the smallest first. Some may be past the limit.
    pub(super) fn in_each_box(&self) -> Result<Vec<Self>> {
        let fixed = Self { grow: false, ..self.clone() };
        if !self.grow {
            return Ok(vec![fixed]);
        }
        if !self.rows.is_empty() {
            let widened = |more: u32| Self { margin: self.margin.saturating_add(more), ..fixed.clone() };
            return Ok(WIDER_MARGINS.map(widened).into());
        }
        // The narrow side decides how hard a box is, so length comes cheap. Odd and even lengths have different middles.
        let symmetry: Symmetry = self.symmetry.parse()?;
        let sizes = (2..=WIDEST_BOX).flat_map(|side| {
            let lengths = match symmetry {
                _ if symmetry.needs_square() => vec![],
                Symmetry::C1 => vec![3 * side + 1],
                _ => vec![3 * side, 3 * side + 1],
            };
            let strips = lengths.into_iter().flat_map(move |length| [(length, side), (side, length)]);
            [(side + 1, side + 1)].into_iter().chain(strips)
        });
        Ok(sizes.map(|(width, height)| Self { width, height, ..fixed.clone() }).collect())
    }
}
