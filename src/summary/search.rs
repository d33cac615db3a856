//! What a soup search has found.

use super::objects::{self, FindKind, Row, meaning_of};
use crate::base::wording::{capitalised, count, counted, listed};
use crate::search::saved::{SavedFind, SavedSearch};
use std::cmp::Reverse;

fn percent(part: u64, all: u64) -> String {
    match (100.0 * part as f64 / all as f64).round() as u32 {
        0 => "under 1%".to_owned(),
        100.. => "over 99%".to_owned(),
        rounded => format!("{rounded}%"),
    }
}

/// How the soups ended, in a sentence.
pub fn endings(search: &SavedSearch) -> String {
    let &SavedSearch { soups, died, unsettled, .. } = search;
    let soups_with = |codes: &[&str]| {
        let finds = search.objects.iter().filter(|find| codes.contains(&find.apgcode.as_str()));
        finds.map(|find| find.count).fold(0, u64::saturating_add)
    };
    let exploded = soups_with(&["zz_EXPLOSIVE", "zz_QUADRATIC"]);
    let restless = soups_with(&["PATHOLOGICAL"]);
    let mut fates = vec![
        ("settle", soups - died - unsettled),
        ("die out", died),
        ("explode", exploded),
        ("keep churning", restless),
        ("keep growing", unsettled.saturating_sub(exploded).saturating_sub(restless)),
    ];
    fates.retain(|&(_, number)| number > 0);
    fates.sort_by_key(|&(_, number)| Reverse(number));
    let share = |(place, &(verb, number)): (usize, &(&str, u64))| match place {
        0 if number == soups => format!("all soups {verb}"),
        0 => format!("{} of soups {verb}", percent(number, soups)),
        _ => format!("{} {verb}", percent(number, soups)),
    };
    let shares: Vec<String> = fates.iter().enumerate().map(share).collect();
    format!("{}.", capitalised(&listed(&shares)))
}

/// How the soups ended, and what they left that moves. It is empty until there are soups.
pub fn fates(search: &SavedSearch) -> String {
    if search.soups == 0 {
        return String::new();
    }
    let kinds_of = |kind: FindKind, thing: &str| match search
        .objects
        .iter()
        .filter(|find| meaning_of(&find.apgcode).kind == kind)
        .count()
    {
        0 => format!("no {thing}s"),
        number => format!("{} of {thing}", counted(number as u64, "kind")),
    };
    let found = [kinds_of(FindKind::Spaceship, "spaceship"), kinds_of(FindKind::Oscillator, "oscillator")];
    format!("{} Found: {}.", endings(search), listed(&found))
}

/// Which soups were run, their fates, and each kind with the first seed that gave it.
pub fn search(search: &SavedSearch) -> String {
    let SavedSearch { root, from, rule, symmetry, .. } = search;
    let mut lines =
        vec![format!("{} of {rule}, {symmetry}, from {root}{from}.", counted(search.soups, "soup"))];
    lines.extend(search.gaps.iter().map(|gap| {
        format!("Soups {} to {} were not run.", count(gap.from), count(gap.from + gap.soups - 1))
    }));
    lines.extend(Some(fates(search)).filter(|fates| !fates.is_empty()));
    let row = |find: &SavedFind| Row {
        count: find.count,
        name: find.name.clone().unwrap_or_else(|| meaning_of(&find.apgcode).words),
        details: format!("{}  {}", find.samples.first().map_or("", String::as_str), find.apgcode),
    };
    lines.extend(objects::lines(&search.objects.iter().map(row).collect::<Vec<_>>()));
    lines.extend(search.long_lived.first().map(|soup| {
        format!("Longest-lived: {}, about {}.", soup.seed, counted(soup.generations, "generation"))
    }));
    lines.join("\n") + "\n"
}
