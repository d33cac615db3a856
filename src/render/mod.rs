//! Cells to pixels, at a cost that depends on the screen and not on the population.
//!
//! An image has one pixel for each visible cell, or for each square of cells when zoomed out. The page
//! scales it up without smoothing, and `drawing` does the same for files. Pixels are first numbers in a fixed
//! palette, and then colours.

mod animation;
mod camera;
mod colouring;
mod drawing;
mod export;
#[cfg(all(test, not(target_arch = "wasm32")))]
mod export_tests;
mod film;
mod framing;
mod labels;
mod leaves;
mod looping;
mod outline;
mod palette;
mod picture;
mod raster;
pub mod script;
mod svg;
#[cfg(all(test, not(target_arch = "wasm32")))]
mod tests;
mod theme;

pub use camera::{Camera, Projection, Screen};
pub use colouring::{Colouring, Painter};
pub use export::{Area, Export, GifEstimate, Preview, Shot, Video};
pub use framing::Span;
pub use labels::{LabelOrigin, MOST_LABELS_SHOWN, ShownLabel};
pub use looping::Loop;
pub use palette::{ENVELOPE, FORECAST, GHOST, HIGHLIGHT, Palette};
pub use picture::{Picture, with_icons};
pub use raster::Frame;
pub use theme::{Backdrop, Look, Theme};
