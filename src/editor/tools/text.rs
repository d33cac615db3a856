//! Writes words in cells, with the capitals of font.txt.

use crate::error::{Result, quoted, refusal, refuse};
use crate::pattern::Pattern;

const MOST_LETTERS: usize = 200;
const SPACE: i64 = 3;

/// A letter's rows, from the top.
fn glyph(letter: char) -> Option<Vec<&'static str>> {
    let line = include_str!("font.txt").lines().find_map(|line| line.strip_prefix(letter))?;
    Some(line.split_whitespace().collect())
}

pub fn write(text: &str) -> Result<Pattern> {
    if text.chars().count() > MOST_LETTERS {
        refuse!(Limit, "That text is too long: the limit is {MOST_LETTERS} letters.");
    }
    let (mut pattern, mut left) = (Pattern::default(), 0);
    for letter in text.trim().to_uppercase().replace('’', "'").chars() {
        if letter.is_whitespace() {
            left += SPACE;
            continue;
        }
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
    Ok(pattern)
}
