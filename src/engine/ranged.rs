//! A finite grid under a range rule: [`Bytes`] at the plane's coordinates.

use super::bytes::Bytes;
use super::space::{Space, bounds_of};
use super::work::{Order, WorkDone};
use crate::base::error::Result;
use crate::base::geometry::Rect;
use crate::base::memory::Meter;
use crate::pattern::leaf::{self, LEAF_SIDE, Leaf};
use crate::pattern::{Cells, Patch, Pattern};
use crate::rule::{RangeRule, Topology};
use std::sync::Arc;

pub struct Ranged {
    rect: Rect,
    cells: Bytes,
    /// The rules from even and from odd generations.
    phases: [Arc<RangeRule>; 2],
}

impl Ranged {
    /// The pattern must lie within the grid.
    pub fn new(rule: &Arc<RangeRule>, grid: Topology, pattern: &Pattern) -> Self {
        let (rect, wraps) = (grid.rect(), grid.join == Topology::PLAIN_TORUS);
        let mut cells = Bytes::new(rule.clone(), grid.width as usize, grid.height as usize, wraps);
        pattern.each_cell(rect, &mut |x, y, state| {
            cells.set((x - rect.x) as usize, (y - rect.y) as usize, state)
        });
        let phases =
            rule.inverted_phases().map_or_else(|| [rule.clone(), rule.clone()], |two| two.map(Arc::new));
        Self { rect, cells, phases }
    }

    fn occupied(&self) -> Option<Rect> {
        let (columns, rows) = self.cells.occupied()?;
        let (x, y) = (self.rect.x + columns.start as i64, self.rect.y + rows.start as i64);
        Some(Rect::new(x, y, columns.len() as u64, rows.len() as u64))
    }

    fn leaf(&self, square: Rect) -> Leaf {
        let mut planes = Leaf::new();
        let Some(part) = square.intersection(self.rect) else { return planes };
        for y in part.y..part.bottom() {
            let row = &self.cells.row((y - self.rect.y) as usize)[(part.x - self.rect.x) as usize..]
                [..part.width as usize];
            for (column, &state) in (part.x - square.x..).zip(row).filter(|(_, state)| **state != 0) {
                leaf::paint(&mut planes, 1 << column, (y - square.y) as usize, state);
            }
        }
        planes
    }
}

impl Cells for Ranged {
    fn visit(&self, area: Rect, _detail: u32, found: &mut dyn FnMut(i64, i64, Patch)) {
        let Some(area) = self.occupied().and_then(|occupied| occupied.intersection(area)) else { return };
        for y in (area.y & !15..area.bottom()).step_by(LEAF_SIDE) {
            for x in (area.x & !15..area.right()).step_by(LEAF_SIDE) {
                let planes = self.leaf(Rect::square(x, y, leaf::LEAF_LEVEL));
                if !planes.is_empty() {
                    found(x, y, Patch::Leaf(&planes));
                }
            }
        }
    }
}

impl Space for Ranged {
    fn get(&self, x: i64, y: i64) -> u8 {
        self.cells.row((y - self.rect.y) as usize)[(x - self.rect.x) as usize]
    }

    fn set(&mut self, x: i64, y: i64, state: u8) -> Result<()> {
        self.cells.set((x - self.rect.x) as usize, (y - self.rect.y) as usize, state);
        Ok(())
    }

    fn population(&self) -> u128 {
        self.cells.population() as u128
    }

    fn advance(&mut self, order: Order, progress: &mut WorkDone) -> Result<()> {
        while progress.generations < order.wanted && progress.work < order.fuel {
            let rule = &self.phases[((order.generation + progress.generations) % 2) as usize];
            if self.cells.population() == 0 && !rule.has_birth_on_zero() {
                progress.generations = order.wanted;
                break;
            }
            self.cells.follow(rule);
            *progress += WorkDone { generations: 1, work: 1 + self.cells.step() };
        }
        Ok(())
    }

    fn bytes(&self) -> usize {
        self.rect.area() as usize * 2
    }

    fn bounds(&self) -> Option<Rect> {
        bounds_of(self)
    }

    fn snapshot(&self, meter: Meter) -> Result<Pattern> {
        Pattern::copy_of(self, meter)
    }
}
