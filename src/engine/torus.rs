//! A large torus: in the flat buffer while it is busy, and on tiles while most of it is quiet.
//!
//! From time to time a few rows of leaves are compared with themselves two generations on. If next to none
//! have changed, the cells move to tiles. They move back when too many of those are awake.

use super::grid::Grid;
use super::space::Space;
use super::tiles::Tiles;
use super::work::{Order, WorkDone};
use super::wrapped::Wrapped;
use crate::base::error::Result;
use crate::base::geometry::Rect;
use crate::base::memory::{self, Meter};
use crate::pattern::leaf::{LEAF_SIDE, Leaf, planes_for};
use crate::pattern::{Cells, Patch, Pattern};
use crate::rule::{Rule, Topology};

/// On a smaller torus, the margin that tiles need would cost more than they save.
const SHORTEST_SIDE: u32 = 512;
const ROWS_IN_A_SAMPLE: u64 = 4;
/// A tile takes two and a half times what its cells take in the flat buffer, and a leaf that changes wakes
/// about one.
const MOST_CHANGING_LEAVES: f64 = 0.06;
const MOST_AWAKE_TILES: f64 = 0.45;
/// The generations from one sample to the next double, between these.
const FIRST_WAIT: u64 = 16;
const LONGEST_WAIT: u64 = 1024;
/// Moving the cells both ways takes as long as some hundred generations.
const WAIT_AFTER_MOVING_BACK: u64 = 8192;

enum Holder {
    Flat(Box<Grid>),
    Tiles(Box<Wrapped>),
}

pub struct Torus {
    rule: Rule,
    grid: Topology,
    holder: Holder,
    /// What the flat buffer takes.
    flat_bytes: usize,
    /// The generations until the next look, and between the last two samples.
    until_look: u64,
    wait: u64,
    sample: Option<Vec<Leaf>>,
}

impl Torus {
    /// Tiles take empty space to stay empty.
    pub fn suits(rule: &Rule, grid: Topology) -> bool {
        grid.join == Topology::PLAIN_TORUS
            && grid.width.min(grid.height) >= SHORTEST_SIDE
            && rule.on(None).check_grid().is_ok()
    }

    pub fn new(rule: &Rule, grid: Topology, pattern: &Pattern) -> Self {
        let flat = Box::new(Grid::new(rule, grid, pattern));
        let (flat_bytes, holder) = (flat.bytes(), Holder::Flat(flat));
        Self {
            rule: rule.clone(),
            grid,
            holder,
            flat_bytes,
            until_look: FIRST_WAIT,
            wait: FIRST_WAIT,
            sample: None,
        }
    }

    fn space(&self) -> &dyn Space {
        match &self.holder {
            Holder::Flat(grid) => &**grid,
            Holder::Tiles(tiles) => &**tiles,
        }
    }

    fn space_mut(&mut self) -> &mut dyn Space {
        match &mut self.holder {
            Holder::Flat(grid) => &mut **grid,
            Holder::Tiles(tiles) => &mut **tiles,
        }
    }

    fn take_sample(&self) -> Vec<Leaf> {
        let rect = self.grid.rect();
        let across = rect.width as usize / LEAF_SIDE + 2;
        let mut leaves = vec![Leaf::new(); across * ROWS_IN_A_SAMPLE as usize];
        for (row, leaves) in (0..).zip(leaves.chunks_mut(across)) {
            let y = rect.y + (rect.height * (2 * row + 1) / (2 * ROWS_IN_A_SAMPLE)) as i64;
            self.each_leaf(Rect { y, height: 1, ..rect }, &mut |x, _, planes| {
                leaves[(x - (rect.x & !15)) as usize / LEAF_SIDE] = Leaf::from_slice(planes)
            });
        }
        leaves
    }

    fn tiles_in_all(&self) -> f64 {
        self.grid.rect().area() as f64 / 1024.0
    }

    fn look(&mut self, cap: usize) {
        let sample = self.take_sample();
        let Some(earlier) = self.sample.take() else {
            return (self.sample, self.until_look) = (Some(sample), 2);
        };
        self.wait = (self.wait * 2).min(LONGEST_WAIT);
        self.until_look = self.wait;
        let share = |count: usize| count as f64 / sample.len() as f64;
        let changing = share(sample.iter().zip(&earlier).filter(|(now, then)| now != then).count());
        if changing <= MOST_CHANGING_LEAVES {
            match self.as_tiles(cap) {
                Some(tiles) => self.holder = Holder::Tiles(Box::new(tiles)),
                None => self.until_look = WAIT_AFTER_MOVING_BACK,
            }
        }
    }

    /// Nothing if they would take too much memory.
    fn as_tiles(&self, cap: usize) -> Option<Wrapped> {
        let pattern = self.snapshot(Meter::default()).ok()?;
        let bytes = pattern.count_squares(5) as usize * Tiles::bytes_each(planes_for(self.rule.last_state()));
        (bytes <= cap / 4 && memory::make_room(bytes * 3).is_ok())
            .then(|| Wrapped::new(&self.rule, self.grid.rect(), &pattern))
    }
}

impl Cells for Torus {
    fn visit(&self, area: Rect, detail: u32, found: &mut dyn FnMut(i64, i64, Patch)) {
        self.space().visit(area, detail, found);
    }
}

impl Space for Torus {
    fn get(&self, x: i64, y: i64) -> u8 {
        self.space().get(x, y)
    }

    fn set(&mut self, x: i64, y: i64, state: u8) -> Result<()> {
        self.space_mut().set(x, y, state)
    }

    fn population(&self) -> u128 {
        self.space().population()
    }

    fn advance(&mut self, order: Order, progress: &mut WorkDone) -> Result<()> {
        let most_awake = MOST_AWAKE_TILES * self.tiles_in_all();
        match &mut self.holder {
            Holder::Flat(grid) if grid.knows_period() => grid.advance(order, progress)?,
            Holder::Flat(grid) => {
                grid.advance(Order { wanted: order.wanted.min(self.until_look), ..order }, progress)?;
                self.until_look -= progress.generations;
                if self.until_look == 0 {
                    self.look(order.cap);
                }
            }
            Holder::Tiles(tiles) => {
                tiles.advance(order, progress)?;
                // New tiles are all awake for their first steps.
                self.until_look = self.until_look.saturating_sub(progress.generations);
                if self.until_look == 0
                    && (tiles.count_awake() as f64 > most_awake || tiles.bytes() > order.cap / 2)
                {
                    let pattern = tiles.snapshot(Meter::default())?;
                    memory::make_room(self.flat_bytes)?;
                    self.holder = Holder::Flat(Box::new(Grid::new(&self.rule, self.grid, &pattern)));
                    self.until_look = WAIT_AFTER_MOVING_BACK;
                }
            }
        }
        Ok(())
    }

    fn bytes(&self) -> usize {
        self.space().bytes()
    }

    fn bounds(&self) -> Option<Rect> {
        self.space().bounds()
    }

    fn snapshot(&self, meter: Meter) -> Result<Pattern> {
        self.space().snapshot(meter)
    }
}
