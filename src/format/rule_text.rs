//! Rule files inside a pattern's text, before or after its cells.
//!
//! A rule runs from `@RULE` to the next rule or pattern. In a macrocell file, whose readers take any other
//! line for a node, each of its lines is a comment that begins with `#|`.

use super::lines::{Line, Source};
use super::marker::marker;

pub const COMMENT: &str = "#|";

fn name_in<'a>(line: &Line<'a>) -> Option<&'a str> {
    let text = line.text.strip_prefix(COMMENT).unwrap_or(line.text).trim_start();
    text.strip_prefix("@RULE")?.strip_prefix([' ', '\t'])?.split_whitespace().next()
}

/// The text with blank lines in place of its rules, and each rule's name and text. Nothing if it has none.
pub fn split(text: &str) -> Option<(String, Vec<(String, String)>)> {
    if !text.contains("@RULE") {
        return None;
    }
    let (source, mut rest, mut rules) =
        (Source::new(text, &|_| {}), String::new(), Vec::<(String, String)>::new());
    let (mut is_in_rule, mut is_commented, mut has_table) = (false, false, false);
    for (line, raw) in source.lines().zip(text.split('\n')) {
        if let Some(name) = name_in(&line) {
            rules.push((name.to_owned(), String::new()));
            (is_in_rule, is_commented, has_table) = (true, line.text.starts_with(COMMENT), false);
        }
        has_table |= line.text.starts_with("@TABLE") || line.text.starts_with("@TREE");
        // Before its table a rule has free text, which may quote a pattern.
        let opens_pattern = marker(&line).is_some()
            || ["#CXRLE", "#N ", "#O "].iter().any(|tag| line.text.starts_with(tag))
                && is_before_header(&source, &line);
        is_in_rule &=
            if is_commented { line.text.starts_with(COMMENT) } else { !(has_table && opens_pattern) };
        match rules.last_mut().filter(|_| is_in_rule) {
            Some((_, rule)) => {
                *rule += line
                    .text
                    .strip_prefix(COMMENT)
                    .filter(|_| is_commented)
                    .map_or(line.text, str::trim_start);
                rule.push('\n');
            }
            None => rest += raw,
        }
        rest.push('\n');
    }
    for (_, rule) in &mut rules {
        *rule = format!("{}\n", rule.trim_end());
    }
    (!rules.is_empty()).then_some((rest, rules))
}

/// Whether only comments lie between a line and a pattern's header.
fn is_before_header<'a>(source: &'a Source<'a>, line: &Line<'a>) -> bool {
    let mut later = source.after(line);
    later.find(|next| !next.text.is_empty() && !next.is_comment()).is_some_and(|next| marker(&next).is_some())
}
