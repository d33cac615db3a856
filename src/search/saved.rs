//! A search as it is stored and exported, and the adding up of its parts. docs/storage.md describes the files.
//!
//! A thread's batch of soups, a paused search and the file of another machine's job are all such parts.

use super::tally::{Find, Findings, MOST_LONG_LIVED, MOST_SAMPLES, Search};
use crate::base::error::{Error, Result, quoted, refusal, refuse};
use crate::base::text::as_spreadsheet_text;
use crate::base::wording::count;
use serde::{Deserialize, Serialize};
use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::ops::Range;
use tsify::Tsify;

const FORMAT: &str = "lifelab-search";
const VERSION: u32 = 1;

/// All the objects of one kind that a search found.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Tsify)]
pub struct SavedFind {
    pub apgcode: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    pub count: u64,
    /// The first few seeds that gave it, in order.
    pub samples: Vec<String>,
}

impl From<Find> for SavedFind {
    fn from(Find { apgcode, name, count, samples }: Find) -> Self {
        Self { apgcode, name: name.map(str::to_owned), count, samples }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Tsify)]
pub struct LongLived {
    pub seed: String,
    pub generations: u64,
}

/// Soups that lie between those of a search, and were not run.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Tsify)]
pub struct Gap {
    pub from: u64,
    pub soups: u64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct SavedSearch {
    format: String,
    version: u32,
    pub root: String,
    pub from: u64,
    pub rule: String,
    pub symmetry: String,
    pub soups: u64,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub gaps: Vec<Gap>,
    pub died: u64,
    pub unsettled: u64,
    pub long_lived: Vec<LongLived>,
    /// The most common kind comes first.
    pub objects: Vec<SavedFind>,
}

pub fn damaged() -> Error {
    refusal!(
        Format,
        "This is no saved search, or it is damaged, or it comes from a later version of Life Lab."
    )
}

impl SavedSearch {
    pub fn run(search: &mut Search, root: &str, numbers: Range<u64>) -> Self {
        Self::of(search.run(root, numbers.clone()), search, root, numbers.start)
    }

    pub fn of(findings: Findings, search: &Search, root: &str, from: u64) -> Self {
        let long_lived = findings.long_lived.into_iter();
        Self {
            format: FORMAT.to_owned(),
            version: VERSION,
            root: root.to_owned(),
            from,
            rule: search.rule(),
            symmetry: search.symmetry().to_owned(),
            soups: findings.soups,
            gaps: Vec::new(),
            died: findings.died,
            unsettled: findings.unsettled,
            long_lived: long_lived.map(|(seed, generations)| LongLived { seed, generations }).collect(),
            objects: findings.objects.into_iter().map(SavedFind::from).collect(),
        }
    }

    /// The numbers of its soups, unless its figures contradict each other.
    fn ranges(&self) -> Option<Vec<Range<u64>>> {
        let is_sound = (self.format.as_str(), self.version) == (FORMAT, VERSION)
            && self.died.checked_add(self.unsettled)? <= self.soups;
        let (mut ranges, mut start, mut left) = (Vec::new(), self.from, self.soups);
        for gap in &self.gaps {
            left = left.checked_sub(gap.from.checked_sub(start)?)?;
            ranges.push(start..gap.from);
            start = gap.from.checked_add(gap.soups)?;
        }
        ranges.push(start..start.checked_add(left)?);
        ranges.retain(|range| !range.is_empty());
        is_sound.then_some(ranges)
    }

    pub fn to_csv(&self) -> String {
        let mut writer = csv::Writer::from_writer(Vec::new());
        let header = ["apgcode", "name", "count", "soups", "rule", "symmetry", "samples"].map(str::to_owned);
        let rows = self.objects.iter().map(|find| {
            let (count, soups) = (find.count.to_string(), self.soups.to_string());
            let (name, samples) = (find.name.as_deref().unwrap_or_default(), find.samples.join(" "));
            [&find.apgcode, name, &count, &soups, &self.rule, &self.symmetry, &samples]
                .map(as_spreadsheet_text)
        });
        for row in [header].into_iter().chain(rows) {
            writer.write_record(row).expect("the rows are of one length");
        }
        String::from_utf8(writer.into_inner().expect("a vector takes any bytes"))
            .expect("the fields are text")
    }
}

/// The sum of parts of one search. It is the same in whatever order they are added.
pub struct SearchTally {
    /// Its `objects` and `gaps` are empty, as the fields below stand for them.
    totals: SavedSearch,
    finds: BTreeMap<String, SavedFind>,
    /// In order, and with no two that touch.
    ranges: Vec<Range<u64>>,
}

/// Seeds of one root, by their numbers.
fn seed_order(seed: &str) -> (usize, &str) {
    (seed.len(), seed)
}

impl SearchTally {
    pub fn new(mut first: SavedSearch) -> Result<Self> {
        let ranges = first.ranges().ok_or_else(damaged)?;
        let objects = std::mem::take(&mut first.objects);
        let mut tally =
            Self { totals: SavedSearch { gaps: Vec::new(), ..first }, finds: BTreeMap::new(), ranges };
        tally.add_finds(objects);
        Ok(tally)
    }

    /// Refuses a part of another search, and one with a soup that is counted already.
    pub fn add(&mut self, part: SavedSearch) -> Result<()> {
        let ranges = part.ranges().ok_or_else(damaged)?;
        self.check_same_search(&part)?;
        self.ranges = joined([self.ranges.clone(), ranges].concat())?;
        let totals = &mut self.totals;
        totals.soups += part.soups;
        totals.died += part.died;
        totals.unsettled += part.unsettled;
        totals.long_lived.extend(part.long_lived);
        totals.long_lived.sort_by(|a, b| {
            (Reverse(a.generations), seed_order(&a.seed)).cmp(&(Reverse(b.generations), seed_order(&b.seed)))
        });
        totals.long_lived.truncate(MOST_LONG_LIVED);
        self.add_finds(part.objects);
        Ok(())
    }

    fn check_same_search(&self, part: &SavedSearch) -> Result<()> {
        let fields = [
            ("root", &part.root, &self.totals.root, str::eq as fn(&str, &str) -> bool),
            ("rule", &part.rule, &self.totals.rule, str::eq),
            ("symmetry", &part.symmetry, &self.totals.symmetry, str::eq_ignore_ascii_case),
        ];
        match fields.into_iter().find(|(_, theirs, ours, is_same)| !is_same(theirs, ours)) {
            Some((field, theirs, ours, _)) => refuse!(
                Argument,
                "The parts differ: this one has the {field} {}, and the others {}.",
                quoted(theirs),
                quoted(ours)
            ),
            None => Ok(()),
        }
    }

    fn add_finds(&mut self, finds: Vec<SavedFind>) {
        for find in finds {
            let Some(known) = self.finds.get_mut(&find.apgcode) else {
                self.finds.insert(find.apgcode.clone(), find);
                continue;
            };
            known.count = known.count.saturating_add(find.count);
            known.name = known.name.take().or(find.name);
            known.samples.extend(find.samples);
            known.samples.sort_by(|a, b| seed_order(a).cmp(&seed_order(b)));
            known.samples.truncate(MOST_SAMPLES);
        }
    }

    pub fn soups(&self) -> u64 {
        self.totals.soups
    }

    pub fn kinds(&self) -> usize {
        self.finds.len()
    }

    /// The number after that of its last soup.
    pub fn next(&self) -> u64 {
        self.ranges.last().map_or(self.totals.from, |range| range.end)
    }

    pub fn saved(&self) -> SavedSearch {
        let mut objects: Vec<SavedFind> = self.finds.values().cloned().collect();
        objects.sort_by_key(|find| Reverse(find.count));
        let gaps =
            self.ranges.windows(2).map(|two| Gap { from: two[0].end, soups: two[1].start - two[0].end });
        let from = self.ranges.first().map_or(self.totals.from, |range| range.start);
        SavedSearch { from, gaps: gaps.collect(), objects, ..self.totals.clone() }
    }
}

fn joined(mut ranges: Vec<Range<u64>>) -> Result<Vec<Range<u64>>> {
    ranges.sort_by_key(|range| range.start);
    let mut joined: Vec<Range<u64>> = Vec::new();
    for range in ranges {
        match joined.last_mut() {
            Some(last) if range.start < last.end => refuse!(
                Argument,
                "The parts overlap: soups {} to {} would be counted twice.",
                count(range.start),
                count(range.end.min(last.end) - 1)
            ),
            Some(last) if range.start == last.end => last.end = range.end,
            _ => joined.push(range),
        }
    }
    Ok(joined)
}

#[cfg(all(test, not(target_arch = "wasm32")))]
mod tests {
    use super::*;

    fn part(root: &str, numbers: Range<u64>) -> SavedSearch {
        SavedSearch::run(&mut Search::new("B3/S23", "C1").unwrap(), root, numbers)
    }

    #[test]
    fn parts_add_up_in_any_order_and_a_gap_can_be_filled_later() {
        let mut tally = SearchTally::new(part("r", 25..40)).unwrap();
        tally.add(part("r", 3..12)).unwrap();
        let with_gap = tally.saved();
        assert_eq!(
            (with_gap.from, with_gap.soups, &with_gap.gaps[..]),
            (3, 24, &[Gap { from: 12, soups: 13 }][..])
        );
        let mut tally = SearchTally::new(part("r", 12..25)).unwrap();
        tally.add(with_gap).unwrap();
        assert_eq!(tally.saved(), part("r", 3..40));
    }

    #[test]
    fn a_part_that_overlaps_or_differs_is_refused_and_changes_nothing() {
        let mut tally = SearchTally::new(part("r", 5..10)).unwrap();
        for (other, cause) in [
            (part("r", 9..12), "soups 9 to 9"),
            (part("r", 0..20), "soups 5 to 9"),
            (part("s", 10..12), "root"),
            (SavedSearch { rule: "B36/S23".into(), ..part("r", 10..12) }, "rule"),
            (SavedSearch { symmetry: "D8_4".into(), ..part("r", 10..12) }, "symmetry"),
            (SavedSearch { version: 2, ..part("r", 10..12) }, "later version"),
            (SavedSearch { gaps: vec![Gap { from: 50, soups: 1 }], ..part("r", 10..12) }, "damaged"),
        ] {
            assert!(tally.add(other).unwrap_err().to_string().contains(cause), "{cause}");
        }
        assert_eq!(tally.saved(), part("r", 5..10));
    }

    #[test]
    fn a_root_is_never_a_formula() {
        for root in ["=1+", "+1", "-1", "@a", "\t=1", " =1"] {
            assert!(
                part(root, 0..1).to_csv().lines().skip(1).all(|row| row.ends_with(&format!(",'{root}0")))
            );
        }
    }
}
