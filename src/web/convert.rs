//! Errors and iterators out to JavaScript.

use crate::base::error::Error;
use js_sys::{Reflect, Symbol};
use wasm_bindgen::prelude::*;

impl From<Error> for JsValue {
    fn from(error: Error) -> Self {
        let thrown = js_sys::Error::new(&error.to_string());
        set_field(&thrown, "code", error.code().as_str().into());
        let details = [
            ("line", error.line().map(JsValue::from)),
            ("file", error.file().map(JsValue::from)),
            ("wantedRule", error.wanted_rule().map(JsValue::from)),
        ];
        for (key, value) in details {
            if let Some(value) = value {
                set_field(&thrown, key, value);
            }
        }
        thrown.into()
    }
}

pub fn set_field(object: &JsValue, key: &str, value: JsValue) {
    let _ = Reflect::set(object, &key.into(), &value);
}

/// An iterator that is also iterable, as a generator is.
pub fn iterator(mut items: impl Iterator<Item = JsValue> + 'static) -> JsValue {
    let next = Closure::<dyn FnMut() -> JsValue>::new(move || {
        let item = items.next();
        let result = JsValue::from(js_sys::Object::new());
        set_field(&result, "done", item.is_none().into());
        set_field(&result, "value", item.into());
        result
    });
    let iterator = JsValue::from(js_sys::Object::new());
    set_field(&iterator, "next", next.into_js_value());
    // Every object's `valueOf` gives the object itself.
    let itself = Reflect::get(&iterator, &"valueOf".into()).unwrap_or_default();
    let _ = Reflect::set(&iterator, &Symbol::iterator(), &itself);
    iterator
}
