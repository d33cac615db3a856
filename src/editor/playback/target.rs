//! What people type for "Go to generation".

use crate::base::error::{Result, quoted, refusal};

/// Reads `1000000`, `1,000,000`, `1e9`, `2.5e6` or `2^40`; after `+` or `-` it counts from `now`.
pub fn parse(text: &str, now: u64) -> Result<u64> {
    let plain = text.trim().to_ascii_lowercase().replace("**", "^").replace("e+", "e").replace('−', "-");
    let unclear =
        || refusal!(Argument, "{} is no generation. Try 1000000, 1e9, 2^40 or +500.", quoted(text.trim()));
    let amount = amount(plain.strip_prefix(['+', '-']).unwrap_or(&plain).trim()).ok_or_else(unclear)?;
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

/// Saturates where it is too large.
fn amount(text: &str) -> Option<u128> {
    let power = |base: u128, exponent: u128| base.saturating_pow(exponent.min(200) as u32);
    if let Some((base, exponent)) = text.split_once('^') {
        return Some(power(digits(base)?, digits(exponent)?));
    }
    let Some((mantissa, exponent)) = text.split_once('e') else { return digits(text) };
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let fraction = fraction.trim_end_matches('0');
    let zeros = digits(exponent)?.checked_sub(fraction.len() as u128)?;
    Some(digits(&format!("{whole}{fraction}"))?.saturating_mul(power(10, zeros)))
}

/// Separators must part thousands, or "1,5" would be taken for 15.
fn digits(text: &str) -> Option<u128> {
    let groups: Vec<&str> = text.trim().split([',', ' ', '_', '\'', '\u{a0}', '\u{202f}']).collect();
    if groups[0].is_empty() || groups[1..].iter().any(|group| group.len() != 3) {
        return None;
    }
    groups.concat().chars().try_fold(0u128, |number, digit| {
        Some(number.saturating_mul(10).saturating_add(digit.to_digit(10)? as u128))
    })
}
