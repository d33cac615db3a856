//! The binary form in which the page stores a board and passes it between workers.
//! docs/storage.md gives the layout. It is quick to write: leaves are copied as they are.

mod read;
mod write;

pub use read::read;
#[cfg(fuzzing)]
pub use write::checksum;
pub use write::write;
