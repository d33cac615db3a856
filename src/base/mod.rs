//! What every other module may use.

pub mod error;
pub mod geometry;
pub mod job;
pub mod memory;
pub mod number;
pub mod text;
pub mod wording;
