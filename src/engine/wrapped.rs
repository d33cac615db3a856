//! A torus on the plane's tiles, so that its quiet areas cost nothing.
//!
//! Around the torus lies a margin that repeats its far sides. What goes wrong at the margin's outer edge comes
//! in by one cell a generation, so the margin is copied anew when that many generations have passed.

use super::kernel::Kernel;
use super::space::{Space, bounds_of};
use super::square::{self, EMPTY_SQUARE, SQUARE_LEVEL, Square};
use super::tiles::{Tiles, area_of, places_in};
use super::work::{Order, WorkDone};
use crate::base::error::Result;
use crate::base::geometry::Rect;
use crate::base::memory::Meter;
use crate::pattern::leaf::{self, Block, LEAF_LEVEL, Leaf, MOST_PLANES};
use crate::pattern::{Cells, Patch, Pattern};
use crate::rule::Rule;

/// In cells, and so in generations.
const MARGIN: u64 = 64;
/// Keeping a board to compare with costs about as much as this many margins.
const FIRST_WAIT: u64 = 64;

/// Brent's method, as in the grid, on the board at each new margin.
#[derive(Default)]
struct Cycle {
    /// With its fingerprint.
    earlier: Option<(u64, Pattern)>,
    /// In margins.
    since: u64,
    wait: u64,
    /// In generations.
    period: Option<u64>,
}

pub struct Wrapped {
    rect: Rect,
    tiles: Tiles,
    kernel: Kernel,
    /// The generations that the margin is still good for.
    margin: u64,
    cycle: Cycle,
}

impl Wrapped {
    pub fn new(rule: &Rule, rect: Rect, pattern: &Pattern) -> Self {
        let kernel = Kernel::new(rule);
        let mut tiles = Tiles::new(kernel.planes(), pattern);
        tiles.repetition = None;
        Self { rect, tiles, kernel, margin: 0, cycle: Cycle::default() }
    }

    pub fn count_awake(&self) -> usize {
        self.tiles.count_awake()
    }

    /// Adds the cells of an area, moved by some way, to the planes of the tile that they then lie in.
    fn copy(&self, area: Rect, (dx, dy): (i64, i64), planes: &mut [Square]) {
        for place in places_in(area) {
            let Some(part) = area_of(place).intersection(area) else { continue };
            let sources = self.tiles.planes_at(place).iter();
            for (from, to) in sources.zip(&mut *planes).filter(|(from, _)| **from != EMPTY_SQUARE) {
                for y in part.y..part.bottom() {
                    let cells = square::row(from, y) >> (part.x & 31) & u32::MAX >> (32 - part.width);
                    *square::row_mut(to, y + dy) |= cells << ((part.x + dx) & 31);
                }
            }
        }
    }

    /// Copies the margin, and clears all that has spread beyond it.
    fn renew_margin(&mut self) {
        let (rect, outer, reached) = (self.rect, self.rect.widened(MARGIN), self.rect.widened(2 * MARGIN));
        let (across, down) = (Rect { height: 2 * MARGIN, ..reached }, Rect { width: 2 * MARGIN, ..reached });
        let sides = [across, Rect { y: rect.bottom(), ..across }, down, Rect { x: rect.right(), ..down }];
        for place in sides.into_iter().flat_map(places_in) {
            let planes = &mut [EMPTY_SQUARE; MOST_PLANES][..self.kernel.planes()];
            if let Some(shown) = area_of(place).intersection(outer) {
                for (across, down) in Rect::centred(3, 3).positions() {
                    let (dx, dy) = (across * rect.width as i64, down * rect.height as i64);
                    if let Some(area) = rect.intersection(Rect { x: shown.x - dx, y: shown.y - dy, ..shown })
                    {
                        self.copy(area, (dx, dy), planes);
                    }
                }
            }
            self.tiles.replace_planes(place, planes);
        }
        self.margin = MARGIN;
    }

    fn watch_for_period(&mut self) {
        self.cycle.since += 1;
        let Cycle { earlier, since, wait, .. } = &self.cycle;
        let fingerprint = self.tiles.fingerprint();
        // Without memory for a copy, the period goes unnoticed.
        let now = || self.snapshot(Meter::default()).ok();
        if earlier
            .as_ref()
            .is_some_and(|(print, cells)| *print == fingerprint && now().as_ref() == Some(cells))
        {
            self.cycle = Cycle { period: Some(since * MARGIN), ..Cycle::default() };
        } else if *since >= FIRST_WAIT.max(*wait) {
            self.cycle = Cycle {
                earlier: now().map(|cells| (fingerprint, cells)),
                since: 0,
                wait: since * 2,
                period: None,
            };
        }
    }
}

impl Cells for Wrapped {
    /// The tiles on the torus's edges may hold some of the margin, which must not show.
    fn visit(&self, area: Rect, detail: u32, found: &mut dyn FnMut(i64, i64, Patch)) {
        let rect = self.rect;
        let cuts = |start: i64, end: i64| [start, (start + 31) & !31, end & !31, end];
        let (xs, ys) = (cuts(rect.x, rect.right()), cuts(rect.y, rect.bottom()));
        for (column, row) in (0..9).map(|index| (index % 3, index / 3)) {
            let (width, height) = (xs[column + 1].abs_diff(xs[column]), ys[row + 1].abs_diff(ys[row]));
            let Some(part) = Rect::new(xs[column], ys[row], width, height).intersection(area) else {
                continue;
            };
            if (column, row) == (1, 1) {
                self.tiles.visit(part, detail, found);
            } else {
                self.tiles.each_leaf(part, &mut |x, y, planes| {
                    let inside = cut_to(rect, x, y, planes);
                    if !leaf::is_empty(&inside) {
                        found(x, y, Patch::Leaf(&inside));
                    }
                });
            }
        }
    }
}

/// The cells of the leaf at (x, y) that lie in a rectangle.
fn cut_to(rect: Rect, x: i64, y: i64, planes: &[Block]) -> Leaf {
    let Some(part) = Rect::square(x, y, LEAF_LEVEL).intersection(rect) else { return Leaf::new() };
    let columns = leaf::columns((part.x - x) as usize, part.width as usize);
    let mask = |row: usize| if part.contains(part.x, y + row as i64) { columns } else { 0 };
    planes.iter().map(|block| std::array::from_fn(|row| block[row] & mask(row))).collect()
}

impl Space for Wrapped {
    fn get(&self, x: i64, y: i64) -> u8 {
        self.tiles.get(x, y)
    }

    fn set(&mut self, x: i64, y: i64, state: u8) -> Result<()> {
        self.tiles.set(x, y, state);
        (self.margin, self.cycle) = (0, Cycle::default());
        Ok(())
    }

    fn population(&self) -> u128 {
        let mut population = 0;
        self.visit(self.rect, SQUARE_LEVEL, &mut |_, _, patch| match patch {
            Patch::Leaf(planes) => population += leaf::population(planes) as u64,
            Patch::Population(count) => population += count as u64,
            Patch::Populations(_) | Patch::Again(_) => unreachable!("tiles come one by one"),
        });
        population.into()
    }

    fn advance(
        &mut self,
        Order { generation, wanted, fuel, .. }: Order,
        progress: &mut WorkDone,
    ) -> Result<()> {
        if let Some(period) = self.cycle.period.filter(|&period| period <= wanted) {
            progress.generations = wanted - wanted % period;
            return Ok(());
        }
        if self.margin == 0 {
            self.renew_margin();
            if self.cycle.period.is_none() {
                self.watch_for_period();
            }
        }
        *progress = self.tiles.advance(&self.kernel, generation, wanted.min(self.margin), fuel, usize::MAX);
        self.margin -= progress.generations;
        Ok(())
    }

    fn bytes(&self) -> usize {
        self.tiles.count() * Tiles::bytes_each(self.kernel.planes())
    }

    fn bounds(&self) -> Option<Rect> {
        bounds_of(self)
    }

    fn snapshot(&self, meter: Meter) -> Result<Pattern> {
        Pattern::copy_of(self, meter)
    }
}
