//! Separates a board into objects, and counts them.
//!
//! Every cell starts in a group of its own, and the board is run with each cell carrying its group.
//! Groups merge where they act together: where a cell lives on with neighbours from several, or where
//! one alone would give another result. So the four quarters of a pulsar become one object, while two
//! blocks side by side stay two. A group is settled once it repeats itself when run alone, and has been
//! independent for a whole period. The run is lengthened for the groups that are not.

use super::identify::MOST_CELLS;
use super::identity::{Identity, Kind};
use super::names;
use super::recurrence::Recurrence;
use super::shape::{Cell, Shape, list};
use super::sparse::Sparse;
use crate::error::{Result, refuse};
use crate::job::{Job, Progress};
use crate::pattern::{Document, leaf};
use crate::rule::CENTRE;
use rustc_hash::{FxHashMap, FxHashSet};

/// The generations after which the groups are examined.
const HORIZONS: [u64; 5] = [4, 16, 64, 256, 1024];

/// No longer run is begun that would step more cells than this.
const MOST_CELL_STEPS: u64 = 3_000_000;

/// All the objects of one kind.
pub struct Tally {
    /// The apgcode; empty for objects too large for one, and for what has not settled.
    pub label: String,
    pub identity: Identity,
    pub count: usize,
    pub sample: Vec<Cell>,
    pub cells: Vec<Cell>,
}

#[derive(Clone)]
struct Verdict {
    identity: Identity,
    label: String,
}

/// The groups around a position: a member of each, with its bits of the arrangement.
type Parts = smallvec::SmallVec<[(u32, usize); 4]>;

/// Groups of the starting cells, as a union-find forest.
struct Groups {
    parents: Vec<u32>,
    /// Kept at each group's root, and dropped when it merges.
    verdicts: FxHashMap<u32, Verdict>,
}

impl Groups {
    fn root(&mut self, mut member: u32) -> u32 {
        while self.parents[member as usize] != member {
            self.parents[member as usize] = self.parents[self.parents[member as usize] as usize];
            member = self.parents[member as usize];
        }
        member
    }

    /// Adds up the bits of members that are in the same group.
    fn regroup(&mut self, members: impl Iterator<Item = (u32, usize)>) -> Parts {
        let mut parts = Parts::new();
        for (member, bits) in members {
            let root = self.root(member);
            match parts.iter_mut().find(|part| part.0 == root) {
                Some(part) => part.1 |= bits,
                None => parts.push((root, bits)),
            }
        }
        parts
    }

    /// Merges groups that act together. Settled objects that collide later are still apart now.
    fn entangle(&mut self, parts: &Parts) {
        if parts.len() > 1 && !parts.iter().all(|part| self.verdicts.contains_key(&part.0)) {
            parts.iter().for_each(|part| self.merge(parts[0].0, part.0));
        }
    }

    fn merge(&mut self, a: u32, b: u32) {
        let (a, b) = (self.root(a), self.root(b));
        if a != b {
            self.parents[a.max(b) as usize] = a.min(b);
            self.verdicts.remove(&a);
            self.verdicts.remove(&b);
        }
    }
}

pub struct Census {
    sparse: Sparse,
    first_generation: u64,
    start: Vec<Cell>,
    index: FxHashMap<(i64, i64), u32>,
    groups: Groups,
    /// The board after `elapsed` generations, with a member of each cell's group.
    cells: Vec<Cell>,
    members: Vec<u32>,
    /// Empty cells where several groups met, each with its generation.
    encounters: Vec<(Parts, u64)>,
    elapsed: u64,
    horizon: usize,
    /// The groups still to be examined at this horizon, by root.
    waiting: Option<Vec<(u32, Vec<Cell>)>>,
    /// Groups that took in sparks at this horizon, and so are not what `waiting` says.
    regrouped: FxHashSet<u32>,
    labels: FxHashMap<(u64, u64), String>,
}

impl Census {
    /// The rule must be life-like.
    pub fn new(document: &Document) -> Result<Self> {
        if document.pattern.population() > MOST_CELLS {
            refuse!(
                Limit,
                "There are too many cells to examine: the limit is {MOST_CELLS}. Select a part of the board."
            );
        }
        let start = list(&document.pattern);
        let members: Vec<u32> = (0..start.len() as u32).collect();
        Ok(Self {
            sparse: Sparse::new(&document.rule),
            first_generation: document.generation % 2,
            index: start.iter().map(|&(x, y, _)| (x, y)).zip(0..).collect(),
            groups: Groups { parents: members.clone(), verdicts: FxHashMap::default() },
            cells: start.clone(),
            start,
            members,
            encounters: Vec::new(),
            elapsed: 0,
            horizon: 0,
            waiting: None,
            regrouped: FxHashSet::default(),
            labels: FxHashMap::default(),
        })
    }

    /// Runs one generation, or examines one group. Gives the tallies, most common first, when done.
    fn advance(&mut self) -> Option<Vec<Tally>> {
        if self.elapsed < HORIZONS[self.horizon] {
            self.step();
            return None;
        }
        if self.waiting.is_none() {
            self.waiting = Some(self.unsettled());
        }
        if let Some((root, cells)) = self.waiting.as_mut()?.pop() {
            self.examine(root, cells);
            return None;
        }
        self.waiting = None;
        self.regrouped.clear();
        let affordable = |&generations: &u64| {
            generations * self.cells.len().max(self.start.len()) as u64 <= MOST_CELL_STEPS
        };
        if HORIZONS.get(self.horizon + 1).is_some_and(affordable) && !self.unsettled().is_empty() {
            self.horizon += 1;
            return None;
        }
        Some(self.tallies())
    }

    fn step(&mut self) {
        let generation = self.first_generation + self.elapsed;
        let (mut cells, mut members, mut encounters) = (Vec::new(), Vec::new(), Vec::new());
        for ((x, y), sight) in self.sparse.survey(&self.cells) {
            let next = self.sparse.next_state(sight.state, sight.arrangement, generation);
            let present = sight.arrangement | if sight.state == 0 { 0 } else { CENTRE };
            let parts = self.groups.regroup(
                leaf::ones(present as u64).map(|bit| (self.members[sight.sources[bit] as usize], 1 << bit)),
            );
            if next != 0 {
                cells.push((x, y, next));
                members.push(parts[0].0);
            }
            if next != 0 || sight.state != 0 {
                self.groups.entangle(&parts);
            } else if parts.len() > 1 {
                encounters.push((parts, generation));
            }
        }
        (self.cells, self.members) = (cells, members);
        self.elapsed += 1;
        self.review(encounters);
        if self.elapsed == HORIZONS[self.horizon] {
            let encounters = std::mem::take(&mut self.encounters);
            self.review(encounters);
        }
    }

    /// Merges groups around an empty cell if one of them alone would give birth there. Where three or more
    /// meet, two may yet become one, so those are kept to be looked at again.
    fn review(&mut self, encounters: Vec<(Parts, u64)>) {
        for (parts, generation) in encounters {
            let parts = self.groups.regroup(parts.into_iter());
            if parts.iter().any(|part| self.sparse.next_state(0, part.1, generation) != 0) {
                self.groups.entangle(&parts);
            } else if parts.len() > 2 {
                self.encounters.push((parts, generation));
            }
        }
    }

    /// Each group's root and starting cells.
    fn grouped(&mut self) -> Vec<(u32, Vec<Cell>)> {
        let mut groups = vec![Vec::new(); self.start.len()];
        (0..)
            .zip(&self.start)
            .for_each(|(member, &cell)| groups[self.groups.root(member) as usize].push(cell));
        (0..).zip(groups).filter(|(_, cells)| !cells.is_empty()).collect()
    }

    fn unsettled(&mut self) -> Vec<(u32, Vec<Cell>)> {
        let mut groups = self.grouped();
        groups.retain(|(root, _)| !self.groups.verdicts.contains_key(root));
        groups
    }

    fn examine(&mut self, root: u32, start: Vec<Cell>) {
        if self.regrouped.contains(&self.groups.root(root)) {
            return;
        }
        let (mut recurrence, mut cells) = (Recurrence::default(), start.clone());
        let identity = loop {
            match recurrence.observe(
                cells.clone(),
                &self.sparse.rule,
                self.first_generation + recurrence.elapsed,
            ) {
                Some(identity) => break identity,
                None if recurrence.elapsed > self.elapsed => return,
                None => cells = self.sparse.step(&cells, self.first_generation + recurrence.elapsed - 1),
            }
        };
        if identity.after > 0 && identity.period > 0 {
            return self.adopt_sparks(root, &start, cells, &identity);
        }
        let key = (Shape::new(start.clone(), &self.sparse.rule).fingerprint(), identity.period);
        let label = self.labels.entry(key).or_insert_with(|| {
            names::label(&self.sparse, &start, &identity, self.first_generation).unwrap_or_default()
        });
        self.groups.verdicts.insert(root, Verdict { identity, label: label.clone() });
    }

    /// A spark that dies without touching its object is not found by merging. But it is there whenever
    /// the object is back in its starting phase.
    fn adopt_sparks(&mut self, root: u32, start: &[Cell], mut cells: Vec<Cell>, identity: &Identity) {
        let elapsed = identity.after + identity.period;
        let whole_periods = elapsed.next_multiple_of(identity.period);
        for generation in elapsed..whole_periods {
            cells = self.sparse.step(&cells, self.first_generation + generation);
        }
        let (periods, grid) = ((whole_periods / identity.period) as i64, self.sparse.rule.topology);
        let at_start = |&(x, y, state): &Cell| {
            let (x, y) = (x - identity.dx * periods, y - identity.dy * periods);
            let member = *self.index.get(&grid.map_or(Some((x, y)), |grid| grid.locate(x, y))?)?;
            (self.start[member as usize].2 == state).then_some(member)
        };
        if let Some(members) = cells
            .iter()
            .map(at_start)
            .collect::<Option<Vec<u32>>>()
            .filter(|members| members.len() > start.len())
        {
            members.iter().for_each(|&member| self.groups.merge(root, member));
            self.regrouped.insert(self.groups.root(root));
        }
    }

    fn tallies(&mut self) -> Vec<Tally> {
        let mut tallies: Vec<Tally> = Vec::new();
        for (root, cells) in self.grouped() {
            let settled =
                self.groups.verdicts.remove(&root).filter(|verdict| verdict.identity.kind != Kind::Dies);
            let Verdict { mut identity, label } =
                settled.unwrap_or(Verdict { identity: Identity::default(), label: String::new() });
            let is_same = |tally: &Tally| {
                tally.label == label
                    && (tally.identity.kind, tally.identity.period) == (identity.kind, identity.period)
            };
            let place = tallies.iter().position(is_same).unwrap_or_else(|| {
                identity.name = names::lookup(&label, &self.sparse.rule);
                let sample = Shape::new(cells.clone(), &self.sparse.rule).cells;
                tallies.push(Tally { label, identity, count: 0, sample, cells: Vec::new() });
                tallies.len() - 1
            });
            tallies[place].count += 1;
            tallies[place].cells.extend(cells);
        }
        tallies.sort_by_key(|tally| std::cmp::Reverse(tally.count));
        tallies
    }
}

impl Job for Census {
    type Output = Vec<Tally>;

    /// It runs no engine, and its lists are bounded by [`MOST_CELLS`].
    fn work(&mut self, _memory_cap: usize) -> Result<Option<Vec<Tally>>> {
        Ok(self.advance())
    }

    fn progress(&self) -> Progress {
        let within_horizon = 100 * self.elapsed / HORIZONS[self.horizon];
        Progress::new(
            "Counting objects",
            100 * self.horizon as u64 + within_horizon,
            100 * HORIZONS.len() as u64,
        )
    }
}
