//! Finds the lag after which a population has changed by the same amount, again and again.
//!
//! A trend only suggests where to look. It proves nothing.

/// A trend must have held for this share of the populations, and for a whole period.
const SHARE_HELD: usize = 4;

pub struct Trend {
    pub period: u64,
    /// From the last population to the one a period later. It is 0 for a board that has settled.
    pub gain: i128,
    /// The index of the first population that follows the trend.
    pub since: u64,
    /// The last two periods of populations.
    recent: Vec<u128>,
}

impl Trend {
    /// The one with the least period.
    pub fn of(populations: &[u128]) -> Option<Self> {
        let length = populations.len();
        (1..=length / SHARE_HELD).find_map(|period| {
            let gain_at = |at: usize| populations[at].wrapping_sub(populations[at - period]) as i128;
            let held =
                (2 * period..length).rev().take_while(|&at| gain_at(at) == gain_at(at - period)).count();
            (held >= length / SHARE_HELD).then(|| Self {
                period: period as u64,
                gain: gain_at(length - 1),
                since: (length - held - 2 * period) as u64,
                recent: populations[length - 2 * period..].to_vec(),
            })
        })
    }

    /// Catagolue's code for linear growth: the period, the least period of the gains, and the first three
    /// moments of the population's changes over that.
    pub fn apgcode(&self) -> String {
        let period = self.period as usize;
        let change = |at: usize, lag: usize| self.recent[at + lag].wrapping_sub(self.recent[at]) as i128;
        let repeats =
            |&lag: &usize| (0..period).all(|at| change(at, period) == change((at + lag) % period, period));
        let lag = (1..period).find(repeats).unwrap_or(period);
        let moment = |power: u32| {
            (0..period).fold(0i64, |sum, at| sum.wrapping_add((change(at, lag) as i64).wrapping_pow(power)))
        };
        let digest = md5::compute(format!("{}#{}", moment(2), moment(3)));
        format!("yl{period}_{lag}_{}_{digest:x}", moment(1))
    }
}
