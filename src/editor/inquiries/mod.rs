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
use crate::base::geometry::{Position, Rect};
use crate::base::job::{Job, Progress, Task};
use crate::pattern::Pattern;
use examination::Answer;
use objects::Objects;

/// What an answer asks of the rest of the editor.
pub enum Consequence {
    /// The board should run to the generation at which it settles.
    RunTo(u64),
    Show(Rect),
}

#[derive(Default)]
pub struct Inquiries {
    under_way: Option<Task<Answer>>,
    /// The selection that is being examined, or that `objects` is about.
    examined: Option<Rect>,
    objects: Option<Objects>,
    /// Counts the examinations, so that the page can tell one verdict from the next.
    verdicts: u32,
    /// The kind of object that is lit up, and its cells.
    highlight: Option<(usize, Pattern)>,
    is_listing: bool,
}

impl Inquiries {
    pub fn progress(&self) -> Option<Progress> {
        self.under_way.as_ref().map(Task::progress)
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

    pub fn listed_kind_at(&self, cell: Position) -> Option<usize> {
        self.objects.as_ref().filter(|_| self.is_listing)?.kind_at(cell)
    }

    pub fn set_listing(&mut self, on: bool) {
        self.is_listing = on;
        if !on {
            self.highlight = None;
        }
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
            self.board_changed();
        }
    }

    fn begin(&mut self, task: Task<Answer>, area: Option<Rect>) {
        self.board_changed();
        (self.under_way, self.examined) = (Some(task), area);
    }

    pub fn identify(&mut self, board: &Board, tools: &Tools) -> Result<()> {
        let (subject, area) = (tools.subject(board), tools.selected_area());
        check_size(&subject.without_trails())?;
        let examine = async move |pacer: &_| examination::examine(subject, area.is_some(), pacer).await;
        self.begin(Task::new("Identifying", examine), area);
        Ok(())
    }

    /// Counts what a settled board holds.
    pub fn take_stock(&mut self, board: &Board, calm: Calm) {
        let board = board.document();
        let count = async move |pacer: &_| examination::take_stock(board, calm, pacer).await;
        self.begin(Task::new("Counting objects", count), None);
    }

    pub fn settle(&mut self, board: &Board, timeline: &Timeline) {
        let (present, origin) = (board.document(), timeline.origin(board.generation()).clone());
        let settle = async |pacer: &_| examination::settle(present, origin, pacer).await;
        self.begin(Task::new("Looking for calm", settle), None);
    }

    /// Does a portion of the work. An error ends it.
    pub fn work(&mut self, memory_cap: usize) -> Result<Option<Consequence>> {
        let Some(mut task) = self.under_way.take() else { return Ok(None) };
        Ok(match task.work(memory_cap)? {
            None => {
                self.under_way = Some(task);
                None
            }
            Some(Answer::SettlesAt(generation)) => Some(Consequence::RunTo(generation)),
            Some(Answer::Objects(objects)) => {
                let ash = objects.calm.and_then(|_| objects.ash());
                (self.objects, self.verdicts) = (Some(*objects), self.verdicts.wrapping_add(1));
                ash.map(Consequence::Show)
            }
        })
    }
}
