//! The infinite plane: the cells move between tiles and HashLife as [`Choice`] advises.

use super::choice::Choice;
use super::hashlife::HashLife;
use super::kernel::Kernel;
use super::square::SQUARE_LEVEL;
use super::tiles::Tiles;
use super::work::{Method, Order, Progress};
use crate::error::Result;
use crate::pattern::Pattern;
use crate::pattern::leaf::LEAF_LEVEL;

/// A larger pattern starts in HashLife, where it opens in the time of its distinct parts.
const MOST_TILES_TO_START: u64 = 1 << 14;

pub struct Plane {
    /// The cells are here if there are tiles, else in `hashlife`.
    pub tiles: Option<Tiles>,
    /// Kept while tiles run, so that the next trial starts with what the last one learnt.
    pub hashlife: HashLife,
    choice: Choice,
    planes: usize,
}

impl Plane {
    pub fn new(kernel: &Kernel, pattern: &Pattern) -> Self {
        let (planes, count) = (kernel.planes(), pattern.count_squares(SQUARE_LEVEL));
        let mut hashlife = HashLife::new(planes);
        let (tiles, repetition) = if count <= MOST_TILES_TO_START {
            (Some(Tiles::new(planes, pattern)), 0.0)
        } else {
            hashlife.load(pattern);
            (None, 1.0 - hashlife.distinct_leaves() as f64 / pattern.count_squares(LEAF_LEVEL) as f64)
        };
        Self { tiles, hashlife, choice: Choice::new(count, kernel.cost(), repetition), planes }
    }

    #[cfg(feature = "page")]
    pub fn bytes(&self) -> usize {
        self.hashlife.bytes()
            + self.tiles.as_ref().map_or(0, |tiles| tiles.count() * Tiles::bytes_each(self.planes))
    }

    /// Tiles get a quarter of the cap: their lists grow by doubling, and moving out needs a copy.
    fn most_tiles(&self, cap: usize) -> usize {
        cap / 4 / Tiles::bytes_each(self.planes)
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
                self.hashlife = HashLife::new(self.planes);
            }
            self.tiles = Some(Tiles::new(self.planes, &pattern));
            self.choice.moved();
        }
        fits
    }

    /// Runs one engine for one portion of fuel, and then reconsiders.
    pub fn advance(
        &mut self,
        kernel: &Kernel,
        order: Order,
        method: Method,
        progress: &mut Progress,
    ) -> Result<()> {
        let Order { generation, wanted, fuel, cap, .. } = order;
        let most_tiles = self.most_tiles(cap);
        match method {
            Method::HashLife => self.move_to_hashlife(),
            Method::Tiles if self.tiles.is_none() => _ = self.move_to_tiles(self.hashlife.count_tiles(), cap),
            _ => {}
        }
        if let Some(tiles) = &mut self.tiles {
            *progress = tiles.advance(kernel, generation, wanted, fuel, most_tiles);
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
        let outcome = self.hashlife.advance(kernel, order, progress);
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
