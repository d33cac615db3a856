//! LifeViewer's scripts: words between `[[` and `]]` in a pattern's comments.
//!
//! A word in capitals starts a command, and the words up to the next are its arguments. Positions count from
//! the box that the pattern was written in, which [`About::frame`] remembers; on a bounded grid, labels count from
//! its centre.

use crate::base::geometry::Rect;
use crate::pattern::{About, Document};

/// These take a name first, which may be in capitals too.
const TAKE_A_NAME: [&str; 6] = ["COLOR", "COLOUR", "THEME", "RLE", "PASTE", "PASTEMODE"];

/// What each line of a circuit's wiring starts with, with the version of those lines. They are plain comments,
/// because LifeViewer reports commands that it does not know.
pub const WIRING: &str = "Circuit/1";

/// The other words of a line of wiring.
pub fn wiring(comment: &str) -> Option<Vec<&str>> {
    Some(comment.strip_prefix(WIRING)?.strip_prefix(' ')?.split_whitespace().collect())
}

/// A word of a script. A string keeps its quotes.
#[derive(Clone, Copy)]
pub struct Word<'a> {
    pub text: &'a str,
    /// Which comment it is in, and where.
    pub line: usize,
    pub start: usize,
}

pub struct Command<'a> {
    pub name: Word<'a>,
    pub arguments: Vec<Word<'a>>,
}

impl Word<'_> {
    /// A decimal, or a fraction such as `-1/12`.
    pub fn number(&self) -> Option<f64> {
        let (above, below) = self.text.split_once('/').unwrap_or((self.text, "1"));
        Some(above.parse::<f64>().ok()? / below.parse::<f64>().ok()?).filter(|number| number.is_finite())
    }
}

/// The length of the word or string that a text starts with.
fn word_length(text: &str) -> usize {
    let is_end = |&(at, _): &(usize, &str)| at > 0 && !text[..at].ends_with('\\');
    let string = text.starts_with('"').then(|| text.match_indices('"').find(is_end)).flatten();
    string.map(|(at, _)| at + 1).or_else(|| text.find([' ', '\t'])).unwrap_or(text.len())
}

/// Every script's words, with its brackets. One that is never closed is no script.
pub fn words(comments: &[String]) -> Vec<Word<'_>> {
    let (mut words, mut closed) = (Vec::new(), 0);
    for (line, comment) in comments.iter().enumerate() {
        let mut rest = comment.trim_start();
        while !rest.is_empty() {
            if words.len() == closed {
                let Some(opening) = rest.find("[[") else { break };
                rest = &rest[opening..];
            }
            let text = if rest.starts_with("]]") { &rest[..2] } else { &rest[..word_length(rest)] };
            if words.len() > closed || text == "[[" {
                words.push(Word { text, line, start: comment.len() - rest.len() });
            }
            if text == "]]" {
                closed = words.len();
            }
            rest = rest[text.len()..].trim_start();
        }
    }
    words.truncate(closed);
    words
}

pub fn commands(comments: &[String]) -> Vec<Command<'_>> {
    let mut commands: Vec<Command> = Vec::new();
    for word in words(comments).into_iter().filter(|word| !matches!(word.text, "[[" | "]]")) {
        let is_capitals = word.text.starts_with(|first: char| first.is_ascii_uppercase())
            && word.text.bytes().all(|byte| byte.is_ascii_uppercase() || byte.is_ascii_digit())
            && !matches!(word.text, "ON" | "OFF" | "FIXED" | "ALL");
        match commands.last_mut() {
            Some(last)
                if !is_capitals || last.arguments.is_empty() && TAKE_A_NAME.contains(&last.name.text) =>
            {
                last.arguments.push(word)
            }
            _ => commands.push(Command { name: word, arguments: Vec::new() }),
        }
    }
    commands
}

/// To three places at most.
pub fn decimal(number: f64) -> String {
    // Adding zero turns -0 into 0.
    ((number * 1000.0).round() / 1000.0 + 0.0).to_string()
}

/// With its labels, wiring and view where they were, for cells that are written in another box.
pub fn reframed(Document { about, rule, .. }: &Document, frame: Rect) -> About {
    let label_origin = about.frame.and(About::label_origin_under(rule));
    let mut moved = About { frame: about.frame.map(|_| frame), label_origin, ..(**about).clone() };
    let Some(old) = about.frame else { return moved };
    let distance = |from: i64, to: i64| (from as i128 - to as i128) as f64;
    let (old_centre, centre) = (old.centre(), frame.centre());
    let (old_origin, origin) =
        (about.label_origin.unwrap_or((old.x, old.y)), label_origin.unwrap_or((frame.x, frame.y)));
    // From the end, so that the words before stay where they are.
    for Command { name, arguments } in commands(&about.comments).iter().rev() {
        let shifts = match name.text {
            "LABEL" => vec![distance(old_origin.0, origin.0), distance(old_origin.1, origin.1)],
            "X" => vec![distance(old_centre.0, centre.0)],
            "Y" => vec![distance(old_centre.1, centre.1)],
            _ => continue,
        };
        for (word, shift) in arguments.iter().zip(shifts).rev().filter(|&(_, shift)| shift != 0.0) {
            if let Some(number) = word.number() {
                moved.comments[word.line]
                    .replace_range(word.start..word.start + word.text.len(), &decimal(number + shift));
            }
        }
    }
    for comment in &mut moved.comments {
        if let Some([kind @ ("area" | "switch" | "lamp"), x, y, rest @ ..]) = wiring(comment).as_deref()
            && let (Ok(x), Ok(y)) = (x.parse::<i64>(), y.parse::<i64>())
        {
            let shifted = |at: i64, from: i64, to: i64| at as i128 + from as i128 - to as i128;
            let (x, y) = (shifted(x, old_origin.0, origin.0), shifted(y, old_origin.1, origin.1));
            *comment = format!("{WIRING} {kind} {x} {y} {}", rest.join(" "));
        }
    }
    moved
}

/// The scripts and any wiring, without the comments around them.
pub fn alone(comments: &[String]) -> Vec<String> {
    let line = |words: &[Word]| words.iter().map(|word| word.text).collect::<Vec<_>>().join(" ");
    let wiring = comments.iter().filter(|comment| wiring(comment).is_some()).cloned();
    words(comments).chunk_by(|a, b| a.line == b.line).map(line).chain(wiring).collect()
}

/// The comments as text to read, without their scripts and wiring.
pub fn description(comments: &[String]) -> String {
    let mut lines: Vec<Option<String>> = comments.iter().cloned().map(Some).collect();
    let mut opened_on = 0;
    for on_line in words(comments).chunk_by(|a, b| a.line == b.line) {
        let mut text = comments[on_line[0].line].clone();
        for script in on_line.split_inclusive(|word| word.text == "]]").rev() {
            let last = script[script.len() - 1];
            text.replace_range(script[0].start..last.start + last.text.len(), "");
        }
        // The words on both sides of a script of several lines are one line.
        if on_line[0].text != "[[" {
            text = lines[opened_on].take().unwrap_or_default() + text.trim_start();
        }
        opened_on = on_line[0].line;
        lines[opened_on] = Some(text).filter(|text| !text.trim().is_empty());
    }
    lines
        .into_iter()
        .flatten()
        .filter(|line| wiring(line).is_none())
        .collect::<Vec<_>>()
        .join("\n")
        .trim()
        .to_owned()
}
