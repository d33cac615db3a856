//! Cells as an array of rows of states, for programs.

use super::draft::Draft;
use super::output;
use crate::base::error::{Result, refuse};
use crate::base::memory;
use crate::pattern::{Cells, Document, Pattern, Run};
use std::fmt::Write;

pub fn read(rows: &[impl AsRef<[u8]>], draft: &mut Draft) -> Result<Pattern> {
    let width = rows.first().map_or(0, |row| row.as_ref().len());
    if let Some((y, row)) = rows.iter().enumerate().find(|(_, row)| row.as_ref().len() != width) {
        refuse!(Argument, "Row {y} has {} cells, but row 0 has {width}.", row.as_ref().len());
    }
    let pattern = Pattern::from_rows(|paint| {
        for (y, row) in (0..).zip(rows) {
            for (x, &state) in (0..).zip(row.as_ref()).filter(|&(_, &state)| state != 0) {
                paint(Run { x, y, length: 1, state })?;
            }
        }
        Ok(())
    })?;
    draft.place_picture(pattern, (width as u64, rows.len() as u64))
}

/// JSON, with a row to a line: of a finite grid, or else of the pattern's bounds.
pub fn write(document: &Document) -> Result<String> {
    let grid = document.rule.finite_grid().map(|grid| grid.rect());
    let Some(area) = grid.or(document.pattern.bounds()) else { return Ok("[]\n".to_owned()) };
    let longest_cell = document.pattern.last_state().to_string().len() + ",".len();
    let bytes = area.area() * longest_cell as u128 + area.height as u128 * " [],\n".len() as u128;
    output::check_size(bytes)?;
    memory::make_room(bytes as usize + area.area() as usize)?;
    let mut states = vec![0; area.area() as usize];
    document.pattern.each_cell(area, &mut |x, y, state| {
        states[((y - area.y) as u64 * area.width + (x - area.x) as u64) as usize] = state;
    });
    let mut text = String::with_capacity(bytes as usize);
    for (y, row) in states.chunks(area.width as usize).enumerate() {
        text += if y == 0 { "[" } else { "],\n " };
        for (x, state) in row.iter().enumerate() {
            let _ = write!(text, "{}{state}", if x == 0 { '[' } else { ',' });
        }
    }
    Ok(text + "]]\n")
}
