//! Writes words in cells, with the capitals of font.txt or as the browser has drawn them.

use crate::base::error::{Result, quoted, refusal, refuse};
use crate::pattern::{LiveCells, Pattern};
use serde_bytes::ByteBuf;
use std::num::NonZeroU32;

const MOST_LETTERS: usize = 200;
/// Of 255. It is under a half, so that thin strokes stay whole.
const LEAST_INK: u8 = 100;
const SPACE: i64 = 3;
const LINE_HEIGHT: i64 = 10;

/// A letter's rows, from the top.
fn glyph(letter: char) -> Result<Vec<&'static str>> {
    let line = include_str!("font.txt").lines().find_map(|line| line.strip_prefix(letter));
    let missing = || refusal!(Unsupported, "The built-in font has no {}.", quoted(&letter.to_string()));
    Ok(line.ok_or_else(missing)?.split_whitespace().collect())
}

fn width_of(rows: &[&str]) -> i64 {
    rows[0].len() as i64
}

/// A word that would pass `width` begins a new line, and one that is wider than that is broken.
pub fn write(text: &str, width: u64) -> Result<Pattern> {
    if text.chars().count() > MOST_LETTERS {
        refuse!(Limit, "That text is too long: the limit is {MOST_LETTERS} letters.");
    }
    let (mut pattern, mut left, mut top) = (Pattern::default(), 0, 0);
    let mut wrap_before = |length: i64, left: &mut i64| {
        if *left > 0 && (*left + length) as u64 > width {
            (*left, top) = (0, top + LINE_HEIGHT);
        }
        top
    };
    for word in text.to_ascii_uppercase().replace('’', "'").split_whitespace() {
        let glyphs = word.chars().map(glyph).collect::<Result<Vec<_>>>()?;
        wrap_before(glyphs.iter().map(|rows| width_of(rows) + 1).sum(), &mut left);
        for rows in glyphs {
            let top = wrap_before(width_of(&rows) + 1, &mut left);
            for (y, row) in (top..).zip(&rows) {
                for (x, _) in row.match_indices('#') {
                    pattern.set(left + x as i64, y, 1);
                }
            }
            left += width_of(&rows) + 1;
        }
        left += SPACE;
    }
    Ok(pattern)
}

/// Text as the browser's fonts draw it: how much ink each cell has, row by row.
#[derive(Clone, Debug, serde::Deserialize, tsify::Tsify)]
pub struct DrawnText {
    #[tsify(type = "number")]
    width: NonZeroU32,
    ink: ByteBuf,
}

impl DrawnText {
    pub fn pattern(&self) -> Result<Pattern> {
        let width = self.width.get() as i64;
        let inked = (0..).zip(self.ink.iter()).filter(|&(_, &ink)| ink >= LEAST_INK);
        Pattern::from_cells(inked.map(|(at, _)| (at % width, at / width, 1)))
    }
}

/// Rows of hexagons each lie half a cell left of the last, so letters need each row moved back to stand upright.
pub fn upright_on_hexagons(letters: &Pattern) -> Result<Pattern> {
    Pattern::from_cells(LiveCells::new(letters).map(|(x, y, state)| (x + y / 2, y, state)))
}
