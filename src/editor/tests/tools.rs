use super::bench::*;
use crate::editor::Question;
use crate::editor::board::Ownership;
use crate::editor::tools::Mirror;

fn empty_torus(width: u32, height: u32) -> Bench {
    Bench::new(&format!("x = 0, y = 0, rule = B3/S23:T{width},{height}\n!"))
}

#[test]
fn a_stroke_has_no_gaps_and_holds_time_still() {
    let mut bench = empty_torus(24, 20);
    bench.hold(Tool::Draw, (-10, -3), (9, 4));
    bench.run([Play { generations: 1.0 }, Release]);
    assert_eq!(bench.figures(), (0, 20));
    bench.tap((-10, -3));
    assert_eq!(bench.figures(), (0, 19));
}

#[test]
fn drawing_is_exact_far_from_the_origin() {
    let mut bench = Bench::new("#CXRLE Pos=1152921504606846977,-1152921504606846977\nx = 1, y = 1\no!");
    let far = (1 << 60) + 1;
    bench.sweep(Tool::Draw, (far + 1, -far), (far + 2, -far));
    assert_eq!(bench.document().pattern.bounds(), Some(Rect::new(far, -far, 3, 1)));
}

#[test]
fn a_line_is_straight_wherever_the_pointer_has_been() {
    let mut bench = empty_torus(24, 20);
    bench.hold(Tool::Line, (0, 0), (-5, 7));
    let (x, y) = bench.point((2, 2));
    bench.run([Drag { x, y }, Release]);
    assert_eq!(bench.cells(), [(0, 0), (1, 1), (2, 2)]);
}

#[test]
fn mirrors_stand_in_the_middle_of_the_grid() {
    let mut bench = empty_torus(10, 9);
    bench.run([SetMirror { mirror: Mirror::Both }]);
    bench.tap((2, 3));
    assert_eq!(bench.cells(), [(-3, -3), (-3, 3), (2, -3), (2, 3)]);
}

#[test]
fn text_becomes_cells_or_names_the_letter_that_cannot() {
    let mut bench = empty_torus(24, 20);
    bench.run([Write { text: "hi".into(), drawn: None }, Place]);
    assert!(bench.text(Question::Copy).ends_with("o3bob3o$o3bo2bo$o3bo2bo$5o2bo$o3bo2bo$o3bo2bo$o3bob3o!\n"));
    bench.run([Clear, Write { text: "Ann Lee".into(), drawn: None }, Place]);
    assert_eq!(bench.document().pattern.bounds().map(|bounds| (bounds.width, bounds.height)), Some((17, 17)));
    assert!(bench.0.execute(Write { text: "a☃".into(), drawn: None }).unwrap_err().to_string().contains('☃'));
    for line in include_str!("../tools/font.txt").lines() {
        let rows: Vec<_> = line.split(' ').skip(1).collect();
        assert!(rows.len() == 7 && rows.iter().all(|row| row.len() == rows[0].len()), "{line}");
    }
}

#[test]
fn the_start_of_a_pinch_changes_nothing() {
    let mut bench = Bench::new(R_PENTOMINO);
    bench.begin(GoTo { text: "500".into() });
    let revision = bench.status().storage.revision;
    bench.hold(Tool::Draw, (5, 5), (6, 5));
    bench.0.work(100.0).unwrap();
    bench.begin(Abandon);
    assert_eq!(bench.status().storage.revision, revision);
    bench.finish().unwrap();
    assert_eq!(bench.figures(), (500, 174));

    bench.run([Zoom { doublings: -20.0, about: None }, Press { x: 9.0, y: 9.0, hovers: false }, Abandon]);
    bench.begin(Press { x: 9.0, y: 9.0, hovers: false });
    assert!(bench.0.execute(Release).unwrap_err().to_string().contains("Zoom in"));
}

#[test]
fn a_selection_turns_about_its_middle() {
    let mut bench = Bench::new("4o$o!");
    bench.run([SelectAll, Clockwise]);
    assert!(bench.text(Question::Copy).ends_with("2o$bo$bo$bo!\n"));
}

#[test]
fn a_stamp_wraps_around_a_torus_and_stays_for_more() {
    let mut bench = empty_torus(8, 8);
    bench.run([Stamp { source: source("3o!") }]);
    bench.tap((3, 0));
    assert_eq!(bench.cells(), [(-4, 0), (2, 0), (3, 0)]);
    bench.tap((0, 2));
    bench.run([Dismiss]);
    assert_eq!((bench.figures(), bench.status().ghost.is_none()), ((0, 6), true));
}

#[test]
fn a_ghost_lands_with_the_states_that_the_rule_has() {
    let mut bench = Bench::new("o!");
    bench.run([
        SetRule { rule: "/2/3".into(), files: Default::default(), cut: false },
        Stamp { source: source("x = 4, y = 1, rule = /2/3\nA2BA!") },
    ]);
    bench.run([Undo, Place]);
    assert_eq!((bench.figures(), bench.document().pattern.last_state()), ((0, 3), 1));
    bench.run([SetRule { rule: "/2/3".into(), files: Default::default(), cut: false }, Place]);
    assert_eq!((bench.figures(), bench.document().pattern.last_state()), ((0, 4), 2));
}

#[test]
fn a_ghost_appears_in_view_and_goes_back_when_the_mouse_leaves() {
    let mut bench = Bench::new("o!");
    bench.tap((1, 0));
    bench.run([ToggleCursor, Pan { dx: 5000.0, dy: 0.0 }, Paste { source: source("2o$2o!") }]);
    let appeared = bench.0.editor().tools.ghost().unwrap().rect;
    assert!(bench.in_view().encloses(appeared) && !bench.in_view().contains(0, 0));
    bench.run([Hover { x: 400.0, y: 590.0 }, Leave, Place]);
    assert_eq!(bench.document().pattern.clipped(appeared).population(), 4);
}

#[test]
fn a_cell_out_of_sight_is_never_toggled() {
    let mut bench = Bench::new("o!");
    bench.run([ToggleCursor, Pan { dx: 5000.0, dy: 0.0 }, ToggleCell]);
    assert_eq!(bench.cells(), [(0, 0)]);
    bench.run([ToggleCell]);
    let (x, y) = bench.cells()[1];
    assert!(bench.in_view().contains(x, y));
}

#[test]
fn copy_clear_and_paste_keeps_the_grid() {
    let mut bench = Bench::new(&format!("#CXRLE Pos=3,4\nx = 3, y = 3, rule = B3/S23:T20,20\n{GLIDER}"));
    let before = bench.document();
    bench.run([SelectAll]);
    let copied = bench.text(Question::Copy);
    bench.run([Clear, Paste { source: source(&copied) }]);
    assert_eq!((bench.document(), bench.status().storage.provenance.ownership), (before, Ownership::Own));
    bench.run([Clear, Paste { source: source(GLIDER) }]);
    assert!(bench.warning().unwrap().contains("infinite plane"));
}

#[test]
fn a_smaller_grid_cuts_only_when_allowed() {
    let mut bench = Bench::new("#CXRLE Pos=100,100\nx = 9, y = 1\n9o!");
    let grid = |size: &str, cut| SetRule { rule: format!("B3/S23:T{size}"), files: Default::default(), cut };
    bench.run([grid("10,10", false)]);
    assert!(bench.0.execute(grid("4,4", false)).unwrap_err().to_string().contains("5 of its 9 cells"));
    assert_eq!(bench.figures(), (0, 9));
    bench.run([grid("4,4", true)]);
    assert_eq!(bench.figures(), (0, 4));
}
