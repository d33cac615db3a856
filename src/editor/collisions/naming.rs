//! Objects as they stand in a sentence.

use crate::analysis::{Object, Tally};
use crate::base::wording::count;

const MOST_KINDS_NAMED: usize = 4;
const LONGEST_CODE_SHOWN: usize = 24;

/// As it stands in a sentence: "block", but "Kok’s galaxy".
pub fn name(Tally { identity, label, .. }: &Tally) -> String {
    match identity.name {
        Some(name)
            if name.contains('’') || name.chars().skip(1).any(|letter| letter.is_ascii_uppercase()) =>
        {
            name.to_owned()
        }
        Some(name) => name.to_ascii_lowercase(),
        None if (1..=LONGEST_CODE_SHOWN).contains(&label.len()) => label.clone(),
        None => identity.kind.as_str().to_owned(),
    }
}

fn some_of(tally: &Tally, with_article: bool) -> String {
    let (name, number) = (name(tally), count(tally.count as u64));
    let is_word = !name.contains('_')
        && !name.ends_with(|last: char| !last.is_ascii_lowercase() || "sxyh".contains(last));
    match (tally.count, name.strip_suffix('f')) {
        (1, _) if !with_article => name,
        (1, _) if name.starts_with(['a', 'e', 'i', 'o', 'u', 'x', 'A']) => format!("an {name}"),
        (1, _) => format!("a {name}"),
        _ if !is_word => format!("{number} × {name}"),
        (_, Some(stem)) => format!("{number} {stem}ves"),
        (_, None) => format!("{number} {name}s"),
    }
}

/// Such as "2 blocks and a glider".
pub fn things(tallies: &[Tally], with_articles: bool) -> String {
    let (named, others) = tallies.split_at(tallies.len().min(MOST_KINDS_NAMED));
    let mut words: Vec<String> = named.iter().map(|tally| some_of(tally, with_articles)).collect();
    if let others @ 1.. = others.iter().map(|tally| tally.count as u64).sum::<u64>() {
        words.push(format!("{} more", count(others)));
    }
    let last = words.pop().unwrap_or_default();
    if words.is_empty() { last } else { format!("{} and {last}", words.join(", ")) }
}

/// A ship's lane and timing, by the middle of its cells over a period.
///
/// The lane is its row or its column, or on a diagonal x − y or x + y. The timing is the generation at which it
/// passes column 0, or row 0 if it flies straight up or down.
pub fn lane_and_timing(ship: &Object) -> (i64, i64) {
    let (phases, (right, down)) = (&ship.orbit.phases, ship.velocity());
    let mut middle = (0.0, 0.0);
    for (cells, time) in phases.iter().zip(0..) {
        let share = (cells.len() * phases.len()) as f64;
        for &(x, y, _) in cells {
            middle.0 += (x as f64 - right * time as f64) / share;
            middle.1 += (y as f64 - down * time as f64) / share;
        }
    }
    let (x, y) = (middle.0 + ship.origin.0 as f64, middle.1 + ship.origin.1 as f64);
    let (lane, time) = match (right, down) {
        (0.0, _) => (x, -y / down),
        (_, 0.0) => (y, -x / right),
        _ => (x - y * right / down, -x / right),
    };
    // Symmetry puts many ships exactly on a whole or a half number, where rounding errors must not matter.
    let whole = |number: f64| (number + 1e-3).floor() as i64;
    (whole(lane), whole(time).saturating_add_unsigned(ship.generation))
}
