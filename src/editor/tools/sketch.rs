//! A problem for the solver, painted over the board: a box whose cells are on, off or unknown.

use crate::analysis::Cell;
use crate::base::error::{Result, refuse};
use crate::base::geometry::Rect;
use crate::pattern::Pattern;
use serde::{Deserialize, Serialize};
use tsify::Tsify;

const LONGEST_SIDE: u64 = 200;

/// Its number is the cell's state in a sketch.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum Brush {
    Unknown,
    On,
    Off,
}

/// By state, as a problem's rows have them.
const MARKS: [char; 3] = ['?', 'o', '.'];

#[derive(Clone, Default, PartialEq)]
pub struct Sketch {
    pub area: Rect,
    marks: Pattern,
}

impl Sketch {
    pub fn new(area: Rect, marks: &Pattern) -> Result<Self> {
        if ![area.width, area.height].iter().all(|side| (1..=LONGEST_SIDE).contains(side)) {
            refuse!(Limit, "The solver’s box can have 1 to {LONGEST_SIDE} cells a side.");
        }
        Ok(Self { area: area.checked()?, marks: marks.clipped(area) })
    }

    pub fn of_rows(rows: &[String], (left, top): (i64, i64)) -> Result<Self> {
        let width = rows.iter().map(String::len).max().unwrap_or(0);
        let Self { area, .. } =
            Self::new(Rect::new(left, top, width as u64, rows.len() as u64), &Pattern::default())?;
        let state = |mark| MARKS.iter().position(|&known| known == mark).unwrap_or(0) as u8;
        let cells = (top..)
            .zip(rows)
            .flat_map(|(y, row)| (left..).zip(row.chars()).map(move |(x, mark)| (x, y, state(mark))));
        Self::new(area, &Pattern::from_cells(cells.filter(|cell| cell.2 != 0))?)
    }

    pub fn rows(&self) -> Vec<String> {
        let row = |y| (self.area.x..self.area.right()).map(|x| MARKS[self.get((x, y)) as usize]).collect();
        (self.area.y..self.area.bottom()).map(row).collect()
    }

    pub fn get(&self, (x, y): (i64, i64)) -> u8 {
        self.marks.get(x, y)
    }

    pub fn is_painted(&self) -> bool {
        !self.marks.is_empty()
    }

    pub fn cells(&self, brush: Brush) -> Pattern {
        match brush {
            Brush::Unknown => self.marks.recoloured(&|state| state.min(1)).inverted(self.area),
            _ => self.marks.recoloured(&|state| (state == brush as u8) as u8),
        }
    }

    /// About its middle.
    pub fn resized(&self, width: u32, height: u32) -> Result<Self> {
        let (size, (x, y)) = (Rect::centred(width.into(), height.into()), self.area.centre());
        Self::new(Rect { x: x + size.x, y: y + size.y, ..size }, &self.marks)
    }

    /// The box grows to hold the cells.
    pub fn painted(&self, cells: &[Cell]) -> Result<Self> {
        let area = cells.iter().map(|&(x, y, _)| Rect::new(x, y, 1, 1)).fold(self.area, Rect::union);
        let mut sketch = Self::new(area, &self.marks)?;
        cells.iter().for_each(|&(x, y, state)| sketch.marks.set(x, y, state));
        Ok(sketch)
    }
}
