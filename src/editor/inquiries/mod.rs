//! Questions about the board that take time to answer, and their answers. Both end when the board changes.

mod examination;
mod facts;
mod objects;

pub use objects::{Calm, Verdict};

use super::board::Board;
use super::playback::Timeline;
use super::tools::Tools;
use crate::analysis::check_size;
use crate::base::error::Result;
use crate::base::geometry::Rect;
use crate::base::job::{Job, Progress, Task};
use crate::pattern::Pattern;
use examination::Settling;
use objects::Objects;

enum Inquiry {
    Examining(Task<Objects>),
    Settling(Task<Settling>),
}

/// What an answer asks of the rest of the editor.
pub enum Consequence {
    /// The board should run to the generation at which it settles.
    RunTo(u64),
    Show(Rect),
}

#[derive(Default)]
pub struct Inquiries {
    under_way: Option<Inquiry>,
    /// The selection that is being examined, or that `objects` is about.
    examined: Option<Rect>,
    objects: Option<Objects>,
    /// Counts the examinations, so that the page can tell one verdict from the next.
    verdicts: u32,
    /// The kind of object that is lit up, and its cells.
    highlight: Option<(usize, Pattern)>,
}

impl Inquiries {
    pub fn progress(&self) -> Option<Progress> {
        self.under_way.as_ref().map(|inquiry| match inquiry {
            Inquiry::Examining(job) => job.progress(),
            Inquiry::Settling(job) => job.progress(),
        })
    }

    pub fn has_work(&self) -> bool {
        self.under_way.is_some()
    }

    pub fn objects(&self) -> Option<&Objects> {
        self.objects.as_ref()
    }

    pub fn verdict_number(&self) -> Option<u32> {
        self.objects.as_ref().map(|_| self.verdicts)
    }

    pub fn highlighted(&self) -> Option<&(usize, Pattern)> {
        self.highlight.as_ref()
    }

    /// Lights up one kind, the rotor or the stator, by its place in the verdict. Gives where its cells are.
    pub fn highlight(&mut self, kind: Option<usize>) -> Option<Rect> {
        self.highlight = kind.and_then(|kind| Some((kind, self.objects.as_ref()?.cells_of(kind)?)));
        self.highlight.as_ref()?.1.bounds()
    }

    pub fn cancel(&mut self) {
        self.under_way = None;
    }

    pub fn board_changed(&mut self) {
        (self.under_way, self.objects, self.highlight) = (None, None, None);
    }

    /// A verdict on a selection does not outlive it.
    pub fn selection_is(&mut self, area: Option<Rect>) {
        if self.examined.take_if(|examined| Some(*examined) != area).is_some() {
            self.under_way.take_if(|inquiry| matches!(inquiry, Inquiry::Examining(_)));
            (self.objects, self.highlight) = (None, None);
        }
    }

    fn begin_examination(&mut self, task: Task<Objects>, area: Option<Rect>) {
        self.board_changed();
        (self.under_way, self.examined) = (Some(Inquiry::Examining(task)), area);
    }

    pub fn identify(&mut self, board: &Board, tools: &Tools) -> Result<()> {
        let (subject, area) = (tools.subject(board), tools.selected_area());
        check_size(&subject.without_trails())?;
        let examine = async move |pacer: &_| examination::examine(subject, area.is_some(), pacer).await;
        self.begin_examination(Task::new("Identifying", examine), area);
        Ok(())
    }

    /// Counts what a settled board holds.
    pub fn take_stock(&mut self, board: &Board, calm: Calm) {
        let board = board.document();
        let count = async move |pacer: &_| examination::take_stock(board, calm, pacer).await;
        self.begin_examination(Task::new("Counting objects", count), None);
    }

    pub fn settle(&mut self, board: &Board, timeline: &Timeline) {
        let (present, origin) = (board.document(), timeline.origin(board.generation()).clone());
        let settle = async |pacer: &_| examination::settle(present, origin, pacer).await;
        self.under_way = Some(Inquiry::Settling(Task::new("Looking for calm", settle)));
    }

    fn conclude(&mut self, objects: Objects) -> Option<Consequence> {
        let ash = objects.calm.and_then(|_| objects.ash());
        (self.objects, self.highlight, self.verdicts) = (Some(objects), None, self.verdicts.wrapping_add(1));
        ash.map(Consequence::Show)
    }

    /// Does a portion of the work. An error ends it.
    pub fn work(&mut self, memory_cap: usize) -> Result<Option<Consequence>> {
        let Some(mut inquiry) = self.under_way.take() else { return Ok(None) };
        match &mut inquiry {
            Inquiry::Examining(task) => {
                if let Some(objects) = task.work(memory_cap)? {
                    return Ok(self.conclude(objects));
                }
            }
            Inquiry::Settling(task) => match task.work(memory_cap)? {
                Some(Settling::At(generation)) => return Ok(Some(Consequence::RunTo(generation))),
                Some(Settling::Known(objects)) => {
                    self.examined = None;
                    return Ok(self.conclude(*objects));
                }
                None => {}
            },
        }
        self.under_way = Some(inquiry);
        Ok(None)
    }
}
