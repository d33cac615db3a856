//! From a table to a small network: the interpreter's own arithmetic is run on wires, in a few ways, and the
//! network that shrinks to the fewest gates is kept.

use super::network::{Gate, Network, Wire};
use crate::engine::kernel::clues::clues;
use crate::engine::kernel::counting::{Counts, count, digits, sums};
use crate::engine::kernel::wiring::{self, Wiring};
use crate::rule::{Neighbourhood, Table};
use std::array::from_fn;
use std::cell::RefCell;

/// Beyond this, shrinking each way would hold up a change of rule. Only the smallest is shrunk.
const MOST_GATES_TO_COMPARE: usize = 100;
/// Beyond this it would too, and none is.
const MOST_GATES_TO_SHRINK: usize = 260;

#[derive(Clone, Copy, PartialEq)]
enum Way {
    Polynomial,
    /// Switches over the cells and the count.
    Count,
    /// Switches over the cells and the clues, whose count comes from the sums of the rows, or from their own.
    CountAndClues,
    Clues,
}

fn traced(table: Table, way: Way) -> Option<Network> {
    let network = RefCell::default();
    let constant = |is_on| Wire::new(&network, Gate::Constant(is_on));
    let mut inputs = vec![constant(false), constant(true)];
    let cells: [Wire; 9] = from_fn(|cell| match wiring::matters(table, cell) || cell == 4 {
        true => Wire::new(&network, Gate::Cell(cell)),
        false => constant(false),
    });
    let rows = [0, 3, 6].map(|first| sums(from_fn(|column| cells[first + column])));
    let free = network.borrow().gates.len();
    inputs.extend(cells);
    let mut output = None;
    if way != Way::Clues {
        let (ones, twos) = count(rows);
        let digits = digits(ones, twos);
        inputs.extend(digits);
        if way == Way::Polynomial {
            output = Some(Counts::new(table.counts(Neighbourhood::Moore)?, constant).value(cells[4], digits));
        }
    }
    if matches!(way, Way::CountAndClues | Way::Clues) {
        inputs.extend(clues([0, 2, 6, 8].map(|cell| cells[cell]), [1, 3, 5, 7].map(|cell| cells[cell])));
    }
    let output = output.unwrap_or_else(|| {
        let sets = inputs.iter().map(|wire| network.borrow().sets[wire.gate]).collect();
        let Wiring { switches, output, .. } = Wiring::new(bytemuck::cast(table.bits()), sets);
        for [control, off, on] in switches {
            inputs.push(wiring::pass(inputs[control], inputs[off], inputs[on]));
        }
        inputs[output]
    });
    let output = output.gate;
    Some(Network { free, output, ..network.into_inner() })
}

pub fn network_for(table: Table) -> Network {
    let ways = [Way::Polynomial, Way::Count, Way::CountAndClues, Way::Clues];
    let mut networks: Vec<Network> = ways.into_iter().filter_map(|way| traced(table, way)).collect();
    let least = networks.iter().map(Network::size).min().unwrap_or(0);
    let is_promising =
        |size: usize| size <= MOST_GATES_TO_COMPARE || size == least && size <= MOST_GATES_TO_SHRINK;
    networks.iter_mut().filter(|network| is_promising(network.size())).for_each(Network::shrink);
    networks.into_iter().min_by_key(Network::size).unwrap_or_default()
}

#[cfg(all(test, not(target_arch = "wasm32")))]
mod tests {
    use super::*;
    use crate::engine::kernel::generated::network::Operation;
    use crate::rule::Rule;
    use crate::testing::*;
    use proptest::prelude::*;

    fn table_of(rule: &str) -> Table {
        rule.parse::<Rule>().unwrap().shown_tables().unwrap()[0]
    }

    fn value(Network { gates, output, .. }: &Network, arrangement: usize) -> bool {
        let mut values: Vec<bool> = Vec::new();
        for &gate in gates {
            values.push(match gate {
                Gate::Cell(cell) => arrangement & 256 >> cell != 0,
                Gate::Constant(is_on) => is_on,
                Gate::Of(Operation::And, [a, b]) => values[a] & values[b],
                Gate::Of(Operation::Or, [a, b]) => values[a] | values[b],
                Gate::Of(Operation::Xor, [a, b]) => values[a] ^ values[b],
                Gate::Of(Operation::AndNot, [a, b]) => values[a] & !values[b],
            });
        }
        values[*output]
    }

    proptest! {
        #![proptest_config(seeded(96))]

        #[test]
        fn a_network_is_right_in_every_arrangement(rule in any_rule()) {
            let network = network_for(table_of(&rule));
            assert_eq!(Table::from_fn(|arrangement| value(&network, arrangement)), table_of(&rule));
        }
    }

    #[test]
    fn rules_near_to_a_count_need_few_gates() {
        for rule in ["B36/S23", "B357/S1358", "B3/S2-i34q", "B2-a/S12", "B2n3/S23-q", "B2/S34H", "B13/S012V"]
        {
            assert!(network_for(table_of(rule)).size() < 45, "{rule}");
        }
    }
}
