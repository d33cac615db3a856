//! How far a picture reaches, and which marks it has.
//!
//! Rows are taken while they keep to one alphabet: plaintext's, or any two marks. An empty line is a row of
//! dead cells, unless what follows it is plainly another picture.

use super::marks::{self, ink, is_classic_dead, is_classic_live};
use crate::format::frame;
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
    pub widest: u64,
    /// Whether there are blanks within the rows, or their indents differ.
    pub has_gaps: bool,
    pub has_mixed_row: bool,
    /// Whether dead cells are drawn where they need not be: at a row's end, and as a whole row.
    pub is_padded: bool,
    has_dead_row: bool,
}

/// In a picture, `#` starts a comment only where it does not start a row.
pub fn is_remark(line: &Line, marks: &[char]) -> bool {
    line.text.starts_with('!') || line.is_comment() && !marks.contains(&'#') && line.text.contains(' ')
}

/// What one line has in it.
struct Row {
    marks: SmallVec<[char; 4]>,
    last_mark: char,
    width: u64,
    has_blanks: bool,
}

impl Row {
    /// No alphabet has more marks.
    const MOST_MARKS: usize = 12;

    /// The usual row of a large picture, found by loops that the compiler can turn into SIMD.
    fn of_two_marks(text: &[u8]) -> Option<Self> {
        let first = *text.first()?;
        let second = text.iter().copied().find(|&byte| byte != first).unwrap_or(first);
        let is_plain = |byte: u8| byte.is_ascii_graphic() && !byte.is_ascii_digit();
        let is_all_known =
            |piece: &[u8]| piece.iter().fold(true, |all, &byte| all & ((byte == first) | (byte == second)));
        (is_plain(first) && is_plain(second) && text.chunks(256).all(is_all_known)).then(|| {
            let mut marks = SmallVec::from_slice(&[first as char, second as char]);
            marks.dedup();
            Self {
                marks,
                last_mark: text[text.len() - 1] as char,
                width: text.len() as u64,
                has_blanks: false,
            }
        })
    }

    fn of(text: &str, has_counts: bool) -> Option<Self> {
        let mut row = Self { marks: SmallVec::new(), last_mark: ' ', width: 0, has_blanks: false };
        // Words are given up at their first letter, as they can be long and many.
        let first = text.chars().next()?;
        if has_counts && !(is_classic_live(first) || is_classic_dead(first) || first.is_ascii_digit()) {
            return None;
        }
        if let Some(row) = Self::of_two_marks(text.as_bytes()) {
            return Some(row);
        }
        let is_sound = marks::each_run(text, has_counts, |mark, count| {
            if mark.is_ascii_whitespace() {
                row.has_blanks = true;
                return;
            }
            (row.width, row.last_mark) = (row.width.saturating_add(count), mark);
            if !row.marks.contains(&mark) && row.marks.len() <= Self::MOST_MARKS {
                row.marks.push(mark);
            }
        });
        is_sound.then_some(row)
    }
}

impl<'a> Survey<'a> {
    /// By the alphabet that reaches further.
    pub fn of(lines: Lines<'a>, is_plaintext: bool) -> Option<Self> {
        let classic = Self::whole(lines, Alphabet::Classic, is_plaintext);
        let classic = classic.filter(|survey| {
            survey.live_mark().is_some()
                || survey.width.is_some() && !survey.end.0.text.contains(char::is_numeric)
        });
        // No alphabet reaches further than the end.
        if let Some(classic) =
            classic.as_ref().filter(|it| it.live_mark().is_some() && it.end.1.peek().is_none())
        {
            return Some(classic.clone());
        }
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
                widest: whole.widest.max(next.widest),
                has_gaps: whole.has_gaps || next.has_gaps,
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
            widest: 0,
            has_gaps: false,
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

    /// Whether the rows are equally long and lined up, so that a rule among them is a row of dead cells too.
    pub fn is_solid_block(&self) -> bool {
        self.width.is_some()
            && (self.has_mixed_row || !self.has_gaps)
            && self.marks.iter().all(|&mark| marks::is_known(mark))
    }

    /// Gives whether the line is a row.
    fn take(&mut self, line: &Line) -> bool {
        let is_classic = self.alphabet == Alphabet::Classic;
        let Some(row) = Row::of(line.text, is_classic) else { return false };
        let fits = |&mark: &char| match self.alphabet {
            Alphabet::Classic => is_classic_live(mark) || is_classic_dead(mark),
            Alphabet::TwoMarks => marks::can_be_cell(mark),
        };
        let mut marks = self.marks.clone();
        marks.extend(row.marks.iter().copied().filter(|mark| !self.marks.contains(mark)));
        let is_tag = matches!(line.text.as_bytes(), [b'#', letter, ..] if letter.is_ascii_alphabetic());
        if is_tag || !row.marks.iter().all(fits) || !is_classic && marks.len() > 2 {
            return false;
        }
        // A rule in a mark of its own ends the picture, unless it is just like a row.
        let is_like_a_row = self.is_solid_block()
            && self.width == Some(row.width)
            && marks.iter().all(|&mark| marks::is_known(mark));
        if !self.marks.is_empty()
            && marks.len() > self.marks.len()
            && frame::is_rule(line.text)
            && !is_like_a_row
        {
            return false;
        }
        let darkest = row.marks.iter().map(|&mark| ink(mark)).max().unwrap_or(0);
        self.width = Some(row.width).filter(|_| self.rows == 0 || self.width == Some(row.width));
        self.widest = self.widest.max(row.width);
        self.has_gaps |= row.has_blanks || line.indent != self.end.0.indent;
        self.has_mixed_row |= row.marks.len() > 1;
        self.is_padded |= ink(row.last_mark) < darkest || darkest == 1;
        self.has_dead_row |= darkest == 1;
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
