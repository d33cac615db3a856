//! The bridge to JavaScript: the only code that names wasm-bindgen, web-sys or js-sys.

mod convert;
mod reading;
mod report;
mod universe;
mod workbench;

use wasm_bindgen::prelude::*;

#[wasm_bindgen(start)]
fn start() {
    console_error_panic_hook::set_once();
}
