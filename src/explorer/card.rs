//! A rule's card: what a moment's soup search says of it, with its spaceships and oscillators.

use crate::analysis::{Kind, Object, SHORT_PERIOD, later, list, separate};
use crate::base::error::Result;
use crate::base::job::at_once;
use crate::base::wording::{capitalised, counted};
use crate::engine::DEFAULT_MEMORY_CAP;
use crate::format::saved::Saved;
use crate::format::stored;
use crate::gallery::speed;
use crate::pattern::{Document, Pattern};
use crate::render::{Look, Palette, Picture};
use crate::rule::Rule;
use crate::search::saved::{SavedSearch, SearchTally};
use crate::search::{Search, Symmetry};
use crate::summary;
use serde::Serialize;
use serde_bytes::ByteBuf;
use tsify::Tsify;

const ROOT: &str = "card_";
/// Of each of the two kinds.
const MOST_SHOWN: usize = 6;
/// A soup that never settles is searched at this age, for ships that have drawn clear of it.
const YOUTH: u64 = 48;
const MOST_WORK_ON_A_YOUNG_SOUP: u64 = 1_000_000;

pub struct Card {
    rule: Rule,
    search: Search,
    tally: SearchTally,
    /// In the order in which they turned up.
    objects: Vec<Object>,
}

#[derive(Serialize, Tsify)]
pub struct CardText {
    pub soups: u32,
    pub fates: String,
    pub objects: Vec<CardObject>,
}

#[derive(Serialize, Tsify)]
pub struct CardObject {
    pub title: String,
    pub detail: String,
    pub thumbnail: Picture,
    /// In the stored form.
    pub cells: ByteBuf,
}

fn note(object: &Object, objects: &mut Vec<Object>) {
    let of_its_kind = || objects.iter().filter(|known| known.identity().kind == object.identity().kind);
    if object.identity().kind != Kind::StillLife
        && of_its_kind().count() < MOST_SHOWN
        && of_its_kind().all(|known| known.orbit.label != object.orbit.label)
    {
        objects.push(object.clone());
    }
}

impl Card {
    pub fn new(rule: &Rule) -> Result<Self> {
        let rule = rule.on(None).without_trails();
        rule.check_grid()?;
        let mut search = Search::of(&rule, "C1".parse()?);
        let tally = SearchTally::new(SavedSearch::run(&mut search, ROOT, 0..0))?;
        Ok(Self { rule, search, tally, objects: Vec::new() })
    }

    pub fn run_a_soup(&mut self) -> Result<()> {
        let number = self.tally.next();
        let findings =
            self.search.run_with(ROOT, number..number + 1, |object| note(object, &mut self.objects));
        if findings.unsettled > 0 {
            let soup = Pattern::from_cells("C1".parse::<Symmetry>()?.soup(&format!("{ROOT}{number}")))?;
            let census = at_once(DEFAULT_MEMORY_CAP, async |pacer| {
                let examining = async {
                    let young = later(&Document::new(soup, self.rule.clone()), YOUTH, pacer).await?;
                    separate(list(&young.pattern), &self.rule, YOUTH, SHORT_PERIOD, pacer).await
                };
                pacer.within(MOST_WORK_ON_A_YOUNG_SOUP, Box::pin(examining)).await
            });
            let objects = census.into_iter().flatten().flat_map(|census| census.objects);
            objects.for_each(|object| note(&object, &mut self.objects));
        }
        self.tally.add(SavedSearch::of(findings, &self.search, ROOT, number))
    }

    pub fn text(&self, look: Look) -> Result<CardText> {
        let shown = |object: &Object| {
            // Under a rule that alternates, it must be as at an even generation.
            let (identity, cells) =
                (object.identity(), Pattern::from_cells(object.cells_at(0, None))?.centred()?);
            let (across, down) = (identity.dx.unsigned_abs(), identity.dy.unsigned_abs());
            let (kind, pace) = match object.is_ship() {
                true => ("spaceship", speed(across.max(down), across.min(down), identity.period)),
                false => ("oscillator", format!("period {}", identity.period)),
            };
            Ok(CardObject {
                title: identity.name.map_or_else(|| capitalised(kind), str::to_owned),
                detail: format!("{}, {pace}", counted(cells.population(), "cell")),
                thumbnail: Picture::thumbnail(&cells, &self.rule, &Palette::new(look)),
                cells: stored::write(&Saved::bare(Document::new(cells, self.rule.clone()))).into(),
            })
        };
        let (ships, oscillators): (Vec<_>, Vec<_>) = self.objects.iter().partition(|object| object.is_ship());
        Ok(CardText {
            soups: self.tally.soups() as u32,
            fates: summary::endings(&self.tally.saved()),
            objects: ships.into_iter().chain(oscillators).map(shown).collect::<Result<_>>()?,
        })
    }
}
