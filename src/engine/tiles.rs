//! The plane as sparse 32x32 tiles, for chaos.
//!
//! Each tile keeps its cells for an even and an odd generation, and a step overwrites the older of the
//! two. If nothing in or around a tile differs from two generations ago, the older cells are already
//! the answer. So a tile is stepped only after a change in it, or on the facing edge of a neighbour:
//! still lifes, blinkers and empty space cost nothing. Empty tiles are freed from time to time.

use super::Progress;
use super::kernel::{Kernel, Row, Strip, Word};
use super::square::{self, EMPTY_SQUARE, SQUARE_LEVEL, Square};
use crate::geometry::{EDGE, Rect};
use crate::pattern::leaf::{self, EMPTY_BLOCK, MOST_PLANES};
use crate::pattern::{Cells, Patch, Pattern, tree};
use crate::unrolled::unrolled;
use rustc_hash::FxHashMap;

/// A position counted in tiles.
type Place = (i64, i64);
type Id = u32;

/// Stands for every missing neighbour, and stays empty.
const NOWHERE: Id = 0;

/// A set of the nine tiles around and including one, numbered row by row.
type Around = u16;
const ITSELF: usize = 4;
const ALL_AROUND: Around = 0x1ff;

#[derive(Clone, Copy, Default)]
struct Tile {
    around: [Id; 9],
    awake: bool,
    edited: bool,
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
    /// The tiles to step next.
    awake: Vec<Id>,
    /// The tiles just stepped, with those around each that its changes reach.
    stepped: Vec<(Id, Around)>,
    /// Tiles whose cells did not come from their older ones, and which must be stepped twice.
    edited: Vec<Id>,
    count_after_sweep: usize,
    near_edge: bool,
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
            awake: Vec::new(),
            stepped: Vec::new(),
            edited: Vec::new(),
            count_after_sweep: 0,
            near_edge: false,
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

    pub fn count(&self) -> usize {
        self.index.len()
    }

    pub fn count_awake(&self) -> usize {
        self.awake.len()
    }

    fn squares(&self, id: Id) -> &[Square] {
        &self.cells[self.now][id as usize * self.planes..][..self.planes]
    }

    /// A tile's four leaves.
    fn leaves(&self, id: Id, leaves: &mut [[leaf::Block; MOST_PLANES]; 4]) {
        for (plane, &cells) in self.squares(id).iter().enumerate() {
            leaves.iter_mut().zip(square::to_blocks(cells)).for_each(|(leaf, block)| leaf[plane] = block);
        }
    }

    fn edit_leaf(&mut self, x: i64, y: i64, edit: impl FnOnce(&mut leaf::Leaf)) {
        let id = self.tile_at((x >> SQUARE_LEVEL, y >> SQUARE_LEVEL));
        let quarter = tree::quadrant(SQUARE_LEVEL, x as u64, y as u64);
        let mut leaf = self.squares(id).iter().map(|&cells| square::to_blocks(cells)[quarter]).collect();
        edit(&mut leaf);
        let mut reach = 0;
        for (cells, block) in self.cells[self.now][id as usize * self.planes..].iter_mut().zip(leaf) {
            let mut blocks = square::to_blocks(*cells);
            blocks[quarter] = block;
            let before = std::mem::replace(cells, square::from_blocks(blocks));
            reach |= reach_of_changes(&before, cells);
        }
        self.wake(id, reach);
        if !std::mem::replace(&mut self.tiles[id as usize].edited, true) {
            self.edited.push(id);
        }
    }

    pub fn set(&mut self, x: i64, y: i64, state: u8) {
        self.edit_leaf(x, y, |leaf| leaf::paint(leaf, 1 << (x & 15), y as usize & 15, state));
    }

    pub fn get(&self, x: i64, y: i64) -> u8 {
        let id = self.index.get(&(x >> SQUARE_LEVEL, y >> SQUARE_LEVEL)).copied().unwrap_or(NOWHERE);
        let bit =
            |cells: &Square| (cells[y as usize % 8].to_array()[y as usize % 32 / 8] >> (x & 31) & 1) as u16;
        leaf::decode(self.squares(id).iter().enumerate().map(|(plane, cells)| bit(cells) << plane).sum())
    }

    fn population_of(&self, id: Id) -> u32 {
        let squares = self.squares(id);
        let occupied: Square = squares
            .iter()
            .fold(EMPTY_SQUARE, |all, cells| std::array::from_fn(|word| all[word] | cells[word]));
        bytemuck::cast::<Square, [u64; 16]>(occupied).iter().map(|rows| rows.count_ones()).sum()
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

    #[inline(always)]
    fn wake(&mut self, id: Id, reach: Around) {
        for direction in leaf::ones(reach & ALL_AROUND) {
            let neighbour = match self.tiles[id as usize].around[direction] {
                NOWHERE => self.tile_at(towards(self.places[id as usize], direction)),
                neighbour => neighbour,
            };
            if !std::mem::replace(&mut self.tiles[neighbour as usize].awake, true) {
                self.awake.push(neighbour);
            }
        }
    }

    /// Whether another generation is sure to stay on the plane, and likely to need no more than `most` tiles.
    pub fn has_room(&self, most: usize) -> bool {
        !self.near_edge && self.count() <= most
    }

    /// Stops early when there is no more room.
    pub fn advance(
        &mut self,
        kernel: &mut Kernel,
        generation: u64,
        wanted: u64,
        fuel: u64,
        most: usize,
    ) -> Progress {
        let mut progress = Progress::default();
        while progress.generations < wanted && progress.work < fuel && self.has_room(most) {
            if self.awake.is_empty() && self.edited.is_empty() {
                self.now ^= (wanted - progress.generations) as usize & 1;
                return Progress { generations: wanted, ..progress };
            }
            let work = 1 + self.awake.len() as u64 * (1 + kernel.cost()) / 2;
            self.step(kernel, generation + progress.generations);
            progress += Progress { generations: 1, work };
            if self.count() > self.count_after_sweep * 5 / 4 + 16 {
                self.free_empty_tiles();
            }
        }
        progress
    }

    fn step(&mut self, kernel: &mut Kernel, generation: u64) {
        let [even, odd] = &mut self.cells;
        let (now, next) = if self.now == 0 { (even, odd) } else { (odd, even) };
        let mut stepped = std::mem::take(&mut self.stepped);
        for id in self.awake.drain(..) {
            let tile = &mut self.tiles[id as usize];
            tile.awake = false;
            stepped.push((id, step_tile(kernel, generation, &tile.around, now, next)));
        }
        self.now ^= 1;
        for (id, reach) in stepped.drain(..) {
            self.wake(id, reach);
        }
        self.stepped = stepped;
        while let Some(id) = self.edited.pop() {
            self.tiles[id as usize].edited = false;
            self.wake(id, 1 << ITSELF);
        }
    }

    /// A sleeping tile that is empty in both generations is no different from a missing one.
    fn free_empty_tiles(&mut self) {
        self.index.retain(|_, &mut id| {
            let (tile, first) = (self.tiles[id as usize], id as usize * self.planes);
            let is_empty = |cells: &Vec<Square>| {
                cells[first..][..self.planes].iter().all(|cells| *cells == EMPTY_SQUARE)
            };
            if tile.awake || !self.cells.iter().all(is_empty) {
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

/// A tile among its neighbours, which are in columns from west to east.
struct Surrounded<'a> {
    columns: [[&'a Square; 3]; 3],
    next: Square,
}

impl Strip for Surrounded<'_> {
    #[inline(always)]
    fn batches(&self) -> usize {
        1
    }

    #[inline(always)]
    fn row(&self, _: usize, index: usize) -> Row {
        let [west, centre, east] =
            unrolled!([0 1 2], column => square::word_with_margin(self.columns[column], index));
        [(centre + centre) | west >> 31, centre, centre >> 1 | east << 31]
    }

    #[inline(always)]
    fn put(&mut self, _: usize, index: usize, cells: Word) {
        self.next[index] = cells;
    }
}

/// Overwrites a tile's older cells with the next ones, and gives the tiles that the changes reach.
#[inline(never)]
fn step_tile(
    kernel: &mut Kernel,
    generation: u64,
    around: &[Id; 9],
    now: &[Square],
    next: &mut [Square],
) -> Around {
    let planes = kernel.planes();
    let columns =
        unrolled!([0 1 2], column => unrolled!([0 3 6], row => &now[around[row + column] as usize * planes]));
    let mut tile = Surrounded { columns, next: EMPTY_SQUARE };
    kernel.sweep(generation, &mut tile);
    let first = around[ITSELF] as usize * planes;
    if planes > 1 {
        return finish_planes(
            kernel,
            unrolled!(8, index => tile.next[index]),
            &now[first..][..planes],
            &mut next[first..][..planes],
        );
    }
    let older = &mut next[first];
    let reach = reach_of_changes(older, &tile.next);
    unrolled!(8, index => older[index] = tile.next[index]);
    reach
}

#[inline(never)]
fn finish_planes(kernel: &Kernel, lives: Square, now: &[Square], next: &mut [Square]) -> Around {
    let older = smallvec::SmallVec::<[Square; MOST_PLANES]>::from_slice(next);
    next[0] = lives;
    kernel.age(now, next);
    // Neighbours see only the live cells.
    reach_of_changes(&older[0], &next[0]) | ((older[1..] != next[1..]) as Around) << ITSELF
}

/// The tiles that have a changed cell in them or next to them.
#[inline(always)]
fn reach_of_changes(before: &Square, after: &Square) -> Around {
    let [top, b, c, d, e, f, g, bottom] = unrolled!(8, index => before[index] ^ after[index]);
    let [upper, lower]: [u64; 2] = bytemuck::cast::<Word, _>((top | b) | (c | d) | ((e | f) | (g | bottom)));
    let columns = ((upper | lower) >> 32 | upper | lower) as u32;
    let rows = [top.to_array()[0], columns, bottom.to_array()[3]];
    let [north, middle, south] =
        unrolled!([0 1 2], at => rows[at] & 1 | ((rows[at] != 0) as u32) << 1 | (rows[at] >> 31) << 2);
    (north | middle << 3 | south << 6) as Around
}

impl Cells for Tiles {
    fn visit(&self, area: Rect, detail: u32, found: &mut dyn FnMut(i64, i64, Patch)) {
        let mut leaves = [[EMPTY_BLOCK; MOST_PLANES]; 4];
        let mut visit_tile = |(x, y): Place, id: Id| {
            let square = Rect::square(x << SQUARE_LEVEL, y << SQUARE_LEVEL, SQUARE_LEVEL);
            if !square.overlaps(area) {
                return;
            }
            if detail >= SQUARE_LEVEL {
                return match self.population_of(id) {
                    0 => {}
                    population => found(square.x, square.y, Patch::Crowd(population as u128)),
                };
            }
            self.leaves(id, &mut leaves);
            for (quarter, leaf) in tree::quarters(square).into_iter().zip(&leaves) {
                if quarter.overlaps(area) && !leaf::is_empty(&leaf[..self.planes]) {
                    found(quarter.x, quarter.y, Patch::Cells(&leaf[..self.planes]));
                }
            }
        };
        // Look up the places in view, or go through the tiles: whichever are fewer.
        let places = (area.width as u128 / 32 + 2) * (area.height as u128 / 32 + 2);
        if places * 4 < self.count() as u128 {
            let span = |first: i64, end: i64| first >> SQUARE_LEVEL..=(end - 1) >> SQUARE_LEVEL;
            for place in
                span(area.y, area.bottom()).flat_map(|y| span(area.x, area.right()).map(move |x| (x, y)))
            {
                self.index.get(&place).inspect(|&&id| visit_tile(place, id));
            }
        } else {
            (0..).zip(&self.places).for_each(|(id, &place)| visit_tile(place, id));
        }
    }
}
