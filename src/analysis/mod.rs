//! What is happening on a board: why a cell lives or dies, what an object is, and when all has settled.

mod census;
#[cfg(feature = "page")]
mod explain;
mod growth;
mod gun;
mod identify;
mod identity;
mod isotropic;
mod measuring;
mod names;
mod orientation;
mod recurrence;
mod settle;
mod shape;
mod sparse;
mod study;
#[cfg(all(test, feature = "page", not(target_arch = "wasm32")))]
mod tests;
mod trend;

pub use census::{Census, Forest, Islands, Memory, Object};
pub use identity::{Growth, GrowthKind, Identity, Kind, Measures, Tally};
pub use settle::Settle;
pub use shape::{Cell, bounds, list};
pub use study::Study;
pub use trend::Trend;
#[cfg(feature = "page")]
pub use {
    explain::{explain, next_state},
    identify::{Identify, default_reach},
    shape::Shape,
};
