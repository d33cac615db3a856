//! A rule as a function of nine cells: the seam under every family but the range rules.

use super::file::RuleFile;
use super::marks::Marks;
use super::table::Table;
use std::sync::Arc;

pub enum LocalRule {
    Ageing { table: Table, states: u16 },
    Marked { table: Table, neighbours: usize, marks: Marks },
    Tree(Arc<RuleFile>),
}

/// A cell's next state, given whether its table says "alive". Dying cells ignore the table.
pub fn aged(state: u8, lives: bool, states: u16) -> u8 {
    match state {
        0 | 1 if lives => 1,
        0 => 0,
        _ => ((state as u16 + 1) % states) as u8,
    }
}

impl LocalRule {
    /// The middle cell's next state. The cells are in reading order.
    pub fn next(&self, cells: [u8; 9]) -> u8 {
        match self {
            Self::Ageing { table, states } => {
                let arrangement = cells.iter().fold(0, |bits, &cell| bits * 2 + (cell == 1) as usize);
                aged(cells[4], table.get(arrangement), *states)
            }
            Self::Marked { table, neighbours, marks } => marks.next(table, *neighbours, cells),
            Self::Tree(file) => file.tree.next(cells),
        }
    }

    /// The same for the middle four of 4x4 cells.
    pub fn next_four(&self, cells: [u8; 16]) -> [u8; 4] {
        let around = |first: usize, place: usize| cells[(first + place / 3 * 4 + place % 3) % 16];
        match self {
            Self::Tree(file) => file.tree.next_for_each([0, 1, 4, 5], around),
            _ => [0, 1, 4, 5].map(|first| self.next(std::array::from_fn(|place| around(first, place)))),
        }
    }
}
