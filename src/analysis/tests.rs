use super::sparse::Sparse;
use super::*;
use crate::base::geometry::Rect;
use crate::base::job::Job;
use crate::engine::{DEFAULT_MEMORY_CAP as CAP, Engine};
use crate::gallery::{self, Behaviour};
use crate::pattern::{Document, Pattern};
use crate::testing::*;
use proptest::prelude::*;

fn identify(document: &Document) -> Identity {
    Identify::new(document, default_reach(document)).unwrap().finish(CAP).unwrap()
}

fn study(document: &Document) -> Identity {
    Study::new(document, None).unwrap().finish(CAP).unwrap()
}

fn after(document: &Document, generations: u64) -> Document {
    let mut engine = Engine::new(document);
    engine.advance(generations).unwrap();
    Document { pattern: engine.snapshot().unwrap(), generation: engine.generation(), ..document.clone() }
}

fn census(document: &Document) -> Vec<(usize, &'static str)> {
    let tallies = Census::new(document).unwrap().finish(CAP).unwrap();
    let mut counts: Vec<_> = tallies
        .iter()
        .map(|tally| (tally.count, tally.identity.name.unwrap_or(tally.identity.kind.as_str())))
        .collect();
    counts.sort_by_key(|&(count, name)| (std::cmp::Reverse(count), name));
    counts
}

fn settles_at(document: &Document) -> u64 {
    Settle::new(document).unwrap().finish(CAP).unwrap()
}

fn classic(name: &str) -> Document {
    gallery::find(name).unwrap().document()
}

#[test]
fn the_census_and_the_gallery_agree() {
    for entry in gallery::entries() {
        let (document, name) = (entry.document(), entry.name);
        if !document.rule.is_life_like() {
            continue;
        }
        let is_one_object = |period: u32| {
            for phase in 0..period as u64 {
                assert_eq!(census(&after(&document, phase)), [(1, name)], "phase {phase}");
            }
        };
        match entry.behaviour() {
            Behaviour::Still => is_one_object(1),
            Behaviour::Oscillates { period } | Behaviour::Moves { period, .. } => is_one_object(period),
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
            _ => {}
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
fn a_boat_by_a_blinker_is_no_glider() {
    assert_eq!(census(&open("5bo$2o3bo$obo2bo$bo!")), [(1, "Blinker"), (1, "Boat")]);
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
fn a_collision_many_laps_away_is_not_taken_for_calm() {
    for grid in ["T100,99", "T60+7,60", "K61*,50"] {
        let document =
            open(&format!("#CXRLE Pos=0,0\nx = 3, y = 22, rule = B3/S23:{grid}\nbo$2bo$3o18$2o$2o!"));
        let mut engine = Engine::new(&document);
        let populations: Vec<_> =
            (0..60_000).map(|_| (engine.population(), engine.advance(1).unwrap()).0).collect();
        let collision = populations.iter().position(|&population| population != 9).unwrap_or(0) as u64;
        let settled = settles_at(&document);
        assert!(settled >= collision && (collision > 0 || settled == 0), "{grid}: {settled}, {collision}");
        assert!(populations[settled as usize..].windows(13).all(|run| run[0] == run[12]), "{grid}");
    }
}

#[test]
fn settling_keeps_to_the_memory_cap() {
    let seeds = open("x = 4, y = 3, rule = B2/S\n2obo$b3o$o!");
    assert_eq!(Settle::new(&seeds).unwrap().finish(1 << 20).unwrap_err().code(), crate::ErrorCode::Memory);
}

#[test]
fn an_explosion_ends_the_wait_for_calm() {
    let error =
        Settle::new(&open("x = 3, y = 3, rule = B12345678/S012345678\no!")).unwrap().finish(CAP).unwrap_err();
    assert!(error.to_string().contains("keeps growing"));
}

#[test]
fn objects_are_whole_across_every_joined_edge() {
    for grid in ["T12,10", "T20+3,20", "T20,16-7", "K20*,16", "K20,16*+1", "C30,16", "S24"] {
        let glider = open(&format!("#CXRLE Pos=-4,2\nx = 3, y = 3, rule = B3/S23:{grid}\nbo$2bo$3o!"));
        for generations in 0..60 {
            let moved = after(&glider, generations);
            let found = identify(&moved);
            assert_eq!(
                (found.description().as_str(), found.after, found.name),
                ("spaceship, c/4 diagonal, period 4", 0, Some("Glider")),
                "{grid} at {generations}"
            );
            assert!(!grid.starts_with('T') || found.heading() == "down and right");
            assert_eq!(census(&moved), [(1, "Glider")], "{grid} at {generations}");
        }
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
fn well_known_objects_have_their_published_figures() {
    for (name, apgcode, heat, volatility, modulus, size, cells) in [
        ("Block", "xs4_33", 0.0, 0.0, 1, (2, 2), (4, 4)),
        ("Blinker", "xp2_7", 4.0, 0.8, 1, (3, 3), (3, 3)),
        ("Glider", "xq4_153", 4.0, 1.0, 2, (3, 3), (5, 5)),
        ("Pulsar", "xp3_co9nas0san9oczgoldlo0oldlogz1047210127401", 42.7, 0.73, 3, (15, 15), (48, 72)),
        ("Pentadecathlon", "xp15_4r4z4r4", 22.4, 1.0, 15, (16, 9), (12, 40)),
    ] {
        let found = study(&classic(name));
        let measures = found.measures.unwrap();
        let (long, short) = (measures.width.max(measures.height), measures.width.min(measures.height));
        assert_eq!(
            (found.apgcode.as_deref(), measures.modulus, (long, short)),
            (Some(apgcode), modulus, size)
        );
        assert_eq!((measures.min_population, measures.max_population), cells, "{name}");
        assert!((measures.heat() - heat).abs() < 0.05 && (measures.volatility() - volatility).abs() < 0.005);
    }
    let glider = study(&classic("Glider")).measures.unwrap();
    assert_eq!(glider.min_rule.as_deref(), Some("B3aijn/S2ae3jnr"));
}

#[test]
fn each_cell_has_its_own_period() {
    let blinker = open("#CXRLE Pos=30,0\nx = 3, y = 1\n3o!").pattern;
    let pulsar = classic("Pulsar");
    let found = study(&Document { pattern: pulsar.pattern.overlaid(&blinker), ..pulsar });
    let periods = found.measures.unwrap().cell_periods;
    let cells_with = |period| periods.iter().filter(|cell| cell.2 == period).count();
    assert_eq!((found.period, [1, 2, 3, 6].map(cells_with)), (6, [25, 4, 64, 0]));
}

#[test]
fn the_gallerys_guns_and_puffers_are_recognised() {
    for entry in gallery::entries() {
        let growth = || study(&entry.document()).growth.expect(entry.name);
        match entry.behaviour() {
            Behaviour::Fires { period, ship } => {
                let found = growth();
                let emitted: Vec<_> = found.emits.iter().map(|tally| tally.identity.name).collect();
                assert_eq!(
                    (found.kind, found.period, emitted),
                    (GrowthKind::Gun, period as u64, vec![Some(ship)])
                );
            }
            Behaviour::Grows { period, distance } => {
                let found = growth();
                // The catalogue gives the engine's period, and what two of them leave takes longer to repeat.
                let rounds = match entry.name {
                    "Puffer train" => 7,
                    "Wickstretcher" => 5,
                    _ => 1,
                };
                let (across, down) = (found.dx.unsigned_abs() as u32, found.dy.unsigned_abs() as u32);
                assert_eq!(
                    (found.period as u32, across.max(down), across.min(down)),
                    (period * rounds, distance.0 * rounds, distance.1 * rounds),
                    "{}",
                    entry.name
                );
                assert_eq!(found.kind == GrowthKind::Rake, entry.name.ends_with("rake"), "{}", entry.name);
            }
            _ => {}
        }
    }
    let engine = study(&classic("Block-laying switch engine"));
    assert_eq!(engine.apgcode.as_deref(), Some("yl144_1_16_afb5f3db909e60548f086e22ee3353ac"));
    let emits = engine.growth.unwrap().emits;
    assert_eq!((emits.len(), emits[0].count, emits[0].identity.name), (1, 8, Some("Block")));
}

#[test]
fn growth_that_ends_or_is_irregular_is_no_gun() {
    let gun = classic("Gosper glider gun");
    // A block in the stream's way, further off than any watch sees, costs a few gliders.
    let glider = list(&after(&gun, 40_000).pattern).into_iter().max().unwrap();
    let block = Pattern::filled(Rect::new(glider.0, glider.1, 2, 2));
    let blocked = Document { pattern: gun.pattern.overlaid(&block), ..gun };
    for document in [blocked, classic("Acorn"), classic("Max"), classic("Replicator")] {
        assert_eq!(study(&document).growth, None);
    }
}

#[test]
fn a_gun_is_known_without_a_trend_and_beside_a_stray_ship() {
    let gun = classic("Simkin glider gun");
    let stray = classic("Lightweight spaceship").pattern;
    let start = Document { pattern: gun.pattern.overlaid(&stray.moved(0, 500).unwrap()), ..gun };
    let found = gun::Firing::new(&start, after(&start, 4000), u64::MAX).unwrap().finish(CAP).unwrap();
    let growth = found.unwrap().growth.unwrap();
    let emitted: Vec<_> = growth.emits.iter().map(|tally| (tally.count, tally.identity.name)).collect();
    assert_eq!((growth.period, emitted), (120, vec![(1, Some("Glider"))]));
}

#[test]
fn a_gun_is_known_on_a_grid_and_ends_the_wait_for_calm() {
    let gun = classic("Gosper glider gun");
    let on_torus = Document { rule: "B3/S23:T64,48".parse().unwrap(), ..gun.clone() };
    assert_eq!(study(&on_torus).growth.map(|growth| growth.period), Some(30));
    let mut settle = Settle::new(&gun).unwrap();
    assert_eq!(settle.finish(CAP).unwrap_err().code(), crate::ErrorCode::Limit);
    assert_eq!(settle.grower.unwrap().growth.map(|growth| growth.period), Some(30));
}

#[test]
fn explanations_follow_the_rule_and_the_grid() {
    let sentence = |text: &str, x, y| {
        let document = open(text);
        explain(&Engine::new(&document), &document.rule.local(0).unwrap(), x, y).sentence
    };
    assert_eq!(
        sentence("x = 2, y = 1, rule = LifeHistory\nCA!", 0, 0),
        "Marked on, with 1 live neighbour: becomes Marked off."
    );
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
    fn a_neighbour_across_an_edge_appears_there(grid in any_grid()) {
        let grid = format!("B3/S23{grid}").parse::<crate::rule::Rule>().unwrap().topology.unwrap();
        let rect = grid.rect();
        let above_and_below = (rect.x..rect.right()).flat_map(|x| [(x, rect.y - 1), (x, rect.bottom())]);
        let beside = (rect.y..rect.bottom()).flat_map(|y| [(rect.x - 1, y), (rect.right(), y)]);
        for (x, y) in above_and_below.chain(beside) {
            assert!(grid.neighbour(x, y).is_none_or(|cell| grid.images(cell.0, cell.1).contains(&(x, y))));
        }
    }

    #[test]
    fn an_object_runs_the_same_under_its_least_and_greatest_rule(
        rule in "B3(4[cetz])?6?7?8?/S2(-[cin])?3(4[cqz])?8?|B36/S125|B2o/S2m34H|/2/3|345/2/4",
        seed: u64,
    ) {
        let ash = after(&soup(&format!("{rule}:T40,40"), seed), 300);
        let mut objects = Census::new(&ash).unwrap().finish(CAP).unwrap();
        objects.retain(|tally| tally.identity.period > 0);
        let plane = ash.rule.on(None);
        let known = gallery::entries().filter(|entry| entry.repeats().is_some()).nth(seed as usize % 80).unwrap();
        let samples = objects.iter().map(|tally| Pattern::from_cells(tally.sample.clone()).unwrap());
        for object in samples.map(|sample| Document::new(sample, plane.clone())).chain([known.document()]) {
            let found = study(&object);
            let Some(measures) = found.measures.filter(|_| found.after == 0) else { continue };
            for rule in [measures.min_rule, measures.max_rule] {
                let other = Document { rule: rule.unwrap().parse().unwrap(), ..object.clone() };
                for generations in [1, found.period / 2, found.period] {
                    assert_eq!(after(&other, generations).pattern, after(&object, generations).pattern);
                }
            }
        }
    }

    #[test]
    fn predictions_agree_with_the_reference(rule in any_rule(), grid in prop_oneof!["", any_grid()], seed: u64) {
        let document = soup(&(rule + &grid), seed);
        let (engine, generation) = (Engine::new(&document), document.generation);
        let expected = reference_step(&map_of(&engine), &document.rule, generation);
        let stepped = Sparse::new(&document.rule).step(&list(&engine), generation);
        assert_eq!(stepped.into_iter().map(|(x, y, state)| ((x, y), state)).collect::<CellMap>(), expected);
        let Some(local) = document.rule.local(generation) else { return Ok(()) };
        for &(x, y) in map_of(&engine).keys().chain(expected.keys()) {
            assert_eq!(next_state(&engine, &local, x, y), expected.get(&(x, y)).copied().unwrap_or(0));
        }
    }
}
