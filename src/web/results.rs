//! What the analysis finds, as plain JavaScript objects, with their types.

use super::arguments::object;
use super::convert::set_field;
use crate::{Growth, Identity, Tally};
use js_sys::Array;
use wasm_bindgen::prelude::*;

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = r#"
export type Kind = "still life" | "oscillator" | "spaceship" | "dies" | "unknown";

/** What a pattern is, or becomes. The figures from `heat` on are there if it repeats. */
export interface Identity {
  kind: Kind;
  /** The generations until it comes back, or 0. */
  period: number;
  dx: number;
  dy: number;
  name?: string;
  /** The generations before it first repeats itself or is gone, if there are any. */
  after?: number;
  /** Catagolue's code, under a two-state rule. */
  apgcode?: string;
  /** For a gun, a puffer or a rake, whose `kind` is "unknown". */
  growth?: Growth;
  /** The mean number of cells that change in a generation. */
  heat?: number;
  /** The share of its ever-live cells that change. */
  volatility?: number;
  /** The generations until it comes back turned or mirrored, if not as it was. */
  mod?: number;
  /** Around all its phases. For a spaceship, the greatest width and height of any phase. */
  box?: { width: number; height: number };
  minPopulation?: number;
  maxPopulation?: number;
  /** The least isotropic rule in which it runs the same. */
  minRule?: string;
  /** The greatest such rule. */
  maxRule?: string;
}

export interface Growth {
  kind: "gun" | "puffer" | "rake";
  period: number;
  dx: number;
  dy: number;
  /** What each period adds. */
  emits: Tally[];
}

/** All the objects of one kind. */
export interface Tally {
  /** It is "" for what has not settled, and under a rule with more than two states. */
  apgcode: string;
  name?: string;
  kind: Kind;
  period: number;
  count: number;
}
"#;

/// A field that has no value is left out.
pub fn set_some(object: &JsValue, key: &str, value: Option<impl Into<JsValue>>) {
    if let Some(value) = value {
        set_field(object, key, value.into());
    }
}

pub fn tallies(tallies: &[Tally]) -> Array {
    let tally = |Tally { identity, count, .. }: &Tally| {
        let result = object! {
            apgcode: identity.apgcode.as_deref().unwrap_or_default(),
            kind: identity.kind.as_str(),
            period: identity.period as f64,
            count: *count as f64,
        };
        set_some(&result, "name", identity.name);
        result
    };
    tallies.iter().map(tally).collect()
}

fn growth(growth: &Growth) -> JsValue {
    object! {
        kind: growth.kind.as_str(),
        period: growth.period as f64,
        dx: growth.dx as f64,
        dy: growth.dy as f64,
        emits: tallies(&growth.emits),
    }
}

pub fn identity(identity: &Identity) -> JsValue {
    let result = object! {
        kind: identity.kind.as_str(),
        period: identity.period as f64,
        dx: identity.dx as f64,
        dy: identity.dy as f64,
    };
    set_some(&result, "name", identity.name);
    set_some(&result, "after", (identity.after > 0).then_some(identity.after as f64));
    set_some(&result, "apgcode", identity.apgcode.as_deref());
    set_some(&result, "growth", identity.growth.as_ref().map(growth));
    if let Some(measures) = &identity.measures {
        let figures = [
            ("heat", measures.heat()),
            ("volatility", measures.volatility()),
            ("mod", measures.modulus as f64),
            ("minPopulation", measures.min_population as f64),
            ("maxPopulation", measures.max_population as f64),
        ];
        figures.into_iter().for_each(|(key, figure)| set_field(&result, key, figure.into()));
        set_field(&result, "box", object! { width: measures.width as f64, height: measures.height as f64 });
        set_some(&result, "minRule", measures.min_rule.as_deref());
        set_some(&result, "maxRule", measures.max_rule.as_deref());
    }
    result
}
