use super::bench::*;
use crate::editor::question::Description;
use crate::editor::{Answer, Question};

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
