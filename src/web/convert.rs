//! Values in and out of JavaScript. wasm-bindgen would wrap or round a bad number without a word.

use crate::error::{Error, Result, refusal, refuse};
use crate::geometry::Rect;
use js_sys::{Reflect, Uint8Array};
use wasm_bindgen::prelude::*;

impl From<Error> for JsValue {
    fn from(error: Error) -> Self {
        let thrown = js_sys::Error::new(&error.to_string());
        set_field(&thrown, "code", error.code().as_str().into());
        thrown.into()
    }
}

pub fn set_field(object: &JsValue, key: &str, value: JsValue) {
    let _ = Reflect::set(object, &key.into(), &value);
}

/// `object! { key: value, … }` makes a plain object, which can cross to another thread.
macro_rules! object {
    ($($key:ident: $value:expr),* $(,)?) => {{
        let object = wasm_bindgen::JsValue::from(js_sys::Object::new());
        $($crate::web::convert::set_field(&object, stringify!($key), $value.into());)*
        object
    }};
}

pub(crate) use object;

const LARGEST_EXACT: f64 = 9_007_199_254_740_992.0;

/// A `number` or `bigint` as any integer type.
pub fn whole<T: TryFrom<i128>>(value: &JsValue, name: &str) -> Result<T> {
    let wide = match value.as_f64() {
        Some(number) if number.fract() != 0.0 => refuse!(Argument, "{name} must be a whole number."),
        Some(number) if number.abs() > LARGEST_EXACT => {
            refuse!(Argument, "{name} is too large to be exact as a number: pass a bigint.")
        }
        Some(number) => Some(number as i128),
        None if value.is_bigint() => i128::try_from(value.clone()).ok(),
        None => refuse!(Argument, "{name} must be a number or a bigint."),
    };
    match wide.map(|wide| (wide, T::try_from(wide))) {
        Some((_, Ok(value))) => Ok(value),
        Some((..0, _)) if T::try_from(-1).is_err() => refuse!(Argument, "{name} cannot be negative."),
        _ => refuse!(Limit, "{name} is too large."),
    }
}

pub fn rect([x, y, width, height]: [&JsValue; 4]) -> Result<Rect> {
    Ok(Rect::new(whole(x, "x")?, whole(y, "y")?, whole(width, "The width")?, whole(height, "The height")?))
}

pub fn text(value: &JsValue, name: &str) -> Result<String> {
    value.as_string().ok_or_else(|| refusal!(Argument, "{name} must be a string."))
}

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
