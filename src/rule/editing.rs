//! A rule as plain controls, and the single changes that those make to it.

use super::hensel::Conditions;
use super::range::{RangeControls, RangeEdit, RangeRule};
use super::{CENTRE, Neighbourhood, Rule, Table, Transition};
use crate::base::error::{Result, refuse};
use crate::base::wording::counted;
use serde::{Deserialize, Serialize};
use tsify::Tsify;

#[derive(Clone, Debug, PartialEq, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum RuleEdit {
    /// Switches all of a count's shapes on, or off if they all are on.
    Count {
        survival: bool,
        count: usize,
    },
    Shape {
        survival: bool,
        count: usize,
        letter: char,
    },
    States(u16),
    Range(RangeEdit),
}

/// Each is there if the rule can be told by it.
#[derive(Serialize, Tsify)]
pub struct RuleControls {
    /// For birth and for survival, by the count of neighbours.
    pub counts: Option<[Vec<CountControl>; 2]>,
    pub states: Option<u16>,
    pub range: Option<RangeControls>,
}

/// A count with only one shape has no letter.
#[derive(Serialize, Tsify)]
pub struct CountControl(pub Vec<ShapeControl>);

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct ShapeControl {
    pub letter: Option<char>,
    /// The live neighbours' offsets.
    pub cells: Vec<(i8, i8)>,
    pub is_on: bool,
}

impl Rule {
    /// For birth and for survival, if counts and letters can spell the rule.
    fn conditions(&self) -> Option<[Conditions; 2]> {
        let (&Transition::Table { table, .. }, around) = (&self.transition, self.neighbourhood) else {
            return None;
        };
        let sides = [0, CENTRE].map(|centre| Conditions::of_any(around, &|cells| table.get(cells | centre)));
        let spelt =
            Table::from_fn(|cells| sides[(cells & CENTRE != 0) as usize].hold_for(cells & around.mask()));
        (spelt == table && around != Neighbourhood::WestAndEast).then_some(sides)
    }

    fn range_rule(&self) -> Option<&RangeRule> {
        if let Transition::Range(rule) = &self.transition { Some(rule) } else { None }
    }

    pub fn controls(&self) -> RuleControls {
        let of_side = |side: &Conditions| {
            let of_shape = |(letter, neighbours): (Option<char>, usize)| ShapeControl {
                letter,
                cells: Table::offsets()
                    .filter(|(.., bit)| neighbours & bit != 0)
                    .map(|(x, y, _)| (x as i8, y as i8))
                    .collect(),
                is_on: side.hold_for(neighbours),
            };
            (0..=self.neighbourhood.size() as usize)
                .map(|count| CountControl(side.samples(count).map(of_shape).collect()))
                .collect()
        };
        let (counts, range) = (
            self.conditions().map(|sides| sides.each_ref().map(of_side)),
            self.range_rule().map(RangeRule::controls),
        );
        RuleControls {
            states: (counts.is_some() && self.is_life_like() || range.is_some()).then_some(self.states),
            counts,
            range,
        }
    }

    /// On the same grid.
    pub fn edited(&self, edit: &RuleEdit) -> Result<Self> {
        let mut states = self.states;
        if let &RuleEdit::States(number) = edit {
            if !(2..=256).contains(&number) {
                refuse!(Argument, "A rule has from 2 to 256 states.");
            }
            states = number;
        }
        let text = match (self.range_rule(), self.conditions(), edit) {
            (Some(rule), _, &RuleEdit::Range(edit)) => {
                rule.spelling_with(&rule.controls().edited(edit)?, states)?
            }
            (Some(rule), _, RuleEdit::States(_)) => rule.spelling_with(&rule.controls(), states)?,
            (_, Some(mut sides), RuleEdit::Count { .. } | RuleEdit::Shape { .. } | RuleEdit::States(_)) => {
                match *edit {
                    RuleEdit::Count { survival, count } => sides[survival as usize].switch(count, None)?,
                    RuleEdit::Shape { survival, count, letter } => {
                        sides[survival as usize].switch(count, Some(letter))?
                    }
                    _ => {}
                }
                let (ages, marks) = match self.transition {
                    Transition::Table { marks: Some(marks), .. } => (String::new(), marks.suffix()),
                    _ if states > 2 => (format!("/{states}"), ""),
                    _ => (String::new(), ""),
                };
                let [birth, survival] = sides.map(|side| side.spelling());
                format!("B{birth}/S{survival}{ages}{}{marks}", self.neighbourhood.suffix())
            }
            _ => refuse!(Argument, "The rule {} has no such control.", self.spelling),
        };
        Ok(text.parse::<Self>()?.on(self.topology))
    }

    /// Each change by one step, but for birth on zero, which changes everything. Shapes are switched one by one if
    /// the rule has letters already, or if that is asked for.
    pub fn single_edits(&self, with_shapes: bool) -> Vec<RuleEdit> {
        let RuleControls { counts, states, range } = self.controls();
        let sides = || [false, true].into_iter().zip(counts.iter().flatten());
        let counts = || {
            sides().flat_map(|(survival, side)| {
                (0..).zip(side).map(move |(count, shapes)| (survival, count, shapes))
            })
        };
        let mut edits: Vec<_> = counts()
            .filter(|&(survival, count, _)| survival || count > 0)
            .map(|(survival, count, _)| RuleEdit::Count { survival, count })
            .collect();
        edits.extend(range.iter().flat_map(RangeControls::steps).map(RuleEdit::Range));
        edits.extend(
            states
                .into_iter()
                .flat_map(|states| [states - 1, states + 1])
                .filter(|states| (2..=256).contains(states))
                .map(RuleEdit::States),
        );
        for (survival, count, CountControl(shapes)) in
            counts().filter(|_| with_shapes || self.counts().is_none())
        {
            edits.extend(
                shapes
                    .iter()
                    .filter_map(|shape| Some(RuleEdit::Shape { survival, count, letter: shape.letter? })),
            );
        }
        edits
    }

    /// In short, and in words.
    pub fn describe_edit(&self, edit: &RuleEdit) -> (String, String) {
        let (survival, count, letter) = match *edit {
            RuleEdit::Count { survival, count } => (survival, count, None),
            RuleEdit::Shape { survival, count, letter } => (survival, count, Some(letter)),
            RuleEdit::States(states) => {
                return (counted(states, "state"), format!("Cells have {states} states"));
            }
            RuleEdit::Range(edit) => {
                let after = self.range_rule().and_then(|rule| rule.controls().edited(edit).ok());
                return after.map(|controls| controls.describe(edit)).unwrap_or_default();
            }
        };
        let is_on = self.conditions().is_some_and(|sides| {
            let side = &sides[survival as usize];
            side.samples(count)
                .all(|(its, cells)| letter.is_some_and(|letter| its != Some(letter)) || side.hold_for(cells))
        });
        let (sign, how) = if is_on { ('−', "No longer") } else { ('+', "Also") };
        let (side, verb) = if survival { ('S', "survives") } else { ('B', "born") };
        let (shape, neighbours) =
            (letter.map(String::from).unwrap_or_default(), counted(count as u64, "neighbour"));
        let in_shape = letter.map(|letter| format!(" in the shape {letter}")).unwrap_or_default();
        (format!("{sign}{side}{count}{shape}"), format!("{how} {verb} with {neighbours}{in_shape}"))
    }
}
