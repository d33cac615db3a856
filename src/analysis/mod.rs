//! What is happening on a board: why a cell lives or dies, what an object is, and when all has settled.

mod census;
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
#[cfg(all(test, not(target_arch = "wasm32")))]
mod tests;
mod trend;

pub use census::{Census, Forest, Islands, Memory, Object};
pub use explain::{explain, next_state};
pub use identify::{Identify, default_reach};
pub use identity::{Growth, GrowthKind, Identity, Kind, Measures, Tally};
pub use settle::Settle;
pub use shape::{Cell, Shape, bounds, list};
pub use study::Study;
pub use trend::Trend;
