//! Errors out to JavaScript.

use crate::error::Error;
use js_sys::Reflect;
use wasm_bindgen::prelude::*;

impl From<Error> for JsValue {
    fn from(error: Error) -> Self {
        let thrown = js_sys::Error::new(&error.to_string());
        set_field(&thrown, "code", error.code().as_str().into());
        #[cfg(feature = "stored")]
        set_field(&thrown, "wantedRule", error.wanted_rule().into());
        thrown.into()
    }
}

pub fn set_field(object: &JsValue, key: &str, value: JsValue) {
    let _ = Reflect::set(object, &key.into(), &value);
}
