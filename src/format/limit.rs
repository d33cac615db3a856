//! How large a file may be.

use crate::base::error::{Error, Result, refusal, refuse};

/// For input, for input after gunzip, and for output.
pub const MOST_BYTES: usize = 256 << 20;

pub fn check_size(bytes: u64) -> Result<()> {
    if bytes > MOST_BYTES as u64 {
        refuse!(Limit, "The file is too large: the limit is {} MB, also after unpacking.", MOST_BYTES >> 20);
    }
    Ok(())
}

/// In a text, and entries in a zip archive.
pub const MOST_PATTERNS: usize = 20_000;

pub fn no_pattern() -> Error {
    refusal!(
        Format,
        "No pattern was found in this text. The formats that open are RLE, plaintext and other pictures, Life 1.05 \
         and 1.06, macrocell, MCell, apgcodes, arrays of 0 and 1, and lists of coordinates."
    )
}
