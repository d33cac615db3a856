//! Catagolue's soups: the SHA-256 of a seed as 16×16 cells, and their images under a symmetry.

use crate::analysis::Cell;
use crate::base::error::{Error, Result, quoted, refusal};
use sha2::{Digest, Sha256};
use std::str::FromStr;

type Map = fn(i64, i64) -> (i64, i64);

const FLIP_ON_ROW: Map = |x, y| (x, -y);
const FLIP_BETWEEN_ROWS: Map = |x, y| (x, -1 - y);
const FLIP_ON_COLUMN: Map = |x, y| (-x, y);
const FLIP_BETWEEN_COLUMNS: Map = |x, y| (-1 - x, y);
const TURN_ON_CELL: Map = |x, y| (y, -x);
const TURN_ON_CORNER: Map = |x, y| (y, -1 - x);
const HALF_TURN_ON_CELL: Map = |x, y| (-x, -y);
const HALF_TURN_ON_CORNER: Map = |x, y| (-1 - x, -1 - y);
const TRANSPOSE: Map = |x, y| (y, x);

/// Which of the random cells a soup starts from.
#[derive(Clone, Copy)]
enum Source {
    Square,
    /// The diagonal and all above it.
    Triangle,
    /// That triangle, and the other one turned aside.
    Triangles(Map),
}

/// One of Catagolue's symmetries.
#[derive(Clone, Copy)]
pub struct Symmetry {
    pub name: &'static str,
    source: Source,
    /// Each adds the image of all the cells so far.
    images: &'static [Map],
}

const SYMMETRIES: [(&str, Source, &[Map]); 16] = [
    ("C1", Source::Square, &[]),
    ("C2_1", Source::Square, &[HALF_TURN_ON_CELL]),
    ("C2_2", Source::Square, &[|x, y| (-x, -1 - y)]),
    ("C2_4", Source::Square, &[HALF_TURN_ON_CORNER]),
    ("C4_1", Source::Square, &[TURN_ON_CELL, HALF_TURN_ON_CELL]),
    ("C4_4", Source::Square, &[TURN_ON_CORNER, HALF_TURN_ON_CORNER]),
    ("D2_+1", Source::Square, &[FLIP_ON_ROW]),
    ("D2_+2", Source::Square, &[FLIP_BETWEEN_ROWS]),
    ("D2_x", Source::Triangle, &[TRANSPOSE]),
    ("D4_+1", Source::Square, &[FLIP_ON_ROW, FLIP_ON_COLUMN]),
    ("D4_+2", Source::Square, &[FLIP_ON_ROW, FLIP_BETWEEN_COLUMNS]),
    ("D4_+4", Source::Square, &[FLIP_BETWEEN_ROWS, FLIP_BETWEEN_COLUMNS]),
    ("D4_x1", Source::Triangles(TURN_ON_CELL), &[TRANSPOSE, HALF_TURN_ON_CELL]),
    ("D4_x4", Source::Triangles(TURN_ON_CORNER), &[TRANSPOSE, HALF_TURN_ON_CORNER]),
    ("D8_1", Source::Triangle, &[TRANSPOSE, FLIP_ON_ROW, FLIP_ON_COLUMN]),
    ("D8_4", Source::Triangle, &[TRANSPOSE, FLIP_BETWEEN_ROWS, FLIP_BETWEEN_COLUMNS]),
];

impl FromStr for Symmetry {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let known = SYMMETRIES.iter().find(|known| known.0.eq_ignore_ascii_case(text));
        known.map(|&(name, source, images)| Self { name, source, images }).ok_or_else(|| {
            let names = SYMMETRIES.map(|known| known.0).join(", ");
            refusal!(Argument, "{} is no symmetry. The symmetries are {names}.", quoted(text))
        })
    }
}

impl Symmetry {
    /// How many copies of each cell there are.
    pub fn order(self) -> u64 {
        1 << self.images.len()
    }

    /// A cell on an axis is listed more than once.
    pub fn soup(self, seed: &str) -> Vec<Cell> {
        let digest = Sha256::digest(seed);
        let mut cells = Vec::with_capacity(256);
        for (y, row) in (0..).zip(digest.chunks(2)) {
            let row = u16::from_be_bytes([row[0], row[1]]).reverse_bits();
            for x in crate::pattern::leaf::ones(row).map(|x| x as i64) {
                if matches!(self.source, Source::Square) || x >= y {
                    cells.push((x, y, 1));
                }
                if let (Source::Triangles(turn), true) = (self.source, x <= y) {
                    cells.push((turn(x, y).0, turn(x, y).1, 1));
                }
            }
        }
        // Catagolue lays these seeds out transposed, which matters only where the axes differ.
        if self.name == "C2_2" && seed.starts_with("l_") {
            cells.iter_mut().for_each(|cell| (cell.0, cell.1) = TRANSPOSE(cell.0, cell.1));
        }
        for image in self.images {
            for index in 0..cells.len() {
                let (x, y) = image(cells[index].0, cells[index].1);
                cells.push((x, y, 1));
            }
        }
        cells
    }
}
