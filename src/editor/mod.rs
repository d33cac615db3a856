//! All that the page does, apart from the browser, so that it can be tested natively.
//!
//! The page sends a [`Command`] or a [`Question`] to a [`Workbench`], and shows its [`Status`] and [`Scene`].
//! Behind that, an `Editor` (in `change`) holds a board and the parts that own their state: playback,
//! tools, inquiries, collisions, viewport and director. The parts read the board but cannot change it. They say what should
//! change, and `Editor::change` does it.

mod alone;
mod ambient;
mod board;
mod change;
mod circuits;
mod collisions;
mod command;
mod console;
mod envelope;
mod execute;
mod exporting;
mod grids;
mod history;
mod inquiries;
mod notice;
mod opening;
mod playback;
mod practice;
mod previews;
mod question;
mod restarting;
mod rules;
mod scene;
mod script;
mod solving;
mod status;
#[cfg(all(test, not(target_arch = "wasm32")))]
mod tests;
mod tools;
mod viewport;
mod workbench;

pub use command::Command;
pub use exporting::{PictureChoices, Snapshot};
pub use question::{Answer, Question};
pub use scene::Scene;
pub use status::Status;
pub use workbench::Workbench;
#[cfg(fuzzing)]
pub use {board::Ownership, opening::Source};
