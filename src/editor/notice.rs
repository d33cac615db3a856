//! A word about the latest change. It goes when the next one comes.

use serde::Serialize;
use tsify::Tsify;

/// The way back, or the way on, that a notice has a button for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum Offer {
    Undo,
    /// Undo, for edits that running has dropped. One Undo brings them back, however many steps follow.
    DroppedEdits,
    /// The last drawing, which Reset has dropped.
    DroppedDrawing,
    LastDrawing,
    Reset,
    Clear,
    Plane,
}

#[derive(Clone, Serialize, Tsify)]
pub struct Notice {
    pub number: u32,
    pub text: String,
    pub offer: Option<Offer>,
}

pub const LATER_EDITS_DROPPED: &str = "The edits that you made at later generations were dropped.";
