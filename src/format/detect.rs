//! Tells a text's format from its content.

use super::lines::Lines;
use super::marker::{Kind, marker};
use super::{apgcode, draft, picture, rle_syntax};
use crate::error::{Result, refuse};

/// The format, and the index of the line where the pattern starts.
pub fn find<'a>(lines: impl Lines<'a>) -> Result<(Kind, usize)> {
    let mut content = lines.clone().filter(|line| !line.text.is_empty() && !line.is_comment());
    if let Some((kind, line)) = lines.clone().find_map(|line| Some((marker(&line)?, line))) {
        if let Some(earlier) = content
            .clone()
            .take_while(|earlier| earlier.number < line.number)
            .find(|earlier| rle_syntax::is_whole_body(earlier.text))
        {
            return Ok((Kind::Rle, rle_syntax::find_bare_body(content).unwrap_or(earlier.number - 1)));
        }
        // Some old files call themselves Life 1.05 and hold RLE.
        let first_cells = content.find(|cells| cells.number > line.number);
        return Ok(
            match first_cells.filter(|cells| kind == Kind::Life && marker(cells) == Some(Kind::Rle)) {
                Some(header) => (Kind::Rle, header.number - 1),
                None => (kind, line.number - 1),
            },
        );
    }
    let is_alone = content.clone().nth(1).is_none();
    if lines.clone().all(|line| line.text.is_empty()) {
        refuse!(Format, "There is no pattern here: the text is empty.");
    }
    let first = |test: &dyn Fn(&str) -> bool| {
        content.clone().find(|line| test(line.text)).map(|line| line.number - 1)
    };
    if let Some(start) = rle_syntax::find_bare_body(content.clone()) {
        return Ok((Kind::Rle, start));
    }
    if let Some(start) = first(&|text| picture::is_row(text, is_alone)) {
        let is_placed = lines.take(start).any(|line| line.after("#P").and_then(draft::pair).is_some());
        return Ok(if is_placed { (Kind::Life, 0) } else { (Kind::Picture, start) });
    }
    if first(&|text| apgcode::find(text).is_some()).is_some() {
        return Ok((Kind::Apgcode, 0));
    }
    refuse!(
        Format,
        "No pattern was found in this text. The formats that open are RLE, plaintext, Life 1.05 and 1.06, \
         macrocell, MCell, apgcodes and rows of 0 and 1."
    )
}
