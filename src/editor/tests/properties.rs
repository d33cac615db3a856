use super::bench::*;
use crate::editor::board::Ownership;
use crate::editor::collisions::Wanted;
use crate::editor::grids::Grid;
use crate::editor::solving::SolverCommand;
use crate::editor::tools::Brush;
use crate::editor::tools::Mirror;
use crate::editor::{Answer, Command, Question};
use crate::pattern::PasteMode;
use crate::render::{Colouring, Look, Screen};
use crate::rule::Rule;
use proptest::prelude::*;

/// Any command, with arguments that make it likely to bite. ForgetHistory is left out, as it would end the test.
fn any_command(random: &mut fastrand::Rng) -> Command {
    let (x, y, on) = (random.f64() * 800.0, random.f64() * 600.0, random.bool());
    let rules = [
        "B36/S23",
        "/2/3",
        "345/2/4",
        "B03/S23",
        "B3/S23",
        "B3/S23:",
        "B3/S23:T20,14",
        "B3/S23:K30*,20",
        "LifeSuper",
        "WireWorld",
        "B2o/S2m34H",
        "B3/S23:T0,20",
        "R2,C0,S6-9,B7-8:T40,30",
    ];
    let patterns =
        [GLIDER, "x = 3, y = 2, rule = /2/3\nAB$.BA!", "x = 3, y = 1, rule = 345/2/4:T9,9\nABC!", "40o!"];
    let (rule, source) = (random.choice(rules).unwrap().to_owned(), source(random.choice(patterns).unwrap()));
    let tool = random.choice([Tool::Draw, Tool::Line, Tool::Select, Tool::Select, Tool::Pan]).unwrap();
    let often = [
        Press { x, y, hovers: on },
        Drag { x, y },
        Release,
        Play { generations: random.u8(1..30) as f64 },
        Step,
        Back,
        Undo,
        Identify,
        Place,
        SetTool { tool },
    ];
    let seldom = [
        Halt,
        Cancel,
        GoTo { text: random.u32(..300).to_string() },
        Scrub { generation: random.u64(..60) },
        FinishScrub,
        Reset,
        StartHere,
        LastDrawing,
        Welcome,
        Open { source: source.clone(), ownership: Ownership::Visiting, rule: None },
        Describe {
            name: "A".into(),
            author: String::new(),
            comments: "[[ LOOP 40 STOP 9 TRACK 1 0 ]]".into(),
        },
        RunScript { on },
        SetStillness { on },
        Clear,
        Randomize { density: 0.3 },
        SetRule { rule: rule.clone(), files: Default::default(), cut: on },
        SetGrid { grid: rule.parse::<Rule>().unwrap().topology.map(Grid::of), cut: on },
        EditRule { edit: crate::rule::RuleEdit::Count { survival: true, count: random.usize(..9) } },
        Solver { command: SolverCommand::SetBrush { brush: on.then_some(Brush::On) } },
        Solver { command: SolverCommand::SketchSelection },
        Solver { command: SolverCommand::FloatAnswer { source: source.clone(), in_place: on } },
        Redo,
        DismissNotice,
        SetPen { state: random.u8(..5) },
        SetMirror { mirror: if on { Mirror::Both } else { Mirror::Off } },
        Abandon,
        Hover { x, y },
        Leave,
        Arrow { dx: random.i8(-1..2), dy: random.i8(-1..2), stretch: on },
        ToggleCursor,
        ToggleCell,
        Paste { source: source.clone() },
        Stamp { source },
        Write { text: "Hi".into(), drawn: None },
        OpenGhost,
        SelectAll,
        Dismiss,
        Lift,
        Delete,
        Crop,
        Invert,
        Fill { density: 0.4 },
        Clockwise,
        Anticlockwise,
        FlipX,
        FlipY,
        NextPhase,
        PreviousPhase,
        Shrink,
        SelectObject { at: on.then_some((x, y)) },
        GoToCell { text: format!("{}, {}", random.i8(..), random.i8(-9..9)) },
        SetPasteMode {
            mode: random.choice([PasteMode::Or, PasteMode::Copy, PasteMode::Xor, PasteMode::And]).unwrap(),
        },
        Park,
        PutInPlace,
        LookAhead { generations: random.u32(..3) * 10 },
        FindPlacements { wanted: if on { Wanted::Survives } else { Wanted::Leaves("block".into()) } },
        TakePlacement { index: 0 },
        ShowEnvelope { on },
        Label { index: on.then_some(0), text: "a".repeat(random.usize(..3) * 9), position: None },
        Settle,
        SetListingObjects { on },
        Highlight { kind: on.then_some(0) },
        DropLinkedColours,
        Resize { screen: Screen { width: random.u32(300..800), height: 600, ratio: 1.0 } },
        SetLook { look: Look { dark: on, ..Look::default() } },
        Fit,
        Pan { dx: x - 400.0, dy: y - 300.0 },
        Zoom { doublings: random.f64() - 0.5, about: Some((x, y)) },
        SetAutoFit { on },
        SetExplaining { on },
        SetPlotting { on },
        SetColouring { colouring: Colouring::from_stored(random.u8(..4)) },
        SetMemoryCap { megabytes: 16 },
        Practise { lesson: (random.u8(..4) == 0).then(|| random.u32(..12)), attempt: None },
    ];
    (if random.u8(..3) == 0 { random.choice(often) } else { random.choice(seldom) }).unwrap()
}

/// A verdict must be the one that a fresh look at the present board gives.
fn check_verdict(bench: &mut Bench) {
    let Some(verdict) = bench.verdict() else { return };
    let editor = bench.0.editor();
    let (mut subject, area) = (editor.board().document(), editor.tools.settled_area());
    let is_of_selection = verdict.detail.contains("selection");
    let counts = |mut fresh: Bench| {
        fresh.run([Identify]);
        fresh.verdict().unwrap().kinds.into_iter().map(|kind| kind.title).collect::<Vec<_>>()
    };
    let shown: Vec<_> = verdict.kinds.into_iter().map(|kind| kind.title).collect();
    assert!(area.is_some() || !is_of_selection);
    if is_of_selection || shown != counts(Bench::with(subject.clone(), hasty_clock)) {
        subject.pattern = subject.pattern.clipped(area.expect("the verdict is stale"));
        assert_eq!(shown, counts(Bench::with(subject, hasty_clock)));
    }
}

proptest! {
    #![proptest_config(seeded(192))]

    #[test]
    fn any_commands_among_unfinished_jobs_leave_a_sound_board_that_undoes_to_the_start(grid in "|:T30,24", seed: u64) {
        let start = soup(&format!("B3/S23{grid}"), seed);
        let (mut bench, mut random) = (Bench::with(start.clone(), hasty_clock), fastrand::Rng::with_seed(seed));
        let mut checked = None;
        for _ in 0..80 {
            // Refusals are part of the game, and so is work that is left half done.
            bench.0.execute(any_command(&mut random)).ok();
            bench.0.work(random.choice([0.0, 0.0, 100.0, 3000.0]).unwrap()).ok();
            bench.0.paint();
            let (status, document) = (bench.status(), bench.document().checked().unwrap());
            assert_eq!(document.pattern, bench.0.editor().board().engine().snapshot().unwrap());
            assert_eq!(status.population, document.pattern.population());
            assert!((status.first..=status.end).contains(&status.generation));
            let state = Some((status.verdict, bench.0.editor().revision(), status.selection));
            if std::mem::replace(&mut checked, state) != state {
                check_verdict(&mut bench);
            }
            let Ok(Answer::Boards(boards)) = bench.0.answer(Question::Boards) else { panic!("no boards") };
            assert!(boards.iter().all(|board| crate::format::stored::read(&board.bytes).is_ok()));
        }
        for command in [Practise { lesson: None, attempt: None }, Cancel, SetPlotting { on: false }] {
            bench.begin(command);
        }
        let mut seen = Vec::new();
        while bench.status().can_undo {
            seen.push(bench.document());
            bench.run([Undo]);
        }
        assert_eq!(bench.document(), start);
        while let Some(document) = seen.pop() {
            bench.run([Redo]);
            assert_eq!(bench.document(), document);
        }
    }

    #[test]
    fn every_way_to_a_generation_gives_what_was_there(rule in any_rule(), grid in "|:T30,24", seed: u64) {
        let start = Document { generation: 0, ..soup(&(rule + &grid), seed) };
        let (mut bench, mut random) = (Bench::with(start, hasty_clock), fastrand::Rng::with_seed(seed));
        let mut seen = Vec::new();
        for _ in 0..30 {
            if random.u8(..6) == 0 {
                bench.sweep(Tool::Draw, (0, 0), (random.i64(-6..6), 2));
            }
            seen.push(bench.document());
            bench.run([Play { generations: 1.0 }]);
        }
        for generation in (0..30).rev() {
            bench.run([Back]);
            assert_eq!(bench.document(), seen[generation]);
        }
        for generation in [17, 3, 29, 12] {
            bench.run([Scrub { generation }]);
            assert_eq!(bench.document(), seen[generation as usize]);
        }
        for generation in [25, 1, 9, 28] {
            bench.go(generation);
            assert_eq!(bench.document(), seen[generation as usize]);
        }
    }

    #[test]
    fn four_turns_bring_any_selection_back(grid in "|:T24,20", seed: u64, corners in [-12..12i64, -10..10i64, -12..12i64, -10..10i64]) {
        let mut start = soup(&format!("B3/S23{grid}"), seed);
        start.pattern = start.pattern.centred().unwrap();
        let mut bench = Bench::with(start.clone(), hasty_clock);
        bench.sweep(Tool::Select, (corners[0], corners[1]), (corners[2], corners[3]));
        for _ in 0..4 {
            // One that is too long to lie across the torus is refused each time.
            bench.0.execute(Clockwise).ok();
        }
        assert_eq!(bench.document(), start);
    }

    #[test]
    fn a_grid_survives_its_form(grid in any_grid()) {
        let mut bench = Bench::new(&format!("x = 1, y = 1, rule = B3/S23{grid}\no!"));
        bench.run([SetGrid { grid: bench.status().grid, cut: false }]);
        assert!(!bench.status().can_undo);
    }
}
