//! An image as brightnesses.

use std::ops::Range;

pub struct Shades {
    pub width: usize,
    pub height: usize,
    pub pixels: Vec<u8>,
}

/// The brightness that best parts light from dark, by Otsu's method: the one that sets the two sides' means
/// furthest apart for their sizes. Of equally good ones it is the middle.
pub fn parting(shades: &[u8]) -> u8 {
    let mut counts = [0.0; 256];
    shades.iter().for_each(|&shade| counts[shade as usize] += 1.0);
    let (all, sum) = (shades.len() as f64, shades.iter().map(|&shade| shade as f64).sum::<f64>());
    let (mut dark, mut dark_sum, mut best, mut range) = (0.0, 0.0, 0.0, (128, 128));
    for shade in 1..256 {
        (dark, dark_sum) = (dark + counts[shade - 1], dark_sum + counts[shade - 1] * (shade - 1) as f64);
        let apart = dark * (all - dark) * (dark_sum / dark - (sum - dark_sum) / (all - dark)).powi(2);
        if apart > best {
            (best, range) = (apart, (shade, shade));
        } else if apart == best && best > 0.0 {
            range.1 = shade;
        }
    }
    ((range.0 + range.1) / 2) as u8
}

impl Shades {
    /// What is transparent lies on white.
    pub fn of(rgba: &[u8], width: usize) -> Self {
        let shade = |pixel: &[u8; 4]| {
            let [red, green, blue, alpha] = pixel.map(u32::from);
            ((3 * red + 6 * green + blue) / 10 * alpha / 255 + 255 - alpha) as u8
        };
        let pixels: Vec<u8> = rgba.as_chunks().0.iter().map(shade).collect();
        Self { width, height: pixels.len() / width, pixels }
    }

    pub fn at(&self, x: usize, y: usize) -> u8 {
        self.pixels[y * self.width + x]
    }

    pub fn within(&self, across: Range<usize>, down: Range<usize>) -> impl Iterator<Item = u8> {
        down.flat_map(move |y| self.pixels[y * self.width..][across.clone()].iter().copied())
    }

    pub fn mean(&self, across: Range<usize>, down: Range<usize>) -> u8 {
        let count = (across.len() * down.len()) as u64;
        (self.within(across, down).map(u64::from).sum::<u64>() / count.max(1)) as u8
    }
}
