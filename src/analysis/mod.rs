//! What is happening on a board: why a cell lives or dies, which objects it holds, and what it becomes.
//!
//! [`fate`] is the one answer to the last question. Populations only suggest where to look, and cells prove.

mod census;
mod courses;
mod cycle;
mod explain;
mod fate;
mod growth;
mod identify;
mod identity;
mod isotropic;
mod measuring;
mod names;
mod object;
mod onset;
mod orientation;
mod recurrence;
mod run;
mod schedule;
mod shape;
#[cfg(all(test, not(target_arch = "wasm32")))]
mod tests;
mod trend;

pub use census::{Census, SHORT_PERIOD, islands, separate, separate_ash};
pub use courses::first_meeting;
pub use cycle::period_from_start;
pub use explain::{explain, next_state};
pub use fate::{Fate, Limits, fate};
pub use identify::{census, check_size, identify, identity_of};
pub use identity::{Growth, GrowthKind, Identity, Kind, Measures, Tally};
pub use measuring::measured;
pub use object::Object;
pub use run::{Run, later};
pub use shape::{Cell, Shape, bounds, list, neighbour};
pub use trend::Trend;
