//! Population over time, in a fixed number of samples.

const MOST_SAMPLES: usize = 600;

#[derive(Clone, Default)]
pub struct Plot {
    /// Generation and population, in order. The last is always the latest, however close to the one before.
    samples: Vec<(u64, f64)>,
    /// The fewest generations between two kept samples.
    spacing: u64,
}

impl Plot {
    pub const BYTES: usize = MOST_SAMPLES * 16;

    pub fn samples(&self) -> &[(u64, f64)] {
        &self.samples
    }

    /// Takes a generation that is later than all before; others are known already.
    pub fn record(&mut self, generation: u64, population: u128) {
        match self.samples[..] {
            [.., last] if last.0 >= generation => return,
            [.., before, last] if last.0 - before.0 < self.spacing => drop(self.samples.pop()),
            _ => {}
        }
        if self.samples.len() == MOST_SAMPLES {
            self.spacing = (generation - self.samples[0].0) / (MOST_SAMPLES as u64 / 2);
            let mut is_kept = false;
            self.samples.retain(|_| {
                is_kept = !is_kept;
                is_kept
            });
        }
        self.samples.push((generation, population as f64));
    }

    pub fn forget_from(&mut self, generation: u64) {
        self.samples.retain(|sample| sample.0 < generation);
        self.spacing = self.spacing.min(
            (generation - self.samples.first().map_or(generation, |first| first.0)) / MOST_SAMPLES as u64,
        );
    }
}
