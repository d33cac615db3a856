//! Finds a small circuit of two-way switches that computes a table.
//!
//! A wire is known by the set of arrangements in which it is on. To be right in some cases, a wire that
//! is already there may do, or one switch between two of them. Otherwise the cases are split by the input
//! that brings each half nearest to a known wire, and a switch joins what the halves need.

use super::word::{Bits, Word, ZERO, count_ones};
use crate::rule::Table;
use std::array::from_fn;

/// A bit for each of the 512 arrangements of a 3x3 square.
pub type Set = [Word; 4];

pub const ALL: Set = [Word::splat(u32::MAX); 4];

/// The arrangements in which one of the nine cells, in reading order, is alive.
pub fn where_alive(cell: usize) -> Set {
    bytemuck::cast(Table::from_fn(|cells| cells & 256 >> cell != 0).bits())
}

/// Hexagonal and von Neumann rules ignore some corners.
pub fn matters(table: Table, cell: usize) -> bool {
    Table::from_fn(|cells| table.get(cells ^ 256 >> cell)) != table
}

/// The numbers of three wires: the one that works the switch, and those passed on when it is off and on.
pub type Switch = [usize; 3];

pub struct Wiring {
    table: Set,
    inputs: usize,
    /// The inputs, and then one wire for each switch.
    wires: Vec<Set>,
    pub switches: Vec<Switch>,
    pub output: usize,
}

impl Wiring {
    /// The inputs must include the nine cells and both constants.
    pub fn new(table: Set, inputs: Vec<Set>) -> Self {
        let mut wiring = Self { table, inputs: inputs.len(), wires: inputs, switches: Vec::new(), output: 0 };
        wiring.output = wiring.wire_for(&ALL);
        wiring
    }

    fn mistakes(&self, wire: &Set, cases: &Set) -> Set {
        from_fn(|word| (wire[word] ^ self.table[word]) & cases[word])
    }

    fn known_wire(&self, cases: &Set) -> Option<usize> {
        self.wires.iter().position(|wire| self.mistakes(wire, cases) == [ZERO; 4])
    }

    /// The cases in which an input is off, and those in which it is on.
    fn split(&self, cases: &Set, input: usize) -> [Set; 2] {
        let on = &self.wires[input];
        [from_fn(|word| cases[word] & !on[word]), from_fn(|word| cases[word] & on[word])]
    }

    /// How far the nearest wire, or its opposite, is from being right. It is 0 only if a wire is right.
    fn distance(&self, cases: &Set) -> f32 {
        let (all, mut least) = (size(cases), u32::MAX);
        for wire in &self.wires {
            let wrong = size(&self.mistakes(wire, cases));
            least = least.min(wrong).min((all - wrong).max(1));
        }
        // The root prefers one finished half to two that are nearly so.
        (least as f32).sqrt()
    }

    fn wire_for(&mut self, cases: &Set) -> usize {
        if let Some(wire) = self.known_wire(cases) {
            return wire;
        }
        let (mut best, mut least) = (0, f32::MAX);
        for input in 0..self.inputs {
            let [off, on] = &self.split(cases, input);
            let distance = self.distance(off) + self.distance(on);
            if distance < least && size(off) > 0 && size(on) > 0 {
                (best, least) = (input, distance);
            }
        }
        let [off, on] = &self.split(cases, best);
        let switch = [best, self.wire_for(off), self.wire_for(on)];
        self.known_wire(cases).unwrap_or_else(|| {
            let [control, off, on] = switch.map(|wire| self.wires[wire]);
            self.wires.push(from_fn(|word| pass(control[word], off[word], on[word])));
            self.switches.push(switch);
            self.wires.len() - 1
        })
    }
}

pub fn pass<B: Bits>(control: B, off: B, on: B) -> B {
    off ^ (off ^ on) & control
}

fn size(set: &Set) -> u32 {
    set.iter().copied().map(count_ones).sum()
}
