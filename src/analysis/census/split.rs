//! Splits cells that repeat together into the smallest groups that each run the same alone.
//!
//! Cells that touch, in one phase or from one to the next, start in one group. Each group is then run alone. Where
//! it first departs from its part in the whole, it needs a neighbour, and the two are merged. So the four quarters
//! of a pulsar become one object, while two blocks side by side stay two. The rule is only ever run, never read,
//! so this works for every family.

use super::forest::Forest;
use crate::analysis::run::Run;
use crate::analysis::shape::{Cell, located, moved, neighbour};
use crate::base::error::Result;
use crate::base::geometry::Rect;
use crate::base::job::Pacer;
use crate::rule::{CENTRE, Rule, Table};
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::BTreeMap;

/// How many positions are searched for the neighbours that a group needs, at most, beyond one neighbourhood.
const MOST_POSITIONS_SEARCHED: u128 = 4096;

type Phases = Vec<Vec<Cell>>;

/// Each cell of each phase is a member of the forest.
struct Whole<'a> {
    phases: &'a Phases,
    /// Each phase's first member.
    firsts: Vec<u32>,
    shift: (i64, i64),
    rule: &'a Rule,
    generation: u64,
    pacer: &'a Pacer,
}

/// A cell that a group gets wrong when it steps alone from a phase, and the groups around that cell.
struct Need {
    group: u32,
    phase: usize,
    position: (i64, i64),
    others: Vec<u32>,
}

impl Whole<'_> {
    /// The cells of a group in a phase. The one after the last is the first, moved.
    fn in_phase(&self, group: &Phases, phase: usize) -> FxHashSet<Cell> {
        let shift = if phase == group.len() { self.shift } else { (0, 0) };
        moved(&group[phase % group.len()], shift).map(|cell| located(cell, self.rule.topology)).collect()
    }

    fn members(&self, phase: usize) -> FxHashMap<(i64, i64), (u32, u8)> {
        self.phases[phase]
            .iter()
            .zip(self.firsts[phase]..)
            .map(|(&(x, y, state), member)| ((x, y), (member, state)))
            .collect()
    }

    async fn touching(&self) -> Forest {
        let (period, grid) = (self.phases.len(), self.rule.topology);
        let mut forest = Forest::new(self.phases.iter().map(Vec::len).sum());
        let seen = self.rule.neighbourhood().mask() | CENTRE;
        // Under Generations, a dying cell is no neighbour.
        let counts = |state: u8, bit: usize| state == 1 || bit == CENTRE || !self.rule.is_life_like();
        for phase in 0..period {
            let (members, next) = (self.members(phase), (phase + 1) % period);
            let later = moved(&self.phases[next], if next == 0 { self.shift } else { (0, 0) });
            let now = self.phases[phase].iter().copied().zip(self.firsts[phase]..);
            for (cell, member) in now.chain(later.zip(self.firsts[next]..)) {
                for (dx, dy, bit) in Table::offsets().filter(|offset| seen & offset.2 != 0) {
                    let other = neighbour(cell.0 + dx, cell.1 + dy, grid).and_then(|at| members.get(&at));
                    if let Some(&(other, _)) = other.filter(|other| counts(other.1, bit)) {
                        forest.join(member, other);
                    }
                }
            }
            self.pacer.spend(4 * members.len() as u64).await;
        }
        forest
    }

    /// Each group's phases, by its root.
    fn groups(&self, forest: &mut Forest) -> BTreeMap<u32, Phases> {
        let mut groups = BTreeMap::new();
        for (phase, cells) in self.phases.iter().enumerate() {
            for (&cell, member) in cells.iter().zip(self.firsts[phase]..) {
                groups.entry(forest.root(member)).or_insert_with(|| vec![Vec::new(); self.phases.len()])
                    [phase]
                    .push(cell);
            }
        }
        groups
    }

    /// The phase from which a group first steps wrongly when it is alone, and the positions that are wrong.
    async fn departure(&self, group: &Phases) -> Result<Option<(usize, Vec<(i64, i64)>)>> {
        let mut run = Run::of(&group[0], self.rule, self.generation, self.pacer)?;
        for phase in 0..group.len() {
            run.step().await?;
            let alone: FxHashSet<Cell> = run.cells().await?.into_iter().collect();
            let mut wrong: Vec<_> = alone
                .symmetric_difference(&self.in_phase(group, phase + 1))
                .map(|&(x, y, _)| (x, y))
                .collect();
            if !wrong.is_empty() {
                wrong.sort_unstable();
                return Ok(Some((phase, wrong)));
            }
        }
        Ok(None)
    }

    /// What the groups need that are not known to be `independent`.
    async fn needs(
        &self,
        groups: &BTreeMap<u32, Phases>,
        forest: &mut Forest,
        independent: &mut FxHashSet<u32>,
    ) -> Result<Vec<Need>> {
        let (mut needs, mut members) = (Vec::new(), FxHashMap::default());
        let around = |(x, y)| Rect::new(x, y, 1, 1).widened(self.rule.reach() as u64);
        for (&group, phases) in groups {
            if independent.contains(&group) {
                continue;
            }
            let Some((phase, wrong)) = self.departure(phases).await? else {
                independent.insert(group);
                continue;
            };
            let members = members.entry(phase).or_insert_with(|| self.members(phase));
            for position in
                wrong.into_iter().take(1 + (MOST_POSITIONS_SEARCHED / around((0, 0)).area()) as usize)
            {
                let near = around(position)
                    .positions()
                    .filter_map(|(x, y)| members.get(&neighbour(x, y, self.rule.topology)?));
                let mut others: Vec<u32> =
                    near.map(|&(member, _)| forest.root(member)).filter(|&other| other != group).collect();
                others.sort_unstable();
                others.dedup();
                needs.push(Need { group, phase, position, others });
            }
        }
        Ok(needs)
    }

    /// One of the groups around that is enough to put the cell right, or else all of them.
    async fn helpers(&self, need: &Need, groups: &BTreeMap<u32, Phases>) -> Result<Vec<u32>> {
        let (x, y) = need.position;
        let wanted =
            self.in_phase(self.phases, need.phase + 1).into_iter().find(|cell| (cell.0, cell.1) == (x, y));
        for &other in &need.others {
            let cells = [need.group, other].map(|group| &groups[&group][need.phase][..]).concat();
            let mut run =
                Run::of(&cells, self.rule, self.generation.wrapping_add(need.phase as u64), self.pacer)?;
            run.step().await?;
            if run.engine.get(x, y) == wanted.map_or(0, |cell| cell.2) {
                return Ok(vec![other]);
            }
        }
        // With none around, empty space itself comes alive, and no part can stand alone.
        Ok(if need.others.is_empty() { groups.keys().copied().collect() } else { need.others.clone() })
    }

    /// A group's phases up to its own period, which may divide the whole's, and how far it moves in that.
    fn shortened(&self, mut group: Phases) -> (Phases, (i64, i64)) {
        let ((dx, dy), whole) = (self.shift, group.len() as i64);
        let shift_in = |period: i64| (dx * period / whole, dy * period / whole);
        let repeats = |&period: &i64| {
            let first = moved(&group[0], shift_in(period)).map(|cell| located(cell, self.rule.topology));
            [whole, dx * period, dy * period]
                .iter()
                .zip([period, whole, whole])
                .all(|(count, unit)| count % unit == 0)
                && !(self.rule.alternates() && period % 2 == 1)
                && first.collect::<FxHashSet<_>>() == self.in_phase(&group, period as usize)
        };
        let period = (1..whole).find(repeats).unwrap_or(whole);
        group.truncate(period as usize);
        (group, shift_in(period))
    }
}

/// Gives each object's phases, and how far it moves in its period.
pub async fn split(
    phases: Phases,
    shift: (i64, i64),
    rule: &Rule,
    generation: u64,
    pacer: &Pacer,
) -> Result<Vec<(Phases, (i64, i64))>> {
    let firsts = phases
        .iter()
        .scan(0, |count, cells| Some(std::mem::replace(count, *count + cells.len() as u32)))
        .collect();
    let whole = Whole { phases: &phases, firsts, shift, rule, generation, pacer };
    let (mut forest, mut independent) = (whole.touching().await, FxHashSet::default());
    loop {
        let groups = whole.groups(&mut forest);
        pacer.spend(phases.iter().map(Vec::len).sum::<usize>() as u64).await;
        let mut needs = if groups.len() > 1 {
            whole.needs(&groups, &mut forest, &mut independent).await?
        } else {
            Vec::new()
        };
        if needs.is_empty() {
            return Ok(groups.into_values().map(|group| whole.shortened(group)).collect());
        }
        // Merges that leave no choice come first, as they may provide for the other needs too.
        if needs.iter().any(|need| need.others.len() == 1) {
            needs.retain(|need| need.others.len() == 1);
        } else {
            needs.dedup_by_key(|need| need.group);
        }
        for need in needs {
            let helpers = if need.others.len() == 1 {
                need.others.clone()
            } else {
                whole.helpers(&need, &groups).await?
            };
            for helper in helpers {
                independent.remove(&helper);
                forest.join(need.group, helper);
            }
        }
    }
}
