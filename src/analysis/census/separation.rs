//! Separates a board into objects.
//!
//! The board is cut into islands of touching cells, and each is run alone for a few generations. Islands whose
//! trails come close enough to share a neighbour are joined and run again, unless they are objects with different
//! velocities. That settles nearly all ash, mostly by look-up.
//!
//! The parts of a machine turn to chaos when each is run alone, and a glider inside a loop looks free. So what is
//! left is run together, for ever longer. Islands whose trails join in that run are then tried as one.

use super::count::Census;
use super::examine::{Examiner, Island, ShapeCache};
use super::forest::Forest;
use super::islands::{islands, join_near};
use crate::analysis::courses::{Course, Space, first_meeting};
use crate::analysis::object::Object;
use crate::analysis::onset::agrees;
use crate::analysis::recurrence::{Ending, Repeat, follow};
use crate::analysis::run::Run;
use crate::analysis::shape::{Cell, fingerprint, make_room_for};
use crate::base::error::Result;
use crate::base::geometry::Rect;
use crate::base::job::Pacer;
use crate::rule::Rule;
use rustc_hash::FxHashMap;

/// The longest period that islands are tried for by themselves.
pub const SHORT_PERIOD: u64 = 16;
/// Each run is this many times as long as the one before, and the first is this long.
const LENGTHENING: u64 = 4;
/// No run of machines lists more cells than this, except that a large board of ash is given the common periods.
const MOST_CELL_STEPS: u64 = 1 << 22;
const COMMON_PERIOD: u64 = 64;
/// The same, while each run finds more of them.
const MOST_CELL_STEPS_AMONG_MACHINES: u64 = 1 << 24;

/// The velocity of an island that repeats, in a form that can be sorted.
fn class(island: &Island) -> Option<(u64, u64)> {
    island.objects(0).next().map(|object| object.velocity()).map(|(x, y)| (x.to_bits(), y.to_bits()))
}

/// The fingerprint of their trails, where they are.
fn trail_of(islands: &[Island]) -> u64 {
    fingerprint(&islands.iter().flat_map(Island::trail).collect::<Vec<_>>())
}

impl Examiner<'_> {
    /// Cells this far apart share a neighbour.
    fn gap(&self) -> u64 {
        2 * self.rule.reach() as u64
    }

    fn cells_of<'a>(&self, islands: impl IntoIterator<Item = &'a Island>) -> Vec<Cell> {
        islands.into_iter().flat_map(|island| island.cells(self.rule)).collect()
    }

    fn objects_of(&self, islands: &[Island]) -> Vec<Object> {
        islands.iter().flat_map(|island| island.objects(self.generation)).collect()
    }

    async fn examine_each(&self, sets: Vec<Vec<Cell>>, horizon: u64) -> Result<Vec<Island>> {
        let mut islands = Vec::with_capacity(sets.len());
        for cells in sets {
            islands.push(self.examine(cells, horizon).await?);
        }
        Ok(islands)
    }

    /// Joins islands until no trails meet but those of objects with different velocities.
    async fn coalesce(&self, mut islands: Vec<Island>, horizon: u64) -> Result<Vec<Island>> {
        while islands.len() > 1 {
            let size: usize = islands.iter().map(|island| island.finding.trail.len()).sum();
            make_room_for(size)?;
            let mut by_class = FxHashMap::<_, Vec<_>>::default();
            for (island, member) in islands.iter().zip(0..) {
                by_class
                    .entry(class(island))
                    .or_default()
                    .extend(island.trail().map(|(x, y, _)| (y, x, member)));
            }
            let (mut forest, restless) =
                (Forest::new(islands.len()), by_class.remove(&None).unwrap_or_default());
            if by_class.is_empty() {
                by_class.insert(None, Vec::new());
            }
            for mut points in by_class.into_values() {
                points.extend(&restless);
                self.pacer.spend(points.len() as u64).await;
                join_near(&mut forest, points, self.gap(), self.rule.topology);
            }
            if (0..islands.len() as u32).all(|member| forest.root(member) == member) {
                break;
            }
            // Most joins are of neighbours that leave each other alone, and those can meet nothing new.
            let mut has_changed = false;
            for mut parts in forest.gather(std::mem::take(&mut islands)) {
                if parts.len() > 1 {
                    let joined = self.examine(self.cells_of(&parts), horizon).await?;
                    let is_alike = parts.iter().all(|part| class(part) == class(&joined));
                    has_changed |= !is_alike || trail_of(&parts) != trail_of(std::slice::from_ref(&joined));
                    parts = vec![joined];
                }
                islands.append(&mut parts);
            }
            if !has_changed {
                break;
            }
        }
        Ok(islands)
    }

    /// Takes out the ships that meet nothing. Their trails would only join what does not belong together.
    async fn take_free_ships(&self, islands: &mut Vec<Island>) -> Vec<Island> {
        let courses_of = |island: &Island| {
            island
                .objects(self.generation)
                .map(|object| Course::of(&object, self.generation))
                .collect::<Vec<_>>()
        };
        // What is restless may be one large ship, with gliders going to and fro inside it.
        let restless =
            islands.iter().filter(|island| !island.repeats()).map(Island::area).reduce(Rect::union);
        let restless = restless.map(|area| Course::standing(area.widened(SHORT_PERIOD * self.gap())));
        let (space, all) = (
            Space::of(self.rule),
            restless.into_iter().chain(islands.iter().flat_map(courses_of)).collect::<Vec<_>>(),
        );
        let mut free = Vec::new();
        for island in std::mem::take(islands) {
            let mut is_free = island.moves();
            for course in courses_of(&island) {
                is_free =
                    is_free && space.first_meeting(&course, &all, f64::INFINITY, self.pacer).await.is_none();
            }
            if is_free { &mut free } else { &mut *islands }.push(island);
        }
        free
    }

    /// Replaces the islands that repeat together within `horizon` generations. `trail` is that of them all.
    async fn join_machines(&self, parts: Vec<Island>, trail: Vec<Cell>, horizon: u64) -> Result<Vec<Island>> {
        let place_in = |sets: &[Vec<Cell>]| -> FxHashMap<_, _> {
            sets.iter()
                .enumerate()
                .flat_map(|(place, set)| set.iter().map(move |&(x, y, _)| ((x, y), place)))
                .collect()
        };
        let first_cell =
            |island: &Island| island.cells(self.rule).next().map(|(x, y, _)| (x, y)).unwrap_or_default();
        self.pacer.spend(2 * trail.len() as u64).await;
        let mut clusters = islands(trail, self.gap(), self.rule.topology);
        let places = place_in(&clusters);
        clusters.iter_mut().for_each(Vec::clear);
        for part in &parts {
            for cell in part.cells(self.rule) {
                clusters[places[&first_cell(part)]].push(cell);
            }
        }
        clusters.retain(|cells| !cells.is_empty());
        let mut machines = self.coalesce(self.examine_each(clusters, horizon).await?, horizon).await?;
        machines.retain(Island::repeats);

        let places = place_in(&machines.iter().map(|machine| self.cells_of([machine])).collect::<Vec<_>>());
        let (mut members, mut joined) = (machines.iter().map(|_| Vec::new()).collect::<Vec<_>>(), Vec::new());
        for part in parts {
            places.get(&first_cell(&part)).map_or(&mut joined, |&place| &mut members[place]).push(part);
        }
        for (machine, mut parts) in machines.into_iter().zip(members) {
            // Ships that lap a torus and touch nothing stay ships.
            let objects: usize = parts.iter().map(|part| part.finding.orbits.len()).sum();
            match parts.iter().all(Island::repeats) && machine.finding.orbits.len() >= objects {
                true => joined.append(&mut parts),
                false => joined.push(machine),
            }
        }
        Ok(joined)
    }

    /// Whether objects that came near have gone on unchanged, and will not meet again.
    async fn have_passed(&self, objects: &[Object], run: &Run<'_>) -> bool {
        let generation = self.generation.wrapping_add(run.elapsed());
        agrees(objects, self.rule, generation, run.engine.population(), |x, y| run.engine.get(x, y))
            && first_meeting(objects, self.rule, generation, self.pacer).await.is_none()
    }

    /// Runs the islands together for ever longer, as far as that can be afforded.
    async fn find_machines(&self, mut islands: Vec<Island>, longest_period: u64) -> Result<Vec<Island>> {
        let population = islands.iter().map(Island::population).sum::<usize>().max(1) as u64;
        let affordable = |cell_steps: u64| longest_period.min((cell_steps / population).max(COMMON_PERIOD));
        let (mut horizon, mut longest) = (SHORT_PERIOD, affordable(MOST_CELL_STEPS));
        while horizon < longest {
            horizon = (horizon * LENGTHENING).min(longest);
            if islands.iter().all(Island::repeats) {
                match first_meeting(&self.objects_of(&islands), self.rule, self.generation, self.pacer).await
                {
                    Some(meeting) if meeting < horizon => {}
                    Some(_) => continue,
                    None => break,
                }
            }
            let mut run = Run::of(&self.cells_of(&islands), self.rule, self.generation, self.pacer)?;
            let followed = follow(&mut run, horizon).await?;
            if islands.iter().all(Island::repeats) && self.have_passed(&self.objects_of(&islands), &run).await
            {
                break;
            }
            drop(run);
            let parts = islands.len();
            islands = self.join_machines(islands, followed.trail, horizon).await?;
            longest = affordable(if islands.len() < parts {
                MOST_CELL_STEPS_AMONG_MACHINES
            } else {
                MOST_CELL_STEPS
            });
            // A long wake may belong to no island's trail, though all repeats together.
            if matches!(followed.ending, Ending::Repeats(Repeat { after: 0, .. }))
                && !islands.iter().all(Island::repeats)
            {
                let whole = self.examine(self.cells_of(&islands), horizon).await?;
                return Ok(if whole.repeats() { vec![whole] } else { islands });
            }
            if !matches!(followed.ending, Ending::Open) {
                break;
            }
        }
        Ok(islands)
    }
}

/// A quicker census for a board that is known to have period 2, whose other phase is `earlier`. If each island
/// repeats alone, and together they give that phase too, they need not be tried together.
pub async fn separate_ash(
    cells: Vec<Cell>,
    earlier: &[Cell],
    rule: &Rule,
    generation: u64,
    pacer: &Pacer,
) -> Result<Option<Census>> {
    let examiner = Examiner { rule, generation, pacer, cache: ShapeCache::of(rule) };
    let islands =
        examiner.examine_each(islands(cells, rule.reach() as u64, rule.topology), LENGTHENING).await?;
    let objects = examiner.objects_of(&islands);
    let is_ash = islands.iter().all(Island::repeats)
        && objects.iter().all(|object| !object.is_ship() && object.identity().period <= 2);
    let expected: Vec<Cell> =
        objects.iter().flat_map(|object| object.cells_at(generation - 1, rule.topology)).collect();
    Ok((is_ash && fingerprint(&expected) == fingerprint(earlier))
        .then_some(Census { objects, unsettled: Vec::new() }))
}

/// The objects among the cells, as far as their periods are at most `longest_period`.
pub async fn separate(
    cells: Vec<Cell>,
    rule: &Rule,
    generation: u64,
    longest_period: u64,
    pacer: &Pacer,
) -> Result<Census> {
    let examiner = Examiner { rule, generation, pacer, cache: ShapeCache::of(rule) };
    make_room_for(cells.len())?;
    pacer.spend(cells.len() as u64).await;
    let sets = if examiner.has_plane() || cells.is_empty() {
        islands(cells, rule.reach() as u64, rule.topology)
    } else {
        vec![cells]
    };
    let mut islands = examiner.coalesce(examiner.examine_each(sets, LENGTHENING).await?, LENGTHENING).await?;
    let open: Vec<_> = islands
        .extract_if(.., |island| island.finding.is_open)
        .map(|island| examiner.cells_of([&island]))
        .collect();
    if !open.is_empty() {
        islands.extend(examiner.examine_each(open, SHORT_PERIOD).await?);
        islands = examiner.coalesce(islands, SHORT_PERIOD).await?;
    }
    let is_plain = async || {
        islands.iter().all(Island::repeats)
            && first_meeting(&examiner.objects_of(&islands), rule, generation, pacer).await.is_none()
    };
    if longest_period > SHORT_PERIOD && !is_plain().await {
        let mut ships = examiner.take_free_ships(&mut islands).await;
        islands = Box::pin(examiner.find_machines(islands, longest_period)).await?;
        // A ship that is about to hit an oscillator hides it.
        if !islands.iter().all(Island::repeats) && islands.iter().any(Island::moves) {
            ships.extend(islands.extract_if(.., |island| island.moves()));
            islands = Box::pin(examiner.find_machines(islands, longest_period)).await?;
        }
        islands.append(&mut ships);
        // A ship that was set aside may fly beside one that has been found since.
        islands = examiner.coalesce(islands, SHORT_PERIOD).await?;
    }
    let unsettled =
        islands.iter().filter(|island| !island.repeats()).map(|island| examiner.cells_of([island])).collect();
    Ok(Census { objects: examiner.objects_of(&islands), unsettled })
}
