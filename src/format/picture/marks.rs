//! The marks that people draw cells with. Of two, the one with more ink is alive.

const SOLID: u8 = 4;

/// The marks of plaintext and its relatives, in which one picture may have several for live cells.
pub fn is_classic_live(mark: char) -> bool {
    matches!(mark, 'O' | 'o' | '*' | 'X' | 'x' | '@' | '■' | '█' | '●')
}

pub fn is_classic_dead(mark: char) -> bool {
    matches!(mark, '.' | '□' | '·')
}

fn known_ink(mark: char) -> Option<u8> {
    match mark {
        '.' | '·' | '∙' | '⋅' | '_' | '-' => Some(1),
        '0' | '□' | '○' | '◯' | '⬜' | '◻' | '◽' | '▫' | '░' | '⚪' | '☐' | '▢' => {
            Some(2)
        }
        '⬛' | '⚫' => Some(3),
        '#' | '1' | '+' | '▓' | '▒' | '◼' | '◾' | '▪' | '•' | '🟥'..='🟫' | '🟠'..='🟤' | '🔴' | '🔵' => {
            Some(SOLID)
        }
        _ => is_classic_live(mark).then_some(SOLID),
    }
}

pub fn ink(mark: char) -> u8 {
    // `b` is dead, as in RLE, but is too common a letter to be a sign of a picture.
    known_ink(mark).unwrap_or(if mark == 'b' { 1 } else { SOLID })
}

pub fn is_known(mark: char) -> bool {
    known_ink(mark).is_some()
}

/// Whether it is alive even where it is the only mark.
pub fn is_dark(mark: char) -> bool {
    ink(mark) > 2
}

/// Frames, brackets and the separators of tables are never cells.
pub fn can_be_cell(mark: char) -> bool {
    !"|,;:!?\"'()[]{}<>/\\".contains(mark)
}

/// Calls back with each mark and how often it stands. With `has_counts`, `12.` is twelve dots. Gives
/// whether all counts are sound.
pub fn each_run(row: &str, has_counts: bool, mut take: impl FnMut(char, u64)) -> bool {
    if row.is_ascii() && !(has_counts && row.bytes().fold(false, |any, byte| any | byte.is_ascii_digit())) {
        row.as_bytes().chunk_by(u8::eq).for_each(|run| take(run[0] as char, run.len() as u64));
        return true;
    }
    let mut count = None::<u64>;
    for mark in row.chars() {
        match (mark.to_digit(10).filter(|_| has_counts), count) {
            (Some(0), None) => return false,
            (Some(digit), _) => {
                count = Some(count.unwrap_or(0).saturating_mul(10).saturating_add(digit as u64))
            }
            (None, Some(_)) if !matches!(mark, '.' | 'O' | 'o' | '*') => return false,
            (None, _) => take(mark, count.take().unwrap_or(1)),
        }
    }
    count.is_none()
}
