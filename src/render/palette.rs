//! The 256 colours of a board, for a light and for a dark page.

use super::camera::limited;

/// A run of neighbouring colours.
#[derive(Clone, Copy)]
pub struct Ramp {
    first: u8,
    pub length: u8,
}

impl Ramp {
    /// The colour at a position from 0 to 1.
    pub fn at(self, position: f32) -> u8 {
        self.nth((position * (self.length - 1) as f32 + 0.5) as u8)
    }

    pub fn nth(self, index: u8) -> u8 {
        self.first + index.min(self.length - 1)
    }
}

pub const DEAD: u8 = 0;
/// For squares that are 1 to 64 sixty-fourths alive.
pub const DENSITY: Ramp = Ramp { first: 1, length: 64 };
pub const ALIVE: u8 = DENSITY.length;
pub const DYING: Ramp = Ramp { first: 65, length: 32 };
pub const AGE: Ramp = Ramp { first: 97, length: 24 };
pub const TRAIL: Ramp = Ramp { first: 121, length: 23 };
pub const HUES: Ramp = Ramp { first: 144, length: 110 };
pub const GHOST: u8 = 254;
pub const HIGHLIGHT: u8 = 255;

pub type Rgba = [u8; 4];

/// Dead cells are clear, so the page's own background shows.
pub struct Palette {
    pub colours: [Rgba; 256],
    background: Rgba,
}

fn mix(from: Rgba, to: Rgba, share: f32) -> Rgba {
    std::array::from_fn(|channel| {
        (from[channel] as f32 + (to[channel] as f32 - from[channel] as f32) * share) as u8
    })
}

fn faded([red, green, blue, _]: Rgba, alpha: u8) -> Rgba {
    [red, green, blue, alpha]
}

/// A point of the colour wheel, between a darkest and a lightest channel.
fn hue(turn: f32, low: f32, high: f32) -> Rgba {
    let channel = |start: f32| {
        let sixths = ((turn + start).fract() * 6.0 - 3.0).abs();
        (low + (high - low) * limited(sixths as f64 - 1.0, (0.0, 1.0)) as f32) as u8
    };
    [channel(0.0), channel(2.0 / 3.0), channel(1.0 / 3.0), 255]
}

impl Palette {
    pub fn new(dark: bool) -> Self {
        let pick = |light: u32, on_dark: u32| (if dark { on_dark } else { light } << 8 | 0xff).to_be_bytes();
        let (ink, accent) = (pick(0x1b2733, 0xe9f1f4), pick(0x087f63, 0x3ddbb0));
        let (low, high) = if dark { (80.0, 255.0) } else { (20.0, 205.0) };
        let mut colours = [[0; 4]; 256];
        let mut fill = |ramp: Ramp, colour: &dyn Fn(f32) -> Rgba| {
            (0..ramp.length).for_each(|index| {
                colours[ramp.nth(index) as usize] = colour(index as f32 / (ramp.length - 1) as f32)
            });
        };
        // Life's ash is 3% alive and its chaos 30%, so low densities get most of the range.
        fill(DENSITY, &|share| mix(faded(ink, 125), ink, (share * 1.3).sqrt().min(1.0)));
        fill(DYING, &|share| mix(pick(0xe2571b, 0xffa23e), faded(pick(0x6d4bd8, 0x8468ff), 110), share));
        fill(AGE, &|share| mix(pick(0x3fbf9c, 0xeafff6), pick(0x111c45, 0x2f74b5), share));
        fill(TRAIL, &|share| mix(faded(accent, 8), faded(accent, 150), share * share));
        fill(HUES, &|share| hue(share * 0.99, low, high));
        colours[GHOST as usize] = faded(accent, 200);
        colours[HIGHLIGHT as usize] = pick(0xe0245e, 0xff5c8d);
        Self { colours, background: pick(0xffffff, 0x11181f) }
    }

    /// The colours as they look on the page, for pictures that leave it.
    pub fn opaque(&self) -> Self {
        let colours =
            self.colours.map(|colour| mix(self.background, faded(colour, 255), colour[3] as f32 / 255.0));
        Self { colours, background: self.background }
    }

    pub fn apply(&self, pixels: &[u8], rgba: &mut Vec<Rgba>) {
        rgba.clear();
        rgba.extend(pixels.iter().map(|&pixel| self.colours[pixel as usize]));
    }
}
