//! A board as a file: PNG, SVG, GIF or the frames of a video. The page, the library and the command all come here.

use super::animation::Animation;
use super::colouring::Painter;
use super::film::{Film, Storyboard};
use super::framing::{Span, following};
use super::labels::{LabelOrigin, Lettering};
use super::looping::{Loop, find_loop};
use super::palette::Rgba;
use super::picture::Picture;
use super::script::Script;
use crate::base::error::{Result, refuse};
use crate::base::geometry::Rect;
use crate::base::job::Progress;
use crate::engine::{DEFAULT_MEMORY_CAP, Engine};
use crate::pattern::Document;
use serde::{Deserialize, Serialize};
use tsify::Tsify;

const LONGEST_SIDE: u32 = 8192;
const LONGEST_VIDEO_SIDE: usize = 4096;
/// Video encoders refuse tiny frames.
const SHORTEST_VIDEO_SIDE: usize = 64;
/// A video is held in memory until it is whole.
const MOST_VIDEO_FRAMES: u32 = 3600;
const MOST_VIDEO_PIXELS: u64 = MOST_VIDEO_FRAMES as u64 * 1920 * 1080;
const MOST_GIF_FRAMES: u32 = 1000;
const LONGEST_STEP: u32 = 1_000_000;
const LONGEST_PREVIEW_SIDE: usize = 2048;

/// In cells, around a pattern. One that is followed has room for its trail.
const MARGIN: u64 = 2;
const FOLLOWING_MARGIN: u64 = 6;
/// A camera that stands still shows what leaves the pattern only this far beyond the pattern's own size.
const ROOM: u64 = 24;
/// After this many frames, ages and trails no longer depend on where the run began.
const LONGEST_MEMORY: u32 = 48;
/// How many frames of a GIF are written to estimate its size.
const SAMPLES: u32 = 8;

/// The longest side and the largest cell, in pixels, where no size is asked for.
type Fit = (usize, f64);
const STILL_FIT: Fit = (4096, 32.0);
const GIF_FIT: Fit = (640, 16.0);
const VIDEO_FIT: Fit = (1920, 64.0);

#[derive(Clone, Copy)]
pub enum Area {
    /// All the cells with a margin. In a film, also where they go.
    Pattern,
    /// All the cells, with a camera that moves with them.
    Followed,
    /// What a screen shows, with cells of this many pixels.
    View(Span, f64),
    /// These cells and no others.
    Only(Rect),
}

/// The size of a picture, and how a film of it runs.
#[derive(Clone, Copy, Debug, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Shot {
    /// In pixels. What is not given suits the area.
    pub width: Option<u32>,
    pub height: Option<u32>,
    pub is_clear: bool,
    pub has_grid: bool,
    pub frames: u32,
    pub fps: u32,
    /// The generations from one frame to the next.
    pub step: u32,
}

impl Default for Shot {
    fn default() -> Self {
        Self { width: None, height: None, is_clear: false, has_grid: false, frames: 100, fps: 10, step: 1 }
    }
}

#[derive(Serialize, Tsify)]
pub struct Preview {
    /// A large picture is shown smaller.
    pub picture: Picture,
    pub size: (u32, u32),
}

#[derive(Serialize, Tsify)]
pub struct GifEstimate {
    pub bytes: f64,
    pub size: (u32, u32),
}

pub struct Export {
    pub document: Document,
    pub painter: Painter,
    pub area: Area,
    pub shot: Shot,
    /// Without an origin, the script's labels are left out.
    pub labels: Option<LabelOrigin>,
    /// Without it, only an SVG has labels.
    pub lettering: Option<Box<Lettering>>,
    pub report: Box<dyn Fn(Progress)>,
    pub memory_cap: usize,
}

/// The frames of a video, one after another.
pub struct Video {
    film: Film,
    lettering: Option<Box<Lettering>>,
    pixels: Vec<Rgba>,
}

impl Video {
    pub fn size(&self) -> (usize, usize) {
        self.film.size()
    }

    /// As RGBA.
    pub fn next_frame(&mut self) -> Result<&[u8]> {
        self.film.advance()?;
        self.film.drawing().paint(true, self.lettering.as_deref(), &mut self.pixels);
        Ok(self.pixels.as_flattened())
    }
}

impl Export {
    pub fn new(document: Document, painter: Painter, area: Area, shot: Shot) -> Self {
        let (report, memory_cap) = (Box::new(drop), DEFAULT_MEMORY_CAP);
        Self { document, painter, area, shot, labels: None, lettering: None, report, memory_cap }
    }

    fn check_size(&self) -> Result<()> {
        if [self.shot.width, self.shot.height]
            .into_iter()
            .flatten()
            .any(|side| !(1..=LONGEST_SIDE).contains(&side))
        {
            refuse!(Limit, "A picture can have 1 to {LONGEST_SIDE} pixels a side.");
        }
        Ok(())
    }

    fn check_film(&self, kind: &str, frames: u32, most_frames: u32, most_fps: u32) -> Result<()> {
        if !(1..=most_fps).contains(&self.shot.fps) {
            refuse!(Limit, "A {kind} can have 1 to {most_fps} frames a second.");
        }
        if !(1..=most_frames).contains(&frames) {
            refuse!(Limit, "A {kind} can hold 1 to {most_frames} frames.");
        }
        if !(1..=LONGEST_STEP).contains(&self.shot.step) {
            refuse!(Limit, "A frame can advance by 1 to 1,000,000 generations.");
        }
        self.check_size()
    }

    /// Viewers slow down frames that are shorter than two hundredths of a second.
    pub fn check_gif(&self, frames: u32) -> Result<()> {
        self.check_film("GIF", frames, MOST_GIF_FRAMES, 50)
    }

    fn is_hexagonal(&self) -> bool {
        self.document.rule.is_hexagonal()
    }

    fn clip(&self) -> Rect {
        let grid = self.document.rule.topology.map_or(Rect::PLANE, |grid| grid.rect());
        if let Area::Only(rect) = self.area { rect } else { grid }
    }

    /// The pattern's bounds in each frame. One that has died out stays where it last was.
    fn rehearse(&self, document: &Document, frames: u32) -> Result<Vec<Rect>> {
        let mut bounds = vec![document.pattern.bounds().unwrap_or(Rect::new(0, 0, 1, 1))];
        if frames > 1 {
            let mut engine = Engine::try_new(document)?;
            engine.memory_cap = self.memory_cap;
            for frame in 1..frames {
                (self.report)(Progress::new("Finding where the pattern goes", frame as u64, frames as u64));
                engine.advance(self.shot.step as u64)?;
                bounds.push(engine.bounds().unwrap_or(bounds[frame as usize - 1]));
            }
        }
        Ok(bounds)
    }

    fn spans(&self, document: &Document, frames: u32, velocity: Option<(f64, f64)>) -> Result<Vec<Span>> {
        let around = |rect: Rect, margin: u64| {
            Span::of(rect.widened(margin).intersection(self.clip()).unwrap_or(rect), self.is_hexagonal())
        };
        Ok(match self.area {
            Area::View(span, _) => vec![span],
            Area::Only(rect) => vec![around(rect, 0)],
            Area::Pattern => {
                let bounds = self.rehearse(document, frames)?;
                let home = bounds[0];
                let reach = home.widened(home.width.max(home.height).saturating_add(ROOM));
                vec![around(
                    bounds.into_iter().fold(home, Rect::union).intersection(reach).unwrap_or(home),
                    MARGIN,
                )]
            }
            Area::Followed => {
                let bounds = self.rehearse(document, frames)?;
                let patterns: Vec<_> =
                    bounds.into_iter().map(|rect| around(rect, FOLLOWING_MARGIN)).collect();
                following(&patterns, velocity, self.is_hexagonal())
            }
        })
    }

    fn size(&self, span: Span, (longest_side, largest_cell): Fit) -> (usize, usize) {
        let side = |pixels: f64| (pixels.round() as usize).clamp(1, LONGEST_SIDE as usize);
        match (self.shot.width, self.shot.height) {
            (Some(width), Some(height)) => (width as usize, height as usize),
            (Some(width), None) => (width as usize, side(width as f64 * span.height / span.width)),
            (None, Some(height)) => (side(height as f64 * span.width / span.height), height as usize),
            (None, None) => span.size(span.cell_size((longest_side, longest_side)).min(largest_cell)),
        }
    }

    fn storyboard(&self, repeat: Option<&Loop>, frames: u32, fit: Fit) -> Result<Storyboard> {
        let document = repeat.map_or(&self.document, |repeat| &repeat.document);
        let spans = self.spans(document, frames, repeat.map(|repeat| repeat.velocity))?;
        Ok(Storyboard {
            document: document.clone(),
            painter: self.painter.copy(),
            size: self.size(spans[spans.len() - 1], fit),
            spans,
            clip: self.clip(),
            step: self.shot.step as u64,
            is_clear: self.shot.is_clear,
            has_grid: self.shot.has_grid,
            is_coarse: false,
            labels: self.labels.map(|origin| (Script::parse(&document.about.comments), origin)),
            memory_cap: self.memory_cap,
        })
    }

    fn still(&self) -> Result<Storyboard> {
        self.check_size()?;
        let largest_cell = if let Area::View(_, cell) = self.area { cell } else { STILL_FIT.1 };
        self.storyboard(None, 1, (STILL_FIT.0, largest_cell))
    }

    fn first_frame<T>(plan: Storyboard, take: impl FnOnce(&Film) -> Result<T>) -> Result<T> {
        let mut film = Film::new(plan)?;
        film.advance()?;
        take(&film)
    }

    fn picture(&self, plan: Storyboard) -> Result<Picture> {
        Self::first_frame(plan, |film| Ok(Picture::drawn(&film.drawing(), self.lettering.as_deref())))
    }

    pub fn preview(&self) -> Result<Preview> {
        let plan = self.still()?;
        let (width, height) = plan.size;
        let shrinking = width.max(height).div_ceil(LONGEST_PREVIEW_SIDE);
        let size = (width.div_ceil(shrinking), height.div_ceil(shrinking));
        Ok(Preview {
            picture: self.picture(Storyboard { size, ..plan })?,
            size: (width as u32, height as u32),
        })
    }

    pub fn png(&self) -> Result<Vec<u8>> {
        let plan = self.still()?;
        (self.report)(Progress::open("Drawing the picture"));
        self.picture(plan)?.to_png()
    }

    pub fn svg(&self) -> Result<String> {
        Self::first_frame(self.still()?, |film| film.drawing().to_svg(&self.document.about.name))
    }

    /// How a GIF can end just where it began, if it can.
    pub fn find_loop(&self) -> Result<Option<Loop>> {
        self.check_gif(1)?;
        (self.report)(Progress::open("Looking for a repeat"));
        let pictured = match self.area {
            Area::Pattern | Area::Followed => Rect::PLANE,
            Area::Only(rect) => rect,
            Area::View(span, _) => span.camera(self.size(span, GIF_FIT), self.is_hexagonal()).area(),
        };
        // Colourful's hues belong to places, so a ship never has the same ones again.
        let may_move = matches!(self.area, Area::Followed) && !self.painter.colours_by_place();
        find_loop(&self.document, pictured, may_move, self.shot.step, MOST_GIF_FRAMES, self.memory_cap)
    }

    /// A film at a GIF's first frame, the file for it, and the count of its frames.
    fn start_gif(&self, repeat: Option<&Loop>) -> Result<(Film, Animation, u32)> {
        let frames = repeat.map_or(self.shot.frames, |repeat| repeat.frames);
        self.check_gif(frames)?;
        // A loop first runs unrecorded, so that its ages and trails also repeat.
        let runs_in = repeat.is_some() && self.painter.shows_the_past();
        let lead_in = if runs_in { LONGEST_MEMORY.next_multiple_of(frames) } else { 0 };
        let mut film =
            Film::new(Storyboard { is_coarse: true, ..self.storyboard(repeat, lead_in + frames, GIF_FIT)? })?;
        (0..=lead_in).try_for_each(|_| film.advance())?;
        let backing = self.shot.is_clear.then(|| film.drawing().palette.background);
        let file = Animation::new(film.size(), self.shot.fps, backing)?;
        Ok((film, file, frames))
    }

    /// With a loop, it holds just that, and otherwise the shot's frames.
    pub fn gif(&self, repeat: Option<&Loop>) -> Result<Vec<u8>> {
        let (mut film, mut file, frames) = self.start_gif(repeat)?;
        let (mut pixels, mut before) = (Vec::new(), Vec::new());
        for frame in 0..frames {
            (self.report)(Progress::new("Recording the GIF", frame as u64, frames as u64));
            if frame > 0 {
                film.advance()?;
            }
            film.drawing().paint(false, self.lettering.as_deref(), &mut pixels);
            file.add(&pixels, &before)?;
            std::mem::swap(&mut pixels, &mut before);
        }
        file.finish()
    }

    /// Writes the first frame, and one from the middle of each of a few stretches to stand for that stretch.
    pub fn estimate_gif(&self, repeat: Option<&Loop>) -> Result<GifEstimate> {
        let (mut film, mut file, frames) = self.start_gif(repeat)?;
        let (mut pixels, mut before) = (Vec::new(), Vec::new());
        let paint = |film: &Film, into: &mut _| film.drawing().paint(false, self.lettering.as_deref(), into);
        paint(&film, &mut pixels);
        file.add(&pixels, &[])?;
        let (first, samples, mut reached) = (file.bytes(), SAMPLES.min(frames - 1), 0);
        for sample in 0..samples {
            let earlier = (2 * sample + 1) * (frames - 1) / (2 * samples);
            (reached..earlier).try_for_each(|_| film.advance())?;
            paint(&film, &mut before);
            film.advance()?;
            paint(&film, &mut pixels);
            file.add(&pixels, &before)?;
            reached = earlier + 1;
        }
        let later = (file.bytes() - first) as f64 * (frames - 1) as f64 / samples.max(1) as f64;
        Ok(GifEstimate { bytes: first as f64 + later, size: (film.size().0 as u32, film.size().1 as u32) })
    }

    /// A video has no clear ground, and its sides are even, as encoders need.
    pub fn video(self) -> Result<Video> {
        self.check_film("video", self.shot.frames, MOST_VIDEO_FRAMES, 60)?;
        let plan = self.storyboard(None, self.shot.frames, VIDEO_FIT)?;
        let [width, height] =
            [plan.size.0, plan.size.1].map(|side| side.max(SHORTEST_VIDEO_SIDE).next_multiple_of(2));
        if width.max(height) > LONGEST_VIDEO_SIDE {
            refuse!(Limit, "A video can have up to {LONGEST_VIDEO_SIDE} pixels a side.");
        }
        let most_frames = MOST_VIDEO_PIXELS / (width * height) as u64;
        if self.shot.frames as u64 > most_frames {
            refuse!(Limit, "A video of this size can hold up to {most_frames} frames.");
        }
        let film = Film::new(Storyboard { size: (width, height), is_clear: false, ..plan })?;
        Ok(Video { film, lettering: self.lettering, pixels: Vec::new() })
    }
}
