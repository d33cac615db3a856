//! Has the host compile a generated kernel, and makes it one of our own functions.

use js_sys::WebAssembly::{Instance, Module, Table};
use js_sys::{Object, Reflect, Uint8Array};
use wasm_bindgen::{JsCast, JsValue};

fn object_with(key: &str, value: &JsValue) -> Result<Object, JsValue> {
    let object = Object::new();
    Reflect::set(&object, &key.into(), value)?;
    Ok(object)
}

fn try_to_load(code: &[u8], place: Option<u32>) -> Result<u32, JsValue> {
    let imports = object_with("host", object_with("memory", &wasm_bindgen::memory())?.as_ref())?;
    let instance = Instance::new(&Module::new(&Uint8Array::from(code))?, &imports)?;
    let table: Table = wasm_bindgen::function_table().unchecked_into();
    let place = place.map_or_else(|| table.grow(1), Ok)?;
    table.set(place, Reflect::get(&instance.exports(), &"step".into())?.unchecked_ref())?;
    Ok(place)
}

/// A host may limit what is compiled at once, and another program's table may not grow. Then rules are interpreted.
pub fn load(code: &[u8], place: Option<u32>) -> Option<u32> {
    try_to_load(code, place).ok()
}
