//! Reads RLE and macrocell as Life Lab writes them.

use super::draft::Draft;
use super::lines::Source;
use super::marker::{Marker, marker};
use super::{macrocell, rle, rule_text};
use crate::base::error::Result;
use crate::pattern::Document;
use crate::rule::Options;

pub fn read_own(text: &str) -> Result<Document> {
    let (rest, rules) = rule_text::split(text).unzip();
    let source = Source::new(rest.as_deref().unwrap_or(text), &|_| {});
    let mut draft = Draft::new(&Options::default().with_files(rules.unwrap_or_default()));
    let read = if marker(text) == Some(Marker::Macrocell) { macrocell::read } else { rle::read };
    let pattern = read(source.lines(), &mut draft)?;
    Ok(draft.finish(pattern)?.0)
}
