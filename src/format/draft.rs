//! What a reader learns besides the cells, and the checks that every format's result goes through.

use super::lines::{Line, Lines};
use super::marker::marker;
use super::rle_syntax::is_whole_body;
use crate::error::{Error, Result, quoted, refusal};
use crate::pattern::{About, Document, Pattern};
use crate::rule::{Options, Rule};
use std::sync::Arc;

const MOST_COMMENT_BYTES: usize = 1 << 20;

/// What was read, and a sentence for each thing that had to be adjusted.
pub struct Intake {
    pub document: Document,
    #[cfg_attr(not(feature = "page"), expect(dead_code, reason = "only the page shows them"))]
    pub notices: Vec<String>,
}

pub struct Draft {
    pub rule: Rule,
    options: Options,
    pub generation: u64,
    pub about: About,
    comment_bytes: usize,
    notices: Vec<String>,
}

impl Draft {
    pub fn new(options: Options) -> Self {
        Self {
            rule: Rule::life(),
            options,
            generation: 0,
            about: About::default(),
            comment_bytes: 0,
            notices: Vec::new(),
        }
    }
}

/// Two whole numbers, apart by blanks or a comma.
pub fn pair(text: &str) -> Option<Result<(i64, i64)>> {
    let mut parts = text.split([' ', '\t', ',', ';']).filter(|part| !part.is_empty());
    let (Some(x), Some(y), None) = (parts.next(), parts.next(), parts.next()) else { return None };
    let is_number = |text: &str| is_digits(text.strip_prefix(['-', '+']).unwrap_or(text));
    (is_number(x) && is_number(y))
        .then(|| x.parse().ok().zip(y.parse().ok()).ok_or_else(crate::geometry::past_the_edge))
}

pub fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

pub fn unexpected(line: &Line, what: &str, format: &str) -> Error {
    refusal!(Format, "{} does not belong in {format}.", quoted(what)).on_line(line.number)
}

impl Draft {
    pub fn notice(&mut self, sentence: &str) {
        if !self.notices.iter().any(|known| known == sentence) {
            self.notices.push(sentence.to_owned());
        }
    }

    pub fn more_patterns(&mut self) {
        self.notice("The text holds more than one pattern. Only the first was read.");
    }

    pub fn set_rule(&mut self, text: &str, line: &Line) -> Result<()> {
        self.rule = Rule::read(text, &self.options).map_err(|error| error.on_line(line.number))?;
        Ok(())
    }

    pub fn set_generation(&mut self, text: &str, line: &Line) -> Result<()> {
        let digits = text.replace(',', "");
        self.generation = digits.parse().map_err(|_| match is_digits(&digits) {
            true => {
                refusal!(Limit, "The generation is too large: the limit is 2^64 − 1.").on_line(line.number)
            }
            false => refusal!(Format, "{} is no generation.", quoted(text)).on_line(line.number),
        })?;
        Ok(())
    }

    pub fn comment(&mut self, text: &str) {
        if self.has_room_for(text) && !(text.is_empty() && self.about.comments.is_empty()) {
            self.about.comments.push(text.to_owned());
        }
    }

    fn has_room_for(&mut self, text: &str) -> bool {
        self.comment_bytes = self.comment_bytes.saturating_add(text.len() + 1);
        if self.comment_bytes > MOST_COMMENT_BYTES {
            self.notice("The comments are longer than 1 MB, and the rest of them was left out.");
        }
        self.comment_bytes <= MOST_COMMENT_BYTES
    }

    /// Takes a line that is not cells: a name, an author, a comment, or words around the pattern.
    pub fn remark(&mut self, line: &Line) {
        let tagged =
            |tag| line.after(tag).filter(|_| line.text.as_bytes().get(2).is_none_or(u8::is_ascii_whitespace));
        let name = tagged("#N").or_else(|| line.after("!Name:"));
        let author = tagged("#O").or_else(|| line.after("!Author:"));
        match (name, author) {
            (Some(name), _) if self.about.name.is_empty() && self.has_room_for(name) => {
                self.about.name = name.to_owned()
            }
            (_, Some(author)) if self.about.author.is_empty() && self.has_room_for(author) => {
                self.about.author = author.to_owned()
            }
            (Some(text), _) | (_, Some(text)) => self.comment(text),
            _ if line.text.is_empty() => {}
            _ => {
                let tag_length =
                    if tagged("#C").or(tagged("#D")).is_some() { 2 } else { line.is_comment() as usize };
                let text = &line.text[tag_length..];
                self.comment(text.strip_prefix([' ', '\t']).unwrap_or(text));
            }
        }
    }

    /// Takes a line that is not cells, if it and all that follow are words. Else it is a fault in the cells.
    pub fn closing_words<'a>(&mut self, line: Line<'a>, rest: impl Lines<'a>, format: &str) -> Result<()> {
        let is_words = |line: Line| {
            line.text.chars().filter(|&mark| mark.is_ascii_alphabetic() && !"oOxX".contains(mark)).count() * 5
                >= line.text.chars().count() * 2
        };
        if !is_words(line) || !rest.clone().all(is_words) {
            return Err(unexpected(&line, line.text, format));
        }
        self.trailer([line].into_iter().chain(rest));
        Ok(())
    }

    /// Takes the lines after a pattern's end, up to the next pattern.
    pub fn trailer<'a>(&mut self, lines: impl Iterator<Item = Line<'a>>) {
        let before = self.about.clone();
        for line in lines {
            if marker(&line).is_some() || !line.is_comment() && is_whole_body(line.text) {
                // What came between is about the next pattern.
                self.about = before;
                return self.more_patterns();
            }
            self.remark(&line);
        }
    }

    pub fn finish(mut self, mut pattern: Pattern) -> Result<Intake> {
        if let (Some(grid), Some(bounds)) =
            (self.rule.topology.map(|topology| topology.rect()), pattern.bounds())
            && !grid.encloses(bounds)
            && bounds.width <= grid.width
            && bounds.height <= grid.height
        {
            pattern = pattern.centred()?;
            self.notice("The pattern lay partly outside its grid, and was moved to the middle.");
        }
        while self.about.comments.last().is_some_and(String::is_empty) {
            self.about.comments.pop();
        }
        let document =
            Document { pattern, rule: self.rule, generation: self.generation, about: Arc::new(self.about) };
        let drops_marks = !self.options.keeps_marks
            && document.rule.has_trails()
            && document.pattern.last_state() <= document.rule.last_state();
        let document = if drops_marks { document.without_trails() } else { document };
        Ok(Intake { document: document.checked()?, notices: self.notices })
    }
}
