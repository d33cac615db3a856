//! What a pattern is, and what it consists of.

use super::objects::{self, Row, meaning_of};
use crate::analysis::{Identity, Kind, Tally};
use crate::base::wording::{count, counted};

fn object_lines(tallies: &[Tally]) -> Vec<String> {
    let row = |Tally { identity, count, .. }: &Tally| {
        let name = match (identity.name, &identity.apgcode) {
            (Some(name), _) => name.to_owned(),
            _ if identity.kind == Kind::Unknown => "Unsettled area".to_owned(),
            (None, Some(apgcode)) => meaning_of(apgcode).words,
            (None, None) => format!("Unnamed {}", identity.kind.as_str()),
        };
        Row { count: *count as u64, name, details: identity.apgcode.clone().unwrap_or_default() }
    };
    objects::lines(&tallies.iter().map(row).collect::<Vec<_>>())
}

fn motion(kind: &str, period: u64, offset: (i64, i64)) -> String {
    match offset {
        (0, 0) if period <= 1 => kind.to_owned(),
        (0, 0) => format!("{kind}, period {}", count(period)),
        (dx, dy) => format!("{kind}, period {}, moving by ({dx}, {dy})", count(period)),
    }
}

fn headline(found: &Identity) -> String {
    let after = (found.after > 0).then(|| format!("after {}", counted(found.after, "generation")));
    match (&found.growth, found.kind) {
        (Some(growth), _) => motion(growth.kind.as_str(), growth.period, (growth.dx, growth.dy)),
        (None, Kind::Unknown) => "no repeat and no regular growth was found".to_owned(),
        (None, Kind::Dies) => after.map_or("empty".to_owned(), |after| format!("dies {after}")),
        (None, kind) => {
            let motion = motion(kind.as_str(), found.period, (found.dx, found.dy));
            let parts = [found.name.map(str::to_owned), Some(motion), after];
            parts.into_iter().flatten().collect::<Vec<_>>().join(", ")
        }
    }
}

fn facts(found: &Identity) -> Vec<(&'static str, String)> {
    let mut facts = Vec::from_iter(found.apgcode.clone().map(|apgcode| ("apgcode", apgcode)));
    if let Some(measures) = &found.measures {
        let cells = match (measures.min_population, measures.max_population) {
            (least, most) if least == most => least.to_string(),
            (least, most) => format!("{least} to {most}"),
        };
        facts.extend([
            ("cells", cells),
            ("box", format!("{}×{}", measures.width, measures.height)),
            ("heat", format!("{:.1}", measures.heat())),
            ("volatility", format!("{:.2}", measures.volatility())),
            ("mod", measures.modulus.to_string()),
        ]);
        facts.extend(measures.min_rule.clone().map(|rule| ("least rule", rule)));
        facts.extend(measures.max_rule.clone().map(|rule| ("greatest rule", rule)));
    }
    if let Some(growth) = &found.growth {
        let labels = ["each period"].into_iter().chain(std::iter::repeat(""));
        facts.extend(labels.zip(object_lines(&growth.emits)));
    }
    facts
}

/// A headline, and a line for each figure.
pub fn identity(found: &Identity) -> String {
    let facts = facts(found).into_iter().map(|(label, value)| format!("  {label:13}  {value}\n"));
    format!("{}\n{}", headline(found), facts.collect::<String>())
}

/// `has_settled` is `None` if the pattern was not run until it settled.
pub fn census(tallies: &[Tally], generation: u64, population: u128, has_settled: Option<bool>) -> String {
    let when = match has_settled {
        Some(true) => "Settled at",
        Some(false) => "It was not seen to settle. At",
        None => "At",
    };
    let known = tallies.iter().filter(|tally| tally.identity.kind != Kind::Unknown);
    let objects = counted(known.map(|tally| tally.count as u64).sum::<u64>(), "object");
    let lines: String = object_lines(tallies).into_iter().map(|line| line + "\n").collect();
    format!("{when} generation {}: {objects}, {}.\n{lines}", count(generation), counted(population, "cell"))
}
