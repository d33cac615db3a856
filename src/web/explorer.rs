//! The rule explorer for the page's threads. None of this is exported from the package.

use super::typed::{from_js, to_js};
use super::workbench::now;
use crate::base::error::Result;
use crate::base::job::at_once;
use crate::engine::DEFAULT_MEMORY_CAP;
use crate::explorer::{self, CardText, Neighbour, World};
use crate::format::stored;
use crate::render::{Look, Picture};
use tsify::Ts;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub fn surprise() -> Result<Ts<World>> {
    Ok(to_js(&explorer::surprise(js_sys::Math::random().to_bits())?))
}

#[wasm_bindgen(js_name = nearbyRules)]
pub fn nearby_rules(specimen: &[u8], keeping_object: bool) -> Result<Vec<Ts<Neighbour>>> {
    let board = stored::read(specimen)?.document;
    let rules =
        at_once(DEFAULT_MEMORY_CAP, async |pacer| explorer::nearby(&board, keeping_object, pacer).await)?;
    Ok(rules.iter().map(to_js).collect())
}

#[wasm_bindgen]
pub struct RuleTile(explorer::Tile);

#[wasm_bindgen]
impl RuleTile {
    /// With a specimen, those are its cells.
    #[wasm_bindgen(constructor)]
    pub fn new(world: Ts<World>, specimen: Option<Vec<u8>>) -> Result<RuleTile> {
        let world = from_js(world)?;
        let Some(specimen) = specimen else { return explorer::Tile::of_world(&world).map(Self) };
        explorer::Tile::of_cells(stored::read(&specimen)?.document.adapted_to(&world.rule)?).map(Self)
    }

    pub fn play(&mut self, frames: u32, look: Ts<Look>) -> Result<Ts<Picture>> {
        Ok(to_js(&self.0.play(frames, from_js(look)?)?))
    }
}

#[wasm_bindgen]
pub struct RuleCard(explorer::Card);

#[wasm_bindgen]
impl RuleCard {
    /// For the specimen's rule.
    #[wasm_bindgen(constructor)]
    pub fn new(specimen: &[u8]) -> Result<RuleCard> {
        explorer::Card::new(&stored::read(specimen)?.document.rule).map(Self)
    }

    /// Runs soups for about this long, and gives all that is known.
    pub fn fill(&mut self, milliseconds: f64, look: Ts<Look>) -> Result<Ts<CardText>> {
        let deadline = now() + milliseconds;
        while now() < deadline {
            self.0.run_a_soup()?;
        }
        Ok(to_js(&self.0.text(from_js(look)?)?))
    }
}
