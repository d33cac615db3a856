//! Patterns drawn in text: plaintext, dblife's rows with counts, and pictures in any two marks.

pub mod marks;
mod survey;

use super::draft::Draft;
use super::lines::{Line, Lines};
use super::spot::{Candidate, Evidence, Family, Notation, Spot};
use crate::base::error::{Error, Result, quoted, refusal};
use crate::base::geometry::past_the_edge;
use crate::pattern::{Pattern, Run};
use survey::{Alphabet, Survey, is_remark};

pub fn recognise<'a>(spot: &Spot<'a>) -> Option<Candidate<'a>> {
    let is_plaintext =
        spot.previous.is_some_and(|line| line.text.starts_with('!') || line.text.ends_with("@!"));
    let survey = spot.starts_line.then(|| Survey::of(spot.lines(), is_plaintext)).flatten()?;
    let evidence = match evidence(spot, &survey, is_plaintext) {
        Some(evidence) => evidence,
        // Its last line may be the first of a picture in other marks.
        None if survey.rows > 2 => return pass_over(spot, &survey),
        None => return None,
    };
    let spoilt = spot.neighbours(survey.end).find(|line| is_spoilt_row(line, &survey));
    let (notation, evidence) = match spoilt
        .filter(|_| survey.live_mark().is_some() && (evidence > Evidence::Faint || survey.has_mixed_row))
    {
        Some(line) => {
            let marks = survey.marks.iter().map(|mark| format!("“{mark}”")).collect::<Vec<_>>().join(" and ");
            let error = refusal!(
                Format,
                "{} could be a row of the picture beside it, but that is drawn in {marks}.",
                quoted(line.text)
            );
            (Notation::Unclear(error.on_line(line.number)), evidence.max(Evidence::Likely))
        }
        None => (Notation::Picture, evidence),
    };
    let family = survey.live_mark().map(Family::Drawn);
    Some(Candidate { family, is_scrap: survey.rows == 1, ..spot.find(notation, evidence, survey.end) })
}

/// Skips all but the last of some lines that are no picture, so that each is not surveyed again.
fn pass_over<'a>(spot: &Spot<'a>, survey: &Survey<'a>) -> Option<Candidate<'a>> {
    let (mut rest, mut last) = (spot.rest, spot.line);
    while let Some(line) = rest.next_if(|line| line.offset() < survey.end.0.offset()) {
        last = line;
    }
    Some(spot.find(Notation::Unclear(super::limit::no_pattern()), Evidence::Faint, (last, rest)))
}

fn evidence(spot: &Spot, survey: &Survey, is_plaintext: bool) -> Option<Evidence> {
    let Survey { rows, ref marks, .. } = *survey;
    let is_classic = survey.alphabet == Alphabet::Classic;
    let Some(live) = survey.live_mark() else {
        let is_empty_grid = marks.len() == 1 && rows > 1 && survey.width.is_some();
        return if is_plaintext && marks[..] == ['.'] {
            Some(Evidence::Likely)
        } else {
            is_empty_grid.then_some(Evidence::Faint)
        };
    };
    if !marks.iter().all(|&mark| marks::is_known(mark)) {
        let is_letters = marks.iter().all(|mark| mark.is_alphanumeric());
        let is_grid = rows > 1 && survey.has_mixed_row && (survey.width.is_some() || rows > 2);
        return (is_grid && !is_letters).then_some(Evidence::Clear);
    }
    let is_among_comments = spot.lines().until(survey.end.1).all(|line| line.text.starts_with('#'))
        && spot
            .neighbours(survey.end)
            .any(|line| line.is_comment() || super::marker::marker(line.text).is_some());
    let live_cells = spot.line.text.matches(live).count();
    Some(match rows {
        _ if is_plaintext && is_classic => Evidence::Declared,
        _ if is_among_comments => Evidence::Faint,
        2.. if survey.dead_mark().is_some() && (survey.has_mixed_row || survey.width.is_some()) => {
            Evidence::Clear
        }
        2.. if survey.groups < rows || survey.has_mixed_row || live == 'O' => Evidence::Likely,
        1 if live_cells >= 3 && (live == 'O' || survey.dead_mark().is_some() && live != '1') => {
            Evidence::Likely
        }
        // A lone `x` or `1` is more likely a slip, and `1.` starts a list.
        1 if spot.line.text == "1." => return None,
        1 if spot.line.text.len() == 1 && !"Oo*".contains(live) => return None,
        _ => Evidence::Faint,
    })
}

/// Whether a line that is no row is still more like one than like words.
fn is_spoilt_row(line: &Line, survey: &Survey) -> bool {
    let count_in = |text: &str| text.chars().filter(|mark| survey.marks.contains(mark)).count();
    let has_width = |word: &str| survey.width == Some(word.chars().count() as u64);
    let is_row = |word: &str| {
        count_in(word) == word.chars().count()
            && word.len() > 1
            && (has_width(word) || word.contains(|mark| survey.is_alive(mark)))
    };
    let (text, marks) = (line.text, count_in(line.text));
    let is_half_marks = marks * 2 >= text.chars().filter(|mark| !mark.is_whitespace()).count();
    let mut words = text.split(|mark: char| mark.is_whitespace() || !marks::can_be_cell(mark) || mark == '=');
    !is_remark(line, &survey.marks)
        && marks > 0
        && (is_half_marks && (text.len() > 1 || !line.is_comment())
            || has_width(text) && !text.contains(' ')
            || words.any(is_row))
}

fn two_readings(line: &Line, readings: &str) -> Error {
    refusal!(Format, "This picture can be read in two ways: {readings}.").on_line(line.number)
}

/// What the blanks in a picture are.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Blanks {
    Spacing,
    DeadCells,
    /// As a spreadsheet copies them: tabs part the cells, and dead ones are empty.
    Tabs,
}

pub fn read<'a>(lines: Lines<'a>, draft: &mut Draft<'a>) -> Result<Pattern> {
    let (Some(first), Some(survey)) = (lines.peek(), Survey::of(lines, true)) else {
        return Ok(Pattern::default());
    };
    let rows = lines.filter(|line| !is_remark(line, &survey.marks));
    check_marks(rows.clone(), &survey, &first)?;
    let blanks = match survey.dead_mark() {
        Some(_) => Blanks::Spacing,
        None if rows.clone().any(|line| line.text.contains('\t')) => Blanks::Tabs,
        None => Blanks::DeadCells,
    };
    lines.filter(|line| is_remark(line, &survey.marks)).try_for_each(|line| draft.preface(&line))?;
    let margin = rows.clone().map(|line| line.indent.len()).min().unwrap_or(0);
    let pattern = Pattern::from_rows(|paint| {
        placed_rows(lines, &survey).try_for_each(|(line, y)| {
            line.reached(0);
            let x = match blanks {
                Blanks::Spacing => 0,
                Blanks::DeadCells => line.indent.len() - margin,
                Blanks::Tabs => line.indent.matches('\t').count(),
            };
            paint_row(paint, &line, (x as i64, y), &survey, blanks)
                .map_err(|error| error.on_line(line.number))
        })
    })?;
    check_spacing(&pattern, &survey, &first)?;
    let height = placed_rows(lines, &survey).last().map_or(0, |(_, y)| y as u64 + 1);
    draft.picture_size = (survey.width.filter(|_| blanks == Blanks::Spacing).unwrap_or(0), height);
    let has_empty_lines = placed_rows(lines, &survey).any(|(_, y)| y >= survey.rows as i64);
    if has_empty_lines && !first.is_comment() && draft.about == Default::default() {
        draft.notice("Empty lines were read as rows of dead cells.");
    }
    Ok(pattern)
}

/// Each row with its y. Empty lines take up a row, and remarks none.
fn placed_rows<'a>(lines: Lines<'a>, survey: &Survey) -> impl Iterator<Item = (Line<'a>, i64)> {
    let (mut y, mut previous) = (-1, None);
    lines.filter_map(move |line| {
        let number = previous.replace(line.number).unwrap_or(line.number);
        let is_row = !is_remark(&line, &survey.marks);
        y += line.number.saturating_sub(number + 1) as i64 + is_row as i64;
        is_row.then_some((line, y))
    })
}

fn paint_row(
    paint: &mut dyn FnMut(Run) -> Result<()>,
    line: &Line,
    (mut x, y): (i64, i64),
    survey: &Survey,
    blanks: Blanks,
) -> Result<()> {
    let (live_ink, mut outcome) = (survey.live_mark().map(marks::ink), Ok(()));
    marks::each_run(line.text, survey.alphabet == Alphabet::Classic, |mark, count| {
        let is_blank = mark.is_ascii_whitespace();
        if outcome.is_ok() && !is_blank && Some(marks::ink(mark)) == live_ink {
            outcome = paint(Run { x, y, length: count, state: 1 });
        }
        let takes_room = match blanks {
            Blanks::Spacing => !is_blank,
            Blanks::DeadCells => true,
            Blanks::Tabs => mark == '\t',
        };
        match x.checked_add_unsigned(if takes_room { count } else { 0 }) {
            Some(next) => x = next,
            None => outcome = Err(past_the_edge()),
        }
    });
    outcome
}

/// Refuses marks that do not say which cells are alive, and blanks that are not plainly spacing.
fn check_marks<'a>(
    mut rows: impl Iterator<Item = Line<'a>> + Clone,
    survey: &Survey,
    first: &Line,
) -> Result<()> {
    let live: Vec<char> = survey.marks.iter().copied().filter(|&mark| survey.is_alive(mark)).collect();
    // Among dots, old files pick out some live cells by another mark.
    let is_among_dots = |&mark: &char| {
        rows.clone().any(|line| {
            line.text.contains(mark) && survey.dead_mark().is_some_and(|dead| line.text.contains(dead))
        })
    };
    if let [a, b, ..] = live[..]
        && !live.iter().all(is_among_dots)
    {
        return Err(two_readings(
            first,
            &format!("“{a}” may be the live cells, or “{b}”. Draw dead cells as dots, and live ones as O"),
        ));
    }
    let is_digits = survey.marks.iter().all(char::is_ascii_digit);
    if is_digits
        && survey.dead_mark().is_some()
        && survey.width.is_none()
        && rows.clone().any(|line| line.text.ends_with('0'))
    {
        return Err(two_readings(
            first,
            "its rows differ in length, so they may be numbers, or cells. Make them equally long",
        ));
    }
    let has_wide_words =
        |text: &str, longest: usize| text.split([' ', '\t']).any(|word| word.chars().nth(longest).is_some());
    let is_unclear = |line: &Line| match survey.dead_mark() {
        Some(_) => line.text.contains([' ', '\t']) && has_wide_words(line.text, 1),
        None => line.text.contains('\t') && (line.text.contains(' ') || has_wide_words(line.text, 1)),
    };
    match rows.find(is_unclear) {
        Some(line) => Err(two_readings(
            &line,
            "its blanks may be dead cells, or only gaps. Take them out, or draw them as dots",
        )),
        None => Ok(()),
    }
}

/// Refuses a picture that may only have been spread out to look better.
fn check_spacing(pattern: &Pattern, survey: &Survey, first: &Line) -> Result<()> {
    // No one spaces out more by hand, and dblife's counts can give far too many to visit.
    const MOST_CELLS: u128 = 1 << 22;
    let could_be_spaced = (3..=MOST_CELLS).contains(&pattern.population());
    let Some(bounds) = pattern.bounds().filter(|_| could_be_spaced) else { return Ok(()) };
    let (mut has_odd_column, mut has_odd_row, mut is_in_pairs, mut is_in_squares) =
        (false, false, true, true);
    pattern.each_run(&mut |run| {
        let (column, row) = (run.x - bounds.x, run.y - bounds.y);
        has_odd_column |= column % 2 == 1 || run.length > 1;
        has_odd_row |= row % 2 == 1;
        is_in_pairs &= column % 2 == 0 && run.length % 2 == 0;
        is_in_squares = is_in_squares && is_in_pairs && pattern.get(run.x, bounds.y + (row ^ 1)) == 1;
        Ok(())
    })?;
    let readings = match () {
        _ if survey.dead_mark().is_none() && !has_odd_column && bounds.width > 1 && survey.rows > 1 => {
            "every other blank may be a dead cell, or only a gap. Draw dead cells as dots"
        }
        _ if survey.is_padded && !has_odd_row && survey.rows > 2 && survey.groups == survey.rows => {
            "its empty lines may be rows of dead cells, or only gaps. Take them out, or draw them as dots"
        }
        _ if is_in_pairs
            && !is_in_squares
            && survey.live_mark().is_some_and(|mark| "█▓▒".contains(mark))
            && survey.rows > 1 =>
        {
            "two marks may be two cells, or one wide one. Draw each cell as one O"
        }
        _ => return Ok(()),
    };
    Err(two_readings(first, readings))
}
