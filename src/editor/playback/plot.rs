//! Population over time, in a bounded number of samples.
//!
//! When there are too many, time is cut into equal stretches, and each keeps its lowest and its highest
//! sample. So no peak is ever lost.

const MOST_SAMPLES: usize = 900;
const STRETCHES: u64 = 300;

type Sample = (u64, f64);

#[derive(Clone, Default)]
pub struct Plot {
    /// Generation and population, in order.
    samples: Vec<Sample>,
    /// Every generation from the first sample's to this one has been counted.
    counted_to: u64,
    is_thinned: bool,
}

impl Plot {
    pub const BYTES: usize = MOST_SAMPLES * size_of::<Sample>();

    pub fn samples(&self) -> &[Sample] {
        &self.samples
    }

    pub fn counted_to(&self) -> u64 {
        self.counted_to
    }

    pub fn record(&mut self, generation: u64, population: u128) {
        if self.samples.is_empty() || self.counted_to.checked_add(1) == Some(generation) {
            self.counted_to = generation;
        }
        if let Err(place) = self.samples.binary_search_by_key(&generation, |sample| sample.0) {
            self.samples.insert(place, (generation, population as f64));
        }
        if self.samples.len() > MOST_SAMPLES {
            self.thin();
        }
    }

    fn thin(&mut self) {
        let [first, .., last] = self.samples[..] else { return };
        let stretch_of = |sample: &Sample| (sample.0 - first.0) / (last.0 - first.0).div_ceil(STRETCHES);
        let by_population = |a: &&Sample, b: &&Sample| a.1.total_cmp(&b.1);
        let mut kept = vec![first];
        for stretch in self.samples.chunk_by(|a, b| stretch_of(a) == stretch_of(b)) {
            let extremes = [stretch.iter().min_by(by_population), stretch.iter().max_by(by_population)];
            kept.extend(stretch.iter().filter(|&sample| extremes.contains(&Some(sample))));
        }
        kept.push(last);
        kept.dedup();
        (self.samples, self.is_thinned) = (kept, true);
    }

    pub fn forget_from(&mut self, generation: u64) {
        let is_peak_lost = self.is_thinned && self.samples.last().is_some_and(|last| last.0 >= generation);
        self.samples.retain(|sample| sample.0 < generation);
        self.counted_to = self.counted_to.min(generation.saturating_sub(1));
        // A forgotten sample may have stood for higher ones than those that are left.
        if let Some(first) = self.samples.first().filter(|_| is_peak_lost) {
            self.counted_to = first.0;
        }
    }

    pub fn forget_before(&mut self, generation: u64) {
        self.samples.retain(|sample| sample.0 >= generation);
        self.counted_to = self.counted_to.max(generation);
    }
}
