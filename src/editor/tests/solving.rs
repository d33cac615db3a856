//! The solver on the board: earlier boards, and the sketch.

use super::bench::*;
use crate::editor::opening::Source;
use crate::editor::solving::{Posed, SolverCommand};
use crate::editor::tools::Brush;
use crate::editor::{Answer, Question};
use crate::{Options, Outcome, solve};

fn pose(bench: &mut Bench, generations: Option<u32>) -> Posed {
    let Ok(Answer::Posed(posed)) = bench.0.answer(Question::Posed { generations }) else {
        panic!("no problem")
    };
    posed
}

/// As the page does it, but on this thread.
fn float_earlier(bench: &mut Bench, generations: u32) {
    let Posed { problem, origin, target } = pose(bench, Some(generations));
    let Ok(Outcome::Found(found)) = solve(&problem, Options::default(), || false) else {
        panic!("no answer")
    };
    let cells = found.live_cells().map(|(x, y, _)| (x as i32, y as i32)).collect();
    let question = Question::Solved { cells, origin, rule: problem.rule, files: Default::default() };
    let Ok(Answer::Solved(bytes)) = bench.0.answer(question) else { panic!("not stored") };
    bench.run([Solver {
        command: SolverCommand::FloatEarlier { source: Source::Stored(bytes), target: target.unwrap() },
    }]);
}

#[test]
fn an_earlier_board_plays_to_its_target_and_stops_there_on_any_grid_and_far_out() {
    for header in [
        "x = 3, y = 3, rule = B3/S23:T7,6",
        "x = 3, y = 3, rule = B3/S23:K8*,7",
        "#CXRLE Pos=-1,900000000000\nx = 3, y = 3, rule = B3/S23:T9,0",
        "#CXRLE Pos=4000000000000000,-77 Gen=5\nx = 3, y = 3, rule = B2o/S2m34H",
        "x = 3, y = 3, rule = LifeHistory",
    ] {
        let mut bench = Bench::new(&format!("{header}\n{R_PENTOMINO}"));
        let before = bench.document();
        // The second time, the first answer stands for the target.
        float_earlier(&mut bench, 1);
        float_earlier(&mut bench, 2);
        assert_eq!(bench.document(), before);
        bench.run([Place, Play { generations: 50.0 }]);
        assert_eq!(bench.figures().0, 2, "{header}");
        assert_eq!(bench.document().without_trails().pattern, before.pattern, "{header}");
        bench.run([Undo, Undo]);
        assert_eq!(bench.document(), before);
    }
}

#[test]
fn cells_beside_a_selection_stay_unless_they_would_spoil_it() {
    for (gap, stays) in [(20, true), (1, false)] {
        let mut bench =
            Bench::new(&format!("#CXRLE Pos=0,0\nx = 30, y = 3\nb2o{gap}b2o$2o{}b2o$bo!", gap + 1));
        bench.run([Select { area: (0, 0, 3, 3) }]);
        float_earlier(&mut bench, 1);
        assert_eq!(bench.status().notice.is_none(), stays);
        bench.run([Place, Step]);
        assert_eq!(bench.figures(), (1, if stays { 9 } else { 5 }));
    }
}

#[test]
fn a_brush_paints_the_sketch_and_not_the_board() {
    let mut bench = Bench::new(GLIDER);
    let rows = vec!["??".to_owned(); 2];
    bench.run([SolverCommand::SetSketch { rows, at: Some((0, 0)) }].map(|command| Solver { command }));
    for (brush, cell) in [(Brush::On, (0, 0)), (Brush::Off, (2, 1)), (Brush::On, (1, 0)), (Brush::On, (1, 0))]
    {
        bench.run([Solver { command: SolverCommand::SetBrush { brush: Some(brush) } }]);
        let (x, y) = bench.point(cell);
        bench.run([Press { x, y, hovers: true }, Release]);
    }
    assert_eq!(pose(&mut bench, None).problem.rows, ["o??", "??."]);
    bench.run([Undo]);
    assert_eq!(pose(&mut bench, None).problem.rows, ["oo?", "??."]);
    assert_eq!(bench.document().pattern, open(GLIDER).pattern);
}

#[test]
fn the_offer_to_make_room_for_an_answer_goes_with_the_answer() {
    let mut bench = Bench::new(GLIDER);
    bench.run([Solver { command: SolverCommand::FloatAnswer { source: source(GLIDER), in_place: true } }]);
    assert_eq!(bench.warning().as_deref(), Some("The answer lies over other cells."));
    bench.run([Dismiss]);
    assert_eq!(bench.warning(), None);
}
