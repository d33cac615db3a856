//! [`Universe`]: the small public face.

mod analysis;
mod placing;
mod rendering;
mod solving;

pub use rendering::{ImageFormat, RenderOptions};
pub use solving::{Outcome, solve};

use crate::base::error::{Error, Result, refuse};
use crate::base::geometry::Rect;
use crate::base::memory;
use crate::base::wording::counted;
use crate::engine::{Engine, Method};
use crate::format::{self, Format, Intake};
use crate::pattern::LiveCells;
use crate::pattern::{About, Cells, Document, PasteMode, Pattern, Turn};
use crate::rule::{Options, Rule, Topology};
use crate::search::{self, Symmetry};
use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

/// The most cells that [`Universe::cells`] copies at once.
const MOST_CELLS_TO_COPY: u128 = 1 << 28;

/// Setting one cell takes about as long as loading this much of an engine again.
const BYTES_AS_DEAR_AS_A_SET: u128 = 256;
/// Loading even an empty engine takes as long as setting this many.
const SETS_AS_DEAR_AS_A_LOAD: u128 = 32;

/// Cells under a rule, on a torus, another bounded grid, or the infinite plane.
///
/// (0, 0) is a grid's centre, and a torus wraps any coordinate.
pub struct Universe {
    pub(crate) engine: Engine,
    pub(crate) about: Arc<About>,
    options: Options,
    notices: Vec<String>,
}

fn read_rule(text: &str, options: &Options) -> Result<Rule> {
    let rule = Rule::read(text, options)?;
    Ok(if options.keeps_marks { rule } else { rule.without_trails() })
}

/// The copy shares nothing that either can change.
impl Clone for Universe {
    fn clone(&self) -> Self {
        Self {
            options: self.options.clone(),
            notices: self.notices.clone(),
            ..Self::of(self.document_with(self.engine.snapshot_regardless()))
        }
    }
}

impl fmt::Debug for Universe {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter
            .debug_struct("Universe")
            .field("rule", &self.rule())
            .field("generation", &self.generation())
            .field("population", &self.population())
            .field("bounds", &self.bounds())
            .finish_non_exhaustive()
    }
}

/// As [`Universe::parse`].
impl FromStr for Universe {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Self::parse(text)
    }
}

impl Universe {
    pub(crate) fn of(document: Document) -> Self {
        Self {
            engine: Engine::new(&document),
            about: document.about,
            options: Options::default(),
            notices: Vec::new(),
        }
    }

    fn opened(document: Document, options: Options) -> Result<Self> {
        Ok(Self { engine: Engine::try_new(&document)?, about: document.about, options, notices: Vec::new() })
    }

    pub(crate) fn taken_in(intake: Intake, options: Options) -> Result<Self> {
        Ok(Self { notices: intake.notices, ..Self::opened(intake.document, options)? })
    }

    /// [`Clone::clone`], unless the memory is full.
    pub(crate) fn try_clone(&self) -> Result<Self> {
        Ok(Self { notices: self.notices.clone(), ..Self::opened(self.document()?, self.options.clone())? })
    }

    /// The document, if it is valid and there is memory for it in place of the present cells.
    pub(crate) fn admitted(&self, document: Document) -> Result<Document> {
        let document = document.checked()?;
        // What the present cells give back may lie in pieces, so only half of it is counted on.
        memory::make_room(Engine::bytes_for(&document).saturating_sub(self.engine.bytes() / 2))?;
        Ok(document)
    }

    fn change_to(&mut self, document: Document) -> Result<()> {
        self.load(&self.admitted(document)?);
        Ok(())
    }

    fn document(&self) -> Result<Document> {
        Ok(self.document_with(self.engine.snapshot()?))
    }

    /// The document, if there is also memory to change all of it.
    fn document_to_rewrite(&self) -> Result<Document> {
        let document = self.document()?;
        document.pattern.make_room_to_rewrite().map(|()| document)
    }

    /// The document under another rule.
    fn document_under(&self, rule: Rule) -> Result<Document> {
        let loses_states =
            rule.last_state() < self.engine.rule().last_state() || self.engine.rule().has_trails();
        Ok(if loses_states { self.document_to_rewrite()? } else { self.document()? }.under(rule))
    }

    /// Other cells under this rule, generation and name.
    pub(crate) fn document_with(&self, pattern: Pattern) -> Document {
        let (rule, generation) = (self.engine.rule().clone(), self.generation());
        Document { pattern, rule, generation, about: self.about.clone() }
    }

    /// Becomes a document that has passed [`Document::checked`].
    pub(crate) fn load(&mut self, document: &Document) {
        self.engine.load(document);
        self.about = document.about.clone();
    }

    fn empty(rule: Rule, options: Options) -> Result<Self> {
        Self::opened(Document::new(Pattern::default(), rule).checked()?, options)
    }

    /// An empty torus under a rule such as `"B3/S23"`. The rule may name another grid of the same size.
    ///
    /// # Errors
    /// If the rule is unknown or names another size of grid, or a side is 0 or past the limit.
    pub fn new(width: u64, height: u64, rule: &str) -> Result<Self> {
        Self::new_with(width, height, rule, Options::default())
    }

    /// [`Self::new`], with options that it keeps for later changes of rule.
    ///
    /// # Errors
    /// As for [`Self::new`].
    pub fn new_with(width: u64, height: u64, rule: &str, options: Options) -> Result<Self> {
        let (torus, rule) = (Topology::torus(width, height)?, read_rule(rule, &options)?);
        let topology = rule.topology.unwrap_or(torus);
        if topology.rect() != torus.rect() {
            refuse!(Argument, "The rule {rule} names a grid that is not {width}×{height}.");
        }
        Self::empty(rule.on(Some(topology)), options)
    }

    /// The empty infinite plane.
    ///
    /// # Errors
    /// If the rule is unknown, names a grid, or needs one.
    pub fn infinite(rule: &str) -> Result<Self> {
        Self::infinite_with(rule, Options::default())
    }

    /// [`Self::infinite`], with options that it keeps for later changes of rule.
    ///
    /// # Errors
    /// As for [`Self::infinite`].
    pub fn infinite_with(rule: &str, options: Options) -> Result<Self> {
        let rule = read_rule(rule, &options)?;
        if rule.topology.is_some() {
            refuse!(Argument, "The rule {rule} names a bounded grid, so it is not for the infinite plane.");
        }
        Self::empty(rule, options)
    }

    /// Catagolue's soup for a seed, under a two-state rule and a symmetry such as `"C1"`, on the plane.
    ///
    /// # Errors
    /// If the rule or the symmetry is unknown, or the rule has more states or a grid.
    pub fn soup(seed: &str, rule: &str, symmetry: &str) -> Result<Self> {
        Self::soup_with(seed, rule, symmetry, Options::default())
    }

    /// [`Self::soup`], with options that it keeps for later changes of rule.
    ///
    /// # Errors
    /// As for [`Self::soup`].
    pub fn soup_with(seed: &str, rule: &str, symmetry: &str, options: Options) -> Result<Self> {
        let pattern = Pattern::from_cells(symmetry.parse::<Symmetry>()?.soup(seed))?;
        let document = Document::new(pattern, search::read_rule(rule, &options)?);
        Self::opened(document, options)
    }

    /// Opens a pattern in any supported format, gzipped or not.
    ///
    /// # Errors
    /// If the input is no pattern, is cut off, can be read in two ways, or passes a limit.
    pub fn parse(input: impl AsRef<[u8]>) -> Result<Self> {
        Self::parse_with(input, Options::default())
    }

    /// [`Self::parse`], with options that it keeps for later changes of rule.
    ///
    /// # Errors
    /// As for [`Self::parse`].
    pub fn parse_with(input: impl AsRef<[u8]>, options: Options) -> Result<Self> {
        Self::taken_in(format::read(input.as_ref(), &options)?, options)
    }

    /// Rows of states under Life, with the top-left at (0, 0).
    ///
    /// # Errors
    /// If the rows differ in length, or have a state that the rule lacks.
    pub fn from_rows(rows: &[impl AsRef<[u8]>]) -> Result<Self> {
        Self::from_rows_with(rows, Options::default())
    }

    /// [`Self::from_rows`], under the rule of the options. On a grid, the rows lie in the middle.
    ///
    /// # Errors
    /// As for [`Self::from_rows`], and if the cells do not fit the rule's grid.
    pub fn from_rows_with(rows: &[impl AsRef<[u8]>], options: Options) -> Result<Self> {
        Self::taken_in(format::read_rows(rows, &options)?, options)
    }

    /// Opens every pattern of a post or a zip archive, in order.
    ///
    /// # Errors
    /// As for [`Self::parse`], for any of the patterns.
    pub fn parse_all(input: impl AsRef<[u8]>) -> Result<Vec<Self>> {
        Self::parse_all_with(input, Options::default())
    }

    /// [`Self::parse_all`], with options that each keeps for later changes of rule.
    ///
    /// # Errors
    /// As for [`Self::parse_all`].
    pub fn parse_all_with(input: impl AsRef<[u8]>, options: Options) -> Result<Vec<Self>> {
        let intakes = format::read_all(input.as_ref(), &options, &|_| {})?.with_notices_shared().intakes()?;
        let intakes: Vec<_> = intakes.into_iter().collect::<Result<_>>()?;
        intakes.into_iter().map(|intake| Self::taken_in(intake, options.clone())).collect()
    }

    /// A sentence for each thing that had to be adjusted when the pattern was read.
    pub fn notices(&self) -> &[String] {
        &self.notices
    }

    /// The pattern's name, or an empty text.
    pub fn name(&self) -> &str {
        &self.about.name
    }

    /// Who found or made it.
    pub fn author(&self) -> &str {
        &self.about.author
    }

    /// Its comments with any script, a line to each.
    pub fn comments(&self) -> String {
        self.about.comments.join("\n")
    }

    /// Sets the name. Line ends become blanks.
    ///
    /// # Errors
    /// If the name, author and comments together pass 16 MB.
    pub fn set_name(&mut self, name: &str) -> Result<()> {
        self.describe(name, &self.about.author.clone(), &self.comments())
    }

    /// Sets the author. Line ends become blanks.
    ///
    /// # Errors
    /// As for [`Self::set_name`].
    pub fn set_author(&mut self, author: &str) -> Result<()> {
        self.describe(&self.about.name.clone(), author, &self.comments())
    }

    /// Sets the comments, a line to each.
    ///
    /// # Errors
    /// As for [`Self::set_name`].
    pub fn set_comments(&mut self, comments: &str) -> Result<()> {
        let about = self.about.clone();
        self.describe(&about.name, &about.author, comments)
    }

    fn describe(&mut self, name: &str, author: &str, comments: &str) -> Result<()> {
        let (frame, label_origin) =
            (self.about.frame.or(self.bounds()), self.about.next_label_origin(self.engine.rule()));
        self.about = Arc::new(format::about::typed(name, author, comments, frame, label_origin)?);
        Ok(())
    }

    /// How many states a cell can be in.
    pub fn states(&self) -> u16 {
        self.engine.rule().last_state() as u16 + 1
    }

    /// The pattern as the text of a file.
    ///
    /// # Errors
    /// If the format cannot hold the rule or the pattern, or the text would pass 256 MB.
    pub fn serialize(&self, format: Format) -> Result<String> {
        format::write(&self.document()?, format)
    }

    /// The rule in Golly's spelling, with its grid, as in `"B3/S23:T64,48"`.
    pub fn rule(&self) -> String {
        self.engine.rule().to_string()
    }

    /// Changes the rule and the grid; a rule with no grid means the plane. The cells must fit the new grid.
    /// Cells in states that the new rule lacks become dead.
    ///
    /// # Errors
    /// If the rule is unknown, or the cells do not fit its grid.
    pub fn set_rule(&mut self, rule: &str) -> Result<()> {
        let rule = read_rule(rule, &self.engine.rule().known_to(&self.options))?;
        self.change_to(self.document_under(rule)?)
    }

    /// For the command's `--rule`: the grid stays unless the rule has a colon, and lost cells get a notice.
    pub(crate) fn adapt_to(&mut self, rule: &str) -> Result<()> {
        let before = self.population();
        self.change_to(self.document_to_rewrite()?.adapted_with(rule, &self.options)?)?;
        if self.population() < before {
            let cells = counted(before - self.population(), "cell");
            self.notices.push(format!("{cells} in states that the rule lacks became dead."));
        }
        Ok(())
    }

    /// How many generations have passed.
    pub fn generation(&self) -> u64 {
        self.engine.generation()
    }

    /// How many cells are in a state other than 0.
    pub fn population(&self) -> u128 {
        self.engine.population()
    }

    /// The smallest rectangle that holds those cells.
    pub fn bounds(&self) -> Option<Rect> {
        self.engine.bounds()
    }

    /// A cell's state: 0 dead, 1 alive, and more for dying cells. It is 0 where there is no cell.
    pub fn get(&self, x: i64, y: i64) -> u8 {
        self.engine.get(x, y)
    }

    /// Sets a cell's state.
    ///
    /// # Errors
    /// If the rule lacks the state, or the cell is outside a grid that does not wrap.
    pub fn set(&mut self, x: i64, y: i64, state: u8) -> Result<()> {
        self.engine.set(x, y, state)
    }

    /// Makes a dead cell alive, and any other dead.
    ///
    /// # Errors
    /// If the cell is outside a grid that does not wrap.
    pub fn toggle(&mut self, x: i64, y: i64) -> Result<()> {
        self.set(x, y, (self.get(x, y) == 0) as u8)
    }

    /// A copy of an area's states, row by row.
    ///
    /// # Errors
    /// If the area has more than 2^28 cells, or reaches past the plane's edge.
    pub fn cells(&self, area: Rect) -> Result<Vec<u8>> {
        if area.checked()?.area() > MOST_CELLS_TO_COPY {
            refuse!(Limit, "That area is too large to copy: the limit is 2^28 cells.");
        }
        if area.area() == 0 {
            return Ok(Vec::new());
        }
        memory::make_room(area.area() as usize)?;
        let grid = self.engine.rule().topology.filter(|_| self.wraps(area));
        if grid.is_some_and(|grid| grid.join != Topology::PLAIN_TORUS) {
            return Ok(area.positions().map(|(x, y)| self.get(x, y)).collect());
        }
        // On a torus, an area is made of parts of the grid's copies.
        let (mut states, room) = (vec![0; area.area() as usize], grid.map_or(Rect::PLANE, Topology::rect));
        let mut top = area.y;
        while top < area.bottom() {
            let (mut left, mut height) = (area.x, 1);
            while left < area.right() {
                let (x, y) = self.engine.locate(left, top).unwrap_or_default();
                let width = area.right().abs_diff(left).min(room.right().abs_diff(x));
                height = area.bottom().abs_diff(top).min(room.bottom().abs_diff(y));
                let first = (top - area.y) * area.width as i64 + (left - area.x);
                self.engine.each_cell(Rect::new(x, y, width, height), &mut |column, row, state| {
                    states[(first + (row - y) * area.width as i64 + (column - x)) as usize] = state
                });
                left += width as i64;
            }
            top += height as i64;
        }
        Ok(states)
    }

    /// The position and state of each cell that is not in state 0, in no set order, as they are now.
    pub fn live_cells(&self) -> impl Iterator<Item = (i64, i64, u8)> + use<> {
        LiveCells::new(&self.engine.snapshot_regardless())
    }

    /// [`Self::live_cells`], unless the memory is full.
    pub(crate) fn try_live_cells(&self) -> Result<LiveCells> {
        Ok(LiveCells::new(&self.engine.snapshot()?))
    }

    /// Whether an area reaches past the edge of a bounded grid.
    fn wraps(&self, area: Rect) -> bool {
        self.engine.rule().topology.is_some_and(|topology| !topology.rect().encloses(area))
    }

    /// Makes each cell of an area alive with probability `density`, and else dead; the same for the same seed.
    ///
    /// # Errors
    /// If the density is not from 0 to 1, or the area is too large or outside a grid that does not wrap.
    pub fn randomize(&mut self, mut area: Rect, density: f64, seed: u64) -> Result<()> {
        if let Some(topology) = self.engine.rule().topology.filter(|_| area.area() > 0) {
            if self.wraps(area.checked()?) && !matches!(topology.join, crate::rule::Join::Torus { .. }) {
                refuse!(Argument, "That area is partly outside the grid.");
            }
            area = Rect {
                width: area.width.min(topology.rect().width),
                height: area.height.min(topology.rect().height),
                ..area
            };
        }
        let soup = Pattern::random(area, density, seed)?;
        if self.wraps(area) || area.area() <= 1 << 12 {
            return area.positions().try_for_each(|(x, y)| self.set(x, y, soup.get(x, y)));
        }
        self.replace_cells(self.document()?.pattern.erased(area).overlaid(&soup))
    }

    /// Puts another universe's cells here, with the top-left of their bounds at (x, y). They wrap around a torus,
    /// and must be inside any other grid. Cells in states that this rule lacks count as dead.
    ///
    /// # Errors
    /// If the cells do not fit the grid, or the memory is full.
    pub fn paste(&mut self, other: &Self, x: i64, y: i64, mode: PasteMode) -> Result<()> {
        let Some(bounds) = other.bounds() else { return Ok(()) };
        let rule = self.engine.rule();
        let place = |cells: &Pattern| placing::placed(cells, bounds, (x, y), rule.topology);
        let cells = place(&other.document_under(rule.clone())?.pattern)?;
        let area = match mode {
            PasteMode::Copy | PasteMode::And => place(&Pattern::filled(bounds))?,
            PasteMode::Or | PasteMode::Xor => Pattern::default(),
        };
        cells.make_room_to_rewrite()?;
        let touched = area.overlaid(&cells);
        // A window could refuse a cell when others have been set.
        if touched.population()
            > SETS_AS_DEAR_AS_A_LOAD + self.engine.bytes() as u128 / BYTES_AS_DEAR_AS_A_SET
            || rule.needs_window()
        {
            return self.replace_cells(self.engine.snapshot()?.pasted(&cells, &area, mode));
        }
        let beneath = LiveCells::new(&touched).map(|(x, y, _)| (x, y, self.get(x, y)));
        let pasted = Pattern::from_cells(beneath.filter(|cell| cell.2 != 0))?.pasted(&cells, &area, mode);
        LiveCells::new(&touched).try_for_each(|(x, y, _)| self.set(x, y, pasted.get(x, y)))
    }

    /// Turns or mirrors all the cells about the middle of their bounds; a turn of hexagons is 60°. They wrap
    /// around a torus, and must stay inside any other grid.
    ///
    /// # Errors
    /// As for [`Self::paste`].
    pub fn transform(&mut self, turn: Turn) -> Result<()> {
        self.replace_cells(placing::turned(&self.engine.snapshot()?, turn, self.engine.rule())?)
    }

    fn replace_cells(&mut self, pattern: Pattern) -> Result<()> {
        self.change_to(self.document_with(pattern))
    }

    /// For the benchmark, which compares the automatic choice with each engine. It is no part of the API.
    #[doc(hidden)]
    pub fn force_engine(&mut self, hashlife: bool) {
        self.engine.method = if hashlife { Method::HashLife } else { Method::Tiles };
    }

    /// Advances one generation.
    ///
    /// # Errors
    /// As for [`Self::advance`].
    pub fn tick(&mut self) -> Result<()> {
        self.advance(1)
    }

    /// Advances exactly this many generations.
    ///
    /// # Errors
    /// At the memory cap or the plane's edge. The universe is then at the last generation that it finished.
    pub fn advance(&mut self, generations: u64) -> Result<()> {
        self.engine.advance(generations)
    }
}
