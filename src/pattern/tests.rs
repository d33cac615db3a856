use super::*;
use crate::base::geometry::EDGE;
use crate::testing::*;
use proptest::prelude::*;

fn distance() -> impl Strategy<Value = i64> {
    prop_oneof![-70..70i64, Just(0), Just(64), -EDGE / 2..EDGE / 2]
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn moving_and_turning_take_each_cell_along(rule in any_rule(), seed: u64, dx in distance(), dy in distance()) {
        let pattern = soup(&rule, seed).pattern;
        let mapped = |to: &dyn Fn(i64, i64) -> (i64, i64)| map_of(&pattern).into_iter().map(|((x, y), state)| (to(x, y), state)).collect::<CellMap>();
        let moved = pattern.moved(dx, dy).unwrap();
        assert_eq!(map_of(&moved), mapped(&|x, y| (x + dx, y + dy)));
        assert_eq!(moved.bounds(), pattern.bounds().map(|rect| Rect { x: rect.x + dx, y: rect.y + dy, ..rect }));
        assert_eq!(moved.moved(-dx, -dy).unwrap(), pattern);
        assert_eq!(map_of(&pattern.turned(Turn::Clockwise).unwrap()), mapped(&|x, y| (-1 - y, x)));
        assert_eq!(map_of(&pattern.turned(Turn::Anticlockwise).unwrap()), mapped(&|x, y| (y, -1 - x)));
        assert_eq!(map_of(&pattern.turned(Turn::FlipX).unwrap()), mapped(&|x, y| (-1 - x, y)));
        assert_eq!(map_of(&pattern.turned(Turn::FlipY).unwrap()), mapped(&|x, y| (x, -1 - y)));
    }

    #[test]
    fn areas_are_cut_and_joined_cell_by_cell(rule in any_rule(), seed: u64, x in -70..20i64, y in -70..20i64, width in 1..80u64, height in 1..80u64) {
        let (pattern, area) = (soup(&rule, seed).pattern, Rect::new(x, y, width, height));
        let (inside, outside): (CellMap, CellMap) = map_of(&pattern).into_iter().partition(|&((x, y), _)| area.contains(x, y));
        assert_eq!((map_of(&pattern.clipped(area)), map_of(&pattern.erased(area))), (inside.clone(), outside.clone()));
        assert_eq!(pattern.erased(area).overlaid(&pattern.clipped(area)), pattern);
        let inverse = area.positions().filter(|cell| !inside.contains_key(cell)).map(|cell| (cell, 1));
        assert_eq!(map_of(&pattern.inverted(area)), inverse.chain(outside).collect());
    }

    #[test]
    fn each_paste_mode_decides_cell_by_cell(rule in any_rule(), seed: u64, x in -30..10i64, y in -30..10i64) {
        let (board, area) = (soup(&rule, seed).pattern, Rect::new(x, y, 25, 20));
        let cells = soup(&rule, !seed).pattern.clipped(area);
        for mode in [PasteMode::Or, PasteMode::Copy, PasteMode::Xor, PasteMode::And] {
            let pasted = board.pasted(&cells, &Pattern::filled(area), mode);
            assert_eq!(pasted.erased(area), board.erased(area));
            for (x, y) in area.positions() {
                let expected = match (mode, board.get(x, y), cells.get(x, y)) {
                    (PasteMode::Or | PasteMode::Xor, old, 0) | (PasteMode::And, old, 1..) => old,
                    (PasteMode::Xor, 1.., _) | (PasteMode::And, _, 0) => 0,
                    (_, _, new) => new,
                };
                assert_eq!(pasted.get(x, y), expected);
            }
        }
    }
}

#[test]
fn a_huge_regular_pattern_costs_only_its_distinct_nodes() {
    let solid = Pattern::filled(Rect::new(-7, 3, 1 << 60, 1 << 59)).moved(5, -9).unwrap();
    assert_eq!((solid.population(), solid.bounds()), (1 << 119, Some(Rect::new(-2, -6, 1 << 60, 1 << 59))));
    assert!(solid.bytes() < 1 << 20);
}

#[test]
fn random_fills_have_the_density_asked_for() {
    for (density, range) in [(0.0, 0..1), (0.03, 1050..1350), (0.5, 19_600..20_400), (1.0, 40_000..40_001)] {
        assert!(
            range.contains(&Pattern::random(Rect::new(-33, 5, 200, 200), density, 1).unwrap().population())
        );
    }
}

#[test]
fn branches_are_counted_as_a_pool_makes_them() {
    let (mut pool, mut random) = (Pool::default(), fastrand::Rng::with_seed(1));
    let leaves: Vec<_> = (0..500)
        .map(|x| ((x * 1000 + random.i64(0..8), x % 3), pool.leaf(&[[random.u16(1..3); 16]])))
        .collect();
    let count = assemble::count_branches(&leaves, |_| Ok(())).unwrap();
    assemble::assemble(leaves, &mut |children| Ok(pool.branch(children))).unwrap();
    assert_eq!(count, pool.size() - 2);
}
