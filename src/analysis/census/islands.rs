//! Which cells lie near each other, also across a grid's edges.

use super::forest::{Forest, Point};
use crate::analysis::shape::{Cell, located};
use crate::rule::{Join, Topology};

/// Joins the members whose points are no more than `gap` apart.
pub fn join_near(forest: &mut Forest, mut points: Vec<Point>, gap: u64, grid: Option<Topology>) {
    if let Some(grid) = grid.filter(|grid| grid.join != Join::DeadBorder) {
        let (inside, around, gap) = (grid.rect(), grid.rect().widened(gap), gap as i64);
        for index in 0..points.len() {
            let (y, x, member) = points[index];
            if !inside.contains(x - gap, y - gap) || !inside.contains(x + gap, y + gap) {
                let (x, y, _) = located((x, y, 1), Some(grid));
                let images = grid.images(x, y).into_iter().filter(|&(x, y)| around.contains(x, y));
                points.extend(images.map(|(x, y)| (y, x, member)));
            }
        }
    }
    forest.join_near(points, gap as i64);
}

/// The sets of cells that are joined across gaps of at most `gap`. With 1, cells must touch.
pub fn islands(cells: Vec<Cell>, gap: u64, grid: Option<Topology>) -> Vec<Vec<Cell>> {
    let mut forest = Forest::new(cells.len());
    join_near(
        &mut forest,
        cells.iter().zip(0..).map(|(&(x, y, _), member)| (y, x, member)).collect(),
        gap,
        grid,
    );
    forest.gather(cells)
}
