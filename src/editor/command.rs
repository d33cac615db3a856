//! All that the page can tell the editor to do. A new command is a variant here, its match arm in execute.rs,
//! and its control in www/app/actions/commands.ts. Points and distances are in device pixels.

use super::board::Ownership;
use super::circuits::CircuitCommand;
use super::collisions::Wanted;
use super::grids::Grid;
use super::opening::Source;
use super::rules::RuleFiles;
use super::solving::SolverCommand;
use super::tools::{DrawnText, Mirror, Tool};
use crate::explorer::World;
use crate::pattern::PasteMode;
use crate::render::{Colouring, Look, Screen};
use crate::rule::RuleEdit;

#[derive(Clone, Debug, serde::Deserialize, tsify::Tsify)]
#[serde(rename_all = "camelCase", rename_all_fields = "camelCase")]
#[tsify(large_number_types_as_bigints)]
pub enum Command {
    // Time
    /// One frame's generations.
    Play {
        generations: f64,
    },
    Halt,
    /// Stops any jump or inquiry.
    Cancel,
    Step,
    Back,
    /// To a generation as a person typed it.
    GoTo {
        text: String,
    },
    /// Until it is finished, all scrubbing is one step for Undo.
    Scrub {
        generation: u64,
    },
    FinishScrub,
    Reset,
    /// Makes the present what Reset goes back to.
    StartHere,
    /// To the generation of the latest edit of cells, also if Reset has just dropped it.
    LastDrawing,

    // The whole board
    Welcome,
    /// `rule` is in place of the pattern's own, and may be only a grid.
    Open {
        source: Source,
        ownership: Ownership,
        rule: Option<String>,
    },
    Describe {
        name: String,
        author: String,
        comments: String,
    },
    /// With no index it is a new label, and with no text it is removed. With no position it goes in the middle
    /// of the selection, or else at the cursor, or else in the middle of the view.
    Label {
        index: Option<u32>,
        text: String,
        position: Option<String>,
    },
    RunScript {
        on: bool,
    },
    Circuit {
        command: CircuitCommand,
    },
    ForgetHistory,
    Clear,
    Randomize {
        density: f64,
    },
    /// Keeps the grid unless the rule names one. Only with `cut` may cells be lost to the new grid or states.
    SetRule {
        rule: String,
        files: RuleFiles,
        cut: bool,
    },
    /// No grid means the plane.
    SetGrid {
        grid: Option<Grid>,
        cut: bool,
    },
    EditRule {
        edit: RuleEdit,
    },
    /// Opens a rule on a start of its own.
    OpenWorld {
        world: World,
        name: String,
    },
    Undo,
    Redo,
    DismissNotice,

    // Pointer and keys
    SetTool {
        tool: Tool,
    },
    SetPen {
        state: u8,
    },
    SetMirror {
        mirror: Mirror,
    },
    /// `hovers` says that the pointer can move without pressing, as a mouse can.
    Press {
        x: f64,
        y: f64,
        hovers: bool,
    },
    Drag {
        x: f64,
        y: f64,
    },
    Release,
    /// Takes back a gesture that turned out to be the start of a pinch.
    Abandon,
    Hover {
        x: f64,
        y: f64,
    },
    Leave,
    /// Moves the ghost, or else the cursor, or else the view. `stretch` selects.
    Arrow {
        dx: i8,
        dy: i8,
        stretch: bool,
    },
    ToggleCursor,
    ToggleCell,
    /// Takes the ghost's top-left, or else the cursor, to a position as a person typed it.
    GoToCell {
        text: String,
    },

    // Selection and ghost
    Paste {
        source: Source,
    },
    Stamp {
        source: Source,
    },
    /// The page has `drawn` a text whose letters the built-in font lacks.
    Write {
        text: String,
        drawn: Option<DrawnText>,
    },
    /// Opens what was pasted as a new board, with its own rule.
    OpenGhost,
    SelectAll,
    /// At a point, or else at the cursor or the pointer.
    SelectObject {
        at: Option<(f64, f64)>,
    },
    Shrink,
    /// Also shows it, with all the cells.
    Select {
        area: (i64, i64, u64, u64),
    },
    Dismiss,
    Lift,
    Place,
    Delete,
    Crop,
    Invert,
    Fill {
        density: f64,
    },
    Clockwise,
    Anticlockwise,
    FlipX,
    FlipY,
    NextPhase,
    PreviousPhase,
    SetPasteMode {
        mode: PasteMode,
    },
    Park,
    /// Parks what was pasted where it was copied from.
    PutInPlace,
    /// How far the forecast looks. With 0 there is none.
    LookAhead {
        generations: u32,
    },
    FindPlacements {
        wanted: Wanted,
    },
    TakePlacement {
        index: u32,
    },

    Solver {
        command: SolverCommand,
    },

    // Inquiries
    Identify,
    Settle,
    /// Whether the verdict's objects are on show.
    SetListingObjects {
        on: bool,
    },
    Highlight {
        kind: Option<u32>,
    },

    // The view, and settings
    Resize {
        screen: Screen,
    },
    SetLook {
        look: Look,
    },
    /// Lets go of the colours that came with a link.
    DropLinkedColours,
    /// Whether play sows new cells when the board goes quiet.
    SetAmbient {
        on: bool,
    },
    Fit,
    Pan {
        dx: f64,
        dy: f64,
    },
    /// About a point, or else the middle.
    Zoom {
        doublings: f64,
        about: Option<(f64, f64)>,
    },
    SetAutoFit {
        on: bool,
    },
    SetExplaining {
        on: bool,
    },
    ShowEnvelope {
        on: bool,
    },
    SetPlotting {
        on: bool,
    },
    /// Colourful gets new colours each time.
    SetColouring {
        colouring: Colouring,
    },
    SetMemoryCap {
        megabytes: u32,
    },
    /// Whether the reader prefers reduced motion.
    SetStillness {
        on: bool,
    },

    /// Puts a part into a lesson's puzzle, or takes it out.
    ToggleSocket {
        index: u32,
    },
    /// Puts the board aside for a lesson's, or with no lesson brings it back.
    Practise {
        lesson: Option<u32>,
        /// From an earlier visit.
        attempt: Option<Source>,
    },
}

impl Command {
    /// Whether it can happen in the middle of a stroke. Any other command first ends the stroke.
    pub(super) fn lets_stroke_go_on(&self) -> bool {
        use Command::*;
        matches!(
            self,
            Play { .. }
                | Halt
                | Drag { .. }
                | Release
                | Abandon
                | Hover { .. }
                | Leave
                | DismissNotice
                | Resize { .. }
                | SetLook { .. }
                | Pan { .. }
                | Zoom { .. }
                | SetPlotting { .. }
        )
    }

    /// Whether it cannot wait for lifted cells to be put down.
    pub(super) fn moves_time_at_once(&self) -> bool {
        matches!(
            self,
            Self::Step
                | Self::Back
                | Self::Reset
                | Self::LastDrawing
                | Self::GoTo { .. }
                | Self::Scrub { .. }
                | Self::Settle
        )
    }
}
