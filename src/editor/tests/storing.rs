use super::bench::*;
use crate::editor::board::Ownership;
use crate::editor::opening::Source;
use crate::editor::question::StoredBoard;
use crate::editor::{Answer, Question};
use crate::format::stored;

pub fn boards(bench: &mut Bench) -> Vec<StoredBoard> {
    let Ok(Answer::Boards(boards)) = bench.0.answer(Question::Boards) else { panic!("no boards") };
    boards
}

pub fn reopening(bench: &mut Bench) -> crate::editor::Command {
    opening(Source::Stored(boards(bench).pop().unwrap().bytes))
}

#[test]
fn a_saved_board_can_still_be_reset() {
    let (mut first, mut second) = (Bench::new(R_PENTOMINO), Bench::new("o!"));
    first.go(100);
    second.run([reopening(&mut first)]);
    assert_eq!(second.document(), first.document());
    second.run([Reset]);
    assert_eq!(second.document(), open(R_PENTOMINO));
}

#[test]
fn looking_is_not_editing() {
    let mut bench = Bench::new("o!");
    bench.run([Open { source: source(GLIDER), ownership: Ownership::Visiting, rule: None }]);
    let linked = bench.status().storage.provenance;
    bench.run([
        Step,
        Back,
        Play { generations: 5.0 },
        Reset,
        Scrub { generation: 3 },
        Undo,
        Redo,
        SelectAll,
        Lift,
    ]);
    bench.run([
        Dismiss,
        Identify,
        Press { x: 9.0, y: 9.0, hovers: false },
        Abandon,
        Zoom { doublings: 1.0, about: None },
    ]);
    assert_eq!(bench.status().storage.provenance, linked);
    bench.tap((4, 4));
    assert_eq!(bench.status().storage.provenance.ownership, Ownership::Own);
}

#[test]
fn an_edited_board_that_is_replaced_is_still_stored() {
    let mut bench = Bench::new("o!");
    bench.tap((1, 0));
    bench.run([opening(source("3o!")), opening(source("4o!"))]);
    let populations = |boards: Vec<StoredBoard>| {
        boards
            .iter()
            .map(|board| stored::read(&board.bytes).unwrap().document.pattern.population())
            .collect::<Vec<_>>()
    };
    assert_eq!(populations(boards(&mut bench)), [2, 4]);
    bench.run([Practise { lesson: Some(0) }, Clear]);
    assert_eq!(populations(boards(&mut bench)), [4]);
}

#[test]
fn a_board_that_is_saved_in_the_past_keeps_its_latest_edit() {
    let (mut first, mut second) = (Bench::new("3o!"), Bench::new("o!"));
    first.go(10);
    first.sweep(Tool::Draw, (5, 5), (7, 5));
    for generation in [9, 0] {
        first.go(generation);
        second.run([reopening(&mut first)]);
        assert_eq!(second.figures(), (generation, 3));
        second.go(10);
        assert_eq!(second.figures(), (10, 6));
    }
}
