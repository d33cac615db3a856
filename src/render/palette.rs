//! The 256 colours of a board, made from a theme.

use super::theme::Look;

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

    pub fn holds(self, colour: u8) -> bool {
        colour.wrapping_sub(self.first) < self.length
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
pub const HUES: Ramp = Ramp { first: 144, length: 108 };
/// A rule with more than 252 colours of its own takes these two.
pub const ENVELOPE: u8 = 252;
pub const FORECAST: u8 = 253;
/// In a palette of a rule's own colours, the last two states share this one, to leave room for those below.
pub const LAST_OWN_COLOUR: u8 = 253;
pub const GHOST: u8 = 254;
pub const HIGHLIGHT: u8 = 255;

/// The colours are not multiplied by the alpha.
pub type Rgba = [u8; 4];

pub const CLEAR: Rgba = [0; 4];
/// The alpha of the faintest trail that a coarse palette keeps.
const FAINTEST_COARSE: u8 = 8;

/// Dead cells are clear, so the page's own background shows.
pub struct Palette {
    pub colours: [Rgba; 256],
    pub background: Rgba,
}

fn mix(from: Rgba, to: Rgba, share: f32) -> Rgba {
    std::array::from_fn(|channel| {
        (from[channel] as f32 + (to[channel] as f32 - from[channel] as f32) * share) as u8
    })
}

/// A pixel of which `share` parts in 255 take another colour. What is clear adds no colour of its own.
pub fn blend(from: Rgba, to: Rgba, share: u8) -> Rgba {
    let (old, new) = (from[3] as u32 * (255 - share as u32), to[3] as u32 * share as u32);
    let mixed = |all: u32| {
        let channel = |at: usize| ((from[at] as u32 * old + to[at] as u32 * new + all / 2) / all) as u8;
        [channel(0), channel(1), channel(2), ((all + 127) / 255) as u8]
    };
    match old + new {
        0 => CLEAR,
        // Both are solid, and dividing by a constant is quick.
        0xfe01 => mixed(0xfe01),
        all => mixed(all),
    }
}

/// One colour laid over another.
pub fn over(top: Rgba, bottom: Rgba) -> Rgba {
    blend(bottom, faded(top, 255), top[3])
}

fn faded([red, green, blue, _]: Rgba, alpha: u8) -> Rgba {
    [red, green, blue, alpha]
}

pub fn solid(colour: u32) -> Rgba {
    (colour << 8 | 0xff).to_be_bytes()
}

/// The colour at a position from 0 to 1 along evenly spaced stops.
fn gradient(stops: &[u32], position: f32) -> Rgba {
    let along = position * (stops.len() - 1) as f32;
    let before = (along as usize).min(stops.len() - 2);
    mix(solid(stops[before]), solid(stops[before + 1]), along - before as f32)
}

impl Palette {
    pub fn new(look: Look) -> Self {
        let theme = look.colours();
        let (ink, trail) = (solid(theme.ages[2]), solid(theme.trail));
        let mut colours = [[0; 4]; 256];
        let mut fill = |ramp: Ramp, colour: &dyn Fn(f32) -> Rgba| {
            for index in 0..ramp.length {
                colours[ramp.nth(index) as usize] = colour(index as f32 / (ramp.length - 1) as f32);
            }
        };
        // Life's ash is 3% alive and its chaos 30%, so low densities get most of the range.
        fill(DENSITY, &|share| mix(faded(ink, 125), ink, (share * 1.3).sqrt().min(1.0)));
        fill(DYING, &|share| mix(solid(theme.dying[0]), faded(solid(theme.dying[1]), 110), share));
        fill(AGE, &|share| gradient(&theme.ages, share));
        fill(TRAIL, &|share| mix(faded(trail, 3), faded(trail, theme.trail_alpha), share.powi(3)));
        fill(HUES, &|share| gradient(&look.hues(), share));
        colours[ENVELOPE as usize] = faded(trail, 90);
        colours[FORECAST as usize] = faded(solid(theme.highlight), 120);
        colours[GHOST as usize] = faded(solid(theme.backdrop.accent), 170);
        colours[HIGHLIGHT as usize] = solid(theme.highlight);
        Self { colours, background: solid(theme.backdrop.board) }
    }

    /// On a rule's own ground, and if `by_state` with a colour for each state.
    pub fn with_own(mut self, own: &[u32], by_state: bool) -> Self {
        self.background = solid(own[0]);
        for (state, &colour) in
            own.iter().enumerate().take(LAST_OWN_COLOUR as usize + 1).skip(1).filter(|_| by_state)
        {
            self.colours[state] = solid(colour);
        }
        self
    }

    /// With ages and trails in a few steps, so that fewer cells change from one frame to the next.
    pub fn coarse(mut self) -> Self {
        let fine = self.colours;
        for (ramp, steps) in [(AGE, 3.0), (TRAIL, 4.0)] {
            for index in 0..ramp.length {
                let position = index as f32 / (ramp.length - 1) as f32;
                let colour = fine[ramp.at((position * steps).round() / steps) as usize];
                self.colours[ramp.nth(index) as usize] =
                    if colour[3] < FAINTEST_COARSE { CLEAR } else { colour };
            }
        }
        self
    }

    /// The colours as they look on the page, for pictures that leave it.
    pub fn opaque(&self) -> Self {
        let colours =
            self.colours.map(|colour| mix(self.background, faded(colour, 255), colour[3] as f32 / 255.0));
        Self { colours, background: self.background }
    }

    pub fn apply(&self, pixels: &[u8], rgba: &mut Vec<Rgba>) {
        let colour = |pixel: u8| self.colours[pixel as usize];
        rgba.resize(pixels.len(), [0; 4]);
        // In eights, because the compiler turns a plain loop into a slower vector gather.
        let ((groups, rest), (targets, last)) = (pixels.as_chunks::<8>(), rgba.as_chunks_mut());
        for (target, group) in targets.iter_mut().zip(groups) {
            *target = group.map(colour);
        }
        for (target, &pixel) in last.iter_mut().zip(rest) {
            *target = colour(pixel);
        }
    }
}
