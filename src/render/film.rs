//! A run as a series of drawings. A still picture is the first of them.

use super::camera::Projection;
use super::colouring::Painter;
use super::drawing::Drawing;
use super::framing::Span;
use super::labels::LabelOrigin;
use super::palette::{CLEAR, Palette, solid};
use super::raster::Shading;
use super::script::Script;
use crate::base::error::Result;
use crate::base::geometry::Rect;
use crate::base::memory;
use crate::engine::Engine;
use crate::pattern::{Cells, Document};

/// A picture with a longer side is taken for one of this many CSS pixels, so its labels grow with it.
const USUAL_SIDE: f64 = 1000.0;
/// Two frames of RGBA; and a raster, which under hexagons is larger, with its shares or ages.
const BYTES_A_PIXEL: usize = 8;
const BYTES_A_CELL: usize = 5;

/// What is to be filmed, and how.
pub struct Storyboard {
    pub document: Document,
    pub painter: Painter,
    pub size: (usize, usize),
    /// What each frame shows. The last serves for all later frames.
    pub spans: Vec<Span>,
    /// Cells beyond this are left out.
    pub clip: Rect,
    /// The generations from one frame to the next.
    pub step: u64,
    pub is_clear: bool,
    pub has_grid: bool,
    /// Whether ages and trails have only a few shades.
    pub is_coarse: bool,
    pub labels: Option<(Script, LabelOrigin)>,
    pub memory_cap: usize,
}

pub struct Film {
    plan: Storyboard,
    /// It is made for the second frame.
    engine: Option<Engine>,
    /// The frames that have been reached.
    reached: usize,
    palette: Palette,
}

impl Film {
    /// It is not yet at its first frame.
    pub fn new(plan: Storyboard) -> Result<Self> {
        let film = Self { palette: Palette::new(plan.painter.look), plan, engine: None, reached: 0 };
        let cells =
            film.plan.spans.iter().map(|&span| film.projection(span).frame).map(|it| it.width * it.height);
        let (width, height) = film.size();
        memory::make_room(BYTES_A_PIXEL * width * height + BYTES_A_CELL * cells.max().unwrap_or(0))?;
        Ok(film)
    }

    pub fn size(&self) -> (usize, usize) {
        self.plan.size
    }

    fn span(&self) -> Span {
        self.plan.spans[self.reached.clamp(1, self.plan.spans.len()) - 1]
    }

    fn projection(&self, span: Span) -> Projection {
        span.camera(self.size(), self.plan.document.rule.is_hexagonal()).projection().clipped(self.plan.clip)
    }

    /// Goes on to the next frame.
    pub fn advance(&mut self) -> Result<()> {
        if self.reached == 1 {
            self.engine = Some(Engine::try_new(&self.plan.document)?);
        }
        if let Some(engine) = &mut self.engine {
            engine.memory_cap = self.plan.memory_cap;
            engine.advance(self.plan.step)?;
        }
        // Ages and trails count frames, so that they also show when generations are skipped.
        let clock = self.plan.document.generation.wrapping_add(self.reached as u64);
        self.reached += 1;
        let frame = self.projection(self.span()).frame;
        let Storyboard { document, painter, is_coarse, .. } = &mut self.plan;
        let cells = self.engine.as_ref().map_or(&document.pattern as &dyn Cells, |engine| engine);
        painter.paint(cells, frame, &document.rule, Some(clock));
        let palette = painter.palette(&document.rule, frame.level);
        let has_ramps = matches!(painter.shading(&document.rule), Shading::Ageing { .. });
        self.palette = if *is_coarse && has_ramps { palette.coarse() } else { palette };
        Ok(())
    }

    /// The frame that it has reached.
    pub fn drawing(&self) -> Drawing<'_> {
        let Storyboard { document, painter, size, is_clear, has_grid, labels, .. } = &self.plan;
        let (projection, backdrop) = (self.projection(self.span()), painter.backdrop(&document.rule));
        let labels = labels.as_ref().map(|(script, origin)| {
            let camera = self.span().camera(*size, document.rule.is_hexagonal());
            let generation = self.engine.as_ref().map_or(document.generation, Engine::generation);
            let ratio = (size.0.max(size.1) as f64 / USUAL_SIDE).max(1.0);
            script.labels_in_view(*origin, generation, &camera, ratio, |index| script.labels[index].at)
        });
        let ground = if *has_grid { solid(backdrop.board) } else { self.palette.background };
        Drawing {
            size: *size,
            raster: &painter.raster,
            projection,
            palette: &self.palette,
            icons: painter.icons(&document.rule, projection.pixel),
            ground: if *is_clear { CLEAR } else { ground },
            tile: has_grid.then(|| solid(backdrop.dead)),
            labels: labels.unwrap_or_default(),
            label_colours: [solid(backdrop.accent), ground],
        }
    }
}
