//! [`Editor`] for the page. None of this is exported from the package.

use super::report;
use crate::editor::{Action, Editor, Question, Tool};
use crate::error::{Result, quoted, refusal, refuse};
use crate::format::{self, stored};
use crate::library;
use crate::pattern::{Document, Turn};
use crate::render::{Colouring, Palette, Screen};
use js_sys::{Uint8Array, Uint8ClampedArray};
use std::sync::Arc;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(thread_local_v2, js_name = performance)]
    static PERFORMANCE: web_sys::Performance;
}

fn now() -> f64 {
    PERFORMANCE.with(web_sys::Performance::now)
}

fn random_seed() -> u64 {
    (js_sys::Math::random() * (1u64 << 53) as f64) as u64
}

fn blank_editor() -> Editor {
    Editor::new(Document::new(Default::default(), crate::rule::Rule::life()), now)
}

fn from_library(name: &str) -> Result<Document> {
    library::find(name)
        .map(|entry| entry.document())
        .ok_or_else(|| refusal!(Argument, "The library has no pattern named {}.", quoted(name)))
}

#[wasm_bindgen]
pub struct Workbench {
    editor: Editor,
    /// The real board, with its history, while a practice board stands in for it.
    put_aside: Option<Editor>,
    plotting: bool,
    dark: bool,
    palette: Palette,
}

#[wasm_bindgen]
impl Workbench {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self {
            editor: blank_editor(),
            put_aside: None,
            plotting: false,
            dark: false,
            palette: Palette::new(false),
        }
    }

    pub fn resize(&mut self, width: u32, height: u32, ratio: f64, dark: bool) {
        self.editor.resize(Screen { width, height, ratio });
        if dark != self.dark {
            (self.dark, self.palette) = (dark, Palette::new(dark));
        }
    }

    /// Paints the board, and gives the picture's place and all that the page shows around it.
    #[wasm_bindgen(unchecked_return_type = "Scene")]
    pub fn scene(&mut self) -> JsValue {
        let projection = self.editor.paint();
        report::scene(&self.editor, projection)
    }

    /// Writes the last scene's pixels as colours, in pieces that stay in the processor's cache.
    pub fn pixels(&self, target: &Uint8ClampedArray) {
        let (mut rgba, mut start) = (Vec::new(), 0);
        for piece in self.editor.painter.raster.pixels.chunks(1 << 14) {
            self.palette.apply(piece, &mut rgba);
            let end = start + piece.len() as u32 * 4;
            target.subarray(start, end).copy_from(rgba.as_flattened());
            start = end;
        }
    }

    #[wasm_bindgen(unchecked_return_type = "Status")]
    pub fn status(&mut self) -> JsValue {
        report::status(&mut self.editor, &self.palette, self.plotting)
    }

    pub fn about(&self) -> String {
        self.editor.board().about().description()
    }

    pub fn work(&mut self, milliseconds: f64) -> Result<()> {
        self.editor.work(milliseconds)
    }

    pub fn play(&mut self, generations: f64) -> Result<()> {
        self.editor.play(generations as u64)
    }

    /// The commands that need no more than their name.
    pub fn command(&mut self, #[wasm_bindgen(unchecked_param_type = "Command")] name: &str) -> Result<()> {
        let editor = &mut self.editor;
        match name {
            "step" => editor.step()?,
            "back" => editor.back(),
            "halt" => editor.halt(),
            "finishScrub" => editor.finish_scrub(),
            "cancel" => editor.cancel(),
            "reset" => editor.reset(),
            "clear" => editor.clear(),
            "undo" => editor.undo(),
            "redo" => editor.redo(),
            "fit" => editor.fit(),
            "release" => editor.release()?,
            "abandon" => editor.abandon(),
            "leave" => editor.hover(None),
            "cursor" => editor.show_cursor(editor.cursor().is_none()),
            "toggle" => editor.toggle_at_cursor()?,
            "identify" => editor.ask(Question::Identify)?,
            "settle" => editor.ask(Question::Settle)?,
            "openGhost" => editor.open_ghost(),
            _ => editor.act(action(name)?)?,
        }
        Ok(())
    }

    #[wasm_bindgen(js_name = goTo)]
    pub fn go_to(&mut self, text: &str) -> Result<()> {
        self.editor.go_to(text)
    }

    pub fn scrub(&mut self, generation: u64) {
        self.editor.scrub(generation);
    }

    pub fn randomize(&mut self, density: f64) -> Result<()> {
        self.editor.randomize(density, random_seed())
    }

    pub fn fill(&mut self, density: f64) -> Result<()> {
        self.editor.act(Action::Fill { density, seed: random_seed() })
    }

    #[wasm_bindgen(js_name = setRule)]
    pub fn set_rule(&mut self, rule: &str, cut: bool) -> Result<()> {
        self.editor.set_rule(rule, cut)
    }

    #[wasm_bindgen(js_name = toggleCount)]
    pub fn toggle_count(&mut self, survival: bool, count: u32) -> Result<()> {
        self.editor.set_rule(&self.editor.board().engine().rule().with_count_toggled(survival, count), false)
    }

    pub fn press(&mut self, x: f64, y: f64, hovers: bool) -> Result<()> {
        self.editor.press((x, y), hovers)
    }

    pub fn drag(&mut self, x: f64, y: f64) -> Result<()> {
        self.editor.drag((x, y))
    }

    pub fn hover(&mut self, x: f64, y: f64) {
        self.editor.hover(Some((x, y)));
    }

    pub fn arrow(&mut self, dx: i32, dy: i32, stretch: bool) {
        self.editor.arrow(dx as i64, dy as i64, stretch);
    }

    pub fn pan(&mut self, dx: f64, dy: f64) {
        self.editor.pan(dx, dy);
    }

    pub fn zoom(&mut self, doublings: f64, x: Option<f64>, y: Option<f64>) {
        self.editor.zoom(doublings, x.zip(y));
    }

    pub fn highlight(&mut self, kind: Option<u32>) {
        self.editor.highlight(kind.map(|index| index as usize));
    }

    #[wasm_bindgen(js_name = setSelecting)]
    pub fn set_selecting(&mut self, selecting: bool) {
        self.editor.tool = if selecting { Tool::Select } else { Tool::Draw };
    }

    #[wasm_bindgen(js_name = setPen)]
    pub fn set_pen(&mut self, state: u8) {
        self.editor.pen = state.clamp(1, self.editor.board().engine().rule().last_state());
    }

    #[wasm_bindgen(js_name = setExplaining)]
    pub fn set_explaining(&mut self, explaining: bool) {
        self.editor.explaining = explaining;
    }

    #[wasm_bindgen(js_name = setPractising)]
    pub fn set_practising(&mut self, practising: bool) {
        let (screen, tool) = (self.editor.camera.screen(), self.editor.tool);
        if practising && self.put_aside.is_none() {
            self.editor.cancel();
            self.put_aside = Some(std::mem::replace(&mut self.editor, blank_editor()));
            self.editor.explaining = true;
        } else if let Some(editor) = self.put_aside.take_if(|_| !practising) {
            self.editor = editor;
        }
        self.editor.resize(screen);
        self.editor.tool = tool;
    }

    #[wasm_bindgen(js_name = setPlotting)]
    pub fn set_plotting(&mut self, plotting: bool) {
        self.plotting = plotting;
    }

    #[wasm_bindgen(js_name = setAutoFit)]
    pub fn set_auto_fit(&mut self, auto_fit: bool) {
        self.editor.auto_fit = auto_fit;
    }

    #[wasm_bindgen(js_name = setMemoryCap)]
    pub fn set_memory_cap(&mut self, megabytes: usize) {
        self.editor.set_memory_cap(megabytes.clamp(16, 2048) << 20);
    }

    /// Colourful gets new colours each time.
    #[wasm_bindgen(js_name = setColouring)]
    pub fn set_colouring(&mut self, #[wasm_bindgen(unchecked_param_type = "Colouring")] name: &str) {
        let painter = &mut self.editor.painter;
        painter.colouring =
            Colouring::ALL.iter().find(|mode| mode.1 == name).map_or(Colouring::Plain, |mode| mode.0);
        painter.seed = random_seed() as u32;
        painter.forget();
    }

    /// Takes a stored board, or a library pattern by name. Gives a notice, if any.
    pub fn receive(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "Uint8Array | string")] source: &JsValue,
        #[wasm_bindgen(unchecked_param_type = "'open' | 'first' | 'paste' | 'stamp'")] how: &str,
        rule: Option<String>,
    ) -> Result<Option<String>> {
        let mut saved = match source.as_string() {
            Some(name) => stored::Saved { document: from_library(&name)?, start: None, view: None },
            None => stored::read(&source.unchecked_ref::<Uint8Array>().to_vec())?,
        };
        if let Some(rule) = rule {
            saved.document = saved.document.adapted_to(&rule)?;
        }
        match how {
            "paste" => return self.editor.paste(saved.document),
            "stamp" => return self.editor.stamp(saved.document),
            _ => self.editor.resume(saved, how == "first"),
        }
        Ok(None)
    }

    /// The board with its view and its start, to store.
    pub fn save(&mut self) -> Vec<u8> {
        stored::write(&self.editor.saved())
    }

    /// The selection or the board alone, to store under a name.
    pub fn keep(&mut self, name: &str) -> Vec<u8> {
        named(self.editor.subject(), name)
    }

    /// A stored pattern under another name.
    pub fn renamed(&self, stored: &[u8], name: &str) -> Result<Vec<u8>> {
        Ok(named(stored::read(stored)?.document, name))
    }

    /// Compress each of these with zlib, and pass them to `link`.
    #[wasm_bindgen(js_name = linkDrafts, unchecked_return_type = "Uint8Array<ArrayBuffer>[]")]
    pub fn link_drafts(&mut self) -> js_sys::Array {
        self.editor.link_drafts().iter().map(|draft| Uint8Array::from(&draft[..])).collect()
    }

    pub fn link(
        &self,
        #[wasm_bindgen(unchecked_param_type = "ArrayBuffer[]")] compressed: &js_sys::Array,
    ) -> Result<String> {
        format::link::choose(compressed.iter().map(|draft| Uint8Array::new(&draft).to_vec()))
    }

    pub fn copy(&mut self) -> Result<String> {
        self.editor.copy()
    }

    pub fn export(&mut self, format: &str) -> Result<String> {
        format::write(&self.editor.document(), format.parse()?)
    }

    pub fn picture(&mut self) -> web_sys::ImageData {
        report::image(&self.editor.picture(self.dark))
    }

    #[wasm_bindgen(js_name = recordGif)]
    pub fn record_gif(&mut self, generations: u32, hundredths: u16) -> Result<()> {
        self.editor.ask(Question::Gif { generations: generations as u64, hundredths, dark: self.dark })
    }

    pub fn thumbnail(&self, stored: &[u8]) -> Result<web_sys::ImageData> {
        Ok(report::thumbnail(&stored::read(stored)?.document.pattern, &self.palette))
    }

    #[wasm_bindgen(unchecked_return_type = "LibraryEntry[]")]
    pub fn library(&self) -> JsValue {
        report::library(&self.palette)
    }

    #[wasm_bindgen(js_name = namedRules, unchecked_return_type = "NamedRule[]")]
    pub fn named_rules(&self) -> JsValue {
        report::named_rules()
    }

    /// The canonical spelling of a rule as it is being typed, or the mistake in it.
    #[wasm_bindgen(js_name = checkRule)]
    pub fn check_rule(&self, text: &str) -> Result<String> {
        Ok(text.parse::<crate::rule::Rule>()?.to_string())
    }
}

fn named(mut document: Document, name: &str) -> Vec<u8> {
    Arc::make_mut(&mut document.about).name = name.to_owned();
    stored::write(&stored::Saved { document, start: None, view: None })
}

fn action(name: &str) -> Result<Action> {
    Ok(match name {
        "selectAll" => Action::SelectAll,
        "dismiss" => Action::Dismiss,
        "move" => Action::Move,
        "place" => Action::Place,
        "delete" => Action::Delete,
        "clearOutside" => Action::ClearOutside,
        "invert" => Action::Invert,
        "clockwise" => Action::Turn(Turn::Clockwise),
        "anticlockwise" => Action::Turn(Turn::Anticlockwise),
        "flipX" => Action::Turn(Turn::FlipX),
        "flipY" => Action::Turn(Turn::FlipY),
        _ => refuse!(Argument, "{} is no command.", quoted(name)),
    })
}
