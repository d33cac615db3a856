//! A pattern that the proofs can run, cut up and compare.

use crate::analysis::Identity;
use crate::base::geometry::Rect;
use crate::engine::Engine;
use crate::gallery::find;
use crate::pattern::{Document, Pattern, Turn};
use crate::testing::{CellMap, map_of, pattern_of};
use crate::universe::Universe;
use std::collections::BTreeSet;

/// A pattern under its rule.
#[derive(Clone)]
pub struct Board(pub Document);

impl Board {
    pub fn named(name: &str) -> Self {
        Self(find(name).unwrap_or_else(|| panic!("no entry is named {name}")).document())
    }

    pub fn with(&self, pattern: Pattern) -> Self {
        Self(Document { pattern, ..self.0.clone() })
    }

    pub fn cells(&self) -> CellMap {
        map_of(&self.0.pattern)
    }

    pub fn population(&self) -> usize {
        self.0.pattern.population() as usize
    }

    pub fn bounds(&self) -> Rect {
        self.0.pattern.bounds().unwrap()
    }

    pub fn after(&self, generations: u32) -> Self {
        let mut engine = Engine::new(&self.0);
        engine.advance(generations.into()).unwrap();
        self.with(engine.snapshot().unwrap())
    }

    /// This generation and each one after it.
    pub fn history(&self) -> impl Iterator<Item = Self> {
        let mut engine = Engine::new(&self.0);
        std::iter::repeat_with(move || {
            let now = self.with(engine.snapshot().unwrap());
            engine.advance(1).unwrap();
            now
        })
    }

    pub fn moved(&self, dx: i64, dy: i64) -> Self {
        self.with(self.0.pattern.moved(dx, dy).unwrap())
    }

    pub fn turned(&self, turn: Turn) -> Self {
        self.with(self.0.pattern.turned(turn).unwrap())
    }

    pub fn clipped(&self, window: Rect) -> Self {
        self.with(self.0.pattern.clipped(window))
    }

    /// What is left when a part is taken away. All of that part must be there.
    #[track_caller]
    pub fn without(&self, part: &Self) -> Self {
        let mut cells = self.cells();
        for (place, state) in part.cells() {
            assert_eq!(cells.remove(&place), Some(state), "{} at {place:?}", self.0.about.name);
        }
        self.with(pattern_of(&cells))
    }

    /// The cells, wherever they are.
    pub fn shape(&self) -> CellMap {
        let Rect { x, y, .. } = self.bounds();
        self.moved(-x, -y).cells()
    }

    pub fn orientations(&self) -> BTreeSet<CellMap> {
        let turns = std::iter::successors(Some(self.clone()), |board| Some(board.turned(Turn::Clockwise)));
        turns.take(4).flat_map(|board| [board.shape(), board.turned(Turn::FlipX).shape()]).collect()
    }

    pub fn identity(&self) -> Identity {
        let mut universe = Universe::infinite(&self.0.rule.to_string()).unwrap();
        self.cells().into_iter().for_each(|((x, y), state)| universe.set(x, y, state).unwrap());
        universe.identify(Some(300)).unwrap()
    }

    /// The name of what it is already, not of what it becomes.
    pub fn name(&self) -> &'static str {
        let identity = self.identity();
        identity.name.filter(|_| identity.after == 0).unwrap_or("unnamed")
    }

    pub fn heading(&self) -> (i64, i64) {
        let Identity { dx, dy, .. } = self.identity();
        (dx.signum(), dy.signum())
    }

    /// Groups of cells that share no neighbour with any other group.
    pub fn pieces(&self) -> Vec<Self> {
        self.groups(2)
    }

    /// Cells are in one group if they are at most this far apart.
    pub fn groups(&self, reach: u64) -> Vec<Self> {
        let (mut cells, mut pieces) = (self.cells(), Vec::new());
        while let Some(first) = cells.pop_first() {
            let (mut piece, mut waiting) = (CellMap::new(), vec![first]);
            while let Some(((x, y), state)) = waiting.pop() {
                piece.insert((x, y), state);
                let around = Rect::new(x, y, 1, 1).widened(reach).positions();
                waiting.extend(around.filter_map(|place| cells.remove_entry(&place)));
            }
            pieces.push(self.with(pattern_of(&piece)));
        }
        pieces
    }

    pub fn pieces_named(&self, name: &str) -> Vec<Self> {
        self.pieces().into_iter().filter(|piece| piece.name() == name).collect()
    }

    #[track_caller]
    pub fn only(&self, name: &str) -> Self {
        let mut pieces = self.pieces_named(name);
        assert_eq!(pieces.len(), 1, "{name} in {}", self.0.about.name);
        pieces.remove(0)
    }

    pub fn herschel(&self) -> Option<Self> {
        let shapes = Self::named("Herschel").orientations();
        self.pieces().into_iter().find(|piece| shapes.contains(&piece.shape()))
    }

    /// How often a shape is there, whatever touches its bounds.
    pub fn copies_of(&self, shape: &CellMap) -> usize {
        let (cells, frame) = (self.cells(), pattern_of(shape).bounds().unwrap());
        let &(first_x, first_y) = shape.keys().next().unwrap();
        let starts_a_copy = |&&(x, y): &&(i64, i64)| {
            let seen = |(dx, dy)| cells.get(&(x - first_x + dx, y - first_y + dy));
            frame.positions().all(|place| seen(place) == shape.get(&place))
        };
        cells.keys().filter(starts_a_copy).count()
    }

    /// The most copies of another entry on view at once, in any phase and orientation, as both run.
    pub fn most_copies_of(&self, name: &str) -> usize {
        let (part, period) = (Self::named(name), Self::named(name).identity().period as usize);
        let shapes: BTreeSet<_> =
            part.history().take(period).flat_map(|phase| phase.orientations()).collect();
        let count = |board: Self| shapes.iter().map(|shape| board.copies_of(shape)).sum();
        self.history().take(8).map(count).max().unwrap()
    }
}

pub fn names_of(pieces: impl IntoIterator<Item = Board>) -> BTreeSet<&'static str> {
    pieces.into_iter().map(|piece| piece.name()).collect()
}

/// The way that an engine travels, if in a window that goes with it the cells repeat with exactly this period.
pub fn engine_heading(start: &Board, period: u32, (far, near): (u32, u32)) -> Option<(i64, i64)> {
    // Switch engines take long to get clear of the explosion that makes them.
    let (late, headings) = match near {
        0 => (1200, [(0, -1), (0, 1), (-1, 0), (1, 0)]),
        _ => (8064, [(-1, -1), (1, -1), (-1, 1), (1, 1)]),
    };
    assert!(near == 0 || near == far);
    let board = start.after(late);
    let lags = (0..=period).filter(|&lag| lag == 0 || period.is_multiple_of(lag)).chain([3 * period]);
    let samples: Vec<_> = lags.map(|lag| (lag, board.after(lag))).collect();
    let repeats = |(dx, dy): (i64, i64), window: Rect| {
        let seen = |(lag, board): &(u32, Board)| {
            let distance = i64::from((late + lag) * far / period);
            let window = Rect { x: window.x + dx * distance, y: window.y + dy * distance, ..window };
            board.clipped(window).moved(-dx * distance, -dy * distance).0.pattern
        };
        let first = seen(&samples[0]);
        let alike = samples.iter().filter(|sample| seen(sample) == first).map(|sample| sample.0);
        !first.is_empty() && alike.eq([0, period, 3 * period])
    };
    // Some periods show only in the smoke, while other smoke has a longer period than its engine.
    let windows = [0, 50].map(|margin| start.bounds().widened(margin));
    headings.into_iter().find(|&heading| windows.iter().any(|&window| repeats(heading, window)))
}
