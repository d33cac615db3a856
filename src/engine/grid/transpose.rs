//! Transposes square matrices of bits that have a word to a row, by swapping ever smaller blocks across the diagonal.

use crate::engine::kernel::Word;

/// Each lane's 32x32 matrix.
pub fn transpose(matrix: &mut [Word; 32]) {
    swap_blocks::<16, 32>(matrix);
    swap_blocks::<8, 32>(matrix);
    swap_blocks::<4, 32>(matrix);
    swap_blocks::<2, 32>(matrix);
    swap_blocks::<1, 32>(matrix);
}

pub fn swap_blocks<const SIZE: usize, const ROWS: usize>(matrix: &mut [Word; ROWS]) {
    let mask = Word::splat(u32::MAX / ((1 << SIZE) + 1));
    for pair in 0..ROWS / 2 {
        let upper = pair / SIZE * SIZE * 2 + pair % SIZE;
        let swapped = (matrix[upper] >> SIZE as u32 ^ matrix[upper + SIZE]) & mask;
        matrix[upper] ^= swapped << SIZE as u32;
        matrix[upper + SIZE] ^= swapped;
    }
}
