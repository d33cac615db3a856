//! The one rule for loose readings: a picture or a table counts only if the lines beside it are accounted for.
//!
//! Its reader accounts for the lines within it. Outside, the search goes line by line, up and down, through
//! comments and frames. A line that touches the cells must be a size, or else plain words. Beyond words or an empty
//! line, a line must only not be one more row. Any other line may be a spoilt row, and the refusal names it.

use crate::base::error::{Error, quoted, refusal};
use crate::format::frame;
use crate::format::lines::{Line, Lines};
use crate::format::picture::marks;
use crate::format::spot::{Candidate, Notation, Shape, word};
use crate::format::table;
use std::collections::VecDeque;

/// How many lines that are no comments are looked at, on each side.
const REACH: usize = 8;

/// What programs and spreadsheets write in place of a number.
const MISSING_VALUES: [&str; 12] =
    ["n/a", "na", "nan", "null", "nil", "none", "inf", "undefined", "error", "missing", "unknown", "<na>"];
const SIZE_WORDS: [&str; 7] = ["size", "board", "grid", "dimensions", "width", "rows", "shape"];

/// Makes each loose find unclear that has a line beside it which is not accounted for.
pub fn check_all<'a>(finds: &mut Vec<Candidate<'a>>, all: Lines<'a>) {
    let (mut title, mut second_parts) = (None, Vec::new());
    for index in 0..finds.len() {
        let (find, earlier, later) =
            (&finds[index], index.checked_sub(1).map(|it| &finds[it]), finds.get(index + 1));
        let Some(shape) = find.shape.as_ref().filter(|_| !matches!(find.notation, Notation::Unclear(_)))
        else {
            continue;
        };
        let above = last_lines(earlier.map_or(all, |earlier| earlier.after).until(find.start), shape);
        let below = later.map_or(find.after, |later| find.after.until(later.start));
        let parting = later.and_then(|later| parting_line(find, later, above.front().or(title.as_ref())));
        let stray = first_stray(shape, find.first, above.iter().copied())
            .or_else(|| first_stray(shape, find.last, below));
        title = above.front().copied().or(title);
        if let Some(line) = stray.or(parting) {
            finds[index].notation = Notation::Unclear(refusal_of(&line, shape));
            if parting.is_some() {
                // Neither of two parts is the whole, and one refusal stands for both.
                finds[index].evidence = finds[index].evidence.max(finds[index + 1].evidence);
                second_parts.push(finds[index + 1].first.offset());
            }
        }
    }
    finds.retain(|find| second_parts.binary_search(&find.first.offset()).is_err());
}

/// The refusal for a line above a find, if one is not accounted for.
pub fn stray_above<'a>(find: &Candidate<'a>, from: Lines<'a>) -> Option<Error> {
    let shape = find.shape.as_ref()?;
    let above = last_lines(from.until(find.start), shape);
    first_stray(shape, find.first, above.into_iter()).map(|line| refusal_of(&line, shape))
}

/// One line between rows of one width is the title of a second pattern only if the first has such a title too.
fn parting_line<'a>(find: &Candidate<'a>, later: &Candidate<'a>, title: Option<&Line>) -> Option<Line<'a>> {
    let Some(line) = find.after.until(later.start).peek() else {
        let is_unframed = !frame::is_rule(find.last.text) && !frame::is_rule(later.first.text);
        let runs_on = later.shape.is_some() && find.last.touches(&later.first) && is_unframed;
        return (runs_on || is_one_array(find, later)).then_some(later.first);
    };
    let is_between = find.last.touches(&line) && line.touches(&later.first);
    let is_alike = match (find.shape.as_ref()?, later.shape.as_ref()?) {
        (Shape::Picture { width, .. }, Shape::Picture { width: other, .. }) => width == other,
        _ => true,
    };
    let starts_alike = |title: &Line| {
        let is_capital = |line: &Line| line.text.starts_with(char::is_uppercase);
        word(title.text) == word(line.text) || is_capital(title) && is_capital(&line)
    };
    let is_title =
        line.text.ends_with(':') || title.is_some_and(starts_alike) && !is_missing_value(line.text);
    let shape = find.shape.as_ref()?;
    let is_plain = is_comment(&line, shape) || is_frame(&line, shape) || is_size(&line, shape);
    (is_between && is_alike && find.family == later.family && !is_title && !is_plain).then_some(line)
}

/// An empty line parts one generation from the next. If the parts differ in height, it is more likely a slip.
fn is_one_array(find: &Candidate, later: &Candidate) -> bool {
    let (Notation::Table(form), Notation::Table(other)) = (&find.notation, &later.notation) else {
        return false;
    };
    let is_alike = later.shape.is_some() && find.last.block == later.first.block && form.width == other.width;
    is_alike && other.size_rows == 0 && form.rows - form.size_rows != other.rows
}

/// From the last one upwards.
fn last_lines<'a>(before: Lines<'a>, shape: &Shape) -> VecDeque<Line<'a>> {
    let mut above = VecDeque::new();
    for line in before {
        // Of a stretch of comments, only the two ends matter.
        if is_comment(&line, shape)
            && above.iter().take(2).filter(|last| is_comment(last, shape)).count() == 2
        {
            above.pop_front();
        }
        above.push_front(line);
        above.truncate(3 * REACH);
    }
    above
}

/// `lines` lead away from the cells' outermost line.
fn first_stray<'a>(
    shape: &Shape,
    mut last: Line<'a>,
    lines: impl Iterator<Item = Line<'a>>,
) -> Option<Line<'a>> {
    let (block, mut gaps, mut has_passed_words, mut looked_at) = (last.block, 0, false, 0);
    for line in lines.take_while(|line| line.block == block) {
        let is_among_comments = is_comment(&line, shape) && is_comment(&last, shape);
        gaps += (line.number.abs_diff(last.number) > 1 && !is_among_comments) as usize;
        last = line;
        if is_comment(&line, shape) {
            continue;
        }
        looked_at += 1;
        if looked_at > REACH || gaps + has_passed_words as usize > 1 {
            break;
        }
        if is_frame(&line, shape) || is_size(&line, shape) {
            continue;
        }
        let is_beside = gaps == 0 && !has_passed_words;
        let is_stray = match shape {
            Shape::Picture { marks, live, width, .. } if is_beside => {
                may_be_row_of_picture(&line, marks, *live, *width)
            }
            Shape::Picture { marks, live, width, .. } => is_row_of_picture(line.text, marks, *live, *width),
            &Shape::Numbers { width, separator } if !has_passed_words => {
                may_be_row_of_numbers(&line, width, separator)
            }
            &Shape::Numbers { width, .. } => table::is_row(&line) && fields(line.text).count() == width,
        };
        if is_stray {
            return Some(line);
        }
        has_passed_words = true;
    }
    None
}

fn refusal_of(line: &Line, shape: &Shape) -> Error {
    let text = quoted(line.text);
    let error = match shape {
        Shape::Picture { marks, .. } => {
            let marks = marks.iter().map(|mark| format!("“{mark}”")).collect::<Vec<_>>().join(" and ");
            refusal!(
                Format,
                "{text} could be a row of the picture beside it, which is drawn in {marks}. Mend it, or take it out."
            )
        }
        Shape::Numbers { .. } if table::is_row(line) => refusal!(
            Format,
            "{text} could be a row of the numbers beside it, but words or empty lines part it from them. Take those out."
        ),
        Shape::Numbers { .. } => {
            refusal!(
                Format,
                "{text} could be a row of the numbers beside it, but cannot be read as one. Mend it, or take it out."
            )
        }
    };
    error.on_line(line.number)
}

fn is_comment(line: &Line, shape: &Shape) -> bool {
    match shape {
        // `#` also starts rows, so a comment needs a blank or a tag.
        Shape::Picture { marks, .. } => match line.text.as_bytes() {
            [b'!', ..] | [b'#'] | [b'#', b'A'..=b'Z'] => true,
            [b'#', ..] => {
                line.is_comment() && line.text.contains(' ') && (!marks.contains(&'#') || has_word(line.text))
            }
            _ => false,
        },
        Shape::Numbers { .. } => table::is_comment(line),
    }
}

fn is_frame(line: &Line, shape: &Shape) -> bool {
    let heavy = frame::heavy_rule(line.text);
    match shape {
        // A heavy rule that is no longer than the rows may be a row in another mark.
        Shape::Picture { marks, live, width, .. } if heavy.is_some() => {
            let is_longer = width.is_none_or(|width| line.text.chars().count() as u64 > width);
            heavy.is_some_and(|mark| !marks.contains(&mark)) && is_longer && !line.text.contains(*live)
        }
        Shape::Picture { live, .. } => {
            frame::is_rule(line.text) && !(*live == '+' && line.text.contains('+'))
        }
        Shape::Numbers { .. } => heavy.is_some() || frame::is_rule(line.text),
    }
}

/// A table reads a bare size itself, because there it must agree with the rows.
fn is_size(line: &Line, shape: &Shape) -> bool {
    let text = line.text.to_lowercase();
    let is_digits = |word: &str| word.bytes().all(|byte| byte.is_ascii_digit());
    let is_product = text.split_once(['x', '×']).is_some_and(|sides| {
        [sides.0, sides.1].map(str::trim).iter().all(|side| !side.is_empty() && is_digits(side))
    });
    let is_bare = match shape {
        // Beside rows of digits, other numbers may be a row.
        Shape::Picture { marks, width, height, .. } if marks.iter().any(char::is_ascii_digit) => {
            let is_side = |word: &str| {
                !word.starts_with('0') && [*width, Some(*height)].contains(&Some(word.parse().unwrap_or(0)))
            };
            (1..=2).contains(&fields(&text).count()) && fields(&text).all(is_side)
        }
        Shape::Picture { .. } => {
            fields(&text).all(is_digits) && !text.contains(frame::is_bar) && text.contains(char::is_numeric)
        }
        Shape::Numbers { .. } => false,
    };
    is_product
        || is_bare
        || fields(&text).any(|word| SIZE_WORDS.contains(&word.trim_end_matches(':')))
            && is_labelled_size(&text)
}

/// Such as `Size: 30 30`, and not a row after `grid:`.
fn is_labelled_size(text: &str) -> bool {
    let numbers: Vec<u64> = fields(text).filter_map(|word| word.parse().ok()).collect();
    (1..=2).contains(&numbers.len()) && numbers.iter().all(|&number| number > 2)
}

fn fields(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.split(|mark| " \t,;|\"()[]{}".contains(mark)).filter(|field| !field.is_empty())
}

fn is_missing_value(field: &str) -> bool {
    field.starts_with('#') && field.len() > 3 && !field.contains(char::is_lowercase)
        || MISSING_VALUES.iter().any(|missing| missing.eq_ignore_ascii_case(field))
}

fn is_word(field: &str) -> bool {
    let letters = field.chars().filter(|&mark| mark.is_alphabetic());
    letters.clone().count() * 2 > field.chars().count()
        && letters.clone().count() > 1
        && letters.clone().any(|letter| !marks::is_known(letter))
        && !is_missing_value(field)
}

fn has_word(text: &str) -> bool {
    text.split(|mark: char| !mark.is_alphabetic()).any(is_word)
}

fn is_row_of_picture(text: &str, marks: &[char], live: char, width: Option<u64>) -> bool {
    let cells = text.chars().filter(|mark| !mark.is_whitespace());
    let (length, known) = (cells.clone().count(), cells.filter(|mark| marks.contains(mark)).count());
    text.contains(live)
        && length > 1
        && known * 2 >= length
        && width == Some(length as u64)
        && !has_word(text)
}

fn may_be_row_of_picture(line: &Line, marks: &[char], live: char, width: Option<u64>) -> bool {
    let count_in = |text: &str| text.chars().filter(|mark| marks.contains(mark)).count();
    let has_width = |word: &str| width == Some(word.chars().count() as u64);
    let is_row = |word: &str| {
        count_in(word) == word.chars().count() && word.len() > 1 && (has_width(word) || word.contains(live))
    };
    let (text, known) = (line.text, count_in(line.text));
    let is_one_piece = has_width(text) && !text.contains(' ');
    let is_drawing = !has_word(&text.replace(marks, "")) && {
        let drawn = text.chars().filter(|&mark| marks::is_known(mark) || frame::is_bar(mark));
        text.contains(live)
            || is_one_piece && text.len() > 2
            || drawn.filter(|mark| !"-_+01".contains(*mark)).count() >= 2
    };
    let is_half_marks = known * 2 >= text.chars().filter(|mark| !mark.is_whitespace()).count();
    let mut words = text.split(|mark: char| mark.is_whitespace() || !marks::can_be_cell(mark) || mark == '=');
    is_drawing
        || table::is_row(line)
        || known > 0 && (is_half_marks || is_one_piece && !is_word(text) || words.any(is_row))
}

fn may_be_row_of_numbers(line: &Line, width: usize, separator: Option<char>) -> bool {
    let is_number = |field: &str| {
        let field = field.trim_matches([' ', '"', '\'']).trim_start_matches(['-', '+']);
        field.starts_with(|first: char| first.is_ascii_digit())
            || ["true", "false"].iter().any(|truth| truth.eq_ignore_ascii_case(field))
    };
    let all: Vec<&str> = fields(line.text).take(2 * width + REACH).collect();
    let count = |test: &dyn Fn(&str) -> bool| all.iter().filter(|field| test(field)).count();
    let (numbers, words) = (count(&is_number), count(&|field| is_word(field) && !is_number(field)));
    let is_date = matches!(all[..], [only] | [only, _] if only.matches(['-', '/', ':']).count() >= 2);
    if numbers == 0 || is_date {
        return words == 0 && count(&is_missing_value) > 0;
    }
    let has_whole_row = all.windows(width).any(|run| run.iter().all(|field| is_number(field)));
    // Among a row's own separators, one word stands where a number should.
    let has_word_for_number = separator.is_some_and(|separator| {
        let parts = || line.text.split(separator);
        line.text.contains(separator) && parts().all(|part| !part.trim().contains(' '))
    });
    words == 0 || has_whole_row || has_word_for_number || all.len().abs_diff(width) <= 1 && numbers > words
}
