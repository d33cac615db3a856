//! Proves what the catalogue says. When a methuselah settles, and that each periodic entry counts as one
//! object in a census, are proved with the analysis.

use super::{Behaviour, Entry, entries, find};
use crate::analysis::{Identity, Kind};
use crate::engine::Engine;
use crate::geometry::Rect;
use crate::pattern::{Document, Pattern, Turn};
use crate::testing::{CellMap, map_of, open, pattern_of};
use crate::universe::Universe;
use std::collections::{BTreeMap, BTreeSet};

/// A pattern under its rule.
#[derive(Clone)]
struct Board(Document);

impl Board {
    fn named(name: &str) -> Self {
        Self(find(name).unwrap_or_else(|| panic!("no entry is named {name}")).document())
    }

    fn with(&self, pattern: Pattern) -> Self {
        Self(Document { pattern, ..self.0.clone() })
    }

    fn cells(&self) -> CellMap {
        map_of(&self.0.pattern)
    }

    fn population(&self) -> usize {
        self.0.pattern.population() as usize
    }

    fn bounds(&self) -> Rect {
        self.0.pattern.bounds().unwrap()
    }

    fn after(&self, generations: u32) -> Self {
        let mut engine = Engine::new(&self.0);
        engine.advance(generations.into()).unwrap();
        self.with(engine.snapshot())
    }

    /// This generation and each one after it.
    fn history(&self) -> impl Iterator<Item = Self> {
        let mut engine = Engine::new(&self.0);
        std::iter::repeat_with(move || {
            let now = self.with(engine.snapshot());
            engine.advance(1).unwrap();
            now
        })
    }

    fn moved(&self, dx: i64, dy: i64) -> Self {
        self.with(self.0.pattern.moved(dx, dy).unwrap())
    }

    fn turned(&self, turn: Turn) -> Self {
        self.with(self.0.pattern.turned(turn))
    }

    fn clipped(&self, window: Rect) -> Self {
        self.with(self.0.pattern.clipped(window))
    }

    /// What is left when a part is taken away. All of that part must be there.
    #[track_caller]
    fn without(&self, part: &Self) -> Self {
        let mut cells = self.cells();
        for (place, state) in part.cells() {
            assert_eq!(cells.remove(&place), Some(state), "{} at {place:?}", self.0.about.name);
        }
        self.with(pattern_of(&cells))
    }

    /// The cells, wherever they are.
    fn shape(&self) -> CellMap {
        let Rect { x, y, .. } = self.bounds();
        self.moved(-x, -y).cells()
    }

    fn orientations(&self) -> BTreeSet<CellMap> {
        let turns = std::iter::successors(Some(self.clone()), |board| Some(board.turned(Turn::Clockwise)));
        turns.take(4).flat_map(|board| [board.shape(), board.turned(Turn::FlipX).shape()]).collect()
    }

    fn identity(&self) -> Identity {
        let mut universe = Universe::infinite(&self.0.rule.to_string()).unwrap();
        self.cells().into_iter().for_each(|((x, y), state)| universe.set(x, y, state).unwrap());
        universe.identify(Some(300)).unwrap()
    }

    /// The name of what it is already, not of what it becomes.
    fn name(&self) -> &'static str {
        let identity = self.identity();
        identity.name.filter(|_| identity.after == 0).unwrap_or("unnamed")
    }

    fn heading(&self) -> (i64, i64) {
        let Identity { dx, dy, .. } = self.identity();
        (dx.signum(), dy.signum())
    }

    /// Groups of cells that share no neighbour with any other group.
    fn pieces(&self) -> Vec<Self> {
        self.groups(2)
    }

    /// Cells are in one group if they are at most this far apart.
    fn groups(&self, reach: u64) -> Vec<Self> {
        let (mut cells, mut pieces) = (self.cells(), Vec::new());
        while let Some(first) = cells.pop_first() {
            let (mut piece, mut waiting) = (CellMap::new(), vec![first]);
            while let Some(((x, y), state)) = waiting.pop() {
                piece.insert((x, y), state);
                let around = widened(Rect::new(x, y, 1, 1), reach).positions();
                waiting.extend(around.filter_map(|place| cells.remove_entry(&place)));
            }
            pieces.push(self.with(pattern_of(&piece)));
        }
        pieces
    }

    fn pieces_named(&self, name: &str) -> Vec<Self> {
        self.pieces().into_iter().filter(|piece| piece.name() == name).collect()
    }

    #[track_caller]
    fn only(&self, name: &str) -> Self {
        let mut pieces = self.pieces_named(name);
        assert_eq!(pieces.len(), 1, "{name} in {}", self.0.about.name);
        pieces.remove(0)
    }

    fn herschel(&self) -> Option<Self> {
        let shapes = Self::named("Herschel").orientations();
        self.pieces().into_iter().find(|piece| shapes.contains(&piece.shape()))
    }

    /// How often a shape is there, whatever touches its bounds.
    fn copies_of(&self, shape: &CellMap) -> usize {
        let (cells, frame) = (self.cells(), pattern_of(shape).bounds().unwrap());
        let &(first_x, first_y) = shape.keys().next().unwrap();
        let starts_a_copy = |&&(x, y): &&(i64, i64)| {
            let seen = |(dx, dy)| cells.get(&(x - first_x + dx, y - first_y + dy));
            frame.positions().all(|place| seen(place) == shape.get(&place))
        };
        cells.keys().filter(starts_a_copy).count()
    }

    /// The most copies of another entry on view at once, in any phase and orientation, as both run.
    fn most_copies_of(&self, name: &str) -> usize {
        let (part, period) = (Self::named(name), Self::named(name).identity().period as usize);
        let shapes: BTreeSet<_> =
            part.history().take(period).flat_map(|phase| phase.orientations()).collect();
        let count = |board: Self| shapes.iter().map(|shape| board.copies_of(shape)).sum();
        self.history().take(8).map(count).max().unwrap()
    }
}

fn widened(rect: Rect, margin: u64) -> Rect {
    Rect::new(
        rect.x - margin as i64,
        rect.y - margin as i64,
        rect.width + 2 * margin,
        rect.height + 2 * margin,
    )
}

fn names_of(pieces: impl IntoIterator<Item = Board>) -> BTreeSet<&'static str> {
    pieces.into_iter().map(|piece| piece.name()).collect()
}

/// An entry whose sentence has these words, so that a proof cannot outlive what it proves.
#[track_caller]
fn saying(name: &str, words: &str) -> Board {
    assert!(find(name).unwrap().sentence.contains(words), "{name} does not say {words:?}");
    Board::named(name)
}

#[test]
fn the_catalogue_suits_a_gallery() {
    let catalogue = include_str!("catalogue.txt");
    assert!(catalogue.len() < 45_000 && catalogue.lines().all(|line| line.len() <= 1500));
    assert!(entries().map(|entry| entry.group).collect::<BTreeSet<_>>().len() <= 9);
    for entry in entries() {
        assert_eq!(find(entry.name).unwrap().cells, entry.cells, "{} is named twice", entry.name);
        assert_eq!(entry.group == "Other rule", entry.rule != "B3/S23", "{}", entry.name);
    }
    for word in ["snark", "herschel", "breeder", "eater", "reflector", "spacefiller", "collision"] {
        let text = |entry: Entry| [entry.name, entry.group, entry.sentence].join(" ").to_lowercase();
        assert!(entries().any(|entry| text(entry).contains(word)), "{word}");
    }
}

#[test]
fn claims_are_put_in_words() {
    for (name, claim) in [
        ("Gosper glider gun", "fires gliders, period 30"),
        ("Time bomb", "c/12 diagonal, period 384"),
        ("Max", "grows quadratically"),
        ("Cheshire cat", "block at generation 7"),
        ("Replicator", "2 copies at generation 12"),
        ("Killer toads", "eats a heavyweight spaceship"),
        ("Snark", "turns a glider by 90°"),
        ("R64 conduit", "delivers a Herschel at generation 64"),
    ] {
        assert_eq!(find(name).unwrap().behaviour().claim(), claim);
    }
}

#[test]
fn periodic_entries_are_known_by_name_in_every_phase() {
    for entry in entries() {
        let (kind, period, distance) = match entry.behaviour() {
            Behaviour::Still => (Kind::StillLife, 1, (0, 0)),
            Behaviour::Oscillates { period } => (Kind::Oscillator, period, (0, 0)),
            Behaviour::Moves { period, distance } => (Kind::Spaceship, period, distance),
            _ => continue,
        };
        for phase in Board(entry.document()).history().take(period as usize) {
            // A quarter turn is no symmetry of hexagons.
            let found =
                if phase.0.rule.is_hexagonal() { phase } else { phase.turned(Turn::Clockwise) }.identity();
            let (dx, dy) = (found.dx.unsigned_abs() as u32, found.dy.unsigned_abs() as u32);
            assert_eq!(
                (found.kind, found.period, (dx.max(dy), dx.min(dy)), found.after, found.name),
                (kind, period.into(), distance, 0, Some(entry.name))
            );
        }
    }
}

#[test]
fn growing_patterns_reach_their_count() {
    for entry in entries() {
        let Behaviour::Reaches { generations, cells } = entry.behaviour() else { continue };
        assert_eq!(Board(entry.document()).after(generations).population(), cells as usize, "{}", entry.name);
    }
}

#[test]
fn guns_repeat_and_send_out_only_their_ship() {
    for entry in entries() {
        let Behaviour::Fires { period, ship } = entry.behaviour() else { continue };
        let (gun, name) = (Board(entry.document()), entry.name);
        let (home, late) = (widened(gun.bounds(), 10), gun.after(1000));
        let at_home = |board: &Board| board.clipped(home).0.pattern;
        let repeat =
            late.history().take(period as usize + 1).skip(1).position(|now| at_home(&now) == at_home(&late));
        assert_eq!(repeat, Some(period as usize - 1), "{name}");
        let fired = late.pieces().into_iter().filter(|piece| !piece.bounds().overlaps(home));
        assert_eq!(names_of(fired), [ship].into(), "{name}");
    }
}

/// The way that an engine travels, if in a window that goes with it the cells repeat with exactly this period.
fn engine_heading(start: &Board, period: u32, (far, near): (u32, u32)) -> Option<(i64, i64)> {
    // Switch engines take long to get clear of the explosion that makes them.
    let (late, headings) = match near {
        0 => (1200, [(0, -1), (0, 1), (-1, 0), (1, 0)]),
        _ => (8064, [(-1, -1), (1, -1), (-1, 1), (1, 1)]),
    };
    assert!(near == 0 || near == far);
    let board = start.after(late);
    let lags = (0..=period).filter(|&lag| lag == 0 || period.is_multiple_of(lag)).chain([3 * period]);
    let samples: Vec<_> = lags.map(|lag| (lag, board.after(lag))).collect();
    let repeats = |(dx, dy): (i64, i64), window: Rect| {
        let seen = |(lag, board): &(u32, Board)| {
            let distance = i64::from((late + lag) * far / period);
            let window = Rect { x: window.x + dx * distance, y: window.y + dy * distance, ..window };
            board.clipped(window).moved(-dx * distance, -dy * distance).0.pattern
        };
        let first = seen(&samples[0]);
        let alike = samples.iter().filter(|sample| seen(sample) == first).map(|sample| sample.0);
        !first.is_empty() && alike.eq([0, period, 3 * period])
    };
    // Some periods show only in the smoke, while other smoke has a longer period than its engine.
    let windows = [0, 50].map(|margin| widened(start.bounds(), margin));
    headings.into_iter().find(|&heading| windows.iter().any(|&window| repeats(heading, window)))
}

#[test]
fn engines_travel_and_leave_more_and_more_behind() {
    for entry in entries() {
        let Behaviour::Grows { period, distance } = entry.behaviour() else { continue };
        let (start, name) = (Board(entry.document()), entry.name);
        assert!(engine_heading(&start, period, distance).is_some(), "{name}");
        let late = start.after(2400);
        assert!(late.after(2400).population() > late.population() + 100, "{name}");
    }
}

#[test]
fn quadratic_growth_speeds_up_steadily() {
    for entry in entries().filter(|entry| matches!(entry.behaviour(), Behaviour::GrowsQuadratically)) {
        let mut engine = Engine::new(&entry.document());
        let populations = [(); 5].map(|()| {
            // A whole number of the breeder's periods.
            engine.advance(16 * 140).unwrap();
            engine.population() as f64
        });
        let gains: Vec<_> = populations.windows(2).map(|pair| pair[1] - pair[0]).collect();
        let rises: Vec<_> = gains.windows(2).map(|pair| pair[1] - pair[0]).collect();
        let is_steady = |rise: &f64| *rise > 1000.0 && (rise / rises[0] - 1.0).abs() < 0.1;
        assert!(rises.iter().all(is_steady), "{}: {rises:?}", entry.name);
    }
}

#[test]
fn reactions_end_as_their_object() {
    for entry in entries() {
        let Behaviour::Becomes { generations, object } = entry.behaviour() else { continue };
        let found = Board(entry.document()).identity();
        assert_eq!((found.after, found.name), (generations.into(), Some(object)), "{}", entry.name);
    }
}

#[test]
fn replicators_leave_nothing_but_copies() {
    for entry in entries() {
        let Behaviour::Replicates { generations, copies } = entry.behaviour() else { continue };
        let (parent, copies) = (Board(entry.document()), copies as usize);
        let family = parent.after(generations);
        assert_eq!(
            (family.copies_of(&parent.shape()), family.population()),
            (copies, copies * parent.population()),
            "{}",
            entry.name
        );
    }
}

/// What a circuit has put out once it is back as it would be had no signal come.
#[track_caller]
fn output(device: &Board, running: &Board) -> Board {
    let identity = device.identity();
    assert!(
        matches!(identity.kind, Kind::StillLife | Kind::Oscillator) && identity.after == 0,
        "{}",
        device.0.about.name
    );
    running.after(1000).without(&device.after(1000))
}

#[test]
fn eaters_leave_no_trace() {
    for entry in entries() {
        let Behaviour::Eats { ship } = entry.behaviour() else { continue };
        let board = Board(entry.document());
        assert_eq!(output(&board.without(&board.only(ship)), &board).population(), 0, "{}", entry.name);
    }
}

#[test]
fn reflectors_turn_a_glider_and_recover() {
    for entry in entries() {
        let Behaviour::Reflects { degrees } = entry.behaviour() else { continue };
        let board = Board(entry.document());
        let incoming = board.only("Glider");
        let outgoing = output(&board.without(&incoming), &board);
        let (before, after) = (incoming.heading(), outgoing.heading());
        let turn = 90 * (u32::from(before.0 != after.0) + u32::from(before.1 != after.1));
        assert_eq!((outgoing.name(), turn), ("Glider", degrees), "{}", entry.name);
    }
}

#[test]
fn conduits_deliver_a_herschel_and_recover() {
    for entry in entries() {
        let Behaviour::Conducts { generations } = entry.behaviour() else { continue };
        let (board, name) = (Board(entry.document()), entry.name);
        let signal = board.herschel().unwrap_or_else(|| board.only("Glider"));
        let (track, end) = (board.without(&signal), board.after(generations));
        let herschel = end.herschel().expect(name);
        assert_eq!(track.identity().kind, Kind::StillLife, "{name}");
        assert!(!herschel.bounds().overlaps(signal.bounds()), "{name}");
        // The next conduit would take the Herschel away. It may have shed a glider on its way.
        let shed = output(&track, &end.without(&herschel));
        assert!(names_of(shed.pieces()).is_subset(&["Glider"].into()), "{name}");
    }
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
        let (near, far) = (widened(board.bounds(), 120), widened(board.bounds(), 200));
        let pieces = board.after(4000).clipped(widened(far, 20)).groups(1);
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
