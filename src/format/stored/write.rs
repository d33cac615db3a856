//! Writes a board in the oldest version that can hold it.

use crate::base::geometry::Rect;
use crate::format::view::View;
use crate::pattern::{Document, Node};
use rustc_hash::FxHashMap;

pub const MAGIC: &[u8; 4] = b"LLAB";

#[derive(Clone, Debug, PartialEq)]
pub struct Saved {
    pub document: Document,
    /// What Reset goes back to, if that is something else.
    pub start: Option<Document>,
    /// The board at its latest edit, if it has been rewound to before that.
    pub later_edit: Option<Document>,
    pub view: Option<View>,
}

impl Saved {
    pub fn bare(document: Document) -> Self {
        Self { document, start: None, later_edit: None, view: None }
    }
}

pub fn checksum(bytes: &[u8]) -> [u8; 4] {
    adler2::adler32_slice(bytes).to_le_bytes()
}

pub fn write(saved: &Saved) -> Vec<u8> {
    // The later edit is known by its place, so a start must come before it.
    let start = saved.start.as_ref().or(saved.later_edit.as_ref().map(|_| &saved.document));
    let documents = || [&saved.document].into_iter().chain(start).chain(&saved.later_edit);
    let needed = |document: &Document| {
        if document.about.frame.is_some() { 3 } else { 2 - document.rule.is_classic() as u8 }
    };
    let version = documents().map(needed).max().unwrap_or(1);
    let mut bytes = [&MAGIC[..], &[version]].concat();
    View::write(saved.view, &mut bytes);
    for Document { pattern, rule, generation, about } in documents() {
        bytes.extend(generation.to_le_bytes());
        let (spelling, comments) = (rule.to_string(), about.comments.join("\n"));
        let rule_text = (version > 1).then(|| rule.own_text().unwrap_or_default());
        for text in [spelling.as_str()]
            .into_iter()
            .chain(rule_text)
            .chain([&about.name, &about.author, &comments].map(String::as_str))
        {
            bytes.extend((text.len() as u32).to_le_bytes());
            bytes.extend(text.as_bytes());
        }
        if version > 2 {
            let Rect { x, y, width, height } = about.frame.unwrap_or_default();
            bytes.extend([x as u64, y as u64, width, height].map(u64::to_le_bytes).as_flattened());
        }
        let (root, level) = pattern.root();
        bytes.push(level as u8);
        write_node(root, &mut bytes, &mut FxHashMap::default());
    }
    bytes.extend(checksum(&bytes));
    bytes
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
