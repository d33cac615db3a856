//! The neighbourhoods of rule files, and the order in which tables and trees list their cells.

// Places among nine cells in reading order.
const NW: u8 = 0;
const N: u8 = 1;
const NE: u8 = 2;
const W: u8 = 3;
const C: u8 = 4;
const E: u8 = 5;
const SW: u8 = 6;
const S: u8 = 7;
const SE: u8 = 8;

/// The cells that a rule looks at, besides the centre.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Neighbours {
    /// The four that share an edge.
    VonNeumann,
    /// All eight.
    Moore,
    /// All but the north-east and the south-west.
    Hexagonal,
    /// West and east.
    OneDimensional,
}

impl Neighbours {
    /// The order of a transition: the centre, then the ring around it.
    pub(super) fn table_order(self) -> &'static [u8] {
        match self {
            Self::VonNeumann => &[C, N, E, S, W],
            Self::Moore => &[C, N, NE, E, SE, S, SW, W, NW],
            Self::Hexagonal => &[C, N, E, SE, S, W, NW],
            Self::OneDimensional => &[C, W, E],
        }
    }

    /// The order of a `@TREE`, which has either four neighbours or eight.
    pub(super) fn tree_order(self) -> &'static [u8] {
        if self == Self::VonNeumann { &[N, W, E, S, C] } else { &[NW, NE, SW, SE, N, W, E, S, C] }
    }
}
