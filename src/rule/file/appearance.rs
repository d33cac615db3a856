//! How the states look and what they are called. Lines that make no sense are skipped, as in Golly: looks
//! never stop a rule from running.

use super::icons::{self, Icons};
use super::sections::{find, words};

const GROUND: u32 = 0x303030;
const RED: [u32; 3] = [255, 0, 0];
const YELLOW: [u32; 3] = [255, 255, 0];

/// The `@COLORS`, `@NAMES` and `@ICONS` of a rule.
#[derive(Debug)]
pub struct Appearance {
    /// 0xRRGGBB for every state, defaults filled in.
    pub colours: Vec<u32>,
    /// One for every state; empty where there is none.
    pub names: Vec<String>,
    /// For the sizes given, smallest first.
    pub icons: Vec<Icons>,
}

impl Appearance {
    pub(super) fn read(text: &str, states: usize) -> Self {
        let body = |heading| find(text, heading).map_or("", |section| section.body);
        let colours = colours(body("@COLORS"), states);
        let icons = icons::read(body("@ICONS"), &colours);
        Self { colours, names: names(body("@NAMES"), states), icons }
    }
}

fn colours(body: &str, states: usize) -> Vec<u32> {
    let mut colours = vec![GROUND; states];
    ramp(&mut colours[1..], RED, YELLOW);
    for line in body.lines() {
        let line = line.split('#').next().unwrap_or_default();
        let numbers: Vec<u32> = words(line).map_while(|word| word.parse().ok()).take(6).collect();
        match numbers[..] {
            [r, g, b, to_r, to_g, to_b] => ramp(&mut colours[1..], [r, g, b], [to_r, to_g, to_b]),
            [state, r, g, b, ..] if (state as usize) < states => {
                colours[state as usize] = u32::from_be_bytes([0, r as u8, g as u8, b as u8]);
            }
            _ => {}
        }
    }
    colours
}

fn ramp(colours: &mut [u32], from: [u32; 3], to: [u32; 3]) {
    let last = (colours.len() as u32 - 1).max(1);
    for (step, colour) in (0..).zip(colours) {
        let mix = |part: usize| (from[part] % 256 * (last - step) + to[part] % 256 * step + last / 2) / last;
        *colour = mix(0) << 16 | mix(1) << 8 | mix(2);
    }
}

fn names(body: &str, states: usize) -> Vec<String> {
    let mut names = vec![String::new(); states];
    for (state, name) in body.lines().filter_map(|line| line.trim().split_once(char::is_whitespace)) {
        if let Some(slot) = state.parse::<u32>().ok().and_then(|state| names.get_mut(state as usize)) {
            *slot = name.trim().to_owned();
        }
    }
    names
}
