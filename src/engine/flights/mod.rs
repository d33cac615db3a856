//! Lone ships, moved by arithmetic.
//!
//! A few cells that have three tiles by three to themselves are run alone for four generations. If they come
//! back elsewhere, they are a ship, and their path is known until something reaches them. All else spreads no
//! faster than light from the boxes around it, which tells how long that is sure to be. So such a ship is taken
//! off the tiles, and put back further on. All are back before a portion of work ends.

mod ship;

use super::kernel::{self, Kernel};
use super::square::{self, SQUARE_LEVEL};
use super::tiles::{Place, Tiles, area_of, place_of};
use super::work::WorkDone;
use crate::base::geometry::{EDGE, Position, Rect};
use rustc_hash::{FxHashMap, FxHashSet};
use ship::{MOST_CELLS, PERIOD, Ship, flight_times};

/// In generations. Taking a ship off and putting it back costs as much as stepping it for half the shortest.
const SHORTEST_FLIGHT: u64 = 48;
const LONGEST_FLIGHT: u64 = 2048;
const WORK_OF_A_FLIGHT: u64 = 50;
/// Ships keep clear of one box for each region of 8x8 tiles.
const REGION_LEVEL: u32 = 3;

fn toggle(tiles: &mut Tiles, (x, y): Position) {
    let mut toggled = tiles.planes_at(place_of(x, y))[0];
    square::toggle(&mut toggled, x, y);
    tiles.replace_planes(place_of(x, y), &[toggled]);
}

/// The ship that has a tile and those around it to itself, if that is the first tile that it touches.
fn ship_at(tiles: &Tiles, (x, y): Place, kernel: &Kernel) -> Option<Ship> {
    let mut cells = Vec::new();
    for (dx, dy) in [(0, 0), (-1, -1), (0, -1), (1, -1), (-1, 0), (1, 0), (-1, 1), (0, 1), (1, 1)] {
        let (square, corner) = (&tiles.planes_at((x + dx, y + dy))[0], area_of((x + dx, y + dy)));
        let count = square.iter().copied().map(kernel::count_ones).sum::<u32>();
        if !(1..=MOST_CELLS).contains(&(cells.len() as u32 + count)) || count > 0 && (dy, dx) < (0, 0) {
            return None;
        }
        if count > 0 {
            cells.extend(square::cells(square).map(|(x, y)| (corner.x + x, corner.y + y)));
        }
    }
    Ship::of(cells, kernel)
}

/// Boxes around all but the ships.
fn boxes_around_rest(tiles: &Tiles, ships: &[Ship]) -> Vec<Rect> {
    let mut regions = FxHashMap::<Place, Rect>::default();
    let cells = ships.iter().flat_map(|ship| &ship.cells);
    let of_ships: FxHashSet<Place> = cells.map(|&(x, y)| place_of(x, y)).collect();
    for (x, y) in tiles.occupied_places().filter(|place| !of_ships.contains(place)) {
        let area = regions.entry((x >> REGION_LEVEL, y >> REGION_LEVEL)).or_insert(area_of((x, y)));
        *area = area.union(area_of((x, y)));
    }
    regions.into_values().collect()
}

/// Takes lone ships off the tiles. Gives each with the generations that it may fly, up to `longest`.
fn launch(tiles: &mut Tiles, kernel: &Kernel, longest: u64) -> Vec<(Ship, u64)> {
    let ships: Vec<Ship> = tiles.awake_places().filter_map(|place| ship_at(tiles, place, kernel)).collect();
    let rest = if ships.is_empty() { Vec::new() } else { boxes_around_rest(tiles, &ships) };
    let side = 2 * (EDGE as u64 - LONGEST_FLIGHT - (4 << SQUARE_LEVEL));
    if !ships
        .iter()
        .map(|ship| &ship.bounds)
        .chain(&rest)
        .all(|&area| Rect::centred(side, side).encloses(area))
    {
        return Vec::new();
    }
    let times = flight_times(&ships, rest, longest);
    let flights: Vec<_> = ships.into_iter().zip(times).filter(|&(_, time)| time >= SHORTEST_FLIGHT).collect();
    flights.iter().flat_map(|(ship, _)| &ship.cells).for_each(|&cell| toggle(tiles, cell));
    flights
}

/// [`Tiles::advance`], with lone ships in flight if the fuel lasts long enough for that to pay.
pub fn advance(
    tiles: &mut Tiles,
    kernel: &Kernel,
    generation: u64,
    wanted: u64,
    fuel: u64,
    most: usize,
) -> WorkDone {
    let lasts = fuel / (1 + tiles.count_awake() as u64 * kernel.cost());
    let is_worth_a_look = kernel.is_plain() && wanted.min(lasts) >= SHORTEST_FLIGHT && tiles.has_room(most);
    let longest = wanted.min(lasts.saturating_mul(4)).min(LONGEST_FLIGHT);
    let mut flights = if is_worth_a_look { launch(tiles, kernel, longest) } else { Vec::new() };
    if flights.is_empty() {
        return tiles.advance(kernel, generation, wanted, fuel, most);
    }
    let mut progress = WorkDone { generations: 0, work: flights.len() as u64 * WORK_OF_A_FLIGHT };
    while let Some(due) = flights.iter().map(|&(_, time)| time).min() {
        let WorkDone { generations: done, work } = progress;
        progress +=
            tiles.advance(kernel, generation + done, due - done, fuel.saturating_sub(work).max(1), most);
        // Out of fuel or room, it still goes on to the end of the ships' period, where all land.
        let done = progress.generations;
        progress += tiles.advance(
            kernel,
            generation + done,
            done.next_multiple_of(PERIOD) - done,
            u64::MAX,
            usize::MAX,
        );
        for (ship, _) in flights.extract_if(.., |&mut (_, time)| time == due || done < due) {
            ship.cells_after(progress.generations).for_each(|cell| toggle(tiles, cell));
        }
    }
    progress
}
