//! Results in plain text: what the command prints, and the words that the page's search shares with it.

mod identity;
mod objects;
mod search;

pub use identity::{census, identity};
pub use objects::{Meaning, meaning_of};
pub use search::{endings, fates, search};
