//! Walks the rows of a table of numbers: a row to a line, or each in its own brackets.

use super::values::Row;
use crate::base::error::{Result, quoted, refusal};
use crate::format::lines::{Line, Lines};
use crate::format::spot::word;

const OPENERS: [char; 3] = ['[', '(', '{'];
const CLOSERS: [char; 3] = [']', ')', '}'];
/// As in `np.array([[`, with some to spare.
const MOST_OUTER_BRACKETS: usize = 4;

pub type Take<'t, 'a> = &'t mut dyn FnMut(&Row, &Line<'a>) -> Result<()>;

pub struct Extent<'a> {
    pub end: (Line<'a>, Lines<'a>),
    /// Whether brackets lie around all the rows.
    pub is_enclosed: bool,
    /// Whether the rows are tuples in a list or set, as coordinates are.
    pub is_of_tuples: bool,
    /// Why the rows seem not to be all there are.
    pub fault: Option<crate::Error>,
}

fn is_remark(text: &str) -> bool {
    text.is_empty() || ["//", "# ", "% ", "-- "].iter().any(|start| text.starts_with(start))
}

/// The rows of a line. A semicolon ends a row, as in MATLAB, only where something else parts the cells.
pub fn rows_of_line<'a>(line: &Line<'a>, row: &mut Row, take: Take<'_, 'a>) -> Result<bool> {
    let is_decimal = |field: &str| matches!(field.trim().split_once(','), Some(("0" | "1", zeros)) if !zeros.is_empty() && zeros.bytes().all(|digit| digit == b'0'));
    let has_decimal_commas = line.text.contains([';', '\t']) && line.text.split([';', '\t']).all(is_decimal);
    let pointed = has_decimal_commas.then(|| line.text.replace(',', "."));
    let mut text = pointed.as_deref().unwrap_or(line.text);
    row.clear();
    let first_part = row.take(text, false);
    let semicolon_ends = row.values.len() > 1 && first_part.starts_with(';');
    if first_part.starts_with(';') {
        row.clear();
        if !is_remark(row.take(text, true)) {
            return Ok(false);
        }
    } else if !is_remark(first_part) {
        return Ok(false);
    }
    if row.values.len() + (row.has_empty_field as usize) < 2 {
        return Ok(false);
    }
    if !semicolon_ends {
        return take(row, line).map(|()| true);
    }
    while !is_remark(text) {
        row.clear();
        text = row.take(text, false).trim_start_matches([';', ' ']);
        take(row, line)?;
    }
    Ok(true)
}

/// Rows go on while they are as far apart as the first two.
pub fn by_line<'a>(mut rest: Lines<'a>, take: Take<'_, 'a>) -> Result<Option<Extent<'a>>> {
    let (mut row, mut end, mut stride) = (Row::default(), None::<(Line, Lines)>, None);
    while let Some(line) = rest.next() {
        let is_in_step = end.is_none_or(|(last, _)| {
            let gap = line.number - last.number;
            line.block == last.block && *stride.get_or_insert(gap) == gap
        });
        if !is_in_step || !rows_of_line(&line, &mut row, take)? {
            break;
        }
        end = Some((line, rest));
    }
    Ok(end.map(|end| Extent { end, is_enclosed: false, is_of_tuples: false, fault: None }))
}

/// Moves through brackets, over line ends and a program's comments.
#[derive(Clone, Copy)]
struct Cursor<'a> {
    line: Line<'a>,
    rest: Lines<'a>,
}

impl<'a> Cursor<'a> {
    fn advance_to(&mut self, text: &'a str) {
        self.line = self.line.from(self.line.text.len() - text.len());
    }

    /// Passes these signs, and gives the next other one.
    fn next_sign(&mut self, signs: &[char]) -> Option<char> {
        loop {
            self.advance_to(
                self.line.text.trim_start_matches(|mark| " \t\\".contains(mark) || signs.contains(&mark)),
            );
            if !is_remark(self.line.text) {
                return self.line.text.chars().next();
            }
            self.line = self.rest.next_if(|next| next.block == self.line.block)?;
        }
    }

    /// Passes an opening bracket, and any maker's name before it, as in `vec![` or `new Point(`.
    fn open(&mut self) -> Option<char> {
        self.next_sign(&[])?;
        let text = self.line.text.trim_start_matches("new ");
        let text = if text.starts_with(char::is_alphabetic) { &text[word(text).len()..] } else { text };
        let text = text.trim_start_matches("[]").trim_start_matches('!');
        let bracket = text.chars().next().filter(|sign| OPENERS.contains(sign))?;
        self.advance_to(&text[1..]);
        Some(bracket)
    }

    /// Passes values up to a closing bracket, over any line ends.
    fn row(mut self, row: &mut Row) -> Option<Self> {
        row.clear();
        while !CLOSERS.contains(&self.next_sign(&[])?) {
            let rest = row.take(self.line.text, false);
            (rest.len() < self.line.text.len()).then(|| self.advance_to(rest))?;
        }
        self.advance_to(&self.line.text[1..]);
        (!row.values.is_empty()).then_some(self)
    }

    /// Passes brackets until one holds a row. Gives that one, and those around it.
    fn open_row(&mut self, row: &mut Row) -> Option<(char, Vec<char>)> {
        let mut outer = Vec::new();
        while outer.len() <= MOST_OUTER_BRACKETS {
            let bracket = self.open()?;
            if let Some(after) = self.row(row) {
                *self = after;
                return Some((bracket, outer));
            }
            outer.push(bracket);
        }
        None
    }

    fn end(self) -> (Line<'a>, Lines<'a>) {
        (self.line, self.rest.after_putting_back(self.line))
    }
}

/// One pair of brackets, in which semicolons or line ends part the rows.
fn matrix<'a>(mut cursor: Cursor<'a>, take: Take<'_, 'a>) -> Result<Option<Extent<'a>>> {
    let (mut row, mut lengths) = (Row::default(), Vec::new());
    if cursor.open().is_none() {
        return Ok(None);
    }
    let start = cursor;
    // Nothing is handed over until the closing bracket has been seen.
    for is_sure in [false, true] {
        cursor = start;
        while !cursor.next_sign(&[';']).is_some_and(|sign| CLOSERS.contains(&sign)) {
            row.clear();
            let rest = row.take(cursor.line.text, false);
            if row.values.is_empty()
                || !(is_remark(rest) || rest.starts_with(CLOSERS) || rest.starts_with(';'))
            {
                return Ok(None);
            }
            if is_sure {
                take(&row, &cursor.line)?
            } else {
                lengths.push(row.values.len())
            }
            cursor.advance_to(rest);
        }
        if lengths.len() < 2 || lengths[0] < 2 {
            return Ok(None);
        }
    }
    cursor.advance_to(&cursor.line.text[1..]);
    Ok(Some(Extent { end: cursor.end(), is_enclosed: true, is_of_tuples: false, fault: None }))
}

pub fn bracketed<'a>(mut rest: Lines<'a>, take: Take<'_, 'a>) -> Result<Option<Extent<'a>>> {
    let Some(line) = rest.next() else { return Ok(None) };
    let (start, mut row) = (Cursor { line, rest }, Row::default());
    let mut cursor = start;
    let Some((bracket, outer)) = cursor.open_row(&mut row) else { return matrix(start, take) };
    let (mut depth, mut rows) = (outer.len() as isize, 0);
    let ending = loop {
        let mut next = cursor;
        // Rows that are made one by one have a call's brackets between them.
        while next.next_sign(&[',', ';']) == Some(')') && bracket != '(' {
            next.advance_to(&next.line.text[1..]);
            depth -= 1;
        }
        let (ending, mut next_row) = (next, Row::default());
        let following = next.open_row(&mut next_row);
        let following = following.filter(|(same, around)| {
            *same == bracket && around.iter().all(|&sign| sign == '(' && bracket != '(')
        });
        if rows == 0 && following.is_none() && cursor.line.number > line.number {
            let mut inner = start;
            for _ in &outer {
                inner.open();
            }
            if let Some(extent) = matrix(inner, take)? {
                return Ok(Some(extent));
            }
        }
        take(&row, &cursor.line)?;
        let Some((_, around)) = following else { break ending };
        (depth, rows, cursor, row) = (depth + around.len() as isize, rows + 1, next, next_row);
    };
    let is_closed = ending.line.text.starts_with(CLOSERS);
    let fault = match ending.line.text {
        _ if depth > 0 && is_closed || depth == 0 && !is_closed => None,
        _ if depth <= 0 => Some(
            refusal!(Format, "The array’s first rows cannot be read, or are missing.").on_line(line.number),
        ),
        text if text.contains("...") => Some(
            refusal!(Format, "The array was shortened with “...” when it was printed. Print all of it.")
                .on_line(ending.line.number),
        ),
        "" => Some(
            refusal!(Format, "The array is not closed, so it may be cut off.").on_line(ending.line.number),
        ),
        text => Some(refusal!(Format, "{} is no row of numbers.", quoted(text)).on_line(ending.line.number)),
    };
    let is_of_tuples = bracket == '(' && outer.last() != Some(&'(');
    let end = if is_closed { ending.end() } else { cursor.end() };
    Ok(Some(Extent { end, is_enclosed: !outer.is_empty(), is_of_tuples, fault }))
}
