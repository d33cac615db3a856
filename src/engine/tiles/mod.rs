//! The plane as sparse 32x32 tiles, for chaos.
//!
//! Each tile keeps its cells for an even and an odd generation, and a step overwrites the older of the
//! two. If nothing in or around a tile differs from two generations ago, the older cells are already
//! the answer. So a tile is stepped only after a change in it, or on the facing edge of a neighbour:
//! still lifes, blinkers and empty space cost nothing. Empty tiles are freed from time to time.

mod awake;
mod changes;
mod repetition;
mod soup_field;
mod step;
mod tile;

pub use soup_field::SoupField;

use super::kernel::{self, Kernel};
use super::square::{self, EMPTY_SQUARE, SQUARE_LEVEL, Square};
use super::work::WorkDone;
use crate::base::geometry::{EDGE, Rect};
use crate::pattern::leaf::{self, EMPTY_BLOCK, MOST_PLANES};
use crate::pattern::{Cells, Patch, Pattern, tree};
use awake::Awake;
use changes::{Reach, replace};
use repetition::{GENERATIONS_APART, Repetition};
use rustc_hash::FxHashMap;
use std::array::from_fn;
use step::Step;
use tile::{Id, NOWHERE, Tile};

/// A position counted in tiles.
pub type Place = (i64, i64);

pub fn place_of(x: i64, y: i64) -> Place {
    (x >> SQUARE_LEVEL, y >> SQUARE_LEVEL)
}

pub fn area_of((x, y): Place) -> Rect {
    Rect::square(x << SQUARE_LEVEL, y << SQUARE_LEVEL, SQUARE_LEVEL)
}

/// Those of the tiles that an area touches.
pub fn places_in(area: Rect) -> impl Iterator<Item = Place> {
    Rect::spanning(place_of(area.x, area.y), place_of(area.right() - 1, area.bottom() - 1)).positions()
}

pub struct Tiles {
    planes: usize,
    tiles: Vec<Tile>,
    places: Vec<Place>,
    /// For even and for odd steps, the planes of each tile.
    cells: [Vec<Square>; 2],
    now: usize,
    index: FxHashMap<Place, Id>,
    free: Vec<Id>,
    awake: Awake,
    due: Vec<Id>,
    spreading: Vec<(Id, Reach)>,
    /// Tiles whose cells did not come from their older ones, and which must be stepped twice.
    edited: Vec<Id>,
    count_after_sweep: usize,
    near_edge: bool,
    /// Only where HashLife could take over.
    pub repetition: Option<Repetition>,
}

impl Tiles {
    pub fn new(planes: usize, pattern: &Pattern) -> Self {
        let mut tiles = Self {
            planes,
            tiles: vec![Tile::default()],
            places: vec![(0, 0)],
            cells: [vec![EMPTY_SQUARE; planes], vec![EMPTY_SQUARE; planes]],
            now: 0,
            index: FxHashMap::default(),
            free: Vec::new(),
            awake: Awake::default(),
            due: Vec::new(),
            spreading: Vec::new(),
            edited: Vec::new(),
            count_after_sweep: 0,
            near_edge: false,
            repetition: Some(Repetition::new()),
        };
        pattern.each_leaf(Rect::PLANE, &mut |x, y, planes| {
            tiles.edit_leaf(x, y, |leaf| leaf[..planes.len()].copy_from_slice(planes));
        });
        tiles
    }

    /// What a tile takes, with its share of the lists and the index.
    pub fn bytes_each(planes: usize) -> usize {
        2 * planes * size_of::<Square>() + size_of::<Tile>() + 80
    }

    /// What some more tiles may take: most when the lists are about to double.
    pub fn bytes_to_grow(&self) -> usize {
        let is_nearly_full = self.tiles.len() / 4 * 5 > self.tiles.capacity();
        self.tiles.len() * Self::bytes_each(self.planes) * if is_nearly_full { 3 } else { 1 }
    }

    pub fn count(&self) -> usize {
        self.index.len()
    }

    /// Whether nothing will ever change but the phase.
    pub fn is_asleep(&self) -> bool {
        self.edited.is_empty() && self.awake.is_empty()
    }

    fn squares(&self, id: Id) -> &[Square] {
        &self.cells[self.now][id as usize * self.planes..][..self.planes]
    }

    fn edit_leaf(&mut self, x: i64, y: i64, edit: impl FnOnce(&mut leaf::Leaf)) {
        let id = self.tile_at(place_of(x, y));
        let quarter = tree::quadrant(SQUARE_LEVEL, x as u64, y as u64);
        let mut leaf = self.squares(id).iter().map(|&cells| square::to_blocks(cells)[quarter]).collect();
        edit(&mut leaf);
        let mut reach = Reach::default();
        for (cells, block) in self.cells[self.now][id as usize * self.planes..].iter_mut().zip(leaf) {
            let mut blocks = square::to_blocks(*cells);
            blocks[quarter] = block;
            reach |= replace(cells, &square::from_blocks(blocks));
        }
        self.mark_edited(id, reach);
    }

    fn mark_edited(&mut self, id: Id, reach: Reach) {
        self.wake(id, reach);
        if !std::mem::replace(&mut self.tiles[id as usize].edited, true) {
            self.edited.push(id);
        }
    }

    pub fn set(&mut self, x: i64, y: i64, state: u8) {
        self.edit_leaf(x, y, |leaf| leaf::paint(leaf, 1 << (x & 15), y as usize & 15, state));
    }

    pub fn get(&self, x: i64, y: i64) -> u8 {
        let planes = self.planes_at(place_of(x, y)).iter().enumerate();
        leaf::decode(
            planes.map(|(plane, cells)| ((square::row(cells, y) >> (x & 31) & 1) as u16) << plane).sum(),
        )
    }

    pub fn planes_at(&self, place: Place) -> &[Square] {
        self.squares(self.index.get(&place).copied().unwrap_or(NOWHERE))
    }

    pub fn replace_planes(&mut self, place: Place, planes: &[Square]) {
        if self.planes_at(place) != planes {
            let id = self.tile_at(place);
            let mut reach = Reach::default();
            for (cells, new) in self.cells[self.now][id as usize * self.planes..].iter_mut().zip(planes) {
                reach |= replace(cells, new);
            }
            self.mark_edited(id, reach);
        }
    }

    /// The same for the same cells in the first plane.
    pub fn fingerprint(&self) -> u64 {
        let of_tile = |(id, &(x, y)): (Id, &Place)| {
            square::fingerprint(&self.squares(id)[0]).wrapping_mul((x << 21 ^ y << 1 | 1) as u64)
        };
        (0..).zip(&self.places).map(of_tile).fold(0, u64::wrapping_add)
    }

    fn population_of(&self, id: Id) -> u32 {
        let mut occupied = EMPTY_SQUARE;
        for cells in self.squares(id) {
            occupied = from_fn(|word| occupied[word] | cells[word]);
        }
        occupied.into_iter().map(kernel::count_ones).sum()
    }

    pub fn population(&self) -> u128 {
        (0..self.tiles.len() as Id).map(|id| self.population_of(id) as u64).sum::<u64>() as u128
    }

    /// Finds the tile, or makes it and links it with its neighbours.
    fn tile_at(&mut self, place: Place) -> Id {
        if let Some(&id) = self.index.get(&place) {
            return id;
        }
        let id = self.free.pop().unwrap_or_else(|| {
            self.tiles.push(Tile::default());
            self.places.push(place);
            self.awake.make_room(self.tiles.len());
            self.cells.iter_mut().for_each(|cells| cells.resize(cells.len() + self.planes, EMPTY_SQUARE));
            self.tiles.len() as Id - 1
        });
        self.places[id as usize] = place;
        self.index.insert(place, id);
        for direction in 0..9 {
            if let Some(&neighbour) = self.index.get(&towards(place, direction)) {
                self.tiles[id as usize].around[direction] = neighbour;
                self.tiles[neighbour as usize].around[8 - direction] = id;
            }
        }
        self.near_edge |= place.0.abs().max(place.1.abs()) >= (EDGE >> SQUARE_LEVEL) - 2;
        id
    }

    /// Wakes tiles around one, and makes those that are missing.
    fn wake(&mut self, id: Id, reach: Reach) {
        for direction in (0..9).filter(|&direction| reach.includes(direction)) {
            let neighbour = match self.tiles[id as usize].around[direction] {
                NOWHERE => self.tile_at(towards(self.places[id as usize], direction)),
                neighbour => neighbour,
            };
            self.awake.add(neighbour);
        }
    }

    /// Whether another generation is sure to stay on the plane, and likely to need no more than `most` tiles.
    pub fn has_room(&self, most: usize) -> bool {
        !self.near_edge && self.count() <= most
    }

    pub fn awake_places(&self) -> impl Iterator<Item = Place> {
        self.awake.ids().map(|id| self.places[id as usize])
    }

    /// Where the first plane has cells.
    pub fn occupied_places(&self) -> impl Iterator<Item = Place> {
        (0..)
            .zip(&self.places)
            .filter(|&(id, _)| self.squares(id)[0] != EMPTY_SQUARE)
            .map(|(_, &place)| place)
    }

    /// Stops early when there is no more room.
    pub fn advance(
        &mut self,
        kernel: &Kernel,
        generation: u64,
        wanted: u64,
        fuel: u64,
        most: usize,
    ) -> WorkDone {
        let (mut progress, work_per_tile) = (WorkDone::default(), kernel.cost());
        while progress.generations < wanted && progress.work < fuel && self.has_room(most) {
            if self.is_asleep() {
                self.now ^= (wanted - progress.generations) as usize & 1;
                return WorkDone { generations: wanted, ..progress };
            }
            self.step(kernel, generation + progress.generations);
            let work = 1 + self.awake.groups() as u64 / 16 + self.due.len() as u64 * work_per_tile;
            progress += WorkDone { generations: 1, work };
            if self.count() > self.count_after_sweep * 3 / 2 + 32 {
                self.free_empty_tiles();
            }
        }
        progress
    }

    pub fn count_awake(&self) -> usize {
        self.awake.count()
    }

    fn observe_repetition(&mut self) {
        let cells = &self.cells[self.now];
        if let Some(repetition) = &mut self.repetition {
            repetition.observe(self.due.iter().map(|&id| &cells[id as usize * self.planes]));
        }
    }

    // Inlined into its callers, it is a few percent slower.
    #[inline(never)]
    fn step(&mut self, kernel: &Kernel, generation: u64) {
        self.awake.move_to(&mut self.due);
        if generation.is_multiple_of(GENERATIONS_APART) {
            self.observe_repetition();
        }
        let [even, odd] = &mut self.cells;
        let (now, next) = if self.now == 0 { (even, odd) } else { (odd, even) };
        let waker = self.awake.waker(&mut self.spreading);
        Step { due: &self.due, tiles: &self.tiles, now, next, waker }.take(kernel, generation);
        self.now ^= 1;
        while let Some((id, reach)) = self.spreading.pop() {
            self.wake(id, reach);
        }
        while let Some(id) = self.edited.pop() {
            self.tiles[id as usize].edited = false;
            self.wake(id, Reach::ITSELF);
        }
    }

    /// A sleeping tile that is empty in both generations is no different from a missing one.
    fn free_empty_tiles(&mut self) {
        self.index.retain(|_, &mut id| {
            let (tile, first) = (self.tiles[id as usize], id as usize * self.planes);
            let is_empty = |cells: &Vec<Square>| {
                cells[first..][..self.planes].iter().all(|cells| *cells == EMPTY_SQUARE)
            };
            if self.awake.has(id) || !self.cells.iter().all(is_empty) {
                return true;
            }
            for (direction, neighbour) in tile.around.into_iter().enumerate() {
                self.tiles[neighbour as usize].around[8 - direction] = NOWHERE;
            }
            self.tiles[id as usize] = Tile::default();
            self.free.push(id);
            false
        });
        self.count_after_sweep = self.count();
    }
}

fn towards((x, y): Place, direction: usize) -> Place {
    (x + direction as i64 % 3 - 1, y + direction as i64 / 3 - 1)
}

impl Cells for Tiles {
    fn visit(&self, area: Rect, detail: u32, found: &mut dyn FnMut(i64, i64, Patch)) {
        let mut leaves = [[EMPTY_BLOCK; MOST_PLANES]; 4];
        let mut visit_tile = |(x, y): Place, id: Id| {
            let (x, y) = (x << SQUARE_LEVEL, y << SQUARE_LEVEL);
            if !Rect::square(x, y, SQUARE_LEVEL).overlaps(area) {
                return;
            }
            if detail >= SQUARE_LEVEL {
                return match self.population_of(id) {
                    0 => {}
                    population => found(x, y, Patch::Population(population as f32)),
                };
            }
            for (plane, &cells) in self.squares(id).iter().enumerate() {
                for (leaf, block) in leaves.iter_mut().zip(square::to_blocks(cells)) {
                    leaf[plane] = block;
                }
            }
            for (quarter, leaf) in leaves.iter().enumerate() {
                let (x, y, leaf) =
                    (x + quarter as i64 % 2 * 16, y + quarter as i64 / 2 * 16, &leaf[..self.planes]);
                if !leaf::is_empty(leaf) && Rect::new(x, y, 16, 16).overlaps(area) {
                    found(x, y, Patch::Leaf(leaf));
                }
            }
        };
        // Look up the places in view, or go through the tiles: whichever are fewer.
        let places = (area.width as u128 / 32 + 2) * (area.height as u128 / 32 + 2);
        if places * 4 < self.count() as u128 {
            for place in places_in(area) {
                if let Some(&id) = self.index.get(&place) {
                    visit_tile(place, id);
                }
            }
        } else {
            (0..).zip(&self.places).for_each(|(id, &place)| visit_tile(place, id));
        }
    }
}
