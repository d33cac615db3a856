//! The line before an RLE's cells: `x = 3, y = 3, rule = B3/S23`, and in old files further fields.

/// No key is longer, and a line of cells can be 100 MB long.
const LONGEST_KEY: usize = 20;

/// Splits `key = value…` into the key and all that follows the sign.
pub fn assignment(text: &str) -> Option<(&str, &str)> {
    let text = text.trim_start_matches([' ', '\t', ',', ';']);
    let (key, rest) =
        text.split_at(text.bytes().take(LONGEST_KEY).position(|byte| !byte.is_ascii_alphabetic())?);
    Some((key, rest.trim_start().strip_prefix('=')?.trim_start())).filter(|_| !key.is_empty())
}

fn leading_number(text: &str) -> Option<(u64, &str)> {
    let unsigned = text.strip_prefix('-').unwrap_or(text);
    let (digits, rest) =
        unsigned.split_at(unsigned.find(|c: char| !c.is_ascii_digit()).unwrap_or(unsigned.len()));
    let is_negative = unsigned.len() < text.len();
    (!digits.is_empty()).then(|| (digits.parse().ok().filter(|_| !is_negative).unwrap_or(0), rest))
}

/// Reads `x = W, y = H` in either order, and gives what follows.
pub fn size(text: &str) -> Option<((u64, u64), &str)> {
    let (first_key, rest) = assignment(text)?;
    let (first, rest) = leading_number(rest)?;
    let (second_key, rest) = assignment(rest)?;
    let (second, rest) = leading_number(rest)?;
    match (first_key, second_key) {
        ("x" | "X", "y" | "Y") => Some(((first, second), rest)),
        ("y" | "Y", "x" | "X") => Some(((second, first), rest)),
        _ => None,
    }
}

/// How long the value is that a text starts with: all in its brackets or quotes, or else a word with any
/// further numbers that commas join to it.
fn value_length(text: &str) -> usize {
    let closer = [('(', ')'), ('[', ']'), ('{', '}'), ('"', '"'), ('\'', '\'')]
        .into_iter()
        .find_map(|(opener, closer)| text.strip_prefix(opener)?.find(closer));
    let ends_word = |&(at, mark): &(usize, char)| match mark {
        ',' => !text[at + 1..].starts_with(|next: char| next.is_ascii_digit()),
        _ => mark.is_ascii_whitespace(),
    };
    closer
        .map(|inside| inside + 2)
        .or_else(|| Some(text.char_indices().find(ends_word)?.0))
        .unwrap_or(text.len())
}

/// Splits fields into their rule and any cells on the same line.
pub fn rule_and_cells(mut rest: &str) -> (Option<&str>, &str) {
    let mut rule = None;
    while let Some((key, value)) = assignment(rest) {
        let is_rule = key.eq_ignore_ascii_case("rule") || key.eq_ignore_ascii_case("rules");
        let length = if is_rule { rule_length(value) } else { value_length(value) };
        let text = value[..length].trim_end_matches([',', ';', ' ', '\t']).trim_matches(['"', '\'']);
        rule = rule.or((is_rule && !text.is_empty()).then_some(text));
        rest = &value[length..];
    }
    (rule, rest.trim_start_matches([',', ';', ' ', '\t']))
}

/// A rule may hold blanks and commas. It ends before another field, or before a word of cells.
fn rule_length(text: &str) -> usize {
    let starts_cells = |rest: &str| {
        let word = rest.split([' ', '\t']).next().unwrap_or("");
        word.contains(['$', '!'])
            || word.len() > 20 && word.bytes().all(|byte| b"0123456789bo".contains(&byte))
    };
    let ends = |&(at, gap): &(usize, &str)| {
        let rest = &text[at + 1..];
        !rest.starts_with([' ', '\t', ',', ';'])
            && (assignment(rest).is_some() || gap != "," && starts_cells(rest))
    };
    text.match_indices([' ', '\t', ',']).find(ends).map_or(text.len(), |(at, _)| at)
}
