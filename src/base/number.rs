//! Whole numbers as people type them.

/// Reads `1000000`, `1,000,000`, `1e9`, `2.5e6` or `2^40`. It saturates where the number is too large.
pub fn parse(text: &str) -> Option<u128> {
    let text = text.trim().to_ascii_lowercase().replace("**", "^").replace("e+", "e");
    let power = |base: u128, exponent: u128| base.saturating_pow(exponent.min(200) as u32);
    if let Some((base, exponent)) = text.split_once('^') {
        return Some(power(digits(base)?, digits(exponent)?));
    }
    let Some((mantissa, exponent)) = text.split_once('e') else { return digits(&text) };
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
