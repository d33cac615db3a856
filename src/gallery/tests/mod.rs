//! Proves what the catalogue says. When a methuselah settles, and that each periodic entry counts as one
//! object in a census, are proved with the analysis.

mod behaviours;
mod board;
mod sentences;

use crate::gallery::{Entry, entries, find};
use std::collections::BTreeSet;

#[test]
fn the_catalogue_suits_a_gallery() {
    let catalogue = include_str!("../catalogue.txt");
    assert!(catalogue.len() < 45_000 && catalogue.lines().all(|line| line.len() <= 1500));
    assert!(entries().map(|entry| entry.group).collect::<BTreeSet<_>>().len() <= 9);
    for entry in entries() {
        assert_eq!(find(entry.name).unwrap().cells, entry.cells, "{} is named twice", entry.name);
        assert_eq!(entry.group == "Other rule", entry.rule != "B3/S23", "{}", entry.name);
    }
    for word in ["snark", "herschel", "breeder", "eater", "reflector", "spacefiller", "collision"] {
        let text = |entry: Entry| [entry.name, entry.group, entry.sentence].join(" ").to_lowercase();
        assert!(entries().any(|entry| text(entry).contains(word)), "{word}");
    }
}

#[test]
fn claims_are_put_in_words() {
    for (name, claim) in [
        ("Gosper glider gun", "fires gliders, period 30"),
        ("Time bomb", "c/12 diagonal, period 384"),
        ("Max", "grows quadratically"),
        ("Cheshire cat", "block at generation 7"),
        ("Replicator", "2 copies at generation 12"),
        ("Killer toads", "eats a heavyweight spaceship"),
        ("Snark", "turns a glider by 90°"),
        ("R64 conduit", "delivers a Herschel at generation 64"),
    ] {
        assert_eq!(find(name).unwrap().behaviour().claim(), claim);
    }
}
