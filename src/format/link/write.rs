//! Writes a link, in the newest version.

use super::read::{LONGEST, NEW_CELLS, NEW_RULE, SEPARATOR, START};
use crate::base::error::{Result, refusal};
use crate::format::saved::{Saved, Texts};
use crate::format::view::View;
use crate::format::{self, Format, script};
use base64::{Engine, engine::general_purpose::URL_SAFE_NO_PAD};
use flate2::{Compression, bufread::ZlibEncoder};
use serde::Serialize;
use std::io::Read;
use std::sync::Arc;
use tsify::Tsify;

/// No larger tree compresses to that length, so none is tried.
const MOST_BYTES_TO_TRY: usize = 2 << 20;
const MOST_CELLS_AS_RLE: u128 = 200_000;

/// What had to go for a link to be short enough.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum LeftOut {
    Nothing,
    Comments,
    CommentsAndScript,
}

#[derive(Debug, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Link {
    /// Without its `#`.
    pub fragment: String,
    pub left_out: LeftOut,
}

fn without(saved: &Saved, left_out: LeftOut) -> Saved {
    // The past is there only for the script to count from.
    let mut saved = match left_out {
        LeftOut::CommentsAndScript => Saved { view: saved.view, ..Saved::bare(saved.document.clone()) },
        _ => saved.clone(),
    };
    for document in saved.documents_mut() {
        let comments = &mut Arc::make_mut(&mut document.about).comments;
        match left_out {
            LeftOut::Nothing => {}
            LeftOut::Comments => *comments = script::alone(comments),
            LeftOut::CommentsAndScript => comments.clear(),
        }
    }
    saved
}

/// Holds as much as fits, as RLE or else as macrocell.
pub fn write(saved: &Saved) -> Result<Link> {
    let attempt = |left_out: LeftOut, format: Format| {
        let saved = without(saved, left_out);
        let bytes: usize = saved.documents().map(|document| document.pattern.bytes()).sum();
        let cells: u128 =
            saved.documents().map(|document| document.pattern.population()).fold(0, u128::saturating_add);
        if bytes > MOST_BYTES_TO_TRY || format == Format::Rle && cells > MOST_CELLS_AS_RLE {
            return None;
        }
        let fragment = fragment(saved.view, saved.texts(|document| format::write(document, format)).ok()?);
        (fragment.len() <= LONGEST).then_some(Link { fragment, left_out })
    };
    [LeftOut::Nothing, LeftOut::Comments, LeftOut::CommentsAndScript]
        .into_iter()
        .find_map(|left_out| attempt(left_out, Format::Rle).or_else(|| attempt(left_out, Format::Macrocell)))
        .ok_or_else(|| {
            refusal!(Limit, "This pattern is too large for a link. Save it as a file, and share that.")
        })
}

fn fragment(view: Option<View>, Texts { board, edits, start }: Texts) -> String {
    let (mut content, mut packed) = (Vec::new(), Vec::new());
    View::write(view, &mut content);
    content.extend(board.as_bytes());
    let edits =
        edits.into_iter().map(|edit| (if edit.has_new_cells { NEW_CELLS } else { NEW_RULE }, edit.board));
    for (role, text) in edits.chain(start.map(|text| (START, text))) {
        content.extend(format!("{SEPARATOR}{role}{text}").as_bytes());
    }
    ZlibEncoder::new(&content[..], Compression::default())
        .read_to_end(&mut packed)
        .expect("it is all in memory");
    format!("v3.{}", URL_SAFE_NO_PAD.encode(packed))
}
