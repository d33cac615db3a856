//! The cells under a grid, and whether they are what a board would show.

use super::grid::{Area, PixelGrid};
use super::shades::Shades;
use std::ops::Range;

/// Live cells differ from dead ones by at least this much.
pub const LEAST_CONTRAST: u8 = 32;
/// The threshold lies between these shares of the contrast: above a trail, and below the palest live cell.
const THRESHOLD_WINDOW: [f64; 2] = [0.15, 0.55];
/// No more than one in so many marked cells may be unclear, and one in so many runs must be a single cell.
const CELLS_PER_UNCLEAR: usize = 16;
const RUNS_PER_SINGLE: usize = 8;
const FEW_CELLS: usize = 5;
const LEAST_COHERENCE_OF_FEW: f64 = 0.75;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Cell {
    Dead,
    Live,
    /// It has an edge in it, or is neither light nor dark.
    Unclear,
}

pub struct Reading {
    pub grid: PixelGrid,
    /// The shade of dead cells.
    pub ground: u8,
    pub threshold: u8,
    pub is_light_alive: bool,
    cells: Vec<Cell>,
}

/// The middle of the widest stretch of the window in which there is no cell.
fn threshold_among(distances: impl Iterator<Item = u8>, contrast: u8) -> u8 {
    let [low, high] = THRESHOLD_WINDOW.map(|share| (share * f64::from(contrast)) as u8);
    let mut taken: Vec<u8> = distances.filter(|it| (low..high).contains(it)).chain([low, high]).collect();
    taken.sort_unstable();
    taken.windows(2).max_by_key(|two| two[1] - two[0]).map_or(high, |two| two[0].midpoint(two[1]))
}

fn rim(shades: &[u8], width: usize) -> Vec<u8> {
    let sides = shades.chunks(width).flat_map(|row| [&row[0], &row[width - 1]]);
    shades[..width].iter().chain(&shades[shades.len() - width..]).chain(sides).copied().collect()
}

impl Reading {
    /// Dead cells are those like most of the rim. There is no reading if all the cells are alike.
    pub fn new(image: &Shades, grid: PixelGrid) -> Option<Self> {
        let (shades, width) = (grid.shades(image), grid.across.cells as usize);
        let mut rim = rim(&shades, width);
        let middle = rim.len() / 2;
        let ground = *rim.select_nth_unstable(middle).1;
        let farthest = shades.iter().copied().max_by_key(|shade| shade.abs_diff(ground))?;
        let (contrast, is_light_alive) = (farthest.abs_diff(ground), farthest > ground);
        if contrast < LEAST_CONTRAST {
            return None;
        }
        let distance = threshold_among(shades.iter().map(|shade| shade.abs_diff(ground)), contrast);
        let threshold = if is_light_alive { ground + distance } else { ground - distance };
        let cell = |((across, down), &shade): (Area, &u8)| {
            let size = across.len() * down.len();
            let strays = image.within(across, down).filter(|it| it.abs_diff(shade) > contrast / 4).count();
            match strays * 8 > size || shade.abs_diff(threshold) < contrast / 24 {
                true => Cell::Unclear,
                false if (shade >= threshold) == is_light_alive => Cell::Live,
                false => Cell::Dead,
            }
        };
        Some(Self {
            grid,
            ground,
            threshold,
            is_light_alive,
            cells: grid.cores(image).zip(&shades).map(cell).collect(),
        })
    }

    fn width(&self) -> usize {
        self.grid.across.cells as usize
    }

    /// The unclear cells and the live ones, in the rows that reach into some pixels.
    fn count_in(&self, pixels: &Range<usize>) -> (usize, usize) {
        let reach = self.grid.down.pitch() / 4.0;
        let pixels = pixels.start as f64 - reach..pixels.end as f64 + reach;
        let rows = self.cells.chunks(self.width()).enumerate();
        let cells =
            rows.filter(|&(y, _)| pixels.contains(&self.grid.down.middle(y))).flat_map(|(_, row)| row);
        cells.fold((0, 0), |(unclear, live), &cell| {
            (unclear + (cell == Cell::Unclear) as usize, live + (cell == Cell::Live) as usize)
        })
    }

    /// Whether some rows of pixels are clear, with no cell marked.
    pub fn is_blank_in(&self, pixels: &Range<usize>) -> bool {
        self.count_in(pixels) == (0, 0)
    }

    /// Whether the ink in some rows of pixels is something else than cells.
    pub fn is_unclear_in(&self, pixels: &Range<usize>) -> bool {
        let (unclear, live) = self.count_in(pixels);
        unclear > 0 && unclear * 3 >= live
    }

    /// `coherence` tells how well the edges lie on the grid's lines. A few cells fit many grids roughly.
    pub fn is_credible(&self, image: &Shades, coherence: f64) -> bool {
        let (unclear, live) = self.count_in(&(0..image.height));
        let fits = live >= FEW_CELLS || coherence >= LEAST_COHERENCE_OF_FEW;
        live > 1
            && unclear * CELLS_PER_UNCLEAR <= live
            && (fits && self.has_single_cells() || self.has_gaps(image))
    }

    /// A grid that is too fine has every cell several times over.
    fn has_single_cells(&self) -> bool {
        let width = self.width();
        let columns = (0..width).map(|x| self.cells[x..].iter().copied().step_by(width).collect::<Vec<_>>());
        let (mut runs, mut singles) = (0, 0);
        for line in self.cells.chunks(width).map(<[Cell]>::to_vec).chain(columns) {
            let lengths: Vec<usize> = line.chunk_by(Cell::eq).map(<[Cell]>::len).collect();
            let inner = lengths.get(1..lengths.len() - 1).unwrap_or_default();
            runs += inner.len();
            singles += inner.iter().filter(|&&length| length == 1).count();
        }
        singles > 0 && singles * RUNS_PER_SINGLE >= runs
    }

    /// Whether a line parts nearly all live neighbours, which shows the cells even in a pattern of blocks.
    fn has_gaps(&self, image: &Shades) -> bool {
        let width = self.width();
        let is_pair = |&at: &usize| at % width > 0 && self.cells[at - 1..=at] == [Cell::Live; 2];
        let is_parted = |at: usize| {
            let [left, right] =
                [at - 1, at].map(|at| (self.grid.across.middle(at % width) as usize).min(image.width - 1));
            let y = (self.grid.down.middle(at / width) as usize).min(image.height - 1);
            let is_line = |x| {
                [left, right]
                    .iter()
                    .all(|&end| image.at(x, y).abs_diff(image.at(end, y)) >= LEAST_CONTRAST / 2)
            };
            (left..right).any(is_line)
        };
        let pairs: Vec<bool> = (0..self.cells.len()).filter(is_pair).map(is_parted).collect();
        !pairs.is_empty() && pairs.iter().filter(|&&is_parted| !is_parted).count() * 10 <= pairs.len()
    }

    /// If the live cells nearly fill their bounds: the shorter side of those.
    pub fn solid_side(&self) -> Option<usize> {
        let marked = || (0..self.cells.len()).filter(|&at| self.cells[at] != Cell::Dead);
        let length = |along: &dyn Fn(usize) -> usize| {
            Some(marked().map(along).max()? + 1 - marked().map(along).min()?)
        };
        let (width, height) = (length(&|at| at % self.width())?, length(&|at| at / self.width())?);
        (marked().count() * 3 >= width * height * 2).then_some(width.min(height))
    }
}
