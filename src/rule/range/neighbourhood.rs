//! Which cells within the range count, and for how much.

use crate::base::error::{Result, quoted, refusal, refuse};

const MAX_GAUSSIAN_RANGE: u32 = 50;

/// A weight for each cell within the range.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Neighbourhood {
    /// The character after the `N`.
    letter: u8,
    range: i32,
    /// For `@` and `W`: the weights, in reading order.
    listed: Vec<i8>,
    /// What each state counts for. Empty if only state 1 counts.
    pub state_weights: Vec<u8>,
    pub is_hexagonal: bool,
}

impl Neighbourhood {
    /// Reads what follows the `N`, in upper case.
    pub fn parse(text: &str, range: u32, states: u16) -> Result<Self> {
        let mut parsed = Self {
            letter: text.bytes().next().unwrap_or(0),
            range: range as i32,
            listed: Vec::new(),
            state_weights: Vec::new(),
            is_hexagonal: false,
        };
        match text.as_bytes() {
            [b'L'] | [b'@' | b'W', .., b'L'] => {
                refuse!(Unsupported, "triangular neighbourhoods are not supported")
            }
            [b'G'] if range > MAX_GAUSSIAN_RANGE => {
                refuse!(Rule, "the range of a Gaussian neighbourhood must be from 1 to {MAX_GAUSSIAN_RANGE}")
            }
            [b'M' | b'N' | b'C' | b'2' | b'+' | b'X' | b'*' | b'#' | b'B' | b'D' | b'G'] => {}
            [b'H' | b'A' | b'3'] => parsed.is_hexagonal = true,
            [letter @ (b'@' | b'W'), ..] => {
                let digits = text[1..].strip_suffix('H');
                parsed.is_hexagonal = digits.is_some();
                let digits = digits.unwrap_or(&text[1..]);
                if *letter == b'@' {
                    parsed.read_bits(digits)?
                } else {
                    parsed.read_weights(digits, states)?
                }
            }
            _ => refuse!(Rule, "there is no neighbourhood {}", quoted(&format!("N{text}"))),
        }
        Ok(parsed)
    }

    /// A bit for each cell but the centre, high bit first.
    fn read_bits(&mut self, text: &str) -> Result<()> {
        let length = self.area() / 4;
        let Some(digits) = hex_digits(text).filter(|digits| digits.len() == length) else {
            refuse!(Rule, "at this range, N@ takes {length} hexadecimal digits")
        };
        for digit in digits {
            for bit in [8, 4, 2, 1] {
                self.listed.push(i8::from(digit & bit != 0));
            }
        }
        self.listed.insert(self.area() / 2, 0);
        Ok(())
    }

    /// One or two digits for each cell, whose top bit is a minus sign; then perhaps a digit for each state.
    fn read_weights(&mut self, text: &str, states: u16) -> Result<()> {
        let mut of_cells = text;
        if let Some((before, of_states)) = text.split_once(',') {
            of_cells = before;
            self.state_weights =
                hex_digits(of_states)
                    .filter(|digits| digits.len() == usize::from(states))
                    .ok_or_else(|| refusal!(Rule, "the {states} states take one hexadecimal weight each"))?;
        }
        let area = self.area();
        let Some(digits) = hex_digits(of_cells).filter(|all| all.len() == area || all.len() == 2 * area)
        else {
            refuse!(Rule, "at this range, NW takes {area} or {} hexadecimal digits", 2 * area)
        };
        for weight in digits.chunks(digits.len() / area) {
            let size = weight[1..].iter().fold(weight[0] & 7, |high, low| high * 16 + low) as i8;
            self.listed.push(if weight[0] & 8 == 0 { size } else { -size });
        }
        Ok(())
    }

    fn area(&self) -> usize {
        (2 * self.range as usize + 1).pow(2)
    }

    /// The weight at an offset within the range. The centre is as the shape has it, whatever the rule's `M`.
    pub fn weight(&self, x: i32, y: i32) -> i32 {
        let range = self.range;
        let is_on_axis = x == 0 || y == 0;
        i32::from(match self.letter {
            b'M' => true,
            b'N' => x.abs() + y.abs() <= range,
            b'C' => x * x + y * y <= range * range + range,
            b'2' => x * x + y * y <= range * range,
            b'+' => is_on_axis,
            b'X' => x.abs() == y.abs(),
            b'*' => is_on_axis || x.abs() == y.abs(),
            b'#' => x.abs() == 1 || y.abs() == 1,
            b'B' => (x + y) % 2 != 0,
            b'D' => (x + y) % 2 == 0,
            b'H' => (x - y).abs() <= range,
            b'A' => is_on_axis || x == y,
            b'3' => (x == 0 && y <= 0) || (y == 0 && x <= 0) || (x == y && x > 0),
            b'G' => return (range + 1 - x.abs()) * (range + 1 - y.abs()),
            _ => return self.listed[((y + range) * (2 * range + 1) + x + range) as usize].into(),
        })
    }

    /// What to add to the centre's weight, so that it is as the rule's `M` asks.
    pub fn centre_correction(&self, counts_itself: bool) -> i32 {
        match self.letter {
            b'W' => 0,
            b'G' => i32::from(counts_itself),
            _ => i32::from(counts_itself) - self.weight(0, 0),
        }
    }

    /// The sum of all the weights, and of the positive ones alone.
    pub fn totals(&self) -> (i64, i64) {
        let (mut all, mut positive) = (0, 0);
        for y in -self.range..=self.range {
            for x in -self.range..=self.range {
                let weight = i64::from(self.weight(x, y));
                all += weight;
                positive += weight.max(0);
            }
        }
        (all, positive)
    }
}

/// The value of each digit, if all are hexadecimal.
pub fn hex_digits(text: &str) -> Option<Vec<u8>> {
    let mut digits = Vec::new();
    for character in text.chars() {
        digits.push(character.to_digit(16)? as u8);
    }
    Some(digits)
}
