//! The cells of an RLE.

use crate::base::error::{Result, refusal, refuse};
use crate::base::geometry::past_the_edge;
use crate::format::draft::{Draft, unexpected};
use crate::format::lines::{Line, Lines};
use crate::pattern::{Builder, Pattern};

pub struct Body<'a> {
    builder: Builder,
    /// All the cells, for a look ahead.
    lines: Lines<'a>,
    left: i64,
    top: i64,
    x: i64,
    y: i64,
    /// Where the longest finished row ends.
    right: i64,
    /// A count, and a letter from `p` to `y`, that wait for their symbol, perhaps on the next line.
    count: Option<u64>,
    prefix: Option<u8>,
    last_state: u8,
    /// Whether `B` and `O` are `b` and `o` in capitals, and not the states 2 and 15.
    capitals: bool,
}

impl<'a> Body<'a> {
    pub fn new((x, y): (i64, i64), lines: Lines<'a>, last_state: u8) -> Self {
        let bytes = lines.filter(|line| !line.text.starts_with('#')).flat_map(|line| line.text.bytes());
        let mut first_cells = bytes.take_while(|&byte| byte != b'!').take(1 << 16);
        let capitals = last_state == 1 && !first_cells.any(|byte| matches!(byte, b'.' | b'A' | b'b' | b'o'));
        let builder = Builder::default();
        Self {
            builder,
            lines,
            left: x,
            top: y,
            x,
            y,
            right: x,
            count: None,
            prefix: None,
            last_state,
            capitals,
        }
    }

    pub fn finish(self) -> Result<Pattern> {
        self.builder.finish()
    }

    /// Reads up to the closing mark. Without one, the cells must reach the header's size.
    pub fn read(&mut self, lines: Lines, size: (u64, u64), draft: &mut Draft) -> Result<()> {
        let (mut stray_letter, mut is_first, mut last_line) = (None, true, 1);
        for line in lines {
            if line.text.starts_with('#') {
                draft.remark(&line);
                continue;
            }
            let (cells, is_closed) =
                line.text.split_once('!').map_or((line.text, false), |(cells, _)| (cells, true));
            if let Some(letter) = self.read_line(&line, cells)? {
                // Old files mark cells with other letters, but words after a missing `!` are no cells.
                if cells.contains(' ')
                    || !(is_first
                        || cells.contains('$')
                        || "xyz".contains(letter) && cells.contains(['b', 'o']))
                {
                    return Err(unexpected(&line, cells, "the cells of an RLE"));
                }
                stray_letter = Some((letter, line));
            }
            (is_first, last_line) = (false, line.number);
            if is_closed {
                self.check_nothing_waits().map_err(|error| error.on_line(line.number))?;
                if stray_letter.is_some() {
                    draft.notice("Letters other than b and o were read as live cells.");
                }
                return Ok(());
            }
        }
        if let Some((letter, line)) = stray_letter {
            return Err(unexpected(&line, &letter.to_string(), "an RLE that has no closing “!”"));
        }
        self.check_nothing_waits()?;
        self.check_reaches(size).map_err(|error| error.on_line(last_line))?;
        draft.notice("The pattern has no closing “!”, so it may be cut off.");
        Ok(())
    }

    fn check_reaches(&self, (width, height): (u64, u64)) -> Result<()> {
        let across = self.right.max(self.x).abs_diff(self.left);
        let down = self.y.abs_diff(self.top).saturating_add((self.x > self.left) as u64);
        if across < width || down < height {
            refuse!(
                Format,
                "The pattern is cut off: it has no closing “!”, and only {across}×{down} of its header’s \
                 {width}×{height} cells. If it is whole, end it with “!”."
            );
        }
        Ok(())
    }

    fn check_nothing_waits(&self) -> Result<()> {
        if self.count.is_some() || self.prefix.is_some() {
            refuse!(Format, "The cells end in the middle of a run. The pattern may be cut off.");
        }
        Ok(())
    }

    /// Gives the first letter that is no symbol of RLE, but was read as a live cell.
    fn read_line(&mut self, line: &Line, cells: &str) -> Result<Option<char>> {
        let mut stray_letter = None;
        for (offset, byte) in cells.bytes().enumerate() {
            let state = match byte {
                b' ' | b'\t' => continue,
                b'A'..=b'X' if self.prefix.is_some() => {
                    (self.prefix.take().unwrap_or(0) as u32) * 24 + (byte - b'A') as u32 + 1
                }
                _ if self.prefix.is_some() => {
                    return Err(refusal!(Format, "A letter from p to y needs a capital after it.")
                        .on_line(line.number));
                }
                b'0'..=b'9' => {
                    self.count =
                        Some(self.count.unwrap_or(0).saturating_mul(10).saturating_add((byte - b'0') as u64));
                    continue;
                }
                b'$' => {
                    let rows = self.take_count().map_err(|error| error.on_line(line.number))?;
                    self.right = self.right.max(self.x);
                    (self.x, self.y) = (self.left, self.y.saturating_add_unsigned(rows));
                    line.reached(offset);
                    continue;
                }
                b'b' | b'.' => 0,
                b'o' => 1,
                b'B' if self.capitals => 0,
                b'O' if self.capitals => 1,
                b'A'..=b'X' => (byte - b'A') as u32 + 1,
                b'p'..=b'y' if self.last_state > 1 => {
                    self.prefix = Some(byte - b'o');
                    continue;
                }
                b'a'..=b'z' if self.last_state == 1 => {
                    stray_letter.get_or_insert(byte as char);
                    1
                }
                _ => {
                    return Err(unexpected(
                        line,
                        &cells[offset..cells.ceil_char_boundary(offset + 1)],
                        "the cells of an RLE",
                    ));
                }
            };
            self.run(state, byte).map_err(|error| error.on_line(line.number))?;
        }
        Ok(stray_letter)
    }

    fn take_count(&mut self) -> Result<u64> {
        match self.count.take() {
            Some(0) => refuse!(Format, "A run cannot have the count 0."),
            count => Ok(count.unwrap_or(1)),
        }
    }

    fn run(&mut self, state: u32, symbol: u8) -> Result<()> {
        let length = self.take_count()?;
        if state > self.last_state as u32 {
            refuse!(
                Format,
                "“{}” stands for state {state}, but the rule has only states 0 to {}.",
                symbol as char,
                self.last_state
            );
        }
        if state > 0 {
            self.builder.paint_run(self.x, self.y, length, state as u8)?;
        }
        self.builder.foresee(|squares| {
            let is_dead = |byte| matches!(byte, b'b' | b'.') || byte == b'B' && self.capitals;
            super::outline::trace(self.lines, (self.left, self.top), is_dead, squares);
        })?;
        self.x = self.x.checked_add_unsigned(length).ok_or_else(past_the_edge)?;
        Ok(())
    }
}
