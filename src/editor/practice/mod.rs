//! A lesson or a challenge, on a board of its own.

mod feedback;
mod judge;
mod lessons;
mod logic;

pub use lessons::{LESSONS, LessonEntry};

use super::board::Ownership;
use super::change::{Change, Editor, Parts};
use super::circuits::Button;
use super::playback::Clock;
use crate::base::error::{Result, refusal};
use crate::base::job::{Job, Task};
use crate::circuit::puzzles::{Puzzle, Socket};
use crate::format::saved::Saved;
use crate::pattern::{Document, Pattern};
use feedback::Feedback;
use judge::judge;
use lessons::{Challenge, Course, Goal, Setting};

#[derive(serde::Serialize, tsify::Tsify)]
pub struct PracticeStatus {
    pub lesson: u32,
    /// New for each edit of the practice board.
    pub edition: u32,
    pub feedback: Option<Feedback>,
    pub sockets: Vec<SocketStatus>,
}

#[derive(serde::Serialize, tsify::Tsify)]
#[serde(rename_all = "camelCase")]
pub struct SocketStatus {
    pub name: String,
    pub is_filled: bool,
    /// At the middle of its top.
    pub button: Button,
}

pub struct Practice {
    pub editor: Editor,
    lesson: u32,
    course: Course,
    goal: Goal,
    given: Document,
    sockets: Vec<Socket>,
    /// What the judge has been shown.
    judged: Document,
    judge: Option<Task<Feedback>>,
    feedback: Option<Feedback>,
}

impl Practice {
    pub fn new(number: u32, attempt: Option<Saved>, clock: Clock) -> Result<Self> {
        let lesson =
            LESSONS.get(number as usize).ok_or_else(|| refusal!(Argument, "There is no such lesson."))?;
        let Puzzle { given, sockets } = match lesson.setting {
            Setting::Cells(cells, side) => {
                let grid = side.map(|side| format!("T{side},{side}")).unwrap_or_default();
                let given = crate::format::read_own(cells)?.adapted_to(&format!(":{grid}"))?;
                Puzzle { given, sockets: Vec::new() }
            }
            Setting::Puzzle(puzzle) => puzzle()?,
        };

        let mut editor = Editor::new(given.clone(), clock);
        let ownership = if attempt.is_some() { Ownership::Own } else { Ownership::Opened };
        let saved = attempt.unwrap_or_else(|| Saved::bare(given.clone()));
        editor.change(Change::Open(Box::new(Saved { view: None, ..saved }), ownership))?;
        editor.forget_history();
        if given.rule.topology.is_some() {
            editor.viewport.allow_large_cells();
        }
        editor.viewport.is_explaining = lesson.course == Course::Tour;
        let mut practice = Self {
            editor,
            lesson: number,
            course: lesson.course,
            goal: lesson.goal,
            sockets,
            judged: given.clone(),
            given,
            judge: None,
            feedback: None,
        };
        practice.fit();
        Ok(practice)
    }

    /// A puzzle is shown in its frame, which the view keeps to while gliders leave.
    fn fit(&mut self) {
        let Parts { board, viewport, .. } = self.editor.parts();
        match self.given.about.frame {
            Some(frame) => viewport.keep_to(frame),
            None => viewport.fit(board),
        }
        viewport.set_auto_fit(board.rule().topology.is_none() && self.given.about.frame.is_none());
    }

    /// Takes the screen and the settings of the visitor's own editor.
    pub fn follow(&mut self, own: &Editor) {
        self.editor.memory_cap = own.memory_cap;
        self.editor.playback.set_plotting(own.playback.is_plotting());
        self.editor.viewport.resize(own.viewport.camera().screen());
        self.editor.viewport.set_look(own.viewport.painter.look);
    }

    pub fn lesson(&self) -> u32 {
        self.lesson
    }

    pub fn is_challenge(&self) -> bool {
        self.goal != Goal::Read
    }

    /// Undo brings the attempt back.
    pub fn start_again(&mut self) -> Result<()> {
        self.editor.change(Change::Restart(self.given.clone()))?;
        self.editor.tools.take_ghost();
        self.fit();
        Ok(())
    }

    fn start(&self) -> &Pattern {
        &self.editor.playback.timeline().start().pattern
    }

    /// Puts a part in, or takes it out. A gun must be on time, so the board begins again.
    pub fn toggle_socket(&mut self, index: u32) -> Result<()> {
        let socket =
            self.sockets.get(index as usize).ok_or_else(|| refusal!(Argument, "There is no such part."))?;
        let toggled = if socket.is_filled(self.start()) { Pattern::without } else { Pattern::overlaid };
        let pattern = toggled(self.start(), &socket.cells);
        self.editor.change(Change::Restart(Document { pattern, ..self.given.clone() }))
    }

    pub fn status(&self) -> PracticeStatus {
        let mut feedback = self.feedback.clone();
        let has_run = self.judged.generation != self.editor.board().generation();
        if let Some(feedback) = feedback.as_mut().filter(|_| has_run && self.course == Course::Challenges) {
            feedback.text = format!("As you drew it: {}", feedback.text);
        }
        let socket = |socket: &Socket| {
            let bounds = socket.cells.bounds().unwrap_or_default();
            let button = Button::at((bounds.centre().0, bounds.y - 1), false, self.editor.viewport.camera());
            SocketStatus { name: socket.name.clone(), is_filled: socket.is_filled(self.start()), button }
        };
        let sockets = self.sockets.iter().map(socket).collect();
        PracticeStatus { lesson: self.lesson, edition: self.editor.provenance().edition, feedback, sockets }
    }

    pub fn outlined(&self) -> Option<Pattern> {
        let empty = self.sockets.iter().filter(|socket| !socket.is_filled(self.start()));
        match self.goal {
            Goal::Draw(Challenge::Predict) => Some(self.given.pattern.clone()),
            _ => empty.map(|socket| socket.cells.clone()).reduce(|all, cells| all.overlaid(&cells)),
        }
    }

    pub fn has_work(&self) -> bool {
        self.judge.is_some()
    }

    /// Judges the board as it is, or as it was last drawn if the challenge is about its start.
    pub fn judge(&mut self, deadline: f64, clock: Clock) {
        if let Goal::See { row, lamps, praise } = self.goal {
            self.feedback = logic::seen(row, lamps, praise, &self.editor.console);
        }
        let Goal::Draw(challenge) = self.goal else { return };
        let refused = |error: crate::Error| Some(Feedback { text: error.to_string(), is_solved: false });
        let (timeline, board) = (self.editor.playback.timeline(), self.editor.board());
        let drawn = &if challenge.is_about_the_start() {
            timeline.origin(board.generation()).clone()
        } else {
            board.document()
        };
        if *drawn != self.judged {
            (self.judged, self.feedback) = (drawn.clone(), None);
            let is_an_attempt = *drawn != self.given && timeline.has_had_cells();
            let (given, drawn) = (self.given.clone(), drawn.clone());
            let judging = async move |pacer: &_| judge(challenge, given, drawn, pacer).await;
            self.judge = is_an_attempt.then(|| Task::new("Judging", judging));
        }
        while let Some(judge) = &mut self.judge {
            self.feedback = judge.work(self.editor.memory_cap).unwrap_or_else(refused);
            self.judge.take_if(|_| self.feedback.is_some());
            if clock() >= deadline {
                break;
            }
        }
    }
}
