//! Works the circuit on a board: its switches, its lamps, and the truth table that fills in as rows are tried.

use super::board::Board;
use super::change::{Change, Editor, Parts};
use super::playback::Purpose;
use crate::base::error::{Result, refuse};
use crate::circuit::{Pin, Wiring};
use crate::render::Camera;
use serde::{Deserialize, Serialize};
use tsify::Tsify;

#[derive(Clone, Debug, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum CircuitCommand {
    /// An input without a value is switched off.
    Flip(String),
    /// To the generation at which the lamps have followed the switches.
    SkipToAnswer,
    /// Fits the view to the circuit, without the gliders that have left it.
    Show,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct CircuitStatus {
    pub inputs: Vec<Reading>,
    pub outputs: Vec<Reading>,
    /// What the lamps showed for each setting of the inputs, of which the first is the highest digit.
    pub table: Vec<Option<Vec<bool>>>,
    pub row: Option<u32>,
    /// Whether the lamps have had time to follow the switches.
    pub has_answer: bool,
    /// For an adder: the two numbers, and the one that the lamps show.
    pub sum: Option<[u32; 3]>,
}

#[derive(Serialize, Tsify)]
pub struct Reading {
    pub name: String,
    pub value: Option<bool>,
    pub buttons: Vec<Button>,
}

/// A point of the screen in CSS pixels, and on which side of it there is room.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Button {
    pub x: f64,
    pub y: f64,
    pub is_left: bool,
}

impl Button {
    pub fn at(cell: (i64, i64), is_left: bool, camera: &Camera) -> Self {
        let ((x, y), ratio) = (camera.point_of(cell, (0.5, 0.5)), camera.screen().ratio);
        Self { x: x / ratio, y: y / ratio, is_left }
    }
}

fn number(digits: impl IntoIterator<Item = Option<bool>>) -> Option<u32> {
    digits.into_iter().try_fold(0, |number, digit| Some(number * 2 + digit? as u32))
}

fn row(wiring: &Wiring, board: &Board) -> Option<u32> {
    number(wiring.inputs().iter().map(|input| wiring.value(board.engine(), input)))
}

fn answered_at(wiring: &Wiring, editor: &Editor) -> u64 {
    editor.playback.timeline().origin(editor.board().generation()).generation.saturating_add(wiring.delay)
}

/// Enters the lamps in the table, if it is time.
pub fn watch(editor: &mut Editor) {
    let (board, edition) = (editor.board(), editor.provenance().edition);
    let Some(wiring) = editor.console.wiring(board) else { return };
    let has_answer = board.generation() >= answered_at(wiring, editor);
    let entry = row(wiring, board).filter(|_| has_answer).map(|row| (row, wiring.lit(board.engine())));
    editor.console.enter(edition, entry);
}

/// Does nothing for a board that is no circuit.
pub fn show(editor: &mut Editor) {
    if let Some(area) = editor.console.wiring(editor.board()).and_then(|wiring| wiring.area) {
        editor.viewport.keep_to(area);
    }
}

pub fn execute(editor: &mut Editor, command: CircuitCommand) -> Result<()> {
    watch(editor);
    let Some(wiring) = editor.console.wiring(editor.board()) else {
        refuse!(Argument, "There is no circuit on the board.");
    };
    match command {
        CircuitCommand::Flip(input) => {
            let engine = editor.board().engine();
            let cells = wiring.set(engine, &input, wiring.value(engine, &input) == Some(false))?;
            editor.change(Change::Draw(cells))?;
            editor.console.note_switched(editor.provenance().edition);
        }
        CircuitCommand::SkipToAnswer => {
            let target = answered_at(wiring, editor);
            let Parts { board, playback, .. } = editor.parts();
            playback.go_to(board, Purpose::Jump, target.max(board.generation()))?;
        }
        CircuitCommand::Show => show(editor),
    }
    Ok(())
}

pub fn status(editor: &Editor) -> Option<CircuitStatus> {
    let (board, camera) = (editor.board(), editor.viewport.camera());
    let (wiring, engine) = (editor.console.wiring(board)?, board.engine());
    let button = |pin: &Pin| Button::at(pin.beside(), pin.is_mirrored(), camera);
    let input = |name: String| Reading {
        value: wiring.value(engine, &name),
        buttons: wiring.switches_of(&name).map(button).collect(),
        name,
    };
    let output = |lamp: &Pin| Reading {
        name: lamp.name.clone(),
        value: Some(lamp.is_lit(engine)),
        buttons: vec![button(lamp)],
    };
    let inputs: Vec<_> = wiring.inputs().into_iter().map(input).collect();
    let outputs: Vec<_> = wiring.lamps.iter().map(output).collect();
    let sum = wiring.addition.as_ref().and_then(|addition| {
        let [a, b] =
            addition.0.each_ref().map(|digits| number(digits.iter().map(|name| wiring.value(engine, name))));
        Some([a?, b?, number(outputs.iter().map(|lamp| lamp.value))?])
    });
    Some(CircuitStatus {
        table: (0..1 << inputs.len()).map(|row| editor.console.lamps_in_row(row).map(Vec::from)).collect(),
        row: row(wiring, board),
        has_answer: board.generation() >= answered_at(wiring, editor),
        inputs,
        outputs,
        sum,
    })
}
