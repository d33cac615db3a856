//! The editor's state as plain objects, with their TypeScript types.

use super::convert::object;
use crate::analysis::{Identity, Tally};
use crate::editor::{Editor, Finding, Overlay, Purpose};
use crate::library;
use crate::pattern::Pattern;
use crate::render::{Colouring, Palette, Picture, Projection};
use crate::rule::NAMED_RULES;
use js_sys::{Array, Float64Array, Uint8Array};
use wasm_bindgen::{Clamped, prelude::*};
use web_sys::ImageData;

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = include_str!("report.d.ts");

fn numbers(values: &[f64]) -> JsValue {
    Float64Array::from(values).into()
}

fn list(items: impl Iterator<Item = JsValue>) -> JsValue {
    items.collect::<Array>().into()
}

pub fn image(picture: &Picture) -> ImageData {
    let view =
        ImageData::new_with_u8_clamped_array(Clamped(picture.rgba.as_flattened()), picture.width as u32)
            .expect_throw("rows are whole");
    // That one only looks into the module's memory, which is about to be reused.
    let data: js_sys::Uint8ClampedArray =
        js_sys::Reflect::get(&view, &"data".into()).unwrap_or_default().unchecked_into();
    ImageData::new_with_js_u8_clamped_array(&data.slice(0, data.length()), picture.width as u32)
        .expect_throw("rows are whole")
}

pub fn thumbnail(pattern: &Pattern, palette: &Palette) -> ImageData {
    image(&Picture::thumbnail(pattern, palette))
}

pub fn scene(editor: &Editor, Projection { frame, pixel, offset }: Projection) -> JsValue {
    let Overlay {
        grid,
        selection,
        ghost,
        cursor,
        births,
        deaths,
        explained,
        live_neighbours,
        dead_neighbours,
        sentence,
    } = editor.overlay();
    let edges = |edges: Option<[f64; 4]>| edges.map(|edges| numbers(&edges));
    object! {
        width: frame.width, height: frame.height, level: frame.level, pixel: pixel, x: offset.0, y: offset.1,
        grid: edges(grid), selection: edges(selection), ghost: edges(ghost), cursor: edges(cursor),
        births: numbers(&births), deaths: numbers(&deaths), explained: edges(explained),
        liveNeighbours: numbers(&live_neighbours), deadNeighbours: numbers(&dead_neighbours), sentence: sentence,
    }
}

pub fn status(editor: &mut Editor, palette: &Palette, plotting: bool) -> JsValue {
    let finding = editor.take_finding().map(|finding| describe(finding, palette));
    let (board, timeline) = (editor.board(), editor.timeline());
    let (engine, rule) = (board.engine(), board.engine().rule());
    let journey = editor.journey().filter(|(purpose, _)| *purpose != Purpose::Play);
    let busy = journey.map(|(purpose, share)| {
        (if purpose == Purpose::Jump { "Jumping ahead" } else { "Going back" }.to_owned(), Some(share))
    });
    let plot = plotting.then(|| {
        timeline
            .plot
            .samples()
            .iter()
            .flat_map(|&(generation, population)| [generation as f64, population])
            .collect::<Vec<_>>()
    });
    let counts = rule.counts().map(|[birth, survival]| object! { birth: birth, survival: survival, neighbours: rule.neighbourhood().size() });
    object! {
        generation: engine.generation(), population: board.population(), revision: board.revision(), edits: board.edits(),
        name: board.about().name.as_str(), author: board.about().author.as_str(),
        rule: rule.spelling(), ruleName: rule.name(), lastState: rule.last_state(), counts: counts, pen: editor.pen,
        grid: rule.topology.map(|topology| object! { suffix: topology.to_string(), width: topology.width, height: topology.height }),
        start: timeline.start().generation, first: timeline.first(), end: timeline.end(),
        canUndo: editor.history().can_undo(), canRedo: editor.history().can_redo(),
        selection: editor.selection().map(|area| object! { width: area.width, height: area.height }),
        ghost: editor.ghost().map(|ghost| object! { canOpen: ghost.source.is_some() }),
        cursor: editor.cursor().map(|(x, y)| object! { x: x, y: y, state: engine.get(x, y) }),
        colouring: Colouring::ALL[editor.painter.colouring as usize].1, autoFit: editor.auto_fit, explaining: editor.explaining,
        hasWork: editor.has_work(), replaying: editor.is_replaying(),
        busy: busy.or(editor.thinking()).map(|(label, progress)| object! { label: label, progress: progress }),
        plot: plot.map(|plot| numbers(&plot)), finding: finding, bytes: engine.bytes(), heapBytes: core::arch::wasm32::memory_size(0) as f64 * 65536.0,
    }
}

fn identity(identity: &Identity) -> JsValue {
    object! {
        kind: identity.kind.as_str(), name: identity.name, description: identity.description(), heading: identity.heading(),
        after: identity.after as f64,
    }
}

fn describe(finding: Finding, palette: &Palette) -> JsValue {
    /// A census of a rich rule can find thousands of kinds.
    const MOST_KINDS_SHOWN: usize = 200;
    let kind = |tally: &Tally| {
        let sample = Pattern::from_cells(tally.sample.iter().copied()).unwrap_or_default();
        object! { identity: identity(&tally.identity), label: tally.label.as_str(), count: tally.count, thumbnail: thumbnail(&sample, palette) }
    };
    match finding {
        Finding::Gif { bytes, frames, loops } => {
            object! { type: "gif", bytes: Uint8Array::from(&bytes[..]), frames: frames as f64, loops: loops }
        }
        Finding::Objects { whole, tallies, generation, settled } => object! {
            type: "objects", whole: identity(&whole), generation: generation, settled: settled,
            kinds: list(tallies.iter().take(MOST_KINDS_SHOWN).map(kind)), moreKinds: tallies.len().saturating_sub(MOST_KINDS_SHOWN),
        },
    }
}

pub fn library(palette: &Palette) -> JsValue {
    list(library::entries().map(|entry| {
        object! {
            name: entry.name, group: entry.group, claim: entry.claim(), credit: entry.credit, sentence: entry.sentence,
            thumbnail: thumbnail(&entry.document().pattern, palette),
        }
    }))
}

pub fn named_rules() -> JsValue {
    list(
        NAMED_RULES
            .iter()
            .filter(|named| !named.about.is_empty())
            .map(|named| object! { name: named.name, rule: named.rule, about: named.about }),
    )
}
