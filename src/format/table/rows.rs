//! Walks the rows of a table of numbers: a row to a line, or each in its own brackets.

use super::values::{Row, is_counting};
use crate::base::error::{Result, quoted, refusal};
use crate::format::frame;
use crate::format::lines::{Line, Lines};
use crate::format::marker::marker;
use crate::format::spot::word;

const OPENERS: [char; 3] = ['[', '(', '{'];
const CLOSERS: [char; 3] = [']', ')', '}'];
/// As in `np.array([[`, with some to spare.
const MOST_OUTER_BRACKETS: usize = 4;

/// As in a width, a height and a count.
pub const MOST_SIZE_LINES: usize = 3;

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
    match text.as_bytes() {
        [] | [b'/', b'/', ..] | [b'#', b' ', ..] | [b'-', b'-', b' ', ..] => true,
        [b'%', b' ', ..] => text.contains(char::is_alphabetic),
        _ => false,
    }
}

/// `#,1,0` is a spoilt row, and no comment.
pub fn is_comment(line: &Line) -> bool {
    is_remark(line.text)
        || line.is_comment() && (line.text.contains(' ') || !line.text.contains([',', ';', '\t']))
}

#[derive(PartialEq)]
enum Rows {
    One,
    /// A semicolon ends each, as in MATLAB. It does so only where something else parts the cells.
    Several,
}

/// Reads a line that has only numbers.
fn read_line(line: &Line, row: &mut Row) -> Option<Rows> {
    row.clear();
    let rest = row.take(line.text, false);
    let is_decimal = |field: &str| matches!(field.trim().split_once(','), Some(("0" | "1", zeros)) if !zeros.is_empty() && zeros.bytes().all(|digit| digit == b'0'));
    let may_have_decimal_commas = row.has_mixed_gaps() || !rest.is_empty();
    let (rest, rows) = if may_have_decimal_commas && line.text.split([';', '\t']).all(is_decimal) {
        row.clear();
        return is_remark(row.take(&line.text.replace(',', "."), true)).then_some(Rows::One);
    } else if rest.starts_with(';') {
        let rows = if row.values.len() > 1 { Rows::Several } else { Rows::One };
        row.clear();
        (row.take(line.text, true), rows)
    } else {
        (rest, Rows::One)
    };
    (is_remark(rest) && !row.values.is_empty()).then_some(rows)
}

/// Whether a line is two or more numbers, and nothing else.
pub fn is_row(line: &Line) -> bool {
    let mut row = Row::default();
    read_line(line, &mut row).is_some() && row.values.len() > 1
}

fn take_several<'a>(line: &Line<'a>, row: &mut Row, take: Take<'_, 'a>) -> Result<()> {
    let mut text = line.text;
    while !is_remark(text) {
        row.clear();
        text = row.take(text, false).trim_start_matches([';', ' ']);
        take(row, line)?;
    }
    Ok(())
}

/// Coordinates go on past empty lines and comments. Rows of cells go on while they are as far apart as the
/// first two, because an empty line parts one generation from the next.
pub fn by_line<'a>(mut rest: Lines<'a>, has_heading: bool, take: Take<'_, 'a>) -> Result<Option<Extent<'a>>> {
    let (mut row, mut end, mut stride) = (Row::default(), None::<(Line, Lines)>, None);
    let (mut rows, mut width, mut is_list, mut has_passed_comment) = (0, 0, false, false);
    while let Some(line) = rest.next() {
        let Some(kind) = read_line(&line, &mut row) else {
            let is_empty_row = line.text.bytes().all(|byte| b",; \t\"".contains(&byte));
            let is_skipped = is_comment(&line) && marker(line.text).is_none() || is_empty_row;
            has_passed_comment |= is_skipped;
            if end.is_some() && (is_skipped && is_list || frame::is_rule(line.text)) {
                continue;
            }
            break;
        };
        let is_as_wide = row.values.len() == width;
        if let Some((last, _)) = end {
            let gap = line.number - last.number;
            let is_in_step = match is_list {
                true => gap == 1 || is_as_wide || rows <= MOST_SIZE_LINES,
                false => !has_passed_comment && *stride.get_or_insert(gap) == gap,
            };
            if line.block != last.block || !is_in_step {
                break;
            }
        }
        let has_coordinates = || row.values.iter().any(|value| ![0.0, 1.0, 255.0].contains(value));
        is_list = has_heading
            || row.values.len() <= 2
            || row.values.len() == 3 && (has_coordinates() || is_list && is_as_wide && rows > 1)
            || rows == 0 && is_counting(&row.values);
        (rows, width, has_passed_comment) = (rows + 1, row.values.len(), false);
        // A column of single numbers is no table, and is not walked again from each of them.
        if width == 1 && is_as_wide && rows > MOST_SIZE_LINES {
            break;
        }
        if kind == Rows::Several {
            take_several(&line, &mut row, take)?
        } else {
            take(&row, &line)?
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
            let is_passed =
                |byte: &u8| matches!(byte, b' ' | b'\t' | b'\\') || signs.contains(&(*byte as char));
            self.advance_to(&self.line.text[self.line.text.bytes().take_while(is_passed).count()..]);
            if !is_remark(self.line.text) {
                return self.line.text.chars().next();
            }
            self.line = self.rest.next_if(|next| next.block == self.line.block)?;
        }
    }

    /// Passes an opening bracket, and any maker's name before it, as in `vec![` or `new Point(`.
    fn open(&mut self) -> Option<char> {
        if let bracket @ ('[' | '(' | '{') = self.next_sign(&[])?
            && !self.line.text.starts_with("[]")
        {
            self.advance_to(&self.line.text[1..]);
            return Some(bracket);
        }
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
    let (mut depth, mut rows, mut next_row) = (outer.len() as isize, 0, Row::default());
    let ending = loop {
        let mut next = cursor;
        // Rows that are made one by one have a call's brackets between them.
        while next.next_sign(&[',', ';']) == Some(')') && bracket != '(' {
            next.advance_to(&next.line.text[1..]);
            depth -= 1;
        }
        let ending = next;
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
        (depth, rows, cursor) = (depth + around.len() as isize, rows + 1, next);
        std::mem::swap(&mut row, &mut next_row);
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
