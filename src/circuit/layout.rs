//! Lays a formula out as a tree of crossings, in which every stream runs down the board.
//!
//! Each branch is laid out by itself, around the stream that leaves it. A gate then slides its branches back along
//! their lanes until nothing touches. Sliding a branch by one cell makes it four generations earlier, so its gliders
//! reach the gate at the same moment from any distance.
//!
//! | Gate          | How                                                                                     |
//! | ------------- | --------------------------------------------------------------------------------------- |
//! | `a and not b` | b crosses a                                                                             |
//! | `not a`       | a crosses a gun's stream                                                                |
//! | `a and b`     | `not b` crosses a                                                                       |
//! | `a or b`      | a and b cross one gun's stream, and that is negated                                     |
//! | `a xor b`     | the same, after a and b have crossed each other and a buckaroo has brought b back round |

use super::formula::{Formula, Operator, Output};
use super::hull::Hull;
use super::parts::{PERIOD, Part, Place, REFLECTED, pattern_of};
use super::wiring::{BUTTON, GUN_TO_SWITCH, LAMP, SWITCH};
use crate::base::error::Result;
use crate::base::geometry::Rect;
use crate::pattern::Pattern;

/// A stream whose gliders vanish with ours, and pass cleanly where one of a pair is missing.
pub const CROSSING: Place = Place::mirrored(3, 0, 4);
/// Another such, which also suits a stream that came by [`CROSSING`] and a buckaroo.
const SECOND_CROSSING: Place = Place::mirrored(2, 0, 5);
/// Where two streams meet, with their sparks.
const SPARKS: Rect = Rect::new(-3, -4, 11, 10);
/// Distances along a lane, in cells.
const CROSSING_TO_EATER: i64 = 10;
const GATE_TO_LAMP: i64 = 18;
const XOR_TO_BUCKAROO: i64 = 13;
const XOR_TO_GUNS_STREAM: i64 = 21;
const XOR_GUN_TO_CROSSING: i64 = 13;
const ENDLESS: i64 = 1 << 20;
/// Kept free for a gate's label.
const LABEL: Rect = Rect::new(11, -3, 20, 7);

#[derive(Clone)]
pub enum Mark {
    Label(&'static str),
    Switch(String),
    Lamp(String),
}

#[derive(Clone, Default)]
pub struct Layout {
    /// Without the eaters of the switches.
    pub parts: Vec<(Part, Place)>,
    pub marks: Vec<(Mark, Place)>,
    room: Vec<Hull>,
    /// The generations that a glider takes on the longest way from a gun.
    pub delay: u64,
}

impl Layout {
    fn add(&mut self, part: Part, place: Place) {
        self.parts.push((part, place));
        self.room.push(Hull::of(place.of_rect(part.room())));
    }

    fn include(&mut self, other: &Self, place: Place) {
        self.parts.extend(other.parts.iter().map(|&(part, inner)| (part, place.then(inner))));
        self.marks.extend(other.marks.iter().map(|(mark, inner)| (mark.clone(), place.then(*inner))));
        self.room.extend(other.room.iter().map(|hull| hull.placed(place)));
    }

    fn touches(&self, place: Place, taken: &[Hull]) -> bool {
        self.room
            .iter()
            .map(|hull| hull.placed(place))
            .any(|hull| taken.iter().any(|other| hull.is_near(other)))
    }

    pub fn bounds(&self) -> Rect {
        self.room.iter().map(Hull::bounds).reduce(Rect::union).unwrap_or_default()
    }

    fn gun() -> Self {
        let mut layout = Self::default();
        layout.add(Part::Gun, Place::HERE);
        layout
    }

    fn input(name: &str) -> Self {
        let mut layout = Self { delay: 4 * GUN_TO_SWITCH as u64, ..Self::default() };
        layout.add(Part::Gun, Place::HERE.along(-GUN_TO_SWITCH));
        layout.room.extend([Hull::lane(Place::HERE, -GUN_TO_SWITCH, 0), Hull::of(SWITCH), Hull::of(BUTTON)]);
        layout.marks.push((Mark::Switch(name.to_owned()), Place::HERE));
        layout
    }

    /// Ends a stream that has passed its last crossing.
    fn eat(&mut self, stream: Place) {
        self.add(Part::Eater, stream.along(CROSSING_TO_EATER));
        self.room.push(Hull::lane(stream, 0, CROSSING_TO_EATER));
    }

    fn label(&mut self, text: Option<&'static str>, gate: Place) {
        let Some(text) = text else { return };
        let (x, y) = LABEL.centre();
        self.marks.push((Mark::Label(text), gate.then(Place::at(x, y))));
        self.room.push(Hull::of(gate.of_rect(LABEL)));
    }

    /// A gate with a branch on each of two lanes, as near as they fit, and measured from the stream that leaves it.
    /// The branch that is placed first gets the nearer place, so both orders are tried.
    fn fed(self, feeds: [(&Self, Place); 2], exit: Place) -> Self {
        let in_order = |order: [usize; 2]| {
            let mut whole = self.clone();
            for (turn, (branch, lane)) in order.map(|index| feeds[index]).into_iter().enumerate() {
                let mut taken = whole.room.clone();
                taken.push(Hull::lane(exit, 0, ENDLESS));
                taken.extend(order[turn + 1..].iter().map(|&later| Hull::lane(feeds[later].1, -ENDLESS, 0)));
                let distance =
                    (0..ENDLESS).find(|&far| !branch.touches(lane.along(-far), &taken)).unwrap_or(ENDLESS);
                whole.include(branch, lane.along(-distance));
                whole.room.push(Hull::lane(lane, -distance, 0));
                whole.delay = whole.delay.max(self.delay + branch.delay + 4 * distance as u64);
            }
            whole
        };
        let whole = smaller(in_order([0, 1]), in_order([1, 0]));
        let mut layout = Self { delay: whole.delay, ..Self::default() };
        layout.include(&whole, exit.inverse());
        layout
    }

    /// This and not the other.
    fn unless(&self, other: &Self, label: Option<&'static str>) -> Self {
        let mut gate = Self { room: vec![Hull::of(SPARKS)], ..Self::default() };
        gate.eat(CROSSING);
        gate.label(label, Place::HERE);
        gate.fed([(self, Place::HERE), (other, CROSSING)], Place::HERE)
    }

    fn negated(&self, label: Option<&'static str>) -> Self {
        Self::gun().unless(self, label)
    }

    /// Whether this and the other are the same. After they have crossed, at most one is left to stop the gun's stream.
    fn same_as(&self, other: &Self, label: Option<&'static str>) -> Self {
        let corner = CROSSING.along(XOR_TO_BUCKAROO);
        let (first, second) = (Place::HERE, corner.then(REFLECTED));
        let guns = first.along(XOR_TO_GUNS_STREAM).then(SECOND_CROSSING);
        let exit = guns.along(XOR_TO_BUCKAROO);
        let delay = 4 * (XOR_TO_BUCKAROO + XOR_TO_GUNS_STREAM) as u64;
        let mut gate = Self { delay, ..Self::default() };
        gate.add(Part::Buckaroo, corner);
        gate.add(Part::Gun, guns.along(-XOR_GUN_TO_CROSSING));
        gate.room.extend([
            Hull::of(SPARKS),
            Hull::lane(CROSSING, 0, XOR_TO_BUCKAROO),
            Hull::lane(guns, -XOR_GUN_TO_CROSSING, XOR_TO_BUCKAROO),
        ]);
        for stream in [first, second] {
            let crossing = stream.along(XOR_TO_GUNS_STREAM);
            gate.room.extend([Hull::lane(stream, 0, XOR_TO_GUNS_STREAM), Hull::of(crossing.of_rect(SPARKS))]);
            gate.eat(crossing);
        }
        gate.label(label, CROSSING.then(Place::at(2, 0)));
        gate.fed([(self, Place::HERE), (other, CROSSING)], exit)
    }

    fn gate(formula: &Formula) -> Self {
        let either_way = |a: &Formula, b: &Formula, join: &dyn Fn(&Self, &Self) -> Self| {
            let (a, b) = (Self::gate(a), Self::gate(b));
            smaller(join(&a, &b), join(&b, &a))
        };
        let neither = |a: &Self, b: &Self, label| a.negated(None).unless(b, label);
        match formula {
            Formula::Input(name) => Self::input(name),
            Formula::Not(inner) => match &**inner {
                Formula::Gate(Operator::Or, a, b) => either_way(a, b, &|a, b| neither(a, b, Some("NOR"))),
                Formula::Gate(Operator::Xor, a, b) => either_way(a, b, &|a, b| a.same_as(b, Some("XNOR"))),
                _ => Self::gate(inner).negated(Some("NOT")),
            },
            Formula::Gate(Operator::And, a, b) => match (&**a, &**b) {
                (kept, Formula::Not(barred)) | (Formula::Not(barred), kept) => {
                    Self::gate(kept).unless(&Self::gate(barred), Some("AND\\nNOT"))
                }
                _ => either_way(a, b, &|a, b| a.unless(&b.negated(None), Some("AND"))),
            },
            Formula::Gate(Operator::Or, a, b) => {
                either_way(a, b, &|a, b| neither(a, b, None).negated(Some("OR")))
            }
            Formula::Gate(Operator::Xor, a, b) => {
                either_way(a, b, &|a, b| a.same_as(b, None).negated(Some("XOR")))
            }
        }
    }

    /// The outputs' trees from left to right, with their lamps in a row. Their streams leave side by side.
    pub fn of(outputs: &[Output]) -> Self {
        let (mut whole, mut exits, mut x) = (Self::default(), Vec::new(), 0);
        let (lamp, exit) = (Place::HERE.along(GATE_TO_LAMP), Hull::lane(Place::HERE, 0, ENDLESS));
        for Output { name, formula } in outputs {
            let mut tree = Self::gate(formula);
            tree.marks.push((Mark::Lamp(name.clone()), lamp));
            tree.room.push(Hull::lane(Place::HERE, 0, GATE_TO_LAMP));
            tree.room.extend([LAMP, BUTTON].map(|rect| Hull::of(lamp.of_rect(rect))));
            let taken = [&whole.room[..], &exits[..]].concat();
            let is_in_the_way = |x: i64| {
                let exit = exit.placed(Place::at(x, 0));
                tree.touches(Place::at(x, 0), &taken) || taken.iter().any(|hull| hull.is_near(&exit))
            };
            x = (x..ENDLESS).find(|&x| !is_in_the_way(x)).unwrap_or(ENDLESS);
            whole.include(&tree, Place::at(x, 0));
            exits.push(exit.placed(Place::at(x, 0)));
            // The last glider of a stream must also pass the lamp, and the first may just have missed its turn.
            whole.delay = whole.delay.max(tree.delay + 4 * GATE_TO_LAMP as u64 + 2 * PERIOD);
        }
        whole
    }

    /// At generation 0, before any gun has fired.
    pub fn cells(&self, is_on: impl Fn(&str) -> bool) -> Result<Pattern> {
        let is_closed = |mark: &Mark| matches!(mark, Mark::Switch(name) if !is_on(name));
        let closed =
            self.marks.iter().filter(|(mark, _)| is_closed(mark)).map(|&(_, place)| (Part::Eater, place));
        let parts = self.parts.iter().copied().chain(closed).map(|(part, place)| part.cells(place));
        pattern_of(parts.collect::<Result<Vec<_>>>()?.concat())
    }
}

fn smaller(a: Layout, b: Layout) -> Layout {
    std::cmp::min_by_key(a, b, |layout| layout.bounds().width + layout.bounds().height)
}
