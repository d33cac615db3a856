//! The binary form in which the page stores a board and passes it between workers.
//! docs/storage.md gives the layout. It is quick to write: leaves are copied as they are.

use crate::error::{Error, Result, refusal, refuse};
use crate::pattern::leaf::{Block, LEAF_LEVEL, Leaf, MOST_PLANES};
use crate::pattern::tree::TOP_LEVEL;
use crate::pattern::{About, Document, LOWEST_ROOT, Node, Pattern};
use crate::rule::{Options, Rule};
use rustc_hash::FxHashMap;
use std::sync::Arc;

const MAGIC: &[u8; 4] = b"LLAB";
/// Version 2 adds a rule file's text. It is written only for rules that version 1 does not know.
const VERSION: u8 = 2;

/// What a view does on a screen of another size. The numbers are stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Fitting {
    /// It keeps its centre and zoom.
    Fixed = 1,
    /// It shows the whole grid.
    Whole = 2,
    /// It shows as much of the grid as leaves the cells large enough to tap.
    Tappable = 3,
}

/// How a board was being looked at.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct View {
    pub fitting: Fitting,
    /// The cell in the middle, and how far into it.
    pub centre: (i64, i64),
    pub within: (f32, f32),
    /// The base-2 logarithm of a cell's size in CSS pixels.
    pub zoom: f32,
    /// 0 the theme's own, 1 colourful, 2 age, 3 trails.
    pub colouring: u8,
    pub colour_seed: u32,
}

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

fn damaged() -> Error {
    refusal!(Format, "The saved board is damaged.")
}

impl View {
    pub(super) fn write(view: Option<Self>, bytes: &mut Vec<u8>) {
        bytes.push(view.map_or(0, |view| view.fitting as u8));
        let Some(Self { centre, within, zoom, colouring, colour_seed, .. }) = view else { return };
        bytes.extend([centre.0, centre.1].map(i64::to_le_bytes).as_flattened());
        bytes.extend([within.0, within.1, zoom].map(f32::to_le_bytes).as_flattened());
        bytes.push(colouring);
        bytes.extend(colour_seed.to_le_bytes());
    }

    pub(super) fn read(reader: &mut Reader) -> Result<Option<Self>> {
        let fitting = match reader.byte()? {
            0 => return Ok(None),
            2 => Fitting::Whole,
            3 => Fitting::Tappable,
            _ => Fitting::Fixed,
        };
        let centre = (i64::from_le_bytes(reader.array()?), i64::from_le_bytes(reader.array()?));
        let mut number = || {
            reader
                .array()
                .map(f32::from_le_bytes)
                .and_then(|value| value.is_finite().then_some(value).ok_or_else(damaged))
        };
        let (within, zoom) = ((number()?, number()?), number()?);
        Ok(Some(Self {
            fitting,
            centre,
            within,
            zoom,
            colouring: reader.byte()?,
            colour_seed: reader.count()?,
        }))
    }
}

pub fn write(saved: &Saved) -> Vec<u8> {
    // The later edit is known by its place, so a start must come before it.
    let start = saved.start.as_ref().or(saved.later_edit.as_ref().map(|_| &saved.document));
    let documents = || [&saved.document].into_iter().chain(start).chain(&saved.later_edit);
    let version = if documents().all(|document| document.rule.is_classic()) { 1 } else { VERSION };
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
        let (root, level) = pattern.root();
        bytes.push(level as u8);
        write_node(root, &mut bytes, &mut FxHashMap::default());
    }
    bytes.extend(checksum(&bytes));
    bytes
}

const EMPTY: u8 = 0;
const BRANCH: u8 = 254;
const REPEAT: u8 = 255;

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

pub fn read(bytes: &[u8]) -> Result<Saved> {
    let (content, sum) = bytes.split_last_chunk().ok_or_else(damaged)?;
    let mut reader = Reader(content.strip_prefix(MAGIC).ok_or_else(damaged)?);
    let version = reader.byte()?;
    if version > VERSION {
        refuse!(
            Unsupported,
            "The board was saved by a newer version of Life Lab. Reload the page to get it."
        );
    }
    if checksum(content) != *sum {
        return Err(damaged());
    }
    let (view, document) = (View::read(&mut reader)?, reader.document(version)?);
    let mut optional = || (!reader.0.is_empty()).then(|| reader.document(version)).transpose();
    Ok(Saved { document, start: optional()?, later_edit: optional()?, view })
}

/// The bytes that are still to be read.
pub(super) struct Reader<'a>(pub &'a [u8]);

impl<'a> Reader<'a> {
    fn array<const N: usize>(&mut self) -> Result<[u8; N]> {
        let (array, rest) = self.0.split_first_chunk().ok_or_else(damaged)?;
        self.0 = rest;
        Ok(*array)
    }

    fn byte(&mut self) -> Result<u8> {
        self.array().map(u8::from_le_bytes)
    }

    fn count(&mut self) -> Result<u32> {
        self.array().map(u32::from_le_bytes)
    }

    fn text(&mut self) -> Result<&'a str> {
        let length = self.count()? as usize;
        std::str::from_utf8(self.0.split_off(..length).ok_or_else(damaged)?).map_err(|_| damaged())
    }

    fn document(&mut self, version: u8) -> Result<Document> {
        let (generation, spelling) = (u64::from_le_bytes(self.array()?), self.text()?);
        let rule_text = if version > 1 { self.text()? } else { "" };
        let name = spelling.split(':').next().unwrap_or_default();
        let files = (!rule_text.is_empty()).then(|| (name.to_owned(), rule_text.to_owned()));
        let rule = Rule::read(spelling, &Options::default().with_files(files.into_iter().collect()))?;
        let (name, author) = (self.text()?.to_owned(), self.text()?.to_owned());
        let about =
            Arc::new(About { name, author, comments: self.text()?.lines().map(str::to_owned).collect() });
        let level = self.byte()? as u32;
        if !(LOWEST_ROOT..=TOP_LEVEL).contains(&level) {
            return Err(damaged());
        }
        let pattern = Pattern::from_root(self.node(level, &mut Vec::new())?, level);
        Document { pattern, rule, generation, about }.checked()
    }

    fn node(&mut self, level: u32, finished: &mut Vec<(Node, u32)>) -> Result<Node> {
        let node = match self.byte()? {
            EMPTY => return Ok(Node::EMPTY),
            REPEAT => {
                let earlier = finished.get(self.count()? as usize).filter(|(_, found)| *found == level);
                return earlier.map(|(node, _)| node.clone()).ok_or_else(damaged);
            }
            BRANCH if level > LEAF_LEVEL => {
                let mut child = || self.node(level - 1, finished);
                Node::branch([child()?, child()?, child()?, child()?])
            }
            planes if level == LEAF_LEVEL && planes as usize <= MOST_PLANES => {
                let mut block = || {
                    self.array::<32>().map(|bytes| -> Block {
                        bytemuck::cast::<_, [[u8; 2]; 16]>(bytes).map(u16::from_le_bytes)
                    })
                };
                let planes: Leaf = (0..planes).map(|_| block()).collect::<Result<_>>()?;
                if !crate::pattern::leaf::is_sound(&planes) {
                    return Err(damaged());
                }
                Node::leaf(&planes)
            }
            _ => return Err(damaged()),
        };
        finished.push((node.clone(), level));
        Ok(node)
    }
}
