//! Writes RLE, with Golly's line for position and generation.

use crate::base::error::Result;
use crate::base::geometry::Rect;
use crate::format::output;
use crate::pattern::leaf::{LEAF_LEVEL, planes_for};
use crate::pattern::{Document, MOST_BLOCKS, Run};
use std::fmt::Write;

const LINE_WIDTH: usize = 70;

struct Wrapped {
    text: String,
    line_start: usize,
}

impl Wrapped {
    fn run(&mut self, count: u64, symbol: &[u8]) {
        let start = self.text.len();
        match count {
            0 => return,
            1 => {}
            2..=9 => self.text.push((b'0' + count as u8) as char),
            _ => drop(write!(self.text, "{count}")),
        }
        self.text.extend(symbol.iter().map(|&byte| byte as char));
        if self.text.len() - self.line_start > LINE_WIDTH {
            self.text.insert(start, '\n');
            self.line_start = start + 1;
        }
    }

    fn cells(&mut self, count: u64, state: u8, many_states: bool) {
        match (state, many_states) {
            (0, false) => self.run(count, b"b"),
            (_, false) => self.run(count, b"o"),
            (0, true) => self.run(count, b"."),
            (1..=24, true) => self.run(count, &[b'A' + (state - 1)]),
            (_, true) => self.run(count, &[b'o' + (state - 1) / 24, b'A' + (state - 1) % 24]),
        }
    }
}

pub fn write(document: &Document) -> Result<String> {
    let Document { pattern, rule, generation, about } = document;
    // No more is written than can be read back.
    if pattern.count_squares(LEAF_LEVEL) > (MOST_BLOCKS / planes_for(rule.last_state())) as u64 {
        output::check_size(u128::MAX)?;
    }
    // A script's positions count from the box, so that stays as it was if it can.
    let room = rule.topology.map_or(Rect::PLANE, |grid| grid.rect());
    let frame = about.frame.and_then(|frame| frame.intersection(room));
    let bounds = pattern.bounds().into_iter().chain(frame).reduce(Rect::union).unwrap_or_default();
    let mut text = String::new();
    if (bounds.x, bounds.y, *generation) != (0, 0, 0) || rule.topology.is_some() {
        let generation = if *generation > 0 { format!(" Gen={generation}") } else { String::new() };
        text += &format!("#CXRLE Pos={},{}{generation}\n", bounds.x, bounds.y);
    }
    output::write_about(&mut text, document, bounds, ["#N", "#O", "#C"]);
    text += &format!("x = {}, y = {}, rule = {rule}\n", bounds.width, bounds.height);
    let mut body = Wrapped { line_start: text.len(), text };
    let (mut end, mut row, many_states) = (bounds.x, bounds.y, rule.last_state() > 1);
    pattern.each_run(&mut |Run { x, y, length, state }| {
        body.run(y.abs_diff(row), b"$");
        body.cells(x.abs_diff(if y == row { end } else { bounds.x }), 0, many_states);
        body.cells(length, state, many_states);
        (end, row) = (x + length as i64, y);
        output::check_growing(&mut body.text)
    })?;
    body.run(1, b"!");
    Ok(body.text + "\n" + &rule.own_text().map(|text| format!("\n{text}")).unwrap_or_default())
}
