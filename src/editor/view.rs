//! What the page shows: the image of the board, and what goes over it.

use super::Editor;
use crate::analysis;
use crate::geometry::Rect;
use crate::pattern::Cells;
use crate::render::{Frame, GHOST, HIGHLIGHT, Palette, Picture, Projection, Screen};

/// Smaller cells have no room for a mark.
const SMALLEST_EXPLAINED_CELL: f64 = 8.0;
const LONGEST_PICTURE_SIDE: usize = 4096;

/// Left, top, right and bottom, in device pixels.
pub type Edges = [f64; 4];

#[derive(Default)]
pub struct Overlay {
    pub grid: Option<Edges>,
    pub selection: Option<Edges>,
    pub ghost: Option<Edges>,
    pub cursor: Option<Edges>,
    /// In explain mode: the top-left of each cell that is about to be born, and about to die.
    pub births: Vec<f64>,
    pub deaths: Vec<f64>,
    /// The cell that is explained, and the top-left of its live and its dead neighbours.
    pub explained: Option<Edges>,
    pub live_neighbours: Vec<f64>,
    pub dead_neighbours: Vec<f64>,
    pub sentence: String,
}

impl Editor {
    pub fn resize(&mut self, screen: Screen) {
        if screen != self.camera.screen() {
            self.camera.resize(screen);
            if self.fitted {
                self.fit();
            }
        }
    }

    /// Shows the whole grid, or on the plane the whole pattern.
    pub fn fit(&mut self) {
        match self.board.engine().rule().topology {
            Some(topology) => self.camera.fit(topology.rect(), 0.98),
            None => self.camera.fit(self.board.engine().bounds().unwrap_or_default(), 0.8),
        }
        self.fitted = true;
    }

    pub fn pan(&mut self, dx: f64, dy: f64) {
        self.camera.pan(dx, dy);
        (self.fitted, self.auto_fit) = (false, false);
    }

    pub fn zoom(&mut self, doublings: f64, about: Option<(f64, f64)>) {
        self.camera.zoom_by(doublings, about);
        (self.fitted, self.auto_fit) = (false, false);
    }

    pub(super) fn has_cells_in_view(&self) -> bool {
        self.board
            .engine()
            .bounds()
            .is_some_and(|bounds| bounds.overlaps(self.camera.projection().frame.area()))
    }

    /// Paints the visible cells into the painter's raster.
    pub fn paint(&mut self) -> Projection {
        let engine = self.board.engine();
        if let Some(bounds) = (self.auto_fit && self.gesture.is_none()).then(|| engine.bounds()).flatten() {
            self.camera.follow(bounds);
        }
        let projection = self.camera.projection().clipped(self.area());
        self.painter.paint(engine, projection.frame, engine.rule().last_state(), engine.generation());
        if let Some(kind) = self.highlight.and_then(|index| self.kinds.get(index)) {
            self.painter.overlay(kind, HIGHLIGHT);
        }
        if let Some(ghost) = &self.ghost {
            if let Some(area) = ghost.lifted_from {
                self.painter.overlay(&crate::pattern::Pattern::filled(area), 0);
            }
            self.painter.overlay(&ghost.cells, GHOST);
        }
        projection
    }

    pub fn overlay(&self) -> Overlay {
        let (engine, projection) = (self.board.engine(), self.camera.projection());
        let edges = |rect: Rect| projection.on_screen(rect);
        let cell_edges = |(x, y): (i64, i64)| edges(Rect::new(x, y, 1, 1));
        let mut overlay = Overlay {
            grid: engine.rule().topology.map(|topology| edges(topology.rect())),
            selection: self.selection.filter(|_| self.ghost.is_none()).map(edges),
            ghost: self.ghost.as_ref().map(|ghost| edges(ghost.rect)),
            cursor: self.cursor().map(cell_edges),
            ..Overlay::default()
        };
        if !self.explaining {
            return overlay;
        }
        if self.camera.cell_size() < SMALLEST_EXPLAINED_CELL {
            return Overlay {
                sentence: "Zoom in to see what each cell is about to do.".to_owned(),
                ..overlay
            };
        }
        let table = engine.rule().shown_tables()[engine.generation() as usize % 2];
        for (x, y) in projection.frame.area().intersection(self.area()).into_iter().flat_map(Rect::positions)
        {
            match (engine.get(x, y), analysis::next_state(engine, table, x, y)) {
                (0, 1) => overlay.births.extend(&cell_edges((x, y))[..2]),
                (1, next) if next != 1 => overlay.deaths.extend(&cell_edges((x, y))[..2]),
                _ => {}
            }
        }
        if let Some((x, y)) = self.cursor().or(self.pointed).filter(|&(x, y)| self.area().contains(x, y)) {
            let explanation = analysis::explain(engine, x, y);
            for (cell, alive) in explanation.neighbours {
                (if alive { &mut overlay.live_neighbours } else { &mut overlay.dead_neighbours })
                    .extend(&cell_edges(cell)[..2]);
            }
            (overlay.explained, overlay.sentence) = (Some(cell_edges((x, y))), explanation.sentence);
        }
        overlay
    }

    /// The selection, or else the part of the board in view.
    pub(super) fn picture_area(&self) -> Rect {
        let view = self.camera.projection().frame.area();
        self.selection.or(view.intersection(self.area())).unwrap_or(view)
    }

    /// That area on its background, with large cells.
    pub fn picture(&mut self, dark: bool) -> Picture {
        let projection = self.camera.projection();
        let longest = if self.selection.is_some() {
            LONGEST_PICTURE_SIDE
        } else {
            projection.frame.width.max(projection.frame.height)
        };
        let (engine, frame) = (self.board.engine(), Frame::around(self.picture_area(), longest as u64));
        self.painter.paint(engine as &dyn Cells, frame, engine.rule().last_state(), engine.generation());
        let largest_cell = if self.selection.is_some() { 32 } else { projection.pixel as usize };
        Picture::of(&self.painter.raster, &Palette::new(dark).opaque(), LONGEST_PICTURE_SIDE, largest_cell)
    }
}
