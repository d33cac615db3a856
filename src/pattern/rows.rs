//! Reads a pattern in the order of a text file: row by row, left to right.

use super::leaf::{self, LEAF_LEVEL, LEAF_SIDE};
use super::{Node, Pattern, tree};
use crate::base::error::Result;

/// Neighbouring cells of one row in one state other than 0.
#[derive(Clone, Copy)]
pub struct Run {
    pub x: i64,
    pub y: i64,
    pub length: u64,
    pub state: u8,
}

type Found<'a> = &'a mut dyn FnMut(Run) -> Result<()>;

impl Pattern {
    pub fn each_run(&self, found: Found) -> Result<()> {
        let start = tree::extent(self.level).x;
        read_strip(&[(start, &self.root)], start, self.level, found)
    }
}

/// Halves a horizontal strip of nodes until it is one leaf high.
fn read_strip(strip: &[(i64, &Node)], top: i64, level: u32, found: Found) -> Result<()> {
    if level == LEAF_LEVEL {
        return (0..LEAF_SIDE).try_for_each(|row| read_row(strip, top, row, found));
    }
    let half = 1 << (level - 1);
    for (west, top) in [(0, top), (2, top + half)] {
        let children = strip
            .iter()
            .flat_map(|&(x, node)| [(x, &node.children()[west]), (x + half, &node.children()[west + 1])]);
        let occupied: Vec<_> = children.filter(|(_, node)| !node.is_empty()).collect();
        if !occupied.is_empty() {
            read_strip(&occupied, top, level - 1, found)?;
        }
    }
    Ok(())
}

fn read_row(leaves: &[(i64, &Node)], top: i64, row: usize, found: Found) -> Result<()> {
    let mut open: Option<Run> = None;
    for &(left, node) in leaves {
        for column in leaf::ones(node.planes().iter().fold(0, |all, block| all | block[row])) {
            let (x, state) = (left + column as i64, leaf::state_at(node.planes(), column, row));
            match &mut open {
                Some(run) if run.state == state && run.x + run.length as i64 == x => run.length += 1,
                _ => open
                    .replace(Run { x, y: top + row as i64, length: 1, state })
                    .map_or(Ok(()), &mut *found)?,
            }
        }
    }
    open.map_or(Ok(()), found)
}
