//! Turns a formula into a Life pattern that works it out, from the gallery's gun, eater and buckaroo.
//!
//! A stream of gliders is true, and an empty lane is false. Where two streams cross, their gliders cancel in pairs,
//! so each goes on only if the other is absent. `layout` makes every gate from such crossings. The pattern's comments
//! say where its switches and lamps are (`wiring`), and both are then worked and read by their cells alone.

mod formula;
mod hull;
mod layout;
mod parts;
pub mod puzzles;
#[cfg(all(test, not(target_arch = "wasm32")))]
mod tests;
mod wiring;

pub use formula::Mistake;
pub use parts::PERIOD;
pub use wiring::{Pin, Wiring};

use crate::analysis::{bounds, islands, list};
use crate::base::error::{Result, quoted, refuse};
use crate::base::geometry::Rect;
use crate::base::wording::listed;
use crate::engine::cells_after;
use crate::format::{self, script};
use crate::pattern::{Document, Pattern};
use crate::rule::Rule;
use layout::{Layout, Mark};
use std::sync::Arc;
use wiring::Addition;

/// Play is as slow as it can be for an answer to take no more frames than this.
const FRAMES_TO_ANSWER: u64 = 300;
/// In generations a frame. Any faster, a stream would seem to stand still or run backwards.
const FASTEST_STEP: u64 = 8;
/// In CSS pixels. Labels have their usual size where the circuit is this wide, within a range of zooms.
const USUAL_WIDTH: f64 = 600.0;

#[derive(Clone, Copy, serde::Serialize, tsify::Tsify)]
pub struct ReadyMade {
    pub name: &'static str,
    pub formula: &'static str,
    /// For an adder, the digits of its two numbers, highest first. Its lamps are those of the sum.
    #[serde(skip)]
    adds: Option<[&'static str; 2]>,
}

pub const READY_MADE: [ReadyMade; 6] = [
    ReadyMade { name: "NOT", formula: "not a", adds: None },
    ReadyMade { name: "AND", formula: "a and b", adds: None },
    ReadyMade { name: "OR", formula: "a or b", adds: None },
    ReadyMade { name: "XOR", formula: "a xor b", adds: None },
    ReadyMade { name: "Half adder", formula: "carry = a and b, sum = a xor b", adds: Some(["a", "b"]) },
    ReadyMade {
        name: "2-bit adder",
        formula: "fours = (a2 and b2) or ((a2 or b2) and (a1 and b1)), twos = a2 xor (b2 xor (a1 and b1)), ones = a1 xor b1",
        adds: Some(["a2,a1", "b2,b1"]),
    },
];

/// Outputs to be built, and what they were read from.
struct Design {
    title: String,
    formula: String,
    outputs: Vec<formula::Output>,
    addition: Option<Addition>,
}

impl Design {
    /// From a formula, or the name of a ready-made circuit.
    fn read(text: &str) -> std::result::Result<Self, Mistake> {
        let known = READY_MADE.iter().find(|known| known.name.eq_ignore_ascii_case(text.trim()));
        let outputs = formula::parse(known.map_or(text, |known| known.formula))?;
        let formula =
            known.map_or(text, |known| known.formula).split_whitespace().collect::<Vec<_>>().join(" ");
        let known = READY_MADE.iter().find(|known| known.formula == formula);
        Ok(Self {
            title: format!("Circuit: {}", known.map_or(&*formula, |known| known.name)),
            addition: known.and_then(|known| known.adds).map(Addition::of),
            formula,
            outputs,
        })
    }

    /// Without cells: the comments that hold the labels, the speed and the wiring.
    fn described(&self, layout: &Layout, frame: Rect) -> Result<Document> {
        let zoom = script::decimal((USUAL_WIDTH / frame.width.max(frame.height) as f64).clamp(1.8, 3.5));
        let mut comments = vec![
            format!("Gliders work out: {}", self.formula),
            "An input is 0 while an eater stops its gun. An output is 1 if its gliders fly away.".to_owned(),
            format!("[[ GPS 60 STEP {} ]]", layout.delay.div_ceil(FRAMES_TO_ANSWER).min(FASTEST_STEP)),
        ];
        let mut wiring = Wiring { delay: layout.delay, addition: self.addition.clone(), ..Wiring::default() };
        for (mark, place) in &layout.marks {
            let pin = |name: &String| Pin { name: name.clone(), place: *place };
            match mark {
                Mark::Switch(name) => wiring.switches.push(pin(name)),
                Mark::Lamp(name) => wiring.lamps.push(pin(name)),
                Mark::Label(text) => {
                    let (x, y) = (place.x - frame.x, place.y - frame.y);
                    comments.push(format!("[[ LABEL {x} {y} {zoom} \"{text}\" ]]"));
                }
            }
        }
        comments.extend(wiring.comments(frame));
        let about = format::about::typed(&self.title, "", &comments.join("\n"), Some(frame), None)?;
        Ok(Document { about: Arc::new(about), ..Document::new(Pattern::default(), Rule::life()) })
    }
}

/// What is wrong with a formula, if anything is.
pub fn mistake_in(text: &str) -> Option<Mistake> {
    Design::read(text).err()
}

/// The circuit of a formula, or a ready-made one by name, with its streams in full flow. Inputs that are not among
/// the `settings` are off.
pub fn build(text: &str, settings: &[(String, bool)]) -> Result<Document> {
    let design = Design::read(text)?;
    let layout = Layout::of(&design.outputs);
    let frame = layout.bounds();
    let document = design.described(&layout, frame)?;
    let inputs = Wiring::read(&document.about).unwrap_or_default().inputs();
    if let Some((name, _)) = settings.iter().find(|(name, _)| !inputs.contains(name)) {
        refuse!(Argument, "The formula has no input {}. It has {}.", quoted(name), listed(&inputs));
    }
    let pattern = layout.cells(|name| settings.iter().any(|(set, is_on)| set == name && *is_on))?;
    // Until the streams have met, gliders slip out of false outputs too. They are given time to leave the frame.
    let lead_in = (layout.delay + 4 * frame.height).next_multiple_of(PERIOD);
    let near =
        list(&cells_after(&Document { pattern, ..document.clone() }, lead_in)?.clipped(frame.widened(3)));
    let is_inside = |island: &Vec<_>| bounds(island).is_some_and(|island| frame.encloses(island));
    let pattern = Pattern::from_cells(islands(near, 1, None).into_iter().filter(is_inside).flatten())?;
    Ok(Document { pattern, ..document })
}

/// Settings as they are typed, such as `a=1,b=0`.
pub fn parse_settings(text: &str) -> Result<Vec<(String, bool)>> {
    let mut settings: Vec<(String, bool)> = Vec::new();
    for setting in text.split(',').filter(|setting| !setting.trim().is_empty()) {
        let Some((name, value @ ("0" | "1"))) =
            setting.split_once('=').map(|(name, value)| (name.trim().to_lowercase(), value.trim()))
        else {
            refuse!(Argument, "{} sets no input. Write a name and 0 or 1, as in a=1,b=0.", quoted(setting));
        };
        if settings.iter().any(|(earlier, _)| *earlier == name) {
            refuse!(Argument, "The input {} is set twice.", quoted(&name));
        }
        settings.push((name, value == "1"));
    }
    Ok(settings)
}
