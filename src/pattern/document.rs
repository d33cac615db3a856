//! A pattern with all that a file says about it.

use super::Pattern;
use crate::error::{Result, refuse};
use crate::geometry::Rect;
#[cfg(feature = "page")]
use crate::rule::Options;
use crate::rule::{BOUNDARY, LONGEST_SIDE, Rule};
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

/// An endless grid that is run as a growing finite one holds at most this many cells.
const MOST_CELLS_IN_WINDOW: u128 = 1 << 27;

/// Refuses an extent that is too large to run as a finite grid.
pub fn check_window(extent: Rect, rule: &Rule) -> Result<()> {
    let grid = rule.topology.map_or((0, 0), |grid| (grid.width as u64, grid.height as u64));
    let (width, height) = (extent.width.max(grid.0), extent.height.max(grid.1));
    if width.max(height) > LONGEST_SIDE || width as u128 * height as u128 > MOST_CELLS_IN_WINDOW {
        refuse!(
            Limit,
            "The pattern is spread too wide for the rule {rule}: the limit is 2^27 cells of space, and 2^20 a side."
        );
    }
    Ok(())
}

impl Document {
    pub fn new(pattern: Pattern, rule: Rule) -> Self {
        Self { pattern, rule, generation: 0, about: Arc::default() }
    }

    /// Refuses cells outside the grid and states outside the rule.
    pub fn checked(self) -> Result<Self> {
        self.rule.check_grid()?;
        if let (Some(topology), Some(bounds)) = (self.rule.topology, self.pattern.bounds())
            && !topology.rect().encloses(bounds)
        {
            let (pattern, grid) = ((bounds.width, bounds.height), (topology.width, topology.height));
            let fault = if pattern.0 > topology.rect().width || pattern.1 > topology.rect().height {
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
        if self.rule.needs_window() {
            check_window(self.pattern.bounds().unwrap_or_default(), &self.rule)?;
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
        let rule = match text.strip_prefix(':') {
            Some(grid) => self.rule.with_grid(grid)?,
            None => Rule::read(text, &self.rule.known_to(&Options::default().marks(true)))?,
        };
        if !text.contains(':') {
            return Ok(self.under(rule.on(self.rule.topology)));
        }
        Self { pattern: self.pattern.centred()?, ..self.clone() }.under(rule).checked()
    }

    /// The same cells under another rule. Leaving History or Super, or going from Super to History, a cell
    /// whose mark is lost is just alive or dead. Otherwise cells in states that the rule lacks become dead.
    pub fn under(&self, rule: Rule) -> Self {
        let last = rule.last_state();
        let pattern = match (self.rule.has_trails(), rule.has_trails()) {
            (true, false) => self.pattern.recoloured(&|state| state % 2),
            _ if last >= self.rule.last_state() => self.pattern.clone(),
            (true, true) => self.pattern.recoloured(&|state| if state > last { state % 2 } else { state }),
            (false, _) => self.pattern.recoloured(&|state| if state > last { 0 } else { state }),
        };
        Self { pattern, rule, ..self.clone() }
    }

    /// Under the two-state rule of History or Super, unless that would change what happens.
    pub fn without_trails(&self) -> Self {
        let is_exact =
            self.rule.has_trails() && self.pattern.recoloured(&|state| (state == BOUNDARY) as u8).is_empty();
        if is_exact { self.under(self.rule.without_trails()) } else { self.clone() }
    }
}
