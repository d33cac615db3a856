//! The rule of an MCell file: `#GAME` names its family, and `#RULE` gives it in that family's notation.

use crate::base::error::{Result, quoted, refusal, refuse};
use crate::format::draft::Draft;
use crate::format::lines::Lines;
use crate::rule::{Options, Rule};
use std::fmt::Write;

/// A table has the next state for each count from 0 to 9, state after state.
const COUNTS: usize = 10;
/// The counts that occur in WireWorld's table, where state 1 is counted among eight neighbours.
const WIREWORLD: [[u8; 9]; 4] = [[0; 9], [2; 9], [3; 9], [3, 1, 1, 3, 3, 3, 3, 3, 3]];

pub fn take_rule<'a>(lines: Lines<'a>, draft: &mut Draft<'a>) -> Result<()> {
    let fields = |tag: &'static str| lines.filter_map(move |line| Some((line.after(tag)?, line)));
    let game = fields("#GAME").next();
    let family = game.map_or("life".to_owned(), |(game, _)| game.to_ascii_lowercase());
    let is_spelt_as_ours = ["life", "generations", "larger than life"].contains(&family.as_str());
    let rules = [fields("#RULE").next().filter(|_| is_spelt_as_ours), fields("#GOLLY").next()];
    if let Some((rule, line)) = rules.into_iter().flatten().min_by_key(|(_, line)| line.number) {
        draft.name_rule(rule, &line);
    } else if let Some((game, line)) = game.filter(|_| !is_spelt_as_ours) {
        // A long rule goes on over several lines.
        let text: String = fields("#RULE").map(|(part, _)| part).collect();
        let rule = match family.as_str() {
            "vote for life" | "vote" => vote(&text),
            "rules table" | "rules tables" => table(&text, draft.options()),
            _ => Err(refusal!(
                Unsupported,
                "MCell’s {} rules are not supported, only Life, Generations, Larger than Life, Vote for Life and \
                 Rules table, or a rule that a #GOLLY line names.",
                quoted(game)
            )),
        };
        draft.set_rule(rule.map_err(|error| error.on_line(line.number))?);
    }
    Ok(())
}

/// Its digits are the counts, of all nine cells, that give a live cell.
fn vote(text: &str) -> Result<Rule> {
    let counts: Option<Vec<u32>> = text.chars().map(|digit| digit.to_digit(10)).collect();
    let Some(counts) = counts.filter(|counts| !counts.is_empty()) else {
        refuse!(Rule, "{} is no rule of Vote for Life, which is digits such as 56789.", quoted(text));
    };
    let births: String = counts.iter().filter(|&&count| count < 9).map(u32::to_string).collect();
    let survivals: String =
        counts.iter().filter_map(|count| Some(count.checked_sub(1)?.to_string())).collect();
    format!("B{births}/S{survivals}").parse()
}

/// Three settings come first: the neighbourhood, whether a cell counts itself, and whether every odd state is
/// counted or only state 1. Zeros at the end are left out. It becomes a rule file, which travels with the pattern.
fn table(text: &str, options: &Options) -> Result<Rule> {
    let numbers: Option<Vec<u8>> =
        text.trim_end_matches(',').split(',').map(|it| it.trim().parse().ok()).collect();
    let Some(&[neighbourhood @ (1 | 2), counts_itself, counts_odd, ref entries @ ..]) = numbers.as_deref()
    else {
        refuse!(Rule, "{} is no table of MCell’s, which is numbers such as 1,0,0,0,0,0,1.", quoted(text));
    };
    let highest = entries.iter().max().map_or(0, |&state| state as usize + 1);
    let states = entries.len().div_ceil(COUNTS).max(highest).clamp(2, 256);
    let next = |state: usize, count: usize| entries.get(state * COUNTS + count).copied().unwrap_or(0);
    let is_wireworld =
        || (0..4).all(|state| (0..9).all(|count| next(state, count) == WIREWORLD[state][count]));
    if (neighbourhood, counts_itself, counts_odd, states) == (1, 0, 0, 4) && is_wireworld() {
        return Rule::read("WireWorld", &Options::default());
    }

    let is_counted = |state: usize| state == 1 || counts_odd != 0 && state % 2 == 1;
    let (shape, neighbours) = if neighbourhood == 1 { ("Moore", 8) } else { ("vonNeumann", 4) };
    let name = format!("MCell-{:.8}", format!("{:x}", md5::compute(text)));
    let mut file =
        format!("@RULE {name}\n@TABLE\nn_states:{states}\nneighborhood:{shape}\nsymmetries:permute\n");
    for (variable, is_wanted) in [("on", true), ("off", false)] {
        let members: Vec<_> =
            (0..states).filter(|&state| is_counted(state) == is_wanted).map(|it| it.to_string()).collect();
        for place in 0..neighbours {
            let _ = writeln!(file, "var {variable}{place}={{{}}}", members.join(","));
        }
    }
    for state in 0..states {
        for count in 0..=neighbours {
            let ring =
                (0..neighbours).map(|place| format!("{}{place},", if place < count { "on" } else { "off" }));
            let own = (counts_itself != 0 && is_counted(state)) as usize;
            let _ = writeln!(file, "{state},{}{}", ring.collect::<String>(), next(state, count + own));
        }
    }
    Rule::read(&name, &options.with_files(vec![(name.clone(), file)]))
}
