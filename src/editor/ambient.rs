//! Ambient play: new cells are sown whenever the board has gone quiet, so that it can run all day.
//!
//! Quiet is judged by eye, and nothing is claimed of it: the population in view has only gone through values that
//! it went through before, in the same order. That also catches a gun, which never settles. On the plane, what has
//! flown far out of view is dropped, so the memory stays flat.

use super::board::Board;
use crate::base::error::Result;
use crate::base::geometry::Rect;
use crate::pattern::{Document, Pattern};
use rustc_hash::FxHashSet;

/// How many frames in a row must be familiar.
const QUIET_FRAMES: u32 = 30;
/// A longer period than this is interesting enough.
const MOST_REMEMBERED: usize = 4096;
/// In cells. Nothing is sown further from the middle of the view.
const REACH: u64 = 1024;
const LARGEST_PATCH: u64 = 24;
/// Patches cover about one part in this many.
const SPARSENESS: u64 = 4;
const DENSITY: f64 = 0.4;

pub struct Ambient {
    random: fastrand::Rng,
    latest: [u32; 4],
    /// Each run of four populations since the last sowing.
    seen: FxHashSet<[u32; 4]>,
    familiar_frames: u32,
}

impl Ambient {
    pub fn new(seed: u64) -> Self {
        Self {
            random: fastrand::Rng::with_seed(seed),
            latest: [0; 4],
            seen: FxHashSet::default(),
            familiar_frames: 0,
        }
    }

    fn is_quiet(&mut self, population: u128) -> bool {
        if self.seen.len() == MOST_REMEMBERED {
            self.seen.clear();
        }
        self.latest.rotate_left(1);
        self.latest[3] = population as u32;
        self.familiar_frames = if self.seen.insert(self.latest) { 0 } else { self.familiar_frames + 1 };
        population == 0 || self.familiar_frames >= QUIET_FRAMES
    }

    fn sown(&mut self, mut pattern: Pattern, field: Rect) -> Result<Pattern> {
        (self.seen, self.familiar_frames) = Default::default();
        let [width, height] = [field.width, field.height].map(|side| side.div_ceil(2).min(LARGEST_PATCH));
        for _ in 0..(field.area() as u64).div_ceil(width * height * SPARSENESS) {
            let x = field.x + self.random.u64(..=field.width - width) as i64;
            let y = field.y + self.random.u64(..=field.height - height) as i64;
            let patch = Rect::new(x, y, width, height);
            pattern = pattern.erased(patch).overlaid(&Pattern::random(patch, DENSITY, self.random.u64(..))?);
        }
        Ok(pattern)
    }

    /// Looks at a frame of play, and gives the board that should take its place, if any.
    pub fn tend(&mut self, board: &Board, view: Rect) -> Result<Option<Document>> {
        let (x, y) = view.centre();
        let near = view.intersection(Rect::new(x, y, 1, 1).widened(REACH));
        let Some(field) = near.and_then(|near| near.intersection(board.area())) else { return Ok(None) };
        let margin = view.width.max(view.height);
        let kept = if board.rule().finite_grid().is_some() { board.area() } else { view.widened(margin) };
        let in_view = if view.encloses(board.area()) {
            board.population()
        } else {
            board.pattern().clipped(view).population()
        };
        let has_strayed = || board.universe().bounds().is_some_and(|all| !kept.widened(margin).encloses(all));
        let pattern = match self.is_quiet(in_view) {
            true => self.sown(board.pattern().clipped(kept), field)?,
            false if has_strayed() => board.pattern().clipped(kept),
            false => return Ok(None),
        };
        Ok(Some(board.universe().document_with(pattern)))
    }
}
