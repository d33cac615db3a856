//! Runs the board's LifeViewer script: its view, its labels, and where play starts, stops and loops.

mod labels;
mod pace;

use super::board::Board;
use super::playback::Timeline;
use super::viewport::{Guidance, Viewport};
use crate::base::error::{Result, refuse};
use crate::base::geometry::Rect;
use crate::format;
use crate::pattern::About;
use crate::render::script::{Label, Script};
use crate::render::{Camera, LabelOrigin, MOST_LABELS_SHOWN, ShownLabel, Theme};
use serde::Serialize;
use std::sync::Arc;
use tsify::Tsify;

/// Tells the page to play or to pause. Each has a new number.
#[derive(Clone, Copy, Serialize, Tsify)]
pub struct Cue {
    number: u32,
    pub plays: bool,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct ScriptStatus {
    /// New for each script, and each time that it is switched on.
    pub number: u32,
    /// Steps a second, and generations a step.
    pub speed: Option<(f64, f64)>,
    /// For a large pattern that asks for no speed: the fewest generations a frame at which its view changes.
    pub pace: Option<u32>,
    theme: Option<Theme>,
    sets_view: bool,
}

#[derive(Serialize, Tsify)]
#[tsify(large_number_types_as_bigints)]
pub struct ListedLabel {
    pub text: String,
    /// The cell that its middle is on.
    pub x: i64,
    pub y: i64,
}

/// What one frame of play is to do.
pub enum Play {
    Run(u64),
    StartAgain,
}

#[derive(Default)]
pub struct Director {
    /// What the script was read from.
    about: Arc<About>,
    script: Script,
    number: u32,
    is_off: bool,
    pace: Option<u32>,
    cue: Option<Cue>,
    /// Whether the reader prefers reduced motion.
    pub is_still: bool,
    pub carried: Option<Carried>,
}

/// A label that the pointer is moving.
#[derive(Clone, Copy)]
pub struct Carried {
    pub index: usize,
    pub from: (i64, i64),
    pub to: (i64, i64),
}

fn distance(from: i64, to: i64) -> f64 {
    (to as i128 - from as i128) as f64
}

impl Director {
    pub fn script(&self) -> &Script {
        &self.script
    }

    pub fn is_off(&self) -> bool {
        self.is_off
    }

    pub fn cue(&self) -> Option<Cue> {
        self.cue
    }

    fn running(&self) -> Option<&Script> {
        Some(&self.script).filter(|_| !self.is_off)
    }

    fn frame(&self, timeline: &Timeline) -> Rect {
        self.about.frame.or_else(|| timeline.start().pattern.bounds()).unwrap_or_default()
    }

    fn label_origin(&self, timeline: &Timeline) -> (i64, i64) {
        let Rect { x, y, .. } = self.frame(timeline);
        self.about.next_label_origin(&timeline.origin(u64::MAX).rule).unwrap_or((x, y))
    }

    pub fn give_cue(&mut self, plays: bool) {
        self.cue = Some(Cue { number: self.cue.map_or(0, |cue| cue.number).wrapping_add(1), plays });
    }

    /// Reads the board's script, if that is another one.
    pub fn adapt_to(&mut self, board: &Board, is_other_board: bool, viewport: &mut Viewport) {
        let about = &board.universe().about;
        if !is_other_board && Arc::ptr_eq(about, &self.about) {
            return;
        }
        let script = Script::parse(&about.comments);
        let is_new = is_other_board || !script.plays_like(&self.script);
        (self.about, self.script, self.carried) = (about.clone(), script, None);
        self.pace = self.pace.filter(|_| !is_other_board);
        if is_new {
            self.switch(is_other_board || !self.is_off, viewport);
        }
    }

    pub fn switch(&mut self, on: bool, viewport: &mut Viewport) {
        (self.is_off, self.number) = (!on, self.number.wrapping_add(1));
        viewport.guide(match self.running() {
            // A view that jumps now and then moves less than one that glides.
            Some(Script { track: Some(_), .. }) if self.is_still => Guidance::Fit,
            Some(&Script { track: Some(speed), .. }) => Guidance::Track(speed),
            Some(Script { auto_fit: true, .. }) => Guidance::Fit,
            _ => Guidance::None,
        });
    }

    /// Sets the scene for a pattern that has no view of its own yet.
    pub fn begin(&mut self, timeline: &Timeline, viewport: &mut Viewport) {
        let Script { zoom, x, y, autostart, .. } = self.script;
        if zoom.or(x).or(y).is_some() {
            let frame = self.frame(timeline);
            let odd_half = |length: u64| (length % 2) as f64 / 2.0;
            let offset =
                (odd_half(frame.width) + x.unwrap_or(0.0), odd_half(frame.height) + y.unwrap_or(0.0));
            viewport.aim(frame.centre(), offset, zoom);
        }
        if autostart && !self.is_still {
            self.give_cue(true);
        }
    }

    /// Chooses a speed to suit the view that a pattern has opened in.
    pub fn set_pace(&mut self, board: &Board, camera: &Camera) {
        self.pace = pace::pace(board, camera);
    }

    /// The generations at which play stops and loops. An edit on the way ends the loop, which would undo it.
    fn marks(&self, timeline: &Timeline) -> [Option<u64>; 2] {
        let start = timeline.start().generation;
        let can_loop = start == timeline.first() && !timeline.has_edits_after(start);
        let marks =
            self.running().map_or([None; 2], |script| [script.stop_at, script.loop_at.filter(|_| can_loop)]);
        marks.map(|mark| start.checked_add(mark?))
    }

    pub fn loops(&self, timeline: &Timeline) -> bool {
        self.marks(timeline)[1].is_some()
    }

    pub fn play(&self, board: &Board, timeline: &Timeline, generations: u64) -> Play {
        let (now, marks @ [_, loop_at]) = (board.generation(), self.marks(timeline));
        let ahead = marks.into_iter().flatten().filter(|&mark| mark > now).map(|mark| mark - now);
        if loop_at == Some(now) { Play::StartAgain } else { Play::Run(ahead.fold(generations, u64::min)) }
    }

    pub fn played_to(&mut self, board: &Board, timeline: &Timeline) {
        if self.marks(timeline)[0] == Some(board.generation()) {
            self.give_cue(false);
        }
    }

    pub fn status(&self) -> Option<ScriptStatus> {
        let script = self.running().filter(|script| **script != Script::default() || self.pace.is_some())?;
        Some(ScriptStatus {
            number: self.number,
            speed: script.speed(),
            pace: self.pace,
            theme: script.theme,
            sets_view: script.sets_view(),
        })
    }

    pub fn labels_start(&self, timeline: &Timeline) -> LabelOrigin {
        LabelOrigin { cell: self.label_origin(timeline), generation: timeline.start().generation }
    }

    pub fn labels(&self, board: &Board, timeline: &Timeline, camera: &Camera) -> Vec<ShownLabel> {
        let Some(script) = self.running().filter(|script| !script.labels.is_empty()) else {
            return Vec::new();
        };
        let (origin, ratio) = (self.labels_start(timeline), camera.screen().ratio);
        script.labels_in_view(origin, board.generation(), camera, ratio, |index| self.position_of(index))
    }

    /// From the labels' origin, with any way that it has been carried.
    fn position_of(&self, index: usize) -> (f64, f64) {
        let ((x, y), carried) =
            (self.script.labels[index].at, self.carried.filter(|carried| carried.index == index));
        carried.map_or((x, y), |Carried { from, to, .. }| {
            (x + distance(from.0, to.0), y + distance(from.1, to.1))
        })
    }

    /// The label under a point of the screen. Letters are taken to be about half as wide as they are high.
    pub fn label_at(
        &self,
        (x, y): (f64, f64),
        board: &Board,
        timeline: &Timeline,
        camera: &Camera,
    ) -> Option<usize> {
        let is_hit = |label: &&ShownLabel| {
            let width =
                label.text.lines().map(|line| line.chars().count()).max().unwrap_or(0).max(3) as f64 * 0.55;
            let height = label.text.lines().count() as f64 * 1.4;
            (x - label.x).abs() <= label.size * width / 2.0
                && (y - label.y).abs() <= label.size * height / 2.0
        };
        self.labels(board, timeline, camera).iter().rfind(is_hit).map(|label| label.index)
    }

    pub fn listed_labels(&self, timeline: &Timeline) -> Vec<ListedLabel> {
        let (left, top) = self.label_origin(timeline);
        let listed = |label: &Label| ListedLabel {
            text: label.text.clone(),
            x: left.saturating_add(label.at.0.round() as i64),
            y: top.saturating_add(label.at.1.round() as i64),
        };
        self.script.labels.iter().take(MOST_LABELS_SHOWN).map(listed).collect()
    }

    fn described(&self, comments: &[String], timeline: &Timeline) -> Result<About> {
        let frame = Some(self.frame(timeline)).filter(|frame| frame.area() > 0);
        let label_origin = self.about.next_label_origin(&timeline.origin(u64::MAX).rule);
        format::about::typed(&self.about.name, &self.about.author, &comments.join("\n"), frame, label_origin)
    }

    /// The description with a label at a cell: a new one, or in place of one. An empty text removes it.
    pub fn with_label(
        &self,
        index: Option<usize>,
        cell: (i64, i64),
        text: &str,
        zoom: f64,
        timeline: &Timeline,
    ) -> Result<About> {
        let ((left, top), comments) = (self.label_origin(timeline), &self.about.comments);
        let at = (distance(left, cell.0), distance(top, cell.1));
        let comments = match (index.map(|index| self.script.labels.get(index)), text.trim().is_empty()) {
            (Some(None), _) => refuse!(Argument, "That label is no longer there."),
            (None, true) => refuse!(Argument, "Type the label's text first."),
            (None, false) => labels::added(comments, at, zoom, self.script.track.is_some(), text),
            (Some(Some(label)), true) => labels::removed(comments, label),
            (Some(Some(label)), false) => labels::changed(comments, label, at, text),
        };
        self.described(&comments, timeline)
    }

    /// The description with the carried label where it now is.
    pub fn put_down(&mut self, timeline: &Timeline) -> Option<Result<About>> {
        let Carried { index, from, to } = self.carried?;
        let (label, at) = (&self.script.labels[index], self.position_of(index));
        self.carried = None;
        (from != to)
            .then(|| self.described(&labels::changed(&self.about.comments, label, at, &label.text), timeline))
    }
}
