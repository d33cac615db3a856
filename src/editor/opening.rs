//! Patterns coming in: opened as a new board, or floated over this one.

use super::alone::without_ships;
use super::board::Ownership;
use super::change::{Change, Editor, Parts};
use super::circuits;
use super::notice::Offer;
use super::tools::Origin;
use crate::base::error::{Result, quoted, refusal};
use crate::circuit;
use crate::engine::Engine;
use crate::format::saved::Saved;
use crate::format::stored;
use crate::format::view::{Fitting, View};
use crate::gallery::{self, Behaviour};
use crate::pattern::{Document, Pattern};
use crate::render::{Frame, Screen};
use serde_bytes::ByteBuf;

/// Largest first.
const WELCOME_SCENES: [&str; 3] =
    [include_str!("scenes/wide.rle"), include_str!("scenes/tall.rle"), include_str!("scenes/low.rle")];
/// In CSS pixels.
const SMALLEST_TAPPABLE_CELL: f64 = 10.0;
/// The first screen is this many generations into its scene, so that it has ages and trails before it runs.
const WELCOME_LEAD_IN: u64 = 24;

#[derive(Clone, Debug, serde::Deserialize, tsify::Tsify)]
#[serde(rename_all = "camelCase")]
pub enum Source {
    /// A pattern of the gallery, by name.
    Gallery(String),
    /// The circuit of a formula.
    Circuit(String),
    /// In the stored form.
    Stored(ByteBuf),
}

impl Source {
    pub fn read(&self) -> Result<Saved> {
        match self {
            Self::Stored(bytes) => stored::read(bytes),
            Self::Circuit(formula) => circuit::build(formula, &[]).map(Saved::bare),
            Self::Gallery(name) => gallery::find(name)
                .map(|entry| Saved::bare(entry.document()))
                .ok_or_else(|| refusal!(Argument, "The gallery has no pattern named {}.", quoted(name))),
        }
    }

    /// An eater or a reflector of the gallery comes without the ship that shows it at work.
    pub fn to_stamp(&self) -> Result<Document> {
        let (document, entry) =
            (self.read()?.document, if let Self::Gallery(name) = self { gallery::find(name) } else { None });
        match entry.map(|entry| entry.behaviour()) {
            Some(Behaviour::Eats { .. } | Behaviour::Reflects { .. }) => without_ships(document),
            _ => Ok(document),
        }
    }
}

pub fn open(editor: &mut Editor, saved: Saved, ownership: Ownership) -> Result<()> {
    let is_fresh = saved.view.is_none();
    editor.change(Change::Open(Box::new(saved), ownership))?;
    if is_fresh {
        let Parts { playback, viewport, director, .. } = editor.parts();
        director.begin(playback.timeline(), viewport);
        if director.script().would_change_cells() {
            editor.say("Its script would add or remove cells, and that part is not run.", None);
        }
    }
    if ownership == Ownership::Visiting {
        let Parts { board, viewport, .. } = editor.parts();
        viewport.adapt_link(board);
    }
    if is_fresh || ownership == Ownership::Visiting {
        circuits::show(editor);
    }
    if is_fresh || ownership != Ownership::Own {
        let Parts { board, viewport, director, .. } = editor.parts();
        director.set_pace(board, viewport.camera());
    }
    Ok(())
}

/// The largest scene that a screen shows whole with cells that can be tapped, or else the one that comes nearest.
fn scene_for(screen: Screen) -> Result<Document> {
    let cell_size = |scene: &Document| {
        let grid = scene.rule.topology.map(|grid| grid.rect()).unwrap_or_default();
        f64::min(screen.width as f64 / grid.width as f64, screen.height as f64 / grid.height as f64)
            / screen.ratio
    };
    let mut best = crate::format::read_own(WELCOME_SCENES[0])?;
    for text in &WELCOME_SCENES[1..] {
        let scene = crate::format::read_own(text)?;
        if cell_size(&best) < SMALLEST_TAPPABLE_CELL && cell_size(&scene) > cell_size(&best) {
            best = scene;
        }
    }
    Ok(best)
}

/// Opens the scene that a first visit shows.
pub fn welcome(editor: &mut Editor) -> Result<()> {
    let earlier = scene_for(editor.viewport.camera().screen())?;
    let (mut engine, mut painter) = (Engine::new(&earlier), editor.viewport.painter.alike());
    let frame = Frame::covering(earlier.rule.topology.map(|grid| grid.rect()).unwrap_or_default(), 0);
    for _ in 0..WELCOME_LEAD_IN {
        engine.advance(1)?;
        painter.paint(&engine, frame, &earlier.rule, Some(engine.generation()));
    }
    painter.restart_clock();
    let view = View { fitting: Fitting::Whole, colours: Default::default(), ..editor.viewport.view() };
    let saved =
        Saved { view: Some(view), ..Saved::bare(Document { pattern: engine.snapshot()?, ..earlier }) };
    open(editor, saved, Ownership::Opened)?;
    painter.look = editor.viewport.painter.look;
    editor.viewport.painter = painter;
    Ok(())
}

/// The clipboard does not last, so what came from it is kept like a drawing.
pub fn open_pasted(editor: &mut Editor, saved: Saved) -> Result<()> {
    open(editor, saved, Ownership::Own)
}

/// Floats a pattern over the board, or opens it if the board is empty.
pub fn paste(editor: &mut Editor, saved: Saved) -> Result<()> {
    let (board, document) = (editor.board(), &saved.document);
    if board.population() > 0 || editor.tools.selection().is_some() {
        return stamp(editor, document, Origin::Pasted(Box::new(saved.clone())));
    }
    let leaves_grid = board.rule().topology.is_some() && document.rule.topology.is_none();
    open_pasted(editor, saved)?;
    if leaves_grid {
        editor.say("The pattern names no grid, so it opened on the infinite plane.", Some(Offer::Undo));
    }
    Ok(())
}

pub fn stamp(editor: &mut Editor, document: &Document, origin: Origin) -> Result<()> {
    let ours = editor.board().rule().spelling().to_owned();
    float(editor, document.pattern.clone(), origin)?;
    if editor.notice().is_none() && document.rule.spelling() != ours {
        editor.say(
            &format!("This pattern is for the rule {}, but the board runs {ours}.", document.rule.spelling()),
            None,
        );
    }
    Ok(())
}

/// Says what is in the way of the floating pattern, if anything is.
pub fn offer_room(editor: &mut Editor) {
    let Parts { board, tools, .. } = editor.parts();
    let Some(ghost) = tools.ghost() else { return };
    let is_covering = || !board.pattern().clipped(ghost.rect).is_empty();
    if ghost.rect.width > board.area().width || ghost.rect.height > board.area().height {
        editor.say("This is larger than the grid.", Some(Offer::Plane));
    } else if matches!(ghost.origin, Origin::Text) && is_covering() {
        editor.say("The letters lie over other cells.", Some(Offer::Clear));
    } else if ghost.is_answer && ghost.beneath().is_none() && is_covering() {
        editor.say("The answer lies over other cells.", Some(Offer::Clear));
    }
}

pub fn float(editor: &mut Editor, cells: Pattern, origin: Origin) -> Result<()> {
    let Parts { board, tools, collisions, viewport, .. } = editor.parts();
    collisions.forget();
    let rect = tools.float(cells, origin, board, viewport.camera())?;
    viewport.reveal(rect);
    editor.dismiss_notice();
    offer_room(editor);
    Ok(())
}
