//! The board's side of the solver: the problems that it poses, and the answers that float over it. The search itself
//! runs in other threads.

use super::board::Board;
use super::change::{Change, Editor, Parts};
use super::opening::{self, Source};
use super::rules::RuleFiles;
use super::tools::{Brush, Ghost, Origin, Sketch, Tool, Tools};
use crate::base::error::{Result, refuse};
use crate::base::geometry::Rect;
use crate::engine::cells_after;
use crate::format::saved::Saved;
use crate::format::stored;
use crate::pattern::{Document, Pattern};
use crate::solver::Problem;
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;
use tsify::Tsify;

const USUAL_SIDE: u32 = 10;
/// The cells around a box or an answer that are brought into view with it.
const MARGIN: u64 = 3;
/// In CSS pixels.
const SMALLEST_PAINTED_CELL: f64 = 9.0;

#[derive(Clone, Debug, Deserialize, Tsify)]
#[serde(rename_all = "camelCase", rename_all_fields = "camelCase")]
#[tsify(large_number_types_as_bigints)]
pub enum SolverCommand {
    /// With a brush the sketch is shown, and the pen paints it in place of the board.
    SetBrush {
        brush: Option<Brush>,
    },
    /// With no place, it goes in the middle of the view.
    SetSketch {
        rows: Vec<String>,
        at: Option<(i64, i64)>,
    },
    ResizeSketch {
        width: Option<u32>,
        height: Option<u32>,
    },
    /// The selection becomes the box, with its live cells on.
    SketchSelection,
    /// In the middle of the view, unless it is `in_place`.
    FloatAnswer {
        source: Source,
        in_place: bool,
    },
    FloatEarlier {
        source: Source,
        target: Target,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum Subject {
    Floating,
    Selection,
    Board,
}

/// The cells whose past is sought.
#[derive(Clone, Copy, Debug, Serialize, Deserialize, Tsify)]
#[tsify(large_number_types_as_bigints)]
pub struct Target {
    subject: Subject,
    area: (i64, i64, u64, u64),
    generations: u32,
}

#[derive(Serialize, Tsify)]
#[tsify(large_number_types_as_bigints)]
pub struct Posed {
    pub problem: Problem,
    /// Where the problem's (0, 0) is on the board.
    pub origin: (i64, i64),
    /// For a predecessor.
    pub target: Option<Target>,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct SketchStatus {
    width: u32,
    height: u32,
    is_painted: bool,
    brush: Option<Brush>,
}

impl SketchStatus {
    pub fn of(Tools { sketch, brush, .. }: &Tools) -> Self {
        let (width, height) = (sketch.area.width as u32, sketch.area.height as u32);
        Self { width, height, is_painted: sketch.is_painted(), brush: *brush }
    }
}

/// Some cells, so many generations later under the board's rule.
fn run(board: &Board, cells: Pattern, generations: u32) -> Result<Document> {
    let start = board.universe().document_with(cells).without_trails().checked()?;
    Ok(Document { pattern: cells_after(&start, generations.into())?, ..start })
}

/// The problem of a past for what floats, or else the selection, or else the board.
pub fn pose_earlier(board: &Board, tools: &Tools, generations: u32) -> Result<Posed> {
    let ghost = tools.ghost().filter(|ghost| !matches!(ghost.origin, Origin::Lifted { .. }));
    let (subject, cells) = match (ghost, tools.selection()) {
        (Some(ghost), _) => {
            // An earlier answer stands for what it becomes.
            let ahead = if let Origin::Earlier { generations, .. } = ghost.origin { generations } else { 0 };
            (Subject::Floating, run(board, ghost.landed(board.rule())?, ahead)?)
        }
        (None, Some(_)) => (Subject::Selection, tools.subject(board)),
        (None, None) => (Subject::Board, board.document()),
    };
    let Some(area) = cells.without_trails().pattern.bounds() else {
        refuse!(Argument, "There are no live cells to find a past for. Draw or write something first.");
    };
    let (problem, origin) = Problem::of_target(&cells, area, generations)?;
    let Rect { x, y, width, height } = tools.selected_area().filter(|_| ghost.is_none()).unwrap_or(area);
    Ok(Posed { problem, origin, target: Some(Target { subject, area: (x, y, width, height), generations }) })
}

/// The sketch, as what is known of a still life under the board's rule.
pub fn pose_sketch(board: &Board, sketch: &Sketch) -> Posed {
    let (kind, rule) = (crate::solver::ProblemKind::Periodic, board.rule().spelling().to_owned());
    let problem = Problem { kind, rule, rows: sketch.rows(), ..Problem::default() };
    Posed { problem, origin: (sketch.area.x, sketch.area.y), target: None }
}

/// An answer's cells, which count from `origin`, in the stored form.
pub fn store_answer(
    board: &Board,
    cells: &[(i32, i32)],
    origin: (i64, i64),
    rule: &str,
    files: RuleFiles,
) -> Result<ByteBuf> {
    let pattern = Pattern::from_cells(cells.iter().map(|&(x, y)| (x.into(), y.into(), 1)))?;
    let document = Document::new(pattern.moved(origin.0, origin.1)?, files.read(rule, board.rule())?);
    Ok(stored::write(&Saved::bare(document)).into())
}

pub fn execute(editor: &mut Editor, command: SolverCommand) -> Result<()> {
    let Parts { board, tools, viewport, .. } = editor.parts();
    let (x, y) = viewport.camera().centre;
    let in_view = |width: u64, height: u64| (x - (width / 2) as i64, y - (height / 2) as i64);
    let sketch = match command {
        SolverCommand::SetBrush { brush: None } => {
            tools.brush = None;
            return Ok(());
        }
        SolverCommand::SetBrush { brush } => {
            (tools.brush, tools.tool) = (brush, Tool::Draw);
            if tools.sketch.area.area() == 0 {
                tools.sketch.area = Rect::new(x, y, 1, 1);
                tools.sketch = tools.sketch.resized(USUAL_SIDE, USUAL_SIDE)?;
            }
            // It may have been left on another board, or outside this grid.
            let Rect { width, height, .. } = tools.sketch.area;
            if !viewport.camera().area().overlaps(tools.sketch.area)
                || !board.area().overlaps(tools.sketch.area)
            {
                tools.sketch = Sketch::of_rows(&tools.sketch.rows(), in_view(width, height))?;
            }
            tools.take_ghost();
            tools.sketch.clone()
        }
        SolverCommand::SetSketch { rows, at } => {
            let middle = in_view(rows.first().map_or(0, String::len) as u64, rows.len() as u64);
            Sketch::of_rows(&rows, at.unwrap_or(middle))?
        }
        SolverCommand::ResizeSketch { width, height } => {
            let now = tools.sketch.area;
            tools.sketch.resized(width.unwrap_or(now.width as u32), height.unwrap_or(now.height as u32))?
        }
        SolverCommand::SketchSelection => {
            let Some(area) = tools.selected_area() else { refuse!(Argument, "Select some cells first.") };
            let live = tools.subject(board).pattern.recoloured(&|state| board.rule().is_alive(state) as u8);
            let sketch = Sketch::new(area, &live)?;
            tools.select(None);
            sketch
        }
        SolverCommand::FloatAnswer { source, in_place } => {
            let saved = source.read()?;
            let (cells, origin) = (saved.document.pattern.clone(), Origin::Pasted(Box::new(saved.clone())));
            opening::stamp(editor, &saved.document, origin.clone())?;
            let Parts { tools, viewport, .. } = editor.parts();
            if let Some(rect) = cells.bounds().filter(|_| in_place) {
                viewport.reveal(tools.park(Ghost::new(cells, rect, origin)));
            }
            tools.ghost_mut().into_iter().for_each(|ghost| ghost.is_answer = true);
            opening::offer_room(editor);
            return Ok(());
        }
        SolverCommand::FloatEarlier { source, target } => {
            return float_earlier(editor, source.read()?.document, target);
        }
    };
    let shown = sketch.area.widened(MARGIN);
    match viewport.camera().cell_size() < SMALLEST_PAINTED_CELL {
        true => viewport.steer(|camera| camera.fit(shown.widened(MARGIN), 1.0)),
        false => viewport.reveal(shown),
    }
    editor.change(Change::Sketch(sketch))
}

/// Floats a predecessor over the board without its target, or over nothing if the rest would disturb it.
fn float_earlier(
    editor: &mut Editor,
    answer: Document,
    Target { subject, area, generations }: Target,
) -> Result<()> {
    let Parts { board, tools, viewport, .. } = editor.parts();
    if answer.rule.without_trails() != board.rule().without_trails() {
        refuse!(Argument, "The board’s rule or grid has changed since this was found. Find it again.");
    }
    let area = Rect::new(area.0, area.1, area.2, area.3).checked()?;
    let is_replacing = tools.ghost().is_some_and(|ghost| matches!(ghost.origin, Origin::Earlier { .. }));
    let rest = match subject {
        Subject::Floating => {
            tools.ghost().and_then(Ghost::beneath).filter(|_| is_replacing).unwrap_or(board.pattern()).clone()
        }
        Subject::Selection => board.pattern().erased(area),
        Subject::Board => Pattern::default(),
    };
    let outcome = |cells| run(board, cells, generations).map(|end| end.pattern.clipped(area.widened(1)));
    let is_disturbed = outcome(rest.overlaid(&answer.pattern))? != outcome(answer.pattern.clone())?;
    let origin =
        Origin::Earlier { beneath: if is_disturbed { Pattern::default() } else { rest }, generations };
    let rect = answer.pattern.bounds().unwrap_or(area);
    viewport.reveal(tools.park(Ghost::new(answer.pattern, rect, origin)).widened(MARGIN));
    tools.ghost_mut().into_iter().for_each(|ghost| ghost.is_answer = true);
    if !is_replacing {
        editor.dismiss_notice();
    }
    if is_disturbed {
        editor.say("The other cells would spoil it, so placing it clears them. Undo brings them back.", None);
    }
    Ok(())
}
