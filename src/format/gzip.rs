//! Gzip files: any number of members, and then perhaps padding.

use super::limit::{MOST_BYTES, check_size};
use crate::base::error::{Result, refusal};
use crate::base::memory;
use flate2::bufread::GzDecoder;
use std::borrow::Cow;
use std::io::{self, Read, Write};

pub fn is_gzip(bytes: &[u8]) -> bool {
    bytes.starts_with(&[0x1f, 0x8b])
}

/// Bytes that are not gzipped stay as they are.
pub fn unpack(bytes: &[u8]) -> Result<Cow<'_, [u8]>> {
    if !is_gzip(bytes) {
        return Ok(Cow::Borrowed(bytes));
    }
    // A first pass only measures, so that a file that unpacks to too much takes no memory.
    let size = unpack_into(bytes, &mut io::sink())?;
    memory::make_room(size as usize)?;
    let mut unpacked = Vec::with_capacity(size as usize);
    unpack_into(bytes, &mut unpacked)?;
    Ok(Cow::Owned(unpacked))
}

/// Gives the unpacked size.
fn unpack_into(mut bytes: &[u8], target: &mut dyn Write) -> Result<u64> {
    let mut size = 0;
    // Some programs add zeros or a line end, which `MultiGzDecoder` would refuse.
    while bytes.iter().any(|&byte| byte != 0 && !byte.is_ascii_whitespace()) {
        let mut member = GzDecoder::new(&mut bytes).take(MOST_BYTES as u64 + 1 - size);
        size += io::copy(&mut member, target).map_err(|_| {
            refusal!(Format, "The gzip file is cut off or damaged, so it cannot be unpacked.")
        })?;
        check_size(size)?;
    }
    Ok(size)
}
