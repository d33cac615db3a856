//! Rule strings, in every common spelling.

use super::hensel::Conditions;
use super::{CENTRE, Neighbourhood, Rule, Table, Topology, names};
use crate::error::{Error, Result, quoted, refuse};
use base64::Engine;
use base64::engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig};
use std::str::FromStr;

impl Rule {
    pub fn life() -> Self {
        "B3/S23".parse().expect("Life is a valid rule")
    }

    /// Reads a file's rule, which may carry the suffix History or Super; gives that suffix too.
    pub fn parse_marked(text: &str) -> Result<(Self, Option<&'static str>)> {
        rule(text)
    }
}

impl FromStr for Rule {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Ok(rule(text)?.0)
    }
}

const LONGEST_RULE: usize = 400;

/// Gives the rule, and its suffix History or Super if it has one.
fn rule(text: &str) -> Result<(Rule, Option<&'static str>)> {
    // The readers below give a clause; the sentence around it names the rule.
    read(text.trim()).map_err(|cause| {
        Error::new(cause.code(), format!("Cannot use the rule {}: {cause}.", quoted(text.trim())))
    })
}

fn read(text: &str) -> Result<(Rule, Option<&'static str>)> {
    if text.len() > LONGEST_RULE {
        refuse!(Limit, "a rule has at most {LONGEST_RULE} characters");
    }
    let (body, grid) = text.split_once(':').map_or((text, None), |(body, grid)| (body.trim(), Some(grid)));
    let lower = body.to_ascii_lowercase();
    let marks = ["History", "Super"].into_iter().find(|suffix| lower.ends_with(&suffix.to_ascii_lowercase()));
    // A MAP's base64 may happen to end in the same letters.
    let marks = marks.filter(|_| !(lower.starts_with("map") && map(&body[3..]).is_ok()));
    let body = &body[..body.len() - marks.map_or(0, str::len)];
    let body = names::lookup(body).unwrap_or(body);
    let mut rule = match body.get(..3) {
        Some(prefix) if prefix.eq_ignore_ascii_case("MAP") && body.len() >= 9 => map(&body[3..])?,
        _ => birth_and_survival(&body.to_ascii_lowercase().replace(' ', ""))?,
    };
    if rule.states > 2 && rule.has_birth_on_zero() {
        refuse!(Unsupported, "birth on 0 neighbours does not work with more than two states");
    }
    if rule.states > 2 && marks.is_some() {
        refuse!(Unsupported, "History and Super go only with two-state rules");
    }
    rule.topology = grid.map(Topology::parse).transpose()?.flatten();
    Ok((rule, marks))
}

fn refuse_other_families(text: &str) -> Result<()> {
    let number_after = |letter| {
        text.strip_prefix(letter).is_some_and(|rest: &str| rest.starts_with(|c: char| c.is_ascii_digit()))
    };
    if text.is_empty() {
        refuse!(Rule, "it is empty; Conway’s Life is B3/S23");
    } else if text.ends_with("investigator") {
        refuse!(Unsupported, "Investigator rules are not supported");
    } else if number_after('r') && text.contains(',') || text.matches(',').count() == 4 {
        refuse!(Unsupported, "Larger than Life rules are not supported");
    } else if number_after('w') {
        refuse!(Unsupported, "Wolfram’s one-dimensional rules are not supported");
    }
    let mut from_first_digit = text.trim_start_matches(['b', 's', 'g']).chars();
    let starts_as_counts =
        from_first_digit.next().is_none_or(|next| next.is_ascii_digit() || "/_".contains(next));
    if !starts_as_counts {
        refuse!(Unsupported, "it is no known name, and rule tables are not supported; write it like B3/S23");
    }
    Ok(())
}

fn birth_and_survival(text: &str) -> Result<Rule> {
    refuse_other_families(text)?;
    // The suffix may close the rule or, in a Generations rule, come before the count of states.
    let neighbourhood = match text.trim_end_matches(|c: char| c.is_ascii_digit() || "/cg".contains(c)) {
        start if start.ends_with('h') => Neighbourhood::Hexagonal,
        start if start.ends_with('v') => Neighbourhood::VonNeumann,
        _ => Neighbourhood::Moore,
    };
    let text = text.replacen(&neighbourhood.suffix().to_ascii_lowercase(), "", 1);
    let [birth, survival, states] = fields(&text)?;
    let states = states.map_or(Ok(2), count_of_states)?;
    let birth = Conditions::parse(birth.unwrap_or(""), neighbourhood)?;
    let survival = Conditions::parse(survival.unwrap_or(""), neighbourhood)?;
    let table = Table::from_fn(|cells| {
        let conditions = if cells & CENTRE == 0 { &birth } else { &survival };
        conditions.hold_for(cells & neighbourhood.mask())
    });
    let (birth, survival, suffix) = (birth.spelling(), survival.spelling(), neighbourhood.suffix());
    let spelling = match states {
        2 => format!("B{birth}/S{survival}{suffix}"),
        _ => format!("{survival}/{birth}/{states}{suffix}"),
    };
    Ok(Rule { spelling, table, neighbourhood, states, topology: None })
}

/// Splits a rule into birth, survival and the count of states.
fn fields(text: &str) -> Result<[Option<&str>; 3]> {
    const BIRTH: usize = 0;
    const SURVIVAL: usize = 1;
    const STATES: usize = 2;
    let mut fields = [None; 3];
    let mut unlabelled = Vec::new();
    for mut part in text.split(['/', '_']) {
        // A `c` is a label only after a slash; elsewhere it is one of Hensel's letters.
        if !part.starts_with(['b', 's', 'g', 'c']) {
            unlabelled.push(part);
            continue;
        }
        while let Some(label) = part.chars().next() {
            let end = part[1..].find(['b', 's', 'g']).map_or(part.len(), |at| at + 1);
            let field = "bs".find(label).unwrap_or(STATES);
            if fields[field].replace(&part[1..end]).is_some() {
                refuse!(Rule, "it has {} twice", label.to_ascii_uppercase());
            }
            part = &part[end..];
        }
    }
    if fields == [None; 3] && unlabelled.len() == 1 {
        refuse!(Rule, "it does not say which counts are for birth; write it like B3/S23");
    }
    for part in unlabelled {
        let Some(free) = [SURVIVAL, BIRTH, STATES].into_iter().find(|&field| fields[field].is_none()) else {
            refuse!(Rule, "it has too many slashes");
        };
        fields[free] = Some(part);
    }
    Ok(fields)
}

fn count_of_states(text: &str) -> Result<u16> {
    match text.parse() {
        Ok(states @ 2..=256) => Ok(states),
        _ => refuse!(Rule, "the count of states, {}, must be from 2 to 256", quoted(text)),
    }
}

/// A whole table in base64, with an optional `/states`.
fn map(text: &str) -> Result<Rule> {
    let sizes = [(86, Neighbourhood::Moore), (22, Neighbourhood::Hexagonal), (6, Neighbourhood::VonNeumann)];
    let found = sizes.into_iter().find_map(|(length, neighbourhood)| {
        let (code, rest) = text.split_at_checked(length)?;
        let rest = rest.strip_prefix("==").unwrap_or(rest);
        let states =
            if rest.is_empty() { "2" } else { rest.strip_prefix('/').filter(|rest| rest.len() <= 3)? };
        Some((code, neighbourhood, states))
    });
    let Some((code, neighbourhood, states)) = found else {
        refuse!(Rule, "MAP needs 86, 22 or 6 characters after it");
    };
    let lenient = GeneralPurposeConfig::new()
        .with_decode_allow_trailing_bits(true)
        .with_decode_padding_mode(DecodePaddingMode::RequireNone);
    let Ok(bits) = GeneralPurpose::new(&base64::alphabet::STANDARD, lenient).decode(code) else {
        refuse!(Rule, "the text after MAP is not base64");
    };
    let used = neighbourhood.mask() | CENTRE;
    let table = Table::from_fn(|cells| {
        let used_bits = Table::offsets().map(|(_, _, bit)| bit).filter(|bit| used & bit != 0);
        let index = used_bits.fold(0, |index, bit| index * 2 + (cells & bit != 0) as usize);
        bits[index / 8] << (index % 8) & 0x80 != 0
    });
    let states = count_of_states(states)?;
    let spelling = if states == 2 { format!("MAP{code}") } else { format!("MAP{code}/{states}") };
    Ok(Rule { spelling, table, neighbourhood, states, topology: None })
}
