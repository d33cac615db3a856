//! Reads a link's fragment.

use crate::base::error::{Result, refusal, refuse};
use crate::format::own::read_own;
use crate::format::view::{Reader, View};
use crate::pattern::Document;
use base64::{Engine, engine::general_purpose::URL_SAFE_NO_PAD};
use flate2::bufread::ZlibDecoder;
use std::io::Read;

/// Longer links get cut by mail and chat programs.
pub const LONGEST: usize = 16_000;

pub fn read(fragment: &str) -> Result<(Document, Option<View>)> {
    let damaged = || refusal!(Format, "This link is cut off or damaged. Ask for the whole link again.");
    let (version, payload) = fragment.split_once('.').ok_or_else(damaged)?;
    if !["v1", "v2"].contains(&version) {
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
    Ok((read_own(std::str::from_utf8(reader.0).map_err(|_| damaged())?)?, view))
}
