//! Reads a `@TABLE` section: its settings, variables and transitions.

use rustc_hash::FxHashMap;

use super::neighbours::Neighbours;
use super::sections::{Section, words};
use crate::base::error::{Result, quoted, refuse};

/// The most transitions in a table.
const MAX_TRANSITIONS: usize = 500_000;
/// The most `var` lines in a table.
const MAX_VARIABLES: usize = 50_000;

/// The other arrangements of its neighbours that a transition stands for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Symmetry {
    /// The ring turned in so many equal steps, and perhaps the mirror image of each.
    Ring { turns: usize, mirrored: bool },
    /// Any order.
    Permute,
}

/// What an item of a transition stands for. A plain state is a variable with one value and no name.
pub struct Variable<'a> {
    pub name: &'a str,
    /// In the order declared, without repeats.
    pub values: Vec<u8>,
}

/// A table as written, with its names looked up.
pub struct Table<'a> {
    pub states: u16,
    pub neighbours: Neighbours,
    pub symmetry: Symmetry,
    /// The plain states come first, each at its own number.
    pub variables: Vec<Variable<'a>>,
    /// Transition after transition: the centre, the ring and the result, as indices into `variables`.
    items: Vec<u32>,
}

/// The values of `n_states`, `neighborhood` and `symmetries`, each after the number of its line.
type Settings<'a> = [Option<(usize, &'a str)>; 3];

const SETTINGS: [&str; 3] = ["n_states", "neighborhood", "symmetries"];

const SYMMETRIES: usize = 2;

/// Which of those a line sets, and to what.
fn setting(line: &str) -> Option<(usize, &str)> {
    let (key, value) = line.split_once(':')?;
    let index = SETTINGS.iter().position(|known| known.eq_ignore_ascii_case(key.trim()))?;
    Some((index, words(value).next().unwrap_or_default()))
}

/// The latest variable of each name.
type Names<'a> = FxHashMap<&'a str, u32>;

impl<'a> Table<'a> {
    pub fn read(section: Section<'a>) -> Result<Self> {
        let mut lines = section.lines().peekable();
        let mut settings: Settings = [None; 3];
        let mut last = section.line;
        while let Some(&(number, line)) = lines.peek() {
            last = number;
            let Some((index, value)) = setting(line) else { break };
            settings[index] = Some((number, value));
            lines.next();
        }
        let mut table = Self::empty(settings, &mut last).map_err(|error| error.on_line(last))?;
        let mut names = Names::default();
        for (number, line) in lines {
            let outcome = match (setting(line), line.split_once(char::is_whitespace)) {
                // As in Golly, the last such line holds for all the transitions, also those above it.
                (Some((SYMMETRIES, name)), _) => {
                    read_symmetry(name, table.neighbours).map(|it| table.symmetry = it)
                }
                (_, Some((word, declaration))) if word.eq_ignore_ascii_case("var") => {
                    table.declare(declaration, &mut names)
                }
                _ => table.add_transition(line, &names),
            };
            outcome.map_err(|error| error.on_line(number))?;
        }
        Ok(table)
    }

    /// Each transition: the centre, the ring and the result, as indices into `variables`.
    pub fn transitions(&self) -> impl Iterator<Item = &[u32]> {
        self.items.chunks(self.width())
    }

    fn width(&self) -> usize {
        self.neighbours.table_order().len() + 1
    }

    /// A table without transitions. `line` is moved to the setting that a refusal is about.
    fn empty(settings: Settings, line: &mut usize) -> Result<Self> {
        let [Some(states), Some(neighbours), Some(symmetry)] = settings else {
            refuse!(Rule, "A table must start with “n_states:”, “neighborhood:” and “symmetries:”.");
        };
        *line = states.0;
        let Ok(count @ 2..=256) = states.1.parse::<u32>() else {
            refuse!(Rule, "n_states must be from 2 to 256.");
        };
        *line = neighbours.0;
        let neighbours = match neighbours.1.to_ascii_lowercase().as_str() {
            "vonneumann" => Neighbours::VonNeumann,
            "moore" => Neighbours::Moore,
            "hexagonal" => Neighbours::Hexagonal,
            "onedimensional" => Neighbours::OneDimensional,
            _ => refuse!(Rule, "The neighborhood must be vonNeumann, Moore, hexagonal or oneDimensional."),
        };
        *line = symmetry.0;
        let symmetry = read_symmetry(symmetry.1, neighbours)?;
        let variables = (0..count).map(|state| Variable { name: "", values: vec![state as u8] }).collect();
        Ok(Self { states: count as u16, neighbours, symmetry, variables, items: Vec::new() })
    }

    fn declare(&mut self, declaration: &'a str, names: &mut Names<'a>) -> Result<()> {
        if self.variables.len() - usize::from(self.states) == MAX_VARIABLES {
            refuse!(Limit, "A table can have at most {MAX_VARIABLES} variables.");
        }
        let mut words = declaration.split(['{', '}']).flat_map(words);
        let name = words.next().unwrap_or_default();
        let (mut values, mut seen) = (Vec::new(), [false; 256]);
        for word in words {
            for &value in &self.variables[self.look_up(word, names)? as usize].values {
                if !std::mem::replace(&mut seen[usize::from(value)], true) {
                    values.push(value);
                }
            }
        }
        if values.is_empty() {
            refuse!(Rule, "A variable needs a name and states, as in “var a={{0,1}}”.");
        }
        names.insert(name, self.variables.len() as u32);
        self.variables.push(Variable { name, values });
        Ok(())
    }

    fn add_transition(&mut self, line: &str, names: &Names) -> Result<()> {
        let (start, width) = (self.items.len(), self.width());
        if start == MAX_TRANSITIONS * width {
            refuse!(Limit, "A table can have at most {MAX_TRANSITIONS} transitions.");
        }
        let run_together = self.states <= 10
            && names.is_empty()
            && line.len() >= width
            && line.bytes().take(width).all(|byte| byte.is_ascii_digit());
        let mut words = words(line);
        for index in 0..width {
            let Some(word) = (if run_together { line.get(index..index + 1) } else { words.next() }) else {
                refuse!(Rule, "A transition needs {width} items: the cell, its neighbours and the result.");
            };
            self.items.push(self.look_up(word, names)?);
        }
        let result = self.items[start + width - 1];
        let Variable { name, values } = &self.variables[result as usize];
        if values.len() > 1 && !self.items[start..start + width - 1].contains(&result) {
            refuse!(Rule, "The result {} must be a state, or a variable used before it.", quoted(name));
        }
        Ok(())
    }

    fn look_up(&self, word: &str, names: &Names) -> Result<u32> {
        match (names.get(word), word.parse::<u32>()) {
            (Some(&variable), _) => Ok(variable),
            (_, Ok(state)) if state < self.states.into() => Ok(state),
            (_, Ok(state)) => refuse!(Rule, "There is no state {state}: the last is {}.", self.states - 1),
            _ if word.starts_with('{') => refuse!(Rule, "A set needs a name, as in “var a={{0,1}}”."),
            _ => refuse!(Rule, "{} is neither a state nor a variable.", quoted(word)),
        }
    }
}

fn read_symmetry(name: &str, neighbours: Neighbours) -> Result<Symmetry> {
    use Neighbours::{Hexagonal, Moore, OneDimensional, VonNeumann};
    let (turns, mirrored) = match (name, neighbours) {
        // Two neighbours have no other orders than these.
        ("permute", _) | ("reflect", OneDimensional) => return Ok(Symmetry::Permute),
        ("none", _) => (1, false),
        ("reflect_horizontal", VonNeumann | Moore) => (1, true),
        ("rotate4", VonNeumann | Moore) => (4, false),
        ("rotate4reflect", VonNeumann | Moore) => (4, true),
        ("rotate8", Moore) => (8, false),
        ("rotate8reflect", Moore) => (8, true),
        ("rotate2", Hexagonal) => (2, false),
        ("rotate3", Hexagonal) => (3, false),
        ("rotate6", Hexagonal) => (6, false),
        ("rotate6reflect", Hexagonal) => (6, true),
        _ => refuse!(Rule, "{} is not a symmetry of this neighborhood.", quoted(name)),
    };
    Ok(Symmetry::Ring { turns, mirrored })
}
