//! The cells of an RLE with no header, on lines of their own or inside one.

use crate::base::error::{quoted, refusal};
use crate::format::lines::{Line, Lines};
use crate::format::spot::{Candidate, Evidence, Family, Notation, Spot, word};

/// No word of a language is this long and all `b` and `o`.
const LONGEST_WORD: usize = 12;
/// Programs wrap RLE near 70 columns.
const SHORTEST_WRAPPED_LINE: usize = 60;
/// How far past a slip the cells must be seen to go on.
const SLIP_REACH: usize = 200;

fn is_all(text: &str, symbols: &[u8]) -> bool {
    text.bytes().all(|byte| byte.is_ascii_digit() || symbols.contains(&byte))
}

/// Whether a word is all runs, in the letters of two states or of many.
pub fn is_cells(word: &str) -> bool {
    let is_of_many_states =
        word.bytes().zip(word.bytes().skip(1).chain([b'A'])).all(|(symbol, next)| match symbol {
            b'p'..=b'y' => next.is_ascii_uppercase(),
            _ => matches!(symbol, b'0'..=b'9' | b'$' | b'.' | b'A'..=b'X'),
        });
    !word.is_empty()
        && (is_of_many_states || is_all(word, b"bo$.") || word.contains('$') && is_all(word, b"boBOA$."))
}

fn has_count(word: &str) -> bool {
    word.as_bytes().windows(2).any(|pair| pair[0].is_ascii_digit() && b"bo".contains(&pair[1]))
}

/// Words of cells, with nothing but blanks, line ends and comments between them.
struct Chain<'a> {
    end: (Line<'a>, Lines<'a>),
    words: usize,
    rows: usize,
    has_live_cells: bool,
    is_closed: bool,
}

fn follow<'a>(spot: &Spot<'a>) -> Chain<'a> {
    let mut chain =
        Chain { end: spot.end_after(0), words: 0, rows: 0, has_live_cells: false, is_closed: false };
    let (mut rest, starts_in_small_letters) = (spot.lines(), spot.line.text.starts_with(['b', 'o']));
    while let Some(line) = rest.next_if(|line| line.block == spot.line.block) {
        if line.text.starts_with('#') && line.number > chain.end.0.number {
            continue;
        }
        let cells = word(line.text);
        // A word such as “boo” does not run on into a picture.
        if chain.rows == 0
            && starts_in_small_letters
            && cells.starts_with(|mark: char| mark == '.' || mark.is_uppercase())
        {
            break;
        }
        chain.is_closed = line.text[cells.len()..].starts_with('!') && (cells.is_empty() || is_cells(cells));
        if !chain.is_closed && !is_cells(cells) {
            break;
        }
        rest = rest.after_putting_back(line.from(cells.len() + chain.is_closed as usize));
        (chain.end, chain.words, chain.rows) =
            ((line, rest), chain.words + 1, chain.rows + cells.matches('$').count());
        chain.has_live_cells |= cells.contains(|symbol: char| symbol == 'o' || symbol.is_ascii_uppercase());
        if chain.is_closed {
            break;
        }
    }
    chain
}

/// Whether cells seem to go on in a text, though its first word is not all cells.
fn has_slip(text: &str) -> bool {
    let word = text[..text.floor_char_boundary(SLIP_REACH)].split([' ', '\t']).next().unwrap_or("");
    let like_cells = word.bytes().filter(|byte| byte.is_ascii_digit() || b"bo$!".contains(byte)).count();
    word.contains(['$', '!']) && (word.contains('o') || has_count(word)) && like_cells * 3 >= word.len() * 2
}

pub fn recognise<'a>(spot: &Spot<'a>) -> Option<Candidate<'a>> {
    let (text, first) = (spot.line.text, word(spot.line.text));
    let is_small_letters = is_all(first, b"bo") && first.contains(['b', 'o']);
    let may_start = match first.contains('$') {
        // A price is no start.
        true if is_all(first, b"$") && !text[first.len()..].starts_with('!') => has_slip(text),
        true => is_cells(first) || has_slip(text),
        false if is_small_letters => {
            first.len() >= LONGEST_WORD || !first.ends_with(|last: char| last.is_ascii_digit())
        }
        false if text[first.len()..].starts_with('!') => is_all(first, b"ABO.") && !first.is_empty(),
        false => {
            first.len() >= 2 * LONGEST_WORD
                && is_cells(first)
                && first.contains(char::is_alphabetic)
                && first.contains(char::is_numeric)
        }
    };
    if !may_start {
        return None;
    }
    let chain = follow(spot);
    let next = chain.end.1.peek().filter(|next| !chain.is_closed && chain.end.0.touches(next));
    let goes_on =
        |next: Line| chain.rows > 0 || chain.words == 0 || next.offset() == spot.line.offset() + first.len();
    if next.is_some_and(|next| {
        goes_on(next) && has_slip(next.text) && (chain.rows > 0 || next.text.contains('$'))
    }) {
        // Reading it names the slip.
        return Some(spot.find(Notation::Rle, Evidence::Declared, spot.end_of_rle(0)));
    }
    if chain.rows == 0 && chain.has_live_cells && chain.end.0.number > spot.line.number {
        let lines = || spot.lines().until(chain.end.1).filter(|line| !line.is_comment());
        if !chain.is_closed
            && spot.starts_line
            && lines().all(|line| line.text.bytes().all(|byte| b"bo ".contains(&byte)))
        {
            // It is a picture, if it is anything.
            return None;
        }
        if first.len() < SHORTEST_WRAPPED_LINE || !chain.is_closed {
            let cause = "These cells can be read in two ways: as one row, or as a row to a line. Put “$” between rows";
            let unclear = Notation::Unclear(refusal!(Format, "{cause}.").on_line(spot.line.number));
            let evidence =
                if lines().any(|line| has_count(line.text)) { Evidence::Likely } else { Evidence::Faint };
            return Some(spot.find(unclear, evidence, chain.end));
        }
    }
    let evidence = match (chain.is_closed, chain.rows) {
        _ if !chain.has_live_cells => {
            return Some(spot.find(Notation::Rle, Evidence::Faint, chain.end)).filter(|_| chain.words > 2);
        }
        (true, 1..) => Evidence::Declared,
        (true, 0) if has_count(first) => Evidence::Likely,
        (false, 2..) if first.contains(['b', 'o', '.']) => Evidence::Likely,
        (false, 0) if !has_count(first) && chain.words <= 2 => return None,
        _ => Evidence::Faint,
    };
    let is_doubtful = chain.words > 1 && chain.rows > 0 && !first.contains('$') && first.len() < LONGEST_WORD;
    let second =
        spot.end_after(first.len()).1.peek().filter(|second| is_doubtful && !second.text.starts_with('$'));
    let notation = match second {
        Some(second) if !spot.line.touches(&second) => return None,
        Some(_) if !(spot.starts_line && text == first && has_count(first)) => {
            let error = refusal!(
                Format,
                "{} could be a word, or the first of the cells. Take it out, or join it to them.",
                quoted(first)
            );
            Notation::Unclear(error.on_line(spot.line.number))
        }
        _ => Notation::Rle,
    };
    let family = (chain.rows > 0 || has_count(first)).then_some(Family::Runs);
    Some(Candidate { family, is_scrap: !chain.is_closed, ..spot.find(notation, evidence, chain.end) })
}
