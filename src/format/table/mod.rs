//! Tables of numbers: arrays of cells, and lists of coordinates.
//!
//! A table is any heading, then up to three lines that give its size, and then rows of one width. Rows of two
//! numbers are coordinates, and so are those under a heading that names x and y. Longer rows are cells. Rows of
//! three may be either, and their values tell which.

mod array;
mod heading;
mod list;
mod rows;
mod values;

pub use rows::{is_comment, is_row};

use super::draft::Draft;
use super::frame::is_bar;
use super::lines::{Line, Lines};
use super::spot::{Candidate, Evidence, Family, Notation, Shape, Spot, TableForm};
use crate::base::error::{Result, quoted, refusal, refuse};
use crate::pattern::Pattern;
use array::{Array, WHITE};
use heading::Heading;
use list::List;
use rows::{Extent, MOST_SIZE_LINES, Take};
use values::{Row, Size, is_counting};

fn walk<'a>(lines: Lines<'a>, form: TableForm, take: Take<'_, 'a>) -> Result<Option<Extent<'a>>> {
    if form.is_bracketed {
        rows::bracketed(lines, take)
    } else {
        rows::by_line(lines, form.has_heading, take)
    }
}

/// What one walk over the rows learns.
#[derive(Default)]
struct Survey {
    form: TableForm,
    values: usize,
    cell_values: usize,
    has_empty_field: bool,
    /// Of the last row that could give the size.
    largest_size: f64,
    /// How many of the last rows end in 0 or 1.
    rows_with_state: usize,
}

impl Survey {
    fn take(&mut self, values: &[f64]) {
        let form = &mut self.form;
        // A size is told from a short row by having a number above 1.
        let follows_size = form.rows <= MOST_SIZE_LINES
            && (self.largest_size > 1.0 || form.rows == 1 && values.len() > form.width);
        if form.rows == 0 || !form.is_bracketed && follows_size && values.len() != form.width {
            (form.size_rows, form.width) = (form.rows, values.len());
        }
        if form.rows < MOST_SIZE_LINES {
            self.largest_size = values.iter().copied().fold(0.0, f64::max);
        }
        form.rows += 1;
        let first = values.first().map_or(0, |&first| first as i64);
        form.counting_rows =
            if form.last_index.checked_add(1) == Some(first) { form.counting_rows + 1 } else { 1 };
        form.last_index = first;
        self.values += values.len();
        self.cell_values += values.iter().filter(|value| [0.0, 1.0, WHITE].contains(value)).count();
        self.rows_with_state = if matches!(values, [.., 0.0 | 1.0]) { self.rows_with_state + 1 } else { 0 };
    }

    fn is_mostly_cells(&self) -> bool {
        self.cell_values * 2 > self.values
    }

    fn evidence(&self, extent: &Extent) -> Evidence {
        let (rows, is_mostly_cells) = (self.form.rows - self.form.size_rows, self.is_mostly_cells());
        match (rows, self.form.width) {
            (2.., 3..) if is_mostly_cells => Evidence::Clear,
            (3.., 2..) if self.form.has_heading => Evidence::Clear,
            (3.., 2) if extent.is_enclosed => Evidence::Clear,
            (1.., 2..) if self.form.has_heading => Evidence::Likely,
            (2.., 2) if extent.is_enclosed || self.form.size_rows > 0 => Evidence::Likely,
            (3.., 2) => Evidence::Likely,
            (3.., 3) if self.rows_with_state >= rows || self.form.has_index(rows) => Evidence::Likely,
            (3.., 4..) if self.form.has_index(rows) && (self.cell_values + rows) * 2 > self.values => {
                Evidence::Likely
            }
            (2, 2) if self.cell_values == self.values => Evidence::Likely,
            (2.., 1) if extent.is_enclosed && is_mostly_cells => Evidence::Likely,
            (1, 3..) if is_mostly_cells && extent.fault.is_some() => Evidence::Likely,
            _ => Evidence::Faint,
        }
    }
}

pub fn recognise<'a>(spot: &Spot<'a>) -> Option<Candidate<'a>> {
    let mut lines = spot.lines();
    let has_heading = spot.starts_line && Heading::take(&mut lines).is_some();
    let is_bracketed = lines.peek()?.text.starts_with(['[', '(', '{']);
    if !is_bracketed && !spot.starts_line {
        return None;
    }
    let form = TableForm { is_bracketed, has_heading, ..TableForm::default() };
    let mut survey = Survey { form, ..Survey::default() };
    let extent = walk(lines, form, &mut |row, _| {
        survey.take(&row.values);
        survey.has_empty_field |= row.has_empty_field;
        Ok(())
    });
    let Some(extent) = extent.ok()? else { return rows_with_words(spot, lines).filter(|_| has_heading) };
    let TableForm { rows, width, .. } = survey.form;
    if !is_bracketed
        && (width < 2 && !survey.has_empty_field
            || is_picture_in_ones(spot, lines.until(extent.end.1), extent.end))
    {
        return None;
    }
    let evidence = survey.evidence(&extent);
    let form = TableForm { is_of_tuples: extent.is_of_tuples, ..survey.form };
    let is_array = width > 2 && survey.is_mostly_cells();
    let separator = extent.end.0.text.chars().find(|mark| ",;\t".contains(*mark));
    Some(Candidate {
        // In a program, a pair by itself is a size or a place.
        family: (spot.starts_line || is_array).then_some(Family::Numbers(width)),
        shape: (spot.starts_line && !extent.is_enclosed).then_some(Shape::Numbers { width, separator }),
        is_scrap: rows == 1,
        is_suggestive: is_array || rows > 1,
        ..spot.find(extent.fault.map_or(Notation::Table(form), Notation::Unclear), evidence, extent.end)
    })
}

/// Under a heading with the same separators, a line that is not all numbers is still meant as a row.
fn rows_with_words<'a>(spot: &Spot<'a>, mut rest: Lines<'a>) -> Option<Candidate<'a>> {
    let separators = |line: &Line| line.text.matches([',', ';', '\t']).count();
    let line =
        rest.next().filter(|line| separators(line) == separators(&spot.line) && separators(line) > 0)?;
    let error = refusal!(Format, "{} is no row of numbers. Take out any column of words.", quoted(line.text));
    Some(spot.find(Notation::Unclear(error.on_line(line.number)), Evidence::Likely, (line, rest)))
}

/// Whether blanks are the dead cells, as they are where there are only ones and the rows differ.
fn is_picture_in_ones<'a>(spot: &Spot<'a>, lines: Lines<'a>, end: (Line<'a>, Lines<'a>)) -> bool {
    let is_ones = |line: &Line| line.text.chars().all(|mark| "1 \t".contains(mark) || is_bar(mark));
    let first = spot.line;
    let differs = |line: Line| line.text != first.text || line.indent != first.indent;
    lines.clone().all(|line| is_ones(&line))
        && (first.text.contains("11")
            || first.text.contains("  ")
            || first.text.contains("\t\t")
            || lines.chain(spot.neighbours(end).filter(is_ones)).any(differs))
}

pub fn read<'a>(mut lines: Lines<'a>, form: TableForm, draft: &mut Draft<'a>) -> Result<Pattern> {
    let heading = Heading::take(&mut lines).filter(|_| form.has_heading);
    let heading = heading.and_then(|heading| heading.fitted_to(form.width));
    let last_state = draft.rule()?.last_state();
    let is_narrow = heading.is_some() || (2..=3).contains(&form.width);
    let (mut size, mut list, mut array) = (Size::default(), List::new(form), Array::new(form, last_state));
    let mut rows = 0;
    walk(lines, form, &mut |row, line| {
        line.reached(0);
        rows += 1;
        if rows <= form.size_rows && !(row.has_empty_field && !is_counting(&row.values) || form.has_heading) {
            size.numbers.extend(&row.values);
            size.line = line.number;
            return Ok(());
        }
        let taken = check_row(row, form.width).and_then(|()| match is_narrow {
            true => list.take(row, line.number),
            false => array.take(&row.values, &size),
        });
        taken.map_err(|error| error.on_line(line.number))
    })?;
    if is_narrow {
        if heading.is_some() || !list.is_array(last_state, &size)? {
            return list.finish(heading, &size, draft);
        }
        list.rows()
            .try_for_each(|(values, line)| array.take(values, &size).map_err(|error| error.on_line(line)))?;
    }
    array.finish(&size, draft)
}

fn check_row(row: &Row, width: usize) -> Result<()> {
    if row.has_empty_field {
        refuse!(Format, "This row has an empty field. Fill it in, with 0 for a dead cell.");
    }
    if row.has_mixed_gaps() {
        refuse!(
            Format,
            "This could be one row of cells, or several coordinates: only some of its numbers have a comma between them."
        );
    }
    if row.values.len() != width {
        refuse!(Format, "This row has {} numbers, but the first has {width}.", row.values.len());
    }
    Ok(())
}
