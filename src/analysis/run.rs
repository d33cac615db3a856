//! An engine that keeps to a [`Pacer`], and counts generations from its own start.

use super::shape::{Cell, make_room_for};
use crate::base::error::Result;
use crate::base::geometry::Rect;
use crate::base::job::Pacer;
use crate::engine::Engine;
use crate::pattern::{Cells, Document, Pattern};
use crate::rule::Rule;

/// What a call on the engine costs, beyond the work that it counts.
const WORK_OF_A_CALL: u64 = 4;
const CELLS_LISTED_IN_A_UNIT: u64 = 2;

pub struct Run<'a> {
    pub engine: Engine,
    /// The engine's first generation.
    start: u64,
    pacer: &'a Pacer,
}

impl<'a> Run<'a> {
    pub fn new(board: &Document, pacer: &'a Pacer) -> Result<Self> {
        // Only the generation's parity matters, and the last generation could not be advanced.
        let start = board.generation % 2;
        Ok(Self { engine: Engine::try_new(&Document { generation: start, ..board.clone() })?, start, pacer })
    }

    pub fn of(cells: &[Cell], rule: &Rule, generation: u64, pacer: &'a Pacer) -> Result<Self> {
        let pattern = Pattern::from_cells(cells.iter().copied())?;
        Self::new(&Document { generation, ..Document::new(pattern, rule.clone()) }, pacer)
    }

    pub fn elapsed(&self) -> u64 {
        self.engine.generation() - self.start
    }

    pub async fn advance(&mut self, generations: u64) -> Result<()> {
        let target = self.engine.generation_after(generations)?;
        while self.engine.generation() < target {
            let before = self.engine.work_done();
            self.engine.memory_cap = self.pacer.memory_cap();
            self.engine.work_towards(target)?;
            self.pacer.spend(self.engine.work_done() - before + WORK_OF_A_CALL).await;
        }
        Ok(())
    }

    pub async fn step(&mut self) -> Result<()> {
        self.advance(1).await
    }

    /// An empty list with room for the cells. The work of filling it is counted.
    pub async fn room_for_cells(&self) -> Result<Vec<Cell>> {
        let population = usize::try_from(self.engine.population()).unwrap_or(usize::MAX);
        make_room_for(population)?;
        self.pacer.spend(population as u64 / CELLS_LISTED_IN_A_UNIT).await;
        Ok(Vec::with_capacity(population))
    }

    pub async fn cells(&self) -> Result<Vec<Cell>> {
        let mut cells = self.room_for_cells().await?;
        self.engine.each_cell(Rect::PLANE, &mut |x, y, state| cells.push((x, y, state)));
        Ok(cells)
    }

    /// The cells now, with the generation counted on from that of `start`, which the run began with.
    pub fn board(&self, start: &Document) -> Result<Document> {
        let generation = start.generation.wrapping_add(self.elapsed());
        Ok(Document { pattern: self.engine.snapshot()?, generation, ..start.clone() })
    }
}

/// A board some generations later.
pub async fn later(board: &Document, generations: u64, pacer: &Pacer) -> Result<Document> {
    let mut run = Run::new(board, pacer)?;
    run.advance(generations).await?;
    run.board(board)
}
