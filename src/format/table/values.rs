//! The numbers of one row, as programs and spreadsheets print them.

use crate::format::frame::is_bar;
use crate::format::spot::word;

#[derive(Default)]
pub struct Row {
    pub values: Vec<f64>,
    /// Whether they are written as floats or as truth values, which coordinates are not.
    pub is_of_cells: bool,
    /// Whether keys such as `y:` or `row:` say that the first is the vertical one.
    pub first_key: Option<Axis>,
    pub has_empty_field: bool,
    /// Whether commas part some values, and only blanks others.
    has_comma: bool,
    has_bare_gap: bool,
    commas_since_value: usize,
    bars_since_value: usize,
}

/// The numbers before a table's rows, and the last line that has some.
#[derive(Default)]
pub struct Size {
    pub numbers: Vec<f64>,
    pub line: usize,
}

impl Size {
    /// Whether they are no size, but the heads of so many columns that follow an index.
    pub fn is_heads_of(&self, columns: usize) -> bool {
        self.numbers.len() == columns && is_counting(&self.numbers)
    }
}

/// Whether numbers are 0, 1, 2… or 1, 2, 3…, as a data frame's heads and index are.
pub fn is_counting(values: &[f64]) -> bool {
    matches!(values, [0.0 | 1.0, _, ..]) && values.windows(2).all(|pair| pair[1] == pair[0] + 1.0)
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Axis {
    Across,
    Down,
}

pub fn axis(name: &str) -> Option<Axis> {
    let is_among = |names: &[&str]| names.iter().any(|known| known.eq_ignore_ascii_case(name));
    match () {
        _ if is_among(&["x", "col", "column"]) => Some(Axis::Across),
        _ if is_among(&["y", "row"]) => Some(Axis::Down),
        _ => None,
    }
}

/// Nearly every value is such a number, and the general way takes several times as long.
fn small_integer(text: &str) -> Option<(f64, &str)> {
    let digits = text.strip_prefix('-').unwrap_or(text);
    let length = digits.bytes().take(10).take_while(u8::is_ascii_digit).count();
    let (token, rest) = text.split_at(text.len() - digits.len() + length);
    let ends_there = matches!(rest.as_bytes(), [] | [b' ' | b',' | b'\t' | b';' | b')' | b']' | b'"', ..]);
    let has_leading_zero = length > 1 && digits.starts_with('0');
    Some((token.parse::<i32>().ok().filter(|_| ends_there && !has_leading_zero)?.into(), rest))
}

/// The value that a text starts with, whether it is written as a cell, and what follows it.
fn value(text: &str) -> Option<(f64, bool, &str)> {
    if let Some((number, rest)) = small_integer(text) {
        return Some((number, false, rest));
    }
    let end = text.find(|mark: char| !mark.is_ascii_alphanumeric() && !".+-_".contains(mark));
    let (token, rest) = text.split_at(end.unwrap_or(text.len()));
    // NumPy prints the members of a list as `np.int64(1)` and `np.True_`.
    if let Some(inner) =
        rest.strip_prefix('(').filter(|inner| token.starts_with("np.") && !inner.starts_with("np."))
    {
        return value(inner)
            .and_then(|(number, is_cell, rest)| Some((number, is_cell, rest.strip_prefix(')')?)));
    }
    let truth = token.trim_start_matches("np.").trim_end_matches('_');
    let number = match token.trim_start_matches(['-', '+']).as_bytes() {
        _ if ["true", "alive", "live"].iter().any(|word| truth.eq_ignore_ascii_case(word)) => 1.0,
        _ if ["false", "dead"].iter().any(|word| truth.eq_ignore_ascii_case(word)) => 0.0,
        // That is a row of a picture.
        [b'0', b'0'..=b'9', ..] => return None,
        [b'0'..=b'9', ..] | [b'.', b'0'..=b'9', ..] => {
            token.trim_end_matches(['f', 'L', 'n']).parse().ok()?
        }
        _ => return None,
    };
    Some((number, token.contains(['.', 'e', 'E']), rest))
}

impl Row {
    pub fn clear(&mut self) {
        let mut values = std::mem::take(&mut self.values);
        values.clear();
        *self = Self { values, ..Self::default() };
    }

    pub fn has_mixed_gaps(&self) -> bool {
        self.has_comma && self.has_bare_gap
    }

    /// Takes values and what parts them, and gives the rest. A semicolon parts them only if asked to.
    pub fn take<'a>(&mut self, mut text: &'a str, with_semicolons: bool) -> &'a str {
        loop {
            text = text.trim_start_matches([' ', '\t', '"', '\'']);
            if matches!(text.as_bytes(), [] | [b')' | b']' | b'}', ..]) {
                break;
            }
            if let Some(rest) = text.strip_prefix(',').or(text.strip_prefix(';').filter(|_| with_semicolons))
            {
                (self.commas_since_value, text) = (self.commas_since_value + 1, rest);
            } else if let Some((number, is_cell, rest)) = value(text) {
                let is_first = self.values.is_empty();
                self.has_empty_field |= self.commas_since_value > !is_first as usize;
                self.has_comma |= self.commas_since_value > 0;
                self.has_bare_gap |= self.commas_since_value == 0 && !is_first;
                self.is_of_cells |= is_cell;
                self.values.push(number);
                (self.commas_since_value, self.bars_since_value, text) = (0, 0, rest);
            } else if let Some(rest) = text.strip_prefix(is_bar) {
                (self.bars_since_value, text) = (self.bars_since_value + 1, rest);
                self.has_empty_field |= self.bars_since_value > 1;
            } else if let Some((axis, rest)) = key(text) {
                self.first_key.get_or_insert(axis);
                text = rest;
            } else {
                break;
            }
        }
        self.has_empty_field |= !self.values.is_empty() && self.commas_since_value > 1;
        text
    }
}

fn key(text: &str) -> Option<(Axis, &str)> {
    let name = word(&text[..text.floor_char_boundary(8)]);
    let rest = text[name.len()..].trim_start_matches([' ', '"', '\'']).strip_prefix([':', '='])?;
    Some((axis(name)?, rest))
}
