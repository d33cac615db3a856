//! Patterns in from JavaScript.

use crate::base::error::{Result, refuse};
use js_sys::{Reflect, Uint8Array};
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
        refuse!(Argument, "A pattern must be a string or a Uint8Array.");
    }
    let array: &Uint8Array = input.unchecked_ref();
    crate::format::check_size(array.length() as u64)?;
    Ok(array.to_vec())
}
