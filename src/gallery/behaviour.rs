//! What the catalogue claims of each pattern, and that claim in words.

/// What a pattern is claimed to do.
#[derive(Clone, Copy, Debug)]
pub enum Behaviour {
    Still,
    Oscillates {
        period: u32,
    },
    /// The longer distance comes first.
    Moves {
        period: u32,
        distance: (u32, u32),
    },
    /// A gun, which stays where it is and sends out this ship.
    Fires {
        period: u32,
        ship: &'static str,
    },
    /// It grows for ever behind an engine that travels like this.
    Grows {
        period: u32,
        distance: (u32, u32),
    },
    GrowsQuadratically,
    Lasts {
        generations: u32,
    },
    Vanishes {
        generations: u32,
    },
    /// It ends as this entry, and nothing else.
    Becomes {
        generations: u32,
        object: &'static str,
    },
    Replicates {
        generations: u32,
        copies: u32,
    },
    /// It comes with a ship, which it destroys at no cost to itself.
    Eats {
        ship: &'static str,
    },
    /// It comes with a glider, which it turns at no cost to itself.
    Reflects {
        degrees: u32,
    },
    /// It has this many cells then. For rules whose patterns only ever grow.
    Reaches {
        generations: u32,
        cells: u32,
    },
    /// Still lifes that turn a signal into a Herschel somewhere else, and recover.
    Conducts {
        generations: u32,
    },
}

impl Behaviour {
    /// A verb, its numbers, and for some verbs a name.
    pub fn parse(text: &'static str) -> Option<Self> {
        let (verb, mut rest) = first_word(text);
        let mut number = || {
            let word;
            (word, rest) = first_word(rest);
            word.parse().ok()
        };
        Some(match verb {
            "still" => Self::Still,
            "oscillates" => Self::Oscillates { period: number()? },
            "moves" => Self::Moves { period: number()?, distance: (number()?, number()?) },
            "fires" => Self::Fires { period: number()?, ship: rest },
            "grows-quadratically" => Self::GrowsQuadratically,
            "grows" => Self::Grows { period: number()?, distance: (number()?, number()?) },
            "lasts" => Self::Lasts { generations: number()? },
            "vanishes" => Self::Vanishes { generations: number()? },
            "becomes" => Self::Becomes { generations: number()?, object: rest },
            "replicates" => Self::Replicates { generations: number()?, copies: number()? },
            "reaches" => Self::Reaches { generations: number()?, cells: number()? },
            "eats" => Self::Eats { ship: rest },
            "reflects" => Self::Reflects { degrees: number()? },
            "conducts" => Self::Conducts { generations: number()? },
            _ => return None,
        })
    }

    /// The behaviour in a few words.
    pub fn claim(self) -> String {
        match self {
            Self::Still => "never changes".to_owned(),
            Self::Oscillates { period } => format!("period {period}"),
            Self::Moves { period, distance: (far, near) } | Self::Grows { period, distance: (far, near) } => {
                format!("{}, period {period}", speed(far as u64, near as u64, period as u64))
            }
            Self::Fires { period, ship } => {
                format!("fires {}s, period {period}", ship.to_ascii_lowercase())
            }
            Self::GrowsQuadratically => "grows quadratically".to_owned(),
            Self::Lasts { generations } => format!("settles at generation {generations}"),
            Self::Vanishes { generations } => format!("gone at generation {generations}"),
            Self::Becomes { generations, object } => {
                format!("{} at generation {generations}", object.to_ascii_lowercase())
            }
            Self::Replicates { generations, copies } => {
                format!("{copies} copies at generation {generations}")
            }
            Self::Reaches { generations, cells } => format!("{cells} cells at generation {generations}"),
            Self::Eats { ship } => format!("eats a {}", ship.to_ascii_lowercase()),
            Self::Reflects { degrees } => format!("turns a glider by {degrees}°"),
            Self::Conducts { generations } => format!("delivers a Herschel at generation {generations}"),
        }
    }
}

fn first_word(text: &str) -> (&str, &str) {
    text.split_once(' ').unwrap_or((text, ""))
}

/// A spaceship's speed as Life people write it, such as "c/4 diagonal"; c is a cell a generation.
pub fn speed(far: u64, near: u64, period: u64) -> String {
    if near != 0 && near != far {
        return format!("({far},{near})c/{period} oblique");
    }
    let common = num_integer::gcd(far, period);
    let cells = if far == common { String::new() } else { (far / common).to_string() };
    let generations = if period == common { String::new() } else { format!("/{}", period / common) };
    format!("{cells}c{generations} {}", if near == 0 { "orthogonal" } else { "diagonal" })
}
