//! Boards for the course: circuits that lack a part or have one too many, with sockets to put parts in.

use super::layout::{CROSSING, Layout};
use super::parts::{Part, Place, pattern_of};
use super::{Design, build};
use crate::base::error::Result;
use crate::base::geometry::Rect;
use crate::format;
use crate::pattern::{Document, Pattern};
use crate::rule::Rule;
use std::sync::Arc;

/// A part that can be put on the first generation, or taken off it.
#[derive(Clone)]
pub struct Socket {
    pub name: String,
    pub cells: Pattern,
}

impl Socket {
    pub fn is_filled(&self, board: &Pattern) -> bool {
        self.cells.without(board).is_empty()
    }
}

pub struct Puzzle {
    pub given: Document,
    pub sockets: Vec<Socket>,
}

/// Where the gliders of a puzzle without lamps can meet.
const MEETING: Rect = Rect::new(0, 0, 12, 12);
/// Around the parts, for the sockets' buttons.
const MARGIN: u64 = 6;

/// Numbers the sockets from left to right, so that their names give nothing away.
fn sockets(mut parts: Vec<(Part, Place)>) -> Result<Vec<Socket>> {
    parts.sort_by_key(|&(part, place)| place.of_rect(part.room()).centre());
    let socket = |(index, &(part, place)): (usize, &(Part, Place))| {
        let number = parts[..=index].iter().filter(|(other, _)| *other == part).count();
        Ok(Socket { name: format!("{part:?} {number}"), cells: pattern_of(part.cells(place)?)? })
    };
    parts.iter().enumerate().map(socket).collect()
}

fn frame_around(area: Rect, sockets: &[Socket]) -> Rect {
    sockets.iter().filter_map(|socket| socket.cells.bounds()).fold(area, Rect::union).widened(MARGIN)
}

impl Puzzle {
    /// A circuit that works.
    pub fn whole(formula: &str) -> Result<Self> {
        Ok(Self { given: build(formula, &[])?, sockets: Vec::new() })
    }

    fn without_lamps(part: Part, place: Place, choices: Vec<(Part, Place)>, rate: u32) -> Result<Self> {
        let (pattern, sockets) = (pattern_of(part.cells(place)?)?, sockets(choices)?);
        let frame = frame_around(place.of_rect(part.room()).union(MEETING), &sockets);
        let about = format::about::typed("", "", &format!("[[ GPS {rate} ]]"), Some(frame), None)?;
        Ok(Self {
            given: Document { about: Arc::new(about), ..Document::new(pattern, Rule::life()) },
            sockets,
        })
    }

    /// One of three gliders cancels the given one. Another misses it, and the third leaves a wreck.
    pub fn cancelling() -> Result<Self> {
        // A part is placed as it is at generation 0, so these have no delay.
        let glider = |x, y| (Part::Glider, Place::mirrored(x, y, 0));
        let choices = vec![glider(5, -24), glider(CROSSING.x + 15, -15), glider(32, -14)];
        Self::without_lamps(Part::Glider, Place::at(-14, -14), choices, 20)
    }

    /// One of three eaters stops a gun's stream. Another stands beside the lane, and the third faces the wrong way.
    pub fn stopping() -> Result<Self> {
        let places = [Place::at(2, 2), Place::at(22, 8), Place::mirrored(28, 26, 0)];
        Self::without_lamps(
            Part::Gun,
            Place::HERE.along(-10),
            places.map(|place| (Part::Eater, place)).to_vec(),
            60,
        )
    }

    /// A circuit before its guns have fired. `change` takes parts out of it or adds some, and gives the sockets.
    fn changed(
        formula: &str,
        change: impl FnOnce(&mut Vec<(Part, Place)>) -> Vec<(Part, Place)>,
    ) -> Result<Self> {
        let design = Design::read(formula)?;
        let mut layout = Layout::of(&design.outputs);
        let sockets = sockets(change(&mut layout.parts))?;
        let described = design.described(&layout, frame_around(layout.bounds(), &sockets))?;
        Ok(Self { given: Document { pattern: layout.cells(|_| false)?, ..described }, sockets })
    }

    /// It lacks its own gun. Of the other two, one misses the lamp, and one fires at the wrong moment.
    pub fn not() -> Result<Self> {
        Self::changed("not a", |parts| {
            let gun = take(parts, |part, place| part == Part::Gun && !place.is_mirrored);
            let (astray, late) = (gun[0].1.then(Place::at(-24, 22)), gun[0].1.along(-17));
            vec![gun[0], (Part::Gun, astray), (Part::Gun, Place { delay: late.delay + 4, ..late })]
        })
    }

    /// It lacks its own gun, and the eater of that gun's stream.
    pub fn and() -> Result<Self> {
        Self::changed("a and b", |parts| {
            let mut wanted = take(parts, |_, place| place.is_mirrored);
            wanted.push((Part::Eater, Place::HERE.along(10)));
            wanted.push((Part::Gun, CROSSING.along(-14).then(Place::at(-36, 18))));
            wanted
        })
    }

    /// An OR gate with one eater too many, on the stream between its two guns.
    pub fn broken_or() -> Result<Self> {
        Self::changed("a or b", |parts| {
            parts.push((Part::Eater, CROSSING.along(-9)));
            parts.iter().copied().filter(|&(part, _)| part == Part::Eater).collect()
        })
    }
}

fn take(parts: &mut Vec<(Part, Place)>, is_wanted: impl Fn(Part, Place) -> bool) -> Vec<(Part, Place)> {
    parts.extract_if(.., |&mut (part, place)| is_wanted(part, place)).collect()
}
