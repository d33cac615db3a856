//! [`Editor`]: a board, its history and the parts around it, and the one function that changes the board.

mod kinds;
mod sowing;
mod storing;
mod working;

pub use kinds::Change;

use super::ambient::Ambient;
use super::board::{Board, Ownership, Provenance, ToStore};
use super::collisions::Collisions;
use super::console::Console;
use super::envelope::Envelope;
use super::history::{History, Moment};
use super::inquiries::Inquiries;
use super::notice::{LATER_EDITS_DROPPED, Notice, Offer};
use super::playback::{Cause, Clock, Move, Playback, Timeline};
use super::script::Director;
use super::tools::Tools;
use super::viewport::Viewport;
use crate::base::error::Result;
use crate::engine::DEFAULT_MEMORY_CAP;
use crate::format::saved::Saved;
use crate::gallery;
use crate::pattern::{About, Document};
use crate::rule::Rule;
use std::sync::Arc;

pub struct Editor {
    board: Board,
    provenance: Provenance,
    /// Counts every change of the board.
    revision: u32,
    history: History,
    notice: Option<Notice>,
    notices: u32,
    /// Edited boards that others have replaced, until the page has stored them.
    left_behind: Vec<ToStore>,
    /// Of the latest soup that Random made.
    soup_edition: Option<u32>,
    ambient: Option<Ambient>,
    /// Of the board that ambient play last sowed.
    sown_edition: Option<u32>,
    clock: Clock,
    /// How long a portion of travel may take in the present slice.
    portion_ms: f64,
    /// Whether there were cells when play last asked for generations.
    pub had_cells: bool,
    pub memory_cap: usize,
    pub playback: Playback,
    pub tools: Tools,
    pub inquiries: Inquiries,
    pub collisions: Collisions,
    /// While it is shown.
    pub envelope: Option<Envelope>,
    pub viewport: Viewport,
    pub director: Director,
    pub console: Console,
}

/// The editor's parts, free to change while the board is only read.
pub struct Parts<'a> {
    pub board: &'a Board,
    pub playback: &'a mut Playback,
    pub tools: &'a mut Tools,
    pub inquiries: &'a mut Inquiries,
    pub collisions: &'a mut Collisions,
    pub envelope: &'a mut Option<Envelope>,
    pub viewport: &'a mut Viewport,
    pub director: &'a mut Director,
}

impl Editor {
    pub fn new(document: Document, clock: Clock) -> Self {
        let mut editor = Self {
            playback: Playback::new(Timeline::new(document.clone())),
            board: Board::new(document),
            provenance: Provenance { board: 0, record: 0, edition: 0, ownership: Ownership::Opened },
            revision: 0,
            history: History::default(),
            notice: None,
            notices: 0,
            left_behind: Vec::new(),
            soup_edition: None,
            ambient: None,
            sown_edition: None,
            clock,
            portion_ms: 0.0,
            had_cells: false,
            memory_cap: DEFAULT_MEMORY_CAP,
            tools: Tools::default(),
            inquiries: Inquiries::default(),
            collisions: Collisions::default(),
            envelope: None,
            viewport: Viewport::default(),
            director: Director::default(),
            console: Console::default(),
        };
        editor.viewport.fit(&editor.board);
        editor
    }

    pub fn board(&self) -> &Board {
        &self.board
    }

    pub fn parts(&mut self) -> Parts<'_> {
        let Self { board, playback, tools, inquiries, collisions, envelope, viewport, director, .. } = self;
        Parts { board, playback, tools, inquiries, collisions, envelope, viewport, director }
    }

    pub fn provenance(&self) -> Provenance {
        self.provenance
    }

    pub fn revision(&self) -> u32 {
        self.revision
    }

    pub fn history(&self) -> &History {
        &self.history
    }

    pub fn forget_history(&mut self) {
        self.history = History::default();
    }

    pub fn notice(&self) -> Option<&Notice> {
        self.notice.as_ref()
    }

    pub fn say(&mut self, text: &str, offer: Option<Offer>) {
        self.notices = self.notices.wrapping_add(1);
        self.notice = Some(Notice { number: self.notices, text: text.to_owned(), offer });
    }

    pub fn dismiss_notice(&mut self) {
        self.notice = None;
    }

    fn moment(&self) -> Moment {
        Moment {
            document: self.board.document(),
            timeline: self.playback.timeline().essentials(),
            selection: self.tools.selection().cloned(),
            sketch: self.tools.sketch.clone(),
            provenance: self.provenance,
        }
    }

    /// Every change of the board comes through here. One that is not valid changes nothing.
    pub fn change(&mut self, change: Change) -> Result<()> {
        let change = change.validated(&self.board)?;
        if self.changes_nothing(&change) {
            if let Change::Cells { selection, .. } = change {
                self.tools.select(selection);
            }
            return Ok(());
        }
        let (rule_before, before) = (self.board.rule().clone(), self.provenance);
        let is_opening = matches!(change, Change::Open(..));
        let (is_undo, replaces_work) = (matches!(change, Change::Undo), self.would_replace_work(&change));
        let may_leave = is_opening || is_undo || replaces_work || matches!(change, Change::Redo);
        let leaving = (may_leave && before.ownership == Ownership::Own).then(|| self.to_store());

        let keeps_past = matches!(change, Change::Move(_) | Change::Describe(_) | Change::Sketch(_));
        self.record_undo(&change);
        self.end_work_on_old_board(&change);
        self.revision = self.revision.wrapping_add(1);
        let outcome = self.apply(change);
        if replaces_work {
            self.provenance.record = self.revision;
        }

        let is_other_board = self.provenance.board != before.board;
        let layout = |rule: &Rule| (rule.topology, rule.is_hexagonal());
        let is_other_grid = layout(self.board.rule()) != layout(&rule_before);
        if let Some(left) = leaving.filter(|_| self.provenance.record != before.record) {
            // What Undo takes back was made from the earlier board alone, and need not be kept beside it.
            let is_taken_back = is_undo && !is_other_board;
            self.left_behind.push(ToStore { holds_work: left.holds_work && !is_taken_back, ..left });
        }
        if !is_opening && (is_other_grid || is_other_board && !self.viewport.has_cells_in_view(&self.board)) {
            self.viewport.fit(&self.board);
        }
        if is_other_board || *self.board.rule() != rule_before {
            self.tools.adapt_to(&self.board, self.viewport.camera());
        }
        self.console.adapt_to(&self.board);
        self.director.adapt_to(&self.board, is_other_board, &mut self.viewport);
        if self
            .envelope
            .as_ref()
            .is_some_and(|envelope| !keeps_past || envelope.generation() > self.board.generation())
        {
            self.envelope = Some(Envelope::new(self.playback.timeline()));
        }
        outcome
    }

    fn changes_nothing(&self, change: &Change) -> bool {
        match change {
            Change::Draw(cells) => cells.is_empty(),
            Change::Cells { pattern, .. } => pattern == self.board.pattern(),
            Change::Sketch(sketch) => *sketch == self.tools.sketch,
            Change::Describe(about) => about == self.board.about(),
            Change::Undo => !self.history.can_undo(),
            Change::Redo => !self.history.can_redo(),
            _ => false,
        }
    }

    fn record_undo(&mut self, change: &Change) {
        if self.goes_on_with_ambient_play(change) {
            return;
        }
        let trip = matches!(change, Change::Move(_)).then(|| self.playback.trip());
        // While a notice offers to bring dropped edits back, one Undo must do that, however many steps follow.
        let has_branched = self.history.is_travelling()
            && self.notice().is_some_and(|notice| notice.offer == Some(Offer::DroppedEdits));
        let is_recorded = trip.is_some() && (self.history.holds(trip) || has_branched);
        if !is_recorded && !matches!(change, Change::Undo | Change::Redo) {
            self.history.record(self.moment(), trip);
            self.notice = None;
        }
    }

    fn end_work_on_old_board(&mut self, change: &Change) {
        if !matches!(change, Change::Move(_)) {
            self.playback.halt();
        }
        self.inquiries.board_changed();
        self.collisions.forget();
        self.tools.forget_cells();
    }

    fn apply(&mut self, change: Change) -> Result<()> {
        match change {
            Change::Draw(cells) => {
                self.board.set(&cells)?;
                self.pin_new_cells();
            }
            Change::Cells { pattern, selection, .. } => {
                self.board.load(self.board.universe().document_with(pattern));
                self.tools.select(selection);
                self.pin_new_cells();
            }
            Change::Rule(document) => {
                self.load(document);
                self.pin(Cause::NewRule);
            }
            Change::Sketch(sketch) => self.tools.sketch = sketch,
            Change::Describe(about) => {
                self.describe(about);
                self.mark_edited();
            }
            Change::Restart(document) => {
                self.begin(Timeline::new(document.clone()), document);
                self.mark_edited();
            }
            Change::Randomize(document) => {
                self.apply(Change::Restart(document))?;
                self.soup_edition = Some(self.provenance.edition);
            }
            Change::Reset(document) => self.begin(Timeline::new(document.clone()), document),
            Change::Open(saved, ownership) => {
                let (timeline, Saved { document, view, .. }) = (Timeline::restored(&saved), *saved);
                self.begin(timeline, document);
                let number = self.revision;
                self.provenance = Provenance { board: number, record: number, edition: number, ownership };
                self.tools.take_ghost();
                self.viewport.open(&self.board, view);
            }
            Change::Move(Move::Run { target, patience, branches }) => {
                let now = self.board.generation();
                if branches && self.playback.timeline().has_edits_after(now) {
                    self.playback.rewrite(|timeline| timeline.drop_edits_after(now));
                    self.say(LATER_EDITS_DROPPED, Some(Offer::DroppedEdits));
                }
                self.board.run_towards(target, self.portion_ms, patience, self.memory_cap)?;
            }
            Change::Move(Move::Revisit(document)) => self.load(document),
            Change::Move(Move::Arrive(universe)) => self.board.adopt(*universe),
            Change::Undo => self.restore(History::undo),
            Change::Redo => self.restore(History::redo),
        }
        Ok(())
    }

    fn describe(&mut self, about: About) {
        let about = Arc::new(about);
        self.playback.rewrite(|timeline| timeline.describe(&about));
        self.board.describe(about);
    }

    fn load(&mut self, document: Document) {
        self.board.load(document);
        self.viewport.painter.forget();
    }

    fn begin(&mut self, new_timeline: Timeline, document: Document) {
        self.load(document);
        self.playback.rewrite(|timeline| *timeline = new_timeline);
        self.tools.select(None);
    }

    fn mark_edited(&mut self) {
        self.provenance = Provenance { edition: self.revision, ownership: Ownership::Own, ..self.provenance };
    }

    fn pin_new_cells(&mut self) {
        if let Some(about) = gallery::built_on(self.board.about()) {
            self.describe(about);
        }
        self.pin(Cause::NewCells);
    }

    /// Puts an edit on the timeline, in place of all that came after it.
    fn pin(&mut self, cause: Cause) {
        if self.playback.timeline().has_edits_after(self.board.generation()) {
            self.say(LATER_EDITS_DROPPED, Some(Offer::Undo));
        }
        let document = self.board.document();
        self.playback.rewrite(|timeline| timeline.pin(document, cause));
        self.mark_edited();
    }

    fn restore(&mut self, step: fn(&mut History, Moment) -> Option<Moment>) {
        let present = self.moment();
        let Some(Moment { document, timeline, selection, sketch, provenance }) =
            step(&mut self.history, present)
        else {
            return;
        };
        self.begin(timeline, document);
        self.tools.select(selection);
        // Moments from before there was a sketch leave it be.
        if sketch.area.area() > 0 {
            self.tools.sketch = sketch;
        }
        (self.provenance, self.notice) = (provenance, None);
    }
}
