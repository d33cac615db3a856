//! Patterns that are spelt for another reader: in a program's strings, in an address, or as a share link.

use super::bare_rle::is_cells;
use crate::format::lines::{Line, Lines};
use crate::format::spot::{Candidate, Evidence, Notation, Spot};
use crate::format::table;

/// A fragment such as `#v1.eJx…`.
pub fn recognise_link<'a>(spot: &Spot<'a>) -> Option<Candidate<'a>> {
    let (version, payload) = spot.line.text.strip_prefix("#v")?.split_at_checked(2)?;
    let length = payload
        .find(|mark: char| !mark.is_ascii_alphanumeric() && !"-_".contains(mark))
        .unwrap_or(payload.len());
    // Every zlib stream starts with this letter.
    let is_link = matches!(version.as_bytes(), [b'1'..=b'9', b'.']) && payload.starts_with('e') && length > 8;
    is_link.then(|| spot.find(Notation::Link, Evidence::Declared, spot.end_after("#v1.".len() + length)))
}

/// An address's fields, each as a paragraph. Only a rule keeps its key.
pub fn recognise_query<'a>(spot: &Spot<'a>) -> Option<Candidate<'a>> {
    let text = spot.line.text.strip_prefix(['?', '#']).filter(|_| !spot.starts_line)?;
    let query = &text[..text.find([' ', '\t', '"', '<', '>', '#', '?']).unwrap_or(text.len())];
    let mut fields = String::new();
    for (key, value) in form_urlencoded::parse(query.as_bytes()) {
        fields += &match &*key {
            _ if key.eq_ignore_ascii_case("rule") => {
                format!("rule = {}\n\n", value.replace(' ', if value.starts_with("MAP") { "+" } else { " " }))
            }
            "x" | "y" if value.contains('=') => format!("{key}={value}\n\n"),
            _ if value.is_empty() => format!("{key}\n\n"),
            _ => format!("{}\n\n", value.replace("\r\n", "\n")),
        };
    }
    let notation = Notation::Embedded(fields);
    query.contains('%').then(|| spot.find(notation, Evidence::Declared, spot.end_after(1 + query.len())))
}

/// The content of the string that a text starts with, and the string's length.
fn string(text: &str) -> Option<(String, usize)> {
    let mut marks = text.char_indices();
    let (_, quote) = marks.next().filter(|(_, mark)| matches!(mark, '"' | '\''))?;
    let mut content = String::new();
    loop {
        match marks.next()? {
            (at, mark) if mark == quote => return Some((content, at + 1)),
            (_, '\\') => match marks.next()?.1 {
                'n' => content.push('\n'),
                't' => content.push('\t'),
                'r' => {}
                'u' => {
                    let digits: String = marks.by_ref().take(4).map(|(_, digit)| digit).collect();
                    content.push(
                        u32::from_str_radix(&digits, 16).ok().and_then(char::from_u32).unwrap_or('\u{fffd}'),
                    );
                }
                other => content.push(other),
            },
            (_, mark) => content.push(mark),
        }
    }
}

/// Passes what may stand between two strings, and gives the line from the second.
fn next_string<'a>(rest: &mut Lines<'a>, block: usize, signs: &str) -> Option<(Line<'a>, bool)> {
    let mut has_bracket = false;
    loop {
        let line = rest.next_if(|line| line.block == block)?;
        let text = line.text.trim_start_matches(|mark| signs.contains(mark));
        has_bracket |= line.text[..line.text.len() - text.len()].contains([']', '}', ')']);
        if !(text.is_empty() || text.starts_with("//") || text.starts_with("# ")) {
            return Some((line.from(line.text.len() - text.len()), has_bracket));
        }
    }
}

/// One of several strings, and what parts it from the one before.
struct Piece {
    content: String,
    follows_bracket: bool,
    follows_line_end: bool,
}

fn is_mark(text: &str) -> bool {
    text.chars().count() == 1
}

/// Strings of one mark each are cells. Brackets part their rows, or else line ends do.
fn as_picture(pieces: &[Piece]) -> String {
    let has_brackets = pieces.iter().any(|piece| piece.follows_bracket);
    let mut picture = String::new();
    for Piece { content, follows_bracket, follows_line_end } in pieces {
        let starts_row = if has_brackets { follows_bracket } else { follows_line_end };
        if !picture.is_empty() {
            picture.push(if *starts_row { '\n' } else { ' ' });
        }
        picture += if content == " " { "." } else { content };
    }
    picture
}

/// The parts of an RLE's cells are joined, and other strings are a line each.
fn as_lines(pieces: &[Piece]) -> String {
    let joined: String = pieces.iter().map(|piece| piece.content.as_str()).collect();
    if joined.contains('$') && joined.strip_suffix('!').is_some_and(is_cells) {
        return joined;
    }
    let lines = pieces.iter().map(|piece| piece.content.strip_suffix('\n').unwrap_or(&piece.content));
    lines.collect::<Vec<_>>().join("\n")
}

/// Strings that are listed or joined.
pub fn recognise_strings<'a>(spot: &Spot<'a>) -> Option<Candidate<'a>> {
    if spot.line.offset() < spot.strings_tried_to || spot.follows_backslash() {
        return None;
    }
    let (content, length) = string(spot.line.text)?;
    let (mut end, mut are_cells) = (spot.end_after(length), is_mark(&content));
    let mut pieces = vec![Piece { content, follows_bracket: false, follows_line_end: false }];
    loop {
        let (mut rest, signs) = (end.1, if are_cells { " \t,;+[]{}()" } else { " \t,+.\\&" });
        let Some((line, follows_bracket)) = next_string(&mut rest, spot.line.block, signs) else { break };
        let Some((content, length)) = string(line.text) else { break };
        let is_key = line.text[length..].trim_start().starts_with(':');
        let starts_table = line.number > end.0.number && table::is_row(&line);
        if is_key || starts_table || are_cells && !is_mark(&content) && (follows_bracket || pieces.len() > 1)
        {
            break;
        }
        are_cells &= is_mark(&content);
        pieces.push(Piece { content, follows_bracket, follows_line_end: line.number > end.0.number });
        end = (line, rest.after_putting_back(line.from(length)));
    }
    let text = if are_cells { as_picture(&pieces) } else { as_lines(&pieces) };
    Some(spot.find(Notation::Embedded(text), Evidence::Declared, end))
}
