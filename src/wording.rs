//! Numbers and capitals in the page's sentences.

use thousands::Separable;

/// Such as "1,103".
pub fn count(number: impl Into<u128>) -> String {
    number.into().separate_with_commas()
}

/// Such as "1 cell" or "1,103 cells".
pub fn counted(number: impl Into<u128>, thing: &str) -> String {
    match number.into() {
        1 => format!("1 {thing}"),
        number => format!("{} {thing}s", count(number)),
    }
}

/// For text that begins with a letter of English, or a digit.
pub fn capitalised(text: &str) -> String {
    let mut text = text.to_owned();
    text.get_mut(..1).into_iter().for_each(str::make_ascii_uppercase);
    text
}
