//! Reading patterns for the page, apart from any board.

use super::convert;
use crate::error::Result;
use crate::format::{self, stored};
use std::sync::Arc;
use wasm_bindgen::prelude::*;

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
#[wasm_bindgen(js_name = readPattern, unchecked_return_type = "{ board: Uint8Array; notices: string[] }")]
pub fn read_pattern(
    #[wasm_bindgen(unchecked_param_type = "string | Uint8Array")] input: &JsValue,
    name: &str,
    #[wasm_bindgen(unchecked_param_type = "(share: number) => void")] progress: &js_sys::Function,
) -> Result<JsValue> {
    let report = |share: f64| drop(progress.call1(&JsValue::NULL, &share.into()));
    let format::Intake { mut document, notices } =
        format::read_with_progress(&convert::bytes(input)?, &report)?;
    if document.about.name.is_empty() {
        Arc::make_mut(&mut document.about).name = name.to_owned();
    }
    let board = stored::write(&stored::Saved { document, start: None, view: None });
    Ok(convert::object! { board: js_sys::Uint8Array::from(&board[..]), notices: notices })
}

/// Reads a link's fragment into the stored form.
#[wasm_bindgen(js_name = readLink)]
pub fn read_link(fragment: &str) -> Result<Vec<u8>> {
    Ok(stored::write(&format::link::read(fragment)?))
}
