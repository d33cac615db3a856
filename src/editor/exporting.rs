//! The board on its way to a picture. The editor takes a snapshot, and a worker of its own draws it.

use super::change::Editor;
use crate::base::error::Result;
use crate::base::geometry::Rect;
use crate::format::{saved::Saved, stored};
use crate::render::{Area, Export, LabelOrigin, Look, Painter, Shot, Span};
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;
use tsify::Tsify;

/// All that a picture needs of an editor. The page only passes it on.
#[derive(Serialize, Deserialize, Tsify)]
#[tsify(type = "{ board: Uint8Array }")]
pub struct Snapshot {
    board: ByteBuf,
    painter: Painter,
    /// With the size of its cells, in device pixels.
    view: (Span, f64),
    selection: Option<(i64, i64, u64, u64)>,
    /// Unless the script is switched off.
    labels: Option<LabelOrigin>,
    memory_cap: usize,
}

#[derive(Clone, Copy, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum PictureArea {
    View,
    Pattern,
    Followed,
    Selection,
    Grid,
}

/// What a person has chosen in Export.
#[derive(Clone, Copy, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct PictureChoices {
    pub area: PictureArea,
    pub look: Look,
    pub has_labels: bool,
    pub shot: Shot,
}

/// The part of the board that is on the screen.
fn view(editor: &Editor) -> Span {
    let (board, mut camera) = (editor.board(), *editor.viewport.camera());
    let is_hexagonal = std::mem::take(&mut camera.is_skewed);
    let screen = Span::of(camera.area(), false);
    let shown = editor.viewport.camera().area().intersection(board.area());
    let grid = shown.map_or(screen, |shown| Span::of(shown, is_hexagonal));
    // The cells in view lean under hexagons, and then reach beyond the screen.
    if grid.width <= screen.width { grid } else { screen }
}

impl Snapshot {
    pub fn of(editor: &Editor) -> Self {
        let camera = editor.viewport.camera();
        let selected = editor.tools.selected_area();
        Self {
            board: stored::write(&Saved::bare(editor.board().document())).into(),
            painter: editor.viewport.painter.copy(),
            view: (
                view(editor),
                camera.projection().pixel as f64 / (1u64 << camera.projection().frame.level) as f64,
            ),
            selection: selected.map(|area| (area.x, area.y, area.width, area.height)),
            labels: (!editor.director.is_off())
                .then(|| editor.director.labels_start(editor.playback.timeline())),
            memory_cap: editor.memory_cap,
        }
    }

    /// The view stands in for a selection or a grid that the board does not have.
    pub fn export(mut self, choices: PictureChoices) -> Result<Export> {
        let document = stored::read(&self.board)?.document;
        let selection = self.selection.map(|(x, y, width, height)| Rect::new(x, y, width, height));
        let area = match choices.area {
            PictureArea::View => None,
            PictureArea::Pattern => Some(Area::Pattern),
            PictureArea::Followed => Some(Area::Followed),
            PictureArea::Selection => selection.map(Area::Only),
            PictureArea::Grid => document.rule.finite_grid().map(|grid| Area::Only(grid.rect())),
        };
        let area = area.unwrap_or(Area::View(self.view.0, self.view.1));
        self.painter.look = choices.look;
        Ok(Export {
            labels: self.labels.filter(|_| choices.has_labels),
            memory_cap: self.memory_cap,
            ..Export::new(document, self.painter, area, choices.shot)
        })
    }
}
