//! How far a picture reaches, and which marks it has.
//!
//! Rows are taken while they keep to one alphabet: plaintext's, or any two marks. An empty line is a row of
//! dead cells, unless what follows it is plainly another picture.

use super::marks::{self, ink, is_classic_dead, is_classic_live};
use crate::format::lines::{Line, Lines};
use smallvec::SmallVec;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Alphabet {
    /// With dblife's counts.
    Classic,
    TwoMarks,
}

#[derive(Clone)]
pub struct Survey<'a> {
    pub alphabet: Alphabet,
    pub end: (Line<'a>, Lines<'a>),
    /// In the order in which they appear.
    pub marks: SmallVec<[char; 4]>,
    pub rows: usize,
    /// Stretches of rows with no empty line among them.
    pub groups: usize,
    /// Of the rows, if they all have the same.
    pub width: Option<u64>,
    pub has_mixed_row: bool,
    /// Whether dead cells are drawn where they need not be: at a row's end, and as a whole row.
    pub is_padded: bool,
    has_dead_row: bool,
}

/// In a picture, `#` starts a comment only where it does not start a row.
pub fn is_remark(line: &Line, marks: &[char]) -> bool {
    line.text.starts_with('!')
        || line.text.starts_with('#') && !marks.contains(&'#') && line.text.contains(' ')
}

impl<'a> Survey<'a> {
    /// By the alphabet that reaches further.
    pub fn of(lines: Lines<'a>, is_plaintext: bool) -> Option<Self> {
        let classic = Self::whole(lines, Alphabet::Classic, is_plaintext);
        let classic = classic.filter(|survey| {
            survey.live_mark().is_some()
                || survey.width.is_some() && !survey.end.0.text.contains(char::is_numeric)
        });
        match (classic, Self::whole(lines, Alphabet::TwoMarks, is_plaintext)) {
            (Some(classic), Some(other))
                if other.rows > classic.rows
                    || classic.live_mark().is_none() && other.rows == classic.rows =>
            {
                Some(other)
            }
            (classic, other) => classic.or(other),
        }
    }

    fn whole(lines: Lines<'a>, alphabet: Alphabet, is_plaintext: bool) -> Option<Self> {
        let mut whole = Self::group(lines, alphabet, &[])?;
        while let Some(next) = whole.next_group().filter(|next| is_plaintext || whole.goes_on_with(next)) {
            whole = Self {
                rows: whole.rows + next.rows,
                groups: whole.groups + 1,
                width: whole.width.filter(|_| next.width == whole.width),
                has_mixed_row: whole.has_mixed_row || next.has_mixed_row,
                is_padded: whole.is_padded || next.is_padded,
                has_dead_row: whole.has_dead_row || next.has_dead_row,
                ..next
            };
        }
        Some(whole)
    }

    fn next_group(&self) -> Option<Self> {
        let (last, mut rest) = self.end;
        while rest.next_if(|line| is_remark(line, &self.marks) && line.after("!Name:").is_none()).is_some() {}
        rest.peek()
            .filter(|next| next.block == last.block)
            .and_then(|_| Self::group(rest, self.alphabet, &self.marks))
    }

    fn goes_on_with(&self, next: &Self) -> bool {
        let is_in_full =
            |survey: &Self| survey.is_padded && survey.width.is_some() && survey.rows > survey.groups;
        let is_other_picture = is_in_full(self)
            && next.rows > 1
            && next.width.is_some()
            && (self.width != next.width || self.has_dead_row);
        let adds_live_mark = next.marks[self.marks.len()..].iter().any(|&mark| marks::is_dark(mark));
        self.live_mark().is_some_and(marks::is_known) && !is_other_picture && !adds_live_mark
    }

    /// Rows that touch each other.
    fn group(mut rest: Lines<'a>, alphabet: Alphabet, marks: &[char]) -> Option<Self> {
        let first = rest.next()?;
        let mut survey = Self {
            alphabet,
            end: (first, rest),
            marks: marks.into(),
            rows: 0,
            groups: 1,
            width: None,
            has_mixed_row: false,
            is_padded: false,
            has_dead_row: false,
        };
        survey.take(&first).then_some(())?;
        while let Some(line) = rest.next_if(|line| survey.end.0.touches(line) && survey.take(line)) {
            survey.end = (line, rest);
        }
        Some(survey)
    }

    /// Gives whether the line is a row.
    fn take(&mut self, line: &Line) -> bool {
        let (is_classic, mut marks) = (self.alphabet == Alphabet::Classic, self.marks.clone());
        let fits = |mark: char| match self.alphabet {
            Alphabet::Classic => is_classic_live(mark) || is_classic_dead(mark) || mark.is_ascii_digit(),
            Alphabet::TwoMarks => marks::can_be_cell(mark),
        };
        for mark in line.text.chars().filter(|mark| !mark.is_ascii_whitespace()) {
            if !(marks.contains(&mark) || is_classic && mark.is_ascii_digit()) {
                marks.push(mark);
            }
            if !fits(mark) || !is_classic && marks.len() > 2 {
                return false;
            }
        }
        let is_tag = matches!(line.text.as_bytes(), [b'#', letter, ..] if letter.is_ascii_alphabetic());
        let (mut width, mut lightest, mut darkest, mut last) = (0u64, u8::MAX, 0, 0);
        let is_sound = marks::each_run(line.text, is_classic, |mark, count| {
            if !mark.is_ascii_whitespace() {
                (width, last) = (width.saturating_add(count), ink(mark));
                (lightest, darkest) = (lightest.min(last), darkest.max(last));
            }
        });
        if is_tag || !is_sound {
            return false;
        }
        self.width = Some(width).filter(|_| self.rows == 0 || self.width == Some(width));
        self.has_mixed_row |= marks.iter().filter(|&&mark| line.text.contains(mark)).count() > 1;
        self.is_padded |= last < darkest || darkest == 1;
        self.has_dead_row |= darkest == 1 && lightest == 1;
        (self.marks, self.rows) = (marks, self.rows + 1);
        true
    }

    /// The first of the darkest marks, unless all are faint alike.
    pub fn live_mark(&self) -> Option<char> {
        let darkest = self.marks.iter().rev().copied().max_by_key(|&mark| ink(mark))?;
        (marks::is_dark(darkest) || self.alphabet == Alphabet::TwoMarks && self.dead_mark().is_some())
            .then_some(darkest)
    }

    /// Without one, blanks are the dead cells.
    pub fn dead_mark(&self) -> Option<char> {
        let darkest = self.marks.iter().map(|&mark| ink(mark)).max()?;
        self.marks.iter().copied().find(|&mark| ink(mark) < darkest)
    }

    pub fn is_alive(&self, mark: char) -> bool {
        !mark.is_ascii_whitespace() && self.live_mark().is_some_and(|live| ink(mark) == ink(live))
    }
}
