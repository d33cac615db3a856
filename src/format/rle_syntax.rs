//! Recognises the headers and cells of RLE, which may turn up in or after a text of any format.

use super::lines::Lines;

/// Headers are short, and a line of cells can be 100 MB long.
const HEADER_REACH: usize = 2000;

/// Splits `key = value…` into the key and all that follows the sign.
pub fn assignment(text: &str) -> Option<(&str, &str)> {
    let text = text.trim_start_matches([' ', '\t', ',', ';']);
    let (key, rest) = text.split_at(text.find(|c: char| !c.is_ascii_alphabetic())?);
    Some((key, rest.trim_start().strip_prefix('=')?.trim_start())).filter(|_| !key.is_empty())
}

fn leading_number(text: &str) -> Option<(u64, &str)> {
    let unsigned = text.strip_prefix('-').unwrap_or(text);
    let (digits, rest) =
        unsigned.split_at(unsigned.find(|c: char| !c.is_ascii_digit()).unwrap_or(unsigned.len()));
    (!digits.is_empty()).then(|| (digits.parse().ok().filter(|_| unsigned == text).unwrap_or(0), rest))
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

/// Where a header starts in a line. After other words it counts only if it ends the line, or a rule or
/// cells follow; else it is talk about coordinates.
pub fn find_header(line: &str) -> Option<usize> {
    let start = &line[..line.floor_char_boundary(HEADER_REACH)];
    if !start.contains('=') {
        return None;
    }
    start.match_indices(['x', 'X', 'y', 'Y']).map(|(at, _)| at).find(|&at| {
        // Copying from a forum glues the header to the words before it.
        let stands_alone =
            !line[..at].ends_with(|c: char| c.is_ascii_alphanumeric()) || line[..at].ends_with("Select all");
        let is_header = |rest: &str| {
            at == 0
                || assignment(rest).is_some()
                || rest.contains('$')
                || rest.is_empty() && line[..at].trim_end().ends_with(':')
        };
        stands_alone && size(&line[at..]).is_some_and(|(_, rest)| is_header(rest))
    })
}

pub fn is_cells(text: &str) -> bool {
    text.bytes().all(|byte| b"0123456789boBO$.A \t".contains(&byte))
}

/// Whether a line is clearly a pattern of its own, with no header.
pub fn is_whole_body(line: &str) -> bool {
    line.strip_suffix('!').is_some_and(|cells| cells.contains('$') && is_cells(cells))
}

/// The index of the first line of cells that have no header. Among other words, they must have a row
/// end and a closing mark.
pub fn find_bare_body<'a>(content: impl Lines<'a>) -> Option<usize> {
    let (mut start, mut has_rows, mut has_cells, mut has_counts, mut alone) =
        (None, false, false, false, true);
    for line in content {
        let (cells, closed) =
            line.text.split_once('!').map_or((line.text, false), |(cells, _)| (cells, true));
        if !is_cells(cells) {
            // The line may be the pattern's own, with a slip in it: reading it as such names the slip.
            if cells.matches('$').count() > 1 && !cells.contains(' ')
                || has_rows && !cells.contains(' ') && (closed || cells.contains('$'))
            {
                return start.or(Some(line.number - 1));
            }
            (start, has_rows, has_cells, alone) = (None, false, false, false);
            continue;
        }
        start.get_or_insert(line.number - 1);
        has_rows |= cells.contains('$');
        has_cells |= cells.contains(['o', 'O', 'A']);
        has_counts |= cells.contains('o')
            && cells.contains(|c: char| c == 'b' || c.is_ascii_digit())
            && !cells.contains('.');
        if closed && has_cells && (has_rows || alone && line.text.ends_with('!')) {
            return start;
        }
        has_counts &= cells.contains(|c: char| c.is_ascii_digit());
    }
    start.filter(|_| alone && has_cells && (has_rows || has_counts))
}
