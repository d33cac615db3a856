//! The soup search for JavaScript. The package exports `search`; the rest serves the command and the page.

use super::arguments::{self, field, whole};
use super::typed::{from_js, to_json};
use crate::base::error::{Result, refusal};
use crate::search::saved::{self, SavedFind, SavedSearch};
use crate::summary::{self, Meaning};
use serde::Serialize;
use std::ops::Range;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

/// Only its TypeScript is used. `arguments` reads the fields, so that a refusal can name the wrong one.
#[derive(Tsify)]
pub struct SoupOptions {
    /// Any rule with two states. The default is "B3/S23".
    #[tsify(optional)]
    pub rule: Option<String>,
    /// One of Catagolue's, such as "D8_4". The default is "C1".
    #[tsify(optional)]
    pub symmetry: Option<String>,
    /// Gives the text of a `.rule` file by its name.
    #[tsify(optional, type = "(name: string) => string | undefined")]
    pub rules: Option<JsValue>,
}

#[derive(Tsify)]
#[expect(dead_code, reason = "only its TypeScript is used")]
pub struct SearchOptions {
    #[serde(flatten)]
    pub soups: SoupOptions,
    /// A soup's seed is this and then its number.
    pub root: String,
    #[tsify(type = "number | bigint")]
    pub count: u64,
    /// The first soup's number. The default is 0.
    #[tsify(optional, type = "number | bigint")]
    pub from: Option<u64>,
}

#[derive(Serialize, Tsify)]
pub struct Findings {
    soups: u64,
    /// The most common kind comes first.
    objects: Vec<SavedFind>,
}

/// When a find appears in its soup, and its box then.
#[derive(Serialize, Tsify)]
pub struct Sighting {
    generation: u64,
    x: i64,
    y: i64,
    width: u64,
    height: u64,
}

fn numbers(from: Option<JsValue>, count: &JsValue) -> Result<Range<u64>> {
    let from: u64 = from.map_or(Ok(0), |from| whole(&from, "The first soup’s number"))?;
    let end = from.checked_add(whole(count, "The count of soups")?);
    Ok(from..end.ok_or_else(|| refusal!(Limit, "Soups are numbered up to 2^64 − 1."))?)
}

/// Runs soups until they settle, and counts what they leave. It blocks until it is done.
#[wasm_bindgen]
pub fn search(options: Ts<SearchOptions>) -> Result<Ts<Findings>> {
    let options = options.js_value();
    let root = arguments::text(&field(&options, "root").unwrap_or_default(), "The root")?;
    let numbers = numbers(field(&options, "from"), &field(&options, "count").unwrap_or_default())?;
    let found = Searcher::new(Ts::new_unchecked(options))?.0.run(&root, numbers);
    to_json(&Findings { soups: found.soups, objects: found.objects.into_iter().map(Into::into).collect() })
}

/// A root that nobody else is likely to have searched.
#[wasm_bindgen(js_name = newRoot)]
pub fn new_root() -> String {
    let mut random = fastrand::Rng::with_seed(js_sys::Math::random().to_bits());
    std::iter::repeat_with(|| random.digit(32)).take(10).chain(['_']).collect()
}

#[wasm_bindgen(js_name = meaningOf)]
pub fn meaning_of(apgcode: &str) -> Result<Ts<Meaning>> {
    to_json(&summary::meaning_of(apgcode))
}

/// One thread's search, which goes on from one batch to the next.
#[wasm_bindgen]
pub struct Searcher(crate::Search);

#[wasm_bindgen]
impl Searcher {
    #[wasm_bindgen(constructor)]
    pub fn new(options: Ts<SoupOptions>) -> Result<Searcher> {
        let (rule, symmetry, options) = arguments::soup_options(&options.js_value())?;
        crate::Search::new_with(&rule, &symmetry, &options).map(Self)
    }

    #[wasm_bindgen(getter, js_name = isHexagonal)]
    pub fn is_hexagonal(&self) -> bool {
        self.0.is_hexagonal()
    }

    pub fn run(
        &mut self,
        root: &str,
        #[wasm_bindgen(unchecked_param_type = "number")] from: JsValue,
        #[wasm_bindgen(unchecked_param_type = "number")] count: &JsValue,
    ) -> Result<Ts<SavedSearch>> {
        to_json(&SavedSearch::run(&mut self.0, root, numbers(Some(from), count)?))
    }

    pub fn sight(&mut self, seed: &str, apgcode: &str) -> Result<Option<Ts<Sighting>>> {
        let sighting = self.0.sight(seed, apgcode).map(|(generation, area)| Sighting {
            generation,
            x: area.x,
            y: area.y,
            width: area.width,
            height: area.height,
        });
        sighting.as_ref().map(to_json).transpose()
    }
}

/// The sum of parts of one search.
#[wasm_bindgen]
pub struct SearchTally(saved::SearchTally);

#[wasm_bindgen]
impl SearchTally {
    #[wasm_bindgen(constructor)]
    pub fn new(first: Ts<SavedSearch>) -> Result<SearchTally> {
        saved::SearchTally::new(from_js(first).map_err(|_| saved::damaged())?).map(Self)
    }

    /// Refuses a part of another search, and one with a soup that is counted already.
    pub fn add(&mut self, part: Ts<SavedSearch>) -> Result<()> {
        self.0.add(from_js(part).map_err(|_| saved::damaged())?)
    }

    #[wasm_bindgen(getter)]
    pub fn soups(&self) -> f64 {
        self.0.soups() as f64
    }

    #[wasm_bindgen(getter)]
    pub fn kinds(&self) -> usize {
        self.0.kinds()
    }

    /// The number after that of its last soup.
    #[wasm_bindgen(getter)]
    pub fn next(&self) -> f64 {
        self.0.next() as f64
    }

    pub fn saved(&self) -> Result<Ts<SavedSearch>> {
        to_json(&self.0.saved())
    }

    pub fn csv(&self) -> String {
        self.0.saved().to_csv()
    }

    /// How the soups ended, and what they left that moves.
    pub fn fates(&self) -> String {
        summary::fates(&self.0.saved())
    }

    /// All of it, as the command prints it.
    pub fn text(&self) -> String {
        summary::search(&self.0.saved())
    }
}
