//! Separates a board into objects, and counts them.

mod count;
mod forest;
mod islands;
mod separation;

pub use count::{Census, surplus, tallies};
pub use forest::Forest;
pub use islands::{Islands, Memory};
pub use separation::Object;
