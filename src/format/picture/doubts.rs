//! Pictures that can be read in two ways.

use crate::base::error::{Error, Result, refusal};
use crate::format::lines::Line;
use crate::pattern::Pattern;

/// What was taken for dead cells, though it may be only spacing.
#[derive(Clone, Copy)]
pub struct Doubts {
    pub blanks: bool,
    pub empty_lines: bool,
    pub live: Option<char>,
}

pub fn two_readings(line: &Line, readings: &str) -> Error {
    refusal!(Format, "This picture can be read in two ways: {readings}.").on_line(line.number)
}

pub fn two_live_marks(line: &Line, a: char, b: char) -> Error {
    two_readings(
        line,
        &format!("“{a}” may be the live cells, or “{b}”. Draw dead cells as dots, and live ones as O"),
    )
}

/// Refuses a picture that may only have been spread out to look better.
pub fn check_spacing(pattern: &Pattern, doubts: Doubts, first: &Line) -> Result<()> {
    let is_wide_mark = doubts.live.is_some_and(|mark| "█▓▒".contains(mark));
    // No one spaces out more by hand, and dblife's counts can give far too many to visit.
    const MOST_CELLS: u128 = 1 << 22;
    let could_be_spaced = (doubts.blanks || doubts.empty_lines || is_wide_mark)
        && (3..=MOST_CELLS).contains(&pattern.population());
    let Some(bounds) = pattern.bounds().filter(|_| could_be_spaced) else { return Ok(()) };
    let (mut has_odd_column, mut has_odd_row, mut is_in_pairs, mut is_in_squares) =
        (false, false, true, true);
    pattern.each_run(&mut |run| {
        let (column, row) = (run.x - bounds.x, run.y - bounds.y);
        has_odd_column |= column % 2 == 1 || run.length > 1;
        has_odd_row |= row % 2 == 1;
        is_in_pairs &= column % 2 == 0 && run.length % 2 == 0;
        is_in_squares = is_in_squares && is_in_pairs && pattern.get(run.x, bounds.y + (row ^ 1)) == 1;
        Ok(())
    })?;
    let readings = match () {
        _ if doubts.blanks && !has_odd_column && bounds.width > 1 => {
            "every other blank may be a dead cell, or only a gap. Draw dead cells as dots"
        }
        _ if doubts.empty_lines && !has_odd_row => {
            "its empty lines may be rows of dead cells, or only gaps. Take them out, or draw them as dots"
        }
        _ if is_in_pairs && !is_in_squares && is_wide_mark => {
            "two marks may be two cells, or one wide one. Draw each cell as one O"
        }
        _ => return Ok(()),
    };
    Err(two_readings(first, readings))
}
