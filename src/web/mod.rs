//! The bridge to JavaScript: the only code that names wasm-bindgen, web-sys or js-sys. Each of the three
//! builds exports one of `universe`, `workbench` and `reading`.

#[cfg(not(feature = "stored"))]
mod arguments;
mod convert;
#[cfg(any(feature = "reader", not(feature = "page")))]
mod input;
#[cfg(target_arch = "wasm32")]
mod loader;
#[cfg(not(feature = "stored"))]
mod png;
#[cfg(feature = "reader")]
mod reading;
#[cfg(not(feature = "stored"))]
mod results;
#[cfg(not(feature = "stored"))]
mod search;
#[cfg(feature = "stored")]
mod typed;
#[cfg(not(feature = "stored"))]
mod universe;
#[cfg(feature = "page")]
mod workbench;

/// Runs as the module is instantiated.
#[cfg(target_arch = "wasm32")]
#[wasm_bindgen::prelude::wasm_bindgen(start)]
pub fn start() {
    console_error_panic_hook::set_once();
    crate::engine::LOADER.get_or_init(|| loader::load);
}
