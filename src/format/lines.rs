//! A text's lines that are not blank: numbered, trimmed, and freed of what forums and mail put around a
//! pattern. A tag such as `[code]` ends a line, and starts a new block.

use std::cell::Cell;

const REPORT_EVERY: usize = 1 << 20;

/// What opens a block of code, and what closes it.
const BLOCKS: [(&str, &str); 8] = [
    ("[code", "[/code]"),
    ("<pre", "</pre>"),
    ("<code", "</code>"),
    ("```", "```"),
    ("~~~", "~~~"),
    ("\"\"\"", "\"\"\""),
    ("'''", "'''"),
    ("`", "`"),
];

const SPREADSHEET_ERRORS: [&str; 7] = ["#N/A", "#VALUE!", "#REF!", "#DIV/0!", "#NUM!", "#NAME?", "#NULL!"];

/// A forum's button, which a copy glues to the first line of the code.
const SELECT_ALL: &str = "Select all";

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
    /// The blanks that were trimmed from its start.
    pub indent: &'a str,
    /// Counts the tags before it.
    pub block: usize,
    /// In a block of code: the tag that will close it.
    pub closer: Option<&'static str>,
    source: &'a Source<'a>,
}

/// A stretch of the text. A copy is cheap, and serves to look ahead.
#[derive(Clone, Copy)]
pub struct Lines<'a> {
    source: &'a Source<'a>,
    /// What is left of a line that has been begun.
    rest: Option<Line<'a>>,
    at: usize,
    end: usize,
    number: usize,
    block: usize,
    closer: Option<&'static str>,
}

impl<'a> Source<'a> {
    pub fn new(text: &'a str, progress: &'a dyn Fn(f64)) -> Self {
        Self { text, progress, reported: Cell::new(0) }
    }

    pub fn lines(&'a self) -> Lines<'a> {
        Lines { source: self, rest: None, at: 0, end: self.text.len(), number: 1, block: 0, closer: None }
    }
}

pub fn starts_with_any_case(text: &str, start: &str) -> bool {
    text.as_bytes().get(..start.len()).is_some_and(|bytes| bytes.eq_ignore_ascii_case(start.as_bytes()))
}

/// Without the marks of quoted mail.
pub fn unquoted(mut line: &str) -> &str {
    while let Some(quoted) = line.trim_ascii_start().strip_prefix('>') {
        line = quoted;
    }
    line
}

/// The length of a tag that begins with `start`, with any attributes or name of a language.
fn tag_length(text: &str, start: &str) -> Option<usize> {
    let rest = starts_with_any_case(text, start).then(|| &text[start.len()..])?;
    let line = rest[..rest.floor_char_boundary(100)].lines().next().unwrap_or("");
    let more = match start.as_bytes() {
        [b'[', ..] => line.find(']').filter(|_| line.starts_with([']', '=', ' ']))? + 1,
        [b'<', ..] => line.find('>').filter(|_| line.starts_with(['>', '/', ' ']))? + 1,
        b"```" | b"~~~" => {
            let is_word = line.trim_end().bytes().all(|byte| byte.is_ascii_lowercase());
            if is_word && line.contains(|letter| !"ox".contains(letter)) { line.len() } else { 0 }
        }
        _ => 0,
    };
    Some(start.len() + more)
}

/// Up to the first byte that may end a line or start a tag. Long rows are passed 16 bytes at a time.
fn length_of_plain(bytes: &[u8]) -> usize {
    let may_end = |byte: u8| b"\n[<`~\"'S".iter().fold(false, |any, &end| any | (byte == end));
    let is_plain = |piece: &&[u8; 16]| !piece.iter().fold(false, |any, &byte| any | may_end(byte));
    let passed = 16 * bytes.as_chunks().0.iter().take_while(is_plain).count();
    passed + bytes[passed..].iter().take_while(|&&byte| !may_end(byte)).count()
}

impl<'a> Lines<'a> {
    pub fn peek(mut self) -> Option<Line<'a>> {
        self.next()
    }

    /// With a part of the line that was just taken put back in front.
    pub fn after_putting_back(self, rest: Line<'a>) -> Self {
        Self { rest: Some(rest), ..self }
    }

    /// Up to where a later stretch of the same text begins.
    pub fn until(self, later: Self) -> Self {
        Self { end: later.rest.map_or(later.at, |rest| rest.offset()), ..self }
    }

    /// Takes the next line, if it passes a test.
    pub fn next_if(&mut self, test: impl FnOnce(&Line<'a>) -> bool) -> Option<Line<'a>> {
        let mut after = *self;
        let line = after.next().filter(test)?;
        *self = after;
        Some(line)
    }

    /// Takes any tag that `text` starts with, and gives its length. In a comment only the awaited one counts.
    fn take_tag(&mut self, text: &str, is_comment: bool) -> Option<usize> {
        if let Some(closer) = self.closer.take_if(|closer| starts_with_any_case(text, closer)) {
            self.block += 1;
            return Some(closer.len());
        }
        if is_comment {
            return None;
        }
        if let Some(length) = tag_length(text, "<br") {
            self.number += !text[length..].starts_with('\n') as usize;
            return Some(length);
        }
        let opening =
            BLOCKS.iter().find_map(|&(start, closer)| Some((tag_length(text, start)?, Some(closer))));
        let (length, closer) = opening.or_else(|| {
            let mut others = BLOCKS.iter().map(|&(_, closer)| closer).chain([SELECT_ALL]);
            Some((others.find(|tag| starts_with_any_case(text, tag))?.len(), None))
        })?;
        (self.block, self.closer) = (self.block + 1, self.closer.or(closer));
        Some(length)
    }

    /// Takes the next line if it has only numbers, which are most of the lines of a large file.
    fn take_numbers(&mut self) -> Option<Line<'a>> {
        let rest = self.source.text.get(self.at..self.end)?.strip_prefix('\n')?;
        let length = rest
            .bytes()
            .position(|byte| !matches!(byte, b'0'..=b'9' | b' ' | b',' | b'-' | b'(' | b')' | b'[' | b']'))?;
        let text = &rest[..length];
        if rest.as_bytes()[length] != b'\n' || text.is_empty() || text.starts_with(' ') || text.ends_with(' ')
        {
            return None;
        }
        (self.at, self.number) = (self.at + 1 + length, self.number + 1);
        let Self { number, block, closer, source, .. } = *self;
        Some(Line { number, text, indent: "", block, closer, source })
    }

    /// Takes the text up to the next line end or tag, which may be blank.
    fn take_piece(&mut self) -> Line<'a> {
        let whole = self.source.text;
        let blanks = &whole[self.at..self.end - whole[self.at..self.end].trim_ascii_start().len()];
        self.number += blanks.bytes().filter(|&byte| byte == b'\n').count();
        let start = self.at + blanks.rfind('\n').map_or(0, |last| last + 1);
        let mut raw = &whole[start..self.end];
        if start == 0 || whole.as_bytes()[start - 1] == b'\n' {
            while let Some(quoted) = raw.trim_start_matches([' ', '\t']).strip_prefix('>') {
                raw = quoted;
            }
        }
        let text = raw.trim_start_matches([' ', '\t']);
        let indent = &raw[..raw.len() - text.len()];
        let is_comment =
            matches!(text.as_bytes(), [b'!', ..] | [b'#', b' ' | b'|' | b'A'..=b'Z' | b'a'..=b'z', ..]);
        let Self { number, block, closer, source, .. } = *self;
        let mut length = 0;
        let tag = loop {
            length += length_of_plain(&text.as_bytes()[length..]);
            if matches!(text.as_bytes().get(length), None | Some(b'\n')) {
                break 0;
            }
            match self.take_tag(&text[length..], is_comment) {
                Some(tag) => break tag,
                None => length += 1,
            }
        };
        self.at = self.end - text.len() + length + tag;
        Line { number, text: text[..length].trim_ascii_end(), indent, block, closer, source }
    }
}

impl<'a> Iterator for Lines<'a> {
    type Item = Line<'a>;

    fn next(&mut self) -> Option<Line<'a>> {
        if let Some(rest) = self.rest.take() {
            let text = rest.text[..rest.text.len().min(self.end.saturating_sub(rest.offset()))].trim_ascii();
            if !text.is_empty() {
                return Some(Line { text, ..rest });
            }
        }
        if let Some(line) = self.take_numbers() {
            return Some(line);
        }
        while self.at < self.end {
            let line = self.take_piece();
            if !line.text.is_empty() {
                return Some(line);
            }
        }
        None
    }
}

impl<'a> Line<'a> {
    /// Where it starts in the whole text.
    pub fn offset(&self) -> usize {
        self.text.as_ptr() as usize - self.source.text.as_ptr() as usize
    }

    /// The line from a byte on.
    pub fn from(self, start: usize) -> Self {
        Self { text: &self.text[start..], ..self }
    }

    /// The rest of the line after `prefix`, whatever its case.
    pub fn after(&self, prefix: &str) -> Option<&'a str> {
        starts_with_any_case(self.text, prefix).then(|| self.text[prefix.len()..].trim())
    }

    /// The rest of the line after a tag such as `#N`, which a blank must follow.
    pub fn after_tag(&self, tag: &str) -> Option<&'a str> {
        self.after(tag).filter(|_| self.text.as_bytes().get(tag.len()).is_none_or(u8::is_ascii_whitespace))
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

    /// A spreadsheet's error, such as #N/A, starts a row and not a comment.
    pub fn is_comment(&self) -> bool {
        match self.text.as_bytes() {
            [b'#', b'A'..=b'Z', ..] => !SPREADSHEET_ERRORS.iter().any(|error| self.text.starts_with(error)),
            start => matches!(start, [b'#' | b'!', ..]),
        }
    }

    /// Whether it is `#C`, `#D` or `!` and then words, which no kind of pattern starts with.
    pub fn is_tagged_comment(&self) -> bool {
        matches!(self.text.as_bytes(), [b'#', b'C' | b'D', b' ', ..] | [b'!', _, ..])
    }

    /// Whether no blank line or tag lies between this line and a later one.
    pub fn touches(&self, later: &Self) -> bool {
        later.number <= self.number + 1 && later.block == self.block
    }

    /// Reports that reading has come this many bytes into the line.
    pub fn reached(&self, offset: usize) {
        let Source { text, progress, reported } = self.source;
        let position = self.offset() + offset;
        if position >= reported.get() + REPORT_EVERY {
            reported.set(position);
            progress(position as f64 / text.len() as f64);
        }
    }
}
