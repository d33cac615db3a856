//! Which cells are on the screen, and where.
//!
//! The centre is a whole cell and a fraction, so it is exact anywhere on the plane. Zoom is continuous,
//! but is drawn at the nearest scale that gives every cell the same whole number of device pixels.
//!
//! For hexagons each row lies half a cell further left than the one above, which makes a cell's six
//! neighbours touch it. The image stays a plain rectangle, and the page slides its rows.

use super::raster::Frame;
use crate::base::geometry::{EDGE, Rect};

/// From 2^63 cells in 128 pixels to 64 pixels a cell.
const FARTHEST_ZOOM: f64 = -56.0;
const NEAREST_ZOOM: f64 = 6.0;
const LARGEST_FITTED_CELL: f64 = 28.0;
const LONGEST_SCREEN_SIDE: u32 = 1 << 14;

/// In device pixels, of which `ratio` make a CSS pixel.
#[derive(Clone, Copy, Debug, PartialEq, serde::Deserialize, tsify::Tsify)]
pub struct Screen {
    pub width: u32,
    pub height: u32,
    pub ratio: f64,
}

#[derive(Clone, Copy)]
pub struct Camera {
    screen: Screen,
    pub centre: (i64, i64),
    pub within: (f64, f64),
    /// The base-2 logarithm of a cell's size in CSS pixels.
    pub zoom: f64,
    pub is_skewed: bool,
    /// In CSS pixels.
    largest_fitted_cell: f64,
}

/// Where an image lies on the screen.
#[derive(Clone, Copy)]
pub struct Projection {
    pub frame: Frame,
    /// The device pixels to an image pixel.
    pub pixel: u32,
    /// Of the image's top-left corner.
    pub offset: (f64, f64),
    /// For hexagons: a row slides left by half as far as its top is below this. All else here is before that.
    pub skewed_from: Option<f64>,
}

fn on_plane(coordinate: i128) -> i64 {
    coordinate.clamp(-EDGE as i128, EDGE as i128 - 1) as i64
}

impl Default for Camera {
    fn default() -> Self {
        Self {
            screen: Screen { width: 800, height: 600, ratio: 1.0 },
            centre: (0, 0),
            within: (0.0, 0.0),
            zoom: 4.0,
            is_skewed: false,
            largest_fitted_cell: LARGEST_FITTED_CELL,
        }
    }
}

impl Camera {
    /// For a picture, whose cells may be of any size. The top-left of the cell `centre` is in its middle.
    pub fn of_picture(
        (width, height): (usize, usize),
        cell: f64,
        centre: (i64, i64),
        is_skewed: bool,
    ) -> Self {
        let screen = Screen { width: width as u32, height: height as u32, ratio: 1.0 };
        Self { screen, centre, zoom: cell.log2(), is_skewed, ..Self::default() }
    }

    pub fn screen(&self) -> Screen {
        self.screen
    }

    pub fn resize(&mut self, Screen { width, height, ratio }: Screen) {
        let side = |length: u32| length.clamp(1, LONGEST_SCREEN_SIDE);
        self.screen = Screen { width: side(width), height: side(height), ratio: ratio.clamp(0.25, 8.0) };
    }

    pub fn allow_large_cells(&mut self) {
        self.largest_fitted_cell = NEAREST_ZOOM.exp2();
    }

    pub fn place(&mut self, centre: (i64, i64), within: (f64, f64), zoom: f64) {
        self.centre = (on_plane(centre.0 as i128), on_plane(centre.1 as i128));
        self.within = (within.0.clamp(0.0, 1.0), within.1.clamp(0.0, 1.0));
        self.zoom = zoom.clamp(FARTHEST_ZOOM, NEAREST_ZOOM);
    }

    /// The smallest mark that is easy to see, in device pixels.
    fn dot(&self) -> f64 {
        self.screen.ratio.round().max(1.0)
    }

    /// An image pixel's level (it is `2^level` cells wide) and its size in device pixels.
    fn scale(&self) -> (u32, f64) {
        let size = self.zoom.exp2() * self.screen.ratio;
        ((self.dot() / size).log2().round().max(0.0) as u32, size.round().max(self.dot()))
    }

    fn cells_per_pixel(&self) -> f64 {
        let (level, pixel) = self.scale();
        (1u64 << level) as f64 / pixel
    }

    /// A cell's size as drawn, in CSS pixels.
    pub fn cell_size(&self) -> f64 {
        1.0 / (self.cells_per_pixel() * self.screen.ratio)
    }

    /// Moves the view right and down by this many device pixels.
    pub fn pan(&mut self, dx: f64, dy: f64) {
        let (cells, dx) = (self.cells_per_pixel(), if self.is_skewed { dx + dy / 2.0 } else { dx });
        self.shift(dx.clamp(-1e6, 1e6) * cells, dy.clamp(-1e6, 1e6) * cells);
    }

    /// Moves the view right and down by this many cells.
    pub fn shift(&mut self, dx: f64, dy: f64) {
        let moved = |cell: i64, within: f64, cells: f64| {
            let distance = within + cells.clamp(-1e25, 1e25);
            (on_plane(cell as i128 + distance.floor() as i128), distance - distance.floor())
        };
        (self.centre.0, self.within.0) = moved(self.centre.0, self.within.0, dx);
        (self.centre.1, self.within.1) = moved(self.centre.1, self.within.1, dy);
    }

    /// Where on the screen the point is that lies `offset` cells from a cell's top-left.
    pub fn point_of(&self, (x, y): (i64, i64), offset: (f64, f64)) -> (f64, f64) {
        let pixels = |cell: i64, centre: i64, more: f64| {
            ((cell as i128 - centre as i128) as f64 + more) / self.cells_per_pixel()
        };
        let (across, down) = (
            pixels(x, self.centre.0, offset.0 - self.within.0),
            pixels(y, self.centre.1, offset.1 - self.within.1),
        );
        let slide = if self.is_skewed { down / 2.0 } else { 0.0 };
        (self.screen.width as f64 / 2.0 + across - slide, self.screen.height as f64 / 2.0 + down)
    }

    /// Zooms in by a number of doublings, keeping the point at (x, y), or the middle, where it is.
    pub fn zoom_by(&mut self, doublings: f64, about: Option<(f64, f64)>) {
        let (dx, dy) = about.map_or((0.0, 0.0), |(x, y)| {
            (x - self.screen.width as f64 / 2.0, y - self.screen.height as f64 / 2.0)
        });
        let (before, zoomed) =
            (*self, Self { zoom: (self.zoom + doublings).clamp(FARTHEST_ZOOM, NEAREST_ZOOM), ..*self });
        let change = before.cells_per_pixel() / zoomed.cells_per_pixel() - 1.0;
        *self = zoomed;
        self.pan(dx * change, dy * change);
    }

    /// Shows all of `rect`, filling at most this share of the screen.
    pub fn fit(&mut self, rect: Rect, share: f64) {
        let Screen { width, height, ratio } = self.screen;
        let slant = if self.is_skewed { rect.height as f64 / 2.0 } else { 0.0 };
        let room = share
            * (width as f64 / (rect.width.max(1) as f64 + slant))
                .min(height as f64 / rect.height.max(1) as f64);
        let size = match room >= self.dot() {
            true => room.min(self.largest_fitted_cell * ratio).floor(),
            false => self.dot() * (room / self.dot()).log2().floor().exp2(),
        };
        let odd_half = |length: u64| (length % 2) as f64 / 2.0;
        self.place(rect.centre(), (odd_half(rect.width), odd_half(rect.height)), (size / ratio).log2());
    }

    /// Fits `rect` only once it has left the view or shrunk in it, so that the picture mostly holds still.
    pub fn follow(&mut self, rect: Rect) {
        let mut fitted = *self;
        fitted.fit(rect, 0.8);
        if !self.shows(rect) || fitted.zoom > self.zoom + 1.5 {
            *self = fitted;
        }
    }

    /// Whether all of `rect` is in view.
    pub fn shows(&self, rect: Rect) -> bool {
        let slant = if self.is_skewed { rect.height / 2 } else { 0 };
        let x = on_plane(rect.x as i128 + self.slide(rect.bottom()));
        Self { is_skewed: false, ..*self }.area().encloses(Rect { x, width: rect.width + slant, ..rect })
    }

    /// How many cells further right a row is shown than the middle one.
    fn slide(&self, y: i64) -> i128 {
        if self.is_skewed { (self.centre.1 as i128 - y as i128) / 2 } else { 0 }
    }

    /// The cells in view. With hexagons, also those in two corners beyond it.
    pub fn area(&self) -> Rect {
        self.projection().frame.area()
    }

    /// Pans just far enough to have a cell well in view.
    pub fn reveal(&mut self, (x, y): (i64, i64)) {
        let cells = self.cells_per_pixel();
        let onto = |cell: i64, centre: i64, side: u32| {
            let reach = (side as f64 * 0.42 * cells) as i128;
            on_plane((centre as i128).clamp(cell as i128 - reach, cell as i128 + reach))
        };
        self.centre.1 = onto(y, self.centre.1, self.screen.height);
        self.centre.0 = onto(on_plane(x as i128 + self.slide(y)), self.centre.0, self.screen.width);
    }

    pub fn projection(&self) -> Projection {
        let (level, pixel) = self.scale();
        let axis = |cell: i64, within: f64, side: u32| {
            let into_pixel = ((cell & ((1 << level) - 1)) as f64 + within) / (1u64 << level) as f64;
            let edge = (side as f64 / 2.0 - into_pixel * pixel).round();
            let before = (edge / pixel).ceil();
            let offset = edge - before * pixel;
            ((cell >> level) - before as i64, ((side as f64 - offset) / pixel).ceil() as usize, offset)
        };
        let (left, width, x) = axis(self.centre.0, self.within.0, self.screen.width);
        let (top, height, y) = axis(self.centre.1, self.within.1, self.screen.height);
        // Rows slide both ways from the middle one, and need cells to spare at their ends.
        let spare = if self.is_skewed { height / 4 + 2 } else { 0 };
        Projection {
            frame: Frame { left: left - spare as i64, top, width: width + 2 * spare, height, level },
            pixel: pixel as u32,
            offset: (x - spare as f64 * pixel, y),
            skewed_from: self.is_skewed.then_some((self.screen.height as f64 - pixel) / 2.0),
        }
    }
}

impl Projection {
    /// Without the part of the image that is outside `rect`, but with at least a pixel.
    pub fn clipped(self, rect: Rect) -> Self {
        let Frame { left, top, level, .. } = self.frame;
        let shown = self.frame.area();
        let frame =
            Frame::covering(shown.intersection(rect).unwrap_or(Rect { width: 1, height: 1, ..shown }), level);
        let moved = |offset: f64, pixels: i64| offset + pixels as f64 * self.pixel as f64;
        Self {
            frame,
            offset: (moved(self.offset.0, frame.left - left), moved(self.offset.1, frame.top - top)),
            ..self
        }
    }

    /// The cell at a point of the screen.
    pub fn cell_at(&self, x: f64, y: f64) -> (i64, i64) {
        let cell = |position: f64, offset: f64, first: i64| {
            let pixels = ((position - offset).clamp(-1e5, 1e5) / self.pixel as f64).floor();
            on_plane((first as i128 + pixels as i128) << self.frame.level)
        };
        let row_top = y - (y - self.offset.1).rem_euclid(self.pixel as f64);
        let x = x + self.skewed_from.map_or(0.0, |from| (row_top - from) / 2.0);
        (cell(x, self.offset.0, self.frame.left), cell(y, self.offset.1, self.frame.top))
    }

    /// A rectangle's left, top, right and bottom on the screen. Edges far outside are brought near.
    pub fn on_screen(&self, rect: Rect) -> [f64; 4] {
        let Frame { left, top, width, height, level } = self.frame;
        let edge = |pixel: i64, first: i64, count: usize, offset: f64| {
            (pixel as i128 - first as i128).clamp(-16, count as i128 + 16) as f64 * self.pixel as f64 + offset
        };
        let (across, down) =
            (|x| edge(x, left, width, self.offset.0), |y| edge(y, top, height, self.offset.1));
        [
            across(rect.x >> level),
            down(rect.y >> level),
            across(((rect.right() - 1) >> level) + 1),
            down(((rect.bottom() - 1) >> level) + 1),
        ]
    }
}
