//! The soup search: runs random soups until they settle, and counts what they leave, as Catagolue does.

mod escape;
pub mod saved;
mod sighting;
mod soup;
mod soup_run;
mod tally;
#[cfg(all(test, not(target_arch = "wasm32")))]
mod tests;

pub use soup::Symmetry;
pub use tally::{Find, Findings, Search, read_rule};
