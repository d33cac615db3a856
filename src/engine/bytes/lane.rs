//! The numbers that sums are kept in. The narrower they are, the more of them a vector holds.

use bytemuck::{Pod, cast};
use std::array::from_fn;
use std::ops::Add;
use wide::{u8x16, u64x2};

/// A number whose arithmetic wraps round.
pub trait Lane: Pod + PartialOrd + Send + Sync {
    /// Sixteen bytes of them.
    type Vector: Pod + Add<Output = Self::Vector>;
    const LEAST: i32;

    /// The low bits of `value`.
    fn of(value: i32) -> Self;
    fn value(self) -> i32;

    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        Self::of(self.value().wrapping_add(other.value()))
    }

    #[inline(always)]
    fn minus(self, other: Self) -> Self {
        Self::of(self.value().wrapping_sub(other.value()))
    }

    fn times(self, other: Self) -> Self {
        Self::of(self.value().wrapping_mul(other.value()))
    }
}

macro_rules! lane {
    ($number:ty, $vector:ty) => {
        impl Lane for $number {
            type Vector = $vector;
            const LEAST: i32 = <$number>::MIN as i32;

            fn of(value: i32) -> Self {
                value as Self
            }

            fn value(self) -> i32 {
                self.into()
            }
        }
    };
}

lane!(u8, wide::u8x16);
lane!(i16, wide::i16x8);
lane!(i32, wide::i32x4);

/// Each byte from the place that `places` names, or 0 where there is no such place.
#[inline(always)]
fn shuffled<V: Pod>(vector: V, places: u8x16) -> V {
    cfg_select! {
        any(target_arch = "wasm32", target_arch = "aarch64", target_feature = "ssse3") => {
            cast(cast::<_, u8x16>(vector).shuffle_zeroing(places))
        }
        _ => {
            let bytes: [u8; 16] = cast(vector);
            cast(places.to_array().map(|place| bytes.get(place as usize).copied().unwrap_or(0)))
        }
    }
}

/// Makes each number the sum of all up to it. Each half of a vector adds itself moved by one place, by two and by
/// four. Then the upper half adds the lower half's last sum, and both add the last sum of the vector before.
pub fn sum_rightwards<L: Lane>(row: &mut [L]) {
    let size = size_of::<L>();
    let last_before = |end: usize, byte: usize| (end - size + byte % size) as u8;
    // V8 would build a constant anew in each round, which takes longer than the sums.
    let [lower_half, whole]: [u8x16; 2] = std::hint::black_box(cast([
        from_fn::<_, 16, _>(|byte| if byte < 8 { u8::MAX } else { last_before(8, byte) }),
        from_fn(|byte| last_before(16, byte)),
    ]));
    let add_moved = |sums: L::Vector, bytes: usize| match bytes >= size {
        true => sums + cast(cast::<_, u64x2>(sums) << (8 * bytes as u32)),
        false => sums,
    };
    let mut total: L::Vector = cast([0u8; 16]);
    for bytes in pieces_mut(bytemuck::cast_slice_mut::<L, u8>(row)) {
        let halves = add_moved(add_moved(add_moved(cast(*bytes), 1), 2), 4);
        let sums = halves + shuffled(halves, lower_half);
        *bytes = cast(sums + total);
        total = total + shuffled(sums, whole);
    }
}

/// Rows are a whole number of these long, so that a loop over one needs no remainder.
pub const PIECE: usize = 16;

#[inline(always)]
pub fn pieces<T>(row: &[T]) -> &[[T; PIECE]] {
    row.as_chunks().0
}

#[inline(always)]
pub fn pieces_mut<T>(row: &mut [T]) -> &mut [[T; PIECE]] {
    row.as_chunks_mut().0
}

/// Updates each item by the one beside it in `others`. It is not inlined, so that the two are known to be apart.
#[inline(never)]
pub fn update<A: Copy, B: Copy>(items: &mut [A], others: &[B], new: impl Fn(A, B) -> A) {
    for (items, others) in pieces_mut(items).iter_mut().zip(pieces(others)) {
        for x in 0..PIECE {
            items[x] = new(items[x], others[x]);
        }
    }
}
