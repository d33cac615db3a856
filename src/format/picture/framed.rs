//! Pictures whose rows stand between bars, as a console program prints its board.

use super::doubts::{Doubts, check_spacing, two_live_marks};
use super::marks::{self, ink};
use crate::base::error::{Error, Result, quoted, refusal};
use crate::format::draft::Draft;
use crate::format::frame::{self, is_bar};
use crate::format::lines::{Line, Lines};
use crate::format::spot::{Candidate, Evidence, Family, Notation, Shape, Spot};
use crate::format::table;
use crate::pattern::{Pattern, Run};
use smallvec::SmallVec;

/// What lies between a line's outer bars. `heavy` is the mark of a frame such as `#####`.
fn inside(text: &str, heavy: Option<char>) -> Option<&str> {
    let is_side = |mark: char| heavy.map_or(is_bar(mark), |heavy| mark == heavy);
    let inside = text.strip_prefix(is_side)?.strip_suffix(is_side)?;
    (!inside.is_empty() && heavy.is_none_or(|heavy| !inside.contains(heavy))).then_some(inside)
}

/// A row's cells, with a blank for one that is empty. Bars may part them, each with at most one mark.
fn cells_of(inside: &str) -> Option<Vec<char>> {
    if !inside.contains(is_bar) {
        return Some(inside.chars().collect());
    }
    let cell = |field: &str| {
        let mut marks = field.trim().chars();
        let mark = marks.next().unwrap_or(' ');
        marks.all(|next| next == mark && !next.is_ascii()).then_some(mark)
    };
    inside.split(is_bar).map(cell).collect()
}

/// The marks of a framed picture, and where it ends.
struct Survey<'a> {
    heavy: Option<char>,
    marks: SmallVec<[char; 4]>,
    rows: usize,
    width: usize,
    end: (Line<'a>, Lines<'a>),
}

impl<'a> Survey<'a> {
    fn of(mut rest: Lines<'a>) -> Option<Self> {
        let first = rest.next()?;
        let heavy = frame::heavy_rule(first.text);
        let mut survey = Self { heavy, marks: SmallVec::new(), rows: 0, width: 0, end: (first, rest) };
        // A rule is a part of the picture only with a row right below it.
        if !survey.take(&first) || survey.rows == 0 && survey.row(&rest.peek()?).is_none() {
            return None;
        }
        while let Some(line) = rest.next_if(|line| survey.end.0.touches(line) && survey.goes_on_with(line)) {
            survey.end = (line, rest);
        }
        Some(survey)
    }

    fn is_rule(&self, line: &Line) -> bool {
        match self.heavy {
            Some(heavy) => {
                frame::heavy_rule(line.text) == Some(heavy) && inside(line.text, self.heavy).is_none()
            }
            None => frame::is_rule(line.text),
        }
    }

    /// Between bars, a line of dashes is a row if dashes are the dead cells, so it is kept until that is known.
    fn row(&self, line: &Line) -> Option<Vec<char>> {
        cells_of(inside(line.text, self.heavy)?)
            .filter(|cells| cells.iter().all(|&mark| marks::can_be_cell(mark)))
    }

    /// Two rules in a row are the bottom of one frame and the top of the next.
    fn goes_on_with(&mut self, line: &Line) -> bool {
        let is_bare_rule = |line: &Line| self.is_rule(line) && self.row(line).is_none();
        !(is_bare_rule(line) && is_bare_rule(&self.end.0)) && self.take(line)
    }

    fn take(&mut self, line: &Line) -> bool {
        if self.is_rule(line) {
            return true;
        }
        let Some(cells) = self.row(line) else { return false };
        let mut marks = self.marks.clone();
        for &mark in cells.iter().filter(|&&mark| mark != ' ') {
            if !marks.contains(&mark) {
                marks.push(mark);
            }
            if marks.len() > 2 {
                return false;
            }
        }
        (self.marks, self.rows, self.width) = (marks, self.rows + 1, cells.len());
        true
    }

    fn live_mark(&self) -> Option<char> {
        let darkest = self.marks.iter().copied().max_by_key(|&mark| ink(mark))?;
        Some(darkest).filter(|&mark| marks::is_dark(mark))
    }

    fn dead_mark(&self) -> Option<char> {
        self.marks.iter().copied().find(|&mark| Some(mark) != self.live_mark())
    }
}

pub fn recognise<'a>(spot: &Spot<'a>) -> Option<Candidate<'a>> {
    let survey = spot.starts_line.then(|| Survey::of(spot.lines())).flatten()?;
    let Some(live) = survey.live_mark().filter(|&live| marks::is_known(live)) else {
        // Without a live cell, a heavy frame is itself the pattern.
        let is_passed_over = survey.rows > 2 && survey.heavy.is_none();
        return is_passed_over.then(|| spot.find(Notation::Framed, Evidence::Faint, survey.end));
    };
    if survey.marks.contains(&'0') && spot.lines().take(2).any(|line| table::is_row(&line)) {
        return None;
    }
    let is_in_rules = survey.is_rule(&spot.line) && survey.is_rule(&survey.end.0);
    if survey.heavy.is_some() && !is_in_rules {
        return None;
    }
    let evidence = if survey.rows > 1 || is_in_rules { Evidence::Clear } else { Evidence::Faint };
    Some(Candidate {
        family: Some(Family::Drawn(live)),
        shape: Some(Shape::Picture {
            marks: survey.marks.clone(),
            live,
            width: Some(survey.width as u64),
            height: survey.rows as u64,
        }),
        is_scrap: survey.rows == 1 && !is_in_rules,
        is_suggestive: true,
        ..spot.find(Notation::Framed, evidence, survey.end)
    })
}

fn uneven(line: &Line) -> Error {
    refusal!(Format, "{} does not have the cells of the other rows in its frame.", quoted(line.text))
        .on_line(line.number)
}

pub fn read<'a>(lines: Lines<'a>, draft: &mut Draft<'a>) -> Result<Pattern> {
    let (Some(first), Some(survey)) = (lines.peek(), Survey::of(lines)) else {
        return Ok(Pattern::default());
    };
    let (live, dead) = (survey.live_mark(), survey.dead_mark());
    if !live.is_some_and(marks::is_known) && !survey.marks.iter().all(|&mark| marks::is_known(mark)) {
        return Err(crate::format::limit::no_pattern());
    }
    if let (Some(live), Some(dead)) = (live, dead)
        && ink(live) == ink(dead)
    {
        return Err(two_live_marks(&first, live, dead));
    }
    let is_row =
        |line: &Line, cells: &[char]| !survey.is_rule(line) || dead.is_some_and(|dead| cells.contains(&dead));
    let rows =
        || lines.filter_map(|line| Some((line, survey.row(&line).filter(|cells| is_row(&line, cells))?)));
    // Beside a mark for dead cells, blanks are only spacing.
    let without_spacing = |(line, mut cells): (Line<'a>, Vec<char>)| {
        let length = cells.len();
        cells.retain(|&mark| mark != ' ' || dead.is_none());
        (line, cells, length)
    };
    let mut shapes = rows().map(without_spacing).map(|(line, cells, length)| (line, (cells.len(), length)));
    let (_, shape) = shapes.next().unwrap_or((first, (0, 0)));
    if let Some((line, _)) = shapes.find(|(_, other)| *other != shape) {
        return Err(uneven(&line));
    }
    let pattern = Pattern::from_rows(|paint| {
        for (y, (_, cells, _)) in (0..).zip(rows().map(without_spacing)) {
            for (x, _) in (0..).zip(cells).filter(|&(_, mark)| Some(mark) == live) {
                paint(Run { x, y, length: 1, state: 1 })?;
            }
        }
        Ok(())
    })?;
    let has_inner_bars = rows().any(|(line, _)| line.text.matches(is_bar).count() > 2);
    let height = rows().count();
    if height > 1 && !has_inner_bars {
        let doubts = Doubts { blanks: dead.is_none(), empty_lines: false, live };
        check_spacing(&pattern, doubts, &first)?;
    }
    draft.place_picture(pattern, (shape.0 as u64, height as u64))
}
