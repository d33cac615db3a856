//! Rule files inside a pattern's text, before or after its cells.
//!
//! A rule runs from `@RULE` to the next rule or pattern, or to the end of its block of code. In a macrocell
//! file, whose readers take any other line for a node, each of its lines is a comment that begins with `#|`.

use super::lines::{Source, starts_with_any_case, unquoted};
use super::marker::marker;

pub const COMMENT: &str = "#|";

pub fn name_in(line: &str) -> Option<&str> {
    let text = line.strip_prefix(COMMENT).unwrap_or(line).trim_start();
    text.strip_prefix("@RULE")?.strip_prefix([' ', '\t'])?.split_whitespace().next()
}

/// Whether a text is one rule file and no more.
pub fn is_whole_file(text: &str) -> bool {
    let is_alone = |(rest, rules): (String, Vec<_>)| {
        rules.len() == 1 && rest.lines().all(|line| marker(line.trim()).is_none())
    };
    crate::rule::begins_as_rule_file(text) && split(text).is_none_or(is_alone)
}

/// The text with blank lines in place of its rules, and each rule's name and text. Nothing if it has none.
pub fn split(mut text: &str) -> Option<(String, Vec<(String, String)>)> {
    let (mut rest, mut rules) = (String::new(), Vec::new());
    while text.contains("@RULE") {
        let source = Source::new(text, &|_| {});
        let Some((name, first)) = source.lines().find_map(|line| Some((name_in(line.text)?, line))) else {
            break;
        };
        let (rule, length) = take_rule(&text[first.offset()..], first.closer);
        rules.push((name.to_owned(), rule));
        rest += &text[..first.offset()];
        rest.extend(text[first.offset()..][..length].matches('\n'));
        text = &text[first.offset() + length..];
    }
    (!rules.is_empty()).then(|| (rest + text, rules))
}

/// The rule that a text starts with, and how many bytes of the text it takes.
fn take_rule(text: &str, closer: Option<&str>) -> (String, usize) {
    let is_commented = text.starts_with(COMMENT);
    let (mut rule, mut length, mut has_table) = (String::new(), 0, false);
    // Where the rule ends, if the comments that have begun since turn out to be a pattern's.
    let mut before_tags = None;
    for raw in text.split_inclusive('\n') {
        let closes_at = closer.and_then(|closer| {
            raw.match_indices(&closer[..1])
                .map(|(at, _)| at)
                .find(|&at| starts_with_any_case(&raw[at..], closer))
        });
        let line = unquoted(&raw[..closes_at.unwrap_or(raw.len())]).trim();
        // Before its table a rule has free text, which may quote a pattern.
        if !is_commented && has_table && marker(line).is_some() {
            let (rule_length, text_length) = before_tags.unwrap_or((rule.len(), length));
            rule.truncate(rule_length);
            length = text_length;
            break;
        }
        if length > 0 && name_in(line).is_some() || is_commented && !line.starts_with(COMMENT) {
            break;
        }
        has_table |= line.starts_with("@TABLE") || line.starts_with("@TREE");
        if ["#CXRLE", "#N ", "#O ", "#C "].iter().any(|tag| line.starts_with(tag)) {
            before_tags.get_or_insert((rule.len(), length));
        } else if !line.is_empty() && !line.starts_with(['#', '!']) {
            before_tags = None;
        }
        rule += line.strip_prefix(COMMENT).filter(|_| is_commented).map_or(line, str::trim_start);
        rule.push('\n');
        length += closes_at.unwrap_or(raw.len());
        if closes_at.is_some() {
            break;
        }
    }
    (format!("{}\n", rule.trim_end()), length)
}
