//! What a pattern is: its kind, period and motion.

/// What a pattern is, or becomes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Kind {
    /// It never changes.
    StillLife,
    /// It comes back in the same place.
    Oscillator,
    /// It comes back somewhere else.
    Spaceship,
    /// No cell is left.
    Dies,
    /// It did none of these in the generations tried.
    #[default]
    Unknown,
}

impl Kind {
    /// The kind as JavaScript sees it.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::StillLife => "still life",
            Self::Oscillator => "oscillator",
            Self::Spaceship => "spaceship",
            Self::Dies => "dies",
            Self::Unknown => "unknown",
        }
    }
}

/// The result of [`crate::Universe::identify`].
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Identity {
    /// What it is, or becomes.
    pub kind: Kind,
    /// The generations until it comes back, or 0 if it does not.
    pub period: u64,
    /// How far right it moves in a period.
    pub dx: i64,
    /// How far down it moves in a period.
    pub dy: i64,
    /// The generations before it first repeats itself or is gone: 0 if it is that already.
    pub after: u64,
    /// The name of a well-known object.
    pub name: Option<&'static str>,
}

#[cfg(feature = "page")]
impl Identity {
    /// Such as "spaceship, c/4 diagonal, period 4".
    pub(crate) fn description(&self) -> String {
        let (far, near) = (
            self.dx.unsigned_abs().max(self.dy.unsigned_abs()),
            self.dx.unsigned_abs().min(self.dy.unsigned_abs()),
        );
        let period = self.period;
        match self.kind {
            Kind::Oscillator => format!("oscillator, period {period}"),
            Kind::Spaceship => {
                format!("spaceship, {}, period {period}", crate::library::speed(far, near, period))
            }
            kind => kind.as_str().to_owned(),
        }
    }

    /// Such as "down and right", for a spaceship.
    pub(crate) fn heading(&self) -> String {
        let word =
            |distance: i64, words: [&'static str; 2]| (distance != 0).then(|| words[(distance > 0) as usize]);
        [word(self.dy, ["up", "down"]), word(self.dx, ["left", "right"])]
            .into_iter()
            .flatten()
            .collect::<Vec<_>>()
            .join(" and ")
    }
}
