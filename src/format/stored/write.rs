//! Writes a board in the newest version.

use crate::base::geometry::Rect;
use crate::format::saved::Saved;
use crate::format::view::View;
use crate::pattern::{Document, Node};
use rustc_hash::FxHashMap;

pub const MAGIC: &[u8; 4] = b"LLAB";
pub const VERSION: u8 = 4;

/// What each document after the first is.
pub const START: u8 = 0;
pub const NEW_CELLS: u8 = 1;
pub const NEW_RULE: u8 = 2;

/// In place of a text's length: it is as in the first document.
pub const SAME_TEXT: u32 = u32::MAX;

pub fn checksum(bytes: &[u8]) -> [u8; 4] {
    adler2::adler32_slice(bytes).to_le_bytes()
}

fn texts_of(Document { rule, about, .. }: &Document) -> [String; 5] {
    let file = rule.own_text().unwrap_or_default().to_owned();
    [rule.to_string(), file, about.name.clone(), about.author.clone(), about.comments.join("\n")]
}

pub fn write(saved: &Saved) -> Vec<u8> {
    let mut bytes = [&MAGIC[..], &[VERSION]].concat();
    View::write(saved.view, &mut bytes);
    let edits =
        saved.edits.iter().map(|edit| (if edit.has_new_cells { NEW_CELLS } else { NEW_RULE }, &edit.board));
    let (first_texts, mut numbers) = (texts_of(&saved.document), FxHashMap::default());
    write_document(&saved.document, None, &mut bytes, &mut numbers);
    for (role, document) in edits.chain(saved.start.iter().map(|start| (START, start))) {
        bytes.push(role);
        write_document(document, Some(&first_texts), &mut bytes, &mut numbers);
    }
    bytes.extend(checksum(&bytes));
    bytes
}

fn write_document<'a>(
    document: &'a Document,
    first_texts: Option<&[String; 5]>,
    bytes: &mut Vec<u8>,
    numbers: &mut FxHashMap<&'a Node, u32>,
) {
    bytes.extend(document.generation.to_le_bytes());
    for (index, text) in texts_of(document).iter().enumerate() {
        if first_texts.is_some_and(|first| first[index] == *text) {
            bytes.extend(SAME_TEXT.to_le_bytes());
        } else {
            bytes.extend((text.len() as u32).to_le_bytes());
            bytes.extend(text.as_bytes());
        }
    }
    let Rect { x, y, width, height } = document.about.frame.unwrap_or_default();
    bytes.extend([x as u64, y as u64, width, height].map(u64::to_le_bytes).as_flattened());
    bytes.push(document.about.label_origin.is_some() as u8);
    if let Some((x, y)) = document.about.label_origin {
        bytes.extend([x, y].map(i64::to_le_bytes).as_flattened());
    }
    let (root, level) = document.pattern.root();
    bytes.push(level as u8);
    write_node(root, bytes, numbers);
}

pub const EMPTY: u8 = 0;
pub const BRANCH: u8 = 254;
pub const REPEAT: u8 = 255;

/// Nodes are numbered as they are finished, so that a shared one is written once.
fn write_node<'a>(node: &'a Node, bytes: &mut Vec<u8>, numbers: &mut FxHashMap<&'a Node, u32>) {
    if node.is_empty() {
        return bytes.push(EMPTY);
    }
    if let Some(number) = numbers.get(node) {
        bytes.push(REPEAT);
        return bytes.extend(number.to_le_bytes());
    }
    if node.planes().is_empty() {
        bytes.push(BRANCH);
        node.children().iter().for_each(|child| write_node(child, bytes, numbers));
    } else {
        bytes.push(node.planes().len() as u8);
        node.planes().iter().for_each(|block| bytes.extend(block.map(u16::to_le_bytes).as_flattened()));
    }
    numbers.insert(node, numbers.len() as u32);
}
