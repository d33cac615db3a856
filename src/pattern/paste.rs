//! How pasted cells meet those that are there.

use super::Pattern;

/// How pasted cells meet those in their box.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize, tsify::Tsify)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub enum PasteMode {
    /// They are added.
    #[default]
    Or,
    /// They replace all that is in the box.
    Copy,
    /// They are added where there is no cell, and where there is one it dies.
    Xor,
    /// A cell in the box stays only if one is pasted on it.
    And,
}

impl Pattern {
    /// `area` is solid wherever the box of `cells` lies, which across the edges of a torus is no one rectangle.
    pub fn pasted(&self, cells: &Self, area: &Self, mode: PasteMode) -> Self {
        match mode {
            PasteMode::Or => self.overlaid(cells),
            PasteMode::Copy => self.without(area).overlaid(cells),
            PasteMode::Xor => self.without(cells).overlaid(&cells.without(self)),
            PasteMode::And => self.without(&area.without(cells)),
        }
    }
}
