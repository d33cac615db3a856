//! Conway's Game of Life and its relatives, on a torus or the infinite plane.
//!
//! ```
//! use lifelab::{Format, Universe};
//!
//! let mut r_pentomino = Universe::parse("b2o$2o$bo!")?;
//! r_pentomino.advance(1_000_000_007)?;
//! assert_eq!(r_pentomino.population(), 116);
//!
//! let mut torus = Universe::new(64, 48, "B3/S23")?;
//! for x in -1..=1 {
//!     torus.toggle(x, 0)?;
//! }
//! torus.tick()?;
//! assert!(torus.serialize(Format::Rle)?.ends_with("o$o$o!\n"));
//! # Ok::<(), lifelab::Error>(())
//! ```

#![warn(missing_docs)]

// Each module imports only from those above it.
mod base;

mod rule;

mod pattern;

mod format;

mod engine;

mod gallery;

mod analysis;

mod circuit;

mod search;

mod solver;

mod summary;

mod render;

mod explorer;

mod universe;

mod editor;

mod web;

#[cfg(all(test, not(target_arch = "wasm32")))]
mod testing;

#[cfg(fuzzing)]
pub mod fuzzing;

pub use analysis::{Growth, GrowthKind, Identity, Kind, Measures, Tally};
pub use base::error::{Error, ErrorCode, Result};
pub use base::geometry::Rect;
pub use format::Format;
pub use pattern::{PasteMode, Turn};
pub use render::Theme;
pub use rule::Options;
pub use search::{Find, Findings, Search};
pub use solver::{Outside, Problem, ProblemKind};
pub use universe::{ImageFormat, Outcome, RenderOptions, Universe, solve};
/// For the tests, whose runner does not start the module. It is no part of the API.
#[cfg(target_arch = "wasm32")]
#[doc(hidden)]
pub use web::start;
