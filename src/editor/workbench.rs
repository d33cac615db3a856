//! [`Workbench`]: the visitor's editor, and a lesson's while one stands in for it.

use super::change::{Editor, Parts};
use super::circuits;
use super::command::Command;
use super::execute::execute;
use super::playback::Clock;
use super::practice::Practice;
use super::question::{self, Answer, Question};
use super::scene::{self, Scene};
use super::status::{Status, StorageStatus};
use crate::base::error::Result;
use crate::format::saved::Saved;
use crate::pattern::{Document, Pattern};
use crate::render::with_icons;
use crate::rule::Rule;

/// Pixels are coloured in pieces that stay in the processor's cache.
const PIXELS_AT_ONCE: usize = 1 << 14;

pub struct Workbench {
    own: Editor,
    practice: Option<Practice>,
    /// Challenges that were left, as they were left.
    put_aside: Vec<Practice>,
    clock: Clock,
    random: fastrand::Rng,
}

impl Workbench {
    pub fn new(clock: Clock, seed: u64) -> Self {
        let own = Editor::new(Document::new(Pattern::default(), Rule::life()), clock);
        Self { own, practice: None, put_aside: Vec::new(), clock, random: fastrand::Rng::with_seed(seed) }
    }

    /// The editor that is on show.
    pub(super) fn editor(&mut self) -> &mut Editor {
        self.practice.as_mut().map_or(&mut self.own, |practice| &mut practice.editor)
    }

    pub fn execute(&mut self, command: Command) -> Result<()> {
        let seed = self.random.u64(..);
        match command {
            Command::Practise { lesson, attempt } => {
                execute(self.editor(), Command::Cancel, seed)?;
                // An attempt that cannot be read must not bar the way to its challenge.
                self.practise(lesson, attempt.and_then(|source| source.read().ok()))
            }
            Command::ToggleSocket { index } => {
                self.practice.as_mut().map_or(Ok(()), |practice| practice.toggle_socket(index))
            }
            Command::Welcome | Command::Open { .. } | Command::OpenWorld { .. } => {
                execute(&mut self.own, command, seed)?;
                self.practise(None, None)
            }
            // A pattern that was opened on a lesson's board would end with the lesson.
            Command::Paste { source } if self.practice.is_some() => self.execute(Command::Stamp { source }),
            Command::Resize { .. }
            | Command::SetLook { .. }
            | Command::DropLinkedColours
            | Command::SetAmbient { .. }
            | Command::SetPlotting { .. }
            | Command::SetStillness { .. }
            | Command::SetMemoryCap { .. }
                if self.practice.is_some() =>
            {
                execute(&mut self.own, command, seed)?;
                self.practice.iter_mut().for_each(|practice| practice.follow(&self.own));
                Ok(())
            }
            _ => execute(self.editor(), command, seed),
        }
    }

    /// Asking for the lesson that is on show starts it again.
    fn practise(&mut self, lesson: Option<u32>, attempt: Option<Saved>) -> Result<()> {
        if let Some(practice) = self.practice.as_mut().filter(|practice| Some(practice.lesson()) == lesson) {
            return practice.start_again();
        }
        let earlier = self.put_aside.extract_if(.., |practice| Some(practice.lesson()) == lesson).next();
        let mut next = lesson
            .map(|lesson| earlier.map_or_else(|| Practice::new(lesson, attempt, self.clock), Ok))
            .transpose()?;
        next.iter_mut().for_each(|practice| practice.follow(&self.own));
        self.put_aside.extend(std::mem::replace(&mut self.practice, next).filter(Practice::is_challenge));
        Ok(())
    }

    pub fn answer(&mut self, question: Question) -> Result<Answer> {
        let editor = if matches!(question, Question::Boards) { &mut self.own } else { self.editor() };
        question::answer(editor, question)
    }

    /// Does unfinished work for about this long. An error ends what failed.
    pub fn work(&mut self, milliseconds: f64) -> Result<()> {
        let deadline = (self.clock)() + milliseconds;
        self.editor().work(milliseconds)?;
        circuits::watch(self.editor());
        if let Some(practice) = &mut self.practice {
            practice.judge(deadline, self.clock);
        }
        Ok(())
    }

    pub fn status(&self) -> Status {
        let editor = self.practice.as_ref().map_or(&self.own, |practice| &practice.editor);
        Status::of(editor, StorageStatus::of(&self.own), self.practice.as_ref())
    }

    pub fn paint(&mut self) -> Scene {
        let outlined = self.practice.as_ref().and_then(Practice::outlined);
        scene::paint(self.editor().parts(), outlined.as_ref())
    }

    /// Hands over the last scene's image as RGBA, a piece at a time.
    pub fn pixels(&mut self, mut take: impl FnMut(&[u8])) {
        let Parts { board, viewport, .. } = self.editor().parts();
        let (painter, mut rgba) = (&viewport.painter, Vec::new());
        let palette = painter.palette(board.rule(), painter.raster.frame.level);
        if let Some(icons) = painter.icons(board.rule(), viewport.camera().projection().pixel) {
            return with_icons(&painter.raster, &palette, icons, &mut take);
        }
        for piece in painter.raster.pixels.chunks(PIXELS_AT_ONCE) {
            palette.apply(piece, &mut rgba);
            take(rgba.as_flattened());
        }
    }
}
