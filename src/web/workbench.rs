//! [`editor::Workbench`] for the page. None of this is exported from the package.

use crate::editor::{self, Answer, Command, Question, Scene, Status};
use crate::error::{Result, refusal};
use js_sys::Uint8ClampedArray;
use serde::{Serialize, de::DeserializeOwned};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(thread_local_v2, js_name = performance)]
    static PERFORMANCE: web_sys::Performance;
}

fn now() -> f64 {
    PERFORMANCE.with(web_sys::Performance::now)
}

pub fn to_js<T: Tsify + Serialize>(value: &T) -> Ts<T> {
    let serializer = serde_wasm_bindgen::Serializer::new().serialize_large_number_types_as_bigints(true);
    Ts::new_unchecked(value.serialize(&serializer).expect_throw("every field has a JavaScript form"))
}

pub fn from_js<T: Tsify + DeserializeOwned>(value: Ts<T>) -> Result<T> {
    serde_wasm_bindgen::from_value(value.into())
        .map_err(|_| refusal!(Argument, "That value is out of range."))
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
