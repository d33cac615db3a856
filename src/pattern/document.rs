//! A pattern with all that a file says about it.

use super::Pattern;
use crate::error::{Result, refuse};
use crate::rule::Rule;
use std::sync::Arc;

/// What people wrote about a pattern. Each string is one line.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct About {
    pub name: String,
    pub author: String,
    pub comments: Vec<String>,
}

#[cfg(feature = "page")]
impl About {
    /// The comments as text to read: LifeViewer's `[[ scripts ]]` are left out.
    pub fn description(&self) -> String {
        let text = self.comments.join("\n");
        let mut rest = text.as_str();
        let mut shown = String::new();
        while let Some((before, (_, after))) =
            rest.split_once("[[").and_then(|(before, script)| Some((before, script.split_once("]]")?)))
        {
            shown += before;
            rest = after;
        }
        (shown + rest).trim().to_owned()
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Document {
    pub pattern: Pattern,
    pub rule: Rule,
    pub generation: u64,
    pub about: Arc<About>,
}

impl Document {
    pub fn new(pattern: Pattern, rule: Rule) -> Self {
        Self { pattern, rule, generation: 0, about: Arc::default() }
    }

    /// Refuses cells outside the grid and states outside the rule.
    pub fn checked(self) -> Result<Self> {
        if let (Some(topology), Some(bounds)) = (self.rule.topology, self.pattern.bounds())
            && !topology.rect().encloses(bounds)
        {
            let (pattern, grid) = ((bounds.width, bounds.height), (topology.width, topology.height));
            let fault = if pattern.0 > grid.0 as u64 || pattern.1 > grid.1 as u64 {
                "does not fit"
            } else {
                "lies partly outside"
            };
            refuse!(
                DoesNotFit,
                "The pattern, {}×{} cells, {fault} the {}×{} grid.",
                pattern.0,
                pattern.1,
                grid.0,
                grid.1
            );
        }
        let (state, last) = (self.pattern.last_state(), self.rule.last_state());
        if state > last {
            refuse!(
                Format,
                "The pattern has cells in state {state}, but the rule {} has only states 0 to {last}.",
                self.rule.spelling()
            );
        }
        Ok(self)
    }

    /// The same pattern under a rule as written, in the middle of any grid that the rule names.
    /// A grid alone, such as `:T64,48`, keeps the rule.
    #[cfg(feature = "page")]
    pub fn adapted_to(&self, text: &str) -> Result<Self> {
        let rule: Rule = if text.starts_with(':') {
            format!("{}{text}", self.rule.spelling()).parse()?
        } else {
            text.parse()?
        };
        if !text.contains(':') {
            return Ok(self.under(rule.on(self.rule.topology)));
        }
        Self { pattern: self.pattern.centred()?, ..self.clone() }.under(rule).checked()
    }

    /// The same cells under another rule. Dying cells in states that it lacks become dead.
    pub fn under(&self, rule: Rule) -> Self {
        let last = rule.last_state();
        let pattern = match last < self.rule.last_state() {
            true => self.pattern.recoloured(&|state| if state > last { 0 } else { state }),
            false => self.pattern.clone(),
        };
        Self { pattern, rule, ..self.clone() }
    }
}
