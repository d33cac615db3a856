//! The wiring of the board's circuit, and its truth table.

use super::board::Board;
use crate::circuit::Wiring;
use crate::pattern::About;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

#[derive(Default)]
pub struct Console {
    /// What the wiring was read from.
    about: Arc<About>,
    wiring: Option<Wiring>,
    table: BTreeMap<u32, Vec<bool>>,
    /// The editions of the board that the table holds for. They differ only in their switches.
    editions: BTreeSet<u32>,
}

impl Console {
    pub fn adapt_to(&mut self, board: &Board) {
        let about = &board.universe().about;
        if !Arc::ptr_eq(about, &self.about) {
            (self.about, self.wiring) = (about.clone(), Wiring::read(about));
        }
    }

    /// Under another rule, the parts are just cells.
    pub fn wiring(&self, board: &Board) -> Option<&Wiring> {
        self.wiring.as_ref().filter(|_| board.rule().name() == Some("Life"))
    }

    /// Any edit but a switch's makes it another circuit, with a new table.
    pub fn enter(&mut self, edition: u32, entry: Option<(u32, Vec<bool>)>) {
        if !self.editions.contains(&edition) {
            (self.table, self.editions) = (BTreeMap::new(), BTreeSet::from([edition]));
        }
        self.table.extend(entry);
    }

    pub fn note_switched(&mut self, edition: u32) {
        self.editions.insert(edition);
    }

    pub fn lamps_in_row(&self, row: u32) -> Option<&[bool]> {
        self.table.get(&row).map(Vec::as_slice)
    }
}
