//! Ambient play's changes of the board. However long it runs, they are one step for Undo, and one stored board.

use super::{Change, Editor};
use crate::base::error::Result;
use crate::editor::ambient::Ambient;

impl Editor {
    pub fn is_ambient(&self) -> bool {
        self.ambient.is_some()
    }

    /// Without a seed it ends. The view stands still meanwhile, or it would follow the first glider for ever.
    pub fn set_ambient(&mut self, seed: Option<u64>) {
        (self.ambient, self.sown_edition) = (seed.map(Ambient::new), None);
        self.viewport.is_held = self.is_ambient();
    }

    pub(super) fn goes_on_with_ambient_play(&self, change: &Change) -> bool {
        self.sown_edition == Some(self.provenance.edition)
            && matches!(change, Change::Move(_) | Change::Randomize(_))
    }

    /// After a frame of play.
    pub(super) fn sow(&mut self) -> Result<()> {
        let Some(ambient) = &mut self.ambient else { return Ok(()) };
        let Some(document) = ambient.tend(&self.board, self.viewport.camera().area())? else { return Ok(()) };
        // Undo then leads back to where play began, and not to a board that has died out.
        if self.history.is_travelling() {
            self.sown_edition = Some(self.provenance.edition);
        }
        // The cells that stay keep their ages and trails.
        let painter = self.viewport.painter.copy();
        self.change(Change::Randomize(document))?;
        (self.viewport.painter, self.sown_edition) = (painter, Some(self.provenance.edition));
        Ok(())
    }
}
