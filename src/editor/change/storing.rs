//! Decides when a change replaces someone's work, so that the page stores the board as it was.

use super::{Change, Editor};
use crate::editor::board::{Ownership, ToStore};
use crate::editor::playback::Move;
use crate::format::saved::Saved;

impl Editor {
    /// The board with its view and its edits.
    pub fn saved(&self) -> Saved {
        Saved { view: Some(self.viewport.view()), ..self.playback.timeline().saved(self.board.document()) }
    }

    /// A drawing that has died out is still there for Reset.
    fn holds_work(&self) -> bool {
        self.provenance.ownership == Ownership::Own && self.playback.timeline().has_had_cells()
    }

    pub(super) fn to_store(&self) -> ToStore {
        ToStore {
            provenance: self.provenance,
            revision: self.revision,
            saved: self.saved(),
            holds_work: self.holds_work(),
        }
    }

    /// The edited boards that were replaced since it was last asked, and then the present one.
    pub fn take_boards_to_store(&mut self) -> Vec<ToStore> {
        let mut boards = std::mem::take(&mut self.left_behind);
        boards.push(self.to_store());
        boards
    }

    /// Whether only Undo could bring back what a change within this board takes away.
    pub(super) fn would_replace_work(&self, change: &Change) -> bool {
        let (timeline, now) = (self.playback.timeline(), self.board.generation());
        let is_replacing = match change {
            // Nobody would want every soup that they passed over.
            Change::Restart(_) | Change::Randomize(_) => self.soup_edition != Some(self.provenance.edition),
            Change::Reset(document) => {
                timeline.may_have_new_cells() || document.pattern != timeline.start().pattern
            }
            Change::Cells { removed: removed @ 1.., .. }
                if *removed >= self.board.population().div_ceil(2) =>
            {
                true
            }
            Change::Rule(document) => {
                timeline.has_edits_after(now) || document.pattern != *self.board.pattern()
            }
            Change::Draw(_) | Change::Cells { .. } | Change::Move(Move::Run { branches: true, .. }) => {
                timeline.has_edits_after(now)
            }
            Change::Move(_)
            | Change::Describe(_)
            | Change::Sketch(_)
            | Change::Open(..)
            | Change::Undo
            | Change::Redo => false,
        };
        is_replacing && self.holds_work()
    }
}
