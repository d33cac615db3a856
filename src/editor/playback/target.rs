//! What people type for "Go to generation".

use crate::base::error::{Result, quoted, refusal};
use crate::base::number;

/// Reads a number; after `+` or `-` it counts from `now`.
pub fn parse(text: &str, now: u64) -> Result<u64> {
    let plain = text.trim().replace('−', "-");
    let unclear =
        || refusal!(Argument, "{} is no generation. Try 1000000, 1e9, 2^40 or +500.", quoted(text.trim()));
    let amount = number::parse(plain.strip_prefix(['+', '-']).unwrap_or(&plain)).ok_or_else(unclear)?;
    let target = match plain.as_bytes()[0] {
        b'+' => amount.saturating_add(now as u128),
        b'-' => (now as u128)
            .checked_sub(amount)
            .ok_or_else(|| refusal!(Argument, "That is before generation 0."))?,
        _ => amount,
    };
    u64::try_from(target)
        .map_err(|_| refusal!(Limit, "That is past the last generation: the limit is 2^64 − 1."))
}
