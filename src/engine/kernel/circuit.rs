//! Rules that depend on where the neighbours are.
//!
//! The table becomes a circuit of two-way switches, whose inputs are the nine cells and a few
//! [clues](super::clues). Running every switch on a batch of words at once spreads the cost of
//! interpreting the circuit over a thousand cells.

use super::clues::{CLUES, clues};
use super::strip::{BATCH, Strip, Sweep};
use super::wiring::{self, Set, Wiring};
use super::word::{Word, ZERO, mask};
use crate::rule::Table;
use std::cell::Cell;

/// The input wires: the cells row by row, then these.
const NEVER: usize = 9;
const ALWAYS: usize = 10;
const FIRST_CLUE: usize = 11;
const INPUTS: usize = FIRST_CLUE + CLUES;

/// The words begin with the west, middle and east columns of a batch, each with a row above and below. The
/// wires of the nine cells overlap in those. Every other wire has a batch to itself.
const COLUMN: usize = BATCH + 2;
/// No table needs more than 511 switches. A power of two, so that an index needs no check.
const ROOM: usize = 1 << 13;
type Words = [Cell<Word>; ROOM + BATCH];

/// Where a wire's words begin.
const fn start_of(wire: usize) -> usize {
    if wire < NEVER { wire % 3 * COLUMN + wire / 3 } else { 3 * COLUMN + (wire - NEVER) * BATCH }
}

fn words_from(words: &Words, start: usize) -> &[Cell<Word>] {
    &words[start % ROOM..][..BATCH]
}

pub struct Circuit {
    /// Where the wires of each switch begin, with its output last.
    switches: Vec<[u16; 4]>,
    /// The same for the corners that the clues see.
    corners: [usize; 4],
    output: usize,
    words: Box<Words>,
}

impl Circuit {
    pub fn new(table: Table) -> Self {
        let corners =
            [0, 2, 6, 8].map(|cell| start_of(if wiring::matters(table, cell) { cell } else { NEVER }));
        let mut circuit = Self { switches: Vec::new(), corners, output: 0, words: bytemuck::zeroed_box() };
        circuit.words[start_of(ALWAYS)..][..BATCH].iter().for_each(|word| word.set(mask(true)));
        let inputs = circuit.show_every_arrangement(INPUTS);
        let Wiring { switches, output, .. } = Wiring::new(bytemuck::cast(table.bits()), inputs);
        for (index, [control, off, on]) in switches.into_iter().enumerate() {
            circuit.switches.push([control, off, on, INPUTS + index].map(|wire| start_of(wire) as u16));
        }
        Self { output: start_of(output), ..circuit }
    }

    /// The arrangements in which each of the first wires is on, 128 to a run.
    fn show_every_arrangement(&self, wires: usize) -> Vec<Set> {
        let mut sets = vec![[ZERO; 4]; wires];
        for part in 0..4 {
            for cell in 0..9 {
                self.words[start_of(cell)].set(wiring::where_alive(cell)[part]);
            }
            self.run();
            for (wire, set) in sets.iter_mut().enumerate() {
                set[part] = self.words[start_of(wire)].get();
            }
        }
        sets
    }

    pub fn size(&self) -> usize {
        self.switches.len()
    }

    fn run(&self) {
        let words = &*self.words;
        let corners = self.corners.map(|start| words_from(words, start));
        for index in 0..BATCH {
            let edges = [1, 3, 5, 7].map(|cell| words[start_of(cell) + index].get());
            let clues = clues(corners.map(|corner| corner[index].get()), edges);
            for (wire, clue) in (FIRST_CLUE..).zip(clues) {
                words[start_of(wire) + index].set(clue);
            }
        }
        for switch in &self.switches {
            let [control, off, on, output] = switch.map(|start| words_from(words, start as usize));
            for index in 0..BATCH {
                output[index].set(wiring::pass(control[index].get(), off[index].get(), on[index].get()));
            }
        }
    }
}

impl Sweep for Circuit {
    fn sweep<S: Strip>(&self, mut strip: S) -> S::Outcome {
        let words = &*self.words;
        for batch in 0..strip.batches() {
            for index in 0..COLUMN {
                for (column, word) in strip.row(batch, index).into_iter().enumerate() {
                    words[column * COLUMN + index].set(word);
                }
            }
            self.run();
            for (index, next) in words_from(words, self.output).iter().enumerate() {
                strip.put(batch, index, next.get());
            }
        }
        strip.finish()
    }
}

#[cfg(all(test, not(target_arch = "wasm32")))]
mod tests {
    use super::*;
    use crate::rule::Rule;
    use crate::testing::*;
    use proptest::prelude::*;

    fn table_of(rule: &str) -> Table {
        rule.parse::<Rule>().unwrap().shown_tables().unwrap()[0]
    }

    proptest! {
        #![proptest_config(seeded(64))]

        #[test]
        fn a_circuit_is_right_in_every_arrangement(rule in any_rule()) {
            let (table, circuit) = (table_of(&rule), Circuit::new(table_of(&rule)));
            // The output may be an input or a switch, so all wires are read.
            let wires = circuit.show_every_arrangement(INPUTS + circuit.size());
            let output = (0..wires.len()).find(|&wire| start_of(wire) == circuit.output).unwrap();
            assert_eq!(bytemuck::cast::<_, [u64; 8]>(wires[output]), table.bits());
        }
    }

    #[test]
    fn rules_near_to_a_count_need_few_switches() {
        for rule in ["B3/S2-i34q", "B2-a/S12", "B2n3/S23-q", "B2/S34H", "B13/S012V"] {
            assert!(Circuit::new(table_of(rule)).size() < 10, "{rule}");
        }
    }
}
