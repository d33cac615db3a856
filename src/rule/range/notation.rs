//! The five ways to spell a range rule. Each is read into a [`Draft`], which is written in one of Golly's
//! two.
//!
//! | Notation         | Example                       | Written as       |
//! | ---------------- | ----------------------------- | ---------------- |
//! | Larger than Life | `R5,C0,M1,S34..58,B34..45,NM` | itself           |
//! | Evans            | `5,34,45,34,58`               | Larger than Life |
//! | Catagolue        | `g4r5b34t45s34t58`            | Larger than Life |
//! | HROT             | `R2,C0,S2-3,5,B3,NN`          | itself           |
//! | Catagolue's HROT | `r2b000024s000006z`           | HROT             |

use super::counts::Counts;
use super::neighbourhood::hex_digits;
use crate::base::error::{Result, refusal, refuse};

/// What a spelling says, before its numbers are checked.
#[derive(Default)]
pub struct Draft<'a> {
    pub range: u32,
    pub states: u32,
    /// The `M` of Larger than Life. HROT has none.
    pub middle: Option<u32>,
    pub survivals: Counts,
    pub births: Counts,
    /// What follows the `N`.
    pub neighbourhood: &'a str,
}

impl<'a> Draft<'a> {
    /// Reads upper-case text without blanks. None if it is in none of the notations.
    pub fn read(text: &'a str) -> Option<Result<Self>> {
        let mut reader = Reader { rest: text, is_backwards: false };
        let mut draft = Self { neighbourhood: "M", ..Self::default() };
        let outcome = if let Some(range) = reader.number_after("") {
            draft.range = range;
            draft.read_evans(&mut reader)?;
            Ok(())
        } else {
            let states = reader.number_after("G");
            draft.range = reader.number_after("R")?;
            if states.is_none() && reader.rest.starts_with(',') {
                draft.read_golly(&mut reader).ok_or_else(|| {
                    refusal!(
                        Rule,
                        "a range rule is spelt like R5,C0,M1,S34..58,B34..45,NM or R2,C0,S2-3,5,B3,NN"
                    )
                })
            } else if reader.rest.contains('T') {
                draft.states = states.unwrap_or(0);
                draft.read_catagolue(&mut reader)?;
                Ok(())
            } else {
                draft.states = states.unwrap_or(0);
                draft.read_catagolue_hrot(reader.rest)?
            }
        };
        if reader.is_backwards {
            return Some(Err(refusal!(Rule, "a span of counts must give its lower end first")));
        }
        Some(outcome.map(|()| draft))
    }

    fn read_evans(&mut self, reader: &mut Reader) -> Option<()> {
        self.middle = Some(1);
        self.births = reader.span(",", ",")?;
        self.survivals = reader.span(",", ",")?;
        reader.end()
    }

    fn read_catagolue(&mut self, reader: &mut Reader) -> Option<()> {
        self.middle = Some(1);
        self.births = reader.span("B", "T")?;
        self.survivals = reader.span("S", "T")?;
        reader.end()
    }

    fn read_golly(&mut self, reader: &mut Reader<'a>) -> Option<()> {
        self.states = reader.number_after(",C")?;
        self.middle = reader.number_after(",M");
        if self.middle.is_some() {
            self.survivals = reader.span(",S", "..")?;
            self.births = reader.span(",B", "..")?;
        } else {
            self.survivals = reader.list(",S")?;
            self.births = reader.list(",B")?;
        }
        if reader.skip(",N").is_some() {
            self.neighbourhood = reader.rest;
            return Some(());
        }
        reader.end()
    }

    /// Each set is one hexadecimal number, whose lowest bit is count 1. A last `Z` adds survival on 0.
    fn read_catagolue_hrot(&mut self, text: &str) -> Option<Result<()>> {
        let (births, mut survivals) = text.strip_prefix('B')?.split_once('S')?;
        if let Some(digits) = survivals.strip_suffix('Z') {
            survivals = digits;
            self.survivals.add(0, 0);
        }
        let (births, survivals) = (hex_digits(births)?, hex_digits(survivals)?);
        let length = u64::from(self.range) * (u64::from(self.range) + 1);
        Some(add_bits(&mut self.births, &births, length).and(add_bits(
            &mut self.survivals,
            &survivals,
            length,
        )))
    }

    /// The canonical spelling.
    pub fn spelling(&self) -> String {
        let Self { range, survivals, births, neighbourhood, .. } = self;
        let states = if self.states > 2 { self.states } else { 0 };
        match (self.middle, survivals.spans(), births.spans()) {
            (Some(middle), [(s_low, s_high)], [(b_low, b_high)]) => {
                format!("R{range},C{states},M{middle},S{s_low}..{s_high},B{b_low}..{b_high},N{neighbourhood}")
            }
            _ if *neighbourhood == "M" => format!("R{range},C{states},S{survivals},B{births}"),
            _ => format!("R{range},C{states},S{survivals},B{births},N{neighbourhood}"),
        }
    }
}

fn add_bits(counts: &mut Counts, digits: &[u8], length: u64) -> Result<()> {
    if digits.len() as u64 != length {
        refuse!(Rule, "at this range, b and s take {length} hexadecimal digits each");
    }
    let mut count = 0_u32;
    for digit in digits.iter().rev() {
        for bit in [1, 2, 4, 8] {
            count = count.saturating_add(1);
            if digit & bit != 0 {
                counts.add(count, count);
            }
        }
    }
    Ok(())
}

struct Reader<'a> {
    rest: &'a str,
    /// Whether a span such as `5..3` was met.
    is_backwards: bool,
}

impl Reader<'_> {
    fn skip(&mut self, prefix: &str) -> Option<()> {
        self.rest = self.rest.strip_prefix(prefix)?;
        Some(())
    }

    fn end(&self) -> Option<()> {
        self.rest.is_empty().then_some(())
    }

    /// Takes the prefix and its number, or nothing. A huge number saturates, to be refused as too large.
    fn number_after(&mut self, prefix: &str) -> Option<u32> {
        let text = self.rest.strip_prefix(prefix)?;
        let (digits, rest) = text.split_at(text.bytes().take_while(u8::is_ascii_digit).count());
        if digits.is_empty() {
            return None;
        }
        self.rest = rest;
        Some(digits.parse().unwrap_or(u32::MAX))
    }

    fn span(&mut self, prefix: &str, separator: &str) -> Option<Counts> {
        let (low, high) = (self.number_after(prefix)?, self.number_after(separator)?);
        let mut counts = Counts::default();
        self.add(&mut counts, low, high);
        Some(counts)
    }

    /// A list such as `2-3,5`, which may be empty.
    fn list(&mut self, prefix: &str) -> Option<Counts> {
        self.skip(prefix)?;
        let mut counts = Counts::default();
        let mut separator = "";
        while let Some(low) = self.number_after(separator) {
            let high = self.number_after("-").unwrap_or(low);
            self.add(&mut counts, low, high);
            separator = ",";
        }
        Some(counts)
    }

    fn add(&mut self, counts: &mut Counts, low: u32, high: u32) {
        if low <= high { counts.add(low, high) } else { self.is_backwards = true }
    }
}
