//! Small pictures to choose by: of the gallery’s patterns, and of the themes.

use crate::base::error::Result;
use crate::base::geometry::Rect;
use crate::engine::Engine;
use crate::gallery::{Behaviour, Entry};
use crate::pattern::Document;
use crate::render::{Area, Export, Frame, Look, Loop, Painter, Palette, Picture, Shot, Span};
use crate::rule::Topology;
use crate::universe::Universe;

const SIDE: usize = 192;
const MOST_FRAMES: u64 = 160;
/// For a pattern that does not repeat.
const USUAL_FRAMES: u64 = 90;
const LARGEST_CELL: f64 = 16.0;
const FPS: u32 = 8;
const SLOW_FPS: u32 = 3;
/// The least room around a ship, and the most that a spreading pattern gets beyond half its own size.
const ROOM: u64 = 8;

/// The square around all that a pattern covers in some generations, as far as it stays near.
fn stage(document: &Document, generations: u64) -> Result<Rect> {
    let (home, mut engine) = (document.pattern.bounds().unwrap_or_default(), Engine::new(document));
    let (near, mut covered) = (home.widened(home.width.max(home.height) / 2 + ROOM), home);
    for _ in 0..generations {
        engine.advance(1)?;
        covered = engine
            .bounds()
            .and_then(|bounds| bounds.intersection(near))
            .map_or(covered, |now| covered.union(now));
    }
    let (side, (x, y)) = (covered.width.max(covered.height) + 2, covered.centre());
    let square = Rect::centred(side, side);
    Ok(Rect { x: square.x + x, y: square.y + y, ..square })
}

/// A GIF in which an oscillator loops, a ship laps a small torus, and anything else runs for a while.
pub fn preview(entry: &Entry, look: Look, moves: bool) -> Result<Vec<u8>> {
    let mut document = entry.document();
    let (area, frames, loops) = match entry.behaviour() {
        _ if !moves => (stage(&document, 0)?, 1, false),
        Behaviour::Still => (stage(&document, 0)?, 1, false),
        Behaviour::Oscillates { period } => (stage(&document, period as u64)?, period as u64, true),
        Behaviour::Moves { period, distance: (far, _) } => {
            let side = (stage(&document, 0)?.width + ROOM * document.rule.reach() as u64)
                .next_multiple_of(far as u64);
            let torus = Topology::torus(side, side)?;
            document.rule = document.rule.on(Some(torus));
            (torus.rect(), side / far as u64 * period as u64, true)
        }
        _ => (stage(&document, USUAL_FRAMES)?, USUAL_FRAMES, false),
    };
    let fps = if frames < 8 { SLOW_FPS } else { FPS };
    let span = Span::of(area, document.rule.is_hexagonal());
    let (width, height) = span.size(span.cell_size((SIDE, SIDE)).min(LARGEST_CELL));
    let (width, height, loops) = (Some(width as u32), Some(height as u32), loops && frames <= MOST_FRAMES);
    let shot = Shot { width, height, frames: frames.min(MOST_FRAMES) as u32, fps, ..Shot::default() };
    let repeat =
        loops.then(|| Loop { document: document.clone(), frames: shot.frames, velocity: (0.0, 0.0) });
    Export::new(document, Painter::new(look), Area::Only(area), shot).gif(repeat.as_ref())
}

/// A glider in flight, with its ages and trail as a theme has them.
pub fn swatch(look: Look) -> Result<Picture> {
    let (mut glider, mut painter) =
        (Universe::of(crate::format::read_own("bo$2bo$3o!")?), Painter::new(look));
    for generation in 1..=12 {
        glider.tick()?;
        painter.paint(
            &glider.engine,
            Frame::covering(Rect::new(0, 0, 7, 7), 0),
            glider.engine.rule(),
            Some(generation),
        );
    }
    Ok(Picture::of(&painter.raster, &Palette::new(look).opaque(), SIDE, 16))
}
