//! History, Super and Investigator: extra states that ride on a two-state rule.
//!
//! In History and Super, odd states are alive and the base rule decides on that alone; the states only
//! record what has happened. State 6 is the exception, as it kills its neighbours. In Investigator, the
//! extra states stay as they are and overrule the base rule around them.

use super::table::{CENTRE, Table};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Marks {
    History,
    Super,
    Investigator,
}

pub const BOUNDARY: u8 = 6;

#[rustfmt::skip]
const SUPER_STATES: [(&str, u32); 26] = [
    ("Off", 0x303030), ("On", 0x00ff00), ("History", 0x0000a0), ("Marked on", 0xffd8ff), ("Marked off", 0xff0000),
    ("Start", 0xffff00), ("Boundary", 0x606060), ("No-trail marker on", 0xff69b4), ("No-trail marker off", 0x800080),
    ("On 2", 0x00bfff), ("Trail 2", 0x004080), ("On 3", 0x40e0d0), ("Trail 3", 0x008040), ("No trail 1", 0xffffff),
    ("Vanishing label", 0xff6347), ("No trail 2", 0xfa8072), ("Removable label", 0xdb7093), ("No trail 3", 0xffa500),
    ("Cycling label 1", 0xf5deb3), ("No trail 4", 0x00ffff), ("Cycling label 2", 0xc0c0c0), ("No trail 5", 0xc0ff80),
    ("Cycling label 3", 0xffb6c1), ("No trail 6", 0x00ff7f), ("Hidden label", 0x010101), ("No trail 7", 0xff007f),
];

#[rustfmt::skip]
const INVESTIGATOR_STATES: [(&str, u32); 21] = [
    ("Off", 0x000000), ("On", 0x00ec5b), ("Killer on", 0x00c0fe), ("Killer off", 0xfe0000), ("Eternal on", 0xfefefe),
    ("Eternal off", 0x4b4b4b), ("p2 killer on", 0xef29fe), ("p2 killer off", 0x400080), ("Egg on", 0xfee600),
    ("Egg off", 0x968000), ("p2 on", 0x82c800), ("p2 off", 0x007828), ("p2 egg on", 0xfe8c00), ("p2 egg off", 0x8c4600),
    ("Inverter", 0x0000fe), ("Catalyst", 0xc0c0c0), ("Catalyst killer", 0x808080), ("Births on", 0xfe708c),
    ("Births off", 0xae00a8), ("p2 births on", 0x00987f), ("p2 births off", 0x00493b),
];

/// Some states, a bit each.
#[derive(Clone, Copy, PartialEq, Eq)]
struct States(u32);

impl States {
    const ODD: Self = Self(0xaaaa_aaaa);

    const fn of(states: &[u8]) -> Self {
        match states {
            [] => Self(0),
            [first, rest @ ..] => Self(1 << *first | Self::of(rest).0),
        }
    }

    fn has(self, state: u8) -> bool {
        self.0 >> state & 1 == 1
    }

    fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }
}

impl Marks {
    pub const ALL: [Self; 3] = [Self::History, Self::Super, Self::Investigator];

    pub fn suffix(self) -> &'static str {
        match self {
            Self::History => "History",
            Self::Super => "Super",
            Self::Investigator => "Investigator",
        }
    }

    pub fn states(self) -> u16 {
        match self {
            Self::History => 7,
            Self::Super => 26,
            Self::Investigator => 21,
        }
    }

    /// A state's usual name and colour.
    pub fn describe(self, state: u8) -> (&'static str, u32) {
        match (self, state) {
            (Self::History, 2) => ("History", 0x000080),
            (Self::History, 3) => ("Marked on", 0xd8ffd8),
            (Self::Investigator, _) => INVESTIGATOR_STATES[state as usize],
            _ => SUPER_STATES[state as usize],
        }
    }

    /// `cells` are in reading order, and `neighbours` marks those that count, as in an arrangement.
    pub fn next(self, table: &Table, neighbours: usize, cells: [u8; 9]) -> u8 {
        let state = cells[4];
        let counted = match (self, state) {
            (Self::Investigator, 0) => const { States::of(&[1, 2, 4, 6, 8, 10, 12, 15, 16, 17, 19]) },
            (Self::Investigator, _) => const { States::of(&[1, 2, 4, 6, 8, 10, 12, 15, 16, 18, 20]) },
            _ => States::ODD,
        };
        let (mut near, mut arrangement) = (States(0), 0);
        for (cell, (_, _, bit)) in cells.into_iter().zip(Table::offsets()) {
            near.0 |= ((neighbours & bit != 0) as u32) << cell;
            arrangement |= if counted.has(cell) { bit & (neighbours | CENTRE) } else { 0 };
        }
        match self {
            Self::Investigator => next_in_investigator(state, near, table.get(arrangement)),
            Self::History | Self::Super => next_in_super(state, near, table.get(arrangement)),
        }
    }
}

fn next_in_super(state: u8, near: States, lives: bool) -> u8 {
    let is_alive = state % 2 == 1;
    match state {
        BOUNDARY => BOUNDARY,
        7 | 8 | 13.. if near.has(BOUNDARY) => 0,
        _ if is_alive && lives && !near.has(BOUNDARY) => state,
        1 | 3 | 7 | 9 | 11 => state + 1,
        5 => 4,
        _ if is_alive => 0,
        4 | 8 if lives => state - 1,
        _ if lives => newborn(States(near.0 & States::ODD.0)),
        14 => 0,
        16 if near.meets(States::ODD) || near.has(14) => 14,
        24 if near.meets(States::ODD) || near.has(14) || near.has(18) => 18,
        18 if near.has(22) => 22,
        20 | 22 if near.has(state - 2) => state - 2,
        _ => state,
    }
}

/// A birth takes its parents' kind if they agree on one.
fn newborn(parents: States) -> u8 {
    let highest = parents.0.checked_ilog2().unwrap_or(0) as u8;
    let others = States(parents.0 & !(1 << highest));
    match highest {
        9.. if others == States::of(&[]) => highest,
        13.. if others == States::of(&[3]) => highest,
        9 | 11 if others == States::of(&[7]) => highest,
        _ if !parents.meets(States::of(&[1, 3, 5, 9, 11])) => 13,
        _ => 1,
    }
}

fn next_in_investigator(state: u8, near: States, lives: bool) -> u8 {
    match state {
        6 | 10 | 12 | 19 => state + 1,
        7 | 11 | 13 | 20 => state - 1,
        2.. => state,
        1 if near.meets(const { States::of(&[2, 3, 6, 7, 14, 16]) }) => 0,
        0 if near.meets(const { States::of(&[8, 9, 12, 13, 14]) }) => 1,
        0 if near.meets(const { States::of(&[15, 16]) }) && !near.has(1) => 0,
        _ => lives as u8,
    }
}
