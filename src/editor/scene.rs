//! What the canvas shows: the image of the cells, and what is drawn over it. Lengths are in device pixels.

use super::board::Board;
use super::change::Parts;
use super::tools::{Brush, Tools};
use super::viewport::Viewport;
use crate::analysis;
use crate::base::geometry::Rect;
use crate::pattern::{Cells, Pattern};
use crate::render::{Backdrop, ENVELOPE, FORECAST, GHOST, HIGHLIGHT, Projection, ShownLabel};
use serde::Serialize;
use tsify::Tsify;

/// Smaller cells have no room for a mark. In CSS pixels.
const SMALLEST_EXPLAINED_CELL: f64 = 8.0;

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Scene {
    /// The image's size. Each of its pixels is `2^level` cells wide, and `pixel` device pixels.
    pub width: u32,
    pub height: u32,
    pub level: u32,
    pub pixel: u32,
    /// Where its top-left goes.
    pub x: f64,
    pub y: f64,
    /// With icons, the image has this many pixels for each of those.
    pub detail: u32,
    /// For hexagons: whatever lies below this slides left by half as far.
    pub skewed_from: Option<f64>,
    pub backdrop: Backdrop,
    /// Each of these is a left, top, right and bottom.
    pub grid: Option<[f64; 4]>,
    pub selection: Option<[f64; 4]>,
    pub ghost: Option<[f64; 4]>,
    pub cursor: Option<[f64; 4]>,
    /// Where the pen's mirrors stand. Like the labels, they do not slide with hexagons.
    pub mirror_x: Option<f64>,
    pub mirror_y: Option<f64>,
    /// The top-left of each cell that a lesson outlines.
    pub outlined: Vec<[f64; 2]>,
    pub explanation: Option<Explanation>,
    pub labels: Vec<ShownLabel>,
}

/// Explain's marks, each at a cell's top-left.
#[derive(Default, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Explanation {
    pub births: Vec<[f64; 2]>,
    pub deaths: Vec<[f64; 2]>,
    /// The cell that `sentence` is about, and its neighbours.
    pub cell: Option<[f64; 4]>,
    pub live_neighbours: Vec<[f64; 2]>,
    pub dead_neighbours: Vec<[f64; 2]>,
    pub sentence: String,
}

fn edges_of(projection: &Projection, (x, y): (i64, i64)) -> [f64; 4] {
    projection.on_screen(Rect::new(x, y, 1, 1))
}

fn corner_of(projection: &Projection, cell: (i64, i64)) -> [f64; 2] {
    let [left, top, ..] = edges_of(projection, cell);
    [left, top]
}

/// Paints the visible cells into the painter's raster, and says where that goes and what goes over it.
pub fn paint(
    Parts { board, playback, tools, inquiries, collisions, envelope, viewport, director }: Parts,
    outlined: Option<&Pattern>,
) -> Scene {
    if !tools.is_pressed() {
        viewport.follow(board);
    }
    let projection = viewport.camera().projection();
    let Projection { frame, pixel, offset: (x, y), skewed_from } = projection.clipped(board.area());
    let (painter, generation) = (&mut viewport.painter, (!playback.is_hurried()).then(|| board.generation()));
    let beneath = tools.ghost().and_then(|ghost| ghost.beneath());
    let cells = beneath.map_or(board.engine() as &dyn Cells, |beneath| beneath);
    painter.paint(cells, frame, board.rule(), generation);
    for cells in envelope.iter().flat_map(|envelope| envelope.layers()) {
        painter.underlay(cells, ENVELOPE, board.rule());
    }
    if let Some((_, cells)) = collisions.forecast() {
        painter.underlay(cells, FORECAST, board.rule());
    }
    if let Some((_, cells)) = inquiries.highlighted() {
        painter.overlay(cells, HIGHLIGHT);
    }
    let sketch = tools.shown_sketch();
    if let Some(sketch) = &sketch {
        let dead = painter.shading(board.rule()).of(0);
        for (brush, colour) in [(Brush::Unknown, ENVELOPE), (Brush::Off, dead), (Brush::On, HIGHLIGHT)] {
            painter.overlay(&sketch.cells(brush), colour);
        }
    } else if let Some(stroke) = tools.stroke() {
        painter.overlay(
            &stroke.covered,
            if frame.level == 0 { painter.shading(board.rule()).of(stroke.state) } else { GHOST },
        );
    }
    if let Some(ghost) = tools.ghost() {
        painter.overlay(&ghost.cells, GHOST);
    }

    let (symmetry, on_screen) = (tools.symmetry(), |rect| projection.on_screen(rect));
    let (middle, about) = (edges_of(&projection, symmetry.about.centre()), symmetry.about);
    let mirror_at = |start: f64, end: f64, cells: u64| {
        if cells % 2 == 1 || symmetry.is_hexagonal { (start + end) / 2.0 } else { start }
    };
    let upright_mirror = match symmetry.is_hexagonal {
        true => viewport.camera().point_of(about.centre(), (0.5, 0.5)).0,
        false => mirror_at(middle[0], middle[2], about.width),
    };
    let painter = &viewport.painter;
    let outlined = outlined.map(|cells| analysis::list(cells)).unwrap_or_default();
    Scene {
        width: frame.width as u32,
        height: frame.height as u32,
        level: frame.level,
        pixel,
        x,
        y,
        detail: painter.icons(board.rule(), pixel).map_or(1, |icons| icons.side as u32),
        skewed_from,
        backdrop: painter.backdrop(board.rule()),
        grid: board.rule().topology.map(|grid| on_screen(grid.rect())),
        selection: tools.selected_area().filter(|_| tools.ghost().is_none()).map(on_screen),
        ghost: tools.ghost().map(|ghost| ghost.rect).or(sketch.map(|sketch| sketch.area)).map(on_screen),
        cursor: tools.cursor().map(|cell| edges_of(&projection, cell)),
        mirror_x: symmetry.flips_x().then_some(upright_mirror),
        mirror_y: symmetry.flips_y().then(|| mirror_at(middle[1], middle[3], about.height)),
        outlined: outlined.into_iter().map(|(x, y, _)| corner_of(&projection, (x, y))).collect(),
        explanation: viewport.is_explaining.then(|| explain(board, tools, viewport)),
        labels: director.labels(board, playback.timeline(), viewport.camera()),
    }
}

fn explain(board: &Board, tools: &Tools, viewport: &Viewport) -> Explanation {
    let (engine, projection) = (board.engine(), viewport.camera().projection());
    let mut marks = Explanation::default();
    if viewport.camera().cell_size() < SMALLEST_EXPLAINED_CELL {
        return Explanation { sentence: "Zoom in to see what each cell is about to do.".to_owned(), ..marks };
    }
    let Some(local) = board.rule().local(board.generation()) else {
        return Explanation {
            sentence: "Explain does not apply to Larger than Life rules.".to_owned(),
            ..marks
        };
    };
    for (x, y) in projection.frame.area().intersection(board.area()).into_iter().flat_map(Rect::positions) {
        let states = [engine.get(x, y), analysis::next_state(engine, &local, x, y)];
        match states.map(|state| board.rule().is_alive(state)) {
            [false, true] => marks.births.push(corner_of(&projection, (x, y))),
            [true, false] => marks.deaths.push(corner_of(&projection, (x, y))),
            _ => {}
        }
    }
    let Some((x, y)) = tools.focus().filter(|&(x, y)| board.area().contains(x, y)) else {
        return Explanation { sentence: "Point at or tap a cell to see its fate.".to_owned(), ..marks };
    };
    let explained = analysis::explain(engine, &local, x, y);
    for (cell, is_alive) in explained.neighbours {
        let neighbours = if is_alive { &mut marks.live_neighbours } else { &mut marks.dead_neighbours };
        neighbours.push(corner_of(&projection, cell));
    }
    Explanation { cell: Some(edges_of(&projection, (x, y))), sentence: explained.sentence, ..marks }
}
