//! A name, an author and comments as they are typed, made into what a file can hold.

use super::script;
use crate::base::error::{Result, refuse};
use crate::base::geometry::Rect;
use crate::base::text::as_one_line;
use crate::pattern::{About, MOST_COMMENT_BYTES};

/// Some reader ends a line or a file at each of these.
const LINE_ENDS: [char; 7] = ['\n', '\r', '\u{85}', '\u{2028}', '\u{2029}', '\0', '\x1a'];

const MOST_LINES: usize = 1_000_000;

/// For a name, an author and comments together.
pub fn check_length(bytes: usize, lines: usize) -> Result<()> {
    if bytes > MOST_COMMENT_BYTES || lines > MOST_LINES {
        refuse!(
            Limit,
            "The comments are too long: the limit is 16 MB and a million lines, with the name and author."
        );
    }
    Ok(())
}

/// Refuses a text with too many comment lines in one quick pass, before it is searched for patterns.
pub fn check_comment_lines(text: &str) -> Result<()> {
    if text.len() < 2 * MOST_LINES {
        return Ok(());
    }
    let is_comment = |line: &&[u8]| match line.trim_ascii_start() {
        [b'!', ..] | [b'/', b'/', ..] | [b'#', b'C' | b'D', ..] => true,
        // `#` also starts the rows of pictures, and MCell's lines of cells.
        [b'#' | b'%', b' ', next, ..] => next.is_ascii_alphanumeric(),
        _ => false,
    };
    check_length(0, text.as_bytes().split(|&byte| byte == b'\n').filter(is_comment).count())
}

/// `frame` is the box that any script's positions count from, and `label_origin` is as in [`About`].
pub fn typed(
    name: &str,
    author: &str,
    comments: &str,
    frame: Option<Rect>,
    label_origin: Option<(i64, i64)>,
) -> Result<About> {
    check_length(name.len() + author.len() + comments.len() + 3, comments.matches(LINE_ENDS).count())?;
    let one_line = |text: &str| as_one_line(text).trim().to_owned();
    let lines = comments.trim_end().replace("\r\n", "\n");
    let lines = lines.split(LINE_ENDS).map(|line| line.trim_end().to_owned());
    let comments: Vec<String> = lines.skip_while(String::is_empty).collect();
    let frame = (!script::commands(&comments).is_empty()).then(|| frame.unwrap_or(Rect::new(0, 0, 1, 1)));
    Ok(About {
        name: one_line(name),
        author: one_line(author),
        comments,
        frame,
        label_origin: frame.and(label_origin),
    })
}
