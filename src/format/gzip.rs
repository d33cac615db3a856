//! The gzip wrapper around deflate (RFC 1952). flate2 has one, but its checksum tables and I/O layer
//! would add a tenth to the page's download.

use super::limit::check_size;
use crate::error::{Error, Result, refusal};
use miniz_oxide::inflate::stream::{InflateState, inflate};
use miniz_oxide::{DataFormat, MZFlush, MZStatus};

pub const MAGIC: [u8; 2] = [0x1f, 0x8b];

fn damaged() -> Error {
    refusal!(Format, "The gzip file is cut off or damaged, so it cannot be unpacked.")
}

pub fn unpack(bytes: &[u8]) -> Result<Vec<u8>> {
    // A first pass only measures, so that a file that unpacks to too much takes no memory.
    let mut size = 0;
    each_piece(bytes, &mut |piece| {
        size += piece.len();
        check_size(size as u64)
    })?;
    let (mut unpacked, mut checked) = (Vec::with_capacity(size), 0);
    let members = each_piece(bytes, &mut |piece| {
        unpacked.extend_from_slice(piece);
        Ok(())
    })?;
    // Not a constant, whose table would add 1 kB to the page.
    let crc = crc::Crc::<u32>::new(std::hint::black_box(&crc::CRC_32_ISO_HDLC));
    for (length, checksum) in members {
        if crc.checksum(&unpacked[checked..][..length]) != checksum {
            return Err(damaged());
        }
        checked += length;
    }
    Ok(unpacked)
}

/// Inflates every member. Gives each one's length, and the checksum that it claims.
fn each_piece(mut bytes: &[u8], found: &mut dyn FnMut(&[u8]) -> Result<()>) -> Result<Vec<(usize, u32)>> {
    let (mut members, mut piece) = (Vec::new(), vec![0; 1 << 16]);
    let mut state = InflateState::new_boxed(DataFormat::Raw);
    // Some programs pad the file with zeros.
    while bytes.iter().any(|&byte| byte != 0) {
        bytes = after_header(bytes).ok_or_else(damaged)?;
        state.reset(DataFormat::Raw);
        let (mut length, mut status) = (0, MZStatus::Ok);
        while status != MZStatus::StreamEnd {
            let step = inflate(&mut state, bytes, &mut piece, MZFlush::None);
            status = step.status.map_err(|_| damaged())?;
            found(&piece[..step.bytes_written])?;
            (bytes, length) = (&bytes[step.bytes_consumed..], length + step.bytes_written);
        }
        let (&[a, b, c, d, ..], rest) = bytes.split_first_chunk::<8>().ok_or_else(damaged)?;
        members.push((length, u32::from_le_bytes([a, b, c, d])));
        bytes = rest;
    }
    Ok(members)
}

fn after_header(bytes: &[u8]) -> Option<&[u8]> {
    const DEFLATE: u8 = 8;
    let [has_checksum, has_extra, has_name, has_comment] = [2, 4, 8, 16];
    let (&[DEFLATE, flags, ..], mut rest) = bytes.strip_prefix(&MAGIC)?.split_first_chunk::<8>()? else {
        return None;
    };
    if flags & has_extra != 0 {
        rest = rest.get(2 + u16::from_le_bytes(*rest.first_chunk()?) as usize..)?;
    }
    for _ in [has_name, has_comment].iter().filter(|&&flag| flags & flag != 0) {
        rest = &rest[rest.iter().position(|&byte| byte == 0)? + 1..];
    }
    rest.get(if flags & has_checksum != 0 { 2 } else { 0 }..)
}
