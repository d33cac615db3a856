//! Where a script's labels are, on the board and in a picture.

use super::camera::Camera;
use super::script::{FARTHEST_LABEL_ZOOM, Script};
use serde::{Deserialize, Serialize};
use tsify::Tsify;

/// In CSS pixels. Smaller labels could not be read, and larger ones would hide the cells.
const LABEL_SIZES: (f64, f64) = (5.0, 40.0);
pub const MOST_LABELS_SHOWN: usize = 400;

/// A label's middle and height on the screen.
#[derive(Serialize, Tsify)]
pub struct ShownLabel {
    pub x: f64,
    pub y: f64,
    pub size: f64,
    pub text: String,
    #[serde(skip)]
    pub index: usize,
}

/// The cell and the generation that a script's labels count from.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct LabelOrigin {
    pub cell: (i64, i64),
    pub generation: u64,
}

/// Only the host has fonts. It draws a text of some height as white letters in a black halo, and gives the
/// width and the RGBA of that.
pub type Lettering = dyn Fn(&str, f64) -> Option<(usize, Vec<u8>)>;

impl Script {
    /// The labels in view. `ratio` of the camera's pixels make a CSS pixel, and `position_of` places each label.
    pub fn labels_in_view(
        &self,
        origin: LabelOrigin,
        generation: u64,
        camera: &Camera,
        ratio: f64,
        position_of: impl Fn(usize) -> (f64, f64),
    ) -> Vec<ShownLabel> {
        let (screen, since_start) = (camera.screen(), generation.saturating_sub(origin.generation));
        let labels = self.labels.iter().enumerate();
        let shown = labels.filter(|(_, label)| (label.shown.0..=label.shown.1).contains(&since_start));
        let placed = shown.filter_map(|(index, label)| {
            let (x, y) = position_of(index);
            let (dx, dy) = self.track.filter(|_| !label.is_fixed).unwrap_or_default();
            let passed = since_start as f64;
            let (x, y) = camera.point_of(origin.cell, (x + dx * passed + 0.5, y + dy * passed + 0.5));
            let scale = camera.cell_size() * (screen.ratio / ratio) / label.zoom;
            // A label for the farthest zoom stands for one that was meant for any beyond.
            let scale = if label.zoom <= FARTHEST_LABEL_ZOOM { scale.max(1.0) } else { scale };
            let size =
                Some(label.size * scale).filter(|&size| size >= LABEL_SIZES.0)?.min(LABEL_SIZES.1) * ratio;
            let reach = size * label.text.len() as f64;
            let is_near = |position: f64, side: u32| (-reach..side as f64 + reach).contains(&position);
            (is_near(x, screen.width) && is_near(y, screen.height)).then(|| ShownLabel {
                x,
                y,
                size,
                text: label.text.replace("#G", &generation.to_string()),
                index,
            })
        });
        placed.take(MOST_LABELS_SHOWN).collect()
    }
}
