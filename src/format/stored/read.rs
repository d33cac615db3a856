//! Reads every version of the stored form.

use super::write::{BRANCH, EMPTY, MAGIC, REPEAT, Saved, checksum};
use crate::base::error::{Result, refuse};
use crate::base::geometry::Rect;
use crate::format::view::{Reader, View, damaged};
use crate::pattern::leaf::{Block, LEAF_LEVEL, Leaf, MOST_PLANES};
use crate::pattern::tree::TOP_LEVEL;
use crate::pattern::{About, Document, LOWEST_ROOT, Node, Pattern};
use crate::rule::{Options, Rule};
use std::sync::Arc;

/// Version 2 adds a rule file's text, and 3 a script's box.
const VERSION: u8 = 3;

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

impl<'a> Reader<'a> {
    fn text(&mut self) -> Result<&'a str> {
        let length = self.count()? as usize;
        std::str::from_utf8(self.0.split_off(..length).ok_or_else(damaged)?).map_err(|_| damaged())
    }

    fn rect(&mut self) -> Result<Rect> {
        let mut number = || self.array().map(u64::from_le_bytes);
        Rect::new(number()? as i64, number()? as i64, number()?, number()?).checked().map_err(|_| damaged())
    }

    fn document(&mut self, version: u8) -> Result<Document> {
        let (generation, spelling) = (u64::from_le_bytes(self.array()?), self.text()?);
        let rule_text = if version > 1 { self.text()? } else { "" };
        let name = spelling.split(':').next().unwrap_or_default();
        let files = (!rule_text.is_empty()).then(|| (name.to_owned(), rule_text.to_owned()));
        let rule = Rule::read(spelling, &Options::default().with_files(files.into_iter().collect()))?;
        let (name, author) = (self.text()?.to_owned(), self.text()?.to_owned());
        let comments = self.text()?.lines().map(str::to_owned).collect();
        let frame = (version > 2).then(|| self.rect()).transpose()?.filter(|frame| frame.area() > 0);
        let about = Arc::new(About { name, author, comments, frame });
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
