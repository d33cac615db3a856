use super::bench::*;
use crate::ErrorCode;

const SEEDS: &str = "x = 4, y = 3, rule = B2/S\n2obo$b3o$o!";

#[test]
fn work_about_a_board_ends_with_it() {
    let changes = [opening(source(GLIDER)), Clear, Randomize { density: 0.2 }, ToggleCell, Step, Undo];
    for (inquiry, change) in
        [Settle, Identify].iter().flat_map(|inquiry| changes.iter().map(move |change| (inquiry, change)))
    {
        let mut bench = Bench::with(soup("B3/S23:T64,64", 3), hasty_clock);
        bench.run([Step, ToggleCursor]);
        bench.begin(inquiry.clone());
        bench.0.work(50.0).unwrap();
        assert!(bench.status().busy.is_some());
        bench.run([change.clone()]);
        let status = bench.status();
        assert!(status.verdict.is_none() && status.generation <= 2, "{inquiry:?}, {change:?}");
    }
}

#[test]
fn a_verdict_ends_with_its_selection() {
    let mut bench = Bench::new("3o5b2o$8b2o!");
    bench.sweep(Tool::Select, (0, -1), (3, 1));
    bench.run([Identify]);
    assert_eq!(bench.verdict().unwrap().headline, "Blinker");
    bench.run([SelectAll]);
    assert!(bench.verdict().is_none());
}

#[test]
fn a_board_that_has_settled_says_when_it_did() {
    for (from, stops_at) in [(0, 1103), (700, 1103), (2000, 2000)] {
        let mut bench = Bench::new(R_PENTOMINO);
        bench.go(from);
        bench.run([Settle]);
        assert_eq!(bench.verdict().unwrap().headline, "Settled at generation 1,103");
        assert_eq!(bench.figures(), (stops_at, 116));
    }
    let mut bench = Bench::new("#CXRLE Gen=2000\nx = 3, y = 1\n3o!");
    bench.run([Settle]);
    assert_eq!(bench.verdict().unwrap().headline, "Already settled by generation 2,000");
}

#[test]
fn a_gun_is_named_by_identify_and_stops_the_wait_for_calm() {
    for inquiry in [Identify, Settle] {
        let mut bench =
            Bench::with(crate::gallery::find("Gosper glider gun").unwrap().document(), hasty_clock);
        bench.run([inquiry]);
        let verdict = bench.verdict().unwrap();
        assert_eq!((&*verdict.headline, &*verdict.kinds[0].title), ("Gun", "1 × Glider"));
        assert!(verdict.detail.starts_with("Gun, period 30. It never settles.") && !verdict.is_restless);
        assert_eq!(bench.figures(), (0, 36));
    }
}

#[test]
fn the_rotor_and_the_stator_come_after_the_kinds() {
    let mut bench = Bench::new("3o!");
    bench.run([Identify]);
    let lit = [0, 1, 2, 3].map(|kind| {
        bench.run([Highlight { kind: Some(kind) }]);
        bench.0.editor().inquiries.highlighted().map(|(_, cells)| cells.population())
    });
    assert_eq!(lit, [Some(3), Some(4), Some(1), None]);
}

#[test]
fn a_first_tap_on_a_listed_object_lights_it_up_and_any_other_press_draws() {
    for (is_listed, hovers, taps, population) in
        [(true, false, 1, 7), (true, false, 2, 6), (true, true, 1, 6), (false, false, 1, 6)]
    {
        let mut bench = Bench::new("2o4b3o$2o!");
        bench.run([SetListingObjects { on: is_listed }, Identify]);
        let cell = bench.cells()[0];
        let (x, y) = bench.point(cell);
        for _ in 0..taps {
            bench.run([Press { x, y, hovers }, Drag { x, y }, Release]);
        }
        let lit = bench.0.editor().inquiries.highlighted().map(|(_, cells)| cells.population());
        assert_eq!((bench.figures().1, lit), (population, (population == 7).then_some(4)));
    }
}

#[test]
fn a_tap_erases_neither_the_cell_drawn_last_nor_another_object_of_the_lit_kind() {
    let mut bench = Bench::new("2o4b2o$2o4b2o!");
    let cells = bench.cells();
    bench.tap(cells[0]);
    bench.tap(cells[0]);
    bench.run([SetListingObjects { on: true }, Identify]);
    for cell in cells {
        let (x, y) = bench.point(cell);
        bench.run([Press { x, y, hovers: false }, Release]);
        assert_eq!((bench.figures().1, bench.status().highlight), (8, Some(0)));
    }
}

#[test]
fn every_job_keeps_to_the_memory_cap() {
    for inquiry in [Settle, Identify] {
        let mut bench = Bench::new(SEEDS);
        bench.0.editor().memory_cap = 1 << 18;
        bench.begin(inquiry);
        assert_eq!(bench.finish().unwrap_err().code(), ErrorCode::Memory);
        assert_eq!((bench.figures(), bench.status().has_work), ((0, 7), false));
    }
}
