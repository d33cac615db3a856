//! What a LifeViewer script asks for, as far as Life Lab does it.

use crate::format::script::{Command, Word, commands};
use crate::render::Theme;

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

/// After one of these, commands are about a later moment, which is not run.
const WAYPOINTS: [&str; 3] = ["T", "PAUSE", "POI"];
const OF_A_MOMENT: [&str; 8] = ["ZOOM", "Z", "X", "Y", "AUTOFIT", "GPS", "STEP", "THEME"];

#[derive(Clone, PartialEq)]
pub struct Label {
    /// In cells from the frame's top-left.
    pub at: (f64, f64),
    /// Its height in cells.
    pub size: f64,
    pub text: String,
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
    pub steps_a_second: Option<f64>,
    pub step: Option<f64>,
    pub autostart: bool,
    /// In generations since the start.
    pub stop_at: Option<u64>,
    pub loop_at: Option<u64>,
    pub theme: Option<Theme>,
    pub labels: Vec<Label>,
    /// The other commands, as they are written.
    pub not_run: Vec<String>,
}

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
        let (mut script, mut is_later) = (Self::default(), false);
        let mut style = LabelStyle { size: USUAL_LABEL_SIZE, shown: (0, u64::MAX) };
        for (place, command) in commands(comments).iter().enumerate() {
            is_later |= WAYPOINTS.contains(&command.name.text);
            let is_now = !(is_later && OF_A_MOMENT.contains(&command.name.text));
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
        let is_off = arguments.first().is_some_and(|word| word.text == "OFF");
        match (name.text, &numbers[..]) {
            ("ZOOM" | "Z", &[number]) => self.zoom = Some(zoom(number)?),
            ("X", &[x]) => self.x = Some(x),
            ("Y", &[y]) => self.y = Some(y),
            ("AUTOFIT", []) => self.auto_fit = !is_off,
            ("AUTOSTART", []) => self.autostart = !is_off,
            ("GPS", &[rate @ (1.0..)]) => self.steps_a_second = Some(rate.min(60.0)),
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
            ("LABEL", &[x, y, at_zoom]) => {
                let (size, text) = (style.size / zoom(at_zoom)?, string(arguments.get(3)?)?);
                self.labels.push(Label { at: (x, y), size, text, shown: style.shown, command: place });
            }
            _ => return None,
        }
        Some(())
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
