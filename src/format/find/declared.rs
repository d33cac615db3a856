//! Patterns whose first line names their format.

use super::bare_rle::is_cells;
use crate::base::error::{Error, quoted, refusal};
use crate::format::lines::{Line, Lines};
use crate::format::marker::{Marker, marker};
use crate::format::rle::header;
use crate::format::spot::{Candidate, Evidence, Notation, Spot, word};
use crate::format::{draft, life};

pub fn recognise<'a>(spot: &Spot<'a>) -> Option<Candidate<'a>> {
    if let Some(error) = spot.starts_line.then(|| xlife_directive(&spot.line)).flatten() {
        return Some(spot.find(Notation::Unclear(error), Evidence::Declared, (spot.line, spot.rest)));
    }
    let content = || spot.rest.take(MOST_LINES_TO_CELLS).find(|line| !line.is_comment());
    let notation = match marker(spot.line.text) {
        Some(Marker::Rle) => return headed_rle(spot),
        _ if !spot.starts_line => return None,
        Some(Marker::Macrocell) => Notation::Macrocell,
        Some(Marker::MCell) => Notation::MCell,
        // Some old files call themselves Life 1.05 and hold RLE.
        Some(Marker::Life) if content().is_none_or(|line| marker(line.text) != Some(Marker::Rle)) => {
            Notation::Life
        }
        None if life::block_position(&spot.line).is_some()
            && content().is_some_and(|line| life::is_row(line.text)) =>
        {
            Notation::Life
        }
        _ => return None,
    };
    let mut directive = None;
    let end = end_of_file(spot, |line| directive = directive.take().or_else(|| xlife_directive(line)));
    let mut find = spot.find(notation, Evidence::Declared, end);
    if find.notation == Notation::Life
        && let Some(error) = directive
    {
        find.notation = Notation::Unclear(error);
    }
    Some(find)
}

/// So that a text of comments alone is not searched again from each of them.
const MOST_LINES_TO_CELLS: usize = 200;

/// xlife's `#I` includes a file or a block that `#B` has named, perhaps turned and delayed.
fn xlife_directive(line: &Line) -> Option<Error> {
    line.text.strip_prefix('#')?;
    let is_placement = |word: &str| draft::is_digits(word.trim_start_matches('-'));
    let directive = ["#I", "#B", "#U"]
        .into_iter()
        .find_map(|tag| line.after_tag(tag).filter(|_| line.text.starts_with(tag)));
    let mut words = directive?.split_whitespace();
    (words.next().is_some_and(|name| line.text != "#U life" && name != "#") && words.all(is_placement)).then(
        || {
            let advice =
                "xlife’s #I, #B and #U are not supported. Load the file in xlife, and save it as one picture";
            refusal!(Unsupported, "{} cannot be followed: {advice}.", quoted(line.text)).on_line(line.number)
        },
    )
}

/// After other words, and with no rule or cells, a header is only talk about coordinates.
fn headed_rle<'a>(spot: &Spot<'a>) -> Option<Candidate<'a>> {
    let (size, fields) =
        header::size(spot.line.text).filter(|_| spot.line.text.starts_with(['x', 'X', 'y', 'Y']))?;
    let (rule, cells) = header::rule_and_cells(fields);
    let header_length = spot.line.text.len() - cells.len();
    let is_header_line = |line: &Line| line.text.starts_with('#') || header::assignment(line.text).is_some();
    let next = || {
        spot.rest.take(MOST_LINES_TO_CELLS).find(|line| !is_header_line(line)).map_or("", |line| line.text)
    };
    let cells = if cells.is_empty() { next() } else { cells };
    let has_cells = cells.starts_with('!') || is_cells(word(cells)) || word(cells).contains('$');
    if rule.is_some() || has_cells || size == (0, 0) && spot.starts_line && cells.is_empty() {
        return Some(spot.find(Notation::Rle, Evidence::Declared, spot.end_of_rle(header_length)));
    }
    (spot.starts_line && fields.is_empty())
        .then(|| spot.find(Notation::Rle, Evidence::Likely, spot.end_of_rle(header_length)))
}

/// These formats have no closing mark. They reach to the next pattern or block, but for any words at the end.
fn end_of_file<'a>(spot: &Spot<'a>, mut on_comment: impl FnMut(&Line)) -> (Line<'a>, Lines<'a>) {
    let is_words = |line: &Line| {
        let letters = line.text.chars().filter(|&mark| mark.is_alphabetic() && !"oOxX".contains(mark));
        !line.is_comment()
            && line.text.bytes().any(|byte| byte >= b'A')
            && letters.count() * 5 >= line.text.chars().count() * 2
    };
    let (mut end, mut rest) = ((spot.line, spot.rest), spot.rest);
    while let Some(line) = rest.next_if(|line| line.block == spot.line.block && marker(line.text).is_none()) {
        if line.is_comment() {
            on_comment(&line);
        }
        if !is_words(&line) {
            end = (line, rest);
        }
    }
    end
}
