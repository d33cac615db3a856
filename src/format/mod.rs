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

pub fn read(bytes: &[u8]) -> Result<Intake> {
    read_with_progress(bytes, &|_| {})
}

/// `progress` is told the share that has been read, about once a megabyte.
pub fn read_with_progress(bytes: &[u8], progress: &dyn Fn(f64)) -> Result<Intake> {
    let bytes = decode::unpack(bytes)?;
    let text = decode::text(&bytes)?;
    let (kind, first_line) = detect::find(Source::new(&text, &|_| {}).lines())?;
    let source = Source::new(&text, progress);
    let mut draft = Draft::default();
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
