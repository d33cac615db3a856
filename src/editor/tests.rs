use super::*;
use crate::pattern::Turn;
use crate::testing::*;
use proptest::prelude::*;
use std::cell::Cell;

/// Every look at this clock takes 15 ms, so slices end and checkpoints fall often.
fn clock() -> f64 {
    thread_local!(static NOW: Cell<f64> = const { Cell::new(0.0) });
    NOW.replace(NOW.get() + 15.0)
}

fn editor(text: &str) -> Editor {
    Editor::new(open(text), clock)
}

fn finish(editor: &mut Editor) {
    while editor.has_work() {
        editor.work(10.0).unwrap();
    }
}

fn go(editor: &mut Editor, generation: u64) {
    editor.go_to(&generation.to_string()).unwrap();
    finish(editor);
}

fn point(editor: &Editor, (x, y): (i64, i64)) -> (f64, f64) {
    let [left, top, right, bottom] = editor.camera.projection().on_screen(Rect::new(x, y, 1, 1));
    ((left + right) / 2.0, (top + bottom) / 2.0)
}

fn sweep(editor: &mut Editor, tool: Tool, from: (i64, i64), to: (i64, i64)) -> crate::Result<()> {
    editor.tool = tool;
    editor.press(point(editor, from), true)?;
    editor.drag(point(editor, to))?;
    editor.release()
}

/// Does one thing that a person might, chosen by `choice`. Refusals are part of the game.
fn do_something(editor: &mut Editor, choice: u8, random: &mut fastrand::Rng) {
    let mut cell = || (random.i64(-12..12), random.i64(-9..9));
    let (from, to) = (cell(), cell());
    let actions = [
        Action::Delete,
        Action::Invert,
        Action::ClearOutside,
        Action::Turn(Turn::Clockwise),
        Action::Turn(Turn::FlipY),
        Action::Fill { density: 0.4, seed: 1 },
        Action::Move,
        Action::Place,
        Action::SelectAll,
        Action::Dismiss,
    ];
    let rules = ["B36/S23", "/2/3", "B03/S23", "B3/S23:", "B3/S23:T20,14", "B3/S23:K30*,20"];
    let _ = match choice {
        0 | 1 => sweep(editor, Tool::Draw, from, to),
        2 | 3 => sweep(editor, Tool::Select, from, to),
        4..=7 => editor.act(actions[random.usize(..actions.len())]),
        8 => editor.play(random.u64(1..30)),
        9 => editor.step(),
        10 => editor.set_rule(rules[random.usize(..rules.len())], random.bool()),
        11 => editor.paste(open("bo$2bo$3o!")).map(drop),
        12 => editor.randomize(0.3, 5),
        _ => {
            match choice {
                13 => editor.back(),
                14 => editor.scrub(random.u64(..40)),
                15 => editor.reset(),
                16 => editor.clear(),
                17 => editor.undo(),
                _ => editor.open(soup("B3/S23:T24,20", 3)),
            }
            Ok(())
        }
    };
    finish(editor);
}

proptest! {
    #![proptest_config(seeded(128))]

    #[test]
    fn everything_undoes_to_the_start_and_redoes_to_the_end(grid in "|:T30,24", seed: u64, choices in prop::collection::vec(0..19u8, 1..40)) {
        let start = soup(&format!("B3/S23{grid}"), seed);
        let (mut editor, mut random) = (Editor::new(start.clone(), clock), fastrand::Rng::with_seed(seed));
        for choice in choices {
            do_something(&mut editor, choice, &mut random);
            assert_eq!(editor.document().pattern, editor.board.engine().snapshot());
        }
        let mut seen = Vec::new();
        while editor.history.can_undo() {
            seen.push(editor.document());
            editor.undo();
        }
        assert_eq!(editor.document(), start);
        while let Some(document) = seen.pop() {
            editor.redo();
            assert_eq!(editor.document(), document);
        }
    }

    #[test]
    fn going_back_gives_what_was_there(rule in any_rule(), grid in "|:T30,24", seed: u64) {
        let (mut editor, mut random) = (Editor::new(Document { generation: 0, ..soup(&(rule + &grid), seed) }, clock), fastrand::Rng::with_seed(seed));
        let mut seen = Vec::new();
        for _ in 0..30 {
            if random.u8(..6) == 0 {
                sweep(&mut editor, Tool::Draw, (0, 0), (random.i64(..6).max(-6), 2)).unwrap();
            }
            seen.push(editor.document());
            editor.play(1).unwrap();
            finish(&mut editor);
        }
        for generation in (0..30).rev() {
            editor.back();
            finish(&mut editor);
            assert_eq!(editor.document(), seen[generation]);
        }
        for generation in [17, 3, 29, 12] {
            editor.scrub(generation);
            finish(&mut editor);
            assert_eq!(editor.document(), seen[generation as usize]);
        }
    }
}

#[test]
fn a_long_run_stays_within_its_budget() {
    let mut timeline = Timeline::new(open("o!"));
    let large =
        Document::new(Pattern::random(Rect::centred(2000, 2000), 0.5, 1).unwrap(), crate::rule::Rule::life());
    for generation in (1..=150).map(|index| index * 100) {
        timeline.reached(generation, 1);
        timeline.add_checkpoint(Document { generation, ..large.clone() });
        assert!(timeline.bytes() <= timeline::BUDGET_BYTES);
    }
    assert_eq!((timeline.first(), timeline.nearest(14_950).generation), (0, 14_900));
    (15_001..100_000).for_each(|generation| timeline.reached(generation, 1));
    assert!((300..=600).contains(&timeline.plot.samples().len()));
    assert_eq!(timeline.plot.samples().last(), Some(&(99_999, 1.0)));
}

#[test]
fn a_stroke_has_no_gaps_and_holds_time_still() {
    let mut editor = editor("x = 0, y = 0, rule = B3/S23:T24,20\n!");
    editor.press(point(&editor, (-10, -3)), true).unwrap();
    editor.drag(point(&editor, (9, 4))).unwrap();
    editor.play(1).unwrap();
    finish(&mut editor);
    editor.release().unwrap();
    assert_eq!((editor.board.population(), editor.generation()), (20, 0));
    sweep(&mut editor, Tool::Draw, (-10, -3), (-10, -3)).unwrap();
    assert_eq!(editor.board.population(), 19);
}

#[test]
fn drawing_is_exact_far_from_the_origin() {
    let mut editor = editor("#CXRLE Pos=1152921504606846977,-1152921504606846977\nx = 1, y = 1\no!");
    let far = (1 << 60) + 1;
    sweep(&mut editor, Tool::Draw, (far + 1, -far), (far + 2, -far)).unwrap();
    assert_eq!(editor.board.engine().bounds(), Some(Rect::new(far, -far, 3, 1)));
}

#[test]
fn four_turns_bring_a_selection_back() {
    let mut editor = editor("4o$o!");
    let start = editor.document();
    editor.act(Action::SelectAll).unwrap();
    editor.act(Action::Turn(Turn::Clockwise)).unwrap();
    assert!(editor.copy().unwrap().ends_with("2o$bo$bo$bo!\n"));
    (0..3).for_each(|_| editor.act(Action::Turn(Turn::Clockwise)).unwrap());
    assert_eq!(editor.document(), start);
}

#[test]
fn many_steps_do_not_push_an_edit_out_of_the_history() {
    let mut editor = editor("3o!");
    editor.clear();
    for _ in 0..2100 {
        editor.step().unwrap();
        finish(&mut editor);
    }
    while editor.history.can_undo() {
        editor.undo();
    }
    assert_eq!(editor.document(), open("3o!"));
}

#[test]
fn a_board_on_its_way_back_takes_no_edits() {
    let mut editor = editor("3o!");
    go(&mut editor, 50);
    editor.back();
    assert!(sweep(&mut editor, Tool::Draw, (5, 5), (5, 5)).is_err());
    finish(&mut editor);
    assert_eq!((editor.generation(), editor.board.population()), (49, 3));
}

#[test]
fn a_ghost_wraps_around_a_torus() {
    let mut editor = editor("x = 0, y = 0, rule = B3/S23:T8,8\n!");
    editor.stamp(open("3o!")).unwrap();
    sweep(&mut editor, Tool::Draw, (3, 0), (3, 0)).unwrap();
    assert_eq!(map_of(editor.board.engine()).into_keys().collect::<Vec<_>>(), [(-4, 0), (2, 0), (3, 0)]);
}

#[test]
fn a_smaller_grid_cuts_only_when_allowed() {
    let mut editor = editor("#CXRLE Pos=100,100\nx = 9, y = 1\n9o!");
    editor.set_rule("B3/S23:T10,10", false).unwrap();
    assert!(editor.set_rule("B3/S23:T4,4", false).unwrap_err().to_string().contains("5 of its 9 cells"));
    assert_eq!(editor.board.population(), 9);
    editor.set_rule("B3/S23:T4,4", true).unwrap();
    assert_eq!(editor.board.population(), 4);
}

#[test]
fn a_saved_board_can_still_be_reset() {
    let (mut first, mut second) = (editor("b2o$2o$bo!"), editor("o!"));
    go(&mut first, 100);
    second.resume(first.saved(), true);
    assert_eq!(second.document(), first.document());
    second.reset();
    assert_eq!(second.document(), open("b2o$2o$bo!"));
}

#[test]
fn generations_can_be_typed_in_many_ways() {
    for (text, generation) in [
        ("1000000", 1_000_000),
        ("1,000,000", 1_000_000),
        (" 1 000 ", 1000),
        ("1e9", 1_000_000_000),
        ("2.5E+3", 2500),
        ("2^40", 1 << 40),
        ("+500", 600),
        ("-7", 93),
    ] {
        assert_eq!(target::parse(text, 100), Ok(generation));
    }
    for text in ["", "+", "1,5", "1.5", "1.25e1", "ten", "2^64", "1e99999", "-101", "2^"] {
        assert!(target::parse(text, 100).is_err(), "{text}");
    }
}
