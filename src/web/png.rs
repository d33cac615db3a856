//! PNG files for the command, which has no canvas to write them.

use crate::base::error::{Result, refusal};
use wasm_bindgen::prelude::*;

/// The package does not export it.
#[wasm_bindgen(js_name = encodePng)]
pub fn encode_png(rgba: &[u8], width: u32) -> Result<Vec<u8>> {
    let mut file = Vec::new();
    let mut encoder =
        png::Encoder::new(&mut file, width, (rgba.len() as u32 / 4).checked_div(width).unwrap_or(0));
    encoder.set_color(png::ColorType::Rgba);
    let written =
        encoder.write_header().and_then(|mut writer| writer.write_image_data(rgba).and(writer.finish()));
    written.map_err(|error| refusal!(Argument, "The picture could not be written: {error}."))?;
    Ok(file)
}
