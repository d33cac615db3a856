//! The solver against brute force on tiny boxes, with each method by itself, and on known objects.

use super::finds::Found;
use super::*;
use crate::base::error::ErrorCode;
use crate::base::geometry::{Position, Rect};
use crate::rule::{Options, Rule};
use crate::testing::{CellMap, reference_step, seeded};
use base64::Engine;
use proptest::prelude::*;
use std::rc::Rc;

const SYMMETRIES: [&str; 10] = ["C1", "C2", "D2-", "D2|", "D4+", "C4", "D2/", "D2\\", "D4X", "D8"];

fn start(problem: &Problem, setup: Setup) -> Solver {
    Solver::new(problem, &Options::default(), setup, Rc::new(|| false)).unwrap()
}

/// After the smallest answer has been proved so.
fn last_report(problem: &Problem, setup: Setup) -> Report {
    let mut solver = start(problem, setup);
    while !solver.report().is_over {
        solver.work().unwrap();
    }
    solver.report().clone()
}

fn first_answer(problem: &Problem, setup: Setup) -> Option<Found> {
    let mut solver = start(problem, setup);
    while !solver.report().is_over && solver.report().best.is_none() {
        solver.work().unwrap();
    }
    solver.report().best.clone()
}

fn rows(text: &str) -> Vec<String> {
    text.split(' ').map(str::to_owned).collect()
}

fn periodic(width: u32, height: u32, period: u32, (dx, dy): (i32, i32)) -> Problem {
    Problem { kind: ProblemKind::Periodic, width, height, period, dx, dy, ..Problem::default() }
}

fn is_symmetric(name: &str, cells: &CellMap, room: Rect) -> bool {
    cells.keys().all(|&(x, y)| {
        let (column, row) = (x - room.x, y - room.y);
        let (back, up) = (room.width as i64 - 1 - column, room.height as i64 - 1 - row);
        let images = match name {
            "C1" => vec![],
            "C2" => vec![(back, up)],
            "C4" => vec![(up, column)],
            "D2-" => vec![(column, up)],
            "D2|" => vec![(back, row)],
            "D2\\" => vec![(row, column)],
            "D2/" => vec![(up, back)],
            "D4+" => vec![(column, up), (back, row)],
            "D4X" => vec![(row, column), (up, back)],
            _ => vec![(row, column), (back, row)],
        };
        images.iter().all(|(column, row)| cells.contains_key(&(room.x + column, room.y + row)))
    })
}

/// Every answer, by trying each filling of the box on the plain stepper.
fn brute_force(problem: &Problem) -> Vec<Vec<Position>> {
    let (rule, area) = (problem.rule.parse::<Rule>().unwrap(), problem.area());
    let room = area.widened(problem.margin.into());
    let locate = |(x, y): Position| rule.topology.map_or(Some((x, y)), |grid| grid.locate(x, y));
    let cells_of =
        |area: Rect| area.positions().filter_map(locate).collect::<std::collections::BTreeSet<_>>();
    let (in_room, in_area) = (cells_of(room), cells_of(area));
    let has_rows = |cells: &CellMap| {
        area.positions().all(|(x, y)| {
            problem.known(x, y).is_none_or(|on| on == cells.contains_key(&locate((x, y)).unwrap()))
        })
    };
    let is_answer = |first: &CellMap| {
        let mut run = vec![first.clone()];
        for generation in 0..problem.layers() as usize {
            if !run[generation].keys().all(|cell| in_room.contains(cell)) {
                return false;
            }
            run.push(reference_step(&run[generation], &rule, 0));
        }
        let (last, period) = (run.last().unwrap(), problem.period as i32);
        if problem.kind == ProblemKind::Predecessor {
            return has_rows(last)
                && (problem.outside == Outside::Any || last.keys().all(|cell| in_area.contains(cell)));
        }
        let repeats = |by: i32| {
            let moved =
                first.keys().map(|(x, y)| (x + (problem.dx / by) as i64, y + (problem.dy / by) as i64));
            [period, problem.dx, problem.dy].iter().all(|number| number % by == 0)
                && moved.eq(run[(period / by) as usize].keys().copied())
        };
        !first.is_empty() && has_rows(first) && repeats(1) && !(2..=period).any(repeats)
    };
    let filling = |bits: u32| {
        (0..).zip(&in_room).filter(|(bit, _)| bits >> bit & 1 == 1).map(|(_, &cell)| (cell, 1)).collect()
    };
    let fillings = (0..1 << in_room.len()).map(filling).filter(|cells: &CellMap| {
        problem.max_population.is_none_or(|most| cells.len() <= most as usize)
            && is_symmetric(&problem.symmetry, cells, room)
    });
    fillings.filter(is_answer).map(|cells| cells.into_keys().collect()).collect()
}

/// A table that is mostly death, so that small patterns can last. Some have one mirror, and some none.
fn any_map() -> impl Strategy<Value = String> {
    (any::<u64>(), 0..3).prop_map(|(seed, mirror)| {
        let mut bytes = [0u8; 64];
        for cells in 1..512usize {
            let image = match mirror {
                0 => (cells & 0o444) >> 2 | cells & 0o222 | (cells & 0o111) << 2,
                1 => (cells & 0o700) >> 6 | cells & 0o070 | (cells & 0o007) << 6,
                _ => cells,
            };
            let lives = cells.count_ones() > 1
                && fastrand::Rng::with_seed(seed ^ cells.min(image) as u64).u8(..3) == 0;
            bytes[cells / 8] |= (lives as u8) << (7 - cells % 8);
        }
        format!("MAP{}", base64::prelude::BASE64_STANDARD_NO_PAD.encode(bytes))
    })
}

fn any_rule() -> impl Strategy<Value = String> {
    prop_oneof![
        "B2?3?4?5?/S0?1?2?3?4?",
        "B(1e)?2[aceikn]{1,3}(3[aeijnr]{1,3})?/S0?(1[ce])?(2[aceikn]{1,3})?",
        "B23?/S1?2?3?4?[HV]",
        any_map(),
        any_map(),
    ]
}

fn any_rows(width: u32, height: u32, marks: &str) -> impl Strategy<Value = Vec<String>> + use<> {
    prop::collection::vec(
        prop::string::string_regex(&format!("({marks}){{{width}}}")).unwrap(),
        height as usize,
    )
}

fn any_periodic() -> impl Strategy<Value = Problem> {
    let size = prop::sample::select(vec![(3, 3), (3, 3), (4, 2), (2, 4), (3, 2), (2, 5), (5, 2)]);
    let shift = prop::sample::select(vec![
        (0, 0),
        (0, 0),
        (0, 0),
        (1, 0),
        (-1, 0),
        (0, 1),
        (0, -1),
        (1, 1),
        (1, -1),
        (0, 2),
        (-2, 0),
    ]);
    let choices = (any_rule(), 1..=4u32, shift, 0..20usize, prop::option::weighted(0.2, 1..6u32), 0..4);
    (size, choices).prop_flat_map(
        |((width, height), (rule, period, shift, symmetry, max_population, painted))| {
            let symmetry =
                SYMMETRIES[..if width == height { 10 } else { 5 }].get(symmetry).unwrap_or(&"C1").to_string();
            let problem =
                Problem { rule, symmetry, max_population, ..periodic(width, height, period, shift) };
            any_rows(width, height, if painted == 0 { r"\?|\?|\?|\?|\?|o|\." } else { r"\?" })
                .prop_map(move |rows| Problem { rows, ..problem.clone() })
        },
    )
}

fn any_predecessor() -> impl Strategy<Value = Problem> {
    let world = prop_oneof![
        (Just(String::new()), prop::sample::select(vec![(3, 3, 0), (1, 1, 1), (4, 2, 0)])),
        (
            ":(T3,3|T5,2|T3\\+1,3|P3,3|K3\\*,3|C3,3|S3)",
            prop::sample::select(vec![(2, 2, 0), (2, 2, 2), (2, 1, 2)])
        ),
    ];
    (any_rule(), world, 1..=2u32, any::<bool>()).prop_flat_map(
        |(rule, (grid, (width, height, margin)), generations, is_open)| {
            let outside = if is_open { Outside::Any } else { Outside::Dead };
            let problem = Problem {
                rule: rule + &grid,
                x: -1,
                y: -1,
                margin,
                generations,
                outside,
                ..Problem::default()
            };
            any_rows(width, height, r"o|\.|\.|\?").prop_map(move |rows| Problem { rows, ..problem.clone() })
        },
    )
}

/// Each thread has one method, which must reach the smallest answer and prove it so by itself.
fn agrees_with_brute_force(problem: &Problem, threads: [usize; 3]) -> Result<(), TestCaseError> {
    let answers = brute_force(problem);
    for thread in threads {
        let report = last_report(problem, Setup { thread, threads: 6, ..Setup::default() });
        let best = report.best.map(|best| best.cells);
        prop_assert!(report.is_proved && best.as_ref().is_none_or(|best| answers.contains(best)));
        prop_assert_eq!(best.map(|best| best.len()), answers.iter().map(Vec::len).min(), "thread {}", thread);
    }
    Ok(())
}

proptest! {
    #![proptest_config(seeded(120))]

    #[test]
    fn periodic_patterns_are_those_of_brute_force(problem in any_periodic()) {
        agrees_with_brute_force(&problem, [0, 1, 2])?;
    }

    #[test]
    fn predecessors_are_those_of_brute_force(problem in any_predecessor()) {
        agrees_with_brute_force(&problem, [0, 1, 5])?;
    }
}

#[test]
fn a_glider_is_found_in_each_direction_by_each_method() {
    for (shift, thread) in [(1, 1), (1, -1), (-1, 1), (-1, -1)].into_iter().zip([0, 0, 0, 1]) {
        let report = last_report(&periodic(4, 4, 4, shift), Setup { thread, threads: 2, ..Setup::default() });
        assert_eq!(report.best.unwrap().cells.len(), 5);
    }
}

#[test]
fn boxes_grow_until_one_has_an_answer() {
    let found = first_answer(&Problem { grow: true, ..periodic(0, 0, 4, (2, 0)) }, Setup::default()).unwrap();
    assert!(found.problem.width >= 6 && !found.problem.grow);
    let target = Problem { rows: rows("o...o ooooo o...o"), grow: true, ..Problem::default() };
    assert!(first_answer(&target, Setup::default()).unwrap().problem.margin > 0);
}

#[test]
fn the_next_answer_is_another_object() {
    let mut earlier = Vec::new();
    while let Some(found) =
        first_answer(&periodic(3, 3, 1, (0, 0)), Setup { earlier: earlier.clone(), ..Setup::default() })
    {
        earlier.push(found.cells);
    }
    let mut populations: Vec<_> = earlier.iter().map(Vec::len).collect();
    populations.sort_unstable();
    assert_eq!(populations, [4, 4, 5, 6], "the block, the tub, the boat and the ship");
}

#[test]
fn only_a_target_without_any_parent_is_an_orphan() {
    let cramped = last_report(&Problem { rows: rows("o"), ..Problem::default() }, Setup::default());
    assert!(cramped.is_proved && !cramped.is_orphan && cramped.best.is_none());
    let on_torus =
        Problem { rule: "B3/S23:T2,2".to_owned(), rows: rows("o"), grow: true, ..Problem::default() };
    let report = last_report(&on_torus, Setup::default());
    assert!(report.is_proved && report.is_whole_grid && !report.is_orphan && report.best.is_none());
    // Where only a lone cell lives, and none is born, no two live cells can be neighbours.
    let pair = Problem { rule: "B/S0".to_owned(), rows: rows("oo"), grow: true, ..Problem::default() };
    assert!(last_report(&pair, Setup::default()).is_orphan);
}

#[test]
fn a_full_memory_is_no_proof() {
    let large = Problem { rows: rows("o"), margin: 30, ..Problem::default() };
    let report = last_report(&large, Setup { megabytes: 1, ..Setup::default() });
    assert!(!report.is_proved && report.ruled_out.is_none());
}

#[test]
fn bad_problems_are_refused_with_their_cause() {
    let under = |rule: &str| Problem { rule: rule.to_owned(), ..periodic(4, 4, 1, (0, 0)) };
    for (problem, code, cause) in [
        (under("/2/3"), ErrorCode::Unsupported, "Brian’s Brain has 3 states"),
        (under("Bosco’s rule"), ErrorCode::Unsupported, "Bosco’s rule looks beyond"),
        (under("B03/S23"), ErrorCode::Unsupported, "B03/S23 gives birth in empty space"),
        (Problem { symmetry: "C4".to_owned(), ..periodic(4, 5, 1, (0, 0)) }, ErrorCode::Argument, "square"),
        (Problem { rows: rows("oo o"), ..Problem::default() }, ErrorCode::Argument, "Row 2 has 1"),
        (Problem { rows: rows("oé"), ..Problem::default() }, ErrorCode::Argument, "'é'"),
        (periodic(u32::MAX, u32::MAX, u32::MAX, (0, 0)), ErrorCode::Limit, "50,000"),
    ] {
        let error =
            Solver::new(&problem, &Options::default(), Setup::default(), Rc::new(|| false)).err().unwrap();
        assert!(error.code() == code && error.to_string().contains(cause), "{error}");
    }
}
