//! The bridge to JavaScript: the only code that names wasm-bindgen, web-sys or js-sys.
//! `universe` and `search` are the package's API; `workbench` and `reading` serve the page.

mod analysis;
mod arguments;
mod command;
mod convert;
mod explorer;
mod exporter;
mod input;
#[cfg(target_arch = "wasm32")]
mod loader;
mod reading;
mod results;
mod search;
mod solver;
mod typed;
mod universe;
mod workbench;

/// Runs as the module is instantiated.
#[cfg(target_arch = "wasm32")]
#[wasm_bindgen::prelude::wasm_bindgen(start)]
pub fn start() {
    console_error_panic_hook::set_once();
    crate::engine::LOADER.get_or_init(|| loader::load);
}
