//! The table's columns or rows, cut into blocks that no pixel's edge crosses.

#[derive(Clone, Copy)]
pub struct Blocks {
    /// The columns or rows of the table, and of a block.
    pub length: usize,
    pub size: usize,
    /// How far before the table the first block begins.
    lead: usize,
}

impl Blocks {
    /// The table's first column or row is at `origin` on the plane, and a pixel's side is `2^detail`.
    pub fn new(length: usize, origin: i64, detail: u32, largest: usize) -> Self {
        let size = largest.min(1 << length.trailing_zeros().min(detail));
        Self { length, size, lead: origin as usize & (size - 1) }
    }

    pub fn count(self) -> usize {
        (self.length + self.lead).div_ceil(self.size)
    }

    pub fn start_of(self, block: usize) -> isize {
        (block * self.size) as isize - self.lead as isize
    }

    pub fn block_of(self, place: usize) -> usize {
        (place + self.lead) / self.size
    }
}
