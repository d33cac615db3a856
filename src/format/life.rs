//! Life 1.05, blocks of rows, and Life 1.06, a pair of coordinates to a line.

use super::draft::{self, Draft, unexpected};
use super::lines::{Line, Lines};
use super::marker::marker;
use super::output;
use super::picture::marks::{is_classic_dead, is_classic_live};
use crate::base::error::Result;
use crate::pattern::{Builder, Document, Pattern, Run};
use std::cell::LazyCell;
use std::fmt::Write;

/// What follows the `#P` that starts a block.
pub fn block_position<'a>(line: &Line<'a>) -> Option<&'a str> {
    line.after("#P").filter(|rest| !rest.starts_with(char::is_alphabetic))
}

pub fn is_row(text: &str) -> bool {
    text.chars().all(|mark| is_classic_live(mark) || is_classic_dead(mark) || mark == ' ' || mark == '\t')
}

pub fn read<'a>(lines: Lines<'a>, draft: &mut Draft<'a>) -> Result<Pattern> {
    let (mut builder, mut indent, mut next_row) = (Builder::default(), None, (0, 0));
    let has_dots = LazyCell::new(|| lines.clone().any(|line| !line.is_comment() && line.text.contains('.')));
    for line in lines.filter(|line| marker(line.text).is_none()) {
        let on_line = |error: crate::Error| error.on_line(line.number);
        line.reached(0);
        if let Some(cell) = draft::pair(line.text) {
            cell.and_then(|(x, y)| builder.paint_run(x, y, 1, 1)).map_err(on_line)?;
        } else if let Some(position) = block_position(&line) {
            let position = if position.is_empty() { Some(Ok((0, 0))) } else { draft::pair(position) };
            next_row = position
                .ok_or_else(|| unexpected(&line, line.text, "a Life 1.05 file: #P takes two numbers"))?
                .map_err(on_line)?;
        } else if let Some(rule) = line.rule() {
            draft.name_rule(rule, &line);
        } else if line.is_comment() {
            draft.remark(&line);
        } else if !is_row(line.text) {
            return Err(unexpected(&line, line.text, "a Life 1.05 or 1.06 file"));
        } else if !*has_dots
            && (line.text.contains([' ', '\t']) || *indent.get_or_insert(line.indent) != line.indent)
        {
            // Blanks could be dead cells or mere spacing, unless dots are the dead cells.
            return Err(unexpected(
                &line,
                line.text,
                "a Life 1.05 file, whose dead cells are dots and not blanks",
            ));
        } else {
            let marks = line.text.chars().filter(|mark| !mark.is_ascii_whitespace());
            for (column, _) in (0..).zip(marks).filter(|&(_, mark)| is_classic_live(mark)) {
                builder
                    .paint_run(i64::saturating_add(next_row.0, column), next_row.1, 1, 1)
                    .map_err(on_line)?;
            }
            next_row.1 = i64::saturating_add(next_row.1, 1);
        }
    }
    builder.finish()
}

/// Writes Life 1.06.
pub fn write(document: &Document) -> Result<String> {
    output::require_life(document, "Life 1.06")?;
    output::check_size(document.pattern.population().saturating_mul("0 0\n".len() as u128))?;
    let mut text = "#Life 1.06\n".to_owned();
    output::write_about(
        &mut text,
        document,
        document.pattern.bounds().unwrap_or_default(),
        ["#N", "#O", "#D"],
    );
    if document.rule.topology.is_some() {
        text += &format!("#R {}\n", document.rule);
    }
    document.pattern.each_run(&mut |Run { x, y, length, .. }| {
        (x..x + length as i64).try_for_each(|x| {
            let _ = writeln!(text, "{x} {y}");
            output::check_growing(&mut text)
        })
    })?;
    Ok(text)
}
