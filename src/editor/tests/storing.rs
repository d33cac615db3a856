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
    bench.run([Practise { lesson: Some(0), attempt: None }, Clear]);
    assert_eq!(populations(boards(&mut bench)), [4]);
}

#[test]
fn a_board_that_is_saved_in_the_past_keeps_every_edit() {
    let (mut first, mut second) = (Bench::new("3o!"), Bench::new("o!"));
    for (generation, row) in [(100, 5), (200, 10)] {
        first.go(generation);
        first.sweep(Tool::Draw, (5, row), (7, row));
    }
    for generation in [250, 150, 50, 0] {
        first.go(generation);
        second.run([reopening(&mut first)]);
        assert_eq!(second.document(), first.document());
        for figures in [(100, 6), (99, 3), (200, 9), (199, 6)] {
            second.go(figures.0);
            assert_eq!(second.figures(), figures);
        }
    }
}

fn reloaded(bench: &mut Bench) -> Bench {
    let (source, mut again) = (Source::Stored(boards(bench).pop().unwrap().bytes), Bench::new("o!"));
    again.run([Open { source, ownership: Ownership::Own, rule: None }]);
    again
}

#[test]
fn after_a_reload_reset_warns_only_of_edits_that_were_made() {
    let mut bench = Bench::new("2o!");
    bench.tap((2, 0));
    bench.go(10);
    let mut again = reloaded(&mut bench);
    again.run([Reset]);
    assert_eq!((again.figures(), again.warning()), ((0, 3), None));
    bench.tap((8, 8));
    bench.go(20);
    let mut again = reloaded(&mut bench);
    again.run([Reset]);
    assert!(again.warning().is_some());
    again.run([LastDrawing]);
    assert_eq!(again.figures(), (10, 4));
}

/// The populations of the boards with work in them that the page is given to store apart from the present one.
fn left_behind(bench: &mut Bench) -> Vec<u128> {
    let mut boards = boards(bench);
    let present = boards.pop().unwrap().provenance.record;
    boards.retain(|board| board.holds_work && board.provenance.record != present);
    boards.iter().map(|board| stored::read(&board.bytes).unwrap().document.pattern.population()).collect()
}

#[test]
fn whatever_replaces_a_drawing_leaves_it_to_be_stored() {
    let life = || SetRule { rule: "B3/S23".into(), files: Default::default(), cut: true };
    let replacements = [
        vec![Clear],
        vec![Randomize { density: 0.5 }, Randomize { density: 0.4 }, Clear],
        vec![SelectAll, Delete],
        vec![SelectAll, Fill { density: 0.5 }],
        vec![Select { area: (0, 0, 1, 1) }, Crop],
        vec![life()],
        vec![Step, StartHere],
    ];
    for commands in replacements {
        let mut bench = Bench::new("x = 4, y = 1, rule = WireWorld\n4C!");
        bench.run([SetPen { state: 3 }]);
        bench.tap((4, 0));
        bench.run(commands.clone());
        assert_eq!(left_behind(&mut bench), [5], "{commands:?}");
        while bench.status().storage.provenance.record != bench.status().storage.provenance.board {
            bench.run([Undo]);
        }
        assert_eq!((left_behind(&mut bench), bench.figures().1), (vec![], 5), "{commands:?}");
    }
}

#[test]
fn dropping_later_edits_leaves_them_to_be_stored() {
    for commands in [vec![Reset], vec![Back, Step], vec![Back, SelectAll, Invert]] {
        let mut bench = Bench::new("2o$o!");
        bench.go(10);
        bench.tap((8, 8));
        bench.run(commands);
        assert_eq!(left_behind(&mut bench).len(), 1);
    }
}

#[test]
fn a_rule_that_would_erase_cells_needs_leave() {
    let life = |cut| SetRule { rule: "B3/S23".into(), files: Default::default(), cut };
    let mut circuit = Bench::new("x = 4, y = 1, rule = WireWorld\nA3C!");
    let refusal = circuit.0.execute(life(false)).unwrap_err();
    assert_eq!(refusal.to_string(), "Life has fewer states, so 3 cells would be erased.");
    let mut sparks = Bench::new("x = 2, y = 1, rule = /2/3\nAB!");
    sparks.run([life(false)]);
    assert_eq!(sparks.warning().unwrap(), "Life has fewer states, so 1 dying cell went.");
}

#[test]
fn what_is_built_on_a_classic_is_not_its_discoverers() {
    let mut bench = Bench::new("o!");
    bench.run([opening(Source::Gallery("Snark".into())), Step]);
    let credit = bench.document().about.author.clone();
    bench.tap((0, 0));
    bench.run([SelectAll]);
    let post = bench.text(Question::Post);
    assert!(post.contains("#N Built on Snark\n") && !post.contains("#O") && post.contains(&credit), "{post}");
    bench.run([Undo]);
    assert_eq!((bench.status().name, &bench.document().about.author), ("Snark".to_owned(), &credit));
}
