//! The lines that open a pattern. They tell its format, and end the pattern before it.

use super::lines::starts_with_any_case;
use super::rle::header;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Marker {
    Rle,
    Life,
    Macrocell,
    MCell,
}

pub fn marker(line: &str) -> Option<Marker> {
    if line.as_bytes().first().is_none_or(|first| !b"#[xXyY,; \t".contains(first)) {
        return None;
    }
    let is_life =
        starts_with_any_case(line, "#Life") && line["#Life".len()..].trim_start().starts_with("1.0");
    match () {
        _ if starts_with_any_case(line, "[M2]") => Some(Marker::Macrocell),
        _ if starts_with_any_case(line, "#MCell") => Some(Marker::MCell),
        _ if is_life => Some(Marker::Life),
        _ => header::size(line).map(|_| Marker::Rle),
    }
}
