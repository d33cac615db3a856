//! Adds, changes and removes LABEL commands, and leaves every other word of the comments as it is.

use crate::format::script::{Word, commands, decimal, words};
use crate::render::script::{FARTHEST_LABEL_ZOOM, Label};

/// As a string of a script, on one line.
fn string(text: &str) -> String {
    let escaped = text.trim().replace('"', "\\\"").replace('\n', "\\n").replace(char::is_control, " ");
    // A backslash at the end would escape the closing quote.
    format!("\"{escaped}{}\"", if escaped.ends_with('\\') { " " } else { "" })
}

/// `zoom` is in CSS pixels a cell, where the label is to have its usual size.
pub fn added(comments: &[String], (x, y): (f64, f64), zoom: f64, is_fixed: bool, text: &str) -> Vec<String> {
    let zoom = if zoom < 1.0 { -1.0 / zoom.max(FARTHEST_LABEL_ZOOM) } else { zoom };
    let fixed = if is_fixed { " FIXED" } else { "" };
    let line = format!("[[ LABEL {} {} {}{fixed} {} ]]", decimal(x), decimal(y), decimal(zoom), string(text));
    // A style holds for all the labels after it.
    let words = words(comments);
    let has_styles = words.iter().any(|word| word.text.starts_with("LABEL") && word.text != "LABEL");
    let mut comments = comments.to_vec();
    comments.insert(if has_styles { words[0].line } else { comments.len() }, line);
    comments
}

/// The replacements must be in the order of their words.
fn replaced(comments: &[String], replacements: &[(Word, String)]) -> Vec<String> {
    let mut comments = comments.to_vec();
    for (word, text) in replacements.iter().rev() {
        comments[word.line].replace_range(word.start..word.start + word.text.len(), text);
    }
    comments
}

pub fn changed(comments: &[String], label: &Label, (x, y): (f64, f64), text: &str) -> Vec<String> {
    let arguments = &commands(comments)[label.command].arguments;
    replaced(
        comments,
        &[
            (arguments[0], decimal(x)),
            (arguments[1], decimal(y)),
            (arguments[arguments.len() - 1], string(text)),
        ],
    )
}

pub fn removed(comments: &[String], label: &Label) -> Vec<String> {
    let command = &commands(comments)[label.command];
    let words: Vec<_> =
        [&command.name].into_iter().chain(&command.arguments).map(|&word| (word, String::new())).collect();
    let mut comments = replaced(comments, &words);
    let line = command.name.line;
    if matches!(comments[line].split_whitespace().collect::<Vec<_>>()[..], [] | ["[[", "]]"]) {
        comments.remove(line);
    }
    comments
}
