//! What a board holds, and its count by kind.

use crate::analysis::identity::{Identity, Tally};
use crate::analysis::object::Object;
use crate::analysis::shape::{Cell, Shape};
use crate::rule::Rule;
use rustc_hash::FxHashMap;

#[derive(Clone, Debug, Default)]
pub struct Census {
    /// Those of one velocity never disturb each other.
    pub objects: Vec<Object>,
    /// Areas that were not seen to repeat.
    pub unsettled: Vec<Vec<Cell>>,
}

impl Census {
    /// The most common kind comes first, and equals go by their labels. The cells are those of `generation`.
    pub fn tallies(&self, rule: &Rule, generation: u64) -> Vec<Tally> {
        let unknown = Identity::default();
        let objects = self.objects.iter().map(|object| {
            (&*object.orbit.label, object.identity(), object.cells_at(generation, rule.topology).collect())
        });
        let (mut tallies, mut places) = (Vec::<Tally>::new(), FxHashMap::default());
        for (label, identity, cells) in
            objects.chain(self.unsettled.iter().map(|area| ("", &unknown, area.clone())))
        {
            let place = *places.entry(label).or_insert_with(|| {
                let (identity, sample) = (identity.clone(), Shape::new(Vec::clone(&cells), rule).cells);
                tallies.push(Tally {
                    identity,
                    count: 0,
                    label: label.to_owned(),
                    sample,
                    cells: Vec::new(),
                });
                tallies.len() - 1
            });
            tallies[place].count += 1;
            tallies[place].cells.extend(cells);
        }
        tallies.sort_by(|a, b| (b.count, &a.label).cmp(&(a.count, &b.label)));
        tallies
    }
}
