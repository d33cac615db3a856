//! The methods of `Universe` that examine its pattern.

use super::arguments::whole;
use super::results;
use super::universe::{Universe, Whole};
use crate::base::error::Result;
use wasm_bindgen::prelude::*;

fn generations(count: Option<Whole>) -> Result<Option<u64>> {
    count.map(|count| whole(&count, "The count of generations")).transpose()
}

#[wasm_bindgen]
impl Universe {
    /// Finds what the pattern is or becomes, by default within 4096 generations, or fewer above 10,000 cells.
    ///
    /// Regular growth gets 16,384. The universe is unchanged.
    #[wasm_bindgen(unchecked_return_type = "Identity")]
    pub fn identify(
        &self,
        #[wasm_bindgen(js_name = maxGenerations)] reach: Option<Whole>,
    ) -> Result<JsValue> {
        Ok(results::identity(&self.0.borrow().identify(generations(reach)?)?))
    }

    /// Counts the separate objects, the most common kind first.
    #[wasm_bindgen(unchecked_return_type = "Tally[]")]
    pub fn census(&self) -> Result<js_sys::Array> {
        Ok(results::tallies(&self.0.borrow().census()?))
    }

    /// Advances to the first generation with nothing but objects that repeat and never meet, and gives it.
    /// If there is none within `maxGenerations`, by default 200,000, the universe is unchanged.
    pub fn settle(
        &mut self,
        #[wasm_bindgen(js_name = maxGenerations)] most: Option<Whole>,
    ) -> Result<Option<u64>> {
        self.0.get_mut().settle(generations(most)?)
    }
}
