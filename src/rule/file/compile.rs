//! Turns a table into a tree.
//!
//! Each transition becomes *claims*, one for each value of its bound variables and each turn and mirror
//! image: "if the cells to come are in these sets, the result is this". A node of the tree is the list of
//! the claims that still stand, in the table's order. Reading a cell drops those that it contradicts and
//! shortens the others, and after the last cell the first one left is the result. Equal claims have one
//! number and lists are tidied, so most paths soon meet a list that already has its node.
//!
//! Under `permute` a claim's sets have no order. A neighbour may use up any of them that holds its state,
//! so one claim can go on as several, and the 8! orders are never written out.

use rustc_hash::FxHashMap;

use super::table::{Symmetry, Table};
use super::tree::Tree;
use crate::base::error::{Result, refuse};

/// The most memory that compiling may take, by the estimates below.
const MAX_MEGABYTES: usize = 128;
/// The most work that compiling may take. A step is about one test of a claim against a state.
const MAX_MILLION_STEPS: usize = 500;

/// The memory for one entry of a hash map, with room for the map to grow.
const ENTRY_BYTES: usize = 64;
/// The work of one look-up in a hash map.
const LOOK_UP_STEPS: usize = 12;

/// One bit for each state.
type States = [u64; 4];

/// The number of the set of all states.
const ANY: u32 = 0;

/// A claim, as a linked list of sets. Numbers below 256 are the claims with no cell left: plain results.
#[derive(Clone, Copy)]
struct Claim {
    set: u32,
    rest: u32,
    result: u8,
    /// All its sets are [`ANY`], so no later claim can matter.
    certain: bool,
    /// The last list that it was put in, to leave out repeats.
    listed_in: u32,
}

#[derive(Default)]
struct Compiler {
    states: usize,
    sets: Vec<States>,
    set_numbers: FxHashMap<States, u32>,
    claims: Vec<Claim>,
    claim_numbers: FxHashMap<(u32, u32), u32>,
    lists_made: u32,
    node_of_list: FxHashMap<Vec<u32>, u32>,
    node_of_entries: FxHashMap<Vec<u32>, u32>,
    entries: Vec<u32>,
    bytes: usize,
    steps: usize,
}

/// The tree that gives the table's first match, or the centre's own state where nothing matches.
pub fn compile(table: &Table) -> Result<Tree> {
    let order = table.neighbours.table_order();
    let mut compiler = Compiler { states: table.states.into(), ..Compiler::default() };
    let results = (0..=255).map(|result| Claim { set: ANY, rest: 0, result, certain: true, listed_in: 0 });
    compiler.claims.extend(results);
    let all: Vec<u8> = (0..table.states).map(|state| state as u8).collect();
    compiler.set_of(&all);
    let sets: Vec<u32> = table.variables.iter().map(|variable| compiler.set_of(&variable.values)).collect();

    let mut list = Vec::new();
    for transition in table.transitions() {
        compiler.expand(table, transition, &sets, &mut list)?;
    }
    for state in all {
        let unchanged = compiler.chain(&[ANY; 8][..order.len() - 1], state.into());
        list.push(compiler.claim(sets[usize::from(state)], unchanged));
    }
    // The centre keeps its place under any symmetry.
    let root = compiler.node(&list, false, table.symmetry == Symmetry::Permute)?;
    compiler.entries.shrink_to_fit();
    Ok(Tree { entries: compiler.entries, root, order })
}

/// The variables that a transition names twice, by name: the first is the one that changes fastest.
fn bound_variables(table: &Table, transition: &[u32]) -> Vec<u32> {
    let name = |item: u32| table.variables[item as usize].name;
    let mut bound = Vec::new();
    for (index, &item) in transition.iter().enumerate() {
        if !name(item).is_empty() && transition[..index].contains(&item) && !bound.contains(&item) {
            let place = bound.iter().filter(|&&other| name(other) < name(item)).count();
            bound.insert(place, item);
        }
    }
    bound
}

impl Compiler {
    /// Adds the claims of one transition to `list`. `sets` has the set of each variable.
    fn expand(&mut self, table: &Table, transition: &[u32], sets: &[u32], list: &mut Vec<u32>) -> Result<()> {
        let values = |item: u32| &table.variables[item as usize].values;
        let bound = bound_variables(table, transition);
        let choices = bound.iter().fold(1, |count: usize, &item| count.saturating_mul(values(item).len()));
        let size = transition.len() - 2;
        let mut items = transition.to_vec();
        for mut choice in 0..choices {
            for &variable in &bound {
                let value = values(variable)[choice % values(variable).len()];
                choice /= values(variable).len();
                for (item, _) in items.iter_mut().zip(transition).filter(|(_, named)| **named == variable) {
                    *item = value.into();
                }
            }
            let (centre, result) = (sets[items[0] as usize], values(items[size + 1])[0]);
            let ring = &mut [ANY; 8][..size];
            for (set, &item) in ring.iter_mut().zip(&items[1..]) {
                *set = sets[item as usize];
            }
            let (turns, mirrored) = match table.symmetry {
                Symmetry::Ring { turns, mirrored } => (turns, mirrored),
                Symmetry::Permute => {
                    ring.sort_unstable();
                    (1, false)
                }
            };
            for _ in 0..=usize::from(mirrored) {
                for _ in 0..turns {
                    let rest = self.chain(ring, result.into());
                    list.push(self.claim(centre, rest));
                    self.spend(24, 0)?;
                    ring.rotate_left(size / turns);
                }
                // The mirror runs through the first neighbour, north.
                ring[1..].reverse();
            }
        }
        Ok(())
    }

    /// Builds the node for a list of claims, and returns where it starts. `unordered` says whether its
    /// cell may use up any set of a claim, and `permute` the same for the cells after it.
    fn node(&mut self, list: &[u32], unordered: bool, permute: bool) -> Result<u32> {
        let mut moves = Vec::new();
        for &claim in list {
            if unordered {
                self.unordered_moves(claim, &mut moves);
            } else {
                moves.push((self.claims[claim as usize].set, self.claims[claim as usize].rest));
            }
            self.spend(0, 1)?;
        }
        let held = moves.capacity() * 16;
        self.spend(held, moves.len().saturating_mul(self.states))?;
        let (mut entries, mut standing) = (Vec::with_capacity(self.states), Vec::new());
        for state in 0..self.states {
            self.list_standing(&moves, state, &mut standing);
            self.spend(0, LOOK_UP_STEPS + 4 * standing.len())?;
            entries.push(if standing[0] < 256 {
                standing[0]
            } else if let Some(&node) = self.node_of_list.get(&standing) {
                node
            } else {
                self.spend(ENTRY_BYTES + 4 * standing.len(), 4 * LOOK_UP_STEPS)?;
                let node = self.node(&standing, permute, permute)?;
                self.node_of_list.insert(standing.clone(), node);
                node
            });
        }
        self.bytes -= held;
        if let Some(&node) = self.node_of_entries.get(&entries) {
            return Ok(node);
        }
        self.spend(ENTRY_BYTES + 12 * self.states, 0)?;
        let node = self.entries.len() as u32;
        self.entries.extend_from_slice(&entries);
        self.node_of_entries.insert(entries, node);
        Ok(node)
    }

    /// Adds each way for a cell to use up one of the claim's sets: the states that do, and what is left.
    fn unordered_moves(&mut self, mut claim: u32, moves: &mut Vec<(u32, u32)>) {
        let (mut sets, mut tails, mut count) = ([ANY; 8], [0; 8], 0);
        while claim >= 256 {
            let Claim { set, rest, .. } = self.claims[claim as usize];
            (sets[count], tails[count], claim) = (set, rest, rest);
            count += 1;
        }
        for index in (0..count).filter(|&index| index == 0 || sets[index] != sets[index - 1]) {
            // A state that also fits a narrower set had better use that one, and leave this to others.
            let whole = self.sets[sets[index] as usize];
            let mut takers = whole;
            for &other in &sets[..count] {
                let other = self.sets[other as usize];
                if other != whole && (0..4).all(|word| other[word] & !whole[word] == 0) {
                    takers = std::array::from_fn(|word| takers[word] & !other[word]);
                }
            }
            moves.push((self.set(takers), self.chain(&sets[..index], tails[index])));
        }
    }

    /// Lists what is left of the claims after a cell in this state, in a form that equal lists tend to share.
    fn list_standing(&mut self, moves: &[(u32, u32)], state: usize, standing: &mut Vec<u32>) {
        self.lists_made += 1;
        standing.clear();
        // Where the latest run of claims with one result starts. Within a run, order does not matter.
        let (mut run, mut result) = (0, 0);
        for &(set, rest) in moves {
            if self.sets[set as usize][state / 64] >> (state % 64) & 1 == 0 {
                continue;
            }
            let claim = &mut self.claims[rest as usize];
            if std::mem::replace(&mut claim.listed_in, self.lists_made) == self.lists_made {
                continue;
            }
            if claim.result != result {
                standing[run..].sort_unstable();
                (run, result) = (standing.len(), claim.result);
            }
            if claim.certain {
                // It covers the rest of its run. Every list has such a claim: the cell left unchanged.
                standing.truncate(run);
                standing.push(rest);
                return;
            }
            standing.push(rest);
        }
    }

    fn set_of(&mut self, values: &[u8]) -> u32 {
        let mut states = [0; 4];
        for &value in values {
            states[usize::from(value / 64)] |= 1 << (value % 64);
        }
        self.set(states)
    }

    fn set(&mut self, states: States) -> u32 {
        self.steps += 2 * LOOK_UP_STEPS;
        *self.set_numbers.entry(states).or_insert_with(|| {
            self.bytes += 3 * ENTRY_BYTES;
            self.sets.push(states);
            self.sets.len() as u32 - 1
        })
    }

    /// The claim that asks for `set`, and then for `rest`.
    fn claim(&mut self, set: u32, rest: u32) -> u32 {
        self.steps += LOOK_UP_STEPS;
        *self.claim_numbers.entry((set, rest)).or_insert_with(|| {
            let Claim { result, certain, .. } = self.claims[rest as usize];
            self.bytes += ENTRY_BYTES;
            self.claims.push(Claim { set, rest, result, certain: certain && set == ANY, listed_in: 0 });
            self.claims.len() as u32 - 1
        })
    }

    /// The claim that asks for each of `sets`, and then for `rest`.
    fn chain(&mut self, sets: &[u32], rest: u32) -> u32 {
        sets.iter().rfold(rest, |rest, &set| self.claim(set, rest))
    }

    fn spend(&mut self, bytes: usize, steps: usize) -> Result<()> {
        self.bytes += bytes;
        self.steps = self.steps.saturating_add(steps);
        if self.bytes > MAX_MEGABYTES << 20 || self.steps > MAX_MILLION_STEPS * 1_000_000 {
            refuse!(
                Limit,
                "The table is too intricate: preparing it would take more than {MAX_MEGABYTES} MB or \
                 {MAX_MILLION_STEPS} million steps."
            );
        }
        Ok(())
    }
}
