//! One side of a rule, birth or survival: neighbour counts, narrowed to shapes by Hensel's letters.

use super::table::Neighbourhood;
use crate::error::{Result, refuse};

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

fn shapes(count: usize) -> &'static [(char, usize)] {
    SHAPES[count.min(8 - count)]
}

/// The set of all of a count's shapes. Counts 0 and 8 have one shape, with no letter.
fn every_shape(count: usize) -> u16 {
    (1 << shapes(count).len().max(1)) - 1
}

/// The eight rotations and reflections of an arrangement.
fn symmetries(cells: usize) -> impl Iterator<Item = usize> {
    let mirror = |cells: usize| (cells & 0o444) >> 2 | cells & 0o222 | (cells & 0o111) << 2;
    let transpose = |cells: usize| (0..9).map(|bit| (cells >> bit & 1) << (bit % 3 * 3 + bit / 3)).sum();
    (0..8).scan(cells, move |cells, turn| {
        *cells = if turn % 2 == 0 { mirror(*cells) } else { transpose(*cells) };
        Some(*cells)
    })
}

/// For each neighbour count, the set of its shapes that meet the condition.
#[derive(Default)]
pub struct Conditions([u16; 9]);

impl Conditions {
    /// Reads lower-case text such as `23` or `2-a3ik`.
    pub fn parse(text: &str, neighbourhood: Neighbourhood) -> Result<Self> {
        let mut conditions = Self::default();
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
            conditions.0[count] |= match (negated, listed) {
                (true, 0) => refuse!(Rule, "“{count}-” needs letters after the minus"),
                (true, _) | (false, 0) => every_shape(count) & !listed,
                (false, _) => listed,
            };
        }
        Ok(conditions)
    }

    /// Whether this arrangement of neighbours meets the condition.
    pub fn hold_for(&self, neighbours: usize) -> bool {
        let count = neighbours.count_ones() as usize;
        let set = self.0[count];
        if set == 0 || set == every_shape(count) {
            return set != 0;
        }
        let few = if count > 4 { neighbours ^ Neighbourhood::Moore.mask() } else { neighbours };
        let shape =
            shapes(count).iter().position(|&(_, sample)| symmetries(sample).any(|cells| cells == few));
        shape.is_some_and(|shape| set >> shape & 1 == 1)
    }

    /// The shortest spelling; a tie goes to the one without a minus.
    pub fn spelling(&self) -> String {
        let mut text = String::new();
        for (count, &set) in self.0.iter().enumerate().filter(|(_, set)| **set != 0) {
            let letters = |set: u16| -> String {
                let listed = shapes(count).iter().enumerate().filter(|(shape, _)| set >> shape & 1 == 1);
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
    if neighbourhood != Neighbourhood::Moore {
        refuse!(Unsupported, "letters do not work with the suffix {}", neighbourhood.suffix());
    }
    let known: String = shapes(count).iter().map(|(letter, _)| letter).collect();
    match known.find(letter) {
        Some(shape) => Ok(shape),
        None if known.is_empty() => refuse!(Rule, "“{letter}” cannot follow {count}, which takes no letters"),
        None => refuse!(Rule, "“{letter}” cannot follow {count}, whose letters are {known}"),
    }
}
