//! A workbench as a person uses it.

pub use crate::base::geometry::Rect;
pub use crate::editor::Command::*;
use crate::editor::board::Ownership;
pub use crate::editor::exporting::PictureArea;
use crate::editor::inquiries::Verdict;
use crate::editor::opening::Source;
pub use crate::editor::tools::Tool;
use crate::editor::{Answer, Command, PictureChoices, Question, Status, Workbench};
use crate::format::saved::Saved;
pub use crate::pattern::Document;
use crate::render::{Export, Shot};
pub use crate::testing::*;
use std::cell::Cell;

pub const GLIDER: &str = "bo$2bo$3o!";
pub const R_PENTOMINO: &str = "b2o$2o$bo!";

/// Every look at this clock takes 15 ms, so slices end and checkpoints fall often.
pub fn hasty_clock() -> f64 {
    thread_local!(static NOW: Cell<f64> = const { Cell::new(0.0) });
    NOW.replace(NOW.get() + 15.0)
}

pub fn stored(document: Document) -> Source {
    Source::Stored(crate::format::stored::write(&Saved::bare(document)).into())
}

pub fn source(text: &str) -> Source {
    stored(open(text))
}

pub fn opening(source: Source) -> Command {
    Open { source, ownership: Ownership::Opened, rule: None }
}

pub struct Bench(pub Workbench);

impl Bench {
    pub fn with(document: Document, clock: fn() -> f64) -> Self {
        let mut bench = Self(Workbench::new(clock, 1));
        bench.run([opening(stored(document)), ForgetHistory]);
        bench
    }

    pub fn new(text: &str) -> Self {
        Self::with(open(text), hasty_clock)
    }

    pub fn export(&mut self, area: PictureArea, shot: Shot) -> Export {
        let Ok(Answer::Snapshot(snapshot)) = self.0.answer(Question::Snapshot) else { panic!("no snapshot") };
        snapshot.export(PictureChoices { area, look: self.status().look, has_labels: true, shot }).unwrap()
    }

    /// Leaves any long work unfinished.
    pub fn begin(&mut self, command: Command) {
        self.0.execute(command).unwrap();
    }

    pub fn finish(&mut self) -> crate::Result<()> {
        self.0.work(10.0)?;
        while self.status().has_work {
            self.0.work(1000.0)?;
        }
        Ok(())
    }

    pub fn run(&mut self, commands: impl IntoIterator<Item = Command>) {
        for command in commands {
            self.begin(command);
            self.finish().unwrap();
        }
    }

    pub fn go(&mut self, generation: u64) {
        self.run([GoTo { text: generation.to_string() }]);
    }

    pub fn status(&self) -> Status {
        self.0.status()
    }

    pub fn figures(&self) -> (u64, u128) {
        (self.status().generation, self.status().population)
    }

    pub fn document(&mut self) -> Document {
        self.0.editor().board().document()
    }

    pub fn in_view(&mut self) -> Rect {
        self.0.paint();
        self.0.editor().viewport.camera().area()
    }

    /// The text of the notice, if it offers Undo.
    pub fn warning(&self) -> Option<String> {
        self.status().notice.filter(|notice| notice.offer.is_some()).map(|notice| notice.text)
    }

    pub fn verdict(&mut self) -> Option<Verdict> {
        let Ok(Answer::Verdict(verdict)) = self.0.answer(Question::Verdict) else { panic!("no verdict") };
        verdict
    }

    pub fn text(&mut self, question: Question) -> String {
        match self.0.answer(question) {
            Ok(Answer::Copy(text) | Answer::Post(text)) => text,
            Ok(Answer::Link(link)) => link.fragment,
            _ => panic!("no text"),
        }
    }

    pub fn point(&mut self, (x, y): (i64, i64)) -> (f64, f64) {
        let projection = self.0.editor().viewport.camera().projection();
        let [left, top, right, bottom] = projection.on_screen(Rect::new(x, y, 1, 1));
        ((left + right) / 2.0, (top + bottom) / 2.0)
    }

    /// Presses and drags with a mouse, and does not let go.
    pub fn hold(&mut self, tool: Tool, from: (i64, i64), to: (i64, i64)) {
        let (from, to) = (self.point(from), self.point(to));
        for command in
            [SetTool { tool }, Press { x: from.0, y: from.1, hovers: true }, Drag { x: to.0, y: to.1 }]
        {
            self.begin(command);
        }
    }

    pub fn sweep(&mut self, tool: Tool, from: (i64, i64), to: (i64, i64)) {
        self.hold(tool, from, to);
        self.run([Release]);
    }

    pub fn tap(&mut self, cell: (i64, i64)) {
        self.sweep(Tool::Draw, cell, cell);
    }

    pub fn cells(&mut self) -> Vec<(i64, i64)> {
        map_of(&self.document().pattern).into_keys().collect()
    }
}
