//! Bytes to [`Document`] and back.
//!
//! Files, pastes and the API all come through `intake`: unpack, decode, tidy, find the patterns in the text by
//! evidence, and read each by its kind.

pub mod about;
mod apgcode;
mod array;
mod decode;
mod draft;
mod find;
pub mod forum;
mod frame;
mod gzip;
pub mod image;
mod intake;
mod life;
mod limit;
mod lines;
pub mod link;
mod macrocell;
mod marker;
mod mcell;
mod mentions;
mod output;
mod own;
mod picture;
mod plaintext;
mod rle;
mod rule_text;
pub mod saved;
pub mod script;
mod spot;
pub mod stored;
mod surroundings;
mod table;
#[cfg(all(test, not(target_arch = "wasm32")))]
mod tests;
mod tidy;
pub mod view;
mod zip;

pub use apgcode::encode as apgcode;
pub use intake::{Collection, Found, Intake, image_type, name_and_extension, read, read_all, read_rows};
pub use limit::check_size;
pub use own::read_own;

use crate::base::error::{Error, Result, quoted, refuse};
use crate::pattern::{Document, Pattern};
use crate::rule::Rule;

/// A file format that can be written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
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
    /// An array of rows of states, for a finite grid or else the bounds, and nothing more: `"json"`.
    Json,
}

impl std::str::FromStr for Format {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        Ok(match name {
            "rle" => Self::Rle,
            "cells" => Self::Plaintext,
            "life106" => Self::Life106,
            "mc" => Self::Macrocell,
            "json" => Self::Json,
            _ => refuse!(Argument, "{} is no format: choose rle, cells, life106, mc or json.", quoted(name)),
        })
    }
}

/// A rule file can have any name, and some signs in one would be read as cells or markup.
fn check_rule_name(rule: &Rule) -> Result<()> {
    let is_plain = |mark: char| mark.is_ascii_alphanumeric() || "-_".contains(mark);
    if rule.own_text().is_none() || rule.spelling().chars().all(is_plain) {
        return Ok(());
    }
    let sample = Document::new(Pattern::from_cells([(0, 0, 1)])?, rule.on(None));
    let survives = |text: String| {
        read_own(&tidy::tidy(&text)).is_ok_and(|again| again.rule.spelling() == rule.spelling())
    };
    if !survives(rle::write(&sample)?) || !survives(macrocell::write(&sample)?) {
        refuse!(
            DoesNotFit,
            "A file cannot hold the rule name {}. Rename the rule with letters, digits, - and _.",
            quoted(rule.spelling())
        );
    }
    Ok(())
}

pub fn write(document: &Document, format: Format) -> Result<String> {
    if format != Format::Json {
        check_rule_name(&document.rule)?;
    }
    match format {
        Format::Rle => rle::write(document),
        Format::Plaintext => plaintext::write(document),
        Format::Life106 => life::write(document),
        Format::Macrocell => macrocell::write(document),
        Format::Json => array::write(document),
    }
}
