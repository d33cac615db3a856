//! What the lines around a pattern say about it, and which of them are only chat.
//!
//! Comment lines in its own block belong to it. Plain words belong to it only where it is a file of its own:
//! after its tagged comments have begun, or after its cells if no chat came before them.

use super::draft::Draft;
use super::frame;
use super::lines::{Line, Lines};
use super::marker::marker;
use super::mentions::{self, Mention, Weight};
use super::rle::header;
use super::spot::{Candidate, Notation};
use crate::base::error::{Result, quoted, refusal};
use crate::rule::Options;

const LEFT_OUT: &str = "The words around the pattern were left out.";

/// The lines between two patterns, or between one and an end of the text.
struct Gap<'a> {
    /// Those that are about the pattern before it, and the others.
    trailer: Lines<'a>,
    preface: Lines<'a>,
    mentions: Vec<Mention<'a>>,
}

pub struct Surroundings<'f, 'a> {
    finds: &'f [Candidate<'a>],
    gaps: Vec<Gap<'a>>,
}

fn is_tagged(line: &Line) -> bool {
    ["#C", "#D", "#N", "#O", "#CXRLE"].iter().any(|tag| line.after_tag(tag).is_some())
        || line.text.starts_with('!')
}

/// Where the comments and script that directly follow a pattern end, if another pattern comes after them.
fn end_of_trailer<'a>(lines: Lines<'a>, earlier: &Candidate<'a>, later: &Candidate<'a>) -> Lines<'a> {
    let (mut rest, mut last, mut after_script) = (lines, earlier.last, lines);
    if earlier.last.block != later.first.block {
        while rest.next_if(|line| line.block == last.block).is_some() {}
        return rest;
    }
    while let Some(line) =
        rest.next_if(|line| last.touches(line) && (line.is_comment() || line.text.starts_with("[[")))
    {
        let is_script = line.text.contains("[[") || line.text.ends_with("]]");
        if is_script && after_script.peek().is_some_and(|next| next.offset() == line.offset()) {
            after_script = rest;
        }
        last = line;
    }
    let runs_into_later = rest.peek().is_none() && last.touches(&later.first);
    if runs_into_later { after_script } else { rest }
}

impl<'f, 'a> Surroundings<'f, 'a> {
    pub fn new(all: Lines<'a>, finds: &'f [Candidate<'a>], options: &Options) -> Self {
        let gap = |index: usize| {
            let (earlier, later) = (index.checked_sub(1).map(|before| &finds[before]), finds.get(index));
            let start = earlier.map_or(all, |find| find.after);
            let lines = later.map_or(start, |find| start.until(find.start));
            let (trailer, preface) = match (earlier, later) {
                (Some(earlier), Some(later)) => {
                    let end = end_of_trailer(lines, earlier, later);
                    (lines.until(end), end)
                }
                _ => (lines, lines),
            };
            Gap { trailer, preface, mentions: mentions::between(lines, options) }
        };
        Self { finds, gaps: (0..=finds.len()).map(gap).collect() }
    }

    /// Whether there are sentences around the patterns, and not only titles and comments.
    pub fn has_prose(&self) -> bool {
        let is_sentence = |line: Line| !line.is_comment() && line.text.split(' ').nth(3).is_some();
        self.gaps.iter().any(|gap| gap.trailer.chain(gap.preface).any(is_sentence))
    }

    /// Takes what comes before a pattern. Gives whether some of that was chat.
    pub fn take_preface(&self, index: usize, draft: &mut Draft<'a>) -> Result<bool> {
        let (find, mut has_tags, mut has_chat) = (&self.finds[index], false, false);
        let is_bare_rle = find.notation == Notation::Rle && marker(find.first.text).is_none();
        for line in self.gaps[index].preface {
            if line.block != find.first.block {
                has_chat |= find.first.closer.is_none();
            } else if is_bare_rle && is_lost_header(&line) {
                let advice = "Write it like “x = 3, y = 3, rule = B3/S23”, on a line of its own";
                return Err(refusal!(
                    Format,
                    "This looks like the pattern’s header, but cannot be read. {advice}."
                )
                .on_line(line.number));
            } else if marker(line.text).is_some() && line.is_comment() || line.text.ends_with("@!") {
                // Old files have a wrong format's first line, or dblife's move to their place.
            } else if find.shape.is_some() && frame::heavy_rule(line.text).is_some() {
                // A frame is no comment.
            } else if line.is_comment() {
                has_tags |= is_tagged(&line);
                draft.preface(&line)?;
            } else if has_tags && line.number < find.first.number || line.text.starts_with("[[ ") {
                draft.remark(&line);
            } else {
                has_chat = true;
                self.note_left_out(index, &line, draft);
            }
        }
        Ok(has_chat)
    }

    /// Takes what comes after a pattern. In a post, that is only comment lines and a script that touch it.
    pub fn take_trailer(&self, index: usize, is_in_post: bool, draft: &mut Draft<'a>) {
        let find = &self.finds[index];
        let is_file = !is_in_post && !matches!(find.notation, Notation::Table(_) | Notation::Apgcode);
        let (mut last, mut is_in_script) = (find.last, false);
        for line in self.gaps[index + 1].trailer.take_while(|line| line.block == find.last.block) {
            is_in_script |= line.text.starts_with("[[");
            let is_comment =
                line.is_comment() && (last.touches(&line) || is_tagged(&line) && line.text.starts_with('#'));
            if let Some(rule) = line.rule().filter(|_| takes_later_rule(find, draft)) {
                draft.name_rule(rule, &line);
            } else if draft.is_named_on(&line) {
                // It was needed before the cells were read.
            } else if is_comment || is_in_script || is_file && line.text.contains(char::is_alphanumeric) {
                draft.remark(&line);
                last = line;
            } else {
                self.note_left_out(index, &line, draft);
            }
            is_in_script &= !line.text.contains("]]");
        }
    }

    /// Code or a row around the cells, and a line that gives their rule, are no loss.
    fn note_left_out(&self, index: usize, line: &Line, draft: &mut Draft) {
        let find = &self.finds[index];
        let is_beside = [find.first.number, find.last.number].contains(&line.number);
        let mut mentions = self.gaps[index..index + 2].iter().flat_map(|gap| &gap.mentions);
        if !is_beside
            && line.text.contains(char::is_alphabetic)
            && !mentions.any(|mention| mention.line.number == line.number)
        {
            draft.notice(LEFT_OUT);
        }
    }

    /// The rules beside a pattern. Among several patterns, one on its own line is its own. The others are
    /// those of the pattern after them, unless only the last pattern has one after it.
    fn mentions(&self, index: usize) -> Vec<&Mention<'a>> {
        let (find, [before, after]) =
            (&self.finds[index], [index, index + 1].map(|index| &self.gaps[index].mentions));
        let is_on = |mention: &Mention, find: &Candidate| {
            [find.first.number, find.last.number].contains(&mention.line.number)
        };
        let neighbours =
            || index.checked_sub(1).into_iter().chain([index + 1]).filter_map(|other| self.finds.get(other));
        let is_others = |mention: &Mention| neighbours().any(|other| is_on(mention, other));
        let own: Vec<_> = before
            .iter()
            .chain(after)
            .filter(|mention| self.finds.len() == 1 || is_on(mention, find) && !is_others(mention))
            .collect();
        if !own.is_empty() {
            return own;
        }
        let (first, last) = (&self.gaps[0].mentions, &self.gaps[self.finds.len()].mentions);
        let side = if first.is_empty() && !last.is_empty() { after } else { before };
        let is_only_at_top = || self.gaps[1..].iter().all(|gap| gap.mentions.is_empty());
        match side.is_empty() && !first.is_empty() && is_only_at_top() {
            true => first.iter().filter(|mention| !is_on(mention, &self.finds[0])).collect(),
            false => side.iter().filter(|mention| is_on(mention, find) || !is_others(mention)).collect(),
        }
    }

    /// Names the rule that stands beside a pattern, unless the pattern has its own.
    pub fn take_rule(&self, index: usize, draft: &mut Draft<'a>) -> Result<()> {
        let find = &self.finds[index];
        let fields = header::size(find.first.text).map(|(_, fields)| fields);
        let has_own = matches!(find.notation, Notation::Macrocell | Notation::MCell)
            || fields.is_some_and(|fields| header::rule_and_cells(fields).0.is_some());
        // A loose reading needs its rule for its states and its place.
        let mut trailer = self.gaps[index + 1].trailer.take_while(|line| line.block == find.last.block);
        if matches!(
            find.notation,
            Notation::Picture | Notation::Framed | Notation::Table(_) | Notation::Embedded(_)
        ) && takes_later_rule(find, draft)
            && let Some((rule, line)) = trailer.find_map(|line| Some((line.rule()?, line)))
        {
            draft.name_rule(rule, &line);
        }
        if has_own || draft.named_rule().is_some() {
            return Ok(());
        }
        // A format with a header means Life unless it says otherwise, and talk does not change that.
        let least = if marker(find.first.text).is_some() { Weight::Spelt } else { Weight::Named };
        let mut mentions = self.mentions(index);
        mentions.retain(|mention| mention.weight >= least);
        mentions.retain(|mention| !(mention.may_be_only_numbers() && mention.line.number > find.last.number));
        if let Some(mention) = mentions::choose(&mentions)? {
            draft.name_rule(mention.text, &mention.line);
            if mention.weight < Weight::Spelt {
                draft.notice(&format!(
                    "The rule {} was taken from the words beside the pattern.",
                    quoted(mention.text)
                ));
            }
        }
        Ok(())
    }
}

fn takes_later_rule(find: &Candidate, draft: &Draft) -> bool {
    find.notation != Notation::Rle && draft.named_rule().is_none()
}

fn is_lost_header(line: &Line) -> bool {
    let tight = line.text[..line.text.floor_char_boundary(2000)].to_ascii_lowercase().replace(' ', "");
    tight.contains(",y=") && (tight.contains(",rule=") || tight.starts_with("x="))
}
