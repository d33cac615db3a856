//! Users' text, made safe to write in a file.

/// With blanks for control characters, which would end the line or make its file look like no text.
pub fn as_one_line(text: &str) -> String {
    let is_harmful =
        |mark: char| mark.is_control() && mark != '\t' || matches!(mark, '\u{2028}' | '\u{2029}');
    text.replace(is_harmful, " ")
}

/// A field for a CSV file. An apostrophe keeps a spreadsheet from running it as a formula.
pub fn as_spreadsheet_text(text: &str) -> String {
    let is_formula = text.starts_with(['\t', '\r']) || text.trim_start().starts_with(['=', '+', '-', '@']);
    if is_formula { format!("'{text}") } else { text.to_owned() }
}
