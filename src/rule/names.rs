//! Rules that people know by name.

use std::sync::OnceLock;

pub struct NamedRule {
    pub name: &'static str,
    /// The canonical spelling.
    pub rule: &'static str,
    /// What it does. The rule explorer's presets have this line.
    pub about: &'static str,
}

const fn named(name: &'static str, rule: &'static str, about: &'static str) -> NamedRule {
    NamedRule { name, rule, about }
}

/// A rule's first name here is the one that is shown.
const NAMED_RULES: &[NamedRule] = &[
    named("Life", "B3/S23", "Conway’s original, poised between chaos and order."),
    named("HighLife", "B36/S23", "Much like Life, with a small pattern that copies itself."),
    named("Day & Night", "B3678/S34678", "Live and dead regions behave alike, and blobs slowly merge."),
    named("Seeds", "B2/S", "Every cell dies at once, yet nearly everything explodes."),
    named("Life without Death", "B3/S012345678", "Cells never die, so ink spreads and ladders grow."),
    named("Maze", "B3/S12345", "Grows outward and sets into corridors."),
    named("Replicator", "B1357/S1357", "Every pattern turns into copies of itself."),
    named("2x2", "B36/S125", "Patterns made of 2×2 blocks stay made of them."),
    named("Morley", "B368/S245", "Settles quickly, and has slow spaceships."),
    named("Diamoeba", "B35678/S5678", "Large diamonds with restless edges."),
    named("Anneal", "B4678/S35678", "A twisted majority vote that smooths noise into blobs."),
    named("tlife", "B3/S2-i34q", "A cousin of Life where the neighbours’ shape matters."),
    named("Brian’s Brain", "/2/3", "Cells fire, then rest. Sparks fly everywhere."),
    named("Star Wars", "345/2/4", "Fleets with fading tails, and fixed bases."),
    named("LifeHistory", "LifeHistory", "Life that marks every cell that has been alive."),
    named("LifeSuper", "LifeSuper", "Life with several colours of cell, trails and labels."),
    named("LifeInvestigator", "LifeInvestigator", "Life among fixed cells that kill, feed or catalyse."),
    named("Hex Life", "B2o/S2m34H", "A counterpart of Life on hexagons."),
    named("Bosco’s rule", "R5,C0,M1,S34..58,B34..45,NM", "Larger than Life: each cell sees 120 others."),
    named("Majority", "R4,C0,M1,S41..81,B41..81,NM", "A vote of 81 cells, which melts noise into blobs."),
    named("Rule 30", "W30", "Each row grows from the one above, into chaos."),
    named("Rule 110", "W110", "Rows again, with particles that can compute."),
    named("WireWorld", "WireWorld", "Electrons run along wires that you draw."),
    named("Langton’s Ant", "Langtons-Ant", "An ant turns on each cell, and flips it."),
    named("JvN29", "JvN29", "Von Neumann’s 29 states, for machines that build machines."),
    named("Nobili32", "Nobili32", "The same, with wires that can cross."),
    named("Immigration", "Immigration", "Life in two colours. A newborn takes after most of its parents."),
    named("QuadLife", "QuadLife", "Life in four colours, which compete for the board."),
    named("Conway", "B3/S23", ""),
    named("Conway’s Life", "B3/S23", ""),
    named("Game of Life", "B3/S23", ""),
    named("Conway’s Game of Life", "B3/S23", ""),
    named("34 Life", "B34/S34", ""),
    named("Amoeba", "B357/S1358", ""),
    named("AntiLife", "B0123478/S01234678", ""),
    named("Assimilation", "B345/S4567", ""),
    named("Coagulations", "B378/S235678", ""),
    named("Coral", "B3/S45678", ""),
    named("DotLife", "B3/S023", ""),
    named("DryLife", "B37/S23", ""),
    named("EightLife", "B3/S238", ""),
    named("Flock", "B3/S12", ""),
    named("Fredkin", "B1357/S02468", ""),
    named("Frogs", "12/34/3", "Small hoppers spread from every patch."),
    named("Gnarl", "B1/S1", ""),
    named("HoneyLife", "B38/S238", ""),
    named("Just Friends", "B2-a/S12", ""),
    named("Live Free or Die", "B2/S0", ""),
    named("Long Life", "B345/S5", ""),
    named("LowDeath", "B368/S238", ""),
    named("Mazectric", "B3/S1234", ""),
    named("Move", "B368/S245", ""),
    named("Pedestrian Life", "B38/S23", ""),
    named("Pseudo Life", "B357/S238", ""),
    named("Serviettes", "B234/S", ""),
    named("Stains", "B3678/S235678", ""),
    named("Vote", "B5678/S45678", ""),
    named("Walled Cities", "B45678/S2345", ""),
];

/// MCell's names for Generations and range rules. Beside a pattern, a word such as Snake or Rake is rather its title.
const MCELL_RULES: &[NamedRule] = &[
    named("Banners", "2367/3457/5", ""),
    named("BelZhab", "23/23/8", "Waves and spirals, as in a chemical reaction."),
    named("BelZhab Sediment", "145678/23/8", ""),
    named("Bloomerang", "234/34678/24", "Soft fronts bloom outward, and curl back."),
    named("Bombers", "345/24/25", ""),
    named("Brain 6", "6/246/3", ""),
    named("Burst", "0235678/3468/9", ""),
    named("Burst II", "235678/3468/9", ""),
    named("Caterpillars", "124567/378/4", ""),
    named("Chenille", "05678/24567/6", ""),
    named("Circuit Genesis", "2345/1234/8", ""),
    named("Cooties", "23/2/8", ""),
    named("Ebb & Flow", "012478/36/18", ""),
    named("Ebb & Flow II", "012468/37/18", ""),
    named("Faders", "2/2/25", ""),
    named("Fireworks", "2/13/21", "Every spark bursts into a fading ring."),
    named("Flaming Starbows", "347/23/8", ""),
    named("Frozen Spirals", "356/23/6", ""),
    named("Glisserati", "035678/245678/7", ""),
    named("Glissergy", "035678/245678/5", ""),
    named("Lava", "12345/45678/8", "A hot crust that creeps outward."),
    named("Lines", "012345/458/3", ""),
    named("Living on the Edge", "345/3/6", ""),
    named("Meteor Guns", "01245678/3/8", ""),
    named("Nova", "45678/2478/25", ""),
    named("OrthoGo", "3/2/4", ""),
    named("Prairie on Fire", "345/34/6", ""),
    named("RainZha", "2/23/8", ""),
    named("Rake", "3467/2678/6", ""),
    named("SediMental", "45678/25678/4", ""),
    named("Snake", "03467/25/6", ""),
    named("SoftFreeze", "13458/38/6", ""),
    named("Spirals", "2/234/5", ""),
    named("Sticks", "3456/2/6", ""),
    named("Swirl", "23/34/8", ""),
    named("ThrillGrill", "1234/34/48", ""),
    named("Transers", "345/26/5", ""),
    named("Transers II", "0345/26/6", ""),
    named("Wanderers", "345/34678/5", ""),
    named("Worms", "3467/25/6", ""),
    named("Xtasy", "1456/2356/16", ""),
    named("Bugsmovie", "R10,C0,M1,S123..212,B123..170,NM", "Large, soft bugs crawl about and collide."),
    named("Globe", "R8,C0,M0,S163..223,B74..252,NM", "A square melts into a ball that never stops rippling."),
    named("Waffle", "R7,C0,M1,S100..200,B75..170,NM", "A patch grows into a delicate lattice."),
];

/// Names that LifeViewer gives to other rules.
const OTHER_MEANINGS: [(&str, &str); 2] = [("Hex Life", "B3o/S234mp6H"), ("Majority", "B45678/S5678")];

/// A name, whatever its case and blanks, and whichever sign joins its words.
fn key(name: &str) -> String {
    let spelt_out = name.to_ascii_lowercase().replace('&', "and").replace([' ', '\'', '’'], "");
    // A sign that joins nothing makes another name, as in Conway--.
    let is_joined = spelt_out.split(['-', '_']).all(|word| !word.is_empty());
    if is_joined { spelt_out.replace(['-', '_'], "") } else { spelt_out }
}

fn all_names() -> impl Iterator<Item = &'static NamedRule> {
    NAMED_RULES.iter().chain(MCELL_RULES)
}

fn place_of(name: &str) -> Option<usize> {
    static KEYS: OnceLock<Vec<String>> = OnceLock::new();
    let (keys, wanted) = (KEYS.get_or_init(|| all_names().map(|named| key(named.name)).collect()), key(name));
    keys.iter().position(|key| *key == wanted)
}

pub fn named_rule(name: &str) -> Option<&'static NamedRule> {
    all_names().nth(place_of(name)?)
}

pub fn lookup(name: &str) -> Option<&'static str> {
    Some(named_rule(name)?.rule)
}

pub fn name_of(spelling: &str) -> Option<&'static str> {
    all_names().find(|named| named.rule == spelling).map(|named| named.name)
}

/// Whether a word beside a pattern may name its rule.
pub fn is_known_name(name: &str) -> bool {
    place_of(name).is_some_and(|place| place < NAMED_RULES.len())
}

/// The rule that an ambiguous name has here, and the one that it has in LifeViewer.
pub fn other_meaning(name: &str) -> Option<(&'static str, &'static str)> {
    let (_, theirs) = OTHER_MEANINGS.iter().find(|(known, _)| key(known) == key(name))?;
    Some((lookup(name)?, theirs))
}
