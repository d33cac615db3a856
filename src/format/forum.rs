//! RLE between a forum's `[code]` tags.

/// A zero-width space after its bracket keeps a tag in a comment from ending the block.
const BROKEN_BRACKET: &str = "[\u{200b}";

fn is_tag(after_bracket: &str) -> bool {
    super::lines::starts_with_any_case(after_bracket.strip_prefix('/').unwrap_or(after_bracket), "code")
}

fn with_brackets_of_tags(text: &str, from: &str, to: &str) -> String {
    let mut parts = text.split(from);
    let first = parts.next().unwrap_or("").to_owned();
    parts.fold(first, |text, part| text + if is_tag(part) { to } else { from } + part)
}

pub fn post(rle: &str) -> String {
    format!("[code]\n{}[/code]\n", with_brackets_of_tags(rle, "[", BROKEN_BRACKET))
}

pub fn unescaped(comment: &str) -> String {
    with_brackets_of_tags(comment, BROKEN_BRACKET, "[")
}
