//! Rule strings, in every common spelling.

use super::file::Neighbours;
use super::hensel::Conditions;
use super::{
    CENTRE, Join, Marks, Neighbourhood, Options, RangeRule, Rule, Table, Topology, Transition, names,
};
use crate::base::error::{Error, Result, quoted, refusal, refuse};
use base64::Engine;
use base64::engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig};
use std::str::FromStr;
use std::sync::Arc;

/// A range rule with a weight for every neighbour is long.
const LONGEST_RULE: usize = 10_000;

impl Rule {
    pub fn life() -> Self {
        static LIFE: std::sync::OnceLock<Rule> = std::sync::OnceLock::new();
        LIFE.get_or_init(|| "B3/S23".parse().expect("Life is a valid rule")).clone()
    }

    /// Reads a rule with all its marks. A name that is no spelling is looked up as a rule file.
    pub fn read(text: &str, options: &Options) -> Result<Self> {
        let text = text.trim();
        let (body, grid) = text.split_once(':').map_or((text, ""), |(body, grid)| (body.trim(), grid));
        if text.len() > LONGEST_RULE {
            return Err(naming(text, refusal!(Limit, "a rule has at most {LONGEST_RULE} characters")));
        }
        let is_own = is_nickname(body) && options.text_of(body).is_some();
        let file = || [body, names::lookup(body).unwrap_or(body)].iter().find_map(|name| options.file(name));
        let rule = match spelt(body) {
            Ok(rule) if !is_own => rule,
            spelt => match file() {
                Some(found) => from_file(found.map_err(|cause| cause.in_rule_file(body))?),
                None => spelt.map_err(|cause| naming(text, cause).for_want_of_rule(body))?,
            },
        };
        rule.on_grid(grid).map_err(|cause| naming(text, cause))
    }

    /// As [`Self::read`], for a rule that a file names. The file may come from LifeViewer, which has other rules
    /// under some of our names.
    pub fn read_in_file(text: &str, options: &Options) -> Result<Self> {
        let name = text.split(':').next().unwrap_or(text).trim();
        match names::other_meaning(name).filter(|_| options.text_of(name).is_none()) {
            Some((ours, theirs)) => Err(naming(
                text,
                refusal!(
                    Rule,
                    "it means {ours} here, but {theirs} in LifeViewer, so write the one that you mean"
                ),
            )),
            None => Self::read(text, options),
        }
    }

    /// Whether a name spells a rule, as `B36_S23` and `LifeHistory` do, so that no rule file can have it.
    pub fn is_spelling(name: &str) -> bool {
        !is_nickname(name) && spelt(name).is_ok()
    }

    /// On the grid that a suffix such as `T64,48` names. A range rule raises sides that are too short.
    pub fn with_grid(&self, suffix: &str) -> Result<Self> {
        self.on_grid(suffix).map_err(|cause| naming(&format!("{}:{suffix}", self.spelling), cause))
    }

    fn on_grid(&self, suffix: &str) -> Result<Self> {
        let mut topology = Topology::parse(suffix)?;
        if let (Transition::Range(rule), Some(letter)) = (&self.transition, suffix.trim().chars().next()) {
            let join =
                if letter.eq_ignore_ascii_case(&'T') { Topology::PLAIN_TORUS } else { Join::DeadBorder };
            let Topology { join, width, height } = topology.unwrap_or(Topology { join, width: 0, height: 0 });
            let raised =
                Topology::torus(width.max(2 * rule.range) as u64, height.max(2 * rule.range) as u64)?;
            topology = Some(Topology { join, ..raised });
        }
        Ok(self.on(topology))
    }

    fn of_table(spelling: String, table: Table, neighbourhood: Neighbourhood, states: u16) -> Self {
        Self {
            spelling,
            transition: Transition::Table { table, marks: None },
            neighbourhood,
            states,
            topology: None,
        }
    }
}

impl FromStr for Rule {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Self::read(text, &Options::default())
    }
}

/// A name such as `Coral`, which gives way to a rule file of that name. `Life` is a part of spellings.
fn is_nickname(name: &str) -> bool {
    names::lookup(name).is_some_and(|rule| ![rule, "Life"].iter().any(|own| own.eq_ignore_ascii_case(name)))
}

/// The readers below give a clause; the sentence around it names the rule.
fn naming(text: &str, cause: Error) -> Error {
    Error::new(cause.code(), format!("Cannot use the rule {}: {cause}.", quoted(text)))
}

fn from_file((file, is_built_in): (Arc<super::file::RuleFile>, bool)) -> Rule {
    let neighbourhood = match file.neighbours {
        Neighbours::Moore => Neighbourhood::Moore,
        Neighbours::VonNeumann => Neighbourhood::VonNeumann,
        Neighbours::Hexagonal => Neighbourhood::Hexagonal,
        Neighbours::OneDimensional => Neighbourhood::WestAndEast,
    };
    let (spelling, states) = (file.name.clone(), file.states);
    Rule {
        spelling,
        transition: Transition::Tree { file, is_built_in },
        neighbourhood,
        states,
        topology: None,
    }
}

/// A rule that its text alone defines.
fn spelt(whole: &str) -> Result<Rule> {
    let lower = whole.to_ascii_lowercase();
    let marks = Marks::ALL.into_iter().find(|marks| lower.ends_with(&marks.suffix().to_ascii_lowercase()));
    // A MAP's base64 may happen to end in the same letters.
    let marks = marks.filter(|_| !(lower.starts_with("map") && map(&whole[3..]).is_ok()));
    let body = &whole[..whole.len() - marks.map_or(0, |marks| marks.suffix().len())];
    let body = names::lookup(if body.is_empty() && marks.is_some() { "Life" } else { body }).unwrap_or(body);
    let lower = body.to_ascii_lowercase().replace(' ', "");
    let rule = if lower.starts_with("map") && body.len() >= 9 && body.is_char_boundary(3) {
        map(&body[3..])?
    } else if let Some(range) = RangeRule::parse(body) {
        from_range(range?)
    } else if let Some(number) = lower.strip_prefix('w').and_then(|number| number.parse().ok()) {
        wolfram(number)?
    } else {
        refuse_other_families(&lower, whole)?;
        birth_and_survival(&lower)?
    };
    if rule.states > 2 && rule.is_shown_inverted() {
        refuse!(Unsupported, "birth on 0 neighbours does not work with more than two states");
    }
    let Some(marks) = marks else { return Ok(rule) };
    let (Transition::Table { table, .. }, 2) = (&rule.transition, rule.states) else {
        refuse!(Unsupported, "{} goes only with two-state rules of range 1", marks.suffix());
    };
    let spelling =
        format!("{}{}", if rule.spelling == "B3/S23" { "Life" } else { &rule.spelling }, marks.suffix());
    Ok(Rule {
        spelling,
        transition: Transition::Table { table: *table, marks: Some(marks) },
        states: marks.states(),
        ..rule
    })
}

fn from_range(rule: RangeRule) -> Rule {
    let neighbourhood = if rule.is_hexagonal { Neighbourhood::Hexagonal } else { Neighbourhood::Moore };
    let (spelling, states) = (rule.spelling.clone(), rule.states);
    Rule { spelling, transition: Transition::Range(Arc::new(rule)), neighbourhood, states, topology: None }
}

/// Each row is born from the three cells above it, and stays: time runs down the plane.
fn wolfram(number: u32) -> Result<Rule> {
    if number > 254 || number % 2 == 1 {
        refuse!(Unsupported, "a Wolfram rule needs an even number from 0 to 254");
    }
    let table = Table::from_fn(|cells| cells & CENTRE != 0 || number >> (cells >> 6) & 1 == 1);
    Ok(Rule::of_table(format!("W{number}"), table, Neighbourhood::Moore, 2))
}

fn refuse_other_families(lower: &str, name: &str) -> Result<()> {
    let mut from_first_digit = lower.trim_start_matches(['b', 's', 'g']).chars();
    let starts_as_counts =
        from_first_digit.next().is_none_or(|next| next.is_ascii_digit() || "/_".contains(next));
    let is_triangular = ["l", "le", "lr", "li", "lv", "lo", "lb"].iter().any(|suffix| {
        lower.strip_suffix(suffix).is_some_and(|counts| {
            counts.contains('/') && counts.chars().all(|mark| "bs/0123456789xyz".contains(mark))
        })
    });
    if lower.is_empty() {
        refuse!(Rule, "it is empty; Conway’s Life is B3/S23");
    } else if lower.contains('|') {
        refuse!(Unsupported, "alternating rules are not supported");
    } else if lower.starts_with('m') && lower.matches([',', ';']).count() >= 15 {
        refuse!(Unsupported, "Margolus rules are not supported");
    } else if is_triangular {
        refuse!(Unsupported, "triangular rules are not supported");
    } else if !starts_as_counts {
        let file = quoted(&format!("{}.rule", name.replace('/', "_")));
        refuse!(
            Unsupported,
            "it is no known name, so it needs the rule file {file}, or a spelling like B3/S23"
        );
    }
    Ok(())
}

fn birth_and_survival(text: &str) -> Result<Rule> {
    // The suffix may close the rule or, in a Generations rule, come before the count of states.
    let neighbourhood = match text.trim_end_matches(|c: char| c.is_ascii_digit() || "/cg".contains(c)) {
        start if start.ends_with("ht") => Neighbourhood::Tripod,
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
    Ok(Rule::of_table(spelling, table, neighbourhood, states))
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
    Ok(Rule::of_table(spelling, table, neighbourhood, states))
}
