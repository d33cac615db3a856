//! A tile and its links to its neighbours.

pub type Id = u32;

/// Stands for every missing neighbour, and stays empty.
pub const NOWHERE: Id = 0;

/// A set of the nine tiles around and including one, numbered row by row.
pub type Around = u32;
pub const ITSELF: usize = 4;

#[derive(Clone, Copy, Default)]
pub struct Tile {
    pub around: [Id; 9],
    /// Which of those there are.
    pub present: Around,
    pub edited: bool,
}

impl Tile {
    pub fn link(&mut self, direction: usize, neighbour: Id) {
        self.around[direction] = neighbour;
        self.present = self.present & !(1 << direction) | ((neighbour != NOWHERE) as Around) << direction;
    }
}
