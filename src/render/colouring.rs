//! The colour modes. Colour is no part of a cell's state: it is added to the image afterwards.

use super::palette::{AGE, ALIVE, DEAD, HUES, TRAIL};
use super::{Frame, Raster};
use crate::pattern::Cells;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Colouring {
    #[default]
    Plain,
    Colourful,
    Age,
    Trails,
}

impl Colouring {
    /// By stored number, with the names that the page uses.
    pub const ALL: [(Self, &str); 4] = [
        (Self::Plain, "plain"),
        (Self::Colourful, "colourful"),
        (Self::Age, "age"),
        (Self::Trails, "trails"),
    ];

    pub fn needs_every_generation(self) -> bool {
        matches!(self, Self::Age | Self::Trails)
    }
}

/// A number for each visible cell, carried from one generation to the next: its age, or its trail.
#[derive(Default)]
struct Memory {
    frame: Frame,
    generation: u64,
    values: Vec<u8>,
}

impl Memory {
    /// Keeps what is known about the cells that stay in view.
    fn move_to(&mut self, frame: Frame) {
        if frame == self.frame && !self.values.is_empty() {
            return;
        }
        let mut values = vec![0; frame.width * frame.height];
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

#[derive(Default)]
pub struct Painter {
    pub colouring: Colouring,
    /// Decides every cell's colour in Colourful.
    pub seed: u32,
    pub raster: Raster,
    layer: Raster,
    memory: Memory,
}

impl Painter {
    /// Forgets ages and trails.
    pub fn forget(&mut self) {
        self.memory = Memory::default();
    }

    /// A painter with the same colours, and no past.
    pub fn alike(&self) -> Self {
        Self { colouring: self.colouring, seed: self.seed, ..Self::default() }
    }

    pub fn paint(&mut self, cells: &dyn Cells, frame: Frame, last_state: u8, generation: u64) {
        self.raster.draw(cells, frame, last_state);
        match self.colouring {
            Colouring::Plain => {}
            Colouring::Colourful => self.scatter_hues(),
            Colouring::Age | Colouring::Trails if frame.level == 0 => self.colour_by_memory(generation),
            Colouring::Age | Colouring::Trails => self.forget(),
        }
    }

    /// Paints more cells over the image, all in one colour.
    pub fn overlay(&mut self, cells: &dyn Cells, colour: u8) {
        self.layer.draw(cells, self.raster.frame, u8::MAX);
        for (pixel, &covered) in self.raster.pixels.iter_mut().zip(&self.layer.pixels) {
            *pixel = if covered == DEAD { *pixel } else { colour };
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
        let passed = match generation.checked_sub(self.memory.generation) {
            Some(passed @ (0 | 1)) => passed as u8,
            _ => {
                self.forget();
                0
            }
        };
        self.memory.move_to(self.raster.frame);
        self.memory.generation = generation;
        let by_age: Vec<u8> =
            (0..=255).map(|age: u8| AGE.at(1.0 - 1.0 / (age.max(1) as f32 * 0.2 + 0.8))).collect();
        for (pixel, value) in self.raster.pixels.iter_mut().zip(&mut self.memory.values) {
            (*value, *pixel) = match (self.colouring, *pixel) {
                (Colouring::Age, ALIVE) => {
                    let age = value.saturating_add(passed).max(1);
                    (age, by_age[age as usize])
                }
                (Colouring::Age, other) => (0, other),
                (_, DEAD) if *value > passed => (*value - passed, TRAIL.nth(*value - passed - 1)),
                (_, DEAD) => (0, DEAD),
                (_, other) => (TRAIL.length + 1, other),
            };
        }
    }
}
