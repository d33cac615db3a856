//! Carries out a [`Command`]: each goes to the part that owns it, and what that asks for to `Editor::change`.

use super::alone::Alone;
use super::board::Ownership;
use super::change::{Change, Editor, Parts};
use super::circuits;
use super::command::Command;
use super::envelope::Envelope;
use super::grids::Grid;
use super::notice::Offer;
use super::opening;
use super::playback::{Purpose, parse_target};
use super::restarting::{go_to_last_drawing, reset, start_here};
use super::rules::set_rule;
use super::script::{Carried, Play};
use super::solving;
use super::tools::{Edit, Ghost, Origin, Selection, Tool, parse_position, upright_on_hexagons, write_text};
use super::viewport::across_tube;
use crate::base::error::{Result, refuse};
use crate::base::geometry::Rect;
use crate::format::view::{Fitting, View};
use crate::format::{self, saved::Saved};
use crate::pattern::{Document, Pattern, Turn};

/// Random fills no more of the plane than this many cells a side.
const LARGEST_SOUP: u64 = 2048;
/// The cells around what Select shows.
const FITTING_MARGIN: u64 = 16;
/// An arrow key pans by this share of the screen.
const PAN_SHARE: f64 = 0.125;

/// `seed` decides whatever is random.
pub fn execute(editor: &mut Editor, command: Command, seed: u64) -> Result<()> {
    if !command.lets_stroke_go_on() {
        let Parts { board, tools, director, .. } = editor.parts();
        director.carried = None;
        if let Some(edit) = tools.finish_stroke(board)? {
            editor.change(edit.into())?;
        }
    }
    if command.moves_time_at_once() {
        editor.tools.forget_cells();
    }
    if matches!(command, Command::Play { .. }) && !editor.playback.is_travelling() {
        editor.had_cells = editor.board().population() > 0;
    }
    let had_ghost = editor.tools.ghost().is_some();
    // A short way is gone at once, so that the next command finds the board there.
    let is_short_way = matches!(command, Command::Step | Command::Back | Command::Reset);
    let outcome =
        dispatch(editor, command, seed).and_then(|()| if is_short_way { editor.work(0.0) } else { Ok(()) });
    editor.inquiries.selection_is(editor.tools.settled_area());
    editor.collisions.follow(&editor.tools);
    if had_ghost
        && editor.tools.ghost().is_none()
        && editor
            .notice()
            .is_some_and(|notice| matches!(notice.offer, None | Some(Offer::Clear | Offer::Plane)))
    {
        editor.dismiss_notice();
    }
    outcome
}

fn dispatch(editor: &mut Editor, command: Command, seed: u64) -> Result<()> {
    let Parts { board, playback, tools, inquiries, collisions, envelope, viewport, director } =
        editor.parts();
    let projection = viewport.camera().projection();
    let mut edit: Option<Edit> = None;
    match command {
        Command::Play { .. } if tools.holds_time() => {}
        Command::Play { generations } => {
            collisions.is_playing = true;
            match director.play(board, playback.timeline(), generations as u64) {
                Play::Run(generations) => playback.play(board, generations)?,
                Play::StartAgain => playback.start_again(board),
            }
        }
        Command::Halt => {
            playback.halt();
            collisions.is_playing = false;
        }
        Command::Cancel => {
            playback.halt();
            inquiries.cancel();
            collisions.stop_search();
        }
        Command::Step => playback.step(board)?,
        Command::Back => playback.back(board)?,
        Command::GoTo { text } => match parse_target(&text, board.generation())? {
            start
                if start < playback.timeline().first() && start == playback.timeline().start().generation =>
            {
                reset(editor)?
            }
            target => playback.go_to(board, Purpose::Jump, target)?,
        },
        Command::Scrub { generation } => playback.scrub(board, generation),
        Command::FinishScrub => playback.end_trip(),
        Command::Reset => reset(editor)?,
        Command::StartHere => start_here(editor)?,
        Command::LastDrawing => go_to_last_drawing(editor)?,

        Command::Welcome => opening::welcome(editor)?,
        Command::Open { source, ownership, rule } => {
            let mut saved = source.read()?;
            if let Some(rule) = rule {
                saved = Saved { view: saved.view, ..Saved::bare(saved.document.adapted_to(&rule)?) };
            }
            opening::open(editor, saved, ownership)?;
        }
        Command::Describe { name, author, comments } => {
            let frame = board.about().frame.or_else(|| playback.timeline().start().pattern.bounds());
            let label_origin = board.about().next_label_origin(board.rule());
            editor.change(Change::Describe(format::about::typed(
                &name,
                &author,
                &comments,
                frame,
                label_origin,
            )?))?
        }
        Command::Label { index, text, position } => {
            let usual = tools
                .selected_area()
                .map(Rect::centre)
                .or(tools.cursor())
                .unwrap_or(viewport.camera().centre);
            let cell = position.as_deref().map_or(Ok(usual), parse_position)?;
            let (index, zoom) = (index.map(|index| index as usize), viewport.camera().cell_size());
            let about = director.with_label(index, cell, &text, zoom, playback.timeline())?;
            editor.change(Change::Describe(about))?
        }
        Command::RunScript { on } => director.switch(on, viewport),
        Command::Circuit { command } => circuits::execute(editor, command)?,
        Command::ForgetHistory => editor.forget_history(),
        Command::Clear => {
            let empty = Document::new(Pattern::default(), board.rule().clone());
            editor.change(Change::Restart(empty))?;
        }
        Command::Randomize { density } => randomize(editor, density, seed)?,
        Command::SetRule { rule: text, files, cut } => {
            let rule = files.read(&text, board.rule())?;
            let rule = if text.contains(':') { rule } else { rule.on(board.rule().topology) };
            set_rule(editor, rule, cut)?;
        }
        Command::SetGrid { grid, cut } => {
            let rule = board.rule().with_grid(&grid.map(Grid::suffix).unwrap_or_default())?;
            set_rule(editor, rule, cut)?;
            opening::offer_room(editor);
        }
        Command::EditRule { edit } => {
            let rule = board.rule().edited(&edit)?;
            set_rule(editor, rule, false)?;
        }
        Command::OpenWorld { world, name } => {
            let screen = viewport.camera().screen();
            let document = world.for_screen((screen.width, screen.height), &name, seed)?;
            let view = Some(View { fitting: Fitting::Whole, ..viewport.view() });
            opening::open(editor, Saved { view, ..Saved::bare(document) }, Ownership::Opened)?;
        }
        Command::Undo => editor.change(Change::Undo)?,
        Command::Redo => editor.change(Change::Redo)?,
        Command::DismissNotice => editor.dismiss_notice(),

        Command::SetTool { tool } => {
            (tools.tool, tools.brush) = (tool, tools.brush.filter(|_| tool == Tool::Pan))
        }
        Command::SetPen { state } => tools.set_pen(state, board),
        Command::SetMirror { mirror } => tools.set_mirror(mirror, board, viewport.camera()),
        Command::Press { x, y, hovers } => {
            let (cell, camera) = (projection.cell_at(x, y), viewport.camera());
            let can_carry = tools.tool == Tool::Select && tools.ghost().is_none();
            let may_ask = !hovers && tools.tool == Tool::Draw && tools.ghost().is_none();
            match can_carry.then(|| director.label_at((x, y), board, playback.timeline(), camera)).flatten() {
                Some(index) => director.carried = Some(Carried { index, from: cell, to: cell }),
                None => {
                    let kind = may_ask.then(|| inquiries.listed_kind_at(cell)).flatten();
                    if kind.is_some() && kind != inquiries.highlighted().map(|(lit, _)| *lit) {
                        inquiries.highlight(kind);
                        // This is a first tap, even on the cell that was drawn last.
                        tools.hover(None);
                    }
                    tools.press(cell, hovers, viewport.is_explaining || kind.is_some(), board, camera);
                }
            }
        }
        Command::Drag { x, y } => match &mut director.carried {
            Some(carried) => carried.to = projection.cell_at(x, y),
            None => tools.drag(projection.cell_at(x, y), board),
        },
        Command::Release => match director.put_down(playback.timeline()) {
            Some(about) => editor.change(Change::Describe(about?))?,
            None => edit = tools.release(board)?,
        },
        Command::Abandon => {
            director.carried = None;
            tools.abandon()
        }
        Command::Hover { x, y } => tools.hover(Some(projection.cell_at(x, y))),
        Command::Leave => tools.hover(None),
        Command::Arrow { dx, dy, stretch } => viewport.steer(|camera| {
            if !tools.nudge((dx as i64, dy as i64), stretch, board, camera) {
                let stride = camera.screen().width.min(camera.screen().height) as f64 * PAN_SHARE;
                camera.pan(dx as f64 * stride, dy as f64 * stride);
            }
        }),
        Command::ToggleCursor => viewport.steer(|camera| tools.toggle_cursor(board, camera)),
        Command::ToggleCell => edit = viewport.steer(|camera| tools.toggle_at_cursor(board, camera))?,
        Command::GoToCell { text } => {
            viewport.steer(|camera| tools.go_to(parse_position(&text)?, board, camera))?
        }

        Command::Paste { source } => opening::paste(editor, source.read()?)?,
        Command::Stamp { source } => opening::stamp(editor, &source.to_stamp()?, Origin::Stamp)?,
        Command::Write { text, drawn } => {
            let cells = match drawn {
                Some(drawn) => drawn.pattern()?,
                None => write_text(&text, viewport.room_for_text(board))?,
            };
            let cells = if board.rule().is_hexagonal() { upright_on_hexagons(&cells)? } else { cells };
            opening::float(editor, cells, Origin::Text)?
        }
        Command::OpenGhost => {
            if let Some(Origin::Pasted(saved)) = tools.ghost().map(|ghost| ghost.origin.clone()) {
                opening::open_pasted(editor, *saved)?;
            }
        }
        Command::SelectAll => tools.select(board.universe().bounds().map(Selection::new)),
        Command::SelectObject { .. } if tools.ghost().is_some() => {}
        Command::SelectObject { at } => {
            let Some(cell) = at.map(|(x, y)| projection.cell_at(x, y)).or(tools.focus()) else {
                refuse!(Argument, "Point at an object first, or put the cell cursor on it.");
            };
            tools.select(Alone::beside(board).object_at(cell, board)?.map(Selection::new))
        }
        Command::Shrink => tools.shrink(board)?,
        Command::Select { area: (x, y, width, height) } => {
            let area = Rect::new(x, y, width, height).checked()?.intersection(board.area());
            tools.select(area.map(Selection::new));
            if let Some(shown) = area.into_iter().chain(board.universe().bounds()).reduce(Rect::union) {
                viewport.steer(|camera| camera.fit(shown.widened(FITTING_MARGIN), 1.0));
            }
        }
        Command::Delete if tools.ghost().is_some() => tools.dismiss(),
        Command::Dismiss => tools.dismiss(),
        Command::Lift => tools.lift(board),
        Command::Place => edit = tools.place(board)?,
        Command::Delete => overwrite(editor, Pattern::erased, |_| Ok(Pattern::default()))?,
        Command::Crop => overwrite(editor, Pattern::clipped, |_| Ok(Pattern::default()))?,
        Command::Invert => edit = tools.rewrite(board, |cells, area| Ok(cells.inverted(area)))?,
        Command::Fill { density } => {
            overwrite(editor, Pattern::erased, |area| Pattern::random(area, density, seed))?
        }
        Command::Clockwise => {
            edit = tools.reshape(board, &|ghost| ghost.turned(Turn::Clockwise, board.rule()))?
        }
        Command::Anticlockwise => {
            edit = tools.reshape(board, &|ghost| ghost.turned(Turn::Anticlockwise, board.rule()))?
        }
        Command::FlipX => edit = tools.reshape(board, &|ghost| ghost.turned(Turn::FlipX, board.rule()))?,
        Command::FlipY => edit = tools.reshape(board, &|ghost| ghost.turned(Turn::FlipY, board.rule()))?,
        Command::NextPhase => {
            edit = tools.reshape(board, &|ghost| ghost.stepped(true, &Alone::beside(board)))?
        }
        Command::PreviousPhase => {
            edit = tools.reshape(board, &|ghost| ghost.stepped(false, &Alone::beside(board)))?
        }
        Command::SetPasteMode { mode } => tools.paste_mode = mode,
        Command::Park => tools.ghost_mut().into_iter().for_each(Ghost::park),
        Command::PutInPlace => {
            if let Some(Origin::Pasted(saved)) = tools.ghost().map(|ghost| ghost.origin.clone()) {
                let cells = saved.document.pattern.clone();
                let rect = cells.bounds().unwrap_or_default();
                viewport.reveal(tools.park(Ghost::new(cells, rect, Origin::Pasted(saved))));
            }
        }
        Command::LookAhead { generations } => collisions.look_ahead(generations as u64),
        Command::FindPlacements { wanted } => {
            playback.halt();
            tools.ghost_mut().into_iter().for_each(Ghost::park);
            collisions.find_placements(wanted, board, tools)?
        }
        Command::TakePlacement { index } => {
            if let Some(ghost) = collisions.placement(index as usize) {
                viewport.reveal(tools.park(ghost));
            }
        }

        Command::Solver { command } => solving::execute(editor, command)?,

        Command::Identify => {
            playback.halt();
            inquiries.identify(board, tools)?;
        }
        Command::Settle => {
            playback.halt();
            tools.select(None);
            inquiries.settle(board, playback.timeline());
        }
        Command::SetListingObjects { on } => inquiries.set_listing(on),
        Command::Highlight { kind } => {
            if let Some(area) = inquiries.highlight(kind.map(|kind| kind as usize)) {
                viewport.steer(|camera| camera.follow(area));
            }
        }

        Command::Resize { screen } => viewport.resize(screen),
        Command::SetLook { look } => viewport.set_look(look),
        Command::DropLinkedColours => viewport.set_linked_colours(Default::default()),
        Command::SetAmbient { on } => editor.set_ambient(on.then_some(seed)),
        Command::Fit => match tools.ghost() {
            Some(ghost) => viewport.fit_with(board, ghost.rect),
            None => viewport.fit(board),
        },
        Command::Pan { dx, dy } => viewport.steer(|camera| camera.pan(dx, dy)),
        Command::Zoom { doublings, about } => viewport.zoom_by(doublings, about),
        Command::SetAutoFit { on } => viewport.set_auto_fit(on),
        Command::SetExplaining { on } => viewport.is_explaining = on,
        Command::ShowEnvelope { on } => *envelope = on.then(|| Envelope::new(playback.timeline())),
        Command::SetPlotting { on } => playback.set_plotting(on),
        Command::SetColouring { colouring } => {
            (viewport.painter.colouring, viewport.painter.seed) = (colouring, seed as u32)
        }
        Command::SetStillness { on } => {
            director.is_still = on;
            director.switch(!director.is_off(), viewport);
        }
        Command::SetMemoryCap { megabytes } => editor.memory_cap = (megabytes.clamp(16, 2048) as usize) << 20,

        // Lessons are the workbench's part.
        Command::Practise { .. } | Command::ToggleSocket { .. } => {}
    }
    edit.map_or(Ok(()), |edit| editor.change(edit.into()))
}

/// Keeps a part of the board by its selected area, and adds new cells to that.
fn overwrite(
    editor: &mut Editor,
    keep: fn(&Pattern, Rect) -> Pattern,
    add: impl FnOnce(Rect) -> Result<Pattern>,
) -> Result<()> {
    let mut removed = 0;
    let edit = editor.tools.rewrite(editor.board(), |cells, area| {
        let kept = keep(cells, area);
        removed = cells.population() - kept.population();
        Ok(kept.overlaid(&add(area)?))
    })?;
    let Some(Edit::Pattern(pattern, selection)) = edit else { return Ok(()) };
    editor.change(Change::Cells { pattern, selection, removed })
}

/// Replaces the board with a soup: all of a grid, or the middle of the view on the plane.
fn randomize(editor: &mut Editor, density: f64, seed: u64) -> Result<()> {
    let (rule, view) = (editor.board().rule().clone(), editor.viewport.camera().area());
    let side = |length: u64| (length / 4 * 3).clamp(1, LARGEST_SOUP);
    let (soup, (x, y)) = (Rect::centred(side(view.width), side(view.height)), view.centre());
    let in_view = across_tube(Rect { x: soup.x + x, y: soup.y + y, ..soup }, editor.board());
    let area = rule.finite_grid().map_or(in_view, |grid| grid.rect());
    editor.change(Change::Randomize(Document::new(Pattern::random(area, density, seed)?, rule)))?;
    if view.width > LARGEST_SOUP * 4 {
        let Parts { board, viewport, .. } = editor.parts();
        viewport.fit(board);
    }
    Ok(())
}
