//! A problem as clauses: a variable for each cell of the box in each generation, and the rule between them.

use super::formula::Formula;
use super::instance::Instance;
use super::problem::{Outside, ProblemKind};
use super::symmetry::Isometry;
use super::transition::Transition;
use crate::base::error::Result;
use crate::base::geometry::Position;
use crate::base::job::Pacer;
use batsat::{Callbacks, Lit};
use rustc_hash::{FxHashMap, FxHashSet};

/// The cells of one generation. Those that it lacks are dead.
type Layer = FxHashMap<Position, Lit>;

/// Generation 0, row by row.
pub type Start = Vec<(Position, Lit)>;

/// `corner` says from which corner of the box the solver starts.
pub async fn encode<C: Callbacks>(
    instance: &Instance,
    mut transition: Transition,
    corner: Isometry,
    formula: &mut Formula<C>,
    pacer: &Pacer,
) -> Result<Start> {
    let (layers, dead) = (layers(instance, corner, formula), formula.dead);
    let start: Start = instance.cells_in(instance.room).map(|cell| (cell, layers[0][&cell])).collect();
    let last = match instance.problem.kind {
        ProblemKind::Predecessor => target(instance, formula),
        ProblemKind::Periodic => repetition(instance, &start, &layers, formula),
    };
    let mut seen = FxHashSet::default();
    for (x, y) in instance.cells_in(instance.room.widened(1)).filter(|&cell| seen.insert(cell)) {
        for (generation, layer) in layers.iter().enumerate() {
            let next = match layers.get(generation + 1) {
                Some(next) => next.get(&(x, y)),
                None if instance.problem.outside == Outside::Any && !last.contains_key(&(x, y)) => continue,
                None => last.get(&(x, y)),
            };
            let around = |(dx, dy)| {
                *instance.cell((x + dx, y + dy)).and_then(|cell| layer.get(&cell)).unwrap_or(&dead)
            };
            transition.add((x, y), around, *next.unwrap_or(&dead), formula);
            formula.account(pacer).await?;
        }
    }
    Ok(start)
}

/// Cells that are images of each other share a variable. The solver first takes them in the order in which they are
/// made, which is along the box's length, so that its open front is short.
fn layers<C: Callbacks>(instance: &Instance, corner: Isometry, formula: &mut Formula<C>) -> Vec<Layer> {
    let mut layers = vec![Layer::default(); instance.problem.layers() as usize];
    let mut positions: Vec<Position> = instance.room.positions().collect();
    if instance.room.width > instance.room.height {
        positions.sort_unstable();
    }
    for cell in
        positions.into_iter().filter_map(|position| instance.cell(corner.apply(position, instance.room)))
    {
        for (generation, layer) in layers.iter_mut().enumerate() {
            let mut isometries =
                instance.symmetry.isometries().filter(|_| generation == 0 || instance.keeps_symmetry);
            let shared =
                isometries.find_map(|isometry| layer.get(&isometry.apply(cell, instance.room)).copied());
            layer.insert(cell, shared.unwrap_or_else(|| formula.variable()));
        }
    }
    layers
}

fn target<C: Callbacks>(instance: &Instance, formula: &mut Formula<C>) -> Layer {
    let mut target = Layer::default();
    for (x, y) in instance.problem.area().positions() {
        let literal = instance.problem.known(x, y).map(|is_alive| formula.dead ^ is_alive);
        target.extend(instance.cell((x, y)).zip(Some(literal.unwrap_or_else(|| formula.variable()))));
    }
    target
}

/// Says that generation 0 is as known, is not empty, and does not come back too soon. Gives it as it is to come back.
fn repetition<C: Callbacks>(
    instance: &Instance,
    start: &Start,
    layers: &[Layer],
    formula: &mut Formula<C>,
) -> Layer {
    let moved = |(dx, dy): Position| start.iter().map(move |&((x, y), literal)| ((x + dx, y + dy), literal));
    let shift = (instance.problem.dx.into(), instance.problem.dy.into());
    for (&((x, y), literal), (end, _)) in start.iter().zip(moved(shift)) {
        if let Some(is_alive) = instance.problem.known(x, y) {
            formula.add([literal ^ !is_alive]);
        }
        if !instance.room.widened(1).contains(end.0, end.1) {
            formula.add([!literal]);
        }
    }
    formula.add(start.iter().map(|&(_, literal)| literal));
    for (generation, shift) in instance.shorter_periods() {
        let (early, mut differences): (Layer, _) = (moved(shift).collect(), Vec::new());
        let only_later = start.iter().map(|&(cell, _)| cell).filter(|cell| !early.contains_key(cell));
        for cell in moved(shift).map(|(cell, _)| cell).chain(only_later) {
            let [a, b] =
                [&early, &layers[generation]].map(|layer| *layer.get(&cell).unwrap_or(&formula.dead));
            let differs = formula.variable();
            formula.add([!differs, a, b]);
            formula.add([!differs, !a, !b]);
            differences.push(differs);
        }
        formula.add(differences);
    }
    moved(shift).collect()
}
