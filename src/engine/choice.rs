//! Chooses between tiles and HashLife, from the work that each is seen to take.
//!
//! What tiles cost is predictable: the same for each generation. What HashLife costs can only be found
//! by trying, and it starts slowly. So HashLife gets an allowance to lose: a share of the work that is done
//! and to come. The share is tiny in chaos, and large once the tiles are seen to repeat themselves. HashLife
//! runs until it has fallen behind tiles by that much, and tries again when the allowance has grown. The
//! generations that it makes in a trial count like any others.
//!
//! `npm run bench:fit` shows what halving or doubling each number of [`Tuning`] does to the counted work.

use super::work::WorkDone;

/// Growth is believed only after this much work.
const WORK_TO_SEE_GROWTH: f64 = 1e4;
/// Work further ahead than this, some seconds' worth, adds nothing to the allowance.
const HORIZON: f64 = 1e8;
/// What a guess may cost at most, when nothing is seen to repeat: about 60 ms.
const MOST_ON_CHANCE: f64 = 1e6;
/// The work to move one tile from one engine to the other.
const MOVE_WORK: f64 = 40.0;

/// The numbers that are fitted, and do not follow from what things cost.
#[derive(Clone, Copy)]
pub struct Tuning {
    /// The share of the work that HashLife may lose, in chaos, and besides that when all repeats.
    pub share_in_chaos: f64,
    pub share_in_repetition: f64,
    /// The same of the work so far. Many short runs have no forecast, and may not suit HashLife however they repeat.
    pub most_of_work: f64,
    /// HashLife must learn what was new to the tiles, at this many times the work. A trial with less would fail.
    pub cost_of_learning: f64,
    /// A shorter trial would show nothing. It is for at least 16 tiles.
    pub trial_for_each_tile: f64,
}

impl Default for Tuning {
    fn default() -> Self {
        Self {
            share_in_chaos: 0.015,
            share_in_repetition: 0.7,
            most_of_work: 0.15,
            cost_of_learning: 10.0,
            trial_for_each_tile: 160.0,
        }
    }
}

#[derive(Default)]
pub struct Choice {
    pub tuning: Tuning,
    work: f64,
    /// How far HashLife has fallen behind tiles, over all its trials.
    lost: f64,
    /// The work of a generation on tiles, for each tile there is.
    activity: f64,
    tiles: f64,
    /// The share of squares that have been met before.
    repetition: f64,
    /// HashLife's generations since the tiles were counted.
    generations: f64,
    /// All the generations so far, and what they took or would have taken on tiles.
    elapsed: f64,
    elapsed_on_tiles: f64,
}

impl Choice {
    pub fn new(tiles: u64, work_per_tile: u64, repetition: f64) -> Self {
        Self { tiles: tiles as f64, activity: work_per_tile as f64, repetition, ..Self::default() }
    }

    fn generation_on_tiles(&self) -> f64 {
        1.0 + self.activity * self.tiles
    }

    /// What tiles would need for the generations that are left. If the total so far is `t^p`, then the
    /// latest generation took `p` times the average, which tells how fast the pattern grows.
    fn forecast(&self, left: f64) -> f64 {
        let power = (self.generation_on_tiles() * self.elapsed / self.elapsed_on_tiles).min(3.0);
        if self.work < WORK_TO_SEE_GROWTH || self.elapsed == 0.0 || power <= 1.0 {
            return self.generation_on_tiles() * left;
        }
        self.elapsed_on_tiles * ((1.0 + left / self.elapsed).powf(power) - 1.0)
    }

    fn allowance(&self, left: u64) -> f64 {
        let Tuning { share_in_chaos, share_in_repetition, most_of_work, .. } = self.tuning;
        let (promise, forecast) = (share_in_repetition * self.repetition.powi(6), self.forecast(left as f64));
        let of_work = (share_in_chaos + promise).min(most_of_work) * self.work;
        of_work + (share_in_chaos * forecast).min(MOST_ON_CHANCE) + promise * forecast.min(HORIZON)
            - self.lost
    }

    pub fn ran_tiles(&mut self, progress: WorkDone, tiles: usize, repetition: f64) {
        self.work += progress.work as f64;
        self.elapsed += progress.generations as f64;
        self.elapsed_on_tiles += progress.work as f64;
        (self.tiles, self.repetition) = (tiles as f64, repetition);
        self.activity = progress.work as f64 / progress.generations.max(1) as f64 / self.tiles.max(1.0);
    }

    pub fn ran_hashlife(&mut self, progress: WorkDone) {
        self.work += progress.work as f64;
        self.generations += progress.generations as f64;
        let on_tiles = progress.generations as f64 * self.generation_on_tiles();
        self.elapsed += progress.generations as f64;
        self.elapsed_on_tiles += on_tiles;
        self.settle(progress.work as f64 - on_tiles);
    }

    /// Gains repay losses but are not saved up, or an early lead would excuse any later slowness.
    fn settle(&mut self, loss: f64) {
        self.lost = (self.lost + loss).max(0.0);
    }

    pub fn moved(&mut self) {
        self.lost += self.tiles * MOVE_WORK;
        self.generations = 0.0;
    }

    fn shortest_trial(&self) -> f64 {
        self.tiles.max(16.0) * self.tuning.trial_for_each_tile
    }

    /// Each trial gets at least half as much as all the earlier ones lost, so that there are few.
    pub fn should_try_hashlife(&self, left: u64) -> bool {
        // The tiles may overlook a repetition, so learning is never taken to cost more than a few guesses.
        let to_learn =
            (self.work * (1.0 - self.repetition) * self.tuning.cost_of_learning).min(5.0 * MOST_ON_CHANCE);
        let least = to_learn.max(self.shortest_trial()).max(self.lost / 2.0);
        left > 0 && self.allowance(left) > least
    }

    /// A step of `under_way` generations may still win, so it is counted as done.
    pub fn hashlife_is_behind(&self, left: u64, under_way: u64) -> bool {
        // Also with few tiles, or it would give up before it has warmed to its work.
        let to_move_back = self.tiles.max(500.0) * MOVE_WORK;
        self.allowance(left) + under_way as f64 * self.generation_on_tiles() + to_move_back < 0.0
    }

    /// Corrects the account for a pattern that has grown or shrunk under HashLife.
    pub fn recount(&mut self, tiles: u64) {
        let growth = tiles as f64 - self.tiles;
        self.settle(-(growth * self.activity * self.generations / 2.0).max(0.0));
        (self.tiles, self.generations) = (tiles as f64, 0.0);
    }

    /// Tiles are no option for now, so HashLife's losses are written off.
    pub fn forgive(&mut self) {
        self.lost = 0.0;
    }
}
