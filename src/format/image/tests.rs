use super::*;
use crate::testing::{open, seeded};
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
    let traced = tracing.trace(tracing.suggestion()).pattern().unwrap();
    assert_eq!(
        crate::analysis::list(&traced.centred().unwrap()),
        crate::analysis::list(&pattern.centred().unwrap())
    );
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
    assert!(!tracing.suggestion().follows_grid);
    let live = |threshold, is_light_alive| {
        tracing
            .trace(Choices { follows_grid: false, width: 64, threshold, is_light_alive })
            .pattern()
            .unwrap()
            .bounds()
    };
    assert_eq!(live(64, false), Some(crate::Rect::new(0, 0, 16, 32)));
    assert_eq!(live(64, true), Some(crate::Rect::new(16, 0, 48, 32)));
}
