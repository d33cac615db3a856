//! Starts that show a rule at its best. starts.txt has those of the presets, in the order in which they are shown.

use crate::base::error::{Result, refusal};
use crate::base::geometry::Rect;
use crate::gallery;
use crate::pattern::{About, Document, Pattern};
use crate::rule::{Join, Options, Rule, Topology, named_rule};
use serde::{Deserialize, Serialize};
use tsify::Tsify;

/// A soup fills a board that is this many times as high as its tile.
const ROOMIER: f64 = 2.5;
/// A board is at most this many times as long as it is wide.
const LONGEST_SHAPE: f64 = 3.0;

#[derive(Clone, Copy)]
enum Cells {
    /// The percentage of live cells, which are in so many states.
    Soup {
        percent: u32,
        colours: u8,
    },
    /// A square of soup in the middle.
    Patch {
        side: u64,
    },
    /// The same, all alive.
    Block {
        side: u64,
    },
    /// One cell in the top row, this percentage of the way across, on a grid that does not wrap.
    Top {
        percent: u64,
    },
    Gallery(&'static str),
}

#[derive(Clone, Copy)]
pub struct Start {
    /// Of its tile.
    pub side: u64,
    pub generations_in_a_frame: u64,
    /// After these, the tile starts again.
    pub frames: u64,
    cells: Cells,
}

/// A rule to look at, on a soup of this percentage or else on its own start.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Tsify)]
pub struct World {
    pub rule: String,
    #[tsify(optional)]
    pub percent: Option<u32>,
}

#[derive(Serialize, Tsify)]
pub struct Preset {
    pub name: &'static str,
    pub rule: &'static str,
    pub about: &'static str,
}

fn parse(line: &'static str) -> Option<(Preset, Start)> {
    let [name, side, generations, frames, cells] = line.split(" | ").collect::<Vec<_>>()[..] else {
        return None;
    };
    let cells = match cells.split_once(' ')? {
        ("gallery", name) => Cells::Gallery(name),
        ("patch", side) => Cells::Patch { side: side.parse().ok()? },
        ("block", side) => Cells::Block { side: side.parse().ok()? },
        ("top", percent) => Cells::Top { percent: percent.parse().ok()? },
        (_, numbers) => {
            let (percent, colours) = numbers.split_once(' ').unwrap_or((numbers, "1"));
            Cells::Soup { percent: percent.parse().ok()?, colours: colours.parse().ok()? }
        }
    };
    let named = named_rule(name)?;
    let start = Start {
        side: side.parse().ok()?,
        generations_in_a_frame: generations.parse().ok()?,
        frames: frames.parse().ok()?,
        cells,
    };
    Some((Preset { name: named.name, rule: named.rule, about: named.about }, start))
}

fn listed() -> impl Iterator<Item = (Preset, Start)> {
    include_str!("starts.txt").lines().skip(1).map(|line| parse(line).expect("the starts are well formed"))
}

pub fn presets() -> Vec<Preset> {
    listed().map(|(preset, _)| preset).collect()
}

impl World {
    pub fn read(&self) -> Result<(Rule, Start)> {
        let rule = Rule::read(&self.rule, &Options::default())?;
        let own = listed().find(|(preset, _)| self.percent.is_none() && preset.rule == rule.spelling());
        let cells = Cells::Soup { percent: self.percent.unwrap_or(35), colours: 1 };
        let side = (16 * rule.reach() as u64).clamp(48, 1024);
        Ok((
            rule,
            own.map_or(Start { side, generations_in_a_frame: 1, frames: 500, cells }, |(_, start)| start),
        ))
    }

    /// On a grid with the shape of a screen.
    pub fn for_screen(&self, (width, height): (u32, u32), name: &str, seed: u64) -> Result<Document> {
        let (rule, start) = self.read()?;
        let short = start.side as f64 * if matches!(start.cells, Cells::Gallery(_)) { 1.0 } else { ROOMIER };
        let side = |along: u32, across: u32| {
            (short * (along as f64 / across.max(1) as f64).clamp(1.0, LONGEST_SHAPE)) as u64
        };
        let document = start.document(&rule, (side(width, height), side(height, width)), seed)?;
        Ok(Document { about: About { name: name.to_owned(), ..About::default() }.into(), ..document })
    }
}

impl Start {
    pub fn document(&self, rule: &Rule, (width, height): (u64, u64), seed: u64) -> Result<Document> {
        let mut grid = Topology::torus(width, height)?;
        let area = grid.rect();
        let pattern = match self.cells {
            Cells::Soup { percent, colours } => {
                let mut random = fastrand::Rng::with_seed(seed);
                let cell = |(x, y)| (random.u32(..100) < percent).then(|| (x, y, random.u8(1..=colours)));
                Pattern::from_cells(area.positions().filter_map(cell))?
            }
            Cells::Patch { side } => Pattern::random(Rect::centred(side, side), 0.5, seed)?,
            Cells::Block { side } => Pattern::filled(Rect::centred(side, side)),
            Cells::Top { percent } => {
                grid.join = Join::DeadBorder;
                Pattern::from_cells([(area.x + (width * percent / 100) as i64, area.y, 1)])?
            }
            Cells::Gallery(name) => {
                let entry =
                    gallery::find(name).ok_or_else(|| refusal!(Argument, "{name} is not in the gallery."))?;
                entry.document().pattern.centred()?
            }
        };
        Document::new(pattern, rule.on(Some(grid))).checked()
    }
}
