//! A pattern with all that a file says about it.

use super::Pattern;
use crate::base::error::{Result, refuse};
use crate::base::geometry::Rect;
use crate::rule::Options;
use crate::rule::{BOUNDARY, LONGEST_SIDE, Rule};
use std::sync::Arc;

/// What people wrote about a pattern. Each string is one line.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct About {
    pub name: String,
    pub author: String,
    pub comments: Vec<String>,
    /// With a script among the comments: the box that its positions count from.
    pub frame: Option<Rect>,
    /// The cell that its labels count from, if that is not the box's top-left.
    pub label_origin: Option<(i64, i64)>,
}

impl About {
    /// In a file, labels count from the centre of a bounded grid.
    pub fn label_origin_under(rule: &Rule) -> Option<(i64, i64)> {
        rule.topology.map(|_| (0, 0))
    }

    /// [`Self::label_origin`], or what it would be for a first script.
    pub fn next_label_origin(&self, rule: &Rule) -> Option<(i64, i64)> {
        if self.frame.is_some() { self.label_origin } else { Self::label_origin_under(rule) }
    }
}

pub const MOST_COMMENT_BYTES: usize = 16 << 20;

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
    pub fn adapted_to(&self, text: &str) -> Result<Self> {
        self.adapted_with(text, &Options::default())
    }

    /// The same, with rule files. Cells that are on that grid already stay where they are.
    pub fn adapted_with(&self, text: &str, options: &Options) -> Result<Self> {
        let rule = match text.strip_prefix(':') {
            Some(grid) => self.rule.with_grid(grid)?,
            None => Rule::read(text, &self.rule.known_to(options))?,
        };
        if !text.contains(':') {
            return Ok(self.under(rule.on(self.rule.topology)));
        }
        let keeps_place = rule.topology.is_none() || rule.topology == self.rule.topology;
        if keeps_place { self.under(rule) } else { self.centred()?.under(rule) }.checked()
    }

    /// Moved so that its cells lie around (0, 0). A script's positions go along.
    pub fn centred(&self) -> Result<Self> {
        let (x, y) = self.pattern.bounds().unwrap_or_default().centre();
        let moved = |frame: Rect| {
            Rect { x: frame.x.checked_sub(x)?, y: frame.y.checked_sub(y)?, ..frame }.checked().ok()
        };
        let origin = self.about.label_origin.and_then(|(x, y)| moved(Rect::new(x, y, 1, 1)));
        let about = About {
            frame: self.about.frame.and_then(moved),
            label_origin: origin.map(|cell| (cell.x, cell.y)),
            ..(*self.about).clone()
        };
        Ok(Self { pattern: self.pattern.centred()?, about: Arc::new(about), ..self.clone() })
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
