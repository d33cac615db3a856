//! Separates a board into objects, and counts them.

mod count;
mod examine;
mod forest;
mod islands;
mod separation;
mod split;

pub use count::Census;
pub use islands::islands;
pub use separation::{SHORT_PERIOD, separate, separate_ash};
