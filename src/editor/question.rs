//! What the page can ask the editor for. Each question has the answer of the same name.

use super::board::Provenance;
use super::change::Editor;
use super::collisions::ListedPlacement;
use super::inquiries::{Gif, Verdict};
use super::opening::Source;
use super::practice::{LESSONS, LessonEntry};
use super::rules::{self, RuleFiles, State};
use super::script::{ListedLabel, Script};
use super::{previews, scene};
use crate::base::error::{ErrorCode, Result, quoted, refusal};
use crate::format::stored::{self, Saved};
use crate::format::{self, Format, link};
use crate::gallery;
use crate::pattern::Document;
use crate::render::{Look, Palette, Picture};
use crate::rule::NAMED_RULES;
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;
use std::sync::Arc;
use tsify::Tsify;

#[derive(Clone, Debug, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum Question {
    /// The edited boards that were replaced since it was last asked, and then the present one.
    Boards,
    /// The selection, or else the board with its start, to store under a name.
    Keep {
        name: String,
    },
    Renamed {
        source: Source,
        name: String,
    },
    /// A stored pattern as the texts of files: itself, and then any start and later edit that it has.
    Texts {
        source: Source,
    },
    /// The reverse, from each of those texts as it was read.
    Joined {
        parts: Vec<Source>,
    },
    /// A link's fragment, without its `#`.
    Link,
    /// The selection or the board, for the clipboard.
    Copy,
    /// The same, for a forum.
    Post,
    Export {
        format: String,
    },
    Picture,
    /// It is given once.
    Gif,
    Verdict,
    Placements,
    Labels,
    About,
    /// The canonical spelling of a rule as it is being typed.
    Spelling {
        rule: String,
        files: RuleFiles,
    },
    States,
    /// The text of the board's rule file.
    RuleText,
    Thumbnail {
        source: Source,
    },
    /// A GIF of a pattern of the gallery.
    Preview {
        name: String,
        moves: bool,
    },
    /// A glider as a theme shows it.
    Swatch {
        look: Look,
    },
    Gallery,
    NamedRules,
    Lessons,
}

#[derive(Serialize, Tsify)]
#[serde(tag = "type", content = "value", rename_all = "camelCase")]
pub enum Answer {
    Boards(Vec<StoredBoard>),
    Keep(ByteBuf),
    Renamed(ByteBuf),
    Texts(Vec<String>),
    Joined(ByteBuf),
    Link(String),
    Copy(String),
    Post(String),
    Export(String),
    Picture(Picture),
    Gif(Option<Gif>),
    Verdict(Option<Verdict>),
    Placements(Vec<ListedPlacement>),
    Labels(Vec<ListedLabel>),
    About(Description),
    Spelling(String),
    States(Vec<State>),
    RuleText(Option<String>),
    Thumbnail(Picture),
    Preview(ByteBuf),
    Swatch(Picture),
    Gallery(Vec<GalleryEntry>),
    NamedRules(Vec<NamedRule>),
    Lessons(Vec<LessonEntry>),
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct StoredBoard {
    pub provenance: Provenance,
    pub name: String,
    pub is_empty: bool,
    pub bytes: ByteBuf,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Description {
    pub name: String,
    pub author: String,
    pub comments: String,
    /// The comments without their script.
    pub text: String,
    /// Whether its script is run, if it has one; and what that holds.
    pub runs_script: Option<bool>,
    pub labels: Vec<String>,
    pub not_run: Vec<String>,
}

#[derive(Serialize, Tsify)]
pub struct GalleryEntry {
    pub name: &'static str,
    pub group: &'static str,
    pub claim: String,
    pub credit: &'static str,
    pub sentence: &'static str,
}

#[derive(Serialize, Tsify)]
pub struct NamedRule {
    pub name: &'static str,
    pub rule: &'static str,
    pub about: &'static str,
}

pub fn answer(editor: &mut Editor, question: Question) -> Result<Answer> {
    let (board, look) = (editor.board(), editor.viewport.painter.look);
    Ok(match question {
        Question::Boards => {
            let present = (editor.provenance(), editor.saved());
            Answer::Boards(editor.take_left_behind().into_iter().chain([present]).map(stored_board).collect())
        }
        Question::Keep { name } if editor.tools.selection().is_some() => {
            Answer::Keep(named(Saved::bare(editor.tools.subject(board)), name))
        }
        Question::Keep { name } => Answer::Keep(named(Saved { view: None, ..editor.saved() }, name)),
        Question::Renamed { source, name } => Answer::Renamed(named(source.read()?, name)),
        Question::Texts { source } => {
            let Saved { document, start, later_edit, .. } = source.read()?;
            Answer::Texts(
                [document].iter().chain(&start).chain(&later_edit).map(text_of).collect::<Result<_>>()?,
            )
        }
        Question::Joined { parts } => {
            let mut documents =
                parts.iter().map(|part| Ok(part.read()?.document)).collect::<Result<Vec<_>>>()?.into_iter();
            let document = documents.next().ok_or_else(|| refusal!(Format, "There is no pattern here."))?;
            Answer::Joined(
                stored::write(&Saved {
                    document,
                    start: documents.next(),
                    later_edit: documents.next(),
                    view: None,
                })
                .into(),
            )
        }
        Question::Link => Answer::Link(link::write(&board.document(), editor.viewport.view())?),
        Question::Copy => Answer::Copy(format::write(&copied(editor), Format::Rle)?),
        Question::Post => Answer::Post(post(editor)?),
        Question::Export { format } => Answer::Export(board.universe().serialize(format.parse()?)?),
        Question::Picture => Answer::Picture(scene::picture(editor.parts())),
        Question::Gif => Answer::Gif(editor.inquiries.take_gif()),
        Question::Verdict => {
            Answer::Verdict(editor.inquiries.objects().map(|objects| objects.verdict(&Palette::new(look))))
        }
        Question::Placements => Answer::Placements(editor.collisions.listed(&Palette::new(look))),
        Question::Labels => Answer::Labels(editor.director.listed_labels(editor.playback.timeline())),
        Question::About => Answer::About(description(editor)),
        Question::Spelling { rule, files } => Answer::Spelling(files.read(&rule, board.rule())?.to_string()),
        Question::States => Answer::States(rules::states(board, &editor.viewport.painter)),
        Question::RuleText => Answer::RuleText(rules::text_to_edit(board.rule())),
        Question::Thumbnail { source } => {
            Answer::Thumbnail(Picture::thumbnail(&source.read()?.document.pattern, &Palette::new(look)))
        }
        Question::Preview { name, moves } => {
            let entry = gallery::find(&name)
                .ok_or_else(|| refusal!(Argument, "{} is not in the gallery.", quoted(&name)))?;
            Answer::Preview(previews::preview(&entry, look, moves)?.into())
        }
        Question::Swatch { look } => Answer::Swatch(previews::swatch(look)?),
        Question::Gallery => Answer::Gallery(gallery::entries().map(gallery_entry).collect()),
        Question::NamedRules => {
            let shown = NAMED_RULES.iter().filter(|named| !named.about.is_empty());
            Answer::NamedRules(
                shown
                    .map(|named| NamedRule { name: named.name, rule: named.rule, about: named.about })
                    .collect(),
            )
        }
        Question::Lessons => Answer::Lessons(LESSONS.iter().map(LessonEntry::of).collect()),
    })
}

fn description(editor: &Editor) -> Description {
    let (about, script) = (editor.board().about(), editor.director.script());
    Description {
        name: about.name.clone(),
        author: about.author.clone(),
        comments: about.comments.join("\n"),
        text: format::script::description(&about.comments),
        runs_script: (*script != Script::default()).then_some(!editor.director.is_off()),
        labels: script.labels.iter().map(|label| label.text.clone()).collect(),
        not_run: script.not_run.clone(),
    }
}

fn stored_board((provenance, saved): (Provenance, Saved)) -> StoredBoard {
    // A drawing that has died out is still there for Reset.
    let is_empty = saved.document.pattern.is_empty()
        && saved.start.as_ref().is_none_or(|start| start.pattern.is_empty());
    StoredBoard {
        provenance,
        name: saved.document.about.name.clone(),
        is_empty,
        bytes: stored::write(&saved).into(),
    }
}

fn gallery_entry(entry: gallery::Entry) -> GalleryEntry {
    GalleryEntry {
        name: entry.name,
        group: entry.group,
        claim: entry.behaviour().claim(),
        credit: entry.credit,
        sentence: entry.sentence,
    }
}

fn named(mut saved: Saved, name: String) -> ByteBuf {
    for document in [&mut saved.document].into_iter().chain(&mut saved.start).chain(&mut saved.later_edit) {
        Arc::make_mut(&mut document.about).name = name.clone();
    }
    stored::write(&saved).into()
}

/// RLE, or macrocell where the pattern is too large for that.
fn text_of(document: &Document) -> Result<String> {
    match format::write(document, Format::Rle) {
        Err(error) if error.code() == ErrorCode::Limit => format::write(document, Format::Macrocell),
        text => text,
    }
}

/// A selection keeps its place, so that it can be pasted in place, but not its generation.
fn copied(editor: &Editor) -> Document {
    let mut document = editor.tools.subject(editor.board());
    if editor.tools.selection().is_some() {
        document.generation = if document.rule.alternates() { document.generation % 2 } else { 0 };
    }
    document
}

/// To a reader elsewhere, a part of the plane has no place of its own.
fn post(editor: &Editor) -> Result<String> {
    let mut document = copied(editor);
    let is_part_of_plane = editor.tools.selection().is_some() && document.rule.topology.is_none();
    if let Some(bounds) = document.pattern.bounds().filter(|_| is_part_of_plane) {
        document.pattern = document.pattern.moved(-bounds.x, -bounds.y)?;
    }
    Ok(format::forum::post(&format::write(&document, Format::Rle)?))
}
