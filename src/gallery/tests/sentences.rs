//! The facts in the entries' sentences.

use super::board::{Board, engine_heading, names_of};
use crate::analysis::Kind;
use crate::base::geometry::Rect;
use crate::gallery::{Behaviour, Entry, entries, find};
use crate::pattern::Turn;
use crate::testing::open;
use std::collections::BTreeMap;

/// An entry whose sentence has these words, so that a proof cannot outlive what it proves.
#[track_caller]
fn saying(name: &str, words: &str) -> Board {
    assert!(find(name).unwrap().sentence.contains(words), "{name} does not say {words:?}");
    Board::named(name)
}

#[test]
fn sentences_count_cells_rightly() {
    for (name, words, cells) in [
        ("Glider", "Five cells", 5),
        ("R-pentomino", "Five cells", 5),
        ("Acorn", "Seven cells", 7),
        ("Riley’s breeder", "38 cells", 38),
        ("Rabbits", "Nine cells", 9),
        ("Herschel", "Seven cells", 7),
        ("Century", "Six cells", 6),
        ("Gliders by the dozen", "Eight cells", 8),
        ("Switch engine", "Eight cells", 8),
        ("Multum in parvo", "seven cells", 7),
        ("Lidka", "Thirteen cells", 13),
        ("Blinker", "Three cells", 3),
        ("Noah’s ark", "Sixteen cells", 16),
        ("Ten-cell growth", "Ten cells", 10),
        ("Block", "Four cells", 4),
        ("Beehive", "six cells", 6),
        ("Loaf", "Seven cells", 7),
        ("Tub", "Four cells", 4),
        ("Pond", "ring of eight", 8),
        ("Mango", "ring of eight", 8),
        ("Snake", "Six cells", 6),
        ("Morley glider", "five cells", 5),
    ] {
        assert_eq!(saying(name, words).population(), cells, "{name}");
    }
    let photon = saying("Brian’s Brain photon", "two firing cells are driven on by two resting");
    assert_eq!(photon.cells().into_values().collect::<Vec<_>>(), [1, 2, 1, 2]);
}

#[test]
fn sentences_give_sizes_rightly() {
    let size = |board: Board| (board.bounds().width, board.bounds().height);
    assert_eq!(size(saying("Five-by-five growth", "square five cells wide")), (5, 5));
    assert_eq!(saying("One-line growth", "single row").bounds().height, 1);
    assert_eq!(saying("Snake", "two rows high").bounds().height, 2);
    assert_eq!(
        saying("Middleweight spaceship", "One cell longer").bounds().width,
        Board::named("Lightweight spaceship").bounds().width + 1
    );
}

#[test]
fn sentences_name_parts_rightly() {
    for (name, words, part, copies) in [
        ("Loafer", "a loaf", "Loaf", 1),
        ("Beacon", "Two blocks", "Block", 2),
        ("Jam", "A loaf", "Loaf", 1),
        ("Mold", "A loaf", "Loaf", 1),
        ("Pinwheel", "four blocks", "Block", 4),
        ("Snacker", "Four eaters", "Eater", 4),
        ("Dinner table", "Four eaters", "Eater", 4),
        ("Ship-tie", "Two ships", "Ship", 2),
        ("Boat-tie", "Two boats", "Boat", 2),
        ("Half-bakery", "Two loaves", "Loaf", 2),
        ("Bi-pond", "Two ponds", "Pond", 2),
        ("Tub with tail", "A tub", "Tub", 1),
        ("Boat with tail", "A boat", "Boat", 1),
        ("Eater 2", "a block", "Block", 1),
        ("Killer toads", "Two toads", "Toad", 2),
        ("Bouncer", "a figure eight", "Figure eight", 1),
    ] {
        assert_eq!(saying(name, words).most_copies_of(part), copies, "{name}");
    }
    for (name, words, gliders) in [
        ("Kickback", "two gliders", 2),
        ("Two-glider mess", "two gliders", 2),
        ("Pentadecathlon synthesis", "Three gliders", 3),
        ("Spaceship synthesis", "Three gliders", 3),
    ] {
        let names: Vec<_> = saying(name, words).pieces().iter().map(Board::name).collect();
        assert_eq!(names, vec!["Glider"; gliders], "{name}");
    }
    assert!(saying("Canada goose", "A glider").most_copies_of("Glider") > 0);
    assert!(names_of(saying("Blocker", "a block").groups(1)).contains("Block"));
    for name in ["Snark", "Rectifier"] {
        let board = saying(name, "of still lifes");
        assert_eq!(board.without(&board.only("Glider")).identity().kind, Kind::StillLife, "{name}");
    }
}

#[test]
fn sentences_count_gliders_rightly() {
    let gliders = |board: Board| board.pieces_named("Glider").len();
    assert_eq!(gliders(saying("R-pentomino", "six gliders").after(1200)), 6);
    assert_eq!(gliders(saying("Herschel", "two gliders").after(200)), 2);
    assert_eq!(gliders(saying("Gliders by the dozen", "twelve gliders").after(300)), 12);
    let bomber = saying("B-52 bomber", "two gliders on every round trip").after(208);
    assert_eq!(gliders(bomber.after(104)), gliders(bomber) + 2);
}

#[test]
fn sentences_describe_trails_rightly() {
    let trail = |board: Board| {
        let (near, far) = (board.bounds().widened(120), board.bounds().widened(200));
        let pieces = board.after(4000).clipped(far.widened(20)).groups(1);
        pieces.into_iter().filter(move |piece| far.encloses(piece.bounds()) && !near.overlaps(piece.bounds()))
    };
    assert_eq!(names_of(trail(saying("Blinker puffer", "line of blinkers"))), ["Blinker"].into());
    assert_eq!(names_of(trail(saying("Pufferfish", "with blocks"))), ["Block"].into());
    assert_eq!(names_of(trail(saying("Block-laying switch engine", "of blocks"))), ["Block"].into());
    assert!(names_of(trail(saying("Noah’s ark", "menagerie"))).len() > 6);
    let wake = saying("Gosper’s first puffer", "symmetric wake").after(1000);
    assert_eq!(wake.turned(Turn::FlipX).shape(), wake.shape());
}

#[test]
fn rakes_throw_the_way_they_say() {
    for (name, words, is_forward) in [
        ("Space rake", "gliders forward", true),
        ("Backrake", "Flees from the gliders", false),
        ("Time bomb", "gliders ahead", true),
    ] {
        let Behaviour::Grows { period, distance } = find(name).unwrap().behaviour() else { panic!("{name}") };
        let rake = saying(name, words);
        let (dx, dy) = engine_heading(&rake, period, distance).unwrap();
        let thrown = |generations| {
            let headings =
                rake.after(generations).pieces_named("Glider").into_iter().map(|glider| glider.heading());
            headings.filter(|&(x, y)| (x * dx + y * dy > 0) == is_forward).count()
        };
        assert!(thrown(200 + 10 * period) >= thrown(200 + 5 * period) + 5, "{name}");
    }
}

#[test]
fn sentences_describe_motion_rightly() {
    let survivors = |board: Board| {
        let next = board.after(1).cells();
        board.cells().keys().filter(|place| next.contains_key(place)).count()
    };
    let phoenix = saying("Phoenix", "no cell survives");
    assert_eq!((survivors(phoenix.after(1)), survivors(phoenix)), (0, 0));
    assert_eq!(survivors(saying("Moon", "every cell dies")), 0);
    let clock = saying("Clock", "Four hands tick to and fro around two fixed cells");
    assert_eq!((clock.population(), survivors(clock)), (6, 2));

    let tumbler = saying("Tumbler", "upside down");
    assert_eq!(tumbler.after(7).shape(), tumbler.turned(Turn::FlipY).shape());
    assert_eq!(Board(open("10o!")).identity().name, Some(saying("Pentadecathlon", "row of ten").name()));
    assert!(saying("Period 256 gun", "Herschel").history().take(64).any(|phase| phase.herschel().is_some()));

    let stretcher = saying("Wickstretcher", "One end stays put");
    assert_eq!(stretcher.after(1000).bounds().right(), stretcher.bounds().right());

    let kickback = saying("Kickback", "back the way it came");
    let (dx, dy) = kickback.heading();
    assert!(kickback.pieces().iter().any(|glider| glider.heading() == (-dx, -dy)));

    let pull = saying("Block pull", "tug a block closer");
    let (from, to) = (pull.only("Block").bounds(), pull.after(100).bounds());
    let (dx, dy) = pull.only("Glider").heading();
    assert!((to.x - from.x) * dx + (to.y - from.y) * dy < 0);

    let furniture = saying("Block on table", "the table collapses");
    let table = furniture.with(furniture.0.pattern.erased(Rect { height: 2, ..furniture.bounds() }));
    assert_eq!((furniture.without(&table).name(), table.identity().kind), ("Block", Kind::Dies));
}

#[test]
fn max_paints_stripes() {
    let middle = Rect::new(-100, -100, 200, 200);
    let stripes = saying("Max", "stripes").after(600).clipped(middle);
    let mut columns = BTreeMap::new();
    stripes.cells().into_keys().for_each(|(x, _)| *columns.entry(x).or_insert(0) += 1);
    assert_eq!(columns.len(), 100);
    assert!(columns.iter().all(|(x, &cells)| cells == 200 && !columns.contains_key(&(x + 1))));
}

#[test]
fn lidka_lasts_longest() {
    let lifespan = |entry: &Entry| match entry.behaviour() {
        Behaviour::Lasts { generations } => generations,
        _ => 0,
    };
    assert_eq!(
        entries().max_by_key(lifespan).unwrap().document().pattern,
        saying("Lidka", "outlast every").0.pattern
    );
}
