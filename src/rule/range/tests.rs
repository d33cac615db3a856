use crate::base::error::ErrorCode;
use crate::rule::RangeRule;

const BOSCO: &str = "R5,C0,M1,S34..58,B34..45,NM";

fn rule(text: &str) -> RangeRule {
    RangeRule::parse(text).expect(text).expect(text)
}

#[test]
fn every_notation_reads_back_as_golly_spells_it() {
    for (text, spelling) in [
        (BOSCO, BOSCO),
        (" r5, c2, m1, s34..58, b34..45, nm", BOSCO),
        ("5,34,45,34,58", BOSCO),
        ("r5b34t45s34t58", BOSCO),
        ("g4r5b34t45s34t58", "R5,C4,M1,S34..58,B34..45,NM"),
        ("R2,C2,S5,3,2,B3-3,NN", "R2,C0,S2-3,5,B3,NN"),
        ("R2,C256,S1,7,3-4,2-6,B,NM", "R2,C256,S1-7,B"),
        ("R2,C1,S,B3", "R2,C0,S,B3"),
        ("r2b000024s000006", "R2,C0,S2-3,B3,6"),
        ("g3r2b80000bs000003z", "R2,C3,S0-2,B1-2,4,24"),
        ("r1,c0,s2,b2,n@dbh", "R1,C0,S2,B2,N@DBH"),
        ("r1,c3,s2,b2,nw1111a1111,012", "R1,C3,S2,B2,NW1111A1111,012"),
    ] {
        assert_eq!(rule(text).spelling, spelling);
        assert_eq!(rule(text), rule(spelling));
    }
}

#[test]
fn other_rules_are_left_alone() {
    for text in
        ["", "B3/S23", "23/3", "345/2/4", "Life", "R", "R2D2", "Rule110", "g4b2s345", "1,2", "r2bots", "é"]
    {
        assert!(RangeRule::parse(text).is_none(), "{text}");
    }
}

#[test]
fn mistakes_are_named() {
    for (text, words) in [
        ("R0,C0,S,B", "from 1 to 500"),
        ("R99999999999,C0,S,B", "from 1 to 500"),
        ("R51,C0,S,B,NG", "from 1 to 50"),
        ("R1,C257,S,B", "256 states"),
        ("R1,C0,M2,S1..2,B3..3,NM", "M0 or M1"),
        ("R1,C0,M1,S0..2,B3..3,NM", "start at 1"),
        ("R1,C0,M1,S1..10,B3..3,NM", "at most 9"),
        ("R2,C0,S13,B3,NN", "at most 12"),
        ("R2,C0,S2,B3-99999999999", "at most 24"),
        ("R2,C0,S3-2,B3", "lower end"),
        ("R2,C0,B3,S2", "spelt like"),
        ("R2,C0,S2,B3,Né", "no neighbourhood"),
        ("R2,C0,S2,B3,N", "no neighbourhood"),
        ("R2,C0,S2,B3,N@FF", "6 hexadecimal"),
        ("R1,C0,S2,B3,NW", "9 or 18"),
        ("R1,C3,S2,B3,NW111101111,01", "3 states"),
        ("r2b24s06", "6 hexadecimal"),
    ] {
        let error = RangeRule::parse(text).expect(text).expect_err(text);
        assert_eq!(error.code(), ErrorCode::Rule);
        assert!(error.to_string().contains(words), "{text}: {error}");
    }
    for text in ["R2,C0,S2,B3,NL", "R1,C0,S2,B3,N@FFL", "R1,C0,S2,B3,NW111101111L"] {
        assert_eq!(RangeRule::parse(text).unwrap().unwrap_err().code(), ErrorCode::Unsupported);
    }
}

#[test]
fn neighbourhoods_have_their_sizes() {
    let sizes = [48, 24, 36, 28, 12, 12, 24, 24, 24, 24, 36, 18, 9, 256];
    for (letter, size) in "MNC2+X*#BDHA3G".chars().zip(sizes) {
        for middle in [0, 1] {
            let rule = rule(&format!("R3,C0,M{middle},S1..1,B1..1,N{letter}"));
            assert_eq!(rule.count(&|_, _| 1), size + middle, "{letter}");
            assert_eq!(rule.is_hexagonal, "HA3".contains(letter));
        }
    }
}

#[test]
fn listed_weights_are_in_reading_order() {
    let alone_at = |text, place| rule(text).count(&|x, y| u8::from((x, y) == place));
    assert_eq!(alone_at("R1,C0,S,B,N@48", (0, -1)), 1);
    assert_eq!(alone_at("R1,C0,S,B,N@48", (1, 0)), 1);
    assert_eq!(alone_at("R1,C0,S,B,N@48", (-1, 0)), 0);
    assert_eq!(alone_at("R1,C0,S,B,NW12345679A", (1, -1)), 3);
    assert_eq!(alone_at("R1,C0,S,B,NW12345679A", (1, 1)), -2);
    assert_eq!(alone_at("R1,C0,S,B,NW00000000FF00000000", (0, 0)), -127);
}

#[test]
fn a_weight_on_dead_cells_can_fill_empty_space() {
    assert!(rule("R1,C0,S,B0").has_birth_on_zero());
    assert!(rule("R1,C0,S,B16,NW111101111,21").has_birth_on_zero());
    assert!(!rule("R1,C0,S,B0,NW111101111,21").has_birth_on_zero());
}
