//! Surprise me: a random rule that is worth watching.
//!
//! A family is drawn first, so that those with few good rules are not crowded out. Its candidates are run on a small
//! soup, and judged by their [`activity`]: too little is a board that has died or frozen, and too much is noise. One
//! that passes must not be seen to have settled, and must then do the same on a second soup.

use super::start::World;
use crate::analysis::{Fate, Limits, fate, later};
use crate::base::error::Result;
use crate::base::geometry::Rect;
use crate::base::job::{Pacer, at_once};
use crate::engine::DEFAULT_MEMORY_CAP;
use crate::pattern::{Cells, Document};
use crate::rule::{Conditions, Neighbourhood};
use fastrand::Rng;
use std::ops::RangeInclusive;

/// A multiple of the short periods.
pub const LAG: u64 = 60;
/// The activity that is wanted, by generation. The early looks only save time.
const WANTED: [(u64, RangeInclusive<f64>); 4] =
    [(60, 0.1..=1.0), (150, 0.1..=0.85), (330, 0.1..=0.6), (600, 0.1..=0.55)];
/// Then it goes on among the Generations rules, which are the quickest to try and the likeliest to be good.
const TRIES_IN_A_FAMILY: usize = 30;
/// Rules to vary by their shapes, as their birth and survival.
const PARENTS: [(&str, &str); 5] =
    [("3", "23"), ("3678", "34678"), ("2-a", "12"), ("35678", "5678"), ("368", "245")];
/// Enough to know a field of slow oscillators and ships for what it is.
const BRIEFLY: Limits = Limits { generations: 120, work: 300_000, ..Limits::IDENTIFY };

/// The share of a finite grid's 4×4 blocks in which two boards differ by three cells or more. Fewer are only a twinkle.
pub fn activity(before: &Document, after: &Document) -> f64 {
    let area = before.rule.finite_grid().map_or(Rect::centred(1, 1), |grid| grid.rect());
    let (width, height) = (area.width as usize, area.height as usize);
    let mut differences = vec![0; width * height];
    for board in [before, after] {
        board.pattern.each_cell(area, &mut |x, y, state| {
            differences[(y - area.y) as usize * width + (x - area.x) as usize] ^= state
        });
    }
    let mut blocks = vec![0u8; width.div_ceil(4) * height.div_ceil(4)];
    for at in (0..width * height).filter(|&at| differences[at] != 0) {
        blocks[at / width / 4 * width.div_ceil(4) + at % width / 4] += 1;
    }
    blocks.iter().filter(|&&cells| cells >= 3).count() as f64 / blocks.len() as f64
}

fn digits(counts: RangeInclusive<u32>, percent: u32, random: &mut Rng) -> String {
    counts.filter(|_| random.u32(..100) < percent).map(|count| count.to_string()).collect()
}

fn by_counts(random: &mut Rng) -> String {
    format!("B3{}/S{}", digits(4..=8, 40, random), digits(0..=8, 45, random))
}

fn with_ages(random: &mut Rng) -> String {
    format!("{}/{}/{}", digits(0..=8, 35, random), digits(2..=8, 40, random), 3 + random.u32(..5).pow(2))
}

/// A rule with a tenth to a quarter of its shapes switched, and now and then with ages.
fn mutated((birth, survival): (&str, &str), around: Neighbourhood, random: &mut Rng) -> Result<String> {
    let mut sides = [Conditions::parse(birth, around)?, Conditions::parse(survival, around)?];
    let letters = |count| sides[0].samples(count).filter_map(move |(letter, _)| Some((count, letter?)));
    let shapes: Vec<_> = (2..around.size() as usize).flat_map(letters).collect();
    for _ in 0..random.usize(shapes.len() / 5..=shapes.len() / 2) {
        let (count, letter) = shapes[random.usize(..shapes.len())];
        sides[random.usize(..2)].switch(count, Some(letter))?;
    }
    let ages = ["", "", "/3", "/5"][random.usize(..4)];
    Ok(format!("B{}/S{}{ages}{}", sides[0].spelling(), sides[1].spelling(), around.suffix()))
}

fn over_a_range(random: &mut Rng) -> String {
    let range = random.u32(2..=5);
    let (cells, states) = ((2 * range + 1).pow(2), [0, 0, 3, 5][random.usize(..4)]);
    let mut share = |percents| cells * random.u32(percents) / 100;
    let (birth, survival) = (share(24..=34), share(20..=34));
    let (last_birth, last_survival) = (birth + share(4..=22), survival + share(12..=30));
    format!("R{range},C{states},M1,S{survival}..{last_survival},B{birth}..{last_birth},NM")
}

async fn is_worth_watching(world: &World, seed: u64, pacer: &Pacer) -> Result<bool> {
    let (rule, start) = world.read()?;
    if rule.name().is_some() {
        return Ok(false);
    }
    let side = start.side.max(64);
    let mut board = start.document(&rule, (side, side), seed)?;
    for (generation, wanted) in WANTED {
        let before = later(&board, generation - LAG - board.generation, pacer).await?;
        board = later(&before, LAG, pacer).await?;
        if !wanted.contains(&activity(&before, &board)) {
            return Ok(false);
        }
    }
    Ok(matches!(fate(&board, BRIEFLY, pacer).await?, Fate::Undecided(_)))
}

pub fn surprise(seed: u64) -> Result<World> {
    let mut random = Rng::with_seed(seed);
    let (family, parent) = (random.u32(..10), PARENTS[random.usize(..PARENTS.len())]);
    let mut tries = 0;
    loop {
        tries += 1;
        let rule = match family {
            _ if tries > TRIES_IN_A_FAMILY => with_ages(&mut random),
            0..2 => by_counts(&mut random),
            2..7 => mutated(parent, Neighbourhood::Moore, &mut random)?,
            7 => mutated(("2o", "2m34"), Neighbourhood::Hexagonal, &mut random)?,
            _ => over_a_range(&mut random),
        };
        let world = World { rule, percent: Some(5 * random.u32(4..=11)) };
        let mut passes = || {
            let seed = random.u64(..);
            at_once(DEFAULT_MEMORY_CAP, async |pacer| is_worth_watching(&world, seed, pacer).await)
        };
        if passes()? && passes()? {
            return Ok(World { rule: world.read()?.0.spelling().to_owned(), ..world });
        }
    }
}
