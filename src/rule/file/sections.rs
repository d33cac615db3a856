//! Cuts a rule file into its sections, and those into numbered lines.

/// A line that starts with `@`, and all that follows up to the next one.
#[derive(Clone, Copy)]
pub struct Section<'a> {
    /// Such as `@TABLE`; empty for what stands before the first heading.
    pub heading: &'a str,
    /// The number of the heading's line; 0 if the file has no such line.
    pub line: usize,
    /// With the heading's line.
    pub text: &'a str,
    /// Without it.
    pub body: &'a str,
}

impl<'a> Section<'a> {
    /// The start of a text, if it is a table or a tree without a heading.
    pub fn bare(text: &'a str) -> Option<Self> {
        let start = sections(text).next()?;
        let heading = match words(start.lines().next()?.1).next()?.split(':').next()? {
            "num_states" | "num_neighbors" | "num_nodes" => "@TREE",
            "n_states" | "neighborhood" | "symmetries" => "@TABLE",
            _ => return None,
        };
        Some(Self { heading, ..start })
    }

    /// The lines that say something, trimmed and without comments, each after its number in the file.
    pub fn lines(self) -> impl Iterator<Item = (usize, &'a str)> {
        let uncommented = self.body.lines().map(|line| line.split('#').next().unwrap_or_default().trim());
        (self.line + 1..).zip(uncommented).filter(|(_, line)| !line.is_empty())
    }
}

/// The text with no byte-order mark or control character, and with `\n` at the end of every line.
pub fn with_plain_line_ends(text: &str) -> String {
    let mut plain = String::with_capacity(text.len() + 1);
    for line in text.trim_start_matches('\u{feff}').lines().flat_map(|line| line.split('\r')) {
        plain.push_str(&crate::base::text::as_one_line(line));
        plain.push('\n');
    }
    plain
}

/// The sections of a text with plain line ends. The first has no heading, and may be empty.
pub fn sections(text: &str) -> impl Iterator<Item = Section<'_>> {
    let mut rest = Some(text);
    let mut line = 0;
    std::iter::from_fn(move || {
        let text = rest?;
        let start = if line == 0 { 0 } else { text.find('\n')? + 1 };
        let (mut end, mut count) = (start, 1);
        for line in text[start..].lines().take_while(|line| !line.trim_start().starts_with('@')) {
            end += line.len() + 1;
            count += 1;
        }
        let heading = words(&text[..start]).next().unwrap_or_default();
        let section = Section { heading, line, text: &text[..end], body: &text[start..end] };
        line += count;
        rest = Some(&text[end..]);
        Some(section)
    })
}

/// The first section with this heading.
pub fn find<'a>(text: &'a str, heading: &str) -> Option<Section<'a>> {
    sections(text).find(|section| section.heading == heading)
}

/// The items of a line, which blanks, commas and `=` part alike.
pub fn words(line: &str) -> impl Iterator<Item = &str> {
    line.split(|c: char| c.is_whitespace() || c == ',' || c == '=').filter(|word| !word.is_empty())
}
