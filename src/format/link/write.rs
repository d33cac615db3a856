//! Writes a link.

use super::read::LONGEST;
use crate::base::error::{Result, refusal};
use crate::format::view::View;
use crate::format::{self, Format};
use crate::pattern::{About, Document};
use base64::{Engine, engine::general_purpose::URL_SAFE_NO_PAD};
use flate2::{Compression, bufread::ZlibEncoder};
use std::io::Read;
use std::sync::Arc;

/// No larger tree compresses to that length, so none is tried.
const MOST_BYTES_TO_TRY: usize = 2 << 20;
const MOST_CELLS_AS_RLE: u128 = 200_000;

/// The fragment, without its `#`. It holds the first of these that is short enough: RLE or else
/// macrocell, with the comments or else without.
pub fn write(document: &Document, view: View) -> Result<String> {
    let too_large =
        || refusal!(Limit, "This pattern is too large for a link. Save it as a file, and share that.");
    if document.pattern.bytes() > MOST_BYTES_TO_TRY {
        return Err(too_large());
    }
    let bare = Document {
        about: Arc::new(About { comments: Vec::new(), ..(*document.about).clone() }),
        ..document.clone()
    };
    let formats: &[Format] = match document.pattern.population() {
        0..=MOST_CELLS_AS_RLE => &[Format::Rle, Format::Macrocell],
        _ => &[Format::Macrocell],
    };
    [document, &bare]
        .into_iter()
        .flat_map(|document| formats.iter().flat_map(|&format| format::write(document, format)))
        .map(|text| fragment(if document.rule.is_classic() { 1 } else { 2 }, view, &text))
        .find(|link| link.len() <= LONGEST)
        .ok_or_else(too_large)
}

/// Version 2 differs only in the rules that it may hold, which an older release should not try to read.
fn fragment(version: u8, view: View, text: &str) -> String {
    let (mut content, mut packed) = (Vec::new(), Vec::new());
    View::write(Some(view), &mut content);
    content.extend(text.as_bytes());
    ZlibEncoder::new(&content[..], Compression::default())
        .read_to_end(&mut packed)
        .expect("it is all in memory");
    format!("v{version}.{}", URL_SAFE_NO_PAD.encode(packed))
}
