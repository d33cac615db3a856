//! A circuit's switches and lamps. The comments say only where they are, and all else is read from the cells.
//!
//! ```text
//! Circuit/1 delay 180             the generations after which the lamps have followed the switches
//! Circuit/1 area 0 0 94 64        the top-left and the size of its parts, without the gliders that have left
//! Circuit/1 switch 30 19 se a     where an eater stops a stream that runs south-east, or `sw`
//! Circuit/1 lamp 62 51 se out
//! Circuit/1 adds a2,a1 b2,b1      the lamps are the binary digits of the sum of these two numbers
//! ```

use super::formula::{LONGEST_NAME, MOST_GATES, MOST_INPUTS, MOST_OUTPUTS};
use super::parts::{EATER, GLIDERS, Part, Place, Point, after};
use crate::analysis::{Cell, islands};
use crate::base::error::{Result, quoted, refuse};
use crate::base::geometry::Rect;
use crate::engine::Engine;
use crate::format::script::{WIRING, wiring};
use crate::pattern::About;

/// Along the lane, in cells.
pub const GUN_TO_SWITCH: i64 = 11;
/// A switch's eater, with every cell from which a glider could touch it.
pub const SWITCH: Rect = Rect::new(-4, -3, 10, 10);
/// A stretch of lane that holds a glider of a full stream at every generation.
pub const LAMP: Rect = Rect::new(0, 0, 11, 11);
/// Kept free beside a switch or a lamp.
pub const BUTTON: Rect = Rect::new(8, -3, 14, 7);
const LAMP_LENGTH: i64 = 8;
/// The far sides of a gun's two blocks, which never change.
const GUN_ENDS: [Point; 4] = [(-22, -4), (-22, -3), (13, -6), (13, -5)];
/// The one cell of an eater that goes while it eats.
const MOUTH: Point = (-1, 0);
const LONGEST_MEAL: u64 = 8;
const LONGEST_DELAY: u64 = 1 << 20;

#[derive(Clone, Debug, PartialEq)]
pub struct Pin {
    pub name: String,
    pub(super) place: Place,
}

/// The inputs that are the digits of two numbers, highest first.
#[derive(Clone, Debug, PartialEq)]
pub struct Addition(pub [Vec<String>; 2]);

impl Addition {
    pub fn of(numbers: [&str; 2]) -> Self {
        Self(numbers.map(|digits| digits.split(',').take(MOST_INPUTS).map(str::to_owned).collect()))
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Wiring {
    pub delay: u64,
    pub area: Option<Rect>,
    /// An input has one for each of its uses.
    pub switches: Vec<Pin>,
    pub lamps: Vec<Pin>,
    pub addition: Option<Addition>,
}

impl Pin {
    fn read(words: [&str; 4], origin: Point) -> Option<Self> {
        let [x, y, heading @ ("se" | "sw"), name] = words else { return None };
        let (x, y) = (origin.0.checked_add(x.parse().ok()?)?, origin.1.checked_add(y.parse().ok()?)?);
        // So that all around it is on the plane too.
        Rect::new(x.checked_sub(64)?, y.checked_sub(64)?, 128, 128).checked().ok()?;
        let place = Place { is_mirrored: heading == "sw", ..Place::at(x, y) };
        (name.chars().count() <= LONGEST_NAME).then(|| Self { name: name.to_owned(), place })
    }

    /// Where the room for its button begins. It goes on to the right, or to the left if it is mirrored.
    pub fn beside(&self) -> Point {
        self.place.of((BUTTON.x, BUTTON.centre().1))
    }

    pub fn is_mirrored(&self) -> bool {
        self.place.is_mirrored
    }

    fn has(&self, board: &Engine, cell: Point) -> bool {
        let (x, y) = self.place.of(cell);
        board.get(x, y) != 0
    }

    fn has_gun(&self, board: &Engine) -> bool {
        GUN_ENDS.iter().all(|&cell| self.has(board, Place::HERE.along(-GUN_TO_SWITCH).of(cell)))
    }

    fn has_eater(&self, board: &Engine) -> bool {
        EATER.iter().all(|&cell| cell == MOUTH || self.has(board, cell))
    }

    /// The edit that opens or closes a switch. A glider that is too near would wreck a new eater, and one that is
    /// half eaten would burst without it, so those go too. That makes every generation a safe one.
    fn set(&self, board: &Engine, is_on: bool) -> Option<Vec<Cell>> {
        let live = SWITCH.widened(3).positions().filter(|&cell| self.has(board, cell));
        let mut near = islands(live.map(|(x, y)| (x, y, 1)).collect(), 1, None);
        near.retain(|island| island.iter().any(|&(x, y, _)| SWITCH.contains(x, y)));
        let points = |island: &Vec<Cell>| island.iter().map(|&(x, y, _)| (x, y)).collect::<Vec<_>>();
        let near: Vec<_> = near.iter().map(points).collect();
        let others: Vec<_> = near.iter().filter(|island| !is_glider(island)).flatten().copied().collect();
        if !others.is_empty() && !are_same(&after(&others, LONGEST_MEAL).ok()?, &EATER) {
            return None;
        }
        let eater: &[Point] = if is_on { &[] } else { &EATER };
        let erased = near.iter().flatten().filter(|cell| !eater.contains(cell)).map(|&cell| (cell, 0));
        let edits = erased.chain(eater.iter().map(|&cell| (cell, 1)));
        Some(edits.map(|(cell, state)| (self.place.of(cell).0, self.place.of(cell).1, state)).collect())
    }

    /// Whether a glider is passing this lamp.
    pub fn is_lit(&self, board: &Engine) -> bool {
        (0..LAMP_LENGTH).any(|far| {
            let cells = Part::Glider.room().positions().filter(|&(x, y)| self.has(board, (x + far, y + far)));
            let cells: Vec<_> = cells.collect();
            GLIDERS.iter().any(|glider| are_same(&cells, glider))
        })
    }
}

fn read_area([x, y, width, height]: [&str; 4], origin: Point) -> Option<Rect> {
    let (x, y) = (origin.0.checked_add(x.parse().ok()?)?, origin.1.checked_add(y.parse().ok()?)?);
    Rect::new(x, y, width.parse().ok()?, height.parse().ok()?).checked().ok()
}

fn are_same(a: &[Point], b: &[Point]) -> bool {
    a.len() == b.len() && a.iter().all(|cell| b.contains(cell))
}

/// Whether these cells are one of the stream's gliders, near a switch.
fn is_glider(cells: &[Point]) -> bool {
    (SWITCH.x - 4..SWITCH.bottom()).any(|far| {
        let cells: Vec<_> = cells.iter().map(|&(x, y)| (x - far, y - far)).collect();
        GLIDERS.iter().any(|glider| are_same(&cells, glider))
    })
}

impl Wiring {
    /// Lines that make no sense are passed over. There is none without a lamp, or past the limits of a formula.
    pub fn read(about: &About) -> Option<Self> {
        let origin = about.label_origin.or(about.frame.map(|frame| (frame.x, frame.y)))?;
        let mut read = Self::default();
        for words in about.comments.iter().filter_map(|comment| wiring(comment)) {
            match words[..] {
                ["delay", delay] => read.delay = delay.parse().unwrap_or(0).min(LONGEST_DELAY),
                ["area", x, y, width, height] => read.area = read_area([x, y, width, height], origin),
                ["switch", x, y, heading, name] => {
                    read.switches.extend(Pin::read([x, y, heading, name], origin))
                }
                ["lamp", x, y, heading, name] => read.lamps.extend(Pin::read([x, y, heading, name], origin)),
                ["adds", first, second] => read.addition = Some(Addition::of([first, second])),
                _ => {}
            }
        }
        let fits = (1..=MOST_OUTPUTS).contains(&read.lamps.len())
            && read.switches.len() <= MOST_GATES + MOST_OUTPUTS
            && read.inputs().len() <= MOST_INPUTS;
        fits.then_some(read)
    }

    /// For a circuit that fills this frame. Positions count from its top-left, as those of labels do.
    pub(super) fn comments(&self, frame: Rect) -> Vec<String> {
        let pin = |kind: &str, Pin { name, place }: &Pin| {
            let heading = if place.is_mirrored { "sw" } else { "se" };
            format!("{WIRING} {kind} {} {} {heading} {name}", place.x - frame.x, place.y - frame.y)
        };
        let adds = |Addition([a, b]): &Addition| format!("{WIRING} adds {} {}", a.join(","), b.join(","));
        [
            format!("{WIRING} delay {}", self.delay),
            format!("{WIRING} area 0 0 {} {}", frame.width, frame.height),
        ]
        .into_iter()
        .chain(self.switches.iter().map(|switch| pin("switch", switch)))
        .chain(self.lamps.iter().map(|lamp| pin("lamp", lamp)))
        .chain(self.addition.iter().map(adds))
        .collect()
    }

    /// In the order of the alphabet, or in an adder that of the digits.
    pub fn inputs(&self) -> Vec<String> {
        let digits = || self.addition.iter().flat_map(|Addition(numbers)| numbers.iter().flatten());
        let mut names: Vec<_> = self.switches.iter().map(|switch| switch.name.clone()).collect();
        names.sort_by_key(|name| (digits().position(|digit| digit == name), name.clone()));
        names.dedup();
        names
    }

    pub fn switches_of(&self, input: &str) -> impl Iterator<Item = &Pin> {
        self.switches.iter().filter(move |switch| switch.name == input)
    }

    /// An input has no value if one of its guns is gone, or its switches disagree.
    pub fn value(&self, board: &Engine, input: &str) -> Option<bool> {
        let mut values =
            self.switches_of(input).map(|switch| switch.has_gun(board).then(|| !switch.has_eater(board)));
        let first = values.next()?;
        first.filter(|_| values.all(|value| value == first))
    }

    pub fn lit(&self, board: &Engine) -> Vec<bool> {
        self.lamps.iter().map(|lamp| lamp.is_lit(board)).collect()
    }

    /// The edit that sets an input. It never takes cells that are no part of the switch or its stream.
    pub fn set(&self, board: &Engine, input: &str, is_on: bool) -> Result<Vec<Cell>> {
        let mut cells = Vec::new();
        for switch in self.switches_of(input) {
            let name = quoted(input);
            if !switch.has_gun(board) {
                refuse!(Argument, "The switch {name} does not work, because its gun is broken or has moved.");
            }
            if switch.has_eater(board) == is_on {
                let Some(edit) = switch.set(board, is_on) else {
                    refuse!(Argument, "The switch {name} does not work, because other cells are in its way.");
                };
                cells.extend(edit);
            }
        }
        Ok(cells)
    }
}
