//! A lesson or a challenge, on a board of its own.

mod judge;
mod lessons;

pub use lessons::{LESSONS, LessonEntry};

use super::change::{Change, Editor};
use super::playback::Clock;
use crate::base::error::{Result, refusal};
use crate::base::job::{Job, Task};
use crate::pattern::{Document, Pattern};
use judge::{Feedback, judge};
use lessons::Challenge;

#[derive(serde::Serialize, tsify::Tsify)]
pub struct PracticeStatus {
    pub lesson: u32,
    pub feedback: Option<Feedback>,
}

pub struct Practice {
    pub editor: Editor,
    lesson: u32,
    challenge: Option<Challenge>,
    given: Document,
    /// What the judge has been shown.
    judged: Document,
    judge: Option<Task<Feedback>>,
    feedback: Option<Feedback>,
}

impl Practice {
    pub fn new(number: u32, clock: Clock) -> Result<Self> {
        let lesson =
            LESSONS.get(number as usize).ok_or_else(|| refusal!(Argument, "There is no such lesson."))?;
        let grid = lesson.side.map(|side| format!("T{side},{side}")).unwrap_or_default();
        let given = crate::format::read_own(lesson.cells)?.adapted_to(&format!(":{grid}"))?;

        let mut editor = Editor::new(given.clone(), clock);
        editor.viewport.is_explaining = lesson.challenge.is_none();
        editor.viewport.set_auto_fit(lesson.side.is_none());
        Ok(Self {
            editor,
            lesson: number,
            challenge: lesson.challenge,
            judged: given.clone(),
            given,
            judge: None,
            feedback: None,
        })
    }

    /// Takes the screen and the settings of the visitor's own editor.
    pub fn follow(&mut self, own: &Editor) {
        self.editor.memory_cap = own.memory_cap;
        self.editor.playback.set_plotting(own.playback.is_plotting());
        self.editor.viewport.resize(own.viewport.camera().screen());
        self.editor.viewport.painter.look = own.viewport.painter.look;
    }

    pub fn lesson(&self) -> u32 {
        self.lesson
    }

    pub fn is_challenge(&self) -> bool {
        self.challenge.is_some()
    }

    /// Undo brings the attempt back.
    pub fn start_again(&mut self) -> Result<()> {
        self.editor.change(Change::Restart(self.given.clone()))
    }

    pub fn status(&self) -> PracticeStatus {
        PracticeStatus { lesson: self.lesson, feedback: self.feedback.clone() }
    }

    pub fn outlined(&self) -> Option<Pattern> {
        (self.challenge == Some(Challenge::Predict)).then(|| self.given.pattern.clone())
    }

    pub fn has_work(&self) -> bool {
        self.judge.is_some()
    }

    /// Judges the board as it was last drawn, however far it has run since.
    pub fn judge(&mut self, deadline: f64, clock: Clock) {
        let Some(challenge) = self.challenge else { return };
        let refused = |error: crate::Error| Some(Feedback { text: error.to_string(), is_solved: false });
        let drawn = self.editor.playback.timeline().origin(self.editor.board().generation());
        if *drawn != self.judged {
            (self.judged, self.feedback) = (drawn.clone(), None);
            let is_an_attempt = *drawn != self.given && !drawn.pattern.is_empty();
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
