//! Cells that float over the board until they are placed.

use crate::error::{Result, refuse};
use crate::format::stored::Saved;
use crate::geometry::{EDGE, Rect};
use crate::pattern::{Pattern, Turn};
use crate::rule::{Rule, Topology};

#[derive(Clone)]
pub enum Origin {
    /// From the board, which is unchanged until they land. This is the board without them.
    Lifted {
        beneath: Pattern,
    },
    /// It can be opened as a new board instead.
    Pasted(Box<Saved>),
    /// It floats on after it is placed, to be placed again.
    Stamp,
    Text,
}

#[derive(Clone)]
pub struct Ghost {
    /// Where they would land.
    pub cells: Pattern,
    pub rect: Rect,
    pub origin: Origin,
    /// Its middle when it was last put somewhere on purpose, and not just trailing the mouse.
    pub home: (i64, i64),
}

impl Ghost {
    pub fn new(cells: Pattern, rect: Rect, origin: Origin) -> Self {
        Self { cells, rect, origin, home: rect.centre() }
    }

    pub fn beneath(&self) -> Option<&Pattern> {
        if let Origin::Lifted { beneath } = &self.origin { Some(beneath) } else { None }
    }

    fn move_corner_to(&mut self, x: i128, y: i128) -> Result<()> {
        let within =
            |position: i128, length: u64| position.clamp(-EDGE as i128, EDGE as i128 - length as i128) as i64;
        let rect = Rect { x: within(x, self.rect.width), y: within(y, self.rect.height), ..self.rect };
        (self.cells, self.rect) = (self.cells.moved(rect.x - self.rect.x, rect.y - self.rect.y)?, rect);
        Ok(())
    }

    /// Puts its middle on a cell. One that is too intricate to move stays, and can still be placed or opened.
    pub fn centre_on(&mut self, (x, y): (i64, i64)) {
        let Rect { width, height, .. } = self.rect;
        self.move_corner_to(x as i128 - width as i128 / 2, y as i128 - height as i128 / 2).ok();
    }

    pub fn put_at(&mut self, cell: (i64, i64)) {
        self.centre_on(cell);
        self.home = self.rect.centre();
    }

    /// Turned about its middle, rounded so that turning back restores it.
    pub fn turned(&self, turn: Turn) -> Result<Self> {
        let (before, after) = (self.rect, turn.of_rect(self.rect));
        let mut turned = Self { cells: self.cells.turned(turn), rect: after, ..self.clone() };
        let centred = |start: i64, was: u64, is: u64| start as i128 + (was as i128 - is as i128) / 2;
        turned.move_corner_to(
            centred(before.x, before.width, after.width),
            centred(before.y, before.height, after.height),
        )?;
        Ok(turned)
    }

    /// The cells as they land, without those in states that the rule lacks. They wrap around a plain
    /// torus; on other grids they must all be inside.
    pub fn landed(&self, rule: &Rule) -> Result<Pattern> {
        let (cells, last) = (&self.cells, rule.last_state());
        let cells = match cells.last_state() > last {
            true => cells.recoloured(&|state| if state > last { 0 } else { state }),
            false => cells.clone(),
        };
        let (Some(topology), Some(bounds)) = (rule.topology, cells.bounds()) else { return Ok(cells) };
        let grid = topology.rect();
        if grid.encloses(bounds) {
            return Ok(cells);
        }
        if bounds.width > grid.width || bounds.height > grid.height {
            let (size, room) =
                (format!("{}×{}", bounds.width, bounds.height), format!("{}×{}", grid.width, grid.height));
            refuse!(DoesNotFit, "The pattern, {size} cells, does not fit the {room} grid.");
        }
        let wraps = topology.join == Topology::PLAIN_TORUS && grid.overlaps(self.rect);
        let Some((x, y)) = topology.locate(bounds.x, bounds.y).filter(|_| wraps) else {
            refuse!(DoesNotFit, "The pattern would lie outside the grid. Move it further in.");
        };
        let (width, height) = (topology.width as i64, topology.height as i64);
        let mut wrapped = Pattern::default();
        for (left, up) in [(0, 0), (width, 0), (0, height), (width, height)] {
            wrapped = wrapped.overlaid(&cells.moved(x - bounds.x - left, y - bounds.y - up)?.clipped(grid));
        }
        Ok(wrapped)
    }
}
