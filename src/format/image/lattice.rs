//! The pitches at which an image's edges repeat.
//!
//! The steps in brightness are added up along each column and each row. In a grid, those sums peak once in every
//! cell, so their Fourier transform peaks at the cell's pitch, and its phase there says where the lines are. That
//! holds at any scale, and through blur and noise. Divisors of the pitch peak too, and so can chance pitches where
//! there are few edges, so the caller tries each from the largest down.

use super::grid::{Area, PixelGrid, Span};
use super::shades::Shades;
use std::f64::consts::TAU;
use std::ops::Range;

/// Frequencies are tried so closely that the farthest edge moves by this share of a cell.
const DRIFT: f64 = 1.0 / 8.0;
const FINE_STEPS: i32 = 32;
/// 1 means that every edge is on a line. Lines that take a third of a cell give 0.5.
const LEAST_COHERENCE: f64 = 0.35;
/// A cell of a few pixels has no core to check, so its edges must fit better: 0.85 at two pixels.
const COHERENCE_PER_FREQUENCY: f64 = 1.7;
/// The lines are as wide across as down, so the two axes fit about equally well.
const MOST_DIFFERENCE: f64 = 0.25;
/// Pitches within this factor are rivals for one grid.
const RIVALS: f64 = 1.25;
/// A rival that fits this share as well leaves a doubt, unless the edges lie exactly on the lines.
const CLOSE_RIVAL: f64 = 0.93;
const EXACT_COHERENCE: f64 = 0.99;
/// Resizing rounds the width and the height separately.
const MOST_STRETCH: f64 = 0.01;
/// Grid lines may be no stronger than this, and still tell how far apart two distant objects are.
const FAINT_STEP: u8 = 12;

/// The edges along one axis. Each list adds up to 1.
struct Profile {
    pixels: Range<usize>,
    /// Of the whole image.
    side: usize,
    /// By the square of each step, so that the sides of live cells count and noise does not.
    strong: Vec<f64>,
    /// With faint steps counted too.
    all: Vec<f64>,
}

fn normalised(sums: &[u64]) -> Vec<f64> {
    let total = sums.iter().sum::<u64>().max(1) as f64;
    sums.iter().map(|&sum| sum as f64 / total).collect()
}

/// The magnitude and the phase at a frequency in cycles a pixel.
fn transform(weights: &[f64], frequency: f64) -> (f64, f64) {
    let (sine, cosine) = (TAU * frequency).sin_cos();
    let (real, imaginary) = weights.iter().rev().fold((0.0, 0.0), |(real, imaginary), weight| {
        (real * cosine - imaginary * sine + weight, real * sine + imaginary * cosine)
    });
    (f64::hypot(real, imaginary), f64::atan2(imaginary, real))
}

impl Profile {
    fn both(image: &Shades, (across, down): &Area) -> [Self; 2] {
        let mut sums = [across, down].map(|pixels| (vec![0; pixels.len()], vec![0; pixels.len()]));
        for y in down.start + 1..down.end {
            for x in across.start + 1..across.end {
                let steps = [(x - across.start, image.at(x - 1, y)), (y - down.start, image.at(x, y - 1))];
                for ((strong, faint), (place, before)) in sums.iter_mut().zip(steps) {
                    let step = image.at(x, y).abs_diff(before);
                    strong[place] += u64::from(step).pow(2);
                    faint[place] += u64::from(step.min(FAINT_STEP));
                }
            }
        }
        [(across, image.width, &sums[0]), (down, image.height, &sums[1])].map(
            |(pixels, side, (strong, faint))| {
                let strong = normalised(strong);
                let all = strong
                    .iter()
                    .zip(normalised(faint))
                    .map(|(strong, faint)| (strong + faint) / 2.0)
                    .collect();
                Self { pixels: pixels.clone(), side, strong, all }
            },
        )
    }

    /// The best fit near a frequency that is known to within `step`.
    fn span(&self, frequency: f64, step: f64) -> Span {
        let reach = (frequency * MOST_STRETCH).clamp(step, step / DRIFT / 2.0);
        let near = (-FINE_STEPS..=FINE_STEPS)
            .map(|fine| frequency + reach * f64::from(fine) / f64::from(FINE_STEPS));
        let fits = near.map(|frequency| (frequency, transform(&self.all, frequency)));
        let (frequency, (_, phase)) = fits.max_by(|a, b| a.1.0.total_cmp(&b.1.0)).expect("some are tried");
        Span::within(
            &self.pixels,
            self.side,
            self.pixels.start as f64 + phase / TAU / frequency,
            1.0 / frequency,
        )
    }
}

pub struct Candidate {
    pub grid: PixelGrid,
    /// Of the axis that fits worse.
    pub coherence: f64,
    /// Not if a rival fits nearly as well. Between small objects with no lines, there may be a cell more or less.
    pub is_certain: bool,
}

/// Grids that the edges in an area may lie on, the coarsest first.
pub fn candidates(image: &Shades, area: &Area) -> Vec<Candidate> {
    let profiles = Profile::both(image, area);
    let step = DRIFT / area.0.len().max(area.1.len()) as f64;
    let lowest = 1.5 / area.0.len().min(area.1.len()) as f64;
    let score = |frequency: f64| {
        let least = LEAST_COHERENCE.max(frequency * COHERENCE_PER_FREQUENCY);
        let [across, down] = profiles.each_ref().map(|it| transform(&it.strong, frequency).0);
        let is_coherent = across.min(down) >= least && (across - down).abs() <= MOST_DIFFERENCE;
        if is_coherent { profiles.iter().map(|it| transform(&it.all, frequency).0).sum() } else { 0.0 }
    };
    let frequencies =
        (0..).map(|index| lowest + f64::from(index) * step).take_while(|&it| it <= 0.5 + 2.0 * step);
    let scores: Vec<(f64, f64)> = frequencies.map(|frequency| (frequency, score(frequency))).collect();
    let is_peak = |three: &&[(f64, f64)]| three[1].1 > three[0].1 && three[1].1 >= three[2].1;
    let peaks: Vec<(f64, f64)> = scores.windows(3).filter(is_peak).map(|three| three[1]).collect();
    let candidate = |&(frequency, score): &(f64, f64)| {
        let is_rival =
            |other: f64| other != frequency && (other / frequency).max(frequency / other) <= RIVALS;
        let best_rival = peaks.iter().filter(|peak| is_rival(peak.0)).map(|peak| peak.1).fold(0.0, f64::max);
        (best_rival <= score).then(|| {
            let [across, down] = profiles.each_ref().map(|profile| profile.span(frequency, step));
            let fit = |(profile, span): (&Profile, Span)| transform(&profile.strong, 1.0 / span.pitch()).0;
            let coherence = profiles.iter().zip([across, down]).map(fit).fold(1.0, f64::min);
            let is_certain = best_rival < CLOSE_RIVAL * score || coherence >= EXACT_COHERENCE;
            Candidate { grid: PixelGrid { across, down }, coherence, is_certain }
        })
    };
    peaks.iter().filter_map(candidate).filter(|it| it.grid.is_sound()).collect()
}
