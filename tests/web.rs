//! Runs in WebAssembly, where the kernel uses that target's SIMD and errors cross into JavaScript.
#![cfg(target_arch = "wasm32")]

use base64::{Engine, engine::general_purpose::STANDARD_NO_PAD};
use lifelab::{Rect, Universe};
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_test::wasm_bindgen_test;

#[wasm_bindgen_test]
fn the_build_has_simd() {
    const { assert!(cfg!(target_feature = "simd128")) };
}

#[wasm_bindgen_test]
fn a_torus_agrees_with_counting_by_hand() {
    for (rule, birth, survival) in [("B3/S23", "3", "23"), ("B357/S1358", "357", "1358")] {
        let area = Rect::new(-33, -10, 67, 21);
        let mut torus = Universe::new(area.width, area.height, rule).unwrap();
        torus.randomize(area, 0.4, 1).unwrap();
        for _ in 0..10 {
            let next = |x: i64, y: i64| {
                let count = (0..9).map(|index| torus.get(x + index % 3 - 1, y + index / 3 - 1)).sum::<u8>()
                    - torus.get(x, y);
                (if torus.get(x, y) == 1 { survival } else { birth }).contains(&count.to_string()) as u8
            };
            let expected: Vec<u8> =
                (-10..11).flat_map(|y| (-33..34).map(move |x| (x, y))).map(|(x, y)| next(x, y)).collect();
            torus.tick().unwrap();
            assert_eq!(torus.cells(area).unwrap(), expected);
        }
    }
}

/// One generation of a torus under a table, whose index is the nine cells in reading order.
fn stepped_by_hand(cells: &[u8], side: usize, table: &[bool]) -> Vec<u8> {
    let near = |cell: usize, place: usize| {
        cells[(cell / side + side + place / 3 - 1) % side * side + (cell + side + place % 3 - 1) % side]
    };
    (0..cells.len())
        .map(|cell| table[(0..9).fold(0, |bits, place| bits * 2 + near(cell, place) as usize)] as u8)
        .collect()
}

/// More rules than the kernels that are kept, from nearly a count to wholly random.
#[wasm_bindgen_test]
fn generated_kernels_agree_with_stepping_by_hand_on_every_engine() {
    lifelab::start();
    let functions = || wasm_bindgen::function_table().unchecked_into::<js_sys::WebAssembly::Table>().length();
    let (functions_before, mut random) = (functions(), fastrand::Rng::with_seed(1970));
    for case in 0..48 {
        let counts = random.u32(..);
        let by_count =
            |cells: usize| counts >> ((cells & !16).count_ones() * 2 + (cells >> 4 & 1) as u32) & 1 == 1;
        let mut table: Vec<bool> = (0..512).map(by_count).collect();
        (0..[0, 2, 20, 500][case % 4]).for_each(|_| table[random.usize(..512)] ^= true);
        table[0] = false;
        let bytes: Vec<u8> =
            table.chunks(8).map(|bits| bits.iter().fold(0, |byte, &bit| byte * 2 + bit as u8)).collect();
        let rule = format!("MAP{}", STANDARD_NO_PAD.encode(bytes));
        let area = Rect::new(-35, -35, 70, 70);
        let mut universes =
            [Universe::new(70, 70, &rule), Universe::infinite(&rule), Universe::infinite(&rule)]
                .map(Result::unwrap);
        universes[2].force_engine(true);
        for universe in &mut universes {
            universe.randomize(Rect::new(-20, -20, 40, 40), 0.4, case as u64).unwrap();
            let expected =
                (0..9).fold(universe.cells(area).unwrap(), |cells, _| stepped_by_hand(&cells, 70, &table));
            universe.advance(9).unwrap();
            assert_eq!(universe.cells(area).unwrap(), expected, "{rule}");
        }
    }
    let added = functions() - functions_before;
    assert!((10..=16).contains(&added), "{added} kernels were added");
}

#[wasm_bindgen_test]
fn the_plane_jumps_exactly() {
    let mut acorn = Universe::parse("bo$3bo$2o2b3o!").unwrap();
    acorn.advance(1 << 50).unwrap();
    assert_eq!(acorn.population(), 633);
}

#[wasm_bindgen_test]
fn a_refusal_becomes_an_error_with_a_code() {
    let thrown = JsValue::from(Universe::infinite("B9/S").err().unwrap());
    assert!(String::from(thrown.dyn_ref::<js_sys::Error>().unwrap().message()).contains("cannot have 9"));
    assert_eq!(js_sys::Reflect::get(&thrown, &"code".into()).unwrap(), "rule");
}
