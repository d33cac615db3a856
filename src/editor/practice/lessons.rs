//! The tour's lessons, and the challenges that follow it.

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
}

impl Challenge {
    /// Whether it asks for a first generation. The others ask for the board as it is now.
    pub fn is_about_the_start(self) -> bool {
        !matches!(self, Self::StillLife | Self::Oscillator)
    }
}

pub struct Lesson {
    pub title: &'static str,
    pub text: &'static str,
    /// As RLE, and the side of the torus that they are put on; with no side, the plane.
    pub cells: &'static str,
    pub side: Option<u64>,
    pub challenge: Option<Challenge>,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct LessonEntry {
    pub title: &'static str,
    pub text: &'static str,
    pub is_challenge: bool,
}

impl LessonEntry {
    pub fn of(lesson: &Lesson) -> Self {
        Self { title: lesson.title, text: lesson.text, is_challenge: lesson.challenge.is_some() }
    }
}

const fn tour(title: &'static str, cells: &'static str, text: &'static str) -> Lesson {
    Lesson { title, text, cells, side: Some(9), challenge: None }
}

pub const LESSONS: [Lesson; 12] = [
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
        cells: "3o$o!",
        side: Some(9),
        challenge: Some(Challenge::Predict),
    },
    Lesson {
        title: "Build a still life",
        text: "Draw five or more cells, in one piece, that never change. Each needs two or three neighbours.",
        cells: "!",
        side: Some(11),
        challenge: Some(Challenge::StillLife),
    },
    Lesson {
        title: "Make it tick",
        text: "Draw a shape that changes and then comes back, again and again. Three cells are enough.",
        cells: "!",
        side: Some(11),
        challenge: Some(Challenge::Oscillator),
    },
    Lesson {
        title: "Mend the spaceship",
        text: "This ship has lost one cell. Put it back, and it will fly.",
        cells: "o2bo$4bo$o3bo$bob2o!",
        side: Some(15),
        challenge: Some(Challenge::Spaceship),
    },
    Lesson {
        title: "Stop the glider",
        text: "Leave the glider as it is, and draw something in its way, so that nothing is left flying.",
        cells: "bo$2bo$3o!",
        side: Some(21),
        challenge: Some(Challenge::StopTheGlider),
    },
    Lesson {
        title: "Five cells, a long life",
        text: "Draw exactly five cells that take as long as possible to settle. Some take over 1,000 generations.",
        cells: "!",
        side: None,
        challenge: Some(Challenge::LongLife),
    },
];
