//! Share links: a board in a URL's fragment. docs/storage.md gives the layout.

mod read;
mod write;

pub use read::read;
#[cfg(all(test, not(target_arch = "wasm32")))]
pub use write::LeftOut;
pub use write::{Link, write};
