//! Zip archives. The limits are checked against the directory before anything is unpacked, and no file
//! may unpack to more than the directory says.

use super::gzip;
use super::limit::{MOST_PATTERNS, check_size};
use crate::base::error::{Error, ErrorCode, Result, refusal, refuse};
use flate2::bufread::DeflateDecoder;
use rawzip::{CompressionMethod, ZipArchive, ZipFileHeaderRecord, ZipSliceArchive};
use std::io::Read;

pub struct File {
    /// With its folders.
    pub path: String,
    /// Or why it cannot be unpacked.
    pub bytes: Result<Vec<u8>>,
}

pub fn is_zip(bytes: &[u8]) -> bool {
    bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"PK\x05\x06")
}

fn damaged<Cause>(_: Cause) -> Error {
    refusal!(Format, "The zip archive is cut off or damaged, so it cannot be unpacked.")
}

fn damaged_entry<Cause>(_: Cause) -> Error {
    refusal!(Format, "It is damaged, so it cannot be unpacked.")
}

/// Its files, gunzipped where they need it, without folders and the hidden files that macOS adds.
pub fn unpack(bytes: &[u8]) -> Result<Vec<File>> {
    let archive = ZipArchive::from_slice(bytes).map_err(damaged)?;
    let (mut entries, mut size) = (Vec::new(), 0u64);
    for entry in archive.entries() {
        if entries.len() == MOST_PATTERNS {
            refuse!(Limit, "The zip archive has too many entries: the limit is {MOST_PATTERNS}.");
        }
        let entry = entry.map_err(damaged)?;
        size = size.saturating_add(entry.uncompressed_size_hint());
        entries.push(entry);
    }
    check_size(size)?;
    let mut files = Vec::new();
    for entry in entries.iter().filter(|entry| !entry.is_dir()) {
        let path = String::from_utf8_lossy(entry.file_path().as_ref()).replace('\\', "/");
        if path.split('/').any(|name| name == "__MACOSX" || name.starts_with("._")) {
            continue;
        }
        let bytes = content(&archive, entry).and_then(|stored| Ok(gzip::unpack(&stored)?.into_owned()));
        size += match &bytes {
            Ok(bytes) => (bytes.len() as u64).saturating_sub(entry.uncompressed_size_hint()),
            // Many entries that each pass the limit would take long to refuse one by one.
            Err(error) if error.code() == ErrorCode::Limit => return Err(error.clone().in_file(&path)),
            Err(_) => 0,
        };
        check_size(size)?;
        files.push(File { path, bytes });
    }
    Ok(files)
}

fn content(archive: &ZipSliceArchive<&[u8]>, entry: &ZipFileHeaderRecord) -> Result<Vec<u8>> {
    let local = archive.get_entry(entry.wayfinder()).map_err(damaged_entry)?;
    let unpacking: Box<dyn Read> = match entry.compression_method() {
        _ if entry.flags().is_encrypted() => refuse!(Unsupported, "It needs a password. Unpack it first."),
        CompressionMethod::STORE => Box::new(local.data()),
        CompressionMethod::DEFLATE => Box::new(DeflateDecoder::new(local.data())),
        _ => refuse!(Unsupported, "It is not packed by deflate. Unpack it first."),
    };
    let size = entry.uncompressed_size_hint();
    let mut bytes = Vec::with_capacity(size as usize);
    local.verifying_reader(unpacking.take(size + 1)).read_to_end(&mut bytes).map_err(damaged_entry)?;
    Ok(bytes)
}
