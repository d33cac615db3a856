//! Engines: cells that can be stepped. Which one runs is never the caller's concern.
//!
//! Work is counted, not timed, so a run is the same on every machine. A caller with a deadline asks for
//! one portion after another and looks at its clock between them.

mod choice;
mod grid;
mod hashlife;
mod kernel;
mod plane;
mod square;
#[cfg(all(test, not(target_arch = "wasm32")))]
mod tests;
mod tiles;
mod work;

pub use work::Method;

use crate::error::{Result, refuse};
use crate::geometry::Rect;
use crate::pattern::{Cells, Document, Patch, Pattern, tree};
use crate::rule::Rule;
use grid::Grid;
use kernel::Kernel;
use plane::Plane;
use work::{Order, Progress};

pub const DEFAULT_MEMORY_CAP: usize = 1 << 30;

/// Fuel for about half a millisecond.
const PORTION: u64 = 8_000;

enum Space {
    Bounded(Box<Grid>),
    Infinite(Box<Plane>),
}

pub struct Engine {
    space: Space,
    kernel: Kernel,
    rule: Rule,
    generation: u64,
    /// The most bytes that the plane may take.
    pub memory_cap: usize,
    pub method: Method,
    /// The work after which a step should show, unless longer steps are clearly cheaper.
    pub patience: u64,
}

impl Engine {
    /// The document must have passed [`Document::checked`].
    pub fn new(document: &Document) -> Self {
        let kernel = Kernel::new(&document.rule);
        let space = match document.rule.topology {
            Some(topology) => {
                Space::Bounded(Box::new(Grid::new(topology, kernel.planes(), &document.pattern)))
            }
            None => Space::Infinite(Box::new(Plane::new(&kernel, &document.pattern))),
        };
        let (rule, generation) = (document.rule.clone(), document.generation);
        Self {
            space,
            kernel,
            rule,
            generation,
            memory_cap: DEFAULT_MEMORY_CAP,
            method: Method::Automatic,
            patience: u64::MAX,
        }
    }

    /// Replaces the cells, rule and generation, and keeps the settings.
    pub fn load(&mut self, document: &Document) {
        // The old cells go first, so that two large boards are never held at once.
        self.space = Space::Infinite(Box::new(Plane::new(&self.kernel, &Pattern::default())));
        *self = Self { memory_cap: self.memory_cap, method: self.method, ..Self::new(document) };
    }

    pub fn rule(&self) -> &Rule {
        &self.rule
    }

    pub fn generation(&self) -> u64 {
        self.generation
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
        while self.generation < target {
            self.work_towards(target)?;
        }
        Ok(())
    }

    /// Does a short portion of the work to reach `target`. The cells are always those of [`Self::generation`].
    pub fn work_towards(&mut self, target: u64) -> Result<()> {
        self.work_with(target, PORTION)
    }

    /// [`Self::work_towards`] with a portion of any size.
    pub fn work_with(&mut self, target: u64, fuel: u64) -> Result<()> {
        let (generation, wanted) = (self.generation, target.saturating_sub(self.generation));
        let mut progress = Progress::default();
        let mut outcome = Ok(());
        match &mut self.space {
            _ if wanted == 0 => {}
            Space::Bounded(grid) => progress = grid.advance(&self.kernel, generation, wanted, fuel),
            Space::Infinite(plane) => {
                let order = Order { generation, wanted, fuel, cap: self.memory_cap, patience: self.patience };
                outcome = plane.advance(&self.kernel, order, self.method, &mut progress);
            }
        }
        self.generation += progress.generations;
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
        let Some((x, y)) = self.locate(x, y) else { return 0 };
        match &self.space {
            Space::Bounded(grid) => grid.get(x, y),
            Space::Infinite(plane) => {
                plane.tiles.as_ref().map_or_else(|| plane.hashlife.get(x, y), |tiles| tiles.get(x, y))
            }
        }
    }

    pub fn set(&mut self, x: i64, y: i64, state: u8) -> Result<()> {
        self.rule.check_state(state as u64)?;
        let Some((x, y)) = self.locate(x, y) else {
            Rect::new(x, y, 1, 1).checked()?;
            refuse!(Argument, "The cell ({x}, {y}) is outside the grid.");
        };
        match &mut self.space {
            Space::Bounded(grid) => grid.set(x, y, state),
            Space::Infinite(plane) => match &mut plane.tiles {
                Some(tiles) => tiles.set(x, y, state),
                None => plane.hashlife.set(x, y, state),
            },
        }
        Ok(())
    }

    /// HashLife, if it holds the cells: its tree answers some questions without a visit to each.
    fn tree(&self) -> Option<&hashlife::HashLife> {
        match &self.space {
            Space::Infinite(plane) if plane.tiles.is_none() => Some(&plane.hashlife),
            _ => None,
        }
    }

    pub fn population(&self) -> u128 {
        match &self.space {
            Space::Bounded(grid) => grid.population(),
            Space::Infinite(plane) => {
                plane.tiles.as_ref().map_or_else(|| plane.hashlife.population(), tiles::Tiles::population)
            }
        }
    }

    pub fn bounds(&self) -> Option<Rect> {
        if let Some(tree) = self.tree() {
            return tree.bounds();
        }
        let mut bounds: Option<Rect> = None;
        self.each_leaf(Rect::PLANE, &mut |x, y, planes| {
            if !bounds.is_some_and(|bounds| bounds.encloses(Rect::new(x, y, 16, 16))) {
                bounds = bounds.into_iter().chain(tree::leaf_bounds(x, y, planes)).reduce(Rect::union);
            }
        });
        bounds
    }

    pub fn snapshot(&self) -> Pattern {
        self.tree().map_or_else(|| Pattern::copy_of(self), hashlife::HashLife::snapshot)
    }

    /// The most memory that the cells take as they are now.
    #[cfg(feature = "page")]
    pub fn bytes(&self) -> usize {
        match &self.space {
            Space::Bounded(grid) => grid.bytes(),
            Space::Infinite(plane) => plane.bytes(),
        }
    }
}

impl Cells for Engine {
    fn visit(&self, area: Rect, detail: u32, found: &mut dyn FnMut(i64, i64, Patch)) {
        let cells: &dyn Cells = match &self.space {
            Space::Bounded(grid) => &**grid,
            Space::Infinite(plane) => plane.tiles.as_ref().map_or(&plane.hashlife, |tiles| tiles),
        };
        cells.visit(area, detail, found);
    }
}
