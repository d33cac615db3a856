//! The future of a board that grows regularly, written down as parts that move and streams that lengthen.

use super::horizon::horizon;
use super::strides::{MOST_STRIDES, Stride, strides, times};
use crate::analysis::run::{Run, later};
use crate::analysis::shape::{Cell, list, make_room_for, moved};
use crate::base::error::Result;
use crate::base::job::Pacer;
use crate::pattern::leaf::ones;
use crate::pattern::{Document, Pattern};
use rustc_hash::FxHashSet;
use std::collections::BTreeMap;

/// No board with more cells is compared with the model.
const MOST_CELLS: u128 = 1 << 22;

/// Cells that lie between two parts, and repeat by the difference of their strides.
pub struct Stream {
    pub ends: [Stride; 2],
    /// One period's worth, at the second end.
    pub slice: Vec<Cell>,
}

pub struct Model {
    pub board: Document,
    pub period: u64,
    /// The cells that move by each stride. Those of a stream are in the parts of both its ends.
    parts: BTreeMap<Stride, Vec<Cell>>,
    pub streams: Vec<Stream>,
    in_streams: FxHashSet<Cell>,
}

/// Each cell with a bit for each stride that it may have.
type Choices = Vec<(Cell, u32)>;
const _: () = assert!(MOST_STRIDES <= u32::BITS as usize);

/// Keeps the strides that lead each cell to one like it on a board so many periods away. Gives whether all have one.
fn narrow(choices: &mut Choices, strides: &[Stride], periods: i64, board: &Pattern) -> bool {
    choices.iter_mut().all(|((x, y, state), choice)| {
        for index in ones(*choice) {
            let (dx, dy) = times(strides[index], periods);
            *choice &= !(u32::from(board.get(*x + dx, *y + dy) != *state) << index);
        }
        *choice != 0
    })
}

impl Model {
    /// A model of the board from one period on, if each cell has a stride and there is a stream.
    pub async fn fit(earlier: &Document, age: u64, period: u64, pacer: &Pacer) -> Result<Option<Self>> {
        let board = later(earlier, period, pacer).await?;
        let mut run = Run::new(&board, pacer)?;
        run.advance(period).await?;
        let next = run.engine.snapshot()?;
        if next.population() > MOST_CELLS || next.population() <= board.pattern.population() {
            return Ok(None);
        }
        let furthest = period.saturating_mul(board.rule.reach() as u64);
        let strides = strides([&earlier.pattern, &board.pattern, &next], furthest, pacer).await?;
        let any = ((1u64 << strides.len()) - 1) as u32;
        let mut choices: Choices = list(&board.pattern).into_iter().map(|cell| (cell, any)).collect();
        if !narrow(&mut choices, &strides, -1, &earlier.pattern) || !narrow(&mut choices, &strides, 1, &next)
        {
            return Ok(None);
        }
        // A cell can keep meeting others by chance, or along a trail for as long as that is.
        for periods in [2, 3, 5, age / period + 8] {
            run.advance(periods * period - run.elapsed()).await?;
            pacer.spend(choices.len() as u64).await;
            if run.engine.population() > MOST_CELLS
                || !narrow(&mut choices, &strides, periods as i64, &run.engine.snapshot()?)
            {
                return Ok(None);
            }
        }
        Ok(Some(Self::of(board, period, &strides, choices)).filter(|model| !model.streams.is_empty()))
    }

    fn of(board: Document, period: u64, strides: &[Stride], choices: Choices) -> Self {
        // Each true stride is the only one of some cell.
        let needed = choices
            .iter()
            .map(|&(_, choice)| choice)
            .filter(|choice| choice.is_power_of_two())
            .fold(0, |all, one| all | one);
        let (mut parts, mut shared) = (BTreeMap::<_, Vec<_>>::new(), BTreeMap::<_, FxHashSet<_>>::new());
        for (cell, choice) in choices {
            let own = ones(choice & needed).map(|index| strides[index]);
            // Any other stride of a stream's cell lies between those of its ends.
            let Some(ends) = own.fold(None, |ends, stride| {
                Some(ends.map_or([stride; 2], |[low, high]: [Stride; 2]| [low.min(stride), high.max(stride)]))
            }) else {
                continue;
            };
            parts.entry(ends[0]).or_default().push(cell);
            if ends[0] != ends[1] {
                parts.entry(ends[1]).or_default().push(cell);
                shared.entry(ends).or_default().insert(cell);
            }
        }
        let stream = |(&ends, cells): (&[Stride; 2], &FxHashSet<Cell>)| {
            let (dx, dy) = (ends[1].0 - ends[0].0, ends[1].1 - ends[0].1);
            let last = cells.iter().filter(|&&(x, y, state)| !cells.contains(&(x + dx, y + dy, state)));
            Stream { ends, slice: last.copied().collect() }
        };
        let streams = shared.iter().map(stream).collect();
        Self { board, period, parts, streams, in_streams: shared.into_values().flatten().collect() }
    }

    pub fn part(&self, stride: Stride) -> &[Cell] {
        self.parts.get(&stride).map_or(&[], Vec::as_slice)
    }

    /// A part without its streams.
    pub fn core(&self, stride: Stride) -> Vec<Cell> {
        self.part(stride).iter().filter(|cell| !self.in_streams.contains(cell)).copied().collect()
    }

    fn cells_after(&self, periods: i64) -> impl Iterator<Item = Cell> {
        let parts = self.parts.iter().flat_map(move |(&stride, cells)| moved(cells, times(stride, periods)));
        let streams = self.streams.iter().flat_map(move |Stream { ends: [first, second], slice }| {
            (1..periods).flat_map(move |part| {
                let (a, b) = (times(*first, part), times(*second, periods - part));
                moved(slice, (a.0 + b.0, a.1 + b.1))
            })
        });
        parts.chain(streams)
    }

    /// Compares the model with the true board at doubling times, up to the horizon.
    pub async fn holds_for_ever(&self, pacer: &Pacer) -> Result<bool> {
        let strides: Vec<Stride> = self.parts.keys().copied().collect();
        let streams: Vec<[Stride; 2]> = self.streams.iter().map(|stream| stream.ends).collect();
        // Around a tube, parts would not draw apart.
        let grid = self.board.rule.topology;
        let is_lengthwise =
            |&(dx, dy): &Stride| grid.is_none_or(|grid| if grid.width == 0 { dy == 0 } else { dx == 0 });
        // In one period, nothing acts further than light goes.
        let light = self.period.saturating_mul(self.board.rule.reach() as u64);
        let area = self.board.pattern.bounds().unwrap_or_default().widened(light);
        let Some(end) = horizon(&strides, &streams, area).filter(|_| strides.iter().all(is_lengthwise))
        else {
            return Ok(false);
        };
        let gain: usize = self.streams.iter().map(|stream| stream.slice.len()).sum();
        let (mut run, mut periods) = (Run::new(&self.board, pacer)?, 0);
        while periods < end {
            periods = (2 * periods).clamp(1, end);
            let expected = self.board.pattern.population() + gain as u128 * periods as u128;
            if expected > MOST_CELLS {
                return Ok(false);
            }
            run.advance(periods * self.period - run.elapsed()).await?;
            make_room_for(expected as usize / 4)?;
            pacer.spend(expected as u64).await;
            if Pattern::from_cells(self.cells_after(periods as i64))? != run.engine.snapshot()? {
                return Ok(false);
            }
        }
        Ok(true)
    }
}
