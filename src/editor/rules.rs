//! Rules as the page names them, and their states as it shows them.

use super::board::Board;
use crate::base::error::Result;
use crate::render::Painter;
use crate::rule::{Options, Rule};
use serde::{Deserialize, Serialize};
use tsify::Tsify;

/// The names and texts of the visitor's rule files that a rule or a pattern has asked for.
#[derive(Clone, Debug, Default, Deserialize, Tsify)]
pub struct RuleFiles(pub Vec<(String, String)>);

impl RuleFiles {
    /// The board's own rule file is known too, unless one of these has its name.
    pub fn read(self, text: &str, present: &Rule) -> Result<Rule> {
        Rule::read(text, &present.known_to(&Options::default().marks(true)).with_files(self.0))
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
