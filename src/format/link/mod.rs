//! Share links: a board in a URL's fragment. docs/storage.md gives the layout.

mod read;
mod write;

pub use read::read;
pub use write::write;
