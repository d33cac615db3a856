//! Share links: a board in a URL's fragment. docs/storage.md gives the layout.

use super::Format;
use super::stored::{Reader, Saved, View};
use crate::error::{Result, refusal, refuse};
use crate::pattern::{About, Document};
use base64::{Engine, engine::general_purpose::URL_SAFE_NO_PAD};
use flate2::{Compression, bufread::GzDecoder, write::GzEncoder};
use std::io::{Read, Write};
use std::sync::Arc;

/// Longer links get cut by mail and chat programs.
const LONGEST: usize = 16_000;

/// No larger tree compresses to that length, so none is tried.
const MOST_BYTES_TO_TRY: usize = 2 << 20;
const MOST_CELLS_AS_RLE: u128 = 200_000;

fn fragment(document: &Document, view: View, format: Format) -> Option<String> {
    let mut content = Vec::new();
    View::write(Some(view), &mut content);
    content.extend(super::write(document, format).ok()?.as_bytes());
    let mut encoder = GzEncoder::new(Vec::new(), Compression::default());
    encoder.write_all(&content).ok()?;
    Some(format!("v1.{}", URL_SAFE_NO_PAD.encode(encoder.finish().ok()?)))
        .filter(|link| link.len() <= LONGEST)
}

/// The fragment, without its `#`. Comments are left out if they would make it too long.
pub fn write(document: &Document, view: View) -> Result<String> {
    let shortest = |document: &Document| {
        let formats = [Format::Macrocell, Format::Rle]
            .into_iter()
            .take(1 + (document.pattern.population() <= MOST_CELLS_AS_RLE) as usize);
        formats.filter_map(|format| fragment(document, view, format)).min_by_key(String::len)
    };
    let bare = || Document {
        about: Arc::new(About { comments: Vec::new(), ..(*document.about).clone() }),
        ..document.clone()
    };
    let is_small = document.pattern.bytes_beyond(&Default::default()) <= MOST_BYTES_TO_TRY;
    let link = is_small.then(|| shortest(document).or_else(|| shortest(&bare()))).flatten();
    link.ok_or_else(|| {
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
    let mut content = Vec::new();
    GzDecoder::new(&packed[..]).read_to_end(&mut content).map_err(|_| damaged())?;
    let mut reader = Reader(&content);
    let view = View::read(&mut reader).map_err(|_| damaged())?;
    Ok(Saved { document: super::read(reader.0)?.document, start: None, view })
}
