//! Patterns drawn in text: plaintext (`.cells`), and rows of 0 and 1.

use super::draft::{Draft, unexpected};
use super::lines::{Line, Lines};
use super::output;
use crate::error::{Result, refusal, refuse};
use crate::pattern::{Builder, Document, Pattern, Run};

/// What may stand between the digits of a table or an array.
const SEPARATORS: &str = " \t,;[](){}\"|";

fn is_alive(mark: char) -> bool {
    matches!(mark, 'O' | 'o' | '*' | 'X' | 'x' | '@' | '■' | '█' | '●')
}

fn is_dead(mark: char) -> bool {
    matches!(mark, '.' | '□' | '·')
}

pub fn is_drawn(text: &str) -> bool {
    text.chars().all(|mark| is_alive(mark) || is_dead(mark) || mark == ' ' || mark == '\t')
}

fn is_numeric(text: &str) -> bool {
    text.chars().all(|mark| mark == '0' || mark == '1' || SEPARATORS.contains(mark))
}

/// Whether a line is clearly a row of cells. A lone `x` or `1` is more likely a slip.
pub fn is_row(text: &str, is_alone: bool) -> bool {
    let is_slip = is_alone && text.len() == 1 && !matches!(text, "O" | "o" | "*");
    !is_slip && (is_drawn(text) || is_numeric(text) && text.contains(['0', '1']))
}

/// Whether a line that is no row is still more like one than like words.
fn is_spoilt_row(text: &str, numeric: bool) -> bool {
    let like_cells = |mark: &char| {
        if numeric { mark.is_ascii_digit() || SEPARATORS.contains(*mark) } else { ".Oo*".contains(*mark) }
    };
    !text.is_empty() && text.chars().filter(like_cells).count() * 2 >= text.chars().count()
}

/// Paints a row of marks from (x, y).
pub fn paint_row(builder: &mut Builder, text: &str, x: i64, y: i64) -> Result<()> {
    let mut alive = (0..).zip(text.chars()).filter(|&(_, mark)| is_alive(mark));
    alive.try_for_each(|(column, _)| builder.paint_run(x.saturating_add(column), y, 1, 1))
}

pub fn read<'a>(lines: impl Lines<'a>, first_line: usize, draft: &mut Draft) -> Result<Pattern> {
    let second_name =
        lines.clone().skip(first_line).find(|line| line.after("!Name:").is_some()).map(|line| line.number);
    if second_name.is_some() {
        draft.more_patterns();
    }
    let lines = lines.take_while(move |line| Some(line.number) != second_name);
    let from_first = lines.clone().skip(first_line);
    let numeric = from_first.clone().next().is_some_and(|line| !is_drawn(line.text));
    let is_cells = move |line: &Line| if numeric { is_numeric(line.text) } else { is_drawn(line.text) };
    let rows = from_first.take_while(move |line| line.is_comment() || is_cells(line));
    let last_line = rows
        .clone()
        .filter(|line| !line.is_comment() && !line.text.is_empty())
        .last()
        .map_or(0, |line| line.number);
    for line in lines {
        let is_within = (first_line + 1..=last_line).contains(&line.number);
        if let Some(rule) = line.rule() {
            draft.set_rule(rule, &line)?;
        } else if numeric
            && line.is_comment()
            && !line.text.contains(' ')
            && line.text.contains([',', ';', '\t'])
        {
            // A spreadsheet's error, such as #N/A, starts a row and not a comment.
            return Err(unexpected(&line, line.text, "rows of 0 and 1"));
        } else if line.is_comment() {
            draft.remark(&line);
        } else if !is_within && line.text.chars().any(|mark| !SEPARATORS.contains(mark)) {
            if is_cells(&line) || is_spoilt_row(line.text, numeric) {
                return Err(unexpected(
                    &line,
                    line.text,
                    if numeric {
                        "rows of 0 and 1, or is apart from the others"
                    } else {
                        "rows of . and O, or is apart from the others"
                    },
                ));
            }
            draft.notice("Words around the rows of cells were kept as comments.");
            draft.remark(&line);
        }
    }
    let rows = rows.filter(|line| !line.is_comment() && line.number <= last_line);
    let pattern = if numeric { read_numeric(rows)? } else { read_drawn(rows)? };
    if draft.rule.topology.is_some() { pattern.centred() } else { Ok(pattern) }
}

fn read_drawn<'a>(rows: impl Lines<'a>) -> Result<Pattern> {
    // With dots for dead cells, blanks are only spacing. Without, they are the dead cells.
    let has_dots = rows.clone().any(|line| line.text.contains(is_dead));
    let margin = rows.clone().filter(|line| !line.text.is_empty()).map(|line| line.indent).min().unwrap_or(0);
    let mut builder = Builder::default();
    for (y, line) in (0..).zip(rows) {
        line.reached(0);
        let x = if has_dots { 0 } else { line.indent.saturating_sub(margin) as i64 };
        paint_row(&mut builder, &line.text.replace([' ', '\t'], if has_dots { "" } else { "." }), x, y)?;
    }
    builder.finish()
}

fn read_numeric<'a>(lines: impl Lines<'a>) -> Result<Pattern> {
    let (mut builder, mut y, mut width) = (Builder::default(), 0, None);
    for line in lines {
        line.reached(0);
        // A semicolon ends a row, as in MATLAB, only where something else parts the cells.
        let semicolon_ends = line.text.split(';').any(|part| part.matches(['0', '1']).count() > 1);
        for row in line.text.split(|mark| "])}".contains(mark) || mark == ';' && semicolon_ends) {
            let mut numbers =
                row.split(|mark: char| !mark.is_ascii_digit()).filter(|number| !number.is_empty());
            if numbers.clone().nth(1).is_some() && numbers.any(|number| number.len() > 1) {
                return Err(unexpected(
                    &line,
                    line.text,
                    "rows of 0 and 1; a list of coordinates needs the first line “#Life 1.06”",
                ));
            }
            let mut fields = row
                .rsplit(['[', '(', '{'])
                .next()
                .unwrap_or(row)
                .trim_end_matches([',', ';', ' '])
                .split([',', ';']);
            if row.contains(['0', '1']) && fields.any(|field| field.trim().is_empty()) {
                return Err(refusal!(Format, "This row has an empty field. Write 0 for a dead cell.")
                    .on_line(line.number));
            }
            let mut length = 0;
            for digit in row.bytes().filter(u8::is_ascii_digit) {
                if digit == b'1' {
                    builder.paint_run(length, y, 1, 1)?;
                }
                length += 1;
            }
            if length > 0 && *width.get_or_insert(length) != length {
                return Err(refusal!(
                    Format,
                    "This row has {length} cells, but the first has {}.",
                    width.unwrap_or(0)
                )
                .on_line(line.number));
            }
            y += (length > 0) as i64;
        }
    }
    builder.finish()
}

pub fn write(document: &Document) -> Result<String> {
    output::require_life(document, "Plaintext")?;
    let bounds = document.pattern.bounds().unwrap_or_default();
    if bounds.width > output::LONGEST_LINE as u64 {
        refuse!(
            DoesNotFit,
            "Plaintext cannot hold a pattern more than {} cells wide. Save as RLE or macrocell.",
            output::LONGEST_LINE
        );
    }
    output::check_size(bounds.area() + bounds.height as u128)?;
    let mut text = String::new();
    output::write_about(&mut text, &document.about, ["!Name:", "!Author:", "!"]);
    if document.rule.topology.is_some() {
        text += &format!("!Rule: {}\n", document.rule);
    }
    let line = ".".repeat(bounds.width.max(1) as usize) + "\n";
    let mut rows = line.repeat(bounds.height.max(1) as usize).into_bytes();
    document.pattern.each_run(&mut |Run { x, y, length, .. }| {
        rows[(y - bounds.y) as usize * line.len() + (x - bounds.x) as usize..][..length as usize].fill(b'O');
        Ok(())
    })?;
    // The first comment mark is how other programs know the format.
    Ok(if text.is_empty() { "!\n".to_owned() } else { text } + &String::from_utf8_lossy(&rows))
}
