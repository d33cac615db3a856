use std::sync::Arc;

use fastrand::Rng;

use super::stencil::Stencil;
use crate::engine::bytes::Bytes;
use crate::rule::RangeRule;

fn rule(text: &str) -> Arc<RangeRule> {
    Arc::new(RangeRule::parse(text).expect(text).expect(text))
}

fn plain_step(bytes: &Bytes) -> Vec<u8> {
    let (width, height) = (bytes.width as i64, bytes.height as i64);
    let state_at = |x: i64, y: i64| {
        let is_seen = bytes.wraps || ((0..width).contains(&x) && (0..height).contains(&y));
        if is_seen { bytes.row(y.rem_euclid(height) as usize)[x.rem_euclid(width) as usize] } else { 0 }
    };
    let next =
        |x, y| bytes.rule.next_state(state_at(x, y), bytes.rule.count(&|dx, dy| state_at(x + dx, y + dy)));
    (0..width * height).map(|index| next(index % width, index / width)).collect()
}

/// Steps a patch of soup on a grid of random size, and edits it between steps.
fn compare(text: &str, random: &mut Rng) {
    let rule = rule(text);
    for wraps in [false, true] {
        let least = 2 * rule.range as usize;
        let [width, height] = [(); 2].map(|()| least + random.usize(..5) * random.usize(..8));
        let mut bytes = Bytes::new(rule.clone(), width, height, wraps);
        let (left, top) = (random.usize(..width), random.usize(..height));
        for edits in [60, 0, 0, 5] {
            for _ in 0..edits {
                let state = if random.bool() { 1 } else { random.u16(..rule.states) as u8 };
                bytes.set((left + random.usize(..8)) % width, (top + random.usize(..8)) % height, state);
            }
            let expected = plain_step(&bytes);
            bytes.step();
            assert_eq!(bytes.cells[..width * height], expected, "{text} on {width}x{height}, wraps: {wraps}");
            let live = || (0..expected.len()).filter(|&index| expected[index] != 0);
            let span =
                |along: &dyn Fn(usize) -> usize| Some(live().map(along).min()?..live().map(along).max()? + 1);
            assert_eq!(bytes.population(), live().count() as u64);
            assert_eq!(bytes.occupied(), span(&|index| index % width).zip(span(&|index| index / width)));
        }
    }
}

#[test]
fn every_named_neighbourhood_steps_as_defined() {
    let random = &mut Rng::with_seed(1);
    for letter in "MNC2+X*#BDHA3G".chars() {
        for range in [1, 2, 3, 4, 7, 12] {
            let most = rule(&format!("R{range},C0,S,B,N{letter}")).count(&|_, _| 1);
            let (states, middle, birth) = ([2, 3, 256][random.usize(..3)], random.u8(..2), random.u8(..3));
            let (low, high) = (1 + most / 8, 2 + most / 3);
            compare(
                &format!("R{range},C{states},M{middle},S{low}..{high},B{birth}..{high},N{letter}"),
                random,
            );
            compare(&format!("R{range},C{states},S0,2-{high},B1,3,N{letter}"), random);
        }
    }
}

#[test]
fn listed_neighbourhoods_step_as_defined() {
    let random = &mut Rng::with_seed(2);
    for range in [2, 3, 4, 2, 3, 4] {
        let area = (2 * range + 1) * (2 * range + 1);
        let mut hex = |length| (0..length).map(|_| random.digit(16)).collect::<String>();
        for text in [
            format!("R{range},C0,M1,S2..5,B2..3,N@{}", hex(area / 4)),
            format!("R{range},C3,S0-4,7,B2-9,NW{}", hex(area)),
            format!("R{range},C0,S5-90,B9-150,NW{}", hex(2 * area)),
            format!("R{range},C3,S0-9,B3-20,NW{},021", hex(area)),
            format!("R{range},C4,S0-20,B0-20,NW{},1302", hex(area)),
        ] {
            compare(&text, random);
        }
    }
}

#[test]
fn counts_past_sixteen_bits_step_as_defined() {
    let random = &mut Rng::with_seed(4);
    compare("R16,C0,M1,S3000..9000,B300..8000,NG", random);
    compare(&format!("R4,C0,S0-140000,B130000-150000,NW{},FA", "7F".repeat(81)), random);
}

#[test]
fn a_rule_of_many_spans_steps_as_defined() {
    compare(&format!("r5b{0}s{0}z", "5".repeat(30)), &mut Rng::with_seed(3));
}

#[test]
fn straight_sided_shapes_cost_the_same_at_any_range() {
    for letter in "MNHG+X*#A3".chars() {
        let cost = |range| Stencil::new(&rule(&format!("R{range},C0,S,B,N{letter}"))).cost();
        assert_eq!(cost(30), cost(50), "{letter}");
    }
}

#[test]
fn erasing_the_last_cell_leaves_nothing() {
    let mut bytes = Bytes::new(rule("R1,C0,S2-3,B3"), 4, 4, true);
    bytes.set(1, 2, 1);
    assert_eq!((bytes.population(), bytes.occupied()), (1, Some((1..2, 2..3))));
    bytes.set(1, 2, 0);
    assert_eq!((bytes.population(), bytes.occupied()), (0, None));
}
