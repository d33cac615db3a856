//! A universe as a picture, in the page's own colours.

use super::Universe;
use crate::analysis::Kind;
use crate::base::error::{Error, Result, quoted, refuse};
use crate::base::geometry::Rect;
use crate::base::job::Job;
use crate::base::memory;
use crate::render::{Animation, Enlargement, Frame, Look, Painter, Picture, Shot, Theme};
use std::str::FromStr;

/// In cells, around the pattern.
const MARGIN: u64 = 2;
/// A GIF follows what leaves the pattern only this far beyond the pattern's own size.
const ROOM: u64 = 24;
const USUAL_FRAMES: u64 = 100;
const MOST_FRAMES: u64 = 1000;
const MOST_FRAMES_A_SECOND: u32 = 50;
/// In pixels, for a size that is asked for.
const LONGEST_SIDE: u32 = 8192;

/// A kind of picture file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ImageFormat {
    /// One generation: `"png"`.
    #[default]
    Png,
    /// A generation to a frame: `"gif"`.
    Gif,
}

impl FromStr for ImageFormat {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        Ok(match name {
            "png" => Self::Png,
            "gif" => Self::Gif,
            _ => refuse!(Argument, "{} is no format for a picture: choose png or gif.", quoted(name)),
        })
    }
}

impl ImageFormat {
    /// The longest side and the largest cell, in pixels, where no size is asked for.
    fn usual_limits(self) -> (usize, usize) {
        match self {
            Self::Png => (4096, 32),
            Self::Gif => (640, 16),
        }
    }
}

/// How [`Universe::render`] draws. Start from the default, and set the fields that you need.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct RenderOptions {
    /// The default is PNG.
    pub format: ImageFormat,
    /// In pixels, up to 8192. By default it suits the pattern, and any height.
    pub width: Option<u32>,
    /// Likewise.
    pub height: Option<u32>,
    /// The colours, unless the rule has its own.
    pub theme: Theme,
    /// Whether the ground is dark.
    pub dark: bool,
    /// The generations in a GIF, up to 1000, unless the pattern repeats sooner. By default an oscillator gets
    /// one period, and any other pattern 100.
    pub frames: Option<u64>,
    /// A GIF's frames a second, up to 50. The default is 10.
    pub fps: u32,
}

impl Default for RenderOptions {
    fn default() -> Self {
        let (format, theme) = Default::default();
        Self { format, width: None, height: None, theme, dark: false, frames: None, fps: 10 }
    }
}

impl RenderOptions {
    fn check(&self) -> Result<()> {
        if [self.width, self.height].into_iter().flatten().any(|side| !(1..=LONGEST_SIDE).contains(&side)) {
            refuse!(Limit, "A picture can have 1 to {LONGEST_SIDE} pixels a side.");
        }
        if self.frames.is_some_and(|frames| !(1..=MOST_FRAMES).contains(&frames)) {
            refuse!(Limit, "A GIF can hold 1 to {MOST_FRAMES} generations.");
        }
        if !(1..=MOST_FRAMES_A_SECOND).contains(&self.fps) {
            refuse!(Limit, "A GIF can have 1 to {MOST_FRAMES_A_SECOND} frames a second.");
        }
        Ok(())
    }

    fn layout(&self, area: Rect, is_hexagonal: bool) -> (Frame, Enlargement) {
        let slant = if is_hexagonal { area.height as f64 / 2.0 } else { 0.0 };
        let aspect = (area.width as f64 + slant) / area.height as f64;
        let side = |pixels: f64| (pixels.round() as u32).clamp(1, LONGEST_SIDE);
        let (width, height) = match (self.width, self.height) {
            (Some(width), Some(height)) => (width, height),
            (Some(width), None) => (width, side(width as f64 / aspect)),
            (None, Some(height)) => (side(height as f64 * aspect), height),
            (None, None) => {
                let (longest_side, largest_cell) = self.format.usual_limits();
                let frame = Frame::around(area, longest_side as u64);
                return (frame, Enlargement::within(frame, is_hexagonal, longest_side, largest_cell));
            }
        };
        Enlargement::filling(area, is_hexagonal, (width as usize, height as usize))
    }
}

impl Universe {
    /// Draws the pattern with a margin, and gives the file's bytes. The universe is unchanged.
    ///
    /// # Errors
    /// If an option is out of its range, a GIF would pass 100 MB, or the memory is full.
    pub fn render(&self, options: &RenderOptions) -> Result<Vec<u8>> {
        options.check()?;
        let rule = self.engine.rule();
        let mut painter = Painter::new(Look { theme: options.theme, dark: options.dark });
        if options.format == ImageFormat::Png {
            let (frame, enlargement) = options.layout(self.stage(1)?, rule.is_hexagonal());
            let (width, height) = enlargement.size();
            memory::make_room(6 * width * height)?;
            painter.paint(&self.engine, frame, rule, Some(self.generation()));
            let palette = painter.palette(rule, frame.level).opaque();
            return Picture::enlarged(&painter.raster, &palette, enlargement).to_png();
        }
        let period =
            self.period_in_place()?.filter(|&period| period <= options.frames.unwrap_or(MOST_FRAMES));
        let frames = period.or(options.frames).unwrap_or(USUAL_FRAMES);
        let area = self.stage(frames)?;
        let (frame, enlargement) = options.layout(area, rule.is_hexagonal());
        let shot = Shot {
            area,
            longest_side: options.format.usual_limits().0,
            frames,
            loops: period.is_some(),
            hundredths: (100.0 / options.fps as f64).round() as u16,
        };
        Animation::laid_out(&self.document()?, painter, shot, frame, enlargement)?
            .finish(self.engine.memory_cap)
    }

    fn period_in_place(&self) -> Result<Option<u64>> {
        let found = self.identify(None)?;
        let repeats = matches!(found.kind, Kind::Oscillator | Kind::StillLife) && found.after == 0;
        Ok(repeats.then_some(found.period))
    }

    /// Around what the pattern covers in so many frames.
    fn stage(&self, frames: u64) -> Result<Rect> {
        let home = self.bounds().unwrap_or(Rect::new(0, 0, 1, 1));
        let mut covered = home;
        if frames > 1 {
            let mut film = self.try_clone()?;
            for _ in 1..frames {
                film.tick()?;
                covered = film.bounds().map_or(covered, |bounds| bounds.union(covered));
            }
        }
        let within_reach =
            covered.intersection(home.widened(home.width.max(home.height).saturating_add(ROOM)));
        let grid = self.engine.rule().topology.map_or(Rect::PLANE, |grid| grid.rect());
        Ok(within_reach.unwrap_or(home).widened(MARGIN).intersection(grid).unwrap_or(home))
    }
}
