//! One side of a rule, birth or survival: neighbour counts, narrowed to shapes by Hensel's letters,
//! or on hexagons by o, m and p.

use super::table::Neighbourhood;
use crate::base::error::{Result, refuse};

/// One arrangement of each shape with one to four neighbours, in alphabetical order.
/// Five to seven neighbours take the letter of the complement.
#[rustfmt::skip]
const SHAPES: [&[(char, usize)]; 5] = [
    &[],
    &[('c', 0b100_000_000), ('e', 0b010_000_000)],
    &[('a', 0b110_000_000), ('c', 0b101_000_000), ('e', 0b010_100_000), ('i', 0b000_101_000),
      ('k', 0b100_001_000), ('n', 0b001_000_100)],
    &[('a', 0b110_100_000), ('c', 0b101_000_100), ('e', 0b010_101_000), ('i', 0b111_000_000),
      ('j', 0b011_100_000), ('k', 0b010_001_100), ('n', 0b101_100_000), ('q', 0b011_000_100),
      ('r', 0b100_101_000), ('y', 0b100_001_100)],
    &[('a', 0b111_100_000), ('c', 0b101_000_101), ('e', 0b010_101_010), ('i', 0b101_101_000),
      ('j', 0b010_101_100), ('k', 0b110_001_100), ('n', 0b111_000_100), ('q', 0b011_001_100),
      ('r', 0b110_101_000), ('t', 0b100_101_100), ('w', 0b011_100_100), ('y', 0b101_001_100),
      ('z', 0b001_101_100)],
];

/// A hexagon's neighbours in order around it: N, E, SE, S, W, NW.
const RING: [usize; 6] =
    [0b010_000_000, 0b000_001_000, 0b000_000_001, 0b000_000_010, 0b000_100_000, 0b100_000_000];

#[rustfmt::skip]
const HEXAGONAL_SHAPES: [&[(char, usize)]; 4] = [
    &[],
    &[],
    &[('o', RING[0] | RING[1]), ('m', RING[0] | RING[2]), ('p', RING[0] | RING[3])],
    &[('o', RING[0] | RING[1] | RING[2]), ('m', RING[0] | RING[1] | RING[3]), ('p', RING[0] | RING[2] | RING[4])],
];

fn shapes(count: usize, neighbourhood: Neighbourhood) -> &'static [(char, usize)] {
    match neighbourhood {
        Neighbourhood::Moore => SHAPES[count.min(8 - count)],
        Neighbourhood::Hexagonal => HEXAGONAL_SHAPES[count.min(6usize.saturating_sub(count))],
        _ => &[],
    }
}

/// The set of all of a count's shapes. A count with one shape has no letter.
fn every_shape(count: usize, neighbourhood: Neighbourhood) -> u16 {
    (1 << shapes(count, neighbourhood).len().max(1)) - 1
}

/// Every rotation and reflection of an arrangement: two mirrors, in turn, give them all.
fn symmetries(cells: usize, neighbourhood: Neighbourhood) -> impl Iterator<Item = usize> {
    let reflect = move |cells: usize, turn: usize| match (neighbourhood, turn % 2) {
        (Neighbourhood::Hexagonal, axis) => {
            (0..6).filter(|&at| cells & RING[at] != 0).map(|at| RING[(6 + axis - at) % 6]).sum()
        }
        (_, 0) => (cells & 0o444) >> 2 | cells & 0o222 | (cells & 0o111) << 2,
        _ => (0..9).map(|bit| (cells >> bit & 1) << (bit % 3 * 3 + bit / 3)).sum(),
    };
    (0..12).scan(cells, move |cells, turn| {
        *cells = reflect(*cells, turn);
        Some(*cells)
    })
}

/// An arrangement's place among the shapes of its count, if those have letters.
fn shape_of(neighbours: usize, neighbourhood: Neighbourhood) -> Option<usize> {
    let count = neighbours.count_ones();
    let few = if count > neighbourhood.size() / 2 { neighbours ^ neighbourhood.mask() } else { neighbours };
    shapes(count as usize, neighbourhood)
        .iter()
        .position(|&(_, sample)| symmetries(sample, neighbourhood).any(|cells| cells == few))
}

/// For each neighbour count, the set of its shapes that meet the condition.
pub struct Conditions {
    sets: [u16; 9],
    neighbourhood: Neighbourhood,
}

impl Conditions {
    /// Reads lower-case text such as `23` or `2-a3ik`.
    pub fn parse(text: &str, neighbourhood: Neighbourhood) -> Result<Self> {
        let mut conditions = Self { sets: [0; 9], neighbourhood };
        let mut characters = text.chars().peekable();
        while let Some(digit) = characters.next() {
            let Some(count) = digit.to_digit(10) else {
                refuse!(Rule, "“{digit}” stands where a neighbour count belongs");
            };
            if count > neighbourhood.size() {
                refuse!(Rule, "a cell has {} neighbours, so it cannot have {count}", neighbourhood.size());
            }
            let count = count as usize;
            let negated = characters.next_if_eq(&'-').is_some();
            let mut listed = 0;
            while let Some(letter) = characters.next_if(|next| !next.is_ascii_digit()) {
                listed |= 1 << shape_named(letter, count, neighbourhood)?;
            }
            conditions.sets[count] |= match (negated, listed) {
                (true, 0) => refuse!(Rule, "“{count}-” needs letters after the minus"),
                (true, _) | (false, 0) => every_shape(count, neighbourhood) & !listed,
                (false, _) => listed,
            };
        }
        Ok(conditions)
    }

    /// The shapes that have an arrangement of neighbours for which `holds`.
    pub fn of_any(neighbourhood: Neighbourhood, holds: &dyn Fn(usize) -> bool) -> Self {
        let (mut sets, all) = ([0; 9], neighbourhood.mask());
        for neighbours in (0..=all).filter(|&cells| cells & !all == 0 && holds(cells)) {
            sets[neighbours.count_ones() as usize] |= 1 << shape_of(neighbours, neighbourhood).unwrap_or(0);
        }
        Self { sets, neighbourhood }
    }

    /// Whether this arrangement of neighbours meets the condition.
    pub fn hold_for(&self, neighbours: usize) -> bool {
        let count = neighbours.count_ones() as usize;
        let set = self.sets[count];
        if set == 0 || set == every_shape(count, self.neighbourhood) {
            return set != 0;
        }
        shape_of(neighbours, self.neighbourhood).is_some_and(|shape| set >> shape & 1 == 1)
    }

    /// Each shape of a count, by its letter and one of its arrangements.
    pub fn samples(&self, count: usize) -> impl Iterator<Item = (Option<char>, usize)> + use<> {
        let (lettered, all) = (shapes(count, self.neighbourhood), self.neighbourhood.mask());
        let flipped = if count > self.neighbourhood.size() as usize / 2 { all } else { 0 };
        let only = (0..=all)
            .find(|cells| lettered.is_empty() && cells & !all == 0 && cells.count_ones() as usize == count);
        lettered
            .iter()
            .map(move |&(letter, cells)| (Some(letter), cells ^ flipped))
            .chain(only.map(|cells| (None, cells)))
    }

    /// Switches one shape. With no letter, it switches all of a count on, or off if they all are on.
    pub fn switch(&mut self, count: usize, letter: Option<char>) -> Result<()> {
        if count > self.neighbourhood.size() as usize {
            refuse!(Argument, "A cell cannot have {count} neighbours.");
        }
        let (set, all) = (&mut self.sets[count], every_shape(count, self.neighbourhood));
        *set = match letter {
            Some(letter) => *set ^ 1 << shape_named(letter, count, self.neighbourhood)?,
            None if *set == all => 0,
            None => all,
        };
        Ok(())
    }

    /// The shortest spelling; a tie goes to the one without a minus.
    pub fn spelling(&self) -> String {
        let mut text = String::new();
        for (count, &set) in self.sets.iter().enumerate().filter(|(_, set)| **set != 0) {
            let letters = |set: u16| -> String {
                let listed = shapes(count, self.neighbourhood)
                    .iter()
                    .enumerate()
                    .filter(|(shape, _)| set >> shape & 1 == 1);
                listed.map(|(_, (letter, _))| letter).collect()
            };
            let (kept, dropped) = (letters(set), letters(!set));
            text += &match dropped.len() {
                0 => count.to_string(),
                length if length + 1 < kept.len() => format!("{count}-{dropped}"),
                _ => format!("{count}{kept}"),
            };
        }
        text
    }
}

fn shape_named(letter: char, count: usize, neighbourhood: Neighbourhood) -> Result<usize> {
    if !matches!(neighbourhood, Neighbourhood::Moore | Neighbourhood::Hexagonal) {
        refuse!(Unsupported, "letters do not work with the suffix {}", neighbourhood.suffix());
    }
    let known: String = shapes(count, neighbourhood).iter().map(|(letter, _)| letter).collect();
    match known.find(letter) {
        Some(shape) => Ok(shape),
        None if known.is_empty() => refuse!(Rule, "“{letter}” cannot follow {count}, which takes no letters"),
        None => refuse!(Rule, "“{letter}” cannot follow {count}, whose letters are {known}"),
    }
}
