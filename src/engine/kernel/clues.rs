//! Facts about a cell's neighbours that tell most of Hensel's shapes apart.
//!
//! With these as inputs, beside the nine cells, a usual isotropic rule needs a fifth of the switches. They
//! were picked by a search for the least work over two dozen rules. Any choice gives correct results.

use super::counting::{TwoBits, add_three, add_two};
use super::wiring::pass;
use super::word::Bits;

pub const CLUES: usize = 12;

/// The bits of the sum of two counts from 0 to 2.
fn add_pairs<B: Bits>(a: TwoBits<B>, b: TwoBits<B>) -> [B; 3] {
    let (low, high) = (add_two(a.ones, b.ones), add_two(a.twos, b.twos));
    [low.ones, high.ones | low.twos, high.twos]
}

pub fn clues<B: Bits>([nw, ne, sw, se]: [B; 4], [north, west, east, south]: [B; 4]) -> [B; CLUES] {
    let (top, bottom) = (add_two(nw, ne), add_two(sw, se));
    let (upright, across) = (add_two(north, south), add_two(west, east));
    let (corners, edges) = (add_pairs(top, bottom), add_pairs(upright, across));
    let low = add_two(corners[0], edges[0]);
    let middle = add_three(corners[1], edges[1], low.twos);
    let fours = middle.twos ^ corners[2] ^ edges[2];
    let two_or_three = middle.ones ^ middle.ones & fours;

    let edges_make_a_bend = upright.ones & across.ones;
    let edges_are_lopsided = upright.ones | across.ones;
    let corners_share_a_side = (nw ^ se) & (ne ^ sw);
    let touch_oddly = north & top.ones ^ south & bottom.ones ^ west & (nw ^ sw) ^ east & (ne ^ se);
    let corner_beside_edges = pass(south, pass(east, nw, ne), pass(east, sw, se));
    [
        low.ones,
        middle.ones,
        fours,
        two_or_three,
        edges[0],
        edges[1],
        corners[1],
        edges_make_a_bend,
        edges_are_lopsided,
        corners_share_a_side,
        touch_oddly,
        corner_beside_edges,
    ]
}
