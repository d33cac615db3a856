//! Questions about the board that take time to answer. They work on a copy, between frames.

use super::Editor;
use crate::analysis::{Census, Identify, Identity, Kind, Settle, Tally, default_reach};
use crate::error::{Result, refuse};
use crate::geometry::Rect;
use crate::pattern::{Document, Pattern};
use crate::render::{Animation, Palette};

const MOST_GIF_FRAMES: u64 = 1000;

pub enum Question {
    /// What the selection or the board is as a whole, and else which objects it holds.
    Identify,
    /// Runs until the board has settled, and then identifies it.
    Settle,
    /// Records the selection or the view. An oscillator is recorded for exactly one period.
    Gif { generations: u64, hundredths: u16, dark: bool },
}

pub enum Finding {
    Objects { whole: Identity, tallies: Vec<Tally>, generation: u64, settled: bool },
    Gif { bytes: Vec<u8>, frames: u64, loops: bool },
}

pub enum Task {
    Identifying {
        identify: Box<Identify>,
        subject: Document,
        settled: bool,
    },
    Counting {
        census: Box<Census>,
        whole: Identity,
        generation: u64,
        settled: bool,
    },
    Settling(Box<Settle>),
    /// The board is on its way to the generation where it settles.
    Arriving,
    FindingLoop {
        identify: Box<Identify>,
        subject: Document,
        area: Rect,
        generations: u64,
        hundredths: u16,
        dark: bool,
    },
    Recording {
        animation: Box<Animation>,
        loops: bool,
    },
}

fn identify(subject: &Document, reach: u64) -> Box<Identify> {
    Box::new(Identify::new(subject, reach.min(default_reach(subject))))
}

impl Editor {
    pub fn ask(&mut self, question: Question) -> Result<()> {
        self.finish_stroke();
        (self.task, self.highlight) = (None, None);
        self.task = Some(match question {
            Question::Identify => self.identifying(false),
            Question::Settle => {
                self.halt();
                self.selection = None;
                Task::Settling(Box::new(Settle::new(&self.board.document())))
            }
            Question::Gif { generations: 0 | 1001.., .. } => {
                refuse!(Limit, "A GIF can hold 1 to {MOST_GIF_FRAMES} generations.")
            }
            Question::Gif { generations, hundredths, dark } => {
                let (subject, area) = (self.board.document(), self.picture_area());
                let pictured = Document { pattern: subject.pattern.clipped(area), ..subject.clone() };
                Task::FindingLoop {
                    identify: identify(&pictured, MOST_GIF_FRAMES),
                    subject,
                    area,
                    generations,
                    hundredths,
                    dark,
                }
            }
        });
        Ok(())
    }

    fn identifying(&mut self, settled: bool) -> Task {
        let subject = self.subject();
        Task::Identifying { identify: identify(&subject, u64::MAX), subject, settled }
    }

    /// Stops a question, and any jump.
    pub fn cancel(&mut self) {
        self.task = None;
        self.halt();
    }

    /// What is being worked out, and how far it has come where that is known.
    pub fn thinking(&self) -> Option<(String, Option<f64>)> {
        Some(match self.task.as_ref()? {
            Task::Identifying { identify, .. } => {
                ("Looking for a repeat".to_owned(), Some(identify.progress()))
            }
            Task::Counting { census, .. } => ("Counting objects".to_owned(), Some(census.progress())),
            Task::Settling(settle) => (format!("Still changing at generation {}", settle.generation()), None),
            Task::Arriving => return None,
            Task::FindingLoop { .. } => ("Recording the GIF".to_owned(), Some(0.0)),
            Task::Recording { animation, .. } => {
                ("Recording the GIF".to_owned(), Some(animation.recorded as f64 / animation.frames as f64))
            }
        })
    }

    pub fn has_work(&self) -> bool {
        self.goal.is_some() || self.task.is_some()
    }

    pub fn take_finding(&mut self) -> Option<Finding> {
        self.finding.take()
    }

    /// Lights up one kind from the last census, by its place in the list, and brings it into view.
    pub fn highlight(&mut self, kind: Option<usize>) {
        self.highlight = kind.filter(|_| self.counted_revision == self.board.revision());
        if let Some(bounds) = self.highlight.and_then(|index| self.kinds.get(index)?.bounds()) {
            self.camera.follow(bounds);
            (self.fitted, self.auto_fit) = (false, false);
        }
    }

    pub(super) fn think(&mut self, deadline: f64) -> Result<()> {
        while let Some(task) =
            self.task.take_if(|task| !matches!(task, Task::Arriving) || self.goal.is_none())
        {
            self.task = self.advance_task(task)?;
            if (self.clock)() >= deadline {
                break;
            }
        }
        Ok(())
    }

    fn advance_task(&mut self, mut task: Task) -> Result<Option<Task>> {
        match &mut task {
            Task::Identifying { identify, subject, settled } => {
                if let Some(whole) = identify.work()? {
                    let census = Box::new(Census::new(subject)?);
                    return Ok(Some(Task::Counting {
                        census,
                        whole,
                        generation: subject.generation,
                        settled: *settled,
                    }));
                }
            }
            Task::Counting { census, whole, generation, settled } => {
                if let Some(tallies) = census.work() {
                    self.kinds = tallies
                        .iter()
                        .map(|tally| Pattern::from_cells(tally.cells.iter().copied()))
                        .collect::<Result<_>>()?;
                    self.counted_revision = self.board.revision();
                    self.finding = Some(Finding::Objects {
                        whole: whole.clone(),
                        tallies,
                        generation: *generation,
                        settled: *settled,
                    });
                    return Ok(None);
                }
            }
            Task::Settling(settle) => {
                if let Some(generation) = settle.work()? {
                    self.jump_to(generation)?;
                    return Ok(Some(Task::Arriving));
                }
            }
            Task::Arriving => return Ok(Some(self.identifying(true))),
            Task::FindingLoop { identify, subject, area, generations, hundredths, dark } => {
                if let Some(identity) = identify.work()? {
                    let loops =
                        matches!(identity.kind, Kind::Oscillator | Kind::StillLife) && identity.after == 0;
                    let frames = if loops { identity.period } else { *generations };
                    if loops {
                        subject.pattern = subject.pattern.clipped(*area);
                    }
                    let animation = Animation::new(
                        subject,
                        *area,
                        self.painter.alike(),
                        &Palette::new(*dark),
                        frames,
                        loops,
                        *hundredths,
                    )?;
                    return Ok(Some(Task::Recording { animation: Box::new(animation), loops }));
                }
            }
            Task::Recording { animation, loops } => {
                if let Some(bytes) = animation.work()? {
                    self.finding = Some(Finding::Gif { bytes, frames: animation.frames, loops: *loops });
                    return Ok(None);
                }
            }
        }
        Ok(Some(task))
    }
}
