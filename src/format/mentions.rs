//! Rules that stand beside the cells: after the key `rule`, spelt out, or by name.

use super::lines::{Line, Lines, starts_with_any_case};
use crate::base::error::{Result, quoted, refusal};
use crate::rule::{Options, Rule, is_known_name};

/// Only this many lines on each side of a pattern are searched, and this many bytes at each end of them.
const NEAR_LINES: usize = 12;
const NEAR_BYTES: usize = 600;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Weight {
    /// A name may be the pattern's own, or mere talk.
    Named,
    InWords,
    /// It is a whole line or field.
    Spelt,
    Keyed,
}

#[derive(Clone)]
pub struct Mention<'a> {
    pub text: &'a str,
    pub line: Line<'a>,
    pub weight: Weight,
    /// Nothing if it cannot be read, which matters only if it turns out to be the pattern's.
    rule: Option<Rule>,
}

impl Mention<'_> {
    /// Counts that are no well-known rule, in a line of words.
    pub fn may_be_only_numbers(&self) -> bool {
        self.rule.is_none() && self.weight != Weight::Keyed && self.line.text.contains(char::is_alphabetic)
    }
}

/// Such as 7/25/96, 2/2/25 or 2024/3/2.
fn is_date(text: &str) -> bool {
    let is_up_to = |part: &str, most: u32| {
        part.len() <= 2 && part.parse().is_ok_and(|number| (1..=most).contains(&number))
    };
    let is_day = |a: &str, b: &str| is_up_to(a, 31) && is_up_to(b, 12) || is_up_to(a, 12) && is_up_to(b, 31);
    match text.split('/').collect::<Vec<_>>()[..] {
        [a, b, year] if matches!(year.len(), 2 | 4) && is_day(a, b) => true,
        [year, a, b] => {
            year.len() == 4 && ["19", "20"].iter().any(|start| year.starts_with(start)) && is_day(a, b)
        }
        _ => false,
    }
}

/// Those among the words between two patterns.
pub fn between<'a>(lines: Lines<'a>, options: &Options) -> Vec<Mention<'a>> {
    let words = lines.filter(|line| !line.is_comment());
    let count = words.clone().count();
    let near = words.enumerate().filter(|(index, _)| *index < NEAR_LINES || index + NEAR_LINES >= count);
    near.flat_map(|(_, line)| in_line(line, options)).collect()
}

fn is_separator(mark: char) -> bool {
    ",;|\t\"'(){}[]&?=:".contains(mark)
}

fn in_line<'a>(line: Line<'a>, options: &Options) -> Vec<Mention<'a>> {
    let (text, mut found, mut end) = (line.text, Vec::new(), 0);
    for (at, first) in text.char_indices().filter(|&(at, _)| at < NEAR_BYTES || at + NEAR_BYTES >= text.len())
    {
        let before = &text[..at];
        if at < end
            || is_separator(first)
            || !before.chars().next_back().is_none_or(|last| last == ' ' || is_separator(last))
        {
            continue;
        }
        let starts_field = before.trim_end().chars().next_back().is_none_or(is_separator);
        let rest = &text[at..];
        let rest = &rest[..rest.floor_char_boundary(NEAR_BYTES)];
        if let Some((rule_text, rule, weight)) =
            keyed(rest, starts_field, options).or_else(|| unkeyed(rest, starts_field))
        {
            end = rule_text.as_ptr() as usize + rule_text.len() - text.as_ptr() as usize;
            found.push(Mention { text: rule_text, line, weight, rule });
        }
    }
    found
}

/// Where a rule that a text starts with may end, longest first: it can hold blanks and commas.
fn cuts(text: &str) -> [&str; 4] {
    let up_to = |marks: &str| {
        let cut = text[..text.find(|mark| marks.contains(mark)).unwrap_or(text.len())].trim_end();
        cut.trim_end_matches(['.', ',', ':', ';', '!', '?', '\''])
    };
    [up_to("|\t\"(){}[]"), up_to("|\t\"(){}[],;"), up_to("|\t\"(){}[] &'"), up_to("|\t\"(){}[] &',;#")]
}

type Found<'a> = (&'a str, Option<Rule>, Weight);

fn keyed<'a>(text: &'a str, starts_field: bool, options: &Options) -> Option<Found<'a>> {
    let key = ["rulestring", "rules", "rule"].into_iter().find(|key| starts_with_any_case(text, key))?;
    let value = text[key.len()..].trim_start_matches([' ', '"', '\'']).strip_prefix([':', '='])?;
    let cuts = cuts(value.trim_start_matches([' ', '\t', '"', '\'']));
    let read =
        cuts.into_iter().find_map(|cut| Some((cut, Some(Rule::read(cut, options).ok()?), Weight::Keyed)));
    read.or((starts_field && !cuts[3].is_empty()).then_some((cuts[3], None, Weight::Keyed)))
}

fn unkeyed(text: &str, starts_field: bool) -> Option<Found<'_>> {
    cuts(text).into_iter().find_map(|cut| {
        let is_field = starts_field
            && text[cut.len()..]
                .trim_start()
                .chars()
                .next()
                .is_none_or(|next| is_separator(next) || next == '.');
        let lower = cut.to_ascii_lowercase();
        let is_counts = cut.contains('/') && cut.bytes().all(|byte| byte.is_ascii_digit() || byte == b'/');
        let is_spelt = !cut.contains(' ')
            && match lower.as_bytes() {
                [b'b' | b's' | b'g', b'0'..=b'9' | b'/', ..] => {
                    lower.contains('b') && lower.contains('s') && (cut.contains('/') || !lower.ends_with('s'))
                }
                [b'r', b'0'..=b'9', ..] => lower.contains(",c"),
                _ => cut.starts_with("MAP") && cut.len() > 8,
            };
        let is_named =
            (is_field || cut.len() > 4 && lower.contains("life") && !cut.contains(' ')) && is_known_name(cut);
        let weight = match () {
            _ if is_counts && is_date(cut) => return None,
            _ if is_spelt && !is_field => Weight::InWords,
            _ if is_spelt || is_counts && is_field => Weight::Spelt,
            _ if is_named => Weight::Named,
            _ => return None,
        };
        let rule: Rule = cut.parse().ok()?;
        // Counts alone may be a date or a fraction, unless they are a well-known rule.
        Some((cut, Some(rule).filter(|rule| !is_counts || rule.name().is_some()), weight))
    })
}

/// The one rule that the weightiest of some mentions name.
pub fn choose<'m, 'a>(mentions: &[&'m Mention<'a>]) -> Result<Option<&'m Mention<'a>>> {
    let weight = mentions.iter().map(|mention| mention.weight).max();
    let mut best = mentions.iter().copied().filter(|mention| Some(mention.weight) == weight);
    let Some(first) = best.next() else { return Ok(None) };
    let advice = "Say which by a line such as “rule = B3/S23”";
    let error = match best.find(|other| other.rule != first.rule) {
        Some(other) => {
            refusal!(Format, "The rule could be {} or {}. {advice}.", quoted(first.text), quoted(other.text))
        }
        None if first.rule.is_none() && first.weight != Weight::Keyed => {
            refusal!(Format, "{} could be the pattern’s rule, or only numbers. {advice}.", quoted(first.text))
        }
        None => return Ok(Some(first)),
    };
    Err(error.on_line(first.line.number))
}
