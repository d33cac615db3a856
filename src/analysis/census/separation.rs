//! Separates some cells into objects.
//!
//! Every cell starts in a group of its own, and the cells are run with each carrying its group.
//! Groups merge where they act together: where a cell lives on with neighbours from several, or where
//! one alone would give another result. So the four quarters of a pulsar become one object, while two
//! blocks side by side stay two. A group is settled once it repeats itself when run alone, and has been
//! independent for a whole period. The run is lengthened for the groups that are not.

use super::forest::Forest;
use crate::analysis::identity::{Identity, Kind};
use crate::analysis::names;
use crate::analysis::recurrence::Recurrence;
use crate::analysis::shape::Cell;
use crate::analysis::sparse::Sparse;
use crate::pattern::leaf;
use crate::rule::CENTRE;
use rustc_hash::FxHashMap;
use std::rc::Rc;

/// The generations after which the groups are examined.
pub const HORIZONS: [u64; 5] = [4, 16, 64, 256, 1024];

/// No longer run is begun that would step more cells than this.
pub const MOST_CELL_STEPS: u64 = 3_000_000;

/// Nothing that repeats swells this much.
fn has_exploded(start: &[Cell], now: &[Cell]) -> bool {
    now.len() > 12 * start.len() + 400
}

pub struct Verdict {
    pub identity: Identity,
    /// The apgcode, with any other states spelt as live cells.
    pub label: String,
}

#[derive(Clone)]
pub struct Object {
    /// There is none if it has not settled, or dies.
    pub verdict: Option<Rc<Verdict>>,
    pub cells: Vec<Cell>,
}

/// What some cells are when nothing else is near.
pub struct Finding {
    pub objects: Vec<Object>,
    /// Every position that was occupied during the run.
    pub trail: Vec<(i64, i64)>,
    /// Whether a longer run would tell no more, or cost too much.
    pub is_final: bool,
    pub cell_steps: u64,
}

/// The groups around a position: a member of each, with its bits of the arrangement.
type Parts = smallvec::SmallVec<[(u32, usize); 4]>;

/// Groups of the starting cells.
struct Groups {
    forest: Forest,
    /// Kept at each group's root, and dropped when it merges.
    verdicts: Vec<Option<Rc<Verdict>>>,
}

impl Groups {
    fn root(&mut self, member: u32) -> u32 {
        self.forest.root(member)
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
    fn entangle(&mut self, parts: &[(u32, usize)]) -> bool {
        let merges = parts.len() > 1 && parts.iter().any(|part| self.verdicts[part.0 as usize].is_none());
        if merges {
            parts.iter().for_each(|part| self.merge(parts[0].0, part.0));
        }
        merges
    }

    fn merge(&mut self, a: u32, b: u32) {
        let (a, b) = (self.root(a), self.root(b));
        if a != b {
            self.forest.join(a, b);
            (self.verdicts[a as usize], self.verdicts[b as usize]) = (None, None);
        }
    }
}

/// Marks the positions in `visited` that had no cell at the start.
const REACHED_LATER: u32 = u32::MAX;

pub struct Separation {
    sparse: Rc<Sparse>,
    first_generation: u64,
    start: Vec<Cell>,
    /// Each position that has been occupied, with its place in `start`.
    visited: FxHashMap<(i64, i64), u32>,
    groups: Groups,
    /// The cells after `elapsed` generations, with a member of each one's group.
    cells: Vec<Cell>,
    members: Vec<u32>,
    /// Empty cells where three or more groups met, each with its generation.
    encounters: Vec<(Parts, u64)>,
    elapsed: u64,
    cell_steps: u64,
    horizon: usize,
    last_horizon: usize,
    /// The groups still to be examined at this horizon, by root.
    waiting: Option<Vec<(u32, Vec<Cell>)>>,
    /// The roots of groups that took in sparks at this horizon, and so are not what `waiting` says. They
    /// bring another round of examinations.
    regrouped: Vec<u32>,
}

impl Separation {
    /// Under a rule that is not life-like, nothing tells which cells act together, so all are one group.
    pub fn new(sparse: Rc<Sparse>, start: Vec<Cell>, generation: u64, last_horizon: usize) -> Self {
        let members: Vec<u32> = (0..start.len() as u32).collect();
        let mut groups = Groups { forest: Forest::new(start.len()), verdicts: vec![None; start.len()] };
        if !sparse.rule.is_life_like() {
            members.iter().for_each(|&member| groups.merge(0, member));
        }
        Self {
            sparse,
            first_generation: generation,
            visited: start.iter().map(|&(x, y, _)| (x, y)).zip(0..).collect(),
            groups,
            cells: start.clone(),
            start,
            members,
            encounters: Vec::new(),
            elapsed: 0,
            cell_steps: 0,
            horizon: 0,
            last_horizon,
            waiting: None,
            regrouped: Vec::new(),
        }
    }

    /// About the most memory that [`Self::advance`] can add: a survey, and lists that double.
    pub fn bytes_to_go_on(&self) -> usize {
        const BYTES_TO_SURVEY_A_CELL: usize = 1500;
        self.cells.len().max(self.start.len()) * BYTES_TO_SURVEY_A_CELL
            + self.visited.len() * 64
            + size_of_val(&self.encounters[..]) * 2
    }

    /// Runs one generation, or examines one group.
    pub fn advance(&mut self) -> Option<Finding> {
        if self.horizon > 0 && has_exploded(&self.start, &self.cells) {
            return Some(self.finding(true));
        }
        if self.elapsed < HORIZONS[self.horizon] {
            self.step();
            return None;
        }
        if self.waiting.is_none() {
            self.review_encounters();
            self.waiting = Some(self.unsettled());
        }
        if let Some((root, cells)) = self.waiting.as_mut()?.pop() {
            self.examine(root, cells);
            return None;
        }
        self.waiting = None;
        if !std::mem::take(&mut self.regrouped).is_empty() {
            return None;
        }
        let cells = self.cells.len().max(self.start.len()) as u64;
        let is_affordable = |&generations: &u64| generations * cells <= MOST_CELL_STEPS;
        let is_final =
            self.unsettled().is_empty() || !HORIZONS.get(self.horizon + 1).is_some_and(is_affordable);
        if is_final || self.horizon == self.last_horizon {
            return Some(self.finding(is_final));
        }
        self.horizon += 1;
        None
    }

    fn step(&mut self) {
        let generation = self.first_generation + self.elapsed;
        self.cell_steps += self.cells.len() as u64;
        self.elapsed += 1;
        if self.sparse.rule.is_life_like() {
            self.step_with_groups(generation);
        } else {
            self.cells = self.sparse.step(&self.cells, generation);
        }
        for &(x, y, _) in &self.cells {
            self.visited.entry((x, y)).or_insert(REACHED_LATER);
        }
    }

    fn step_with_groups(&mut self, generation: u64) {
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
                encounters.push(parts);
            }
        }
        (self.cells, self.members) = (cells, members);
        for parts in encounters {
            let parts = self.groups.regroup(parts.into_iter());
            if parts.len() > 2 {
                self.encounters.push((parts, generation));
            } else if parts.iter().any(|part| self.gives_birth(part.1, generation)) {
                self.groups.entangle(&parts);
            }
        }
    }

    fn gives_birth(&self, arrangement: usize, generation: u64) -> bool {
        self.sparse.next_state(0, arrangement, generation) != 0
    }

    /// A group that alone would give birth in an empty cell needs another to prevent it. Where it has no choice
    /// comes first, as that may provide for the other places too.
    fn review_encounters(&mut self) {
        let mut may_choose = false;
        loop {
            let mut has_merged = false;
            for (parts, generation) in &self.encounters {
                let mut parts = self.groups.regroup(parts.iter().copied());
                let Some(needy) = parts.iter().position(|part| self.gives_birth(part.1, *generation)) else {
                    continue;
                };
                parts.swap(0, needy);
                let helper =
                    parts[1..].iter().find(|other| !self.gives_birth(parts[0].1 | other.1, *generation));
                has_merged |= match helper {
                    Some(_) if parts.len() > 2 && !may_choose => false,
                    Some(&helper) => self.groups.entangle(&[parts[0], helper]),
                    None => self.groups.entangle(&parts),
                };
            }
            if may_choose && !has_merged {
                return;
            }
            may_choose = !has_merged;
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
        groups.retain(|(root, _)| self.groups.verdicts[*root as usize].is_none());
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
                None if recurrence.elapsed > self.elapsed || has_exploded(&start, &cells) => return,
                None => cells = self.sparse.step(&cells, self.first_generation + recurrence.elapsed - 1),
            }
            self.cell_steps += cells.len() as u64;
        };
        if identity.after > 0 && identity.period > 0 {
            return self.adopt_sparks(root, &start, cells, &identity);
        }
        let (rule, generation) = (&self.sparse.rule, self.first_generation);
        let label = names::label(&self.sparse, &start, &identity, generation).unwrap_or_default();
        let identity = Identity {
            name: names::lookup(&label, rule),
            apgcode: (rule.last_state() == 1).then(|| label.clone()),
            ..identity
        };
        self.groups.verdicts[root as usize] = Some(Rc::new(Verdict { identity, label }));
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
        // They count as part of the trail, as a ship's sparks may lie behind it on another island.
        let at_start = |&(x, y, state): &Cell| {
            let (x, y) = (x - identity.dx * periods, y - identity.dy * periods);
            let position = grid.map_or(Some((x, y)), |grid| grid.locate(x, y))?;
            let member = *self.visited.entry(position).or_insert(REACHED_LATER);
            (self.start.get(member as usize)?.2 == state).then_some(member)
        };
        let found: Vec<u32> = cells.iter().filter_map(at_start).collect();
        if found.len() == cells.len() && found.len() > start.len() {
            found.iter().for_each(|&member| self.groups.merge(root, member));
            self.regrouped.push(self.groups.root(root));
        }
    }

    fn finding(&mut self, is_final: bool) -> Finding {
        let objects = self.grouped().into_iter().map(|(root, cells)| {
            let verdict = self.groups.verdicts[root as usize].take();
            Object { verdict: verdict.filter(|verdict| verdict.identity.kind != Kind::Dies), cells }
        });
        let trail = self.visited.keys().copied().collect();
        Finding { objects: objects.collect(), trail, is_final, cell_steps: self.cell_steps }
    }
}
