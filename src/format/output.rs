//! What the writers share: the size limit, and comments that stay comments.

use super::limit::MOST_BYTES;
use crate::base::error::{Result, refuse};
use crate::base::geometry::Rect;
use crate::base::memory;
use crate::base::text::as_one_line;
use crate::pattern::Document;

/// Golly reads what follows a line's 20,000th character as a new line, and so as cells.
pub const LONGEST_LINE: usize = 19_000;

pub fn check_size(bytes: u128) -> Result<()> {
    if bytes > MOST_BYTES as u128 {
        refuse!(
            Limit,
            "The pattern is too large for this format: the limit is {} MB. Try macrocell.",
            MOST_BYTES >> 20
        );
    }
    Ok(())
}

/// Refuses a text that has passed the limit, or has no memory to go on.
pub fn check_growing(text: &mut String) -> Result<()> {
    check_size(text.len() as u128)?;
    memory::granted(text.try_reserve(LONGEST_LINE))
}

/// Plaintext and Life 1.06 have no place for a rule, and other programs take them for Life.
pub fn require_life(document: &Document, format: &str) -> Result<()> {
    if document.rule.name() != Some("Life") {
        refuse!(
            DoesNotFit,
            "{format} cannot hold the rule {}. Save as RLE or macrocell.",
            document.rule.spelling()
        );
    }
    Ok(())
}

/// Writes the name, the author and the comments, each after its tag, for cells that are written in `frame`.
pub fn write_about(text: &mut String, document: &Document, frame: Rect, [name, author, comment]: [&str; 3]) {
    let about = super::script::reframed(document, frame);
    let fields =
        [(name, &about.name), (author, &about.author)].into_iter().filter(|(_, value)| !value.is_empty());
    for (mut tag, value) in fields.chain(about.comments.iter().map(|line| (comment, line))) {
        let value = as_one_line(value);
        let mut rest = value.as_str();
        loop {
            let (line, more) = rest.split_at(rest.floor_char_boundary(LONGEST_LINE));
            *text += format!("{tag} {line}").trim_end();
            text.push('\n');
            (tag, rest) = (comment, more);
            if rest.is_empty() {
                break;
            }
        }
    }
}
