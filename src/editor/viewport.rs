//! What is in view and in which colours, and when the view moves by itself.

use super::board::Board;
use crate::base::geometry::Rect;
use crate::engine::Engine;
use crate::format::view::{Fitting, OwnColours, View};
use crate::render::{Camera, Colouring, Look, Painter, Screen};

/// How much of the screen a whole grid takes, and a pattern on the plane.
const GRID_SHARE: f64 = 0.98;
const PATTERN_SHARE: f64 = 0.8;
/// In CSS pixels.
const SMALLEST_GRID: f64 = 64.0;
/// In cells. The view moves back if it must.
const SHORTEST_LINE_OF_TEXT: u64 = 60;
const DESKTOP: Screen = Screen { width: 1920, height: 1080, ratio: 1.0 };

/// A pattern is taken to grow if it gains this many cells in this many generations.
const GROWTH: u128 = 10;
const GENERATIONS_AHEAD: u64 = 240;
/// So that looking ahead never delays an opening by more than a few milliseconds.
const MOST_CELLS_TO_LOOK_AHEAD: u128 = 5000;
const FARTHEST_REACH_AHEAD: u32 = 10;
const MOST_PORTIONS_AHEAD: usize = 20;
/// Room for growth is at most a pattern's own size and this many cells, on each side.
const ROOM: u64 = 12;

/// What is shown again when the screen changes.
#[derive(Clone, Copy, Default)]
enum Framing {
    /// A person has moved the view.
    #[default]
    Free,
    Grid(Rect),
    Area(Rect),
    /// An area that has its own margin.
    Tight(Rect),
}

/// How a script moves the view as time passes, until a person moves it.
#[derive(Clone, Copy, Default)]
pub enum Guidance {
    #[default]
    None,
    /// As auto-fit does.
    Fit,
    /// By this many cells a generation.
    Track((f64, f64)),
}

#[derive(Default)]
pub struct Viewport {
    guidance: Guidance,
    camera: Camera,
    framing: Framing,
    /// A finite grid, which stays in sight.
    grid: Option<Rect>,
    auto_fit: bool,
    /// The generation at which auto-fit last looked. It does not follow edits, which would move cells
    /// from under the pen.
    followed_at: Option<u64>,
    /// While it is held, it follows nothing.
    pub is_held: bool,
    /// What the person chose, and the colours of a link that stand in for theirs.
    look: Look,
    linked_colours: OwnColours,
    pub painter: Painter,
    pub is_explaining: bool,
}

/// The pattern's bounds, with room for where it is about to grow, as a gun does along its stream.
fn room_to_grow(board: &Board) -> Option<Rect> {
    let bounds = board.universe().bounds()?;
    let target = board.generation().saturating_add(GENERATIONS_AHEAD);
    if board.population() > MOST_CELLS_TO_LOOK_AHEAD || board.rule().reach() > FARTHEST_REACH_AHEAD {
        return Some(bounds);
    }
    let mut future = Engine::new(&board.document());
    let ran = (0..MOST_PORTIONS_AHEAD).try_for_each(|_| future.work_towards(target));
    let grows = ran.is_ok() && future.population() >= board.population() + GROWTH;
    let limit = bounds.widened(bounds.width.max(bounds.height).saturating_add(ROOM));
    let later = future.bounds().filter(|_| grows).and_then(|later| later.intersection(limit));
    Some(later.map_or(bounds, |later| bounds.union(later)))
}

/// On a grid that is endless one way, an area with both the edges that it lies between.
pub fn across_tube(area: Rect, board: &Board) -> Rect {
    match (board.rule().topology, board.area()) {
        (Some(grid), Rect { y, height, .. }) if grid.width == 0 => Rect { y, height, ..area },
        (Some(_), Rect { x, width, .. }) => Rect { x, width, ..area },
        (None, _) => area,
    }
}

impl Viewport {
    pub fn camera(&self) -> &Camera {
        &self.camera
    }

    pub fn auto_fit(&self) -> bool {
        self.auto_fit
    }

    pub fn set_auto_fit(&mut self, auto_fit: bool) {
        (self.auto_fit, self.followed_at) = (auto_fit, None);
    }

    pub fn set_look(&mut self, look: Look) {
        self.look = look;
        self.set_linked_colours(self.linked_colours);
    }

    pub fn set_linked_colours(&mut self, colours: OwnColours) {
        self.linked_colours = colours;
        self.painter.look =
            if colours == OwnColours::default() { self.look } else { Look { own: colours, ..self.look } };
    }

    pub fn guide(&mut self, guidance: Guidance) {
        self.guidance = guidance;
    }

    /// Centres the point that lies `offset` cells from a cell's top-left, at a zoom in CSS pixels a cell.
    pub fn aim(&mut self, cell: (i64, i64), offset: (f64, f64), zoom: Option<f64>) {
        self.camera.place(cell, (0.0, 0.0), zoom.map_or(self.camera.zoom, f64::log2));
        self.camera.shift(offset.0, offset.1);
        self.framing = Framing::Free;
    }

    /// Lets something move the camera. If it does, the view no longer moves by itself.
    pub fn steer<T>(&mut self, steer: impl FnOnce(&mut Camera) -> T) -> T {
        let place = |camera: &Camera| (camera.centre, camera.within, camera.zoom);
        let before = place(&self.camera);
        let result = steer(&mut self.camera);
        if place(&self.camera) != before {
            self.keep_grid_in_sight();
            (self.framing, self.auto_fit, self.guidance) = (Framing::Free, false, Guidance::None);
        }
        result
    }

    /// A view that tracks a ship goes on tracking it from nearer or further.
    pub fn zoom_by(&mut self, doublings: f64, about: Option<(f64, f64)>) {
        let guidance = self.guidance;
        self.steer(|camera| camera.zoom_by(doublings, about));
        if matches!(guidance, Guidance::Track(_)) {
            self.guidance = guidance;
        }
    }

    fn keep_grid_in_sight(&mut self) {
        let Some(grid) = self.grid else { return };
        let Camera { centre: (x, y), within, zoom, .. } = self.camera;
        let centre = (x.clamp(grid.x, grid.right() - 1), y.clamp(grid.y, grid.bottom() - 1));
        let farthest = (SMALLEST_GRID / grid.width.max(grid.height) as f64).log2().min(0.0);
        self.camera.place(centre, within, zoom.max(farthest));
    }

    fn take_layout(&mut self, board: &Board) {
        self.camera.is_skewed = board.rule().is_hexagonal();
        self.grid = board.rule().finite_grid().map(|grid| grid.rect());
    }

    /// For a small board that is to fill its space.
    pub fn allow_large_cells(&mut self) {
        self.camera.allow_large_cells();
    }

    pub fn resize(&mut self, screen: Screen) {
        self.camera.resize(screen);
        self.frame(self.framing);
    }

    fn frame(&mut self, framing: Framing) {
        self.framing = framing;
        match framing {
            Framing::Free => {}
            Framing::Area(area) => self.camera.fit(area, PATTERN_SHARE),
            Framing::Grid(area) | Framing::Tight(area) => self.camera.fit(area, GRID_SHARE),
        }
    }

    fn fit_grid_or(&mut self, board: &Board, area: impl FnOnce() -> Option<Rect>) {
        self.take_layout(board);
        self.frame(match board.rule().finite_grid() {
            Some(grid) => Framing::Grid(grid.rect()),
            None => Framing::Area(across_tube(area().unwrap_or_default(), board)),
        });
    }

    /// Shows the whole grid, or on the plane the whole pattern.
    pub fn fit(&mut self, board: &Board) {
        self.fit_grid_or(board, || board.universe().bounds());
    }

    /// The same, together with an area, which may reach beyond the grid.
    pub fn fit_with(&mut self, board: &Board, area: Rect) {
        match self.grid {
            Some(grid) if !grid.encloses(area) => self.frame(Framing::Area(grid.union(area))),
            _ => self.fit_grid_or(board, || {
                Some(board.universe().bounds().map_or(area, |bounds| bounds.union(area)))
            }),
        }
    }

    /// Shows a part of the plane, or else the whole grid.
    pub fn show(&mut self, board: &Board, area: Rect) {
        self.fit_grid_or(board, || Some(area));
        self.followed_at = Some(board.generation());
    }

    /// Fills the view with an area, and keeps to it whatever leaves it.
    pub fn keep_to(&mut self, area: Rect) {
        self.frame(Framing::Tight(area));
        self.auto_fit = false;
    }

    /// Moves only if an area is not wholly in view.
    pub fn reveal(&mut self, area: Rect) {
        if !self.camera.shows(area) {
            self.steer(|camera| camera.fit(area, PATTERN_SHARE));
        }
    }

    /// How many cells wide a line of text may be.
    pub fn room_for_text(&self, board: &Board) -> u64 {
        self.grid
            .map_or(self.camera.area().width.max(SHORTEST_LINE_OF_TEXT), |grid| grid.width)
            .min(board.area().width)
    }

    pub fn has_cells_in_view(&self, board: &Board) -> bool {
        !board.pattern().clipped(self.camera.area()).is_empty()
    }

    /// Shows a board that has just been opened, as it was left if that is known.
    pub fn open(&mut self, board: &Board, view: Option<View>) {
        self.followed_at = Some(board.generation());
        self.take_layout(board);
        self.set_linked_colours(view.map(|view| view.colours).unwrap_or_default());
        let Some(view) = view else { return self.fit_grid_or(board, || room_to_grow(board)) };
        self.camera.place(view.centre, (view.within.0 as f64, view.within.1 as f64), view.zoom as f64);
        (self.painter.colouring, self.painter.seed) =
            (Colouring::from_stored(view.colouring), view.colour_seed);
        let grid = board.rule().finite_grid().filter(|_| view.fitting != Fitting::Fixed);
        self.frame(grid.map_or(Framing::Free, |grid| Framing::Grid(grid.rect())));
    }

    /// Fits a linked board that its sender's view, made on a larger screen, shows only in part or not at all.
    pub fn adapt_link(&mut self, board: &Board) {
        let (Framing::Free, Some(bounds)) = (self.framing, board.universe().bounds()) else { return };
        let mut senders = self.camera;
        senders.resize(DESKTOP);
        let is_cut_off = senders.shows(bounds) && !self.camera.shows(bounds);
        if is_cut_off || !self.has_cells_in_view(board) {
            self.fit(board);
        }
    }

    /// Moves the view as time passes, if auto-fit or a script asks for that.
    pub fn follow(&mut self, board: &Board) {
        let now = board.generation();
        let passed = self.followed_at.replace(now).map(|then| (now as i128 - then as i128) as f64);
        if self.is_held {
            return;
        }
        let fits = (self.auto_fit || matches!(self.guidance, Guidance::Fit)) && passed != Some(0.0);
        if let (Guidance::Track((dx, dy)), Some(passed)) =
            (self.guidance, passed.filter(|&passed| passed != 0.0))
        {
            self.camera.shift(dx * passed, dy * passed);
            self.framing = Framing::Free;
        } else if let Some(bounds) = fits.then(|| board.universe().bounds()).flatten() {
            let before = (self.camera.centre, self.camera.zoom);
            self.camera.follow(bounds);
            if (self.camera.centre, self.camera.zoom) != before {
                self.framing = Framing::Area(bounds);
            }
        }
    }

    pub fn view(&self) -> View {
        let camera = &self.camera;
        View {
            fitting: if let Framing::Grid(_) = self.framing { Fitting::Whole } else { Fitting::Fixed },
            centre: camera.centre,
            within: (camera.within.0 as f32, camera.within.1 as f32),
            zoom: camera.zoom as f32,
            colouring: self.painter.colouring as u8,
            colour_seed: self.painter.seed,
            colours: self.linked_colours,
        }
    }

    /// Changes whenever the view needs storing anew.
    pub fn fingerprint(&self) -> u32 {
        let View { fitting, centre, within, zoom, colouring, colour_seed, colours } = self.view();
        let place =
            (fitting == Fitting::Fixed).then_some((centre, [within.0, within.1, zoom].map(f32::to_bits)));
        std::hash::BuildHasher::hash_one(
            &rustc_hash::FxBuildHasher,
            (fitting, place, colouring, colour_seed, colours),
        ) as u32
    }
}
