//! The form in which a rule runs, and the `@TREE` section that spells it out.
//!
//! A node has one entry for each state. The first cell's state picks an entry of the root, which leads to
//! the node for the second cell, and so on; the last cell picks the result. Nodes are shared, which is what
//! keeps 256⁹ neighbourhoods small.

use std::fmt;

use super::neighbours::Neighbours;
use super::sections::{Section, words};
use crate::base::error::{Result, quoted, refusal, refuse};

/// The next state of every neighbourhood, as a decision diagram.
#[derive(PartialEq)]
pub struct Tree {
    /// Node after node. An entry is where another node starts or, for the last cell, a state.
    pub(super) entries: Vec<u32>,
    pub(super) root: u32,
    /// The cells to ask, as places in reading order.
    pub(super) order: &'static [u8],
}

impl Tree {
    /// The centre's next state. The cells are NW N NE W C E SW S SE, and all are states of the rule.
    #[inline]
    pub fn next(&self, cells: [u8; 9]) -> u8 {
        self.next_for_each([0], |_, place| cells[place])[0]
    }

    /// Walks for several cells side by side, as each walk mostly waits for its last step.
    #[inline(always)]
    pub fn next_for_each<const N: usize>(
        &self,
        cells: [usize; N],
        state_at: impl Fn(usize, usize) -> u8,
    ) -> [u8; N] {
        let mut entries = [self.root; N];
        for &place in self.order {
            for (entry, &cell) in entries.iter_mut().zip(&cells) {
                *entry = self.entries[*entry as usize + usize::from(state_at(cell, place.into()))];
            }
        }
        entries.map(|entry| entry as u8)
    }
}

impl fmt::Debug for Tree {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "Tree of {} entries", self.entries.len())
    }
}

/// Reads a `@TREE` section: the number of states, the neighbourhood and the tree.
pub fn read(section: Section) -> Result<(u16, Neighbours, Tree)> {
    let mut reader = Reader::default();
    let mut last = section.line;
    for (number, line) in section.lines() {
        reader.line(line).map_err(|error| error.on_line(number))?;
        last = number;
    }
    reader.finish().map_err(|error| error.on_line(last))
}

/// Each setting is 0 until it is read.
#[derive(Default)]
struct Reader {
    states: u32,
    neighbours: u32,
    nodes: u32,
    levels: Vec<u32>,
    entries: Vec<u32>,
}

impl Reader {
    fn line(&mut self, line: &str) -> Result<()> {
        let mut words = words(line);
        let first = words.next().unwrap_or_default();
        let setting = match first {
            "num_states" => &mut self.states,
            "num_neighbors" => &mut self.neighbours,
            "num_nodes" => &mut self.nodes,
            _ => return self.node(number(first)?, &mut words),
        };
        if !self.levels.is_empty() {
            refuse!(Rule, "{first} must come before the nodes.");
        }
        *setting = number(words.next().unwrap_or_default())?;
        match (first, *setting) {
            ("num_states", 2..=256) | ("num_neighbors", 4 | 8) | ("num_nodes", _) => Ok(()),
            ("num_states", _) => refuse!(Rule, "num_states must be from 2 to 256."),
            _ => refuse!(Rule, "num_neighbors must be 4 or 8."),
        }
    }

    fn node(&mut self, level: u32, words: &mut dyn Iterator<Item = &str>) -> Result<()> {
        let states = self.states;
        if states == 0 || self.neighbours == 0 || self.nodes == 0 {
            refuse!(Rule, "A tree must start with num_states, num_neighbors and num_nodes.");
        }
        let start = self.entries.len();
        for word in words {
            let entry = number(word)?;
            if level == 1 && entry >= states {
                refuse!(Rule, "There is no state {entry}: the last is {}.", states - 1);
            }
            if level != 1 && self.levels.get(entry as usize).is_none_or(|below| below + 1 != level) {
                refuse!(Rule, "Node {entry} is not an earlier node one level down.");
            }
            self.entries.push(if level == 1 { entry } else { entry * states });
        }
        if self.entries.len() - start != states as usize {
            refuse!(Rule, "A node needs its level and {states} entries.");
        }
        self.levels.push(level);
        Ok(())
    }

    fn finish(self) -> Result<(u16, Neighbours, Tree)> {
        if self.levels.len() != self.nodes as usize {
            refuse!(Rule, "num_nodes is {}, but the tree has {}.", self.nodes, self.levels.len());
        }
        if self.levels.last() != Some(&(self.neighbours + 1)) {
            refuse!(Rule, "A tree must end with its root, a node whose level is num_neighbors + 1.");
        }
        let neighbours = if self.neighbours == 4 { Neighbours::VonNeumann } else { Neighbours::Moore };
        let root = (self.nodes - 1) * self.states;
        let tree = Tree { entries: self.entries, root, order: neighbours.tree_order() };
        Ok((self.states as u16, neighbours, tree))
    }
}

fn number(word: &str) -> Result<u32> {
    word.parse().map_err(|_| refusal!(Rule, "A number is needed in place of {}.", quoted(word)))
}
