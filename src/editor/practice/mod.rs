//! A lesson or a challenge, on a board of its own.

mod judge;
mod lessons;

pub use lessons::{LESSONS, LessonEntry};

use super::board::Ownership;
use super::change::{Change, Editor, Parts};
use super::playback::Clock;
use crate::base::error::{Result, refusal};
use crate::base::job::{Job, Task};
use crate::format::saved::Saved;
use crate::pattern::{Document, Pattern};
use judge::{Feedback, judge};
use lessons::Challenge;

#[derive(serde::Serialize, tsify::Tsify)]
pub struct PracticeStatus {
    pub lesson: u32,
    /// New for each edit of the practice board.
    pub edition: u32,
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
    pub fn new(number: u32, attempt: Option<Saved>, clock: Clock) -> Result<Self> {
        let lesson =
            LESSONS.get(number as usize).ok_or_else(|| refusal!(Argument, "There is no such lesson."))?;
        let grid = lesson.side.map(|side| format!("T{side},{side}")).unwrap_or_default();
        let given = crate::format::read_own(lesson.cells)?.adapted_to(&format!(":{grid}"))?;

        let mut editor = Editor::new(given.clone(), clock);
        if let Some(attempt) = attempt {
            editor.change(Change::Open(Box::new(Saved { view: None, ..attempt }), Ownership::Own))?;
            editor.forget_history();
        }
        if lesson.side.is_some() {
            editor.viewport.allow_large_cells();
        }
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
        self.editor.viewport.set_look(own.viewport.painter.look);
    }

    pub fn lesson(&self) -> u32 {
        self.lesson
    }

    pub fn is_challenge(&self) -> bool {
        self.challenge.is_some()
    }

    /// Undo brings the attempt back.
    pub fn start_again(&mut self) -> Result<()> {
        self.editor.change(Change::Restart(self.given.clone()))?;
        let Parts { board, tools, viewport, .. } = self.editor.parts();
        tools.take_ghost();
        viewport.fit(board);
        viewport.set_auto_fit(board.rule().topology.is_none());
        Ok(())
    }

    pub fn status(&self) -> PracticeStatus {
        let mut feedback = self.feedback.clone();
        if let Some(feedback) =
            feedback.as_mut().filter(|_| self.judged.generation != self.editor.board().generation())
        {
            feedback.text = format!("As you drew it: {}", feedback.text);
        }
        PracticeStatus { lesson: self.lesson, edition: self.editor.provenance().edition, feedback }
    }

    pub fn outlined(&self) -> Option<Pattern> {
        (self.challenge == Some(Challenge::Predict)).then(|| self.given.pattern.clone())
    }

    pub fn has_work(&self) -> bool {
        self.judge.is_some()
    }

    /// Judges the board as it is, or as it was last drawn if the challenge is about its start.
    pub fn judge(&mut self, deadline: f64, clock: Clock) {
        let Some(challenge) = self.challenge else { return };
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
