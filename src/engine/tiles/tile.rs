//! A tile and its links to its neighbours.

pub type Id = u32;

/// Stands for every missing neighbour, and stays empty.
pub const NOWHERE: Id = 0;

/// The nine tiles around and including one, row by row. A place in it is a direction.
pub type Around = [Id; 9];
pub const ITSELF: usize = 4;

#[derive(Clone, Copy, Default)]
pub struct Tile {
    pub around: Around,
    pub edited: bool,
}
