//! The infinite plane: the cells move between tiles and HashLife as [`Choice`] advises.

use super::choice::Choice;
use super::flights;
use super::hashlife::HashLife;
use super::kernel::Kernel;
use super::space::{Space, bounds_of};
use super::square::SQUARE_LEVEL;
use super::tiles::Tiles;
use super::work::{Method, Order, WorkDone};
use crate::base::error::Result;
use crate::base::geometry::Rect;
use crate::base::memory::{self, Meter};
use crate::pattern::leaf::LEAF_LEVEL;
use crate::pattern::{Cells, Patch, Pattern, node_bytes};
use crate::rule::Rule;

/// A larger pattern starts in HashLife, where it opens in the time of its distinct parts.
pub const MOST_TILES_TO_START: u64 = 1 << 14;

const MOST_BYTES_A_UNIT_OF_WORK: usize = 40;
/// The share of its leaves that are distinct.
const MOST_VARIETY_OF_A_MACHINE: f64 = 0.1;
/// Under a rule that is asked about each cell, HashLife remembers 4x4 squares, and those nearly always repeat.
const LEAST_REPETITION_OF_QUADS: f64 = 0.97;

enum Holder {
    /// With what any earlier trial of HashLife learnt, for the next to start with.
    Tiles(Box<Tiles>, Option<Box<HashLife>>),
    HashLife(Box<HashLife>),
}

pub struct Plane {
    holder: Holder,
    pub choice: Choice,
    kernel: Kernel,
}

fn repetition(seen: f64, kernel: &Kernel) -> f64 {
    if kernel.cellwise().is_some() { seen.max(LEAST_REPETITION_OF_QUADS) } else { seen }
}

impl Plane {
    pub fn new(rule: &Rule, pattern: &Pattern) -> Self {
        let (kernel, count) = (Kernel::new(rule), pattern.count_squares(SQUARE_LEVEL));
        let (holder, seen) = if count <= MOST_TILES_TO_START {
            (Holder::Tiles(Box::new(Tiles::new(kernel.planes(), pattern)), None), 0.0)
        } else {
            let mut hashlife = Box::new(HashLife::new(&kernel));
            hashlife.load(pattern);
            let distinct = hashlife.distinct_leaves() as f64 / pattern.count_squares(LEAF_LEVEL) as f64;
            hashlife.is_machine = distinct < MOST_VARIETY_OF_A_MACHINE;
            (Holder::HashLife(hashlife), 1.0 - distinct)
        };
        Self { holder, choice: Choice::new(count, kernel.cost(), repetition(seen, &kernel)), kernel }
    }

    /// Tiles get a quarter of the cap: their lists grow by doubling, and moving out needs a copy.
    fn most_tiles(&self, cap: usize) -> usize {
        cap / 4 / Tiles::bytes_each(self.kernel.planes())
    }

    /// For what some work can add, and for a list or an index to grow.
    fn make_room(&self, fuel: u64) -> Result<()> {
        let fuel = fuel.min(1 << 20) as usize;
        let growing = match &self.holder {
            Holder::Tiles(tiles, _) => tiles.bytes_to_grow(),
            // The sixth is for a collection, and makes the memory grow in few, large steps.
            Holder::HashLife(hashlife) => hashlife.bytes_to_grow(fuel / 2).max(hashlife.bytes() / 6),
        };
        memory::make_room(growing + fuel * MOST_BYTES_A_UNIT_OF_WORK)
    }

    fn move_to_hashlife(&mut self) -> Result<()> {
        if let Holder::Tiles(tiles, learnt) = &mut self.holder {
            let pattern = Pattern::copy_of(&**tiles, Meter::default())?;
            let bytes = pattern.bytes();
            let growing = learnt.as_ref().map_or(0, |learnt| learnt.bytes_to_grow(bytes / node_bytes(0)));
            memory::make_room(bytes.saturating_add(growing))?;
            let mut hashlife = learnt.take().unwrap_or_else(|| Box::new(HashLife::new(&self.kernel)));
            **tiles = Tiles::new(self.kernel.planes(), &Pattern::default());
            hashlife.load(&pattern);
            self.holder = Holder::HashLife(hashlife);
            self.choice.moved();
        }
        Ok(())
    }

    /// Moves only if the tiles would have room to grow.
    fn move_to_tiles(&mut self, count: u64, cap: usize) -> bool {
        let Holder::HashLife(hashlife) = &self.holder else { return true };
        if count > self.most_tiles(cap) as u64 / 2 || hashlife.is_far_out() {
            return false;
        }
        let (snapshot, planes) = (hashlife.snapshot(Meter::default()), self.kernel.planes());
        let room = memory::make_room(count as usize * Tiles::bytes_each(planes) * 3);
        let (Ok(pattern), Ok(())) = (snapshot, room) else { return false };
        let empty = Holder::Tiles(Box::new(Tiles::new(planes, &Pattern::default())), None);
        let learnt = match std::mem::replace(&mut self.holder, empty) {
            Holder::HashLife(hashlife) if hashlife.bytes() <= cap / 4 => Some(hashlife),
            _ => None,
        };
        self.holder = Holder::Tiles(Box::new(Tiles::new(planes, &pattern)), learnt);
        self.choice.moved();
        true
    }

    fn advance_hashlife(&mut self, order: Order, progress: &mut WorkDone) -> Result<()> {
        let Holder::HashLife(hashlife) = &mut self.holder else { return Ok(()) };
        let outcome = hashlife.advance(&self.kernel, order, progress);
        self.choice.ran_hashlife(*progress);
        let (left, under_way) = (order.wanted - progress.generations, hashlife.under_way());
        let should_leave = |choice: &Choice| outcome.is_err() || choice.hashlife_is_behind(left, under_way);
        if order.method == Method::Automatic && should_leave(&self.choice) {
            let count = hashlife.count_tiles();
            self.choice.recount(count);
            if should_leave(&self.choice) {
                if self.move_to_tiles(count, order.cap) {
                    return Ok(());
                }
                self.choice.forgive();
            }
        }
        outcome
    }
}

impl Cells for Plane {
    fn visit(&self, area: Rect, detail: u32, found: &mut dyn FnMut(i64, i64, Patch)) {
        match &self.holder {
            Holder::Tiles(tiles, _) => tiles.visit(area, detail, found),
            Holder::HashLife(hashlife) => hashlife.visit(area, detail, found),
        }
    }
}

/// HashLife's tree answers some questions without a visit to each cell.
impl Space for Plane {
    fn get(&self, x: i64, y: i64) -> u8 {
        match &self.holder {
            Holder::Tiles(tiles, _) => tiles.get(x, y),
            Holder::HashLife(hashlife) => hashlife.get(x, y),
        }
    }

    fn set(&mut self, x: i64, y: i64, state: u8) -> Result<()> {
        self.make_room(0)?;
        match &mut self.holder {
            Holder::Tiles(tiles, _) => tiles.set(x, y, state),
            Holder::HashLife(hashlife) => hashlife.set(x, y, state),
        }
        Ok(())
    }

    fn population(&self) -> u128 {
        match &self.holder {
            Holder::Tiles(tiles, _) => tiles.population(),
            Holder::HashLife(hashlife) => hashlife.population(),
        }
    }

    fn bounds(&self) -> Option<Rect> {
        if let Holder::HashLife(hashlife) = &self.holder { hashlife.bounds() } else { bounds_of(self) }
    }

    fn snapshot(&self, meter: Meter) -> Result<Pattern> {
        if let Holder::HashLife(hashlife) = &self.holder {
            hashlife.snapshot(meter)
        } else {
            Pattern::copy_of(self, meter)
        }
    }

    fn bytes(&self) -> usize {
        match &self.holder {
            Holder::Tiles(tiles, learnt) => {
                tiles.count() * Tiles::bytes_each(self.kernel.planes())
                    + learnt.as_deref().map_or(0, HashLife::bytes)
            }
            Holder::HashLife(hashlife) => hashlife.bytes(),
        }
    }

    #[cfg(all(test, not(target_arch = "wasm32")))]
    fn force_collection(&mut self, keep_results: bool) {
        if let Holder::Tiles(_, Some(hashlife)) | Holder::HashLife(hashlife) = &mut self.holder {
            hashlife.force_collection(keep_results);
        }
    }

    /// Runs one engine for one portion of fuel, and then reconsiders.
    fn advance(&mut self, order: Order, progress: &mut WorkDone) -> Result<()> {
        let Order { generation, wanted, fuel, cap, method, .. } = order;
        let most_tiles = self.most_tiles(cap);
        match (method, &self.holder) {
            (Method::HashLife, _) => self.move_to_hashlife()?,
            (Method::Tiles, Holder::HashLife(hashlife)) => {
                _ = self.move_to_tiles(hashlife.count_tiles(), cap)
            }
            _ => {}
        }
        self.make_room(fuel)?;
        if let Holder::Tiles(tiles, _) = &mut self.holder {
            *progress = flights::advance(tiles, &self.kernel, generation, wanted, fuel, most_tiles);
            self.choice.ran_tiles(
                *progress,
                tiles.count(),
                repetition(tiles.repetition.as_mut().map_or(0.0, |seen| seen.share()), &self.kernel),
            );
            let worth_a_try =
                !tiles.is_asleep() && self.choice.should_try_hashlife(wanted - progress.generations);
            if !tiles.has_room(most_tiles) {
                self.move_to_hashlife()?;
            } else if method == Method::Automatic && worth_a_try && self.move_to_hashlife().is_err() {
                // With no memory for a trial, the tiles go on.
                self.choice.moved();
            }
            if progress.generations > 0 {
                return Ok(());
            }
            self.make_room(fuel)?;
        }
        self.advance_hashlife(order, progress)
    }
}
