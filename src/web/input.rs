//! Patterns in from JavaScript.

use super::arguments::{field, whole};
use crate::base::error::{Result, refusal, refuse};
use js_sys::{Array, Reflect, Uint8Array};
use wasm_bindgen::prelude::*;

/// A pattern's text or bytes. Its size is checked before it is copied.
pub fn bytes(input: &JsValue) -> Result<Vec<u8>> {
    if let Some(text) = input.dyn_ref::<js_sys::JsString>() {
        crate::format::check_size(text.length() as u64)?;
        return Ok(String::from(text).into_bytes());
    }
    if !js_sys::ArrayBuffer::is_view(input)
        || !Reflect::get(input, &"BYTES_PER_ELEMENT".into()).is_ok_and(|size| size == 1)
    {
        refuse!(Argument, "A pattern must be a string, a Uint8Array or an array of rows.");
    }
    let array: &Uint8Array = input.unchecked_ref();
    crate::format::check_size(array.length() as u64)?;
    Ok(array.to_vec())
}

/// Rows of states or truth values, each an array or a typed array. Their size is checked before they are copied.
pub fn rows(input: &Array) -> Result<Vec<Vec<u8>>> {
    let mut cells = 0;
    for (y, row) in input.iter().enumerate() {
        if !row.is_array() && !js_sys::ArrayBuffer::is_view(&row) {
            refuse!(Argument, "Row {y} must be an array of states.");
        }
        cells += 1 + field(&row, "length").and_then(|length| length.as_f64()).unwrap_or_default() as u64;
        crate::format::check_size(cells)?;
    }
    crate::base::memory::make_room(cells as usize)?;
    let state = |cell: JsValue| match cell.as_bool() {
        Some(is_alive) => Some(is_alive as u8),
        None => whole(&cell, "A state").ok(),
    };
    let row = |(y, row): (usize, JsValue)| {
        let cell = |(x, cell)| {
            state(cell)
                .ok_or_else(|| refusal!(Argument, "Cell {x} of row {y} must be a state from 0 to 255."))
        };
        Array::from(&row).iter().enumerate().map(cell).collect()
    };
    input.iter().enumerate().map(row).collect()
}
