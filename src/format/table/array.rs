//! Rows of cells, perhaps with a data frame's column heads and index.

use super::values::{Size, is_counting};
use crate::base::error::{Result, refusal, refuse};
use crate::format::draft::Draft;
use crate::format::spot::TableForm;
use crate::pattern::{Builder, Pattern};

/// Programs that show their array as an image use this for a live cell.
pub const WHITE: f64 = 255.0;

pub struct Array {
    form: TableForm,
    last_state: u8,
    builder: Builder,
    /// Known from the first row on.
    has_index: Option<bool>,
    height: u64,
    /// Under two states: the value that live cells have had so far.
    live: Option<f64>,
}

impl Array {
    pub fn new(form: TableForm, last_state: u8) -> Self {
        Self { form, last_state, builder: Builder::default(), has_index: None, height: 0, live: None }
    }

    /// Numbers that count up are heads or an index only if they count past the rule's states.
    pub fn take(&mut self, values: &[f64], size: &Size) -> Result<()> {
        let (form, last_state) = (self.form, f64::from(self.last_state));
        if self.has_index.is_none() {
            let is_heads = !form.is_bracketed && is_counting(values) && values[values.len() - 1] > last_state;
            let rows = form.rows - form.size_rows - is_heads as usize;
            let may_be_index = form.counting_rows >= rows || form.last_index as f64 > last_state;
            let is_under_heads = may_be_index && size.is_heads_of(values.len() - 1);
            let counts_up = form.has_index(rows) && form.last_index as f64 > last_state;
            self.has_index = Some(counts_up || is_under_heads);
            if is_heads {
                return Ok(());
            }
        }
        let cells = &values[(self.has_index == Some(true)) as usize..];
        for (x, &value) in (0..).zip(cells).filter(|&(_, &value)| value != 0.0) {
            let state = self.state_of(value)?;
            self.builder.paint_run(x, self.height as i64, 1, state)?;
        }
        self.height += 1;
        Ok(())
    }

    fn state_of(&mut self, value: f64) -> Result<u8> {
        let last = self.last_state;
        match last {
            1 if (value == 1.0 || value == WHITE) && *self.live.get_or_insert(value) == value => Ok(1),
            2.. if value.fract() == 0.0 && (1.0..=f64::from(last)).contains(&value) => Ok(value as u8),
            _ => refuse!(
                Format,
                "{value} is no cell: under this rule an array has the states 0 to {last}, and a list of coordinates \
                 has two numbers to a row."
            ),
        }
    }

    pub fn finish(self, size: &Size, draft: &mut Draft) -> Result<Pattern> {
        let (width, height) =
            ((self.form.width - (self.has_index == Some(true)) as usize) as u64, self.height);
        let (across, down) = (width as f64, height as f64);
        let is_accounted_for = match size.numbers[..] {
            [] => true,
            _ if self.has_index == Some(true) && size.is_heads_of(width as usize) => true,
            [side] => side == down && side > 1.0,
            // Coursework often adds the count of generations.
            ref all => {
                all.len() <= 4 && all.windows(2).any(|two| two == [across, down] || two == [down, across])
            }
        };
        if !is_accounted_for {
            let cause =
                format!("This is neither a row of the {width}×{height} cells below it, nor their size.");
            return Err(refusal!(Format, "{cause}").on_line(size.line));
        }
        draft.place_picture(self.builder.finish()?, (width, height))
    }
}
