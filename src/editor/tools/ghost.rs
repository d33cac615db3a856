//! Cells that float over the board until they are placed.

use crate::base::error::{Result, refuse};
use crate::base::geometry::{EDGE, Rect};
use crate::editor::alone::Alone;
use crate::format::saved::Saved;
use crate::pattern::{PasteMode, Pattern, Turn};
use crate::rule::{Rule, Topology};

#[derive(Clone)]
pub enum Origin {
    /// From the board, which is unchanged until they land. This is the board without them.
    Lifted {
        beneath: Pattern,
    },
    /// A predecessor. It lands on these cells, and begins a board that stops after so many generations.
    Earlier {
        beneath: Pattern,
        generations: u32,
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
    /// A parked ghost does not trail the mouse, and a click moves it without placing it.
    pub is_parked: bool,
    /// The solver has found it, and nobody has asked what it would do to the board.
    pub is_answer: bool,
    /// The cells before they were stepped forward, and by how many steps. It is the way back for any pattern.
    unstepped: Option<(Pattern, u64)>,
}

impl Ghost {
    pub fn new(cells: Pattern, rect: Rect, origin: Origin) -> Self {
        Self { cells, rect, origin, home: rect.centre(), is_parked: false, is_answer: false, unstepped: None }
    }

    pub fn beneath(&self) -> Option<&Pattern> {
        match &self.origin {
            Origin::Lifted { beneath } | Origin::Earlier { beneath, .. } => Some(beneath),
            _ => None,
        }
    }

    /// The same change to the cells and to their past.
    fn reshaped(&self, rect: Rect, reshape: &dyn Fn(&Pattern) -> Result<Pattern>) -> Result<Self> {
        let unstepped =
            self.unstepped.as_ref().map(|(cells, steps)| reshape(cells).map(|cells| (cells, *steps)));
        Ok(Self { cells: reshape(&self.cells)?, unstepped: unstepped.transpose()?, rect, ..self.clone() })
    }

    pub fn move_corner_to(&mut self, x: i128, y: i128) -> Result<()> {
        let within =
            |position: i128, length: u64| position.clamp(-EDGE as i128, EDGE as i128 - length as i128) as i64;
        let rect = Rect { x: within(x, self.rect.width), y: within(y, self.rect.height), ..self.rect };
        *self = self.reshaped(rect, &|cells| cells.moved(rect.x - self.rect.x, rect.y - self.rect.y))?;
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

    pub fn park(&mut self) {
        (self.home, self.is_parked) = (self.rect.centre(), true);
    }

    /// In the next phase or the one before. Lifted cells keep their box, which grows to hold them.
    pub fn stepped(&self, forward: bool, alone: &Alone) -> Result<Self> {
        let (start, steps) = self.unstepped.clone().unwrap_or((self.cells.clone(), 0));
        let (cells, unstepped) = match (forward, steps) {
            (true, _) => (alone.stepped(&self.cells, 1)?, Some((start, steps + 1))),
            (false, 0) => (alone.stepped_back(&self.cells)?, None),
            (false, _) => (alone.stepped(&start, steps - 1)?, Some((start, steps - 1))),
        };
        let rect = match (cells.bounds(), self.beneath()) {
            (Some(bounds), Some(_)) => bounds.union(self.rect),
            (Some(bounds), None) => bounds,
            (None, Some(_)) => self.rect,
            (None, None) => refuse!(Argument, "This pattern has no next phase: it dies."),
        };
        let (before, after) = (self.rect.centre(), rect.centre());
        let home = (self.home.0 + after.0 - before.0, self.home.1 + after.1 - before.1);
        Ok(Self { cells, unstepped, rect, home, ..self.clone() })
    }

    /// Turned about its middle, rounded so that turning back restores it.
    pub fn turned(&self, turn: Turn, rule: &Rule) -> Result<Self> {
        let (before, mut turned) = if rule.is_hexagonal() {
            // A turned box of hexagons is no box, so the new one goes around the cells.
            let Some(before) = self.cells.bounds() else { return Ok(self.clone()) };
            let turned = self.reshaped(before, &|cells| cells.turned_as_hexagons(turn, before.centre()))?;
            (before, Self { rect: turned.cells.bounds().unwrap_or(before), ..turned })
        } else {
            (self.rect, self.reshaped(turn.of_rect(self.rect), &|cells| cells.turned(turn))?)
        };
        let (x, y) = before.corner_of_turned(turned.rect, rule.is_hexagonal());
        turned.move_corner_to(x as i128, y as i128)?;
        Ok(turned)
    }

    /// The cells as they land, without those in states that the rule lacks.
    pub fn landed(&self, rule: &Rule) -> Result<Pattern> {
        let (cells, last) = (&self.cells, rule.last_state());
        match cells.last_state() > last {
            true => self.wrapped(cells.recoloured(&|state| if state > last { 0 } else { state }), rule),
            false => self.wrapped(cells.clone(), rule),
        }
    }

    /// The board's cells, with the ghost's among them.
    pub fn landed_on(&self, cells: &Pattern, rule: &Rule, mode: PasteMode) -> Result<Pattern> {
        let solid = Pattern::filled(self.rect);
        let area = self.wrapped(solid.clone(), rule).unwrap_or(solid);
        Ok(cells.pasted(&self.landed(rule)?, &area, mode))
    }

    /// Cells wrap around a plain torus; on other grids they must all be inside.
    fn wrapped(&self, cells: Pattern, rule: &Rule) -> Result<Pattern> {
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
