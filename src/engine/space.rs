//! What every engine can do.

use super::work::{Order, WorkDone};
use crate::base::error::Result;
use crate::base::geometry::Rect;
use crate::base::memory::Meter;
use crate::pattern::{Cells, Pattern, tree};

/// Positions must be those of cells: within the grid, or on the plane.
pub trait Space: Cells + Send {
    fn get(&self, x: i64, y: i64) -> u8;

    fn set(&mut self, x: i64, y: i64, state: u8) -> Result<()>;

    fn population(&self) -> u128;

    /// Does one portion of work. What it adds to `progress` counts even if it then fails.
    fn advance(&mut self, order: Order, progress: &mut WorkDone) -> Result<()>;

    /// The most memory that the cells take as they are now.
    fn bytes(&self) -> usize;

    fn bounds(&self) -> Option<Rect>;

    fn snapshot(&self, meter: Meter) -> Result<Pattern>;

    #[cfg(all(test, not(target_arch = "wasm32")))]
    fn force_collection(&mut self, _keep_results: bool) {}
}

/// Finds the bounds by a visit to every leaf.
pub fn bounds_of(cells: &dyn Cells) -> Option<Rect> {
    let mut bounds: Option<Rect> = None;
    cells.each_leaf(Rect::PLANE, &mut |x, y, planes| {
        if !bounds.is_some_and(|bounds| bounds.encloses(Rect::new(x, y, 16, 16))) {
            bounds = bounds.into_iter().chain(tree::leaf_bounds(x, y, planes)).reduce(Rect::union);
        }
    });
    bounds
}
