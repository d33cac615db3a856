//! apgcodes, the names that Catagolue gives to objects, such as `xq4_153` for the glider.
//!
//! After the prefix come bands five rows tall, a character to a column, parted by `z`. Runs of empty
//! columns are `w` (2), `x` (3), or `y` and a digit (4 to 39).

use super::draft::{Draft, is_digits, unexpected};
use super::lines::Line;
use super::spot::{Candidate, Evidence, Notation, Spot};
use crate::base::error::{Result, quoted, refusal};
use crate::pattern::{Builder, Pattern, leaf};

const BAND: i64 = 5;

/// The apgcode that a text starts with, and the rule after it if it is in one of Catagolue's addresses.
fn code_and_rule(text: &str) -> Option<(&str, Option<&str>)> {
    let [b'x' | b'X', b's' | b'p' | b'q' | b'S' | b'P' | b'Q', ..] = text.as_bytes() else { return None };
    let (code, rest) =
        text.split_at(text.find(|c: char| !c.is_ascii_alphanumeric() && c != '_').unwrap_or(text.len()));
    let (prefix, cells) = code.split_once('_')?;
    let rule = rest
        .strip_prefix('/')
        .and_then(|rest| rest.split(|c: char| !c.is_ascii_alphanumeric() && !"-_".contains(c)).next());
    (is_digits(&prefix[2..]) && !cells.is_empty()).then_some((code, rule.filter(|rule| !rule.is_empty())))
}

pub fn recognise<'a>(spot: &Spot<'a>) -> Option<Candidate<'a>> {
    let (code, rule) = code_and_rule(spot.line.text)?;
    let length = code.len() + rule.map_or(0, |rule| rule.len() + 1);
    Some(spot.find(Notation::Apgcode, Evidence::Likely, spot.end_after(length)))
}

pub fn read<'a>(line: &Line<'a>, draft: &mut Draft<'a>) -> Result<Pattern> {
    let (code, rule) = code_and_rule(line.text).unwrap_or_default();
    if let Some(rule) = rule {
        draft.name_rule(rule, line);
    }
    let code = code.to_ascii_lowercase();
    let (prefix, cells) = code.split_once('_').unwrap_or_default();
    let pattern =
        decode(cells).ok_or_else(|| unexpected(line, cells, "an apgcode of a two-state pattern"))??;
    let population = pattern.population();
    if prefix.strip_prefix("xs").is_some_and(|count| count.parse() != Ok(population)) {
        let error = refusal!(
            Format,
            "The apgcode {} has {population} cells, not the number that it starts with.",
            quoted(&code)
        );
        return Err(error.on_line(line.number));
    }
    Ok(pattern)
}

fn decode(code: &str) -> Option<Result<Pattern>> {
    let (mut builder, mut x, mut y) = (Builder::default(), 0, 0);
    let mut symbols = code.chars();
    while let Some(symbol) = symbols.next() {
        match symbol {
            'w' => x += 2,
            'x' => x += 3,
            'y' => x += 4 + symbols.next()?.to_digit(36)? as i64,
            'z' => (x, y) = (0, y + BAND),
            _ => {
                if let Err(error) = leaf::ones(symbol.to_digit(32)?)
                    .try_for_each(|row| builder.paint_run(x, y + row as i64, 1, 1))
                {
                    return Some(Err(error));
                }
                x += 1;
            }
        }
    }
    Some(builder.finish())
}

/// The part after the prefix, for small patterns whose top row and left column are 0.
pub fn encode(cells: &[(i64, i64, u8)]) -> String {
    let mut bands: Vec<Vec<u32>> = Vec::new();
    for &(x, y, _) in cells {
        let (band, x) = ((y / BAND) as usize, x as usize);
        bands.resize(bands.len().max(band + 1), Vec::new());
        let columns = &mut bands[band];
        columns.resize(columns.len().max(x + 1), 0);
        columns[x] |= 1 << (y % BAND);
    }
    let digit = |value: u32| char::from_digit(value, 36).unwrap_or('0');
    let spell = |columns: &Vec<u32>| {
        let mut text = String::new();
        for run in columns.chunk_by(|a, b| a | b == 0).flat_map(|run| run.chunks(39)) {
            match run.len() {
                1 => text.push(digit(run[0])),
                2 => text.push('w'),
                3 => text.push('x'),
                length => text.extend(['y', digit(length as u32 - 4)]),
            }
        }
        text
    };
    bands.iter().map(spell).collect::<Vec<_>>().join("z")
}
