//! MCell (`.mcl`).

mod rules;

use super::draft::{self, Draft, unexpected};
use super::lines::{Line, Lines};
use crate::base::error::{Result, refusal};
use crate::base::geometry::past_the_edge;
use crate::pattern::{Pattern, Run};
use crate::rule::Topology;

pub fn read<'a>(mut lines: Lines<'a>, draft: &mut Draft<'a>) -> Result<Pattern> {
    lines.next();
    let field = |tag: &str| lines.clone().find_map(|line| Some((line.after(tag)?, line)));
    rules::take_rule(lines, draft)?;
    let mut rule = draft.rule()?;
    if let Some((board, line)) = field("#BOARD").filter(|_| rule.topology.is_none()) {
        let size = draft::pair(&board.replace(['x', 'X'], " ")).and_then(Result::ok);
        let (width, height) =
            size.ok_or_else(|| unexpected(&line, board, "#BOARD, which takes a size like 60x40"))?;
        let letter = if field("#WRAP").is_some_and(|(wrap, _)| wrap == "1") { 'T' } else { 'P' };
        rule = rule
            .with_grid(&format!("{letter}{width},{height}"))
            .map_err(|error| error.on_line(line.number))?;
        draft.set_rule(rule.clone());
    }
    for line in lines.filter(|line| line.after("#L").is_none()) {
        if line.after("#D").is_some() || line.after("#N ").is_some() || !line.is_comment() {
            draft.remark(&line);
        }
    }
    let pattern = Pattern::from_rows(|paint| each_run(lines, rule.last_state(), paint))?;
    placed(pattern, rule.finite_grid())
}

fn each_run(lines: Lines, last_state: u8, paint: &mut dyn FnMut(Run) -> Result<()>) -> Result<()> {
    let mut cells = Runs { paint, x: 0, y: 0, count: 0, prefix: 0, last_state };
    for line in lines {
        line.reached(0);
        line.after("#L").unwrap_or("").chars().try_for_each(|symbol| cells.take(symbol, &line))?;
    }
    if cells.count > 0 || cells.prefix > 0 {
        return Err(refusal!(Format, "The cells end in the middle of a run. The pattern may be cut off."));
    }
    Ok(())
}

struct Runs<'a> {
    paint: &'a mut dyn FnMut(Run) -> Result<()>,
    x: i64,
    y: i64,
    count: u64,
    prefix: u32,
    last_state: u8,
}

impl Runs<'_> {
    fn take(&mut self, symbol: char, line: &Line) -> Result<()> {
        let length = self.count.max(1);
        match symbol {
            ' ' | '\t' => return Ok(()),
            '0'..='9' => {
                self.count = self.count.saturating_mul(10).saturating_add(symbol as u64 - '0' as u64)
            }
            'a'..='j' if self.prefix == 0 => self.prefix = (symbol as u32 - 'a' as u32 + 1) * 24,
            '$' if self.prefix == 0 => {
                (self.x, self.y, self.count) = (0, self.y.saturating_add_unsigned(length), 0)
            }
            '.' if self.prefix == 0 => {
                (self.x, self.count) = (self.x.checked_add_unsigned(length).ok_or_else(past_the_edge)?, 0)
            }
            'A'..='X' => {
                let state = self.prefix + symbol as u32 - 'A' as u32 + 1;
                let state = if state > self.last_state as u32 { 1 } else { state as u8 };
                (self.paint)(Run { x: self.x, y: self.y, length, state })
                    .map_err(|error| error.on_line(line.number))?;
                (self.x, self.count, self.prefix) = (self.x.saturating_add_unsigned(length), 0, 0);
            }
            _ => return Err(unexpected(line, &symbol.to_string(), "the cells of an MCell file")),
        }
        Ok(())
    }
}

/// MCell centres a pattern on its board, rounding to the right and down.
fn placed(pattern: Pattern, topology: Option<Topology>) -> Result<Pattern> {
    let (Some(grid), Some(bounds)) = (topology.map(Topology::rect), pattern.bounds()) else {
        return Ok(pattern);
    };
    let margin = |outer: u64, inner: u64| ((outer + 1).saturating_sub(inner) / 2) as i64;
    pattern.moved(
        grid.x + margin(grid.width, bounds.width) - bounds.x,
        grid.y + margin(grid.height, bounds.height) - bounds.y,
    )
}
