//! From bytes to text with plain line ends and blanks.

use super::gzip;
use super::limit::check_size;
use crate::error::{Result, refusal, refuse};
use std::borrow::Cow;

pub fn unpack(bytes: &[u8]) -> Result<Cow<'_, [u8]>> {
    check_size(bytes.len() as u64)?;
    if bytes.starts_with(&gzip::MAGIC) {
        gzip::unpack(bytes).map(Cow::Owned)
    } else {
        Ok(Cow::Borrowed(bytes))
    }
}

pub fn text(bytes: &[u8]) -> Result<Cow<'_, str>> {
    if bytes.starts_with(b"PK\x03\x04") {
        refuse!(Unsupported, "This is a zip archive. Unpack it, and open a pattern file from inside.");
    }
    let text = characters(bytes)?;
    // Old DOS editors end a file with Ctrl-Z, and some programs pad it with zeros.
    let content = text.trim_end_matches(['\0', '\x1a', '\r', '\n']);
    if content.as_bytes().contains(&0)
        || content.bytes().take(512).filter(|byte| matches!(byte, 1..=8 | 14..=31)).count() > 16
    {
        refuse!(Format, "This is not text, so it is no pattern file. It may be an image or a document.");
    }
    if text.is_ascii() && !text.contains('\r') && !text.contains('\0') && !text.contains('\x1a') {
        return Ok(text);
    }
    Ok(Cow::Owned(tidy(content)))
}

fn characters(bytes: &[u8]) -> Result<Cow<'_, str>> {
    let utf16 = |bytes: &[u8], unit: fn([u8; 2]) -> u16| {
        let units = bytes.as_chunks().0.iter().map(|&pair| unit(pair));
        let text = char::decode_utf16(units).collect::<std::result::Result<String, _>>();
        text.map(Cow::Owned).map_err(|_| refusal!(Format, "This is not text, so it is no pattern file."))
    };
    match bytes {
        [0xff, 0xfe, ..] | [1..=127, 0, 1..=127, 0, ..] => utf16(bytes, u16::from_le_bytes),
        [0xfe, 0xff, ..] | [0, 1..=127, 0, 1..=127, ..] => utf16(bytes, u16::from_be_bytes),
        _ => Ok(match std::str::from_utf8(bytes) {
            Ok(text) => Cow::Borrowed(text),
            Err(_) => bytes
                .strip_prefix(b"\xef\xbb\xbf")
                .unwrap_or(bytes)
                .iter()
                .map(|&byte| latin1(byte))
                .collect(),
        }),
    }
}

/// Latin-1, with the punctuation that Windows puts in its unused range.
fn latin1(byte: u8) -> char {
    match byte {
        0x80..=0x9f => "€\u{81}‚ƒ„…†‡ˆ‰Š‹Œ\u{8d}Ž\u{8f}\u{90}‘’“”•–—˜™š›œ\u{9d}žŸ"
            .chars()
            .nth(byte as usize - 0x80)
            .unwrap_or('?'),
        _ => byte as char,
    }
}

/// Unifies line ends and blanks and, outside comments, undoes what word processors do to signs.
fn tidy(text: &str) -> String {
    let mut tidied = String::with_capacity(text.len());
    // CR CR LF is one line end that was converted twice.
    let lines = text
        .split('\n')
        .flat_map(|line| line.trim_end_matches('\r').split(['\r', '\u{85}', '\u{2028}', '\u{2029}']));
    for line in lines {
        let line = line.trim_start_matches('\u{feff}');
        if line.is_ascii() {
            tidied.push_str(line);
        } else {
            tidy_line(line, &mut tidied);
        }
        tidied.push('\n');
    }
    tidied
}

fn tidy_line(line: &str, tidied: &mut String) {
    let is_comment = match line.trim_start().as_bytes() {
        [b'#', b'C' | b'D' | b'N' | b'O', next, ..] => !next.is_ascii_alphabetic(),
        start => start.starts_with(b"!"),
    };
    for character in line.chars() {
        match character {
            _ if character.is_whitespace() && character != '\t' => tidied.push(' '),
            _ if is_comment => tidied.push(character),
            '\u{feff}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{ad}' => {}
            '−' | '–' => tidied.push('-'),
            '…' => tidied.push_str("..."),
            _ => tidied.push(character),
        }
    }
}
