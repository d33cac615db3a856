//! Several generations of a large torus in one sweep, so that each column is fetched from memory only once.
//!
//! A band moves across the table. Its leading column takes the first step, the one behind it the second, and so
//! on. Columns where the edges meet need cells from the far side, which are not ready. So the band leaves out a
//! wedge around each such seam, a column wider for each generation, and the wedges are stepped last.

use super::layout::Layout;
use super::step::Columns;
use crate::engine::kernel::{Kernel, Word};

/// Even, so that the cells end in the buffer where they began.
pub const GENERATIONS: usize = 8;

/// `buffers` has the cells first. They must be of one plane, on a plain torus.
pub fn step(kernel: &Kernel, layout: Layout, generation: u64, mut buffers: [&mut [Word]; 2]) {
    let step_column = |[even, odd]: &mut [&mut [Word]; 2], column: usize, step: usize| {
        let (now, next) = if step % 2 == 1 { (even, odd) } else { (odd, even) };
        let columns = column..column + 1;
        kernel.run(generation + step as u64 - 1, &mut Columns { layout, columns, now, next });
        layout.wrap_column(next, column);
    };
    let seam = layout.width % layout.columns;
    let is_in_wedge = |column: usize, step: usize| {
        (column + 1).min(layout.columns - column).min(column.abs_diff(seam)) <= step
    };
    for front in 0..layout.columns + GENERATIONS {
        if front < layout.columns {
            layout.wrap_column(buffers[0], front);
        }
        for step in 1..=GENERATIONS.min(front) {
            if front - step < layout.columns && !is_in_wedge(front - step, step) {
                step_column(&mut buffers, front - step, step);
            }
        }
    }
    for step in 1..=GENERATIONS {
        let now = &mut *buffers[(step - 1) % 2];
        layout.wrap_sides(now);
        layout.fill_sides_of_rim(now);
        for column in (0..layout.columns).filter(|&column| is_in_wedge(column, step)) {
            step_column(&mut buffers, column, step);
        }
    }
}

#[cfg(all(test, not(target_arch = "wasm32")))]
mod tests {
    use super::super::Grid;
    use crate::base::geometry::Rect;
    use crate::pattern::Pattern;
    use crate::rule::Rule;
    use crate::testing::*;
    use proptest::prelude::*;

    proptest! {
        #![proptest_config(seeded(48))]

        #[test]
        fn a_band_gives_what_single_steps_give(
            rule in "B3/S23|B36/S125|B2-a/S12|B013/S2", width in prop_oneof![1..2400u64, Just(1024)], height in 1..70u64,
            generation in 0..2u64, seed: u64,
        ) {
            let rule: Rule = format!("{rule}:T{width},{height}").parse().unwrap();
            let pattern = Pattern::random(Rect::centred(width, height), 0.4, seed).unwrap();
            let [mut banded, mut single] = [(); 2].map(|()| Grid::new(&rule, rule.topology.unwrap(), &pattern));
            banded.step_band(generation);
            (generation..).take(super::GENERATIONS).for_each(|generation| single.step(generation));
            assert_eq!(map_of(&banded), map_of(&single));
        }
    }
}
