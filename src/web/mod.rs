//! The bridge to JavaScript: the only code that names wasm-bindgen, web-sys or js-sys.

#[cfg(not(feature = "page"))]
mod arguments;
mod convert;
#[cfg(feature = "page")]
mod reading;
#[cfg(not(feature = "page"))]
mod universe;
#[cfg(feature = "page")]
mod workbench;

#[cfg(target_arch = "wasm32")]
#[wasm_bindgen::prelude::wasm_bindgen(start)]
fn start() {
    console_error_panic_hook::set_once();
}
