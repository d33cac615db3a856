//! What would come of placing the ghost: a forecast for where it floats, and a search of the places around.

mod naming;
mod outcome;
mod placements;
mod trial;

pub use placements::Wanted;

use super::alone::Alone;
use super::board::Board;
use super::tools::{Ghost, Origin, Tools};
use crate::analysis::Kind;
use crate::base::error::{Result, refuse};
use crate::base::job::{Job, Pacer, Progress, Task};
use crate::pattern::{Document, PasteMode, Pattern};
use crate::render::{Palette, Picture};
use crate::rule::Rule;
use outcome::{Outcome, kind_of};
use placements::Placements;
use serde::Serialize;
use trial::{Setting, Stage};
use tsify::Tsify;

const USUAL_GENERATIONS: u64 = 250;
const MOST_GENERATIONS: u64 = 10_000;
/// Setting up a trial happens between two moves of the pointer.
const MOST_CELLS_TO_FORECAST: u128 = 20_000;

enum Forecast {
    UnderWay(Task<(String, Pattern)>),
    /// A sentence, and the cells to draw faintly.
    Made(String, Pattern),
}

async fn forecast(setting: Setting, ghost: Ghost, pacer: &Pacer) -> Result<(String, Pattern)> {
    let cells = ghost.landed(&setting.board.rule)?;
    if matches!(ghost.origin, Origin::Stamp)
        && setting.mode != PasteMode::Xor
        && setting.board.pattern.within(&cells) == cells
    {
        return Ok(("On the board here. Move it to place another".to_owned(), Pattern::default()));
    }
    let stage = Stage::new(setting, ghost.rect, pacer).await?;
    let collision = stage.trial(&ghost, pacer).await?;
    let machine = if collision.has_met { kind_of(&stage.board(), pacer).await? } else { Kind::Unknown };
    let outcome = Outcome::of(collision, &ghost, &stage, machine, pacer).await?;
    Ok((outcome.sentence(), outcome.collision.added))
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct PlacementsStatus {
    /// New for each search.
    number: u32,
    tried: u32,
    found: u32,
    is_finished: bool,
}

#[derive(Serialize, Tsify)]
#[tsify(large_number_types_as_bigints)]
pub struct ListedPlacement {
    pub sentence: String,
    /// Its top-left.
    pub x: i64,
    pub y: i64,
    thumbnail: Picture,
}

pub struct Collisions {
    /// How far a forecast looks. With 0 there is none.
    generations: u64,
    /// A board that plays would outdate each forecast as it is made.
    pub is_playing: bool,
    /// With the cells and the mode that it is for.
    forecast: Option<((Pattern, PasteMode), Forecast)>,
    placements: Option<Placements>,
    searches: u32,
}

impl Default for Collisions {
    fn default() -> Self {
        Self {
            generations: USUAL_GENERATIONS,
            is_playing: false,
            forecast: None,
            placements: None,
            searches: 0,
        }
    }
}

impl Collisions {
    pub fn generations(&self) -> u64 {
        self.generations
    }

    pub fn look_ahead(&mut self, generations: u64) {
        (self.generations, self.forecast) = (generations.min(MOST_GENERATIONS), None);
    }

    /// For another board or another ghost.
    pub fn forget(&mut self) {
        (self.forecast, self.placements) = (None, None);
    }

    /// Drops what is no longer about the ghost.
    pub fn follow(&mut self, tools: &Tools) {
        let Some(ghost) = tools.ghost() else { return self.forget() };
        self.forecast.take_if(|((cells, mode), _)| *mode != tools.paste_mode || *cells != ghost.cells);
    }

    fn setting(&self, board: &Board, ghost: &Ghost, mode: PasteMode) -> Setting {
        let pattern = ghost.beneath().unwrap_or(board.pattern()).clone();
        let generations = if self.generations == 0 { USUAL_GENERATIONS } else { self.generations };
        Setting { board: Document { pattern, ..board.document() }, mode, generations }
    }

    /// The ghost, if it is to have a forecast.
    pub fn subject<'a>(&self, tools: &'a Tools) -> Option<&'a Ghost> {
        let is_wanted = self.generations > 0 && !self.is_playing;
        // Whoever writes a name is not engineering, unless they have opened the exact tools, which park it.
        tools
            .ghost()
            .filter(|ghost| ghost.is_parked || !matches!(ghost.origin, Origin::Text))
            .filter(|ghost| !ghost.is_answer)
            .filter(|ghost| is_wanted && (1..=MOST_CELLS_TO_FORECAST).contains(&ghost.cells.population()))
    }

    pub fn forecast(&self) -> Option<(&str, &Pattern)> {
        if let Some((_, Forecast::Made(sentence, cells))) = &self.forecast {
            Some((sentence, cells))
        } else {
            None
        }
    }

    pub fn owes_forecast(&self, tools: &Tools) -> bool {
        self.subject(tools).is_some() && self.forecast().is_none()
    }

    /// Does a portion of the forecast. Where the ghost cannot be placed or run, the forecast is the reason.
    pub fn work_on_forecast(&mut self, board: &Board, tools: &Tools, memory_cap: usize) {
        let Some(ghost) = self.subject(tools) else { return };
        let next = match self.forecast.take() {
            None => {
                let (setting, ghost) = (self.setting(board, ghost, tools.paste_mode), ghost.clone());
                Ok(Forecast::UnderWay(Task::new("Looking ahead", async |pacer| {
                    forecast(setting, ghost, pacer).await
                })))
            }
            Some((_, Forecast::UnderWay(mut task))) => task.work(memory_cap).map(|done| match done {
                Some((sentence, cells)) => Forecast::Made(sentence, cells),
                None => Forecast::UnderWay(task),
            }),
            Some((_, made)) => Ok(made),
        };
        let next = next.unwrap_or_else(|error| Forecast::Made(error.to_string(), Pattern::default()));
        self.forecast = Some(((ghost.cells.clone(), tools.paste_mode), next));
    }

    pub fn find_placements(&mut self, wanted: Wanted, board: &Board, tools: &Tools) -> Result<()> {
        let Some(ghost) = tools.ghost() else {
            refuse!(Argument, "Paste or stamp a pattern first, so that it floats.")
        };
        let setting = self.setting(board, ghost, tools.paste_mode);
        self.placements = Some(Placements::new(setting, Alone::beside(board), ghost, wanted)?);
        self.searches = self.searches.wrapping_add(1);
        Ok(())
    }

    pub fn progress(&self) -> Option<Progress> {
        self.placements.as_ref()?.progress()
    }

    pub fn is_searching(&self) -> bool {
        self.placements.as_ref().is_some_and(|search| !search.is_finished())
    }

    /// Does a portion of the search. An error ends it.
    pub fn search(&mut self, memory_cap: usize) -> Result<()> {
        self.placements.as_mut().map_or(Ok(()), |search| search.work(memory_cap))
    }

    /// What it has found so far stays listed.
    pub fn stop_search(&mut self) {
        if let Some(search) = &mut self.placements {
            search.stop();
        }
    }

    pub fn placement(&self, index: usize) -> Option<Ghost> {
        Some(self.placements.as_ref()?.found.borrow().placements.get(index)?.ghost.clone())
    }

    pub fn status(&self) -> Option<PlacementsStatus> {
        self.placements.as_ref().map(|search| PlacementsStatus {
            number: self.searches,
            tried: search.found.borrow().tried as u32,
            found: search.found.borrow().placements.len() as u32,
            is_finished: search.is_finished(),
        })
    }

    pub fn listed(&self, rule: &Rule, palette: &Palette) -> Vec<ListedPlacement> {
        let Some(search) = &self.placements else { return Vec::new() };
        search
            .found
            .borrow()
            .placements
            .iter()
            .map(|found| ListedPlacement {
                sentence: found.sentence.clone(),
                x: found.ghost.rect.x,
                y: found.ghost.rect.y,
                thumbnail: Picture::thumbnail(&found.ghost.cells, rule, palette),
            })
            .collect()
    }
}
