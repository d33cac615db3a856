//! Loops written out by a macro.
//!
//! The page's WebAssembly is optimised for size, to keep the download small, and there the compiler
//! unrolls nothing. The few loops that must stay in registers ask for it here.

/// `unrolled!(8, index => value)` is the array of the values for `index` from 0 to 7.
macro_rules! unrolled {
    (4, $index:ident => $value:expr) => {
        $crate::unrolled::unrolled!([0 1 2 3], $index => $value)
    };
    (8, $index:ident => $value:expr) => {
        $crate::unrolled::unrolled!([0 1 2 3 4 5 6 7], $index => $value)
    };
    ([$($number:literal)*], $index:ident => $value:expr) => {
        [$({
            let $index: usize = $number;
            $value
        }),*]
    };
}

pub(crate) use unrolled;
