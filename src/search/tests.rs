use super::*;
use crate::analysis::{Kind, islands};
use crate::pattern::{Document, Pattern};
use crate::testing::*;
use crate::{ErrorCode, Universe};
use proptest::prelude::*;
use std::collections::{BTreeMap, BTreeSet};

const ROOT: &str = "lifelab_";

fn counts(findings: &Findings) -> BTreeMap<String, u64> {
    findings.objects.iter().map(|find| (find.apgcode.clone(), find.count)).collect()
}

fn life() -> Search {
    Search::new("B3/S23", "C1").unwrap()
}

#[test]
fn seeds_give_what_catagolue_has_for_them() {
    let seed = "n_GcpqZ62YqD3310086454";
    assert_eq!(Universe::soup(seed, "B3/S23", "C1").unwrap().population(), 138);
    let found = counts(&life().run("n_GcpqZ62YqD3", 310086454..310086455));
    assert_eq!(found.into_keys().collect::<Vec<_>>(), ["xp2_7", "xp46_033y133zzzckgsxsgkczz0cc", "xs6_696"]);
    for (number, apgcode) in [
        (1674, "xp3_co9nas0san9oczgoldlo0oldlogz1047210127401"),
        (11820, "xq4_27deee6"),
        (20894, "xp15_4r4z4r4"),
        (180604, "xp8_gk2gb3z11"),
        (156538, "yl144_1_16_afb5f3db909e60548f086e22ee3353ac"),
    ] {
        assert_eq!(counts(&life().run(ROOT, number..number + 1)).get(apgcode), Some(&1), "{number}");
    }
}

#[test]
fn separate_ranges_add_up() {
    let mut sum = counts(&life().run(ROOT, 0..30));
    for (apgcode, count) in counts(&life().run(ROOT, 30..70)) {
        *sum.entry(apgcode).or_default() += count;
    }
    let whole = life().run(ROOT, 0..70);
    assert_eq!((whole.soups, counts(&whole)), (70, sum));
    let beehives = whole.objects.iter().find(|find| find.name == Some("Beehive")).unwrap();
    assert_eq!((beehives.samples[0].as_str(), beehives.samples.len()), ("lifelab_1", 5));
}

#[test]
fn soups_that_explode_or_die_are_reported_as_such() {
    let seeds = Search::new("B2/S", "C1").unwrap().run(ROOT, 0..2);
    assert_eq!(
        (seeds.unsettled, seeds.objects.iter().all(|find| find.apgcode.starts_with("zz_"))),
        (2, true)
    );
    let barren = Search::new("B/S", "C1").unwrap().run(ROOT, 0..2);
    assert_eq!((barren.died, barren.objects.len()), (2, 0));
}

#[test]
fn only_two_states_on_the_plane_are_searched() {
    let code = |rule, symmetry| Search::new(rule, symmetry).err().map(|error| error.code());
    assert_eq!([code("/2/3", "C1"), code("B3/S23:T8,8", "C1")], [Some(ErrorCode::Unsupported); 2]);
    assert_eq!((code("B3/S23", "D3"), code("LifeHistory", "d8_4")), (Some(ErrorCode::Argument), None));
}

#[test]
fn a_find_is_sighted_where_it_appears() {
    for (seed, apgcode) in [
        ("lifelab_1674", "xp3_co9nas0san9oczgoldlo0oldlogz1047210127401"),
        ("lifelab_193", "xq4_6frc"),
        ("lifelab_156538", "yl144_1_16_afb5f3db909e60548f086e22ee3353ac"),
    ] {
        let (generation, area) = life().sight(seed, apgcode).unwrap();
        let mut soup = Universe::soup(seed, "B3/S23", "C1").unwrap();
        soup.advance(generation).unwrap();
        let alone = Universe::of(soup.document_with(soup.engine.snapshot().unwrap().clipped(area)));
        assert_eq!(alone.identify(None).unwrap().apgcode.as_deref(), Some(apgcode));
    }
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn a_soup_has_its_symmetry(seed: String) {
        for (symmetry, images) in [("C2_2", 4), ("C4_1", 2), ("D2_+1", 4), ("D2_x", 4), ("D4_x4", 2), ("D8_4", 1)] {
            let mut soup = Universe::soup(&seed, "B3/S23", symmetry).unwrap();
            let mut distinct = BTreeSet::new();
            for turn in [crate::Turn::Clockwise; 4].into_iter().chain([crate::Turn::FlipX]).cycle().take(10) {
                soup.transform(turn).unwrap();
                distinct.insert(soup.cells(soup.bounds().unwrap()).unwrap());
            }
            assert_eq!(distinct.len(), images, "{symmetry}");
        }
    }

    #[test]
    fn the_search_counts_what_a_long_run_leaves(
        rule in "B3/S23|B36/S23|B3/S2-i34q|B3678/S34678|B2o/S2m34H|B0135/S012",
        symmetry in "C1|C2_4|D4_\\+1",
        number in 0..1_000_000u64,
    ) {
        let findings = Search::new(&rule, &symmetry).unwrap().run(ROOT, number..number + 1);
        prop_assume!(findings.unsettled == 0);
        let mut soup = Universe::soup(&format!("{ROOT}{number}"), &rule, &symmetry).unwrap();
        soup.advance(findings.long_lived[0].1 + 2400).unwrap();
        let tallies = soup.census().unwrap();
        assert_eq!(counts(&findings), tallies.iter().map(|tally| (tally.label.clone(), tally.count as u64)).collect());

        for tally in tallies.iter().filter(|tally| tally.identity.kind == Kind::StillLife) {
            let parts = islands(tally.sample.clone(), 1, None);
            let is_still = |chosen: u32| {
                let cells = (0..).zip(&parts).filter(|(at, _)| chosen >> at & 1 == 1).flat_map(|part| part.1.clone());
                let part = Document::new(Pattern::from_cells(cells).unwrap(), rule.parse().unwrap());
                reference_step(&map_of(&part.pattern), &part.rule, 0) == map_of(&part.pattern)
            };
            let all = (1 << parts.len().min(8)) - 1;
            assert!(!(1..all).any(|some| is_still(some) && is_still(!some)), "{} is two", tally.label);
        }
    }
}
