//! The lines and bars that people draw around cells.

fn is_box_drawing(mark: char) -> bool {
    ('\u{2500}'..='\u{257f}').contains(&mark)
}

/// A frame's side, or what parts a table's columns.
pub fn is_bar(mark: char) -> bool {
    matches!(mark, '|' | '¦' | '│' | '┃' | '║')
}

/// Whether a line is a horizontal rule, as `-----`, `+--+--+`, `|---|---|` and `┌───┐` are.
pub fn is_rule(text: &str) -> bool {
    let is_stroke = |mark: char| "-=_~—".contains(mark) || is_box_drawing(mark) && !is_bar(mark);
    let is_joint = |mark: char| "+:/\\ ".contains(mark) || is_bar(mark);
    text.chars().all(|mark| is_stroke(mark) || is_joint(mark))
        && text.contains(is_stroke)
        && text.chars().nth(2).is_some()
}

/// The mark of a line such as `#####`, which is a rule unless cells are drawn in that mark.
pub fn heavy_rule(text: &str) -> Option<char> {
    let first = text.chars().next().filter(|first| "#*+@%█".contains(*first))?;
    (text.chars().all(|mark| mark == first || mark == ' ') && text.chars().nth(2).is_some()).then_some(first)
}
