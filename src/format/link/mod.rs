//! Share links: a board in a URL's fragment. docs/storage.md gives the layout.

mod read;
#[cfg(feature = "page")]
mod write;

pub use read::read;
#[cfg(feature = "page")]
pub use write::write;
