//! Reads every version of the stored form.

use super::write::{BRANCH, EMPTY, MAGIC, NEW_CELLS, NEW_RULE, REPEAT, SAME_TEXT, START, VERSION, checksum};
use crate::base::error::{Result, refuse};
use crate::base::geometry::Rect;
use crate::format::saved::{Edited, Saved};
use crate::format::view::{Reader, View, damaged};
use crate::pattern::leaf::{Block, LEAF_LEVEL, Leaf, MOST_PLANES};
use crate::pattern::tree::TOP_LEVEL;
use crate::pattern::{About, Document, LOWEST_ROOT, Node, Pattern};
use crate::rule::{Options, Rule};
use std::sync::Arc;

/// What later documents may refer to.
#[derive(Default)]
struct Earlier<'a> {
    first_texts: Option<[&'a str; 5]>,
    /// Each with its level.
    nodes: Vec<(Node, u32)>,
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
    let (view, mut earlier) = (View::read(&mut reader)?, Earlier::default());
    if version < 4 {
        let mut documents = Vec::new();
        while !reader.0.is_empty() {
            documents.push(reader.document(version, &mut Earlier::default())?);
        }
        return Ok(Saved { view, ..Saved::from_short_list(documents)? });
    }
    let mut saved = Saved { view, ..Saved::bare(reader.document(version, &mut earlier)?) };
    while !reader.0.is_empty() {
        match (reader.byte()?, reader.document(version, &mut earlier)?) {
            (START, start) => saved.start = Some(start),
            (NEW_CELLS, board) => saved.edits.push(Edited { board, has_new_cells: true }),
            (NEW_RULE, board) => saved.edits.push(Edited { board, has_new_cells: false }),
            _ => return Err(damaged()),
        }
    }
    Ok(saved)
}

impl<'a> Reader<'a> {
    fn text(&mut self, same: Option<&'a str>) -> Result<&'a str> {
        match self.count()? {
            SAME_TEXT => same.ok_or_else(damaged),
            length => {
                let bytes = self.0.split_off(..length as usize).ok_or_else(damaged)?;
                std::str::from_utf8(bytes).map_err(|_| damaged())
            }
        }
    }

    fn rect(&mut self) -> Result<Rect> {
        let mut number = || self.array().map(u64::from_le_bytes);
        Rect::new(number()? as i64, number()? as i64, number()?, number()?).checked().map_err(|_| damaged())
    }

    fn label_origin(&mut self) -> Result<Option<(i64, i64)>> {
        if self.byte()? == 0 {
            return Ok(None);
        }
        let (x, y) = (i64::from_le_bytes(self.array()?), i64::from_le_bytes(self.array()?));
        Rect::PLANE.contains(x, y).then_some(Some((x, y))).ok_or_else(damaged)
    }

    /// Version 2 adds a rule file's text, 3 a script's box, and 4 its labels' origin.
    fn document(&mut self, version: u8, earlier: &mut Earlier<'a>) -> Result<Document> {
        const RULE_FILE: usize = 1;
        let (generation, mut texts) = (u64::from_le_bytes(self.array()?), [""; 5]);
        for index in (0..texts.len()).filter(|&index| version > 1 || index != RULE_FILE) {
            texts[index] = self.text(earlier.first_texts.map(|first| first[index]))?;
        }
        earlier.first_texts.get_or_insert(texts);
        let [spelling, rule_file, name, author, comments] = texts;
        let rule_name = spelling.split(':').next().unwrap_or_default();
        let files = (!rule_file.is_empty()).then(|| (rule_name.to_owned(), rule_file.to_owned()));
        let rule = Rule::read(spelling, &Options::default().with_files(files.into_iter().collect()))?;
        let about = Arc::new(About {
            name: name.to_owned(),
            author: author.to_owned(),
            comments: comments.lines().map(str::to_owned).collect(),
            frame: (version > 2).then(|| self.rect()).transpose()?.filter(|frame| frame.area() > 0),
            label_origin: if version > 3 { self.label_origin()? } else { None },
        });
        let level = self.byte()? as u32;
        if !(LOWEST_ROOT..=TOP_LEVEL).contains(&level) {
            return Err(damaged());
        }
        let pattern = Pattern::from_root(self.node(level, &mut earlier.nodes)?, level);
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
