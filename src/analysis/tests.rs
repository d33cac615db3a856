use super::sparse::Sparse;
use super::*;
use crate::engine::Engine;
use crate::library::{self, Behaviour};
use crate::pattern::Document;
use crate::testing::*;
use proptest::prelude::*;

fn identify(document: &Document) -> Identity {
    Identify::new(document, default_reach(document)).finish().unwrap()
}

fn after(document: &Document, generations: u64) -> Document {
    let mut engine = Engine::new(document);
    engine.advance(generations).unwrap();
    Document { pattern: engine.snapshot(), generation: engine.generation(), ..document.clone() }
}

fn census(document: &Document) -> Vec<(usize, &'static str)> {
    let mut census = Census::new(document).unwrap();
    let tallies = std::iter::repeat_with(|| census.work()).flatten().next().unwrap();
    let mut counts: Vec<_> = tallies
        .iter()
        .map(|tally| (tally.count, tally.identity.name.unwrap_or(tally.identity.kind.as_str())))
        .collect();
    counts.sort_by_key(|&(count, name)| (std::cmp::Reverse(count), name));
    counts
}

fn settles_at(document: &Document) -> u64 {
    let mut settle = Settle::new(document);
    std::iter::repeat_with(|| settle.work().unwrap()).flatten().next().unwrap()
}

fn classic(name: &str) -> Document {
    library::find(name).unwrap().document()
}

#[test]
fn every_claim_in_the_library_is_true() {
    for entry in library::entries() {
        let (document, name) = (entry.document(), entry.name);
        let periodic = |kind, period: u32, distance: (u32, u32)| {
            // In every phase, and turned.
            for phase in 0..period as u64 {
                let document = after(&document, phase);
                let document = Document {
                    pattern: document.pattern.turned(crate::pattern::Turn::Clockwise),
                    ..document
                };
                let found = identify(&document);
                let (dx, dy) = (found.dx.unsigned_abs() as u32, found.dy.unsigned_abs() as u32);
                assert_eq!(
                    (found.kind, found.period, (dx.max(dy), dx.min(dy)), found.after, found.name),
                    (kind, period as u64, distance, 0, Some(name))
                );
                assert_eq!(census(&document), [(1, name)], "phase {phase}");
            }
        };
        match entry.behaviour {
            Behaviour::Still => periodic(Kind::StillLife, 1, (0, 0)),
            Behaviour::Oscillates { period } => periodic(Kind::Oscillator, period, (0, 0)),
            Behaviour::Moves { period, distance } => periodic(Kind::Spaceship, period, distance),
            Behaviour::Lasts { generations } => {
                assert_eq!(settles_at(&document), generations as u64, "{name}")
            }
            Behaviour::Vanishes { generations } => {
                assert_eq!(
                    (identify(&document).kind, identify(&document).after),
                    (Kind::Dies, generations as u64)
                );
                assert_eq!(settles_at(&document), generations as u64);
            }
            Behaviour::Doubles { generations } => {
                let copy = |offset| document.pattern.moved(offset, offset).unwrap();
                assert_eq!(after(&document, generations as u64).pattern, copy(-2).overlaid(&copy(2)));
            }
            Behaviour::Grows { period } => {
                // Guns stay put, and these puffers fly at c/2. In some window that goes along, the cells repeat.
                let home = document.pattern.bounds().unwrap();
                let late = after(&document, 2400);
                let seen = |(dx, dy): (i64, i64), lag: u64| {
                    let distance = (2400 + lag as i64) / 2;
                    after(&late, lag).pattern.moved(-dx * distance, -dy * distance).unwrap().clipped(home)
                };
                let heading = [(0, -1), (0, 1), (-1, 0), (1, 0), (0, 0)]
                    .into_iter()
                    .find(|&heading| !seen(heading, 0).is_empty())
                    .unwrap();
                assert_eq!(
                    (1..=period as u64).find(|&lag| seen(heading, lag) == seen(heading, 0)),
                    Some(period as u64),
                    "{name}"
                );
                assert!(after(&late, 2400).pattern.population() > late.pattern.population() + 50);
            }
        }
    }
}

#[test]
fn methuselahs_end_as_is_known() {
    let ash = after(&classic("R-pentomino"), 1103);
    assert_eq!(ash.pattern.population(), 116);
    assert_eq!(
        census(&ash),
        [(8, "Block"), (6, "Glider"), (4, "Beehive"), (4, "Blinker"), (1, "Boat"), (1, "Loaf"), (1, "Ship")]
    );
    assert_eq!(after(&classic("Acorn"), 5206).pattern.population(), 633);
}

#[test]
fn neighbours_that_do_not_need_each_other_are_counted_apart() {
    assert_eq!(census(&open("2ob2o$2ob2o!")), [(2, "Block")]);
    assert_eq!(census(&open("bo$2bo$3o3$8b3o!")), [(1, "Blinker"), (1, "Glider")]);
    // The glider is on its way to the block.
    assert_eq!(census(&open("bo$2bo$3o8$10b2o$10b2o!")), [(1, "Block"), (1, "Glider")]);
    assert_eq!(census(&open("b2o$2o$bo300$2o$2o!")), [(1, "Block"), (1, "unknown")]);
}

#[test]
fn a_distant_collision_is_not_taken_for_calm() {
    assert!(settles_at(&open("bo$2bo$3o998$1000b2o$1000b2o!")) > 3900);
}

#[test]
fn objects_are_whole_across_the_edge_of_a_torus() {
    let glider = open("x = 3, y = 3, rule = B3/S23:T12,10\nbo$2bo$3o!");
    for generations in 0..60 {
        let moved = after(&glider, generations);
        let found = identify(&moved);
        assert_eq!(
            (found.description().as_str(), found.heading().as_str(), found.after),
            ("spaceship, c/4 diagonal, period 4", "down and right", 0)
        );
        assert_eq!(census(&moved), [(1, "Glider")]);
    }
}

#[test]
fn the_default_reach_finds_long_periods() {
    // Two gliders that fly apart on this torus are back in the same places after 1040 generations.
    let found =
        identify(&open("#CXRLE Pos=-20,-20\nx = 3, y = 3, rule = B3/S23:T260,260\nbo$2bo$3o20$2o$2o!"));
    assert_eq!((found.kind, found.period), (Kind::Oscillator, 1040));
}

#[test]
fn explanations_follow_the_rule_and_the_grid() {
    let sentence = |text: &str, x, y| explain(&Engine::new(&open(text)), x, y).sentence;
    assert_eq!(sentence("3o$2o!", 1, 0), "Alive with 4 neighbours: dies of overcrowding.");
    assert_eq!(sentence("3o!", 0, 0), "Alive with 1 neighbour: dies of loneliness.");
    assert_eq!(sentence("3o!", 1, 0), "Alive with 2 neighbours: survives.");
    assert_eq!(
        sentence("#CXRLE Pos=-1,-4\nx = 3, y = 1, rule = B3/S23:T8,8\n3o!", 0, 3),
        "Dead with 3 neighbours: is born."
    );
    assert_eq!(
        sentence("x = 3, y = 1, rule = B3/S2-i34q\n3o!", 1, 0),
        "Alive with 2 neighbours in this arrangement: dies."
    );
    assert_eq!(
        sentence("x = 3, y = 1, rule = B3/S13\n3o!", 1, 0),
        "Alive with 2 neighbours: dies, as this rule has no survival on that count."
    );
    assert_eq!(
        sentence("x = 1, y = 1, rule = /2/3\nB!", 0, 0),
        "Dying, in state 2: is gone next, whatever its neighbours."
    );
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn predictions_agree_with_the_reference(rule in any_rule(), grid in prop_oneof!["", any_grid()], seed: u64) {
        let document = soup(&(rule + &grid), seed);
        let (engine, generation) = (Engine::new(&document), document.generation);
        let expected = reference_step(&map_of(&engine), &document.rule, generation);
        let stepped = Sparse::new(&document.rule).step(&identify::list(&engine), generation);
        assert_eq!(stepped.into_iter().map(|(x, y, state)| ((x, y), state)).collect::<CellMap>(), expected);
        let table = document.rule.shown_tables()[generation as usize % 2];
        for &(x, y) in map_of(&engine).keys().chain(expected.keys()) {
            assert_eq!(next_state(&engine, table, x, y), expected.get(&(x, y)).copied().unwrap_or(0));
        }
    }
}
