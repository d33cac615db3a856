//! Rules: what becomes of a cell, and on which grid.

mod hensel;
mod names;
mod parse;
mod table;
mod topology;

pub use names::NAMED_RULES;
pub use table::{CENTRE, Neighbourhood, Table};
pub use topology::{Join, Topology};

use crate::error::{Result, refuse};
use std::fmt;

/// A rule with its grid. It displays in Golly's canonical spelling.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rule {
    spelling: String,
    table: Table,
    neighbourhood: Neighbourhood,
    states: u16,
    /// `None` is the infinite plane.
    pub topology: Option<Topology>,
}

impl Rule {
    /// The spelling without the grid.
    pub fn spelling(&self) -> &str {
        &self.spelling
    }

    /// The name that people know this rule by.
    pub fn name(&self) -> Option<&'static str> {
        NAMED_RULES.iter().find(|named| named.rule == self.spelling).map(|named| named.name)
    }

    pub fn on(&self, topology: Option<Topology>) -> Self {
        Self { topology, ..self.clone() }
    }

    pub fn neighbourhood(&self) -> Neighbourhood {
        self.neighbourhood
    }

    /// The highest state: 1, or more in a Generations rule.
    pub fn last_state(&self) -> u8 {
        (self.states - 1) as u8
    }

    pub fn check_state(&self, state: u64) -> Result<u8> {
        let last = self.last_state();
        if state > last as u64 {
            refuse!(
                Argument,
                "State {state} is not in the rule {}, which has states 0 to {last}.",
                self.spelling
            );
        }
        Ok(state as u8)
    }

    /// The counts for birth and for survival, as bit sets, if the count of neighbours alone decides.
    #[cfg(feature = "page")]
    pub fn counts(&self) -> Option<[u16; 2]> {
        self.table.counts(self.neighbourhood)
    }

    /// The spelling of this rule with one count added to birth or survival, or taken away.
    #[cfg(feature = "page")]
    pub fn with_count_toggled(&self, survival: bool, count: u32) -> String {
        let mut counts = self.counts().unwrap_or_default();
        counts[survival as usize] ^= 1 << count.min(8);
        let [birth, survival] = counts.map(|set| {
            ('0'..='8')
                .zip(0..)
                .filter(|(_, count)| set >> count & 1 == 1)
                .map(|(digit, _)| digit)
                .collect::<String>()
        });
        let states = if self.states > 2 { format!("/{}", self.states) } else { String::new() };
        format!("B{birth}/S{survival}{states}{}", self.neighbourhood.suffix())
    }

    /// Whether empty space comes alive (B0), so that the cells are shown inverted.
    pub fn has_birth_on_zero(&self) -> bool {
        self.table.get(0)
    }

    /// The transitions of the cells as shown, from even and from odd generations.
    ///
    /// Under B0 all of empty space is born at once. As in Golly, such generations are stored inverted,
    /// which keeps the background empty: every generation if the background then stays alive, else
    /// every odd one.
    pub fn shown_tables(&self) -> [Table; 2] {
        let table = self.table;
        match (table.get(0), table.get(Table::ALL_ALIVE)) {
            (false, _) => [table; 2],
            (true, true) => [Table::from_fn(|cells| !table.get(cells ^ Table::ALL_ALIVE)); 2],
            (true, false) => [
                Table::from_fn(|cells| !table.get(cells)),
                Table::from_fn(|cells| table.get(cells ^ Table::ALL_ALIVE)),
            ],
        }
    }

    /// Whether even and odd generations follow different tables.
    pub fn alternates(&self) -> bool {
        self.table.get(0) && !self.table.get(Table::ALL_ALIVE)
    }

    /// A cell's next state, given whether its table says "alive". Dying cells ignore the table.
    pub fn next_state(&self, state: u8, lives: bool) -> u8 {
        match state {
            0 | 1 if lives => 1,
            0 => 0,
            _ => ((state as u16 + 1) % self.states) as u8,
        }
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.spelling)?;
        self.topology.map_or(Ok(()), |topology| write!(formatter, ":{topology}"))
    }
}
