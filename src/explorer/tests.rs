use super::surprise::{LAG, activity};
use super::*;
use crate::base::job::at_once;
use crate::engine::{DEFAULT_MEMORY_CAP, Engine};
use crate::pattern::{Document, Pattern};
use crate::render::Look;
use crate::rule::range::RangeEdit;
use crate::rule::{Rule, RuleEdit};
use crate::testing::{map_of, open};

fn run(board: &Document, generations: u64) -> Document {
    let mut engine = Engine::new(board);
    engine.advance(generations).unwrap();
    Document { pattern: engine.snapshot().unwrap(), ..board.clone() }
}

fn rule(text: &str) -> Rule {
    text.parse().unwrap()
}

#[test]
fn every_preset_is_alive_and_moving_on_its_own_start() {
    for Preset { name, rule, about } in presets() {
        let world = World { rule: rule.to_owned(), percent: None };
        let board = run(&world.for_screen((390, 420), name, 1).unwrap(), 20);
        assert_eq!((board.rule.spelling(), board.rule.name()), (rule, Some(name)));
        assert!(
            !about.is_empty() && !board.pattern.is_empty() && run(&board, 1).pattern != board.pattern,
            "{name}"
        );
        let mut tile = Tile::of_world(&world).unwrap();
        let [first, later] = [0, 9].map(|frames| tile.play(frames, Look::default()).unwrap().rgba);
        assert!(first != later, "{name}");
    }
}

/// On the board that the page opens, which has another size and soup than the one that the rule was chosen on. The
/// benchmark tries a hundred.
#[test]
fn nine_in_ten_surprises_are_still_changing_and_no_noise() {
    let is_good = |seed| {
        let before = run(&surprise(seed).unwrap().for_screen((900, 650), "", !seed).unwrap(), 500 - LAG);
        (0.03..=0.7).contains(&activity(&before, &run(&before, LAG)))
    };
    let good = (0..20).filter(|&seed| is_good(seed)).count();
    assert!(good >= 18, "{good}");
}

#[test]
fn the_measure_of_activity_refuses_frozen_and_boiling_rules() {
    for (rule, is_good) in
        [("B3/S12345", false), ("B5678/S45678", false), ("B2/S", false), ("B34/S34", false), ("B3/S23", true)]
    {
        let before = run(
            &World { rule: rule.to_owned(), percent: Some(35) }.for_screen((1, 1), "", 1).unwrap(),
            500 - LAG,
        );
        assert_eq!((0.03..=0.7).contains(&activity(&before, &run(&before, LAG))), is_good, "{rule}");
    }
}

#[test]
fn each_shape_s_switch_changes_what_becomes_of_its_picture_and_of_no_other() {
    for base in [rule("B/S"), rule("B/SH"), rule("B3/S2-i34q")] {
        let sides = base.controls().counts.unwrap();
        let shapes: Vec<_> = (0..2)
            .flat_map(|side| {
                (0..)
                    .zip(&sides[side])
                    .flat_map(move |(count, all)| all.0.iter().map(move |shape| (side == 1, count, shape)))
            })
            .filter(|&(survival, count, _)| survival || count > 0)
            .collect();
        let cells = (0..).zip(&shapes).flat_map(|(place, &(survival, _, shape))| {
            shape
                .cells
                .iter()
                .copied()
                .chain(survival.then_some((0, 0)))
                .map(move |(x, y)| (8 * place + x as i64, y as i64, 1))
        });
        let pictures = Pattern::from_cells(cells).unwrap();
        for (switched, &(survival, count, shape)) in shapes.iter().enumerate() {
            let edit = shape.letter.map_or(RuleEdit::Count { survival, count }, |letter| RuleEdit::Shape {
                survival,
                count,
                letter,
            });
            let next = run(&Document::new(pictures.clone(), base.edited(&edit).unwrap()), 1).pattern;
            for (place, (_, _, other)) in shapes.iter().enumerate() {
                assert_eq!(
                    next.get(8 * place as i64, 0) == 1,
                    other.is_on != (place == switched),
                    "{base} {edit:?}"
                );
            }
        }
    }
}

#[test]
fn controls_keep_the_rest_of_the_rule() {
    let end =
        |interval, count| RuleEdit::Range(RangeEdit::End { survival: true, interval, high: true, count });
    for (before, edit, after) in [
        ("B2-a/S12:T9,9", RuleEdit::Count { survival: false, count: 2 }, "B2/S12:T9,9"),
        ("LifeHistory", RuleEdit::Shape { survival: true, count: 2, letter: 'i' }, "B3/S2-i3History"),
        ("B2/S34H", RuleEdit::States(4), "34/2/4H"),
        ("345/2/4", RuleEdit::States(2), "B2/S345"),
        ("Bosco’s rule", RuleEdit::States(3), "R5,C3,M1,S34..58,B34..45,NM"),
        ("Bosco’s rule", RuleEdit::Range(RangeEdit::Radius(10)), "R10,C0,M1,S124..211,B124..164,NM"),
        ("Bosco’s rule", end(0, 60), "R5,C0,M1,S34..60,B34..45,NM"),
    ] {
        assert_eq!(rule(before).edited(&edit).unwrap().to_string(), after);
    }
    assert!([end(1, 60), end(0, 33)].iter().all(|edit| rule("Bosco’s rule").edited(edit).is_err()));
    assert!(["W30", "WireWorld"].iter().all(|name| rule(name).single_edits(true).is_empty()));
}

#[test]
fn the_nearby_rules_that_keep_a_glider_are_those_within_its_range() {
    let glider = open("bo$2bo$3o!");
    let changes = |keeping| {
        let rules = at_once(DEFAULT_MEMORY_CAP, async |pacer| nearby(&glider, keeping, pacer).await).unwrap();
        rules.into_iter().map(|neighbour| neighbour.change).collect::<Vec<_>>()
    };
    assert_eq!(changes(false).len(), 8 + 9 + 1);
    let kept = changes(true);
    assert_eq!(kept[..8], ["+B6", "+B7", "+B8", "+S0", "+S5", "+S6", "+S7", "+S8"]);
    assert!(kept.contains(&"−S2i".to_owned()) && !kept.contains(&"−S2a".to_owned()));
}

#[test]
fn a_card_has_ships_that_fly_also_where_soups_explode() {
    for (name, fate) in [("Life", "settle"), ("Brian’s Brain", "")] {
        let mut card = Card::new(&rule(name)).unwrap();
        (0..3).for_each(|_| card.run_a_soup().unwrap());
        let text = card.text(Look::default()).unwrap();
        let ship = crate::format::stored::read(&text.objects[0].cells).unwrap().document;
        let later = run(&ship, 4).pattern;
        assert!(text.fates.contains(fate) && later != ship.pattern, "{name}");
        assert!(later.centred().unwrap() == ship.pattern, "{name}");
    }
}

#[test]
fn coloured_life_is_life_with_the_parents_colours() {
    for name in ["Immigration", "QuadLife"] {
        let board = World { rule: name.to_owned(), percent: None }.for_screen((1, 1), "", 7).unwrap();
        let plain = Document::new(
            board.pattern.recoloured(&|state| state.min(1)),
            Rule::life().on(board.rule.topology),
        );
        let (engine, next) = (Engine::new(&board), run(&board, 1).pattern);
        assert!(next.recoloured(&|state| state.min(1)) == run(&plain, 1).pattern);
        for ((x, y), state) in map_of(&next) {
            let around = crate::rule::Table::offsets().map(|(dx, dy, _)| engine.get(x + dx, y + dy));
            let mut parents: Vec<u8> = around.filter(|&state| state != 0).collect();
            parents.sort_unstable();
            let wanted = match (engine.get(x, y), &parents[..]) {
                (0, &[a, b, c]) if a != b && b != c => 10 - a - b - c,
                (0, _) => parents[1],
                (own, _) => own,
            };
            assert_eq!(state, wanted, "{name}");
        }
    }
}
