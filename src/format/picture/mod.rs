//! Patterns drawn in text: plaintext, dblife's rows with counts, and pictures in any two marks.

mod doubts;
pub mod framed;
pub mod marks;
mod survey;

use super::draft::Draft;
use super::frame;
use super::limit::no_pattern;
use super::lines::{Line, Lines};
use super::spot::{Candidate, Evidence, Family, Notation, Shape, Spot};
use crate::base::error::Result;
use crate::base::geometry::past_the_edge;
use crate::pattern::{Pattern, Run};
use doubts::{Doubts, check_spacing, two_live_marks, two_readings};
use smallvec::SmallVec;
use survey::{Alphabet, Survey, is_remark};

pub fn recognise<'a>(spot: &Spot<'a>) -> Option<Candidate<'a>> {
    let is_plaintext =
        spot.previous.is_some_and(|line| line.text.starts_with('!') || line.text.ends_with("@!"));
    let survey = spot.starts_line.then(|| Survey::of(spot.lines(), is_plaintext)).flatten()?;
    if let Some(end) = preamble(spot, &survey) {
        return Some(spot.find(Notation::Unclear(no_pattern()), Evidence::Faint, end));
    }
    let evidence = match evidence(spot, &survey, is_plaintext) {
        Some(evidence) => evidence,
        // Its last line may be the first of a picture in other marks.
        None if survey.rows > 2 => return pass_over(spot, &survey),
        None => return None,
    };
    let live = survey.live_mark();
    Some(Candidate {
        family: live.map(Family::Drawn),
        shape: live.map(|live| Shape::Picture {
            marks: survey.marks.clone(),
            live,
            width: survey.width,
            height: survey.rows as u64,
        }),
        is_scrap: survey.rows == 1,
        is_suggestive: survey.has_mixed_row,
        ..spot.find(Notation::Picture, evidence, survey.end)
    })
}

/// The end of any first lines that are in the picture's marks, but are rules or its size.
fn preamble<'a>(spot: &Spot<'a>, survey: &Survey<'a>) -> Option<(Line<'a>, Lines<'a>)> {
    let (mut last, mut rest) = (spot.line, spot.rest);
    if frame::is_rule(last.text) && !survey.is_solid_block() {
        while let Some(line) = rest.next_if(|line| last.touches(line) && line.text == last.text) {
            last = line;
        }
        return Some((last, rest));
    }
    let numbers =
        |line: Line| line.text.split(' ').map(|word| word.parse().ok()).collect::<Option<Vec<u64>>>();
    let mut size =
        Some(last).filter(|line| survey.width.is_none() && line.text.len() < 12).and_then(numbers)?;
    if let Some(line) = rest.next_if(|line| size.len() == 1 && line.text.len() < 5) {
        (last, size) = (line, [size, numbers(line)?].concat());
    }
    let below = Survey::of(rest, false)?;
    let (width, height) = (below.width?, below.rows as u64);
    (height > 1 && [&[height][..], &[width, height], &[height, width]].contains(&&size[..]))
        .then_some((last, rest))
}

/// Skips all but the last of some lines that are no picture, so that each is not surveyed again.
fn pass_over<'a>(spot: &Spot<'a>, survey: &Survey<'a>) -> Option<Candidate<'a>> {
    let (mut rest, mut last) = (spot.rest, spot.line);
    while let Some(line) = rest.next_if(|line| line.offset() < survey.end.0.offset()) {
        last = line;
    }
    Some(spot.find(Notation::Unclear(no_pattern()), Evidence::Faint, (last, rest)))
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
    if marks.contains(&'b') {
        // Only their shape tells rows of RLE's letters from words.
        return (live == 'o' && rows > 1 && (survey.width.is_some() || rows > 2)).then_some(Evidence::Likely);
    }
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
    if survey.rows > 1 {
        let empty_lines = survey.is_padded && survey.rows > 2 && survey.groups == survey.rows;
        let doubts = Doubts { blanks: survey.dead_mark().is_none(), empty_lines, live: survey.live_mark() };
        check_spacing(&pattern, doubts, &first)?;
    }
    let height = placed_rows(lines, &survey).last().map_or(0, |(_, y)| y as u64 + 1);
    let has_empty_lines = height > survey.rows as u64;
    if has_empty_lines && !first.is_comment() && draft.about == Default::default() {
        draft.notice("Empty lines were read as rows of dead cells.");
    }
    let drawn_width = pattern.bounds().map_or(0, |bounds| bounds.right() as u64);
    draft.place_picture(pattern, (survey.widest.max(drawn_width), height))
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
    let live: SmallVec<[char; 4]> =
        survey.marks.iter().copied().filter(|&mark| survey.is_alive(mark)).collect();
    let mut outcome = Ok(());
    marks::each_run(line.text, survey.alphabet == Alphabet::Classic, |mark, count| {
        let is_blank = mark.is_ascii_whitespace();
        if outcome.is_ok() && live.contains(&mark) {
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
    rows: impl Iterator<Item = Line<'a>> + Clone,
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
        return Err(two_live_marks(first, a, b));
    }
    // Black squares are the ground for coloured ones, but a stray letter among them is more likely a slip.
    if let (&[live], Some(dead)) = (&live[..], survey.dead_mark())
        && live.is_ascii()
        && marks::is_dark(dead)
    {
        return Err(two_live_marks(first, live, dead));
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
    if survey.dead_mark().is_some() && survey.width.is_none() {
        // A paste often loses the indent of its first line.
        let others = rows.clone().skip(first.indent.is_empty() as usize);
        if let Some((line, above)) =
            others.clone().skip(1).zip(others).find(|(line, above)| line.indent != above.indent)
        {
            let readings = "its indent may be dead cells, or only a gap. Take it out, or draw it as dots";
            return Err(two_readings(if line.indent > above.indent { &line } else { &above }, readings));
        }
    }
    if survey.marks.contains(&'b') && survey.width.is_none() {
        return Err(two_readings(
            first,
            "as one row of RLE, or as a row to a line. Put “$” between the rows",
        ));
    }
    let has_wide_words =
        |text: &str, longest: usize| text.split([' ', '\t']).any(|word| word.chars().nth(longest).is_some());
    let is_unclear = |line: &Line| match survey.dead_mark() {
        Some(_) => line.text.contains([' ', '\t']) && has_wide_words(line.text, 1),
        None => line.text.contains('\t') && (line.text.contains(' ') || has_wide_words(line.text, 1)),
    };
    match rows.filter(|_| survey.has_gaps).find(is_unclear) {
        Some(line) => Err(two_readings(
            &line,
            "its blanks may be dead cells, or only gaps. Take them out, or draw them as dots",
        )),
        None => Ok(()),
    }
}
