//! A pattern's cells one at a time, so that a program can stop before it has seen 10^12 of them.

use super::{Node, Pattern, leaf, tree};
use crate::base::geometry::Rect;

pub struct LiveCells {
    /// The squares still to be visited, the next one last.
    squares: Vec<(Node, Rect)>,
    leaf: std::vec::IntoIter<(i64, i64, u8)>,
}

impl LiveCells {
    pub fn new(pattern: &Pattern) -> Self {
        let (root, level) = pattern.root();
        Self { squares: vec![(root.clone(), tree::extent(level))], leaf: Vec::new().into_iter() }
    }
}

impl Iterator for LiveCells {
    type Item = (i64, i64, u8);

    fn next(&mut self) -> Option<Self::Item> {
        while self.leaf.len() == 0 {
            let (node, square) = self.squares.pop()?;
            if !node.planes().is_empty() {
                let mut cells = Vec::new();
                leaf::each_cell(node.planes(), |x, y, state| {
                    cells.push((square.x + x as i64, square.y + y as i64, state));
                });
                self.leaf = cells.into_iter();
            } else if !node.is_empty() {
                self.squares.extend(node.children().iter().cloned().zip(tree::quarters(square)).rev());
            }
        }
        self.leaf.next()
    }
}
