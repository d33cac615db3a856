//! Reading patterns and images for the page, apart from any board.

use super::input;
use super::typed::{from_js, to_js};
use crate::base::error::{Error, Result, refusal};
use crate::format::image::{self, Choices};
use crate::format::saved::Saved;
use crate::format::{self, Collection, Found, link, stored};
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

/// What the page knows that a text may leave unsaid.
#[derive(Default, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Context {
    #[serde(default)]
    files: Rules,
    /// For cells that name no rule.
    #[tsify(optional)]
    fallback_rule: Option<String>,
}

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
#[derive(Default, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Contents {
    patterns: Vec<Loaded>,
    refusals: Vec<Refused>,
    rules: Rules,
    /// For a file that may be an image: the media type under which the browser should try it.
    image_type: Option<&'static str>,
}

fn loaded(mut saved: Saved, name: &str, notices: Vec<String>) -> Loaded {
    for document in saved.documents_mut().filter(|document| document.about.name.is_empty()) {
        Arc::make_mut(&mut document.about).name = name.to_owned();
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

/// Reads a link's fragment into the stored form.
#[wasm_bindgen(js_name = readLink)]
pub fn read_link(fragment: &str) -> Result<Vec<u8>> {
    Ok(stored::write(&link::read(fragment)?))
}

/// Reads a file or pasted text, by its content. The file's name serves only for what has no name of its own.
#[wasm_bindgen(js_name = readPatterns)]
pub fn read_patterns(
    #[wasm_bindgen(unchecked_param_type = "string | Uint8Array")] input: &JsValue,
    file_name: &str,
    #[wasm_bindgen(unchecked_param_type = "(share: number) => void")] progress: &js_sys::Function,
    context: Option<Ts<Context>>,
) -> Result<Ts<Contents>> {
    let Context { files, fallback_rule } = context.map(from_js).transpose()?.unwrap_or_default();
    let options = Options::default().with_files(files.0).with_fallback_rule(fallback_rule);
    let bytes = input::bytes(input)?;
    if let Some(image_type) = format::image_type(&bytes).filter(|_| !input.is_string()) {
        let refusal = refusal!(Format, "This is not text, and the browser cannot show it as an image.");
        return Ok(to_js(&Contents {
            refusals: vec![refused(refusal)],
            image_type: Some(image_type),
            ..Contents::default()
        }));
    }
    let report = |share: f64| drop(progress.call1(&JsValue::NULL, &share.into()));
    let Collection { patterns, rules, .. } =
        format::read_all(&bytes, &options, &report)?.named_after(file_name).with_notices_shared();
    let mut contents = Contents { rules: Rules(rules), ..Contents::default() };
    for Found { path, intake } in patterns {
        match intake {
            Ok(intake) => contents.patterns.push(loaded(
                intake.linked.unwrap_or_else(|| Saved::bare(intake.document)),
                format::name_and_extension(file_name).0,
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

    pub fn suggestion(&self) -> Ts<image::Suggestion> {
        to_js(&self.0.suggestion())
    }

    pub fn preview(&self, choices: Ts<Choices>) -> Result<Ts<image::Traced>> {
        Ok(to_js(&self.0.trace(from_js(choices)?)?))
    }

    pub fn pattern(&self, choices: Ts<Choices>, name: &str) -> Result<Ts<Loaded>> {
        let document = Document::new(self.0.trace(from_js(choices)?)?.pattern()?, Rule::life());
        Ok(to_js(&loaded(Saved::bare(document), name, Vec::new())))
    }
}
