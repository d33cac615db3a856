//! A universe as a picture, in the page's own colours.

use super::Universe;
use crate::base::error::{Error, Result, quoted, refuse};
use crate::base::geometry::Rect;
use crate::render::{Area, Export, LabelOrigin, Look, Painter, Shot, Theme};
use std::str::FromStr;

/// A kind of picture file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ImageFormat {
    /// One generation: `"png"`.
    #[default]
    Png,
    /// A run: `"gif"`.
    Gif,
    /// One generation as shapes, with its name and labels as text: `"svg"`.
    Svg,
}

impl FromStr for ImageFormat {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        Ok(match name {
            "png" => Self::Png,
            "gif" => Self::Gif,
            "svg" => Self::Svg,
            _ => refuse!(Argument, "{} is no format for a picture: choose png, gif or svg.", quoted(name)),
        })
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
    /// The frames of a GIF, up to 1000, unless the pattern repeats sooner. By default an oscillator gets
    /// one period, and any other pattern 100.
    pub frames: Option<u64>,
    /// A GIF's frames a second, up to 50. The default is 10.
    pub fps: u32,
    /// The generations from one frame of a GIF to the next. The default is 1.
    pub step: u32,
    /// Whether the camera moves with the pattern, so that a spaceship's GIF loops.
    pub follow: bool,
    /// Whether the background is clear.
    pub transparent: bool,
    /// Whether dead cells show, as on the page's board.
    pub grid_lines: bool,
}

impl Default for RenderOptions {
    fn default() -> Self {
        let Shot { width, height, fps, step, .. } = Shot::default();
        let (format, theme, dark, frames, follow, transparent, grid_lines) = Default::default();
        Self { format, width, height, theme, dark, frames, fps, step, follow, transparent, grid_lines }
    }
}

impl Universe {
    /// Draws the pattern with a margin, and gives the file's bytes. The universe is unchanged.
    ///
    /// # Errors
    /// If an option is out of its range, a GIF would pass 100 MB or an SVG 500,000 shapes, or the memory is full.
    pub fn render(&self, options: &RenderOptions) -> Result<Vec<u8>> {
        let export = self.export(options)?;
        export.check_gif(export.shot.frames)?;
        match options.format {
            ImageFormat::Png => export.png(),
            ImageFormat::Svg => export.svg().map(String::into_bytes),
            ImageFormat::Gif => {
                let most_frames = options.frames.unwrap_or(u64::MAX);
                let repeat = export.find_loop()?.filter(|repeat| repeat.frames as u64 <= most_frames);
                export.gif(repeat.as_ref())
            }
        }
    }

    fn export(&self, options: &RenderOptions) -> Result<Export> {
        let RenderOptions { width, height, theme, dark, fps, step, .. } = *options;
        let frames =
            options.frames.map_or(Shot::default().frames, |frames| frames.try_into().unwrap_or(u32::MAX));
        let shot = Shot {
            width,
            height,
            is_clear: options.transparent,
            has_grid: options.grid_lines,
            frames,
            fps,
            step,
        };
        let area = if options.follow { Area::Followed } else { Area::Pattern };
        let Rect { x, y, .. } = self.about.frame.or_else(|| self.bounds()).unwrap_or_default();
        let cell = self.about.next_label_origin(self.engine.rule()).unwrap_or((x, y));
        Ok(Export {
            labels: Some(LabelOrigin { cell, generation: 0 }),
            memory_cap: self.engine.memory_cap,
            ..Export::new(self.document()?, Painter::new(Look { theme, dark, ..Look::default() }), area, shot)
        })
    }
}
