//! [`editor::Workbench`] for the page. None of this is exported from the package.

use super::typed::{from_js, to_js};
use crate::base::error::Result;
use crate::editor::{self, Answer, Command, Question, Scene, Status};
use js_sys::Uint8ClampedArray;
use tsify::Ts;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(thread_local_v2, js_name = performance)]
    static PERFORMANCE: web_sys::Performance;
}

pub fn now() -> f64 {
    PERFORMANCE.with(web_sys::Performance::now)
}

/// Whether the gallery has a pattern of this name.
#[wasm_bindgen(js_name = hasPattern)]
pub fn has_pattern(name: &str) -> bool {
    crate::gallery::find(name).is_some()
}

#[wasm_bindgen]
pub struct Workbench(editor::Workbench);

#[wasm_bindgen]
impl Workbench {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self(editor::Workbench::new(now, js_sys::Math::random().to_bits()))
    }

    pub fn execute(&mut self, command: Ts<Command>) -> Result<()> {
        self.0.execute(from_js(command)?)
    }

    pub fn answer(&mut self, question: Ts<Question>) -> Result<Ts<Answer>> {
        Ok(to_js(&self.0.answer(from_js(question)?)?))
    }

    pub fn work(&mut self, milliseconds: f64) -> Result<()> {
        self.0.work(milliseconds)
    }

    pub fn status(&self) -> Ts<Status> {
        to_js(&self.0.status())
    }

    pub fn paint(&mut self) -> Ts<Scene> {
        to_js(&self.0.paint())
    }

    /// Writes the last scene's image.
    pub fn pixels(&mut self, target: &Uint8ClampedArray) {
        let mut start = 0;
        self.0.pixels(|piece| {
            let end = start + piece.len() as u32;
            target.subarray(start, end).copy_from(piece);
            start = end;
        });
    }
}
