//! The binary form in which the page stores a board and passes it between workers.
//! docs/storage.md gives the layout. It is quick to write: leaves are copied as they are.

#[cfg(feature = "page")]
mod read;
mod write;

#[cfg(feature = "page")]
pub use read::read;
#[cfg(fuzzing)]
pub use write::checksum;
pub use write::{Saved, write};
