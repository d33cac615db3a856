//! Writes plaintext (`.cells`). It is read as any other picture is.

use super::output;
use crate::base::error::{Result, refuse};
use crate::pattern::{Document, Run};

pub fn write(document: &Document) -> Result<String> {
    output::require_life(document, "Plaintext")?;
    let bounds = document.pattern.bounds().unwrap_or_default();
    if bounds.width > output::LONGEST_LINE as u64 {
        refuse!(
            DoesNotFit,
            "Plaintext cannot hold a pattern more than {} cells wide. Save as RLE or macrocell.",
            output::LONGEST_LINE
        );
    }
    output::check_size(bounds.area() + bounds.height as u128)?;
    crate::base::memory::make_room(2 * (bounds.area() as usize + bounds.height as usize))?;
    let mut text = String::new();
    output::write_about(&mut text, document, bounds, ["!Name:", "!Author:", "!"]);
    if document.rule.topology.is_some() {
        text += &format!("!Rule: {}\n", document.rule);
    }
    let line = ".".repeat(bounds.width.max(1) as usize) + "\n";
    let mut rows = line.repeat(bounds.height.max(1) as usize).into_bytes();
    document.pattern.each_run(&mut |Run { x, y, length, .. }| {
        rows[(y - bounds.y) as usize * line.len() + (x - bounds.x) as usize..][..length as usize].fill(b'O');
        Ok(())
    })?;
    // The first comment mark is how other programs know the format.
    Ok(if text.is_empty() { "!\n".to_owned() } else { text } + &String::from_utf8_lossy(&rows))
}
