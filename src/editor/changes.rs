//! Changes to the whole board, and the way that every change gets into the history.

use super::Editor;
use super::history::Moment;
use super::timeline::Timeline;
use crate::error::{Result, refuse};
use crate::geometry::Rect;
use crate::pattern::{Document, Pattern};
use crate::rule::Rule;

/// Random fills no more of the plane than this many cells a side.
const LARGEST_SOUP: u64 = 2048;

impl Editor {
    pub(super) fn moment(&mut self) -> Moment {
        Moment {
            document: self.board.document(),
            timeline: self.timeline.essentials(),
            selection: self.selection,
            only_ran: false,
        }
    }

    /// Ends whatever is under way, and makes the present a step that Undo comes back to.
    pub(super) fn remember(&mut self) {
        self.interrupt();
        let moment = self.moment();
        self.history.record(moment);
    }

    fn interrupt(&mut self) {
        self.finish_stroke();
        self.halt();
        self.highlight = None;
        self.drop_lifted_ghost();
    }

    /// Changes the cells or the rule at this generation.
    pub(super) fn edit(&mut self, document: Document) {
        self.remember();
        self.timeline.pin(document.clone());
        self.show(document);
    }

    /// Puts a document on the board, and drops whatever no longer fits it.
    pub(super) fn show(&mut self, document: Document) {
        let grid_changed = document.rule.topology != self.board.engine().rule().topology;
        self.pen = self.pen.min(document.rule.last_state());
        self.board.load(document);
        self.painter.forget();
        if grid_changed {
            self.selection = self.selection.and_then(|selection| selection.intersection(self.area()));
            self.cursor = None;
            self.fit();
        }
    }

    /// Where cells can be.
    pub(super) fn area(&self) -> Rect {
        self.board.engine().rule().topology.map_or(Rect::PLANE, |topology| topology.rect())
    }

    /// Starts a new timeline with this board.
    fn start_over(&mut self, document: Document) {
        self.remember();
        (self.timeline, self.selection) = (Timeline::new(document.clone()), None);
        self.show(document);
    }

    pub fn open(&mut self, document: Document) {
        self.start_over(document);
        self.ghost = None;
        self.fit();
    }

    pub fn clear(&mut self) {
        self.start_over(Document::new(Pattern::default(), self.board.engine().rule().clone()));
    }

    /// Replaces the board with a soup: all of a grid, or the middle of the view on the plane.
    pub fn randomize(&mut self, density: f64, seed: u64) -> Result<()> {
        let rule = self.board.engine().rule().clone();
        let view = self.camera.projection().frame.area();
        let side = |length: u64| (length / 4 * 3).clamp(1, LARGEST_SOUP);
        let (soup, (x, y)) = (Rect::centred(side(view.width), side(view.height)), view.centre());
        let area =
            rule.topology.map_or(Rect { x: soup.x + x, y: soup.y + y, ..soup }, |topology| topology.rect());
        self.start_over(Document::new(Pattern::random(area, density, seed)?, rule));
        if view.width > LARGEST_SOUP * 4 {
            self.fit();
        }
        Ok(())
    }

    /// Goes back to the board as it was before it first ran.
    pub fn reset(&mut self) {
        let start = self.timeline.start().clone();
        if start.generation == self.board.engine().generation() {
            return self.halt();
        }
        self.remember();
        if start.generation < self.timeline.first() {
            self.timeline = Timeline::new(start.clone());
        }
        self.show(start);
    }

    /// Keeps the grid unless the rule names one. A pattern outside a new grid is moved to its middle;
    /// one that is too large is refused, unless `cut` allows losing the cells that do not fit.
    pub fn set_rule(&mut self, text: &str, cut: bool) -> Result<()> {
        let (rule, present): (Rule, _) = (text.parse()?, self.board.engine().rule());
        let rule = if text.contains(':') { rule } else { rule.on(present.topology) };
        if rule == *present {
            return Ok(());
        }
        let mut document = self.board.document().under(rule);
        if let (Some(grid), Some(bounds)) =
            (document.rule.topology.map(|topology| topology.rect()), document.pattern.bounds())
            && !grid.encloses(bounds)
        {
            // A pattern that must be cut keeps the part that has more cells: where it is, or its middle.
            let (in_place, centred) =
                (document.pattern.clipped(grid), document.pattern.centred()?.clipped(grid));
            let kept = if in_place.population() > centred.population() { in_place } else { centred };
            let lost = document.pattern.population() - kept.population();
            if lost > 0 && !cut {
                let (width, height, all) = (bounds.width, bounds.height, document.pattern.population());
                refuse!(
                    DoesNotFit,
                    "The pattern is {width}×{height} cells. A {}×{} grid would cut off {lost} of its {all} cells.",
                    grid.width,
                    grid.height
                );
            }
            document.pattern = kept;
        }
        self.ghost = None;
        self.edit(document);
        Ok(())
    }

    pub fn undo(&mut self) {
        self.step_history(super::History::undo);
    }

    pub fn redo(&mut self) {
        self.step_history(super::History::redo);
    }

    fn step_history(&mut self, step: fn(&mut super::History, Moment) -> Option<Moment>) {
        self.interrupt();
        let present = self.moment();
        if let Some(moment) = step(&mut self.history, present) {
            let is_another_pattern =
                *moment.document.about != *self.board.about() && !moment.document.pattern.is_empty();
            self.restore(moment);
            if is_another_pattern && !self.has_cells_in_view() {
                self.fit();
            }
        }
    }

    pub(super) fn restore(&mut self, Moment { document, timeline, selection, .. }: Moment) {
        self.show(document);
        (self.timeline, self.selection) = (timeline, selection);
    }
}
