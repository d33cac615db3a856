//! The infinite plane: the cells move between tiles and HashLife as [`Choice`] advises.

use super::choice::Choice;
use super::hashlife::HashLife;
use super::kernel::Kernel;
use super::space::{Space, bounds_of};
use super::square::SQUARE_LEVEL;
use super::tiles::Tiles;
use super::work::{Method, Order, Progress};
use crate::error::Result;
use crate::geometry::Rect;
use crate::pattern::leaf::LEAF_LEVEL;
use crate::pattern::{Cells, Patch, Pattern};
use crate::rule::Rule;

/// A larger pattern starts in HashLife, where it opens in the time of its distinct parts.
const MOST_TILES_TO_START: u64 = 1 << 14;

pub struct Plane {
    /// The cells are here if there are tiles, else in `hashlife`.
    tiles: Option<Tiles>,
    /// Kept while tiles run, so that the next trial starts with what the last one learnt.
    hashlife: HashLife,
    choice: Choice,
    kernel: Kernel,
}

impl Plane {
    pub fn new(rule: &Rule, pattern: &Pattern) -> Self {
        let kernel = Kernel::new(rule);
        let (planes, count) = (kernel.planes(), pattern.count_squares(SQUARE_LEVEL));
        let mut hashlife = HashLife::new(planes);
        let (tiles, repetition) = if count <= MOST_TILES_TO_START {
            (Some(Tiles::new(planes, pattern)), 0.0)
        } else {
            hashlife.load(pattern);
            (None, 1.0 - hashlife.distinct_leaves() as f64 / pattern.count_squares(LEAF_LEVEL) as f64)
        };
        Self { tiles, hashlife, choice: Choice::new(count, kernel.cost(), repetition), kernel }
    }

    /// Tiles get a quarter of the cap: their lists grow by doubling, and moving out needs a copy.
    fn most_tiles(&self, cap: usize) -> usize {
        cap / 4 / Tiles::bytes_each(self.kernel.planes())
    }

    fn move_to_hashlife(&mut self) {
        if let Some(tiles) = self.tiles.take() {
            self.hashlife.load(&Pattern::copy_of(&tiles));
            self.choice.moved();
        }
    }

    /// Moves only if the tiles would have room to grow.
    fn move_to_tiles(&mut self, count: u64, cap: usize) -> bool {
        let fits = count <= self.most_tiles(cap) as u64 / 2 && !self.hashlife.is_far_out();
        if fits {
            let pattern = self.hashlife.snapshot();
            if self.hashlife.bytes() > cap / 4 {
                self.hashlife = HashLife::new(self.kernel.planes());
            }
            self.tiles = Some(Tiles::new(self.kernel.planes(), &pattern));
            self.choice.moved();
        }
        fits
    }
}

impl Cells for Plane {
    fn visit(&self, area: Rect, detail: u32, found: &mut dyn FnMut(i64, i64, Patch)) {
        let cells = self.tiles.as_ref().map_or(&self.hashlife as &dyn Cells, |tiles| tiles);
        cells.visit(area, detail, found);
    }
}

/// HashLife's tree answers some questions without a visit to each cell.
impl Space for Plane {
    fn get(&self, x: i64, y: i64) -> u8 {
        self.tiles.as_ref().map_or_else(|| self.hashlife.get(x, y), |tiles| tiles.get(x, y))
    }

    fn set(&mut self, x: i64, y: i64, state: u8) -> Result<()> {
        match &mut self.tiles {
            Some(tiles) => tiles.set(x, y, state),
            None => self.hashlife.set(x, y, state),
        }
        Ok(())
    }

    fn population(&self) -> u128 {
        self.tiles.as_ref().map_or_else(|| self.hashlife.population(), Tiles::population)
    }

    fn bounds(&self) -> Option<Rect> {
        self.tiles.as_ref().map_or_else(|| self.hashlife.bounds(), |tiles| bounds_of(tiles))
    }

    fn snapshot(&self) -> Pattern {
        self.tiles.as_ref().map_or_else(|| self.hashlife.snapshot(), |tiles| Pattern::copy_of(tiles))
    }

    fn bytes(&self) -> usize {
        self.hashlife.bytes()
            + self.tiles.as_ref().map_or(0, |tiles| tiles.count() * Tiles::bytes_each(self.kernel.planes()))
    }

    #[cfg(all(test, not(target_arch = "wasm32")))]
    fn force_collection(&mut self, keep_results: bool) {
        self.hashlife.force_collection(keep_results);
    }

    /// Runs one engine for one portion of fuel, and then reconsiders.
    fn advance(&mut self, order: Order, progress: &mut Progress) -> Result<()> {
        let Order { generation, wanted, fuel, cap, method, .. } = order;
        let most_tiles = self.most_tiles(cap);
        match method {
            Method::HashLife => self.move_to_hashlife(),
            Method::Tiles if self.tiles.is_none() => _ = self.move_to_tiles(self.hashlife.count_tiles(), cap),
            _ => {}
        }
        if let Some(tiles) = &mut self.tiles {
            *progress = tiles.advance(&self.kernel, generation, wanted, fuel, most_tiles);
            self.choice.ran_tiles(*progress, tiles.count(), tiles.repetition.share());
            let worth_a_try =
                !tiles.is_asleep() && self.choice.should_try_hashlife(wanted - progress.generations);
            if !tiles.has_room(most_tiles) || method == Method::Automatic && worth_a_try {
                self.move_to_hashlife();
            }
            if progress.generations > 0 {
                return Ok(());
            }
        }
        let outcome = self.hashlife.advance(&self.kernel, order, progress);
        self.choice.ran_hashlife(*progress);
        let (left, under_way) = (wanted - progress.generations, self.hashlife.under_way());
        if method == Method::Automatic
            && (outcome.is_err() || self.choice.hashlife_is_behind(left, under_way))
        {
            let count = self.hashlife.count_tiles();
            self.choice.recount(count);
            if outcome.is_err() || self.choice.hashlife_is_behind(left, under_way) {
                if self.move_to_tiles(count, cap) {
                    return Ok(());
                }
                self.choice.forgive();
            }
        }
        outcome
    }
}
