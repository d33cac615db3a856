//! Rules as the page names and changes them, and their states as it shows them.

use super::board::Board;
use super::change::{Change, Editor};
use super::grids;
use super::notice::Offer;
use crate::base::error::{Result, refuse};
use crate::base::geometry::Rect;
use crate::base::wording::counted;
use crate::pattern::{Document, Pattern};
use crate::render::Painter;
use crate::rule::{Options, Rule, Topology, Transition};
use serde::{Deserialize, Serialize};
use tsify::Tsify;

/// In cells a side.
const LARGEST_SPECIMEN: u64 = 400;

/// The names and texts of the visitor's rule files that a rule or a pattern has asked for.
#[derive(Clone, Debug, Default, Deserialize, Tsify)]
pub struct RuleFiles(pub Vec<(String, String)>);

impl RuleFiles {
    /// The board's own rule file is known too, unless one of these has its name.
    pub fn read(self, text: &str, present: &Rule) -> Result<Rule> {
        Rule::read(text, &present.known_to(&Options::default()).with_files(self.0))
    }
}

/// Unless `may_lose_cells`, it refuses a rule or a grid that has no place for some of the cells.
pub fn set_rule(editor: &mut Editor, rule: Rule, may_lose_cells: bool) -> Result<()> {
    let board = editor.board();
    if rule == *board.rule() {
        return Ok(());
    }
    let (name, last) = (rule.name().unwrap_or(rule.spelling()).to_owned(), rule.last_state());
    let stateless = match last < board.rule().last_state() {
        true => board.pattern().recoloured(&|state| (state > last) as u8).population(),
        false => 0,
    };
    // Dying cells are about to go anyway.
    let are_dying = board.rule().is_life_like() || matches!(board.rule().transition(), Transition::Range(_));
    if stateless > 0 && !are_dying && !may_lose_cells {
        let fate = if board.rule().has_trails() { "lose their marks" } else { "be erased" };
        refuse!(DoesNotFit, "{name} has fewer states, so {} would {fate}.", counted(stateless, "cell"));
    }
    let (document, cut) = grids::refitted(&board.document(), rule)?;
    if let (1.., false, Some(grid), Some(bounds)) =
        (cut, may_lose_cells, document.rule.topology, board.universe().bounds())
    {
        let (size, room) =
            (format!("{}×{}", bounds.width, bounds.height), format!("{}×{}", grid.width, grid.height));
        let all = cut + document.pattern.population();
        refuse!(
            DoesNotFit,
            "The pattern is {size} cells. A {room} grid would cut off {cut} of its {all} cells."
        );
    }
    editor.change(Change::Rule(document))?;
    if stateless > 0 && are_dying && editor.notice().is_none() {
        editor.say(
            &format!("{name} has fewer states, so {} went.", counted(stateless, "dying cell")),
            Some(Offer::Undo),
        );
    }
    Ok(())
}

/// How Life Lab itself reads the name of one of the visitor's rule files.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum NameUse {
    Free,
    /// The file takes the place of a built-in rule, so nothing will ask for it.
    BuiltIn,
    /// It spells a rule, so the file could never run.
    Spelling,
}

impl NameUse {
    pub fn of(name: &str) -> Self {
        match name.parse::<Rule>() {
            Ok(_) if Rule::is_spelling(name) => Self::Spelling,
            Ok(_) => Self::BuiltIn,
            Err(_) => Self::Free,
        }
    }
}

#[derive(Serialize, Tsify)]
pub struct State {
    pub name: String,
    pub rgb: [u8; 3],
}

/// Every state but 0, in the colour that the board gives it.
pub fn states(board: &Board, painter: &Painter) -> Vec<State> {
    let (rule, palette) = (board.rule(), painter.palette(board.rule(), 0));
    let shading = painter.shading(rule);
    let state = |state| {
        let [red, green, blue, _] = palette.colours[shading.of(state) as usize];
        State { name: rule.state_name(state), rgb: [red, green, blue] }
    };
    (1..=rule.last_state()).map(state).collect()
}

/// A built-in rule comes under a new name, so that patterns which name the original keep their meaning.
pub fn text_to_edit(rule: &Rule) -> Option<String> {
    let text = &rule.file()?.text;
    Some(if rule.own_text().is_some() { text.clone() } else { text.replacen("@RULE ", "@RULE My", 1) })
}

/// The cells that nearby rules start from, on a torus that a small picture can show. An empty board gives a soup.
pub fn specimen(editor: &Editor) -> Result<Document> {
    let (board, cells) = (editor.board(), editor.tools.subject(editor.board()));
    let (least, most) = (16 + 16 * board.rule().reach() as u64, 64 + 24 * board.rule().reach() as u64);
    let in_view = cells.pattern.clipped(editor.viewport.camera().area()).bounds();
    let bounds = if editor.tools.selection().is_some() {
        cells.pattern.bounds()
    } else {
        in_view.or(cells.pattern.bounds())
    };
    let needed = bounds.map_or(most, |bounds| bounds.width.max(bounds.height));
    // An object is kept whole as far as it can be, as it must be seen to work.
    let most = if editor.tools.selection().is_some() { most.max(LARGEST_SPECIMEN) } else { most };
    let side = needed.saturating_add(least).min(most);
    let torus = Topology::torus(side, side)?;
    let pattern = match bounds.map(Rect::centre) {
        Some((x, y)) => cells
            .pattern
            .clipped(Rect::new(x, y, 1, 1).widened(side / 2))
            .moved(-x, -y)?
            .clipped(torus.rect()),
        None => Pattern::random(torus.rect(), 0.35, 0)?,
    };
    Ok(Document { generation: cells.generation % 2, ..Document::new(pattern, cells.rule.on(Some(torus))) })
}
