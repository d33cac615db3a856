//! [`crate::Universe`] for JavaScript. The doc comments here become the package's type declarations.

use super::arguments::{self, object, whole};
use crate::base::error::{Result, refusal};
use crate::{PasteMode, Theme, Turn};
use js_sys::Function;
use std::cell::RefCell;
use tsify::{Ts, Tsify};
use wasm_bindgen::convert::TryFromJsValue;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(typescript_type = "number | bigint")]
    pub type Whole;
    #[wasm_bindgen(typescript_type = "string")]
    pub type Text;
    #[wasm_bindgen(typescript_type = "string | Uint8Array")]
    pub type Input;
    #[wasm_bindgen(typescript_type = "string | Uint8Array | readonly ArrayLike<number | boolean>[]")]
    pub type InputOrRows;
    #[wasm_bindgen(
        typescript_type = "{ marks?: boolean; rule?: string; rules?: (name: string) => string | undefined }"
    )]
    pub type Settings;
    #[wasm_bindgen(typescript_type = "SoupOptions")]
    pub type SoupSettings;
    #[wasm_bindgen(typescript_type = "'or' | 'copy' | 'xor' | 'and'")]
    pub type Mode;
}

/// Only its TypeScript is used, as `arguments` reads the fields.
#[derive(Tsify)]
#[serde(rename_all = "camelCase")]
pub struct RenderOptions {
    #[tsify(type = r#""png" | "gif" | "svg""#)]
    pub format: String,
    /// In pixels, up to 8192. By default it suits the pattern, and any height.
    #[tsify(optional)]
    pub width: Option<u32>,
    #[tsify(optional)]
    pub height: Option<u32>,
    #[tsify(optional)]
    pub theme: Option<Theme>,
    #[tsify(optional)]
    pub dark: Option<bool>,
    /// The most frames in a GIF, up to 1000. The default is an oscillator's period, or else 100.
    #[tsify(optional)]
    pub frames: Option<u32>,
    /// A GIF's frames a second, up to 50. The default is 10.
    #[tsify(optional)]
    pub fps: Option<u32>,
    /// The generations from one frame of a GIF to the next. The default is 1.
    #[tsify(optional)]
    pub step: Option<u32>,
    /// Whether the camera moves with the pattern, so that a spaceship's GIF loops.
    #[tsify(optional)]
    pub follow: Option<bool>,
    /// Whether the background is clear.
    #[tsify(optional)]
    pub transparent: Option<bool>,
    /// Whether dead cells show, as on the page's board.
    #[tsify(optional)]
    pub grid_lines: Option<bool>,
}

/// Cells under a rule, on a torus, another bounded grid, or the infinite plane.
#[wasm_bindgen]
pub struct Universe(
    // Not borrowed for a whole call, so that a universe can be pasted into itself.
    pub(super) RefCell<crate::Universe>,
);

impl From<crate::Universe> for Universe {
    fn from(universe: crate::Universe) -> Self {
        Self(RefCell::new(universe))
    }
}

/// Taking a universe from JavaScript would use it up, so this takes a clone.
fn copy_of(value: &JsValue) -> Option<crate::Universe> {
    let copy = arguments::field(value, "clone")?.dyn_into::<Function>().ok()?.call0(value).ok()?;
    Some(Universe::try_from_js_value(copy).ok()?.0.into_inner())
}

fn rule_or_life(rule: Option<Text>) -> Result<String> {
    rule.map_or_else(|| Ok("B3/S23".to_owned()), |rule| arguments::text(&rule, "The rule"))
}

#[wasm_bindgen]
impl Universe {
    /// An empty torus. The rule defaults to "B3/S23".
    #[wasm_bindgen(constructor)]
    pub fn new(
        width: &Whole,
        height: &Whole,
        rule: Option<Text>,
        options: Option<Settings>,
    ) -> Result<Universe> {
        let (width, height) = (whole(width, "The width")?, whole(height, "The height")?);
        crate::Universe::new_with(
            width,
            height,
            &rule_or_life(rule)?,
            arguments::options(options.as_deref())?,
        )
        .map(Self::from)
    }

    /// The empty infinite plane. The rule defaults to "B3/S23".
    pub fn infinite(rule: Option<Text>, options: Option<Settings>) -> Result<Universe> {
        crate::Universe::infinite_with(&rule_or_life(rule)?, arguments::options(options.as_deref())?)
            .map(Self::from)
    }

    /// Catagolue's soup for a seed, on the plane. The rule defaults to "B3/S23", and the symmetry to "C1".
    pub fn soup(seed: &Text, options: Option<SoupSettings>) -> Result<Universe> {
        let (rule, symmetry, options) =
            arguments::soup_options(options.as_deref().unwrap_or(&JsValue::UNDEFINED))?;
        crate::Universe::soup_with(&arguments::text(seed, "The seed")?, &rule, &symmetry, options)
            .map(Self::from)
    }

    /// Opens a pattern in any supported format, gzipped or not, or an array of rows of states.
    ///
    /// `marks: false` turns History and Super into their two-state rule. `rule` is for a pattern that names none.
    /// `rules` gives the text of a `.rule` file by its name.
    pub fn parse(input: &InputOrRows, options: Option<Settings>) -> Result<Universe> {
        let options = arguments::options(options.as_deref())?;
        let universe = match input.dyn_ref() {
            Some(rows) => crate::Universe::from_rows_with(&super::input::rows(rows)?, options),
            None => crate::Universe::parse_with(super::input::bytes(input)?, options),
        };
        universe.map(Self::from)
    }

    /// Opens every pattern of a post or a zip archive, in order. It fails if one of them cannot be read.
    #[wasm_bindgen(js_name = parseAll)]
    pub fn parse_all(input: &Input, options: Option<Settings>) -> Result<Vec<Universe>> {
        let all = crate::Universe::parse_all_with(
            super::input::bytes(input)?,
            arguments::options(options.as_deref())?,
        )?;
        Ok(all.into_iter().map(Self::from).collect())
    }

    /// A sentence for each thing that had to be adjusted when the pattern was read.
    #[wasm_bindgen(getter)]
    pub fn notices(&self) -> Vec<String> {
        self.0.borrow().notices().to_vec()
    }

    /// The pattern's name, or "".
    #[wasm_bindgen(getter)]
    pub fn name(&self) -> String {
        self.0.borrow().name().to_owned()
    }

    #[wasm_bindgen(setter)]
    pub fn set_name(&mut self, name: &Text) -> Result<()> {
        self.0.get_mut().set_name(&arguments::text(name, "The name")?)
    }

    /// Who found or made it.
    #[wasm_bindgen(getter)]
    pub fn author(&self) -> String {
        self.0.borrow().author().to_owned()
    }

    #[wasm_bindgen(setter)]
    pub fn set_author(&mut self, author: &Text) -> Result<()> {
        self.0.get_mut().set_author(&arguments::text(author, "The author")?)
    }

    /// Its comments with any script, a line to each.
    #[wasm_bindgen(getter)]
    pub fn comments(&self) -> String {
        self.0.borrow().comments()
    }

    #[wasm_bindgen(setter)]
    pub fn set_comments(&mut self, comments: &Text) -> Result<()> {
        self.0.get_mut().set_comments(&arguments::text(comments, "The comments")?)
    }

    /// How many states a cell can be in.
    #[wasm_bindgen(getter)]
    pub fn states(&self) -> u16 {
        self.0.borrow().states()
    }

    /// Draws the pattern with a margin, and gives the file's bytes. The universe is unchanged.
    pub fn render(&self, options: Ts<RenderOptions>) -> Result<Vec<u8>> {
        let options = arguments::render_options(&options.js_value())?;
        self.0.borrow().render(&options)
    }

    /// The pattern as the text of a file.
    pub fn serialize(
        &self,
        #[wasm_bindgen(unchecked_param_type = "'rle' | 'cells' | 'life106' | 'mc' | 'json'")]
        format: &JsValue,
    ) -> Result<String> {
        self.0.borrow().serialize(arguments::text(format, "The format")?.parse()?)
    }

    /// The rule with its grid, as in "B3/S23:T64,48". A rule with no grid means the plane.
    #[wasm_bindgen(getter)]
    pub fn rule(&self) -> String {
        self.0.borrow().rule()
    }

    #[wasm_bindgen(setter)]
    pub fn set_rule(&mut self, rule: &Text) -> Result<()> {
        self.0.get_mut().set_rule(&arguments::text(rule, "The rule")?)
    }

    /// How many generations have passed.
    #[wasm_bindgen(getter)]
    pub fn generation(&self) -> u64 {
        self.0.borrow().generation()
    }

    /// How many cells are in a state other than 0.
    #[wasm_bindgen(getter)]
    pub fn population(&self) -> u128 {
        self.0.borrow().population()
    }

    /// The smallest rectangle that holds those cells.
    #[wasm_bindgen(
        getter,
        unchecked_return_type = "{ x: bigint; y: bigint; width: bigint; height: bigint } | undefined"
    )]
    pub fn bounds(&self) -> JsValue {
        self.0
            .borrow()
            .bounds()
            .map(|rect| object! { x: rect.x, y: rect.y, width: rect.width, height: rect.height })
            .into()
    }

    /// A cell's state: 0 dead, 1 alive, and more for dying cells.
    pub fn get(&self, x: &Whole, y: &Whole) -> Result<u8> {
        Ok(self.0.borrow().get(whole(x, "x")?, whole(y, "y")?))
    }

    /// Sets a cell's state.
    pub fn set(&mut self, x: &Whole, y: &Whole, state: &Whole) -> Result<()> {
        let state = self.0.get_mut().engine.rule().check_state(whole(state, "The state")?)?;
        self.0.get_mut().set(whole(x, "x")?, whole(y, "y")?, state)
    }

    /// Makes a dead cell alive, and any other dead.
    pub fn toggle(&mut self, x: &Whole, y: &Whole) -> Result<()> {
        self.0.get_mut().toggle(whole(x, "x")?, whole(y, "y")?)
    }

    /// A copy of an area's states, row by row.
    pub fn cells(&self, x: &Whole, y: &Whole, width: &Whole, height: &Whole) -> Result<Vec<u8>> {
        self.0.borrow().cells(arguments::rect([x, y, width, height])?)
    }

    /// Makes each cell of an area alive with probability `density`, and else dead; the same for the same seed.
    pub fn randomize(
        &mut self,
        x: &Whole,
        y: &Whole,
        width: &Whole,
        height: &Whole,
        #[wasm_bindgen(unchecked_param_type = "number")] density: &JsValue,
        seed: Option<Whole>,
    ) -> Result<()> {
        let density = density
            .as_f64()
            .ok_or_else(|| refusal!(Argument, "The density must be a number from 0 to 1."))?;
        let seed = seed
            .map_or_else(|| Ok(js_sys::Math::random().to_bits() as i128), |seed| whole(&seed, "The seed"))?;
        self.0.get_mut().randomize(arguments::rect([x, y, width, height])?, density, seed as u64)
    }

    /// Puts another universe's cells here, with the top-left of their bounds at (x, y). The mode defaults to "or".
    pub fn paste(
        &self,
        #[wasm_bindgen(unchecked_param_type = "Universe")] other: &JsValue,
        x: &Whole,
        y: &Whole,
        mode: Option<Mode>,
    ) -> Result<()> {
        let modes = [
            ("or", PasteMode::Or),
            ("copy", PasteMode::Copy),
            ("xor", PasteMode::Xor),
            ("and", PasteMode::And),
        ];
        let mode = mode.map_or(Ok(PasteMode::Or), |mode| arguments::choice(&mode, "The mode", &modes))?;
        let other = copy_of(other).ok_or_else(|| refusal!(Argument, "What is pasted must be a Universe."))?;
        self.0.borrow_mut().paste(&other, whole(x, "x")?, whole(y, "y")?, mode)
    }

    /// Turns or mirrors all the cells about the middle of their bounds.
    pub fn transform(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "'clockwise' | 'anticlockwise' | 'flipX' | 'flipY'")]
        turn: &JsValue,
    ) -> Result<()> {
        let turns = [
            ("clockwise", Turn::Clockwise),
            ("anticlockwise", Turn::Anticlockwise),
            ("flipX", Turn::FlipX),
            ("flipY", Turn::FlipY),
        ];
        self.0.get_mut().transform(arguments::choice(turn, "The transformation", &turns)?)
    }

    /// An independent copy.
    #[wasm_bindgen(js_name = clone)]
    pub fn copy(&self) -> Result<Universe> {
        self.0.borrow().try_clone().map(Self::from)
    }

    /// Each cell that is not in state 0, in no set order, as they are now.
    #[wasm_bindgen(
        js_name = liveCells,
        unchecked_return_type = "IterableIterator<[x: bigint, y: bigint, state: number]>"
    )]
    pub fn live_cells(&self) -> Result<JsValue> {
        let triple =
            |(x, y, state): (i64, i64, u8)| js_sys::Array::of3(&x.into(), &y.into(), &state.into()).into();
        Ok(super::convert::iterator(self.0.borrow().try_live_cells()?.map(triple)))
    }

    /// Advances one generation.
    pub fn tick(&mut self) -> Result<()> {
        self.0.get_mut().tick()
    }

    /// Advances exactly this many generations.
    pub fn advance(&mut self, generations: &Whole) -> Result<()> {
        self.0.get_mut().advance(whole(generations, "The count of generations")?)
    }
}

/// For the benchmark, which compares the automatic choice with each engine. The package does not export it.
#[wasm_bindgen(js_name = forceEngine)]
pub fn force_engine(universe: &mut Universe, hashlife: bool) {
    universe.0.get_mut().force_engine(hashlife);
}
