use super::*;
use crate::engine::Engine;
use crate::pattern::Document;
use crate::render::{Frame, Look, Painter, Theme};
use crate::rule::Rule;
use crate::testing::{map_of, open, seeded};
use proptest::prelude::*;

/// A pattern with a margin of two cells and some pixels. Lines lie along the top and left of each square.
fn screenshot(
    pattern: &Pattern,
    pitch: f64,
    line: f64,
    offset: f64,
    [ground, live, lines]: [u8; 3],
) -> Tracing {
    let bounds = pattern.bounds().unwrap();
    let [width, height] =
        [bounds.width, bounds.height].map(|side| ((side + 4) as f64 * pitch + offset) as usize);
    let place = |pixel: usize| {
        (
            (pixel as f64 + 0.5 - offset).div_euclid(pitch) as i64 - 2,
            (pixel as f64 + 0.5 - offset).rem_euclid(pitch) < line,
        )
    };
    let shade = |at: usize| match (place(at % width), place(at / width)) {
        ((_, true), _) | (_, (_, true)) => lines,
        ((x, _), (y, _)) => [ground, live][pattern.get(bounds.x + x, bounds.y + y) as usize],
    };
    Tracing::new(
        &(0..width * height).map(shade).flat_map(|shade| [shade, shade, shade, 255]).collect::<Vec<_>>(),
        width,
    )
    .unwrap()
}

fn assert_read_back(pattern: &Pattern, tracing: &Tracing) {
    let Suggestion { choices, is_grid_found } = tracing.suggestion();
    assert!(is_grid_found);
    let traced = tracing.trace(choices).unwrap().pattern().unwrap();
    assert!(map_of(&traced.centred().unwrap()) == map_of(&pattern.centred().unwrap()), "{choices:?}");
}

/// A picture in shades, as a function of any point.
type Scene<'a> = &'a dyn Fn(f64, f64) -> f64;

fn shade_of([red, green, blue, _]: [u8; 4]) -> f64 {
    0.3 * f64::from(red) + 0.6 * f64::from(green) + 0.1 * f64::from(blue)
}

/// A soup after some generations, with the shade that the page gives each cell for its age or trail, and the shades
/// of dead cells and of the gaps.
fn played(seed: u64, look: Look) -> (Pattern, impl Fn(i64, i64) -> f64, f64) {
    let soup = Pattern::random(crate::Rect::new(6, 6, 12, 10), 0.4, seed).unwrap();
    let mut engine = Engine::new(&Document::new(soup, Rule::life()));
    let (mut painter, frame) = (Painter::new(look), Frame::covering(crate::Rect::new(0, 0, 24, 22), 0));
    for _ in 0..3 {
        painter.paint(&engine, frame, engine.rule(), Some(engine.generation()));
        engine.advance(1).unwrap();
    }
    painter.paint(&engine, frame, engine.rule(), Some(engine.generation()));
    let (palette, backdrop) = (painter.palette(engine.rule(), 0), painter.backdrop(engine.rule()));
    let [dead, gap] = [backdrop.dead, backdrop.board].map(|colour| shade_of((colour << 8).to_be_bytes()));
    let shade = move |x: i64, y: i64| {
        let is_shown = frame.area().contains(x, y);
        let colour = if is_shown {
            palette.colours[painter.raster.pixels[(y * 24 + x) as usize] as usize]
        } else {
            [0; 4]
        };
        dead + (shade_of(colour) - dead) * f64::from(colour[3]) / 255.0
    };
    (engine.snapshot().unwrap(), shade, gap)
}

/// As the page's canvas draws them: rounded, with gaps.
fn in_a_cell(size: f64, x: f64, y: f64) -> bool {
    let (gap, radius) = ((size / 14.0).round().max(1.0), size / 5.0);
    let past_straight = |at: f64| {
        let from_middle = (at.rem_euclid(size) - (gap / 2.0).floor() - (size - gap) / 2.0).abs();
        (from_middle - (size - gap) / 2.0 + radius).max(0.0)
    };
    past_straight(x).hypot(past_straight(y)) <= radius
}

/// Enlarged with smoothing, and with some noise.
fn photographed(scene: Scene, (width, height): (f64, f64), scale: f64, seed: u64) -> Tracing {
    let (width, height, mut random) =
        ((width * scale) as usize, (height * scale) as usize, fastrand::Rng::with_seed(seed));
    let pixel = |at: usize| {
        let [x, y] = [at % width, at / width].map(|at| (at as f64 + 0.5) / scale - 0.5);
        let in_row = |y: f64| {
            let [left, right] = [0.5, 1.5].map(|step| scene(x.floor() + step, y));
            left + (right - left) * (x - x.floor())
        };
        let [above, below] = [0.5, 1.5].map(|step| in_row(y.floor() + step));
        let shade = (above + (below - above) * (y - y.floor()) + f64::from(random.i8(-3..=3))) as u8;
        [shade, shade, shade, 255]
    };
    Tracing::new(&(0..width * height).flat_map(pixel).collect::<Vec<_>>(), width).unwrap()
}

proptest! {
    #![proptest_config(seeded(96))]

    #[test]
    fn a_screenshot_gives_a_cell_for_each_square(
        (width, height) in (5..30u64, 5..30u64), seed: u64, pitch in prop_oneof![(4..30).prop_map(f64::from), 7.0..30.0],
        line in prop::sample::select(&[0.0, 0.1, 0.2][..]), offset in 0..9,
        shades in prop::sample::select(&[[255, 0, 200], [255, 0, 0], [240, 90, 255], [48, 255, 80], [0, 200, 0]][..]),
    ) {
        let pattern = Pattern::random(crate::Rect::new(0, 0, width, height), 0.4, seed).unwrap();
        assert_read_back(&pattern, &screenshot(&pattern, pitch, (line * pitch).ceil(), offset as f64, shades));
    }
}

proptest! {
    // Each case draws an image of about a million pixels.
    #![proptest_config(seeded(24))]

    #[test]
    fn the_board_is_read_at_any_crop_and_scale(
        seed: u64, size in 6..20, scale in 1.0..3.0, crop in prop::array::uniform4(0.0..2.5), dark: bool,
        theme in prop::sample::select(&[Theme::Lagoon, Theme::Ember, Theme::Orchid, Theme::Meadow, Theme::Ink][..]),
        page in prop::sample::select(&[0.0, 30.0, 150.0][..]), has_caption: bool,
    ) {
        let (size, (pattern, shade, gap)) = (f64::from(size), played(seed, Look { theme, dark, ..Look::default() }));
        prop_assume!(pattern.population() > 4);
        let [left, top, right, bottom] = crop.map(|cells: f64| (cells * size).round());
        let (width, board_height) = (24.0 * size - left - right, 22.0 * size - top - bottom);
        let height = board_height + if has_caption { 30.0 } else { 0.0 };
        let scene = |x: f64, y: f64| {
            let (x, y) = (x - page, y - page);
            let is_stroke = (x * 0.37).sin() + (x * 1.3 + y * 0.4).sin() > 0.9 && (9.0..20.0).contains(&(y - board_height));
            match () {
                _ if page > 0.0 && !((0.0..width).contains(&x) && (0.0..height).contains(&y)) => if dark { 250.0 } else { 25.0 },
                _ if has_caption && y > board_height => if is_stroke { 255.0 - gap } else { gap },
                _ if in_a_cell(size, x + left, y + top) => shade(((x + left) / size) as i64, ((y + top) / size) as i64),
                _ => gap,
            }
        };
        assert_read_back(&pattern, &photographed(&scene, (width + 2.0 * page, height + 2.0 * page), scale, seed));
    }
}

#[test]
fn small_patterns_are_not_taken_for_coarser_ones() {
    for cells in ["3o!", "bo$2bo$3o!", "b2o$o2bo$o2bo$b2o!", "b2o$o2bo$b2o!"] {
        for (pitch, line) in [(8.0, 0.0), (16.0, 0.0), (25.0, 0.0), (16.0, 1.0), (40.0, 4.0)] {
            assert_read_back(
                &open(cells).pattern,
                &screenshot(&open(cells).pattern, pitch, line, 3.0, [255, 0, 200]),
            );
        }
    }
    let block = open("2o$2o!").pattern;
    assert_read_back(&block, &screenshot(&block, 16.0, 1.0, 0.0, [255, 0, 200]));
}

#[test]
fn a_photograph_follows_the_width_and_the_threshold() {
    let ramp: Vec<u8> =
        (0..1024 * 512).flat_map(|at| [(at % 1024 / 4) as u8; 3].into_iter().chain([255])).collect();
    let tracing = Tracing::new(&ramp, 1024).unwrap();
    assert!(!tracing.suggestion().is_grid_found);
    let [across, down] = [64, 32].map(|cells| Span { start: 0.0, end: 16.0 * f64::from(cells), cells });
    let live = |threshold, is_light_alive| {
        let choices = Choices { grid: PixelGrid { across, down }, threshold, is_light_alive };
        tracing.trace(choices).unwrap().pattern().unwrap().bounds()
    };
    assert_eq!(live(64, false), Some(crate::Rect::new(0, 0, 16, 32)));
    assert_eq!(live(64, true), Some(crate::Rect::new(16, 0, 48, 32)));
}

#[test]
fn no_grid_is_found_where_there_is_none() {
    let scenes: [Scene; 4] = [
        &|_, _| 200.0,
        &|x, y| if (x - 150.0).hypot(y - 90.0) < 60.0 { 20.0 } else { 240.0 },
        &|x, y| if (x * 0.11).sin() + (y * 0.07 + x * 0.05).cos() > 0.8 { 20.0 } else { 240.0 },
        &|x, y| f64::from(fastrand::Rng::with_seed((x * 1000.0 + y) as u64).u8(..)),
    ];
    for (index, scene) in scenes.into_iter().enumerate() {
        assert!(!photographed(scene, (300.0, 200.0), 1.0, 1).suggestion().is_grid_found, "{index}");
    }
}
