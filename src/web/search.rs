//! [`crate::Search`] for JavaScript.

use super::arguments::{self, field, object, whole};
use super::convert::set_field;
use super::results::set_some;
use crate::base::error::{Result, refusal};
use crate::{Find, Findings, Rect};
use js_sys::Array;
use std::ops::Range;
use wasm_bindgen::prelude::*;

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = r#"
export interface SoupOptions {
  /** Any rule with two states. The default is "B3/S23". */
  rule?: string;
  /** One of Catagolue's, such as "D8_4". The default is "C1". */
  symmetry?: string;
  /** Gives the text of a `.rule` file by its name. */
  rules?: (name: string) => string | undefined;
}

export interface SearchOptions extends SoupOptions {
  /** A soup's seed is this and then its number. */
  root: string;
  count: number | bigint;
  /** The first soup's number. The default is 0. */
  from?: number | bigint;
}

/** All the objects of one kind that a search found. */
export interface Find {
  apgcode: string;
  name?: string;
  count: number;
  /** The first few seeds that gave it, in order. */
  samples: string[];
}

export interface Findings {
  soups: number;
  /** The most common kind comes first. */
  objects: Find[];
}

/** For the command and the page. The package does not export it. */
export interface Report extends Findings {
  died: number;
  unsettled: number;
  longLived: { seed: string; generations: number }[];
}
"#;

fn numbers(from: Option<JsValue>, count: &JsValue) -> Result<Range<u64>> {
    let from: u64 = from.map_or(Ok(0), |from| whole(&from, "The first soup’s number"))?;
    let end = from.checked_add(whole(count, "The count of soups")?);
    Ok(from..end.ok_or_else(|| refusal!(Limit, "Soups are numbered up to 2^64 − 1."))?)
}

fn tally(findings: &Findings) -> JsValue {
    let find = |find: &Find| {
        let samples: Array = find.samples.iter().map(JsValue::from).collect();
        let result = object! { apgcode: &find.apgcode };
        set_some(&result, "name", find.name);
        set_field(&result, "count", (find.count as f64).into());
        set_field(&result, "samples", samples.into());
        result
    };
    object! { soups: findings.soups as f64, objects: findings.objects.iter().map(find).collect::<Array>() }
}

/// Runs soups until they settle, and counts what they leave. It blocks until it is done.
#[wasm_bindgen(unchecked_return_type = "Findings")]
pub fn search(#[wasm_bindgen(unchecked_param_type = "SearchOptions")] options: &JsValue) -> Result<JsValue> {
    let root = arguments::text(&field(options, "root").unwrap_or_default(), "The root")?;
    let numbers = numbers(field(options, "from"), &field(options, "count").unwrap_or_default())?;
    Ok(tally(&Searcher::new(options)?.0.run(&root, numbers)))
}

/// A search that goes on from one batch to the next, for the workers of the command and the page. The package
/// does not export it.
#[wasm_bindgen]
pub struct Searcher(crate::Search);

#[wasm_bindgen]
impl Searcher {
    #[wasm_bindgen(constructor)]
    pub fn new(#[wasm_bindgen(unchecked_param_type = "SoupOptions")] options: &JsValue) -> Result<Searcher> {
        let (rule, symmetry, options) = arguments::soup_options(options)?;
        crate::Search::new_with(&rule, &symmetry, &options).map(Self)
    }

    #[wasm_bindgen(unchecked_return_type = "Report")]
    pub fn run(
        &mut self,
        root: &str,
        #[wasm_bindgen(unchecked_param_type = "number")] from: JsValue,
        #[wasm_bindgen(unchecked_param_type = "number")] count: &JsValue,
    ) -> Result<JsValue> {
        let findings = self.0.run(root, numbers(Some(from), count)?);
        let soup =
            |(seed, generations): &(String, u64)| object! { seed: seed, generations: *generations as f64 };
        let report = tally(&findings);
        set_field(&report, "died", (findings.died as f64).into());
        set_field(&report, "unsettled", (findings.unsettled as f64).into());
        set_field(&report, "longLived", findings.long_lived.iter().map(soup).collect::<Array>().into());
        Ok(report)
    }

    /// When a find appears in its soup, and its box then.
    #[wasm_bindgen(
        unchecked_return_type = "{ generation: number; x: number; y: number; width: number; height: number } | undefined"
    )]
    pub fn sight(&mut self, seed: &str, apgcode: &str) -> JsValue {
        let sighting = self.0.sight(seed, apgcode).map(|(generation, Rect { x, y, width, height })| {
            object! {
                generation: generation as f64,
                x: x as f64,
                y: y as f64,
                width: width as f64,
                height: height as f64,
            }
        });
        sighting.into()
    }
}
