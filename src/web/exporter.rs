//! [`Export`] for the worker that makes the page's pictures. None of this is exported from the package.

use super::arguments::field;
use super::typed::{from_js, to_js};
use crate::base::error::Result;
use crate::editor::{PictureChoices, Snapshot};
use crate::render::{Export, GifEstimate, Loop, Preview, Video};
use js_sys::{Function, Uint8Array};
use tsify::Ts;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub struct Exporter {
    export: Export,
    found: Option<Loop>,
}

#[wasm_bindgen]
impl Exporter {
    #[wasm_bindgen(constructor)]
    pub fn new(
        snapshot: Ts<Snapshot>,
        choices: Ts<PictureChoices>,
        #[wasm_bindgen(unchecked_param_type = "(text: string, size: number) => ImageData")] letter: Function,
        #[wasm_bindgen(unchecked_param_type = "(progress: Progress) => void")] report: Function,
    ) -> Result<Self> {
        let mut export = from_js(snapshot)?.export(from_js(choices)?)?;
        export.lettering = Some(Box::new(move |text, size| {
            let image = letter.call2(&JsValue::NULL, &text.into(), &size.into()).ok()?;
            Some((
                field(&image, "width")?.as_f64()? as usize,
                Uint8Array::new(&field(&image, "data")?).to_vec(),
            ))
        }));
        export.report =
            Box::new(move |progress| drop(report.call1(&JsValue::NULL, &to_js(&progress).into())));
        Ok(Self { export, found: None })
    }

    pub fn preview(&self) -> Result<Ts<Preview>> {
        Ok(to_js(&self.export.preview()?))
    }

    pub fn png(&self) -> Result<Vec<u8>> {
        self.export.png()
    }

    pub fn svg(&self) -> Result<String> {
        self.export.svg()
    }

    /// Gives the frames of a perfect loop, if there is one.
    #[wasm_bindgen(js_name = findLoop)]
    pub fn find_loop(&mut self) -> Result<Option<u32>> {
        self.found = self.export.find_loop()?;
        Ok(self.found.as_ref().map(|found| found.frames))
    }

    /// If it `loops`, it holds the loop that was found.
    pub fn gif(&self, loops: bool) -> Result<Vec<u8>> {
        self.export.gif(self.found.as_ref().filter(|_| loops))
    }

    #[wasm_bindgen(js_name = estimateGif)]
    pub fn estimate_gif(&self, loops: bool) -> Result<Ts<GifEstimate>> {
        Ok(to_js(&self.export.estimate_gif(self.found.as_ref().filter(|_| loops))?))
    }

    pub fn video(self) -> Result<VideoFrames> {
        self.export.video().map(VideoFrames)
    }
}

#[wasm_bindgen]
pub struct VideoFrames(Video);

#[wasm_bindgen]
impl VideoFrames {
    #[wasm_bindgen(getter)]
    pub fn width(&self) -> usize {
        self.0.size().0
    }

    #[wasm_bindgen(getter)]
    pub fn height(&self) -> usize {
        self.0.size().1
    }

    /// Writes the next frame as RGBA.
    pub fn next(&mut self, target: &Uint8Array) -> Result<()> {
        target.copy_from(self.0.next_frame()?);
        Ok(())
    }
}
