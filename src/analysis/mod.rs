//! What is happening on a board: why a cell lives or dies, what an object is, and when all has settled.

#[cfg(feature = "page")]
mod census;
#[cfg(feature = "page")]
mod explain;
mod identify;
mod identity;
mod names;
mod recurrence;
#[cfg(feature = "page")]
mod settle;
mod shape;
mod sparse;
#[cfg(all(test, feature = "page", not(target_arch = "wasm32")))]
mod tests;

pub use identify::{Identify, default_reach};
pub use identity::{Identity, Kind};
#[cfg(feature = "page")]
pub use {
    census::{Census, Tally},
    explain::{explain, next_state},
    settle::Settle,
    shape::{Cell, list},
};
