//! Transition tables over the 512 arrangements of a 3x3 square.
//!
//! An arrangement is nine bits, from high to low: NW N NE W centre E SW S SE.

pub const CENTRE: usize = 0b000_010_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Neighbourhood {
    Moore,
    Hexagonal,
    VonNeumann,
    /// North, west and south-east, on hexagons.
    Tripod,
    WestAndEast,
}

impl Neighbourhood {
    /// The bits of an arrangement that are neighbours.
    pub fn mask(self) -> usize {
        match self {
            Self::Moore => 0b111_101_111,
            Self::Hexagonal => 0b110_101_011,
            Self::VonNeumann => 0b010_101_010,
            Self::Tripod => 0b010_100_001,
            Self::WestAndEast => 0b000_101_000,
        }
    }

    pub fn size(self) -> u32 {
        self.mask().count_ones()
    }

    pub fn suffix(self) -> &'static str {
        match self {
            Self::Moore | Self::WestAndEast => "",
            Self::Tripod => "HT",
            Self::Hexagonal => "H",
            Self::VonNeumann => "V",
        }
    }
}

/// For each arrangement, whether the centre is alive next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Table([u64; 8]);

impl Table {
    pub const ALL_ALIVE: usize = 511;

    /// The offset from the centre of each bit of an arrangement, with that bit.
    pub fn offsets() -> impl Iterator<Item = (i64, i64, usize)> {
        (0..9).map(|index| (index % 3 - 1, index / 3 - 1, 256 >> index))
    }

    pub fn from_fn(lives: impl Fn(usize) -> bool) -> Self {
        let mut words = [0; 8];
        for cells in 0..512 {
            words[cells / 64] |= (lives(cells) as u64) << (cells % 64);
        }
        Self(words)
    }

    pub fn bits(&self) -> [u64; 8] {
        self.0
    }

    pub fn get(&self, cells: usize) -> bool {
        self.0[cells / 64] >> (cells % 64) & 1 == 1
    }

    /// The counts for birth and for survival, as bit sets, if the count alone decides.
    pub fn counts(&self, neighbourhood: Neighbourhood) -> Option<[u16; 2]> {
        let place =
            |cells: usize| ((cells & CENTRE != 0) as usize, (cells & neighbourhood.mask()).count_ones());
        let mut counts = [0; 2];
        for (alive, count) in (0..512).filter(|&cells| self.get(cells)).map(place) {
            counts[alive] |= 1 << count;
        }
        let by_count = Self::from_fn(|cells| {
            let (alive, count) = place(cells);
            counts[alive] >> count & 1 == 1
        });
        (by_count == *self).then_some(counts)
    }
}
