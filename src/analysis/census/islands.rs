//! Cuts a board into islands that do not affect each other, so that each can be separated alone.
//!
//! Cells that share a neighbour start on one island. Each island is run by itself, and islands whose trails
//! come that close are joined and run again. Those that have not settled then get a longer run. Ash has few
//! shapes, so what each shape turned out to be is remembered, and nearly every island is only looked up.

use super::forest::Forest;
use super::separation::{Finding, HORIZONS, MOST_CELL_STEPS, Object, Separation};
use crate::analysis::shape::{Cell, Shape};
use crate::analysis::sparse::Sparse;
use crate::rule::Rule;
use rustc_hash::FxHashMap;
use std::cell::{Cell as Counter, RefCell};
use std::rc::Rc;

/// Everything is forgotten when the remembered trails hold this many positions.
const MOST_REMEMBERED: usize = 1 << 17;
/// A longer trail is unlikely to come again.
const LONGEST_REMEMBERED: usize = 1 << 12;
/// The pieces of a machine turn to chaos when each is run alone for long. So from this horizon on, a board
/// with over a quarter of its cells on restless islands is run as one.
const LONG_HORIZON: usize = 2;
const LOOKUPS_IN_A_PORTION: usize = 2000;
/// The most that cutting, joining or listing takes for each cell or position of a trail.
pub const BYTES_FOR_A_CELL: usize = 160;

/// A rule, and what shapes are under it on the plane.
pub struct Memory {
    on_plane: Rc<Sparse>,
    on_grid: Option<Rc<Sparse>>,
    findings: RefCell<FxHashMap<u64, Rc<Finding>>>,
    size: Counter<usize>,
}

impl Memory {
    pub fn new(rule: &Rule) -> Rc<Self> {
        Rc::new(Self {
            on_plane: Rc::new(Sparse::new(&rule.on(None))),
            on_grid: rule.topology.map(|_| Rc::new(Sparse::new(rule))),
            findings: RefCell::default(),
            size: Counter::new(0),
        })
    }

    pub fn rule(&self) -> &Rule {
        &self.on_grid.as_ref().unwrap_or(&self.on_plane).rule
    }

    fn keep(&self, key: u64, finding: &Rc<Finding>) {
        if finding.trail.len() > LONGEST_REMEMBERED {
            return;
        }
        self.size.set(self.size.get() + finding.trail.len());
        if self.size.get() > MOST_REMEMBERED {
            self.findings.take();
            self.size.set(0);
        } else {
            self.findings.borrow_mut().insert(key, finding.clone());
        }
    }
}

/// Cells that are to be examined. All that come near a grid's edge are one island, which is run on the grid.
struct Pending {
    shape: Shape,
    is_at_edge: bool,
}

struct Island {
    /// What the finding's positions count from.
    origin: (i64, i64),
    is_at_edge: bool,
    finding: Rc<Finding>,
}

impl Island {
    fn objects(&self) -> impl Iterator<Item = Object> {
        let placed = |&(x, y, state): &Cell| (x + self.origin.0, y + self.origin.1, state);
        self.finding.objects.iter().map(move |object| Object {
            verdict: object.verdict.clone(),
            cells: object.cells.iter().map(placed).collect(),
        })
    }

    fn population(&self) -> u64 {
        self.finding.objects.iter().map(|object| object.cells.len() as u64).sum()
    }

    fn trail(&self) -> impl Iterator<Item = (i64, i64)> {
        self.finding.trail.iter().map(|&(x, y)| (x + self.origin.0, y + self.origin.1))
    }
}

pub struct Islands {
    pub memory: Rc<Memory>,
    /// 1 in the odd generations of a rule that alternates.
    phase: u64,
    pending: Vec<Pending>,
    /// Of the last pending island.
    separation: Option<Box<Separation>>,
    examined: Vec<Island>,
    pub horizon: usize,
    longest_period: u64,
    /// Spent on islands that did not settle, whether now or when they were first met.
    cell_steps: u64,
}

impl Islands {
    pub fn new(cells: Vec<Cell>, generation: u64, memory: Rc<Memory>, longest_period: u64) -> Self {
        let mut islands = Self {
            phase: generation & memory.rule().alternates() as u64,
            memory,
            pending: Vec::new(),
            separation: None,
            examined: Vec::new(),
            horizon: 0,
            longest_period,
            cell_steps: 0,
        };
        let points = cells.iter().zip(0..).map(|(&(x, y, _), member)| (y, x, member)).collect();
        let (mut forest, at_edge) = islands.connect(points, cells.len());
        let at_edge = at_edge.map(|member| cells[forest.root(member) as usize]);
        for cells in forest.gather(cells) {
            let is_at_edge = Some(cells[0]) == at_edge;
            islands.add(cells, is_at_edge);
        }
        islands
    }

    /// Before any work: the same for the same shapes, wherever each of them is.
    pub fn fingerprint(&self) -> u64 {
        self.pending.iter().map(|island| island.shape.fingerprint()).fold(0, u64::wrapping_add)
    }

    /// Joins the members whose points can affect the same cell. Also gives one that is at the edge.
    fn connect(&self, points: Vec<(i64, i64, u32)>, members: usize) -> (Forest, Option<u32>) {
        let (rule, mut forest, mut at_edge) = (self.memory.rule(), Forest::new(members), None);
        let gap = 2 * rule.reach() as i64;
        if let Some(grid) = rule.topology.map(|grid| grid.rect()) {
            for &(y, x, member) in &points {
                if !grid.contains(x - gap, y - gap) || !grid.contains(x + gap, y + gap) {
                    forest.join(member, *at_edge.get_or_insert(member));
                }
            }
        }
        forest.join_near(points, gap);
        (forest, at_edge)
    }

    fn add(&mut self, cells: Vec<Cell>, is_at_edge: bool) {
        // A rule that fills empty space has no plane.
        let is_at_edge = is_at_edge || self.memory.on_grid.is_some() && !self.memory.rule().is_life_like();
        let shape = if is_at_edge { Shape { origin: (0, 0), cells } } else { Shape::as_given(cells) };
        self.pending.push(Pending { shape, is_at_edge });
    }

    /// About the most memory that the next portion can add.
    pub fn bytes_to_go_on(&self) -> usize {
        let next = self.pending.iter().rev().take(LOOKUPS_IN_A_PORTION);
        match &self.separation {
            Some(separation) => separation.bytes_to_go_on() + self.examined.len() * size_of::<Island>() * 2,
            None if self.pending.is_empty() => {
                self.examined.iter().map(|island| island.finding.trail.len()).sum::<usize>()
                    * BYTES_FOR_A_CELL
            }
            None => next.map(|island| island.shape.cells.len()).sum::<usize>() * BYTES_FOR_A_CELL,
        }
    }

    /// Does a short portion. Gives every object when it is done.
    pub fn advance(&mut self) -> Option<Vec<Object>> {
        if self.pending.is_empty() {
            let has_more_to_do = self.cell_steps <= MOST_CELL_STEPS && (self.join() || self.lengthen());
            return (!has_more_to_do).then(|| self.examined.iter().flat_map(Island::objects).collect());
        }
        for _ in 0..LOOKUPS_IN_A_PORTION {
            let finding = self.examine_last()?;
            let Pending { shape, is_at_edge } = self.pending.pop()?;
            let is_settled = finding.objects.iter().all(|object| object.verdict.is_some());
            self.cell_steps += if is_settled { 0 } else { finding.cell_steps };
            self.examined.push(Island { origin: shape.origin, is_at_edge, finding });
        }
        None
    }

    /// Does all that is left.
    pub fn finish(mut self) -> Vec<Object> {
        loop {
            if let Some(objects) = self.advance() {
                return objects;
            }
        }
    }

    fn examine_last(&mut self) -> Option<Rc<Finding>> {
        let Pending { shape, is_at_edge } = self.pending.last()?;
        let grid = self.memory.on_grid.as_ref().filter(|_| *is_at_edge);
        let key = || shape.fingerprint() ^ (self.horizon as u64 * 2 + self.phase);
        let Some(separation) = &mut self.separation else {
            let known = self.memory.findings.borrow().get(&key()).cloned().filter(|_| grid.is_none());
            if known.is_none() {
                let sparse = grid.unwrap_or(&self.memory.on_plane).clone();
                self.separation =
                    Some(Box::new(Separation::new(sparse, shape.cells.clone(), self.phase, self.horizon)));
            }
            return known;
        };
        let finding = Rc::new(separation.advance()?);
        self.separation = None;
        if grid.is_none() {
            self.memory.keep(key(), &finding);
        }
        Some(finding)
    }

    fn examine_again(&mut self, islands: &[Island], is_at_edge: bool) {
        self.add(
            islands.iter().flat_map(Island::objects).flat_map(|object| object.cells).collect(),
            is_at_edge,
        );
    }

    /// Gives whether any trails met.
    fn join(&mut self) -> bool {
        if matches!(&self.examined[..], [whole] if whole.is_at_edge || self.memory.on_grid.is_none()) {
            return false;
        }
        let mut points = Vec::new();
        for (member, island) in (0..).zip(&self.examined) {
            points.extend(island.trail().map(|(x, y)| (y, x, member)));
        }
        let (mut forest, at_edge) = self.connect(points, self.examined.len());
        let at_edge = at_edge.map(|member| forest.root(member));
        let roots: Vec<u32> =
            (0..self.examined.len() as u32).filter(|&member| forest.root(member) == member).collect();
        for (root, mut islands) in roots.into_iter().zip(forest.gather(std::mem::take(&mut self.examined))) {
            let is_at_edge = at_edge == Some(root);
            if islands.len() > 1 || is_at_edge && !islands[0].is_at_edge {
                self.examine_again(&islands, is_at_edge);
            } else {
                self.examined.append(&mut islands);
            }
        }
        !self.pending.is_empty()
    }

    /// Gives whether there are islands that need a longer run, and it can be afforded.
    fn lengthen(&mut self) -> bool {
        let restless: u64 =
            self.examined.iter().filter(|island| !island.finding.is_final).map(Island::population).sum();
        let all: u64 = self.examined.iter().map(Island::population).sum();
        let last = |cells: u64| {
            HORIZONS
                .iter()
                .rposition(|&length| length <= self.longest_period && length * cells <= MOST_CELL_STEPS)
        };
        if restless == 0 || last(restless) <= Some(self.horizon) {
            return false;
        }
        self.horizon += 1;
        if let Some(horizon) = last(all).filter(|&last| last >= self.horizon)
            && self.horizon >= LONG_HORIZON
            && restless > all / 4
        {
            self.horizon = horizon;
            let islands = std::mem::take(&mut self.examined);
            self.examine_again(&islands, self.memory.on_grid.is_some());
        }
        for island in std::mem::take(&mut self.examined) {
            match (island.finding.is_final, island.is_at_edge) {
                (true, _) => self.examined.push(island),
                (false, is_at_edge) => self.examine_again(&[island], is_at_edge),
            }
        }
        true
    }
}
