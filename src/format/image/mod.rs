//! Turns an image into cells: one for each square of a grid that it shows, or else as many across as are asked for.

mod grid;
mod shades;

use crate::base::error::{Result, refuse};
use crate::pattern::Pattern;
use grid::Squares;
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;
use shades::Shades;
use tsify::Tsify;

const MOST_PIXELS: usize = 1 << 25;
const MOST_CELLS_ACROSS: usize = 2048;
/// How wide a photograph is made at first. A smaller image has a cell for each pixel.
const USUAL_WIDTH: usize = 200;
/// With more of the squares dark than this, or of those along the edge, dark is the background.
const MOSTLY_DARK: f64 = 0.7;
const DARK_BORDER: f64 = 0.9;

#[derive(Clone, Copy, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Choices {
    /// Whether each square of the grid that was found is a cell. If not, there are `width` cells across.
    pub follows_grid: bool,
    pub width: u32,
    /// A brightness from 0 to 255.
    pub threshold: u8,
    pub is_light_alive: bool,
}

#[derive(Serialize, Tsify)]
pub struct Traced {
    pub width: u32,
    /// Row by row, 1 for a live cell.
    pub cells: ByteBuf,
}

pub struct Tracing {
    shades: Shades,
    grid: Option<Squares>,
}

impl Traced {
    pub fn pattern(&self) -> Result<Pattern> {
        let width = self.width as i64;
        Pattern::from_cells(
            (0..)
                .zip(self.cells.iter())
                .filter(|&(_, &state)| state == 1)
                .map(|(at, _)| (at % width, at / width, 1)),
        )
    }
}

impl Tracing {
    pub fn new(rgba: &[u8], width: usize) -> Result<Self> {
        if width == 0 || rgba.len() < width * 4 || rgba.len() / 4 > MOST_PIXELS {
            refuse!(
                Limit,
                "The image is empty or too large: the limit is {} million pixels.",
                MOST_PIXELS >> 20
            );
        }
        let shades = Shades::of(rgba, width);
        Ok(Self { grid: grid::find(&shades), shades })
    }

    /// Each cell's brightness, and how many there are across.
    fn cells(&self, follows_grid: bool, width: usize) -> (Vec<u8>, usize) {
        let Shades { width: image_width, height: image_height, .. } = self.shades;
        let widest = (MOST_CELLS_ACROSS * image_width / image_width.max(image_height)).clamp(1, image_width);
        let even =
            || Squares::even(image_width, image_height, image_width as f64 / width.clamp(1, widest) as f64);
        let squares = self.grid.clone().filter(|_| follows_grid).unwrap_or_else(even);
        (squares.each().map(|(across, down)| self.shades.mean(across, down)).collect(), squares.columns.len())
    }

    pub fn suggestion(&self) -> Choices {
        let is_small = self.shades.width.max(self.shades.height) <= USUAL_WIDTH * 2;
        let (cells, width) = self.cells(true, if is_small { self.shades.width } else { USUAL_WIDTH });
        let threshold = shades::parting(&cells);
        let share_dark = |cells: &mut dyn Iterator<Item = &u8>| {
            let (dark, all) =
                cells.fold((0, 0), |(dark, all), &shade| (dark + (shade < threshold) as u32, all + 1));
            dark as f64 / all as f64
        };
        let sides = cells.chunks(width).flat_map(|row| [&row[0], &row[width - 1]]);
        let mut border = cells[..width].iter().chain(&cells[cells.len() - width..]).chain(sides);
        let is_light_alive =
            share_dark(&mut cells.iter()) > MOSTLY_DARK || share_dark(&mut border) > DARK_BORDER;
        Choices { follows_grid: self.grid.is_some(), width: width as u32, threshold, is_light_alive }
    }

    pub fn trace(&self, choices: Choices) -> Traced {
        let (shades, width) = self.cells(choices.follows_grid, choices.width as usize);
        let cells: Vec<u8> = shades
            .iter()
            .map(|&shade| ((shade >= choices.threshold) == choices.is_light_alive) as u8)
            .collect();
        Traced { width: width as u32, cells: cells.into() }
    }
}

#[cfg(all(test, not(target_arch = "wasm32")))]
mod tests;
