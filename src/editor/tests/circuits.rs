use super::bench::*;
use crate::editor::circuits::{CircuitCommand, CircuitStatus};
use crate::editor::opening::Source;
use crate::editor::practice::LESSONS;
use crate::editor::solving::SolverCommand;
use crate::editor::tools::Brush;
use crate::editor::{Command, Question};
use crate::format::{self, Format};

const SKIP: Command = Circuit { command: CircuitCommand::SkipToAnswer };

fn flip(input: &str) -> Command {
    Circuit { command: CircuitCommand::Flip(input.to_owned()) }
}

fn built(formula: &str) -> Bench {
    let mut bench = Bench::new("o!");
    bench.run([opening(Source::Circuit(formula.to_owned()))]);
    bench
}

fn circuit(bench: &Bench) -> CircuitStatus {
    bench.status().circuit.unwrap()
}

/// The first lamp in each row.
fn table(bench: &Bench) -> String {
    let shown = |row: &Option<Vec<bool>>| row.as_ref().map_or('?', |lamps| if lamps[0] { '1' } else { '0' });
    circuit(bench).table.iter().map(shown).collect()
}

#[test]
fn the_table_fills_from_the_cells_and_begins_again_when_they_are_changed() {
    let mut bench = built("a and not b");
    bench.run([flip("a"), Step]);
    assert_eq!(table(&bench), "????");
    bench.run([SKIP, flip("b"), SKIP, flip("b"), Undo]);
    assert_eq!(table(&bench), "??10");
    bench.run([flip("b"), SKIP]);
    // A block in the lane, just past the gate.
    for cell in [(8, 8), (9, 8), (8, 9), (9, 9)] {
        bench.tap(cell);
    }
    assert_eq!(table(&bench), "????");
    bench.run([SetRule { rule: "B2/S34H".to_owned(), files: Default::default(), cut: true }]);
    assert!(bench.status().circuit.is_none() && bench.0.execute(flip("a")).is_err());
}

#[test]
fn a_switch_works_while_the_solvers_brush_is_held() {
    let mut bench = built("not a");
    bench.run([Solver { command: SolverCommand::SetBrush { brush: Some(Brush::On) } }, flip("a"), SKIP]);
    assert_eq!(table(&bench), "?0");
}

#[test]
fn switches_work_after_a_link_a_file_or_a_change_of_grid() {
    let mut bench = built("a xor b");
    let cell_size = bench.status().cell_size;
    // This moves the corner that a file's positions count from.
    bench.sweep(Tool::Draw, (-300, -300), (-298, -300));
    bench.run([flip("a"), SKIP, Step]);
    let document = bench.document();
    let linked = format::link::read(&bench.text(Question::Link)).unwrap().document;
    let on_torus = document.adapted_to(":T2000,2000").unwrap();
    let files = [(&document, Format::Rle), (&document, Format::Macrocell), (&on_torus, Format::Rle)];
    for copy in files
        .map(|(document, format)| open(&format::write(document, format).unwrap()))
        .into_iter()
        .chain([linked])
    {
        let mut bench = Bench::with(copy, hasty_clock);
        assert_eq!(bench.status().cell_size, cell_size);
        bench.run([SKIP, flip("b"), SKIP]);
        assert_eq!(table(&bench), "??10");
    }
}

#[test]
fn a_switch_leaves_the_board_alone_if_its_gun_has_gone_or_something_is_in_its_way() {
    let mut bench = built("a");
    for cell in [(4, 0), (5, 0), (4, 1), (5, 1)] {
        bench.tap(cell);
    }
    let before = bench.document();
    assert!(bench.0.execute(flip("a")).unwrap_err().to_string().contains("in its way"));
    assert_eq!(bench.document(), before);
    bench.run([SelectAll, Delete]);
    assert!(bench.0.execute(flip("a")).unwrap_err().to_string().contains("its gun"));
    assert_eq!((bench.cells(), circuit(&bench).row), (vec![], None));
}

fn lesson(title: &str) -> Bench {
    let mut bench = Bench::new("o!");
    let lesson = LESSONS.iter().position(|lesson| lesson.title == title).map(|index| index as u32);
    bench.run([Practise { lesson, attempt: None }]);
    assert!(bench.status().practice.unwrap().feedback.is_none());
    bench
}

#[test]
fn each_puzzle_needs_its_own_parts() {
    for (title, solution) in [
        ("Two gliders cancel", &["Glider 2"][..]),
        ("Stop a stream", &["Eater 1"]),
        ("Build NOT", &["Gun 3"]),
        ("Build AND", &["Eater 1", "Gun 1"]),
        ("Mend a broken gate", &["Eater 2"]),
    ] {
        let mut bench = lesson(title);
        let (sockets, mut solutions) = (bench.status().practice.unwrap().sockets, Vec::new());
        // In Gray's code, each choice is one tap from the last.
        for step in 1..1u32 << sockets.len() {
            bench.run([ToggleSocket { index: step.trailing_zeros() }]);
            let now = bench.status().practice.unwrap();
            let changed =
                now.sockets.iter().zip(&sockets).filter(|(now, was)| now.is_filled != was.is_filled);
            let changed: Vec<_> = changed.map(|(socket, _)| socket.name.clone()).collect();
            solutions.extend(now.feedback.unwrap().is_solved.then_some(changed));
        }
        assert!(solutions.iter().any(|found| found == solution), "{title}");
        assert!(solutions.iter().all(|found| solution.iter().all(|&part| found.contains(&part.to_owned()))));
    }
}

#[test]
fn a_lesson_on_switches_is_solved_when_the_lamps_have_answered() {
    for (title, inputs) in [("A glider is a signal", &["a"][..]), ("Add one and one", &["a", "b"])] {
        let mut bench = lesson(title);
        for input in inputs {
            bench.run([SKIP, flip(input)]);
            assert!(bench.status().practice.unwrap().feedback.is_none());
        }
        bench.run([SKIP]);
        assert!(bench.status().practice.unwrap().feedback.unwrap().is_solved);
    }
}

#[test]
fn only_a_large_pattern_gets_a_pace() {
    let pace = |text: &str| Bench::new(text).status().script.and_then(|script| script.pace);
    assert_eq!(
        [GLIDER, "o398$o!", "o449$o!", "o1500$o!", "o30000$o!"].map(pace),
        [None, None, Some(1), Some(8), Some(512)]
    );
}
