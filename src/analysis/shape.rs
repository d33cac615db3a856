//! Small patterns as lists of cells, compared wherever they are.

use crate::base::error::Result;
use crate::base::geometry::{Position, Rect};
use crate::base::memory;
use crate::pattern::Cells;
use crate::rule::{Join, Rule, Topology};

/// x, y and state.
pub type Cell = (i64, i64, u8);

/// More cells than this are no single object that an edge has cut.
const MOST_CELLS_TO_UNFOLD: usize = 4096;

/// The most that listing, sorting and joining take for each cell.
const BYTES_FOR_A_CELL: usize = 160;

/// Refuses unless there is memory to examine so many cells.
pub fn make_room_for(cells: usize) -> Result<()> {
    if cells < 1 << 10 { Ok(()) } else { memory::make_room(cells.saturating_mul(BYTES_FOR_A_CELL)) }
}

pub fn moved(cells: &[Cell], (dx, dy): (i64, i64)) -> impl Iterator<Item = Cell> {
    cells.iter().map(move |&(x, y, state)| (x + dx, y + dy, state))
}

/// The cell that a position stands for on a torus. Any other stays as it is.
pub fn located((x, y, state): Cell, grid: Option<Topology>) -> Cell {
    let (x, y) = grid.and_then(|grid| grid.locate(x, y)).unwrap_or((x, y));
    (x, y, state)
}

/// The cell that a neighbour at (x, y) is, which may be across an edge.
pub fn neighbour(x: i64, y: i64, grid: Option<Topology>) -> Option<Position> {
    grid.map_or(Some((x, y)), |grid| grid.neighbour(x, y))
}

pub fn list(cells: &dyn Cells) -> Vec<Cell> {
    let mut list = Vec::new();
    cells.each_cell(Rect::PLANE, &mut |x, y, state| list.push((x, y, state)));
    list
}

pub fn bounds<'a>(cells: impl IntoIterator<Item = &'a Cell>) -> Option<Rect> {
    let corners = cells.into_iter().map(|&(x, y, _)| ((x, y), (x, y)));
    let (first, last) = corners.reduce(|(first, last), ((x, y), _)| {
        ((first.0.min(x), first.1.min(y)), (last.0.max(x), last.1.max(y)))
    })?;
    Some(Rect::spanning(first, last))
}

/// Cells measured from their own top-left, with where that was.
#[derive(Clone, Default)]
pub struct Shape {
    pub origin: (i64, i64),
    pub cells: Vec<Cell>,
}

/// Where cells start along one axis of a torus: after the widest empty stretch.
fn start_after_widest_gap(positions: impl Iterator<Item = i64>, first: i64, length: u32) -> i64 {
    let mut taken = vec![false; length as usize];
    positions.for_each(|position| taken[(position - first) as usize] = true);
    let taken: Vec<i64> =
        (first..).zip(taken).filter(|(_, taken)| *taken).map(|(position, _)| position).collect();
    let before = taken.last().map(|last| last - length as i64).into_iter().chain(taken.iter().copied());
    taken
        .iter()
        .zip(before)
        .min_by_key(|&(position, before)| before - position)
        .map_or(first, |(position, _)| *position)
}

/// Each cell where it appears nearest to one of them, looking across the edges, if that is more compact.
fn unfolded(cells: Vec<Cell>, grid: Topology) -> Vec<Cell> {
    let Some(&(x, y, _)) = cells.iter().min() else { return cells };
    let nearest = |&(column, row, state): &Cell| {
        let distance = |image: &(i64, i64)| (image.0 - x).pow(2) + (image.1 - y).pow(2);
        let image = grid.images(column, row).into_iter().min_by_key(distance).unwrap_or((column, row));
        (image.0, image.1, state)
    };
    let area = |cells: &[Cell]| bounds(cells).map(Rect::area);
    let joined: Vec<Cell> = cells.iter().map(nearest).collect();
    if area(&joined) < area(&cells) { joined } else { cells }
}

impl Shape {
    /// Joins up cells that a grid's edges cut apart.
    pub fn new(mut cells: Vec<Cell>, rule: &Rule) -> Self {
        if let Some(torus) = rule.topology.filter(|topology| topology.join == Topology::PLAIN_TORUS) {
            let grid = torus.rect();
            let unwrap = |cells: &mut [Cell], axis: fn(&mut Cell) -> &mut i64, first: i64, length: u32| {
                let (low, high) = cells
                    .iter_mut()
                    .map(axis)
                    .fold((i64::MAX, i64::MIN), |(low, high), at| (low.min(*at), high.max(*at)));
                if length > 0 && high.saturating_sub(low) >= length as i64 / 2 {
                    let start =
                        start_after_widest_gap(cells.iter_mut().map(|cell| *axis(cell)), first, length);
                    cells.iter_mut().map(axis).filter(|at| **at < start).for_each(|at| *at += length as i64);
                }
            };
            unwrap(&mut cells, |cell| &mut cell.0, grid.x, torus.width);
            unwrap(&mut cells, |cell| &mut cell.1, grid.y, torus.height);
        } else if let Some(grid) = rule.topology.filter(|grid| grid.join != Join::DeadBorder)
            && cells.len() <= MOST_CELLS_TO_UNFOLD
        {
            cells = unfolded(cells, grid);
        }
        Self::as_given(cells)
    }

    pub fn as_given(mut cells: Vec<Cell>) -> Self {
        let origin = (
            cells.iter().map(|cell| cell.0).min().unwrap_or(0),
            cells.iter().map(|cell| cell.1).min().unwrap_or(0),
        );
        cells.iter_mut().for_each(|cell| *cell = (cell.0 - origin.0, cell.1 - origin.1, cell.2));
        Self { origin, cells }
    }

    pub fn fingerprint(&self) -> u64 {
        fingerprint(&self.cells)
    }
}

/// The same for the same cells in any order. Two shapes share one about once in 2^64.
pub fn fingerprint(cells: &[Cell]) -> u64 {
    let scramble = |value: u64| {
        let value = (value ^ value >> 31).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        (value ^ value >> 29).wrapping_mul(0x94d0_49bb_1331_11eb)
    };
    let of_cell = |&(x, y, state): &Cell| {
        scramble(scramble(scramble(state as u64).wrapping_add(x as u64)).wrapping_add(y as u64))
    };
    cells.iter().map(of_cell).map(|hash| hash ^ hash >> 32).fold(0, u64::wrapping_add)
}
