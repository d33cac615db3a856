//! The methods of `Universe` that examine its pattern.

use super::arguments::whole;
use super::results::{Identity, Tally};
use super::typed::to_js;
use super::universe::{Universe, Whole};
use crate::base::error::Result;
use tsify::Ts;
use wasm_bindgen::prelude::*;

fn generations(count: Option<Whole>) -> Result<Option<u64>> {
    count.map(|count| whole(&count, "The count of generations")).transpose()
}

#[wasm_bindgen]
impl Universe {
    /// Finds what the pattern is or becomes. It watches 16,384 generations by default. With `maxGenerations`, the
    /// pattern must repeat or die within those. The universe is unchanged.
    pub fn identify(
        &self,
        #[wasm_bindgen(js_name = maxGenerations)] reach: Option<Whole>,
    ) -> Result<Ts<Identity>> {
        Ok(to_js(&self.0.borrow().identify(generations(reach)?)?.into()))
    }

    /// Counts the separate objects, the most common kind first.
    pub fn census(&self) -> Result<Vec<Ts<Tally>>> {
        Ok(self.0.borrow().census()?.into_iter().map(|tally| to_js(&tally.into())).collect())
    }

    /// Advances to the first generation with nothing but objects that repeat and never meet, and gives it.
    /// If none is found within `maxGenerations`, by default 200,000, the universe is unchanged.
    pub fn settle(
        &mut self,
        #[wasm_bindgen(js_name = maxGenerations)] most: Option<Whole>,
    ) -> Result<Option<u64>> {
        self.0.get_mut().settle(generations(most)?)
    }
}
