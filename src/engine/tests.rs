use super::*;
use crate::ErrorCode;
use crate::base::geometry::EDGE;
use crate::testing::*;
use proptest::prelude::*;

#[derive(Clone, Debug)]
enum Event {
    Advance(u64),
    /// Starts a longer run on a drop of fuel, and breaks it off.
    Interrupt(u64),
    Set(i64, i64, u8),
    Switch(Method),
    Collect(bool),
}

fn any_event() -> impl Strategy<Value = Event> {
    prop_oneof![
        3 => (1..20u64).prop_map(Event::Advance),
        2 => (1..60u64).prop_map(Event::Interrupt),
        3 => (-70..70i64, -70..70i64, 0..3u8).prop_map(|(x, y, state)| Event::Set(x, y, state)),
        3 => prop::sample::select(&[Method::Tiles, Method::HashLife, Method::Automatic][..]).prop_map(Event::Switch),
        1 => any::<bool>().prop_map(Event::Collect),
    ]
}

fn agrees_with_reference(document: Document, events: Vec<Event>) {
    let (mut engine, mut cells) = (Engine::new(&document), map_of(&document.pattern));
    for event in events {
        let before = engine.generation();
        match event {
            Event::Advance(generations) => {
                engine.advance(generations).unwrap();
                assert_eq!(engine.generation(), before + generations);
            }
            Event::Interrupt(fuel) => engine.work_with(before + 16, fuel).unwrap(),
            Event::Set(x, y, state) => {
                if let (Ok(()), Some(cell)) = (engine.set(x, y, state), engine.locate(x, y)) {
                    cells.insert(cell, state);
                    cells.retain(|_, state| *state != 0);
                }
            }
            Event::Switch(method) => engine.method = method,
            Event::Collect(keep_results) => engine.space.force_collection(keep_results),
        }
        for generation in before..engine.generation() {
            cells = reference_step(&cells, &document.rule, generation);
        }
        assert_eq!(map_of(&engine), cells);
        assert_eq!(engine.population(), cells.len() as u128);
        assert_eq!(engine.bounds(), cells.keys().map(|&(x, y)| Rect::new(x, y, 1, 1)).reduce(Rect::union));
        assert!(cells.iter().take(50).all(|(&(x, y), &state)| engine.get(x, y) == state));
    }
    assert_eq!(map_of(&engine.snapshot().unwrap()), cells);
}

proptest! {
    #![proptest_config(seeded(96))]

    #[test]
    fn grids_agree_with_the_reference(rule in any_rule(), grid in any_grid(), seed: u64, events in prop::collection::vec(any_event(), 1..8)) {
        agrees_with_reference(soup(&(rule + &grid), seed), events);
    }

    #[test]
    fn the_plane_agrees_with_the_reference(rule in any_rule(), seed: u64, events in prop::collection::vec(any_event(), 1..12)) {
        agrees_with_reference(soup(&rule, seed), events);
    }

    #[test]
    fn marks_and_rule_files_agree_with_the_reference(rule in any_other_rule(), grid in prop_oneof![2 => "", 2 => any_grid(), 1 => any_tube()], seed: u64, events in prop::collection::vec(any_event(), 1..7)) {
        agrees_with_reference(soup(&(rule + &grid), seed), events);
    }

    #[test]
    fn tubes_agree_with_the_reference(rule in any_rule(), tube in any_tube(), seed: u64, events in prop::collection::vec(any_event(), 1..5)) {
        agrees_with_reference(soup(&(rule + &tube), seed), events);
    }

    #[test]
    fn skipping_periods_gives_what_stepping_gives(rule in "B3/S23|B03/S23|23/3/3", side in 5..40u32, seed: u64, generations in 2000..4000u64) {
        let document = soup(&format!("{rule}:T{side},12"), seed);
        let (mut skipping, mut stepping) = (Engine::new(&document), Engine::new(&document));
        skipping.advance(generations).unwrap();
        for _ in 0..generations {
            // An edit makes the grid forget its period.
            stepping.set(0, 0, stepping.get(0, 0)).unwrap();
            stepping.advance(1).unwrap();
        }
        assert_eq!(map_of(&skipping), map_of(&stepping));
    }
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn ships_that_are_moved_by_arithmetic_agree_with_the_reference(rule in "B3/S23|B36/S23|B3/S2-i34q|B2/S", seed: u64, fuel in 3000..30_000u64) {
        let (mut random, mut pattern) = (fastrand::Rng::with_seed(seed), Pattern::default());
        let ships = if rule == "B2/S" { ["bo$o$o$bo!"; 4] } else { [GLIDER, GLIDER, "o2bo$4bo$o3bo$b4o!", "2o$2o!"] };
        // Along a diagonal or a row, so that many are bound to meet.
        let slope = random.i64(0..2);
        for place in 0..5 {
            let turns = (0..random.u8(..4)).map(|_| crate::pattern::Turn::Clockwise);
            let ship = turns.fold(open(random.choice(ships).unwrap()).pattern, |ship, turn| ship.turned(turn).unwrap());
            let along = place * 130 + random.i64(0..60);
            pattern = pattern.overlaid(&ship.moved(along, along * slope + random.i64(-3..4)).unwrap());
        }
        let document = Document::new(pattern, rule.parse().unwrap());
        let (mut engine, mut cells) = (Engine::new(&document), map_of(&document.pattern));
        engine.method = Method::Tiles;
        while engine.generation() < 501 && cells.len() < 300 {
            let before = engine.generation();
            engine.work_with(501, fuel).unwrap();
            cells = (before..engine.generation()).fold(cells, |cells, now| reference_step(&cells, &document.rule, now));
            assert_eq!(map_of(&engine), cells);
        }
    }

    #[test]
    fn hashlife_goes_on_with_a_step_wherever_it_stopped(rule in prop_oneof!["B3/S23|B03/S23", any_rule()], seed: u64) {
        // Large enough for a level to need several batches.
        let (mut random, pattern) = (fastrand::Rng::with_seed(seed), Pattern::random(Rect::centred(250, 250), 0.3, seed).unwrap());
        let document = Document::new(pattern, rule.parse().unwrap());
        let [mut stopping, mut tiles] = [Engine::new(&document), Engine::new(&document)];
        (stopping.method, tiles.method) = (Method::HashLife, Method::Tiles);
        while stopping.generation() < 100 {
            let target = if random.u8(..30) == 0 { stopping.generation() + random.u64(1..40) } else { 128 };
            stopping.work_with(target, random.u64(1..3000)).unwrap();
            tiles.advance(stopping.generation() - tiles.generation()).unwrap();
            let (x, y) = (random.i64(-99..99), random.i64(-99..99));
            match random.u8(..60) {
                0 => stopping.space.force_collection(random.bool()),
                1 => [&mut stopping, &mut tiles].into_iter().for_each(|engine| engine.set(x, y, 1).unwrap()),
                _ => {}
            }
        }
        assert_eq!(stopping.snapshot().unwrap(), tiles.snapshot().unwrap());
    }

    #[test]
    fn a_quiet_torus_agrees_with_the_flat_buffer(rule in prop_oneof![4 => "B3/S23", 3 => any_rule(), 1 => "LifeHistory"], width in 512..560u32, height in 512..560u32, seed: u64) {
        let (patch, mut random) = (soup(&rule, seed), fastrand::Rng::with_seed(seed));
        let grid = Topology { join: Topology::PLAIN_TORUS, width, height };
        let document = Document { generation: 0, ..Document::new(Pattern::default(), patch.rule.on(Some(grid))) };
        let mut engines = [Engine::new(&document), Engine::new(&document)];
        engines[1].space = window::finite(&document.rule, grid, &document.pattern);
        for _ in 0..4 {
            // Near a corner, so that it crosses both edges.
            let (left, top, generations) = (grid.rect().x + random.i64(0..60), grid.rect().y + random.i64(0..60), random.u64(20..150));
            for engine in &mut engines {
                engine.advance(generations).unwrap();
                map_of(&patch.pattern).into_iter().for_each(|((x, y), state)| engine.set(left + x, top + y, state).unwrap());
            }
            assert_eq!((engines[0].snapshot().unwrap(), engines[0].population()), (engines[1].snapshot().unwrap(), engines[1].population()));
        }
    }

    #[test]
    fn range_rules_agree_with_the_reference(rule in any_range_rule(), grid in "|:[TP][1-3][0-9],[1-3][0-9]", seed: u64, events in prop::collection::vec(any_event(), 1..3)) {
        agrees_with_reference(soup(&(rule + &grid), seed), events);
    }
}

#[test]
fn a_window_follows_a_ship_and_skips_its_periods() {
    let bug = "R2,C0,S6-9,B7-8\n2bo$bob2o$o2b2o$bob2o$2bo!";
    for (ship, period, distance) in [(bug, 5, 1), ("B3/S23:T0,20\no2bo$4bo$o3bo$b4o!", 4, 2)] {
        let document = open(&format!("x = 5, y = 5, rule = {ship}"));
        for laps in [300, 1 << 40] {
            let (engine, outcome) = run(&document, Method::Automatic, DEFAULT_MEMORY_CAP, laps * period);
            let moved = document.pattern.moved(laps as i64 * distance, 0).unwrap();
            assert_eq!((outcome, map_of(&engine)), (Ok(()), map_of(&moved)));
        }
    }
}

fn run(document: &Document, method: Method, cap: usize, generations: u64) -> (Engine, Result<()>) {
    let mut engine = Engine::new(document);
    (engine.method, engine.memory_cap) = (method, cap);
    let outcome = engine.advance(generations);
    (engine, outcome)
}

const GLIDER: &str = "bo$2bo$3o!";

#[test]
fn wide_grids_agree_with_the_reference() {
    for grid in ["T1023,3", "T1024,4", "T1025,2", "T2100,1", "T1,300", "K1100*,3"] {
        agrees_with_reference(soup(&format!("B3/S23:{grid}"), 5), vec![Event::Advance(3)]);
    }
}

#[test]
fn long_runs_agree_on_every_engine_and_under_a_tight_cap() {
    let document = Document::new(Pattern::random(Rect::centred(96, 96), 0.4, 7).unwrap(), Rule::life());
    let expected = map_of(&run(&document, Method::Tiles, DEFAULT_MEMORY_CAP, 3001).0);
    for (method, cap) in [
        (Method::Automatic, DEFAULT_MEMORY_CAP),
        (Method::HashLife, DEFAULT_MEMORY_CAP),
        (Method::HashLife, 200_000),
        (Method::Automatic, 200_000),
    ] {
        let (engine, outcome) = run(&document, method, cap, 3001);
        assert_eq!((outcome, map_of(&engine)), (Ok(()), expected.clone()));
    }
}

#[test]
fn at_the_cap_the_last_finished_generation_is_kept() {
    let seeds = soup("B2/S", 3);
    let (engine, outcome) = run(&seeds, Method::Automatic, 150_000, 1 << 30);
    assert_eq!(outcome.unwrap_err().code(), ErrorCode::Memory);
    assert!(engine.generation() > 50 && engine.bytes() < 200_000);
    assert_eq!(
        map_of(&engine),
        map_of(&run(&seeds, Method::Tiles, DEFAULT_MEMORY_CAP, engine.generation() - seeds.generation).0)
    );
}

#[test]
fn a_ship_leaves_no_memory_behind() {
    let (tiles, _) = run(&open(GLIDER), Method::Tiles, DEFAULT_MEMORY_CAP, 200_000);
    assert_eq!(tiles.bounds(), Some(Rect::new(50_000, 50_000, 3, 3)));
    assert!(tiles.bytes() < 20_000);
    let mut leaping = Engine::new(&open(GLIDER));
    for _ in 0..4000 {
        leaping.advance(0x5555_5555_5554).unwrap();
        assert!(leaping.bytes() < 3 << 20);
    }
}

#[test]
fn the_edge_of_the_plane_is_an_error_and_no_wrap() {
    let (engine, outcome) = run(
        &open(&format!("#CXRLE Pos={0},{0}\nx = 3, y = 3\n{GLIDER}", EDGE - 1000)),
        Method::Automatic,
        DEFAULT_MEMORY_CAP,
        1 << 20,
    );
    assert_eq!(outcome.unwrap_err().code(), ErrorCode::Limit);
    assert_eq!((engine.population(), engine.bounds().unwrap().bottom()), (5, EDGE));
}

fn work_of(document: &Document, generations: u64, method: Method) -> u64 {
    fitting::work_of(document, generations, method, Default::default(), u64::MAX)
}

#[test]
fn the_automatic_choice_takes_little_more_work_than_the_better_engine() {
    let chaos = |rule: &str| {
        Document::new(Pattern::random(Rect::centred(200, 200), 0.5, 3).unwrap(), rule.parse().unwrap())
    };
    let puffer_train = open("3bo$4bo$o3bo$b4o4$o$b2o$2bo$2bo$bo3$3bo$4bo$o3bo$b4o!");
    for (document, generations) in [
        (chaos("B3/S23"), 3000),
        (chaos("B357/S1358"), 2000),
        (chaos("B3/S23"), 50_000),
        (puffer_train, 30_001),
    ] {
        let [automatic, tiles, hashlife] = [Method::Automatic, Method::Tiles, Method::HashLife]
            .map(|method| work_of(&document, generations, method));
        assert!(
            automatic * 4 < tiles.min(hashlife) * 5,
            "{}: {automatic}, {tiles}, {hashlife}",
            document.rule
        );
    }
}

#[test]
fn a_large_quiet_torus_skips_its_space_and_its_periods() {
    let document = open(&format!("x = 3, y = 3, rule = B3/S23:T2000,1000\n{GLIDER}"));
    let (engine, _) = run(&document, Method::Automatic, DEFAULT_MEMORY_CAP, (8000 << 40) + 4);
    assert_eq!(engine.snapshot().unwrap(), document.pattern.moved(1, 1).unwrap());
    assert!(engine.bytes() < 50_000);
}

#[test]
fn a_lone_ship_takes_next_to_no_work() {
    assert!(work_of(&open(GLIDER), 100_000, Method::Tiles) < 10_000);
}

#[test]
fn edits_under_hashlife_leave_no_garbage() {
    let (mut engine, _) = run(&open(GLIDER), Method::HashLife, DEFAULT_MEMORY_CAP, 1 << 30);
    Rect::new(0, 0, 200, 200).positions().for_each(|(x, y)| engine.set(x, y, 1).unwrap());
    assert!(engine.population() == 40_005 && engine.bytes() < 2 << 20);
}

#[test]
fn a_few_oscillators_or_many_equal_ones_are_soon_left_to_hashlife() {
    let pulsar = crate::gallery::find("Pulsar").unwrap().document().pattern.moved(16, 16).unwrap();
    let array = |piece: &Pattern| {
        let copies = Rect::new(0, 0, 70, 70).positions().map(|(x, y)| piece.moved(x * 32, y * 32).unwrap());
        copies.fold(Pattern::default(), |all, copy| all.overlaid(&copy))
    };
    let blocks = array(&Pattern::filled(Rect::new(1, 1, 2, 2)));
    for pattern in [array(&pulsar), blocks.overlaid(&pulsar)] {
        assert!(work_of(&Document::new(pattern, Rule::life()), 1 << 40, Method::Automatic) < 1_000_000);
    }
}
