//! Turns an image into cells: one for each square of a grid, which is found in a screenshot or else is chosen.

mod board;
mod grid;
mod lattice;
mod reading;
mod shades;

use crate::base::error::{Result, refuse};
use crate::pattern::Pattern;
use grid::{MOST_CELLS_ACROSS, PixelGrid, Span};
use reading::Reading;
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;
use shades::Shades;
use tsify::Tsify;

const MOST_PIXELS: usize = 1 << 25;
/// How wide a photograph is made at first. A smaller image has a cell for each pixel.
const USUAL_WIDTH: usize = 200;
/// With more of a photograph dark than this, dark is the background.
const MOSTLY_DARK: f64 = 0.7;

#[derive(Clone, Copy, Debug, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Choices {
    pub grid: PixelGrid,
    /// A brightness from 0 to 255.
    pub threshold: u8,
    pub is_light_alive: bool,
}

#[derive(Clone, Copy, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Suggestion {
    pub choices: Choices,
    /// Otherwise the grid is a doubtful one, or only covers the image, as for a photograph.
    pub is_grid_found: bool,
}

#[derive(Serialize, Tsify)]
pub struct Traced {
    pub width: u32,
    /// Row by row, 1 for a live cell.
    pub cells: ByteBuf,
}

pub struct Tracing {
    shades: Shades,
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
        Ok(Self { shades: Shades::of(rgba, width) })
    }

    pub fn suggestion(&self) -> Suggestion {
        let Some((Reading { grid, threshold, is_light_alive, .. }, is_certain)) = board::find(&self.shades)
        else {
            return Suggestion { choices: self.for_a_photograph(), is_grid_found: false };
        };
        Suggestion { choices: Choices { grid, threshold, is_light_alive }, is_grid_found: is_certain }
    }

    fn for_a_photograph(&self) -> Choices {
        let Shades { width, height, .. } = self.shades;
        let longest = width.max(height) as f64;
        let usual = if longest <= 2.0 * USUAL_WIDTH as f64 { 1.0 } else { width as f64 / USUAL_WIDTH as f64 };
        let pitch = usual.max(longest / f64::from(MOST_CELLS_ACROSS)).max(1.0);
        let span = |side: usize| Span {
            start: 0.0,
            end: side as f64,
            cells: ((side as f64 / pitch).round() as u32).max(1),
        };
        let grid = PixelGrid { across: span(width), down: span(height) };
        let shades = grid.shades(&self.shades);
        let threshold = shades::parting(&shades);
        let dark = shades.iter().filter(|&&shade| shade < threshold).count();
        Choices { grid, threshold, is_light_alive: dark as f64 > MOSTLY_DARK * shades.len() as f64 }
    }

    pub fn trace(&self, Choices { grid, threshold, is_light_alive }: Choices) -> Result<Traced> {
        if !grid.is_sound() {
            refuse!(Argument, "A grid has 1 to {MOST_CELLS_ACROSS} cells a side, and ends after it starts.");
        }
        let is_alive = |shade: u8| ((shade >= threshold) == is_light_alive) as u8;
        let cells: Vec<u8> = grid.shades(&self.shades).into_iter().map(is_alive).collect();
        Ok(Traced { width: grid.across.cells, cells: cells.into() })
    }
}

#[cfg(all(test, not(target_arch = "wasm32")))]
mod tests;
