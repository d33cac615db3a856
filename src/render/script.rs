//! What a LifeViewer script asks for, as far as Life Lab does it.

use super::theme::Theme;
use crate::format::script::{Command, Word, commands};

/// In CSS pixels, at the label's own zoom.
const USUAL_LABEL_SIZE: f64 = 18.0;

/// LifeViewer's themes in the order of their numbers, each with the nearest of ours.
const THEMES: [(&str, Theme); 18] = [
    ("Mono", Theme::Ink),
    ("Blues", Theme::Lagoon),
    ("Fire", Theme::Ember),
    ("Poison", Theme::Meadow),
    ("Yellow", Theme::Ember),
    ("Gray", Theme::Ink),
    ("Inverse", Theme::Ink),
    ("Day", Theme::Meadow),
    ("Occupied", Theme::Ink),
    ("Red", Theme::Ember),
    ("LifeHistory", Theme::Meadow),
    ("Generations", Theme::Ember),
    ("Golly", Theme::Ink),
    ("MCell", Theme::Ember),
    ("Catagolue", Theme::Meadow),
    ("Caterer", Theme::Ink),
    ("Life32", Theme::Ink),
    ("Book", Theme::Ink),
];

/// After a waypoint, these are about a later moment, which is not run.
const OF_A_MOMENT: [&str; 8] = ["ZOOM", "Z", "X", "Y", "AUTOFIT", "GPS", "STEP", "THEME"];
const FRAMES_A_SECOND: f64 = 60.0;
/// In CSS pixels a cell. No label can be for a more distant view.
pub const FARTHEST_LABEL_ZOOM: f64 = 1.0 / 32.0;

/// What the commands that come next are about.
#[derive(Clone, Copy, PartialEq)]
enum Scope {
    Start,
    Waypoint,
    PointOfInterest,
}

#[derive(Clone, PartialEq)]
pub struct Label {
    /// In cells from the labels' origin.
    pub at: (f64, f64),
    /// Its height in CSS pixels, when a cell has `zoom` of them.
    pub size: f64,
    pub zoom: f64,
    pub text: String,
    /// Whether it stays on its cell while the view tracks.
    pub is_fixed: bool,
    /// Generations since the start.
    pub shown: (u64, u64),
    /// Its place among the script's commands.
    pub command: usize,
}

#[derive(Clone, Default, PartialEq)]
pub struct Script {
    /// In CSS pixels a cell.
    pub zoom: Option<f64>,
    /// In cells from the frame's centre.
    pub x: Option<f64>,
    pub y: Option<f64>,
    pub auto_fit: bool,
    /// In cells a generation.
    pub track: Option<(f64, f64)>,
    /// GPS and STEP.
    rate: Option<f64>,
    step: Option<f64>,
    pub autostart: bool,
    /// In generations since the start.
    pub stop_at: Option<u64>,
    pub loop_at: Option<u64>,
    pub theme: Option<Theme>,
    pub labels: Vec<Label>,
    /// The other commands, as they are written.
    pub not_run: Vec<String>,
}

const ALWAYS: (u64, u64) = (0, u64::MAX);

/// What earlier commands have set for the labels after them.
struct LabelStyle {
    size: f64,
    shown: (u64, u64),
}

/// A negative zoom stands for its reciprocal.
fn zoom(number: f64) -> Option<f64> {
    (number != 0.0).then(|| if number < 0.0 { -1.0 / number } else { number })
}

fn theme(name: &Word) -> Option<Theme> {
    let by_name = THEMES.iter().find(|(known, _)| known.eq_ignore_ascii_case(name.text.trim_matches('"')));
    by_name.or_else(|| THEMES.get(name.text.parse::<usize>().ok()?)).map(|&(_, theme)| theme)
}

fn string(word: &Word) -> Option<String> {
    let text = word.text.strip_prefix('"')?.strip_suffix('"')?;
    Some(text.replace("\\n", "\n").replace("\\\"", "\""))
}

impl Script {
    pub fn parse(comments: &[String]) -> Self {
        let (mut script, mut scope) = (Self::default(), Scope::Start);
        let mut style = LabelStyle { size: USUAL_LABEL_SIZE, shown: ALWAYS };
        for (place, command) in commands(comments).iter().enumerate() {
            let (name, first) = (command.name.text, command.arguments.first().and_then(Word::number));
            match (name, scope) {
                ("T", Scope::Start) if first == Some(0.0) && command.arguments.len() == 1 => continue,
                ("T", Scope::Start) if first == Some(0.0) => {}
                ("T" | "PAUSE", _) => scope = Scope::Waypoint,
                ("POI", _) => scope = Scope::PointOfInterest,
                _ => {}
            }
            let is_now = match scope {
                Scope::Start => true,
                Scope::Waypoint => !OF_A_MOMENT.contains(&name),
                Scope::PointOfInterest => name.starts_with("LABEL"),
            };
            if is_now.then(|| script.take(command, place, &mut style)).flatten().is_none() {
                let words: Vec<_> =
                    [&command.name].into_iter().chain(&command.arguments).map(|word| word.text).collect();
                script.not_run.push(words.join(" "));
            }
        }
        script
    }

    /// Gives nothing for a command that is not run.
    fn take(
        &mut self,
        Command { name, arguments }: &Command,
        place: usize,
        style: &mut LabelStyle,
    ) -> Option<()> {
        let numbers: Vec<f64> = arguments.iter().map_while(Word::number).collect();
        let has_word = |wanted: &str| arguments.iter().any(|word| word.text == wanted);
        let is_off = has_word("OFF");
        match (name.text, &numbers[..]) {
            ("ZOOM" | "Z", &[number]) => self.zoom = Some(zoom(number)?),
            ("X", &[x]) => self.x = Some(x),
            ("Y", &[y]) => self.y = Some(y),
            ("AUTOFIT", []) => self.auto_fit = !is_off,
            ("AUTOSTART", []) => self.autostart = !is_off,
            ("GPS", &[rate @ (1.0..)]) => self.rate = Some(rate.min(1e12)),
            ("STEP", &[step @ (1.0..)]) => self.step = Some(step.min(1e12).floor()),
            ("STOP", &[generation @ (1.0..)]) => self.stop_at = Some(generation as u64),
            ("LOOP", &[generation @ (1.0..)]) => self.loop_at = Some(generation as u64),
            ("STOP", []) if is_off => self.stop_at = None,
            ("LOOP", []) if is_off => self.loop_at = None,
            ("TRACK", &[dx, dy, ..]) => self.track = Some((dx, dy)),
            ("TRACKLOOP", &[period @ (1.0..), dx, dy]) => {
                (self.loop_at, self.track) = (Some(period as u64), Some((dx, dy)))
            }
            ("THEME", _) => self.theme = Some(theme(arguments.first()?)?),
            ("LABELSIZE", &[size @ (1.0..)]) => style.size = size,
            ("LABELT", &[from, to, ..]) => style.shown = (from as u64, to as u64),
            ("LABELT", []) if has_word("ALL") => style.shown = ALWAYS,
            ("LABEL", &[x, y, at_zoom]) => self.labels.push(Label {
                at: (x, y),
                size: style.size,
                zoom: zoom(at_zoom)?,
                text: string(arguments.last()?)?,
                is_fixed: has_word("FIXED"),
                shown: style.shown,
                command: place,
            }),
            _ => return None,
        }
        Some(())
    }

    /// Steps a second, and generations a step. Steps of several generations come at every frame.
    pub fn speed(&self) -> Option<(f64, f64)> {
        match (self.rate, self.step) {
            (_, Some(step @ 2.0..)) => Some((FRAMES_A_SECOND, step)),
            (Some(rate), _) => {
                let step = (rate / FRAMES_A_SECOND).ceil();
                Some((rate / step, step))
            }
            (None, step) => step.map(|step| (FRAMES_A_SECOND, step)),
        }
    }

    /// Whether it does the same, whatever the labels.
    pub fn plays_like(&self, other: &Self) -> bool {
        let without_labels =
            |script: &Self| Self { labels: Vec::new(), not_run: Vec::new(), ..script.clone() };
        without_labels(self) == without_labels(other)
    }

    /// Whether anything in it depends on the generations since the start.
    pub fn counts_generations(&self) -> bool {
        let is_timed = |label: &Label| label.shown != ALWAYS || self.track.is_some() && !label.is_fixed;
        self.stop_at.or(self.loop_at).is_some() || self.labels.iter().any(is_timed)
    }

    pub fn sets_view(&self) -> bool {
        self.zoom.or(self.x).or(self.y).is_some() || self.auto_fit || self.track.is_some()
    }

    /// Whether LifeViewer would show other cells than the pattern's own.
    pub fn would_change_cells(&self) -> bool {
        let changers = ["PASTE", "RANDOMIZE", "KILLGLIDERS"];
        self.not_run.iter().any(|command| changers.iter().any(|name| command.starts_with(name)))
    }
}
