//! Cells to pixels, at a cost that depends on the screen and not on the population.
//!
//! An image has one pixel for each visible cell, or for each square of cells when zoomed out. The page
//! scales it up without smoothing. Pixels are first numbers in a fixed palette, and then colours.

mod animation;
mod camera;
mod colouring;
mod enlarge;
mod leaves;
mod palette;
mod picture;
mod raster;
#[cfg(all(test, not(target_arch = "wasm32")))]
mod tests;
mod theme;

pub use animation::{Animation, Shot};
pub use camera::{Camera, Projection, Screen};
pub use colouring::{Colouring, Painter};
pub use enlarge::Enlargement;
pub use palette::{ENVELOPE, FORECAST, GHOST, HIGHLIGHT, Palette};
pub use picture::{Picture, with_icons};
pub use raster::Frame;
pub use theme::{Backdrop, Look, Theme};
