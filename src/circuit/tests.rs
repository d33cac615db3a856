use super::formula::{Formula, Operator, parse};
use super::*;
use crate::ErrorCode;
use crate::engine::Engine;
use crate::format::Format;
use crate::testing::{open, seeded};
use proptest::prelude::*;

fn evaluate(formula: &Formula, is_on: &dyn Fn(&str) -> bool) -> bool {
    match formula {
        Formula::Input(name) => is_on(name),
        Formula::Not(inner) => !evaluate(inner, is_on),
        Formula::Gate(Operator::And, a, b) => evaluate(a, is_on) & evaluate(b, is_on),
        Formula::Gate(Operator::Or, a, b) => evaluate(a, is_on) | evaluate(b, is_on),
        Formula::Gate(Operator::Xor, a, b) => evaluate(a, is_on) ^ evaluate(b, is_on),
    }
}

/// A circuit on a board, after a trip through a file.
struct Running {
    text: String,
    engine: Engine,
    wiring: Wiring,
    frame: Rect,
}

impl Running {
    fn new(text: &str, settings: &[(String, bool)]) -> Self {
        let document = open(&format::write(&build(text, settings).unwrap(), Format::Rle).unwrap());
        let (wiring, frame) = (Wiring::read(&document.about).unwrap(), document.about.frame.unwrap());
        Self { text: text.to_owned(), engine: Engine::new(&document), wiring, frame }
    }

    fn set(&mut self, input: &str, is_on: bool) {
        for (x, y, state) in self.wiring.set(&self.engine, input, is_on).unwrap() {
            self.engine.set(x, y, state).unwrap();
        }
        assert_eq!(self.wiring.value(&self.engine, input), Some(is_on));
    }

    fn settings(&self) -> Vec<(String, bool)> {
        let setting = |name: String| (name.clone(), self.wiring.value(&self.engine, &name).unwrap());
        self.wiring.inputs().into_iter().map(setting).collect()
    }

    fn expected(&self) -> Vec<bool> {
        let settings = self.settings();
        let is_on = |name: &str| settings.contains(&(name.to_owned(), true));
        Design::read(&self.text)
            .unwrap()
            .outputs
            .iter()
            .map(|output| evaluate(&output.formula, &is_on))
            .collect()
    }

    /// The lamps are right from the stated delay on, at every phase.
    fn answers(&mut self) -> Vec<bool> {
        let expected = self.expected();
        self.engine.advance(self.wiring.delay).unwrap();
        for _ in 0..PERIOD + 1 {
            assert_eq!(self.wiring.lit(&self.engine), expected, "{} {:?}", self.text, self.settings());
            self.engine.advance(1).unwrap();
        }
        expected
    }

    /// It comes to have the very cells of a new circuit, and all that has left it flies on the outputs' lanes.
    fn is_as_new(&mut self) {
        let settled = self.engine.generation() + self.wiring.delay + 4 * self.frame.height;
        self.engine.advance(settled.next_multiple_of(PERIOD) - self.engine.generation()).unwrap();
        let mut new = Self::new(&self.text, &self.settings());
        new.engine.advance(2 * PERIOD).unwrap();
        let cells = self.engine.snapshot().unwrap();
        assert!(
            cells.clipped(self.frame) == new.engine.snapshot().unwrap().clipped(self.frame),
            "{}",
            self.text
        );
        for (x, y, _) in list(&cells.erased(self.frame)) {
            assert!(self.wiring.lamps.iter().any(|lamp| (x - y).abs_diff(lamp.place.x - lamp.place.y) <= 3));
        }
    }
}

fn any_formula() -> impl Strategy<Value = String> {
    "[a-d]".prop_recursive(4, 12, 2, |inner| {
        prop_oneof![
            1 => inner.clone().prop_map(|a| format!("not {a}")),
            4 => (inner.clone(), "and|or|xor", inner).prop_map(|(a, gate, b)| format!("({a} {gate} {b})")),
        ]
    })
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn every_row_of_a_formula_is_worked_out(formula in any_formula()) {
        let inputs = Running::new(&formula, &[]).wiring.inputs();
        for row in 0..1 << inputs.len() {
            let settings: Vec<_> = inputs.iter().zip(0..).map(|(name, bit)| (name.clone(), row >> bit & 1 == 1)).collect();
            let mut circuit = Running::new(&formula, &settings);
            prop_assert_eq!(circuit.settings(), settings);
            let before = circuit.engine.population();
            circuit.engine.advance(10 * PERIOD).unwrap();
            let escaped = circuit.engine.population() - before;
            prop_assert_eq!(escaped, if circuit.answers()[0] { 50 } else { 0 });
        }
    }

    #[test]
    fn switching_at_any_moment_wrecks_nothing(formulas in prop::collection::vec(any_formula(), 1..3), seed: u64) {
        let (mut circuit, mut random) = (Running::new(&formulas.join(", "), &[]), fastrand::Rng::with_seed(seed));
        let inputs = circuit.wiring.inputs();
        for flip in 1..=60 {
            circuit.set(random.choice(&inputs).unwrap(), random.bool());
            let longest = if random.bool() { 12 } else { 100 };
            circuit.engine.advance(random.u64(0..longest)).unwrap();
            if flip % 20 == 0 {
                circuit.answers();
            }
        }
        circuit.is_as_new();
    }
}

#[test]
fn a_switch_is_safe_both_ways_at_every_phase() {
    for phase in 0..PERIOD {
        let mut circuit = Running::new("not a", &[]);
        circuit.engine.advance(phase).unwrap();
        for (is_on, wait) in [(true, 3 * PERIOD), (false, 3 * PERIOD), (true, 0), (false, 0)] {
            circuit.set("a", is_on);
            circuit.engine.advance(wait).unwrap();
        }
        circuit.is_as_new();
    }
}

#[test]
fn the_adder_adds() {
    let mut adder = Running::new("2-bit adder", &[]);
    for (a, b) in (0..16).map(|row| (row / 4, row % 4)) {
        for (name, digit) in [("a2", a & 2), ("a1", a & 1), ("b2", b & 2), ("b1", b & 1)] {
            adder.set(name, digit != 0);
        }
        assert_eq!(adder.answers().iter().fold(0, |sum, &digit| sum * 2 + digit as i32), a + b);
    }
}

#[test]
fn the_largest_formulas_work() {
    for gate in ["xor", "or"] {
        let names = ["a", "b", "c", "d", "e", "f"].into_iter().cycle().take(formula::MOST_GATES + 1);
        let mut circuit = Running::new(&names.collect::<Vec<_>>().join(&format!(" {gate} ")), &[]);
        circuit.set("a", true);
        assert_eq!(circuit.answers(), [true]);
    }
}

#[test]
fn not_binds_most_tightly_and_or_least() {
    let read = |text| parse(text).unwrap().remove(0).formula;
    assert_eq!(read("a or b xor not c and d"), read("a or (b xor ((not c) and d))"));
    assert_eq!(read("!A&&b || c^d"), read("((not a) and b) or (c xor d)"));
}

#[test]
fn a_mistake_is_pointed_at() {
    for (text, words) in [
        ("a and or b", "an input in place of “or”, or before it. Here: a and »or« b"),
        ("a and", "too soon: an input must come next. Here: a and»«"),
        ("a nand b", "Here: a »nand« b"),
        ("(a or é", "never closed. Here: »(«a or é"),
        ("a or b)", "never opened. Here: a or b»)«"),
        ("a + b", "Here: a »+« b"),
        ("a and 1", "Here: a and »1«"),
        ("a = a or b", "is taken"),
        ("x = a, y = not x", "not »x«"),
        (" ", "Type a formula"),
    ] {
        let error = build(text, &[]).unwrap_err();
        assert!(error.code() == ErrorCode::Argument && error.to_string().contains(words), "{text}: {error}");
    }
    for text in
        ["a|b|c|d|e|f|g", "a,a,a,a,a", "averyverylongname", &("!".repeat(49) + "a"), &"(".repeat(100_000)]
    {
        assert_eq!(build(text, &[]).unwrap_err().code(), ErrorCode::Limit);
    }
    assert!(build(&format!("{}a{}", "(".repeat(249), ")".repeat(249)), &[]).is_ok());
    assert!(build("a", &parse_settings("b=1").unwrap()).is_err());
    assert!(parse_settings("a=2").is_err() && parse_settings("a=1,A=0").is_err());
}

#[test]
fn a_circuit_of_the_first_version_still_works() {
    let document = open(include_str!("../../tests/fixtures/circuit-1.rle"));
    let (wiring, frame) = (Wiring::read(&document.about).unwrap(), document.about.frame.unwrap());
    let mut adder = Running { text: "Half adder".to_owned(), engine: Engine::new(&document), wiring, frame };
    adder.set("a", true);
    assert_eq!(adder.answers(), [false, true]);
    adder.set("b", true);
    assert_eq!(adder.answers(), [true, false]);
}
