//! The tour's lessons, the challenges that follow it, and the course on how Life computes.

use crate::base::error::Result;
use crate::circuit::puzzles::Puzzle;
use serde::Serialize;
use tsify::Tsify;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Challenge {
    Predict,
    StillLife,
    Oscillator,
    Spaceship,
    StopTheGlider,
    LongLife,
    Cancel,
    StopTheStream,
    /// With the lamp for each row of its truth table.
    Gate(&'static [bool]),
}

impl Challenge {
    /// Whether it asks for a first generation. The others ask for the board as it is now.
    pub fn is_about_the_start(self) -> bool {
        !matches!(self, Self::StillLife | Self::Oscillator)
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum Course {
    Tour,
    Challenges,
    Computing,
}

pub enum Setting {
    /// As RLE, and the side of the torus that they are put on; with no side, the plane.
    Cells(&'static str, Option<u64>),
    Puzzle(fn() -> Result<Puzzle>),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Goal {
    Read,
    Draw(Challenge),
    /// To work the switches until the truth table has these lamps in this row.
    See {
        row: u32,
        lamps: &'static [bool],
        praise: &'static str,
    },
}

pub struct Lesson {
    pub title: &'static str,
    pub text: &'static str,
    pub course: Course,
    pub setting: Setting,
    pub goal: Goal,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct LessonEntry {
    pub title: &'static str,
    pub text: &'static str,
    pub course: Course,
    pub is_challenge: bool,
}

impl LessonEntry {
    pub fn of(lesson: &Lesson) -> Self {
        Self {
            title: lesson.title,
            text: lesson.text,
            course: lesson.course,
            is_challenge: lesson.goal != Goal::Read,
        }
    }
}

const fn tour(title: &'static str, cells: &'static str, text: &'static str) -> Lesson {
    Lesson { title, text, course: Course::Tour, setting: Setting::Cells(cells, Some(9)), goal: Goal::Read }
}

const fn computing(
    title: &'static str,
    puzzle: fn() -> Result<Puzzle>,
    goal: Goal,
    text: &'static str,
) -> Lesson {
    Lesson { title, text, course: Course::Computing, setting: Setting::Puzzle(puzzle), goal }
}

pub const LESSONS: [Lesson; 20] = [
    tour(
        "Cells and neighbours",
        "3o$o!",
        "Each square is a cell, and the eight around it are its neighbours. All cells change at once, in steps called generations.",
    ),
    tour(
        "Loneliness",
        "2o!",
        "A live cell with fewer than two live neighbours dies. Each of these has only one, so both have a cross.",
    ),
    tour(
        "Survival",
        "2o$2o!",
        "A live cell with two or three live neighbours lives on. Each of these has three, so the block never changes.",
    ),
    tour(
        "Overcrowding",
        "bo$3o$bo!",
        "A live cell with more than three live neighbours dies. The middle one has four.",
    ),
    tour("Birth", "3o!", "A dead cell with exactly three live neighbours is born. The rings show where."),
    tour(
        "All together",
        "bo$2bo$3o!",
        "That is all there is. From those four rules, this glider walks. Press Play to watch it.",
    ),
    Lesson {
        title: "Predict the future",
        text: "Tap cells to turn this shape into its next generation. The outlines show where it began.",
        course: Course::Challenges,
        setting: Setting::Cells("3o$o!", Some(9)),
        goal: Goal::Draw(Challenge::Predict),
    },
    Lesson {
        title: "Build a still life",
        text: "Draw five or more cells, in one piece, that never change. Each needs two or three neighbours.",
        course: Course::Challenges,
        setting: Setting::Cells("!", Some(11)),
        goal: Goal::Draw(Challenge::StillLife),
    },
    Lesson {
        title: "Make it tick",
        text: "Draw a shape that changes and then comes back, again and again. Three cells are enough.",
        course: Course::Challenges,
        setting: Setting::Cells("!", Some(11)),
        goal: Goal::Draw(Challenge::Oscillator),
    },
    Lesson {
        title: "Mend the spaceship",
        text: "This ship has lost one cell. Put it back, and it will fly.",
        course: Course::Challenges,
        setting: Setting::Cells("o2bo$4bo$o3bo$bob2o!", Some(15)),
        goal: Goal::Draw(Challenge::Spaceship),
    },
    Lesson {
        title: "Stop the glider",
        text: "Leave the glider as it is, and draw something in its way, so that nothing is left flying.",
        course: Course::Challenges,
        setting: Setting::Cells("bo$2bo$3o!", Some(21)),
        goal: Goal::Draw(Challenge::StopTheGlider),
    },
    Lesson {
        title: "Five cells, a long life",
        text: "Draw exactly five cells that take as long as possible to settle. Some take over 1,000 generations.",
        course: Course::Challenges,
        setting: Setting::Cells("!", None),
        goal: Goal::Draw(Challenge::LongLife),
    },
    computing(
        "A glider is a signal",
        || Puzzle::whole("a"),
        Goal::See {
            row: 1,
            lamps: &[true],
            praise: "The signal has arrived. Gliders mean 1, and no gliders mean 0.",
        },
        "This gun fires gliders, and a glider can carry news. Turn on the switch a, press Play, and light the lamp.",
    ),
    computing(
        "Two gliders cancel",
        Puzzle::cancelling,
        Goal::Draw(Challenge::Cancel),
        "When two gliders meet just right, both vanish. Press + on the board to add the one that cancels this glider.",
    ),
    computing(
        "Stop a stream",
        Puzzle::stopping,
        Goal::Draw(Challenge::StopTheStream),
        "An eater swallows a glider and mends itself, if it stands just right. Add the one that stops this gun’s stream.",
    ),
    computing(
        "Build NOT",
        Puzzle::not,
        Goal::Draw(Challenge::Gate(&[true, false])),
        "The lamp must be lit when a is 0, and dark when a is 1. Add a gun that aims at the lamp, so that its stream crosses the stream of a.",
    ),
    computing(
        "Build AND",
        Puzzle::and,
        Goal::Draw(Challenge::Gate(&[false, false, false, true])),
        "The lamp must be lit only when a and b are both 1. Add a gun that blocks a unless b cancels it, and an eater for its spare gliders.",
    ),
    computing(
        "Mend a broken gate",
        Puzzle::broken_or,
        Goal::Draw(Challenge::Gate(&[false, true, true, true])),
        "This OR gate should light its lamp when a or b is 1, but it is always lit. Press Play, follow the streams, and take away the eater that does not belong.",
    ),
    computing(
        "Add one and one",
        || Puzzle::whole("Half adder"),
        Goal::See {
            row: 3,
            lamps: &[true, false],
            praise: "The lamps say 10, which is two in binary: one two, and no ones.",
        },
        "XOR is 1 when just one input is. With AND beside it, it adds: the carry lamp counts two, and the sum lamp one. Make it add 1 and 1.",
    ),
    computing(
        "Why Life is a computer",
        || Puzzle::whole("2-bit adder"),
        Goal::Read,
        "These gates add numbers up to three. A computer’s chip is only more gates, and loops of signals to remember with. Gliders can do both, so with room and time Life can work out all that any computer can.",
    ),
];
