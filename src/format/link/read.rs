//! Reads a link's fragment.

use crate::base::error::{Result, refusal, refuse};
use crate::format::saved::{Edited, Saved, Texts};
use crate::format::view::{Reader, View};
use base64::{Engine, engine::general_purpose::URL_SAFE_NO_PAD};
use flate2::bufread::ZlibDecoder;
use std::io::Read;

/// Longer links get cut by mail and chat programs.
pub const LONGEST: usize = 16_000;

/// After the board's text, each further one follows a zero byte and a letter that says what it is.
pub const SEPARATOR: char = '\0';
pub const START: char = 's';
pub const NEW_CELLS: char = 'c';
pub const NEW_RULE: char = 'r';

pub fn read(fragment: &str) -> Result<Saved> {
    let damaged = || refusal!(Format, "This link is cut off or damaged. Ask for the whole link again.");
    let (version, payload) = fragment.split_once('.').ok_or_else(damaged)?;
    if !["v1", "v2", "v3"].contains(&version) {
        refuse!(Unsupported, "This link was made by a newer version of Life Lab. Reload the page to get it.");
    }
    if fragment.len() > LONGEST {
        refuse!(Limit, "This link is too long: the limit is {LONGEST} characters.");
    }
    // Chat programs often take the punctuation after a link into it.
    let packed =
        URL_SAFE_NO_PAD.decode(payload.trim_end_matches(['.', ',', ')', '!', '?'])).map_err(|_| damaged())?;
    let mut content = Vec::new();
    ZlibDecoder::new(&packed[..]).read_to_end(&mut content).map_err(|_| damaged())?;
    let mut reader = Reader(&content);
    let view = View::read(&mut reader).map_err(|_| damaged())?;
    let mut parts = std::str::from_utf8(reader.0).map_err(|_| damaged())?.split(SEPARATOR);
    let mut texts =
        Texts { board: parts.next().unwrap_or_default().to_owned(), edits: Vec::new(), start: None };
    for mut part in parts.map(str::chars) {
        match (part.next(), part.as_str().to_owned()) {
            (Some(START), start) => texts.start = Some(start),
            (Some(NEW_CELLS), board) => texts.edits.push(Edited { board, has_new_cells: true }),
            (Some(NEW_RULE), board) => texts.edits.push(Edited { board, has_new_cells: false }),
            _ => return Err(damaged()),
        }
    }
    let saved = Saved { view, ..texts.read()? };
    Ok(if version == "v3" { saved } else { saved.with_labels_from_corner() })
}
