//! Life 1.05, blocks of rows, and Life 1.06, a pair of coordinates to a line.

use super::draft::{self, Draft, unexpected};
use super::lines::Lines;
use super::marker::marker;
use super::{output, picture};
use crate::error::Result;
use crate::pattern::{Builder, Document, Pattern, Run};
use std::fmt::Write;

pub fn read<'a>(lines: impl Lines<'a>, draft: &mut Draft) -> Result<Pattern> {
    let (mut builder, mut indent) = (Builder::default(), None);
    let has_dots = lines.clone().any(|line| !line.is_comment() && line.text.contains('.'));
    let (mut next_row, mut has_cells) = ((0, 0), false);
    let mut lines = lines.filter(|line| !line.text.is_empty());
    while let Some(line) = lines.next() {
        let on_line = |error: crate::Error| error.on_line(line.number);
        line.reached(0);
        if marker(&line).is_some() {
            if has_cells {
                draft.more_patterns();
                break;
            }
        } else if let Some(position) =
            line.after("#P").filter(|rest| !rest.starts_with(|c: char| c.is_ascii_alphabetic()))
        {
            let position = if position.is_empty() { Some(Ok((0, 0))) } else { draft::pair(position) };
            next_row = position
                .ok_or_else(|| unexpected(&line, line.text, "a Life 1.05 file: #P takes two numbers"))?
                .map_err(on_line)?;
        } else if let Some(rule) = line.rule() {
            draft.set_rule(rule, &line)?;
        } else if line.is_comment() {
            draft.remark(&line);
        } else if let Some(cell) = draft::pair(line.text) {
            cell.and_then(|(x, y)| builder.paint_run(x, y, 1, 1)).map_err(on_line)?;
            has_cells = true;
        } else if !picture::is_drawn(line.text) {
            draft.closing_words(line, lines, "a Life 1.05 or 1.06 file")?;
            break;
        } else {
            // Blanks could be dead cells or mere spacing, unless dots are the dead cells.
            if !has_dots
                && (line.text.contains([' ', '\t']) || *indent.get_or_insert(line.indent) != line.indent)
            {
                return Err(unexpected(
                    &line,
                    line.text,
                    "a Life 1.05 file, whose dead cells are dots and not blanks",
                ));
            }
            let row = line.text.replace([' ', '\t'], "");
            picture::paint_row(&mut builder, &row, next_row.0, next_row.1).map_err(on_line)?;
            (next_row.1, has_cells) = (next_row.1.saturating_add(1), true);
        }
    }
    builder.finish()
}

/// Writes Life 1.06.
pub fn write(document: &Document) -> Result<String> {
    output::require_life(document, "Life 1.06")?;
    output::check_size(document.pattern.population().saturating_mul("0 0\n".len() as u128))?;
    let mut text = "#Life 1.06\n".to_owned();
    output::write_about(&mut text, &document.about, ["#N", "#O", "#D"]);
    if document.rule.topology.is_some() {
        text += &format!("#R {}\n", document.rule);
    }
    document.pattern.each_run(&mut |Run { x, y, length, .. }| {
        (x..x + length as i64).try_for_each(|x| {
            let _ = writeln!(text, "{x} {y}");
            output::check_size(text.len() as u128)
        })
    })?;
    Ok(text)
}
