//! Finds the squares in a screenshot of a grid.
//!
//! In such an image the long straight edges fall at a regular pitch, in a narrow band where the lines or gaps
//! are. Pitches are tried from the largest down. The first is taken at which the edges of both axes fold into
//! bands of one width, the squares are each of one shade, and the gaps beside live squares are all alike.

use super::shades::Shades;
use std::ops::Range;

/// Brightnesses this far apart make an edge. Grid lines can be very faint.
const LEAST_STEP: u8 = 6;
/// How much of the edges' weight must lie in the band, and how much of a pitch the band may take.
const SHARE_IN_BAND: f64 = 0.95;
const WIDEST_BAND: f64 = 0.35;
/// Pitches are tried so closely that the farthest edge moves by this share of one.
const DRIFT: f64 = 1.0 / 16.0;
const PHASES: usize = 64;
/// Below this, only whole pitches can be told.
const LEAST_FRACTIONAL_PITCH: f64 = 4.0;
/// A square's shade is taken from this share of its side, clear of any rounded corners.
const CORE: f64 = 0.6;

/// The pixels that each column and row of cells is judged by.
#[derive(Clone)]
pub struct Squares {
    pub columns: Vec<Range<usize>>,
    rows: Vec<Range<usize>>,
}

impl Squares {
    /// All of an image, in squares of one size.
    pub fn even(width: usize, height: usize, pitch: f64) -> Self {
        let spans = |length: usize| {
            let edge = |index: usize| ((index as f64 * pitch).round() as usize).min(length);
            (0..((length as f64 / pitch).round() as usize).max(1))
                .map(|index| edge(index)..edge(index + 1))
                .collect()
        };
        Self { columns: spans(width), rows: spans(height) }
    }

    pub fn each(&self) -> impl Iterator<Item = (Range<usize>, Range<usize>)> {
        self.rows.iter().flat_map(|down| self.columns.iter().map(|across| (across.clone(), down.clone())))
    }
}

/// The edges along one axis: where each is, and its weight.
struct Axis {
    length: usize,
    edges: Vec<(f64, f64)>,
}

/// Where the edges lie within a pitch, in pixels.
#[derive(Clone, Copy)]
struct Band {
    start: f64,
    width: f64,
}

impl Axis {
    /// Lengths are squared, so that rounded corners and noise count for little.
    fn new(edge_lengths: Vec<u32>) -> Self {
        let edges = (0..).zip(&edge_lengths).filter(|&(_, &length)| length > 0);
        Self {
            length: edge_lengths.len(),
            edges: edges.map(|(at, &length)| (at as f64, (length as f64).powi(2))).collect(),
        }
    }

    fn band(&self, pitch: f64) -> Option<Band> {
        let mut weights = [0.0; PHASES];
        for &(at, weight) in &self.edges {
            weights[(at / pitch * PHASES as f64).round() as usize % PHASES] += weight;
        }
        let wanted = weights.iter().sum::<f64>() * SHARE_IN_BAND;
        let widest = (PHASES as f64
            * (WIDEST_BAND + if pitch > LEAST_FRACTIONAL_PITCH { 0.5 / pitch } else { 0.0 }))
            as usize;
        let width_from = |start: usize| {
            let mut sum = 0.0;
            (0..=widest).find(|offset| {
                sum += weights[(start + offset) % PHASES];
                sum >= wanted
            })
        };
        let (width, start) = (0..PHASES)
            .filter(|&start| weights[start] > 0.0)
            .filter_map(|start| Some((width_from(start)?, start)))
            .min()?;
        let pixels = |phases: usize| phases as f64 * pitch / PHASES as f64;
        Some(Band { start: pixels(start), width: pixels(width) })
    }

    /// The middles of the squares that are in the image.
    fn cores(&self, pitch: f64, band: Band) -> Vec<Range<usize>> {
        let reach = (pitch - band.width) * CORE / 2.0;
        let middles = (-2..).map(|index| band.start + (band.width + pitch) / 2.0 + index as f64 * pitch);
        let inside = middles
            .skip_while(|middle| middle - reach < 0.0)
            .take_while(|middle| middle + reach <= self.length as f64);
        inside
            .map(|middle| {
                ((middle - reach).round() as usize).min(middle as usize)
                    ..((middle + reach).round() as usize).max(middle as usize + 1)
            })
            .collect()
    }
}

pub fn find(image: &Shades) -> Option<Squares> {
    let (mut across, mut down) = (vec![0; image.width], vec![0; image.height]);
    for (y, in_row) in down.iter_mut().enumerate() {
        for (x, in_column) in across.iter_mut().enumerate() {
            let differs = |other: u8| (image.at(x, y).abs_diff(other) >= LEAST_STEP) as u32;
            *in_column += differs(image.at(x.saturating_sub(1), y));
            *in_row += differs(image.at(x, y.saturating_sub(1)));
        }
    }
    let axes = [Axis::new(across), Axis::new(down)];
    let longest = image.width.max(image.height) as f64;
    let fractional = (0..)
        .map(|step| longest / (2.0 + step as f64 * DRIFT))
        .take_while(|&pitch| pitch > LEAST_FRACTIONAL_PITCH);
    let fit = |pitch: f64| {
        let bands = [axes[0].band(pitch)?, axes[1].band(pitch)?];
        ((bands[0].width - bands[1].width).abs() <= (pitch * DRIFT).max(1.5)).then_some((pitch, bands))
    };
    let fits: Vec<_> = fractional.chain([4.0, 3.0, 2.0]).map(fit).collect();
    // Neighbouring pitches are the same grid, and the narrowest band fits it best.
    let (fractional, whole) = fits.split_at(fits.len() - 3);
    let mut best = fractional.split(Option::is_none).chain(whole.chunks(1)).filter_map(|run| {
        run.iter()
            .flatten()
            .min_by(|(_, a), (_, b)| (a[0].width + a[1].width).total_cmp(&(b[0].width + b[1].width)))
    });
    best.find_map(|&(pitch, bands)| {
        let squares =
            Squares { columns: axes[0].cores(pitch, bands[0]), rows: axes[1].cores(pitch, bands[1]) };
        is_sound(image, &squares, pitch, bands[0].width.max(bands[1].width)).then_some(squares)
    })
}

fn is_sound(image: &Shades, squares: &Squares, pitch: f64, gap: f64) -> bool {
    let means: Vec<u8> = squares.each().map(|(across, down)| image.mean(across, down)).collect();
    let (darkest, lightest) = (means.iter().min().unwrap_or(&0), means.iter().max().unwrap_or(&0));
    let (contrast, middle) = (lightest - darkest, darkest.midpoint(*lightest));
    let is_dark_rare = means.iter().filter(|&&mean| mean <= middle).count() * 2 <= means.len();
    let is_rare = |shade: u8| (shade <= middle) == is_dark_rare;
    let (mut rare, mut mixed, mut gaps) = (0, 0, [0; 2]);
    for ((across, down), &mean) in squares.each().zip(&means) {
        let strays = image
            .within(across.clone(), down.clone())
            .filter(|shade| shade.abs_diff(mean) > contrast / 3)
            .count();
        mixed += (strays * 10 > across.len() * down.len()) as usize;
        rare += is_rare(mean) as usize;
        let [x, y] = [across, down].map(|span| (span.start + span.end) as f64 / 2.0);
        for (x, y) in [(x - pitch / 2.0, y), (x + pitch / 2.0, y), (x, y - pitch / 2.0), (x, y + pitch / 2.0)]
        {
            if is_rare(mean)
                && (0.0..image.width as f64).contains(&x)
                && (0.0..image.height as f64).contains(&y)
            {
                gaps[is_rare(image.at(x as usize, y as usize)) as usize] += 1;
            }
        }
    }
    let are_gaps_alike = gap < (pitch / 8.0).max(2.5) || gaps[0].min(gaps[1]) * 10 <= gaps[0].max(gaps[1]);
    contrast > 4 * LEAST_STEP && mixed * 50 <= rare && are_gaps_alike
}
