//! The changes that a board can have, and which of them are valid.

use crate::analysis::Cell;
use crate::base::error::Result;
use crate::base::geometry::Rect;
use crate::editor::board::{Board, Ownership};
use crate::editor::playback::Move;
use crate::editor::tools::{Edit, Selection, Sketch};
use crate::format::saved::Saved;
use crate::pattern::{About, Document, Pattern, check_window};

pub enum Change {
    /// Some other cells at this generation.
    Draw(Vec<Cell>),
    /// All the cells at this generation, and what is selected then. `removed` counts those taken away by selection.
    Cells {
        pattern: Pattern,
        selection: Option<Selection>,
        removed: u128,
    },
    /// Another rule or grid at this generation.
    Rule(Document),
    /// Another name, author or comments, for the whole timeline.
    Describe(About),
    /// The solver's problem, which Undo takes back like cells.
    Sketch(Sketch),
    /// An edit that begins a new timeline.
    Restart(Document),
    /// The same, with a soup.
    Randomize(Document),
    /// Back to where the timeline began, without its edits.
    Reset(Document),
    Open(Box<Saved>, Ownership),
    /// A part of a trip through time.
    Move(Move),
    Undo,
    Redo,
}

impl From<Edit> for Change {
    fn from(edit: Edit) -> Self {
        match edit {
            Edit::Drawing(cells) => Self::Draw(cells),
            Edit::Sketch(sketch) => Self::Sketch(sketch),
            Edit::Pattern(pattern, selection) => Self::Cells { pattern, selection, removed: 0 },
            Edit::Start(document) => Self::Restart(document),
        }
    }
}

impl Change {
    /// Refuses cells that the grid, the rule or the memory cannot hold. A drawing keeps only the cells that it changes.
    pub(super) fn validated(self, board: &Board) -> Result<Self> {
        let (universe, rule) = (board.universe(), board.rule());
        Ok(match self {
            Self::Draw(mut cells) => {
                let area = board.area();
                cells.retain(|&(x, y, state)| area.contains(x, y) && universe.get(x, y) != state);
                for &(_, _, state) in &cells {
                    rule.check_state(state as u64)?;
                }
                if rule.needs_window() {
                    let drawn = cells.iter().map(|&(x, y, _)| Rect::new(x, y, 1, 1));
                    check_window(
                        drawn.chain(universe.bounds()).reduce(Rect::union).unwrap_or_default(),
                        rule,
                    )?;
                }
                Self::Draw(cells)
            }
            Self::Cells { pattern, selection, removed } => Self::Cells {
                pattern: universe.admitted(universe.document_with(pattern))?.pattern,
                selection,
                removed,
            },
            Self::Randomize(document) => Self::Randomize(universe.admitted(document)?),
            Self::Rule(document) => Self::Rule(universe.admitted(document)?),
            Self::Restart(document) => Self::Restart(universe.admitted(document)?),
            Self::Reset(document) => Self::Reset(universe.admitted(document)?),
            Self::Open(saved, ownership) => Self::Open(
                Box::new(Saved { document: universe.admitted(saved.document)?, ..*saved }),
                ownership,
            ),
            Self::Describe(_) | Self::Sketch(_) | Self::Move(_) | Self::Undo | Self::Redo => self,
        })
    }
}
