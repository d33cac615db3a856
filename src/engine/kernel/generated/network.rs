//! A network of two-input gates over the nine cells, and how to make it smaller.
//!
//! Each gate is known by the set of arrangements in which it is on. A gate that would equal an earlier one is
//! never added, which folds constants and shares terms. To shrink the network, each gate is flipped to see in
//! which arrangements the output notices. If a cheaper gate agrees with it in those, that takes its place.

use crate::engine::kernel::wiring::{ALL, Set, where_alive};
use crate::engine::kernel::word::{Bits, Word, ZERO};
use std::array::from_fn;
use std::cell::RefCell;
use std::ops::{BitAnd, BitOr, BitXor};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Operation {
    And,
    Or,
    Xor,
    /// The first and not the second.
    AndNot,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Gate {
    /// Counted in reading order.
    Cell(usize),
    Constant(bool),
    Of(Operation, [usize; 2]),
}

impl Operation {
    fn on(self, a: &Set, b: &Set) -> Set {
        from_fn(|word| match self {
            Self::And => a[word] & b[word],
            Self::Or => a[word] | b[word],
            Self::Xor => a[word] ^ b[word],
            Self::AndNot => a[word] & !b[word],
        })
    }
}

#[derive(Clone, Default)]
pub struct Network {
    /// Each after its inputs.
    pub gates: Vec<Gate>,
    pub sets: Vec<Set>,
    /// The first gates cost nothing: they are inputs, or are shared with the cells above and below.
    pub free: usize,
    pub output: usize,
}

fn are_apart(a: &Set, b: &Set) -> bool {
    a.iter().zip(b).all(|(&a, &b): (&Word, _)| a & b == ZERO)
}

impl Network {
    fn set_of(gate: Gate, sets: &[Set]) -> Set {
        match gate {
            Gate::Cell(cell) => where_alive(cell),
            Gate::Constant(is_on) => [if is_on { ALL[0] } else { ZERO }; 4],
            Gate::Of(operation, [a, b]) => operation.on(&sets[a], &sets[b]),
        }
    }

    fn add(&mut self, gate: Gate) -> usize {
        let set = Self::set_of(gate, &self.sets);
        self.sets.iter().position(|known| *known == set).unwrap_or_else(|| {
            self.gates.push(gate);
            self.sets.push(set);
            self.gates.len() - 1
        })
    }

    /// Which gates the output needs, if `cut` needed none.
    fn needed(&self, cut: Option<usize>) -> Vec<bool> {
        let mut needed: Vec<bool> =
            (0..self.gates.len()).map(|index| index < self.free || index == self.output).collect();
        for (index, &gate) in self.gates.iter().enumerate().rev() {
            if let (Gate::Of(_, [a, b]), true) = (gate, needed[index] && cut != Some(index)) {
                (needed[a], needed[b]) = (true, true);
            }
        }
        needed
    }

    fn count(needed: &[bool]) -> usize {
        needed.iter().filter(|&&is_needed| is_needed).count()
    }

    /// The gates that each cell takes for itself.
    pub fn size(&self) -> usize {
        Self::count(&self.needed(None)) - self.free
    }

    /// Every gate's set, if this one had another.
    fn sets_with(&self, index: usize, set: Set) -> Vec<Set> {
        let mut sets = self.sets.clone();
        sets[index] = set;
        for later in index + 1..sets.len() {
            sets[later] = Self::set_of(self.gates[later], &sets);
        }
        sets
    }

    /// The cheapest earlier gate, or gate over two of them, that is on in all of `on` and in none of `off`. An
    /// earlier gate is given as its own conjunction.
    fn cheapest(
        &self,
        on: &Set,
        off: &Set,
        prices: &[usize],
        mut least: usize,
    ) -> Option<(Operation, [usize; 2])> {
        let affordable: Vec<usize> = (0..prices.len()).filter(|&gate| prices[gate] < least).collect();
        let those = |test: &dyn Fn(&Set) -> bool| -> Vec<usize> {
            affordable.iter().copied().filter(|&gate| test(&self.sets[gate])).collect()
        };
        let covers_on = |set: &Set| Operation::AndNot.on(on, set) == [ZERO; 4];
        let (covering, avoiding_off) = (those(&covers_on), those(&|set| are_apart(set, off)));
        let avoiding_on = those(&|set| are_apart(set, on));
        let mut best = None;
        for (operation, firsts, seconds) in [
            (Operation::And, &covering, &covering),
            (Operation::Or, &avoiding_off, &avoiding_off),
            (Operation::AndNot, &covering, &avoiding_on),
            (Operation::Xor, &affordable, &affordable),
        ] {
            for &a in firsts {
                for &b in seconds.iter().take_while(|&&b| b <= a || operation == Operation::AndNot) {
                    let price = if a == b && operation == Operation::And {
                        prices[a]
                    } else {
                        1 + prices[a] + prices[b]
                    };
                    let is_right = |set: Set| are_apart(&set, off) && covers_on(&set);
                    if price < least && is_right(operation.on(&self.sets[a], &self.sets[b])) {
                        (best, least) = (Some((operation, [a, b])), price);
                    }
                }
            }
        }
        best
    }

    /// Gives whether the gate was replaced.
    fn improve(&mut self, index: usize) -> bool {
        let (needed, otherwise_needed) = (self.needed(None), self.needed(Some(index)));
        if !needed[index] {
            return false;
        }
        let mut prices = vec![0; index];
        for earlier in (0..index).filter(|&earlier| !otherwise_needed[earlier]) {
            if let Gate::Of(_, [a, b]) = self.gates[earlier] {
                prices[earlier] = (1 + prices[a] + prices[b]).min(index);
            }
        }
        let own = self.sets[index];
        let flipped = self.sets_with(index, Operation::Xor.on(&own, &ALL));
        let noticed = Operation::Xor.on(&flipped[self.output], &self.sets[self.output]);
        let (on, off) = (Operation::And.on(&noticed, &own), Operation::AndNot.on(&noticed, &own));
        let price = 1 + Self::count(&needed) - Self::count(&otherwise_needed);
        let Some((operation, inputs)) = self.cheapest(&on, &off, &prices, price) else { return false };
        self.gates[index] = Gate::Of(operation, inputs);
        if operation == Operation::And && inputs[0] == inputs[1] {
            self.bypass(index, inputs[0]);
        }
        self.sets = self.sets_with(index, Self::set_of(self.gates[index], &self.sets));
        true
    }

    fn bypass(&mut self, old: usize, new: usize) {
        let inputs = self
            .gates
            .iter_mut()
            .filter_map(|gate| if let Gate::Of(_, inputs) = gate { Some(inputs) } else { None });
        inputs.flatten().chain([&mut self.output]).filter(|gate| **gate == old).for_each(|gate| *gate = new);
    }

    pub fn shrink(&mut self) {
        let mut has_shrunk = true;
        while has_shrunk {
            has_shrunk = false;
            for index in (self.free..self.gates.len()).rev() {
                has_shrunk |= self.improve(index);
            }
        }
    }
}

/// A gate's output. Arithmetic on wires adds gates to their network.
#[derive(Clone, Copy)]
pub struct Wire<'a> {
    network: &'a RefCell<Network>,
    pub gate: usize,
}

impl<'a> Wire<'a> {
    pub fn new(network: &'a RefCell<Network>, gate: Gate) -> Self {
        Self { network, gate: network.borrow_mut().add(gate) }
    }

    fn with(self, operation: Operation, other: Self) -> Self {
        Self::new(self.network, Gate::Of(operation, [self.gate, other.gate]))
    }
}

impl BitAnd for Wire<'_> {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        self.with(Operation::And, other)
    }
}

impl BitOr for Wire<'_> {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        self.with(Operation::Or, other)
    }
}

impl BitXor for Wire<'_> {
    type Output = Self;

    fn bitxor(self, other: Self) -> Self {
        self.with(Operation::Xor, other)
    }
}

impl Bits for Wire<'_> {}
