//! Engines: cells that can be stepped. Which one runs is never the caller's concern.
//!
//! Work is counted, not timed, so a run is the same on every machine. A caller with a deadline asks for
//! one portion after another and looks at its clock between them.

mod bytes;
mod choice;
#[cfg(all(test, not(target_arch = "wasm32")))]
mod fitting;
mod flights;
mod grid;
mod hashlife;
mod kernel;
mod plane;
mod ranged;
mod space;
mod square;
#[cfg(all(test, not(target_arch = "wasm32")))]
mod tests;
mod tiles;
mod torus;
mod window;
mod work;
mod wrapped;

#[cfg(target_arch = "wasm32")]
pub use kernel::LOADER;
pub use tiles::SoupField;
pub use work::Method;

use crate::base::error::{Result, refuse};
use crate::base::geometry::{Rect, past_the_edge};
use crate::base::job::PORTION;
use crate::base::memory::{self, Meter};
use crate::pattern::leaf::planes_for;
use crate::pattern::{Cells, Document, Patch, Pattern};
use crate::rule::{Rule, Topology};
use plane::Plane;
use space::Space;
use torus::Torus;
use window::Window;
use work::{Order, WorkDone};

pub const DEFAULT_MEMORY_CAP: usize = 1 << 30;

/// With no deadline portions grow to this, as ships fly further and HashLife starts over less often.
const LARGEST_PORTION: u64 = 16 * PORTION;

pub struct Engine {
    space: Box<dyn Space>,
    rule: Rule,
    generation: u64,
    work_done: u64,
    /// The most bytes that the plane may take.
    pub memory_cap: usize,
    pub method: Method,
    /// The work after which a step should show, unless longer steps are clearly cheaper.
    pub patience: u64,
}

/// A board's cells some generations later, for work that is too short to need pacing.
pub fn cells_after(board: &Document, generations: u64) -> Result<Pattern> {
    let mut engine = Engine::try_new(board)?;
    engine.advance(generations)?;
    engine.snapshot()
}

impl Engine {
    /// The document must have passed [`Document::checked`].
    pub fn new(document: &Document) -> Self {
        let (rule, generation) = (document.rule.clone(), document.generation);
        let space: Box<dyn Space> = match rule.finite_grid() {
            Some(grid) if rule.local(0).is_some() && Torus::suits(&rule, grid) => {
                Box::new(Torus::new(&rule, grid, &document.pattern))
            }
            Some(grid) => window::finite(&rule, grid, &document.pattern),
            None if rule.needs_window() => Box::new(Window::new(&rule, &document.pattern)),
            None => Box::new(Plane::new(&rule, &document.pattern)),
        };
        Self {
            space,
            rule,
            generation,
            work_done: 0,
            memory_cap: DEFAULT_MEMORY_CAP,
            method: Method::Automatic,
            patience: u64::MAX,
        }
    }

    /// [`Self::new`], unless the memory is full.
    pub fn try_new(document: &Document) -> Result<Self> {
        memory::make_room(Self::bytes_for(document)).map(|()| Self::new(document))
    }

    /// About the most memory that [`Self::new`] takes.
    pub fn bytes_for(Document { pattern, rule, .. }: &Document) -> usize {
        let (cells, planes) =
            (|area: Rect| area.area().min(1 << 32) as u64, planes_for(rule.last_state()) as u64);
        let bits_each = if rule.local(0).is_some() { 3 * planes } else { 16 };
        let bytes = match rule.finite_grid() {
            Some(grid) => cells(grid.rect()) * bits_each / 8,
            None if rule.needs_window() => {
                cells(pattern.bounds().unwrap_or_default().widened(128)) * bits_each / 4
            }
            None => match pattern.count_squares(square::SQUARE_LEVEL) {
                tiles @ ..=plane::MOST_TILES_TO_START => tiles * planes * 1024,
                _ => pattern.bytes() as u64 * planes.div_ceil(2),
            },
        };
        usize::try_from(bytes).unwrap_or(usize::MAX)
    }

    /// Replaces the cells, rule and generation, and keeps the settings.
    pub fn load(&mut self, document: &Document) {
        // The old cells go first, so that two large boards are never held at once.
        let speck = Topology { join: Topology::PLAIN_TORUS, width: 1, height: 1 };
        self.space = window::finite(&Rule::life(), speck, &Pattern::default());
        *self = Self { memory_cap: self.memory_cap, method: self.method, ..Self::new(document) };
    }

    pub fn rule(&self) -> &Rule {
        &self.rule
    }

    pub fn generation(&self) -> u64 {
        self.generation
    }

    /// In all, in the units of [`PORTION`].
    pub fn work_done(&self) -> u64 {
        self.work_done
    }

    /// The generation that is `generations` from now.
    pub fn generation_after(&self, generations: u64) -> Result<u64> {
        match self.generation.checked_add(generations) {
            Some(generation) => Ok(generation),
            None => refuse!(Limit, "That is past the last generation: the limit is 2^64 − 1."),
        }
    }

    pub fn advance(&mut self, generations: u64) -> Result<()> {
        let target = self.generation_after(generations)?;
        let mut fuel = PORTION;
        while self.generation < target {
            self.work_with(target, fuel)?;
            fuel = (fuel + fuel / 8).min(LARGEST_PORTION);
        }
        Ok(())
    }

    /// Does a short portion of the work to reach `target`. The cells are always those of [`Self::generation`].
    pub fn work_towards(&mut self, target: u64) -> Result<()> {
        self.work_with(target, PORTION)
    }

    /// The same, for a caller that can wait about this long.
    pub fn work_for(&mut self, target: u64, milliseconds: f64) -> Result<()> {
        self.work_with(target, ((milliseconds * 2.0 * PORTION as f64) as u64).clamp(PORTION, LARGEST_PORTION))
    }

    /// Does a portion of any size.
    pub fn work_with(&mut self, target: u64, fuel: u64) -> Result<()> {
        let (generation, wanted) = (self.generation, target.saturating_sub(self.generation));
        let mut progress = WorkDone::default();
        let order = Order {
            generation,
            wanted,
            fuel,
            cap: self.memory_cap,
            patience: self.patience,
            method: self.method,
        };
        let outcome = if wanted == 0 { Ok(()) } else { self.space.advance(order, &mut progress) };
        self.generation += progress.generations;
        self.work_done += progress.work;
        outcome
    }

    /// The cell that a position stands for, if any.
    pub fn locate(&self, x: i64, y: i64) -> Option<(i64, i64)> {
        match self.rule.topology {
            Some(topology) => topology.locate(x, y),
            None => Rect::PLANE.contains(x, y).then_some((x, y)),
        }
    }

    /// 0 where there is no cell.
    pub fn get(&self, x: i64, y: i64) -> u8 {
        self.locate(x, y).map_or(0, |(x, y)| self.space.get(x, y))
    }

    pub fn set(&mut self, x: i64, y: i64, state: u8) -> Result<()> {
        self.rule.check_state(state as u64)?;
        let Some((x, y)) = self.locate(x, y) else {
            if !Rect::PLANE.contains(x, y) {
                return Err(past_the_edge());
            }
            refuse!(Argument, "The cell ({x}, {y}) is outside the grid.");
        };
        self.space.set(x, y, state)
    }

    pub fn population(&self) -> u128 {
        self.space.population()
    }

    pub fn bounds(&self) -> Option<Rect> {
        self.space.bounds()
    }

    pub fn snapshot(&self) -> Result<Pattern> {
        self.space.snapshot(Meter::default())
    }

    /// For a caller that cannot pass a refusal on. A full memory stops the module.
    pub fn snapshot_regardless(&self) -> Pattern {
        self.space.snapshot(Meter::OFF).expect("only a meter refuses")
    }

    /// The most memory that the cells take as they are now.
    pub fn bytes(&self) -> usize {
        self.space.bytes()
    }
}

impl Cells for Engine {
    fn visit(&self, area: Rect, detail: u32, found: &mut dyn FnMut(i64, i64, Patch)) {
        self.space.visit(area, detail, found);
    }
}
