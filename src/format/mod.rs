//! Bytes to [`Document`] and back.
//!
//! Files, pastes, links and the API all come through [`read`]: gunzip, decode, tidy each line, find the
//! pattern in the text around it, and tell its format by content.

mod apgcode;
mod decode;
mod detect;
mod draft;
mod gzip;
mod life;
mod limit;
mod lines;
#[cfg(feature = "page")]
pub mod link;
mod macrocell;
mod marker;
mod mcell;
mod output;
mod picture;
mod rle;
mod rle_syntax;
mod rule_text;
#[cfg(feature = "page")]
pub mod stored;
#[cfg(all(test, not(target_arch = "wasm32")))]
mod tests;

pub use apgcode::encode as apgcode;
pub use draft::Intake;
#[cfg(any(target_arch = "wasm32", feature = "page"))]
pub use limit::check_size;

use crate::error::{Error, Result, quoted, refuse};
use crate::pattern::Document;
use crate::rule::Options;
use draft::Draft;
use lines::Source;
use marker::Kind;

/// A file format that can be written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// Run-length encoding, with position and generation: `"rle"`.
    Rle,
    /// Plaintext, a picture in `.` and `O`: `"cells"`.
    Plaintext,
    /// Life 1.06, a list of coordinates: `"life106"`.
    Life106,
    /// Golly's macrocell, for huge patterns: `"mc"`.
    Macrocell,
}

impl std::str::FromStr for Format {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        Ok(match name {
            "rle" => Self::Rle,
            "cells" => Self::Plaintext,
            "life106" => Self::Life106,
            "mc" => Self::Macrocell,
            _ => refuse!(Argument, "{} is no format: choose rle, cells, life106 or mc.", quoted(name)),
        })
    }
}

/// With all marks, and no rule files but the built-in ones and its own.
pub fn read(bytes: &[u8]) -> Result<Intake> {
    read_with(bytes, &Options::default().marks(true), &|_| {})
}

/// `progress` is told the share that has been read, about once a megabyte.
pub fn read_with(bytes: &[u8], options: &Options, progress: &dyn Fn(f64)) -> Result<Intake> {
    let bytes = decode::unpack(bytes)?;
    let (mut text, mut options) = (decode::text(&bytes)?, options.clone());
    if let Some((rest, rules)) = rule_text::split(&text) {
        if rest.trim().is_empty() {
            refuse!(Format, "This is the rule file {}, with no pattern in it.", quoted(&rules[0].0));
        }
        (text, options) = (rest.into(), options.with_files(rules));
    }
    let (kind, first_line) = detect::find(Source::new(&text, &|_| {}).lines())?;
    let source = Source::new(&text, progress);
    let mut draft = Draft::new(options);
    let (lines, draft_ref) = (source.lines(), &mut draft);
    let from_marker = lines.clone().skip(first_line);
    let pattern = match kind {
        Kind::Rle => rle::read(lines, first_line, draft_ref),
        Kind::Picture => picture::read(lines, first_line, draft_ref),
        Kind::Apgcode => apgcode::read(lines, draft_ref),
        Kind::Life => life::read(from_marker, draft_ref),
        Kind::Macrocell => macrocell::read(from_marker, draft_ref),
        Kind::MCell => mcell::read(from_marker, draft_ref),
    }?;
    draft.finish(pattern)
}

pub fn write(document: &Document, format: Format) -> Result<String> {
    match format {
        Format::Rle => rle::write(document),
        Format::Plaintext => picture::write(document),
        Format::Life106 => life::write(document),
        Format::Macrocell => macrocell::write(document),
    }
}
