//! A problem in one box, with its rule read, and the test that an answer to it must pass.

use super::problem::{Outside, Problem, ProblemKind, check_size};
use super::symmetry::Symmetry;
use crate::analysis::neighbour;
use crate::base::error::{Result, refuse};
use crate::base::geometry::{Position, Rect};
use crate::engine::Engine;
use crate::pattern::{Document, LiveCells, Pattern};
use crate::rule::{Join, Options, Rule, Table};

pub struct Instance {
    pub problem: Problem,
    pub rule: Rule,
    pub table: Table,
    /// The box. On a torus it may reach across the edges.
    pub room: Rect,
    pub symmetry: Symmetry,
    /// Whether the rule has that symmetry too, and so hands it on to later generations.
    pub keeps_symmetry: bool,
}

/// The rule without any marks, and its table.
pub fn read_rule(text: &str, options: &Options) -> Result<(Rule, Table)> {
    let rule = Rule::read(text, options)?.without_trails();
    let name = rule.name().unwrap_or(rule.spelling());
    let fault = match rule.local(0) {
        None => "looks beyond a cell’s eight neighbours".to_owned(),
        Some(_) if rule.last_state() > 1 => format!("has {} states", rule.last_state() as u16 + 1),
        Some(local) if !rule.is_shown_inverted() && local.next([0; 9]) == 0 => {
            let table = Table::from_fn(|cells| {
                local.next(std::array::from_fn(|at| (cells >> (8 - at) & 1) as u8)) == 1
            });
            return Ok((rule, table));
        }
        Some(_) => "gives birth in empty space".to_owned(),
    };
    refuse!(Unsupported, "The solver takes two-state rules of the 3×3 square without B0, and {name} {fault}.")
}

impl Instance {
    pub fn new(problem: Problem, (rule, table): (Rule, Table)) -> Result<Self> {
        problem.check_form()?;
        let (area, symmetry) = (problem.area(), problem.symmetry.parse::<Symmetry>()?);
        let mut room = area.widened(problem.margin.into());
        if let Some(grid) = rule.topology {
            if problem.kind == ProblemKind::Periodic || symmetry != Symmetry::C1 {
                refuse!(
                    Unsupported,
                    "Periods and symmetries are solved on the plane: leave the grid out of the rule."
                );
            }
            let (whole, wraps) = (grid.rect(), grid.is_finite() && matches!(grid.join, Join::Torus { .. }));
            if !whole.encloses(area) && (!wraps || area.width > whole.width || area.height > whole.height) {
                refuse!(DoesNotFit, "The rows do not fit the grid of {rule}, whose middle is at (0, 0).");
            }
            room = match wraps {
                true => {
                    Rect { width: room.width.min(whole.width), height: room.height.min(whole.height), ..room }
                }
                false => room.intersection(whole).unwrap_or(area),
            };
        }
        check_size(room, problem.layers())?;
        if symmetry.needs_square() && room.width != room.height {
            let size = format!("{}×{}", room.width, room.height);
            refuse!(
                Argument,
                "The symmetry {} needs a square box, and this one is {size}.",
                problem.symmetry
            );
        }
        let keeps_symmetry = symmetry.isometries().all(|isometry| isometry.of_table(table) == table);
        Ok(Self { problem, rule, table, room, symmetry, keeps_symmetry })
    }

    /// The cell that a position stands for, which may be across a grid's edge.
    pub fn cell(&self, (x, y): Position) -> Option<Position> {
        neighbour(x, y, self.rule.topology)
    }

    pub fn cells_in(&self, area: Rect) -> impl Iterator<Item = Position> {
        area.positions().filter_map(|position| self.cell(position))
    }

    pub fn fills_grid(&self) -> bool {
        self.rule.finite_grid().is_some_and(|grid| grid.rect().area() == self.room.area())
    }

    /// Whether an answer could be moved, or started at another phase, and still be one.
    pub fn is_free(&self) -> bool {
        self.problem.kind == ProblemKind::Periodic
            && self.problem.rows.iter().all(|row| row.bytes().all(|mark| mark == b'?'))
    }

    /// Each generation at which a periodic pattern could come back too soon, and how far it would have moved.
    pub fn shorter_periods(&self) -> impl Iterator<Item = (usize, Position)> {
        let (period, dx, dy) = (self.problem.period as i64, self.problem.dx as i64, self.problem.dy as i64);
        let divisors = (2..=period).filter(move |by| [period, dx, dy].iter().all(|number| number % by == 0));
        divisors.map(move |by| ((period / by) as usize, (dx / by, dy / by)))
    }

    /// The cells in each generation that is searched for, and in the one after, as the engine runs them.
    pub fn run(&self, cells: &[Position]) -> Result<Vec<Pattern>> {
        let start = Pattern::from_cells(cells.iter().map(|&(x, y)| (x, y, 1)))?;
        let mut engine = Engine::try_new(&Document::new(start.clone(), self.rule.clone()).checked()?)?;
        let later = (0..self.problem.layers()).map(|_| engine.advance(1).and_then(|()| engine.snapshot()));
        [Ok(start)].into_iter().chain(later).collect()
    }

    /// Whether a [`Self::run`] is all that the problem asks for, apart from its population.
    pub fn is_solved_by(&self, run: &[Pattern]) -> Result<bool> {
        let (problem, [first, .., last]) = (&self.problem, run) else { return Ok(false) };
        let lies_in = |area: Rect, cells: &Pattern| {
            self.cells_in(area).filter(|&(x, y)| cells.get(x, y) != 0).count() as u128 == cells.population()
        };
        let has_rows = |cells: &Pattern| {
            let is_alive = |position| self.cell(position).is_some_and(|(x, y)| cells.get(x, y) != 0);
            problem
                .area()
                .positions()
                .all(|(x, y)| problem.known(x, y).is_none_or(|on| on == is_alive((x, y))))
        };
        let has_images = |(x, y, _)| {
            let mut images = self.symmetry.isometries().map(|isometry| isometry.apply((x, y), self.room));
            images.all(|(x, y)| first.get(x, y) != 0)
        };
        if !run[..run.len() - 1].iter().all(|cells| lies_in(self.room, cells))
            || !LiveCells::new(first).all(has_images)
        {
            return Ok(false);
        }
        if problem.kind == ProblemKind::Predecessor {
            return Ok(has_rows(last) && (problem.outside == Outside::Any || lies_in(problem.area(), last)));
        }
        for (generation, (dx, dy)) in self.shorter_periods() {
            if first.moved(dx, dy)? == run[generation] {
                return Ok(false);
            }
        }
        Ok(!first.is_empty()
            && has_rows(first)
            && first.moved(problem.dx.into(), problem.dy.into())? == *last)
    }
}
