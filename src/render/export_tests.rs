use super::*;
use crate::ErrorCode;
use crate::base::geometry::Rect;
use crate::engine::Engine;
use crate::pattern::{Document, Pattern};
use crate::testing::*;
use proptest::prelude::*;
use std::sync::Arc;

type Pixels = Vec<[u8; 4]>;

const GLIDER: &str = "bo$2bo$3o!";
const BLACK: [u8; 4] = [0, 0, 0, 255];

/// In black and white.
fn plain(document: Document, area: Area, shot: Shot) -> Export {
    Export::new(document, Painter::new(Look { theme: Theme::Ink, ..Look::default() }), area, shot)
}

fn decode_png(file: &[u8]) -> (usize, Pixels) {
    let mut reader = png::Decoder::new(std::io::Cursor::new(file)).read_info().unwrap();
    let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
    (reader.next_frame(&mut bytes).unwrap().width as usize, bytes.as_chunks().0.to_vec())
}

/// The width, and each frame as a viewer shows it, with its delay.
fn decode_gif(file: &[u8]) -> (usize, Vec<(Pixels, u16)>) {
    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let decoder = options.read_info(file).unwrap();
    let width = decoder.width() as usize;
    let mut screen = vec![[0; 4]; width * decoder.height() as usize];
    let shown = decoder.into_iter().map(Result::unwrap).map(|frame| {
        let place = Rect::new(frame.left.into(), frame.top.into(), frame.width.into(), frame.height.into());
        for ((x, y), &pixel) in
            place.positions().zip(frame.buffer.as_chunks::<4>().0).filter(|it| it.1[3] > 0)
        {
            screen[y as usize * width + x as usize] = pixel;
        }
        let shown = screen.clone();
        if frame.dispose == gif::DisposalMethod::Background {
            screen.fill([0; 4]);
        }
        (shown, frame.delay)
    });
    (width, shown.collect())
}

/// The cells of an area whose middles are black, in a picture that has the area in its own middle.
fn black_cells(pixels: &[[u8; 4]], width: usize, area: Rect, is_hexagonal: bool) -> Vec<(i64, i64)> {
    let (height, [columns, rows]) =
        ((pixels.len() / width) as f64, [area.width, area.height].map(|it| it as f64));
    let (slant, tips) = if is_hexagonal { ((rows - 1.0) / 2.0, 1.0 / 3.0) } else { (0.0, 0.0) };
    let cell = f64::min(width as f64 / (columns + slant), height / (rows + tips)).floor();
    let is_black = |&(x, y): &(i64, i64)| {
        let (dx, dy) = ((x - area.x) as f64 + 0.5 - columns / 2.0, (y - area.y) as f64 + 0.5 - rows / 2.0);
        let dx = if is_hexagonal { dx - dy / 2.0 } else { dx };
        pixels[(height / 2.0 + dy * cell) as usize * width + (width as f64 / 2.0 + dx * cell) as usize]
            == BLACK
    };
    area.positions().filter(is_black).collect()
}

fn live_cells(engine: &Engine, area: Rect) -> Vec<(i64, i64)> {
    area.positions().filter(|&(x, y)| engine.get(x, y) == 1).collect()
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn every_kind_of_file_has_the_cells_of_each_generation(
        rule in "B3/S23|B2/S34H|345/2/4|B3/S23:T24,20", seed: u64, (x, y) in (-10..0i64, -10..0i64),
        (columns, rows) in (1..12u64, 1..10u64), (width, height) in (32..120u32, 32..100u32),
        is_clear: bool, has_grid: bool, step in 1..4u32,
    ) {
        let document = Document::new(Pattern::random(Rect::centred(20, 20), 0.4, seed).unwrap(), rule.parse().unwrap());
        let (area, is_hexagonal) = (Rect::new(x, y, columns, rows), document.rule.is_hexagonal());
        let (width, height) = (Some(2 * width), Some(2 * height));
        let shot = Shot { width, height, is_clear, has_grid, frames: 4, fps: 7, step };
        let (mut engine, export) = (Engine::new(&document), plain(document, Area::Only(area), shot));

        let (across, pixels) = decode_png(&export.png().unwrap());
        assert_eq!(black_cells(&pixels, across, area, is_hexagonal), live_cells(&engine, area));
        assert_eq!(pixels.iter().any(|pixel| pixel[3] == 0), is_clear);

        let (_, frames) = decode_gif(&export.gif(None).unwrap());
        assert_eq!(frames.iter().map(|frame| frame.1).collect::<Vec<_>>(), [14, 15, 14, 14]);
        let mut video = export.video().unwrap();
        for (pixels, _) in frames {
            let expected = live_cells(&engine, area);
            assert_eq!(black_cells(&pixels, across, area, is_hexagonal), expected);
            assert_eq!(black_cells(video.next_frame().unwrap().as_chunks().0, across, area, is_hexagonal), expected);
            engine.advance(step as u64).unwrap();
        }
    }

    #[test]
    fn a_far_view_loses_no_cell_at_its_edges(power in 3..61u32, x in -999..999i64, width in 8..200u32) {
        let corners = [(x, x), (x + (1 << power), x), (x, x + (1 << power))];
        let pattern = Pattern::from_cells(corners.map(|(x, y)| (x, y, 1))).unwrap();
        let shot = Shot { width: Some(width), is_clear: true, ..Shot::default() };
        let export = plain(Document::new(pattern, crate::rule::Rule::life()), Area::Pattern, shot);
        assert!(decode_png(&export.png().unwrap()).1.iter().filter(|pixel| pixel[3] > 0).count() >= 3);
        assert_eq!(export.svg().unwrap().matches("<rect").count(), 3);
    }
}

#[test]
fn a_followed_ship_stays_in_place_and_loops_with_its_trail() {
    for (ship, step, frames) in [(GLIDER, 1, 4), (GLIDER, 2, 2), ("bo2bo$o$o3bo$4o!", 3, 4)] {
        let shot = Shot { step, frames: 120 + frames, has_grid: true, ..Shot::default() };
        let export = Export::new(open(ship), Painter::default(), Area::Followed, shot);
        let repeat = export.find_loop().unwrap().unwrap();
        assert_eq!(repeat.frames, frames);
        let twice = Loop { frames: 2 * frames, ..repeat };
        let (_, shown) = decode_gif(&export.gif(Some(&twice)).unwrap());
        assert!(shown[..frames as usize] == shown[frames as usize..] && shown[0] != shown[1]);
        assert!(Export { area: Area::Pattern, ..export }.find_loop().unwrap().is_none());
    }
}

#[test]
fn a_ship_on_a_torus_loops_after_a_lap() {
    for area in [Area::Pattern, Area::Followed] {
        let export = plain(open("x = 3, y = 3, rule = B3/S23:T12,8\nbo$2bo$3o!"), area, Shot::default());
        assert_eq!(
            export.find_loop().unwrap().map(|found| (found.frames, found.velocity)),
            Some((96, (0.0, 0.0)))
        );
    }
}

#[test]
fn a_following_camera_keeps_every_cell_in_the_picture() {
    for text in ["b2o$2o$bo!", "x = 3, y = 3, rule = B2/S0123456H\n2o$obo$b2o!"] {
        let shot = Shot { width: Some(400), height: Some(300), frames: 40, step: 5, ..Shot::default() };
        let mut video = plain(open(text), Area::Followed, shot).video().unwrap();
        for _ in 0..shot.frames {
            let (pixels, _) = video.next_frame().unwrap().as_chunks::<4>();
            let lit: Vec<_> = (0..pixels.len()).filter(|&at| pixels[at] == BLACK).collect();
            assert!(!lit.is_empty());
            assert!(lit.iter().all(|at| (4..396).contains(&(at % 400)) && (4..296).contains(&(at / 400))));
        }
    }
}

#[test]
fn the_estimate_of_a_gif_is_near_its_size() {
    for rule in ["B3/S23:T64,48", "345/2/4:T64,48"] {
        let shot = Shot { frames: 60, width: Some(256), ..Shot::default() };
        let export = Export::new(soup(rule, 5), Painter::default(), Area::Pattern, shot);
        let ratio = export.estimate_gif(None).unwrap().bytes / export.gif(None).unwrap().len() as f64;
        assert!((0.85..1.15).contains(&ratio), "{ratio}");
    }
}

#[test]
fn names_and_labels_stay_text_in_an_svg() {
    let mut document = open("#C [[ LABEL 1 1 32 \"</text><script>&\\nbelow\" ]]\nx = 3, y = 3\nbo$2bo$3o!");
    Arc::make_mut(&mut document.about).name = "</title><a>\u{1}".to_owned();
    let labels = Some(LabelOrigin { cell: (0, 0), generation: 0 });
    let svg = Export { labels, ..plain(document, Area::Pattern, Shot::default()) }.svg().unwrap();
    assert!(svg.contains("<title>&lt;/title&gt;&lt;a&gt; </title>"));
    assert!(svg.contains(">&lt;/text&gt;&lt;script&gt;&amp;</text>") && svg.contains(">below</text>"));
}

#[test]
fn sizes_past_the_limits_are_refused() {
    let with = |shot: Shot| plain(open(GLIDER), Area::Pattern, shot);
    let sized = |width, height| Shot { width: Some(width), height: Some(height), ..Shot::default() };
    let codes = [
        with(sized(8193, 1)).png().err(),
        with(sized(1, 0)).svg().err(),
        with(sized(u32::MAX, u32::MAX)).preview().err(),
        with(Shot { frames: 1001, ..Shot::default() }).gif(None).err(),
        with(Shot { step: 0, ..Shot::default() }).find_loop().err(),
        with(sized(4098, 64)).video().err(),
        with(Shot { frames: 901, ..sized(3840, 2160) }).video().err(),
        plain(
            Document::new(
                Pattern::random(Rect::centred(1500, 1500), 0.5, 1).unwrap(),
                crate::rule::Rule::life(),
            ),
            Area::Pattern,
            Shot::default(),
        )
        .svg()
        .err(),
    ];
    assert_eq!(codes.map(|error| error.map(|error| error.code())), [Some(ErrorCode::Limit); 8]);
}
