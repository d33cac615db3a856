//! Runs in WebAssembly, where the kernel uses that target's SIMD and errors cross into JavaScript.
#![cfg(target_arch = "wasm32")]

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
