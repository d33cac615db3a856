//! Writes words in cells, with the capitals of font.txt.

use crate::base::error::{Result, quoted, refusal, refuse};
use crate::pattern::{LiveCells, Pattern};

const MOST_LETTERS: usize = 200;
const SPACE: i64 = 3;
const LINE_HEIGHT: i64 = 10;

/// A letter's rows, from the top.
fn glyph(letter: char) -> Option<Vec<&'static str>> {
    let line = include_str!("font.txt").lines().find_map(|line| line.strip_prefix(letter))?;
    Some(line.split_whitespace().collect())
}

/// A word's cells from (0, 0), and how far the next one begins.
fn word(text: &str) -> Result<(Pattern, i64)> {
    let (mut pattern, mut left) = (Pattern::default(), 0);
    for letter in text.chars() {
        let rows = glyph(letter).ok_or_else(|| {
            let letter = quoted(&letter.to_string());
            refusal!(Unsupported, "{letter} cannot be written in cells. Use A to Z, digits and simple signs.")
        })?;
        for (y, row) in (0..).zip(&rows) {
            for (x, _) in row.match_indices('#') {
                pattern.set(left + x as i64, y, 1);
            }
        }
        left += rows[0].len() as i64 + 1;
    }
    Ok((pattern, left))
}

/// A word that would pass `width` begins a new line.
pub fn write(text: &str, width: u64) -> Result<Pattern> {
    if text.chars().count() > MOST_LETTERS {
        refuse!(Limit, "That text is too long: the limit is {MOST_LETTERS} letters.");
    }
    let (mut pattern, mut left, mut top) = (Pattern::default(), 0, 0);
    for text in text.to_ascii_uppercase().replace('’', "'").split_whitespace() {
        let (cells, length) = word(text)?;
        if left > 0 && (left + length) as u64 > width {
            (left, top) = (0, top + LINE_HEIGHT);
        }
        pattern = pattern.overlaid(&cells.moved(left, top)?);
        left += length + SPACE;
    }
    Ok(pattern)
}

/// Rows of hexagons each lie half a cell left of the last, so letters need each row moved back to stand upright.
pub fn upright_on_hexagons(letters: &Pattern) -> Result<Pattern> {
    Pattern::from_cells(LiveCells::new(letters).map(|(x, y, state)| (x + y / 2, y, state)))
}
