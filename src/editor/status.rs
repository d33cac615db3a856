//! All that the page shows around the board. Its controls derive from this, and keep no copy.

use super::board::Provenance;
use super::change::Editor;
use super::circuits::{self, CircuitStatus};
use super::collisions::PlacementsStatus;
use super::grids::Grid;
use super::notice::Notice;
use super::practice::{Practice, PracticeStatus};
use super::script::{Cue, ScriptStatus};
use super::solving::SketchStatus;
use super::tools::{Mirror, Origin, Tool};
use crate::base::job::Progress;
use crate::pattern::PasteMode;
use crate::render::{Colouring, Look};
use serde::Serialize;
use tsify::Tsify;

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
#[tsify(large_number_types_as_bigints)]
pub struct Status {
    pub generation: u64,
    pub population: u128,
    pub name: String,
    pub has_description: bool,
    pub script: Option<ScriptStatus>,
    pub circuit: Option<CircuitStatus>,
    pub cue: Option<Cue>,
    pub rule: RuleStatus,
    pub grid: Option<Grid>,
    /// Where Reset leads, and the ends of the timeline.
    pub start: u64,
    pub first: u64,
    pub end: u64,
    /// The generation of the latest edit of cells after the start.
    pub last_drawing: Option<u64>,
    pub can_undo: bool,
    pub can_redo: bool,
    pub notice: Option<Notice>,
    /// Of the visitor's own board, also during a lesson.
    pub storage: StorageStatus,

    pub tool: Tool,
    pub pen: u8,
    pub mirror: Mirror,
    /// Its width and height.
    pub selection: Option<(u64, u64)>,
    pub ghost: Option<GhostKind>,
    pub cursor: Option<CursorStatus>,
    /// The cell at the cursor, or else at the pointer.
    pub focus: Option<(i64, i64)>,
    /// The top-left and the size of the ghost, or else of the selection.
    pub area: Option<(i64, i64, u64, u64)>,
    pub is_parked: bool,
    pub paste_mode: PasteMode,
    /// What would come of placing the ghost. It is empty until that is known.
    pub forecast: Option<String>,
    pub looks_ahead: u32,
    /// How many cells wide a line of text may be.
    pub room_for_text: f64,
    pub placements: Option<PlacementsStatus>,
    pub sketch: SketchStatus,

    pub look: Look,
    pub colouring: Colouring,
    pub auto_fit: bool,
    pub is_explaining: bool,
    pub is_ambient: bool,
    /// While the envelope is shown: the generation that it has come to.
    pub envelope: Option<u64>,
    /// In CSS pixels.
    pub cell_size: f64,

    /// Whether there is more to do, and whether that is a move through time.
    pub has_work: bool,
    pub is_moving: bool,
    /// What a person is waiting for.
    pub busy: Option<Progress>,
    /// While there is a verdict to ask for: a number that is new for each.
    pub verdict: Option<u32>,
    pub highlight: Option<u32>,
    pub plot: Option<PlotStatus>,
    pub practice: Option<PracticeStatus>,
    /// What the cells take, and the whole WebAssembly memory.
    pub bytes: f64,
    pub heap_bytes: f64,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct RuleStatus {
    pub spelling: String,
    pub name: Option<String>,
    pub last_state: u8,
    /// Birth and survival as bit sets, if the count of neighbours alone decides.
    pub counts: Option<[u16; 2]>,
    pub neighbours: u32,
    pub is_hexagonal: bool,
    /// For a rule file: a hash of its text, which can change under one name.
    pub file: Option<u32>,
}

#[derive(Serialize, Tsify)]
pub struct StorageStatus {
    pub provenance: Provenance,
    /// New for each change of the board, and of the view.
    pub revision: u32,
    pub view: u32,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum GhostKind {
    Lifted,
    Earlier,
    Pasted,
    Stamp,
    Text,
}

#[derive(Serialize, Tsify)]
#[tsify(large_number_types_as_bigints)]
pub struct CursorStatus {
    pub x: i64,
    pub y: i64,
    pub state: u8,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
#[tsify(large_number_types_as_bigints)]
pub struct PlotStatus {
    /// Generations since the timeline's first, and the population then.
    pub samples: Vec<[f64; 2]>,
    /// No generation up to this one was passed without being counted.
    pub counted_to: u64,
}

impl StorageStatus {
    pub fn of(editor: &Editor) -> Self {
        Self {
            provenance: editor.provenance(),
            revision: editor.revision(),
            view: editor.viewport.fingerprint(),
        }
    }
}

impl Status {
    pub fn of(editor: &Editor, storage: StorageStatus, practice: Option<&Practice>) -> Self {
        let (board, timeline) = (editor.board(), editor.playback.timeline());
        let (rule, about) = (board.rule(), board.about());
        let Editor { playback, tools, inquiries, collisions, viewport, .. } = editor;
        let sample =
            |&(generation, population): &(u64, f64)| [(generation - timeline.first()) as f64, population];
        Self {
            generation: board.generation(),
            population: board.population(),
            name: if practice.is_some() { "Practice board".to_owned() } else { about.name.clone() },
            has_description: !about.author.is_empty() || !about.comments.is_empty(),
            script: editor.director.status(),
            circuit: circuits::status(editor),
            cue: editor.director.cue(),
            rule: RuleStatus {
                spelling: rule.spelling().to_owned(),
                name: rule.name().map(str::to_owned),
                last_state: rule.last_state(),
                counts: rule.counts(),
                neighbours: rule.neighbourhood().size(),
                is_hexagonal: rule.is_hexagonal(),
                file: rule.file().map(|file| file.fingerprint),
            },
            grid: rule.topology.map(Grid::of),
            start: timeline.start().generation,
            first: timeline.first(),
            end: timeline.end(),
            last_drawing: timeline.last_drawing(),
            can_undo: editor.history().can_undo(),
            can_redo: editor.history().can_redo(),
            notice: editor.notice().cloned(),
            storage,
            tool: tools.tool,
            pen: tools.pen(),
            mirror: tools.symmetry().mirror,
            selection: tools.selected_area().map(|area| (area.width, area.height)),
            ghost: tools.ghost().map(|ghost| match ghost.origin {
                Origin::Lifted { .. } => GhostKind::Lifted,
                Origin::Earlier { .. } => GhostKind::Earlier,
                Origin::Pasted(_) => GhostKind::Pasted,
                Origin::Stamp => GhostKind::Stamp,
                Origin::Text => GhostKind::Text,
            }),
            cursor: tools.cursor().map(|(x, y)| CursorStatus { x, y, state: board.universe().get(x, y) }),
            focus: tools.focus().filter(|&(x, y)| board.area().contains(x, y)),
            area: tools
                .ghost()
                .map(|ghost| ghost.rect)
                .or(tools.selected_area())
                .map(|area| (area.x, area.y, area.width, area.height)),
            is_parked: tools.ghost().is_some_and(|ghost| ghost.is_parked),
            paste_mode: tools.paste_mode,
            forecast: collisions
                .subject(tools)
                .map(|_| collisions.forecast().map_or("", |(sentence, _)| sentence).to_owned()),
            room_for_text: viewport.room_for_text(board) as f64,
            looks_ahead: collisions.generations() as u32,
            placements: collisions.status(),
            sketch: SketchStatus::of(tools),
            envelope: editor.envelope.as_ref().map(|envelope| envelope.generation()),
            look: viewport.painter.look,
            colouring: viewport.painter.colouring,
            auto_fit: viewport.auto_fit(),
            is_explaining: viewport.is_explaining,
            is_ambient: editor.is_ambient(),
            cell_size: viewport.camera().cell_size(),
            has_work: editor.has_work() || practice.is_some_and(Practice::has_work),
            is_moving: editor.is_moving(),
            busy: playback.progress(board).or_else(|| inquiries.progress()).or_else(|| collisions.progress()),
            verdict: inquiries.verdict_number(),
            highlight: inquiries.highlighted().map(|(kind, _)| *kind as u32),
            plot: playback.is_plotting().then(|| PlotStatus {
                samples: timeline.plot.samples().iter().map(sample).collect(),
                counted_to: timeline.plot.counted_to(),
            }),
            practice: practice.map(Practice::status),
            bytes: board.engine().bytes() as f64,
            heap_bytes: heap_bytes(),
        }
    }
}

fn heap_bytes() -> f64 {
    cfg_select! {
        target_arch = "wasm32" => { core::arch::wasm32::memory_size(0) as f64 * 65536.0 }
        _ => { 0.0 }
    }
}
