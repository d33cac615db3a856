//! Counts a board's objects by kind.

use super::islands::{BYTES_FOR_A_CELL, Islands, Memory};
use super::separation::Object;
use crate::analysis::identify::MOST_CELLS;
use crate::analysis::identity::{Identity, Kind, Tally};
use crate::analysis::shape::{Shape, list};
use crate::base::error::{Result, refuse};
use crate::base::job::Job;
use crate::base::memory;
use crate::pattern::Document;
use crate::rule::Rule;
use std::rc::Rc;

/// The most common kind comes first.
pub fn tallies(objects: Vec<Object>, rule: &Rule) -> Vec<Tally> {
    let mut tallies: Vec<Tally> = Vec::new();
    for Object { verdict, cells } in objects {
        let label = verdict.as_ref().map_or("", |verdict| &verdict.label);
        let mut place = tallies.iter().position(|tally| tally.label == label).unwrap_or_else(|| {
            tallies.push(Tally {
                identity: verdict.as_ref().map_or_else(Identity::default, |verdict| verdict.identity.clone()),
                count: 0,
                label: label.to_owned(),
                sample: Shape::new(cells.clone(), rule).cells,
                cells: Vec::new(),
            });
            tallies.len() - 1
        });
        tallies[place].count += 1;
        tallies[place].cells.extend(cells);
        // Kept in order, so that the common kinds are also the first to be compared.
        while place > 0 && tallies[place - 1].count < tallies[place].count {
            tallies.swap(place - 1, place);
            place -= 1;
        }
    }
    tallies
}

/// The objects that there are more of than before. They are nowhere in particular.
pub fn surplus(mut later: Vec<Tally>, earlier: &[Tally]) -> Vec<Tally> {
    for tally in &mut later {
        let were = earlier.iter().find(|other| other.label == tally.label).map_or(0, |other| other.count);
        (tally.count, tally.cells) = (tally.count.saturating_sub(were), Vec::new());
    }
    later.retain(|tally| tally.count > 0 && tally.identity.kind != Kind::Unknown);
    later
}

pub struct Census(Islands);

impl Census {
    pub fn new(document: &Document) -> Result<Self> {
        Self::remembering(document, Memory::new(&document.rule))
    }

    /// For one of many boards under the memory's rule and grid: each shape is examined only once.
    pub fn remembering(document: &Document, memory: Rc<Memory>) -> Result<Self> {
        if document.pattern.population() > MOST_CELLS {
            refuse!(
                Limit,
                "There are too many cells to examine: the limit is {MOST_CELLS}. Select a part of the board."
            );
        }
        memory::make_room(document.pattern.population() as usize * BYTES_FOR_A_CELL)?;
        Ok(Self(Islands::new(list(&document.pattern), document.generation, memory, u64::MAX)))
    }
}

impl Job for Census {
    type Output = Vec<Tally>;

    /// Its lists are bounded by [`MOST_CELLS`].
    fn work(&mut self, _memory_cap: usize) -> Result<Option<Vec<Tally>>> {
        memory::make_room(self.0.bytes_to_go_on())?;
        Ok(self.0.advance().map(|objects| tallies(objects, self.0.memory.rule())))
    }

    fn progress(&self) -> crate::base::job::Progress {
        let horizons = super::separation::HORIZONS.len();
        crate::base::job::Progress::new("Counting objects", self.0.horizon as u64, horizons as u64)
    }
}
