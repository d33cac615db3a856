//! Reading patterns and images for the page, apart from any board.

use super::input;
use super::typed::{from_js, to_js};
use crate::base::error::{Error, Result};
use crate::format::image::{self, Choices};
use crate::format::stored::{self, Saved};
use crate::format::{self, Found};
use crate::pattern::Document;
use crate::rule::{Options, Rule};
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;
use std::sync::Arc;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

/// Names and texts of rule files.
#[derive(Default, Serialize, Deserialize, Tsify)]
pub struct Rules(Vec<(String, String)>);

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
#[tsify(large_number_types_as_bigints)]
pub struct Loaded {
    /// In the stored form.
    board: ByteBuf,
    name: String,
    rule: String,
    population: u128,
    /// What had to be adjusted to read it.
    notices: Vec<String>,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Refused {
    code: &'static str,
    message: String,
    wanted_rule: Option<String>,
}

/// All that a file or a paste holds.
#[derive(Serialize, Tsify)]
pub struct Contents {
    patterns: Vec<Loaded>,
    refusals: Vec<Refused>,
    rules: Rules,
}

fn loaded(mut saved: Saved, name: &str, notices: Vec<String>) -> Loaded {
    if saved.document.about.name.is_empty() {
        Arc::make_mut(&mut saved.document.about).name = name.to_owned();
    }
    let Document { pattern, rule, about, .. } = &saved.document;
    Loaded {
        board: stored::write(&saved).into(),
        name: about.name.clone(),
        rule: rule.name().unwrap_or(rule.spelling()).to_owned(),
        population: pattern.population(),
        notices,
    }
}

fn refused(error: Error) -> Refused {
    Refused {
        code: error.code().as_str(),
        message: error.to_string(),
        wanted_rule: error.wanted_rule().map(str::to_owned),
    }
}

/// Refuses a file that is too large, before it is read.
#[wasm_bindgen(js_name = checkSize)]
pub fn check_size(bytes: f64) -> Result<()> {
    format::check_size(bytes as u64)
}

/// Reads a file or pasted text. A pattern with no name gets `name`.
#[wasm_bindgen(js_name = readPatterns)]
pub fn read_patterns(
    #[wasm_bindgen(unchecked_param_type = "string | Uint8Array")] input: &JsValue,
    name: &str,
    #[wasm_bindgen(unchecked_param_type = "(share: number) => void")] progress: &js_sys::Function,
    rules: Option<Ts<Rules>>,
) -> Result<Ts<Contents>> {
    let options =
        Options::default().marks(true).with_files(rules.map(from_js).transpose()?.unwrap_or_default().0);
    let report = |share: f64| drop(progress.call1(&JsValue::NULL, &share.into()));
    let collection = format::read_all(&input::bytes(input)?, &options, &report)?;
    let mut contents =
        Contents { patterns: Vec::new(), refusals: Vec::new(), rules: Rules(collection.rules) };
    for Found { path, intake } in collection.patterns {
        match intake {
            Ok(intake) => contents.patterns.push(loaded(
                Saved { view: intake.view, ..Saved::bare(intake.document) },
                name,
                intake.notices,
            )),
            Err(error) => contents.refusals.push(refused(error.in_file(&path))),
        }
    }
    Ok(to_js(&contents))
}

/// An image that is being turned into cells.
#[wasm_bindgen]
pub struct Tracing(image::Tracing);

#[wasm_bindgen]
impl Tracing {
    #[wasm_bindgen(constructor)]
    pub fn new(rgba: &[u8], width: usize) -> Result<Self> {
        image::Tracing::new(rgba, width).map(Self)
    }

    pub fn suggestion(&self) -> Ts<Choices> {
        to_js(&self.0.suggestion())
    }

    pub fn preview(&self, choices: Ts<Choices>) -> Result<Ts<image::Traced>> {
        Ok(to_js(&self.0.trace(from_js(choices)?)))
    }

    pub fn pattern(&self, choices: Ts<Choices>, name: &str) -> Result<Ts<Loaded>> {
        let document = Document::new(self.0.trace(from_js(choices)?).pattern()?, Rule::life());
        Ok(to_js(&loaded(Saved::bare(document), name, Vec::new())))
    }
}
