use super::*;
use crate::base::error::Result;
use crate::base::geometry::Rect;
use crate::base::job::at_once;
use crate::engine::{DEFAULT_MEMORY_CAP as CAP, Engine};
use crate::gallery::{self, Behaviour};
use crate::pattern::{Document, Pattern, Turn};
use crate::testing::*;
use proptest::prelude::*;

fn identify(document: &Document) -> Identity {
    at_once(CAP, async |pacer| super::identify(document, None, pacer).await).unwrap()
}

fn fate_within(document: &Document, limits: Limits, cap: usize) -> Result<Fate> {
    at_once(cap, async |pacer| fate(document, limits, pacer).await)
}

fn tallies(document: &Document) -> Vec<Tally> {
    at_once(CAP, async |pacer| super::census(document, pacer).await).unwrap()
}

/// Classics with their middles at these places, under the first one's rule.
fn board(placed: &[(&str, i64, i64)]) -> Document {
    let cells = placed.iter().map(|&(name, x, y)| classic(name).pattern.moved(x, y).unwrap());
    Document {
        pattern: cells.fold(Pattern::default(), |all, one| all.overlaid(&one)),
        ..classic(placed[0].0)
    }
}

fn after(document: &Document, generations: u64) -> Document {
    let mut engine = Engine::new(document);
    engine.advance(generations).unwrap();
    Document { pattern: engine.snapshot().unwrap(), generation: engine.generation(), ..document.clone() }
}

fn census(document: &Document) -> Vec<(usize, &'static str)> {
    let mut counts: Vec<_> = tallies(document)
        .iter()
        .map(|tally| (tally.count, tally.identity.name.unwrap_or(tally.identity.kind.as_str())))
        .collect();
    counts.sort_by_key(|&(count, name)| (std::cmp::Reverse(count), name));
    counts
}

fn settles_at(document: &Document) -> u64 {
    document.generation + fate_within(document, Limits::SETTLE, CAP).unwrap().settles_after().unwrap()
}

fn classic(name: &str) -> Document {
    gallery::find(name).unwrap().document()
}

#[test]
fn the_census_and_the_gallery_agree() {
    for entry in gallery::entries() {
        let (document, name) = (entry.document(), entry.name);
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
    assert_eq!(fate_within(&seeds, Limits::SETTLE, 1 << 20).unwrap_err().code(), crate::ErrorCode::Memory);
}

#[test]
fn an_explosion_ends_the_wait_for_calm() {
    let square = open("x = 3, y = 3, rule = B12345678/S012345678\no!");
    let Ok(Fate::Undecided(why)) = fate_within(&square, Limits::SETTLE, CAP) else { panic!("it is decided") };
    assert!(why.to_string().contains("keeps growing"), "{why}");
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
        let found = identify(&classic(name));
        let measures = found.measures.unwrap();
        let (long, short) = (measures.width.max(measures.height), measures.width.min(measures.height));
        assert_eq!(
            (found.apgcode.as_deref(), measures.modulus, (long, short)),
            (Some(apgcode), modulus, size)
        );
        assert_eq!((measures.min_population, measures.max_population), cells, "{name}");
        assert!((measures.heat() - heat).abs() < 0.05 && (measures.volatility() - volatility).abs() < 0.005);
    }
    let glider = identify(&classic("Glider")).measures.unwrap();
    assert_eq!(glider.min_rule.as_deref(), Some("B3aijn/S2ae3jnr"));
}

#[test]
fn each_cell_has_its_own_period() {
    let blinker = open("#CXRLE Pos=30,0\nx = 3, y = 1\n3o!").pattern;
    let pulsar = classic("Pulsar");
    let found = identify(&Document { pattern: pulsar.pattern.overlaid(&blinker), ..pulsar });
    let periods = found.measures.unwrap().cell_periods;
    let cells_with = |period| periods.iter().filter(|cell| cell.2 == period).count();
    assert_eq!((found.period, [1, 2, 3, 6].map(cells_with)), (6, [25, 4, 64, 0]));
}

#[test]
fn the_gallerys_guns_and_puffers_are_recognised() {
    for entry in gallery::entries() {
        let growth = || identify(&entry.document()).growth.expect(entry.name);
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
                let rounds = if entry.name == "Puffer train" { 7 } else { 1 };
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
    let engine = identify(&classic("Block-laying switch engine"));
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
        assert_eq!(identify(&document).growth, None);
    }
}

#[test]
fn a_gun_is_known_beside_a_stray_ship() {
    let growth =
        identify(&board(&[("Simkin glider gun", 0, 0), ("Lightweight spaceship", 0, 500)])).growth.unwrap();
    let emitted: Vec<_> = growth.emits.iter().map(|tally| (tally.count, tally.identity.name)).collect();
    assert_eq!((growth.period, emitted), (120, vec![(1, Some("Glider"))]));
}

#[test]
fn objects_with_a_long_common_period_have_settled() {
    let apart = board(&[
        ("Pentadecathlon", 0, 0),
        ("Figure eight", 40, 0),
        ("Tumbler", 80, 0),
        ("Queen bee shuttle", 0, -80),
    ]);
    assert_eq!((settles_at(&apart), identify(&apart).period), (0, 840));
}

#[test]
fn a_ship_that_is_bound_to_return_belongs_to_its_oscillator() {
    let relay = open("8o$ob4obo7b3o$8o7bo$16bo16$40b8o$40bob4obo$40b8o!");
    let leaving = classic("Lightweight spaceship").pattern.moved(0, 300).unwrap();
    let both = Document { pattern: relay.pattern.overlaid(&leaving), ..relay };
    assert_eq!(
        (census(&both), settles_at(&both)),
        (vec![(1, "Lightweight spaceship"), (1, "oscillator")], 0)
    );
}

#[test]
fn a_slow_oscillator_is_counted_though_a_ship_is_about_to_hit_it() {
    let glider = identify(&classic("Glider"));
    let both = board(&[("Gabriel’s p138", 0, 0), ("Glider", -25 * glider.dx, -25 * glider.dy)]);
    assert_eq!(census(&both), [(1, "Gabriel’s p138"), (1, "Glider")]);
}

#[test]
fn a_stream_that_will_catch_up_with_a_ship_is_no_gun() {
    let gun = classic("Gosper glider gun");
    let fired = after(&gun, 4000);
    let head = list(&fired.pattern).into_iter().max_by_key(|cell| cell.0.abs()).unwrap();
    let mut target = classic("Two-engine Cordership");
    let heads_along =
        |ship: Identity| (ship.dx.signum(), ship.dy.signum()) == (head.0.signum(), head.1.signum());
    while !heads_along(identify(&target)) {
        target.pattern = target.pattern.turned(Turn::Clockwise).unwrap();
    }
    let far = target.pattern.moved(head.0 + 9000 * head.0.signum(), head.1 + 9000 * head.1.signum()).unwrap();
    assert_eq!(identify(&Document { pattern: gun.pattern.overlaid(&far), ..gun }).growth, None);
}

#[test]
fn a_steady_population_is_no_calm() {
    assert_eq!(settles_at(&open("x = 40, y = 1, rule = WireWorld\nBA38C!")), 40);
    let far_from_border = open("x = 3, y = 3, rule = B3/S23:P0,1000\nbo$2bo$3o!");
    assert_eq!(census(&after(&far_from_border, settles_at(&far_from_border))), [(1, "Block")]);
    let snark = classic("Snark");
    let glider =
        tallies(&snark).into_iter().find(|tally| tally.identity.kind == Kind::Spaceship).unwrap().cells;
    let glider = Pattern::from_cells(glider).unwrap();
    let far = snark.pattern.without(&glider).overlaid(&glider.moved(1 << 30, 1 << 30).unwrap());
    assert_eq!(settles_at(&Document { pattern: far, ..snark.clone() }), settles_at(&snark) + (4 << 30));
}

#[test]
fn a_gun_is_known_on_a_grid_and_ends_the_wait_for_calm() {
    let gun = classic("Gosper glider gun");
    let on_torus = Document { rule: "B3/S23:T64,48".parse().unwrap(), ..gun.clone() };
    assert_eq!(identify(&on_torus).growth.map(|growth| growth.period), Some(30));
    assert!(matches!(fate_within(&gun, Limits::SETTLE, CAP), Ok(Fate::Grows(Growth { period: 30, .. }))));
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

/// Limits under which a case takes milliseconds.
const QUICK: Limits = Limits { generations: 1500, cells: 2000, work: 1_500_000 };
/// How far brute force follows a claim.
const CHECKED: u64 = 1200;

/// Holds a board's fate against a run of the engine, which other tests hold against the plain stepper.
fn check_claims(start: &Document) {
    let (found, grid) = (fate_within(start, QUICK, CAP).unwrap(), start.rule.topology);
    let after_so_many = |generations: u64| after(start, generations).pattern;
    match found {
        Fate::Dies { after } => {
            assert!(after_so_many(after).is_empty() && (after == 0 || !after_so_many(after - 1).is_empty()))
        }
        Fate::Repeats { repeat, board } => {
            let is_back = |from: u64, period: u64| {
                cycle::shift_between(&after(start, from), &after(start, from + period)).is_some()
            };
            assert!(board.pattern == after_so_many(repeat.after) && !board.pattern.is_empty());
            assert!(
                is_back(repeat.after, repeat.period)
                    && (repeat.after == 0 || !is_back(repeat.after - 1, repeat.period))
            );
            assert!(!(1..repeat.period.min(40)).any(|period| is_back(repeat.after, period)));
        }
        Fate::Settles { after: since, board, objects } => {
            let expected = |elapsed: u64| -> CellMap {
                let cells =
                    objects.iter().flat_map(|object| object.cells_at(start.generation % 2 + elapsed, grid));
                cells.map(|(x, y, state)| ((x, y), state)).collect()
            };
            assert!(
                since == 0 || map_of(&after_so_many(since - 1)) != expected(since - 1),
                "it settled earlier"
            );
            let mut engine = Engine::new(&after(start, since));
            assert_eq!(engine.snapshot().unwrap(), board.pattern);
            for step in (0..60)
                .map(|_| 1)
                .chain([7, 30, 100, 301, CHECKED])
                .chain(start.rule.finite_grid().map(|_| 20_001))
                .chain([0])
            {
                assert_eq!(map_of(&engine), expected(engine.generation() - start.generation));
                engine.advance(step).unwrap();
            }
            let settled = after(start, since);
            assert!(tallies(&settled).iter().all(|tally| tally.identity.kind != Kind::Unknown));
        }
        Fate::Grows(growth) => {
            // Its population gains the same in each multiple of every period.
            let periods = growth.emits.iter().map(|tally| tally.identity.period).chain([growth.period, 120]);
            let round = courses::common_period(periods).unwrap().next_multiple_of(growth.period);
            let [a, b, c] =
                [0, 1, 2].map(|rounds| after_so_many(growth.after + CHECKED + rounds * round).population());
            assert!(b > a && b - a == c - b, "{growth:?}");
        }
        Fate::Undecided(_) => {}
    }
    let whole =
        at_once(CAP, async |pacer| pacer.within(QUICK.work, super::identify(start, Some(200), pacer)).await);
    if let Some(Identity { kind: Kind::StillLife | Kind::Oscillator, period, after, .. }) =
        whole.map(Result::unwrap)
    {
        assert_eq!(after_so_many(after), after_so_many(after + period));
    }
}

/// A few objects and ships, of the gallery or of a soup's ash, turned and strewn at random.
fn strewn(rule: &str, grid: &str, seed: u64) -> Option<Document> {
    let mut random = fastrand::Rng::with_seed(seed);
    let ash = after(&soup(&format!("{rule}:T32,32"), seed), 100);
    let rule =
        ash.rule.with_grid(grid.trim_start_matches(':')).ok().filter(|rule| rule.check_grid().is_ok())?;
    let classics =
        gallery::entries().filter(|entry| entry.rule == rule.spelling() && entry.repeats().is_some());
    let mut kinds: Vec<Pattern> =
        classics.map(|entry| entry.document().pattern).filter(|cells| cells.population() < 30).collect();
    let ships = kinds.len().min(2);
    let found = at_once(CAP, async |pacer| {
        separate(list(&ash.pattern), &ash.rule, ash.generation, SHORT_PERIOD, pacer).await
    });
    let objects =
        found.unwrap().tallies(&ash.rule, ash.generation).into_iter().filter(|tally| tally.sample.len() < 60);
    kinds.extend(objects.map(|tally| Pattern::from_cells(tally.sample).unwrap()));
    let mut pattern = Pattern::default();
    for _ in 0..random.usize(1..7) {
        let among = if ships > 0 && random.bool() { 1 } else { kinds.len() };
        let mut cells = kinds.get(random.usize(..among.max(1)))?.clone();
        for _ in 0..random.usize(..4) {
            cells = cells.turned(Turn::Clockwise).unwrap();
        }
        pattern = pattern.overlaid(&cells.moved(random.i64(-25..25), random.i64(-18..18)).unwrap());
    }
    let pattern = pattern.clipped(rule.topology.map_or(Rect::PLANE, |grid| grid.rect()));
    Some(Document { pattern, rule, ..ash })
}

fn any_space() -> impl Strategy<Value = String> {
    prop_oneof![3 => "", 2 => any_grid(), 1 => ":T[5-9][0-9](\\+[1-9])?,[4-7][0-9]", 1 => any_tube()]
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn no_claim_about_objects_and_ships_is_false(
        rule in prop_oneof![
            4 => "B3/S23",
            2 => "B36/S23|B2o/S2m34H|/2/3|345/2/4|B3678/S34678|B0135/S012|R2,C0,S6-9,B7-8|R2,C0,S0-3,B0-2|WireWorld",
            1 => any_rule(),
            1 => any_other_rule(),
            1 => any_range_rule(),
        ],
        grid in any_space(),
        seed: u64,
    ) {
        if let Some(board) = strewn(&rule, &grid, seed) {
            check_claims(&board);
        }
    }

    #[test]
    fn no_claim_about_a_soup_is_false(
        rule in prop_oneof![
            3 => "B3/S23|B36/S23|B3678/S34678|B2o/S2m34H|B0135/S012|R2,C0,S6-9,B7-8|R5,C0,M1,S34\\.\\.58,B34\\.\\.45,NM",
            1 => any_rule(),
            1 => any_other_rule(),
        ],
        grid in any_space(),
        seed: u64,
    ) {
        let grid = if rule.starts_with('R') { "" } else { &grid };
        check_claims(&soup(&(rule + grid), seed));
    }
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
        let mut objects = tallies(&ash);
        objects.retain(|tally| tally.identity.period > 0);
        let plane = ash.rule.on(None);
        let known = gallery::entries().filter(|entry| entry.repeats().is_some()).nth(seed as usize % 80).unwrap();
        let samples = objects.iter().map(|tally| Pattern::from_cells(tally.sample.clone()).unwrap());
        for object in samples.map(|sample| Document::new(sample, plane.clone())).chain([known.document()]) {
            let found = identify(&object);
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
        let Some(local) = document.rule.local(generation) else { return Ok(()) };
        for &(x, y) in map_of(&engine).keys().chain(expected.keys()) {
            assert_eq!(next_state(&engine, &local, x, y), expected.get(&(x, y)).copied().unwrap_or(0));
        }
    }
}
