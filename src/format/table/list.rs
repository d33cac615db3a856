//! Lists of coordinates, perhaps with a column for an index or the state, and with a size or a count before them.

use super::array::WHITE;
use super::heading::{Column, Heading};
use super::values::{Axis, Row, Size, is_counting};
use crate::base::error::{Error, Result, refusal, refuse};
use crate::base::memory;
use crate::format::draft::Draft;
use crate::format::spot::TableForm;
use crate::pattern::Pattern;
use rustc_hash::FxHashSet;

const LARGEST_EXACT: f64 = 9_007_199_254_740_992.0;
const X: Column = Column::Coordinate(Axis::Across);
const Y: Column = Column::Coordinate(Axis::Down);

struct Cell {
    x: i64,
    y: i64,
    state: u8,
    line: usize,
}

/// Rows that are narrow enough to be coordinates. They are kept, because only all of them tell what they are.
pub struct List {
    form: TableForm,
    values: Vec<f64>,
    lines: Vec<usize>,
    /// Whether the numbers have keys, as in `{x: 1, y: 2}`.
    has_keys: bool,
    /// Whether they are written as floats or as truth values.
    is_of_cells: bool,
}

fn two_readings(readings: &str) -> Error {
    refusal!(Format, "These numbers can be read in two ways: {readings}.")
}

impl List {
    pub fn new(form: TableForm) -> Self {
        Self { form, values: Vec::new(), lines: Vec::new(), has_keys: false, is_of_cells: false }
    }

    pub fn take(&mut self, row: &Row, line: usize) -> Result<()> {
        memory::granted(self.values.try_reserve(row.values.len()).and(self.lines.try_reserve(1)))?;
        let start = self.values.len();
        self.values.extend(&row.values);
        if row.first_key == Some(Axis::Down) {
            self.values.swap(start, start + 1);
        }
        self.lines.push(line);
        self.has_keys |= row.first_key.is_some();
        self.is_of_cells |= row.is_of_cells;
        Ok(())
    }

    /// Each with its line.
    pub fn rows(&self) -> impl Iterator<Item = (&[f64], usize)> {
        self.values.chunks(self.form.width).zip(self.lines.iter().copied())
    }

    fn column(&self, index: usize) -> impl Iterator<Item = f64> {
        self.rows().map(move |(values, _)| values[index])
    }

    /// Whether two columns side by side have the same pair twice, as coordinates would not.
    fn repeats(&self, first: usize) -> bool {
        let mut seen = FxHashSet::default();
        !self.rows().all(|(values, _)| seen.insert((values[first].to_bits(), values[first + 1].to_bits())))
    }

    /// Whether rows with no heading are cells.
    pub fn is_array(&self, last_state: u8, size: &Size) -> Result<bool> {
        let is_state = |value: f64| (0.0..=f64::from(last_state)).contains(&value);
        let is_only = |live: f64| self.values.iter().all(|&value| value == 0.0 || value == live);
        let is_all_cells = self.values.iter().copied().all(is_state) || is_only(WHITE);
        if self.has_keys {
            return Ok(false);
        }
        if self.form.width == 3 {
            let under_heads = &self.values[if is_counting(&self.values[..3]) { 3 } else { 0 }..];
            // One stray number is a slip in an array.
            return Ok(is_all_cells || under_heads.iter().filter(|&&value| !is_state(value)).count() < 2);
        }
        if !is_all_cells || self.repeats(0) || self.is_of_cells && !self.form.is_of_tuples {
            return Ok(is_all_cells);
        }
        let height = self.lines.len() as f64;
        if size.numbers == [2.0, height] || size.numbers == [height, 2.0] {
            return Ok(true);
        }
        if self.form.is_of_tuples || !matches!(size.numbers[..], [] | [2.0]) {
            return Ok(false);
        }
        Err(two_readings(
            "as coordinates, or as rows of two cells. Write coordinates as (x, y), or draw the cells in . and O",
        ))
    }

    /// For rows with no heading.
    fn guess_columns(&self, size: &Size, last_state: u8) -> Result<Vec<Column>> {
        if self.form.width == 2 {
            return Ok(vec![X, Y]);
        }
        let has_index = size.is_heads_of(2) || self.form.has_index(self.lines.len()) && !self.repeats(1);
        let has_state = self.column(2).all(|value| (0.0..=f64::from(last_state)).contains(&value));
        match (has_index, has_state && !self.repeats(0) && !size.is_heads_of(2)) {
            (true, false) if !self.has_keys => Ok(vec![Column::Index, X, Y]),
            (false, true) => Ok(vec![X, Y, Column::State]),
            _ => {
                let cause = "Rows of three numbers are cells, or coordinates with an index or a state. These are \
                             not plainly one of those. Add a heading such as “x,y,state”.";
                let is_stray =
                    |&(values, _): &(&[f64], usize)| values.iter().any(|&value| value > last_state.into());
                let line = self.rows().find(is_stray).map_or(self.lines[0], |(_, line)| line);
                Err(refusal!(Format, "{cause}").on_line(line))
            }
        }
    }

    /// A column of another name loses nothing if it counts the rows, or is the same in all.
    fn check_other_columns(&self, heading: &Heading) -> Result<()> {
        for index in (0..self.form.width).filter(|&index| heading.columns[index] == Column::Other) {
            let values: Vec<f64> = self.column(index).collect();
            if !is_counting(&values) && values.iter().any(|&value| value != values[0]) {
                let cause = format!("Column {} is no coordinate, index or state.", index + 1);
                return Err(
                    refusal!(Format, "{cause} Take it out, or call it “state”.").on_line(heading.line)
                );
            }
        }
        Ok(())
    }

    fn cells(&self, columns: &[Column], last_state: u8) -> Result<Vec<Cell>> {
        let place = |wanted: Column| columns.iter().position(|&column| column == wanted);
        let (x, y, state) = (place(X).unwrap_or(0), place(Y).unwrap_or(1), place(Column::State));
        let coordinate = |value: f64| match value.fract() == 0.0 && value.abs() < LARGEST_EXACT {
            true => Ok(value as i64),
            false => refuse!(Format, "{value} is no coordinate: those are whole numbers below 2^53."),
        };
        let cell = |values: &[f64], line: usize| {
            let state = state.map_or(1.0, |column| values[column]);
            if state.fract() != 0.0 || !(0.0..=f64::from(last_state)).contains(&state) {
                refuse!(Format, "{state} is no state: the rule has states 0 to {last_state}.");
            }
            Ok(Cell { x: coordinate(values[x])?, y: coordinate(values[y])?, state: state as u8, line })
        };
        memory::make_room(self.lines.len() * size_of::<Cell>())?;
        self.rows().map(|(values, line)| cell(values, line).map_err(|error| error.on_line(line))).collect()
    }

    pub fn finish(self, heading: Option<Heading>, size: &Size, draft: &mut Draft) -> Result<Pattern> {
        let last_state = draft.rule()?.last_state();
        let columns = match &heading {
            Some(heading) => self.check_other_columns(heading).map(|()| heading.columns.clone())?,
            None => self.guess_columns(size, last_state)?,
        };
        let mut cells = self.cells(&columns, last_state)?;
        let is_bare = heading.is_none() && !self.form.is_bracketed && !self.has_keys;
        let mut board = if size.is_heads_of(2) { None } else { board_of(size, &cells)? };
        if is_bare && columns.len() == 2 {
            check_last_pair(&cells)?;
            if size.numbers.len() < 2 && board.is_none() {
                board = take_leading_size(&mut cells, size)?;
            }
        }
        draft.notice(match columns[..] {
            [Column::Index, X, Y] if heading.is_none() => "The numbers were read as an index, x and y.",
            [X, Y, Column::State] if heading.is_none() => "The numbers were read as x, y and a state.",
            _ if columns.iter().find(|&&column| column == X || column == Y) == Some(&Y) => {
                "The numbers were read as rows and columns."
            }
            _ => "The numbers were read as x and y.",
        });
        let live = cells.iter().filter(|cell| cell.state != 0);
        let pattern = Pattern::from_cells(live.map(|cell| (cell.x, cell.y, cell.state)))?;
        let Some(Board { width, height, line }) = board else { return draft.place_picture(pattern, (0, 0)) };
        draft.notice(&format!("Line {line} was read as the size of the board."));
        draft.place_picture(pattern, (width, height))
    }
}

struct Board {
    width: u64,
    height: u64,
    line: usize,
}

/// The numbers before the cells are their count, the size of a board that holds them, or both.
fn board_of(size: &Size, cells: &[Cell]) -> Result<Option<Board>> {
    let count = cells.len() as f64;
    let sides = match size.numbers[..] {
        [] => return Ok(None),
        [number] if number == count => return Ok(None),
        // A number a little above the count is more likely that of a list that has been cut off.
        [side] if !(count..2.0 * count).contains(&side) => Some([side; 2]),
        [side, number] if number == count => Some([side; 2]),
        [width, height] => Some([width, height]),
        [width, height, number] if number == count => Some([width, height]),
        _ => None,
    };
    // Some count from 1.
    let holds = |[width, height]: &[f64; 2]| {
        let fits = |from: f64| {
            let is_within = |at: i64, side: f64| (from..from + side).contains(&(at as f64));
            cells.iter().all(|cell| is_within(cell.x, *width) && is_within(cell.y, *height))
        };
        fits(0.0) || size.numbers.len() > 1 && fits(1.0)
    };
    match sides.into_iter().flat_map(|[width, height]| [[width, height], [height, width]]).find(holds) {
        Some([width, height]) => {
            Ok(Some(Board { width: width as u64, height: height as u64, line: size.line }))
        }
        None => {
            let cause =
                format!("This is no row of the {count} below it, nor their count, nor their board’s size.");
            Err(refusal!(Format, "{cause} The list may be cut off.").on_line(size.line))
        }
    }
}

/// A first pair that lies beyond all the others is a size, unless it is near enough to matter as a cell.
fn take_leading_size(cells: &mut Vec<Cell>, count: &Size) -> Result<Option<Board>> {
    let [first, others @ ..] = &cells[..] else { return Ok(None) };
    let is_within =
        |cell: &Cell, (width, height)| (0..width).contains(&cell.x) && (0..height).contains(&cell.y);
    let holds = |sides: &(i64, i64)| others.iter().all(|cell| is_within(cell, *sides));
    let sides = [(first.x, first.y), (first.y, first.x)].into_iter().find(holds);
    let Some((width, height)) = sides.filter(|_| others.len() > 1 && count.numbers.is_empty()) else {
        return Ok(None);
    };
    if others.iter().any(|cell| cell.x.abs_diff(first.x).max(cell.y.abs_diff(first.y)) <= 2) {
        let readings = "as a cell, or as the size of the board. Take the line out, or put “x y” above it";
        return Err(two_readings(readings).on_line(first.line));
    }
    Ok(Some(Board { width: width as u64, height: height as u64, line: cells.remove(0).line }))
}

/// Many programs end their input with −1 −1.
fn check_last_pair(cells: &[Cell]) -> Result<()> {
    match cells {
        [others @ .., Cell { x: -1, y: -1, line, .. }]
            if others.iter().all(|cell| cell.x.min(cell.y) >= 0) =>
        {
            let readings =
                "as a cell, or as the end of the list. Take the line out, or put “x y” above the list";
            Err(two_readings(readings).on_line(*line))
        }
        _ => Ok(()),
    }
}
