use super::bench::*;
use crate::editor::playback::{BUDGET_BYTES, Timeline, parse_target};
use crate::pattern::Pattern;

#[test]
fn a_long_run_stays_within_its_budget() {
    let mut timeline = Timeline::new(open("o!"));
    let large =
        Document { pattern: Pattern::random(Rect::centred(2000, 2000), 0.5, 1).unwrap(), ..open("o!") };
    for generation in (1..=150).map(|index| index * 100) {
        timeline.reached(generation, 1);
        timeline.add_checkpoint(Document { generation, ..large.clone() });
        assert!(timeline.bytes() <= BUDGET_BYTES);
    }
    assert_eq!((timeline.first(), timeline.nearest(14_950).generation), (0, 14_900));
    (15_001..100_000).for_each(|generation| timeline.reached(generation, 1));
    assert!((300..=900).contains(&timeline.plot.samples().len()));
    assert_eq!(timeline.plot.samples().last(), Some(&(99_999, 1.0)));
}

#[test]
fn many_steps_do_not_push_an_edit_out_of_the_history() {
    let mut bench = Bench::new("3o!");
    bench.run([Clear]);
    bench.run(vec![Step; 2100]);
    while bench.status().can_undo {
        bench.run([Undo]);
    }
    assert_eq!(bench.document(), open("3o!"));
}

#[test]
fn a_slow_way_back_leaves_the_board_alone_until_it_arrives() {
    let mut bench = Bench::with(soup("B3/S23:T512,512", 3), || 0.0);
    bench.go(400);
    let before = bench.document();
    bench.begin(Back);
    bench.0.work(0.0).unwrap();
    assert!(bench.status().busy.is_some());
    bench.run([Cancel]);
    assert_eq!(bench.document(), before);

    bench.begin(Back);
    bench.0.work(0.0).unwrap();
    bench.begin(SelectAll);
    bench.run([Delete]);
    assert_eq!(bench.figures(), (400, 0));
}

#[test]
fn reset_keeps_the_chosen_rule_and_grid() {
    let mut bench = Bench::new(&format!("x = 3, y = 3, rule = B3/S23:T20,20\n{R_PENTOMINO}"));
    let start = bench.document().pattern;
    bench.go(9);
    bench.run([
        SetRule { rule: "HighLife".into(), files: Default::default(), cut: false },
        SetGrid { grid: None, cut: false },
        Step,
        Reset,
    ]);
    let document = bench.document();
    assert_eq!(
        (document.rule.to_string().as_str(), document.generation, document.pattern),
        ("B36/S23", 0, start)
    );
    assert_eq!(bench.warning(), None);
}

#[test]
fn edits_never_go_without_a_word() {
    let edited = || {
        let mut bench = Bench::new("3o!");
        bench.go(10);
        bench.sweep(Tool::Draw, (5, 5), (7, 5));
        bench.go(20);
        bench
    };
    let to_the_past = || GoTo { text: "4".into() };
    for commands in [
        vec![Reset],
        vec![to_the_past(), Step, Step],
        vec![to_the_past(), StartHere],
        vec![to_the_past(), Play { generations: 1.0 }],
        vec![to_the_past(), SelectAll, Delete],
    ] {
        let mut bench = edited();
        bench.run(commands);
        assert!(bench.warning().unwrap().contains("edits"));
        bench.run([Undo]);
        bench.go(20);
        assert_eq!((bench.warning(), bench.figures()), (None, (20, 6)));
    }
    let mut bench = edited();
    bench.run([StartHere, Step, Reset]);
    assert_eq!((bench.warning(), bench.figures()), (None, (20, 6)));
}

#[test]
fn the_plot_finds_the_peak_however_the_generations_passed() {
    let jump = vec![GoTo { text: "2000".into() }];
    for commands in [jump, vec![Play { generations: 64.0 }; 20], vec![Play { generations: 1.0 }; 3000]] {
        let mut bench = Bench::with(open(R_PENTOMINO), || 0.0);
        bench.run(commands);
        bench.run([SetPlotting { on: true }]);
        let (end, plot) = (bench.status().end, bench.status().plot.unwrap());
        assert_eq!(
            (plot.samples.iter().map(|sample| sample[1] as u32).max(), plot.counted_to),
            (Some(319), end)
        );
    }
}

#[test]
fn counting_a_hopeless_gap_gives_up() {
    let mut bench = Bench::new(GLIDER);
    bench.run([SetPlotting { on: true }, GoTo { text: "2^40".into() }]);
    assert!(bench.status().plot.unwrap().counted_to < 1000);
}

#[test]
fn generations_can_be_typed_in_many_ways() {
    for (text, generation) in [
        ("1000000", 1_000_000),
        ("1,000,000", 1_000_000),
        (" 1 000 ", 1000),
        ("1e9", 1_000_000_000),
        ("2.5E+3", 2500),
        ("2^40", 1 << 40),
        ("+500", 600),
        ("-7", 93),
    ] {
        assert_eq!(parse_target(text, 100), Ok(generation));
    }
    for text in ["", "+", "1,5", "1.5", "1.25e1", "ten", "2^64", "1e99999", "-101", "2^"] {
        assert!(parse_target(text, 100).is_err(), "{text}");
    }
}
