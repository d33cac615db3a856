//! Unifies line ends and blanks and, outside comments, undoes what word processors do to signs.

use std::borrow::Cow;

/// Old DOS editors end a file with Ctrl-Z, and some programs pad it with zeros.
pub fn without_padding(text: &str) -> &str {
    text.trim_end_matches(['\0', '\x1a', '\r', '\n'])
}

pub fn tidy(text: &str) -> Cow<'_, str> {
    let text = without_padding(text);
    if text.is_ascii() && !text.contains('\r') {
        return Cow::Borrowed(text);
    }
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
    Cow::Owned(tidied)
}

fn tidy_line(line: &str, tidied: &mut String) {
    let start = line.trim_start();
    let is_comment = match start.strip_prefix("[code]").unwrap_or(start).as_bytes() {
        [b'#', b'C' | b'D' | b'N' | b'O', next, ..] => !next.is_ascii_alphabetic(),
        start => start.starts_with(b"!"),
    };
    for character in line.chars() {
        match character {
            _ if character.is_whitespace() && character != '\t' => tidied.push(' '),
            _ if is_comment => tidied.push(character),
            '\u{feff}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{ad}' | '\u{fe0e}' | '\u{fe0f}' => {}
            '−' | '–' => tidied.push('-'),
            '“' | '”' => tidied.push('"'),
            '…' => tidied.push_str("..."),
            _ => tidied.push(character),
        }
    }
}
