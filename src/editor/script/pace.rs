//! How fast a large pattern must run for its view to change.
//!
//! With n cells to a pixel, n generations a frame carry a glider over 15 pixels a second. But patterns that large are
//! machines whose own moves take many crossings of their parts, so the pace rises a little faster than n.

use crate::editor::board::Board;
use crate::render::Camera;

/// In cells, and in CSS pixels. A pattern that is smaller, or is seen from nearer, is lively at any speed.
const SHORTEST_SIDE: u64 = 400;
const LARGEST_CELL: f64 = 2.0;
const STEEPNESS: f64 = 1.5;
const MOST_DOUBLINGS: f64 = 16.0;

/// In generations a frame.
pub fn pace(board: &Board, camera: &Camera) -> Option<u32> {
    let bounds = board.universe().bounds()?;
    let is_large = bounds.width.max(bounds.height) >= SHORTEST_SIDE && camera.cell_size() <= LARGEST_CELL;
    is_large.then(|| 1 << (-camera.cell_size().log2() * STEEPNESS).ceil().clamp(0.0, MOST_DOUBLINGS) as u32)
}
