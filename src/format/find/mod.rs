//! Finds the patterns in a text, by evidence.
//!
//! One walk goes through the text, and at each word asks each kind of pattern whether one starts there. A find
//! says how far it reaches and how sure it is. Sure finds always count, and the others only where there is
//! nothing better. A find that could be read two ways still counts, so that it is refused and not passed over.
//! So does one that cannot `account` for the lines beside it.

mod account;
mod bare_rle;
mod declared;
mod embedded;

use super::limit::MOST_PATTERNS;
use super::lines::Lines;
use super::spot::{Candidate, Evidence, Notation, Spot};
use super::{apgcode, picture, table};
use crate::base::error::{Result, quoted, refusal, refuse};

type Recogniser = for<'a> fn(&Spot<'a>) -> Option<Candidate<'a>>;

/// Where two see something, the first wins, unless it is faint.
const RECOGNISERS: [Recogniser; 9] = [
    declared::recognise,
    embedded::recognise_link,
    apgcode::recognise,
    bare_rle::recognise,
    table::recognise,
    embedded::recognise_strings,
    embedded::recognise_query,
    picture::framed::recognise,
    picture::recognise,
];

/// Its patterns, in order. Strings are not searched for further strings.
pub fn patterns(lines: Lines, is_embedded: bool) -> Result<Vec<Candidate>> {
    let (mut finds, mut last) = (Vec::new(), None::<Candidate>);
    let walk = Walk { spot: Spot::first(lines), is_embedded };
    let (mut faint, mut faint_count, mut suggestive) = (None, 0, None);
    for mut find in walk {
        if let Some(earlier) = &last {
            refuse_if_parted(earlier, &mut find, &mut finds);
        }
        last = Some(find.clone());
        if find.evidence == Evidence::Faint {
            suggestive = suggestive.or_else(|| find.is_suggestive.then(|| find.clone()));
            (faint, faint_count) = (Some(find), faint_count + 1);
        } else if finds.len() == MOST_PATTERNS {
            refuse!(Limit, "The text has too many patterns: the limit is {MOST_PATTERNS}.");
        } else {
            finds.push(find);
        }
    }
    let best = finds.iter().map(|find| find.evidence).max().unwrap_or(Evidence::Faint);
    finds.retain(|find| find.evidence >= best.min(Evidence::Clear));
    finds.extend(faint.filter(|find| finds.is_empty() && faint_count == 1 && is_alone(find, lines)));
    let is_only_a_hint = finds.is_empty();
    finds.extend(suggestive.filter(|_| is_only_a_hint));
    account::check_all(&mut finds, lines);
    finds.retain(|find| !is_only_a_hint || matches!(find.notation, Notation::Unclear(_)));
    Ok(finds)
}

/// Whether there is nothing else but comments. Those could be what a row of `#` is, too.
fn is_alone(find: &Candidate, all: Lines) -> bool {
    let mut others = all.until(find.start).chain(find.after);
    others.all(|line| line.is_comment() && !find.first.is_comment())
}

/// A scrap beside a pattern of its own kind may be a part of it, which words have cut off.
fn refuse_if_parted<'a>(earlier: &Candidate<'a>, later: &mut Candidate<'a>, kept: &mut Vec<Candidate<'a>>) {
    let is_declared =
        |find: &Candidate| find.evidence == Evidence::Declared && find.notation != Notation::Rle;
    let is_headed = || earlier.after.until(later.start).last().is_some_and(|line| line.text.ends_with(':'));
    let may_be_one = earlier.family.is_some()
        && earlier.family == later.family
        && (earlier.is_scrap || later.is_scrap && later.notation != Notation::Rle)
        && earlier.first.block == later.first.block
        && !is_declared(later);
    let evidence = earlier.evidence.max(later.evidence);
    let follows_unclear_rows = matches!(earlier.notation, Notation::Unclear(_))
        && earlier.family.is_some()
        && earlier.evidence > Evidence::Faint
        && later.evidence < Evidence::Declared
        && later.family.is_some()
        && earlier.last.touches(&later.first);
    if follows_unclear_rows || may_be_one && evidence > Evidence::Faint && !is_headed() {
        let apart = refusal!(
            Format,
            "{} is apart from the cells on line {}. They could be one pattern or two: take out what lies \
             between them, or one of them.",
            quoted(later.first.text),
            earlier.first.number
        );
        kept.pop_if(|find| find.first.offset() == earlier.first.offset());
        later.notation = match &earlier.notation {
            unclear @ Notation::Unclear(_) => unclear.clone(),
            _ => Notation::Unclear(
                account::stray_above(later, earlier.after).unwrap_or(apart.on_line(later.first.number)),
            ),
        };
        later.evidence = evidence;
    }
}

struct Walk<'a> {
    spot: Option<Spot<'a>>,
    is_embedded: bool,
}

impl<'a> Walk<'a> {
    fn recognise(&self, spot: &mut Spot<'a>) -> Option<Candidate<'a>> {
        if spot.starts_line && spot.line.is_tagged_comment() {
            return None;
        }
        let mut faint = None;
        for recognise in RECOGNISERS {
            let Some(mut find) = recognise(spot) else { continue };
            if let Notation::Embedded(text) = &find.notation {
                let Some(evidence) = (!self.is_embedded).then(|| best_in(text)).flatten() else {
                    spot.strings_tried_to = spot.strings_tried_to.max(find.last.offset());
                    continue;
                };
                find.evidence = evidence.min(find.evidence);
            }
            if find.evidence > Evidence::Faint {
                return Some(find);
            }
            faint = faint.or(Some(find));
        }
        faint
    }
}

/// Among the words of a program or a post, a string needs more evidence than it has by being alone.
fn best_in(text: &str) -> Option<Evidence> {
    let source = super::lines::Source::new(text, &|_| {});
    let finds = patterns(source.lines(), true).ok()?;
    finds.iter().map(|find| find.evidence).max().filter(|&evidence| evidence > Evidence::Faint)
}

impl<'a> Iterator for Walk<'a> {
    type Item = Candidate<'a>;

    fn next(&mut self) -> Option<Candidate<'a>> {
        loop {
            let mut spot = self.spot?;
            match self.recognise(&mut spot) {
                Some(find) => {
                    self.spot = spot.following(&find);
                    return Some(find);
                }
                None => self.spot = spot.onward(),
            }
        }
    }
}
