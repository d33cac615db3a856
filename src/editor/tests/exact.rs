use super::bench::*;
use crate::editor::opening::Source;
use crate::editor::tools::parse_position;
use crate::editor::{Answer, Question};
use crate::pattern::{Cells, PasteMode};
use proptest::prelude::*;

fn labels(bench: &mut Bench) -> Vec<(String, i64, i64)> {
    let Ok(Answer::Labels(labels)) = bench.0.answer(Question::Labels) else { panic!("no labels") };
    labels.into_iter().map(|label| (label.text, label.x, label.y)).collect()
}

#[test]
fn positions_are_read_as_people_type_them() {
    for text in ["12,-7", " 12  -7 ", "(12; −7)", "x=12, y=-7", "[+12, -7]", "X: 12 Y: -7"] {
        assert_eq!(parse_position(text).unwrap(), (12, -7), "{text}");
    }
    for text in ["", "12", "1,000, 7", "y=1 x=2", "1.5, 2", "0, 9223372036854775807"] {
        assert!(parse_position(text).is_err(), "{text}");
    }
}

#[test]
fn a_double_click_selects_one_whole_object_in_any_phase() {
    for (name, period) in [("Pulsar", 3), ("Lightweight spaceship", 4), ("Pentadecathlon", 15), ("Beacon", 2)]
    {
        let mut bench = Bench::new(GLIDER);
        bench.run([opening(Source::Gallery(name.into())), Stamp { source: source("2o$2o!") }]);
        bench.run([GoToCell { text: "0, 20".into() }, Place, Dismiss]);
        for _ in 0..period {
            let object = bench.document().pattern.erased(Rect::new(0, 20, 2, 2));
            let cell = *map_of(&object).keys().next().unwrap();
            let at = Some(bench.point(cell));
            bench.run([SelectObject { at }]);
            assert_eq!(bench.0.editor().tools.selected_area(), object.bounds(), "{name}");
            bench.run([Step]);
        }
    }
}

#[test]
fn cells_that_explode_by_themselves_are_selected_and_have_no_earlier_phase() {
    for rule in ["B2/S", "R2,C0,M1,S5..9,B5..7,NM:T60,40"] {
        let mut bench = Bench::new(&format!("x = 3, y = 3, rule = {rule}\n3o$3o$2o!"));
        let pattern = bench.document().pattern;
        let at = Some(bench.point(*map_of(&pattern).keys().next().unwrap()));
        bench.run([SelectObject { at }]);
        assert_eq!(bench.0.editor().tools.selected_area(), pattern.bounds(), "{rule}");
        assert!(bench.0.execute(PreviousPhase).is_err(), "{rule}");
    }
}

#[test]
fn a_selection_shrinks_and_steps_by_itself() {
    let mut bench =
        Bench::new(&format!("#CXRLE Pos=0,0\nx = 3, y = 12\n{}9$3o!", &GLIDER[..GLIDER.len() - 1]));
    let start = bench.cells();
    bench.sweep(Tool::Select, (-2, -2), (5, 5));
    bench.run([Shrink]);
    assert_eq!(bench.status().area, Some((0, 0, 3, 3)));
    bench.run([NextPhase, NextPhase, NextPhase, NextPhase]);
    let moved = |by: i64| {
        start
            .iter()
            .map(|&(x, y)| if y < 9 { (x + by, y + by) } else { (x, y) })
            .collect::<std::collections::BTreeSet<_>>()
    };
    assert_eq!((bench.cells().into_iter().collect(), bench.figures().0), (moved(1), 0));
    bench.run([(); 8].map(|()| PreviousPhase));
    assert_eq!(moved(-1), bench.cells().into_iter().collect());
}

#[test]
fn what_does_not_repeat_steps_back_only_as_far_as_it_came() {
    let mut bench = Bench::new(GLIDER);
    bench.run([Stamp { source: source(R_PENTOMINO) }, Clockwise]);
    let cells = |bench: &mut Bench| bench.0.editor().tools.ghost().unwrap().cells.centred().unwrap();
    let start = cells(&mut bench);
    bench.run([
        NextPhase,
        NextPhase,
        FlipX,
        GoToCell { text: "40 40".into() },
        PreviousPhase,
        FlipX,
        PreviousPhase,
    ]);
    assert_eq!(cells(&mut bench), start);
    assert!(bench.0.execute(PreviousPhase).unwrap_err().to_string().contains("no earlier phase"));
}

#[test]
fn a_copy_is_pasted_in_place_in_any_mode() {
    for (mode, population) in
        [(PasteMode::Or, 7), (PasteMode::Copy, 6), (PasteMode::Xor, 3), (PasteMode::And, 5)]
    {
        let mut bench =
            Bench::new(&format!("#CXRLE Pos=70,-9\nx = 9, y = 3\n8bo{}", GLIDER.replacen("bo", "", 1)));
        bench.tap((71, -9));
        bench.sweep(Tool::Select, (70, -9), (72, -7));
        let copied = bench.text(Question::Copy);
        bench.tap((71, -9));
        bench.tap((70, -9));
        bench.run([
            Paste { source: source(&copied) },
            PutInPlace,
            Hover { x: 1.0, y: 1.0 },
            SetPasteMode { mode },
            Place,
        ]);
        assert_eq!(bench.figures().1, population, "{mode:?}");
    }
}

#[test]
fn labels_are_added_moved_and_removed_as_script_commands() {
    let mut bench =
        Bench::new(&format!("#CXRLE Pos=5,5\n#C Hello [[ GPS 9 LABELT 5 9 0 ]]\nx = 3, y = 3\n{GLIDER}"));
    let (start, text) = (bench.document(), "a \"b\" ]] <i> STOP 3");
    bench.run([Label { index: None, text: text.into(), position: Some("4, 7".into()) }]);
    assert!(bench.document().about.comments[0].starts_with("[[ LABEL -1 2 "));
    bench.sweep(Tool::Select, (4, 7), (6, 4));
    assert_eq!((labels(&mut bench), bench.status().selection), (vec![(text.to_owned(), 6, 4)], None));
    let saved = bench.text(Question::Copy);
    assert_eq!(labels(&mut Bench::new(&saved)), labels(&mut bench));
    bench.run([Label { index: Some(0), text: "c\\".into(), position: Some("0 0".into()) }]);
    assert_eq!(labels(&mut bench), [("c\\ ".to_owned(), 0, 0)]);
    bench.run([Label { index: Some(0), text: String::new(), position: None }]);
    assert_eq!(bench.document(), start);
    bench.run([Undo]);
    assert_eq!(labels(&mut bench).len(), 1);
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn the_envelope_is_every_cell_that_has_been_alive(rule in any_rule(), grid in "|:T30,24", seed: u64) {
        let mut bench = Bench::with(Document { generation: 0, ..soup(&(rule + &grid), seed) }, hasty_clock);
        let mut ever = vec![std::collections::BTreeSet::new()];
        for generation in 0..20 {
            let mut cells = ever[generation].clone();
            cells.extend(bench.cells());
            if generation == 7 {
                bench.sweep(Tool::Draw, (0, 0), (5, 2));
                cells.extend(bench.cells());
            }
            ever.push(cells);
            bench.run([Step]);
        }
        bench.run([ShowEnvelope { on: true }]);
        for generation in [19, 4, 12] {
            bench.go(generation as u64);
            let layers = bench.0.editor().envelope.as_ref().unwrap().layers();
            let shown = layers.into_iter().flat_map(|cells: &dyn Cells| map_of(cells).into_keys());
            assert_eq!(ever[generation + 1], shown.collect());
        }
    }
}
