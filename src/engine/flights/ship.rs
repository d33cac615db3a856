//! A small ship, and how long it is sure to be left alone.

use crate::base::geometry::{Position, Rect};
use crate::engine::kernel::Kernel;
use crate::engine::square::{self, EMPTY_SQUARE, LoneSquare};

/// Ships of periods 1 and 2 repeat after this many generations too.
pub const PERIOD: u64 = 4;
pub const MOST_CELLS: u32 = 18;
const LONGEST_SIDE: u64 = 8;
/// Within a period, a ship strays no further than light from where it is taken to be. Cells that are two apart
/// act on each other.
const CLEARANCE: i64 = 2 * PERIOD as i64 + 2;

pub struct Ship {
    pub cells: Vec<Position>,
    pub bounds: Rect,
    /// How far it moves in a period.
    stride: Position,
}

fn bounds_of(cells: &[Position]) -> Option<Rect> {
    cells.iter().map(|&(x, y)| Rect::new(x, y, 1, 1)).reduce(Rect::union)
}

/// The periods before two boxes can be near each other. Each has a stride, and the second also `spreads`.
fn periods_apart((a, a_stride): (Rect, Position), (b, b_stride): (Rect, Position), spreads: i64) -> u64 {
    let (dx, dy) = (b_stride.0 - a_stride.0, b_stride.1 - a_stride.1);
    let sides = [(b.right(), a.x, dx), (a.right(), b.x, -dx), (b.bottom(), a.y, dy), (a.bottom(), b.y, -dy)];
    let periods =
        |(end, start, closing): (i64, i64, i64)| match (start.saturating_sub(end), closing + spreads) {
            (..=CLEARANCE, _) => 0,
            (_, ..=0) => u64::MAX,
            (gap, closing) => ((gap - CLEARANCE) / closing) as u64,
        };
    sides.into_iter().map(periods).max().unwrap_or(0)
}

impl Ship {
    pub fn of(cells: Vec<Position>, kernel: &Kernel) -> Option<Self> {
        let bounds = bounds_of(&cells).filter(|bounds| bounds.width.max(bounds.height) <= LONGEST_SIDE)?;
        let margin = (32 - LONGEST_SIDE as i64) / 2;
        let centred = |&(x, y): &Position| (x - bounds.x + margin, y - bounds.y + margin);
        let [now, spare] = &mut [EMPTY_SQUARE; 2];
        cells.iter().map(centred).for_each(|(x, y)| square::toggle(now, x, y));
        let before: Vec<Position> = square::cells(now).collect();
        let mut alone = LoneSquare { now, spare, generations: PERIOD };
        kernel.run(0, &mut alone);
        let after: Vec<Position> = square::cells(alone.now).collect();
        let stride = (after.first()?.0 - before[0].0, after[0].1 - before[0].1);
        let is_itself = before.iter().map(|&(x, y)| (x + stride.0, y + stride.1)).eq(after);
        (is_itself && stride != (0, 0)).then_some(Self { cells, bounds, stride })
    }

    pub fn cells_after(&self, generations: u64) -> impl Iterator<Item = Position> {
        let periods = (generations / PERIOD) as i64;
        self.cells.iter().map(move |&(x, y)| (x + self.stride.0 * periods, y + self.stride.1 * periods))
    }
}

/// For each ship, the generations up to `longest` for which it is sure to be left alone. `rest` has boxes around
/// all else.
pub fn flight_times(ships: &[Ship], mut rest: Vec<Rect>, longest: u64) -> Vec<u64> {
    let course = |ship: &Ship| (ship.bounds, ship.stride);
    for (index, ship) in ships.iter().enumerate() {
        let may_meet = |other: &&Ship| periods_apart(course(ship), course(other), 0) <= longest / PERIOD;
        rest.extend(ships[..index].iter().filter(may_meet).flat_map(|other| [ship.bounds, other.bounds]));
    }
    let periods =
        |ship| rest.iter().map(move |&area| periods_apart(course(ship), (area, (0, 0)), PERIOD as i64));
    ships.iter().map(|ship| periods(ship).fold(longest / PERIOD, u64::min) * PERIOD).collect()
}
