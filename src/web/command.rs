//! What the command needs besides the package's API. None of this is exported from the package.

use super::arguments::{self, whole};
use super::universe::{Settings, Universe, Whole};
use crate::base::error::{Result, quoted, refusal, refuse};
use crate::base::number;
use crate::base::wording::counted;
use crate::circuit;
use crate::format::{self, Intake};
use crate::rule::Options;
use crate::summary;
use wasm_bindgen::prelude::*;

/// A whole number, as the page reads it.
#[wasm_bindgen(js_name = parseWhole)]
pub fn parse_whole(text: &str) -> Result<u64> {
    let Some(number) = number::parse(text) else {
        refuse!(Argument, "{} is no whole number. Try 1000, 2.5e6 or 2^40.", quoted(text));
    };
    u64::try_from(number).map_err(|_| refusal!(Limit, "That is too large: the limit is 2^64 − 1."))
}

#[wasm_bindgen(js_name = identityText)]
pub fn identity_text(universe: &Universe, max_generations: Option<Whole>) -> Result<String> {
    let reach = max_generations.map(|count| whole(&count, "The count of generations")).transpose()?;
    Ok(summary::identity(&universe.0.borrow().identify(reach)?))
}

#[wasm_bindgen(js_name = censusText)]
pub fn census_text(universe: &Universe, has_settled: Option<bool>) -> Result<String> {
    let universe = universe.0.borrow();
    Ok(summary::census(&universe.census()?, universe.generation(), universe.population(), has_settled))
}

/// `settings` are as in `a=1,b=0`.
#[wasm_bindgen(js_name = buildCircuit)]
pub fn build_circuit(formula: &str, settings: &str) -> Result<Universe> {
    Ok(crate::Universe::of(circuit::build(formula, &circuit::parse_settings(settings)?)?).into())
}

/// The patterns of a file. Each opens by itself, so that one that is damaged does not spoil the others.
#[wasm_bindgen]
pub struct PatternFile {
    patterns: Vec<Result<Intake>>,
    notices: Vec<String>,
    rule: Option<String>,
    options: Options,
}

#[wasm_bindgen]
impl PatternFile {
    /// `rule` replaces each pattern's own. The grid stays, unless the rule has a colon.
    #[wasm_bindgen(constructor)]
    pub fn new(bytes: &js_sys::Uint8Array, rule: Option<String>, options: Option<Settings>) -> Result<Self> {
        let in_full =
            |rule: &String| if rule.starts_with(':') { format!("Life{rule}") } else { rule.clone() };
        let options = arguments::options(options.as_deref())?.with_fallback_rule(rule.as_ref().map(in_full));
        let found = format::read_all(&super::input::bytes(bytes)?, &options, &|_| {})?;
        Ok(Self { notices: found.notices(), patterns: found.intakes()?, rule, options })
    }

    #[wasm_bindgen(getter)]
    pub fn count(&self) -> usize {
        self.patterns.len()
    }

    /// About the file as a whole.
    #[wasm_bindgen(getter)]
    pub fn notices(&self) -> Vec<String> {
        self.notices.clone()
    }

    /// The first is number 1.
    pub fn open(&self, number: f64) -> Result<Universe> {
        let Some(intake) = (number as usize).checked_sub(1).and_then(|index| self.patterns.get(index)) else {
            refuse!(
                Argument,
                "There is no pattern {number}: this holds {}.",
                counted(self.count() as u64, "pattern")
            );
        };
        let mut universe = crate::Universe::taken_in(intake.clone()?, self.options.clone())?;
        if let Some(rule) = &self.rule {
            universe.adapt_to(rule)?;
        }
        Ok(universe.into())
    }
}
