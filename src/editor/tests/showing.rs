use super::bench::*;
use crate::ErrorCode;
use crate::editor::opening::Source;
use crate::editor::{Answer, Question};
use crate::format::view::OwnColours;
use crate::format::{link, stored};
use crate::render::{Look, Shot};

const OWN: OwnColours =
    OwnColours { background: Some(0x102030), cells: Some(0xffee00), trail: Some(0xff0080) };

#[test]
fn a_gif_loops_only_if_nothing_comes_into_it() {
    let period = |glider: &str| {
        let mut bench = Bench::new(&format!("{glider}12$14b2o$14b2o!"));
        bench.sweep(Tool::Select, (12, 12), (17, 17));
        let export = bench.export(PictureArea::Selection, Shot { frames: 60, ..Shot::default() });
        let repeat = export.find_loop().unwrap();
        let gif = export.gif(repeat.as_ref()).unwrap();
        (
            repeat.map(|repeat| repeat.frames),
            gif::DecodeOptions::new().read_info(&gif[..]).unwrap().into_iter().count(),
        )
    };
    assert_eq!(period("bo$2bo$3o"), (None, 60));
    assert_eq!(period("3o$o$bo"), (Some(1), 1));
}

#[test]
fn a_recording_keeps_to_the_memory_cap() {
    let mut bench = Bench::new("x = 4, y = 3, rule = B2/S\n2obo$b3o$o!");
    bench.0.editor().memory_cap = 1 << 18;
    let export = bench.export(PictureArea::View, Shot { frames: 10, step: 100, ..Shot::default() });
    assert_eq!(export.gif(None).unwrap_err().code(), ErrorCode::Memory);
}

#[test]
fn a_picture_has_the_trails_of_the_board_in_its_own_colours() {
    let mut bench = Bench::new(GLIDER);
    bench.run([SetLook { look: Look { own: OWN, ..Look::default() } }]);
    for _ in 0..2 {
        bench.0.paint();
        bench.run([Step]);
    }
    bench.0.paint();
    let picture = bench.export(PictureArea::View, Shot::default()).preview().unwrap().picture;
    let (pixels, _) = picture.rgba.as_chunks::<4>();
    for colour in [[0x10, 0x20, 0x30, 255], [0xff, 0xee, 0, 255], [157, 13, 95, 255]] {
        assert!(pixels.iter().filter(|&&pixel| pixel == colour).count() > 500, "{colour:?}");
    }
}

#[test]
fn own_colours_travel_in_a_link_and_give_way_to_the_visitors_choice() {
    for own in [OWN, OwnColours { trail: Some(0), ..OwnColours::default() }] {
        let mut sender = Bench::new(GLIDER);
        sender.run([SetLook { look: Look { own, ..Look::default() } }]);
        assert_eq!(sender.0.editor().saved().view.unwrap().colours, OwnColours::default());
        let Ok(Answer::Link(sent)) = sender.0.answer(Question::Link) else { panic!("no link") };
        let linked = opening(Source::Stored(stored::write(&link::read(&sent.fragment).unwrap()).into()));
        for leave in [DropLinkedColours, Welcome, opening(source(GLIDER))] {
            let mut visitor = Bench::new(R_PENTOMINO);
            visitor.run([linked.clone(), SetLook { look: Look { dark: true, ..Look::default() } }]);
            assert_eq!(visitor.status().look.own, own);
            assert_eq!(visitor.0.editor().saved().view.unwrap().colours, own);
            visitor.run([leave]);
            assert_eq!(visitor.status().look, Look { dark: true, ..Look::default() });
        }
    }
}

#[test]
fn ambient_play_goes_on_in_flat_memory_and_is_one_step_for_undo() {
    let gun = crate::gallery::find("Gosper glider gun").unwrap().document();
    for document in [open("x = 2, y = 1, rule = B3/S23:T24,20\n2o!"), open(GLIDER), gun] {
        let mut bench = Bench::with(document, hasty_clock);
        bench.run([ToggleCursor, ToggleCell, SetAutoFit { on: true }, SetAmbient { on: true }]);
        let (drawn, mut sowings) = (bench.status().storage.provenance, std::collections::BTreeSet::new());
        for _ in 0..1500 {
            bench.run([Play { generations: 4.0 }]);
            bench.0.paint();
            sowings.insert(bench.status().storage.provenance.edition);
            let bounds = bench.0.editor().board().universe().bounds().unwrap_or_default();
            assert!(bench.status().cue.is_none() && bounds.width.max(bounds.height) < 800);
        }
        assert!(sowings.len() > 4, "{}", sowings.len());
        let stored = bench.0.editor().take_boards_to_store();
        assert_eq!((stored.len(), stored[0].provenance), (2, drawn));
        bench.run([Undo]);
        assert_eq!((bench.status().storage.provenance, bench.status().generation), (drawn, 0));
    }
}
