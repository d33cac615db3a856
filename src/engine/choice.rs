//! Chooses between tiles and HashLife, from the work that each is seen to take.
//!
//! What tiles cost is predictable: the same for each generation. What HashLife costs can only be found
//! by trying, and it starts slowly. So HashLife gets an allowance to lose: a share of the work that is done
//! and to come. The share is tiny in chaos, and large once the tiles are seen to repeat themselves. HashLife
//! runs until it has fallen behind tiles by that much, and tries again when the allowance has grown. The
//! generations that it makes in a trial count like any others.
//!
//! The constants were fitted to 58 soups, methuselahs, guns, puffers and circuits.

use super::work::Progress;

const SHARE_IN_CHAOS: f64 = 0.015;
const SHARE_IN_REPETITION: f64 = 0.7;
/// Many short runs have no forecast to speak of, and may not suit HashLife however they repeat.
const MOST_OF_WORK: f64 = 0.15;
/// Work further ahead than this, some seconds' worth, adds nothing to the allowance.
const HORIZON: f64 = 1e8;
/// The most that a forecast gives with no sign of repetition: about 60 ms.
const MOST_ON_CHANCE: f64 = 1e6;
/// Growth is believed only after this much work.
const WORK_TO_SEE_GROWTH: f64 = 1e4;
/// HashLife must learn what was new to the tiles, at this many times the work. A trial with less would fail.
const COST_OF_LEARNING: f64 = 14.0;
/// A shorter trial would show nothing.
const SHORTEST_TRIAL: f64 = 5e3;
const TRIAL_FOR_EACH_TILE: f64 = 320.0;
/// The most that learning is taken to cost, in case the tiles overlook a repetition.
const LONG_TRIAL: f64 = 5e6;
/// The work to move one tile from one engine to the other.
const MOVE_WORK: f64 = 40.0;
const LEAST_MOVE_WORK: f64 = 2e4;

#[derive(Default)]
pub struct Choice {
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
        let (promise, forecast) = (SHARE_IN_REPETITION * self.repetition.powi(6), self.forecast(left as f64));
        let of_work = (SHARE_IN_CHAOS + promise).min(MOST_OF_WORK) * self.work;
        of_work + (SHARE_IN_CHAOS * forecast).min(MOST_ON_CHANCE) + promise * forecast.min(HORIZON)
            - self.lost
    }

    pub fn ran_tiles(&mut self, progress: Progress, tiles: usize, repetition: f64) {
        self.work += progress.work as f64;
        self.elapsed += progress.generations as f64;
        self.elapsed_on_tiles += progress.work as f64;
        (self.tiles, self.repetition) = (tiles as f64, repetition);
        self.activity = progress.work as f64 / progress.generations.max(1) as f64 / self.tiles.max(1.0);
    }

    pub fn ran_hashlife(&mut self, progress: Progress) {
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

    /// Each trial gets at least half as much as all the earlier ones lost, so that there are few.
    pub fn should_try_hashlife(&self, left: u64) -> bool {
        let to_learn = (self.work * (1.0 - self.repetition) * COST_OF_LEARNING).min(LONG_TRIAL);
        let least = to_learn.max(SHORTEST_TRIAL).max(self.tiles * TRIAL_FOR_EACH_TILE).max(self.lost / 2.0);
        left > 0 && self.allowance(left) > least
    }

    /// A step of `under_way` generations may still win, so it is counted as done.
    pub fn hashlife_is_behind(&self, left: u64, under_way: u64) -> bool {
        let to_move_back = LEAST_MOVE_WORK + self.tiles * MOVE_WORK;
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
