//! The designed sets of colours, each for a light and for a dark page.

use crate::base::error::{Error, Result, quoted, refuse};
use crate::format::view::OwnColours;
use serde::{Deserialize, Serialize};
use tsify::Tsify;

/// Stronger than a theme's, so that a person can tell the colour that they chose.
const OWN_TRAIL_ALPHA: u8 = 150;

/// A set of colours.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub enum Theme {
    /// Greens and blues.
    #[default]
    Lagoon,
    /// Oranges and reds.
    Ember,
    /// Pinks and violets.
    Orchid,
    /// Greens.
    Meadow,
    /// Plain black and white, with no ages or trails.
    Ink,
}

impl std::str::FromStr for Theme {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        Ok(match name {
            "lagoon" => Self::Lagoon,
            "ember" => Self::Ember,
            "orchid" => Self::Orchid,
            "meadow" => Self::Meadow,
            "ink" => Self::Ink,
            _ => refuse!(
                Argument,
                "{} is no theme: choose lagoon, ember, orchid, meadow or ink.",
                quoted(name)
            ),
        })
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Tsify)]
pub struct Look {
    pub theme: Theme,
    pub dark: bool,
    #[serde(default)]
    #[tsify(optional)]
    pub own: OwnColours,
}

/// The colours around the live cells, as 0xRRGGBB.
#[derive(Clone, Copy, Serialize, Tsify)]
pub struct Backdrop {
    /// Between the cells, and behind those too small to draw apart.
    pub board: u32,
    pub dead: u32,
    /// Beyond a grid's edge.
    pub outside: u32,
    pub accent: u32,
}

impl Backdrop {
    /// The gaps between cells are a little darker than a rule's own ground, or lighter where that is black.
    pub fn on_ground(self, ground: u32) -> Self {
        let gap = ground.to_be_bytes().map(|channel| channel - channel / 6);
        Self { board: if ground == 0 { 0x141414 } else { u32::from_be_bytes(gap) }, dead: ground, ..self }
    }
}

pub struct Colours {
    pub backdrop: Backdrop,
    /// A live cell when newborn, young and old. It is shown as old where its age is not known.
    pub ages: [u32; 3],
    pub trail: u32,
    /// Of the freshest trail.
    pub trail_alpha: u8,
    /// The first and the last dying state.
    pub dying: [u32; 2],
    pub highlight: u32,
}

fn is_dark(colour: u32) -> bool {
    let [_, red, green, blue] = colour.to_be_bytes().map(u32::from);
    3 * red + 6 * green + blue < 1280
}

/// A colour with this many hundredths of another in it.
fn tinted(colour: u32, tint: u32, hundredths: u32) -> u32 {
    let [colour, tint] = [colour, tint].map(|it| (it & 0xff_ffff).to_be_bytes().map(u32::from));
    u32::from_be_bytes(std::array::from_fn(|at| {
        ((colour[at] * (100 - hundredths) + tint[at] * hundredths) / 100) as u8
    }))
}

impl Look {
    /// A person's own background decides, if there is one.
    fn is_dark(self) -> bool {
        self.own.background.map_or(self.dark, is_dark)
    }

    /// The theme's, with a person's own in their place.
    pub fn colours(self) -> Colours {
        let (mut colours, own) = (Self { dark: self.is_dark(), ..self }.themed(), self.own);
        if let Some(cells) = own.cells {
            (colours.ages, colours.trail) = ([cells; 3], cells);
        }
        if let Some(trail) = own.trail {
            (colours.trail, colours.trail_alpha) = (trail, OWN_TRAIL_ALPHA);
        }
        if let Some(ground) = own.background {
            let (board, dead) = (tinted(ground, 0, 0), tinted(ground, colours.ages[2], 6));
            colours.backdrop = Backdrop { board, dead, outside: tinted(ground, 0, 10), ..colours.backdrop };
        }
        colours
    }

    fn themed(self) -> Colours {
        let ([board, dead, outside, accent], ages, trail) = match (self.theme, self.dark) {
            (Theme::Lagoon, false) => {
                ([0xffffff, 0xf0f6f6, 0xe4edee, 0x087f63], [0x05a37f, 0x0b76ad, 0x1a4480], 0x2cc9b0)
            }
            (Theme::Lagoon, true) => {
                ([0x091218, 0x0f1b24, 0x05090d, 0x3ddbb0], [0xd2ffec, 0x3fe0b8, 0x36a3f0], 0x1a9fb0)
            }
            (Theme::Ember, false) => {
                ([0xfffdf9, 0xf9f1e7, 0xf0e6d8, 0xb4400f], [0xe87400, 0xcf2f2a, 0x741b3c], 0xffab40)
            }
            (Theme::Ember, true) => {
                ([0x140c0a, 0x1f1411, 0x0b0605, 0xffb259], [0xfff2c2, 0xffab40, 0xf25c3f], 0xc8451f)
            }
            (Theme::Orchid, false) => {
                ([0xfffdff, 0xf6f1fa, 0xebe4f3, 0x7b36c9], [0xee4f9b, 0x9c36d4, 0x40288f], 0xe583d8)
            }
            (Theme::Orchid, true) => {
                ([0x0f0b1a, 0x181228, 0x07050e, 0xc9a5ff], [0xffe0f3, 0xff7cc8, 0x9784ff], 0x9440d0)
            }
            (Theme::Meadow, false) => {
                ([0xfefffa, 0xf2f6e9, 0xe6ecda, 0x2b7529], [0x5f9f0c, 0x1f8240, 0x164f35], 0xb0d24a)
            }
            (Theme::Meadow, true) => {
                ([0x0a120c, 0x111d14, 0x050a06, 0xa5e44d], [0xf4ffc6, 0xa8e64f, 0x35b873], 0x4a9a35)
            }
            (Theme::Ink, false) => {
                ([0xffffff, 0xf3f4f5, 0xe6e8ea, 0x1f5fd0], [0x8a8f96, 0x4a4f56, 0x000000], 0x70757c)
            }
            (Theme::Ink, true) => {
                ([0x000000, 0x131416, 0x0b0b0c, 0x7fb0ff], [0x80858c, 0xbfc3c8, 0xffffff], 0x8a8f96)
            }
        };
        let is_warm = matches!(self.theme, Theme::Ember | Theme::Orchid);
        let (dying, highlight) = match (is_warm, self.dark) {
            (false, false) => ([0xe2571b, 0x6d4bd8], 0xe0245e),
            (false, true) => ([0xffa23e, 0x8468ff], 0xff5c8d),
            (true, false) => ([0x1d8fb8, 0x2cb89a], 0x00a58a),
            (true, true) => ([0x4fc3f0, 0x2c9c88], 0x3cf0d0),
        };
        let (backdrop, trail_alpha) =
            (Backdrop { board, dead, outside, accent }, if self.dark { 84 } else { 60 });
        Colours { backdrop, ages, trail, trail_alpha, dying, highlight }
    }

    /// The same theme, light or dark as suits a rule's own ground.
    pub fn on_ground(self, ground: u32) -> Self {
        Self { dark: is_dark(ground), own: OwnColours::default(), ..self }
    }

    /// Colourful's cells lie between these, which are of much the same lightness and so go together.
    pub fn hues(self) -> [u32; 7] {
        match self.is_dark() {
            false => [0xe8486b, 0xf07f2e, 0xd9a514, 0x22ab7d, 0x1e96d1, 0x6664e0, 0xbd50c4],
            true => [0xff7b93, 0xffa361, 0xf7d560, 0x57dfa8, 0x55c3f7, 0x9a97ff, 0xe48cf0],
        }
    }
}
