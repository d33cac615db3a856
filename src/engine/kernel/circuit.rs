//! Rules that depend on where the neighbours are.
//!
//! The table becomes a binary decision diagram: a circuit of two-way switches, each worked by one of
//! the nine cells, in which equal parts are shared. Running every switch on a batch of words at once
//! spreads the cost of interpreting the circuit over a thousand cells.

use super::{BATCH, Batch, Row, Strip, ZERO, mask};
use crate::rule::Table;
use crate::unrolled::unrolled;
use rustc_hash::FxHashMap;

/// Orders in which to read the cells, numbered row by row. Which gives the fewest switches depends on the rule.
const ORDERS: [[usize; 9]; 4] = [
    [4, 0, 1, 2, 5, 8, 7, 6, 3],
    [0, 1, 2, 5, 8, 7, 6, 3, 4],
    [4, 0, 2, 8, 6, 1, 5, 7, 3],
    [1, 5, 7, 3, 0, 2, 8, 6, 4],
];

/// Wire 0 is all dead and wire 1 all alive; each switch drives the next wire. Nine inputs never need 256.
type Wire = u8;

/// The switches that one cell works, each with the wires it passes on for a dead and a live cell.
struct Stage {
    cell: usize,
    switches: Vec<[Wire; 2]>,
}

pub struct Circuit {
    stages: Vec<Stage>,
    output: Wire,
    wires: Box<[Batch; 256]>,
}

fn diagram(table: Table, order: [usize; 9]) -> (Vec<Stage>, Wire) {
    let arrangement = |index: usize| (0..9).map(|bit| (index >> bit & 1) << (8 - order[bit])).sum();
    let mut outputs: Vec<Wire> = (0..512).map(|index| table.get(arrangement(index)) as Wire).collect();
    let mut last_wire = 1;
    let stages = order.map(|cell| {
        let (mut known, mut switches) = (FxHashMap::default(), Vec::new());
        let wire_for = |&pair: &[Wire; 2]| match pair {
            [dead, alive] if dead == alive => dead,
            _ => *known.entry(pair).or_insert_with(|| {
                switches.push(pair);
                last_wire += 1;
                last_wire
            }),
        };
        outputs = outputs.as_chunks().0.iter().map(wire_for).collect();
        Stage { cell, switches }
    });
    (stages.into_iter().filter(|stage| !stage.switches.is_empty()).collect(), outputs[0])
}

impl Circuit {
    pub fn new(table: Table) -> Self {
        let diagrams = ORDERS.into_iter().map(|order| diagram(table, order));
        let (stages, output) = diagrams.min_by_key(|(_, output)| *output).expect("there are orders");
        let mut wires = Box::new([[ZERO; BATCH]; 256]);
        wires[1] = [mask(true); BATCH];
        Self { stages, output, wires }
    }

    pub fn size(&self) -> usize {
        self.output as usize
    }

    #[inline(never)]
    pub fn sweep<S: Strip>(&mut self, strip: impl FnOnce() -> S) -> S::Outcome {
        let mut strip = strip();
        for batch in 0..strip.batches() {
            let next = self.run(&unrolled!([0 1 2 3 4 5 6 7 8 9], index => strip.row(batch, index)));
            unrolled!(8, index => strip.put(batch, index, next[index]));
        }
        strip.finish()
    }

    #[inline(never)]
    fn run(&mut self, rows: &[Row; BATCH + 2]) -> &Batch {
        let (wires, mut wire): (_, Wire) = (&mut *self.wires, 1);
        for stage in &self.stages {
            let (row, column) = (stage.cell / 3 % 3, stage.cell % 3);
            let cells = unrolled!(8, index => rows[index + row][column]);
            for &[dead, alive] in &stage.switches {
                wire += 1;
                unrolled!(8, index => {
                    let (dead, alive) = (wires[dead as usize][index], wires[alive as usize][index]);
                    wires[wire as usize][index] = dead ^ (dead ^ alive) & cells[index];
                });
            }
        }
        &wires[self.output as usize]
    }
}
