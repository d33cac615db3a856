//! A line that names the columns of a list of coordinates, such as `x,y` or `id;row;col;alive`.

use super::values::{Axis, axis};
use crate::format::frame;
use crate::format::lines::Lines;

const LONGEST_HEADING: usize = 200;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Column {
    Coordinate(Axis),
    Index,
    State,
    Other,
}

pub struct Heading {
    pub columns: Vec<Column>,
    pub line: usize,
}

fn column(name: &str) -> Column {
    let name = name.to_ascii_lowercase();
    let bare = ["position", "pos", "coordinate", "coord", "cell"]
        .iter()
        .fold(name.clone(), |name, affix| name.replace(affix, " "));
    let words: Vec<&str> =
        bare.split(|mark: char| !mark.is_alphabetic()).filter(|word| !word.is_empty()).collect();
    match words[..] {
        [] if name.contains("cell") => Column::Other,
        [] | ["index" | "idx" | "id" | "n" | "no" | "nr" | "unnamed"] => Column::Index,
        [.., "state" | "status" | "alive" | "isalive" | "live" | "value" | "val" | "on"] => Column::State,
        ["r"] => Column::Coordinate(Axis::Down),
        ["c"] => Column::Coordinate(Axis::Across),
        _ => words.into_iter().find_map(axis).map_or(Column::Other, Column::Coordinate),
    }
}

impl Heading {
    /// Takes the next line if it is a heading, and any rule under it.
    pub fn take(lines: &mut Lines) -> Option<Self> {
        let mut rest = *lines;
        let line = rest.next().filter(|line| line.text.len() <= LONGEST_HEADING)?;
        let has_letter = |letters: &[u8]| line.text.bytes().any(|byte| letters.contains(&(byte | 0x20)));
        if !has_letter(b"xc") || !has_letter(b"yr") {
            return None;
        }
        rest.next_if(|next| frame::is_rule(next.text));
        let starts_rows = |mark: char| mark.is_ascii_digit() || "-+\"'|([{".contains(mark);
        rest.peek().filter(|next| next.block == line.block && next.text.starts_with(starts_rows))?;
        let text = line.text.trim_start_matches(['#', '/', '%', ' ']).trim_matches('|');
        let columns: Vec<Column> = match text.contains([',', ';', '\t', '|']) {
            true => text.split([',', ';', '\t', '|']).map(column).collect(),
            false => text.split_whitespace().map(column).collect(),
        };
        let has_once =
            |axis| columns.iter().filter(|&&column| column == Column::Coordinate(axis)).count() == 1;
        let has_numbers = text.replace("Unnamed: 0", "").contains(|mark: char| mark.is_ascii_digit());
        (has_once(Axis::Across) && has_once(Axis::Down) && !has_numbers).then(|| {
            *lines = rest;
            Self { columns, line: line.number }
        })
    }

    /// With a column for each number of a row, unless it is no heading of such rows.
    pub fn fitted_to(mut self, width: usize) -> Option<Self> {
        if width == 2 {
            // Words such as “The cells, as row and column” still give the order.
            self.columns.retain(|column| matches!(column, Column::Coordinate(_)));
        } else if self.columns.len() + 1 == width {
            self.columns.insert(0, Column::Index);
        }
        (self.columns.len() == width).then_some(self)
    }
}
