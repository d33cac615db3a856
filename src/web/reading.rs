//! Reading patterns for the page, apart from any board.

use super::convert;
use super::workbench::{from_js, to_js};
use crate::editor::RuleFiles;
use crate::error::Result;
use crate::format::{self, stored};
use crate::rule::Options;
use serde_bytes::ByteBuf;
use std::sync::Arc;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

/// A pattern in the stored form, and what had to be adjusted to read it.
#[derive(serde::Serialize, Tsify)]
pub struct Loaded {
    board: ByteBuf,
    notices: Vec<String>,
}

/// Refuses a file that is too large, before it is read.
#[wasm_bindgen(js_name = checkSize)]
pub fn check_size(bytes: f64) -> Result<()> {
    format::check_size(bytes as u64)
}

/// Whether the library has a pattern of this name.
#[wasm_bindgen(js_name = hasPattern)]
pub fn has_pattern(name: &str) -> bool {
    crate::library::find(name).is_some()
}

/// Reads a file or pasted text into the stored form. A pattern with no name gets `name`.
#[wasm_bindgen(js_name = readPattern)]
pub fn read_pattern(
    #[wasm_bindgen(unchecked_param_type = "string | Uint8Array")] input: &JsValue,
    name: &str,
    #[wasm_bindgen(unchecked_param_type = "(share: number) => void")] progress: &js_sys::Function,
    rules: Option<Ts<RuleFiles>>,
) -> Result<Ts<Loaded>> {
    let files = rules.map(from_js).transpose()?.unwrap_or_default();
    let options = Options::default().marks(true).with_files(files.0);
    let report = |share: f64| drop(progress.call1(&JsValue::NULL, &share.into()));
    let format::Intake { mut document, notices } =
        format::read_with(&convert::bytes(input)?, &options, &report)?;
    if document.about.name.is_empty() {
        Arc::make_mut(&mut document.about).name = name.to_owned();
    }
    let board = stored::write(&stored::Saved::bare(document));
    Ok(to_js(&Loaded { board: board.into(), notices }))
}

/// Reads a link's fragment into the stored form.
#[wasm_bindgen(js_name = readLink)]
pub fn read_link(fragment: &str) -> Result<Ts<Loaded>> {
    Ok(to_js(&Loaded { board: stored::write(&format::link::read(fragment)?).into(), notices: Vec::new() }))
}
