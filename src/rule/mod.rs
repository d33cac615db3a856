//! Rules: what becomes of a cell, and on which grid.

mod editing;
mod file;
mod hensel;
mod local;
mod marks;
mod names;
mod options;
mod parse;
pub(crate) mod range;
mod table;
mod topology;

pub use editing::{RuleControls, RuleEdit};
pub use file::{Icons, begins_as_rule_file};
pub use hensel::Conditions;
pub use local::LocalRule;
pub use marks::{BOUNDARY, Marks};
pub use names::{is_known_name, named_rule};
pub use options::Options;
pub use range::RangeRule;
pub use table::{CENTRE, Neighbourhood, Table};
pub use topology::{Join, LONGEST_SIDE, Topology};

use crate::base::error::{Result, refuse};
use file::RuleFile;
use std::fmt;
use std::sync::Arc;

#[derive(Clone, Debug)]
pub enum Transition {
    /// Two states, with any more as ages or as marks.
    Table {
        table: Table,
        marks: Option<Marks>,
    },
    /// Every rule file compiles to a decision tree.
    Tree {
        file: Arc<RuleFile>,
        is_built_in: bool,
    },
    Range(Arc<RangeRule>),
}

/// A rule with its grid. It displays in Golly's canonical spelling.
#[derive(Clone, Debug)]
pub struct Rule {
    spelling: String,
    transition: Transition,
    neighbourhood: Neighbourhood,
    states: u16,
    /// `None` is the infinite plane.
    pub topology: Option<Topology>,
}

/// The spelling says all, except of rule files, where two texts can have one name.
impl PartialEq for Rule {
    fn eq(&self, other: &Self) -> bool {
        let is_same_text = match (self.own_text(), other.own_text()) {
            (Some(ours), Some(theirs)) => {
                std::ptr::eq(ours, theirs) || bare_lines(ours).eq(bare_lines(theirs))
            }
            (ours, theirs) => ours == theirs,
        };
        self.spelling == other.spelling && self.topology == other.topology && is_same_text
    }
}

/// A rule file loses the blanks around its lines when it travels inside a pattern.
fn bare_lines(text: &str) -> impl Iterator<Item = &str> {
    text.trim_end().lines().map(str::trim)
}

impl Rule {
    /// The spelling without the grid.
    pub fn spelling(&self) -> &str {
        &self.spelling
    }

    /// The name that people know this rule by.
    pub fn name(&self) -> Option<&'static str> {
        names::name_of(&self.spelling)
    }

    pub fn transition(&self) -> &Transition {
        &self.transition
    }

    /// The text of a rule file that must travel with its patterns, as it is not built in.
    pub fn own_text(&self) -> Option<&str> {
        match &self.transition {
            Transition::Tree { file, is_built_in: false } => Some(&file.text),
            _ => None,
        }
    }

    /// Options under which this rule's spelling gives this rule again.
    pub fn known_to(&self, options: &Options) -> Options {
        let own = self.own_text().map(|text| (self.spelling.clone(), text.to_owned()));
        options.with_files(own.into_iter().collect()).marks(options.keeps_marks || self.has_trails())
    }

    pub fn on(&self, topology: Option<Topology>) -> Self {
        Self { topology, ..self.clone() }
    }

    /// The grid, if it ends both ways.
    pub fn finite_grid(&self) -> Option<Topology> {
        self.topology.filter(|grid| grid.is_finite())
    }

    /// Refuses a grid that this rule cannot run on.
    pub fn check_grid(&self) -> Result<()> {
        let spelling = &self.spelling;
        let fills_empty_space = match &self.transition {
            Transition::Table { marks: Some(marks), .. } if self.alternates() => {
                refuse!(
                    Unsupported,
                    "With birth on 0, {} needs survival on all neighbours too.",
                    marks.suffix()
                )
            }
            Transition::Table { .. } => false,
            Transition::Tree { file, .. } => file.tree.next([0; 9]) != 0,
            Transition::Range(rule) => {
                let is_sound =
                    |grid: Topology| !grid.is_twisted() && grid.width.min(grid.height) >= 2 * rule.range;
                if !self.topology.is_none_or(is_sound) {
                    let side = 2 * rule.range;
                    refuse!(
                        Unsupported,
                        "The rule {spelling} needs the plane, or a plain torus or dead border of at least {side}×{side}."
                    );
                }
                rule.has_birth_on_zero() && !rule.is_shown_inverted()
            }
        };
        if fills_empty_space && self.finite_grid().is_none() {
            refuse!(
                Unsupported,
                "The rule {spelling} gives birth in empty space, so it needs a grid, such as {spelling}:T100,100."
            );
        }
        Ok(())
    }

    /// Whether an endless grid is run as a finite one that grows, and so has a limit.
    pub fn needs_window(&self) -> bool {
        self.finite_grid().is_none()
            && (self.topology.is_some() || matches!(self.transition, Transition::Range(_)))
    }

    /// Of the nearest eight. A range rule looks further.
    pub fn neighbourhood(&self) -> Neighbourhood {
        self.neighbourhood
    }

    /// How far a cell's influence travels in a generation.
    pub fn reach(&self) -> u32 {
        if let Transition::Range(rule) = &self.transition { rule.range } else { 1 }
    }

    /// The highest state.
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

    /// Whether it is History or Super, where odd states are alive and the others only marks.
    pub fn has_trails(&self) -> bool {
        matches!(self.transition, Transition::Table { marks: Some(Marks::History | Marks::Super), .. })
    }

    /// The two-state rule under History or Super; any other rule as it is.
    pub fn without_trails(&self) -> Self {
        let Transition::Table { table, marks: Some(marks @ (Marks::History | Marks::Super)) } =
            self.transition
        else {
            return self.clone();
        };
        let base = self.spelling.strip_suffix(marks.suffix()).unwrap_or(&self.spelling);
        let spelling = if base == "Life" { "B3/S23" } else { base }.to_owned();
        Self { spelling, transition: Transition::Table { table, marks: None }, states: 2, ..self.clone() }
    }

    /// Whether live cells alone decide, by a table: the B/S and Generations families.
    pub fn is_life_like(&self) -> bool {
        matches!(self.transition, Transition::Table { marks: None, .. })
    }

    /// Whether empty space comes alive (B0), so that the cells are shown inverted.
    pub fn is_shown_inverted(&self) -> bool {
        match &self.transition {
            Transition::Table { table, .. } => table.get(0),
            Transition::Range(rule) => rule.is_shown_inverted(),
            Transition::Tree { .. } => false,
        }
    }

    /// The transitions of the live cells as shown, from even and from odd generations, if a table gives them.
    ///
    /// Under B0 all of empty space is born at once. As in Golly, such generations are stored inverted,
    /// which keeps the background empty: every generation if the background then stays alive, else
    /// every odd one.
    pub fn shown_tables(&self) -> Option<[Table; 2]> {
        let Transition::Table { table, .. } = self.transition else { return None };
        Some(match (table.get(0), table.get(Table::ALL_ALIVE)) {
            (false, _) => [table; 2],
            (true, true) => [Table::from_fn(|cells| !table.get(cells ^ Table::ALL_ALIVE)); 2],
            (true, false) => [
                Table::from_fn(|cells| !table.get(cells)),
                Table::from_fn(|cells| table.get(cells ^ Table::ALL_ALIVE)),
            ],
        })
    }

    /// Whether even and odd generations follow different tables.
    pub fn alternates(&self) -> bool {
        match &self.transition {
            Transition::Table { table, .. } => table.get(0) && !table.get(Table::ALL_ALIVE),
            Transition::Range(rule) => rule.alternates(),
            Transition::Tree { .. } => false,
        }
    }

    /// The step from a generation, unless it looks further than the nearest eight cells.
    pub fn local(&self, generation: u64) -> Option<LocalRule> {
        let table = || Some(self.shown_tables()?[generation as usize % 2]);
        Some(match &self.transition {
            Transition::Table { marks: None, .. } => {
                LocalRule::Ageing { table: table()?, states: self.states }
            }
            &Transition::Table { marks: Some(marks), .. } => {
                LocalRule::Marked { table: table()?, neighbours: self.neighbourhood.mask(), marks }
            }
            Transition::Tree { file, .. } => LocalRule::Tree(file.clone()),
            Transition::Range(_) => return None,
        })
    }

    /// A cell's next state in a life-like rule, given whether its table says "alive".
    pub fn next_state(&self, state: u8, lives: bool) -> u8 {
        local::aged(state, lives, self.states)
    }

    /// The counts for birth and for survival, as bit sets, if the count of neighbours alone decides.
    pub fn counts(&self) -> Option<[u16; 2]> {
        let Transition::Table { table, .. } = self.transition else { return None };
        table.counts(self.neighbourhood)
    }

    pub fn is_hexagonal(&self) -> bool {
        matches!(self.neighbourhood, Neighbourhood::Hexagonal | Neighbourhood::Tripod)
    }
}

/// What the page shows of a rule.
impl Rule {
    pub fn is_alive(&self, state: u8) -> bool {
        match self.transition {
            Transition::Tree { .. } => state != 0,
            _ if self.has_trails() => state % 2 == 1,
            _ => state == 1,
        }
    }

    /// Each state's colour as 0xRRGGBB, for a rule that has its own.
    pub fn colours(&self) -> Option<Vec<u32>> {
        match &self.transition {
            Transition::Table { marks, .. } => {
                marks.map(|marks| (0..=self.last_state()).map(|state| marks.describe(state).1).collect())
            }
            Transition::Tree { file, .. } => Some(file.appearance.colours.clone()),
            Transition::Range(_) => None,
        }
    }

    /// Smallest first.
    pub fn icons(&self) -> &[Icons] {
        if let Transition::Tree { file, .. } = &self.transition { &file.appearance.icons } else { &[] }
    }

    pub fn state_name(&self, state: u8) -> String {
        match (&self.transition, state) {
            (Transition::Table { marks: Some(marks), .. }, _) => marks.describe(state).0.to_owned(),
            (Transition::Tree { file, .. }, _) => match file.appearance.names[state as usize].as_str() {
                "" => format!("State {state}"),
                name => name.to_owned(),
            },
            (_, 0) => "Dead".to_owned(),
            (_, 1) => "Alive".to_owned(),
            _ => format!("Dying {}", state - 1),
        }
    }

    /// Its rule file, built in or not.
    pub fn file(&self) -> Option<&RuleFile> {
        if let Transition::Tree { file, .. } = &self.transition { Some(file) } else { None }
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.spelling)?;
        self.topology.map_or(Ok(()), |topology| write!(formatter, ":{topology}"))
    }
}
