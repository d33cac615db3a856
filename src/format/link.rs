//! Share links: a board in a URL's fragment. docs/storage.md gives the layout.
//!
//! A link is written in two steps, with zlib compression between them. Browsers have a compressor, and
//! one of our own would add 8 kB to the download.

use super::Format;
use super::stored::{Reader, Saved, View};
use crate::error::{Result, refusal, refuse};
use crate::pattern::{About, Document};
use base64::{Engine, engine::general_purpose::URL_SAFE_NO_PAD};
use miniz_oxide::inflate::decompress_to_vec_zlib;
use std::sync::Arc;

/// Longer links get cut by mail and chat programs.
const LONGEST: usize = 16_000;

/// No larger tree compresses to that length, so none is tried.
const MOST_BYTES_TO_TRY: usize = 2 << 20;
const MOST_CELLS_AS_RLE: u128 = 200_000;

/// What a link could hold, best first: RLE or else macrocell, with the comments or else without.
pub fn drafts(document: &Document, view: View) -> Vec<Vec<u8>> {
    let mut drafts = Vec::new();
    if document.pattern.bytes() > MOST_BYTES_TO_TRY {
        return drafts;
    }
    let bare = Document {
        about: Arc::new(About { comments: Vec::new(), ..(*document.about).clone() }),
        ..document.clone()
    };
    let formats =
        &[Format::Rle, Format::Macrocell][(document.pattern.population() > MOST_CELLS_AS_RLE) as usize..];
    for document in [document, &bare] {
        for text in formats.iter().flat_map(|&format| super::write(document, format)) {
            let mut content = Vec::new();
            View::write(Some(view), &mut content);
            content.extend(text.as_bytes());
            drafts.push(content);
        }
    }
    drafts
}

/// The fragment, without its `#`, for the first compressed draft that is short enough.
pub fn choose(compressed: impl Iterator<Item = Vec<u8>>) -> Result<String> {
    let mut links = compressed.map(|draft| format!("v1.{}", URL_SAFE_NO_PAD.encode(draft)));
    links.find(|link| link.len() <= LONGEST).ok_or_else(|| {
        refusal!(Limit, "This pattern is too large for a link. Save it as a file, and share that.")
    })
}

pub fn read(fragment: &str) -> Result<Saved> {
    let damaged = || refusal!(Format, "This link is cut off or damaged. Ask for the whole link again.");
    let (version, payload) = fragment.split_once('.').ok_or_else(damaged)?;
    if version != "v1" {
        refuse!(Unsupported, "This link was made by a newer version of Life Lab. Reload the page to get it.");
    }
    if fragment.len() > LONGEST {
        refuse!(Limit, "This link is too long: the limit is {LONGEST} characters.");
    }
    // Chat programs often take the punctuation after a link into it.
    let packed =
        URL_SAFE_NO_PAD.decode(payload.trim_end_matches(['.', ',', ')', '!', '?'])).map_err(|_| damaged())?;
    let content = decompress_to_vec_zlib(&packed).map_err(|_| damaged())?;
    let mut reader = Reader(&content);
    let view = View::read(&mut reader).map_err(|_| damaged())?;
    Ok(Saved { document: super::read(reader.0)?.document, start: None, view })
}
