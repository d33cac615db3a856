use super::bench::*;
use super::storing::reopening;
use crate::editor::opening::Source;
use crate::editor::question::Description;
use crate::editor::{Answer, Question};
use crate::format::{link, stored};

fn scripted(script: &str) -> Bench {
    Bench::new(&format!("#C Words. [[ {script} ]]\nx = 3, y = 3, rule = B3/S23\n{GLIDER}"))
}

fn about(bench: &mut Bench) -> Description {
    let Ok(Answer::About(about)) = bench.0.answer(Question::About) else { panic!("no description") };
    about
}

fn plays(bench: &Bench) -> Option<bool> {
    bench.status().cue.map(|cue| cue.plays)
}

fn play(bench: &mut Bench, generations: f64) -> u64 {
    bench.run([Play { generations }]);
    bench.figures().0
}

#[test]
fn a_script_sets_the_view_and_lists_what_is_not_run() {
    let mut bench = scripted("ZOOM 10 X 100 Y -50 STARS ANGLE 45 T 20 ZOOM 2");
    let (x, y) = bench.in_view().centre();
    assert!((x - 101).abs() <= 1 && (y + 49).abs() <= 1, "{x}, {y}");
    assert_eq!(bench.status().cell_size, 10.0);
    let Description { text, not_run, .. } = about(&mut bench);
    assert_eq!((&text[..], &not_run.join("|")[..]), ("Words.", "STARS|ANGLE 45|T 20|ZOOM 2"));
}

#[test]
fn play_starts_stops_and_loops_exactly() {
    let mut bench = scripted("AUTOSTART STOP 10 LOOP 25");
    assert_eq!(plays(&bench), Some(true));
    assert_eq!((play(&mut bench, 64.0), plays(&bench)), (10, Some(false)));
    assert_eq!([play(&mut bench, 64.0), play(&mut bench, 64.0)], [25, 0]);
    bench.run([RunScript { on: false }]);
    assert_eq!(play(&mut bench, 64.0), 64);
}

#[test]
fn a_loop_never_undoes_an_edit() {
    let mut bench = scripted("LOOP 8");
    play(&mut bench, 4.0);
    bench.tap((9, 9));
    assert_eq!(play(&mut bench, 20.0), 24);
}

#[test]
fn reduced_motion_starts_nothing() {
    let mut bench = Bench::new(GLIDER);
    bench.run([SetStillness { on: true }, opening(source("#C [[ AUTOSTART ]]\n3o!"))]);
    assert_eq!(plays(&bench), None);
}

#[test]
fn the_view_tracks() {
    let mut bench = scripted("ZOOM 16 TRACK 1/4 1/4");
    let (x, y) = bench.in_view().centre();
    play(&mut bench, 400.0);
    assert_eq!(bench.in_view().centre(), (x + 100, y + 100));
    bench.run([Pan { dx: 16.0, dy: 0.0 }]);
    play(&mut bench, 400.0);
    assert_eq!(bench.in_view().centre(), (x + 101, y + 100));
}

#[test]
fn a_description_is_an_edit_of_the_whole_timeline() {
    let mut bench = Bench::new(GLIDER);
    play(&mut bench, 4.0);
    bench.run([Describe { name: " Mine ".into(), author: "Me".into(), comments: "One\nTwo".into() }, Reset]);
    let Ok(Answer::Post(post)) = bench.0.answer(Question::Post) else { panic!("no post") };
    assert!(post.starts_with("[code]\n") && post.contains("#N Mine\n#O Me\n#C One\n#C Two\n"), "{post}");
    bench.run([Undo, Undo]);
    assert_eq!(bench.status().name, "");
}

/// Each label's text, and the cell that it is drawn on.
fn shown_labels(bench: &mut Bench) -> Vec<(String, (i64, i64))> {
    let labels = bench.0.paint().labels;
    let projection = bench.0.editor().viewport.camera().projection();
    labels.into_iter().map(|label| (label.text, projection.cell_at(label.x, label.y))).collect()
}

#[test]
fn a_script_counts_from_its_start_after_a_reload_and_through_a_link() {
    let mut first = scripted("STOP 20 LOOP 25 LABELT 10 15 0 LABEL 0 0 16 \"#G\"");
    play(&mut first, 12.0);
    let linked = stored::write(&link::read(&first.text(Question::Link)).unwrap());
    for command in [reopening(&mut first), opening(Source::Stored(linked.into()))] {
        let mut bench = Bench::new("o!");
        bench.run([command]);
        assert_eq!(shown_labels(&mut bench), [("12".to_owned(), (0, 0))]);
        assert_eq!([64.0; 3].map(|generations| play(&mut bench, generations)), [20, 25, 0]);
    }
}

#[test]
fn labels_stand_on_their_cells_on_every_grid() {
    for (rule, cell) in [("B3/S23", (5, -4)), ("B3/S23:T30,20", (2, -7)), ("B2o/S2m34H:T30,20", (2, -7))] {
        let mut bench = Bench::new(&format!(
            "#CXRLE Pos=3,3\n#C [[ LABEL 2 -7 16 \"a\" ]]\nx = 3, y = 1, rule = {rule}\n3o!"
        ));
        assert_eq!(shown_labels(&mut bench), [("a".to_owned(), cell)], "{rule}");
        for other in ["B3/S23:", "B3/S23:T40,40"] {
            bench.run([SetRule { rule: other.into(), files: Default::default(), cut: false }]);
            let mut exported = Bench::new(&bench.text(Question::Copy));
            assert_eq!(shown_labels(&mut exported), [("a".to_owned(), cell)], "{rule} to {other}");
        }
    }
}

#[test]
fn under_track_a_label_moves_with_the_view_unless_it_is_fixed() {
    let mut bench = scripted("ZOOM 16 TRACK 1/4 0 LABEL 0 0 16 \"a\" LABEL 0 5 16 FIXED \"b\"");
    play(&mut bench, 16.0);
    assert_eq!(shown_labels(&mut bench), [("a".to_owned(), (4, 0)), ("b".to_owned(), (0, 5))]);
}

#[test]
fn editing_a_label_does_not_start_the_script_again() {
    let mut bench = scripted("GPS 5 THEME Fire LABEL 0 0 16 \"a\"");
    let number = bench.status().script.unwrap().number;
    bench.run([
        Label { index: Some(0), text: "b".into(), position: None },
        Label { index: None, text: "c".into(), position: None },
    ]);
    assert_eq!(bench.status().script.unwrap().number, number);
}

#[test]
fn speeds_waypoints_and_points_of_interest_are_read_as_in_lifeviewer() {
    for script in ["GPS 600", "GPS 5 STEP 10", "T 0 GPS 600 T 9 GPS 1", "STEP 10 POI STEP 3"] {
        assert_eq!(scripted(script).status().script.unwrap().speed, Some((60.0, 10.0)), "{script}");
    }
    assert_eq!(about(&mut scripted("LABELT ALL POI LOOP 5")).not_run, ["POI", "LOOP 5"]);
}
