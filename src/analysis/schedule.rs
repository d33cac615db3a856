//! When a board is worth a closer look. Each kind of look comes less often as the board ages, so that all of them
//! together cost about as much as running it. No answer depends on this, only how soon it is found.

use super::trend::Trend;

/// After a short census, the engine does at least this much work for each cell before the next.
const WORK_FOR_A_CELL: u64 = 2;
const FEWEST_SAMPLES_OF_A_TREND: usize = 24;
/// If the samples show nothing, a long look comes at this age, and each next one at four times the age.
pub const FIRST_OVERDUE: u64 = 4096;

pub enum Hint {
    Nothing,
    /// The last few populations are equal.
    Calm,
    /// The populations repeat.
    Periodic,
    Growing(Trend),
    /// The populations show nothing, but many periods together, or slow ships, would not show yet.
    Overdue,
}

#[derive(Default)]
pub struct Schedule {
    /// In the engine's work.
    next_calm: u64,
    /// In generations watched.
    next_trend: u64,
    last_overdue: u64,
    meeting: u64,
}

impl Schedule {
    /// Objects are known to fly towards each other until then, so a steady population means nothing.
    pub fn wait_until(&mut self, watched: u64) {
        self.meeting = watched;
    }

    pub fn hint(&mut self, populations: &[u128], watched: u64, work: u64, is_last: bool) -> Hint {
        let is_overdue = is_last || watched >= FIRST_OVERDUE.max(4 * self.last_overdue);
        if is_overdue {
            self.last_overdue = watched;
        }
        if populations.len() >= FEWEST_SAMPLES_OF_A_TREND && (is_overdue || watched >= self.next_trend) {
            self.next_trend = watched + watched / 4;
            if let Some(trend) = Trend::of(populations).filter(|trend| trend.gain >= 0) {
                self.next_trend = 2 * watched;
                return if trend.gain > 0 { Hint::Growing(trend) } else { Hint::Periodic };
            }
        }
        if is_overdue {
            return Hint::Overdue;
        }
        // A board that sleeps costs the engine nothing.
        let work = work + watched;
        let population = populations[populations.len() - 1];
        if watched < self.meeting
            || work < self.next_calm
            || populations.iter().rev().take(3).any(|&earlier| earlier != population)
        {
            return Hint::Nothing;
        }
        self.next_calm = (work + work / 16).saturating_add(WORK_FOR_A_CELL * population.min(1 << 32) as u64);
        Hint::Calm
    }
}
