//! The board as it is stored, shared and brought back.

use super::Editor;
use super::timeline::Timeline;

use crate::format::link;
use crate::format::stored::{Saved, View};
use crate::render::Colouring;

impl Editor {
    fn view(&self) -> View {
        let camera = &self.camera;
        View {
            centre: camera.centre,
            within: (camera.within.0 as f32, camera.within.1 as f32),
            zoom: camera.zoom as f32,
            colouring: self.painter.colouring as u8,
            colour_seed: self.painter.seed,
        }
    }

    pub fn saved(&mut self) -> Saved {
        let (document, start) = (self.board.document(), self.timeline.start());
        Saved {
            start: (start.generation < document.generation).then(|| start.clone()),
            document,
            view: Some(self.view()),
        }
    }

    pub fn link_drafts(&mut self) -> Vec<Vec<u8>> {
        link::drafts(&self.board.document(), self.view())
    }

    /// Opens a stored board as it was left. Undo leads back from it, unless it is the first.
    pub fn resume(&mut self, Saved { document, start, view }: Saved, is_first: bool) {
        self.open(document.clone());
        if is_first {
            self.history = Default::default();
        }
        if let Some(start) = start.filter(|start| start.generation < document.generation) {
            self.timeline = Timeline::new(document).starting_from(start);
        }
        if let Some(view) = view {
            self.camera.place(view.centre, (view.within.0 as f64, view.within.1 as f64), view.zoom as f64);
            self.painter.colouring =
                Colouring::ALL.get(view.colouring as usize).map_or(Colouring::Plain, |mode| mode.0);
            (self.painter.seed, self.fitted) = (view.colour_seed, false);
        }
    }
}
