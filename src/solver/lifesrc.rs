//! Oscillators and spaceships by rlifesrc, which fills the box cell by cell and backtracks.
//!
//! Its conventions differ from a problem's in three ways. It is quick only for ships that go up or left, so others are
//! sought in a mirror. Where no cell is known, it gives each pattern in just one place and phase. And it bounds the
//! population of the smallest phase. So every phase of what it finds is offered, moved into the box.

use super::finds::Finds;
use super::instance::Instance;
use super::problem::ProblemKind;
use super::symmetry::{Isometry, Symmetry};
use crate::base::error::Result;
use crate::base::geometry::{Position, Rect};
use crate::base::job::{PORTION, Pacer};
use crate::rule::{CENTRE, Neighbourhood, Table};
use rlifesrc_lib::rules::{Life, NtLife, Rule};
use rlifesrc_lib::{ALIVE, Config, KnownCell, NewState, State, Status, World};

/// Setting up takes time with the square of the cells, and a larger box is beyond its reach anyway.
const MOST_CELLS: u128 = 8000;
const STEPS_IN_A_PORTION: u64 = 1000;
/// The neighbours in the order of the bits of its tables.
const NEIGHBOURS: [Position; 8] = [(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)];

pub fn suits(instance: &Instance) -> bool {
    let problem = &instance.problem;
    problem.kind == ProblemKind::Periodic
        && problem.period > 1
        && problem.dx.unsigned_abs().max(problem.dy.unsigned_abs()) <= problem.period
        && instance.keeps_symmetry
        && instance.room.widened(1).area() * problem.period as u128 <= MOST_CELLS
}

fn mirror(instance: &Instance) -> Isometry {
    Isometry { swaps: false, flips_x: instance.problem.dx > 0, flips_y: instance.problem.dy > 0 }
}

fn config(instance: &Instance, new_state: NewState) -> Config {
    use rlifesrc_lib::Symmetry as Theirs;
    let (Instance { problem, room, table, .. }, mirror) = (instance, mirror(instance));
    let keeps_diagonals = mirror.flips_x == mirror.flips_y;
    let symmetry = match instance.symmetry {
        Symmetry::C1 => Theirs::C1,
        Symmetry::C2 => Theirs::C2,
        Symmetry::C4 => Theirs::C4,
        Symmetry::D2Row => Theirs::D2Row,
        Symmetry::D2Column => Theirs::D2Col,
        Symmetry::D2Diagonal if keeps_diagonals => Theirs::D2Diag,
        Symmetry::D2Antidiagonal if !keeps_diagonals => Theirs::D2Diag,
        Symmetry::D2Diagonal | Symmetry::D2Antidiagonal => Theirs::D2Antidiag,
        Symmetry::D4Upright => Theirs::D4Ortho,
        Symmetry::D4Diagonal => Theirs::D4Diag,
        Symmetry::D8 => Theirs::D8,
    };
    let known_at = |(x, y): Position, is_alive: bool| KnownCell {
        coord: ((x - room.x) as i32, (y - room.y) as i32, 0),
        state: State(is_alive.into()),
    };
    let known = |(x, y)| Some(known_at(mirror.apply((x, y), *room), problem.known(x, y)?));
    let mut known_cells: Vec<_> = room.positions().filter_map(known).collect();
    // It skips mirror images, and takes one mirror of a rule for the other. Any known cell turns that off.
    let [has_x, has_y] = [Isometry::FLIP_X, Isometry::FLIP_Y].map(|flip| flip.of_table(*table) == *table);
    if has_x != has_y {
        known_cells.push(known_at((room.x - 1, room.y), false));
    }
    Config::new(room.width as i32, room.height as i32, problem.period as i32)
        .set_translate(problem.dx.abs(), problem.dy.abs())
        .set_symmetry(symmetry)
        .set_known_cells(known_cells)
        .set_new_state(new_state)
}

/// Offers all that it finds, and ends when there is nothing more.
pub async fn search(instance: &Instance, tries_dead_first: bool, finds: &Finds, pacer: &Pacer) -> Result<()> {
    let config =
        config(instance, if tries_dead_first { NewState::ChooseDead } else { NewState::ChooseAlive });
    let table = mirror(instance).of_table(instance.table);
    if let Some(counts) = table.counts(Neighbourhood::Moore) {
        let [birth, survival] =
            counts.map(|set| (0..=8).filter(|count| set >> count & 1 == 1).collect::<Vec<u8>>());
        return exhaust(&config, Life::new(&birth, &survival), instance, finds, pacer).await;
    }
    let arrangement = |neighbours: u8| -> usize {
        let is_alive = |x, y| {
            NEIGHBOURS.iter().position(|&at| at == (x, y)).is_some_and(|bit| neighbours >> bit & 1 == 1)
        };
        Table::offsets().filter(|&(x, y, _)| is_alive(x, y)).map(|(.., bit)| bit).sum()
    };
    let [birth, survival] = [0, CENTRE].map(|centre| {
        (0..=255).filter(|&neighbours| table.get(arrangement(neighbours) | centre)).collect::<Vec<_>>()
    });
    exhaust(&config, NtLife::new(&birth, &survival), instance, finds, pacer).await
}

async fn exhaust(
    config: &Config,
    rule: impl Rule,
    instance: &Instance,
    finds: &Finds,
    pacer: &Pacer,
) -> Result<()> {
    let (mut world, room, mirror) = (World::new_lifesrc(config, rule), instance.room, mirror(instance));
    let mut bound = usize::MAX;
    while finds.bound() > 0 {
        if finds.bound() < bound {
            bound = finds.bound();
            world.set_max_cell_count(u32::try_from(bound - 1).ok());
        }
        match world.search(Some(STEPS_IN_A_PORTION)) {
            Status::None => break,
            Status::Found => {
                let phase = |generation| {
                    let is_alive = |&(x, y): &Position| {
                        world.get_cell_state(((x - room.x) as i32, (y - room.y) as i32, generation))
                            == Some(ALIVE)
                    };
                    room.positions().filter(is_alive).map(|cell| mirror.apply(cell, room)).collect()
                };
                let phases: Vec<Vec<Position>> = (0..config.period).map(phase).collect();
                for first in 0..if instance.is_free() { phases.len() } else { 1 } {
                    finds.offer(instance, started_at(first, &phases, instance))?;
                }
            }
            Status::Initial | Status::Searching => {}
        }
        pacer.spend(PORTION).await;
    }
    Ok(())
}

/// A phase, moved back as far as the period that starts with it would leave the box.
fn started_at(first: usize, phases: &[Vec<Position>], instance: &Instance) -> Vec<Position> {
    let (dx, dy, room) = (instance.problem.dx as i64, instance.problem.dy as i64, instance.room);
    let next_period = phases[..first].iter().flatten().map(|&(x, y)| Rect::new(x + dx, y + dy, 1, 1));
    let needed = next_period.fold(room, Rect::union);
    let back = (
        room.x - needed.x + room.right() - needed.right(),
        room.y - needed.y + room.bottom() - needed.bottom(),
    );
    phases[first].iter().map(|&(x, y)| (x + back.0, y + back.1)).collect()
}
