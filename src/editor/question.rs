//! What the page can ask the editor for. Each question has the answer of the same name.

use super::board::{Provenance, ToStore};
use super::change::Editor;
use super::collisions::ListedPlacement;
use super::exporting::Snapshot;
use super::inquiries::Verdict;
use super::opening::Source;
use super::practice::{LESSONS, LessonEntry};
use super::previews;
use super::rules::{self, NameUse, RuleFiles, State};
use super::script::ListedLabel;
use super::solving::{self, Posed};
use crate::base::error::{Result, quoted, refusal};
use crate::circuit::{Mistake, READY_MADE, ReadyMade, mistake_in};
use crate::explorer::{self, Preset};
use crate::format::link::Link;
use crate::format::saved::{self, Saved, Texts};
use crate::format::stored;
use crate::format::view::View;
use crate::format::{self, Format, link};
use crate::gallery;
use crate::pattern::Document;
use crate::render::script::Script;
use crate::render::{Look, Palette, Picture};
use crate::rule::RuleControls;
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;
use std::sync::Arc;
use tsify::Tsify;

#[derive(Clone, Debug, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum Question {
    /// The edited boards that were replaced since it was last asked, and then the present one.
    Boards,
    /// The board on show, in the stored form.
    Attempt,
    /// The selection, or else the board with its start, to store under a name.
    Keep {
        name: String,
    },
    Renamed {
        source: Source,
        name: String,
    },
    /// A stored pattern as the texts of files, for a backup.
    Texts {
        source: Source,
    },
    /// The reverse.
    Joined {
        texts: BackedUp,
    },
    Link,
    /// The selection or the board, for the clipboard.
    Copy,
    /// The board, for a forum.
    Post,
    /// The board, or else a stored one.
    Export {
        format: String,
        source: Option<Source>,
    },
    /// The board as Export needs it.
    Snapshot,
    Verdict,
    Placements,
    /// The problem of a board so many generations earlier, or with none the sketch's.
    Posed {
        generations: Option<u32>,
    },
    /// The solver's answer, in the stored form.
    Solved {
        cells: Vec<(i32, i32)>,
        #[tsify(type = "[bigint, bigint]")]
        origin: (i64, i64),
        rule: String,
        files: RuleFiles,
    },
    Labels,
    About,
    /// The canonical spelling of a rule as it is being typed.
    Spelling {
        rule: String,
        files: RuleFiles,
    },
    NameUses {
        names: Vec<String>,
    },
    /// The board's rule file, if it is not built in.
    OwnRule,
    States,
    /// The text of the board's rule file.
    RuleText,
    /// Of a stored pattern, or else of the selection or the board.
    Thumbnail {
        source: Option<Source>,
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
    Presets,
    RuleControls,
    /// The selection, or else the cells in the middle of the view, on a small torus and in the stored form.
    Specimen,
    Lessons,
    ReadyMadeCircuits,
    FormulaMistake {
        formula: String,
    },
}

#[derive(Serialize, Tsify)]
#[serde(tag = "type", content = "value", rename_all = "camelCase")]
pub enum Answer {
    Boards(Vec<StoredBoard>),
    Attempt(ByteBuf),
    Keep(ByteBuf),
    Renamed(ByteBuf),
    Texts(Texts),
    Joined(ByteBuf),
    Link(Link),
    Copy(String),
    Post(String),
    Export(String),
    Snapshot(Box<Snapshot>),
    Verdict(Option<Verdict>),
    Placements(Vec<ListedPlacement>),
    Posed(Posed),
    Solved(ByteBuf),
    Labels(Vec<ListedLabel>),
    About(Description),
    Spelling(String),
    NameUses(Vec<NameUse>),
    OwnRule(Option<String>),
    States(Vec<State>),
    RuleText(Option<String>),
    Thumbnail(Picture),
    Preview(ByteBuf),
    Swatch(Picture),
    Gallery(Vec<GalleryEntry>),
    Presets(Vec<Preset>),
    RuleControls(RuleControls),
    Specimen(ByteBuf),
    Lessons(Vec<LessonEntry>),
    ReadyMadeCircuits(Vec<ReadyMade>),
    FormulaMistake(Option<Mistake>),
}

/// A pattern's texts in each version of a backup.
#[derive(Clone, Debug, Deserialize, Tsify)]
#[serde(untagged)]
pub enum BackedUp {
    Version1(Vec<String>),
    Version2(Texts),
}

impl BackedUp {
    fn read(&self) -> Result<Saved> {
        match self {
            Self::Version1(texts) => Saved::from_short_list(
                texts.iter().map(|text| format::read_own(text)).collect::<Result<_>>()?,
            ),
            Self::Version2(texts) => texts.read(),
        }
    }
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct StoredBoard {
    pub provenance: Provenance,
    /// As in the status.
    pub revision: u32,
    pub name: String,
    /// Without work in it, its record may go once another has taken its place.
    pub holds_work: bool,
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

pub fn answer(editor: &mut Editor, question: Question) -> Result<Answer> {
    let (board, look) = (editor.board(), editor.viewport.painter.look);
    Ok(match question {
        Question::Boards => {
            Answer::Boards(editor.take_boards_to_store().into_iter().map(stored_board).collect())
        }
        Question::Attempt => Answer::Attempt(stored::write(&editor.saved()).into()),
        Question::Keep { name } if editor.tools.selection().is_some() => {
            Answer::Keep(named(Saved::bare(editor.tools.subject(board)), name))
        }
        Question::Keep { name } => Answer::Keep(named(Saved { view: None, ..editor.saved() }, name)),
        Question::Renamed { source, name } => Answer::Renamed(named(source.read()?, name)),
        Question::Texts { source } => Answer::Texts(source.read()?.texts(saved::text_of)?),
        Question::Joined { texts } => Answer::Joined(stored::write(&texts.read()?).into()),
        Question::Link => Answer::Link(link::write(&shared(editor))?),
        Question::Copy => Answer::Copy(format::write(&copied(editor), Format::Rle)?),
        Question::Post => Answer::Post(format::forum::post(&format::write(&board.document(), Format::Rle)?)),
        Question::Export { format, source: None } => {
            Answer::Export(board.universe().serialize(format.parse()?)?)
        }
        Question::Export { format, source: Some(source) } => {
            Answer::Export(format::write(&source.read()?.document, format.parse()?)?)
        }
        Question::Snapshot => Answer::Snapshot(Snapshot::of(editor).into()),
        Question::Verdict => Answer::Verdict(
            editor.inquiries.objects().map(|objects| objects.verdict(board.rule(), &Palette::new(look))),
        ),
        Question::Placements => {
            Answer::Placements(editor.collisions.listed(board.rule(), &Palette::new(look)))
        }
        Question::Posed { generations: None } => {
            Answer::Posed(solving::pose_sketch(board, &editor.tools.sketch))
        }
        Question::Posed { generations: Some(back) } => {
            Answer::Posed(solving::pose_earlier(board, &editor.tools, back)?)
        }
        Question::Solved { cells, origin, rule, files } => {
            Answer::Solved(solving::store_answer(board, &cells, origin, &rule, files)?)
        }
        Question::Labels => Answer::Labels(editor.director.listed_labels(editor.playback.timeline())),
        Question::About => Answer::About(description(editor)),
        Question::Spelling { rule, files } => Answer::Spelling(files.read(&rule, board.rule())?.to_string()),
        Question::NameUses { names } => {
            Answer::NameUses(names.iter().map(|name| NameUse::of(name)).collect())
        }
        Question::OwnRule => Answer::OwnRule(board.rule().own_text().map(str::to_owned)),
        Question::States => Answer::States(rules::states(board, &editor.viewport.painter)),
        Question::RuleText => Answer::RuleText(rules::text_to_edit(board.rule())),
        Question::Thumbnail { source } => {
            let saved = match source {
                Some(source) => source.read()?,
                None => Saved::bare(editor.tools.subject(board)),
            };
            // A drawing that has died out is known by what was drawn.
            let shown =
                saved.documents().find(|document| !document.pattern.is_empty()).unwrap_or(&saved.document);
            Answer::Thumbnail(Picture::thumbnail(&shown.pattern, &shown.rule, &Palette::new(look)))
        }
        Question::Preview { name, moves } => {
            let entry = gallery::find(&name)
                .ok_or_else(|| refusal!(Argument, "{} is not in the gallery.", quoted(&name)))?;
            Answer::Preview(previews::preview(&entry, look, moves)?.into())
        }
        Question::Swatch { look } => Answer::Swatch(previews::swatch(look)?),
        Question::Gallery => Answer::Gallery(gallery::entries().map(gallery_entry).collect()),
        Question::Presets => Answer::Presets(explorer::presets()),
        Question::RuleControls => Answer::RuleControls(board.rule().controls()),
        Question::Specimen => Answer::Specimen(stored::write(&Saved::bare(rules::specimen(editor)?)).into()),
        Question::ReadyMadeCircuits => Answer::ReadyMadeCircuits(READY_MADE.to_vec()),
        Question::FormulaMistake { formula } => Answer::FormulaMistake(mistake_in(&formula)),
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

fn stored_board(ToStore { provenance, revision, saved, holds_work }: ToStore) -> StoredBoard {
    StoredBoard {
        provenance,
        revision,
        name: saved.document.about.name.clone(),
        holds_work,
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
    for document in saved.documents_mut() {
        Arc::make_mut(&mut document.about).name = name.clone();
    }
    stored::write(&saved).into()
}

/// The present board, with any own colours. A script that counts generations also needs to know where they began.
fn shared(editor: &Editor) -> Saved {
    let view = View { colours: editor.viewport.painter.look.own, ..editor.viewport.view() };
    let saved = Saved { view: Some(view), ..editor.saved() };
    let start = editor.playback.timeline().start();
    match saved.edits.len() + saved.start.iter().len() {
        _ if !editor.director.script().counts_generations() => {
            Saved { edits: Vec::new(), start: None, ..saved }
        }
        0 | 1 => saved,
        _ => Saved {
            edits: Vec::new(),
            start: Some(start.clone()).filter(|start| start.generation < saved.document.generation),
            ..saved
        },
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
