//! Run-length encoding: the header and the lines around the cells.

mod body;
pub mod header;
mod outline;
mod write;

pub use write::write;

use super::draft::{Draft, Position};
use super::lines::Lines;
use crate::base::error::{Result, refuse};
use crate::base::geometry::Rect;
use crate::pattern::Pattern;
use crate::rule::Rule;
use body::Body;

fn top_left(position: Position, (width, height): (u64, u64), rule: &Rule) -> (i64, i64) {
    let Some(grid) = rule.topology else {
        return position.exact.or(position.hint).unwrap_or((0, 0));
    };
    let fits = (1..=grid.rect().width).contains(&width) && (1..=grid.rect().height).contains(&height);
    let area = if fits {
        Rect::centred(width, height)
    } else {
        Rect::centred(grid.width as u64, grid.height as u64)
    };
    position.exact.unwrap_or((area.x, area.y))
}

/// Reads any header, and the cells up to their closing mark.
pub fn read<'a>(mut lines: Lines<'a>, draft: &mut Draft<'a>) -> Result<Pattern> {
    let (mut size, mut header_rule) = (None, None);
    while let Some(mut line) = lines.next() {
        if line.text.starts_with('#') {
            draft.preface(&line)?;
            continue;
        }
        if let Some((given, rest)) = header::size(line.text).filter(|_| size.is_none()) {
            (size, line.text) = (Some(given), rest);
        }
        let (rule, cells) = header::rule_and_cells(line.text);
        header_rule = header_rule.or(rule.map(|rule| (rule, line)));
        if !cells.is_empty() {
            line.text = cells;
            lines = lines.after_putting_back(line);
            break;
        }
    }
    if let Some((rule, line)) = header_rule {
        draft.name_rule(rule, &line);
    }
    let (width, height) = size.unwrap_or_default();
    if lines.peek().is_none() && (width, height) != (0, 0) {
        refuse!(Format, "The pattern has a header but no cells. It may be cut off.");
    }
    let rule = draft.rule()?;
    let (x, y) = top_left(draft.position, (width, height), &rule);
    draft.about.frame = Rect::new(x, y, width.max(1), height.max(1)).checked().ok();
    let mut body = Body::new((x, y), lines, rule.last_state());
    body.read(lines, (width, height), draft)?;
    body.finish()
}
