//! What is happening on a board: why a cell lives or dies, what an object is, and when all has settled.
//!
//! The long ones work a little at a time, on their own copy of the cells.

mod census;
mod explain;
mod identify;
mod names;
mod settle;
mod shape;
mod sparse;
#[cfg(all(test, not(target_arch = "wasm32")))]
mod tests;

pub use census::{Census, Tally};
pub use explain::{explain, next_state};
pub use identify::{Identify, Identity, Kind, default_reach};
pub use settle::Settle;
