//! A place where a pattern may start, and what is found there.

use super::lines::{Line, Lines};
use super::marker::marker;
use crate::base::error::Error;
use smallvec::SmallVec;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Evidence {
    /// It counts only if it is all that the text has, as `ooo` may be.
    Faint,
    /// It counts if there is nothing better, as an apgcode in a sentence does.
    Likely,
    /// It has a shape that words do not have, as several rows of two marks do.
    Clear,
    /// It is written in a format that says so, with a header or a closing mark.
    Declared,
}

#[derive(Clone, PartialEq)]
pub enum Notation {
    Rle,
    Life,
    Macrocell,
    MCell,
    Apgcode,
    Link,
    Picture,
    /// A picture between bars.
    Framed,
    Table(TableForm),
    /// Strings or an address, as the text that they stand for.
    Embedded(String),
    /// It looks like cells, but cannot be read in just one way.
    Unclear(Error),
}

/// What a first walk over a table's rows has found.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct TableForm {
    pub is_bracketed: bool,
    /// Whether the rows are tuples in a list or set, as coordinates are.
    pub is_of_tuples: bool,
    pub has_heading: bool,
    /// All of them, and those at the top that give a size or a count.
    pub rows: usize,
    pub size_rows: usize,
    pub width: usize,
    /// The first number of the last row, and over how many rows that column has counted up to it.
    pub last_index: i64,
    pub counting_rows: usize,
}

impl TableForm {
    /// Whether the first column numbers so many last rows, from 0 or from 1.
    pub fn has_index(&self, rows: usize) -> bool {
        let first = self.last_index.saturating_sub(rows as i64 - 1);
        !self.is_bracketed && self.counting_rows >= rows && self.last_index > 1 && (0..=1).contains(&first)
    }
}

/// What the rows of a loose reading look like, so that a spoilt one can be told from words.
#[derive(Clone)]
pub enum Shape {
    /// It has a width if all its rows have the same.
    Picture {
        marks: SmallVec<[char; 4]>,
        live: char,
        width: Option<u64>,
        height: u64,
    },
    Numbers {
        width: usize,
        separator: Option<char>,
    },
}

/// What two finds must share to be parts of one pattern.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Family {
    Runs,
    /// With this mark for live cells.
    Drawn(char),
    /// With this many in a row.
    Numbers(usize),
}

#[derive(Clone)]
pub struct Candidate<'a> {
    pub notation: Notation,
    pub evidence: Evidence,
    pub first: Line<'a>,
    pub last: Line<'a>,
    /// The text from its start on, and from its end on.
    pub start: Lines<'a>,
    pub after: Lines<'a>,
    pub family: Option<Family>,
    /// Whether it is so little that it may have come off a pattern beside it.
    pub is_scrap: bool,
    /// For a find whose ends nothing marks.
    pub shape: Option<Shape>,
    /// Whether it may be what is left of a pattern with a spoilt row, though its evidence is faint.
    pub is_suggestive: bool,
}

#[derive(Clone, Copy)]
pub struct Spot<'a> {
    /// From the spot to the end of its line.
    pub line: Line<'a>,
    pub starts_line: bool,
    whole_line: Line<'a>,
    pub previous: Option<Line<'a>>,
    /// The lines after that.
    pub rest: Lines<'a>,
    /// A list of strings that holds no pattern is not read again from each of its strings up to here.
    pub strings_tried_to: usize,
}

pub fn is_in_word(mark: char) -> bool {
    mark.is_alphanumeric() || matches!(mark, '$' | '.' | '_')
}

/// The word that a text starts with.
pub fn word(text: &str) -> &str {
    &text[..text.find(|mark| !is_in_word(mark)).unwrap_or(text.len())]
}

impl<'a> Candidate<'a> {
    pub fn lines(&self) -> Lines<'a> {
        self.start.until(self.after)
    }
}

impl<'a> Spot<'a> {
    pub fn first(mut rest: Lines<'a>) -> Option<Self> {
        let line = rest.next()?;
        Some(Self { line, whole_line: line, starts_line: true, previous: None, rest, strings_tried_to: 0 })
    }

    pub fn following(self, find: &Candidate<'a>) -> Option<Self> {
        let next = Self::first(find.after)?;
        let starts_line = next.line.offset() >= find.last.offset() + find.last.text.len();
        // Cells that have been read as one pattern's are no spoilt part of the next.
        let previous = (find.evidence == Evidence::Faint).then_some(find.last);
        Some(Self { starts_line, previous, strings_tried_to: self.strings_tried_to, ..next })
    }

    /// The next word or sign. No pattern starts inside a comment.
    pub fn onward(self) -> Option<Self> {
        let text = self.line.text;
        let length = word(text).len().max(text.ceil_char_boundary(1));
        let rest = text[length..].trim_ascii_start();
        if rest.is_empty() || self.starts_line && self.line.is_comment() {
            let (previous, strings_tried_to) = (Some(self.whole_line), self.strings_tried_to);
            return Some(Self { previous, strings_tried_to, ..Self::first(self.rest)? });
        }
        Some(Self { line: self.line.from(text.len() - rest.len()), starts_line: false, ..self })
    }

    pub fn follows_backslash(&self) -> bool {
        self.whole_line.text[..self.whole_line.text.len() - self.line.text.len()].ends_with('\\')
    }

    /// The text from here on.
    pub fn lines(&self) -> Lines<'a> {
        self.rest.after_putting_back(self.line)
    }

    pub fn find(
        &self,
        notation: Notation,
        evidence: Evidence,
        (last, after): (Line<'a>, Lines<'a>),
    ) -> Candidate<'a> {
        Candidate {
            notation,
            evidence,
            first: self.line,
            last,
            start: self.lines(),
            after,
            family: None,
            is_scrap: false,
            shape: None,
            is_suggestive: false,
        }
    }

    /// The end of a find that is this many bytes of the line.
    pub fn end_after(&self, length: usize) -> (Line<'a>, Lines<'a>) {
        (self.line, self.rest.after_putting_back(self.line.from(length)))
    }

    /// The end of an RLE: its closing mark, or else the next pattern or block. The first bytes are its header, whose
    /// rule may have that mark in its name.
    pub fn end_of_rle(&self, header_length: usize) -> (Line<'a>, Lines<'a>) {
        let (mut line, mut rest, mut start) = (self.line, self.rest, header_length);
        loop {
            if let Some(at) = (!line.text.starts_with('#')).then(|| line.text[start..].find('!')).flatten() {
                return (line, rest.after_putting_back(line.from(start + at + 1)));
            }
            match rest.next_if(|next| next.block == line.block && marker(next.text).is_none()) {
                Some(next) => (line, start) = (next, 0),
                None => return (line, rest),
            }
        }
    }

    /// The lines that touch a find above and below.
    pub fn neighbours(&self, (last, after): (Line<'a>, Lines<'a>)) -> impl Iterator<Item = Line<'a>> {
        let above = self.previous.filter(|previous| previous.touches(&self.line));
        above.into_iter().chain(after.peek().filter(|next| last.touches(next)))
    }
}
