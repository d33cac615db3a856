//! A cell's position as people type it.

use crate::base::error::{Result, quoted, refuse};
use crate::base::geometry::Rect;

/// Reads `12, -7`, `12 -7`, `(12; -7)` or `x=12 y=-7`.
pub fn parse(text: &str) -> Result<(i64, i64)> {
    let plain = text.replace('−', "-");
    let words = plain.split(|mark: char| mark.is_whitespace() || ",;()[]=:".contains(mark));
    let words: Vec<&str> = words.filter(|word| !word.is_empty()).collect();
    if let [x, y] | ["x" | "X", x, "y" | "Y", y] = words[..]
        && let (Ok(x), Ok(y)) = (x.parse(), y.parse())
    {
        return Rect::new(x, y, 1, 1).checked().map(|_| (x, y));
    }
    refuse!(Argument, "{} is no position. Give x and then y, as in 12, -7.", quoted(text.trim()))
}
