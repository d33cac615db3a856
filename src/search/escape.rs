//! Lifts ships out of the field once they have left the soup behind, so that they cost no more steps.
//!
//! Each side of the soup is glanced at with every sample. Only cells that are few, and as many as at the last two
//! glances, are worth a census.

use crate::analysis::{Object, SHORT_PERIOD, first_meeting, separate};
use crate::base::error::Result;
use crate::base::job::Pacer;
use crate::engine::SoupField;
use crate::rule::Rule;

const MOST_CELLS: u32 = 100;
/// In the order of [`SoupField::outliers`].
const OUTWARD: [(i64, i64); 4] = [(-1, 0), (1, 0), (0, -1), (0, 1)];

#[derive(Default)]
pub struct Escapees {
    pub ships: Vec<Object>,
    /// As they were lifted.
    pub population: u64,
    /// Whether some may hit each other, which the field would not show.
    pub may_collide: bool,
    /// For each side, its populations at the last two glances.
    glances: [[u32; 2]; 4],
}

impl Escapees {
    pub async fn lift_from(&mut self, field: &mut SoupField, rule: &Rule, pacer: &Pacer) -> Result<()> {
        for ((band, glances), (right, down)) in field.outliers().iter().zip(&mut self.glances).zip(OUTWARD) {
            let population = band.as_ref().map_or(0, |band| field.population_in(band));
            let before = std::mem::replace(glances, [glances[1], population]);
            let is_steady = before == [population; 2] && (1..=MOST_CELLS).contains(&population);
            let Some(band) = band.as_ref().filter(|_| is_steady) else { continue };
            let mut census =
                separate(field.cells_in(band), rule, field.generation(), SHORT_PERIOD, pacer).await?;
            let is_leaving = |ship: &Object| ship.identity().dx * right + ship.identity().dy * down > 0;
            if census.unsettled.is_empty() && census.objects.iter().all(is_leaving) {
                field.remove(band);
                self.population += population as u64;
                self.ships.append(&mut census.objects);
                self.may_collide |=
                    first_meeting(&self.ships, rule, field.generation(), pacer).await.is_some();
            }
        }
        Ok(())
    }
}
