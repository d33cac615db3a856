//! The rule explorer: starts that show a rule, small live pictures of them, surprises, nearby rules, and a rule's card.
//!
//! It has no stepper of its own. The engines run everything, and the analysis and the soup search judge it.

mod card;
mod nearby;
mod start;
mod surprise;
#[cfg(all(test, not(target_arch = "wasm32")))]
mod tests;
mod tile;

pub use card::{Card, CardText};
pub use nearby::{Neighbour, nearby};
pub use start::{Preset, World, presets};
pub use surprise::surprise;
pub use tile::Tile;
