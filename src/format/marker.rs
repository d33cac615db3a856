//! The lines that open a pattern. They tell its format, and end the pattern before it.

use super::lines::Line;
use super::rle_syntax;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Rle,
    Picture,
    Apgcode,
    Life,
    Macrocell,
    MCell,
}

/// The format that this line opens beyond doubt.
pub fn marker(line: &Line) -> Option<Kind> {
    let life_version = line.after("#Life").is_some_and(|version| version.starts_with("1.0"));
    match () {
        _ if line.after("[M2]").is_some() => Some(Kind::Macrocell),
        _ if line.after("#MCell").is_some() => Some(Kind::MCell),
        _ if life_version => Some(Kind::Life),
        _ if !line.is_comment() && rle_syntax::find_header(line.text).is_some() => Some(Kind::Rle),
        _ => None,
    }
}
