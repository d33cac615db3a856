use super::bench::*;
use crate::editor::collisions::Wanted;
use crate::editor::opening::Source;
use crate::editor::{Answer, Command, Question};

const EATER: &str = "2o$obo$2bo$2b2o!";

fn at(x: i64, y: i64) -> Command {
    GoToCell { text: format!("{x}, {y}") }
}

fn forecast(board: &str, ghost: &str, (x, y): (i64, i64)) -> String {
    let mut bench = Bench::new(&format!("#CXRLE Pos=0,0\n{board}"));
    bench.run([Stamp { source: source(ghost) }, at(x, y)]);
    bench.status().forecast.unwrap()
}

fn sentences(bench: &mut Bench) -> Vec<String> {
    let Ok(Answer::Placements(found)) = bench.0.answer(Question::Placements) else { panic!("no placements") };
    found.into_iter().map(|placement| placement.sentence).collect()
}

#[test]
fn a_forecast_names_what_is_eaten_and_what_is_left() {
    let (glider, eater) = (format!("x = 3, y = 3\n{GLIDER}"), format!("x = 4, y = 4\n{EATER}"));
    assert_eq!(forecast(&glider, EATER, (14, 14)), "Glider eaten, eater survives");
    assert_eq!(forecast(&eater, GLIDER, (-14, -14)), "Glider eaten, eater survives");
    assert_eq!(forecast(&glider, EATER, (-30, 14)), "No collision within 250 generations");
    assert_eq!(forecast("x = 2, y = 1\n2o!", "o!", (0, 1)), "Leaves a block");
    assert_eq!(forecast("x = 2, y = 2\n2o$2o!", "2o$2o!", (2, 0)), "Leaves a pond");
    assert_eq!(forecast("x = 3, y = 1\n3o!", "o!", (1, 1)), "Leaves 4 blinkers");
    assert_eq!(forecast("x = 3, y = 2\nb2o$2o!", "o!", (1, 2)), "Still changing after 250 generations");
    assert!(forecast("x = 1, y = 1, rule = B3/S23:P9,9\no!", "9o!", (3, 3)).contains("outside the grid"));
}

#[test]
fn a_forecast_follows_the_ghost_and_waits_for_a_pause() {
    let mut bench = Bench::new(&format!("#CXRLE Pos=0,0\nx = 3, y = 3\n{GLIDER}"));
    bench.run([Stamp { source: source(EATER) }, at(14, 14)]);
    bench.begin(FlipX);
    assert_eq!(bench.status().forecast.as_deref(), Some(""));
    bench.run([FlipX, Play { generations: 4.0 }]);
    assert_eq!(bench.status().forecast, None);
    bench.run([Halt]);
    assert_eq!(bench.status().forecast.unwrap(), "Glider eaten, eater survives");
}

#[test]
fn each_placement_that_is_found_does_what_it_says() {
    for grid in ["", ":T200,200"] {
        for (wanted, population) in [
            (Wanted::Vanishes, 0),
            (Wanted::Leaves("BLOCK".into()), 4),
            (Wanted::Leaves("xs8_6996".into()), 8),
        ] {
            let mut bench =
                Bench::new(&format!("#CXRLE Pos=0,0\nx = 3, y = 3, rule = B3/S23{grid}\n{GLIDER}"));
            bench.run([
                LookAhead { generations: 80 },
                Stamp { source: source(GLIDER) },
                at(14, 1),
                FindPlacements { wanted },
            ]);
            let found = sentences(&mut bench);
            bench.run([TakePlacement { index: 0 }]);
            assert_eq!(bench.status().forecast.as_ref(), found.first());
            bench.run([Place, Dismiss]);
            bench.go(300);
            assert_eq!(bench.figures(), (300, population), "{found:?}");
        }
    }
}

#[test]
fn an_eater_stops_a_gun() {
    let mut bench = Bench::new(GLIDER);
    bench.run([
        opening(Source::Gallery("Gosper glider gun".into())),
        Stamp { source: source(EATER) },
        at(22, 22),
    ]);
    bench.run([FindPlacements { wanted: Wanted::Survives }]);
    let found = sentences(&mut bench);
    assert!(found[0].ends_with("gliders eaten, eater survives"), "{found:?}");
    bench.run([TakePlacement { index: 0 }, Place, Dismiss]);
    assert!(bench.status().placements.is_none());
    bench.go(3000);
    assert!(bench.figures().1 < 80);
}

#[test]
fn a_search_can_be_cancelled_and_refuses_an_unknown_object() {
    let mut bench = Bench::new(GLIDER);
    assert!(bench.0.execute(FindPlacements { wanted: Wanted::Survives }).is_err());
    bench.run([Stamp { source: source(GLIDER) }]);
    let refusal = bench.0.execute(FindPlacements { wanted: Wanted::Leaves("acorn".into()) }).unwrap_err();
    assert!(refusal.to_string().contains("apgcode"));
    bench.begin(FindPlacements { wanted: Wanted::Vanishes });
    assert!(bench.status().busy.is_some());
    bench.begin(Cancel);
    assert!(bench.status().busy.is_none());
}

fn classic(name: &str) -> Source {
    Source::Gallery(name.into())
}

/// A board with one classic, and another that floats with its top-left at a cell.
fn floating(board: &str, ghost: &str, (x, y): (i64, i64)) -> Bench {
    let mut bench = Bench::new(GLIDER);
    bench.run([opening(classic(board)), Stamp { source: classic(ghost) }, at(x, y)]);
    bench
}

#[test]
fn a_forecast_tells_what_becomes_of_a_gun() {
    let mut seen = std::collections::BTreeSet::new();
    for position in Rect::new(-2, 7, 22, 5).positions().chain(Rect::new(-20, -8, 40, 1).positions()) {
        let mut bench = floating("Gosper glider gun", "Block", position);
        let sentence = bench.status().forecast.unwrap();
        bench.run([Place, Dismiss]);
        let gun = crate::gallery::find("Gosper glider gun").unwrap().document().pattern;
        bench.go(240);
        let is_whole = bench.document().pattern.within(&gun) == gun;
        assert!(!sentence.contains("All vanishes"), "{position:?}");
        for (words, works) in [("Gun destroyed", false), ("the gun goes on", true)] {
            if sentence.contains(words) {
                assert_eq!(is_whole, works, "{position:?}: {sentence}");
                seen.insert(words);
            }
        }
        assert!(
            is_whole || sentence.contains("destroyed") || sentence.contains("till changing"),
            "{position:?}: {sentence}"
        );
    }
    assert_eq!(seen.len(), 2);
}

#[test]
fn a_placed_stamp_is_not_forecast_against_its_copy() {
    let mut bench = floating("Block", "Glider", (20, 20));
    bench.run([Place]);
    assert_eq!(bench.status().forecast.unwrap(), "On the board here. Move it to place another");
}

#[test]
fn a_reflector_is_stamped_alone_and_its_reflections_are_found() {
    let mut bench = floating("Glider", "Snark", (-34, -36));
    assert_eq!(bench.0.editor().tools.ghost().unwrap().cells.population(), 49);
    bench.run([FindPlacements { wanted: Wanted::Reflects }]);
    let found = sentences(&mut bench);
    assert!(
        found[0].starts_with("Glider reflected ") && found[0].ends_with("the reflector survives"),
        "{found:?}"
    );
}

#[test]
fn a_reflected_ship_has_a_direction_a_lane_and_a_timing() {
    let snark = crate::gallery::find("Snark").unwrap().document();
    let reflector = crate::editor::alone::without_ships(snark.clone()).unwrap();
    let glider = snark.pattern.without(&reflector.pattern).bounds().unwrap();
    // From a cell further back it comes four generations later, on the same lane.
    let sentences = [0, 1].map(|back| {
        let mut bench = Bench::with(reflector.clone(), hasty_clock);
        bench.run([Stamp { source: source("2o$obo$o!") }, at(glider.x + back, glider.y + back)]);
        bench.status().forecast.unwrap()
    });
    let expected = [45, 49].map(|timing| {
        format!("Glider reflected down and left, lane -11, timing {timing}, the reflector survives")
    });
    assert_eq!(sentences, expected);
}

#[test]
fn objects_go_by_their_usual_names_too() {
    for name in ["LWSS", "eater 1"] {
        floating("Block", "Glider", (-9, -9)).begin(FindPlacements { wanted: Wanted::Leaves(name.into()) });
    }
    assert_eq!(crate::gallery::find("lwss").unwrap().name, "Lightweight spaceship");
}

#[test]
fn a_synthesis_is_rewound_while_its_ships_stay_apart() {
    let mut bench = Bench::new(GLIDER);
    bench.run([opening(classic("Pentadecathlon synthesis"))]);
    let start = bench.cells();
    bench.run([SelectAll]);
    bench.run([(); 41].map(|()| PreviousPhase));
    bench.go(41);
    assert_eq!(bench.cells(), start);
    // These two have come out of one place.
    let mut bench = Bench::new("3o$o$bo4$7bo$8bo$6b3o!");
    bench.run([SelectAll]);
    let refusal = (0..40).find_map(|_| bench.0.execute(PreviousPhase).err()).unwrap();
    assert!(refusal.to_string().contains("no earlier phase"));
}
