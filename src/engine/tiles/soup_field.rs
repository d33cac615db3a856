//! A fixed field of tiles for two-state soups, which is used again and again.
//!
//! Tiles sleep and wake as they do on the plane. But here a tile's neighbours are at fixed offsets, and a set
//! of tiles is a word for each row, so nothing is looked up, linked or freed. Ships that have left can be lifted
//! out. Then most soups end with every tile asleep, and need no other test for calm.

use super::step::step_tile;
use crate::engine::kernel::{self, Kernel, Pass, Sweep, Word, ZERO};
use crate::engine::square::{EMPTY_SQUARE, SQUARE_LEVEL, Square};
use crate::pattern::leaf::ones;
use crate::rule::Rule;
use std::array::from_fn;
use std::ops::Range;

/// Tiles to a side. Those on the rim stay empty.
const SIDE: usize = 64;
/// Rows that were a power of two apart would share their places in the processor's cache.
const STRIDE: usize = SIDE + 5;
/// The cell (0, 0) is this far from the corner, so that a plain soup starts in the middle of one tile.
const ORIGIN: i64 = ((SIDE as i64 / 2) << SQUARE_LEVEL) + 8;
const RIM: u64 = 1 | 1 << (SIDE - 1);

/// A bit for each tile.
type TileSet = [u64; SIDE];
type Field = [Square; STRIDE * SIDE];
type Cell = (i64, i64, u8);

/// The tiles that are in some rows and in some columns.
pub struct Band {
    rows: Range<usize>,
    columns: u64,
}

pub struct SoupField {
    kernel: Kernel,
    /// For even and for odd generations.
    fields: [Box<Field>; 2],
    generation: u64,
    awake: TileSet,
    /// The tiles that have been awake since `occupied` was found.
    stirred: TileSet,
    /// The tiles with cells in either generation.
    occupied: TileSet,
    /// Of each of those, by row and column.
    populations: Box<[[u16; SIDE]; SIDE]>,
    /// The rows in which any set has had a tile.
    rows: Range<usize>,
}

/// One generation of the tiles that are awake.
struct Step<'a> {
    now: &'a Field,
    next: &'a mut Field,
    awake: &'a mut TileSet,
    stirred: &'a mut TileSet,
    rows: Range<usize>,
}

impl Pass for Step<'_> {
    fn run(&mut self, rule: &impl Sweep) {
        // What has been woken in the row above, this row and the row below.
        let mut woken = [0; 3];
        let rows = self.rows.start.max(1)..self.rows.end.min(SIDE - 1);
        for row in rows.clone() {
            self.stirred[row] |= self.awake[row];
            for west in ones(self.awake[row] >> 1) {
                let corner = (row - 1) * STRIDE + west;
                let around = &self.now[corner..][..2 * STRIDE + 3];
                let columns = from_fn(|column| from_fn(|row| &around[row * STRIDE + column]));
                let reach = step_tile(rule, columns, &mut self.next[corner + STRIDE + 1]);
                woken = from_fn(|row| woken[row] | u64::from(reach.across(row)) << west);
            }
            self.awake[row - 1] = woken[0];
            woken = [woken[1], woken[2], 0];
        }
        (self.awake[rows.end - 1], self.awake[rows.end]) = (woken[0], woken[1]);
    }
}

fn with_neighbours(tiles: u64) -> u64 {
    tiles | tiles << 1 | tiles >> 1
}

impl SoupField {
    /// For a life-like rule with two states.
    pub fn new(rule: &Rule) -> Self {
        let field = || vec![EMPTY_SQUARE; STRIDE * SIDE].try_into().expect("it has a field's length");
        Self {
            kernel: Kernel::new(rule),
            fields: [field(), field()],
            generation: 0,
            awake: [0; SIDE],
            stirred: [0; SIDE],
            occupied: [0; SIDE],
            populations: Box::new([[0; SIDE]; SIDE]),
            rows: 0..0,
        }
    }

    /// Starts again at generation 0, with cells that are near (0, 0).
    pub fn load(&mut self, cells: &[Cell]) {
        for row in self.rows.clone() {
            self.clear(row, self.occupied[row] | self.stirred[row]);
        }
        (self.generation, self.awake, self.stirred, self.occupied) = (0, [0; SIDE], [0; SIDE], [0; SIDE]);
        self.rows = SIDE / 2 - 3..SIDE / 2 + 3;
        for &(x, y, _) in cells {
            let (x, y) = ((x + ORIGIN) as usize, (y + ORIGIN) as usize);
            let (column, row) = (x >> SQUARE_LEVEL, y >> SQUARE_LEVEL);
            let word = &mut self.fields[0][row * STRIDE + column][y % 8];
            bytemuck::cast_mut::<Word, [u32; 4]>(word)[y % 32 / 8] |= 1 << (x % 32);
            self.occupied[row] |= 1 << column;
        }
        // The first cells did not come from older ones, so nothing near them may sleep for two generations.
        for _ in 0..2 {
            for row in self.rows.start + 1..self.rows.end - 1 {
                self.awake[row] |=
                    with_neighbours(self.occupied[row - 1] | self.occupied[row] | self.occupied[row + 1]);
            }
            self.step();
        }
    }

    fn clear(&mut self, row: usize, tiles: u64) {
        for column in ones(tiles) {
            self.fields.iter_mut().for_each(|field| field[row * STRIDE + column] = EMPTY_SQUARE);
        }
    }

    fn step(&mut self) {
        let [even, odd] = &mut self.fields;
        let (now, next) = if self.generation.is_multiple_of(2) { (even, odd) } else { (odd, even) };
        let (awake, stirred, rows) = (&mut self.awake, &mut self.stirred, self.rows.clone());
        self.kernel.run(self.generation, &mut Step { now, next, awake, stirred, rows });
        self.generation += 1;
    }

    pub fn generation(&self) -> u64 {
        self.generation
    }

    /// Runs on to an even generation at most 30 later, and gives the population. If cells might leave the field by
    /// then, it does neither.
    pub fn advance_to(&mut self, generation: u64) -> Option<u64> {
        let in_use = |&row: &usize| self.occupied[row] | self.stirred[row] | self.awake[row] != 0;
        if let (Some(top), Some(bottom)) = (self.rows.clone().find(in_use), self.rows.clone().rfind(in_use)) {
            let is_wide =
                (top..=bottom).any(|row| self.awake[row] & with_neighbours(with_neighbours(RIM)) != 0);
            if is_wide || top < 3 || bottom >= SIDE - 3 {
                return None;
            }
            self.rows = top - 1..bottom + 2;
        }
        while self.generation < generation {
            self.step();
        }
        Some(self.take_stock())
    }

    /// Counts the tiles that have been awake. The others have as many cells as an even number of generations ago.
    fn take_stock(&mut self) -> u64 {
        let (now, mut population) = (self.generation as usize % 2, 0);
        for row in self.rows.clone() {
            for column in ones(std::mem::take(&mut self.stirred[row])) {
                let [cells, older] = [now, 1 - now].map(|field| &self.fields[field][row * STRIDE + column]);
                let count = population_of(cells);
                let is_occupied = count > 0 || older.iter().fold(ZERO, |any, &word| any | word) != ZERO;
                self.occupied[row] = self.occupied[row] & !(1 << column) | (is_occupied as u64) << column;
                self.populations[row][column] = count as u16;
            }
            population += self.population_in(&Band { rows: row..row + 1, columns: u64::MAX }) as u64;
        }
        population
    }

    /// Whether nothing will ever change but the phase.
    pub fn is_asleep(&self) -> bool {
        self.awake.iter().all(|&tiles| tiles == 0)
    }

    pub fn cells_in(&self, band: &Band) -> Vec<Cell> {
        self.cells_at(self.generation, band)
    }

    /// The cells of the generation before.
    pub fn earlier_cells(&self) -> Vec<Cell> {
        self.cells_at(self.generation - 1, &Band { rows: self.rows.clone(), columns: u64::MAX })
    }

    fn cells_at(&self, generation: u64, Band { rows, columns }: &Band) -> Vec<Cell> {
        let (field, mut cells) = (&self.fields[generation as usize % 2], Vec::with_capacity(128));
        for row in rows.clone() {
            for column in ones((self.occupied[row] | self.stirred[row]) & columns) {
                let (left, top) =
                    (((column as i64) << SQUARE_LEVEL) - ORIGIN, ((row as i64) << SQUARE_LEVEL) - ORIGIN);
                let words = field[row * STRIDE + column].map(Word::to_array);
                for y in 0..32 {
                    cells.extend(ones(words[y % 8][y / 8]).map(|x| (left + x as i64, top + y as i64, 1)));
                }
            }
        }
        cells
    }

    pub fn cells(&self) -> Vec<Cell> {
        self.cells_in(&Band { rows: self.rows.clone(), columns: u64::MAX })
    }

    pub fn population_in(&self, Band { rows, columns }: &Band) -> u32 {
        let mut population = 0;
        for row in rows.clone() {
            ones(self.occupied[row] & columns)
                .for_each(|column| population += self.populations[row][column] as u32);
        }
        population
    }

    /// To the west, east, north and south: the outermost tiles, if they might hold nothing but ships. They are
    /// all awake, lie at most two deep, and empty tiles part them from all else.
    pub fn outliers(&self) -> [Option<Band>; 4] {
        // The columns and the rows that have a tile with cells, and those that have one asleep.
        let (mut occupied, mut asleep) = ([0; 2], [0; 2]);
        for row in self.rows.clone() {
            let sleepers = self.occupied[row] & !self.awake[row];
            occupied =
                [occupied[0] | self.occupied[row], occupied[1] | ((self.occupied[row] != 0) as u64) << row];
            asleep = [asleep[0] | sleepers, asleep[1] | ((sleepers != 0) as u64) << row];
        }
        from_fn(|side| {
            let (axis, is_last) = (side / 2, side % 2 == 1);
            let lines = match is_last {
                false => first_band(occupied[axis]),
                true => first_band(occupied[axis].reverse_bits()).reverse_bits(),
            };
            (lines != 0 && lines & asleep[axis] == 0).then(|| {
                let across = lines.trailing_zeros() as usize..SIDE - lines.leading_zeros() as usize;
                let (rows, columns) = if axis == 0 { (self.rows.clone(), lines) } else { (across, u64::MAX) };
                Band { rows, columns }
            })
        })
    }

    pub fn remove(&mut self, band: &Band) {
        for row in band.rows.clone() {
            self.clear(row, self.occupied[row] & band.columns);
            self.occupied[row] &= !band.columns;
        }
    }
}

fn population_of(tile: &Square) -> u32 {
    tile.iter().map(|&word| kernel::count_ones(word)).sum()
}

/// The lowest run of ones, if it is at most two long.
fn first_band(bits: u64) -> u64 {
    let lowest = bits & bits.wrapping_neg();
    let run = bits & !bits.wrapping_add(lowest);
    if run.count_ones() <= 2 { run } else { 0 }
}
