//! Run-length encoding: the header and the lines around the cells.

mod body;
mod write;

pub use write::write;

use super::draft::{self, Draft};
use super::lines::{Line, Lines};
use super::marker::marker;
use super::rle_syntax::{assignment, find_header, is_cells, size};
use crate::error::{Result, quoted, refusal};
use crate::geometry::Rect;
use crate::pattern::Pattern;
use crate::rule::Rule;
use body::Body;

/// Where the lines before the cells say that the top-left is.
#[derive(Default)]
struct Placement {
    /// From `#CXRLE`.
    exact: Option<(i64, i64)>,
    /// From `#P` or `#R`, which Golly ignores.
    hint: Option<(i64, i64)>,
    size: (u64, u64),
}

impl Placement {
    fn top_left(&self, rule: &Rule) -> (i64, i64) {
        let Some(grid) = rule.topology else {
            return self.exact.or(self.hint).unwrap_or((0, 0));
        };
        let (width, height) = self.size;
        let fits = (1..=grid.rect().width).contains(&width) && (1..=grid.rect().height).contains(&height);
        let area = if fits {
            Rect::centred(width, height)
        } else {
            Rect::centred(grid.width as u64, grid.height as u64)
        };
        self.exact.unwrap_or((area.x, area.y))
    }
}

/// Takes a line before the cells. Gives the rule that it names, if any; a header's rule overrides that.
fn preface<'a>(line: &Line<'a>, placement: &mut Placement, draft: &mut Draft) -> Result<Option<&'a str>> {
    let on_line = |error: crate::Error| error.on_line(line.number);
    if let Some(mut rest) = line.after("#CXRLE") {
        while let Some((key, value)) = assignment(rest) {
            let end = value.find(|c: char| c.is_ascii_alphabetic()).unwrap_or(value.len());
            if key.eq_ignore_ascii_case("Pos") {
                let position = draft::pair(&value[..end])
                    .unwrap_or_else(|| Err(refusal!(Format, "{} is no position.", quoted(value))));
                placement.exact = Some(position.map_err(on_line)?);
            } else if key.eq_ignore_ascii_case("Gen") {
                draft.set_generation(value.split_whitespace().next().unwrap_or(""), line)?;
            }
            rest = &value[end..];
        }
    } else if let Some(position) = line.after("#P").or(line.after("#R")).and_then(draft::pair) {
        placement.hint = Some(position.map_err(on_line)?);
    } else if let Some(rule) = line.rule() {
        return Ok(Some(rule));
    } else if let Some((_, rule)) = assignment(line.text).filter(|(key, _)| key.eq_ignore_ascii_case("rule"))
    {
        return Ok(Some(rule.trim_end_matches([',', ';'])));
    } else if marker(line).is_none() {
        draft.remark(line);
    }
    Ok(None)
}

/// Splits what follows a header's size into its rule and any cells on the same line.
fn rule_and_cells(mut rest: &str) -> (Option<&str>, &str) {
    let mut rule = None;
    while let Some((key, value)) = assignment(rest) {
        if !key.eq_ignore_ascii_case("rule") {
            rest = &value[value.find([',', ' ']).unwrap_or(value.len())..];
            continue;
        }
        // A rule may hold blanks, unless cells or more fields follow it.
        let (word, more) = value.split_at(value.find([' ', '\t']).unwrap_or(value.len()));
        let (text, more) = if more.contains(['$', '!', '=']) { (word, more) } else { (value, "") };
        rule = rule
            .or(Some(text.trim_end_matches([',', ';']).trim_matches(['"', '\'']))
                .filter(|text| !text.is_empty()));
        rest = more;
    }
    (rule, rest.trim_start_matches([',', ';', ' ', '\t']))
}

/// Whether a line that was passed over as words seems to hold the pattern's header or its first cells.
fn is_lost_start(line: &Line) -> bool {
    let has_rule = line.text.to_ascii_lowercase().replace(' ', "").contains(",rule=");
    let has_cells =
        line.text.split(' ').any(|word| word.contains('$') && word.contains(['b', 'o']) && is_cells(word));
    has_rule
        || !line.is_comment()
            && (has_cells || assignment(line.text).is_some_and(|(key, _)| matches!(key, "x" | "X")))
}

pub fn read<'a>(mut lines: impl Lines<'a>, first_line: usize, draft: &mut Draft) -> Result<Pattern> {
    let (mut placement, mut rule) = (Placement::default(), None);
    let has_header = lines.clone().nth(first_line).is_some_and(|line| find_header(line.text).is_some());
    let mut first_cells = None;
    for (index, mut line) in lines.by_ref().enumerate() {
        if let Some(at) = find_header(line.text).filter(|_| index == first_line) {
            let (size, rest) = size(&line.text[at..]).unwrap_or_default();
            let (header_rule, cells) = rule_and_cells(rest);
            placement.size = size;
            rule = header_rule.map(|text| (text, line)).or(rule);
            line.text = cells;
        }
        let is_cells =
            !line.text.is_empty() && !line.text.starts_with('#') && assignment(line.text).is_none();
        if index >= first_line && is_cells {
            first_cells = Some(line);
            break;
        }
        if index > first_line && marker(&line).is_some() {
            return Err(refusal!(Format, "A second header comes before any cells.").on_line(line.number));
        }
        if index < first_line && !has_header && is_lost_start(&line) {
            let advice = "This looks like the start of the pattern, but cannot be read. Begin with a header like “x = 3, y = 3, rule = B3/S23”.";
            return Err(refusal!(Format, "{advice}").on_line(line.number));
        }
        rule = preface(&line, &mut placement, draft)?.map(|text| (text, line)).or(rule);
    }
    if let Some((text, line)) = rule {
        draft.set_rule(text, &line)?;
    }
    if first_cells.is_none() && placement.size != (0, 0) {
        return Err(refusal!(Format, "The pattern has a header but no cells. It may be cut off."));
    }
    let mut lines = first_cells.into_iter().chain(lines);
    let mut body = Body::new(placement.top_left(&draft.rule), lines.clone(), draft);
    let after_the_end = body.read(&mut lines, draft)?;
    draft.trailer(after_the_end.into_iter().chain(lines));
    body.finish()
}
