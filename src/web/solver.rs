//! The solver for JavaScript. The package exports `solve`; `Solver` serves the page's threads.

use super::arguments::{self, choice, field, number, object, text};
use super::typed::{from_js, to_json};
use super::universe::{Settings, Universe};
use super::workbench::now;
use crate::base::error::{Result, refusal, refuse};
use crate::solver::{self, Outside, Problem, ProblemKind, Report, Setup};
use crate::universe::Outcome;
use std::rc::Rc;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

const USUAL_SECONDS: f64 = 60.0;

#[derive(Tsify)]
#[expect(dead_code, reason = "only its TypeScript is used")]
pub struct SolveOptions {
    /// When to give up. The default is 60.
    #[tsify(optional)]
    pub seconds: Option<f64>,
    /// Gives the text of a `.rule` file by its name.
    #[tsify(optional, type = "(name: string) => string | undefined")]
    pub rules: Option<JsValue>,
}

#[derive(Tsify)]
#[serde(rename_all = "camelCase")]
#[expect(dead_code, reason = "only its TypeScript is used")]
pub struct Solution {
    #[tsify(type = r#""found" | "none" | "gave up""#)]
    pub outcome: String,
    /// The answer, which the engine has run.
    #[tsify(optional, type = "Universe")]
    pub pattern: Option<JsValue>,
    /// Whether the target is proved to have no parent in any surroundings.
    pub is_orphan: bool,
}

fn read_problem(given: &JsValue) -> Result<Problem> {
    let (usual, at) = (Problem::default(), |key| field(given, key));
    let kinds = [("predecessor", ProblemKind::Predecessor), ("periodic", ProblemKind::Periodic)];
    let outsides = [("dead", Outside::Dead), ("any", Outside::Any)];
    let rows = at("rows").map_or(Ok(js_sys::Array::new()), |rows| rows.dyn_into());
    let rows = rows.map_err(|_| refusal!(Argument, "The field `rows` must be an array of strings."))?;
    Ok(Problem {
        kind: choice(&at("kind").unwrap_or_default(), "The field `kind`", &kinds)?,
        rule: at("rule").map_or(Ok(usual.rule), |rule| text(&rule, "The rule"))?,
        rows: rows.iter().map(|row| text(&row, "Each row")).collect::<Result<_>>()?,
        x: number(given, "x")?.unwrap_or(usual.x),
        y: number(given, "y")?.unwrap_or(usual.y),
        margin: number(given, "margin")?.unwrap_or(usual.margin),
        width: number(given, "width")?.unwrap_or(usual.width),
        height: number(given, "height")?.unwrap_or(usual.height),
        grow: at("grow").is_some_and(|grow| grow.is_truthy()),
        generations: number(given, "generations")?.unwrap_or(usual.generations),
        outside: at("outside")
            .map_or(Ok(usual.outside), |value| choice(&value, "The field `outside`", &outsides))?,
        period: number(given, "period")?.unwrap_or(usual.period),
        dx: number(given, "dx")?.unwrap_or(usual.dx),
        dy: number(given, "dy")?.unwrap_or(usual.dy),
        symmetry: at("symmetry").map_or(Ok(usual.symmetry), |name| text(&name, "The symmetry"))?,
        max_population: number(given, "maxPopulation")?,
    })
}

/// Looks for a predecessor, a still life, an oscillator or a spaceship. It blocks until it is done, or gives up.
#[wasm_bindgen]
pub fn solve(problem: Ts<Problem>, options: Option<Ts<SolveOptions>>) -> Result<Ts<Solution>> {
    let options = options.map(|options| options.js_value()).unwrap_or_default();
    let seconds = field(&options, "seconds").map_or(Some(USUAL_SECONDS), |seconds| seconds.as_f64());
    let Some(seconds) = seconds.filter(|&seconds| seconds > 0.0) else {
        refuse!(Argument, "The option `seconds` must be a number above 0.");
    };
    let (problem, deadline) = (read_problem(&problem.js_value())?, now() + 1000.0 * seconds);
    let solution =
        match crate::solve(&problem, arguments::options(Some(&options))?, move || now() > deadline)? {
            Outcome::Found(pattern) => {
                object! { outcome: "found", pattern: Universe::from(*pattern), isOrphan: false }
            }
            Outcome::None { is_orphan } => object! { outcome: "none", isOrphan: is_orphan },
            Outcome::GaveUp => object! { outcome: "gave up", isOrphan: false },
        };
    Ok(Ts::new_unchecked(solution))
}

/// For the command: the problem of completing a pattern's cells, or of its predecessor.
#[wasm_bindgen(js_name = problemOf)]
pub fn problem_of(given: &Universe, is_periodic: bool, generations: u32) -> Result<Ts<Problem>> {
    let given = given.0.borrow();
    let cells = given.document_with(given.engine.snapshot()?).without_trails();
    let Some(area) = cells.pattern.bounds() else { refuse!(Argument, "The pattern has no live cells.") };
    match is_periodic {
        true => to_json(&Problem::of_part(&cells, area)?),
        false => to_json(&Problem::of_target(&cells, area, generations)?.0),
    }
}

/// One thread's share of a problem.
#[wasm_bindgen]
pub struct Solver(solver::Solver);

#[wasm_bindgen]
impl Solver {
    #[wasm_bindgen(constructor)]
    pub fn new(problem: Ts<Problem>, options: Settings, setup: Ts<Setup>) -> Result<Solver> {
        let (problem, options) = (read_problem(&problem.js_value())?, arguments::options(Some(&options))?);
        solver::Solver::new(&problem, &options, from_js(setup)?, Rc::new(|| false)).map(Self)
    }

    /// Works for about this long, or until it has an answer.
    pub fn work(&mut self, milliseconds: f64) -> Result<Ts<Report>> {
        let population = |solver: &solver::Solver| solver.report().best.as_ref().map(|best| best.cells.len());
        let (deadline, before) = (now() + milliseconds, population(&self.0));
        while !self.0.report().is_over && population(&self.0) == before && now() < deadline {
            self.0.work()?;
        }
        to_json(self.0.report())
    }

    #[wasm_bindgen(js_name = wantFewerThan)]
    pub fn want_fewer_than(&self, population: usize) {
        self.0.want_fewer_than(population);
    }
}
