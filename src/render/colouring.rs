//! The colour modes. Colour is no part of a cell's state: it is added to the image afterwards.

use super::palette::{AGE, ALIVE, DEAD, ENVELOPE, HUES, Palette, TRAIL};
use super::raster::{Frame, Raster, Shading};
use super::theme::{Backdrop, Look, Theme};
use crate::pattern::Cells;
use crate::rule::{Icons, Rule};
use serde::{Deserialize, Serialize};
use tsify::Tsify;

/// The numbers are stored.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum Colouring {
    /// As the theme has it: with ages and trails, or plain.
    #[default]
    Themed = 0,
    Colourful = 1,
    Age = 2,
    Trails = 3,
}

impl Colouring {
    pub fn from_stored(number: u8) -> Self {
        [Self::Colourful, Self::Age, Self::Trails]
            .into_iter()
            .find(|&mode| mode as u8 == number)
            .unwrap_or_default()
    }
}

/// In a larger image the cells are too small for a theme's ages to be worth their time.
const MOST_PIXELS_FOR_THEMED_AGES: usize = 600_000;

/// What is remembered of a cell. Lower values are the length of trail that a dead cell has left.
const UNSEEN: u8 = 127;
const NEWBORN: u8 = 128;
const OLD: u8 = NEWBORN + 40;

/// What is remembered of a cell after a look at it, in the next generation or in the same one.
fn remembered(before: u8, is_alive: bool, time_passed: bool) -> u8 {
    match (before, is_alive, time_passed) {
        (NEWBORN.., true, _) => before.saturating_add(time_passed as u8).min(OLD),
        (..UNSEEN, true, true) => NEWBORN,
        (_, true, _) => OLD,
        (NEWBORN.., false, true) => TRAIL.length,
        (UNSEEN.., false, _) => 0,
        (trail, false, _) => trail.saturating_sub(time_passed as u8),
    }
}

/// From 0 to 1. Most cells die young, so the first few generations get most of the range.
fn maturity(value: u8) -> f32 {
    let eased = |age: u8| age as f32 / (age as f32 + 2.5);
    eased(value - NEWBORN) / eased(OLD - NEWBORN)
}

/// A number for each visible cell, carried from one generation to the next: its age, or its trail.
#[derive(Clone, Default, Serialize, Deserialize)]
struct Memory {
    frame: Frame,
    generation: u64,
    #[serde(with = "serde_bytes")]
    values: Vec<u8>,
}

impl Memory {
    /// Keeps what is known about the cells that stay in view.
    fn move_to(&mut self, frame: Frame) {
        if frame == self.frame && !self.values.is_empty() {
            return;
        }
        let mut values = vec![UNSEEN; frame.width * frame.height];
        if let Some(shared) = frame.area().intersection(self.frame.area()).filter(|_| !self.values.is_empty())
        {
            for y in shared.y..shared.bottom() {
                let start =
                    |frame: Frame| (y - frame.top) as usize * frame.width + (shared.x - frame.left) as usize;
                values[start(frame)..][..shared.width as usize]
                    .copy_from_slice(&self.values[start(self.frame)..][..shared.width as usize]);
            }
        }
        (self.frame, self.values) = (frame, values);
    }
}

#[derive(Default, Serialize, Deserialize)]
pub struct Painter {
    pub look: Look,
    pub colouring: Colouring,
    /// Decides every cell's colour in Colourful.
    pub seed: u32,
    #[serde(skip)]
    pub raster: Raster,
    #[serde(skip)]
    layer: Raster,
    memory: Memory,
}

impl Painter {
    pub fn new(look: Look) -> Self {
        Self { look, ..Self::default() }
    }

    /// A painter with the same colours, ages and trails.
    pub fn copy(&self) -> Self {
        Self { memory: self.memory.clone(), ..self.alike() }
    }

    /// Takes the generation that it last painted for generation 0.
    pub fn restart_clock(&mut self) {
        self.memory.generation = 0;
    }

    /// Forgets ages and trails.
    pub fn forget(&mut self) {
        self.memory = Memory::default();
    }

    /// A painter with the same colours, and no past.
    pub fn alike(&self) -> Self {
        Self { look: self.look, colouring: self.colouring, seed: self.seed, ..Self::default() }
    }

    /// Whether it shows ages, and trails.
    fn shows(&self) -> (bool, bool) {
        match self.colouring {
            Colouring::Themed if self.look.theme == Theme::Ink => (false, self.look.own.trail.is_some()),
            Colouring::Themed => (true, true),
            Colouring::Colourful => (false, false),
            Colouring::Age => (true, false),
            Colouring::Trails => (false, true),
        }
    }

    pub fn colours_by_place(&self) -> bool {
        self.colouring == Colouring::Colourful
    }

    pub fn shows_the_past(&self) -> bool {
        self.shows() != (false, false)
    }

    /// A rule's own colours stand in for the theme's, but not for a colouring that was asked for.
    fn own_colours(&self, rule: &Rule) -> Option<Vec<u32>> {
        rule.colours().filter(|_| self.colouring == Colouring::Themed)
    }

    /// For an image of this level.
    pub fn palette(&self, rule: &Rule, level: u32) -> Palette {
        match self.own_colours(rule) {
            Some(own) => Palette::new(self.look.on_ground(own[0])).with_own(&own, level == 0),
            None => Palette::new(self.look),
        }
    }

    pub fn backdrop(&self, rule: &Rule) -> Backdrop {
        let Backdrop { outside, .. } = self.look.colours().backdrop;
        match self.own_colours(rule) {
            Some(own) => {
                Backdrop { outside, ..self.look.on_ground(own[0]).colours().backdrop.on_ground(own[0]) }
            }
            None => self.look.colours().backdrop,
        }
    }

    pub fn shading(&self, rule: &Rule) -> Shading {
        match self.own_colours(rule) {
            Some(_) => Shading::States,
            None => Shading::Ageing { last_state: rule.last_state() },
        }
    }

    /// The largest icons that fit cells of this many pixels.
    pub fn icons<'a>(&self, rule: &'a Rule, cell: u32) -> Option<&'a Icons> {
        let is_shown = self.colouring == Colouring::Themed && self.raster.frame.level == 0;
        rule.icons().iter().rfind(|icons| is_shown && icons.side <= cell as usize)
    }

    /// Without a generation, as in fast play, it shows no ages or trails and spends no time on them.
    pub fn paint(&mut self, cells: &dyn Cells, frame: Frame, rule: &Rule, generation: Option<u64>) {
        let shading = self.shading(rule);
        self.raster.is_hexagonal = rule.is_hexagonal();
        self.raster.draw(cells, frame, shading);
        if matches!(shading, Shading::States) {
            return;
        }
        if self.colouring == Colouring::Colourful {
            self.scatter_hues();
        }
        let is_worthwhile =
            self.colouring != Colouring::Themed || frame.width * frame.height <= MOST_PIXELS_FOR_THEMED_AGES;
        match generation {
            Some(generation) if self.shows_the_past() && frame.level == 0 && is_worthwhile => {
                self.colour_by_memory(generation)
            }
            _ => self.forget(),
        }
    }

    /// Paints more cells over the image, all in one colour.
    pub fn overlay(&mut self, cells: &dyn Cells, colour: u8) {
        self.layer.draw(cells, self.raster.frame, Shading::Ageing { last_state: u8::MAX });
        for (pixel, &covered) in self.raster.pixels.iter_mut().zip(&self.layer.pixels) {
            *pixel = if covered == DEAD { *pixel } else { colour };
        }
    }

    /// The same, but only where the image has no cell.
    pub fn underlay(&mut self, cells: &dyn Cells, colour: u8, rule: &Rule) {
        let has_trails = !matches!(self.shading(rule), Shading::States);
        let is_empty = |pixel: u8| pixel == DEAD || pixel == ENVELOPE || has_trails && TRAIL.holds(pixel);
        self.layer.draw(cells, self.raster.frame, Shading::Ageing { last_state: u8::MAX });
        for (pixel, &covered) in self.raster.pixels.iter_mut().zip(&self.layer.pixels) {
            *pixel = if covered != DEAD && is_empty(*pixel) { colour } else { *pixel };
        }
    }

    /// A cell's hue is a hash of its position, so it never changes while the cell lives.
    fn scatter_hues(&mut self) {
        let Frame { left, top, width, .. } = self.raster.frame;
        let scramble = |value: u32| (value ^ value >> 15).wrapping_mul(0x2c1b_3c6d);
        for (y, row) in (0..).zip(self.raster.pixels.chunks_mut(width)) {
            let row_seed = scramble(scramble((top as u32).wrapping_add(y) ^ scramble(self.seed)))
                .wrapping_add(left as u32);
            for (x, pixel) in (0u32..).zip(row) {
                let hash = scramble(scramble(row_seed.wrapping_add(x).wrapping_mul(0x9e37_79b1))) >> 16;
                let hue = HUES.nth(((hash * HUES.length as u32) >> 16) as u8);
                *pixel = if pixel.wrapping_sub(1) < ALIVE { hue } else { *pixel };
            }
        }
    }

    fn colour_by_memory(&mut self, generation: u64) {
        let time_passed = self.memory.generation.checked_add(1) == Some(generation);
        if !time_passed && generation != self.memory.generation {
            self.forget();
        }
        self.memory.move_to(self.raster.frame);
        self.memory.generation = generation;
        let (shows_ages, shows_trails) = self.shows();
        let colour = |value: u8| match value {
            NEWBORN.. if shows_ages => AGE.at(maturity(value)),
            NEWBORN.. => ALIVE,
            1.. if shows_trails => TRAIL.nth(value - 1),
            _ => DEAD,
        };
        let outcomes: [[(u8, u8); 256]; 2] = [false, true].map(|is_alive| {
            std::array::from_fn(|before| {
                let value = remembered(before as u8, is_alive, time_passed);
                (value, colour(value))
            })
        });
        for (pixel, value) in self.raster.pixels.iter_mut().zip(&mut self.memory.values) {
            (*value, *pixel) = match *pixel {
                DEAD | ALIVE => outcomes[(*pixel == ALIVE) as usize][*value as usize],
                dying => (0, dying),
            };
        }
    }
}
