//! The numbers that sums are kept in. Most rules' counts fit in 16 bits, of which a vector holds twice as
//! many.

/// A number whose arithmetic wraps round.
pub trait Lane: Copy + PartialOrd + Send + Sync + 'static {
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

impl Lane for i16 {
    fn of(value: i32) -> Self {
        value as i16
    }

    fn value(self) -> i32 {
        self.into()
    }
}

impl Lane for i32 {
    fn of(value: i32) -> Self {
        value
    }

    fn value(self) -> i32 {
        self
    }
}
