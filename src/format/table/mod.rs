//! Tables of numbers: arrays of 0 and 1, and lists of coordinates.
//!
//! Rows of two numbers are coordinates, and longer ones are cells. Where rows of two hold only 0 and 1, the
//! way that they are written must tell which.

mod rows;
mod values;

use super::draft::Draft;
use super::lines::{Line, Lines};
use super::spot::{Candidate, Evidence, Family, Notation, Spot};
use crate::base::error::{Result, quoted, refusal};
use crate::pattern::{Builder, Pattern};
use rows::{Extent, Take};
use values::{Axis, Row};

/// Programs that show their array as an image use this for a live cell.
const WHITE: f64 = 255.0;
const LARGEST_EXACT: f64 = 9_007_199_254_740_992.0;

fn walk<'a>(lines: Lines<'a>, is_bracketed: bool, take: Take<'_, 'a>) -> Result<Option<Extent<'a>>> {
    if is_bracketed { rows::bracketed(lines, take) } else { rows::by_line(lines, take) }
}

fn fields(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.split(|mark| " \t,;|\"()[]{}".contains(mark)).filter(|field| !field.is_empty())
}

/// What a line such as `x,y` says that the first column is.
fn heading(line: &Line) -> Option<Axis> {
    let mut axes = fields(line.text.trim_start_matches('#')).map(values::axis);
    let (first, second, None) = (axes.next()??, axes.next()??, axes.next()) else { return None };
    (first != second).then_some(first)
}

/// Whether a line that is no row is still more like one than like words.
fn is_spoilt_row(line: &Line, width: usize) -> bool {
    let is_number =
        |field: &&str| field.trim_start_matches('-').starts_with(|first: char| first.is_ascii_digit());
    let (all, numbers) = (fields(line.text).count(), fields(line.text).filter(is_number).count());
    // A spreadsheet's error, such as #N/A, starts a row and not a comment.
    let is_comment = line.is_comment() && (line.text.contains(' ') || all < 2);
    let is_short_row =
        all == width && numbers > 0 && fields(line.text).all(|field| field.len() == 1 || is_number(&field));
    !is_comment && (numbers * 2 > all || numbers >= width || is_short_row)
}

pub fn recognise<'a>(spot: &Spot<'a>) -> Option<Candidate<'a>> {
    let is_bracketed = spot.line.text.starts_with(['[', '(', '{']);
    if !is_bracketed && !spot.starts_line {
        return None;
    }
    let (mut rows, mut width, mut values, mut cell_values) = (0, 0, 0, 0);
    let extent = walk(spot.lines(), is_bracketed, &mut |row, _| {
        (rows, width, values) = (rows + 1, row.values.len(), values + row.values.len());
        cell_values += row.values.iter().filter(|value| [0.0, 1.0, WHITE].contains(value)).count();
        Ok(())
    });
    let extent = extent.ok()??;
    let lines = spot.lines().until(extent.end.1);
    if !is_bracketed && is_picture_in_ones(spot, lines, extent.end) {
        return None;
    }
    let first_axis = spot.previous.as_ref().and_then(heading);
    let is_mostly_cells = cell_values * 2 > values;
    let evidence = match (rows, width) {
        (2.., 3..) if is_mostly_cells => Evidence::Clear,
        (3.., 2) if extent.is_enclosed => Evidence::Clear,
        (2.., 2) if extent.is_enclosed || first_axis.is_some() => Evidence::Likely,
        (3.., 2) => Evidence::Likely,
        (2, 2) if cell_values == values => Evidence::Likely,
        (2.., 1) if extent.is_enclosed && is_mostly_cells => Evidence::Likely,
        (1, 3..) if is_mostly_cells && extent.fault.is_some() => Evidence::Likely,
        _ => Evidence::Faint,
    };
    let spoilt = spot
        .neighbours(extent.end)
        .find(|line| !extent.is_enclosed && spot.starts_line && is_spoilt_row(line, width));
    let fault = extent.fault.or(spoilt.map(|line| {
        let is_row = rows::rows_of_line(&line, &mut Row::default(), &mut |_, _| Ok(())).unwrap_or(false);
        let obstacle = match is_row && !is_bracketed {
            true => "only some of those have empty lines between them. Take the empty lines out",
            false => "cannot be read as one",
        };
        refusal!(Format, "{} could be a row of the numbers beside it, but {obstacle}.", quoted(line.text))
            .on_line(line.number)
    }));
    let evidence = if spoilt.is_some() && is_mostly_cells && width > 2 {
        evidence.max(Evidence::Likely)
    } else {
        evidence
    };
    let first_axis = first_axis.or(extent.is_of_tuples.then_some(Axis::Across));
    let notation = fault.map_or(
        Notation::Table { is_bracketed, is_y_first: first_axis.map(|axis| axis == Axis::Down) },
        Notation::Unclear,
    );
    // In a program, a pair by itself is a size or a place.
    let family = (spot.starts_line || width > 2 && is_mostly_cells).then_some(Family::Numbers(width));
    Some(Candidate { family, is_scrap: rows == 1, ..spot.find(notation, evidence, extent.end) })
}

/// Whether blanks are the dead cells, as they are where there are only ones and the rows differ.
fn is_picture_in_ones<'a>(spot: &Spot<'a>, lines: Lines<'a>, end: (Line<'a>, Lines<'a>)) -> bool {
    let is_ones = |line: &Line| line.text.bytes().all(|byte| b"1 \t".contains(&byte));
    let first = spot.line;
    let differs = |line: Line| line.text != first.text || line.indent != first.indent;
    lines.clone().all(|line| is_ones(&line))
        && (first.text.contains("11")
            || first.text.contains("  ")
            || first.text.contains("\t\t")
            || lines.chain(spot.neighbours(end).filter(is_ones)).any(differs))
}

/// Whether a row is 0, 1, 2… or 1, 2, 3…, as the heads of a data frame's columns are.
fn is_counting(values: &[f64]) -> bool {
    values.first().is_some_and(|&first| first == 0.0 || first == 1.0)
        && values.windows(2).all(|pair| pair[1] == pair[0] + 1.0)
}

/// How many rows and columns come before the data: a data frame's heads and index, or a line with the size.
fn margins(lines: Lines, is_bracketed: bool) -> Result<(usize, usize)> {
    let (mut first, mut width, mut rows) = (Vec::new(), 0, 0);
    walk(lines, is_bracketed, &mut |row, _| {
        if rows == 0 {
            first.clone_from(&row.values);
        }
        (width, rows) = (row.values.len(), rows + 1);
        Ok(())
    })?;
    let size = [width as f64, (rows - 1) as f64];
    Ok(match () {
        _ if is_bracketed || rows < 2 => (0, 0),
        _ if width != 2 && (first == size || first == [size[1], size[0]]) => (1, 0),
        _ if is_counting(&first) && first.len() > 2 && width <= first.len() + 1 => {
            (1, width.saturating_sub(first.len()))
        }
        _ => (0, 0),
    })
}

pub fn read(
    lines: Lines,
    is_bracketed: bool,
    is_y_first: Option<bool>,
    draft: &mut Draft,
) -> Result<Pattern> {
    let (skipped_rows, skipped_columns) = margins(lines, is_bracketed)?;
    let (mut builder, mut y, mut width, mut live) = (Builder::default(), -(skipped_rows as i64), None, None);
    let mut pairs = Pairs { is_y_first, ..Pairs::default() };
    walk(lines, is_bracketed, &mut |row, line| {
        line.reached(0);
        y += 1;
        if y <= 0 {
            return Ok(());
        }
        let values = row.values.get(skipped_columns..).unwrap_or_default();
        let outcome =
            check_row(row, values.len(), *width.get_or_insert(values.len())).and_then(|()| match *values {
                [first, second] => pairs.take(first, second, row),
                _ => paint_row(&mut builder, values, y - 1, &mut live),
            });
        outcome.map_err(|error| error.on_line(line.number))
    })?;
    if width == Some(2) { pairs.finish(draft) } else { builder.finish() }
}

fn check_row(row: &Row, length: usize, width: usize) -> Result<()> {
    Err(match () {
        _ if row.has_empty_field => refusal!(Format, "This row has an empty field. Write 0 for a dead cell."),
        _ if row.has_mixed_gaps() => {
            refusal!(
                Format,
                "This could be one row of cells, or several coordinates: only some of its numbers have a comma between them."
            )
        }
        _ if length != width => refusal!(Format, "This row has {length} numbers, but the first has {width}."),
        _ => return Ok(()),
    })
}

/// `live` is the value that live cells have had so far.
fn paint_row(builder: &mut Builder, values: &[f64], y: i64, live: &mut Option<f64>) -> Result<()> {
    for (x, &value) in (0..).zip(values).filter(|&(_, &value)| value != 0.0) {
        if value != 1.0 && value != WHITE || *live.get_or_insert(value) != value {
            return Err(refusal!(
                Format,
                "{value} is no cell: an array has 0 and 1, and a list of coordinates two numbers to a row."
            ));
        }
        builder.paint_run(x, y, 1, 1)?;
    }
    Ok(())
}

/// Rows of two numbers.
#[derive(Default)]
struct Pairs {
    pairs: Vec<(i64, i64)>,
    /// Known if they are written as coordinates are.
    is_y_first: Option<bool>,
    is_of_cells: bool,
}

impl Pairs {
    fn take(&mut self, first: f64, second: f64, row: &Row) -> Result<()> {
        if let Some(value) =
            [first, second].into_iter().find(|value| value.fract() != 0.0 || value.abs() >= LARGEST_EXACT)
        {
            return Err(refusal!(Format, "{value} is no coordinate: those are whole numbers below 2^53."));
        }
        let is_turned = row.first_key == Some(Axis::Down);
        let (first, second) = if is_turned { (second, first) } else { (first, second) };
        self.is_y_first = if row.first_key.is_some() { Some(false) } else { self.is_y_first };
        self.is_of_cells |= row.is_of_cells;
        self.pairs.push((first as i64, second as i64));
        Ok(())
    }

    fn finish(self, draft: &mut Draft) -> Result<Pattern> {
        let Self { pairs, is_y_first, is_of_cells } = self;
        let is_only =
            |live: i64| pairs.iter().all(|&(a, b)| [0, live].contains(&a) && [0, live].contains(&b));
        let repeats = || (1..pairs.len()).any(|index| pairs[..index].contains(&pairs[index]));
        if is_only(1) || is_only(WHITE as i64) {
            if repeats() || is_y_first.is_none() && is_of_cells {
                let cells = (0..).zip(&pairs).flat_map(|(y, &(left, right))| [(0, y, left), (1, y, right)]);
                return Pattern::from_cells(
                    cells.filter(|&(_, _, value)| value != 0).map(|(x, y, _)| (x, y, 1)),
                );
            }
            if is_y_first.is_none() {
                return Err(refusal!(
                    Format,
                    "These numbers can be read in two ways: as coordinates, or as rows of two cells. Write \
                     coordinates as (x, y), or draw the cells in . and O."
                ));
            }
        }
        draft.notice(if is_y_first == Some(true) {
            "The numbers were read as rows and columns."
        } else {
            "The numbers were read as x and y."
        });
        Pattern::from_cells(
            pairs.into_iter().map(|(a, b)| if is_y_first == Some(true) { (b, a, 1) } else { (a, b, 1) }),
        )
    }
}
