use super::bench::*;
use crate::editor::opening::Source;
use crate::editor::practice::LESSONS;
use crate::editor::{Answer, Question};

/// Taps cells, counted from the top-left of those that a challenge gives, and reads the feedback.
fn attempt(title: &str, taps: &[(i64, i64)]) -> (bool, String) {
    let mut bench = Bench::new("o!");
    bench.run([Practise {
        lesson: LESSONS.iter().position(|lesson| lesson.title == title).map(|index| index as u32),
        attempt: None,
    }]);
    assert!(bench.status().practice.unwrap().feedback.is_none());
    let Rect { x, y, .. } = bench.document().pattern.bounds().unwrap_or_default();
    taps.iter().for_each(|(dx, dy)| bench.tap((x + dx, y + dy)));
    let feedback = bench.status().practice.unwrap().feedback.unwrap();
    bench.run([Step]);
    let later = bench.status().practice.unwrap().feedback.unwrap();
    if !["Build a still life", "Make it tick"].contains(&title) {
        assert_eq!(
            (later.is_solved, later.text),
            (feedback.is_solved, format!("As you drew it: {}", feedback.text))
        );
    }
    (feedback.is_solved, feedback.text)
}

#[test]
fn each_challenge_knows_a_right_answer_from_a_wrong_one() {
    let block = [(7, 8), (8, 8), (7, 9), (8, 9)];
    for (title, taps, is_solved, words) in [
        ("Predict the future", &[(2, 0), (1, -1)][..], true, "Exactly"),
        ("Predict the future", &[(2, 0)], false, "1 cell"),
        ("Build a still life", &[(0, 0), (1, 0), (0, 1), (2, 1), (1, 2)], true, "Boat"),
        ("Build a still life", &[(0, 0), (1, 0), (0, 1), (1, 1)], false, "five"),
        ("Make it tick", &[(0, 0), (1, 0), (2, 0)], true, "Blinker"),
        ("Make it tick", &[(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)], false, "spaceship"),
        ("Make it tick", &[(0, 0), (1, 0)], false, "dies"),
        ("Mend the spaceship", &[(2, 3)], true, "Lightweight"),
        ("Mend the spaceship", &[(2, 0)], false, ""),
        (
            "Mend the spaceship",
            &[(0, 0), (3, 0), (4, 1), (0, 2), (4, 2), (3, 3), (4, 3), (2, 3), (0, 3), (2, 2), (1, 1)],
            false,
            "just one",
        ),
        ("Stop the glider", &block, true, "Stopped"),
        ("Stop the glider", &block[..1], false, "still flying"),
        ("Stop the glider", &[(1, 0)], false, "Hands off"),
        ("Five cells, a long life", &[(1, 0), (2, 0), (0, 1), (1, 1), (1, 2)], true, "1,103"),
        ("Five cells, a long life", &[(0, 0), (1, 0), (2, 0), (3, 0), (4, 0)], false, "6 generations"),
    ] {
        let (solved, text) = attempt(title, taps);
        assert!(solved == is_solved && text.contains(words), "{title}: {text}");
    }
}

#[test]
fn a_lesson_leaves_the_visitors_board_and_settings_alone() {
    let mut bench = Bench::new(GLIDER);
    bench.run([SetAutoFit { on: true }, Step]);
    let before = bench.document();
    bench.run([
        Practise { lesson: Some(0), attempt: None },
        Pan { dx: 9.0, dy: 0.0 },
        Clear,
        Paste { source: source("3o!") },
        Place,
    ]);
    bench.run([Practise { lesson: None, attempt: None }]);
    let status = bench.status();
    assert_eq!(
        (bench.document(), status.auto_fit, status.is_explaining, status.can_undo),
        (before, true, false, true)
    );
}

#[test]
fn an_attempt_outlasts_leaving_its_challenge_and_starting_again() {
    let mut bench = Bench::new("o!");
    bench.run([Practise { lesson: Some(7), attempt: None }]);
    bench.tap((1, 1));
    bench.run([
        Practise { lesson: Some(8), attempt: None },
        Practise { lesson: None, attempt: None },
        Practise { lesson: Some(7), attempt: None },
    ]);
    assert_eq!(bench.cells(), [(1, 1)]);
    bench.run([Practise { lesson: Some(7), attempt: None }]);
    assert_eq!(bench.cells(), []);
    bench.run([Undo]);
    assert_eq!(bench.cells(), [(1, 1)]);
}

#[test]
fn feedback_is_about_the_board_as_it_is_and_an_attempt_can_be_stored() {
    let still_life =
        LESSONS.iter().position(|lesson| lesson.title == "Build a still life").map(|index| index as u32);
    let mut bench = Bench::new("o!");
    bench.run([Practise { lesson: still_life, attempt: None }]);
    let view = bench.in_view();
    bench.sweep(Tool::Draw, (0, 0), (3, 0));
    bench.go(2);
    assert!(bench.status().practice.unwrap().feedback.unwrap().text.contains("Beehive"));
    let Ok(Answer::Attempt(stored)) = bench.0.answer(Question::Attempt) else { panic!("no attempt") };
    let mut again = Bench::new("o!");
    again.run([Practise { lesson: still_life, attempt: Some(Source::Stored(stored)) }]);
    assert_eq!(again.document(), bench.document());
    bench.run([Zoom { doublings: -2.0, about: None }, Practise { lesson: still_life, attempt: None }]);
    assert!(bench.in_view() == view && bench.status().cell_size > 50.0);
}
