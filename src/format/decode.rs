//! From bytes to text.

use crate::base::error::{Result, refuse};
use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{UTF_16BE, UTF_16LE};
use std::borrow::Cow;

/// The detector is slow, and learns nothing from lines of cells.
const SAMPLE_BYTES: usize = 1 << 20;

/// A short name fits many encodings. This tips the guess towards Latin-1.
const WESTERN_DOMAIN: &[u8] = b"uk";

pub fn text(bytes: &[u8]) -> Result<Cow<'_, str>> {
    let encoding = match bytes {
        // The detector knows UTF-16 only by its byte order mark.
        [1..=127, 0, 1..=127, 0, ..] => UTF_16LE,
        [0, 1..=127, 0, 1..=127, ..] => UTF_16BE,
        _ => {
            let lines = bytes.split_inclusive(|&byte| byte == b'\n').filter(|line| !line.is_ascii());
            let sample: Vec<u8> = lines.flatten().take(SAMPLE_BYTES).copied().collect();
            let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
            detector.feed(&sample, sample.len() < SAMPLE_BYTES);
            detector.guess(Some(WESTERN_DOMAIN), Utf8Detection::Allow)
        }
    };
    let (text, ..) = encoding.decode(bytes);
    let content = super::tidy::without_padding(&text);
    if content.contains('\0')
        || content.bytes().take(512).filter(|byte| matches!(byte, 1..=8 | 14..=31)).count() > 16
    {
        refuse!(Format, "This is not text, so it is no pattern file. It may be an image or a document.");
    }
    Ok(text)
}
