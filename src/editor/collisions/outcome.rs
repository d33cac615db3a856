//! What comes of a collision, in objects and in a sentence.

use super::naming::{lane_and_timing, name, things};
use super::trial::{Collision, MOST_CALM_CELLS, Stage};
use crate::analysis::{Kind, Object, Tally, first_meeting, identify, list, separate};
use crate::base::error::Result;
use crate::base::job::Pacer;
use crate::base::wording::{capitalised, counted};
use crate::editor::tools::Ghost;
use crate::pattern::{Document, Pattern};

const LONGEST_PERIOD: u64 = 256;
/// A board is asked whether it is a gun or the like only if it is small, and only briefly.
const MOST_CELLS_OF_A_MACHINE: u128 = 5000;
const WORK_TO_IDENTIFY: u64 = 3_000_000;

/// Cells that are all objects.
pub struct Objects {
    objects: Vec<Object>,
    pub tallies: Vec<Tally>,
}

impl Objects {
    /// There are none if some cells have not settled, or there are too many to name.
    async fn among(cells: &Document, pacer: &Pacer) -> Result<Option<Self>> {
        if cells.pattern.population() > MOST_CALM_CELLS {
            return Ok(None);
        }
        let census =
            separate(list(&cells.pattern), &cells.rule, cells.generation, LONGEST_PERIOD, pacer).await?;
        let tallies = census.tallies(&cells.rule, cells.generation);
        Ok(census.unsettled.is_empty().then_some(Self { objects: census.objects, tallies }))
    }

    fn are_ships(&self) -> bool {
        self.objects.iter().all(Object::is_ship)
    }

    fn only_name(&self) -> Option<String> {
        (self.objects.len() == 1).then(|| name(&self.tallies[0]))
    }

    /// The leading ship, if all are of one kind and fly one way.
    fn leading_ship(&self) -> Option<&Object> {
        let first = self.objects.first().filter(|first| first.is_ship() && self.tallies.len() == 1)?;
        let is_one_stream = self.objects.iter().all(|ship| ship.velocity() == first.velocity());
        self.objects.iter().min_by_key(|ship| lane_and_timing(ship).1).filter(|_| is_one_stream)
    }
}

/// What a board is as a whole, as far as a short look tells.
pub async fn kind_of(board: &Document, pacer: &Pacer) -> Result<Kind> {
    if board.pattern.population() > MOST_CELLS_OF_A_MACHINE {
        return Ok(Kind::Unknown);
    }
    let identity =
        pacer.within(WORK_TO_IDENTIFY, Box::pin(identify(board, None, pacer))).await.transpose()?;
    Ok(identity.filter(|identity| identity.after == 0).map_or(Kind::Unknown, |identity| identity.kind))
}

fn grows(kind: Kind) -> bool {
    matches!(kind, Kind::Gun | Kind::Puffer | Kind::Rake)
}

/// Each set of objects is there if its cells are all objects.
pub struct Outcome {
    pub collision: Collision,
    floating: Option<Objects>,
    pub left: Option<Objects>,
    gone: Option<Objects>,
    /// The name of the one object that the ghost met, if that is still there.
    met: Option<String>,
    /// Whether what is left is on its way to another collision.
    collides_again: bool,
    /// What the board is as a whole, and whether the collision ends that.
    machine: Kind,
    is_machine_destroyed: bool,
    generations: u64,
}

impl Outcome {
    /// `machine` is what [`kind_of`] says of the stage's board.
    pub async fn of(
        collision: Collision,
        ghost: &Ghost,
        stage: &Stage,
        machine: Kind,
        pacer: &Pacer,
    ) -> Result<Self> {
        let later = |cells: &Pattern| stage.document(cells.clone(), collision.elapsed);
        let floating = Objects::among(&stage.floating(ghost)?, pacer).await?;
        let left = Objects::among(&later(&collision.left), pacer).await?;
        let gone = Objects::among(&later(&collision.gone), pacer).await?;
        let (mut met, mut collides_again) = (None, false);
        let kept = later(&collision.kept);
        if let Some(left) = left.as_ref().filter(|_| kept.pattern.population() <= MOST_CELLS_OF_A_MACHINE) {
            let mut standing =
                separate(list(&kept.pattern), &kept.rule, kept.generation, LONGEST_PERIOD, pacer).await?;
            standing.objects.retain(|object| !object.is_ship());
            let all = [&left.objects[..], &standing.objects].concat();
            collides_again = first_meeting(&all, &kept.rule.on(None), kept.generation, pacer).await.is_some();
            let contact = collision.contact.unwrap_or_default().widened(3);
            standing.objects.retain(|object| {
                object.cells_at(kept.generation, None).any(|(x, y, _)| contact.contains(x, y))
            });
            standing.unsettled.retain(|cells| cells.iter().any(|&(x, y, _)| contact.contains(x, y)));
            if standing.objects.len() == 1 && standing.unsettled.is_empty() {
                met = standing.tallies(&kept.rule, kept.generation).first().map(name);
            }
        }
        // The parts of a machine are no objects by themselves, so that is how its loss shows.
        let is_machine_destroyed = gone.is_none()
            && machine != Kind::Unknown
            && !(grows(machine) && kind_of(&stage.both(ghost)?, pacer).await? == machine);
        let generations = stage.setting.generations;
        Ok(Self {
            collision,
            floating,
            left,
            gone,
            met,
            collides_again,
            machine,
            is_machine_destroyed,
            generations,
        })
    }

    /// The ships that go in and the first that comes out, if they only change course and all else is unharmed.
    pub fn reflection(&self) -> Option<(&Objects, &Object)> {
        let (gone, out) = (self.gone.as_ref()?, self.left.as_ref()?);
        let coming = if self.collision.survives {
            gone
        } else {
            self.floating.as_ref().filter(|_| gone.objects.is_empty())?
        };
        let (before, after) = (coming.leading_ship()?, out.leading_ship()?);
        let is_same = before.orbit.label == after.orbit.label && coming.objects.len() == out.objects.len();
        (is_same && before.velocity() != after.velocity()).then_some((coming, after))
    }

    /// What becomes of the ghost, and of what it hits.
    fn fates(&self) -> Vec<String> {
        let Collision { survives, left, gone, .. } = &self.collision;
        let ghost = self.floating.as_ref().and_then(Objects::only_name);
        if let Some((coming, ship)) = self.reflection() {
            let ((lane, timing), heading) = (lane_and_timing(ship), ship.identity().heading());
            let reflector = ghost.filter(|_| *survives).unwrap_or("the reflector".to_owned());
            let ships = things(&coming.tallies, false);
            return vec![
                format!("{ships} reflected {heading}, lane {lane}, timing {timing}"),
                format!("{reflector} survives"),
            ];
        }
        let ghost = ghost.unwrap_or("the floating pattern".to_owned());
        let ending = |objects: &Option<Objects>| {
            if objects.as_ref().is_some_and(Objects::are_ships) { "eaten" } else { "destroyed" }
        };
        let lost = match &self.gone {
            _ if self.is_machine_destroyed => Some(self.machine.as_str().to_owned()),
            _ if gone.is_empty() => None,
            Some(gone) => Some(things(&gone.tallies, false)),
            None => Some(counted(gone.population(), "cell")),
        };
        match lost {
            _ if self.collision.is_empty && !self.is_machine_destroyed => vec!["all vanishes".to_owned()],
            Some(lost) if *survives => {
                vec![format!("{lost} {}", ending(&self.gone)), format!("{ghost} survives")]
            }
            None if *survives => vec![format!("{ghost} survives")],
            Some(lost) if self.is_machine_destroyed => vec![format!("{lost} destroyed")],
            Some(lost) if left.is_empty() => {
                let lost = self.gone.as_ref().map_or(lost, |gone| things(&gone.tallies, true));
                vec![format!("{ghost} vanishes with {lost}")]
            }
            None if left.is_empty() => {
                let eater = self.met.iter().map(|eater| format!("{eater} survives"));
                [format!("{ghost} {}", ending(&self.floating))].into_iter().chain(eater).collect()
            }
            _ => Vec::new(),
        }
    }

    pub fn sentence(&self) -> String {
        let generations = counted(self.generations, "generation");
        if !self.collision.has_met {
            return format!("No collision within {generations}");
        }
        let mut parts = self.fates();
        match &self.left {
            None => parts.push(format!("still changing after {generations}")),
            Some(left) if left.objects.is_empty() || self.reflection().is_some() => {}
            Some(left) => parts.push(format!("leaves {}", things(&left.tallies, true))),
        }
        if self.collides_again {
            parts.push("with another collision ahead".to_owned());
        } else if grows(self.machine)
            && self.gone.is_some()
            && self.left.is_some()
            && !self.collision.survives
        {
            parts.push(format!("the {} goes on", self.machine.as_str()));
        }
        capitalised(&parts.join(", "))
    }
}
