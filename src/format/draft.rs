//! What a reader learns besides the cells, and the checks that every format's result goes through.

use super::lines::Line;
use super::rle::header::assignment;
use super::{about, forum, script};
use crate::base::error::{Error, Result, quoted, refusal};
use crate::pattern::{About, Document, MOST_COMMENT_BYTES, Pattern};
use crate::rule::{Options, Rule};
use std::sync::Arc;

/// Where the lines before an RLE say that its top-left is.
#[derive(Clone, Copy, Default)]
pub struct Position {
    /// From `#CXRLE`.
    pub exact: Option<(i64, i64)>,
    /// From `#P` or `#R`, which Golly ignores.
    pub hint: Option<(i64, i64)>,
}

#[derive(Default)]
pub struct Draft<'a> {
    options: Options,
    /// The last rule that was named, and its line. Those that it overrides are never read.
    named_rule: Option<(&'a str, usize)>,
    rule: Option<Rule>,
    pub position: Position,
    pub generation: u64,
    pub about: About,
    /// Whether the text stops in the middle of a line, as one that is cut off mostly does.
    pub lacks_line_end: bool,
    comment_bytes: usize,
    comment_lines: usize,
    notices: Vec<String>,
}

/// Two whole numbers, apart by blanks or a comma.
pub fn pair(text: &str) -> Option<Result<(i64, i64)>> {
    // Nearly every line of a large file is written so, and the general way takes several times as long.
    if let Some(blank) = text.bytes().position(|byte| byte == b' ')
        && let (Ok(x), Ok(y)) = (text[..blank].parse(), text[blank + 1..].parse())
    {
        return Some(Ok((x, y)));
    }
    let mut parts = text.split([' ', '\t', ',', ';']).filter(|part| !part.is_empty());
    let (Some(x), Some(y), None) = (parts.next(), parts.next(), parts.next()) else { return None };
    let is_number = |text: &str| is_digits(text.strip_prefix(['-', '+']).unwrap_or(text));
    (is_number(x) && is_number(y))
        .then(|| x.parse().ok().zip(y.parse().ok()).ok_or_else(crate::base::geometry::past_the_edge))
}

pub fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

pub fn unexpected(line: &Line, what: &str, format: &str) -> Error {
    refusal!(Format, "{} does not belong in {format}.", quoted(what)).on_line(line.number)
}

impl<'a> Draft<'a> {
    pub fn new(options: &Options) -> Self {
        Self { options: options.clone(), ..Self::default() }
    }

    pub fn notice(&mut self, sentence: &str) {
        if !self.notices.iter().any(|known| known == sentence) {
            self.notices.push(sentence.to_owned());
        }
    }

    pub fn name_rule(&mut self, text: &'a str, line: &Line) {
        (self.named_rule, self.rule) = (Some((text, line.number)), None);
    }

    pub fn is_named_on(&self, line: &Line) -> bool {
        line.rule().is_some() && self.named_rule.is_some_and(|(_, number)| number == line.number)
    }

    pub fn named_rule(&self) -> Option<&'a str> {
        self.named_rule.map(|(text, _)| text)
    }

    pub fn options(&self) -> &Options {
        &self.options
    }

    pub fn set_rule(&mut self, rule: Rule) {
        self.rule = Some(rule);
    }

    pub fn rule(&mut self) -> Result<Rule> {
        let rule = match (self.rule.take(), self.named_rule) {
            (Some(rule), _) => rule,
            (None, Some((text, line))) => {
                Rule::read_in_file(text, &self.options).map_err(|error| error.on_line(line))?
            }
            (None, None) => {
                Rule::read(self.options.fallback_rule.as_deref().unwrap_or("B3/S23"), &self.options)?
            }
        };
        Ok(self.rule.insert(rule).clone())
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

    /// Takes a comment line before the cells, which may give their place or rule.
    pub fn preface(&mut self, line: &Line<'a>) -> Result<()> {
        let on_line = |error: Error| error.on_line(line.number);
        if let Some(mut rest) = line.after("#CXRLE") {
            while let Some((key, value)) = assignment(rest) {
                let end = value.find(|c: char| c.is_ascii_alphabetic()).unwrap_or(value.len());
                if key.eq_ignore_ascii_case("Pos") {
                    let position = pair(&value[..end])
                        .unwrap_or_else(|| Err(refusal!(Format, "{} is no position.", quoted(value))));
                    self.position.exact = Some(position.map_err(on_line)?);
                } else if key.eq_ignore_ascii_case("Gen") {
                    self.set_generation(value.split_whitespace().next().unwrap_or(""), line)?;
                }
                rest = &value[end..];
            }
        } else if let Some(position) = line.after("#P").or(line.after("#R")).and_then(pair) {
            self.position.hint = Some(position.map_err(on_line)?);
        } else if let Some(rule) = line.rule() {
            self.name_rule(rule, line);
        } else {
            self.remark(line);
        }
        Ok(())
    }

    fn comment(&mut self, text: String) {
        if self.has_room_for(&text) && !(text.is_empty() && self.about.comments.is_empty()) {
            self.about.comments.push(text);
        }
    }

    /// What is too long is only counted, and refused at the end.
    fn has_room_for(&mut self, text: &str) -> bool {
        self.comment_bytes = self.comment_bytes.saturating_add(text.len() + 1);
        self.comment_lines += 1;
        self.comment_bytes <= MOST_COMMENT_BYTES
    }

    /// Takes a name, an author or a comment.
    pub fn remark(&mut self, line: &Line) {
        let own = |text: &str| if line.closer.is_some() { forum::unescaped(text) } else { text.to_owned() };
        let name = line.after_tag("#N").or_else(|| line.after("!Name:"));
        let author = line.after_tag("#O").or_else(|| line.after("!Author:"));
        match (name, author) {
            (Some(name), _) if self.about.name.is_empty() && self.has_room_for(name) => {
                self.about.name = own(name)
            }
            (_, Some(author)) if self.about.author.is_empty() && self.has_room_for(author) => {
                self.about.author = own(author)
            }
            (Some(text), _) | (_, Some(text)) => self.comment(own(text)),
            _ => {
                let is_tagged = line.after_tag("#C").or(line.after_tag("#D")).is_some();
                let text = &line.text[if is_tagged { 2 } else { line.is_comment() as usize }..];
                self.comment(own(text.strip_prefix([' ', '\t']).unwrap_or(text)));
            }
        }
    }

    /// Places cells that were drawn from (0, 0) in a box of this size, with its empty rim. On a grid, the box
    /// goes in the middle if it fits, and else the cells do.
    pub fn place_picture(&mut self, pattern: Pattern, (width, height): (u64, u64)) -> Result<Pattern> {
        let Some(grid) = self.rule()?.topology.map(|grid| grid.rect()) else { return Ok(pattern) };
        if !(1..=grid.width).contains(&width) || !(1..=grid.height).contains(&height) {
            return pattern.centred();
        }
        let place = crate::Rect::centred(width, height);
        pattern.moved(place.x, place.y)
    }

    /// Gives the document and the notices.
    pub fn finish(mut self, pattern: Pattern) -> Result<(Document, Vec<String>)> {
        about::check_length(self.comment_bytes, self.comment_lines)?;
        while self.about.comments.last().is_some_and(String::is_empty) {
            self.about.comments.pop();
        }
        let (rule, bounds) = (self.rule()?, pattern.bounds());
        let frame = self.about.frame.into_iter().chain(bounds).reduce(crate::Rect::union);
        self.about.frame = frame.filter(|_| !script::commands(&self.about.comments).is_empty());
        self.about.label_origin = self.about.frame.and(About::label_origin_under(&rule));
        let grid = rule.topology.map(|topology| topology.rect());
        let about = Arc::new(std::mem::take(&mut self.about));
        let mut document = Document { pattern, rule, generation: self.generation, about };
        if let (Some(grid), Some(bounds)) = (grid, bounds)
            && !grid.encloses(bounds)
            && bounds.width <= grid.width
            && bounds.height <= grid.height
        {
            document = document.centred()?;
            self.notice("The pattern lay partly outside its grid, and was moved to the middle.");
        }
        Ok((as_opted(document, &self.options).checked()?, self.notices))
    }
}

/// Without the marks of History and Super, unless they are wanted.
pub fn as_opted(document: Document, options: &Options) -> Document {
    let drops_marks = !options.keeps_marks
        && document.rule.has_trails()
        && document.pattern.last_state() <= document.rule.last_state();
    if drops_marks { document.without_trails() } else { document }
}
