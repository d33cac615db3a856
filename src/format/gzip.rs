//! Gzip files: any number of members, and then perhaps zeros.

use super::limit::{MOST_BYTES, check_size};
use crate::error::{Result, refusal};
use flate2::bufread::GzDecoder;
use std::io::{self, Read, Write};

pub const MAGIC: [u8; 2] = [0x1f, 0x8b];

pub fn unpack(bytes: &[u8]) -> Result<Vec<u8>> {
    // A first pass only measures, so that a file that unpacks to too much takes no memory.
    let size = unpack_into(bytes, &mut io::sink())?;
    let mut unpacked = Vec::with_capacity(size as usize);
    unpack_into(bytes, &mut unpacked)?;
    Ok(unpacked)
}

/// Gives the unpacked size.
fn unpack_into(mut bytes: &[u8], target: &mut impl Write) -> Result<u64> {
    let mut size = 0;
    // Some programs pad the file with zeros, which `MultiGzDecoder` would refuse.
    while bytes.iter().any(|&byte| byte != 0) {
        let mut member = GzDecoder::new(&mut bytes).take(MOST_BYTES as u64 + 1 - size);
        size += io::copy(&mut member, target).map_err(|_| {
            refusal!(Format, "The gzip file is cut off or damaged, so it cannot be unpacked.")
        })?;
        check_size(size)?;
    }
    Ok(size)
}
