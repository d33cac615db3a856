//! Golly's rule files: automata of up to 256 states, given as data.
//!
//! A file is cut into `sections`. A `@TREE` is read as it stands; a `@TABLE` is read by `table` and turned
//! into the same kind of [`Tree`] by `compile`, so the engines know one form only.

mod appearance;
mod built_in;
mod compile;
mod icons;
mod neighbours;
mod sections;
mod table;
#[cfg(all(test, not(target_arch = "wasm32")))]
mod tests;
mod tree;

pub use appearance::Appearance;
pub use built_in::built_in;
pub use icons::Icons;
pub use neighbours::Neighbours;
pub use tree::Tree;

use crate::base::error::{Result, refuse};
use sections::{Section, find, sections, with_plain_line_ends};
use table::Table;

/// The longest rule file, in megabytes.
const MAX_MEGABYTES: usize = 16;

/// A rule file, ready to run and to draw.
#[derive(Debug)]
pub struct RuleFile {
    /// The name that patterns know it by.
    pub name: String,
    /// Whole and self-contained: reading it again gives the same rule.
    pub text: String,
    /// How many states a cell has, from 2 to 256.
    pub states: u16,
    /// The cells that the rule looks at.
    pub neighbours: Neighbours,
    /// The next state of every neighbourhood.
    pub tree: Tree,
    /// The colours, names and icons of the states.
    pub appearance: Appearance,
    /// A hash of the text.
    pub fingerprint: u32,
}

/// Whether a text begins as a rule file does: with a section, or as the bare body of a table or a tree.
pub fn begins_as_rule_file(text: &str) -> bool {
    let first = text.lines().map(str::trim).find(|line| !line.is_empty() && !line.starts_with('#'));
    first.is_some_and(|line| {
        ["@RULE", "@TABLE", "@TREE"].iter().any(|heading| line.starts_with(heading))
            || Section::bare(&format!("{line}\n")).is_some()
    })
}

impl RuleFile {
    /// Reads a `.rule` file, or the bare body that a `.table` or `.tree` file holds. The colours, names and
    /// icons that it lacks are taken from `shared`, the text of its family's `-shared.rule`.
    pub fn read(name: &str, text: &str, shared: Option<&str>) -> Result<RuleFile> {
        let shared = shared.unwrap_or_default();
        if text.len() + shared.len() > MAX_MEGABYTES << 20 {
            refuse!(Limit, "A rule file can be at most {MAX_MEGABYTES} MB long.");
        }
        if name.contains(char::is_control) {
            refuse!(Rule, "A rule file’s name cannot hold a control character.");
        }
        let (text, shared) = (with_plain_line_ends(text), with_plain_line_ends(shared));
        let mut whole = format!("@RULE {name}\n");

        let definition = match sections(&text).find(|section| matches!(section.heading, "@TABLE" | "@TREE")) {
            Some(section) => section,
            None => {
                let Some(section) = Section::bare(&text) else {
                    refuse!(Rule, "The rule file has neither a @TABLE nor a @TREE section.");
                };
                whole.push_str(section.heading);
                whole.push('\n');
                section
            }
        };
        let (states, neighbours, tree) = if definition.heading == "@TREE" {
            tree::read(definition)?
        } else {
            let table = Table::read(definition)?;
            (table.states, table.neighbours, compile::compile(&table)?)
        };

        for (index, section) in sections(&text).enumerate() {
            // Section 0 is what stands before any heading. The file's own title gives way to ours.
            let is_title = index == 1 && section.heading == "@RULE" && definition.line > 0;
            whole.push_str(if is_title { section.body } else { section.text });
        }
        for heading in ["@COLORS", "@NAMES", "@ICONS"] {
            if let (None, Some(section)) = (find(&text, heading), find(&shared, heading)) {
                whole.push_str(section.text);
            }
        }
        Ok(RuleFile {
            appearance: Appearance::read(&whole, states.into()),
            fingerprint: std::hash::BuildHasher::hash_one(&rustc_hash::FxBuildHasher, &whole) as u32,
            name: name.to_owned(),
            text: whole,
            states,
            neighbours,
            tree,
        })
    }
}
