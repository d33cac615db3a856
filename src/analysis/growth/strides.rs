//! Finds how far the parts of a board move in a period, from three boards that are a period apart.
//!
//! A cell is known by the cells around it. If it had a twin one stride back on the earlier board, and has one a
//! stride on in the later, it may be moving so. In the middle of a stream many strides fit, but at a stream's head,
//! and in an engine, only the true one does.

use crate::analysis::shape::{fingerprint, list, make_room_for};
use crate::base::error::Result;
use crate::base::geometry::{Position, Rect};
use crate::base::job::Pacer;
use crate::pattern::Pattern;
use rustc_hash::FxHashMap;

/// How far something moves in a period.
pub type Stride = (i64, i64);

/// How far around a cell its twins must be alike.
const RADIUS: u64 = 2;
pub const MOST_STRIDES: usize = 32;
/// If so many cells have no twins, the board is not regular.
const MOST_STRAYS: usize = 256;
const WORK_OF_A_CELL: u64 = 4;

pub fn times((dx, dy): Stride, periods: i64) -> Stride {
    (dx * periods, dy * periods)
}

/// A fingerprint of what is around each cell.
async fn surroundings(pattern: &Pattern, pacer: &Pacer) -> Result<FxHashMap<Position, u64>> {
    make_room_for(usize::try_from(pattern.population()).unwrap_or(usize::MAX))?;
    let (cells, mut prints) = (list(pattern), FxHashMap::<Position, u64>::default());
    prints.extend(cells.iter().map(|&(x, y, _)| ((x, y), 0)));
    for (x, y, state) in cells {
        for (dx, dy) in Rect::centred(2 * RADIUS + 1, 2 * RADIUS + 1).positions() {
            if let Some(print) = prints.get_mut(&(x - dx, y - dy)) {
                *print = print.wrapping_add(fingerprint(&[(dx, dy, state)]));
            }
        }
        pacer.spend(WORK_OF_A_CELL).await;
    }
    Ok(prints)
}

/// The strides, of which none is longer than `furthest`. There are none if the boards are not regular.
pub async fn strides(boards: [&Pattern; 3], furthest: u64, pacer: &Pacer) -> Result<Vec<Stride>> {
    let earlier = surroundings(boards[0], pacer).await?;
    let later = surroundings(boards[2], pacer).await?;
    let mut twins = FxHashMap::<u64, Vec<Position>>::default();
    for (&position, &print) in &earlier {
        twins.entry(print).or_default().push(position);
    }
    // The rarest come first, and their strides then explain the common cells at once.
    let mut cells: Vec<(Position, u64)> = surroundings(boards[1], pacer).await?.into_iter().collect();
    cells.sort_by_cached_key(|&(position, print)| (twins.get(&print).map_or(0, Vec::len), position));
    let (mut strides, mut strays) = (vec![(0, 0)], 0);
    for ((x, y), print) in cells {
        let fits = |&(dx, dy): &Stride| {
            later.get(&(x + dx, y + dy)) == Some(&print) && earlier.get(&(x - dx, y - dy)) == Some(&print)
        };
        if strides.iter().any(fits) {
            continue;
        }
        let twins = twins.get(&print).map_or(&[][..], Vec::as_slice);
        let near = twins.iter().filter(|twin| twin.0.abs_diff(x).max(twin.1.abs_diff(y)) <= furthest);
        match near.map(|twin| (x - twin.0, y - twin.1)).filter(fits).take(2).collect::<Vec<_>>()[..] {
            [] => strays += 1,
            [only] => strides.push(only),
            _ => {}
        }
        if strays > MOST_STRAYS || strides.len() > MOST_STRIDES {
            return Ok(Vec::new());
        }
        pacer.spend(1 + twins.len() as u64 / 8).await;
    }
    Ok(strides)
}
