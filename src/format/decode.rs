//! From bytes to text.

use crate::base::error::{Result, refuse};
use std::borrow::Cow;

/// UTF-8, unless a byte order mark says UTF-16. Cells are ASCII, so those of any other encoding are still read.
pub fn text(bytes: &[u8]) -> Result<Cow<'_, str>> {
    let (text, ..) = encoding_rs::UTF_8.decode(bytes);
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
