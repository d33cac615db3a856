use super::palette::{ALIVE, DEAD};
use super::raster::{Raster, Shading};
use super::*;
use crate::base::geometry::{EDGE, Rect};
use crate::engine::Engine;
use crate::pattern::{Document, Pattern};
use crate::rule::Rule;
use crate::testing::*;
use proptest::prelude::*;

proptest! {
    #![proptest_config(seeded(128))]

    #[test]
    fn a_pixel_is_lit_exactly_where_it_holds_a_cell(
        rule in any_rule(), grid in prop_oneof!["", any_grid()], seed: u64, level in 0..9u32,
        left in -40..4i64, top in -40..4i64, width in 1..60usize, height in 1..60usize,
    ) {
        let document = soup(&(rule + &grid), seed);
        let frame = Frame { left, top, width, height, level };
        let lit: std::collections::BTreeSet<_> = map_of(&document.pattern).keys().map(|&(x, y)| (x >> level, y >> level)).collect();
        let expected: Vec<_> = Rect::new(left, top, width as u64, height as u64).positions().map(|pixel| lit.contains(&pixel)).collect();
        let mut raster = Raster::default();
        for cells in [&document.pattern as &dyn crate::pattern::Cells, &Engine::new(&document)] {
            raster.draw(cells, frame, Shading::Ageing { last_state: document.rule.last_state() });
            assert_eq!(raster.pixels.iter().map(|&pixel| pixel != DEAD).collect::<Vec<_>>(), expected);
        }
    }

    #[test]
    fn repeated_squares_are_drawn_as_if_they_were_distinct(seed: u64, level in 1..7u32, left in -9..9i64, top in -9..9i64) {
        let piece = Pattern::random(Rect::new(5, 9, 40, 50), 0.3, seed).unwrap();
        let mut pattern = Pattern::default();
        for (x, y) in Rect::new(0, 0, 9, 9).positions() {
            pattern = pattern.overlaid(&piece.moved(x << (level + 3), y << (level + 3)).unwrap());
        }
        // A pattern made from a list of cells shares its equal squares, and tiles share nothing.
        let (frame, tiles) = (Frame { left, top, width: 70, height: 60, level }, Engine::new(&Document::new(pattern.clone(), Rule::life())));
        let [mut shared, mut distinct] = [Raster::default(), Raster::default()];
        shared.draw(&pattern_of(&map_of(&pattern)), frame, Shading::States);
        distinct.draw(&tiles, frame, Shading::States);
        assert_eq!(shared.pixels, distinct.pixels);
    }

    #[test]
    fn a_wide_grid_is_drawn_as_its_leaves_are(
        rule in "B3/S23|345/2/4",
        (width, height) in prop_oneof![
            5 => (prop_oneof![Just(512u64), 100..2100u64, 4096..4400u64], prop_oneof![3 => 1..70u64, 1 => 250..700u64]),
            1 => (prop_oneof![Just(512u64), 100..128u64], 2100..2400u64),
        ],
        density in prop_oneof![Just(0.01), Just(0.4), Just(1.0)],
        seed: u64, level in 0..9u32, left in -2400..0i64, top in -40..0i64, pixels in 1..900usize, steps in 0..3u64,
    ) {
        let pattern = Pattern::random(Rect::centred(width, height), density, seed).unwrap();
        let mut engine = Engine::new(&Document::new(pattern, format!("{rule}:T{width},{height}").parse().unwrap()));
        engine.advance(steps).unwrap();
        let top = top * (height as i64 / 70 + 1);
        let frame = Frame { left: left >> level, top: top >> level, width: pixels, height: 14 + height as usize / 4, level };
        let [mut counted, mut by_leaves] = [Raster::default(), Raster::default()];
        counted.draw(&engine, frame, Shading::States);
        by_leaves.draw(&engine.snapshot().unwrap(), frame, Shading::States);
        assert_eq!(counted.pixels, by_leaves.pixels);
        assert_eq!(engine.population(), engine.snapshot().unwrap().population());
    }

    #[test]
    fn zooming_keeps_the_cell_under_the_pointer(
        centre in -EDGE / 2..EDGE / 2, zoom in 2.0..6.0, doublings in -1.0..1.0, ratio in 1.0..3.0, x in 0.0..900.0, y in 0.0..700.0, is_skewed: bool,
    ) {
        let mut camera = Camera::default();
        camera.resize(Screen { width: 900, height: 700, ratio });
        camera.place((centre, -centre), (0.3, 0.6), zoom);
        camera.is_skewed = is_skewed;
        let cell = camera.projection().cell_at(x, y);
        let [left, top, right, bottom] = camera.projection().on_screen(Rect::new(cell.0, cell.1, 1, 1));
        assert!(camera.area().contains(cell.0, cell.1) && (is_skewed || left.fract() == 0.0));
        let slide = camera.projection().skewed_from.map_or(0.0, |from| (top - from) / 2.0);
        let (left, right) = (left - slide, right - slide);
        assert!((left..right).contains(&x) && (top..bottom).contains(&y));
        let middle = ((left + right) / 2.0, (top + bottom) / 2.0);
        camera.zoom_by(doublings, Some(middle));
        let after = camera.projection().cell_at(middle.0, middle.1);
        assert!(after == cell || camera.projection().pixel < if is_skewed { 8 } else { 4 });
    }

    #[test]
    fn fit_shows_everything(power in 0..62u32, x in -1000..1000i64, ratio in 1.0..3.0) {
        let (mut camera, rect) = (Camera::default(), Rect::new(x, -x, (1 << power) + 3, 7));
        camera.resize(Screen { width: 390, height: 600, ratio });
        camera.fit(rect, 0.9);
        assert!(camera.projection().frame.area().encloses(rect));
    }
}

#[test]
fn far_out_a_lone_cell_shows_and_a_crowd_is_darker() {
    let mut pattern = Pattern::filled(Rect::new(0, 0, 1 << 55, 1 << 55));
    pattern.set(-1, 0, 1);
    let mut raster = Raster::default();
    raster.draw(&pattern, Frame { left: -2, top: 0, width: 3, height: 1, level: 55 }, Shading::States);
    assert_eq!(raster.pixels, [DEAD, 1, ALIVE]);
}

#[test]
fn far_out_a_quiet_torus_shows_no_cell_of_its_far_side() {
    let rule: Rule = "B3/S23:T600,600".parse().unwrap();
    let mut engine = Engine::new(&Document::new(Pattern::filled(Rect::new(-300, 0, 2, 2)), rule));
    engine.advance(100).unwrap();
    let mut raster = Raster::default();
    raster.draw(&engine, Frame { left: -1, top: 0, width: 2, height: 1, level: 9 }, Shading::States);
    assert_eq!(raster.pixels, [1, DEAD]);
}

fn painted(painter: &mut Painter, engine: &Engine, left: i64) -> Vec<u8> {
    painter.paint(
        engine,
        Frame { left, top: -1, width: 12, height: 4, level: 0 },
        engine.rule(),
        Some(engine.generation()),
    );
    painter.raster.pixels.clone()
}

#[test]
fn colourful_cells_keep_their_colours_until_the_seed_changes() {
    let mut engine = Engine::new(&open("2o2b2o$2o2b2o!"));
    let mut painter = Painter::default();
    painter.colouring = Colouring::Colourful;
    let before = painted(&mut painter, &engine, 0);
    assert!(before.iter().collect::<std::collections::BTreeSet<_>>().len() > 6);
    engine.advance(5).unwrap();
    assert_eq!(painted(&mut painter, &engine, -1)[1..], before[..47]);
    painter.seed += 1;
    assert_ne!(painted(&mut painter, &engine, 0), before);
}

#[test]
fn old_cells_differ_from_young_ones_and_the_dead_leave_trails() {
    let mut engine = Engine::new(&open("3o!"));
    let [mut age, mut trails] = [Colouring::Age, Colouring::Trails].map(|colouring| {
        let mut painter = Painter::default();
        painter.colouring = colouring;
        painter
    });
    let (mut ages, mut traces) = Default::default();
    for _ in 0..10 {
        (ages, traces) = (painted(&mut age, &engine, 0), painted(&mut trails, &engine, 0));
        engine.advance(1).unwrap();
    }
    let (young, old, just_died) = (1, 13, 12);
    assert!(ages[old] > ages[young] && ages[young] != DEAD && ages[just_died] == DEAD);
    assert!(traces[old] == ALIVE && ![DEAD, ALIVE].contains(&traces[just_died]) && traces[5] == DEAD);
}

#[test]
fn a_still_life_never_flashes() {
    let (mut engine, mut painter) = (Engine::new(&open("2o$2o!")), Painter::default());
    let palette = Palette::new(painter.look);
    let mut colours = std::collections::BTreeSet::new();
    // It comes into view, and is played slowly, then fast, then slowly again.
    for (generations, left) in [(1, 50), (1, 0), (1, 0), (7, 0), (1, 0), (1, 0)] {
        engine.advance(generations).unwrap();
        let pixels = painted(&mut painter, &engine, left);
        colours.extend(
            pixels.iter().filter(|&&pixel| pixel != DEAD).map(|&pixel| palette.colours[pixel as usize]),
        );
    }
    assert_eq!(colours.len(), 1);
}

#[test]
fn a_rule_with_colours_of_its_own_is_painted_in_them() {
    let (engine, mut painter) =
        (Engine::new(&open("x = 3, y = 1, rule = LifeHistory\nABD!")), Painter::default());
    let (pixels, palette) = (painted(&mut painter, &engine, 0), painter.palette(engine.rule(), 0).opaque());
    let colours: Vec<_> = pixels[12..16]
        .iter()
        .map(|&pixel| u32::from_be_bytes(palette.colours[pixel as usize]) >> 8)
        .collect();
    assert_eq!(colours, [0x00ff00, 0x000080, 0xff0000, 0x303030]);
}

#[test]
fn hexagons_that_have_slid_off_the_screen_are_not_shown() {
    let mut camera = Camera::default();
    camera.resize(Screen { width: 320, height: 640, ratio: 1.0 });
    camera.is_skewed = true;
    let shown = [(12, 0), (12, 16), (5, -16), (-12, -16)].map(|(x, y)| camera.shows(Rect::new(x, y, 1, 1)));
    assert_eq!(shown, [false, true, false, true]);
}
