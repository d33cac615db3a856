use super::bench::*;
use super::storing::reopening;
use crate::editor::board::Ownership;
use crate::editor::opening::Source;
use crate::editor::{Command, Question};
use crate::format::{link, stored};
use crate::render::Screen;

fn screen(width: u32, height: u32) -> Command {
    Resize { screen: Screen { width, height, ratio: 1.0 } }
}

#[test]
fn the_first_scene_is_whole_can_be_tapped_and_never_runs_down() {
    for screen in [screen(1200, 670), screen(390, 614), screen(390, 434), screen(464, 212)] {
        let mut bench = Bench::new("o!");
        bench.run([screen, Welcome]);
        let scene = bench.document();
        assert!(
            bench.status().cell_size > 9.9 && bench.in_view().encloses(scene.rule.topology.unwrap().rect())
        );
        let found = crate::Universe::of(scene.clone()).identify(None).unwrap();
        assert_eq!((found.kind, found.after, scene.generation), (crate::Kind::Oscillator, 0, 0));
    }
}

#[test]
fn a_finite_grid_stays_in_sight_and_fit_shows_what_floats() {
    let mut bench = Bench::new("x = 1, y = 1, rule = B3/S23:T60,40\no!");
    bench.run([Pan { dx: 1e5, dy: -1e5 }]);
    assert!(bench.in_view().overlaps(Rect::centred(60, 40)));
    bench.run([Zoom { doublings: -30.0, about: Some((0.0, 0.0)) }]);
    assert!(bench.status().cell_size >= 1.0 && bench.in_view().encloses(Rect::centred(60, 40)));
    for mut bench in [bench, Bench::new("o!")] {
        bench.run([Stamp { source: source("300o!") }, Zoom { doublings: 5.0, about: None }, Fit]);
        assert!(bench.in_view().width >= 300);
    }
}

#[test]
fn play_pauses_when_the_last_cell_dies_but_not_on_a_board_that_was_empty() {
    let mut bench = Bench::new("2o!");
    bench.run([Play { generations: 1.0 }]);
    assert!(bench.warning().unwrap().contains("died") && !bench.status().cue.unwrap().plays);
    for text in ["x = 0, y = 0\n!", "#C [[ LOOP 5 ]]\n2o!"] {
        let mut bench = Bench::new(text);
        bench.run([Play { generations: 1.0 }]);
        assert!(bench.status().cue.is_none(), "{text}");
    }
}

#[test]
fn a_long_name_wraps_and_has_no_forecast() {
    let mut bench = Bench::new("x = 1, y = 1, rule = B3/S23:T36,42\no!");
    bench.run([Write { text: "Bartholomew".into(), drawn: None }]);
    let (_, _, width, height) = bench.status().area.unwrap();
    assert!(width <= 36 && height > 10 && bench.status().forecast.is_none());
}

#[test]
fn a_gun_opens_with_room_for_its_stream() {
    let mut bench = Bench::new("o!");
    bench.run([screen(1200, 670), opening(Source::Gallery("Gosper glider gun".into()))]);
    bench.go(150);
    assert!(bench.in_view().encloses(bench.document().pattern.bounds().unwrap()));
}

#[test]
fn a_settled_pattern_shows_its_ash() {
    let mut bench = Bench::new(R_PENTOMINO);
    bench.run([Settle]);
    let view = bench.in_view();
    // All but the six gliders.
    assert_eq!(bench.document().pattern.clipped(view).population(), 116 - 30);
}

#[test]
fn a_resize_keeps_the_view_of_the_plane_and_refits_a_grid() {
    let mut bench = Bench::new(R_PENTOMINO);
    bench.go(1_000_000_000);
    bench.run([screen(500, 600)]);
    assert!(bench.in_view().width < 200);

    let mut torus = Bench::new("x = 1, y = 1, rule = B3/S23:T60,40\no!");
    bench.run([screen(800, 600), reopening(&mut torus), screen(300, 600)]);
    assert!(bench.in_view().encloses(Rect::centred(60, 40)));
}

#[test]
fn a_link_from_a_wide_screen_shows_its_cells_on_a_narrow_one() {
    let (mut desktop, mut phone) = (Bench::new("2o30b2o$2o30b2o!"), Bench::new("o!"));
    desktop.run([screen(1200, 670), Pan { dx: 9.0, dy: 0.0 }]);
    let linked = link::read(&desktop.text(Question::Link)).unwrap();

    let source = Source::Stored(stored::write(&linked).into());
    phone.run([screen(390, 600), Open { source, ownership: Ownership::Visiting, rule: None }]);
    assert!(phone.in_view().encloses(Rect::new(0, 0, 34, 2)));
}

#[test]
fn auto_fit_follows_time_and_not_the_pen() {
    let mut bench = Bench::new("x = 0, y = 0\n!");
    bench.run([Zoom { doublings: -3.0, about: None }, SetAutoFit { on: true }]);
    let view = bench.in_view();
    bench.sweep(Tool::Draw, (30, 9), (32, 9));
    assert_eq!(bench.in_view(), view);
    bench.run([Step]);
    assert_ne!(bench.in_view(), view);
}

#[test]
fn every_pattern_of_the_gallery_has_a_preview() {
    let mut bench = Bench::new("o!");
    for entry in crate::gallery::entries() {
        let question = Question::Preview { name: entry.name.to_owned(), moves: true };
        let Ok(crate::editor::Answer::Preview(bytes)) = bench.0.answer(question) else {
            panic!("{}", entry.name)
        };
        let mut frames = gif::DecodeOptions::new().read_info(&bytes[..]).unwrap().into_iter();
        let first = frames.next().unwrap().unwrap().buffer;
        let moves = frames.any(|frame| frame.unwrap().buffer != first);
        assert_eq!(moves, !matches!(entry.behaviour(), crate::gallery::Behaviour::Still), "{}", entry.name);
    }
}
