//! [`Saved`]: a board with its view and its past, and the same as the texts of files.

use super::view::View;
use super::{Format, read_own};
use crate::base::error::{ErrorCode, Result, refusal};
use crate::pattern::Document;
use serde::{Deserialize, Serialize};
use std::sync::Arc;
use tsify::Tsify;

#[derive(Clone, Debug, PartialEq)]
pub struct Saved {
    pub document: Document,
    /// The boards from which all other generations follow by running, in order. Empty if `document` is the
    /// only one.
    pub edits: Vec<Edited<Document>>,
    /// What Reset goes back to, if the way from there to the first edit is not known.
    pub start: Option<Document>,
    pub view: Option<View>,
}

/// The board just after an edit.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Edited<Board> {
    pub board: Board,
    /// Otherwise only the rule or the grid changed.
    pub has_new_cells: bool,
}

/// A saved board without its view, each part as RLE or macrocell.
#[derive(Clone, Debug, Serialize, Deserialize, Tsify)]
pub struct Texts {
    pub board: String,
    pub edits: Vec<Edited<String>>,
    pub start: Option<String>,
}

impl<Board> Edited<Board> {
    fn converted<Other>(&self, convert: impl Fn(&Board) -> Result<Other>) -> Result<Edited<Other>> {
        Ok(Edited { board: convert(&self.board)?, has_new_cells: self.has_new_cells })
    }
}

/// RLE, or macrocell where the pattern is too large for that.
pub fn text_of(document: &Document) -> Result<String> {
    match super::write(document, Format::Rle) {
        Err(error) if error.code() == ErrorCode::Limit => super::write(document, Format::Macrocell),
        text => text,
    }
}

impl Saved {
    pub fn bare(document: Document) -> Self {
        Self { document, edits: Vec::new(), start: None, view: None }
    }

    /// Boards 1 to 3 and backup 1 hold the board, then any start, and then any edit that lies ahead.
    pub fn from_short_list(documents: Vec<Document>) -> Result<Self> {
        let mut documents = documents.into_iter();
        let document = documents.next().ok_or_else(|| refusal!(Format, "There is no pattern here."))?;
        let start = documents.next().filter(|start| start.generation < document.generation);
        let edits = documents.next().into_iter().flat_map(|later| [document.clone(), later]);
        let edits = edits.map(|board| Edited { board, has_new_cells: true }).collect();
        Ok(Self { document, edits, start, view: None }.with_labels_from_corner())
    }

    /// Before board 4, link 3 and backup 2, labels counted from the pattern's top-left on every grid.
    pub fn with_labels_from_corner(mut self) -> Self {
        for document in self.documents_mut() {
            Arc::make_mut(&mut document.about).label_origin = None;
        }
        self
    }

    pub fn documents(&self) -> impl Iterator<Item = &Document> {
        [&self.document].into_iter().chain(self.edits.iter().map(|edit| &edit.board)).chain(&self.start)
    }

    pub fn documents_mut(&mut self) -> impl Iterator<Item = &mut Document> {
        let edits = self.edits.iter_mut().map(|edit| &mut edit.board);
        [&mut self.document].into_iter().chain(edits).chain(&mut self.start)
    }

    pub fn texts(&self, write: impl Fn(&Document) -> Result<String>) -> Result<Texts> {
        Ok(Texts {
            board: write(&self.document)?,
            edits: self.edits.iter().map(|edit| edit.converted(&write)).collect::<Result<_>>()?,
            start: self.start.as_ref().map(&write).transpose()?,
        })
    }
}

impl Texts {
    pub fn read(&self) -> Result<Saved> {
        let read = |text: &String| read_own(text);
        Ok(Saved {
            document: read(&self.board)?,
            edits: self.edits.iter().map(|edit| edit.converted(read)).collect::<Result<_>>()?,
            start: self.start.as_ref().map(read).transpose()?,
            view: None,
        })
    }
}
