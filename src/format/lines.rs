//! A text's lines, numbered, trimmed, and freed of what forums and mail put around a pattern.

use std::cell::Cell;

const REPORT_EVERY: usize = 1 << 20;

pub struct Source<'a> {
    text: &'a str,
    progress: &'a dyn Fn(f64),
    reported: Cell<usize>,
}

#[derive(Clone, Copy)]
pub struct Line<'a> {
    /// From 1.
    pub number: usize,
    pub text: &'a str,
    /// How many blanks were trimmed from its start.
    pub indent: usize,
    source: &'a Source<'a>,
}

pub trait Lines<'a>: Iterator<Item = Line<'a>> + Clone {}
impl<'a, T: Iterator<Item = Line<'a>> + Clone> Lines<'a> for T {}

impl<'a> Source<'a> {
    pub fn new(text: &'a str, progress: &'a dyn Fn(f64)) -> Self {
        Self { text, progress, reported: Cell::new(0) }
    }

    pub fn lines(&'a self) -> impl Lines<'a> {
        self.lines_of(self.text, 1)
    }

    /// The lines that follow one of its own.
    pub fn after(&'a self, line: &Line<'a>) -> impl Lines<'a> {
        let offset = line.text.as_ptr() as usize - self.text.as_ptr() as usize;
        self.lines_of(&self.text[offset..], line.number).skip(1)
    }

    fn lines_of(&'a self, text: &'a str, first_number: usize) -> impl Lines<'a> {
        text.split('\n').zip(first_number..).map(move |(raw, number)| {
            let bare = unwrapped(raw);
            Line { number, text: bare.trim(), indent: bare.len() - bare.trim_start().len(), source: self }
        })
    }
}

fn unwrapped(line: &str) -> &str {
    let mut line = line;
    while let Some(quoted) = line.trim_start().strip_prefix('>') {
        line = quoted;
    }
    let start = line.trim_start();
    // MCell's cells are the one thing after a `#` that is no comment.
    if start.starts_with(['#', '!']) && !start.starts_with("#L ") {
        return line;
    }
    if (start.starts_with("```") || start.starts_with("~~~"))
        && start.len() < 16
        && !start.contains(['$', '!', '='])
    {
        return "";
    }
    if !line.contains('[') && !line.contains('<') && !line.contains('`') {
        return line;
    }
    let lower = line.to_ascii_lowercase();
    let end = ["[/code]", "</code>", "</pre>", "<br"]
        .iter()
        .filter_map(|tag| lower.find(tag))
        .min()
        .unwrap_or(line.len());
    let start = ["[code]", "<pre>", "<code>"]
        .iter()
        .filter_map(|tag| Some(lower[..end].find(tag)? + tag.len()))
        .max();
    line[start.unwrap_or(0)..end].trim_end().trim_matches('`')
}

impl<'a> Line<'a> {
    /// The rest of the line after `prefix`, whatever its case.
    pub fn after(&self, prefix: &str) -> Option<&'a str> {
        let (start, rest) = self.text.split_at_checked(prefix.len())?;
        start.eq_ignore_ascii_case(prefix).then(|| rest.trim())
    }

    /// The rule that a comment line names: `#R 23/3`, `#r23/3`, `#Rule B3/S23` or `!Rule: B3/S23`.
    pub fn rule(&self) -> Option<&'a str> {
        let (tag, rest) =
            ["#Rule", "!Rule:", "#R"].into_iter().find_map(|tag| Some((tag, self.after(tag)?)))?;
        let runs_into_a_word =
            tag != "!Rule:" && self.text[tag.len()..].starts_with(|next: char| next.is_ascii_alphabetic());
        let is_rule = !runs_into_a_word || rest.contains('/') && !rest.contains(' ');
        Some(rest.trim_start_matches([':', '=', ' '])).filter(|rule| is_rule && !rule.is_empty())
    }

    pub fn is_comment(&self) -> bool {
        self.text.starts_with(['#', '!'])
    }

    /// Reports that reading has come this many bytes into the line.
    pub fn reached(&self, offset: usize) {
        let Source { text, progress, reported } = self.source;
        let position = (self.text.as_ptr() as usize + offset).wrapping_sub(text.as_ptr() as usize);
        if (reported.get() + REPORT_EVERY..text.len()).contains(&position) {
            reported.set(position);
            progress(position as f64 / text.len() as f64);
        }
    }
}
