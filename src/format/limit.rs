//! How large a file may be.

use crate::error::{Result, refuse};

/// For input, for input after gunzip, and for output.
pub const MOST_BYTES: usize = 256 << 20;

pub fn check_size(bytes: u64) -> Result<()> {
    if bytes > MOST_BYTES as u64 {
        refuse!(Limit, "The file is too large: the limit is {} MB, also after unpacking.", MOST_BYTES >> 20);
    }
    Ok(())
}
