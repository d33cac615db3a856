//! The public face, as a program would use it.
#![cfg(not(target_arch = "wasm32"))]

use lifelab::{ErrorCode, Kind, PasteMode, Rect, Turn, Universe};

#[test]
fn a_glider_laps_a_torus_of_any_size() {
    for (width, height) in [(7, 7), (64, 48), (33, 129)] {
        let mut torus = Universe::new(width, height, "B3/S23").unwrap();
        [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)].into_iter().for_each(|(x, y)| torus.toggle(x, y).unwrap());
        let start = torus.cells(Rect::new(-3, -3, 7, 7)).unwrap();
        torus.advance(4 * width * height * 1_000_000_000).unwrap();
        assert_eq!((torus.cells(Rect::new(-3, -3, 7, 7)).unwrap(), torus.population()), (start, 5));
    }
}

#[test]
fn a_torus_wraps_any_coordinate() {
    let mut torus = Universe::new(5, 4, "B3/S23").unwrap();
    torus.set(i64::MAX, i64::MIN, 1).unwrap();
    assert_eq!((torus.bounds(), torus.get(-3, 4)), (Some(Rect::new(2, 0, 1, 1)), 1));
    let laps = Rect::new(-11, 2, 23, 17);
    let one_by_one = (2..19).flat_map(|y| (-11..12).map(move |x| (x, y))).map(|(x, y)| torus.get(x, y));
    assert_eq!(torus.cells(laps).unwrap(), Vec::from_iter(one_by_one));
    assert_eq!(torus.cells(Rect::new(1, 0, 7, 1)).unwrap(), [0, 1, 0, 0, 0, 0, 1]);
    torus.randomize(Rect::new(0, 0, 100, 100), 1.0, 0).unwrap();
    assert_eq!(torus.population(), 20);
}

#[test]
fn each_paste_mode_meets_the_cells_across_a_torus() {
    let pasted = Universe::parse("obbo!").unwrap();
    for (mode, row) in [
        (PasteMode::Or, [1, 1, 1, 1, 1, 1]),
        (PasteMode::Copy, [0, 1, 1, 1, 1, 0]),
        (PasteMode::Xor, [1, 1, 1, 1, 0, 1]),
        (PasteMode::And, [0, 0, 1, 1, 1, 0]),
    ] {
        let mut torus = Universe::new(6, 4, "B3/S23").unwrap();
        [-3, -1, 0, 1, 2].into_iter().for_each(|x| torus.toggle(x, 0).unwrap());
        torus.paste(&pasted, 1, 0, mode).unwrap();
        assert_eq!(torus.cells(Rect::new(-3, 0, 6, 1)).unwrap(), row, "{mode:?}");
    }
    let mut bordered = Universe::new(6, 4, "B3/S23:P6,4").unwrap();
    assert_eq!(bordered.paste(&pasted, 1, 0, PasteMode::Or).unwrap_err().code(), ErrorCode::DoesNotFit);
}

#[test]
fn turning_back_restores_a_pattern_and_a_clone_stays() {
    let start = Universe::parse("4o$o!").unwrap();
    let mut turned = start.clone();
    turned.transform(Turn::Clockwise).unwrap();
    assert_eq!(turned.cells(turned.bounds().unwrap()).unwrap(), [1, 1, 0, 1, 0, 1, 0, 1]);
    turned.transform(Turn::Anticlockwise).unwrap();
    assert!(turned.live_cells().eq(start.live_cells()));
    turned.transform(Turn::FlipX).unwrap();
    assert_eq!((turned.get(3, 1), start.get(3, 1)), (1, 0));
}

#[test]
fn settling_goes_no_further_than_asked() {
    let mut r_pentomino = Universe::parse("b2o$2o$bo!").unwrap();
    assert_eq!((r_pentomino.settle(Some(1102)).unwrap(), r_pentomino.generation()), (None, 0));
    assert_eq!((r_pentomino.settle(Some(1103)).unwrap(), r_pentomino.population()), (Some(1103), 116));
    let commonest = &r_pentomino.census().unwrap()[0];
    assert_eq!((commonest.count, commonest.identity.apgcode.as_deref()), (8, Some("xs4_33")));
}

#[test]
fn the_smallest_and_largest_tori_work() {
    let mut single = Universe::new(1, 1, "B3/S8").unwrap();
    single.toggle(0, 0).unwrap();
    single.tick().unwrap();
    assert_eq!(single.population(), 1);
    let mut large = Universe::new(16384, 16384, "B3/S23").unwrap();
    (8191..8194).for_each(|x| large.toggle(x, -8192).unwrap());
    large.tick().unwrap();
    assert_eq!([8191, -8192, -8191].map(|y| large.get(-8192, y)), [1; 3]);
}

#[test]
fn jumps_are_exact() {
    let mut r_pentomino = Universe::parse("b2o$2o$bo!").unwrap();
    r_pentomino.advance(1_000_000_007).unwrap();
    assert_eq!((r_pentomino.generation(), r_pentomino.population()), (1_000_000_007, 116));
}

#[test]
fn a_seed_gives_the_same_soup_on_every_grid() {
    let area = Rect::new(-40, -30, 80, 70);
    let soups = [Universe::new(100, 100, "B3/S23"), Universe::infinite("B2/S")].map(|universe| {
        let mut universe = universe.unwrap();
        universe.set(45, 45, 1).unwrap();
        universe.randomize(area, 0.3, 9).unwrap();
        assert_eq!(universe.get(45, 45), 1);
        universe.cells(area).unwrap()
    });
    assert!(soups[0] == soups[1] && soups[0].contains(&1));
}

#[test]
fn a_refusal_leaves_the_universe_as_it_was() {
    let mut universe = Universe::parse("#CXRLE Gen=5\nx = 9, y = 1\n9o!").unwrap();
    assert_eq!(universe.set_rule("B3/S23:T4,4").unwrap_err().code(), ErrorCode::DoesNotFit);
    assert_eq!(universe.set_rule("B9/S").unwrap_err().code(), ErrorCode::Rule);
    assert_eq!(universe.set(0, 0, 2).unwrap_err().code(), ErrorCode::Argument);
    assert_eq!(universe.set(1 << 62, 0, 1).unwrap_err().code(), ErrorCode::Limit);
    assert_eq!(universe.advance(u64::MAX).unwrap_err().code(), ErrorCode::Limit);
    assert_eq!(
        universe.randomize(Rect::new(0, 0, 9, 9), f64::NAN, 0).unwrap_err().code(),
        ErrorCode::Argument
    );
    assert_eq!(
        universe.randomize(Rect::new(0, 0, 1 << 40, 1 << 40), 0.5, 0).unwrap_err().code(),
        ErrorCode::Limit
    );
    assert_eq!((universe.rule().as_str(), universe.generation(), universe.population()), ("B3/S23", 5, 9));
}

#[test]
fn identify_names_a_ship_and_changes_nothing() {
    let universe = Universe::parse("bo2bo$o$o3bo$4o!").unwrap();
    let found = universe.identify(None).unwrap();
    assert_eq!(
        (found.kind, found.period, found.dx, found.dy, found.name),
        (Kind::Spaceship, 4, -2, 0, Some("Lightweight spaceship"))
    );
    assert_eq!((universe.generation(), universe.identify(Some(3)).unwrap().kind), (0, Kind::Unknown));
}

#[test]
fn rows_go_in_and_come_out_as_json() {
    let glider = Universe::from_rows(&[[0, 1, 0], [0, 0, 1], [1, 1, 1]]).unwrap();
    assert_eq!(glider.serialize(lifelab::Format::Json).unwrap(), "[[0,1,0],\n [0,0,1],\n [1,1,1]]\n");
    let on_grid = lifelab::Options::default().rule("/2/3:P3,2");
    let board = Universe::from_rows_with(&[[2, 0, 0], [0, 0, 0]], on_grid).unwrap();
    assert_eq!(board.serialize(lifelab::Format::Json).unwrap(), "[[2,0,0],\n [0,0,0]]\n");
    assert!(Universe::from_rows(&[&[1, 1][..], &[1]]).is_err() && Universe::from_rows(&[[2]]).is_err());
}

#[test]
fn a_half_turn_soup_is_laid_out_by_its_seed_as_on_catagolue() {
    let mut soup = Universe::soup("l_abc0", "B3/S23", "C2_2").unwrap();
    soup.advance(5000).unwrap();
    assert_eq!(soup.population(), 162);
}
