//! The numbers that sums are kept in. The narrower they are, the more of them a vector holds.

use bytemuck::{Pod, cast};
use std::array::from_fn;
use std::ops::Add;

/// A number whose arithmetic wraps round.
pub trait Lane: Pod + PartialOrd + Send + Sync {
    /// Sixteen bytes of them.
    type Vector: Pod + Add<Output = Self::Vector>;
    const LEAST: i32;

    /// The low bits of `value`.
    fn of(value: i32) -> Self;
    fn value(self) -> i32;

    fn plus(self, other: Self) -> Self {
        Self::of(self.value().wrapping_add(other.value()))
    }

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

/// Each byte from the place that `source` names, or 0 if it names none.
#[inline(always)]
fn shuffled<V: Pod>(vector: V, source: impl Fn(usize) -> Option<usize>) -> V {
    let places: [i8; 16] = from_fn(|byte| source(byte).map_or(-1, |place| place as i8));
    cfg_select! {
        any(target_arch = "wasm32", target_arch = "aarch64", target_feature = "ssse3") => {
            cast(cast::<_, wide::i8x16>(vector).shuffle_zeroing(cast(places)))
        }
        _ => { cast(places.map(|place| cast::<_, [u8; 16]>(vector).get(place as usize).copied().unwrap_or(0))) }
    }
}

/// Makes each number the sum of all up to it. A vector adds itself moved by one place, by two, by four and so
/// on, and then the last sum of the vector before.
pub fn sum_rightwards<L: Lane>(row: &mut [L]) {
    let size = size_of::<L>();
    let (vectors, rest) = bytemuck::cast_slice_mut::<L, u8>(row).as_chunks_mut::<16>();
    let mut total: L::Vector = cast([0u8; 16]);
    for bytes in vectors {
        let mut sums: L::Vector = cast(*bytes);
        for distance in [1, 2, 4, 8] {
            if distance >= size {
                sums = sums + shuffled(sums, |byte| byte.checked_sub(distance));
            }
        }
        *bytes = cast(sums + total);
        total = total + shuffled(sums, |byte| Some(16 - size + byte % size));
    }
    let mut total: L = bytemuck::cast_slice(&[total])[0];
    for sum in bytemuck::cast_slice_mut::<u8, L>(rest) {
        total = total.plus(*sum);
        *sum = total;
    }
}
