//! [`crate::Universe`] for JavaScript. The doc comments here become the package's type declarations.

use super::arguments::{self, object, whole};
use super::convert;
use crate::error::{Result, refusal};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(typescript_type = "number | bigint")]
    pub type Whole;
    #[wasm_bindgen(typescript_type = "string")]
    pub type Text;
    #[wasm_bindgen(typescript_type = "string | Uint8Array")]
    pub type Input;
    #[wasm_bindgen(typescript_type = "{ marks?: boolean; rules?: (name: string) => string | undefined }")]
    pub type Settings;
}

/// Cells under a rule, on a torus, another bounded grid, or the infinite plane.
#[wasm_bindgen]
pub struct Universe(crate::Universe);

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
        .map(Self)
    }

    /// The empty infinite plane. The rule defaults to "B3/S23".
    pub fn infinite(rule: Option<Text>, options: Option<Settings>) -> Result<Universe> {
        crate::Universe::infinite_with(&rule_or_life(rule)?, arguments::options(options.as_deref())?)
            .map(Self)
    }

    /// Opens a pattern in any supported format, gzipped or not.
    ///
    /// `marks` keeps every state of History and Super. `rules` gives the text of a `.rule` file by its name.
    pub fn parse(input: &Input, options: Option<Settings>) -> Result<Universe> {
        crate::Universe::parse_with(super::input::bytes(input)?, arguments::options(options.as_deref())?)
            .map(Self)
    }

    /// Opens every pattern of a post or a zip archive, in order. It fails if one of them cannot be read.
    #[wasm_bindgen(js_name = parseAll)]
    pub fn parse_all(input: &Input, options: Option<Settings>) -> Result<Vec<Universe>> {
        let all = crate::Universe::parse_all_with(
            super::input::bytes(input)?,
            arguments::options(options.as_deref())?,
        )?;
        Ok(all.into_iter().map(Self).collect())
    }

    /// The pattern's name, or "".
    #[wasm_bindgen(getter)]
    pub fn name(&self) -> String {
        self.0.name().to_owned()
    }

    #[wasm_bindgen(setter)]
    pub fn set_name(&mut self, name: &Text) -> Result<()> {
        self.0.set_name(&arguments::text(name, "The name")?)
    }

    /// Who found or made it.
    #[wasm_bindgen(getter)]
    pub fn author(&self) -> String {
        self.0.author().to_owned()
    }

    #[wasm_bindgen(setter)]
    pub fn set_author(&mut self, author: &Text) -> Result<()> {
        self.0.set_author(&arguments::text(author, "The author")?)
    }

    /// Its comments with any script, a line to each.
    #[wasm_bindgen(getter)]
    pub fn comments(&self) -> String {
        self.0.comments()
    }

    #[wasm_bindgen(setter)]
    pub fn set_comments(&mut self, comments: &Text) -> Result<()> {
        self.0.set_comments(&arguments::text(comments, "The comments")?)
    }

    /// How many states a cell can be in.
    #[wasm_bindgen(getter)]
    pub fn states(&self) -> u16 {
        self.0.states()
    }

    /// The pattern as the text of a file.
    pub fn serialize(
        &self,
        #[wasm_bindgen(unchecked_param_type = "'rle' | 'cells' | 'life106' | 'mc'")] format: &JsValue,
    ) -> Result<String> {
        self.0.serialize(arguments::text(format, "The format")?.parse()?)
    }

    /// The rule with its grid, as in "B3/S23:T64,48". A rule with no grid means the plane.
    #[wasm_bindgen(getter)]
    pub fn rule(&self) -> String {
        self.0.rule()
    }

    #[wasm_bindgen(setter)]
    pub fn set_rule(&mut self, rule: &Text) -> Result<()> {
        self.0.set_rule(&arguments::text(rule, "The rule")?)
    }

    /// How many generations have passed.
    #[wasm_bindgen(getter)]
    pub fn generation(&self) -> u64 {
        self.0.generation()
    }

    /// How many cells are in a state other than 0.
    #[wasm_bindgen(getter)]
    pub fn population(&self) -> u128 {
        self.0.population()
    }

    /// The smallest rectangle that holds those cells.
    #[wasm_bindgen(
        getter,
        unchecked_return_type = "{ x: bigint; y: bigint; width: bigint; height: bigint } | undefined"
    )]
    pub fn bounds(&self) -> JsValue {
        self.0
            .bounds()
            .map(|rect| object! { x: rect.x, y: rect.y, width: rect.width, height: rect.height })
            .into()
    }

    /// A cell's state: 0 dead, 1 alive, and more for dying cells.
    pub fn get(&self, x: &Whole, y: &Whole) -> Result<u8> {
        Ok(self.0.get(whole(x, "x")?, whole(y, "y")?))
    }

    /// Sets a cell's state.
    pub fn set(&mut self, x: &Whole, y: &Whole, state: &Whole) -> Result<()> {
        let state = self.0.engine.rule().check_state(whole(state, "The state")?)?;
        self.0.set(whole(x, "x")?, whole(y, "y")?, state)
    }

    /// Makes a dead cell alive, and any other dead.
    pub fn toggle(&mut self, x: &Whole, y: &Whole) -> Result<()> {
        self.0.toggle(whole(x, "x")?, whole(y, "y")?)
    }

    /// A copy of an area's states, row by row.
    pub fn cells(&self, x: &Whole, y: &Whole, width: &Whole, height: &Whole) -> Result<Vec<u8>> {
        self.0.cells(arguments::rect([x, y, width, height])?)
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
        self.0.randomize(arguments::rect([x, y, width, height])?, density, seed as u64)
    }

    /// Finds what the pattern is or becomes, by default within 4096 generations, or fewer above 10,000 cells.
    ///
    /// `after` is there if that takes some generations. The universe is unchanged.
    #[wasm_bindgen(
        unchecked_return_type = "{ kind: 'still life' | 'oscillator' | 'spaceship' | 'dies' | 'unknown'; period: number; dx: number; dy: number; name?: string; after?: number }"
    )]
    pub fn identify(
        &self,
        #[wasm_bindgen(js_name = maxGenerations)] reach: Option<Whole>,
    ) -> Result<JsValue> {
        let identity =
            self.0.identify(reach.map(|reach| whole(&reach, "The count of generations")).transpose()?)?;
        let result = object! { kind: identity.kind.as_str(), period: identity.period as f64, dx: identity.dx as f64, dy: identity.dy as f64 };
        if let Some(name) = identity.name {
            convert::set_field(&result, "name", name.into());
        }
        if identity.after > 0 {
            convert::set_field(&result, "after", (identity.after as f64).into());
        }
        Ok(result)
    }

    /// Advances one generation.
    pub fn tick(&mut self) -> Result<()> {
        self.0.tick()
    }

    /// Advances exactly this many generations.
    pub fn advance(&mut self, generations: &Whole) -> Result<()> {
        self.0.advance(whole(generations, "The count of generations")?)
    }
}

/// For the benchmark, which compares the automatic choice with each engine. The package does not export it.
#[wasm_bindgen(js_name = forceEngine)]
pub fn force_engine(universe: &mut Universe, hashlife: bool) {
    universe.0.force_engine(hashlife);
}
