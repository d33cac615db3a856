//! [`Search`]: runs a range of seeds, and adds up what their soups leave.

use super::sighting::sight;
use super::soup::Symmetry;
use super::soup_run::{MEMORY_CAP, SoupRun};
use crate::analysis::Object;
use crate::base::error::{Result, refuse};
use crate::base::geometry::Rect;
use crate::base::job::at_once;
use crate::pattern::{Document, Pattern};
use crate::rule::{Options, Rule};
use rustc_hash::FxHashMap;
use std::cmp::Reverse;
use std::fmt;
use std::ops::Range;

pub(super) const MOST_SAMPLES: usize = 5;
pub(super) const MOST_LONG_LIVED: usize = 5;

/// All the objects of one kind that a search found.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Find {
    /// Catagolue's code. It begins with `yl` or `zz_` for what grows, and is `PATHOLOGICAL` for a soup that
    /// neither settled nor grew.
    pub apgcode: String,
    /// The name of a well-known object.
    pub name: Option<&'static str>,
    /// How many there were.
    pub count: u64,
    /// The first few seeds that gave it, in order.
    pub samples: Vec<String>,
}

/// The result of [`Search::run`].
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Findings {
    /// How many soups were run.
    pub soups: u64,
    /// The most common kind comes first, and equals go by their codes.
    pub objects: Vec<Find>,
    /// How many soups left nothing.
    pub died: u64,
    /// How many grew for ever, or did not settle within the limits.
    pub unsettled: u64,
    /// The seeds of the soups that took longest to settle, each with about how many generations.
    pub long_lived: Vec<(String, u64)>,
}

/// A search of the soups of one rule and symmetry, on one thread. It gets faster as it learns the common objects.
///
/// ```
/// let findings = lifelab::Search::new("B3/S23", "C1")?.run("lifelab_", 0..1000);
/// assert_eq!(findings.objects[0].name, Some("Block"));
/// # Ok::<(), lifelab::Error>(())
/// ```
pub struct Search {
    symmetry: Symmetry,
    soup_run: SoupRun,
}

impl fmt::Debug for Search {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let mut fields = formatter.debug_struct("Search");
        fields.field("rule", &self.rule()).field("symmetry", &self.symmetry()).finish_non_exhaustive()
    }
}

/// A rule that soups can run under.
pub fn read_rule(text: &str, options: &Options) -> Result<Rule> {
    let rule = Rule::read(text, options)?.without_trails();
    if rule.last_state() != 1 {
        refuse!(
            Unsupported,
            "Soups need a rule with two states, and {rule} has {}.",
            rule.last_state() as u16 + 1
        );
    }
    if rule.topology.is_some() {
        refuse!(Unsupported, "Soups run on the infinite plane, and the rule {rule} names a grid.");
    }
    rule.check_grid().map(|()| rule)
}

impl Search {
    /// For a two-state rule, and one of Catagolue's symmetries, such as `"C1"` or `"D8_4"`.
    ///
    /// # Errors
    /// If the rule or the symmetry is unknown, or the rule has more states or a grid.
    pub fn new(rule: &str, symmetry: &str) -> Result<Self> {
        Self::new_with(rule, symmetry, &Options::default())
    }

    /// [`Self::new`], with options to read the rule.
    ///
    /// # Errors
    /// As for [`Self::new`].
    pub fn new_with(rule: &str, symmetry: &str, options: &Options) -> Result<Self> {
        let symmetry = symmetry.parse()?;
        Ok(Self::of(&read_rule(rule, options)?, symmetry))
    }

    /// For any rule on the plane. With more than two states, the codes do not tell all objects apart.
    pub(crate) fn of(rule: &Rule, symmetry: Symmetry) -> Self {
        Self { symmetry, soup_run: SoupRun::new(rule, symmetry.order()) }
    }

    /// The rule in Golly's spelling.
    pub fn rule(&self) -> String {
        self.soup_run.rule().to_string()
    }

    /// The symmetry in Catagolue's spelling.
    pub fn symmetry(&self) -> &'static str {
        self.symmetry.name
    }

    pub(crate) fn is_hexagonal(&self) -> bool {
        self.soup_run.rule().is_hexagonal()
    }

    /// For the page, which marks a find in its soup: the generation at which it appears, and its box then.
    /// It is no part of the API.
    #[doc(hidden)]
    pub fn sight(&mut self, seed: &str, apgcode: &str) -> Option<(u64, Rect)> {
        let cells = self.symmetry.soup(seed);
        let soup = Document::new(Pattern::from_cells(cells.clone()).ok()?, self.soup_run.rule().clone());
        let outcome = self.soup_run.run(cells);
        at_once(MEMORY_CAP, async |pacer| sight(&soup, &outcome, apgcode, pacer).await).ok()?
    }

    /// Runs the soups whose seeds are `root` and then each number. The counts of separate ranges add up.
    pub fn run(&mut self, root: &str, numbers: Range<u64>) -> Findings {
        self.run_with(root, numbers, |_| {})
    }

    /// The same, showing each object to `notice`.
    pub(crate) fn run_with(
        &mut self,
        root: &str,
        numbers: Range<u64>,
        mut notice: impl FnMut(&Object),
    ) -> Findings {
        let (mut findings, mut places) = (Findings::default(), FxHashMap::<String, usize>::default());
        for number in numbers {
            let seed = format!("{root}{number}");
            let outcome = self.soup_run.run(self.symmetry.soup(&seed));
            outcome.objects.iter().for_each(&mut notice);
            let labels = outcome.objects.iter().map(|object| (&object.orbit.label, object.identity().name));
            for (label, name) in labels.chain(outcome.others.iter().map(|label| (label, None))) {
                let place = places.get(label).copied().unwrap_or_else(|| {
                    places.insert(label.clone(), findings.objects.len());
                    findings.objects.push(Find {
                        apgcode: label.clone(),
                        name,
                        count: 0,
                        samples: Vec::new(),
                    });
                    findings.objects.len() - 1
                });
                let find = &mut findings.objects[place];
                find.count += 1;
                if find.samples.len() < MOST_SAMPLES && find.samples.last() != Some(&seed) {
                    find.samples.push(seed.clone());
                }
            }
            findings.soups += 1;
            let Some(lifespan) = outcome.lifespan else {
                findings.unsettled += 1;
                continue;
            };
            findings.died += (outcome.objects.is_empty() && outcome.others.is_empty()) as u64;
            let rank = findings.long_lived.partition_point(|other| other.1 >= lifespan);
            findings.long_lived.insert(rank, (seed, lifespan));
            findings.long_lived.truncate(MOST_LONG_LIVED);
        }
        findings.objects.sort_by(|a, b| (Reverse(a.count), &a.apgcode).cmp(&(Reverse(b.count), &b.apgcode)));
        findings
    }
}
