//! From bytes to text.

use crate::base::error::{Result, refuse};
use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use std::borrow::Cow;

/// A byte order mark decides the encoding, and otherwise the detector does.
pub fn text(bytes: &[u8]) -> Result<Cow<'_, str>> {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    let (text, ..) = detector.guess(None, Utf8Detection::Allow).decode(bytes);
    let content = super::tidy::without_padding(&text);
    if content.contains('\0')
        || content.bytes().take(512).filter(|byte| matches!(byte, 1..=8 | 14..=31)).count() > 16
    {
        refuse!(
            Format,
            "This is not text, so it is no pattern file. It may be an image, a document, or UTF-16 without its byte order mark."
        );
    }
    Ok(text)
}
